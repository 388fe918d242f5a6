/* vlk_bind_equal: comparing the saved members of two objects. */
#include "bind/elements.h"

#include <math.h>

static bool same_bound_strings(const char *a, const char *b)
{
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_bound_scalars(const vlk_table *table, const void *a, const void *b)
{
    return memcmp(a, b, table->size) == 0 ||
           (table->scalar >= VLK_FLOAT && isnan(vlk__real_at(table->scalar, a)) &&
            isnan(vlk__real_at(table->scalar, b)));
}

static bool same_bound_pointees(const vlk_table *declared, const void *a, const void *b)
{
    if (!a || !b)
        return a == b;
    const vlk_table *table = vlk__dynamic_table(declared, a);
    return same_bound_strings(table->name, vlk__dynamic_table(declared, b)->name) &&
           vlk_bind_equal(table, a, b);
}

static bool same_bound_texts(const vlk_table *table, const void *a, const void *b)
{
    if (!table->own.operations)
        return same_bound_strings(vlk__pointer_at(a), vlk__pointer_at(b));
    vlk_text left = vlk__text_at(table, a);
    vlk_text right = vlk__text_at(table, b);
    return left.data && right.data ? vlk__text_equal(left, right) : left.data == right.data;
}

/* A map with an order of its own goes by key. */
static VLK_NOINLINE bool same_iterated_elements(const vlk_table *table, const void *a,
                                                const void *b)
{
    vlk__element_cursor left;
    vlk__element_cursor right;
    vlk__start_elements(&left, table, a);
    vlk__start_elements(&right, table, b);
    bool equal = left.left == right.left;
    while (equal && left.left > 0) {
        const char *element = vlk__next_element(&left);
        const char *other =
            table->kind == VLK_TABLE_MAP
                ? table->own.operations->find(table, b, vlk__entry_key(table, element))
                : vlk__entry_value(table, vlk__next_element(&right));
        equal = vlk_bind_equal(vlk__item_table(table), vlk__entry_value(table, element), other);
    }
    return equal;
}

static bool same_bound_elements(const vlk_table *table, const void *a, const void *b)
{
    if (vlk__is_iterated(table))
        return same_iterated_elements(table, a, b);
    vlk__vector left = vlk__elements_of(table, a);
    vlk__vector right = vlk__elements_of(table, b);
    const vlk_table *item = vlk__item_table(table);
    size_t stride = vlk__stride_of(table);
    bool equal = left.count == right.count;
    if (equal && left.count > 0 && item->kind == VLK_TABLE_SCALAR && table->kind != VLK_TABLE_MAP &&
        memcmp(left.items, right.items, left.count * stride) == 0)
        return true;
    for (size_t i = 0; equal && i < left.count; i++) {
        const char *x = left.items + i * stride;
        const char *y = right.items + i * stride;
        if (table->kind == VLK_TABLE_MIXED)
            equal = same_bound_pointees(item, vlk__pointee(table, x), vlk__pointee(table, y));
        else
            equal =
                (table->kind != VLK_TABLE_MAP || same_bound_texts(vlk__key_table(table), x, y)) &&
                vlk_bind_equal(item, x + table->offset, y + table->offset);
    }
    return equal;
}

static bool same_bound_fields(const vlk_table *table, const char *a, const char *b)
{
    for (size_t i = 0; i < table->count; i++) {
        const vlk_field *field = &table->fields[i];
        if (vlk_field_is_saved(field) &&
            !vlk_bind_equal(vlk__field_table(field), a + field->offset, b + field->offset))
            return false;
    }
    return true;
}

static bool same_bound_customs(const vlk_table *table, const void *a, const void *b)
{
    if (vlk__operations(table)->equal)
        return table->own.operations->equal(table, a, b);
    return table->codec && table->codec->equal ? table->codec->equal(a, b)
                                               : memcmp(a, b, table->size) == 0;
}

static bool same_bound_cases(const vlk_table *table, const char *a, const char *b)
{
    const vlk_choice *choice = vlk__current_choice(table, a);
    return vlk__bits_at(table, a) == vlk__bits_at(table, b) &&
           (!choice || vlk_bind_equal(vlk_choice_type(choice), vlk__case_value(table, a, choice),
                                      vlk__case_value(table, b, choice)));
}

static bool same_bound_blobs(const vlk_blob *a, const vlk_blob *b)
{
    return a->size == b->size && (a->size == 0 || memcmp(a->data, b->data, a->size) == 0);
}

static bool same_bound_properties(const vlk_property *a, const vlk_property *b)
{
    if (!a->type || !b->type)
        return a->type == b->type;
    return same_bound_strings(a->label, b->label) &&
           same_bound_strings(a->type->name, b->type->name) &&
           same_bound_pointees(a->type, a->value, b->value);
}

bool vlk_bind_equal(const vlk_table *table, const void *a, const void *b)
{
    if (!table || !a || !b)
        return false;
    switch (table->kind) {
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
        return same_bound_scalars(table, a, b);
    case VLK_TABLE_STRING:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
        return same_bound_texts(table, a, b);
    case VLK_TABLE_CHARS:
        return strncmp(a, b, table->size) == 0;
    case VLK_TABLE_BLOB:
        return same_bound_blobs(a, b);
    case VLK_TABLE_ARRAY:
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_MIXED:
        return same_bound_elements(table, a, b);
    case VLK_TABLE_STRUCT:
        return same_bound_fields(table, a, b);
    case VLK_TABLE_UNION:
        return same_bound_cases(table, a, b);
    case VLK_TABLE_POINTER:
        return same_bound_pointees(vlk__item_table(table), vlk__pointee(table, a),
                                   vlk__pointee(table, b));
    case VLK_TABLE_PREFAB:
        return same_bound_strings(vlk_prefab_path(vlk__pointer_at(a)),
                                  vlk_prefab_path(vlk__pointer_at(b)));
    case VLK_TABLE_PROPERTY:
        return same_bound_properties(a, b);
    case VLK_TABLE_CUSTOM:
        return same_bound_customs(table, a, b);
    case VLK_TABLE_TAG:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        break;
    }
    return true;
}
