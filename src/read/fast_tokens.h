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
    /* The grammar searches a longer string from its start again, so this is well below a node's
     * limit. */
    VLK_LONGEST_FAST_STRING = 2048,
    VLK_LONGEST_FAST_NUMBER = 32,
    VLK_LONGEST_FAST_EXPONENT = 8
};

/* What an instruction set provides. A mask has a bit for each byte of a window, the first lowest.
 *
 * From loading a window to knowing where a token ends takes some twenty cycles, and the next token
 * has to wait for that. So a window serves several tokens where it can: that of a Key serves its
 * Value, even if that is a whole vector. `constants` is whatever the instruction set gave the loop.
 */
typedef struct vlk__token_kernels {
    uint32_t (*blanks)(const void *constants, const char *at); /* spaces and tabs */
    uint32_t (*non_digits)(const void *constants, const char *at);
    /* The offset of the first colon or LF, or of some byte before it, or the window's size. */
    size_t (*find_colon)(const void *constants, const char *at);
    /* The first `quote`, backslash, tab, CR, LF or NUL in the block at `at`, if it has one after
     * `skip` bytes, as the lowest bit of a mask that starts there. Higher bits mark the stops after
     * it, up to some point, with none skipped. */
    uint64_t (*string_stops)(const void *constants, const char *at, size_t skip, char quote);
    /* The offset of the lowest bit, or 63 or more if there is none. */
    size_t (*first_of)(uint64_t mask);
    /* The value of up to eight digits. */
    uint32_t (*small_integer)(const void *constants, const char *at, size_t size);
    /* The digits of a number of up to 15 bytes, whose point and what follows take `fraction` bytes.
     * Where these two are NULL, numbers stay text until they are read. */
    uint64_t (*digits)(const void *constants, const char *at, size_t size, size_t fraction);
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

/* Brings this place in the next chunk into the cache, while the memory is otherwise idle. */
VLK_INLINE void vlk__fetch_ahead(const vlk__builder *b, const char *at)
{
    VLK_PREFETCH_BEYOND(at, b->p->ahead);
    VLK_PREFETCH_BEYOND(at, b->p->ahead_in_source);
}

VLK_INLINE uint32_t vlk__size_bits(size_t size)
{
    return (uint32_t)size << VLK_HEAD_SIZE_SHIFT;
}

/* ---- Keys and strings ---- */

/* A window in which a Value starts at this offset. That of a Pair was looked at for its Key. */
typedef struct vlk__value_window {
    char *start;
    size_t value;
} vlk__value_window;

/* A Key without quotes, and one space after it. Leaves the NUL to vlk__terminate_key. */
VLK_INLINE bool vlk__fast_key(vlk__builder *b, vlk__value_window *window,
                              const vlk__token_kernels *use)
{
    char *key = b->at + 1;
    char *start = key;
    size_t size = use->find_colon(b->constants, key);
    b->next[0] = (uint32_t)size;
    b->next[1] = vlk__offset_of(b, key);
    if (VLK_UNLIKELY((unsigned char)*key <= ':') && (*key == '"' || *key == ':'))
        return false;
    while (VLK_UNLIKELY(!vlk__stands_at(start + size, ": ", 2))) {
        if (size != VLK_WINDOW || b->next[0] == VLK_LONGEST_FAST_KEY)
            return false;
        size = use->find_colon(b->constants, start += VLK_WINDOW);
        b->next[0] += (uint32_t)size;
    }
    b->next += VLK_KEY_WORDS;
    *window = (vlk__value_window){start, size + 2};
    vlk__move_to(b, start + window->value);
    return true;
}

/* Comes after the last look at the window, as a load that overlaps a fresh store has to wait. */
VLK_INLINE void vlk__terminate_key(char *value)
{
    value[-2] = '\0';
}

/* How far a string's first stop is after `window + skip`. If that is too far, the result is 0,
 * where no stop stands. */
VLK_INLINE size_t vlk__fast_string_size(const vlk__builder *b, const char *window, size_t skip,
                                        char quote, const vlk__token_kernels *use)
{
    uint64_t stops = use->string_stops(b->constants, window, skip, quote);
    if (VLK_LIKELY(stops))
        return vlk__lowest_bit64(stops);
    /* Two blocks to a step, as a wrong guess at a sentence's length costs more than the second. */
    for (size_t at = VLK_BLOCK; at < VLK_LONGEST_FAST_STRING; at += 2 * (size_t)VLK_BLOCK) {
        vlk__fetch_ahead(b, window + at);
        vlk__fetch_ahead(b, window + at + VLK_BLOCK);
        stops = use->string_stops(b->constants, window + at, 0, quote);
        uint64_t skips_first = 0 - (uint64_t)(stops == 0);
        stops |= use->string_stops(b->constants, window + at + VLK_BLOCK, 0, quote) & skips_first;
        if (stops)
            return at - skip + (size_t)(VLK_BLOCK & skips_first) + vlk__lowest_bit64(stops);
    }
    return 0;
}

/* A string on one line, without escapes, whose first stop is `size` bytes after its quote. */
VLK_INLINE bool vlk__fast_string(vlk__builder *b, uint32_t head, size_t size, char quote)
{
    char *text = b->at + 1;
    if (VLK_UNLIKELY(text[size] != quote))
        return false;
    vlk__add_scalar(b, head + vlk__size_bits(size), vlk__offset_of(b, text), text + size, 0, true);
    return true;
}

/* What was decoded of a double-quoted string. */
typedef struct vlk__fast_copy {
    char *closer; /* its closing quote, or NULL if it is left to the grammar */
    size_t size;
} vlk__fast_copy;

/* Decodes into a record, if each escape has two bytes. `from` is after the opening quote. */
VLK_INLINE vlk__fast_copy vlk__fast_decode(const vlk__builder *b, uint32_t *record, char *from,
                                           const vlk__token_kernels *use)
{
    static const char meanings[256] = {['"'] = '"',  ['\\'] = '\\', ['/'] = '/',  ['b'] = '\b',
                                       ['f'] = '\f', ['n'] = '\n',  ['r'] = '\r', ['t'] = '\t'};
    char *const copy = (char *)(record + VLK_COPY_WORDS);
    /* A block fits in the room that is kept for an item, and so does a node after it. */
    for (char *out = copy; VLK_LIKELY(out < (const char *)b->p->item_limit);) {
        uint64_t stops = use->string_stops(b->constants, from, 0, '"');
        size_t plain = stops ? vlk__lowest_bit64(stops) : VLK_BLOCK;
        memcpy(out, from, VLK_BLOCK);
        from += plain;
        out += plain;
        if (*from == '"')
            return (vlk__fast_copy){from, (size_t)(out - copy)};
        if (!stops)
            continue;
        if (VLK_UNLIKELY(*from != '\\' || (*out++ = meanings[(unsigned char)from[1]]) == 0))
            break;
        from += 2;
    }
    return (vlk__fast_copy){NULL, 0};
}

/* A string with escapes is decoded into a copy, and so this also adds it to its container. */
VLK_INLINE bool vlk__fast_escaped_string(vlk__builder *b, uint32_t head,
                                         const vlk__token_kernels *use)
{
    uint32_t *record = b->next + VLK_SCALAR_WORDS;
    vlk__fast_copy copy = vlk__fast_decode(b, record, b->at + 1, use);
    if (VLK_UNLIKELY(!copy.closer))
        return false;
    vlk__push_id(b, b->next);
    b->next[0] = head + vlk__decoded_bits(copy.size);
    b->next[VLK_WORD_OFFSET] = (uint32_t)(record - b->p->words);
    b->next = vlk__finish_copy(record, copy.size, vlk__offset_of(b, b->at),
                               vlk__offset_of(b, copy.closer + 1));
    vlk__move_to(b, copy.closer + 1);
    return true;
}

/* A Key in quotes, such as "game:stone" or the "//" of JSON's comments, and one space after it. It
 * is always copied. */
VLK_INLINE bool vlk__fast_quoted_key(vlk__builder *b, const vlk__token_kernels *use)
{
    uint32_t *record = b->next;
    vlk__fast_copy copy = vlk__fast_decode(b, record, b->at + 2, use);
    if (VLK_UNLIKELY(!copy.closer) || VLK_UNLIKELY(!vlk__stands_at(copy.closer + 1, ": ", 2)))
        return false;
    b->next = vlk__finish_copy(record, copy.size, vlk__offset_of(b, b->at),
                               vlk__offset_of(b, copy.closer + 2));
    b->next[0] = (uint32_t)(copy.closer - b->at);
    b->next[1] = (uint32_t)(record - b->p->words);
    b->next += VLK_KEY_WORDS;
    vlk__move_to(b, copy.closer + 3);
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
    bool converts;    /* whether it may become a decimal */
    uint32_t decimal; /* then VLK_HEAD_DECIMAL, and the bits that locate the text */
    bool quoted;      /* in single quotes */
} vlk__number_place;

/* The head bits that say how a number ends, or 0 if it cannot end at this byte. */
VLK_INLINE uint32_t vlk__number_ending(unsigned byte, vlk__number_place place)
{
    if (place.quoted)
        return byte == '\'' ? VLK_KIND_SINGLE_QUOTED : 0;
    /* A Pair mostly ends its line, which spares a look at the table. */
    if (place.head & VLK_HEAD_KEYED && VLK_LIKELY(byte == '\n'))
        return vlk__terminator_bits('\n');
    return vlk__terminator_bits(byte);
}

/* A kernel joins eight digits. Ids often have nine, which a decimal always holds too. */
VLK_INLINE uint32_t vlk__fast_integer_value(const vlk__builder *b, const char *text, size_t size,
                                            const vlk__token_kernels *use)
{
    if (VLK_LIKELY(size <= VLK_SMALL_INTEGER_DIGITS))
        return use->small_integer(b->constants, text, size);
    return (uint32_t)(*text - '0') * 100000000 +
           use->small_integer(b->constants, text + 1, VLK_SMALL_INTEGER_DIGITS);
}

/* Most numbers are counts, ids and coordinates, of a few digits and no sign. `others` has a bit for
 * each byte from the first digit on that is no digit, as far as that is known. */
VLK_INLINE bool vlk__fast_small_integer(vlk__builder *b, vlk__number_place place, uint64_t others,
                                        const vlk__token_kernels *use)
{
    char *text = b->at + place.quoted;
    size_t size = use->first_of(others);
    unsigned after = (unsigned char)text[size];
    uint32_t ending = vlk__number_ending(after, place);
    bool converts = place.converts && use->digits;
    /* Signs are random in other numbers, so the first test is one that all of those fail. */
    if (!ending || VLK_UNLIKELY(size - 1 >= (size_t)VLK_SMALL_INTEGER_DIGITS + converts))
        return false;
    uint32_t head =
        place.head + ending + (place.quoted ? 0 : VLK_KIND_BARE) + VLK_HEAD_SMALL_INTEGER;
    if (converts)
        vlk__add_scalar(b, head + place.decimal + ((uint32_t)size << VLK_DECIMAL_SIZE_SHIFT),
                        vlk__fast_integer_value(b, text, size, use), text + size, after,
                        place.quoted);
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
    size_t digits = use->first_of(use->non_digits(b->constants, mark + prefix));
    return (*mark | 0x20) == 'e' && digits - 1 < VLK_LONGEST_FAST_EXPONENT &&
           vlk__fast_bare(b, head, size + prefix + digits);
}

/* Any number that ends within `others`. */
VLK_INLINE bool vlk__fast_number(vlk__builder *b, vlk__number_place place, uint64_t others,
                                 const vlk__token_kernels *use)
{
    char *text = b->at + place.quoted;
    uint32_t negative = (place.quoted ? (unsigned char)*text : b->byte) == '-';
    others &= ~(uint64_t)negative;
    size_t point = use->first_of(others);
    size_t size = point;
    if (VLK_LIKELY(text[point] == '.')) {
        size = use->first_of(others & (others - 1));
        if (VLK_UNLIKELY(size == point + 1))
            return false;
    }
    if (VLK_UNLIKELY(point == negative) || VLK_UNLIKELY(size > VLK_LONGEST_FAST_NUMBER))
        return false;
    unsigned after = (unsigned char)text[size];
    uint32_t ending = vlk__number_ending(after, place);
    if (VLK_UNLIKELY(!ending))
        return !place.quoted && vlk__fast_exponent(b, place.head, size, use);

    uint32_t head = place.head + ending + (place.quoted ? 0 : VLK_KIND_BARE);
    uint64_t digits = 0;
    if (place.converts && use->digits && size <= VLK_HEAD_FIELD &&
        VLK_LIKELY((digits = use->digits(b->constants, text, size, size - point)) <= UINT32_MAX))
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

/* A Pair's number, which also terminates its Key. */
VLK_INLINE bool vlk__fast_keyed_number(vlk__builder *b, vlk__value_window window, bool quoted,
                                       const vlk__token_kernels *use)
{
    const vlk__number_place place = {VLK_HEAD_KEYED, true, VLK_HEAD_DECIMAL, quoted};
    uint64_t others =
        (uint64_t)use->non_digits(b->constants, window.start) >> (window.value + quoted);
    vlk__terminate_key(b->at);
    return vlk__fast_small_integer(b, place, others, use) ||
           VLK_LIKELY(
               vlk__fast_number(b, place, use->non_digits(b->constants, b->at + quoted), use));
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
