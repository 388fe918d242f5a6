/* Lists the ids, references, paths and colours of a document, by validating it. */
#include "project/mentions.h"

#include "base/memory.h"
#include "base/text.h"

enum {
    FIRST_MENTIONS = 32
};

static void add_mention(void *context, const vlk__schema_type *type, const vlk__subject *subject)
{
    vlk__mentions *list = context;
    vlk_buffer *memory = &list->memory;
    if (memory->capacity - memory->size <= sizeof(vlk__typed_mention) &&
        !vlk__buffer_reserve(memory, FIRST_MENTIONS * sizeof(vlk__typed_mention))) {
        list->out_of_memory = true;
        return;
    }
    vlk__typed_mention *items = (void *)memory->data;
    items[list->count++] = (vlk__typed_mention){type, *subject, vlk__subject_text(subject)};
    list->items = items;
    memory->size += sizeof *items;
}

bool vlk__list_mentions(vlk__mentions *list, vlk_value root, const vlk_schema *schema)
{
    vlk__validate_hooks hooks = {
        .context = list, .visit = add_mention, .types_only = true, .counts_only = true};
    vlk_validate_options plain = {.allocator = list->memory.allocator};
    return vlk__validate(root, schema, NULL, &plain, &hooks, &list->findings) != VLK_ERROR_MEMORY &&
           !list->out_of_memory;
}

bool vlk__mentions_id(const vlk__typed_mention *mention, vlk_text kind, vlk_text id)
{
    const vlk__id_space *space = vlk__kind_of_mention(mention);
    return space && vlk__text_equal(mention->text, id) && vlk__text_equal(space->name, kind);
}

size_t vlk__count_definitions(const vlk__mentions *list, vlk_text kind, vlk_text id)
{
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++)
        count += list->items[i].type->kind == VLK_SCHEMA_ID &&
                 vlk__mentions_id(&list->items[i], kind, id);
    return count;
}

bool vlk__schema_shares(const vlk_schema *schema, bool with_ids)
{
    for (const vlk__id_space *space = schema ? schema->spaces : NULL; space; space = space->next)
        if (space->is_shared && (space->has_ids || !with_ids))
            return true;
    return false;
}
