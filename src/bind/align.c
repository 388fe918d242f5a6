/* Which element of a ValueArray belongs to which item of a list. Each step takes what the steps
 * before it left: the same id; the same contents; nearly the same contents; the same place. */
#include "base/memory.h"
#include "bind/likeness.h"
#include "bind/load.h"
#include "bind/save.h"
#include "tree/edit.h"

enum {
    /* Comparing more items with more elements would take quadratic time. */
    MOST_LIKENESSES = 1 << 10
};

typedef struct held_element {
    vlk_value value;
    bool taken;
    char *loaded;              /* what it loads as; NULL until that is needed */
    uint64_t key;              /* its integer id, and later the digest of `loaded` */
    struct held_element *twin; /* the next with this digest */
} held_element;

typedef struct list_alignment {
    vlk__bind_context *context;
    const vlk__type_info *type;
    vlk__vector vector;
    vlk_value array;
    size_t held, matched;
    held_element *elements; /* `held` of them */
    held_element **matches; /* one for each item */
} list_alignment;

static const vlk__field_info *id_slot_of(const vlk__type_info *item)
{
    return (item->kind == VLK_TABLE_POINTER ? item->item : item)->id;
}

static const char *listed_item(const list_alignment *list, size_t item)
{
    return list->vector.items + item * list->type->stride;
}

static void match_element(list_alignment *list, size_t item, held_element *element)
{
    list->matches[item] = element;
    element->taken = true;
    list->matched++;
}

static bool has_more_to_match(const list_alignment *list)
{
    return list->matched < list->held && list->matched < list->vector.count &&
           !list->context->halted;
}

/* Elements that share a key are chained, the first at the front, if they are entered last first. */
static void enter_element(list_alignment *list, vlk__map *lookup, vlk_text key,
                          held_element *element)
{
    void **place = vlk__map_put(lookup, list->context->allocator, NULL, key);
    if (!place) {
        vlk__bind_out_of_memory(list->context, list->array);
        return;
    }
    element->twin = *place;
    *place = element;
}

/* ---- By id ---- */

/* An integer has many spellings, so it is matched by its bytes. */
static vlk_text key_to_match(const vlk_table *table, const void *place)
{
    if (table->kind != VLK_TABLE_STRING)
        return (vlk_text){place, table->size};
    const char *string = vlk__pointer_at(place);
    return string ? vlk__text(string) : (vlk_text){NULL, 0};
}

static void match_by_id(list_alignment *list, const vlk__field_info *field)
{
    const vlk_table *table = field->type->table;
    vlk__map by_id = {0};
    for (size_t i = list->held; i-- > 0 && !list->context->halted;) {
        held_element *element = &list->elements[i];
        vlk_value id = vlk__pair_of_field(element->value, field);
        if (vlk_form_of(id) != VLK_TRUE_VALUE || vlk_is_null(id))
            continue;
        if (table->kind == VLK_TABLE_STRING)
            enter_element(list, &by_id, vlk_get_text(id), element);
        else if (vlk_get(id, table->scalar, &element->key) == VLK_OK)
            enter_element(list, &by_id, key_to_match(table, &element->key), element);
    }
    for (size_t i = 0; i < list->vector.count; i++) {
        const char *item = listed_item(list, i);
        item = list->type->item->kind == VLK_TABLE_POINTER ? vlk__pointer_at(item) : item;
        vlk_text id = item ? key_to_match(table, item + field->offset) : (vlk_text){NULL, 0};
        held_element *element = id.data ? vlk__map_get(&by_id, NULL, id) : NULL;
        /* An id that two items have comes from their prefab, and tells nothing. */
        if (element && !element->taken && !element->twin)
            match_element(list, i, element);
    }
    vlk__map_free(&by_id, list->context->allocator);
}

/* ---- By contents ---- */

/* Returns whether all of them load without a mistake. */
static bool load_free_elements(list_alignment *list)
{
    bool sound = true;
    for (size_t i = 0; i < list->held && !list->context->halted; i++) {
        held_element *element = &list->elements[i];
        if (!element->taken)
            element->loaded =
                vlk__try_loading(list->context, list->type->item, element->value, &sound);
    }
    return sound;
}

static bool match_if_equal(list_alignment *list, size_t item, held_element *element)
{
    bool equal = !list->matches[item] && !element->taken &&
                 vlk_bind_equal(list->type->item->table, element->loaded, listed_item(list, item));
    if (equal)
        match_element(list, item, element);
    return equal;
}

/* This goes first, so that of several equal items each stays where it is. */
static void match_unmoved(list_alignment *list)
{
    size_t fewer = list->held < list->vector.count ? list->held : list->vector.count;
    size_t front = 0;
    while (front < fewer && match_if_equal(list, front, &list->elements[front]))
        front++;
    for (size_t back = 1; front + back <= fewer; back++)
        if (!match_if_equal(list, list->vector.count - back, &list->elements[list->held - back]) &&
            list->held != list->vector.count)
            break;
}

static void match_moved(list_alignment *list)
{
    const vlk_table *table = list->type->item->table;
    vlk__map by_digest = {0};
    for (size_t i = list->held; i-- > 0 && !list->context->halted;) {
        held_element *element = &list->elements[i];
        if (element->taken)
            continue;
        element->key = vlk__object_digest(table, element->loaded);
        enter_element(list, &by_digest, (vlk_text){(char *)&element->key, sizeof(uint64_t)},
                      element);
    }
    for (size_t i = 0; i < list->vector.count; i++) {
        if (list->matches[i])
            continue;
        uint64_t digest = vlk__object_digest(table, listed_item(list, i));
        held_element *first =
            vlk__map_get(&by_digest, NULL, (vlk_text){(char *)&digest, sizeof digest});
        /* Once the first is taken, its `twin` moves along the chain. */
        held_element *element = first && first->taken ? first->twin : first;
        if (element && match_if_equal(list, i, element))
            first->twin = element->twin;
    }
    vlk__map_free(&by_digest, list->context->allocator);
}

static vlk__likeness likeness_to(const list_alignment *list, size_t item,
                                 const held_element *element)
{
    return vlk__likeness_of(list->context->binder, list->type->item, listed_item(list, item),
                            element->loaded, element->value);
}

/* The free element that the item most resembles, the first of several; or NULL. */
static held_element *closest_element(const list_alignment *list, size_t item, held_element *first)
{
    held_element *closest = NULL;
    size_t lead = 0;
    for (held_element *element = first; element; element = element->twin) {
        if (element->taken)
            continue;
        vlk__likeness likeness = likeness_to(list, item, element);
        if (!likeness.renamed && !likeness.retyped && likeness.same > likeness.different + lead) {
            closest = element;
            lead = likeness.same - likeness.different;
        }
    }
    return closest;
}

static void match_edited(list_alignment *list)
{
    if (list->held - list->matched > MOST_LIKENESSES / (list->vector.count - list->matched))
        return;
    held_element *first = NULL;
    for (size_t i = list->held; i-- > 0;) {
        if (!list->elements[i].taken) {
            list->elements[i].twin = first;
            first = &list->elements[i];
        }
    }
    for (size_t i = 0; i < list->vector.count; i++) {
        held_element *element = list->matches[i] ? NULL : closest_element(list, i, first);
        if (element)
            match_element(list, i, element);
    }
}

/* ---- By place ---- */

static bool is_another_item(vlk__likeness likeness)
{
    return likeness.retyped ||
           (likeness.renamed && likeness.different > 0 && likeness.different >= likeness.same);
}

/* An item takes the element that follows its predecessor's, unless it has replaced that one. */
static void match_in_place(list_alignment *list)
{
    for (size_t i = 0, next = 0; i < list->vector.count; i++) {
        if (list->matches[i]) {
            next = (size_t)(list->matches[i] - list->elements) + 1;
        } else if (next < list->held && !list->elements[next].taken) {
            held_element *element = &list->elements[next++];
            if (!is_another_item(likeness_to(list, i, element)))
                match_element(list, i, element);
        }
    }
}

/* Returns whether the ValueArray already loads as the list. */
static bool match_elements(list_alignment *list)
{
    const vlk__field_info *id = id_slot_of(list->type->item);
    if (id)
        match_by_id(list, id);
    if (!has_more_to_match(list))
        return false;
    bool compares_all = list->matched == 0;
    bool sound = load_free_elements(list);
    if (has_more_to_match(list))
        match_unmoved(list);
    if (list->matched == list->held && list->matched == list->vector.count)
        return compares_all && sound;
    if (has_more_to_match(list))
        match_moved(list);
    if (has_more_to_match(list))
        match_edited(list);
    if (has_more_to_match(list))
        match_in_place(list);
    return false;
}

/* ---- Rearranging ---- */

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
    for (size_t i = 0; i < list->vector.count && !vlk_doc_error(doc); i++) {
        vlk_value wanted = list->matches[i] ? list->matches[i]->value : vlk_push(list->array);
        if (!vlk__swap_children(wanted, vlk_at(list->array, i)))
            return;
    }
    if (vlk_size(list->array) > list->vector.count)
        vlk_resize(list->array, list->vector.count);
}

/* In a row of numbers, the place is what a comment speaks of. Other leaves have nothing to carry
 * along but comments. */
static bool is_saved_by_place(const vlk__type_info *item, const vlk_doc *doc)
{
    const vlk__type_info *leaf = item->kind == VLK_TABLE_ARRAY ? item->item : item;
    return item->kind == VLK_TABLE_SCALAR || (leaf->kind == VLK_TABLE_SCALAR && !doc->has_trivia);
}

bool vlk__align_elements(vlk__bind_context *context, const vlk__type_info *type, vlk__vector vector,
                         vlk_value to)
{
    list_alignment list = {context, type, vector, to, vlk_size(to), 0, NULL, NULL};
    if (list.held == vector.count && is_saved_by_place(type->item, to.doc))
        return false;
    list.elements = vlk__bind_allocate_array(context, list.held, sizeof *list.elements, to);
    list.matches = vlk__bind_allocate_array(context, vector.count, sizeof(held_element *), to);
    bool unchanged = false;
    if (list.elements && list.matches) {
        for (size_t i = 0; i < list.held; i++)
            list.elements[i] = (held_element){.value = vlk_at(to, i)};
        for (size_t i = 0; i < vector.count; i++)
            list.matches[i] = NULL;
        unchanged = match_elements(&list);
        if (!context->halted)
            rearrange(&list);
        for (size_t i = 0; i < list.held; i++)
            vlk__delete_object(context->allocator, type->item->table, list.elements[i].loaded);
    }
    vlk__release(context->allocator, list.elements, list.held * sizeof *list.elements);
    vlk__release(context->allocator, (void *)list.matches, vector.count * sizeof(held_element *));
    return unchanged;
}
