/* What editing asks of linking: who refers to an object, what has an id, and linking an addition.
 */
#include "bind/linker.h"

void vlk__find_mentions(vlk__bind_context *context, vlk__type_info *type, void *object,
                        const void *sought, const char *name, vlk_buffer *mentions)
{
    vlk__linker links = vlk__start_linker(context, VLK_LINK_CHECK);
    vlk__gather_all_links(&links, type, object, VLK_NO_VALUE);
    const vlk__linked_pointer *pointers = (const void *)links.pointers.data;
    for (size_t i = 0; i < links.pointers.size / sizeof *pointers && context->errors == 0; i++) {
        vlk__id_search search = {.sought = sought, .name = name};
        if (pointers[i].name && vlk__id_of_reference(&links, &pointers[i], &search) &&
            search.mention.data)
            vlk__keep_link_record(&links, mentions,
                                  &(vlk__mention){pointers[i].table, pointers[i].member,
                                                  (size_t)(search.mention.data - pointers[i].name),
                                                  search.mention.size},
                                  sizeof(vlk__mention));
    }
    vlk__free_linker(&links);
}

/* ---- With the ids that were kept ---- */

void *vlk__find_by_id(vlk__bind_context *context, const char *name, const vlk_table *wanted)
{
    vlk__linker links = {
        .context = context, .rest = context->ids, .root_scope = context->ids->root_scope};
    const vlk__linked_id *id = vlk__id_of_reference(
        &links, &(vlk__linked_pointer){.scope = links.root_scope, .name = name},
        &(vlk__id_search){0});
    return id && !id->ambiguous && vlk_table_is(id->table, wanted) ? id->object : NULL;
}

/* Walks down the trail as gathering would, without visiting anything beside it. */
static void gather_addition(vlk__linker *links, const vlk__path_level *trail, size_t levels,
                            const char *element, const vlk__link_site *outer)
{
    vlk__type_info *type = vlk__type_info_of(links->context, trail->container.table);
    if (!type)
        return;
    vlk__link_site site = {outer, NULL, trail->container.address, outer->scope, outer->at, false};
    if (type->kind == VLK_TABLE_STRUCT) {
        site.table = type->table;
        site.scope =
            vlk__scope_of(type, site.object) ? vlk__scope_of(type, site.object) : site.scope;
    }
    if (levels > 1) {
        links->depth++;
        gather_addition(links, trail + 1, levels - 1, element, &site);
        return;
    }
    links->shared_scope = site.scope;
    if (vlk_field_note(trail->container.field, VLK_NOTE_ID))
        vlk__gather_key(links, type, element, &site, VLK_NO_VALUE);
    vlk__gather_links(links, type->item, vlk__entry_value(type->table, element), &site, site.at);
}

void vlk__link_addition(vlk__bind_context *context, const vlk__path_level *trail, size_t levels,
                        const char *element, vlk_value source)
{
    vlk__id_index *index = context->ids;
    vlk__linker links = vlk__start_linker(context, VLK_LINK_BIND);
    links.rest = index;
    links.root_scope = index->root_scope;
    gather_addition(&links, trail, levels, element,
                    &(vlk__link_site){.scope = context->binder, .at = source});
    vlk__index_ids(&links);
    vlk__look_up_references(&links, false);
    /* One more, as inserting makes room even for a name that is there. */
    if (!vlk__map_reserve(&index->added, context->allocator,
                          index->added.count + links.by_name.count + 1))
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
    if (vlk__hand_over_ids(&links, index)) {
        for (size_t i = 0; i < links.by_name.capacity; i++) {
            const vlk__map_entry *entry = &links.by_name.entries[i];
            if (entry->value.pointer)
                vlk__map_insert(&index->added, context->allocator, entry->scope, entry->name)
                    ->value = entry->value;
        }
        vlk__write_links(&links);
    }
    vlk__free_linker(&links);
}
