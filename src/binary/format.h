/* The layout of a .vlkb file, version 1. docs/binary.md is the specification. */
#ifndef VLK_BINARY_FORMAT_H
#define VLK_BINARY_FORMAT_H

#include "tree/doc.h"

#include <string.h>
#include <valkor/valkor.h>

#define VLK_MAGIC "\x89VLKB\r\n\x1A"

/* The 32-bit words that follow the magic number. */
typedef enum vlk__header_word {
    VLK_HEADER_VERSION,
    VLK_HEADER_FLAGS,
    VLK_HEADER_FILE_SIZE,
    VLK_HEADER_ROOT,
    /* Where the sections start. The Values come first, right after the header. */
    VLK_HEADER_SYMBOLS,
    VLK_HEADER_SHAPES,
    VLK_HEADER_LAYOUTS,
    VLK_HEADER_SPELLINGS,
    VLK_HEADER_TEXT,
    VLK_HEADER_KEY_TEXT,
    VLK_HEADER_WORDS
} vlk__header_word;

enum {
    VLK_FORMAT_VERSION = 1,
    VLK_MAGIC_SIZE = 8,
    VLK_HEADER_SIZE = VLK_MAGIC_SIZE + 4 * VLK_HEADER_WORDS,
    VLK_CHECKSUM_SIZE = 8,
    VLK_FLAG_VARKOR = 1,

    VLK_SHAPE_SIZE = 12,    /* first word of its layout, count, bytes in all its keys */
    VLK_SPELLING_SIZE = 12, /* position of the number, offset of its text, size of its text */
    VLK_LARGEST_PLAIN_SHAPE = 16,
    VLK_MOST_COLUMNS = 255,
    VLK_BLOB_ALIGNMENT = 8
};

/* A tag has a vlk__kind in its low bits. The rest is a TrueValue's vlk__storage, or a container's
 * vlk__packing and the width of its fields. */
enum {
    VLK_TAG_KIND = 7,
    VLK_TAG_STORAGE_SHIFT = 3,
    VLK_TAG_WIDTH_SHIFT = 3,
    VLK_TAG_PACKING_SHIFT = 5
};

/* A number is stored as its vlk_type, from VLK_INT8 to VLK_DOUBLE. */
typedef enum vlk__storage {
    VLK_STORED_WORD = 0,
    VLK_STORED_SHORT_TEXT = 11,
    VLK_STORED_LONG_TEXT,
    VLK_STORED_BLOB
} vlk__storage;

typedef enum vlk__packing {
    VLK_UNPACKED,
    VLK_PACKED_NUMBERS,
    VLK_PACKED_ROWS,
    VLK_PACKED_ONE_ROW /* only in a ref, as a row has no tag in the file */
} vlk__packing;

/* The commonest tags. Hot code calls its general case with each as a constant, for the compiler to
 * simplify. */
enum {
    VLK_TAG_SMALL_PAIRS = VLK_KIND_PAIRS,
    VLK_TAG_SHORT_NUMBERS = VLK_KIND_VALUES | VLK_PACKED_NUMBERS << VLK_TAG_PACKING_SHIFT,
    VLK_TAG_ROW = VLK_KIND_VALUES | VLK_PACKED_ONE_ROW << VLK_TAG_PACKING_SHIFT,
    VLK_TAG_SHORT_STRING = VLK_KIND_DOUBLE_QUOTED | VLK_STORED_SHORT_TEXT << VLK_TAG_STORAGE_SHIFT
};

VLK_INLINE unsigned vlk__tag_storage(unsigned tag)
{
    return tag >> VLK_TAG_STORAGE_SHIFT;
}

VLK_INLINE unsigned vlk__tag_packing(unsigned tag)
{
    return tag >> VLK_TAG_PACKING_SHIFT;
}

/* Fields have 1 << width bytes. */
VLK_INLINE unsigned vlk__tag_width(unsigned tag)
{
    return tag >> VLK_TAG_WIDTH_SHIFT & 3;
}

VLK_INLINE bool vlk__stores_number(unsigned storage)
{
    return storage - VLK_INT8 <= VLK_DOUBLE - VLK_INT8;
}

VLK_INLINE bool vlk__stores_text(unsigned storage)
{
    return storage - VLK_STORED_SHORT_TEXT <= 1;
}

/* A number has 1 << width bytes. */
VLK_INLINE unsigned vlk__number_width(unsigned storage)
{
    /* Two bits for each vlk_type. */
    return 0x3B9390U >> 2 * storage & 3;
}

/* What VLK_STORED_WORD stands for. Any other index gives the empty text. */
static inline vlk_text vlk__stored_word(unsigned index)
{
    static const char words[][6] = {"false", "true", "null", ""};
    const char *word = words[index < 3 ? index : 3];
    return (vlk_text){word, strlen(word)};
}

/* The words in the layout of a shape: its symbols, and for a large one its index. */
VLK_INLINE uint64_t vlk__layout_words(uint64_t count)
{
    return count <= VLK_LARGEST_PLAIN_SHAPE ? count : 2 * count + count / 2 + 1;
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

/* Reads four bytes whatever the width, which the checksum at the end of the file makes safe. */
VLK_INLINE uint32_t vlk__le_field(const uint8_t *fields, unsigned width, size_t index)
{
    static const uint32_t masks[] = {0xFF, 0xFFFF, 0xFFFFFFFF, 0};
    if (VLK_IS_CONSTANT(width) && width == 0)
        return fields[index];
    return vlk__le32(fields + (index << width)) & masks[width];
}

VLK_INLINE void vlk__store_le(uint8_t *at, uint64_t number, size_t size)
{
    for (size_t i = 0; i < size; i++)
        at[i] = (uint8_t)(number >> 8 * i);
}

/* ---- checksum.c ---- */

uint64_t vlk__checksum(const void *data, size_t size);

/* Sums `size` bytes, after copying them to `copy` unless that is NULL, and finds out whether those
 * from `text` on are UTF-8. All three happen a stretch at a time, while it is in the cache. */
uint64_t vlk__sweep_image(const uint8_t *data, uint8_t *copy, size_t size, size_t text,
                          bool *is_utf8);

/* Where the index of a shape with `count` keys has this one. */
uint32_t vlk__key_bucket(vlk_text key, uint32_t count);

/* The order of the keys within a bucket. */
static inline int vlk__compare_keys(vlk_text a, vlk_text b)
{
    return a.size != b.size ? (a.size < b.size ? -1 : 1) : memcmp(a.data, b.data, a.size);
}

#endif
