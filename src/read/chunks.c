/* Has the text surveyed a piece at a time, just ahead of the parser. The parser then finds each
 * piece in the cache, and fetches the next while it works.
 *
 * A piece ends after a line break, with a NUL that looks like the end of the text. So the parser
 * checks for nothing, and only what can span lines meets that end: a gap, a comment, or a string in
 * single quotes. Those ask for more. A fault takes all that is left, as recovery looks far ahead,
 * and so does a block comment that crosses the end, as it is searched from its start again. */
#include "read/parser.h"

enum {
    AHEAD_IN_LAST_PIECE = 1024
};

/* The start of a line late in what was surveyed after `start`, or 0. Vectors are loaded from beyond
 * the end of a piece, so as much as the padding is left after it. */
static size_t end_of_piece(const vlk__prescan *survey, size_t start)
{
    for (size_t word = (survey->done - VLK_PADDING) / 64 - 1; word-- > start / 64;)
        if (survey->newlines[word])
            return word * 64 + vlk__lowest_bit64(survey->newlines[word]) + 1;
    return 0;
}

/* Returns the offset where the piece ends. One with a bad byte goes on to the end of the text. */
static size_t survey_piece(const vlk__scanner *scanner, vlk__prescan *survey, size_t size)
{
    for (;;) {
        size_t start = survey->done;
        scanner->survey(survey, size);
        if (survey->done == survey->size)
            return survey->size;
        size_t end = survey->tally.faults ? 0 : end_of_piece(survey, start);
        if (end > 0)
            return end;
    }
}

static void take_piece(vlk__parser *p, size_t size)
{
    size_t start = vlk__offset(p, p->end);
    p->end = p->text + survey_piece(p->doc->scanner, &p->survey, size);
    if (p->survey.done < p->survey.size) {
        p->under_end = *p->end;
        *p->end = '\0';
        p->ahead = size;
        p->ahead_in_source = size + (uintptr_t)p->survey.from - (uintptr_t)p->text;
    } else {
        p->ahead = p->ahead_in_source = AHEAD_IN_LAST_PIECE;
    }
    if (p->survey.tally.faults)
        vlk__collect_bad_bytes(p, start);
}

bool vlk__take_first_piece(vlk__parser *p, const char *source, size_t chunk_size)
{
    p->survey = (vlk__prescan){.from = source,
                               .to = p->text,
                               .size = p->doc->text_size,
                               .newlines = p->doc->newlines,
                               .marks = p->doc->marks};
    p->chunk_size = chunk_size;
    p->end = p->text;
    take_piece(p, chunk_size);
    return !p->stopped;
}

static bool take_another_piece(vlk__parser *p, size_t size)
{
    if (p->survey.done == p->survey.size)
        return false;
    *p->end = p->under_end;
    take_piece(p, size);
    return true;
}

bool vlk__take_next_piece(vlk__parser *p)
{
    return take_another_piece(p, p->chunk_size);
}

bool vlk__take_all_pieces(vlk__parser *p)
{
    return take_another_piece(p, SIZE_MAX);
}
