/* Which element of a ValueArray belongs to which item of a list. Items with an id are matched by
 * it. Others are matched from both ends, when the count has changed. What is left over on both
 * sides is paired in order, as an item that was edited. */
#include "base/memory.h"
#include "bind/load.h"
#include "bind/save.h"
#include "tree/edit.h"

typedef struct list_alignment {
    vlk__job *job;
    const vlk__plan *plan;
    vlk__run run;
    vlk_value array;
    size_t held;
    vlk_value *elements; /* `held` of them; each turns invalid when it is matched */
    vlk_value *matches;  /* one for each item */
} list_alignment;

static const vlk__slot *id_slot_of(const vlk__plan *item)
{
    return (item->kind == VLK_TABLE_POINTER ? item->item : item)->id;
}

static void match_element(list_alignment *list, size_t item, vlk_value *element)
{
    list->matches[item] = *element;
    *element = VLK_NO_VALUE;
}

/* An integer has many spellings, so it is matched by its bytes. */
static vlk_text key_to_match(const vlk_table *table, const void *place)
{
    if (table->kind != VLK_TABLE_STRING)
        return (vlk_text){place, table->size};
    const char *string = vlk__pointer_at(place);
    return string ? vlk__text(string) : (vlk_text){NULL, 0};
}

static void match_by_id(list_alignment *list, const vlk__slot *slot)
{
    const vlk_table *table = slot->plan->table;
    uint64_t *numbers = vlk__job_allocate(list->job, list->held, sizeof *numbers, list->array);
    if (!numbers)
        return;
    vlk__lookup by_id = {0};
    for (size_t i = 0; i < list->held && !list->job->halted; i++) {
        vlk_value id = vlk__pair_of_slot(list->elements[i], slot);
        if (vlk_form_of(id) != VLK_TRUE_VALUE || vlk_is_null(id))
            continue;
        bool is_string = table->kind == VLK_TABLE_STRING;
        if (!is_string && vlk_get(id, table->scalar, &numbers[i]) != VLK_OK)
            continue;
        void **place =
            vlk__lookup_put(&by_id, list->job->allocator, NULL,
                            is_string ? vlk_get_text(id) : key_to_match(table, &numbers[i]));
        if (place)
            *place = &list->elements[i];
        else
            vlk__job_lacks_memory(list->job, list->array);
    }
    for (size_t i = 0; i < list->run.count; i++) {
        const char *item = list->run.items + i * list->plan->stride;
        item = list->plan->item->kind == VLK_TABLE_POINTER ? vlk__pointer_at(item) : item;
        vlk_text id = item ? key_to_match(table, item + slot->offset) : (vlk_text){NULL, 0};
        vlk_value *element = id.data ? vlk__lookup_get(&by_id, NULL, id) : NULL;
        if (element)
            match_element(list, i, element);
    }
    vlk__lookup_free(&by_id, list->job->allocator);
    vlk__release(list->job->allocator, numbers, list->held * sizeof *numbers);
}

static bool match_if_equal(list_alignment *list, size_t item, size_t element)
{
    bool equal = vlk__loads_as(list->job, list->plan->item, list->elements[element],
                               list->run.items + item * list->plan->stride);
    if (equal)
        match_element(list, item, &list->elements[element]);
    return equal;
}

static void match_from_ends(list_alignment *list)
{
    size_t fewer = list->held < list->run.count ? list->held : list->run.count;
    size_t matched = 0;
    while (matched < fewer && match_if_equal(list, matched, matched))
        matched++;
    for (size_t back = 1; matched < fewer; back++, matched++)
        if (!match_if_equal(list, list->run.count - back, list->held - back))
            break;
}

/* An item without a match takes the element that follows its predecessor's, if that is free. */
static void pair_the_rest(list_alignment *list)
{
    for (size_t i = 0, next = 0; i < list->run.count; i++) {
        if (vlk_valid(list->matches[i]))
            next = vlk_index(list->matches[i]) + 1;
        else if (next < list->held && vlk_valid(list->elements[next]))
            match_element(list, i, &list->elements[next++]);
    }
}

static uint32_t item_to_swap(vlk_value element)
{
    if (!vlk__edit_begin(&element))
        return 0;
    uint32_t id = vlk__promote(element.doc, element.ref);
    if (!id)
        vlk__edit_lacks_memory(element);
    return id;
}

bool vlk__swap_children(vlk_value one, vlk_value other)
{
    if (vlk_same(one, other))
        return true;
    uint32_t first = item_to_swap(one);
    uint32_t second = first ? item_to_swap(other) : 0;
    if (second)
        vlk__list_swap(one.doc, first, second);
    return second != 0;
}

/* The elements without an item end up last. */
static void rearrange(const list_alignment *list)
{
    vlk_doc *doc = list->array.doc;
    for (size_t i = 0; i < list->run.count && !vlk_doc_error(doc); i++) {
        vlk_value wanted = vlk_valid(list->matches[i]) ? list->matches[i] : vlk_push(list->array);
        if (!vlk__swap_children(wanted, vlk_at(list->array, i)))
            return;
    }
    if (vlk_size(list->array) > list->run.count)
        vlk_resize(list->array, list->run.count);
}

void vlk__align_elements(vlk__job *job, const vlk__plan *plan, vlk__run run, vlk_value to)
{
    const vlk__slot *id = id_slot_of(plan->item);
    list_alignment list = {job, plan, run, to, vlk_size(to), NULL, NULL};
    size_t total = list.held + run.count;
    if (!id && list.held == run.count)
        return;
    list.elements = vlk__job_allocate(job, total, sizeof *list.elements, to);
    if (!list.elements)
        return;
    list.matches = list.elements + list.held;
    for (size_t i = 0; i < total; i++)
        list.elements[i] = i < list.held ? vlk_at(to, i) : VLK_NO_VALUE;

    if (id)
        match_by_id(&list, id);
    bool any_matched = false;
    for (size_t i = 0; i < run.count; i++)
        any_matched |= vlk_valid(list.matches[i]);
    if (!any_matched && list.held != run.count)
        match_from_ends(&list);
    pair_the_rest(&list);
    if (!job->halted)
        rearrange(&list);
    vlk__release(job->allocator, list.elements, total * sizeof *list.elements);
}
