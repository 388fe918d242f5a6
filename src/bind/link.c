/* Linking a whole object: pointing its references and parents at their targets. */
#include "bind/linker.h"

vlk__linker vlk__start_linker(vlk__bind_context *context, vlk__link_mode mode)
{
    return (vlk__linker){.context = context,
                         .mode = mode,
                         .ids = {.allocator = *context->allocator},
                         .pointers = {.allocator = *context->allocator}};
}

void vlk__free_linker(vlk__linker *links)
{
    vlk__map_free(&links->by_name, links->context->allocator);
    vlk_buffer_free(&links->ids);
    vlk_buffer_free(&links->pointers);
}

void vlk__gather_all_links(vlk__linker *links, vlk__type_info *type, void *object, vlk_value source)
{
    const void *outermost = links->context->binder;
    links->root_scope = vlk__scope_of(type, object) ? vlk__scope_of(type, object) : outermost;
    vlk__keep_link_record(
        links, &links->ids,
        &(vlk__linked_id){.scope = outermost, .name = ".", .object = object, .table = type->table},
        sizeof(vlk__linked_id));
    vlk__gather_links(links, type, object, &(vlk__link_site){.scope = outermost, .at = source},
                      source);
    vlk__index_ids(links);
}

void vlk__write_links(const vlk__linker *links)
{
    const vlk__linked_pointer *pointers = (const void *)links->pointers.data;
    for (size_t i = 0; i < links->pointers.size / sizeof *pointers; i++)
        vlk__put_pointer(pointers[i].place, pointers[i].target);
}

bool vlk__hand_over_ids(vlk__linker *links, vlk__id_index *index)
{
    vlk__bind_context *context = links->context;
    vlk__linked_id *ids = (void *)links->ids.data;
    index->blocks.allocator = *context->allocator;
    if (context->errors == 0 && ids &&
        !vlk__buffer_append(&index->blocks, &links->ids, sizeof links->ids))
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
    if (context->errors > 0)
        return false;
    for (size_t i = 0; ids && i < links->ids.size / sizeof *ids; i++)
        ids[i].at = VLK_NO_VALUE; /* the document may go first */
    links->ids = (vlk_buffer){0};
    return true;
}

void vlk__free_id_index(const vlk_allocator *allocator, vlk__id_index *index)
{
    vlk_buffer *blocks = (void *)index->blocks.data;
    for (size_t i = 0; i < index->blocks.size / sizeof *blocks; i++)
        vlk_buffer_free(&blocks[i]);
    vlk_buffer_free(&index->blocks);
    vlk__map_free(&index->by_name, allocator);
    vlk__map_free(&index->added, allocator);
    vlk__map_free(&index->keys, allocator);
}

void vlk__link(vlk__bind_context *context, vlk__type_info *type, void *object, vlk_value source,
               vlk__link_mode mode)
{
    vlk__id_index *kept = mode == VLK_LINK_BIND ? context->ids : NULL;
    if (!type->links && !kept)
        return;
    bool had_errors = context->errors > 0;
    vlk__linker links = vlk__start_linker(context, mode);
    vlk__gather_all_links(&links, type, object, source);
    links.is_quiet = kept != NULL;
    vlk__look_up_references(&links, had_errors);
    links.is_quiet = false;
    if (kept && links.unbound > kept->unbound)
        vlk__look_up_references(&links, had_errors);

    vlk__id_index index = {
        .by_name = links.by_name, .root_scope = links.root_scope, .unbound = links.unbound};
    if (kept && vlk__hand_over_ids(&links, &index)) {
        vlk__free_id_index(context->allocator, kept);
        *kept = index;
        links.by_name = (vlk__map){0};
    }
    if (context->errors == 0 && (mode == VLK_LINK_BIND || mode == VLK_LINK_BIND_COPY))
        vlk__write_links(&links);
    vlk__free_linker(&links);
}
