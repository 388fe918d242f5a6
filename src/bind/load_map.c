/* Loading maps and mixed lists. In an instance, their Pairs are laid over the prefab's entries. */
#include "base/memory.h"
#include "base/message.h"
#include "bind/load.h"
#include "bind/overrides.h"

static bool make_room(vlk__bind_context *context, const vlk__type_info *type, vlk__vector *vector,
                      vlk_value from)
{
    size_t capacity = vector->count + vlk_size(from);
    if (capacity <= vector->capacity)
        return true;
    char *items = vlk__bind_allocate_array(context, capacity, type->stride, from);
    if (!items)
        return false;
    if (vector->count > 0)
        memcpy(items, vector->items, vector->count * type->stride);
    vlk__release(context->allocator, vector->items, vector->capacity * type->stride);
    *vector = (vlk__vector){items, vector->count, capacity};
    return true;
}

/* Fills the entry after the last with the defaults, and returns it; or NULL. */
static char *start_entry(vlk__bind_context *context, const vlk__type_info *type,
                         vlk__vector *vector, vlk_value pair, vlk_text key)
{
    char *entry = vector->items + vector->count * type->stride;
    void *first = NULL;
    if (type->kind == VLK_TABLE_MIXED) {
        vlk__type_info *named = vlk__type_named(context, type->item, key, pair);
        first = named ? vlk__new_object(context, named, pair) : NULL;
    } else if (vlk__text_has(key, '\0')) {
        vlk__bind_report(context, pair, VLK_BIND_WRONG_TYPE, NULL,
                         "has U+0000 in its key, which a C string cannot hold");
    } else if ((first = vlk__bind_copy_string(context, key, pair)) != NULL) {
        vlk__fill_defaults(context, type->item, entry + type->table->offset, pair);
    }
    if (!first)
        return NULL;
    vlk__put_pointer(entry, first);
    vector->count++;
    return entry;
}

/* Returns the type that was loaded, or NULL. */
VLK_INLINE vlk__type_info *load_entry(vlk__bind_context *context, const vlk__type_info *type,
                                      const char *entry, vlk_value pair, vlk__load_state how)
{
    vlk__type_info *item = vlk__type_of_entry(context, type, entry, pair);
    if (item)
        vlk__load_object(context, item, vlk__entry_value(type->table, entry), pair, how);
    return item;
}

static void load_plain_entries(vlk__bind_context *context, const vlk__type_info *type,
                               vlk__vector *entries, vlk_value from, vlk__load_state how)
{
    bool may_repeat = !vlk__is_parsed_pairs(from) || vlk__may_repeat_keys(from.doc, from.ref);
    for (size_t i = 0, count = vlk_size(from); i < count && !context->halted; i++) {
        if (!may_repeat)
            i = vlk__load_parsed_entries(context, type, entries, from, i);
        if (i == count)
            break;
        vlk_value pair = vlk__fast_at(from, i);
        vlk_text key = vlk__fast_name(pair);
        if (may_repeat && !vlk__expect_first(context, from, pair, key))
            continue;
        const char *entry = start_entry(context, type, entries, pair, key);
        if (entry)
            load_entry(context, type, entry, pair, how);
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

static void load_override(vlk__bind_context *context, const vlk__type_info *type,
                          vlk__vector *entries, vlk_value pair, const vlk__map_overrides *overrides,
                          const vlk_note *range)
{
    const char *inherited = vlk__map_get(&overrides->inherited, NULL, vlk_name(pair));
    if (vlk__removes_entry(overrides, pair)) {
        if (!inherited && context->errors == 0)
            vlk__bind_report(context, pair, VLK_BIND_STALE_OVERRIDE, VLK_STALE_HINT,
                             "removes something that is not in the prefab");
        return;
    }
    const char *entry =
        inherited ? inherited : start_entry(context, type, entries, pair, vlk_name(pair));
    vlk__type_info *item =
        entry ? load_entry(context, type, entry, pair, (vlk__load_state){range, inherited != NULL})
              : NULL;
    if (item && !inherited)
        vlk__check_addition(context, item, vlk__entry_value(type->table, entry), pair);
}

static VLK_NOINLINE void drop_removed_entries(const vlk__bind_context *context,
                                              const vlk__type_info *type, vlk__vector *entries,
                                              vlk_value from, const vlk__map_overrides *overrides)
{
    size_t kept = 0;
    for (size_t i = 0; i < entries->count; i++) {
        char *entry = entries->items + i * type->stride;
        if (vlk__removes_entry(overrides, vlk_find(from, vlk__entry_key(type->table, entry))))
            vlk__clear_element(context->allocator, type->table, entry);
        else
            memmove(entries->items + kept++ * type->stride, entry, type->stride);
    }
    entries->count = kept;
}

/* The entries that `order` lists come first, and the rest keep their order. */
static VLK_NOINLINE void apply_order(vlk__bind_context *context, const vlk__type_info *type,
                                     vlk__vector *entries, vlk_value order)
{
    vlk__map unplaced = {0};
    char *sorted = vlk__index_entries(context, type, *entries, &unplaced, order)
                       ? vlk__bind_allocate_array(context, entries->count, type->stride, order)
                       : NULL;
    if (sorted) {
        char *next = sorted;
        size_t listed = vlk_size(order);
        for (size_t i = 0; i < listed + entries->count; i++) {
            vlk_text key = i < listed
                               ? vlk_get_text(vlk_at(order, i))
                               : vlk__text(vlk__entry_key(
                                     type->table, entries->items + (i - listed) * type->stride));
            const char *entry = vlk__map_get(&unplaced, NULL, key);
            if (!entry)
                continue;
            vlk__map_remove(&unplaced, 0, key);
            memcpy(next, entry, type->stride);
            next += type->stride;
        }
        vlk__release(context->allocator, entries->items, entries->capacity * type->stride);
        *entries = (vlk__vector){sorted, entries->count, entries->count};
    }
    vlk__map_free(&unplaced, context->allocator);
}

static VLK_NOINLINE void load_overriding_entries(vlk__bind_context *context,
                                                 const vlk__type_info *type, vlk__vector *entries,
                                                 vlk_value from, const vlk_note *range)
{
    vlk__map_overrides overrides = {0};
    if (vlk__read_map_overrides(context, type, *entries, from, &overrides)) {
        check_directives(context, from, &overrides);
        for (size_t i = 0; i < vlk_size(from) && !context->halted; i++) {
            vlk_value pair = vlk_at(from, i);
            if (vlk__expect_first(context, from, pair, vlk_name(pair)) &&
                !vlk__is_directive(&overrides, pair))
                load_override(context, type, entries, pair, &overrides, range);
        }
        drop_removed_entries(context, type, entries, from, &overrides);
        if (vlk_size(overrides.order) > 0 && entries->count > 0)
            apply_order(context, type, entries, overrides.order);
    }
    vlk__free_map_overrides(context, &overrides);
}

void vlk__load_entries(vlk__bind_context *context, const vlk__type_info *type, void *object,
                       vlk_value from, vlk__load_state how)
{
    if (!how.overrides)
        vlk__clear_object(context->allocator, type->table, object);
    vlk__vector entries = vlk__vector_at(object);
    if (!make_room(context, type, &entries, from))
        return;
    if (how.overrides)
        load_overriding_entries(context, type, &entries, from, how.range);
    else
        load_plain_entries(context, type, &entries, from, how);
    vlk__put_vector(object, entries);
}
