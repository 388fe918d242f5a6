/* Loading structs and unions, and choosing the loader for a type. */
#include "bind/load.h"

#include "base/message.h"
#include "hash/hash.h"
#include "unicode/suggest.h"

static const char *name_of_form(vlk_form form)
{
    if (form == VLK_NO_FORM)
        return "an empty {}";
    if (form == VLK_TRUE_VALUE)
        return "a TrueValue";
    return form == VLK_VALUE_ARRAY ? "a ValueArray" : "a PairArray";
}

bool vlk__expect_form(vlk__job *job, vlk_value value, vlk_form form)
{
    vlk_form found = vlk_form_of(value);
    if (VLK_LIKELY(found == form) || (found == VLK_NO_FORM && form != VLK_TRUE_VALUE))
        return true;
    vlk__object_to(job, value, VLK_BIND_WRONG_FORM, NULL, "is %s, not %s", name_of_form(found),
                   name_of_form(form));
    return false;
}

static VLK_COLD void report_repeat(vlk__job *job, vlk_value pair, vlk_value first)
{
    vlk__object_to(job, pair, VLK_BIND_DUPLICATE_KEY, "remove one of the two",
                   "sets again what :%s: sets", vlk__snippet(vlk_name(first)).string);
}

bool vlk__expect_first(vlk__job *job, vlk_value pairs, vlk_value pair, vlk_text key)
{
    vlk_value first = vlk_find_text(pairs, key);
    if (VLK_LIKELY(vlk_same(first, pair)))
        return true;
    report_repeat(job, pair, first);
    return false;
}

void vlk__report_unknown(vlk__job *job, vlk_value pair, const char *owner, const vlk__slot *slots,
                         size_t count, vlk__bind_rule rule)
{
    char hint[VLK_HINT_SIZE] = "";
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, vlk_name(pair));
    for (size_t i = 0; i < count; i++)
        vlk__suggest_offer(&suggestion, slots[i].key);
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean :%s:?", suggestion.best.data);
    vlk__object_to(job, pair, rule, hint, "is not a %s of %s",
                   rule == VLK_BIND_UNKNOWN_FIELD ? "field" : "case", owner);
}

vlk_doc *vlk__read_fragment(vlk__job *job, const char *text, const char *name)
{
    vlk_error error;
    vlk_options options = {
        .allocator = *job->allocator, .name = name, .max_depth = job->binder->options.max_depth};
    vlk_doc *doc = vlk_read(text, strlen(text), &options, &error);
    if (doc)
        doc->path = ""; /* its name is no file, for paths to start from */
    else
        vlk__job_relay(job, &error, name, "syntax");
    return doc;
}

/* ---- Structs ---- */

/* The slot for a Pair that is out of the table's order, or NULL if it is not to be loaded. */
static VLK_NOINLINE const vlk__slot *search_slots(vlk__job *job, const vlk__plan *plan,
                                                  vlk_value pairs, vlk_value pair)
{
    vlk_text key = vlk_name(pair);
    for (const vlk__slot *slot = plan->slots; slot < plan->slots + plan->saved_count; slot++) {
        if (!vlk__slot_answers_to(slot, key))
            continue;
        vlk_value first = vlk__pair_of_slot(pairs, slot);
        if (vlk_same(first, pair))
            return slot;
        report_repeat(job, pair, first);
        return NULL;
    }
    bool is_version =
        vlk_same(pairs, job->versioned_root) && vlk__text_is(key, job->binder->options.version_key);
    if (vlk__expect_first(job, pairs, pair, key) && !is_version)
        vlk__report_unknown(job, pair, plan->table->name, plan->slots, plan->saved_count,
                            VLK_BIND_UNKNOWN_FIELD);
    return NULL;
}

static VLK_NOINLINE void check_required(vlk__job *job, const vlk__plan *plan, vlk_value pairs)
{
    for (const vlk__slot *slot = plan->slots; slot < plan->after_required; slot++)
        if (slot->required && !vlk_valid(vlk__pair_of_slot(pairs, slot)))
            vlk__object_to(job, pairs, VLK_BIND_MISSING_KEY, NULL,
                           "did not contain Pair with key :%s:", slot->key.data);
}

static VLK_NOINLINE void check_tag(vlk__job *job, const vlk__plan *plan, vlk_value tag)
{
    if (vlk__expect_form(job, tag, VLK_TRUE_VALUE) &&
        !vlk__text_is(vlk_get_text(tag), plan->table->name))
        vlk__object_to(job, tag, VLK_BIND_WRONG_TYPE, NULL, "is \"%s\", where a %s is needed",
                       vlk__snippet(vlk_get_text(tag)).string, plan->table->name);
}

void vlk__load_field(vlk__job *job, const vlk__plan *plan, const vlk__slot *slot, char *object,
                     vlk_value pair, bool overrides)
{
    if (VLK_UNLIKELY(slot == plan->tag))
        check_tag(job, plan, pair);
    else if (VLK_LIKELY(slot != plan->prefab))
        vlk__load_object(job, slot->plan, object + slot->offset, pair,
                         (vlk__loading){slot->range, overrides});
}

/* While Pairs come in the table's order, each is found by looking ahead, and none can be a repeat.
 */
void vlk__load_pairs(vlk__job *job, const vlk__plan *plan, char *object, vlk_value from,
                     vlk__resume next)
{
    const vlk__slot *end = plan->slots + plan->saved_count;
    for (size_t count = vlk__peek_size(from); next.index < count; next.index++) {
        vlk_value pair = vlk__peek_at(from, next.index);
        vlk_text key = vlk__peek_name(pair);
        const vlk__slot *slot = next.slot;
        while (slot < end && !vlk__keys_equal(slot->key, key))
            slot++;
        if (VLK_UNLIKELY(slot >= end)) {
            slot = search_slots(job, plan, from, pair);
            if (!slot)
                continue;
        }
        /* Passing this slot is what keeps a later Pair from repeating it unseen. */
        next.slot = slot < next.slot ? next.slot : slot + 1;
        vlk__load_field(job, plan, slot, object, pair, next.overrides);
    }
    if (!next.overrides && plan->after_required != plan->slots)
        check_required(job, plan, from);
}

static void load_fields(vlk__job *job, vlk__plan *plan, char *object, vlk_value from,
                        bool overrides)
{
    if (plan->prefab)
        overrides =
            vlk__instantiate(job, plan, object, vlk__pair_of_slot(from, plan->prefab), overrides);
    vlk__load_pairs(job, plan, object, from, (vlk__resume){plan->slots, 0, overrides});
}

/* ---- Unions ---- */

static VLK_NOINLINE void load_case(vlk__job *job, vlk__plan *plan, char *object, vlk_value from,
                                   bool overrides)
{
    const vlk_table *table = plan->table;
    if (vlk_size(from) == 0) {
        vlk__clear_object(job->allocator, table, object);
        vlk__fill_defaults(job, plan, object, from);
        return;
    }
    if (vlk_size(from) > 1)
        vlk__object_to(job, from, VLK_BIND_WRONG_COUNT, NULL,
                       "has %zu Pairs, but a %s has one case at a time", vlk_size(from),
                       table->name);
    vlk_value pair = vlk_at(from, 0);
    const vlk_choice *choice = vlk__choice_named(table, vlk_name(pair));
    if (!choice) {
        vlk__report_unknown(job, pair, table->name, plan->slots, plan->slot_count,
                            VLK_BIND_UNKNOWN_NAME);
        return;
    }
    const vlk__slot *slot = &plan->slots[choice - table->choices];
    overrides = overrides && choice == vlk__current_choice(table, object);
    if (!overrides) {
        vlk__clear_object(job->allocator, table, object);
        vlk__put_bits(table, object, vlk__choice_bits(table, choice));
        vlk__fill_defaults(job, slot->plan, object + slot->offset, pair);
    }
    vlk__load_object(job, slot->plan, object + slot->offset, pair, (vlk__loading){NULL, overrides});
}

/* ---- Any type ---- */

VLK_INLINE bool enter_container(vlk__job *job, vlk_value from, vlk_form form)
{
    return (vlk__peek_form(from) == form || vlk__expect_form(job, from, form)) &&
           vlk__job_descend(job, from);
}

static VLK_NOINLINE void load_container(vlk__job *job, vlk__plan *plan, void *object,
                                        vlk_value from, vlk__loading how)
{
    bool of_values = plan->kind == VLK_TABLE_ARRAY || plan->kind == VLK_TABLE_LIST;
    if (!enter_container(job, from, of_values ? VLK_VALUE_ARRAY : VLK_PAIR_ARRAY))
        return;
    if (plan->kind == VLK_TABLE_STRUCT)
        load_fields(job, plan, object, from, how.overrides);
    else if (plan->kind == VLK_TABLE_ARRAY)
        vlk__load_array(job, plan, object, from, how);
    else if (plan->kind == VLK_TABLE_LIST)
        vlk__load_list(job, plan, object, from, how);
    else if (plan->kind == VLK_TABLE_UNION)
        load_case(job, plan, object, from, how.overrides);
    else if (plan->kind == VLK_TABLE_PROPERTY)
        vlk__load_property(job, object, from, how.overrides);
    else
        vlk__load_entries(job, plan, object, from, how);
    job->depth--;
}

void vlk__load_object(vlk__job *job, vlk__plan *plan, void *object, vlk_value from,
                      vlk__loading how)
{
    switch (plan->kind) {
    case VLK_TABLE_STRING:
        vlk__load_string(job, object, from);
        break;
    case VLK_TABLE_POINTER:
        vlk__load_pointer(job, plan, object, from, how);
        break;
    case VLK_TABLE_ARRAY:
        /* A vector is read in one call. If that fails, the long way finds every mistake. */
        if (plan->item->kind == VLK_TABLE_SCALAR && job->depth < job->deepest &&
            vlk__load_scalars(plan->item, object, plan->table->count, from, how.range))
            break;
        load_container(job, plan, object, from, how);
        break;
    case VLK_TABLE_STRUCT:
        if (!how.overrides && !plan->prefab && vlk__is_parsed_pairs(from))
            vlk__load_parsed_struct(job, plan, object, from);
        else
            load_container(job, plan, object, from, how);
        break;
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_MIXED:
    case VLK_TABLE_UNION:
    case VLK_TABLE_PROPERTY:
        load_container(job, plan, object, from, how);
        break;
    default:
        vlk__load_leaf(job, plan, object, from, how.range);
    }
}
