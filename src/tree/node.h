/* Reading a Value in any tier.
 *
 * A ref is 0 for none, a parsed node's id, an item's id with its generation in the upper half, or,
 * with its top bit set, a place in the image of a .vlkb file.
 * A handle's ref may be out of date; vlk__resolve gives the current one, which the rest take. */
#ifndef VLK_TREE_NODE_H
#define VLK_TREE_NODE_H

#include "base/text.h"
#include "tree/image_promote.h"

VLK_INLINE bool vlk__is_item(uint64_t ref)
{
    return (int64_t)ref > (int64_t)UINT32_MAX;
}

VLK_INLINE uint64_t vlk__resolve(const vlk_doc *doc, uint64_t ref)
{
    if (vlk__is_item(ref))
        return vlk__item_ref(doc, (uint32_t)ref) == ref ? ref : 0;
    if (vlk__in_image(ref))
        return doc->image.edited ? vlk__resolve_image(doc, ref) : ref;
    if (ref == 0 || !(doc->words[ref] & VLK_HEAD_PROMOTED))
        return ref;
    return doc->words[ref] & VLK_HEAD_REMOVED ? 0 : vlk__item_ref(doc, doc->forwards[ref / 2]);
}

VLK_INLINE vlk__item *vlk__item_of(const vlk_doc *doc, uint64_t ref)
{
    VLK_ASSERT(vlk__is_item(ref) && vlk__item_ref(doc, (uint32_t)ref) == ref);
    return vlk__item_at(doc, (uint32_t)ref);
}

/* The parsed node that the Value is or was promoted from, or 0. */
VLK_INLINE uint32_t vlk__origin(const vlk_doc *doc, uint64_t ref)
{
    if (!vlk__is_item(ref))
        return vlk__in_image(ref) ? 0 : (uint32_t)ref;
    return doc->image.bytes ? 0 : vlk__item_of(doc, ref)->origin;
}

/* The same, but only while the Value still holds just what was parsed. */
VLK_INLINE uint32_t vlk__as_parsed(const vlk_doc *doc, uint64_t ref)
{
    if (!vlk__is_item(ref))
        return vlk__in_image(ref) ? 0 : (uint32_t)ref;
    const vlk__item *item = vlk__item_of(doc, ref);
    return item->storage == VLK_ITEM_ORIGIN && !vlk__is_sparse(item) ? item->origin : 0;
}

/* The Value in the image of a .vlkb file that this one is or still reads from, or 0. Children of a
 * sparse item may have been edited, so only vlk__child gives those. */
VLK_INLINE uint64_t vlk__image_source(const vlk_doc *doc, uint64_t ref)
{
    if (!vlk__is_item(ref))
        return vlk__in_image(ref) ? ref : 0;
    const vlk__item *item = vlk__item_of(doc, ref);
    return vlk__is_sparse(item) ? item->as.image.ref : 0;
}

VLK_INLINE vlk__kind vlk__kind_of(const vlk_doc *doc, uint64_t ref)
{
    if (vlk__in_image(ref))
        return vlk__image_kind(doc, ref);
    return vlk__is_item(ref) ? (vlk__kind)vlk__item_of(doc, ref)->kind
                             : vlk__parsed_kind(doc, (uint32_t)ref);
}

VLK_INLINE vlk_form vlk__form(vlk__kind kind)
{
    static const uint8_t forms[VLK_HEAD_KIND + 1] = {VLK_NO_FORM,     VLK_TRUE_VALUE,
                                                     VLK_TRUE_VALUE,  VLK_TRUE_VALUE,
                                                     VLK_VALUE_ARRAY, VLK_PAIR_ARRAY};
    return (vlk_form)forms[kind];
}

/* For anything but a TrueValue. */
VLK_INLINE size_t vlk__count(const vlk_doc *doc, uint64_t ref)
{
    VLK_ASSERT(!vlk__is_scalar(vlk__kind_of(doc, ref)));
    uint64_t in_image = vlk__image_source(doc, ref);
    if (VLK_UNLIKELY(in_image))
        return vlk__image_count(doc, in_image);
    uint32_t node = vlk__as_parsed(doc, ref);
    return node ? vlk__parsed_count(doc, node) : vlk__item_of(doc, ref)->as.open.count;
}

VLK_INLINE uint64_t vlk__child(const vlk_doc *doc, uint64_t ref, size_t index)
{
    VLK_ASSERT(index < vlk__count(doc, ref));
    uint64_t in_image = vlk__image_source(doc, ref);
    if (VLK_UNLIKELY(in_image)) {
        uint64_t child = vlk__image_child(doc, in_image, index);
        return in_image == ref ? child : vlk__resolve_sparse_child(doc, child);
    }
    uint32_t node = vlk__as_parsed(doc, ref);
    return node ? vlk__parsed_child(doc, node, index)
                : vlk__item_ref(doc, vlk__item_child(vlk__item_of(doc, ref), index));
}

/* For a TrueValue. The text of a number in an image is printed into `room`, if that is given. */
VLK_INLINE vlk_text vlk__text_in(const vlk_doc *doc, uint64_t ref, char room[VLK_NUMBER_ROOM])
{
    VLK_ASSERT(vlk__is_scalar(vlk__kind_of(doc, ref)));
    uint64_t in_image = vlk__image_source(doc, ref);
    if (VLK_UNLIKELY(in_image))
        return vlk__image_text(doc, in_image, room);
    uint32_t node = vlk__as_parsed(doc, ref);
    if (node)
        return vlk__parsed_text(doc, node);
    const vlk__item *item = vlk__item_of(doc, ref);
    if (item->storage == VLK_ITEM_SMALL)
        return (vlk_text){item->as.small_text.data, item->as.small_text.size};
    return (vlk_text){item->as.block.data, item->as.block.size};
}

VLK_INLINE vlk_text vlk__text_of(const vlk_doc *doc, uint64_t ref)
{
    return vlk__text_in(doc, ref, NULL);
}

/* Whether one of the two above had to cache this text, and ran out of memory. */
VLK_INLINE bool vlk__text_failed(const vlk_doc *doc, uint64_t ref, vlk_text text)
{
    uint64_t in_image = text.size == 0 ? vlk__image_source(doc, ref) : 0;
    return in_image && vlk__image_storage(doc, in_image) != VLK_STORED_TEXT;
}

VLK_INLINE bool vlk__is_keyed(const vlk_doc *doc, uint64_t ref)
{
    if (vlk__in_image(ref))
        return vlk__image_is_keyed(doc, ref);
    return vlk__is_item(ref) ? vlk__item_of(doc, ref)->keyed : doc->words[ref] & VLK_HEAD_KEYED;
}

/* For a Value that has a key. */
VLK_INLINE vlk_text vlk__key_of(const vlk_doc *doc, uint64_t ref)
{
    if (VLK_UNLIKELY(vlk__in_image(ref)))
        return vlk__image_key(doc, ref);
    return vlk__is_item(ref) ? vlk__item_key(doc, (uint32_t)ref)
                             : vlk__parsed_key(doc, (uint32_t)ref);
}

static inline bool vlk__is_null(const vlk_doc *doc, uint64_t ref)
{
    uint64_t in_image = vlk__image_source(doc, ref);
    if (in_image && vlk__image_storage(doc, in_image) != VLK_STORED_WORD)
        return false;
    return vlk__kind_of(doc, ref) == VLK_KIND_BARE && vlk__text_is(vlk__text_of(doc, ref), "null");
}

/* These take a Value of any form, and return 0 where there is nothing. */
uint64_t vlk__find(const vlk_doc *doc, uint64_t ref, vlk_text key);
uint64_t vlk__find_at(const vlk_doc *doc, uint64_t ref, size_t index);
uint64_t vlk__parent(const vlk_doc *doc, uint64_t ref);

/* "a TrueValue", "a ValueArray" and so on, for messages. */
const char *vlk__kind_name(vlk__kind kind);

/* A handle to a document that the caller may hold as const, in the manner of strchr. */
static inline vlk_value vlk__handle(const vlk_doc *doc, uint64_t ref)
{
    union {
        const vlk_doc *held;
        vlk_doc *handed;
    } pointer = {doc};
    return (vlk_value){pointer.handed, ref};
}

#endif
