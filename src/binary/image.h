/* The third tier of Values: those that are read where they stand in the image of a .vlkb file.
 *
 * A ref says enough to answer most questions without a look at the image:
 *
 *   bits 0-30   the position of the Value's fields, right after its tag
 *   bit  31     it has a key
 *   bits 32-39  its tag
 *   bits 40-62  its key's place among the layouts; for a row, its numbers' tag and their count
 *   bit  63     set
 *
 * A packed number has no tag in the image, but its ref is just like that of a number that has. */
#ifndef VLK_BINARY_IMAGE_H
#define VLK_BINARY_IMAGE_H

#include "binary/format.h"
#include "number/number.h"
#include "tree/doc.h"

#define VLK_IMAGE_REF ((uint64_t)1 << 63)
#define VLK_IMAGE_KEYED ((uint64_t)1 << 31)

enum {
    VLK_IMAGE_TAG_SHIFT = 32,
    VLK_IMAGE_EXTRA_SHIFT = 40,
    VLK_FAR_KEY = 0x7FFFFF /* too far for a ref to hold, so it is found through the parent */
};

VLK_INLINE bool vlk__in_image(uint64_t ref)
{
    return ref >= VLK_IMAGE_REF;
}

VLK_INLINE uint64_t vlk__image_ref(unsigned tag, size_t position)
{
    return VLK_IMAGE_REF | (uint64_t)tag << VLK_IMAGE_TAG_SHIFT | position;
}

VLK_INLINE uint32_t vlk__image_position(uint64_t ref)
{
    return (uint32_t)ref & INT32_MAX;
}

VLK_INLINE unsigned vlk__image_tag(uint64_t ref)
{
    return (uint8_t)(ref >> VLK_IMAGE_TAG_SHIFT);
}

VLK_INLINE uint32_t vlk__image_extra(uint64_t ref)
{
    return (uint32_t)(ref >> VLK_IMAGE_EXTRA_SHIFT) & VLK_FAR_KEY;
}

VLK_INLINE vlk__kind vlk__image_kind(uint64_t ref)
{
    return (vlk__kind)(vlk__image_tag(ref) & VLK_TAG_KIND);
}

VLK_INLINE unsigned vlk__image_storage(uint64_t scalar)
{
    return vlk__tag_storage(vlk__image_tag(scalar));
}

VLK_INLINE const uint8_t *vlk__image_fields(const vlk_doc *doc, uint64_t ref)
{
    return doc->image.bytes + vlk__image_position(ref);
}

/* ---- Containers ---- */

/* Those that end in _as are told the container's tag, which may then be a constant. */

VLK_INLINE size_t vlk__image_count_as(const vlk_doc *doc, uint64_t container, unsigned tag)
{
    if (tag == VLK_TAG_ROW)
        return vlk__image_extra(container) >> 8;
    return vlk__le_field(vlk__image_fields(doc, container), vlk__tag_width(tag), 0);
}

VLK_INLINE size_t vlk__image_count(const vlk_doc *doc, uint64_t container)
{
    return vlk__image_count_as(doc, container, vlk__image_tag(container));
}

typedef struct vlk__packed {
    size_t start;
    size_t count; /* of numbers */
    unsigned tag; /* that they share */
    unsigned columns;
} vlk__packed;

/* For a container that is not VLK_UNPACKED. */
VLK_INLINE vlk__packed vlk__image_packed_as(const vlk_doc *doc, uint64_t array, unsigned tag)
{
    size_t position = vlk__image_position(array);
    size_t count = vlk__image_count_as(doc, array, tag);
    if (tag == VLK_TAG_ROW)
        return (vlk__packed){position, count, vlk__image_extra(array) & 0xFF, 1};
    const uint8_t *after_count = doc->image.bytes + position + ((size_t)1 << vlk__tag_width(tag));
    unsigned columns = vlk__tag_packing(tag) == VLK_PACKED_ROWS ? after_count[1] : 1;
    size_t size = count * columns << vlk__number_width(vlk__tag_storage(*after_count));
    return (vlk__packed){position - 1 - size, count * columns, *after_count, columns};
}

VLK_INLINE const uint8_t *vlk__image_shape_as(const vlk_doc *doc, uint64_t pairs, unsigned tag)
{
    size_t shape = vlk__le_field(vlk__image_fields(doc, pairs), vlk__tag_width(tag), 1);
    return doc->image.shapes + shape * VLK_SHAPE_SIZE;
}

VLK_INLINE uint64_t vlk__packed_child_as(const vlk_doc *doc, uint64_t array, size_t index,
                                         unsigned tag)
{
    vlk__packed packed = vlk__image_packed_as(doc, array, tag);
    unsigned width = vlk__number_width(vlk__tag_storage(packed.tag));
    if (vlk__tag_packing(tag) != VLK_PACKED_ROWS)
        return vlk__image_ref(packed.tag, packed.start + (index << width));
    return vlk__image_ref(VLK_TAG_ROW, packed.start + (index * packed.columns << width)) |
           (uint64_t)(packed.columns << 8 | packed.tag) << VLK_IMAGE_EXTRA_SHIFT;
}

VLK_INLINE uint64_t vlk__image_child_as(const vlk_doc *doc, uint64_t container, size_t index,
                                        unsigned tag)
{
    if (vlk__tag_packing(tag) != VLK_UNPACKED)
        return vlk__packed_child_as(doc, container, index, tag);
    bool has_keys = (tag & VLK_TAG_KIND) == VLK_KIND_PAIRS;
    size_t position =
        vlk__image_position(container) -
        vlk__le_field(vlk__image_fields(doc, container), vlk__tag_width(tag), 1 + has_keys + index);
    uint64_t child = vlk__image_ref(doc->image.bytes[position - 1], position);
    if (!has_keys)
        return child;
    uint64_t key = vlk__le32(vlk__image_shape_as(doc, container, tag)) + index;
    return child | VLK_IMAGE_KEYED |
           (key < VLK_FAR_KEY ? key : VLK_FAR_KEY) << VLK_IMAGE_EXTRA_SHIFT;
}

uint64_t vlk__image_child(const vlk_doc *doc, uint64_t container, size_t index);

/* The first Pair with this key, or 0. */
uint64_t vlk__image_find(const vlk_doc *doc, uint64_t pairs, vlk_text key);

/* A number that grows from each Value to the next that ends after it. */
uint32_t vlk__image_order(uint64_t ref);
/* The index of the child of `container` that is or holds `ref`. */
size_t vlk__image_index_towards(const vlk_doc *doc, uint64_t container, uint64_t ref);
/* 0 for the root. */
uint64_t vlk__image_parent(const vlk_doc *doc, uint64_t ref);

/* ---- Keys ---- */

VLK_INLINE vlk_text vlk__layout_key(const vlk__image *image, size_t place)
{
    const uint8_t *symbol = image->symbols + (size_t)4 * vlk__le_word(image->layouts, place);
    uint32_t start = vlk__le32(symbol);
    return (vlk_text){image->key_text + start, vlk__le32(symbol + 4) - start - 1};
}

vlk_text vlk__image_far_key(const vlk_doc *doc, uint64_t keyed);

VLK_INLINE vlk_text vlk__image_key(const vlk_doc *doc, uint64_t keyed)
{
    uint32_t place = vlk__image_extra(keyed);
    return VLK_LIKELY(place != VLK_FAR_KEY) ? vlk__layout_key(&doc->image, place)
                                            : vlk__image_far_key(doc, keyed);
}

/* ---- TrueValues ---- */

/* For one that is stored as text. */
VLK_INLINE vlk_text vlk__image_stored_text(const vlk_doc *doc, uint64_t scalar)
{
    const uint8_t *fields = vlk__image_fields(doc, scalar);
    unsigned width = 2 * (vlk__image_storage(scalar) - VLK_STORED_SHORT_TEXT);
    return (vlk_text){doc->image.text + vlk__le32(fields), vlk__le_field(fields + 4, width, 0)};
}

/* For a blob. */
VLK_INLINE vlk_text vlk__image_blob(const vlk_doc *doc, uint64_t scalar)
{
    const uint8_t *fields = vlk__image_fields(doc, scalar);
    return (vlk_text){(const char *)fields - 1 - vlk__le32(fields), vlk__le32(fields)};
}

/* The text of any TrueValue. That of a number is printed into `room`. For a blob, or where `room`
 * is NULL, it is made once and kept with the document; it is empty if memory runs out. */
vlk_text vlk__image_text(const vlk_doc *doc, uint64_t scalar, char room[VLK_NUMBER_ROOM]);
/* Makes the document remember that memory ran out for a text. */
VLK_COLD void vlk__note_lost_text(const vlk_doc *doc);
void vlk__free_made_texts(vlk_doc *doc);

/* ---- Editing ---- */

/* Turns the whole image into items, or fails as an edit does. Brings the handle up to date. */
VLK_COLD bool vlk__thaw(vlk_value *value);
/* What a Value became in that, or 0 if it has been removed since. */
uint64_t vlk__thawed_ref(const vlk_doc *doc, uint64_t ref);

/* Frees all that the document holds for its image. */
void vlk__free_image(vlk_doc *doc);

#endif
