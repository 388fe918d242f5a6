/* Saving arrays, lists, maps and mixed lists. */
#include "bind/save.h"

void vlk__save_elements(vlk__bind_context *context, const vlk__type_info *type, const void *object,
                        vlk_value to, const vlk__save_state *how)
{
    vlk__vector vector = vlk__elements_of(type->table, object);
    bool is_list = type->kind == VLK_TABLE_LIST;
    if (how->fresh && type->item->kind == VLK_TABLE_SCALAR && !how->range) {
        vlk_set_array(to, type->item->table->scalar, vector.items, vector.count);
        return;
    }
    bool was_unchanged = context->in_unchanged_list;
    if (is_list && vector.count > 0 && vlk_size(to) > 0 && !was_unchanged)
        context->in_unchanged_list = vlk__align_elements(context, type, vector, to);
    if (how->fresh || vlk_size(to) != vector.count)
        vlk_resize(to, vector.count);
    for (size_t i = 0; i < vector.count && !context->halted; i++) {
        vlk_value element = vlk_at(to, i);
        vlk__save_object(
            context, type->item, vector.items + i * type->stride, element,
            (vlk__save_state){is_list ? type->item->defaults : how->base + i * type->stride,
                              how->range, how->overrides && !is_list,
                              how->fresh || vlk__is_new(element)});
    }
    context->in_unchanged_list = was_unchanged;
}

/* ---- Maps and mixed lists ---- */

typedef struct entry_indexes {
    vlk__map held, inherited;
} entry_indexes;

/* An entry that a prefab would bring back has to be set to null instead. */
static VLK_NOINLINE void remove_gone_entries(const vlk__type_info *type, vlk_value to,
                                             const entry_indexes *indexes, vlk__vector base,
                                             bool overrides)
{
    size_t kept = 0;
    for (size_t i = 0; i < vlk_size(to); i++) {
        vlk_value pair = vlk_at(to, i);
        bool stays = vlk__map_get(&indexes->held, NULL, vlk_name(pair)) ||
                     vlk__map_get(&indexes->inherited, NULL, vlk_name(pair)) ||
                     (overrides && vlk_is_null(pair));
        if (stays && !vlk__swap_children(pair, vlk_at(to, kept++)))
            return;
    }
    for (size_t i = vlk_size(to); i > kept; i--)
        vlk_pop(to);
    for (size_t i = 0; i < base.count; i++) {
        const char *key = vlk__entry_key(type->table, base.items + i * type->stride);
        if (!vlk__map_get(&indexes->held, NULL, vlk__text(key)))
            vlk__save_string(vlk_pair(to, key), NULL);
    }
}

static const char *value_of_entry(const vlk__type_info *type, const char *entry)
{
    return type->kind == VLK_TABLE_MIXED ? vlk__pointer_at(entry) : entry + type->table->offset;
}

static void save_entry(vlk__bind_context *context, const vlk__type_info *type, const char *entry,
                       vlk_value to, const entry_indexes *indexes, const vlk__save_state *how)
{
    const char *key = vlk__entry_key(type->table, entry);
    const char *base = vlk__map_get(&indexes->inherited, NULL, vlk__text(key));
    const char *value = value_of_entry(type, entry);
    const vlk_table *table = type->item->table;
    table = type->kind == VLK_TABLE_MIXED ? vlk__dynamic_table(table, value) : table;
    vlk__save_state inner = {base ? value_of_entry(type, base) : type->item->defaults, how->range,
                             base != NULL, !vlk_valid(vlk_find(to, key))};
    if (inner.fresh && base && vlk_bind_equal(table, value, inner.base))
        return;
    if (how->overrides && vlk__holds_null(table, value))
        vlk__bind_report(context, to, VLK_BIND_BAD_OBJECT, "remove the entry",
                         "has an entry that is NULL, which an instance cannot hold");
    else if (type->kind == VLK_TABLE_MIXED)
        vlk__save_pointee(context, type->item, value, vlk_pair(to, key), inner, false);
    else
        vlk__save_object(context, type->item, value, vlk_pair(to, key), inner);
}

/* Entries from a prefab load in the prefab's order, so their Pairs stay where they are. */
static VLK_NOINLINE void order_entries(const vlk__type_info *type, vlk__vector vector, vlk_value to,
                                       const entry_indexes *indexes)
{
    size_t place = 0;
    for (size_t i = 0; i < vector.count; i++) {
        vlk_text key = vlk__text(vlk__entry_key(type->table, vector.items + i * type->stride));
        if (vlk__map_get(&indexes->inherited, NULL, key))
            continue;
        vlk_value pair;
        do
            pair = vlk_at(to, place++);
        while (vlk_valid(pair) && (vlk__map_get(&indexes->inherited, NULL, vlk_name(pair)) ||
                                   !vlk__map_get(&indexes->held, NULL, vlk_name(pair))));
        if (!vlk_valid(pair))
            return;
        if (!vlk__text_equal(vlk_name(pair), key) &&
            !vlk__swap_children(pair, vlk_find_text(to, key)))
            return;
    }
}

void vlk__save_entries(vlk__bind_context *context, const vlk__type_info *type, const void *object,
                       vlk_value to, const vlk__save_state *how)
{
    vlk__vector vector = vlk__vector_at(object);
    vlk__vector base = how->overrides ? vlk__vector_at(how->base) : (vlk__vector){0};
    entry_indexes indexes = {{0}, {0}};
    if (vlk__index_entries(context, type, vector, &indexes.held, to) &&
        vlk__index_entries(context, type, base, &indexes.inherited, to)) {
        remove_gone_entries(type, to, &indexes, base, how->overrides);
        for (size_t i = 0; i < vector.count && !context->halted; i++)
            save_entry(context, type, vector.items + i * type->stride, to, &indexes, how);
        if (context->errors == 0 && !vlk_doc_error(to.doc))
            order_entries(type, vector, to, &indexes);
    }
    vlk__map_free(&indexes.held, context->allocator);
    vlk__map_free(&indexes.inherited, context->allocator);
}
