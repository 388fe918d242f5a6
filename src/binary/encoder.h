/* The state of writing a .vlkb file, shared by its parts:
 *
 *   encode.c       the walk over the tree
 *   encoder.c      memory and failure
 *   pack.c         arrays of numbers
 *   number_grid.h  their elements, a batch at a time
 *   number_scan.h  a number's digits, and how they are written
 *   number_fit.h   which binary type gives a number's text back
 *   shapes.c       symbols and shapes
 *   assemble.c     the file
 *   shape_index.c  the key index of a large shape
 *
 * Where a Value goes depends on the alignment of all that its ancestors hold. So the walk only
 * stages the bytes of the Values, end to end and with a vlk_text for each text, and lists the
 * symbols and shapes. The assembly then puts everything in its place. */
#ifndef VLK_BINARY_ENCODER_H
#define VLK_BINARY_ENCODER_H

#include "base/memory.h"
#include "binary/number_fit.h"
#include "hash/hash.h"
#include "tree/node.h"
#include "tree/style.h"

enum {
    VLK_MEMBER_SYMBOL_SHIFT = 7,
    VLK_MEMBER_DETAIL_SHIFT = 33,
    /* A file of the largest size has room for fewer. */
    VLK_MOST_SYMBOLS = (1 << (VLK_MEMBER_DETAIL_SHIFT - VLK_MEMBER_SYMBOL_SHIFT)) - 1,
    VLK_SHORT_KEY = 16,
    VLK_ENCODER_SLACK = 48,
    VLK_NUMBER_BATCH = 128
};

/* What a Value is, before positions are known. From the lowest bit: its tag; the number of its
 * key's symbol; and the number of a container's shape or the size of a blob. Symbols and shapes
 * count from 1, so no member is 0, which stands for a failure. */
typedef uint64_t vlk__member;

VLK_INLINE vlk__member vlk__make_member(unsigned tag, size_t detail)
{
    return tag | (uint64_t)detail << VLK_MEMBER_DETAIL_SHIFT;
}

VLK_INLINE unsigned vlk__member_tag(vlk__member member)
{
    return member % (1 << VLK_MEMBER_SYMBOL_SHIFT);
}

VLK_INLINE uint32_t vlk__member_symbol(vlk__member member)
{
    return member >> VLK_MEMBER_SYMBOL_SHIFT & VLK_MOST_SYMBOLS;
}

VLK_INLINE uint32_t vlk__member_detail(vlk__member member)
{
    return (uint32_t)(member >> VLK_MEMBER_DETAIL_SHIFT);
}

/* Where a member's bytes go in its container. */
typedef struct vlk__placement {
    uint32_t offset;
    uint32_t staged_size; /* 0 unless they are staged as they are: without text or padding */
} vlk__placement;

typedef struct vlk__shape {
    const vlk__member *members; /* followed by a vlk__placement for each */
    uint32_t listed, count;     /* one listed member may stand for all the children */
    uint32_t stride;
    uint32_t position; /* from that of the first shape */
    vlk__extent extent;
    uint32_t staged_size;    /* as in a vlk__placement */
    vlk__kind first_quoting; /* of the TrueValues in it, at any depth */
} vlk__shape;

/* A key of up to VLK_SHORT_KEY bytes, filled up with zeros. */
typedef struct vlk__key_words {
    uint64_t first, second;
} vlk__key_words;

typedef struct vlk__symbol {
    vlk__key_words words; /* of a short key */
    const char *data;
    uint32_t size;
    uint32_t hash; /* of a short key, 0 until an index needs it */
} vlk__symbol;

typedef struct vlk__spelling {
    vlk_text text;
    size_t staged_at;
    unsigned storage;
} vlk__spelling;

/* A growing array. VLK_ENCODER_SLACK bytes after `limit` may be used too. */
typedef struct vlk__encoder_array {
    uint8_t *start, *end, *limit;
    bool owns_memory; /* it starts out in the encoder's first block */
} vlk__encoder_array;

/* The numbers of symbols or of shapes, by a hash. See shapes.c. */
typedef struct vlk__slots {
    uint32_t *numbers;
    size_t mask;
} vlk__slots;

typedef struct vlk__encoder {
    const vlk_doc *doc;
    vlk__encoder_array staged;
    vlk__encoder_array stack;     /* of vlk__member, for the containers that are still open */
    vlk__encoder_array symbols;   /* of vlk__symbol */
    vlk__encoder_array shapes;    /* of vlk__shape */
    vlk__encoder_array spellings; /* of vlk__spelling */
    vlk__slots symbol_slots, shape_slots;
    vlk__map crowded_out; /* the symbols and shapes that found no slot */
    vlk__pool pool; /* for the shapes' members, and for texts that the document does not hold */
    void *first_block;
    size_t first_block_size;

    uint64_t value_count;
    uint64_t keys_size;              /* with each key counted every time that it is used */
    uint64_t text_size, shapes_size; /* of those sections; the text is not yet the spellings' */
    size_t largest_index;            /* in keys */
    unsigned version;
    size_t depth, max_depth, max_size;
    vlk_style convert_to;
    vlk_error *error;
    bool failed;

    /* Kept here and not in the frames of the recursion. Nothing from here on is initialised. */
    char room[VLK_NUMBER_ROOM];
    char digits[VLK_PLAIN_DIGITS_ROOM];
    uint64_t batch_refs[VLK_NUMBER_BATCH];   /* elements that are being packed, */
    vlk__real batch_reals[VLK_NUMBER_BATCH]; /* their scans */
    uint64_t batch[VLK_NUMBER_BATCH];        /* and their bits */
} vlk__encoder;

/* ---- encoder.c. Whatever fails reports that in the encoder. ---- */

/* For writing the Value `ref`. It must be ended even if this fails. */
bool vlk__start_encoder(vlk__encoder *e, const vlk_doc *doc, uint64_t ref,
                        const vlk_write_options *options, vlk_error *error);
void vlk__end_encoder(vlk__encoder *e);

/* These return false. */
VLK_COLD bool vlk__encoder_lacks_memory(vlk__encoder *e);
VLK_COLD bool vlk__encoder_passes_limit(vlk__encoder *e, uint64_t ref, vlk_code code);
VLK_COLD bool vlk__encoder_refuses_style(vlk__encoder *e, uint64_t ref, const char *unsupported);

/* Whether a file of this size would be allowed, along with the keys so far. */
VLK_INLINE bool vlk__encoder_allows_size(vlk__encoder *e, uint64_t size)
{
    if (VLK_LIKELY(size + e->keys_size <= e->max_size))
        return true;
    vlk__encoder_passes_limit(e, 0, VLK_ERROR_TOO_LARGE);
    return false;
}

VLK_INLINE size_t vlk__encoder_array_size(const vlk__encoder_array *array)
{
    return (size_t)(array->end - array->start);
}

bool vlk__encoder_grow(vlk__encoder *e, vlk__encoder_array *array, size_t more);

/* Adds `size` bytes and returns them, or NULL. Eight more after them may be written. */
VLK_INLINE void *vlk__encoder_extend(vlk__encoder *e, vlk__encoder_array *array, size_t size)
{
    bool is_small = VLK_IS_CONSTANT(size) && size <= VLK_ENCODER_SLACK - 8;
    if (VLK_UNLIKELY(is_small ? array->end > array->limit
                              : array->limit - array->end < (ptrdiff_t)size) &&
        !vlk__encoder_grow(e, array, size))
        return NULL;
    uint8_t *added = array->end;
    VLK_ASSUME(added != NULL);
    array->end = added + size;
    return added;
}

/* A TrueValue in the style asked for, or one of VLK_KIND_FORMLESS on failure. Its text may live
 * only until the next call. */
vlk__scalar vlk__scalar_to_encode(vlk__encoder *e, uint64_t ref);
/* The same for one that has this kind and text. */
vlk__scalar vlk__in_wanted_style(vlk__encoder *e, uint64_t ref, vlk__scalar scalar);
/* Makes such a text live as long as the encoder. Its data is NULL on failure. */
vlk_text vlk__keep_text(vlk__encoder *e, vlk_text text);

/* The parsed node that can be encoded in place of this Value just as it is, or 0. */
VLK_INLINE uint32_t vlk__node_to_encode(const vlk__encoder *e, uint64_t ref)
{
    return e->convert_to ? 0 : vlk__as_parsed(e->doc, ref);
}

/* ---- encode.c ---- */

/* For an array that is not packed, and whose TrueValues, all of this kind, are the batch. */
vlk__member vlk__encode_scanned_elements(vlk__encoder *e, vlk__kind kind, size_t count);

/* ---- pack.c ---- */

/* These return 0 on failure, and may do so for an array that cannot be packed. It must have
 * elements. */
vlk__member vlk__pack_array(vlk__encoder *e, uint64_t array, size_t count);
vlk__member vlk__pack_parsed_array(vlk__encoder *e, uint32_t node, size_t count);

/* ---- shapes.c ---- */

VLK_INLINE vlk__symbol *vlk__symbol_at(const vlk__encoder *e, size_t number)
{
    return (vlk__symbol *)(void *)e->symbols.start + number;
}

VLK_INLINE vlk_text vlk__symbol_key(const vlk__symbol *symbol)
{
    return (vlk_text){symbol->data, symbol->size};
}

VLK_INLINE const vlk__shape *vlk__shape_at(const vlk__encoder *e, size_t number)
{
    return (const vlk__shape *)(const void *)e->shapes.start + number;
}

VLK_INLINE const vlk__placement *vlk__placements(const vlk__shape *shape)
{
    return (const void *)(shape->members + shape->listed);
}

/* These, and vlk__padded_symbol_number, return the number of a key's symbol, or 0 on failure. */
uint32_t vlk__symbol_number(vlk__encoder *e, vlk_text key);
uint32_t vlk__short_symbol_number(vlk__encoder *e, vlk_text key, uint64_t first, uint64_t second);

VLK_INLINE uint64_t vlk__hash_short_key(vlk__key_words words)
{
    return vlk__fold_product(words.first ^ VLK_GOLDEN, words.second ^ VLK_GOLDEN);
}

VLK_INLINE bool vlk__is_short_key(const vlk__symbol *symbol, vlk__key_words words, size_t size)
{
    return symbol->words.first == words.first && symbol->words.second == words.second &&
           symbol->size == size;
}

/* For a key in padded text. Most take no call. */
VLK_INLINE uint32_t vlk__padded_symbol_number(vlk__encoder *e, vlk_text key)
{
    static const uint64_t masks[] = {UINT64_MAX, UINT64_MAX, 0, 0};
    if (VLK_UNLIKELY(key.size > VLK_SHORT_KEY))
        return vlk__symbol_number(e, key);
    const char *mask = (const char *)masks + VLK_SHORT_KEY - key.size;
    vlk__key_words words = {vlk__native64(key.data) & vlk__native64(mask),
                            vlk__native64(key.data + 8) & vlk__native64(mask + 8)};
    uint32_t number = e->symbol_slots.numbers[vlk__hash_short_key(words) & e->symbol_slots.mask];
    if (VLK_UNLIKELY(!vlk__is_short_key(vlk__symbol_at(e, number), words, key.size)))
        return vlk__short_symbol_number(e, key, words.first, words.second);
    VLK_ASSUME(number != 0);
    return number;
}

/* The children of a container. */
typedef struct vlk__member_list {
    const vlk__member *members;
    size_t listed, count; /* as in a vlk__shape */
    uint64_t hash;        /* from the count, through vlk__hash_member for each that is listed */
} vlk__member_list;

VLK_INLINE uint64_t vlk__hash_member(uint64_t hash, vlk__member member)
{
    return hash * (VLK_GOLDEN >> 33 | 1) + member;
}

VLK_INLINE size_t vlk__first_shape_slot(const vlk__encoder *e, uint64_t hash)
{
    return (size_t)vlk__fold_product(hash, VLK_GOLDEN) & e->shape_slots.mask;
}

VLK_INLINE bool vlk__is_shape_of(const vlk__shape *shape, vlk__member_list list)
{
    if (shape->count != list.count || shape->listed != list.listed)
        return false;
    if (list.listed > 4)
        return memcmp(shape->members, list.members, list.listed * sizeof *list.members) == 0;
    for (size_t i = 0; i < list.listed; i++)
        if (shape->members[i] != list.members[i])
            return false;
    return true;
}

/* Returns 0 on failure. */
uint32_t vlk__shape_number(vlk__encoder *e, const vlk__member *members, size_t listed, size_t count,
                           uint64_t hash);

/* The member for a container with these children. Most take no call. */
VLK_INLINE vlk__member vlk__container_member(vlk__encoder *e, vlk__kind kind, vlk__member_list list)
{
    uint32_t number = e->shape_slots.numbers[vlk__first_shape_slot(e, list.hash)];
    if (VLK_UNLIKELY(!vlk__is_shape_of(vlk__shape_at(e, number), list)) &&
        !(number = vlk__shape_number(e, list.members, list.listed, list.count, list.hash)))
        return 0;
    return vlk__make_member(kind, number);
}

/* The same for a ValueArray of `count` elements that are alike. */
VLK_INLINE vlk__member vlk__uniform_array_member(vlk__encoder *e, vlk__member element, size_t count)
{
    return vlk__container_member(
        e, VLK_KIND_VALUES,
        (vlk__member_list){&element, 1, count, vlk__hash_member(count, element)});
}

typedef struct vlk__member_sizes {
    vlk__extent extent;
    uint32_t staged_size; /* as in a vlk__placement */
} vlk__member_sizes;

VLK_INLINE vlk__member_sizes vlk__sizes_of_member(const vlk__encoder *e, vlk__member member)
{
    static const vlk__member_sizes by_storage[VLK_STORED_DOUBLE_17 + 1] = {
        [VLK_STORED_WORD] = {{1, 1}, 1},
        [VLK_INT8] = {{1, 1}, 1},
        [VLK_INT16] = {{2, 2}, 2},
        [VLK_INT32] = {{4, 4}, 4},
        [VLK_INT64] = {{8, 8}, 8},
        [VLK_UINT8] = {{1, 1}, 1},
        [VLK_UINT16] = {{2, 2}, 2},
        [VLK_UINT32] = {{4, 4}, 4},
        [VLK_UINT64] = {{8, 8}, 8},
        [VLK_FLOAT] = {{4, 4}, 4},
        [VLK_DOUBLE] = {{8, 8}, 8},
        [VLK_STORED_TEXT] = {{VLK_SPAN_SIZE, 4}, 0},
        [VLK_STORED_BLOB] = {{1, VLK_BLOB_ALIGNMENT}, 1}, /* an empty one */
        [VLK_STORED_DOUBLE_17] = {{8, 8}, 8}};
    unsigned storage = vlk__tag_storage(vlk__member_tag(member));
    uint32_t detail = vlk__member_detail(member);
    if (detail == 0)
        return by_storage[storage];
    if (storage == VLK_STORED_BLOB)
        return (vlk__member_sizes){vlk__scalar_extent(storage, detail), detail};
    const vlk__shape *shape = vlk__shape_at(e, detail);
    return (vlk__member_sizes){shape->extent, shape->staged_size};
}

/* The kind of the first TrueValue that a Value is or holds, or VLK_KIND_FORMLESS. */
VLK_INLINE vlk__kind vlk__first_quoting(const vlk__encoder *e, vlk__member member)
{
    vlk__kind kind = vlk__tag_kind(vlk__member_tag(member));
    return vlk__is_scalar(kind) ? kind
                                : vlk__shape_at(e, vlk__member_detail(member))->first_quoting;
}

/* ---- shape_index.c ---- */

/* Writes the index of a shape to `out`. `scratch` has vlk__index_size bytes, and is aligned. */
void vlk__write_shape_index(const vlk__encoder *e, const vlk__shape *shape, uint8_t *out,
                            void *scratch);

/* ---- assemble.c ---- */

bool vlk__assemble_file(vlk__encoder *e, vlk__member root, vlk_buffer *out);

#endif
