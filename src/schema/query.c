/* Finds the type at a path, and lists the keys and values that it allows. */
#include "schema/query.h"

#include "base/text.h"
#include "schema/fit.h"

static const vlk__schema_type *decided_branch(const vlk_schema *schema, vlk__schema_place place)
{
    if (place.type->kind != VLK_SCHEMA_EITHER || vlk_size(place.value) == 0)
        return place.type;
    const vlk__schema_type *branch =
        vlk__schema_choose(schema, place.type, &(vlk__subject){place.value, false});
    return branch ? branch : place.type;
}

static const vlk__schema_type *type_under_key(const vlk_schema *schema,
                                              const vlk__schema_type *record, vlk_text key)
{
    const vlk__schema_member *member = vlk__schema_member_named(schema, record, key);
    return member ? member->type : record->item;
}

/* This recurses once at most, as a branch is never an EITHER. */
const vlk__schema_type *vlk__schema_type_after(const vlk_schema *schema, vlk__schema_place place,
                                               vlk__schema_step step)
{
    const vlk__schema_type *type = decided_branch(schema, place);
    const vlk__schema_type *found = NULL;
    if (type->kind == VLK_SCHEMA_EITHER) {
        for (size_t i = 0; i < type->count && !found; i++)
            found = vlk__schema_type_after(
                schema, (vlk__schema_place){type->members[i].type, place.value}, step);
        return found;
    }
    if (!step.key.data) {
        if (type->kind == VLK_SCHEMA_TUPLE)
            return step.index < type->count ? type->members[step.index].type : NULL;
        return type->kind == VLK_SCHEMA_LIST ? type->item : NULL;
    }
    if (type->kind != VLK_SCHEMA_TAGGED)
        return type->kind == VLK_SCHEMA_RECORD ? type_under_key(schema, type, step.key) : NULL;
    if (vlk__text_equal(step.key, type->as.tag))
        return type->item;
    const vlk__schema_member *chosen = vlk__schema_named_case(schema, type, place.value);
    if (chosen)
        return type_under_key(schema, chosen->type, step.key);
    for (size_t i = 0; i < type->count && !found; i++)
        found = type_under_key(schema, type->members[i].type, step.key);
    return found;
}

vlk__schema_place vlk__schema_at(const vlk_schema *schema, vlk_value root,
                                 const vlk__schema_step *steps, size_t count)
{
    vlk__schema_place place = {schema->root, root};
    for (size_t i = 0; i < count && place.type; i++) {
        place.type = vlk__schema_type_after(schema, place, steps[i]);
        place.value = steps[i].key.data ? vlk_find_text(place.value, steps[i].key)
                                        : vlk_at(place.value, steps[i].index);
    }
    return place;
}

static void offer_record_keys(const vlk__schema_type *record, vlk__schema_visit *visit,
                              void *context)
{
    for (size_t i = 0; i < record->count; i++) {
        const vlk__schema_member *key = &record->members[i];
        visit(context, &(vlk__schema_offer){key->name, key->type, key->type->description,
                                            key->type->deprecated,
                                            key->required && !key->type->deprecated, false});
    }
    const vlk__schema_type *keys = record->keys;
    for (size_t i = 0; keys && keys->kind == VLK_SCHEMA_ENUM && i < keys->count; i++)
        visit(context, &(vlk__schema_offer){.name = keys->members[i].name,
                                            .type = record->item,
                                            .description = keys->members[i].description});
}

static void offer_keys_of(const vlk_schema *schema, const vlk__schema_type *type, vlk_value pairs,
                          vlk__schema_visit *visit, void *context)
{
    if (type->kind == VLK_SCHEMA_RECORD)
        offer_record_keys(type, visit, context);
    if (type->kind != VLK_SCHEMA_TAGGED)
        return;
    visit(context,
          &(vlk__schema_offer){.name = type->as.tag, .type = type->item, .required = true});
    const vlk__schema_member *chosen = vlk__schema_named_case(schema, type, pairs);
    if (chosen)
        offer_record_keys(chosen->type, visit, context);
}

void vlk__schema_offer_keys(const vlk_schema *schema, vlk__schema_place place,
                            vlk__schema_visit *visit, void *context)
{
    if (!place.type)
        return;
    const vlk__schema_type *type = decided_branch(schema, place);
    offer_keys_of(schema, type, place.value, visit, context);
    for (size_t i = 0; type->kind == VLK_SCHEMA_EITHER && i < type->count; i++)
        offer_keys_of(schema, type->members[i].type, place.value, visit, context);
}

static void offer_values_of(const vlk__schema_type *type, vlk__schema_visit *visit, void *context)
{
    if (type->kind == VLK_SCHEMA_NULL)
        visit(context, &(vlk__schema_offer){.name = VLK_LITERAL("null"), .bare = true});
    if (type->kind == VLK_SCHEMA_BOOL) {
        visit(context, &(vlk__schema_offer){.name = VLK_LITERAL("true"), .bare = true});
        visit(context, &(vlk__schema_offer){.name = VLK_LITERAL("false"), .bare = true});
    }
    for (size_t i = 0; type->kind == VLK_SCHEMA_ENUM && i < type->count; i++) {
        const vlk__schema_member *word = &type->members[i];
        const vlk__schema_type *record = word->type;
        visit(context,
              &(vlk__schema_offer){.name = word->name,
                                   .description = record ? record->description : word->description,
                                   .deprecated = record ? record->deprecated : type->deprecated});
    }
}

void vlk__schema_offer_values(vlk__schema_place place, vlk__schema_visit *visit, void *context)
{
    if (!place.type)
        return;
    offer_values_of(place.type, visit, context);
    for (size_t i = 0; place.type->kind == VLK_SCHEMA_EITHER && i < place.type->count; i++)
        offer_values_of(place.type->members[i].type, visit, context);
}

const vlk__schema_type *vlk__schema_referring_type(const vlk_schema *schema,
                                                   vlk__schema_place place, bool of_key)
{
    const vlk__schema_type *type =
        place.type && of_key ? decided_branch(schema, place)->keys : place.type;
    size_t count = type && type->kind == VLK_SCHEMA_EITHER ? type->count : 0;
    for (size_t i = 0; i < count; i++)
        if (vlk__schema_is_naming(type->members[i].type))
            return type->members[i].type->kind != VLK_SCHEMA_ID ? type->members[i].type : NULL;
    return type && vlk__schema_is_naming(type) && type->kind != VLK_SCHEMA_ID ? type : NULL;
}
