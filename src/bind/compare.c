/* vlk_bind_equal: comparing the saved members of two objects. */
#include "bind/table.h"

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

static bool same_bound_elements(const vlk_table *table, const void *a, const void *b)
{
    vlk__vector left = vlk__elements_of(table, a);
    vlk__vector right = vlk__elements_of(table, b);
    size_t stride = vlk__stride_of(table);
    bool equal = left.count == right.count;
    for (size_t i = 0; equal && i < left.count; i++) {
        const char *x = left.items + i * stride;
        const char *y = right.items + i * stride;
        if (table->kind == VLK_TABLE_MIXED)
            equal = same_bound_pointees(table->item(), vlk__pointer_at(x), vlk__pointer_at(y));
        else
            equal = (table->kind != VLK_TABLE_MAP ||
                     same_bound_strings(vlk__pointer_at(x), vlk__pointer_at(y))) &&
                    vlk_bind_equal(table->item(), x + table->offset, y + table->offset);
    }
    return equal;
}

static bool same_bound_fields(const vlk_table *table, const char *a, const char *b)
{
    for (const vlk_field *field = table->fields; field < table->fields + table->count; field++)
        if (vlk_field_is_saved(field) &&
            !vlk_bind_equal(field->type(), a + field->offset, b + field->offset))
            return false;
    return true;
}

static bool same_bound_cases(const vlk_table *table, const char *a, const char *b)
{
    const vlk_choice *choice = vlk__current_choice(table, a);
    return vlk__bits_at(table, a) == vlk__bits_at(table, b) &&
           (!choice || vlk_bind_equal(choice->type(), a + choice->offset, b + choice->offset));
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
        return same_bound_strings(vlk__pointer_at(a), vlk__pointer_at(b));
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
        return same_bound_pointees(table->item(), vlk__pointer_at(a), vlk__pointer_at(b));
    case VLK_TABLE_PREFAB:
        return same_bound_strings(vlk_prefab_path(vlk__pointer_at(a)),
                                  vlk_prefab_path(vlk__pointer_at(b)));
    case VLK_TABLE_PROPERTY:
        return same_bound_properties(a, b);
    case VLK_TABLE_CUSTOM:
        return table->codec->equal ? table->codec->equal(a, b) : memcmp(a, b, table->size) == 0;
    case VLK_TABLE_TAG:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        break;
    }
    return true;
}
