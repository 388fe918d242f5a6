/* The state of writing a .vlkb file, shared by its parts:
 *
 *   encode.c       the walk over the tree
 *   pack.c         arrays of numbers
 *   number_fit.h   which binary type gives a number's text back
 *   shapes.c       symbols and shapes
 *   assemble.c     the file
 *   shape_index.c  the key index of a large shape
 *
 * Where a Value goes depends on the alignment of all that its ancestors hold. So the walk only
 * stages the bytes of the TrueValues, end to end, and lists the texts, symbols and shapes. The
 * assembly then puts everything in its place. */
#ifndef VLK_BINARY_ENCODER_H
#define VLK_BINARY_ENCODER_H

#include "base/memory.h"
#include "binary/number_fit.h"
#include "hash/hash.h"
#include "tree/node.h"
#include "tree/style.h"

enum {
    /* The tag of a member that stands for a failure. */
    VLK_NO_TAG = 0xFF,
    VLK_RECENT_SHAPE_BITS = 6,
    VLK_RECENT_SYMBOL_BITS = 10,
    /* From this size on, a key that an image shares is known by its address, and read once. */
    VLK_LONG_SHARED_KEY = 64,
    VLK_NUMBER_BATCH = 128
};

/* What a Value is, before positions are known. It fits one register. */
typedef struct vlk__member {
    uint32_t tag;
    uint32_t detail; /* the number of a container's shape, or the size of a blob */
} vlk__member;

#define VLK_NO_MEMBER ((vlk__member){VLK_NO_TAG, 0})

/* A member as its container lists it. */
typedef struct vlk__listed_member {
    vlk__member value;
    uint32_t symbol; /* its number from 1, or 0 for no key */
} vlk__listed_member;

typedef struct vlk__shape {
    const vlk__listed_member *members;
    uint32_t listed, count; /* one listed member may stand for all the children */
    uint32_t stride;
    uint32_t position; /* from that of the first shape */
    vlk__extent extent;
    bool is_staged_as_is; /* it holds no text and no padding */
} vlk__shape;

typedef struct vlk__symbol {
    vlk_text key;
    uint32_t hash; /* 0 until an index needs it */
} vlk__symbol;

typedef struct vlk__spelling {
    vlk_text text;
    size_t staged_at;
    unsigned storage;
} vlk__spelling;

typedef struct vlk__encoder {
    const vlk_doc *doc;
    vlk_buffer staged;
    vlk_buffer texts;     /* of vlk_text */
    vlk_buffer spellings; /* of vlk__spelling */
    vlk_buffer symbols;   /* of vlk__symbol */
    vlk_buffer shapes;    /* of vlk__shape */
    vlk_buffer stack;     /* of vlk__listed_member, for the containers that are still open */
    vlk__map numbers;     /* of symbols and of shapes, in scopes that shapes.c describes */
    vlk__pool pool; /* for the shapes' members, and for texts that the document does not hold */
    /* Caches in front of `numbers`, which spare most keys and containers a full hash. 0 is empty.
     * Without either, writing a level file takes about a quarter longer. */
    uint16_t recent_symbols[1 << VLK_RECENT_SYMBOL_BITS]; /* the low bits of their numbers */
    uint32_t recent_shapes[1 << VLK_RECENT_SHAPE_BITS];

    uint64_t value_count;
    uint64_t keys_size;              /* with each key counted every time that it is used */
    uint64_t text_size, shapes_size; /* of those sections; the text is not yet the spellings' */
    size_t largest_index;            /* in keys */
    unsigned version;
    size_t depth, max_depth, max_size;
    vlk_style convert_to;
    vlk__kind first_quoting;
    /* Selects the kind and the decimal bit of a parsed node's head. It is 0, which turns the
     * shortcuts off, until the first TrueValue has been seen, and when the style changes. */
    uint32_t shortcut_mask;
    vlk_error *error;
    bool failed;

    /* Kept here and not in the frames of the recursion. Nothing from here on is initialised. */
    char room[VLK_NUMBER_ROOM];
    char digits[VLK_PLAIN_DIGITS_ROOM];
    uint64_t batch[VLK_NUMBER_BATCH];
} vlk__encoder;

/* ---- encode.c. Whatever fails reports that in the encoder. ---- */

VLK_COLD bool vlk__encoder_lacks_memory(vlk__encoder *e);
/* Whether a file of this size would be allowed, along with the keys so far. */
bool vlk__encoder_allows_size(vlk__encoder *e, uint64_t size);
bool vlk__encoder_grow(vlk__encoder *e, vlk_buffer *buffer, size_t more);

/* Adds `size` bytes to a buffer and returns them, or NULL. Eight more after them may be written. */
VLK_INLINE void *vlk__encoder_extend(vlk__encoder *e, vlk_buffer *buffer, size_t size)
{
    if (VLK_UNLIKELY(buffer->capacity - buffer->size <= size + 8) &&
        !vlk__encoder_grow(e, buffer, size + 8))
        return NULL;
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

/* A TrueValue in the style asked for, or one of VLK_KIND_FORMLESS on failure. Its text may live
 * only until the next call. */
vlk__scalar vlk__convert_to_encode(vlk__encoder *e, uint64_t ref);
/* Makes such a text live as long as the encoder. Its data is NULL on failure. */
vlk_text vlk__keep_text(vlk__encoder *e, vlk_text text);

/* The same as vlk__convert_to_encode, without a call for most. */
VLK_INLINE vlk__scalar vlk__scalar_to_encode(vlk__encoder *e, uint64_t ref)
{
    if (VLK_UNLIKELY(!e->shortcut_mask || vlk__image_source(e->doc, ref)))
        return vlk__convert_to_encode(e, ref);
    return (vlk__scalar){vlk__kind_of(e->doc, ref), vlk__text_of(e->doc, ref)};
}

/* A bare number whose digits the parser has read already, or NULL. */
VLK_INLINE const uint32_t *vlk__decimal_to_encode(const vlk__encoder *e, uint64_t ref)
{
    const uint32_t *node = ref <= UINT32_MAX ? e->doc->words + ref : NULL;
    return node && (*node & e->shortcut_mask) == (VLK_HEAD_DECIMAL | VLK_KIND_BARE) ? node : NULL;
}

/* The text of a TrueValue of this kind and its scan, if the parser has found the point in it. */
VLK_INLINE bool vlk__scan_to_encode(const vlk__encoder *e, uint64_t ref, vlk__kind kind,
                                    vlk_text *text, vlk__plain_decimal *number)
{
    if (ref > UINT32_MAX)
        return false;
    const uint32_t *node = e->doc->words + ref;
    uint32_t head = *node;
    if (VLK_UNLIKELY((head & (e->shortcut_mask | VLK_HEAD_COPIED)) != kind ||
                     vlk__head_fraction(head) <= VLK_POINT_BIAS))
        return false;
    VLK_ASSUME(!(head & VLK_HEAD_DECIMAL));
    *text = vlk__in_place_text(e->doc->text, node);
    return vlk__scan_parsed_decimal(*text, vlk__head_fraction(head) - VLK_POINT_BIAS, number);
}

/* ---- pack.c ---- */

/* Returns VLK_NO_MEMBER if the array cannot be packed, or on failure. It must have elements. */
vlk__member vlk__pack_array(vlk__encoder *e, uint64_t array, size_t count);

/* ---- shapes.c ---- */

/* The number of a key's symbol, or 0 on failure. */
uint32_t vlk__find_or_add_symbol(vlk__encoder *e, vlk_text key);
/* The member for a container with these children. One that is listed may stand for all `count`. */
vlk__member vlk__container_member(vlk__encoder *e, vlk__kind kind,
                                  const vlk__listed_member *members, size_t listed, size_t count);
/* The same for a ValueArray of `count` elements that are alike. */
vlk__member vlk__uniform_array_member(vlk__encoder *e, vlk__member element, size_t count);

VLK_INLINE const vlk__shape *vlk__shape_at(const vlk__encoder *e, size_t number)
{
    return (const vlk__shape *)(const void *)e->shapes.data + number;
}

VLK_INLINE vlk__symbol *vlk__symbol_at(const vlk__encoder *e, size_t number)
{
    return (vlk__symbol *)(void *)e->symbols.data + (number - 1);
}

/* The same as vlk__find_or_add_symbol, without a call for most. It also counts the key's size. */
VLK_INLINE uint32_t vlk__symbol_number(vlk__encoder *e, vlk_text key)
{
    e->keys_size += key.size;
    if (VLK_UNLIKELY(key.size - 1 >= VLK_LONG_SHARED_KEY - 1))
        return vlk__find_or_add_symbol(e, key);
    uint64_t sample = key.size <= 8
                          ? vlk__short_word(key)
                          : vlk__native64(key.data) * 3 + vlk__native64(key.data + key.size - 8);
    uint16_t *recent =
        &e->recent_symbols[(sample + key.size) * VLK_GOLDEN >> (64 - VLK_RECENT_SYMBOL_BITS)];
    uint32_t number = *recent;
    if (VLK_UNLIKELY(!number || !vlk__keys_equal(vlk__symbol_at(e, number)->key, key))) {
        number = vlk__find_or_add_symbol(e, key);
        *recent = (uint16_t)number;
    }
    return number;
}

VLK_INLINE vlk__extent vlk__member_extent(const vlk__encoder *e, vlk__member member)
{
    /* The two commonest get their answer as a constant. */
    if (member.tag == vlk__tag(VLK_KIND_BARE, VLK_INT32))
        return vlk__scalar_extent(VLK_INT32, 0);
    if (member.tag == vlk__tag(VLK_KIND_DOUBLE_QUOTED, VLK_STORED_TEXT))
        return vlk__scalar_extent(VLK_STORED_TEXT, 0);
    if (vlk__is_scalar(vlk__tag_kind(member.tag)))
        return vlk__scalar_extent(vlk__tag_storage(member.tag), member.detail);
    return vlk__shape_at(e, member.detail)->extent;
}

/* ---- shape_index.c ---- */

/* Writes the index of a shape to `out`. `scratch` has vlk__index_size bytes, and is aligned. */
void vlk__write_shape_index(const vlk__encoder *e, const vlk__shape *shape, uint8_t *out,
                            void *scratch);

/* ---- assemble.c ---- */

bool vlk__assemble_file(vlk__encoder *e, vlk__member root, vlk_buffer *out);

#endif
