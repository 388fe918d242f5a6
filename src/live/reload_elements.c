/* Reloading a list or a map. The elements of its three versions are paired; the live container then
 * gains, loses and reorders elements as the file did; and last each one that stays is reloaded. */
#include "bind/load.h"
#include "live/pair_elements.h"
#include "live/reload.h"

/* An element of the live container as it will be. Each index may be VLK_NO_PARTNER. */
typedef struct planned_element {
    size_t live, before, after;
    char *item;
    bool has_moved;
} planned_element;

/* In `after_of_live`: the file had the element, and has it no longer. */
#define VLK_ELEMENT_REMOVED (SIZE_MAX - 1)

typedef struct container_reload {
    vlk__reload *reload;
    const vlk__versions *container;
    vlk__type_info *type;
    vlk__container_version live, before, after;
    size_t *before_of_after, *live_of_before, *live_of_after, *after_of_live, *places;
    size_t added, removed, count;
    bool is_reordered;
    planned_element plan[];
} container_reload;

static const vlk_table *table_of_item(const container_reload *c, const void *item)
{
    const vlk_table *table = c->type->item->table;
    return c->type->kind == VLK_TABLE_MIXED ? vlk__dynamic_table(table, item) : table;
}

/* ---- Planning ---- */

/* Once a type is registered, the struct that stood in for it has the same key, and is replaced. */
static void separate_other_types(container_reload *c)
{
    for (size_t i = 0; c->type->kind == VLK_TABLE_MIXED && i < c->after.elements.count; i++) {
        size_t before = c->before_of_after[i];
        if (before != VLK_NO_PARTNER &&
            strcmp(table_of_item(c, vlk__nth_item(c->type, c->before.elements, before))->name,
                   table_of_item(c, vlk__nth_item(c->type, c->after.elements, i))->name) != 0)
            c->before_of_after[i] = VLK_NO_PARTNER;
    }
}

/* What the file adds may be there already, if an editor added it and then saved. */
static void find_added_in_live(container_reload *c)
{
    size_t *found = c->places;
    vlk__pair_elements(c->reload->context, c->type, &c->live, &c->after, found);
    for (size_t i = 0; i < c->after.elements.count && c->reload->context->errors == 0; i++) {
        char digits[VLK_ID_ROOM];
        if (c->before_of_after[i] != VLK_NO_PARTNER || found[i] == VLK_NO_PARTNER ||
            c->after_of_live[found[i]] != VLK_NO_PARTNER)
            continue;
        if (!vlk__element_name(c->type, c->after.elements, i, digits) &&
            !vlk_bind_equal(c->type->item->table,
                            vlk__nth_item(c->type, c->live.elements, found[i]),
                            vlk__nth_item(c->type, c->after.elements, i)))
            continue;
        c->live_of_after[i] = found[i];
        c->after_of_live[found[i]] = i;
        c->added--;
    }
}

static void pair_three_versions(container_reload *c)
{
    vlk__bind_context *context = c->reload->context;
    vlk__pair_elements(context, c->type, &c->before, &c->after, c->before_of_after);
    vlk__pair_elements(context, c->type, &c->live, &c->before, c->live_of_before);
    if (context->errors > 0)
        return;
    separate_other_types(c);
    for (size_t i = 0; i < c->live.elements.count; i++)
        c->after_of_live[i] = VLK_NO_PARTNER;
    size_t from_file = 0;
    for (size_t i = 0; i < c->before.elements.count; i++) {
        if (c->live_of_before[i] != VLK_NO_PARTNER) {
            c->after_of_live[c->live_of_before[i]] = VLK_ELEMENT_REMOVED;
            from_file++;
        }
    }
    c->removed = from_file;
    for (size_t i = 0, last = 0; i < c->after.elements.count; i++) {
        size_t before = c->before_of_after[i];
        c->live_of_after[i] = before == VLK_NO_PARTNER ? VLK_NO_PARTNER : c->live_of_before[before];
        c->added += before == VLK_NO_PARTNER;
        if (c->live_of_after[i] == VLK_NO_PARTNER)
            continue;
        c->after_of_live[c->live_of_after[i]] = i;
        c->removed--;
        c->is_reordered |= before < last;
        last = before;
    }
    if (c->added > 0 && from_file < c->live.elements.count)
        find_added_in_live(c);
}

/* Plans what the file adds from `after` up to its next element that is live. Returns that index. */
static size_t plan_additions(container_reload *c, size_t after)
{
    for (; after < c->after.elements.count && c->live_of_after[after] == VLK_NO_PARTNER; after++)
        if (c->before_of_after[after] == VLK_NO_PARTNER)
            c->plan[c->count++] =
                (planned_element){VLK_NO_PARTNER, VLK_NO_PARTNER, after, NULL, false};
    return after;
}

/* The game's own elements keep their places, and so do the file's unless the file reordered them.
 */
static void plan_elements(container_reload *c)
{
    size_t next = plan_additions(c, 0);
    for (size_t i = 0; i < c->live.elements.count; i++) {
        size_t after = c->after_of_live[i];
        if (after == VLK_ELEMENT_REMOVED)
            continue;
        planned_element element = {i, VLK_NO_PARTNER, after, NULL, false};
        if (after != VLK_NO_PARTNER) {
            element.after = c->is_reordered ? next : after;
            element.live = c->live_of_after[element.after];
            element.before = c->before_of_after[element.after];
        }
        element.item = vlk__nth_item(c->type, c->live.elements, element.live);
        c->plan[c->count++] = element;
        if (after != VLK_NO_PARTNER)
            next = plan_additions(c, element.after + 1);
    }
}

/* ---- Rearranging ---- */

static const char *key_in_version(const container_reload *c, vlk__vector elements, size_t index)
{
    const vlk_table *table = c->type->table;
    return vlk__has_keys(table) ? vlk__entry_key(table, elements.items + index * c->type->stride)
                                : NULL;
}

/* `index` is where it was, and it is now element `place` of `elements`. */
static void report_removal(container_reload *c, vlk__vector elements, size_t place, size_t index)
{
    char *item = vlk__nth_item(c->type, elements, place);
    vlk__member_path path = {c->container->path, key_in_version(c, elements, place), index};
    vlk__add_events_within(c->reload, VLK_LIVE_REMOVED,
                           &(vlk__object_member){table_of_item(c, item), item, &path, true});
}

/* Fills a blank element of a row, and returns its item. */
static char *fill_added_element(container_reload *c, char *element, size_t after)
{
    vlk__bind_context *context = c->reload->context;
    const vlk_table *table = c->type->table;
    const char *from = vlk__nth_item(c->type, c->after.elements, after);
    char *item = element + table->offset;
    if (table->kind == VLK_TABLE_MIXED)
        item = vlk__emplace_pointee(context->allocator, table, element, table_of_item(c, from));
    else if (table->kind == VLK_TABLE_MAP &&
             !vlk__store_text(context->allocator, vlk__key_table(table), element,
                              vlk__text(key_in_version(c, c->after.elements, after))))
        item = NULL;
    if (item)
        vlk__bind_copy_object(context, table_of_item(c, from), item, from, VLK_NO_VALUE);
    else
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
    return item;
}

static void rearrange_row(container_reload *c)
{
    vlk__object_journal *journal = &c->reload->journal;
    const vlk_table *table = c->type->table;
    char *object = c->container->live;
    size_t old_count = c->live.elements.count;
    char *blanks = c->added > 0 ? vlk__journal_append(journal, table, object, c->added) : NULL;
    for (size_t i = 0, filled = 0; i < c->count && journal->context->errors == 0; i++) {
        size_t index = c->plan[i].live;
        if (index == VLK_NO_PARTNER) {
            fill_added_element(c, blanks + filled * c->type->stride, c->plan[i].after);
            index = old_count + filled++;
        }
        c->places[index] = i;
    }
    for (size_t i = 0, last = c->count; i < old_count; i++)
        if (c->after_of_live[i] == VLK_ELEMENT_REMOVED)
            c->places[i] = last++;
    vlk__journal_permute(journal, table, object, c->places);
    vlk__journal_truncate(journal, table, object, c->count);
    if (journal->context->errors > 0)
        return;
    vlk__vector row = vlk__elements_of(table, object);
    for (size_t i = 0, last = c->count; i < old_count; i++)
        if (c->after_of_live[i] == VLK_ELEMENT_REMOVED)
            report_removal(c, row, last++, i);
    for (size_t i = 0; i < c->count; i++) {
        char *item = vlk__nth_item(c->type, row, i);
        c->plan[i].has_moved = item != c->plan[i].item;
        c->plan[i].item = item;
    }
}

static void rearrange_iterated_map(container_reload *c)
{
    vlk__object_journal *journal = &c->reload->journal;
    for (size_t i = 0; i < c->count; i++)
        if (c->plan[i].live == VLK_NO_PARTNER)
            c->plan[i].item =
                vlk__journal_add_key(journal, c->type->table, c->container->live,
                                     key_in_version(c, c->after.elements, c->plan[i].after));
    for (size_t i = 0; i < c->live.elements.count; i++)
        if (c->after_of_live[i] == VLK_ELEMENT_REMOVED)
            vlk__journal_erase_key(journal, c->type->table, c->container->live,
                                   key_in_version(c, c->live.elements, i));
}

/* Such a list only grows at its end, so the elements that stay are swapped into a new one. */
static void rearrange_iterated_list(container_reload *c)
{
    vlk__object_journal *journal = &c->reload->journal;
    vlk__bind_context *context = journal->context;
    const vlk_table *table = c->type->table;
    const vlk_table *item = c->type->item->table;
    void *list = vlk__journal_keep(journal, table, vlk__new_blank(context->allocator, table));
    void *blank = vlk__journal_keep(journal, item, vlk__new_blank(context->allocator, item));
    for (size_t i = 0; i < c->count && context->errors == 0; i++)
        vlk__add_to_set(context, table, list, blank, VLK_NO_VALUE);
    vlk__journal_swap(journal, table, c->container->live, list);
    if (context->errors > 0)
        return;
    vlk__element_cursor cursor;
    vlk__start_elements(&cursor, table, c->container->live);
    for (planned_element *element = c->plan; element < c->plan + c->count; element++) {
        char *place = vlk__entry_value(table, vlk__next_element(&cursor));
        if (element->item)
            vlk__journal_swap(journal, item, place, element->item);
        element->item = place;
        element->has_moved = true;
    }
}

static VLK_NOINLINE void rearrange_container(container_reload *c)
{
    vlk__bind_context *context = c->reload->context;
    bool is_free_in_order = !vlk__operations(c->type->table)->find;
    c->is_reordered &= is_free_in_order;
    plan_elements(c);
    if (c->added == 0 && c->removed == 0 && !c->is_reordered)
        return;
    c->reload->changed |= c->is_reordered || !vlk__is_object_type(c->type->item->table);
    if (!vlk__is_iterated(c->type->table)) {
        rearrange_row(c);
        return;
    }
    (is_free_in_order ? rearrange_iterated_list : rearrange_iterated_map)(c);
    for (size_t i = 0; i < c->live.elements.count && context->errors == 0; i++)
        if (c->after_of_live[i] == VLK_ELEMENT_REMOVED)
            report_removal(c, c->live.elements, i, i);
    for (size_t i = 0; i < c->count && context->errors == 0; i++)
        if (c->plan[i].live == VLK_NO_PARTNER)
            vlk__bind_copy_object(context, c->type->item->table, c->plan[i].item,
                                  vlk__nth_item(c->type, c->after.elements, c->plan[i].after),
                                  VLK_NO_VALUE);
}

/* ---- The elements ---- */

static const char *key_of_planned(const container_reload *c, size_t index)
{
    if (vlk__is_iterated(c->type->table) && c->plan[index].live != VLK_NO_PARTNER)
        return key_in_version(c, c->live.elements, c->plan[index].live);
    if (vlk__is_iterated(c->type->table))
        return key_in_version(c, c->after.elements, c->plan[index].after);
    return key_in_version(c, vlk__elements_of(c->type->table, c->container->live), index);
}

static void reload_planned(container_reload *c, size_t index)
{
    vlk__reload *reload = c->reload;
    const planned_element *element = &c->plan[index];
    vlk__member_path path = {c->container->path, key_of_planned(c, index), index};
    vlk__object_member member = {table_of_item(c, element->item), element->item, &path, true};
    if (element->live == VLK_NO_PARTNER) {
        vlk__add_events_within(reload, VLK_LIVE_ADDED, &member);
        return;
    }
    if (element->has_moved && member.table->kind == VLK_TABLE_STRUCT &&
        vlk__is_object_type(member.table))
        vlk__add_event(reload, VLK_LIVE_MOVED, &member);
    if (element->after == VLK_NO_PARTNER) {
        vlk__refresh_held(reload, &member);
        return;
    }
    vlk__versions held = {c->container,
                          c->type->item,
                          element->item,
                          NULL,
                          vlk__nth_item(c->type, c->after.elements, element->after),
                          &path,
                          c->container->are_prefabs};
    if (c->type->kind == VLK_TABLE_MIXED)
        held.type = vlk__dynamic_type(reload->context, held.type, held.after, VLK_NO_VALUE);
    if (element->before != VLK_NO_PARTNER)
        held.before = vlk__nth_item(c->type, c->before.elements, element->before);
    else
        held.before =
            vlk__journal_keep(&reload->journal, member.table,
                              vlk__bind_duplicate(reload->context, member.table, element->item));
    if (reload->context->errors > 0)
        return;
    /* The program may have put an object of another type under the key. */
    if (strcmp(member.table->name, held.type->table->name) == 0 &&
        strcmp(table_of_item(c, held.before)->name, held.type->table->name) == 0)
        vlk__reload_held(reload, &held);
}

void vlk__reload_elements(vlk__reload *reload, const vlk__versions *container)
{
    vlk__bind_context *context = reload->context;
    vlk__type_info *type = container->type;
    size_t live = vlk__elements_of(type->table, container->live).count;
    size_t before = vlk__elements_of(type->table, container->before).count;
    size_t after = vlk__elements_of(type->table, container->after).count;
    size_t size = sizeof(container_reload) + (live + after) * sizeof(planned_element) +
                  (2 * live + before + 3 * after) * sizeof(size_t);
    container_reload *c = live + after > 0 ? vlk__bind_allocate(context, size, VLK_NO_VALUE) : NULL;
    if (!c)
        return;
    *c = (container_reload){.reload = reload, .container = container, .type = type};
    c->live = (vlk__container_version){container->live,
                                       vlk__open_elements(context, type, container->live), true};
    c->before = (vlk__container_version){
        container->before, vlk__open_elements(context, type, container->before), false};
    c->after = (vlk__container_version){container->after,
                                        vlk__open_elements(context, type, container->after), false};
    c->before_of_after = (void *)(c->plan + live + after);
    c->live_of_before = c->before_of_after + after;
    c->live_of_after = c->live_of_before + before;
    c->after_of_live = c->live_of_after + after;
    c->places = c->after_of_live + live;

    if (context->errors == 0)
        pair_three_versions(c);
    if (context->errors == 0)
        rearrange_container(c);
    for (size_t i = 0; i < c->count && context->errors == 0; i++)
        reload_planned(c, i);
    vlk__close_elements(context, type, c->live.elements);
    vlk__close_elements(context, type, c->before.elements);
    vlk__close_elements(context, type, c->after.elements);
    vlk__release(context->allocator, c, size);
}
