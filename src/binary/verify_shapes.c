/* Checks each shape of an image against the earlier ones, and sums up what it holds. */
#include "binary/verifier.h"

/* What a tag says of a TrueValue of fixed size. */
typedef struct fixed_layout {
    uint8_t size, alignment_mask, is_text, traits;
} fixed_layout;

#define AT_TAG(kind, storage) [(kind) | (storage) << VLK_TAG_STORAGE_SHIFT]
#define STORED_LAYOUT(size, traits)                                                                \
    {                                                                                              \
        size, (size)-1, 0, ((size)-1) | VLK_TRAIT_NO_TEXT | (traits)                               \
    }
#define NUMBER_LAYOUTS(storage, size, traits)                                                      \
    AT_TAG(VLK_KIND_BARE, storage) = STORED_LAYOUT(size, traits),                                  \
                          AT_TAG(VLK_KIND_SINGLE_QUOTED, storage) = STORED_LAYOUT(size, traits)
#define TEXT_LAYOUT(kind, trait) AT_TAG(kind, VLK_STORED_TEXT) = {VLK_SPAN_SIZE, 3, 1, 3 | (trait)}

/* The size is 0 for a container, a blob, or a tag that means nothing. */
static const fixed_layout layout_of_tag[UINT8_MAX + 1] = {
    AT_TAG(VLK_KIND_BARE, VLK_STORED_WORD) = STORED_LAYOUT(1, 0),
    NUMBER_LAYOUTS(VLK_INT8, 1, 0),
    NUMBER_LAYOUTS(VLK_INT16, 2, 0),
    NUMBER_LAYOUTS(VLK_INT32, 4, 0),
    NUMBER_LAYOUTS(VLK_INT64, 8, 0),
    NUMBER_LAYOUTS(VLK_UINT8, 1, 0),
    NUMBER_LAYOUTS(VLK_UINT16, 2, 0),
    NUMBER_LAYOUTS(VLK_UINT32, 4, 0),
    NUMBER_LAYOUTS(VLK_UINT64, 8, 0),
    NUMBER_LAYOUTS(VLK_FLOAT, 4, 0),
    NUMBER_LAYOUTS(VLK_DOUBLE, 8, 0),
    NUMBER_LAYOUTS(VLK_STORED_DOUBLE_17, 8, VLK_TRAIT_DOUBLE_17),
    TEXT_LAYOUT(VLK_KIND_BARE, VLK_TRAIT_BARE_TEXT),
    TEXT_LAYOUT(VLK_KIND_DOUBLE_QUOTED, VLK_TRAIT_DOUBLE_QUOTED_TEXT),
    TEXT_LAYOUT(VLK_KIND_SINGLE_QUOTED, VLK_TRAIT_SINGLE_QUOTED_TEXT)};

/* What the shapes are checked against. */
typedef struct shape_check {
    const uint8_t *bytes;
    vlk__shape_summary *summaries;
    size_t checked, next; /* the number of the next shape, and its position */
    uint32_t no_key;      /* the position of the empty symbol, which those of keys follow */
    uint32_t key_count;
    size_t values_size;
} shape_check;

/* The members of a shape that have been checked so far. What only containers add to goes straight
 * into the summary, and leaves the registers to these. */
typedef struct member_totals {
    uint64_t last; /* the offset of their last byte, which wraps around to -1 before the first */
    uint64_t spans;
    uint8_t traits;
} member_totals;

VLK_INLINE uint64_t next_offset(const member_totals *members, uint64_t alignment_mask)
{
    return (members->last | alignment_mask) + 1;
}

/* Adds a member that has this size and these traits, if it lies where it should. */
VLK_INLINE bool add_extent(const uint8_t *member, uint32_t size, uint8_t traits,
                           member_totals *members)
{
    uint64_t offset = next_offset(members, traits & VLK_TRAIT_ALIGNMENT);
    members->last = offset - 1 + size;
    members->traits |= traits;
    return vlk__le32(member + VLK_MEMBER_OFFSET) == offset;
}

/* The summary of the earlier shape at this position, or NULL if none starts there. */
VLK_INLINE const vlk__shape_summary *summary_at(const shape_check *check, uint32_t shape)
{
    if (VLK_UNLIKELY(shape >= check->next))
        return NULL;
    size_t number = vlk__le32(check->bytes + shape + VLK_SHAPE_NUMBER);
    if (VLK_UNLIKELY(number >= check->checked) ||
        VLK_UNLIKELY(check->summaries[number].shape != shape))
        return NULL;
    return &check->summaries[number];
}

/* For a member that is a container or a blob. */
VLK_INLINE bool add_sized_member(const shape_check *check, const uint8_t *member, uint8_t tag,
                                 member_totals *members, vlk__shape_summary *total)
{
    uint32_t detail = vlk__le32(member + VLK_MEMBER_DETAIL);
    const vlk__shape_summary *child = summary_at(check, detail);
    if (VLK_LIKELY(child != NULL) &&
        (VLK_LIKELY(child->kind == tag) ||
         (tag == VLK_KIND_VALUES && child->kind == VLK_KIND_FORMLESS))) {
        members->spans |= child->spans << vlk__le32(member + VLK_MEMBER_OFFSET) / 4 % 64;
        total->values += child->values;
        total->depth = child->depth > total->depth ? child->depth : total->depth;
        return add_extent(member, child->size, child->traits, members);
    }
    return (tag == vlk__tag(VLK_KIND_DOUBLE_QUOTED, VLK_STORED_BLOB) ||
            tag == vlk__tag(VLK_KIND_SINGLE_QUOTED, VLK_STORED_BLOB)) &&
           add_extent(member, vlk__scalar_extent(VLK_STORED_BLOB, detail).size,
                      VLK_TRAIT_NO_TEXT | (VLK_BLOB_ALIGNMENT - 1), members);
}

/* The offset and the detail, which must be 0, are compared as one number. An offset of over 32 bits
 * could pass here, but the size of its shape then fails. */
VLK_INLINE bool add_fixed_member(const fixed_layout *layout, const uint8_t *member,
                                 member_totals *members)
{
    _Static_assert(VLK_MEMBER_DETAIL == VLK_MEMBER_OFFSET + 4, "the detail follows the offset");
    uint64_t offset = next_offset(members, layout->alignment_mask);
    members->last = offset + layout->size - 1;
    members->spans |= (uint64_t)layout->is_text << offset / 4 % 64;
    members->traits |= layout->traits;
    return vlk__le64(member + VLK_MEMBER_OFFSET) == offset;
}

VLK_INLINE bool has_right_symbol(const shape_check *check, const uint8_t *member, bool keyed)
{
    uint32_t symbol = vlk__le32(member + VLK_MEMBER_SYMBOL);
    /* Rotated, so that an offset which is no multiple of 8 is out of range too. */
    uint32_t offset = symbol - (check->no_key + VLK_SPAN_SIZE);
    return keyed ? (offset >> 3 | offset << 29) < check->key_count : symbol == check->no_key;
}

/* Adds one or more members to `total`, and returns where the last one ends, or 0 if one is bad. */
VLK_INLINE uint64_t add_members(const shape_check *check, const uint8_t *member, size_t count,
                                bool keyed, vlk__shape_summary *total)
{
    member_totals members = {.last = UINT64_MAX};
    const uint8_t *end = member + count * VLK_MEMBER_SIZE;
    total->values = count;
    do {
        size_t tag = member[VLK_MEMBER_TAG];
        VLK_BARRIER(tag);
        const fixed_layout *layout = &layout_of_tag[tag];
        if (VLK_UNLIKELY(!has_right_symbol(check, member, keyed)))
            return 0;
        if (VLK_LIKELY(layout->size)) {
            if (VLK_UNLIKELY(!add_fixed_member(layout, member, &members)))
                return 0;
        } else if (VLK_UNLIKELY(!add_sized_member(check, member, (uint8_t)tag, &members, total))) {
            return 0;
        }
    } while ((member += VLK_MEMBER_SIZE) < end);
    total->spans = members.spans;
    total->traits = members.traits;
    return members.last + 1;
}

/* Makes the summary of one element into that of `count`, whose size is known to fit. */
static void repeat_summary(vlk__shape_summary *total, uint32_t count, uint32_t stride)
{
    total->values *= count;
    if (total->spans == 0 || count * stride > VLK_LARGEST_MASKED)
        return;
    uint32_t words = count * stride / 4;
    for (uint32_t done = stride / 4; done < words; done *= 2)
        total->spans |= total->spans << done;
    total->spans &= UINT64_MAX >> (64 - words);
}

VLK_INLINE bool verify_next_shape(vlk__verifier *v, shape_check *check)
{
    const uint8_t *shape = check->bytes + check->next;
    size_t room = check->no_key - VLK_MEMBER_SIZE - check->next;
    if (VLK_UNLIKELY(room < VLK_SHAPE_MEMBERS) ||
        VLK_UNLIKELY(vlk__le32(shape + VLK_SHAPE_NUMBER) != check->checked))
        return vlk__malformed(v, "a shape that is out of place", shape);
    uint32_t count = vlk__le32(shape + VLK_SHAPE_COUNT);
    uint32_t stride = vlk__le32(shape + VLK_SHAPE_STRIDE);
    const uint8_t *members = shape + VLK_SHAPE_MEMBERS;
    vlk__shape_summary *total = &check->summaries[check->checked];
    *total = (vlk__shape_summary){.shape = (uint32_t)check->next, .traits = VLK_TRAIT_NO_TEXT};
    uint64_t shape_size = VLK_SHAPE_MEMBERS + (uint64_t)(stride ? 1 : count) * VLK_MEMBER_SIZE;
    if (VLK_UNLIKELY(shape_size > room))
        return vlk__malformed(v, "a shape with a bad count", shape);
    uint64_t size = 1;
    if (VLK_LIKELY(!stride && count > 0 &&
                   vlk__le32(members + VLK_MEMBER_SYMBOL) != check->no_key)) {
        if (VLK_UNLIKELY(count > VLK_LARGEST_PLAIN_SHAPE)) {
            shape_size += vlk__index_size(count);
            v->has_indexes |= count > v->most_unchecked;
            if (VLK_UNLIKELY(shape_size > room))
                return vlk__malformed(v, "a shape with a bad count", shape);
        }
        total->kind = VLK_KIND_PAIRS;
        size = add_members(check, members, count, true, total);
        stride = 0;
    } else if (stride || count) {
        total->kind = VLK_KIND_VALUES;
        size = add_members(check, members, stride ? 1 : count, false, total);
    }
    if (VLK_UNLIKELY(size == 0))
        return vlk__malformed(v, "a shape with a bad member", shape);
    size = vlk__align_up(size, (total->traits & VLK_TRAIT_ALIGNMENT) + 1U);
    if (stride)
        size = size == stride ? size * count : 0;
    if (VLK_UNLIKELY(size - 1 >= check->values_size))
        return vlk__malformed(v, "a shape with a bad size", shape);
    if (stride)
        repeat_summary(total, count, stride);
    total->size = (uint32_t)size;
    total->depth++;
    check->checked++;
    check->next += (size_t)shape_size;
    return true;
}

bool vlk__verify_shapes(vlk__verifier *v)
{
    const vlk__image *image = v->image;
    shape_check check = {.bytes = v->bytes,
                         .summaries = v->summaries,
                         .next = image->shapes,
                         .no_key = (uint32_t)image->symbols,
                         .key_count =
                             (uint32_t)((image->spellings - image->symbols) / VLK_SPAN_SIZE - 1),
                         .values_size = image->shapes - VLK_HEADER_SIZE};
    /* There are too few registers for it, and the compiler does best with it in memory. */
    shape_check *in_memory = &check;
    VLK_BARRIER(in_memory);
    for (size_t count = image->shape_count; in_memory->checked < count;)
        if (!verify_next_shape(v, in_memory))
            return false;
    const uint8_t *member = v->bytes + check.next;
    vlk__shape_summary root = {0};
    uint64_t size = check.next + VLK_MEMBER_SIZE == image->symbols
                        ? add_members(&check, member, 1, false, &root)
                        : 0;
    if (size - 1 >= check.values_size)
        return vlk__malformed(v, "a bad root", member);
    if (root.traits & VLK_TRAIT_DOUBLE_17 && image->version < VLK_DOUBLE_17_VERSION)
        return vlk__malformed(v, "a number that its version does not have", member);
    /* A container has at most a Value for each of its bytes and levels, so no count overflowed. */
    if (root.values > (uint64_t)image->size * VLK_MOST_VALUES_PER_BYTE)
        return vlk__malformed(v, "a root with too many Values for the file's size", member);
    v->values = root.values;
    return root.depth <= v->max_depth ||
           vlk__refuse(v->refusal, VLK_ERROR_TOO_DEEP, "containers are nested more than %zu deep",
                       v->max_depth);
}
