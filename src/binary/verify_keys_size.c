/* Holds an image to max_size with the key of every Pair counted, as shared keys could otherwise
 * make a small file cost a reader as much as a huge one. */
#include "binary/verifier.h"

/* Of a member's key, and of all those in its Value. */
static uint64_t keys_size_of_member(const vlk__verifier *v, const uint8_t *member, uint64_t *listed)
{
    uint64_t size = vlk__le32(v->bytes + vlk__le32(member + VLK_MEMBER_SYMBOL) + VLK_SPAN_LENGTH);
    *listed += size;
    if (vlk__is_scalar(vlk__tag_kind(member[VLK_MEMBER_TAG])))
        return size;
    const uint8_t *shape = v->bytes + vlk__le32(member + VLK_MEMBER_DETAIL);
    return size + v->summaries[vlk__le32(shape + VLK_SHAPE_NUMBER)].keys_size;
}

/* The keys that the shapes list must fit too, since each may be hashed. */
static bool keys_fit(const vlk__verifier *v, uint64_t room)
{
    uint64_t listed = 0;
    for (size_t i = 0; i < v->image->shape_count; i++) {
        const uint8_t *shape = v->bytes + v->summaries[i].shape;
        uint64_t count = vlk__le32(shape + VLK_SHAPE_COUNT);
        bool has_stride = vlk__le32(shape + VLK_SHAPE_STRIDE) != 0;
        uint64_t size = 0;
        for (size_t at = 0; at < (has_stride ? 1 : count); at++)
            size +=
                keys_size_of_member(v, shape + VLK_SHAPE_MEMBERS + at * VLK_MEMBER_SIZE, &listed);
        size *= has_stride ? count : 1;
        if (size > room || listed > room)
            return false;
        v->summaries[i].keys_size = size;
    }
    return true;
}

bool vlk__verify_keys_size(const vlk__verifier *v)
{
    const vlk__image *image = v->image;
    uint64_t room = v->max_size - image->size;
    /* Most files would fit even if each key were as long as the longest. */
    uint64_t most_keys = v->values + (image->symbols - image->shapes) / VLK_MEMBER_SIZE;
    return most_keys * v->longest_key <= room || keys_fit(v, room) ||
           vlk__refuse(v->refusal, VLK_ERROR_TOO_LARGE,
                       "with its keys spelled out, the file passes the limit of %zu bytes",
                       v->max_size);
}
