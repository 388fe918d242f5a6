/* Part of inline.h: its answers for Values in a .vlkb file. Nothing here is for direct use.
 *
 * Such Values have refs from 2^63 up, with their kind in bits 32 to 34. For the rest these call
 * functions that take no detours, and that answer 0 or NULL to pass the question on. */
#ifndef VALKOR_INLINE_BINARY_H
#define VALKOR_INLINE_BINARY_H

VLK_API VLK_INLINE_PURE size_t vlk_inline_image_size(const vlk_doc *doc, uint64_t container);
VLK_API VLK_INLINE_PURE uint64_t vlk_inline_image_at(const vlk_doc *doc, uint64_t container,
                                                     size_t index);
VLK_API VLK_INLINE_PURE vlk_text vlk_inline_image_name(const vlk_doc *doc, uint64_t ref);
VLK_API VLK_INLINE_PURE vlk_text vlk_inline_image_text(const vlk_doc *doc, uint64_t scalar);
VLK_API VLK_INLINE_PURE vlk_inline_number vlk_inline_image_double(const vlk_doc *doc,
                                                                  uint64_t scalar);

/* 0 for what is not in an unedited .vlkb file. */
static inline uint64_t vlk_inline_image_kind(const vlk_doc *doc, uint64_t ref)
{
    return ref >> 63 ? ref >> 32 & vlk_inline_view(doc)->image_kinds : 0;
}

#endif
