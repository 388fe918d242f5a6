/* Saving the types that contain no other type: numbers, strings, enums, references and the like. */
#include "base/memory.h"
#include "base/message.h"
#include "bind/load.h"
#include "bind/save.h"
#include "tree/node.h"
#include "tree/typed.h"

/* The setters leave an equal Value alone too, but only after making a .vlkb document editable,
 * which is costly, and impossible for one that was opened in place. So these compare first. */

bool vlk__holds_scalar(vlk_value value, vlk_type type, const void *scalar)
{
    return vlk_form_of(value) == VLK_TRUE_VALUE &&
           vlk__reads_as(value.doc, vlk__resolve(value.doc, value.ref), type, scalar);
}

bool vlk__holds_text(vlk_value value, vlk_text text)
{
    if (vlk_is_null(value))
        return !text.data;
    return text.data && vlk_form_of(value) == VLK_TRUE_VALUE &&
           vlk__text_equal(vlk_get_text(value), text);
}

void vlk__save_scalar(vlk_value to, vlk_type type, const void *from)
{
    if (vlk__holds_scalar(to, type, from))
        return;
    vlk__reset_other_form(to, VLK_TRUE_VALUE);
    vlk_set(to, type, from);
}

void vlk__save_text(vlk_value to, vlk_text text)
{
    if (vlk__holds_text(to, text))
        return;
    vlk__reset_other_form(to, VLK_TRUE_VALUE);
    if (text.data)
        vlk_set_text(to, text);
    else
        vlk_set_null(to);
}

void vlk__save_string(vlk_value to, const char *string)
{
    vlk__save_text(to, (vlk_text){string, string ? strlen(string) : 0});
}

/* A string with its own operations may hold null and empty text alike. */
static void save_bound_text(vlk__bind_context *context, vlk__type_info *type, const void *object,
                            vlk_value to)
{
    vlk_text text = vlk__text_at(type->table, object);
    if (!type->managed || text.size > 0 || vlk__holds_text(to, text) ||
        vlk_form_of(to) != VLK_TRUE_VALUE || !vlk__loads_as(context, type, to, object))
        vlk__save_text(to, text);
}

/* An integer is written bare, like the integer id that it refers to. */
static void save_reference(vlk_value to, const char *id)
{
    size_t digits = id ? strspn(id, "0123456789") : 0;
    bool is_number = digits > 0 && digits < 20 && !id[digits] && (id[0] != '0' || digits == 1);
    if (!is_number || vlk__text_is(vlk_get_text(to), id)) {
        vlk__save_string(to, id);
        return;
    }
    uint64_t number = 0;
    for (; *id; id++)
        number = number * 10 + (uint64_t)(*id - '0');
    vlk_reset(to);
    vlk_set_uint(to, number);
}

/* Names whose bits are still set stay where they are. Other bits get names in the table's order. */
static void save_flags(vlk__bind_context *context, const vlk_table *table, uint64_t bits,
                       vlk_value to, bool fresh)
{
    uint64_t named = 0;
    fresh |= vlk__reset_other_form(to, VLK_VALUE_ARRAY);
    for (size_t i = vlk_size(to); i-- > 0;) {
        const vlk_choice *choice = vlk__choice_named(table, vlk_get_text(vlk_at(to, i)));
        if (choice && !(vlk__choice_bits(table, choice) & ~bits))
            named |= vlk__choice_bits(table, choice);
        else
            vlk_remove(vlk_at(to, i));
    }
    for (size_t i = 0; i < table->count; i++) {
        uint64_t flag = vlk__choice_bits(table, &table->choices[i]);
        if (!(flag & ~bits) && flag & ~named) {
            vlk_set_string(vlk_push(to), table->choices[i].name);
            named |= flag;
        }
    }
    if (fresh && vlk_size(to) == 0)
        vlk_resize(to, 0);
    if (named != bits)
        vlk__bind_report(context, to, VLK_BIND_BAD_OBJECT, NULL, "has bits that %s has no name for",
                         table->name);
}

static void save_enum(vlk__bind_context *context, const vlk_table *table, const void *object,
                      vlk_value to)
{
    const vlk_choice *choice = vlk__choice_named(table, vlk_get_text(to));
    if (!choice || vlk__choice_bits(table, choice) != vlk__bits_at(table, object))
        choice = vlk__current_choice(table, object);
    if (choice)
        vlk__save_string(to, choice->name);
    else
        vlk__bind_report(context, to, VLK_BIND_BAD_OBJECT, NULL,
                         "has a value that %s has no name for", table->name);
}

static void save_blob(vlk__bind_context *context, vlk__type_info *type, const vlk_blob *blob,
                      vlk_value to)
{
    if (vlk_form_of(to) == VLK_TRUE_VALUE && vlk__loads_as(context, type, to, blob))
        return;
    vlk__reset_other_form(to, VLK_TRUE_VALUE);
    vlk_set_blob(to, blob->data, blob->size);
}

static void save_custom(vlk__bind_context *context, vlk__type_info *type, const void *object,
                        vlk_value to, bool fresh)
{
    if (!fresh && vlk__loads_as(context, type, to, object))
        return;
    const vlk_table *table = type->table;
    const vlk_operations *own = vlk__operations(table);
    if (vlk_reset(to) &&
        !(own->save ? own->save(table, to, object) : table->codec->save(to, object)) &&
        vlk__check_edits(context, to.doc))
        vlk__bind_report(context, to, VLK_BIND_BAD_OBJECT, NULL,
                         "is a %s that its codec cannot save", type->table->name);
}

static VLK_COLD void report_unsavable_number(vlk__bind_context *context, vlk_type type,
                                             const void *number, vlk_value to,
                                             const vlk_note *range)
{
    char digits[VLK_NUMBER_ROOM];
    vlk__print_value(type, number, digits);
    vlk__range_ends ends = vlk__spell_range(range, type);
    vlk__bind_report(context, to, VLK_BIND_OUT_OF_RANGE, NULL,
                     "would be %s, which is not from %s to %s", digits, ends.least, ends.most);
}

void vlk__save_leaf(vlk__bind_context *context, vlk__type_info *type, const void *object,
                    vlk_value to, vlk__save_state how)
{
    const vlk_table *table = type->table;
    switch (type->kind) {
    case VLK_TABLE_SCALAR:
        if (how.range && !vlk__within(how.range, table->scalar, object))
            report_unsavable_number(context, table->scalar, object, to, how.range);
        else
            vlk__save_scalar(to, table->scalar, object);
        break;
    case VLK_TABLE_STRING:
    case VLK_TABLE_ASSET:
        save_bound_text(context, type, object, to);
        break;
    case VLK_TABLE_REFERENCE:
        save_reference(to, vlk__text_at(table, object).data);
        break;
    case VLK_TABLE_CHARS:
        if (memchr(object, '\0', table->size))
            vlk__save_string(to, object);
        else
            vlk__bind_report(context, to, VLK_BIND_BAD_OBJECT, NULL, "is a %s without a NUL",
                             table->name);
        break;
    case VLK_TABLE_BLOB:
        save_blob(context, type, object, to);
        break;
    case VLK_TABLE_ENUM:
        save_enum(context, table, object, to);
        break;
    case VLK_TABLE_FLAGS:
        save_flags(context, table, vlk__bits_at(table, object), to, how.fresh);
        break;
    case VLK_TABLE_CUSTOM:
        save_custom(context, type, object, to, how.fresh);
        break;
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
        vlk__bind_report(context, to, VLK_BIND_BAD_ARGUMENT, NULL, "cannot be saved from a %s",
                         table->name);
    }
}
