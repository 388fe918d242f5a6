/* Parsed nodes: 32-bit words in one array, in reading order. A node's id is the index of its head.
 *
 *   TrueValue   head, offset of its text
 *   decimal     head, its digits as an integer
 *   container   head, offset of its opener, count, table, offset after its closer, children...
 *   Pair        size of its key, offset of its key, then its Value
 *
 * A table lists the children's ids, and is followed by room for the key index of a large PairArray.
 * A ValueArray of nothing but plain TrueValues needs no table, as its children are evenly spaced.
 *
 * A decimal is a TrueValue that the parser has read as a number already. Its text is either one
 * space after its key, or at a distance from the opener of its short array that its head gives.
 *
 * Most text is used where it stands, terminated by a NUL over the byte after it. Text that has to
 * be decoded, or cannot be terminated there, is copied to a record among the words, and the node
 * holds that record's index in place of an offset.
 *
 * Users' programs read these nodes too, so the part of the layout that they see is defined in
 * valkor/inline.h. */
#ifndef VLK_TREE_PARSED_H
#define VLK_TREE_PARSED_H

#include "tree/doc.h"

enum {
    VLK_HEAD_KIND = VLK_INLINE_KIND,
    VLK_HEAD_PROMOTED = VLK_INLINE_EDITED, /* an item stands for this node now, or did */
    VLK_HEAD_COPIED = VLK_INLINE_ASIDE,    /* TrueValue */
    VLK_HEAD_TRIVIA =
        VLK_HEAD_COPIED, /* container: a comment or blank line stands directly in it */
    VLK_HEAD_KEYED = VLK_INLINE_KEYED,
    VLK_HEAD_KEY_COPIED = VLK_INLINE_KEY_ASIDE,
    VLK_HEAD_REMOVED = 1 << 7, /* always with VLK_HEAD_PROMOTED */

    /* A container's second byte is its weight: the number of TrueValues in it, or more than
     * VLK_ONE_LINE_WEIGHT if it cannot go on one line. */
    VLK_HEAD_BYTE_SHIFT = 8,
    VLK_ONE_LINE_WEIGHT = 5,
    VLK_HEAVY = 8,
    VLK_HEAD_HEAVY = VLK_HEAVY << VLK_HEAD_BYTE_SHIFT,

    /* A TrueValue has two small fields there: a vlk__terminator, and the fraction field. In a
     * decimal that is 1, plus the size of the point and what follows. In other text it is what the
     * parser saw: 0 nothing, 1 a few digits and no sign, 2 no number, and from 3 on a number
     * without an exponent, whose integer part and sign take 2 bytes fewer than that. */
    VLK_HEAD_TERMINATOR_SHIFT = 8,
    VLK_HEAD_FRACTION_SHIFT = VLK_INLINE_FRACTION_SHIFT,
    VLK_HEAD_FIELD = 15,
    VLK_HEAD_SMALL_INTEGER = VLK_INLINE_SMALL_INTEGER,
    VLK_SMALL_INTEGER_DIGITS = 8,
    VLK_POINT_BIAS = 2,
    VLK_HEAD_NO_NUMBER = VLK_INLINE_NO_NUMBER,

    VLK_HEAD_SIZE_SHIFT = VLK_INLINE_SIZE_SHIFT,
    VLK_LONGEST_IN_PLACE = 0x7FFF,

    /* In place of that size, a decimal has its sign, a smaller size, its index in the array, and
     * that distance. */
    VLK_DECIMAL_NEGATIVE = VLK_INLINE_DIVISORS / 2 << VLK_HEAD_FRACTION_SHIFT,
    VLK_DECIMAL_SIZE_SHIFT = 17,
    VLK_DECIMAL_INDEX_SHIFT = 21,
    VLK_DECIMAL_DISTANCE_SHIFT = 23,
    VLK_DECIMALS_IN_ARRAY = 4, /* only its first elements can be */

    /* Up to this many Pairs, looking at each is as quick as hashing. */
    VLK_UNINDEXED_PAIRS = 16
};

_Static_assert(VLK_KIND_BARE == (int)VLK_INLINE_BARE &&
                   VLK_KIND_DOUBLE_QUOTED == (int)VLK_INLINE_DOUBLE_QUOTED &&
                   VLK_KIND_SINGLE_QUOTED == (int)VLK_INLINE_SINGLE_QUOTED &&
                   VLK_KIND_VALUES == (int)VLK_INLINE_VALUES &&
                   VLK_KIND_PAIRS == (int)VLK_INLINE_PAIRS,
               "a head holds a vlk__kind");
_Static_assert(offsetof(vlk_doc, words) == offsetof(vlk_inline_doc, words) &&
                   offsetof(vlk_doc, text) == offsetof(vlk_inline_doc, text) &&
                   offsetof(vlk_doc, divisors) == offsetof(vlk_inline_doc, divisors),
               "a document begins as valkor/inline.h says");

#define VLK_HEAD_DECIMAL VLK_INLINE_DECIMAL

/* The byte after a bare TrueValue, which a NUL has replaced. */
typedef enum vlk__terminator {
    VLK_TERMINATOR_NOTHING,
    VLK_TERMINATOR_SPACE,
    VLK_TERMINATOR_TAB,
    VLK_TERMINATOR_CR,
    VLK_TERMINATOR_LF,
    VLK_TERMINATOR_COMMA,
    VLK_TERMINATOR_BRACKET,
    VLK_TERMINATOR_BRACE,
    VLK_TERMINATOR_ANGLE
} vlk__terminator;

/* Words of a node, counted from its head. */
enum {
    VLK_WORD_KEY_SIZE = VLK_INLINE_WORD_KEY_SIZE,
    VLK_WORD_KEY = VLK_INLINE_WORD_KEY,
    VLK_WORD_OFFSET = VLK_INLINE_WORD_OFFSET,
    VLK_WORD_DIGITS = VLK_INLINE_WORD_DIGITS,
    VLK_WORD_COUNT = VLK_INLINE_WORD_COUNT,
    VLK_WORD_TABLE = VLK_INLINE_WORD_TABLE,
    VLK_WORD_END = 4,
    VLK_KEY_WORDS = 2,
    VLK_SCALAR_WORDS = VLK_INLINE_SCALAR_WORDS,
    VLK_CONTAINER_WORDS = VLK_INLINE_CONTAINER_WORDS
};

/* Words of the record of a copied text. Its text follows them. */
enum {
    VLK_COPY_START,
    VLK_COPY_END,
    VLK_COPY_SIZE = VLK_INLINE_COPY_SIZE,
    VLK_COPY_WORDS = VLK_INLINE_COPY_WORDS
};

/* Offsets in the text. */
typedef struct vlk__span {
    uint32_t start, end;
} vlk__span;

/* Where a node stood when it was read. The root's parent is 0. */
typedef struct vlk__location {
    uint32_t parent, index;
} vlk__location;

VLK_INLINE vlk__kind vlk__parsed_kind(const vlk_doc *doc, uint32_t id)
{
    return (vlk__kind)(doc->words[id] & VLK_HEAD_KIND);
}

VLK_INLINE uint32_t vlk__head_byte(uint32_t head)
{
    return head >> VLK_HEAD_BYTE_SHIFT & 0xFF;
}

static inline char vlk__terminator_byte(uint32_t head)
{
    return "\0 \t\r\n,]}>"[head >> VLK_HEAD_TERMINATOR_SHIFT & VLK_HEAD_FIELD];
}

VLK_INLINE uint32_t vlk__head_fraction(uint32_t head)
{
    return head >> VLK_HEAD_FRACTION_SHIFT & VLK_HEAD_FIELD;
}

/* The head bits of a number that stays text, and whose point or end is at this offset. */
VLK_INLINE uint32_t vlk__point_bits(size_t point)
{
    return point + VLK_POINT_BIAS <= VLK_HEAD_FIELD
               ? (uint32_t)(point + VLK_POINT_BIAS) << VLK_HEAD_FRACTION_SHIFT
               : 0;
}

/* The head bits of a decimal whose point and what follows take `fraction` bytes. */
VLK_INLINE uint32_t vlk__decimal_bits(size_t size, size_t fraction, uint32_t negative)
{
    return ((uint32_t)size << VLK_DECIMAL_SIZE_SHIFT) + negative * VLK_DECIMAL_NEGATIVE +
           ((uint32_t)(1 + fraction) << VLK_HEAD_FRACTION_SHIFT);
}

/* Those of one in a ValueArray, whose text is `distance` bytes after the opener. */
VLK_INLINE uint32_t vlk__element_bits(size_t index, size_t distance)
{
    return VLK_HEAD_DECIMAL + (((uint32_t)index << VLK_DECIMAL_INDEX_SHIFT) +
                               ((uint32_t)distance << VLK_DECIMAL_DISTANCE_SHIFT));
}

/* Whether the parser saw a number that fits a float, so that reading it cannot fail. */
VLK_INLINE bool vlk__is_known_number(uint32_t head)
{
    return (head & ~(uint32_t)VLK_HEAD_NO_NUMBER & VLK_HEAD_FIELD << VLK_HEAD_FRACTION_SHIFT) != 0;
}

/* The size and the offset of a TrueValue's text, unless it was copied. */
VLK_INLINE uint32_t vlk__in_place_size(uint32_t head)
{
    return head & VLK_HEAD_DECIMAL ? head >> VLK_DECIMAL_SIZE_SHIFT & VLK_HEAD_FIELD
                                   : head >> VLK_HEAD_SIZE_SHIFT;
}

VLK_INLINE uint32_t vlk__in_place_offset(const uint32_t *node)
{
    if (!(*node & VLK_HEAD_DECIMAL))
        return node[VLK_WORD_OFFSET];
    if (*node & VLK_HEAD_KEYED)
        return node[VLK_WORD_KEY] + node[VLK_WORD_KEY_SIZE] + 2 +
               ((*node & VLK_HEAD_KIND) != VLK_KIND_BARE);
    size_t index = *node >> VLK_DECIMAL_INDEX_SHIFT & (VLK_DECIMALS_IN_ARRAY - 1);
    const uint32_t *array = node - VLK_SCALAR_WORDS * index - VLK_CONTAINER_WORDS;
    return array[VLK_WORD_OFFSET] + (*node >> VLK_DECIMAL_DISTANCE_SHIFT & 0xFF);
}

VLK_INLINE vlk_text vlk__in_place_text(const char *text, const uint32_t *node)
{
    return (vlk_text){text + vlk__in_place_offset(node), vlk__in_place_size(*node)};
}

VLK_INLINE uint32_t vlk__parsed_count(const vlk_doc *doc, uint32_t container)
{
    return doc->words[(size_t)container + VLK_WORD_COUNT];
}

VLK_INLINE uint32_t vlk__parsed_child(const vlk_doc *doc, uint32_t container, size_t index)
{
    size_t table = doc->words[(size_t)container + VLK_WORD_TABLE];
    return table ? doc->words[table + index]
                 : container + VLK_CONTAINER_WORDS + VLK_SCALAR_WORDS * (uint32_t)index;
}

VLK_INLINE vlk_text vlk__parsed_text(const vlk_doc *doc, uint32_t scalar)
{
    const uint32_t *node = doc->words + scalar;
    if (VLK_UNLIKELY(*node & VLK_HEAD_COPIED))
        return vlk_inline_copy(doc, node[VLK_WORD_OFFSET]);
    return vlk__in_place_text(doc->text, node);
}

VLK_INLINE vlk_text vlk__parsed_key(const vlk_doc *doc, uint32_t keyed)
{
    const uint32_t *node = doc->words + keyed;
    if (VLK_UNLIKELY(*node & VLK_HEAD_KEY_COPIED))
        return vlk_inline_copy(doc, node[VLK_WORD_KEY]);
    return (vlk_text){doc->text + node[VLK_WORD_KEY], node[VLK_WORD_KEY_SIZE]};
}

/* ---- parsed_keys.c ---- */

/* The first word of a key index. */
typedef enum vlk__index_state {
    VLK_INDEX_UNBUILT,
    VLK_INDEX_BUILDING,
    VLK_INDEX_DISTINCT,
    VLK_INDEX_WITH_REPEATS
} vlk__index_state;

enum {
    VLK_INDEX_HEADER_WORDS = 3,
    VLK_INDEX_SLOT_WORDS = 2,
    VLK_INDEX_SPARE_WORDS = 5 /* for the tags that are repeated, and for rounding up */
};

VLK_INLINE size_t vlk__key_slot_count(size_t pairs)
{
    return pairs + pairs / 3;
}

/* The words that the parser leaves for the key index of this many Pairs. A slot's tag is a byte. */
VLK_INLINE size_t vlk__key_index_words(size_t pairs)
{
    size_t slots = vlk__key_slot_count(pairs);
    return VLK_INDEX_HEADER_WORDS + slots * VLK_INDEX_SLOT_WORDS + slots / sizeof(uint32_t) +
           VLK_INDEX_SPARE_WORDS;
}

/* False if the key index of this Value shows that its keys all differ. Takes any handle's ref. */
bool vlk__may_repeat_keys(const vlk_doc *doc, uint64_t ref);

/* The first Pair with this key, or 0. */
uint32_t vlk__parsed_find(const vlk_doc *doc, uint32_t pairs, vlk_text key);

/* ---- parsed.c ---- */

/* A Value, and a Key, as spelled: with their quotes, brackets or colons. */
vlk__span vlk__value_span(const vlk_doc *doc, uint32_t id);
vlk__span vlk__key_span(const vlk_doc *doc, uint32_t keyed);

/* The index of the child of `container` that is or holds `id`. */
uint32_t vlk__index_towards(const vlk_doc *doc, uint32_t container, uint32_t id);

/* `guess` may be anything with a parent that is 0 or a container; a right one saves a search. */
vlk__location vlk__location_of(const vlk_doc *doc, uint32_t id, vlk__location guess);
/* Whether `location->parent`, which is 0 or a container, held `id`. If so, corrects
 * `location->index`. */
bool vlk__find_location(const vlk_doc *doc, uint32_t id, vlk__location *location);

/* The position of any offset in the text that the document was read from. */
vlk_position vlk__position_at(const vlk_doc *doc, size_t offset);

/* Writes the text_size bytes that were read. */
void vlk__restore_text(const vlk_doc *doc, char *out);

/* Whether the text had an LF at `offset`, where there may be a NUL now. */
static inline bool vlk__was_newline(const vlk_doc *doc, size_t offset)
{
    return doc->newlines[offset / 64] >> (offset % 64) & 1;
}

#endif
