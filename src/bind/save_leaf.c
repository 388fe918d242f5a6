/* Saving the types that hold no other type. */
#include "base/memory.h"
#include "base/message.h"
#include "bind/load.h"
#include "bind/save.h"
#include "tree/typed.h"

void vlk__save_string(vlk_value to, const char *string)
{
    vlk__make_way(to, VLK_TRUE_VALUE);
    if (string)
        vlk_set_string(to, string);
    else
        vlk_set_null(to);
}

/* A whole number is written bare, as the integer id that it refers to is. */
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

static void save_blob(const vlk_blob *blob, vlk_value to)
{
    vlk__make_way(to, VLK_TRUE_VALUE);
    vlk_set_blob(to, blob->data, blob->size);
}

/* Names that still hold stay where they are. Of the rest, the table's first that fit are added. */
static void save_flags(vlk__job *job, const vlk_table *table, uint64_t bits, vlk_value to)
{
    uint64_t named = 0;
    vlk__make_way(to, VLK_VALUE_ARRAY);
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
    if (vlk__is_new(to))
        vlk_resize(to, 0);
    if (named != bits)
        vlk__object_to(job, to, VLK_BIND_BAD_OBJECT, NULL, "has bits that %s has no name for",
                       table->name);
}

static void save_enum(vlk__job *job, const vlk_table *table, const void *object, vlk_value to)
{
    const vlk_choice *choice = vlk__choice_named(table, vlk_get_text(to));
    if (!choice || vlk__choice_bits(table, choice) != vlk__bits_at(table, object))
        choice = vlk__current_choice(table, object);
    if (choice)
        vlk__save_string(to, choice->name);
    else
        vlk__object_to(job, to, VLK_BIND_BAD_OBJECT, NULL, "has a value that %s has no name for",
                       table->name);
}

static bool already_loads_as(vlk__job *job, vlk__plan *plan, vlk_value from, const void *object)
{
    bool sound = true;
    void *loaded = vlk__try_loading(job, plan, from, &sound);
    bool equal = sound && vlk_bind_equal(plan->table, loaded, object);
    vlk__delete_object(job->allocator, plan->table, loaded);
    return equal;
}

static void save_custom(vlk__job *job, vlk__plan *plan, const void *object, vlk_value to)
{
    if (!vlk__is_new(to) && already_loads_as(job, plan, to, object))
        return;
    if (vlk_reset(to) && !plan->table->codec->save(to, object) && vlk__edits_hold(job, to.doc))
        vlk__object_to(job, to, VLK_BIND_BAD_OBJECT, NULL, "is a %s that its codec cannot save",
                       plan->table->name);
}

static VLK_COLD void report_unsavable_number(vlk__job *job, vlk_type type, const void *number,
                                             vlk_value to, const vlk_note *range)
{
    char digits[VLK_NUMBER_ROOM];
    vlk__print_value(type, number, digits);
    vlk__range_ends ends = vlk__spell_range(range, type);
    vlk__object_to(job, to, VLK_BIND_OUT_OF_RANGE, NULL, "would be %s, which is not from %s to %s",
                   digits, ends.least, ends.most);
}

void vlk__save_leaf(vlk__job *job, vlk__plan *plan, const void *object, vlk_value to,
                    const vlk_note *range)
{
    const vlk_table *table = plan->table;
    switch (plan->kind) {
    case VLK_TABLE_SCALAR:
        if (range && !vlk__within(range, table->scalar, object)) {
            report_unsavable_number(job, table->scalar, object, to, range);
            break;
        }
        vlk__make_way(to, VLK_TRUE_VALUE);
        vlk_set(to, table->scalar, object);
        break;
    case VLK_TABLE_STRING:
    case VLK_TABLE_ASSET:
        vlk__save_string(to, vlk__pointer_at(object));
        break;
    case VLK_TABLE_REFERENCE:
        save_reference(to, vlk__pointer_at(object));
        break;
    case VLK_TABLE_CHARS:
        if (memchr(object, '\0', table->size))
            vlk__save_string(to, object);
        else
            vlk__object_to(job, to, VLK_BIND_BAD_OBJECT, NULL, "is a %s without a NUL",
                           table->name);
        break;
    case VLK_TABLE_BLOB:
        save_blob(object, to);
        break;
    case VLK_TABLE_ENUM:
        save_enum(job, table, object, to);
        break;
    case VLK_TABLE_FLAGS:
        save_flags(job, table, vlk__bits_at(table, object), to);
        break;
    case VLK_TABLE_CUSTOM:
        save_custom(job, plan, object, to);
        break;
    default:
        vlk__object_to(job, to, VLK_BIND_BAD_ARGUMENT, NULL, "cannot be saved from a %s",
                       table->name);
    }
}
