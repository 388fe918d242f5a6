/* The usual spellings of tokens, as the fast path reads them from padded text with no bad byte.
 *
 * Each function accepts only what the tokenizer would. It then adds the node and moves past the
 * token. For anything else it returns false and changes nothing, and the tokenizer decides. */
#ifndef VLK_READ_FAST_TOKENS_H
#define VLK_READ_FAST_TOKENS_H

#include "read/nodes.h"
#include "scan/kernels.h"

enum {
    /* How many bytes a kernel looks at. */
    VLK_WINDOW = 32,
    VLK_LONGEST_FAST_KEY = 4 * VLK_WINDOW,
    VLK_LONGEST_FAST_NUMBER = 32,
    VLK_LONGEST_FAST_EXPONENT = 8
};

/* What an instruction set provides. A mask has a bit for each byte of a window, the first lowest.
 *
 * From loading a window to knowing where a token ends takes some twenty cycles, and the next token
 * has to wait for that. So a window serves several tokens where it can: that of a Key serves its
 * Value, and one serves a whole vector. */
typedef struct vlk__token_kernels {
    uint32_t (*blanks)(const char *at); /* spaces and tabs */
    uint32_t (*non_digits)(const char *at);
    /* The offset of the first colon or LF, or of some byte before it, or the window's size. */
    size_t (*find_colon)(const char *at);
    /* How far the first `quote`, backslash, tab, CR, LF or NUL is after `window + skip`. */
    size_t (*find_string_stop)(const char *window, size_t skip, char quote);
    /* The offset of the lowest bit, or 63 or more if there is none. */
    size_t (*first_of)(uint64_t mask);
    /* The value of up to eight digits. */
    uint32_t (*small_integer)(const char *at, size_t size);
    /* The digits of a number of up to 15 bytes, whose point and what follows take `fraction` bytes.
     * Where these two are NULL, numbers stay text until they are read. */
    uint64_t (*digits)(const char *at, size_t size, size_t fraction);
} vlk__token_kernels;

VLK_INLINE bool vlk__stands_at(const char *at, const char *word, size_t size)
{
    return memcmp(at, word, size) == 0;
}

/* Adds a TrueValue whose text ends at `end`, where `after` stands, and moves past its token. */
VLK_INLINE void vlk__add_scalar(vlk__builder *b, uint32_t head, uint32_t second_word, char *end,
                                unsigned after, bool quoted)
{
    b->next[0] = head;
    b->next[VLK_WORD_OFFSET] = second_word;
    b->next += VLK_SCALAR_WORDS;
    *end = '\0';
    b->at = end;
    b->byte = after;
    if (quoted)
        vlk__move_to(b, end + 1);
}

VLK_INLINE uint32_t vlk__size_bits(size_t size)
{
    return (uint32_t)size << VLK_HEAD_SIZE_SHIFT;
}

/* ---- Keys and strings ---- */

/* A Key without quotes, and one space after it. Sets `window` to a place shortly before the Value.
 * The caller puts the NUL over the second colon, since loading over that would have to wait. */
VLK_INLINE bool vlk__fast_key(vlk__builder *b, const char **window, const vlk__token_kernels *use)
{
    char *key = b->at + 1;
    size_t size = use->find_colon(key);
    *window = key;
    if (VLK_UNLIKELY((unsigned char)*key <= ':') && (*key == '"' || *key == ':'))
        return false;
    while (VLK_UNLIKELY(!vlk__stands_at(key + size, ": ", 2))) {
        if (key + size != *window + VLK_WINDOW || size == VLK_LONGEST_FAST_KEY)
            return false;
        *window = key + size;
        size += use->find_colon(*window);
    }
    b->next += VLK_KEY_WORDS;
    b->next[VLK_WORD_KEY_SIZE] = (uint32_t)size;
    b->next[VLK_WORD_KEY] = vlk__offset_of(b, key);
    vlk__move_to(b, key + size + 2);
    return true;
}

/* A string on one line, without escapes. */
VLK_INLINE bool vlk__fast_string(vlk__builder *b, uint32_t head, const char *window, char quote,
                                 const vlk__token_kernels *use)
{
    char *text = b->at + 1;
    size_t size = use->find_string_stop(window, (size_t)(text - window), quote);
    if (VLK_UNLIKELY(text[size] != quote || size > VLK_LONGEST_IN_PLACE))
        return false;
    vlk__add_scalar(b, head + vlk__size_bits(size), vlk__offset_of(b, text), text + size, 0, true);
    return true;
}

/* ---- Bare words ---- */

/* A bare TrueValue of this size, if it may end there. */
VLK_INLINE bool vlk__fast_bare(vlk__builder *b, uint32_t head, size_t size)
{
    unsigned after = (unsigned char)b->at[size];
    uint32_t terminator = vlk__terminator_bits(after);
    if (VLK_UNLIKELY(!terminator))
        return false;
    vlk__add_scalar(b, head + VLK_KIND_BARE + terminator + vlk__size_bits(size),
                    vlk__offset_of(b, b->at), b->at + size, after, false);
    return true;
}

VLK_INLINE bool vlk__fast_word(vlk__builder *b, uint32_t head)
{
    if (vlk__stands_at(b->at, "null", 4) || vlk__stands_at(b->at, "true", 4))
        return vlk__fast_bare(b, head + VLK_HEAD_NO_NUMBER, 4);
    return vlk__stands_at(b->at, "fals", 4) && b->at[4] == 'e' &&
           vlk__fast_bare(b, head + VLK_HEAD_NO_NUMBER, 5);
}

/* ---- Numbers ---- */

/* What the place of a number decides. */
typedef struct vlk__number_place {
    uint32_t head;
    uint32_t
        decimal; /* VLK_HEAD_DECIMAL and the bits that locate the text, or 0 to leave it text */
    bool quoted; /* in single quotes */
} vlk__number_place;

/* The head bits that say how a number ends, or 0 if it cannot end at this byte. */
VLK_INLINE uint32_t vlk__number_ending(unsigned byte, bool quoted)
{
    if (quoted)
        return byte == '\'' ? VLK_KIND_SINGLE_QUOTED : 0;
    return vlk__terminator_bits(byte);
}

/* Most numbers are counts, ids and coordinates, of a few digits and no sign. `others` has a bit for
 * each byte from the first digit on that is no digit, as far as that is known. */
VLK_INLINE bool vlk__fast_small_integer(vlk__builder *b, vlk__number_place place, uint64_t others,
                                        const vlk__token_kernels *use)
{
    char *text = b->at + place.quoted;
    size_t size = use->first_of(others);
    unsigned after = (unsigned char)text[size];
    uint32_t ending = vlk__number_ending(after, place.quoted);
    /* Signs are random in other numbers, so the first test is one that all of those fail. */
    if (!ending || VLK_UNLIKELY(size - 1 >= VLK_SMALL_INTEGER_DIGITS))
        return false;
    uint32_t head =
        place.head + ending + (place.quoted ? 0 : VLK_KIND_BARE) + VLK_HEAD_SMALL_INTEGER;
    if (place.decimal && use->digits)
        vlk__add_scalar(b, head + place.decimal + ((uint32_t)size << VLK_DECIMAL_SIZE_SHIFT),
                        use->small_integer(text, size), text + size, after, place.quoted);
    else
        vlk__add_scalar(b, head + vlk__size_bits(size), vlk__offset_of(b, text), text + size, after,
                        place.quoted);
    return true;
}

/* The rest of a bare number whose first `size` bytes are followed by no terminator. */
VLK_INLINE bool vlk__fast_exponent(vlk__builder *b, uint32_t head, size_t size,
                                   const vlk__token_kernels *use)
{
    const char *mark = b->at + size;
    size_t prefix = mark[1] == '-' || mark[1] == '+' ? 2 : 1;
    size_t digits = use->first_of(use->non_digits(mark + prefix));
    return (*mark | 0x20) == 'e' && digits - 1 < VLK_LONGEST_FAST_EXPONENT &&
           vlk__fast_bare(b, head, size + prefix + digits);
}

/* Any number that ends within `others`. */
VLK_INLINE bool vlk__fast_number(vlk__builder *b, vlk__number_place place, uint64_t others,
                                 const vlk__token_kernels *use)
{
    char *text = b->at + place.quoted;
    uint32_t negative = *text == '-';
    others &= ~(uint64_t)negative;
    size_t point = use->first_of(others);
    size_t size = point;
    if (VLK_LIKELY(text[point] == '.')) {
        size = use->first_of(others & (others - 1));
        if (VLK_UNLIKELY(size == point + 1))
            return false;
    }
    if (VLK_UNLIKELY(point == negative || size > VLK_LONGEST_FAST_NUMBER))
        return false;
    unsigned after = (unsigned char)text[size];
    uint32_t ending = vlk__number_ending(after, place.quoted);
    if (VLK_UNLIKELY(!ending))
        return !place.quoted && vlk__fast_exponent(b, place.head, size, use);

    uint32_t head = place.head + ending + (place.quoted ? 0 : VLK_KIND_BARE);
    uint64_t digits = 0;
    if (place.decimal && use->digits && size <= VLK_HEAD_FIELD &&
        VLK_LIKELY((digits = use->digits(text, size, size - point)) <= UINT32_MAX))
        vlk__add_scalar(b, head + place.decimal + vlk__decimal_bits(size, size - point, negative),
                        (uint32_t)digits, text + size, after, place.quoted);
    else
        vlk__add_scalar(b, head + vlk__size_bits(size) + vlk__point_bits(point),
                        vlk__offset_of(b, text), text + size, after, place.quoted);
    return true;
}

VLK_INLINE bool vlk__may_start_digits(unsigned byte)
{
    return byte - '-' <= '9' - '-';
}

/* A Pair's number. */
VLK_INLINE bool vlk__fast_keyed_number(vlk__builder *b, const char *window, bool quoted,
                                       const vlk__token_kernels *use)
{
    const vlk__number_place place = {VLK_HEAD_KEYED, VLK_HEAD_DECIMAL, quoted};
    const char *text = b->at + quoted;
    return vlk__fast_small_integer(b, place, (uint64_t)use->non_digits(window) >> (text - window),
                                   use) ||
           vlk__fast_number(b, place, use->non_digits(text), use);
}

/* Varkor style quotes numbers too, so a program tries each single-quoted text as one. This says
 * which it need not. */
VLK_INLINE uint32_t vlk__single_quoted_bits(const char *text)
{
    bool may_be_number = vlk__may_start_digits((unsigned char)*text) ||
                         vlk__stands_at(text, "inf'", 4) || vlk__stands_at(text, "nan'", 4);
    return VLK_KIND_SINGLE_QUOTED + (may_be_number ? 0 : VLK_HEAD_NO_NUMBER);
}

#endif
