/* Saving maps and mixed lists, whose entries are matched by key. */
#include "bind/overrides.h"
#include "bind/save.h"

typedef struct map_save {
    vlk__bind_context *context;
    const vlk__type_info *type;
    const vlk__save_state *how;
    vlk_value to;
    vlk__vector entries, inherited;
    vlk__map by_key; /* of `entries` */
    vlk__map_overrides overrides;
} map_save;

static const char *key_at(const map_save *map, vlk__vector entries, size_t index)
{
    return vlk__entry_key(map->type->table, entries.items + index * map->type->stride);
}

static bool has_entry(const map_save *map, vlk_text key)
{
    return vlk__map_get(&map->by_key, NULL, key) != NULL;
}

static bool inherits_entry(const map_save *map, vlk_text key)
{
    return vlk__map_get(&map->overrides.inherited, NULL, key) != NULL;
}

/* Removes the children that `stays` refuses, in linear time. Returns whether there were any. */
static bool filter_children(const map_save *map, vlk_value container,
                            bool (*stays)(const map_save *map, vlk_value child))
{
    size_t count = vlk_size(container);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        vlk_value child = vlk_at(container, i);
        if (stays(map, child) && !vlk__swap_children(child, vlk_at(container, kept++)))
            return false;
    }
    for (size_t i = kept; i < count; i++)
        vlk_pop(container);
    return kept < count;
}

/* ---- Removed entries ---- */

/* A key that did not load as an entry is left for the designer, who is warned of it. */
static bool stays_in_order(const map_save *map, vlk_value listed)
{
    vlk_text key = vlk_get_text(listed);
    vlk_value pair = vlk_find_text(map->to, key);
    bool loaded =
        vlk_valid(pair) ? !vlk__removes_entry(&map->overrides, pair) : inherits_entry(map, key);
    return has_entry(map, key) || !loaded;
}

static bool pair_stays(const map_save *map, vlk_value pair)
{
    return has_entry(map, vlk_name(pair)) || inherits_entry(map, vlk_name(pair)) ||
           (map->how->overrides && (vlk__removes_entry(&map->overrides, pair) ||
                                    vlk__is_directive(&map->overrides, pair)));
}

/* An entry that the prefab would bring back has to be set to null instead. */
static VLK_NOINLINE void remove_gone_entries(const map_save *map)
{
    if (filter_children(map, map->overrides.order, stays_in_order) &&
        vlk_size(map->overrides.order) == 0)
        vlk_remove(map->overrides.order);
    filter_children(map, map->to, pair_stays);
    for (size_t i = 0; i < map->inherited.count; i++) {
        const char *key = key_at(map, map->inherited, i);
        if (!has_entry(map, vlk__text(key)))
            vlk__save_string(vlk__find_or_add(map->to, key), NULL);
    }
}

/* ---- Entries ---- */

static void save_entry(const map_save *map, const char *entry)
{
    const vlk__type_info *type = map->type;
    const char *key = vlk__entry_key(type->table, entry);
    const char *value = vlk__entry_value(type->table, entry);
    const char *base = vlk__map_get(&map->overrides.inherited, NULL, vlk__text(key));
    vlk__type_info *item = vlk__type_of_entry(map->context, type, entry, map->to);
    if (!item)
        return;
    vlk__save_state inner = {base ? vlk__entry_value(type->table, base) : item->defaults,
                             map->how->range, base != NULL, !vlk_valid(vlk_find(map->to, key))};
    if (inner.fresh && base && vlk_bind_equal(item->table, value, inner.base))
        return;
    vlk_value pair = vlk__find_or_add(map->to, key);
    bool is_added = map->how->overrides && !base && (inner.fresh || vlk_is_null(pair));
    vlk__save_object(map->context, item, value, pair, inner);
    if (is_added)
        vlk__mark_addition(map->context, item, value, pair);
}

/* ---- Directives ---- */

static VLK_COLD void report_reserved_key(const map_save *map, const char *key)
{
    vlk__bind_report(map->context, map->to, VLK_BIND_BAD_OBJECT, "rename the entry",
                     "has an entry called :%s:, a key that is reserved in an instance", key);
}

/* Returns an invalid handle if an entry has the key. */
static vlk_value add_directive(const map_save *map, const char *key)
{
    if (!has_entry(map, vlk__text(key)) && !inherits_entry(map, vlk__text(key)))
        return vlk_insert(map->to, 0, key);
    report_reserved_key(map, key);
    return VLK_NO_VALUE;
}

static void refuse_entry_like_directive(const map_save *map, const char *key)
{
    if (has_entry(map, vlk__text(key)) &&
        vlk_valid(vlk__find_directive(&map->overrides, map->to, key)))
        report_reserved_key(map, key);
}

static bool is_null_entry(const map_save *map, vlk_text key)
{
    return has_entry(map, key) && vlk_is_null(vlk_find_text(map->to, key));
}

static bool stays_in_nulls(const map_save *map, vlk_value listed)
{
    return is_null_entry(map, vlk_get_text(listed));
}

static VLK_NOINLINE void save_null_keys(map_save *map)
{
    vlk__map_overrides *overrides = &map->overrides;
    bool shrank = filter_children(map, overrides->nulls, stays_in_nulls);
    if (shrank && !vlk__index_null_keys(map->context, overrides))
        return;
    for (size_t i = 0; i < map->entries.count && map->context->errors == 0; i++) {
        vlk_text key = vlk__text(key_at(map, map->entries, i));
        if (!is_null_entry(map, key) || vlk__map_find(&overrides->null_keys, 0, key))
            continue;
        if (!vlk_valid(overrides->nulls))
            overrides->nulls = add_directive(map, VLK_NULL_KEY);
        vlk_set_text(vlk_push(overrides->nulls), key);
    }
    if (shrank && vlk_size(overrides->nulls) == 0)
        vlk_remove(overrides->nulls);
}

/* ---- Order ---- */

/* A load places each entry where its key first comes. Returns false if that is not its place in
 * the map, given that `*placed` entries have come before. */
static bool comes_in_turn(const map_save *map, vlk_text key, size_t *placed)
{
    const char *entry = vlk__map_get(&map->by_key, NULL, key);
    if (!entry)
        return true;
    size_t index = (size_t)(entry - map->entries.items) / map->type->stride;
    *placed += index == *placed;
    return index < *placed;
}

/* The keys in `order`, which may be invalid, load first; then the prefab's; then the rest. */
static bool loads_in_order(const map_save *map, vlk_value order)
{
    size_t placed = 0;
    bool in_order = true;
    for (size_t i = 0; in_order && i < vlk_size(order); i++)
        in_order = comes_in_turn(map, vlk_get_text(vlk_at(order, i)), &placed);
    for (size_t i = 0; in_order && i < map->inherited.count; i++)
        in_order = comes_in_turn(map, vlk__text(key_at(map, map->inherited, i)), &placed);
    for (size_t i = 0; in_order && i < vlk_size(map->to); i++)
        in_order = comes_in_turn(map, vlk_name(vlk_at(map->to, i)), &placed);
    return in_order;
}

/* The place of an inherited entry's Pair means nothing, so those stay where they are. */
static void sort_own_pairs(const map_save *map)
{
    size_t place = 0;
    for (size_t i = 0; i < map->entries.count; i++) {
        vlk_text key = vlk__text(key_at(map, map->entries, i));
        if (inherits_entry(map, key))
            continue;
        vlk_value pair;
        do
            pair = vlk_at(map->to, place++);
        while (vlk_valid(pair) &&
               (inherits_entry(map, vlk_name(pair)) || !has_entry(map, vlk_name(pair))));
        if (!vlk_valid(pair) || !vlk__swap_children(pair, vlk_find_text(map->to, key)))
            return;
    }
}

static VLK_NOINLINE void save_order(const map_save *map)
{
    vlk_value order = map->overrides.order;
    if (loads_in_order(map, order))
        return;
    sort_own_pairs(map);
    if (!map->how->overrides || loads_in_order(map, VLK_NO_VALUE)) {
        if (vlk_valid(order))
            vlk_remove(order);
        return;
    }
    vlk_doc *scratch = vlk_doc_new(&(vlk_options){.allocator = *map->context->allocator});
    for (size_t i = 0; i < map->entries.count; i++)
        vlk_set_string(vlk_push(vlk_root(scratch)), key_at(map, map->entries, i));
    order = vlk_valid(order) ? order : add_directive(map, VLK_ORDER_KEY);
    if (!scratch || vlk_doc_error(scratch))
        vlk__bind_out_of_memory(map->context, map->to);
    else
        vlk_copy(order, vlk_root(scratch));
    vlk_doc_free(scratch);
}

void vlk__save_entries(vlk__bind_context *context, const vlk__type_info *type, const void *object,
                       vlk_value to, const vlk__save_state *how)
{
    map_save map = {.context = context,
                    .type = type,
                    .how = how,
                    .to = to,
                    .entries = vlk__open_elements(context, type, object),
                    .inherited = how->overrides ? vlk__open_elements(context, type, how->base)
                                                : (vlk__vector){0}};
    if (vlk__index_entries(context, type, map.entries, &map.by_key, to) &&
        (!how->overrides ||
         vlk__read_map_overrides(context, type, map.inherited, to, &map.overrides))) {
        remove_gone_entries(&map);
        for (size_t i = 0; i < map.entries.count && !context->halted; i++)
            save_entry(&map, map.entries.items + i * type->stride);
        if (how->overrides) {
            refuse_entry_like_directive(&map, VLK_ORDER_KEY);
            refuse_entry_like_directive(&map, VLK_NULL_KEY);
            save_null_keys(&map);
        }
        if (context->errors == 0 && !vlk_doc_error(to.doc) && !vlk__is_iterated(type->table))
            save_order(&map);
    }
    vlk__map_free(&map.by_key, context->allocator);
    vlk__free_map_overrides(context, &map.overrides);
    vlk__close_elements(context, type, map.entries);
    vlk__close_elements(context, type, map.inherited);
}
