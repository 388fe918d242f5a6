/* Each key is written once, as a symbol, and each sequence of members once, as a shape.
 *
 * One map numbers both. A symbol's entry has the scope 0 and its key as the name. A shape's has its
 * count plus 1 and its members. A long key in an image also has an entry under its address alone.
 */
#include "binary/encoder.h"

enum {
    /* Growing the map from nothing would take a small file much of its time. */
    LEAST_NUMBERED = 64,
    MOST_NUMBERED_AT_FIRST = 680,
    TEXT_PER_NUMBERED = 256
};

static VLK_NOINLINE bool start_numbering(vlk__encoder *e)
{
    size_t guess = LEAST_NUMBERED + e->doc->text_size / TEXT_PER_NUMBERED;
    return vlk__map_reserve(&e->numbers, &e->doc->allocator,
                            guess < MOST_NUMBERED_AT_FIRST ? guess : MOST_NUMBERED_AT_FIRST);
}

VLK_INLINE vlk__map_entry *numbered_entry(vlk__encoder *e, uint64_t scope, vlk_text name)
{
    vlk__map_entry *entry = e->numbers.capacity || start_numbering(e)
                                ? vlk__map_insert(&e->numbers, &e->doc->allocator, scope, name)
                                : NULL;
    if (!entry)
        vlk__encoder_lacks_memory(e);
    return entry;
}

/* ---- Symbols ---- */

VLK_INLINE uint32_t symbol_by_text(vlk__encoder *e, vlk_text key)
{
    vlk__map_entry *entry = numbered_entry(e, 0, key);
    if (!entry)
        return 0;
    if (entry->value.number == 0) {
        vlk__symbol *symbol = vlk__encoder_extend(e, &e->symbols, sizeof *symbol);
        if (!symbol)
            return 0;
        *symbol = (vlk__symbol){key, 0};
        e->text_size += key.size + 1;
        entry->value.number = e->symbols.size / sizeof *symbol;
    }
    return (uint32_t)entry->value.number;
}

static VLK_NOINLINE uint32_t symbol_by_address(vlk__encoder *e, vlk_text key)
{
    vlk__map_entry *entry = vlk__map_find(&e->numbers, (uintptr_t)key.data, (vlk_text){0});
    if (entry)
        return (uint32_t)entry->value.number;
    uint32_t number = symbol_by_text(e, key);
    entry = numbered_entry(e, (uintptr_t)key.data, (vlk_text){0});
    if (!entry)
        return 0;
    entry->value.number = number;
    return number;
}

uint32_t vlk__find_or_add_symbol(vlk__encoder *e, vlk_text key)
{
    bool is_shared = key.size >= VLK_LONG_SHARED_KEY && e->doc->image.bytes;
    return is_shared ? symbol_by_address(e, key) : symbol_by_text(e, key);
}

/* ---- Shapes ---- */

/* Lays the members out as C does those of a struct, and returns the size of the container. */
static uint64_t lay_out_shape(const vlk__encoder *e, vlk__shape *shape)
{
    uint64_t end = 0;
    uint64_t staged = 0;
    uint32_t alignment = 1;
    for (size_t i = 0; i < shape->listed; i++) {
        vlk__member member = shape->members[i].value;
        vlk__extent child = vlk__member_extent(e, member);
        end = vlk__align_up(end, child.alignment) + child.size;
        alignment = child.alignment > alignment ? child.alignment : alignment;
        if (vlk__is_scalar(vlk__tag_kind(member.tag))
                ? vlk__tag_storage(member.tag) != VLK_STORED_TEXT
                : vlk__shape_at(e, member.detail)->is_staged_as_is)
            staged += child.size;
    }
    uint64_t size = shape->listed ? vlk__align_up(end, alignment) : 1;
    shape->extent.alignment = alignment;
    shape->is_staged_as_is = staged == size;
    if (shape->listed != 1 || shape->members[0].symbol)
        return size;
    shape->stride = (uint32_t)size;
    return size * shape->count;
}

static bool add_shape(vlk__encoder *e, vlk__shape shape)
{
    uint64_t size = lay_out_shape(e, &shape);
    shape.extent.size = (uint32_t)size;
    shape.position = (uint32_t)e->shapes_size;
    e->shapes_size += VLK_SHAPE_MEMBERS + (uint64_t)shape.listed * VLK_MEMBER_SIZE;
    if (shape.count > VLK_LARGEST_PLAIN_SHAPE && shape.members[0].symbol) {
        e->shapes_size += vlk__index_size(shape.count);
        e->largest_index = shape.count > e->largest_index ? shape.count : e->largest_index;
    }
    vlk__shape *listed = vlk__encoder_allows_size(e, size + e->shapes_size)
                             ? vlk__encoder_extend(e, &e->shapes, sizeof shape)
                             : NULL;
    if (listed)
        *listed = shape;
    return listed != NULL;
}

/* Returns the shape's number plus 1, or 0 on failure. */
static VLK_NOINLINE uint32_t find_or_add_shape(vlk__encoder *e, const vlk__listed_member *members,
                                               size_t listed, size_t count)
{
    size_t size = listed * sizeof *members;
    vlk__map_entry *entry = numbered_entry(e, count + 1, (vlk_text){(const char *)members, size});
    if (!entry)
        return 0;
    if (entry->value.number == 0) {
        vlk__listed_member *kept = vlk__pool_take(&e->pool, &e->doc->allocator, size);
        if (!kept)
            return vlk__encoder_lacks_memory(e);
        /* The map does not copy names, and `members` is about to be overwritten. */
        entry->name.data = memcpy(kept, entry->name.data, size);
        if (!add_shape(e, (vlk__shape){.members = kept,
                                       .listed = (uint32_t)listed,
                                       .count = (uint32_t)count}))
            return 0;
        entry->value.number = e->shapes.size / sizeof(vlk__shape);
    }
    return (uint32_t)entry->value.number;
}

VLK_INLINE bool shape_matches(const vlk__shape *shape, const vlk__listed_member *members,
                              size_t listed, size_t count)
{
    if (shape->count != count || shape->listed != listed)
        return false;
    if (listed == 1)
        return shape->members->value.tag == members->value.tag &&
               shape->members->value.detail == members->value.detail &&
               shape->members->symbol == members->symbol;
    return listed == 0 || memcmp(shape->members, members, listed * sizeof *members) == 0;
}

VLK_INLINE vlk__member member_with_shape(vlk__encoder *e, vlk__kind kind,
                                         const vlk__listed_member *members, size_t listed,
                                         size_t count)
{
    /* Most containers are like a recent one, which is found without hashing all the members. */
    uint64_t sample = count;
    if (listed > 0) {
        const vlk__listed_member *last = members + listed - 1;
        sample += ((uint64_t)last->value.tag << 8) + ((uint64_t)last->value.detail << 16) +
                  ((uint64_t)last->symbol << 28);
    }
    uint32_t *recent = &e->recent_shapes[sample * VLK_GOLDEN >> (64 - VLK_RECENT_SHAPE_BITS)];
    if (!*recent || !shape_matches(vlk__shape_at(e, *recent - 1), members, listed, count))
        *recent = find_or_add_shape(e, members, listed, count);
    return *recent ? (vlk__member){kind, *recent - 1} : VLK_NO_MEMBER;
}

vlk__member vlk__container_member(vlk__encoder *e, vlk__kind kind,
                                  const vlk__listed_member *members, size_t listed, size_t count)
{
    return member_with_shape(e, kind, members, listed, count);
}

vlk__member vlk__uniform_array_member(vlk__encoder *e, vlk__member element, size_t count)
{
    return member_with_shape(e, VLK_KIND_VALUES, &(vlk__listed_member){element, 0}, 1, count);
}
