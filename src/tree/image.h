/* The third tier of Values: those that are read where they stand in the image of a .vlkb file.
 *
 * The file keeps what a Value is (its member, in its parent's shape) apart from what it holds, and
 * a ref has the positions of both:
 *
 *   bits 0-31   of its member
 *   bits 32-62  of its bytes
 *   bit  63     set */
#ifndef VLK_TREE_IMAGE_H
#define VLK_TREE_IMAGE_H

#include "number/number.h"
#include "tree/doc.h"
#include "tree/image_format.h"

#define VLK_IMAGE_REF ((uint64_t)1 << 63)

VLK_INLINE bool vlk__in_image(uint64_t ref)
{
    return ref >= VLK_IMAGE_REF;
}

VLK_INLINE uint64_t vlk__image_ref(size_t member, size_t position)
{
    return VLK_IMAGE_REF | (uint64_t)position << 32 | member;
}

VLK_INLINE uint32_t vlk__image_position(uint64_t ref)
{
    return (uint32_t)((ref >> 32) - (VLK_IMAGE_REF >> 32));
}

VLK_INLINE const uint8_t *vlk__image_bytes(const vlk_doc *doc, uint64_t ref)
{
    return doc->image.bytes + vlk__image_position(ref);
}

VLK_INLINE const uint8_t *vlk__image_member(const vlk_doc *doc, uint64_t ref)
{
    return doc->image.bytes + (uint32_t)ref;
}

VLK_INLINE uint32_t vlk__image_detail(const vlk_doc *doc, uint64_t ref)
{
    return vlk__le32(vlk__image_member(doc, ref) + VLK_MEMBER_DETAIL);
}

VLK_INLINE vlk__kind vlk__image_kind(const vlk_doc *doc, uint64_t ref)
{
    return vlk__tag_kind(vlk__image_member(doc, ref)[VLK_MEMBER_TAG]);
}

/* 0 for a container. */
VLK_INLINE unsigned vlk__image_storage(const vlk_doc *doc, uint64_t ref)
{
    return vlk__tag_storage(vlk__image_member(doc, ref)[VLK_MEMBER_TAG]);
}

/* ---- Containers ---- */

VLK_INLINE const uint8_t *vlk__image_shape(const vlk_doc *doc, uint64_t container)
{
    return doc->image.bytes + vlk__image_detail(doc, container);
}

VLK_INLINE size_t vlk__image_count(const vlk_doc *doc, uint64_t container)
{
    return vlk__le32(vlk__image_shape(doc, container) + VLK_SHAPE_COUNT);
}

/* Not 0 if all its elements are alike. */
VLK_INLINE size_t vlk__image_stride(const vlk_doc *doc, uint64_t container)
{
    return vlk__le32(vlk__image_shape(doc, container) + VLK_SHAPE_STRIDE);
}

VLK_INLINE uint64_t vlk__image_child(const vlk_doc *doc, uint64_t container, size_t index)
{
    size_t member = (size_t)vlk__image_detail(doc, container) + VLK_SHAPE_MEMBERS;
    size_t stride = vlk__image_stride(doc, container);
    size_t offset = index * stride;
    if (stride == 0) {
        member += index * VLK_MEMBER_SIZE;
        offset = vlk__le32(doc->image.bytes + member + VLK_MEMBER_OFFSET);
    }
    return vlk__image_ref(member, vlk__image_position(container) + offset);
}

/* The first Pair with this key, or 0. */
uint64_t vlk__image_find(const vlk_doc *doc, uint64_t pairs, vlk_text key);
/* False if its index shows that the keys all differ. */
bool vlk__image_may_repeat_keys(const vlk_doc *doc, uint64_t pairs);

/* The index of the child of `container` that is or holds `ref`. */
size_t vlk__image_index_towards(const vlk_doc *doc, uint64_t container, uint64_t ref);
/* Its parent in the file, whatever was edited since. 0 for the root. */
uint64_t vlk__image_parent(const vlk_doc *doc, uint64_t ref);

/* ---- Keys ---- */

VLK_INLINE vlk_text vlk__member_key(const uint8_t *file, const uint8_t *member)
{
    return vlk__span_text(file, file + vlk__le32(member + VLK_MEMBER_SYMBOL));
}

VLK_INLINE vlk_text vlk__indexed_key(const uint8_t *file, vlk__index index, size_t pair)
{
    return vlk__member_key(file, index.members + pair * VLK_MEMBER_SIZE);
}

/* The first symbol stands for no key. */
VLK_INLINE bool vlk__image_is_keyed(const vlk_doc *doc, uint64_t ref)
{
    return vlk__le32(vlk__image_member(doc, ref) + VLK_MEMBER_SYMBOL) != doc->image.symbols;
}

VLK_INLINE vlk_text vlk__image_key(const vlk_doc *doc, uint64_t keyed)
{
    return vlk__member_key(doc->image.bytes, vlk__image_member(doc, keyed));
}

/* ---- TrueValues ---- */

/* For a blob. */
VLK_INLINE vlk_text vlk__image_blob(const vlk_doc *doc, uint64_t scalar)
{
    return (vlk_text){(const char *)vlk__image_bytes(doc, scalar), vlk__image_detail(doc, scalar)};
}

/* The text of any TrueValue. That of a number is printed into `room`. For a blob, or where `room`
 * is NULL, it is cached in the document; it is empty if memory runs out. */
vlk_text vlk__image_text(const vlk_doc *doc, uint64_t scalar, char room[VLK_NUMBER_ROOM]);
/* Makes the document remember that memory ran out for a text. */
VLK_COLD void vlk__record_text_failure(const vlk_doc *doc);

#endif
