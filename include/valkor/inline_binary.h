/* Part of inline.h: its answers for Values in a .vlkb file. Nothing here is for direct use.
 *
 * These read version 1 of the format, as docs/binary.md lays it out. Such a Value's ref has its top
 * bit set, then the position of its bytes, and in the low half that of its member. A library that
 * holds a file or its refs in any other way leaves `image` NULL, and is then called instead. */
#ifndef VALKOR_INLINE_BINARY_H
#define VALKOR_INLINE_BINARY_H

enum {
    VLK_INLINE_TAG_KIND = 7,
    VLK_INLINE_TAG_STORAGE_SHIFT = 3,
    VLK_INLINE_STORED_TEXT = 11,
    VLK_INLINE_SPAN_LENGTH = 4,
    VLK_INLINE_SHAPE_STRIDE = 4,
    VLK_INLINE_SHAPE_MEMBERS = 12,
    VLK_INLINE_MEMBER_SYMBOL = 1,
    VLK_INLINE_MEMBER_OFFSET = 5,
    VLK_INLINE_MEMBER_DETAIL = 9,
    VLK_INLINE_MEMBER_SIZE = 13
};

/* Reads a Value, if it is stored as a number. */
VLK_API VLK_INLINE_PURE vlk_inline_number vlk_inline_image_double(const uint8_t *image,
                                                                  uint64_t ref);

/* The file that a Value is in, while that can be read here; or else NULL. */
static inline const uint8_t *vlk_inline_image(const vlk_doc *doc, uint64_t ref)
{
    return ref >> 63 ? vlk_inline_view(doc)->image : NULL;
}

static inline uint32_t vlk_inline_word(const uint8_t *at)
{
    uint32_t word;
    memcpy(&word, at, sizeof word);
    return word;
}

static inline const uint8_t *vlk_inline_member(const uint8_t *image, uint64_t ref)
{
    return image + (ref & 0xFFFFFFFFU);
}

static inline const uint8_t *vlk_inline_bytes(const uint8_t *image, uint64_t ref)
{
    return image + ((ref >> 32) - 0x80000000U);
}

static inline unsigned vlk_inline_image_kind(const uint8_t *image, uint64_t ref)
{
    return *vlk_inline_member(image, ref) & VLK_INLINE_TAG_KIND;
}

static inline unsigned vlk_inline_image_storage(const uint8_t *image, uint64_t ref)
{
    return *vlk_inline_member(image, ref) >> VLK_INLINE_TAG_STORAGE_SHIFT;
}

static inline vlk_form vlk_inline_image_form(const uint8_t *image, uint64_t ref)
{
    unsigned tag = *vlk_inline_member(image, ref);
    if (tag == 4)
        return VLK_VALUE_ARRAY;
    if (tag == 5)
        return VLK_PAIR_ARRAY;
    return tag ? VLK_TRUE_VALUE : VLK_NO_FORM;
}

/* Whether it is a ValueArray or a PairArray. */
static inline bool vlk_inline_image_has_children(const uint8_t *image, uint64_t ref)
{
    return VLK_INLINE_USUALLY(*vlk_inline_member(image, ref) & 4);
}

static inline uint64_t vlk_inline_shape(const uint8_t *image, uint64_t container)
{
    return vlk_inline_word(vlk_inline_member(image, container) + VLK_INLINE_MEMBER_DETAIL);
}

static inline size_t vlk_inline_image_size(const uint8_t *image, uint64_t container)
{
    return vlk_inline_word(image + vlk_inline_shape(image, container));
}

static inline uint64_t vlk_inline_image_at(const uint8_t *image, uint64_t container, size_t index)
{
    uint64_t shape = vlk_inline_shape(image, container);
    uint64_t member = shape + VLK_INLINE_SHAPE_MEMBERS;
    uint64_t stride = vlk_inline_word(image + shape + VLK_INLINE_SHAPE_STRIDE);
    uint64_t offset = index * stride;
    if (stride == 0) {
        member += index * VLK_INLINE_MEMBER_SIZE;
        offset = vlk_inline_word(image + member + VLK_INLINE_MEMBER_OFFSET);
    }
    return ((container >> 32) + offset) << 32 | member | 0x8000000000000000U;
}

static inline vlk_text vlk_inline_span(const uint8_t *image, const uint8_t *span)
{
    const void *start = image + vlk_inline_word(span);
#ifdef __cplusplus
    vlk_text text = {static_cast<const char *>(start),
                     vlk_inline_word(span + VLK_INLINE_SPAN_LENGTH)};
#else
    vlk_text text = {start, vlk_inline_word(span + VLK_INLINE_SPAN_LENGTH)};
#endif
    return text;
}

static inline vlk_text vlk_inline_image_name(const uint8_t *image, uint64_t ref)
{
    const uint8_t *member = vlk_inline_member(image, ref);
    return vlk_inline_span(image, image + vlk_inline_word(member + VLK_INLINE_MEMBER_SYMBOL));
}

static inline bool vlk_inline_image_has_text(const uint8_t *image, uint64_t ref)
{
    return VLK_INLINE_USUALLY(vlk_inline_image_storage(image, ref) == VLK_INLINE_STORED_TEXT);
}

static inline vlk_text vlk_inline_image_text(const uint8_t *image, uint64_t ref)
{
    return vlk_inline_span(image, vlk_inline_bytes(image, ref));
}

#endif
