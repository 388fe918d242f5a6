/* Saving arrays, lists, maps and mixed lists. */
#include "bind/save.h"

void vlk__save_elements(vlk__job *job, const vlk__plan *plan, const void *object, vlk_value to,
                        const vlk__saving *how)
{
    vlk__run run = vlk__elements_of(plan->table, object);
    bool is_list = plan->kind == VLK_TABLE_LIST;
    if (how->fresh && plan->item->kind == VLK_TABLE_SCALAR && !how->range) {
        vlk_set_array(to, plan->item->table->scalar, run.items, run.count);
        return;
    }
    bool was_unchanged = job->in_unchanged_list;
    if (is_list && run.count > 0 && vlk_size(to) > 0 && !was_unchanged)
        job->in_unchanged_list = vlk__align_elements(job, plan, run, to);
    if (how->fresh || vlk_size(to) != run.count)
        vlk_resize(to, run.count);
    for (size_t i = 0; i < run.count && !job->halted; i++) {
        vlk_value element = vlk_at(to, i);
        vlk__save_object(job, plan->item, run.items + i * plan->stride, element,
                         (vlk__saving){is_list ? plan->item->initial : how->base + i * plan->stride,
                                       how->range, how->overrides && !is_list,
                                       how->fresh || vlk__is_new(element)});
    }
    job->in_unchanged_list = was_unchanged;
}

/* ---- Maps and mixed lists ---- */

typedef struct entry_indexes {
    vlk__map held, inherited;
} entry_indexes;

/* An entry that a prefab would bring back has to be set to null instead. */
static VLK_NOINLINE void remove_gone_entries(const vlk__plan *plan, vlk_value to,
                                             const entry_indexes *indexes, vlk__run base,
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
        const char *key = vlk__entry_key(plan->table, base.items + i * plan->stride);
        if (!vlk__map_get(&indexes->held, NULL, vlk__text(key)))
            vlk__save_string(vlk_pair(to, key), NULL);
    }
}

static const char *value_of_entry(const vlk__plan *plan, const char *entry)
{
    return plan->kind == VLK_TABLE_MIXED ? vlk__pointer_at(entry) : entry + plan->table->offset;
}

static void save_entry(vlk__job *job, const vlk__plan *plan, const char *entry, vlk_value to,
                       const entry_indexes *indexes, const vlk__saving *how)
{
    const char *key = vlk__entry_key(plan->table, entry);
    const char *base = vlk__map_get(&indexes->inherited, NULL, vlk__text(key));
    const char *value = value_of_entry(plan, entry);
    const vlk_table *table = plan->item->table;
    table = plan->kind == VLK_TABLE_MIXED ? vlk__real_table(table, value) : table;
    vlk__saving inner = {base ? value_of_entry(plan, base) : plan->item->initial, how->range,
                         base != NULL, !vlk_valid(vlk_find(to, key))};
    if (inner.fresh && base && vlk_bind_equal(table, value, inner.base))
        return;
    if (how->overrides && vlk__holds_null(table, value))
        vlk__object_to(job, to, VLK_BIND_BAD_OBJECT, "remove the entry",
                       "has an entry that is NULL, which an instance cannot hold");
    else if (plan->kind == VLK_TABLE_MIXED)
        vlk__save_pointee(job, plan->item, value, vlk_pair(to, key), inner, false);
    else
        vlk__save_object(job, plan->item, value, vlk_pair(to, key), inner);
}

/* Entries from a prefab load in the prefab's order, so their Pairs stay where they are. */
static VLK_NOINLINE void order_entries(const vlk__plan *plan, vlk__run run, vlk_value to,
                                       const entry_indexes *indexes)
{
    size_t place = 0;
    for (size_t i = 0; i < run.count; i++) {
        vlk_text key = vlk__text(vlk__entry_key(plan->table, run.items + i * plan->stride));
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

void vlk__save_entries(vlk__job *job, const vlk__plan *plan, const void *object, vlk_value to,
                       const vlk__saving *how)
{
    vlk__run run = vlk__run_at(object);
    vlk__run base = how->overrides ? vlk__run_at(how->base) : (vlk__run){0};
    entry_indexes indexes = {{0}, {0}};
    if (vlk__index_entries(job, plan, run, &indexes.held, to) &&
        vlk__index_entries(job, plan, base, &indexes.inherited, to)) {
        remove_gone_entries(plan, to, &indexes, base, how->overrides);
        for (size_t i = 0; i < run.count && !job->halted; i++)
            save_entry(job, plan, run.items + i * plan->stride, to, &indexes, how);
        if (job->errors == 0 && !vlk_doc_error(to.doc))
            order_entries(plan, run, to, &indexes);
    }
    vlk__map_free(&indexes.held, job->allocator);
    vlk__map_free(&indexes.inherited, job->allocator);
}
