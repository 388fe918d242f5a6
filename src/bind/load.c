/* Loading structs and unions, and choosing the loader for a type. */
#include "bind/load.h"

#include "base/message.h"
#include "bind/unknown.h"
#include "hash/hash.h"
#include "unicode/suggest.h"

static const char *name_of_form(vlk_form form)
{
    switch (form) {
    case VLK_NO_FORM:
        return "an empty {}";
    case VLK_TRUE_VALUE:
        return "a single value";
    case VLK_VALUE_ARRAY:
        return "a list";
    case VLK_PAIR_ARRAY:
        break;
    }
    return "an object";
}

bool vlk__expect_form(vlk__bind_context *context, vlk_value value, vlk_form form)
{
    vlk_form found = vlk_form_of(value);
    if (VLK_LIKELY(found == form) || (found == VLK_NO_FORM && form != VLK_TRUE_VALUE))
        return true;
    vlk__bind_report(context, value, VLK_BIND_WRONG_FORM, NULL, "is %s, not %s",
                     name_of_form(found), name_of_form(form));
    return false;
}

static VLK_COLD void report_repeat(vlk__bind_context *context, vlk_value pair, vlk_value first)
{
    vlk__bind_report(context, pair, VLK_BIND_DUPLICATE_KEY, "remove one of the two",
                     "sets again what :%s: sets", vlk__snippet(vlk_name(first)).string);
}

bool vlk__expect_first(vlk__bind_context *context, vlk_value pairs, vlk_value pair, vlk_text key)
{
    vlk_value first = vlk_find_text(pairs, key);
    if (VLK_LIKELY(vlk_same(first, pair)))
        return true;
    report_repeat(context, pair, first);
    return false;
}

void vlk__report_unknown(vlk__bind_context *context, vlk_value pair, const char *owner,
                         const vlk__field_info *fields, size_t count, vlk__bind_rule rule)
{
    char hint[VLK_HINT_SIZE] = "";
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, vlk_name(pair));
    for (size_t i = 0; i < count; i++)
        vlk__suggest_offer(&suggestion, fields[i].key);
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean :%s:?", suggestion.best.data);
    vlk__bind_report(context, pair, rule, hint, "is not a %s of %s",
                     rule == VLK_BIND_UNKNOWN_FIELD ? "field" : "case", owner);
}

vlk_doc *vlk__read_fragment(vlk__bind_context *context, const char *text, const char *name)
{
    vlk_error error;
    vlk_options options = {.allocator = *context->allocator,
                           .name = name,
                           .max_depth = context->binder->options.max_depth};
    vlk_doc *doc = vlk_read(text, strlen(text), &options, &error);
    if (doc)
        doc->path = ""; /* its name is no file, for paths to start from */
    else
        vlk__bind_forward(context, &error, name, "syntax");
    return doc;
}

/* ---- Structs ---- */

/* The field for a Pair that is out of the table's order, or NULL if it is not to be loaded. */
static VLK_NOINLINE const vlk__field_info *search_fields(vlk__bind_context *context,
                                                         const vlk__type_info *type,
                                                         vlk_value pairs, vlk_value pair)
{
    vlk_text key = vlk_name(pair);
    for (const vlk__field_info *field = type->fields; field < type->fields + type->saved_count;
         field++) {
        if (!vlk__field_accepts_key(field, key))
            continue;
        vlk_value first = vlk__pair_of_field(pairs, field);
        if (vlk_same(first, pair))
            return field;
        report_repeat(context, pair, first);
        return NULL;
    }
    bool is_version = vlk_same(pairs, context->versioned_root) &&
                      vlk__text_is(key, context->binder->options.version_key);
    if (vlk__expect_first(context, pairs, pair, key) && !is_version)
        vlk__report_unknown(context, pair, type->table->name, type->fields, type->saved_count,
                            VLK_BIND_UNKNOWN_FIELD);
    return NULL;
}

static VLK_NOINLINE void check_required(vlk__bind_context *context, const vlk__type_info *type,
                                        vlk_value pairs)
{
    for (const vlk__field_info *field = type->fields; field < type->after_required; field++)
        if (field->required && !vlk_valid(vlk__pair_of_field(pairs, field)))
            vlk__bind_report(context, pairs, VLK_BIND_MISSING_KEY, NULL,
                             "did not contain Pair with key :%s:", field->key.data);
}

static VLK_NOINLINE void check_tag(vlk__bind_context *context, const vlk__type_info *type,
                                   vlk_value tag)
{
    if (vlk__expect_form(context, tag, VLK_TRUE_VALUE) &&
        !vlk__text_is(vlk_get_text(tag), type->table->name))
        vlk__bind_report(context, tag, VLK_BIND_WRONG_TYPE, NULL, "is \"%s\", where a %s is needed",
                         vlk__snippet(vlk_get_text(tag)).string, type->table->name);
}

void vlk__load_field(vlk__bind_context *context, const vlk__type_info *type,
                     const vlk__field_info *field, char *object, vlk_value pair, bool overrides)
{
    if (VLK_UNLIKELY(field == type->tag))
        check_tag(context, type, pair);
    else if (VLK_LIKELY(field != type->prefab))
        vlk__load_object(context, field->type, object + field->offset, pair,
                         (vlk__load_state){field->range, overrides});
}

/* While Pairs come in the order of the table, each field is found by looking ahead, and none can be
 * a duplicate. */
void vlk__load_pairs(vlk__bind_context *context, const vlk__type_info *type, char *object,
                     vlk_value from, vlk__struct_progress next)
{
    const vlk__field_info *end = type->fields + type->saved_count;
    for (size_t count = vlk__fast_size(from); next.index < count; next.index++) {
        vlk_value pair = vlk__fast_at(from, next.index);
        vlk_text key = vlk__fast_name(pair);
        const vlk__field_info *field = next.field;
        while (field < end && !vlk__keys_equal(field->key, key))
            field++;
        if (VLK_UNLIKELY(field >= end)) {
            field = search_fields(context, type, from, pair);
            if (!field)
                continue;
        }
        /* Moving past this field sends a duplicate of it to search_fields, which reports it. */
        next.field = field < next.field ? next.field : field + 1;
        vlk__load_field(context, type, field, object, pair, next.overrides);
    }
    if (!next.overrides && type->after_required != type->fields)
        check_required(context, type, from);
}

static void load_fields(vlk__bind_context *context, vlk__type_info *type, char *object,
                        vlk_value from, bool overrides)
{
    if (type->prefab)
        overrides = vlk__instantiate(context, type, object, vlk__pair_of_field(from, type->prefab),
                                     overrides);
    vlk__load_pairs(context, type, object, from,
                    (vlk__struct_progress){type->fields, 0, overrides});
}

/* ---- Unions ---- */

static VLK_NOINLINE void load_case(vlk__bind_context *context, vlk__type_info *type, char *object,
                                   vlk_value from, bool overrides)
{
    const vlk_table *table = type->table;
    if (vlk_size(from) == 0) {
        vlk__reset_to_defaults(context, type, object, from);
        return;
    }
    if (vlk_size(from) > 1)
        vlk__bind_report(context, from, VLK_BIND_WRONG_COUNT, NULL,
                         "has %zu keys, but a %s has one case at a time", vlk_size(from),
                         table->name);
    vlk_value pair = vlk_at(from, 0);
    const vlk_choice *choice = vlk__choice_named(table, vlk_name(pair));
    if (!choice) {
        vlk__report_unknown(context, pair, table->name, type->fields, type->field_count,
                            VLK_BIND_UNKNOWN_NAME);
        return;
    }
    const vlk__field_info *field = &type->fields[choice - table->choices];
    overrides = overrides && choice == vlk__current_choice(table, object);
    char *value = overrides ? vlk__case_value(table, object, choice)
                            : vlk__emplace_case(context->allocator, table, object, choice);
    if (!value) {
        vlk__bind_out_of_memory(context, pair);
        return;
    }
    if (!overrides)
        vlk__apply_defaults(context, field->type, value, pair);
    vlk__load_object(context, field->type, value, pair, (vlk__load_state){NULL, overrides});
}

/* ---- Any type ---- */

VLK_INLINE bool enter_container(vlk__bind_context *context, vlk_value from, vlk_form form)
{
    return (vlk__fast_form(from) == form || vlk__expect_form(context, from, form)) &&
           vlk__bind_descend(context, from);
}

static VLK_NOINLINE void load_container(vlk__bind_context *context, vlk__type_info *type,
                                        void *object, vlk_value from, vlk__load_state how)
{
    bool is_row = type->kind == VLK_TABLE_ARRAY || type->positional;
    bool of_values = is_row || type->kind == VLK_TABLE_LIST;
    if (!enter_container(context, from, of_values ? VLK_VALUE_ARRAY : VLK_PAIR_ARRAY))
        return;
    if (is_row)
        vlk__load_array(context, type, object, from, how);
    else if (type->kind == VLK_TABLE_STRUCT)
        load_fields(context, type, object, from, how.overrides);
    else if (type->kind == VLK_TABLE_LIST)
        vlk__load_list(context, type, object, from, how);
    else if (type->kind == VLK_TABLE_UNION)
        load_case(context, type, object, from, how.overrides);
    else if (type->kind == VLK_TABLE_PROPERTY)
        vlk__load_property(context, object, from, how.overrides);
    else
        vlk__load_entries(context, type, object, from, how);
    context->depth--;
}

void vlk__load_object(vlk__bind_context *context, vlk__type_info *type, void *object,
                      vlk_value from, vlk__load_state how)
{
    switch (type->kind) {
    case VLK_TABLE_STRING:
        vlk__load_string(context, type->table, object, from);
        break;
    case VLK_TABLE_POINTER:
        vlk__load_pointer(context, type, object, from, how);
        break;
    case VLK_TABLE_ARRAY:
        /* Numbers are read in one call. If that fails, the general loader reports every mistake. */
        if (type->item->kind == VLK_TABLE_SCALAR && context->depth < context->deepest &&
            vlk__load_scalars(type->item, object, type->table->count, from, how.range))
            break;
        load_container(context, type, object, from, how);
        break;
    case VLK_TABLE_STRUCT:
        if (!how.overrides && type->only_pairs && vlk__is_parsed_pairs(from))
            vlk__load_parsed_struct(context, type, object, from);
        else if (type->unknown)
            vlk__load_unknown(context, type, object, from);
        else
            load_container(context, type, object, from, how);
        break;
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_MIXED:
    case VLK_TABLE_UNION:
    case VLK_TABLE_PROPERTY:
        load_container(context, type, object, from, how);
        break;
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_CHARS:
    case VLK_TABLE_BLOB:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
    case VLK_TABLE_TAG:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
    case VLK_TABLE_PREFAB:
    case VLK_TABLE_CUSTOM:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        vlk__load_leaf(context, type, object, from, how.range);
    }
}

/* ---- Trials ---- */

void *vlk__try_loading(vlk__bind_context *context, vlk__type_info *type, vlk_value from,
                       bool *sound)
{
    vlk_log silence = {0};
    vlk__bind_context trial = vlk__begin_trial(context, &silence);
    void *loaded = vlk__new_object(&trial, type, from);
    if (loaded)
        vlk__load_object(&trial, type, loaded, from, (vlk__load_state){NULL, false});
    *sound = trial.errors == 0;
    vlk__end_trial(context, &trial, from);
    return loaded;
}

bool vlk__loads_as(vlk__bind_context *context, vlk__type_info *type, vlk_value from,
                   const void *object)
{
    bool sound = false;
    void *loaded = vlk__try_loading(context, type, from, &sound);
    bool equal = sound && vlk_bind_equal(type->table, loaded, object);
    vlk__delete_object(context->allocator, type->table, loaded);
    return equal;
}
