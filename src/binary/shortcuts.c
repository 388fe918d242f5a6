/* What valkor/inline.h calls for a Value in an image, once it has seen the Value's kind. */
#include "binary/stored_number.h"

#include "base/text.h"

_Static_assert(offsetof(vlk_doc, image_kinds) == offsetof(vlk_inline_doc, image_kinds) &&
                   VLK_IMAGE_TAG_SHIFT == 32 && VLK_TAG_KIND == (int)VLK_INLINE_KIND,
               "built programs read the kind in a ref through valkor/inline.h");

size_t vlk_inline_image_size(const vlk_doc *doc, uint64_t container)
{
    return vlk__image_count(doc, container);
}

VLK_INLINE uint64_t child_if_any(const vlk_doc *doc, uint64_t container, size_t index, unsigned tag)
{
    return VLK_LIKELY(index < vlk__image_count_as(doc, container, tag))
               ? vlk__image_child_as(doc, container, index, tag)
               : 0;
}

uint64_t vlk_inline_image_at(const vlk_doc *doc, uint64_t container, size_t index)
{
    unsigned tag = vlk__image_tag(container);
    if (tag == VLK_TAG_SMALL_PAIRS)
        return child_if_any(doc, container, index, VLK_TAG_SMALL_PAIRS);
    if (tag == VLK_TAG_ROW)
        return child_if_any(doc, container, index, VLK_TAG_ROW);
    if (tag == VLK_TAG_SHORT_NUMBERS)
        return child_if_any(doc, container, index, VLK_TAG_SHORT_NUMBERS);
    return child_if_any(doc, container, index, tag);
}

vlk_text vlk_inline_image_name(const vlk_doc *doc, uint64_t ref)
{
    return ref & VLK_IMAGE_KEYED ? vlk__image_key(doc, ref) : VLK_LITERAL("");
}

vlk_text vlk_inline_image_text(const vlk_doc *doc, uint64_t scalar)
{
    return vlk__stores_text(vlk__image_storage(scalar)) ? vlk__image_stored_text(doc, scalar)
                                                        : (vlk_text){NULL, 0};
}

vlk_inline_number vlk_inline_image_double(const vlk_doc *doc, uint64_t scalar)
{
    unsigned storage = vlk__image_storage(scalar);
    if (storage == VLK_FLOAT)
        return (vlk_inline_number){vlk__widen(vlk__stored_float(vlk__image_fields(doc, scalar))),
                                   true};
    if (!vlk__stores_number(storage))
        return (vlk_inline_number){0, false};
    return (vlk_inline_number){vlk__stored_double(storage, vlk__image_fields(doc, scalar)), true};
}
