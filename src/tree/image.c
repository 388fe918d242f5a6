/* Finding Values in an image: by key, and from a Value back up to its parent. */
#include "tree/image.h"

#include "hash/hash.h"

_Static_assert(offsetof(vlk_doc, inline_image) == offsetof(vlk_inline_doc, image),
               "built programs read images through valkor/inline_binary.h");

/* The index of the first member whose key equals `key`, or `count`. */
static uint32_t search_shape_index(const uint8_t *file, const uint8_t *shape, uint32_t count,
                                   vlk_text key)
{
    vlk__index index = vlk__index_of_shape(shape, count);
    uint32_t hash = vlk__key_hash(key);
    size_t bucket = vlk__bucket_of(hash, count);
    uint32_t found = count;
    for (size_t low = vlk__le_word(index.bounds, bucket),
                high = vlk__le_word(index.bounds, bucket + 1);
         low < high;) {
        size_t middle = low + (high - low) / 2;
        uint32_t pair = vlk__le_word(index.order, middle);
        uint32_t stored = vlk__le_word(index.hashes, pair);
        int comparison = (stored > hash) - (stored < hash);
        if (comparison == 0)
            comparison = vlk__compare_keys(vlk__indexed_key(file, index, pair), key);
        if (comparison == 0)
            found = pair;
        if (comparison < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return found;
}

/* The same, by looking at each. Keys of one size, such as numbered ones, mostly end differently. */
static size_t search_members(const uint8_t *file, const uint8_t *members, size_t count,
                             vlk_text key)
{
    size_t last = key.size > 0 ? key.size - 1 : 0;
    const char *ending = key.size > 0 ? key.data + last : "";
    for (size_t index = 0; index < count; index++, members += VLK_MEMBER_SIZE) {
        vlk_text other = vlk__member_key(file, members);
        if (VLK_UNLIKELY(other.size == key.size) && other.data[last] == *ending &&
            vlk__keys_equal(other, key))
            return index;
    }
    return count;
}

uint64_t vlk__image_find(const vlk_doc *doc, uint64_t pairs, vlk_text key)
{
    const uint8_t *file = doc->image.bytes;
    const uint8_t *shape = vlk__image_shape(doc, pairs);
    size_t count = vlk__image_count(doc, pairs);
    size_t index = count > VLK_LARGEST_SCANNED_SHAPE
                       ? search_shape_index(file, shape, (uint32_t)count, key)
                       : search_members(file, shape + VLK_SHAPE_MEMBERS, count, key);
    return index < count ? vlk__image_child(doc, pairs, index) : 0;
}

bool vlk__image_may_repeat_keys(const vlk_doc *doc, uint64_t pairs)
{
    size_t count = vlk__image_count(doc, pairs);
    if (count <= VLK_LARGEST_PLAIN_SHAPE)
        return true;
    vlk__index index = vlk__index_of_shape(vlk__image_shape(doc, pairs), count);
    for (size_t at = 1; at < count; at++) {
        uint32_t earlier = vlk__le_word(index.order, at - 1);
        uint32_t later = vlk__le_word(index.order, at);
        /* A program may trust a file that it has only loaded, which verifies no small index. */
        if (VLK_UNLIKELY(earlier >= count || later >= count))
            return true;
        if (vlk__le_word(index.hashes, earlier) == vlk__le_word(index.hashes, later) &&
            vlk__keys_equal(vlk__indexed_key(doc->image.bytes, index, earlier),
                            vlk__indexed_key(doc->image.bytes, index, later)))
            return true;
    }
    return false;
}

size_t vlk__image_index_towards(const vlk_doc *doc, uint64_t container, uint64_t ref)
{
    size_t stride = vlk__image_stride(doc, container);
    if (stride)
        return (vlk__image_position(ref) - vlk__image_position(container)) / stride;
    size_t low = 0;
    for (size_t high = vlk__image_count(doc, container) - 1; low < high;) {
        size_t middle = high - (high - low) / 2;
        if (vlk__image_position(vlk__image_child(doc, container, middle)) <=
            vlk__image_position(ref))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

uint64_t vlk__image_parent(const vlk_doc *doc, uint64_t ref)
{
    uint64_t parent = 0;
    for (uint64_t at = doc->image.root; at != ref;
         at = vlk__image_child(doc, at, vlk__image_index_towards(doc, at, ref)))
        parent = at;
    return parent;
}
