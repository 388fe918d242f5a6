/* Loading the types that contain no other type: numbers, strings, enums, references and the like.
 */
#include "base/message.h"
#include "bind/load.h"
#include "bind/paths.h"
#include "tree/node.h"
#include "unicode/suggest.h"

static VLK_COLD void report_scalar(vlk__bind_context *context, vlk_type type, void *object,
                                   vlk_value from, const vlk_note *range)
{
    if (context->halted)
        return;
    if (!vlk_ex_get(vlk_explore_value(from, context->log), type, object)) {
        context->errors++;
    } else if (range) {
        vlk__range_ends ends = vlk__spell_range(range, type);
        vlk__bind_report(context, from, VLK_BIND_OUT_OF_RANGE, NULL,
                         "is %s, which is not from %s to %s",
                         vlk__snippet(vlk_get_text(from)).string, ends.least, ends.most);
    }
}

bool vlk__load_scalars(const vlk__type_info *item, char *items, size_t count, vlk_value from,
                       const vlk_note *range)
{
    if (vlk_get_array(from, item->table->scalar, items, count) != VLK_OK)
        return false;
    for (size_t i = 0; range && i < count; i++)
        if (!vlk__within(range, item->table->scalar, items + i * item->size))
            return false;
    return true;
}

/* Whether the Value is text that a C string, or with `any_text` another string, can hold. */
static bool expect_c_string(vlk__bind_context *context, vlk_value from, vlk_text text,
                            bool any_text)
{
    if (text.size == 0) {
        if (!vlk__expect_form(context, from, VLK_TRUE_VALUE))
            return false;
        if (!vlk__text_failed(from.doc, vlk__resolve(from.doc, from.ref), text))
            return true;
        vlk__bind_out_of_memory(context, from);
        return false;
    }
    if (any_text || VLK_LIKELY(!memchr(text.data, '\0', text.size)))
        return true;
    vlk__bind_report(context, from, VLK_BIND_WRONG_TYPE, NULL,
                     "holds U+0000, which a C string cannot");
    return false;
}

void vlk__load_string(vlk__bind_context *context, const vlk_table *table, void *place,
                      vlk_value from)
{
    if (vlk__fast_form(from) != VLK_TRUE_VALUE) {
        vlk__expect_form(context, from, VLK_TRUE_VALUE);
        return;
    }
    vlk_text text = vlk_ex_text((vlk_explorer){from.doc, context->log, from.ref});
    bool any_text = table->kind == VLK_TABLE_STRING && vlk__operations(table)->set_text;
    if (expect_c_string(context, from, text, any_text) &&
        !vlk__store_text(context->allocator, table, place,
                         vlk__fast_is_null(from) ? (vlk_text){NULL, 0} : text))
        vlk__bind_out_of_memory(context, from);
}

static bool expect_not_null(vlk__bind_context *context, const vlk_table *table, vlk_value from)
{
    if (!vlk_is_null(from))
        return true;
    vlk__bind_report(context, from, VLK_BIND_WRONG_TYPE, NULL, "is null, which a %s cannot be",
                     table->name);
    return false;
}

static void load_chars(vlk__bind_context *context, const vlk_table *table, char *object,
                       vlk_value from)
{
    vlk_text text = vlk_get_text(from);
    if (!expect_c_string(context, from, text, false) || !expect_not_null(context, table, from))
        return;
    if (text.size >= table->size) {
        vlk__bind_report(context, from, VLK_BIND_OUT_OF_RANGE, NULL,
                         "is %zu bytes long, and a %s holds %zu", text.size, table->name,
                         table->size - 1);
        return;
    }
    memcpy(object, text.data, text.size);
    memset(object + text.size, 0, table->size - text.size);
}

static void load_blob(vlk__bind_context *context, const vlk_table *table, vlk_blob *blob,
                      vlk_value from)
{
    size_t size = 0;
    if (!vlk__expect_form(context, from, VLK_TRUE_VALUE))
        return;
    if (vlk_get_blob(from, NULL, 0, &size) != VLK_OK) {
        vlk__bind_report(context, from, VLK_BIND_WRONG_TYPE,
                         "write \"base64:\", then groups of four, padded with =", "is not a blob");
        return;
    }
    vlk__clear_object(context->allocator, table, blob);
    blob->data = size > 0 ? vlk__bind_allocate_array(context, 1, size, from) : NULL;
    blob->size = blob->data ? size : 0;
    vlk_get_blob(from, blob->data, blob->size, &size);
}

static VLK_COLD void report_choice(vlk__bind_context *context, const vlk_table *table,
                                   vlk_value from)
{
    char hint[VLK_HINT_SIZE];
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, vlk_get_text(from));
    vlk__sink names = vlk__sink_start(hint, sizeof hint);
    for (size_t i = 0; i < table->count; i++) {
        vlk_text name = vlk__text(table->choices[i].name);
        vlk_text lead = vlk__text(i == 0 ? "write one of " : ", ");
        vlk__suggest_offer(&suggestion, name);
        vlk__sink_put(&names, lead.data, lead.size);
        vlk__sink_put(&names, name.data, name.size);
    }
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean \"%s\"?", suggestion.best.data);
    vlk__bind_report(context, from, VLK_BIND_UNKNOWN_NAME,
                     suggestion.best.data || names.size < sizeof hint ? hint : NULL,
                     "is \"%s\", which is not a name of %s",
                     vlk__snippet(vlk_get_text(from)).string, table->name);
}

static uint64_t bits_named(vlk__bind_context *context, const vlk_table *table, vlk_value from)
{
    if (!vlk__expect_form(context, from, VLK_TRUE_VALUE))
        return 0;
    const vlk_choice *choice = vlk__choice_named(table, vlk_get_text(from));
    if (!choice)
        report_choice(context, table, from);
    return choice ? vlk__choice_bits(table, choice) : 0;
}

static void load_flags(vlk__bind_context *context, const vlk_table *table, void *object,
                       vlk_value from)
{
    if (!vlk__expect_form(context, from, VLK_VALUE_ARRAY))
        return;
    uint64_t bits = 0;
    for (size_t i = 0; i < vlk_size(from); i++)
        bits |= bits_named(context, table, vlk_at(from, i));
    vlk__put_bits(table, object, bits);
}

static void load_named_pointer(vlk__bind_context *context, const vlk_table *table, char *object,
                               vlk_value from)
{
    const vlk_binder_options *options = &context->binder->options;
    size_t errors = context->errors;
    vlk__load_string(context, table, object, from);
    const char *name = vlk__text_at(table, object).data;
    void *target = NULL;
    if (table->kind == VLK_TABLE_ASSET && name && options->find_asset &&
        context->errors == errors && !context->halted && !context->is_trial) {
        target = options->find_asset(options->context, table, name, vlk__file_of(from));
        if (!target)
            vlk__bind_report(context, from, VLK_BIND_MISSING_ASSET, NULL,
                             "is \"%s\", and there is no such %s",
                             vlk__snippet(vlk__text(name)).string, table->name);
    }
    vlk__put_pointer(vlk__target_place(table, object), target);
}

static void load_custom(vlk__bind_context *context, const vlk_table *table, void *object,
                        vlk_value from)
{
    if (context->halted)
        return;
    size_t logged = context->log ? context->log->count : 0;
    vlk__clear_object(context->allocator, table, object);
    const vlk_operations *own = vlk__operations(table);
    vlk_explorer explorer = vlk_explore_value(from, context->log);
    bool loaded = own->load ? own->load(table, explorer, object, context->allocator)
                            : table->codec->load(explorer, object, context->allocator);
    if (!loaded && !own->destroy)
        memset(object, 0, table->size);
    if (context->log && context->log->count > logged)
        context->errors++;
    else if (!loaded)
        vlk__bind_report(context, from, VLK_BIND_WRONG_TYPE, NULL, "does not read as a %s",
                         table->name);
}

static VLK_NOINLINE void load_non_scalar(vlk__bind_context *context, const vlk_table *table,
                                         void *object, vlk_value from)
{
    switch (table->kind) {
    case VLK_TABLE_CHARS:
        load_chars(context, table, object, from);
        break;
    case VLK_TABLE_BLOB:
        load_blob(context, table, object, from);
        break;
    case VLK_TABLE_ENUM:
        vlk__put_bits(table, object, bits_named(context, table, from));
        break;
    case VLK_TABLE_FLAGS:
        load_flags(context, table, object, from);
        break;
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
        load_named_pointer(context, table, object, from);
        break;
    case VLK_TABLE_CUSTOM:
        load_custom(context, table, object, from);
        break;
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_STRING:
    case VLK_TABLE_ARRAY:
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_STRUCT:
    case VLK_TABLE_UNION:
    case VLK_TABLE_POINTER:
    case VLK_TABLE_MIXED:
    case VLK_TABLE_TAG:
    case VLK_TABLE_PREFAB:
    case VLK_TABLE_PROPERTY:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        vlk__bind_report(context, from, VLK_BIND_BAD_ARGUMENT, NULL, "cannot be loaded into a %s",
                         table->name);
    }
}

void vlk__load_leaf(vlk__bind_context *context, const vlk__type_info *type, void *object,
                    vlk_value from, const vlk_note *range)
{
    vlk_type scalar = type->table->scalar;
    if (type->kind != VLK_TABLE_SCALAR)
        load_non_scalar(context, type->table, object, from);
    else if (vlk_get(from, scalar, object) != VLK_OK ||
             (range && !vlk__within(range, scalar, object)))
        report_scalar(context, scalar, object, from, range);
}
