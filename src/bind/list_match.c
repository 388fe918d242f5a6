/* The matcher compares Values, and a file may spell one struct in many ways: with old keys, unknown
 * fields, or defaults written out. So both sides are first put in one form. Each element is loaded,
 * and it and each item are saved into a scratch document, without the fields at their defaults. */
#include "bind/list_match.h"

#include "bind/load.h"
#include "bind/save.h"
#include "match/element_id.h"
#include "match/match.h"

/* ---- The common form ---- */

/* An id of 0 is an id like any other, though it is the default. */
static void add_default_id(const vlk__type_info *type, const char *item, vlk_value to)
{
    if (type->kind == VLK_TABLE_POINTER) {
        item = vlk__pointee(type->table, item);
        type = type->item;
    }
    if (!item || !type->id || type->id->type->kind != VLK_TABLE_SCALAR ||
        (type->prefab && vlk__pointer_at(item + type->prefab->offset)))
        return;
    vlk__save_scalar(vlk_pair_text(to, type->id->key), type->id->scalar, item + type->id->offset);
}

/* What is wrong with an item is left for the real save to report, unless it stops this one. */
static void add_in_common_form(vlk__bind_context *context, vlk__type_info *type, const char *item,
                               vlk_value list)
{
    vlk_log silence = {0};
    vlk__bind_context trial = vlk__begin_trial(context, &silence);
    vlk_value to = vlk_push(list);
    vlk__save_object(&trial, type, item, to, (vlk__save_state){type->defaults, NULL, false, false});
    add_default_id(type, item, to);
    vlk__end_trial(context, &trial, VLK_NO_VALUE);
    if (trial.halted == VLK_ERROR_TOO_DEEP)
        vlk__bind_too_deep(context, VLK_NO_VALUE);
    vlk__check_edits(context, list.doc);
}

static void write_common_forms(vlk__bind_context *context, const vlk__type_info *list,
                               vlk__vector items, vlk_value elements, const vlk_value forms[2])
{
    for (size_t i = 0; i < vlk_size(elements) && !context->halted; i++) {
        void *loaded = vlk__try_loading(context, list->item, vlk_at(elements, i), &(bool){true});
        if (!context->halted)
            add_in_common_form(context, list->item, loaded, forms[0]);
        vlk__delete_object(context->allocator, list->item->table, loaded);
    }
    for (size_t i = 0; i < items.count && !context->halted; i++)
        add_in_common_form(context, list->item, vlk__nth_item(list, items, i), forms[1]);
}

/* Writes nothing but the ids, which takes no loading. Returns false if any has none. */
static bool write_ids(const vlk__type_info *list, vlk__vector items, vlk_value elements,
                      const vlk_value forms[2])
{
    bool is_pointer = list->item->kind == VLK_TABLE_POINTER;
    const vlk__field_info *id = (is_pointer ? list->item->item : list->item)->id;
    if (!id)
        return false;
    bool is_integer = id->type->kind == VLK_TABLE_SCALAR;
    for (size_t i = 0; i < vlk_size(elements); i++) {
        vlk_value written = vlk__pair_of_field(vlk_at(elements, i), id);
        uint64_t integer = 0;
        if (vlk_form_of(written) != VLK_TRUE_VALUE || vlk_is_null(written) ||
            (is_integer && vlk_get(written, id->scalar, &integer) != VLK_OK))
            return false;
        vlk_value to = vlk_pair_text(vlk_push(forms[0]), id->key);
        if (!(is_integer ? vlk_set(to, id->scalar, &integer)
                         : vlk_set_text(to, vlk_get_text(written))))
            return false;
    }
    for (size_t i = 0; i < items.count; i++) {
        const char *item = vlk__nth_item(list, items, i);
        item = is_pointer ? vlk__pointee(list->item->table, item) : item;
        char digits[VLK_ID_ROOM];
        const char *name = item ? vlk__spell_id(id->type->table, item + id->offset, digits) : NULL;
        if (!name)
            return false;
        vlk_value to = vlk_pair_text(vlk_push(forms[1]), id->key);
        if (!(is_integer ? vlk_set(to, id->scalar, item + id->offset) : vlk_set_string(to, name)))
            return false;
    }
    return true;
}

/* ---- Reading the match ---- */

typedef struct item_matcher {
    vlk__comparison comparison;
    const vlk__type_info *type; /* of an item, or of what it points to */
    vlk__subtree before, after; /* in the common form */
    vlk__match match;
} item_matcher;

static bool field_was_replaced(const vlk__field_info *field, vlk_value was, vlk_value is)
{
    vlk_value old = field ? vlk_find_text(was, field->key) : VLK_NO_VALUE;
    vlk_value now = field ? vlk_find_text(is, field->key) : VLK_NO_VALUE;
    return vlk_valid(old) && vlk_valid(now) && !vlk_equal(old, now);
}

/* Something of another derived type, prefab or union case is another thing, unless its id says no.
 */
static bool is_of_other_type(const item_matcher *m, vlk__subtree before, vlk__subtree after)
{
    uint64_t id = vlk__sign_id(&m->comparison, before);
    if (id && id == vlk__sign_id(&m->comparison, after))
        return false;
    vlk_value was = vlk__subtree_value(before);
    vlk_value is = vlk__subtree_value(after);
    if (m->type->kind == VLK_TABLE_UNION)
        return !vlk__text_equal(vlk_name(vlk_at(was, 0)), vlk_name(vlk_at(is, 0)));
    return field_was_replaced(m->type->tag, was, is) ||
           field_was_replaced(m->type->prefab, was, is);
}

/* The item that an element became, or VLK_ABSENT. */
static uint32_t item_of_element(const item_matcher *m, uint32_t index)
{
    vlk__subtree before = vlk__subtree_child(m->before, index);
    uint32_t item = m->match.pairs.partner[0][index];
    if (item == VLK_ABSENT)
        return VLK_ABSENT;
    bool has_extras = before.digest->has_extras || before.digest->comments;
    if (has_extras && !vlk__keeps_extras(&m->match, index))
        return VLK_ABSENT;
    return is_of_other_type(m, before, vlk__subtree_child(m->after, item)) ? VLK_ABSENT : item;
}

/* The matcher never pairs two ids, but names the item that is like no other and differs from an
 * element only by its id. Returns that item, or VLK_ABSENT. */
static uint32_t item_with_new_id(const item_matcher *m, uint32_t index)
{
    vlk__fate fate = m->match.fates[index];
    if (!vlk__is_unpaired(&m->match.pairs, 0, index) || fate.certainty != VLK_MATCH_LIKELY ||
        fate.alternative == VLK_ABSENT || !vlk__is_unpaired(&m->match.pairs, 1, fate.alternative))
        return VLK_ABSENT;
    vlk__element_id was = vlk__id_of(&m->comparison, vlk__subtree_child(m->before, index));
    vlk__element_id is = vlk__id_of(&m->comparison, vlk__subtree_child(m->after, fate.alternative));
    return !was.is_name && vlk__ids_disagree(was, is) ? fate.alternative : VLK_ABSENT;
}

static bool read_origins(item_matcher *m, vlk_value elements, vlk__item_origin *origins)
{
    const vlk__pairing *pairs = &m->match.pairs;
    uint32_t *claims = vlk__scratch_take(&m->comparison.scratch, pairs->count[1], sizeof *claims);
    if (!claims)
        return false;
    for (uint32_t i = 0; i < pairs->count[0]; i++) {
        uint32_t item = item_of_element(m, i);
        item = item == VLK_ABSENT ? item_with_new_id(m, i) : item;
        if (item == VLK_ABSENT)
            continue;
        origins[item].element = claims[item]++ == 0 ? vlk_at(elements, i) : VLK_NO_VALUE;
        origins[item].is_unchanged = vlk__subtree_children(m->before)[i].meaning ==
                                     vlk__subtree_children(m->after)[item].meaning;
    }
    return true;
}

/* The common form has no comments or unknown fields, and the matcher must know who has them. */
static void copy_extras(vlk__digest_tree *common, vlk__subtree written)
{
    vlk__digest *digests = (void *)common->digests.data;
    for (uint32_t i = 0; i < vlk__subtree_count(written); i++) {
        const vlk__digest *from = &vlk__subtree_children(written)[i];
        vlk__digest *to = &digests[digests->first + i];
        to->detail = from->detail;
        to->comments = from->comments;
        to->has_extras = from->has_extras;
    }
}

/* Ids settle the match if they pair all of one side, and none of them comes twice. */
static bool read_origins_by_id(item_matcher *m, vlk_value elements, vlk__item_origin *origins)
{
    const vlk__pairing *pairs = &m->match.pairs;
    uint32_t paired = 0;
    for (uint32_t i = 0; i < pairs->count[1]; i++) {
        if (vlk__is_unpaired(pairs, 1, i))
            continue;
        origins[i].element = vlk_at(elements, pairs->partner[1][i]);
        paired++;
    }
    return (paired == pairs->count[0] || paired == pairs->count[1]) &&
           !vlk__holds_repeats(&m->comparison, m->before) &&
           !vlk__holds_repeats(&m->comparison, m->after);
}

/* Returns whether that settled the match. */
static bool match_forms(vlk__bind_context *context, const vlk__type_info *item, vlk_value elements,
                        const vlk_value forms[2], bool only_ids, vlk__item_origin *origins)
{
    item_matcher m = {.comparison = vlk__start_comparison(context->allocator, VLK_EQUAL_DATA),
                      .type = item->kind == VLK_TABLE_POINTER ? item->item : item};
    m.comparison.id_key = m.type->id ? m.type->id->key.data : NULL;
    m.comparison.without_usual_ids = m.type->id != NULL;
    vlk__digest_tree trees[3] = {{0}};
    m.before = vlk__digest_value(&trees[0], &m.comparison, forms[0]);
    m.after = vlk__digest_value(&trees[1], &m.comparison, forms[1]);
    if (!m.comparison.scratch.failed && !only_ids)
        copy_extras(&trees[0],
                    vlk__digest_known_part(&trees[2], &m.comparison, elements, &trees[0]));
    bool settled = !m.comparison.scratch.failed &&
                   vlk__match_children(&m.comparison, m.before, m.after, &m.match) &&
                   (only_ids ? read_origins_by_id : read_origins)(&m, elements, origins);
    if (m.comparison.scratch.failed)
        vlk__bind_out_of_memory(context, elements);
    vlk__scratch_rewind(&m.comparison.scratch, NULL);
    for (size_t i = 0; i < VLK_COUNT_OF(trees); i++)
        vlk_buffer_free(&trees[i].digests);
    return settled && !context->halted;
}

static bool try_matching_items(vlk__bind_context *context, const vlk__type_info *list,
                               vlk__vector items, vlk_value elements, bool only_ids,
                               vlk__item_origin *origins)
{
    memset(origins, 0, items.count * sizeof *origins);
    vlk_doc *scratch = vlk_doc_new(&(vlk_options){.allocator = *context->allocator});
    const vlk_value forms[2] = {vlk_pair(vlk_root(scratch), "elements"),
                                vlk_pair(vlk_root(scratch), "items")};
    bool is_written = vlk_valid(forms[0]) && vlk_valid(forms[1]);
    if (!is_written)
        vlk__bind_out_of_memory(context, elements);
    else if (only_ids)
        is_written = write_ids(list, items, elements, forms);
    else
        write_common_forms(context, list, items, elements, forms);
    bool settled = is_written && !context->halted &&
                   match_forms(context, list->item, elements, forms, only_ids, origins);
    vlk_doc_free(scratch);
    return settled;
}

VLK_NOINLINE bool vlk__match_items(vlk__bind_context *context, const vlk__type_info *list,
                                   vlk__vector items, vlk_value elements, vlk__item_origin *origins)
{
    return try_matching_items(context, list, items, elements, true, origins) ||
           (!context->halted && try_matching_items(context, list, items, elements, false, origins));
}
