/* Loading maps and mixed lists. In an instance, their Pairs are laid over the prefab's entries. */
#include "base/memory.h"
#include "base/message.h"
#include "bind/load.h"
#include "bind/overrides.h"

/* A map or mixed list that is being loaded. One that is not iterated has room for every Pair. */
typedef struct map_load {
    vlk__bind_context *context;
    const vlk__type_info *type;
    void *object;
    const vlk_note *range;
} map_load;

void *vlk__add_key(vlk__bind_context *context, const vlk_table *table, void *object,
                   const char *key, vlk_value at)
{
    void *value = table->own.operations->insert(table, object, key, NULL);
    if (!value)
        vlk__bind_report(context, at, VLK_BIND_WRONG_TYPE, NULL,
                         "%s the key :%s:, which a %s cannot hold",
                         vlk_valid(at) ? "has" : "an entry would have",
                         vlk__snippet(vlk__text(key)).string, table->name);
    return value;
}

static char *start_mixed_entry(vlk__bind_context *context, const vlk__type_info *type, void *object,
                               vlk_text key, vlk_value pair, vlk__type_info **item)
{
    const vlk_table *table = type->table;
    *item = vlk__type_named(context, type->item, key, pair);
    if (!*item)
        return NULL;
    char *value =
        vlk__new_pointee(context, table, vlk__append_elements(table, object, 1), *item, pair);
    if (!value)
        vlk__truncate_elements(context->allocator, table, object,
                               vlk__elements_of(table, object).count - 1);
    return value;
}

char *vlk__start_entry(vlk__bind_context *context, const vlk__type_info *type, void *object,
                       vlk_text key, vlk_value pair, vlk__type_info **item)
{
    const vlk_table *table = type->table;
    if (table->kind == VLK_TABLE_MIXED)
        return start_mixed_entry(context, type, object, key, pair, item);
    char *value = NULL;
    if (vlk__text_has(key, '\0')) {
        vlk__bind_report(context, pair, VLK_BIND_WRONG_TYPE, NULL,
                         "has U+0000 in its key, which a C string cannot hold");
    } else if (vlk__is_iterated(table)) {
        value = vlk__add_key(context, table, object, key.data, pair);
    } else {
        char *entry = vlk__append_elements(table, object, 1);
        if (vlk__store_text(context->allocator, vlk__key_table(table), entry, key)) {
            value = entry + table->offset;
        } else {
            vlk__truncate_elements(context->allocator, table, object,
                                   vlk__elements_of(table, object).count - 1);
            vlk__bind_out_of_memory(context, pair);
        }
    }
    *item = type->item;
    if (value)
        vlk__apply_defaults(context, *item, value, pair);
    return value;
}

static void load_plain_entries(const map_load *map, vlk_value from)
{
    vlk__bind_context *context = map->context;
    bool may_repeat = !vlk__is_parsed_pairs(from) || vlk__may_repeat_keys(from.doc, from.ref);
    for (size_t i = 0, count = vlk_size(from); i < count && !context->halted; i++) {
        if (!may_repeat && !map->type->managed) {
            vlk__vector entries = vlk__vector_at(map->object);
            i = vlk__load_parsed_entries(context, map->type, &entries, from, i);
            vlk__put_vector(map->object, entries);
        } else if (!may_repeat) {
            i = vlk__load_parsed_own_entries(context, map->type, map->object, from, i);
        }
        if (i == count)
            break;
        vlk_value pair = vlk__fast_at(from, i);
        if (may_repeat && !vlk__expect_first(context, from, pair, vlk__fast_name(pair)))
            continue;
        vlk__type_info *item = NULL;
        char *value =
            vlk__start_entry(context, map->type, map->object, vlk__fast_name(pair), pair, &item);
        if (value)
            vlk__load_object(context, item, value, pair, (vlk__load_state){map->range, false});
    }
}

/* ---- In an instance ---- */

static VLK_NOINLINE void check_directives(vlk__bind_context *context, vlk_value from,
                                          const vlk__map_overrides *overrides)
{
    for (size_t i = 0; i < vlk_size(overrides->nulls); i++) {
        vlk_value listed = vlk_at(overrides->nulls, i);
        vlk_text key = vlk_get_text(listed);
        if (vlk__expect_form(context, listed, VLK_TRUE_VALUE) &&
            !vlk_is_null(vlk_find_text(from, key)))
            vlk__bind_report(context, listed, VLK_BIND_UNKNOWN_NAME, "remove it from this list",
                             "names :%s:, which is not set to null here", vlk__snippet(key).string);
    }
    for (size_t i = 0; i < vlk_size(overrides->order); i++) {
        vlk_value listed = vlk_at(overrides->order, i);
        vlk_text key = vlk_get_text(listed);
        if (vlk__expect_form(context, listed, VLK_TRUE_VALUE) && context->errors == 0 &&
            !vlk_valid(vlk_find_text(from, key)) && !vlk__map_get(&overrides->inherited, NULL, key))
            vlk__bind_report(context, listed, VLK_BIND_STALE_OVERRIDE, VLK_STALE_HINT,
                             "names :%s:, which is not in the prefab", vlk__snippet(key).string);
    }
}

static void load_override(const map_load *map, vlk_value pair, const vlk__map_overrides *overrides)
{
    vlk__bind_context *context = map->context;
    const char *inherited = vlk__map_get(&overrides->inherited, NULL, vlk_name(pair));
    if (vlk__removes_entry(overrides, pair)) {
        if (!inherited && context->errors == 0)
            vlk__bind_report(context, pair, VLK_BIND_STALE_OVERRIDE, VLK_STALE_HINT,
                             "removes something that is not in the prefab");
        return;
    }
    vlk__type_info *item =
        inherited ? vlk__type_of_entry(context, map->type, inherited, pair) : NULL;
    char *value =
        inherited ? vlk__entry_value(map->type->table, inherited)
                  : vlk__start_entry(context, map->type, map->object, vlk_name(pair), pair, &item);
    if (!value || !item)
        return;
    vlk__load_object(context, item, value, pair, (vlk__load_state){map->range, inherited != NULL});
    if (!inherited)
        vlk__check_addition(context, item, value, pair);
}

static VLK_NOINLINE void erase_removed_keys(const map_load *map, vlk_value from,
                                            const vlk__map_overrides *overrides)
{
    for (size_t i = 0; i < vlk_size(from); i++) {
        vlk_text key = vlk_name(vlk_at(from, i));
        if (vlk__removes_entry(overrides, vlk_at(from, i)) && !vlk__text_has(key, '\0'))
            vlk__erase_key(map->context->allocator, map->type->table, map->object, key.data);
    }
}

static VLK_NOINLINE void drop_removed_entries(const map_load *map, vlk_value from,
                                              const vlk__map_overrides *overrides)
{
    const vlk__type_info *type = map->type;
    vlk__vector entries = vlk__elements_of(type->table, map->object);
    size_t kept = 0;
    for (size_t i = 0; i < entries.count; i++) {
        char *entry = entries.items + i * type->stride;
        if (!vlk__removes_entry(overrides, vlk_find(from, vlk__entry_key(type->table, entry))))
            vlk__swap_elements(type->table, entries.items + kept++ * type->stride, entry);
    }
    vlk__truncate_elements(map->context->allocator, type->table, map->object, kept);
}

/* The entries that `order` lists come first, and the rest keep their order. */
static VLK_NOINLINE void apply_order(const map_load *map, vlk_value order)
{
    vlk__bind_context *context = map->context;
    const vlk__type_info *type = map->type;
    vlk__vector entries = vlk__elements_of(type->table, map->object);
    vlk__map unplaced = {0};
    size_t *places =
        entries.count > 0 && vlk__index_entries(context, type, entries, &unplaced, order)
            ? vlk__bind_allocate_array(context, entries.count, sizeof *places, order)
            : NULL;
    size_t listed = vlk_size(order);
    for (size_t i = 0, placed = 0; places && i < listed + entries.count; i++) {
        vlk_text key = i < listed ? vlk_get_text(vlk_at(order, i))
                                  : vlk__text(vlk__entry_key(
                                        type->table, entries.items + (i - listed) * type->stride));
        const char *entry = vlk__map_get(&unplaced, NULL, key);
        if (!entry)
            continue;
        vlk__map_remove(&unplaced, 0, key);
        places[(size_t)(entry - entries.items) / type->stride] = placed++;
    }
    if (places)
        vlk__permute_elements(type->table, map->object, places);
    vlk__release(context->allocator, places, entries.count * sizeof *places);
    vlk__map_free(&unplaced, context->allocator);
}

static VLK_NOINLINE void load_overriding_entries(const map_load *map, vlk_value from)
{
    vlk__bind_context *context = map->context;
    vlk__map_overrides overrides = {0};
    vlk__vector inherited = vlk__open_elements(context, map->type, map->object);
    if (vlk__read_map_overrides(context, map->type, inherited, from, &overrides)) {
        check_directives(context, from, &overrides);
        for (size_t i = 0; i < vlk_size(from) && !context->halted; i++) {
            vlk_value pair = vlk_at(from, i);
            if (vlk__expect_first(context, from, pair, vlk_name(pair)) &&
                !vlk__is_directive(&overrides, pair))
                load_override(map, pair, &overrides);
        }
        if (vlk__is_iterated(map->type->table)) {
            erase_removed_keys(map, from, &overrides);
        } else {
            drop_removed_entries(map, from, &overrides);
            if (vlk_size(overrides.order) > 0)
                apply_order(map, overrides.order);
        }
    }
    vlk__free_map_overrides(context, &overrides);
    vlk__close_elements(context, map->type, inherited);
}

void vlk__load_entries(vlk__bind_context *context, const vlk__type_info *type, void *object,
                       vlk_value from, vlk__load_state how)
{
    map_load map = {context, type, object, how.range};
    if (!how.overrides)
        vlk__clear_object(context->allocator, type->table, object);
    const vlk_operations *own = vlk__operations(type->table);
    size_t count = vlk__elements_of(type->table, object).count + vlk_size(from);
    if (vlk__is_iterated(type->table)
            ? own->reserve && !own->reserve(type->table, object, count)
            : !vlk__reserve_elements(context->allocator, type->table, object, count))
        vlk__bind_out_of_memory(context, from);
    else if (how.overrides)
        load_overriding_entries(&map, from);
    else
        load_plain_entries(&map, from);
}
