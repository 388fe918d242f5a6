/* Has the text prescanned a chunk at a time, just ahead of the parser. The parser then finds each
 * chunk in the cache, and fetches the next while it works.
 *
 * A chunk ends after a line break, with a NUL that looks like the end of the text. So the parser
 * checks for nothing, and only what can span lines meets that end: a gap, a comment, or a string in
 * single quotes. Those ask for more. A fault takes all that is left, as recovery looks far ahead,
 * and so does a block comment that crosses the end, as it is searched from its start again. */
#include "read/parser.h"

/* The start of a line late in what was prescanned after `start`, or 0. Vectors are loaded from
 * beyond the end of a chunk, so as much as the padding is left after it. */
static size_t end_of_chunk(const vlk__prescan *prescan, size_t start)
{
    for (size_t word = (prescan->done - VLK_PADDING) / 64 - 1; word-- > start / 64;)
        if (prescan->newlines[word])
            return word * 64 + vlk__lowest_bit64(prescan->newlines[word]) + 1;
    return 0;
}

/* Returns the offset where the chunk ends. One with a bad byte goes on to the end of the text. */
static size_t prescan_chunk(const vlk__scanner *scanner, vlk__prescan *prescan, size_t size)
{
    for (;;) {
        size_t start = prescan->done;
        scanner->prescan(prescan, size);
        if (prescan->done == prescan->size)
            return prescan->size;
        size_t end = prescan->tally.faults ? 0 : end_of_chunk(prescan, start);
        if (end > 0)
            return end;
    }
}

static void take_chunk(vlk__parser *p, size_t size)
{
    size_t start = vlk__offset(p, p->end);
    p->end = p->text + prescan_chunk(p->doc->scanner, &p->prescan, size);
    p->ahead = p->ahead_in_source = 0;
    if (p->prescan.done < p->prescan.size) {
        p->ahead = size;
        p->ahead_in_source = size + (uintptr_t)p->prescan.from - (uintptr_t)p->text;
        p->under_end = *p->end;
        *p->end = '\0';
    }
    if (p->prescan.tally.faults)
        vlk__collect_bad_bytes(p, start);
}

bool vlk__take_first_chunk(vlk__parser *p, const char *source, size_t chunk_size)
{
    p->prescan = (vlk__prescan){.from = source,
                                .to = p->text,
                                .size = p->doc->text_size,
                                .newlines = p->doc->newlines,
                                .marks = p->doc->marks};
    p->chunk_size = chunk_size;
    p->end = p->text;
    take_chunk(p, chunk_size);
    return !p->stopped;
}

static bool take_another_chunk(vlk__parser *p, size_t size)
{
    if (p->prescan.done == p->prescan.size)
        return false;
    *p->end = p->under_end;
    take_chunk(p, size);
    return true;
}

bool vlk__take_next_chunk(vlk__parser *p)
{
    return take_another_chunk(p, p->chunk_size);
}

bool vlk__take_all_chunks(vlk__parser *p)
{
    return take_another_chunk(p, SIZE_MAX);
}
