/* A scanner that goes byte by byte, for the others to be compared with. */
#include "compare.h"

#include <string.h>

size_t oracle_find_bad_byte(const char *text, size_t size)
{
    for (size_t at = 0; at < size;) {
        char byte = text[at];
        bool blank =
            byte == '\t' || byte == '\n' || (byte == '\r' && at + 1 < size && text[at + 1] == '\n');
        size_t length = oracle_character_length(text + at, size - at);
        if (length == 0 || ((uint8_t)byte < 0x20 && !blank))
            return at;
        at += length;
    }
    return size;
}

/* Takes it all at once. */
static void oracle_prescan(vlk__prescan *prescan, size_t most)
{
    (void)most;
    const char *from = prescan->from;
    size_t size = prescan->size;
    vlk__mark totals = {0};
    memset(prescan->newlines, 0, (size / 64 + 1) * sizeof *prescan->newlines);
    for (size_t at = 0; at <= size; at++) {
        if (at % VLK_MARK_SPACING == 0)
            prescan->marks[at / VLK_MARK_SPACING] = totals;
        if (at == size)
            break;
        prescan->to[at] = from[at];
        if (from[at] == '\n') {
            prescan->newlines[at / 64] |= UINT64_C(1) << (at % 64);
            totals.newlines++;
        }
        totals.continuations += ((uint8_t)from[at] & 0xC0) == 0x80;
    }
    prescan->done = size;
    prescan->tally.faults = oracle_find_bad_byte(from, size) < size;
}

static size_t oracle_find_escape(const char *text, size_t size, char quote)
{
    size_t at = 0;
    while (at < size && text[at] != quote && text[at] != '\\' && (uint8_t)text[at] >= 0x20)
        at++;
    return at;
}

static const char *oracle_find_string_stop(const char *at, char quote)
{
    return at + oracle_find_escape(at, SIZE_MAX, quote);
}

static bool oracle_is_utf8(const char *text, size_t size)
{
    for (size_t at = 0; at < size;) {
        size_t length = oracle_character_length(text + at, size - at);
        if (length == 0)
            return false;
        at += length;
    }
    return true;
}

const vlk__scanner oracle_scanner = {"oracle",           VLK_VECTORS_BASIC,
                                     oracle_prescan,     oracle_find_string_stop,
                                     oracle_find_escape, oracle_is_utf8};
