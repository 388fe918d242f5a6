/* Saving arrays and lists. The elements of a list move with their items, so that each keeps its
 * comments, spellings and unknown fields. */
#include "base/memory.h"
#include "bind/list_match.h"
#include "bind/load.h"
#include "bind/save.h"
#include "tree/node.h"

/* ---- Lists in which nothing moved ----
 *
 * Most are such, and these tests cost far less than a match. */

static bool was_read_with_trivia(vlk_value list)
{
    uint32_t origin =
        list.doc->has_trivia ? vlk__origin(list.doc, vlk__resolve(list.doc, list.ref)) : 0;
    return origin && (list.doc->words[origin] & VLK_HEAD_TRIVIA);
}

/* Numbers and vectors have nothing to carry along but comments. */
static bool is_saved_by_place(const vlk__type_info *item, vlk_value list)
{
    if (item->kind == VLK_TABLE_SCALAR)
        return !was_read_with_trivia(list);
    const vlk__type_info *leaf = item->kind == VLK_TABLE_ARRAY ? item->item : item;
    return leaf->kind == VLK_TABLE_SCALAR && !list.doc->has_trivia;
}

static bool has_same_id(const vlk__type_info *type, const char *item, vlk_value element)
{
    if (type->kind == VLK_TABLE_POINTER) {
        item = vlk__pointee(type->table, item);
        type = type->item;
    }
    if (!item || !type->id)
        return false;
    vlk_value id = vlk__pair_of_field(element, type->id);
    if (type->id->type->kind == VLK_TABLE_SCALAR)
        return vlk__holds_scalar(id, type->id->scalar, item + type->id->offset);
    const char *name = vlk__spell_id(type->id->type->table, item + type->id->offset, NULL);
    return name && vlk__holds_text(id, vlk__text(name));
}

/* Whether each item has the id of the element at its index, or else is just what that loads as.
 * Sets `*is_unchanged` if the second holds for all. */
static VLK_NOINLINE bool is_in_place(vlk__bind_context *context, const vlk__type_info *list,
                                     vlk__vector items, vlk_value to, bool *is_unchanged)
{
    if (vlk_size(to) != items.count)
        return false;
    if (is_saved_by_place(list->item, to))
        return true;
    bool compared_all = true;
    for (size_t i = 0; i < items.count; i++) {
        const char *item = vlk__nth_item(list, items, i);
        if (has_same_id(list->item, item, vlk_at(to, i)))
            compared_all = false;
        else if (!vlk__loads_as(context, list->item, vlk_at(to, i), item))
            return false;
    }
    *is_unchanged = compared_all;
    return true;
}

/* ---- Saving ---- */

/* Each swap takes constant time. The elements without an item end up last, and are removed. */
static VLK_NOINLINE void rearrange_elements(vlk_value to, const vlk__item_origin *origins,
                                            size_t count)
{
    for (size_t i = 0; i < count; i++) {
        vlk_value wanted = origins[i].element.ref ? origins[i].element : vlk_push(to);
        if (!vlk__swap_children(wanted, vlk_at(to, i)))
            return;
    }
    if (vlk_size(to) > count)
        vlk_resize(to, count);
}

static VLK_NOINLINE void save_moved_items(vlk__bind_context *context, const vlk__type_info *list,
                                          vlk__vector items, vlk_value to, const vlk_note *range)
{
    vlk__item_origin *origins = vlk__bind_allocate_array(context, items.count, sizeof *origins, to);
    if (origins && vlk__match_items(context, list, items, to, origins))
        rearrange_elements(to, origins, items.count);
    for (size_t i = 0; origins && i < items.count && !context->halted; i++) {
        context->in_unchanged_item = origins[i].is_unchanged;
        vlk__save_object(
            context, list->item, vlk__nth_item(list, items, i), vlk_at(to, i),
            (vlk__save_state){list->item->defaults, range, false, !origins[i].element.ref});
    }
    context->in_unchanged_item = false;
    vlk__release(context->allocator, origins, items.count * sizeof *origins);
}

static void save_items(vlk__bind_context *context, const vlk__type_info *type, vlk__vector items,
                       vlk_value to, const vlk__save_state *how)
{
    bool is_list = type->kind == VLK_TABLE_LIST;
    size_t held = vlk_size(to);
    if (how->fresh && held == 0 && type->item->kind == VLK_TABLE_SCALAR && !how->range &&
        !vlk__is_iterated(type->table)) {
        vlk_set_array(to, type->item->table->scalar, items.items, items.count);
        return;
    }
    bool was_unchanged = context->in_unchanged_item;
    if (is_list && items.count > 0 && held > 0 && !was_unchanged &&
        !is_in_place(context, type, items, to, &context->in_unchanged_item)) {
        save_moved_items(context, type, items, to, how->range);
        return;
    }
    if (how->fresh || held != items.count)
        vlk_resize(to, items.count);
    for (size_t i = 0; i < items.count && !context->halted; i++) {
        const char *base = is_list ? type->item->defaults : how->base + i * type->stride;
        vlk__save_object(context, type->item, vlk__nth_item(type, items, i), vlk_at(to, i),
                         (vlk__save_state){base, how->range, how->overrides && !is_list,
                                           how->fresh || i >= held});
    }
    context->in_unchanged_item = was_unchanged;
}

void vlk__save_elements(vlk__bind_context *context, vlk__type_info *type, const void *object,
                        vlk_value to, const vlk__save_state *how)
{
    /* A set has an order of its own, which is no reason to change that of the file. */
    if (vlk__is_iterated(type->table) && !how->fresh && vlk__loads_as(context, type, to, object))
        return;
    vlk__vector items = vlk__open_elements(context, type, object);
    if (!context->halted)
        save_items(context, type, items, to, how);
    vlk__close_elements(context, type, items);
}
