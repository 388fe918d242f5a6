/* Each key is written once, as a symbol, and each sequence of members once, as a shape.
 *
 * The number of either is in the first of a few slots that was free when it was added. The slots go
 * by a quick hash without a seed, so a file can be made to crowd them. What finds no slot goes into
 * the general map, which is several times slower but has a seed. There a symbol has the scope 0 and
 * its key as the name, and a shape has its count plus 1 and its members. */
#include "binary/encoder.h"

enum {
    SLOTS_TRIED = 4,
    /* From this size on, a key that an image shares is in the map by its address, and read once. */
    LONG_SHARED_KEY = 64
};

static vlk__map_entry *crowded_out_entry(vlk__encoder *e, uint64_t scope, vlk_text name)
{
    vlk__map_entry *entry = vlk__map_insert(&e->crowded_out, &e->doc->allocator, scope, name);
    if (!entry)
        vlk__encoder_lacks_memory(e);
    return entry;
}

/* ---- Symbols ---- */

VLK_INLINE uint32_t add_symbol(vlk__encoder *e, const vlk__symbol *wanted)
{
    size_t number = vlk__encoder_array_size(&e->symbols) / sizeof(vlk__symbol);
    if (VLK_UNLIKELY(number > VLK_MOST_SYMBOLS))
        return vlk__encoder_passes_limit(e, 0, VLK_ERROR_TOO_LARGE);
    vlk__symbol *symbol = vlk__encoder_extend(e, &e->symbols, sizeof *symbol);
    if (!symbol)
        return 0;
    *symbol = *wanted;
    e->text_size += (uint64_t)wanted->size + 1;
    return (uint32_t)number;
}

static VLK_NOINLINE uint32_t crowded_out_symbol(vlk__encoder *e, vlk__symbol wanted)
{
    vlk__map_entry *entry = crowded_out_entry(e, 0, vlk__symbol_key(&wanted));
    if (entry && entry->value.number == 0)
        entry->value.number = add_symbol(e, &wanted);
    return entry ? (uint32_t)entry->value.number : 0;
}

VLK_INLINE uint32_t symbol_by_hash(vlk__encoder *e, vlk__symbol wanted, uint64_t hash)
{
    for (size_t i = 0; i < SLOTS_TRIED; i++) {
        uint32_t *slot = &e->symbol_slots.numbers[(hash + i) & e->symbol_slots.mask];
        if (*slot == 0)
            return *slot = add_symbol(e, &wanted);
        const vlk__symbol *symbol = vlk__symbol_at(e, *slot);
        if (wanted.size <= VLK_SHORT_KEY
                ? vlk__is_short_key(symbol, wanted.words, wanted.size)
                : symbol->hash == wanted.hash &&
                      vlk__keys_equal(vlk__symbol_key(&wanted), vlk__symbol_key(symbol)))
            return *slot;
    }
    return crowded_out_symbol(e, wanted);
}

uint32_t vlk__short_symbol_number(vlk__encoder *e, vlk_text key, uint64_t first, uint64_t second)
{
    VLK_ASSUME(key.size <= VLK_SHORT_KEY);
    vlk__symbol wanted = {{first, second}, key.data, (uint32_t)key.size, 0};
    return symbol_by_hash(e, wanted, vlk__hash_short_key(wanted.words));
}

/* Long keys are mostly those of large maps, whose index needs this hash anyway. */
static VLK_NOINLINE uint32_t long_symbol_number(vlk__encoder *e, vlk_text key)
{
    vlk__symbol wanted = {.data = key.data, .size = (uint32_t)key.size, .hash = vlk__key_hash(key)};
    VLK_ASSUME(wanted.size > VLK_SHORT_KEY);
    return symbol_by_hash(e, wanted, wanted.hash);
}

static VLK_NOINLINE uint32_t symbol_by_address(vlk__encoder *e, vlk_text key)
{
    vlk__map_entry *entry = vlk__map_find(&e->crowded_out, (uintptr_t)key.data, (vlk_text){0});
    if (entry)
        return (uint32_t)entry->value.number;
    uint32_t number = long_symbol_number(e, key);
    entry = crowded_out_entry(e, (uintptr_t)key.data, (vlk_text){0});
    if (!entry)
        return 0;
    entry->value.number = number;
    return number;
}

/* The `size` bytes at `at`, which are at most eight, and then zeros. */
VLK_INLINE uint64_t part_of_word(const char *at, size_t size)
{
    const uint8_t *bytes = (const uint8_t *)at;
    uint64_t word = 0;
    if (size >= 4)
        word = vlk__le32(bytes) | (uint64_t)vlk__le32(bytes + size - 4) << 8 * (size - 4);
    else
        for (size_t i = 0; i < size; i++)
            word |= (uint64_t)bytes[i] << 8 * i;
    uint8_t stored[sizeof word];
    vlk__store_le(stored, word, sizeof word);
    return vlk__native64((const char *)stored);
}

uint32_t vlk__symbol_number(vlk__encoder *e, vlk_text key)
{
    if (key.size > VLK_SHORT_KEY)
        return key.size >= LONG_SHARED_KEY && e->doc->image.bytes ? symbol_by_address(e, key)
                                                                  : long_symbol_number(e, key);
    vlk__key_words words = {0};
    if (key.size > 8)
        words = (vlk__key_words){vlk__native64(key.data), part_of_word(key.data + 8, key.size - 8)};
    else
        words.first = part_of_word(key.data, key.size);
    return vlk__short_symbol_number(e, key, words.first, words.second);
}

/* ---- Shapes ---- */

/* Copies the members to `kept` and lays them out as C does those of a struct. Returns the size of
 * the container. */
static uint64_t lay_out_shape(const vlk__encoder *e, vlk__shape *shape, const vlk__member *members,
                              vlk__member *kept)
{
    size_t listed = shape->listed;
    vlk__placement *placements = (void *)(kept + listed);
    uint64_t end = 0;
    uint64_t staged = 0;
    uint32_t alignment = 1;
    for (size_t i = 0; i < listed; i++) {
        vlk__member member = kept[i] = members[i];
        vlk__member_sizes child = vlk__sizes_of_member(e, member);
        end = vlk__align_up(end, child.extent.alignment);
        placements[i].offset = (uint32_t)end;
        staged += placements[i].staged_size = child.staged_size;
        end += child.extent.size;
        alignment = child.extent.alignment > alignment ? child.extent.alignment : alignment;
    }
    for (size_t i = 0; i < listed && shape->first_quoting == VLK_KIND_FORMLESS; i++)
        shape->first_quoting = vlk__first_quoting(e, members[i]);
    uint64_t size = listed ? vlk__align_up(end, alignment) : 1;
    bool is_staged_as_is = staged == size || listed == 0;
    if (listed == 1 && !vlk__member_symbol(members[0])) {
        shape->stride = (uint32_t)size;
        size *= shape->count;
    }
    shape->extent = (vlk__extent){(uint32_t)size, alignment};
    shape->staged_size = is_staged_as_is ? (uint32_t)size : 0;
    return size;
}

static uint32_t add_shape(vlk__encoder *e, vlk__member_list list)
{
    /* This keeps the sizes below from wrapping around. */
    if (!vlk__encoder_allows_size(e, (uint64_t)list.listed * VLK_MEMBER_SIZE))
        return 0;
    vlk__member *kept = vlk__pool_take(&e->pool, &e->doc->allocator,
                                       list.listed * (sizeof *kept + sizeof(vlk__placement)));
    if (!kept)
        return vlk__encoder_lacks_memory(e);
    vlk__shape *shape = vlk__encoder_extend(e, &e->shapes, sizeof *shape);
    if (!shape)
        return 0;
    *shape = (vlk__shape){.members = kept,
                          .listed = (uint32_t)list.listed,
                          .count = (uint32_t)list.count,
                          .position = (uint32_t)e->shapes_size};
    uint64_t size = lay_out_shape(e, shape, list.members, kept);
    e->shapes_size += VLK_SHAPE_MEMBERS + (uint64_t)list.listed * VLK_MEMBER_SIZE;
    if (list.count > VLK_LARGEST_PLAIN_SHAPE && vlk__member_symbol(list.members[0])) {
        e->shapes_size += vlk__index_size(list.count);
        e->largest_index = list.count > e->largest_index ? list.count : e->largest_index;
    }
    return vlk__encoder_allows_size(e, size + e->shapes_size)
               ? (uint32_t)(shape - vlk__shape_at(e, 0))
               : 0;
}

static VLK_NOINLINE uint32_t crowded_out_shape(vlk__encoder *e, vlk__member_list list)
{
    vlk_text name = {(const char *)list.members, list.listed * sizeof *list.members};
    vlk__map_entry *entry = crowded_out_entry(e, list.count + 1, name);
    if (entry && entry->value.number == 0) {
        entry->value.number = add_shape(e, list);
        /* The map does not copy names, and the list is about to be overwritten. */
        if (entry->value.number != 0)
            entry->name.data = (const char *)vlk__shape_at(e, (size_t)entry->value.number)->members;
    }
    return entry ? (uint32_t)entry->value.number : 0;
}

uint32_t vlk__shape_number(vlk__encoder *e, const vlk__member *members, size_t listed, size_t count,
                           uint64_t hash)
{
    vlk__member_list list = {members, listed, count, hash};
    size_t first = vlk__first_shape_slot(e, hash);
    for (size_t i = 0; i < SLOTS_TRIED; i++) {
        uint32_t *slot = &e->shape_slots.numbers[(first + i) & e->shape_slots.mask];
        if (*slot == 0)
            return *slot = add_shape(e, list);
        if (vlk__is_shape_of(vlk__shape_at(e, *slot), list))
            return *slot;
    }
    return crowded_out_shape(e, list);
}
