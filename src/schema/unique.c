/* Finds the elements that repeat in a list with :$unique:. They are compared by seeded digests of
 * what they mean under their type, so 1.0 repeats 1 as a float but not as a string. */
#include "base/text.h"
#include "match/digest.h"
#include "schema/query.h"
#include "schema/validator.h"

VLK_NOINLINE static uint64_t digest_typed_scalar(const vlk__validator *validator,
                                                 vlk__schema_place place)
{
    const vlk__schema_type *type = place.type;
    if (type && type->kind == VLK_SCHEMA_EITHER)
        type = vlk__schema_choose(validator->schema, type, &(vlk__subject){place.value, false});
    vlk__schema_kind kind = type ? type->kind : VLK_SCHEMA_ANY;
    bool is_number = kind == VLK_SCHEMA_INTEGER || kind == VLK_SCHEMA_REAL ||
                     (kind == VLK_SCHEMA_ANY && !vlk_is_quoted(place.value));
    uint64_t seed = validator->ids.seed;
    vlk_text text = vlk_get_text(place.value);
    vlk__integer integer;
    double real = 0;
    bool truth = false;
    if (is_number && vlk__schema_read_integer(text, &integer) == VLK_OK)
        return vlk__blend(seed + 1 + integer.negative, integer.bits);
    if (is_number && vlk_get(place.value, VLK_DOUBLE, &real) == VLK_OK)
        return vlk__hash(seed + 3, (vlk_text){(const char *)&real, sizeof real});
    if (kind == VLK_SCHEMA_BOOL && vlk_get(place.value, VLK_BOOL, &truth) == VLK_OK)
        return vlk__blend(seed + 4, truth);
    return vlk__hash(seed + 5 + vlk_is_null(place.value), text);
}

/* Returns the digest of the child's key or index. */
VLK_NOINLINE static uint64_t step_to_typed_child(const vlk__validator *validator,
                                                 const vlk__schema_place *place, size_t index,
                                                 vlk__schema_place *child)
{
    vlk_value value = vlk_at(place->value, index);
    vlk__schema_step step = {.index = index};
    if (vlk_form_of(place->value) == VLK_PAIR_ARRAY)
        step.key = vlk_name(value);
    *child = (vlk__schema_place){
        place->type ? vlk__schema_type_after(validator->schema, *place, step) : NULL, value};
    return step.key.data ? vlk__hash(validator->ids.seed, step.key) : index;
}

/* The sum leaves out the order of keys. What lies too deep has a finding of its own. */
static uint64_t digest_typed_value(const vlk__validator *validator, const vlk__schema_place *place,
                                   size_t levels_left)
{
    if (vlk_form_of(place->value) == VLK_TRUE_VALUE)
        return digest_typed_scalar(validator, *place);
    uint64_t sum = levels_left > 0 ? validator->ids.seed : place->value.ref;
    for (size_t i = levels_left > 0 ? vlk_size(place->value) : 0; i-- > 0;) {
        vlk__schema_place child;
        uint64_t key = step_to_typed_child(validator, place, i, &child);
        sum += vlk__blend(key, digest_typed_value(validator, &child, levels_left - 1));
    }
    return sum;
}

VLK_COLD static void report_repeated_element(const vlk__validator *validator, vlk_value element,
                                             size_t first)
{
    vlk_report_options how = {.rule = "duplicate-element", .hint = "remove it"};
    vlk_ex_report_as(vlk_explore_value(element, validator->log), &how,
                     "is the same as element [%zu], but all must differ", first);
}

VLK_NOINLINE void vlk__validate_unique(vlk__validator *validator, const vlk__schema_type *list,
                                       vlk_value array, size_t index)
{
    vlk__schema_place element = {list->item, vlk_at(array, index)};
    uint64_t digest = digest_typed_value(validator, &element, validator->levels_left);
    vlk__schema_arena *arena = &validator->arena;
    vlk__map_entry *entry = vlk__map_insert(&arena->map, &arena->allocator,
                                            vlk__blend(array.ref, digest), VLK_LITERAL(""));
    if (!entry)
        arena->out_of_memory = true;
    else if (entry->value.number == 0)
        entry->value.number = index + 1;
    else if (entry->value.number != index + 1 && vlk__count_finding(validator, VLK_SEVERITY_ERROR))
        report_repeated_element(validator, element.value, (size_t)entry->value.number - 1);
}
