/* Removes the Values that a path selects, in time that is linear in the size of their containers.
 */
#include "select/edit.h"
#include "tree/copied_headings.h"
#include "tree/edit.h"

static bool is_chosen_child(const vlk__selector *last, vlk_value parent, size_t index)
{
    uint64_t child = vlk__child(parent.doc, parent.ref, index);
    if (last->kind == VLK_SELECTOR_FILTER)
        return vlk__filter_accepts(last, parent.doc, child);
    if (last->kind == VLK_SELECTOR_ALL)
        return true;
    if (last->step.kind == VLK_STEP_INDEX)
        return index == last->step.index;
    return vlk__is_keyed(parent.doc, child) &&
           vlk__step_names(last->step, vlk__key_of(parent.doc, child));
}

/* Each run of chosen children leaves its headings to the child after it. */
static bool leave_chosen_headings(const vlk__selector *last, vlk_value open)
{
    size_t count = vlk_size(open);
    for (size_t i = 0, first = 0; open.doc->has_trivia && i <= count; i++) {
        if (i < count && is_chosen_child(last, open, i))
            continue;
        if (!vlk__hand_on_headings(open.doc, (uint32_t)open.ref, first, i))
            return false;
        first = i + 1;
    }
    return true;
}

/* Swaps the children that stay to the front, since each removal from the middle moves the rest. */
static size_t remove_chosen_children(vlk_value parent, const vlk__selector *last)
{
    vlk_doc *doc = parent.doc;
    parent.ref = vlk__resolve(doc, parent.ref);
    size_t count = vlk_size(parent);
    size_t kept = 0;
    while (kept < count && !is_chosen_child(last, parent, kept))
        kept++;
    if (kept == count || !vlk__edit_begin(&parent))
        return 0;
    uint32_t open = vlk__promote_open(doc, parent.ref);
    if (!open)
        return vlk__edit_lacks_memory(parent);
    parent.ref = vlk__item_ref(doc, open);
    if (!vlk__reserve_changes(doc, count - kept) || !leave_chosen_headings(last, parent))
        return vlk__edit_lacks_memory(parent);
    for (size_t i = kept + 1; i < count; i++) {
        const vlk__item *item = vlk__item_at(doc, open);
        if (!is_chosen_child(last, parent, i))
            vlk__swap_items(doc, vlk__item_child(item, i), vlk__item_child(item, kept++));
    }
    while (vlk_size(parent) > kept && vlk_pop(parent))
        continue;
    return count - kept;
}

size_t vlk__remove_selected(vlk_value from, vlk_text path)
{
    vlk__selector last = vlk__take_last_selector(&path);
    if (last.kind == VLK_SELECTOR_END)
        return vlk_remove(from);
    vlk_selection parents = {0};
    size_t removed = 0;
    if (!vlk__select(from, path, &parents, NULL))
        vlk__edit_lacks_memory(from);
    for (size_t i = 0; i < parents.count; i++)
        removed += remove_chosen_children(parents.values[i], &last);
    vlk_selection_free(&parents);
    return removed;
}
