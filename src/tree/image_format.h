/* The layout of a .vlkb file. docs/binary.md is the specification. */
#ifndef VLK_TREE_IMAGE_FORMAT_H
#define VLK_TREE_IMAGE_FORMAT_H

#include "tree/doc.h"

#include <string.h>
#include <valkor/valkor.h>

#define VLK_MAGIC "\x89VLKB\r\n\x1A"

/* The 32-bit words that follow the magic number. */
typedef enum vlk__header_word {
    VLK_HEADER_VERSION,
    VLK_HEADER_FLAGS,
    VLK_HEADER_FILE_SIZE,
    VLK_HEADER_SHAPE_COUNT,
    /* Where the sections start. The Values come first, right after the header. */
    VLK_HEADER_SHAPES,
    VLK_HEADER_SYMBOLS,
    VLK_HEADER_SPELLINGS,
    VLK_HEADER_TEXT,
    VLK_HEADER_WORDS
} vlk__header_word;

enum {
    /* A file has the first version that can hold it. */
    VLK_FIRST_VERSION = 1,
    VLK_DOUBLE_17_VERSION = 2,
    VLK_NEWEST_VERSION = VLK_DOUBLE_17_VERSION,

    VLK_MAGIC_SIZE = 8,
    VLK_HEADER_SIZE = VLK_MAGIC_SIZE + 4 * VLK_HEADER_WORDS,
    VLK_CHECKSUM_SIZE = 8,
    VLK_FLAG_VARKOR = 1,

    VLK_LARGEST_PLAIN_SHAPE = 16, /* in keys, of those without an index */
    /* A lookup among up to this many keys looks at each. In real records that is about as quick as
     * their index, which would take a fifth of a load to verify. */
    VLK_LARGEST_SCANNED_SHAPE = 64,
    VLK_BLOB_ALIGNMENT = 8,
    VLK_MOST_VALUES_PER_BYTE = 2
};

/* The records of the file: where each field starts, and the size of the record. What programs read
 * inline is defined in valkor/inline_binary.h. */
enum {
    VLK_SPAN_START = VLK_INLINE_SPAN_START, /* a span locates a text; a symbol is one */
    VLK_SPAN_LENGTH = VLK_INLINE_SPAN_LENGTH,
    VLK_SPAN_SIZE = 8,

    VLK_SHAPE_COUNT = VLK_INLINE_SHAPE_COUNT,
    VLK_SHAPE_STRIDE =
        VLK_INLINE_SHAPE_STRIDE, /* if not 0, one member stands for all the elements */
    VLK_SHAPE_NUMBER = 8,
    VLK_SHAPE_MEMBERS = VLK_INLINE_SHAPE_MEMBERS,

    VLK_MEMBER_TAG = VLK_INLINE_MEMBER_TAG,
    VLK_MEMBER_SYMBOL = VLK_INLINE_MEMBER_SYMBOL,
    VLK_MEMBER_OFFSET = VLK_INLINE_MEMBER_OFFSET,
    VLK_MEMBER_DETAIL =
        VLK_INLINE_MEMBER_DETAIL, /* the position of a container's shape, or the size of a blob */
    VLK_MEMBER_SIZE = VLK_INLINE_MEMBER_SIZE,

    VLK_SPELLING_NUMBER = 0,
    VLK_SPELLING_SPAN = 4,
    VLK_SPELLING_STORAGE = 12,
    VLK_SPELLING_SIZE = 13
};

/* A tag has a vlk__kind in its low bits, and above them a TrueValue's vlk__storage. */
enum {
    VLK_TAG_KIND = 7,
    VLK_TAG_STORAGE_SHIFT = VLK_INLINE_TAG_STORAGE_SHIFT
};

/* A number is stored as its vlk_type, from VLK_INT8 to VLK_DOUBLE. */
typedef enum vlk__storage {
    VLK_STORED_WORD = VLK_INLINE_STORED_WORD,
    VLK_STORED_TEXT = VLK_INLINE_STORED_TEXT,
    VLK_STORED_BLOB,
    VLK_STORED_DOUBLE_17 = VLK_INLINE_STORED_DOUBLE_17 /* see image_digits.h */
} vlk__storage;

VLK_INLINE unsigned vlk__tag(vlk__kind kind, unsigned storage)
{
    return (unsigned)kind | storage << VLK_TAG_STORAGE_SHIFT;
}

VLK_INLINE vlk__kind vlk__tag_kind(unsigned tag)
{
    return (vlk__kind)(tag & VLK_TAG_KIND);
}

VLK_INLINE unsigned vlk__tag_storage(unsigned tag)
{
    return tag >> VLK_TAG_STORAGE_SHIFT;
}

VLK_INLINE bool vlk__stores_number(unsigned storage)
{
    return storage - VLK_INT8 <= VLK_DOUBLE - VLK_INT8 || storage == VLK_STORED_DOUBLE_17;
}

VLK_INLINE bool vlk__stores_double(unsigned storage)
{
    return storage == VLK_DOUBLE || storage == VLK_STORED_DOUBLE_17;
}

/* A number has 1 << width bytes. */
VLK_INLINE unsigned vlk__number_width(unsigned storage)
{
    /* Two bits for each storage. */
    return 0xC3B9390U >> 2 * storage & 3;
}

enum {
    VLK_STORED_WORDS = 3
};

/* What VLK_STORED_WORD stands for. Every byte means something, so none needs checking. */
static inline vlk_text vlk__stored_word(unsigned index)
{
    static const char words[VLK_STORED_WORDS][6] = {"false", "true", "null"};
    return (vlk_text){words[index < VLK_STORED_WORDS ? index : VLK_STORED_WORDS - 1],
                      index ? 4 : 5};
}

/* The room that a Value takes. None is empty, so that no two siblings have one position. */
typedef struct vlk__extent {
    uint32_t size, alignment;
} vlk__extent;

VLK_INLINE vlk__extent vlk__scalar_extent(unsigned storage, uint32_t detail)
{
    if (storage == VLK_STORED_TEXT)
        return (vlk__extent){VLK_SPAN_SIZE, 4};
    if (storage == VLK_STORED_BLOB)
        return (vlk__extent){detail ? detail : 1, VLK_BLOB_ALIGNMENT};
    uint32_t size = 1U << vlk__number_width(storage);
    return (vlk__extent){size, size};
}

VLK_INLINE uint64_t vlk__align_up(uint64_t offset, uint64_t alignment)
{
    return (offset + alignment - 1) & ~(alignment - 1);
}

/* The index of a large shape follows its members: for each Pair the hash of its key, then the
 * numbers of the Pairs in order, then the bounds of the buckets in that order. */
typedef struct vlk__index {
    const uint8_t *members, *hashes, *order, *bounds;
} vlk__index;

VLK_INLINE vlk__index vlk__index_of_shape(const uint8_t *shape, size_t count)
{
    const uint8_t *hashes = shape + VLK_SHAPE_MEMBERS + count * VLK_MEMBER_SIZE;
    return (vlk__index){shape + VLK_SHAPE_MEMBERS, hashes, hashes + 4 * count, hashes + 8 * count};
}

/* For a shape with `count` keys. */
VLK_INLINE uint64_t vlk__index_size(uint64_t count)
{
    return count <= VLK_LARGEST_PLAIN_SHAPE ? 0 : 4 * (2 * count + count / 2 + 1);
}

VLK_INLINE uint32_t vlk__bucket_of(uint32_t hash, uint32_t count)
{
    return (uint32_t)((uint64_t)hash * (count / 2) >> 32);
}

VLK_INLINE bool vlk__is_little_endian(void)
{
    const uint16_t probe = 1;
    return *(const uint8_t *)&probe == 1;
}

VLK_INLINE uint32_t vlk__le32(const uint8_t *at)
{
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return vlk__is_little_endian() ? word
                                   : (uint32_t)at[0] | (uint32_t)at[1] << 8 |
                                         (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24;
}

VLK_INLINE uint64_t vlk__le64(const uint8_t *at)
{
    uint64_t word;
    memcpy(&word, at, sizeof word);
    return vlk__is_little_endian() ? word : vlk__le32(at) | (uint64_t)vlk__le32(at + 4) << 32;
}

VLK_INLINE uint32_t vlk__le_word(const uint8_t *words, size_t index)
{
    return vlk__le32(words + 4 * index);
}

VLK_INLINE void vlk__store_le(uint8_t *at, uint64_t number, size_t size)
{
    if (VLK_IS_CONSTANT(size) && vlk__is_little_endian()) {
        memcpy(at, &number, size);
        return;
    }
    for (size_t i = 0; i < size; i++)
        at[i] = (uint8_t)(number >> 8 * i);
}

VLK_INLINE vlk_text vlk__span_text(const uint8_t *file, const uint8_t *span)
{
    return (vlk_text){(const char *)file + vlk__le32(span + VLK_SPAN_START),
                      vlk__le32(span + VLK_SPAN_LENGTH)};
}

/* ---- image_hash.c ---- */

uint32_t vlk__key_hash(vlk_text key);

/* The order in an index of keys that have one hash. */
static inline int vlk__compare_keys(vlk_text a, vlk_text b)
{
    return a.size != b.size ? (a.size < b.size ? -1 : 1) : memcmp(a.data, b.data, a.size);
}

#endif
