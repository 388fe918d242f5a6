/* Picks the candidate with the smallest edit distance, after case folding. */
#include "unicode/suggest.h"

#include <string.h>
#include <utf8proc.h>

enum {
    SUGGEST_MOST_EDITS = 3,
    /* A code point takes up to four bytes, and a letter decomposes into up to four code points. */
    SUGGEST_ROOM = 4 * VLK_SUGGEST_LONGEST
};

static size_t fold_unicode_name(vlk_text name, int32_t *folded)
{
    int32_t points[SUGGEST_ROOM];
    const utf8proc_option_t options =
        UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE | UTF8PROC_STABLE;
    utf8proc_ssize_t length =
        utf8proc_decompose((const utf8proc_uint8_t *)name.data, (utf8proc_ssize_t)name.size, points,
                           SUGGEST_ROOM, options);
    if (length <= 0 || length > SUGGEST_ROOM)
        return 0;
    /* Composed again, so that a letter with its accents, or a Hangul syllable, is one edit. */
    length = utf8proc_normalize_utf32(points, length, options);
    if (length <= 0 || length > VLK_SUGGEST_LONGEST)
        return 0;
    memcpy(folded, points, (size_t)length * sizeof *points);
    return (size_t)length;
}

/* Returns the count of code points, or 0 for a name that is empty, invalid or too long. */
static size_t fold_name(vlk_text name, int32_t *folded)
{
    if (name.size > SUGGEST_ROOM)
        return 0;
    for (size_t i = 0; i < name.size; i++) {
        int32_t byte = (unsigned char)name.data[i];
        if (byte >= 0x80)
            return fold_unicode_name(name, folded);
        if (i == VLK_SUGGEST_LONGEST)
            return 0;
        folded[i] = byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte;
    }
    return name.size;
}

/* One edit turns any name of two letters into a different word, not a misspelling. */
static size_t edits_allowed(size_t length)
{
    if (length < 3)
        return 0;
    if (length < 7)
        return 1;
    return length < 12 ? 2 : SUGGEST_MOST_EDITS;
}

/* Whether at most `edits` insertions, deletions, replacements and swaps of neighbours turn one name
 * into the other. It branches only at a difference, so there are at most 4^edits paths. */
static bool within_edits(const int32_t *a, size_t a_length, const int32_t *b, size_t b_length,
                         size_t edits)
{
    if (a_length > b_length + edits || b_length > a_length + edits)
        return false;
    for (; a_length > 0 && b_length > 0 && *a == *b; a++, b++) {
        a_length--;
        b_length--;
    }
    if (a_length == 0 || b_length == 0)
        return true;
    if (edits == 0)
        return false;
    bool swapped = a_length > 1 && b_length > 1 && a[0] == b[1] && a[1] == b[0];
    return (swapped && within_edits(a + 2, a_length - 2, b + 2, b_length - 2, edits - 1)) ||
           within_edits(a + 1, a_length - 1, b + 1, b_length - 1, edits - 1) ||
           within_edits(a + 1, a_length - 1, b, b_length, edits - 1) ||
           within_edits(a, a_length, b + 1, b_length - 1, edits - 1);
}

void vlk__suggest_start(vlk__suggestion *suggestion, vlk_text wanted)
{
    suggestion->best = (vlk_text){NULL, 0};
    suggestion->distance = SUGGEST_MOST_EDITS + 1;
    suggestion->length = fold_name(wanted, suggestion->wanted);
}

void vlk__suggest_offer(vlk__suggestion *suggestion, vlk_text candidate)
{
    size_t wanted = suggestion->length;
    if (wanted == 0 || suggestion->distance == 0 || candidate.size + SUGGEST_MOST_EDITS < wanted)
        return;
    int32_t folded[VLK_SUGGEST_LONGEST];
    size_t length = fold_name(candidate, folded);
    if (length == 0)
        return;
    size_t allowed = edits_allowed(length > wanted ? length : wanted);
    for (size_t edits = 0; edits <= allowed && edits < suggestion->distance; edits++) {
        if (within_edits(suggestion->wanted, wanted, folded, length, edits)) {
            suggestion->best = candidate;
            suggestion->distance = edits;
        }
    }
}
