/* Adds a Value at each place that a path selects. Where the path could mean two places, it stops.
 */
#include "base/memory.h"
#include "select/edit.h"
#include "token/tokenizer.h"
#include "tree/edit.h"

static vlk__add_result refuse_addition(vlk__addition *addition, vlk_value culprit,
                                       vlk__add_result result)
{
    addition->culprit = culprit;
    return result;
}

static vlk__add_result fill_addition(vlk__addition *addition, vlk_value added, vlk_value like)
{
    bool filled = vlk_valid(added) &&
                  addition->fill(addition->context, added, vlk_valid(like) ? like : added);
    return filled && !vlk_doc_error(added.doc) ? VLK_ADD_DONE : VLK_ADD_STOPPED;
}

static bool is_list_value(vlk_value value)
{
    return vlk_form_of(value) == VLK_VALUE_ARRAY;
}

/* Whether it is a list that starts with something other than a list. */
static bool is_flat_list(vlk_value value)
{
    return is_list_value(value) && vlk_size(value) > 0 && !is_list_value(vlk_at(value, 0));
}

/* The last element, if all of them are like it; otherwise an invalid handle. */
static vlk_value typical_element(vlk_value list)
{
    vlk_value last = vlk_at(list, vlk_size(list) - 1);
    for (size_t i = 0; i < vlk_size(list); i++) {
        vlk_value element = vlk_at(list, i);
        if (vlk_form_of(element) != vlk_form_of(last) ||
            vlk_is_quoted(element) != vlk_is_quoted(last))
            return (vlk_value){0};
    }
    return last;
}

static vlk__add_result add_element_at(vlk__addition *addition, vlk_value list, size_t index)
{
    vlk_value like = typical_element(list);
    addition->new_elements++;
    return fill_addition(addition, vlk_insert(list, index, NULL), like);
}

static vlk__add_result meet_existing(vlk__addition *addition, vlk_value existing)
{
    if (addition->mode != VLK_ADD_IF_MISSING)
        return refuse_addition(addition, existing, VLK_ADD_EXISTS);
    addition->passed_over++;
    return VLK_ADD_DONE;
}

static vlk__add_result add_pairs_of_value(vlk__addition *addition, vlk_value object)
{
    vlk__add_result result = VLK_ADD_DONE;
    for (size_t i = 0; i < vlk_size(addition->value) && result == VLK_ADD_DONE; i++) {
        vlk_value pair = vlk_at(addition->value, i);
        vlk_value existing = vlk_find_text(object, vlk_name(pair));
        addition->new_pairs += !vlk_valid(existing);
        if (vlk_valid(existing))
            result = meet_existing(addition, existing);
        else if (!vlk_copy(vlk_pair_text(object, vlk_name(pair)), pair))
            result = VLK_ADD_STOPPED;
    }
    return result;
}

/* For a Value that the whole path leads to. */
static vlk__add_result add_inside(vlk__addition *addition, vlk_value target)
{
    vlk_form form = vlk_form_of(target);
    bool takes_elements = form == VLK_VALUE_ARRAY || form == VLK_NO_FORM;
    if (addition->mode == VLK_ADD_APPEND)
        return takes_elements ? add_element_at(addition, target, vlk_size(target))
                              : refuse_addition(addition, target, VLK_ADD_NO_LIST);
    bool gives_pairs = vlk_form_of(addition->value) == VLK_PAIR_ARRAY;
    if (gives_pairs && form == VLK_NO_FORM && vlk_doc_style(target.doc) == VLK_STYLE_VARKOR)
        return refuse_addition(addition, target, VLK_ADD_ELEMENT_OR_PAIRS);
    if (gives_pairs && (form == VLK_PAIR_ARRAY || form == VLK_NO_FORM))
        return add_pairs_of_value(addition, target);
    if (!takes_elements || addition->mode == VLK_ADD_IF_MISSING)
        return meet_existing(addition, target);
    if (is_list_value(addition->value) && is_flat_list(target))
        return refuse_addition(addition, target, VLK_ADD_ELEMENT_OR_LIST);
    return add_element_at(addition, target, vlk_size(target));
}

static vlk__add_result add_at_key(vlk__addition *addition, vlk_value parent, vlk_text key)
{
    if (vlk_form_of(parent) == VLK_TRUE_VALUE || is_list_value(parent))
        return VLK_ADD_DONE;
    vlk_value existing = vlk_find_text(parent, key);
    if (vlk_valid(existing))
        return addition->mode == VLK_ADD_IF_MISSING ? meet_existing(addition, existing)
                                                    : add_inside(addition, existing);
    addition->new_pairs++;
    return fill_addition(addition, vlk_pair_text(parent, key), (vlk_value){0});
}

static vlk__add_result add_at_index(vlk__addition *addition, vlk_value parent, size_t index)
{
    vlk_value existing = vlk_at(parent, index);
    if (vlk_form_of(parent) == VLK_TRUE_VALUE || vlk_form_of(parent) == VLK_PAIR_ARRAY)
        return vlk_valid(existing) ? add_inside(addition, existing) : VLK_ADD_DONE;
    if (index > vlk_size(parent))
        return refuse_addition(addition, parent, VLK_ADD_TOO_SHORT);
    if (vlk_valid(existing) && addition->mode == VLK_ADD_IF_MISSING)
        return add_inside(addition, existing);
    if (is_list_value(existing) && !(is_list_value(addition->value) && is_flat_list(existing)))
        return refuse_addition(addition, existing, VLK_ADD_INSIDE_OR_BEFORE);
    return add_element_at(addition, parent, index);
}

static vlk__add_result add_before(vlk__addition *addition, const vlk_value *element, bool is_first)
{
    vlk_value list = vlk_parent(*element);
    if (!is_list_value(list))
        return refuse_addition(addition, *element, VLK_ADD_NO_ELEMENT);
    if (!is_first && vlk_same(list, vlk_parent(element[-1])))
        return refuse_addition(addition, *element, VLK_ADD_SEVERAL_IN_LIST);
    return add_element_at(addition, list, vlk_index(*element));
}

static bool decode_step_key(vlk__step step, vlk_buffer *key)
{
    if (step.kind != VLK_STEP_ESCAPED_KEY)
        return vlk__buffer_append(key, step.key.data, step.key.size);
    const char *end = step.key.data + step.key.size;
    for (const char *at = step.key.data; at < end;) {
        vlk__character character = vlk__read_character(at, end, '"');
        if (!vlk__buffer_append(key, character.bytes, character.size))
            return false;
        at += character.taken;
    }
    return true;
}

vlk__add_result vlk__add_selected(vlk_value from, vlk_text path, vlk__addition *addition)
{
    vlk_text above = path;
    vlk__selector last = vlk__take_last_selector(&above);
    /* A last key or index names the new Value, and so need not lead anywhere yet. */
    bool names_new = last.kind == VLK_SELECTOR_STEP && addition->mode != VLK_ADD_APPEND &&
                     addition->mode != VLK_ADD_BEFORE;
    vlk_buffer key = {.allocator = from.doc->allocator};
    vlk_selection found = {0};
    vlk__add_result result = VLK_ADD_DONE;
    if (!decode_step_key(last.step, &key) ||
        !vlk__select(from, names_new ? above : path, &found, NULL)) {
        vlk__edit_lacks_memory(from);
        result = VLK_ADD_STOPPED;
    }
    for (size_t i = 0; i < found.count && result == VLK_ADD_DONE; i++) {
        if (addition->mode == VLK_ADD_BEFORE)
            result = add_before(addition, &found.values[i], i == 0);
        else if (!names_new)
            result = add_inside(addition, found.values[i]);
        else if (last.step.kind == VLK_STEP_INDEX)
            result = add_at_index(addition, found.values[i], last.step.index);
        else
            result = add_at_key(addition, found.values[i], (vlk_text){key.data, key.size});
    }
    vlk_selection_free(&found);
    vlk_buffer_free(&key);
    return result;
}
