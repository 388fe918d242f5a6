/* Adding an instance of a prefab, at a cost that does not depend on what is there already. The
 * prefab comes from the cache, and only the instance is linked, against the ids that were kept. */
#include "base/message.h"
#include "bind/load.h"
#include "live/live.h"

typedef struct spawn_site {
    vlk__inspection at; /* its container is the one to add to */
    vlk__type_info *type;
    vlk__object_journal journal;
    const char *key;
} spawn_site;

static const vlk__type_info *spawned_struct(const vlk__type_info *container)
{
    const vlk__type_info *item = container->item;
    return item && item->kind == VLK_TABLE_POINTER ? item->item : item;
}

static bool find_spawn_site(spawn_site *site, const char *path, const char *prefab)
{
    vlk__inspection *at = &site->at;
    if (!vlk__follow_path(at, path) || !vlk__expect_target(at) || !vlk__enter_member(at, SIZE_MAX))
        return false;
    site->type =
        at->container.address ? vlk__type_info_of(&at->context, at->container.table) : NULL;
    vlk_table_kind kind = site->type ? site->type->kind : VLK_TABLE_OPAQUE;
    const char *reason = NULL;
    if ((kind != VLK_TABLE_LIST && kind != VLK_TABLE_MAP) || !spawned_struct(site->type)->prefab)
        reason = "is not a list or a map of structs that have a vlk_prefab field";
    else if (!prefab)
        reason = "cannot get an instance of NULL";
    else if ((kind == VLK_TABLE_MAP) != (site->key != NULL))
        reason = site->key ? "is a list, and takes no key" : "is a map, and needs a key";
    else if (kind == VLK_TABLE_LIST && vlk__is_iterated(site->type->table))
        reason = "does not hold its elements in a row, so use vlk_live_insert";
    if (reason && at->context.errors == 0)
        vlk__bind_report(&at->context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL, "%s %s", path,
                         reason);
    return !reason;
}

/* ---- Keys ---- */

/* The first spawn into a map indexes its keys. The entry with the empty name, in the scope after
 * that of the map, says that this was done. */
static bool map_has_key(spawn_site *site)
{
    vlk__bind_context *context = &site->at.context;
    const vlk_table *table = site->type->table;
    void *map = site->at.container.address;
    if (vlk__is_iterated(table))
        return table->own.operations->find(table, map, site->key) != NULL;
    vlk__map *keys = &context->ids->keys;
    bool is_indexed = vlk__map_find(keys, (uintptr_t)map + 1, VLK_LITERAL("")) != NULL;
    vlk__vector entries = is_indexed ? (vlk__vector){0} : vlk__elements_of(table, map);
    /* With room for the mark and the new key, so that nothing below can fail. */
    if (!vlk__map_reserve(keys, context->allocator, keys->count + entries.count + 3)) {
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
        return false;
    }
    for (size_t i = 0; i < entries.count; i++)
        vlk__map_insert(keys, context->allocator, (uintptr_t)map,
                        vlk__text(vlk__entry_key(table, entries.items + i * table->stride)));
    vlk__map_insert(keys, context->allocator, (uintptr_t)map + 1, VLK_LITERAL(""));
    return vlk__map_find(keys, (uintptr_t)map, vlk__text(site->key)) != NULL;
}

/* ---- Adding ---- */

static vlk_doc *write_instance(spawn_site *site, const char *prefab, const char *overrides)
{
    vlk__bind_context *context = &site->at.context;
    vlk_doc *doc = vlk__read_fragment(context, overrides ? overrides : "{}", site->at.path);
    if (doc && vlk__expect_form(context, vlk_root(doc), VLK_PAIR_ARRAY)) {
        doc->path = site->at.file;
        vlk_set_string(vlk_pair_text(vlk_root(doc), spawned_struct(site->type)->prefab->key),
                       prefab);
        if (vlk_doc_error(doc))
            vlk__bind_forward(context, vlk_doc_error(doc), site->at.path, "bad-prefab");
    }
    return doc;
}

/* Returns the new element, whose item is blank; or NULL. */
static char *add_spawned_element(spawn_site *site, vlk__element_proxy *proxy)
{
    const vlk_table *table = site->type->table;
    void *container = site->at.container.address;
    if (!vlk__is_iterated(table)) {
        char *element = vlk__journal_append(&site->journal, table, container, 1);
        if (element && site->key &&
            !vlk__store_text(site->at.context.allocator, vlk__key_table(table), element,
                             vlk__text(site->key)))
            vlk__bind_out_of_memory(&site->at.context, VLK_NO_VALUE);
        return element;
    }
    proxy->value = vlk__journal_add_key(&site->journal, table, container, site->key);
    return (char *)proxy;
}

/* Whether the kept ids still hold after the container has grown into another block. */
static bool growth_moves_nothing(const vlk__type_info *type)
{
    return type->item->kind == VLK_TABLE_POINTER && !type->item->managed &&
           (type->kind == VLK_TABLE_LIST || !vlk__is_managed(vlk__key_table(type->table)));
}

static void *spawn_instance(spawn_site *site, vlk_value from)
{
    vlk__inspection *at = &site->at;
    vlk__bind_context *context = &at->context;
    const vlk_table *table = site->type->table;
    vlk__type_info *item = site->type->item;
    const char *block = vlk__elements_of(table, at->container.address).items;
    vlk__element_proxy proxy = {0};
    char *element = add_spawned_element(site, &proxy);
    if (context->errors > 0)
        return NULL;
    char *value = vlk__entry_value(table, element);
    vlk__apply_defaults(context, item, value, from);
    vlk__load_object(context, item, value, from, (vlk__load_state){NULL, false});
    if (context->errors > 0)
        return NULL;

    /* The capacity doubles, so that linking everything is rare. */
    bool has_moved = block != vlk__elements_of(table, at->container.address).items &&
                     !growth_moves_nothing(site->type);
    if (has_moved || !context->ids->root_scope) {
        vlk__link(context, at->root_type, at->root, VLK_NO_VALUE, VLK_LINK_BIND);
    } else {
        proxy.key = site->key;
        vlk__link_addition(context, vlk__trail_of(at), vlk__trail_size(at), element, from);
        if (context->errors == 0 && site->key && !vlk__is_iterated(table))
            vlk__map_insert(&context->ids->keys, context->allocator,
                            (uintptr_t)at->container.address,
                            vlk__text(vlk__entry_key(table, element)));
    }
    return vlk_inspect(item->table, value).address;
}

void *vlk_live_spawn(vlk_live *live, const char *path, const char *key, const char *prefab,
                     const char *overrides, vlk_log *log)
{
    spawn_site site = {.key = key};
    vlk__bind_context *context = &site.at.context;
    void *instance = NULL;
    if (vlk__begin_live(&site.at, live, log) && find_spawn_site(&site, path, prefab)) {
        if (key && map_has_key(&site))
            vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_DUPLICATE_KEY, NULL,
                             "%s has an entry called :%s: already", path,
                             vlk__snippet(vlk__text(key)).string);
        vlk_doc *doc = write_instance(&site, prefab, overrides);

        site.journal = vlk__start_journal(context);
        if (context->errors == 0)
            instance = spawn_instance(&site, vlk_root(doc));
        vlk__end_journal(&site.journal);
        vlk_doc_free(doc);
    }
    return vlk__finish_inspection(&site.at) ? instance : NULL;
}
