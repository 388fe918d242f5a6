/* Part of inline.h: its answers for Values in a .vlkb file. Nothing here is for direct use.
 *
 * These read the format as docs/binary.md lays it out. Such a Value's ref has its top
 * bit set, then the position of its bytes, and in the low half that of its member. A library that
 * holds a file or its refs in any other way leaves `image` NULL, and is then called instead. */
#ifndef VALKOR_INLINE_BINARY_H
#define VALKOR_INLINE_BINARY_H

/* The layout of the file, which the library takes from here. None of these values may change. */
enum {
    VLK_INLINE_TAG_STORAGE_SHIFT = 3,
    VLK_INLINE_STORED_WORD = 0, /* true, false or null; a number is stored as its vlk_type */
    VLK_INLINE_STORED_TEXT = 11,
    VLK_INLINE_STORED_DOUBLE_17 = 13,
    VLK_INLINE_SPAN_START = 0,
    VLK_INLINE_SPAN_LENGTH = 4,
    VLK_INLINE_SHAPE_COUNT = 0,
    VLK_INLINE_SHAPE_STRIDE = 4,
    VLK_INLINE_SHAPE_MEMBERS = 12,
    VLK_INLINE_MEMBER_TAG = 0,
    VLK_INLINE_MEMBER_SYMBOL = 1,
    VLK_INLINE_MEMBER_OFFSET = 5,
    VLK_INLINE_MEMBER_DETAIL = 9,
    VLK_INLINE_MEMBER_SIZE = 13
};

/* Whether the Value is in a file that can be read here. As a macro, this leaves the compiler plain
 * branches, which it drops from each question about a Value after the first. */
#define VLK_INLINE_IN_IMAGE(doc, ref)                                                              \
    (VLK_INLINE_USUALLY((ref) >> 63) && VLK_INLINE_USUALLY(vlk_inline_view(doc)->image))

/* Reads a Value, if it is a number. */
VLK_API VLK_INLINE_PURE vlk_inline_number vlk_inline_stored_double(const uint8_t *image,
                                                                   uint64_t ref);

static inline uint32_t vlk_inline_word(const vlk_doc *doc, uint64_t position)
{
    uint32_t word;
    memcpy(&word, vlk_inline_view(doc)->image + position, sizeof word);
    return word;
}

static inline uint64_t vlk_inline_member(uint64_t ref)
{
    return ref & 0xFFFFFFFFU;
}

static inline uint64_t vlk_inline_position(uint64_t ref)
{
    return (ref >> 32) - 0x80000000U;
}

static inline unsigned vlk_inline_tag(const vlk_doc *doc, uint64_t ref)
{
    return vlk_inline_view(doc)->image[vlk_inline_member(ref) + VLK_INLINE_MEMBER_TAG];
}

static inline bool vlk_inline_image_quoted(const vlk_doc *doc, uint64_t ref)
{
    return (vlk_inline_tag(doc, ref) & VLK_INLINE_DOUBLE_QUOTED) != 0;
}

/* Whether it is a ValueArray or a PairArray. */
static inline bool vlk_inline_image_has_children(const vlk_doc *doc, uint64_t ref)
{
    return VLK_INLINE_USUALLY(vlk_inline_tag(doc, ref) & VLK_INLINE_VALUES);
}

static inline uint64_t vlk_inline_shape(const vlk_doc *doc, uint64_t container)
{
    return vlk_inline_word(doc, vlk_inline_member(container) + VLK_INLINE_MEMBER_DETAIL);
}

static inline size_t vlk_inline_image_size(const vlk_doc *doc, uint64_t container)
{
    return vlk_inline_word(doc, vlk_inline_shape(doc, container) + VLK_INLINE_SHAPE_COUNT);
}

static inline uint64_t vlk_inline_image_at(const vlk_doc *doc, uint64_t container, size_t index)
{
    uint64_t shape = vlk_inline_shape(doc, container);
    uint64_t member = shape + VLK_INLINE_SHAPE_MEMBERS;
    uint64_t stride = vlk_inline_word(doc, shape + VLK_INLINE_SHAPE_STRIDE);
    uint64_t offset = index * stride;
    if (stride == 0) {
        member += index * VLK_INLINE_MEMBER_SIZE;
        offset = vlk_inline_word(doc, member + VLK_INLINE_MEMBER_OFFSET);
    }
    uint64_t child = (container >> 32 << 32) + (offset << 32) + member;
    VLK_INLINE_KNOWN(child - 1 >= 0xFFFFFFFFU);
    VLK_INLINE_KNOWN(child >> 63);
    return child;
}

/* A cursor's `at` is the next child's ref, less the offset that its member has. Its step
 * to the next `at` is a stride, or else the size of a member. */
static inline void vlk_inline_image_start(vlk_cursor *cursor)
{
    const vlk_doc *doc = cursor->container.doc;
    uint64_t shape = vlk_inline_shape(doc, cursor->container.ref);
    uint64_t stride = vlk_inline_word(doc, shape + VLK_INLINE_SHAPE_STRIDE);
    uint64_t step = stride << 32;
    if (stride == 0)
        step = VLK_INLINE_MEMBER_SIZE;
    cursor->step = step;
    cursor->at = (cursor->container.ref >> 32 << 32) + shape + VLK_INLINE_SHAPE_MEMBERS;
    cursor->end = cursor->at + step * vlk_inline_word(doc, shape + VLK_INLINE_SHAPE_COUNT);
}

static inline uint64_t vlk_inline_image_step(vlk_cursor *cursor)
{
    uint64_t at = cursor->at;
    uint64_t offset =
        vlk_inline_word(cursor->container.doc, vlk_inline_member(at) + VLK_INLINE_MEMBER_OFFSET);
    uint64_t child = at + (offset << 32);
    cursor->at += cursor->step;
    VLK_INLINE_KNOWN(child - 1 >= 0xFFFFFFFFU);
    VLK_INLINE_KNOWN(child >> 63);
    return child;
}

static inline vlk_text vlk_inline_span(const vlk_doc *doc, uint64_t span)
{
    const void *start =
        vlk_inline_view(doc)->image + vlk_inline_word(doc, span + VLK_INLINE_SPAN_START);
    const char *data = VLK_INLINE_CAST(const char *, start);
    vlk_text text = {data, vlk_inline_word(doc, span + VLK_INLINE_SPAN_LENGTH)};
    return text;
}

static inline vlk_text vlk_inline_image_name(const vlk_doc *doc, uint64_t ref)
{
    return vlk_inline_span(doc,
                           vlk_inline_word(doc, vlk_inline_member(ref) + VLK_INLINE_MEMBER_SYMBOL));
}

static inline bool vlk_inline_image_has_text(const vlk_doc *doc, uint64_t ref)
{
    unsigned first = VLK_INLINE_STORED_TEXT << VLK_INLINE_TAG_STORAGE_SHIFT;
    return VLK_INLINE_USUALLY(vlk_inline_tag(doc, ref) - first <
                              1U << VLK_INLINE_TAG_STORAGE_SHIFT);
}

static inline vlk_text vlk_inline_image_text(const vlk_doc *doc, uint64_t ref)
{
    return vlk_inline_span(doc, vlk_inline_position(ref));
}

static inline unsigned vlk_inline_image_storage(const vlk_doc *doc, uint64_t ref)
{
    return vlk_inline_tag(doc, ref) >> VLK_INLINE_TAG_STORAGE_SHIFT;
}

static inline bool vlk_inline_image_is_word(const vlk_doc *doc, uint64_t ref)
{
    return vlk_inline_tag(doc, ref) ==
           (VLK_INLINE_STORED_WORD << VLK_INLINE_TAG_STORAGE_SHIFT | VLK_INLINE_BARE);
}

/* The narrower signed integer, whose largest value is `most`, in the low bits. */
static inline int32_t vlk_inline_extend(int32_t bits, int32_t most)
{
    return (bits & most) - (bits & (most + 1));
}

/* The usual integers and the doubles are read here. They need no arithmetic, so no compiler flag
 * can change them. Other sections follow the Values, so four bytes can be read at any of them. */
VLK_INLINE_ALWAYS vlk_inline_number vlk_inline_image_double(const vlk_doc *doc, uint64_t ref)
{
    const uint8_t *image = vlk_inline_view(doc)->image;
    const uint8_t *at = image + vlk_inline_position(ref);
    unsigned storage = vlk_inline_image_storage(doc, ref);
    vlk_inline_number number = {0, true};
    int32_t integer;
    memcpy(&integer, at, sizeof integer);
    if (VLK_INLINE_USUALLY(storage == VLK_INT32))
        number.value = integer;
    else if (storage - VLK_UINT8 <= VLK_UINT16 - VLK_UINT8)
        number.value = integer & (storage == VLK_UINT8 ? UINT8_MAX : UINT16_MAX);
    else if (storage - VLK_INT8 <= VLK_INT16 - VLK_INT8)
        number.value = vlk_inline_extend(integer, storage == VLK_INT8 ? INT8_MAX : INT16_MAX);
    else if (storage == VLK_DOUBLE || storage == VLK_INLINE_STORED_DOUBLE_17)
        memcpy(&number.value, at, sizeof number.value);
    else if (storage != VLK_INLINE_STORED_WORD)
        number = vlk_inline_stored_double(image, ref);
    else
        number.is_read = false;
    return number;
}

#endif
