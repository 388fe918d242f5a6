/* Finding Values in an image: by key, and from a Value back up to its parent. */
#include "binary/image.h"

#include "base/hash.h"

uint64_t vlk__image_child(const vlk_doc *doc, uint64_t container, size_t index)
{
    return vlk__image_child_as(doc, container, index, vlk__image_tag(container));
}

static const uint8_t *shape_of_pairs(const vlk_doc *doc, uint64_t pairs)
{
    return vlk__image_shape_as(doc, pairs, vlk__image_tag(pairs));
}

/* The index in the shape of the first key that equals `key`, or `count`. */
static uint32_t search_shape_index(const vlk__image *image, size_t first, uint32_t count,
                                   vlk_text key)
{
    size_t order = first + count;
    size_t bucket = order + count + vlk__key_bucket(key, count);
    uint32_t found = count;
    for (uint32_t low = vlk__le_word(image->layouts, bucket),
                  high = vlk__le_word(image->layouts, bucket + 1);
         low < high;) {
        uint32_t middle = low + (high - low) / 2;
        uint32_t index = vlk__le_word(image->layouts, order + middle);
        int comparison = vlk__compare_keys(vlk__layout_key(image, first + index), key);
        if (comparison == 0)
            found = index;
        if (comparison < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return found;
}

uint64_t vlk__image_find(const vlk_doc *doc, uint64_t pairs, vlk_text key)
{
    const uint8_t *shape = shape_of_pairs(doc, pairs);
    size_t first = vlk__le_word(shape, 0);
    uint32_t count = vlk__le_word(shape, 1);
    uint32_t index = 0;
    if (count > VLK_LARGEST_PLAIN_SHAPE)
        index = search_shape_index(&doc->image, first, count, key);
    else
        while (index < count && !vlk__keys_equal(vlk__layout_key(&doc->image, first + index), key))
            index++;
    return index < count ? vlk__image_child(doc, pairs, index) : 0;
}

/* A container follows what it holds, so positions are in order. A row has the position of its first
 * number, and so is placed just after its last byte. */
uint32_t vlk__image_order(uint64_t ref)
{
    uint32_t position = vlk__image_position(ref);
    if (vlk__image_tag(ref) != VLK_TAG_ROW)
        return 2 * position;
    uint32_t extra = vlk__image_extra(ref);
    return 2 * (position + (extra >> 8 << vlk__number_width(vlk__tag_storage(extra & 0xFF)))) - 1;
}

size_t vlk__image_index_towards(const vlk_doc *doc, uint64_t container, uint64_t ref)
{
    uint32_t order = vlk__image_order(ref);
    size_t low = 0;
    for (size_t high = vlk__image_count(doc, container) - 1; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (vlk__image_order(vlk__image_child(doc, container, middle)) < order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint64_t vlk__image_parent(const vlk_doc *doc, uint64_t ref)
{
    uint64_t parent = 0;
    for (uint64_t at = doc->root; at != ref;
         at = vlk__image_child(doc, at, vlk__image_index_towards(doc, at, ref)))
        parent = at;
    return parent;
}

vlk_text vlk__image_far_key(const vlk_doc *doc, uint64_t keyed)
{
    uint64_t parent = vlk__image_parent(doc, keyed);
    return vlk__layout_key(&doc->image, vlk__le32(shape_of_pairs(doc, parent)) +
                                            vlk__image_index_towards(doc, parent, keyed));
}
