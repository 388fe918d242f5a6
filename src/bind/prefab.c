/* Prefab instances. One load reads each prefab once, unless it is cached, and every instance starts
 * as a copy of it. */
#include "base/memory.h"
#include "base/message.h"
#include "bind/link.h"
#include "bind/load.h"
#include "bind/paths.h"
#include "os/os.h"
#include "read/read.h"

const char *vlk_prefab_path(vlk_prefab prefab)
{
    return prefab ? prefab->path : NULL;
}

static void put_chain(vlk__sink *chain, const struct vlk_prefab_source *link,
                      const struct vlk_prefab_source *first)
{
    char name[160];
    if (link != first)
        put_chain(chain, link->included_by, first);
    vlk__sink_put(chain, name, vlk__escape(name, sizeof name, vlk__text(link->path), true));
    vlk__sink_put(chain, " -> ", 4);
}

static VLK_COLD void report_cycle(vlk__bind_context *context,
                                  const struct vlk_prefab_source *source, vlk_value at)
{
    char text[800];
    vlk__sink chain = vlk__sink_start(text, sizeof text);
    put_chain(&chain, context->open_prefab, source);
    vlk__bind_report(context, at, VLK_BIND_PREFAB_CYCLE, NULL, "closes a cycle of prefabs: %s%s",
                     text, source->path);
}

static VLK_NOINLINE vlk_doc *read_prefab_file(vlk__bind_context *context, const char *path,
                                              vlk_value at)
{
    const vlk_binder_options *settings = &context->binder->options;
    /* Part of the stack is in use already, and nothing deeper could be bound anyway. */
    vlk_options options = {
        .allocator = *context->allocator, .name = path, .max_depth = settings->max_depth};
    vlk_error error;
    vlk__fail(&error, VLK_ERROR_IO, path, "there is no such prefab");
    vlk_doc *doc = settings->read_prefab
                       ? settings->read_prefab(settings->context, path, &options, &error)
                       : vlk__read_regular_file(path, &options, &error);
    if (!doc)
        vlk__bind_forward_at(context, at, &error, "bad-prefab");
    return doc;
}

static void load_prefab(vlk__bind_context *context, vlk__type_info *type, vlk_prefab source,
                        vlk_value at)
{
    vlk_doc *doc = read_prefab_file(context, source->path, at);
    void *object = doc ? vlk__new_object(context, type, at) : NULL;
    if (object) {
        size_t errors = context->errors;
        size_t deepest = context->deepest;
        source->loading = true;
        source->included_by = context->open_prefab;
        context->open_prefab = source;
        context->deepest = context->depth;

        if (vlk__load_document(context, type, object, doc))
            vlk__link(context, type, object, vlk_root(doc), VLK_LINK_CHECK_PREFAB);

        source->height = context->deepest - context->depth;
        context->deepest = deepest > context->deepest ? deepest : context->deepest;
        context->open_prefab = source->included_by;
        source->loading = false;
        if (context->errors == errors)
            source->object = object;
        else
            vlk__delete_object(context->allocator, type->table, object);
    }
    vlk_doc_free(doc);
}

/* Through a link, a prefab may include itself under another path. */
static bool closes_cycle_by_link(vlk__bind_context *context, const vlk_table *table,
                                 const char *path, vlk_value at)
{
    if (context->binder->options.read_prefab)
        return false;
    for (const struct vlk_prefab_source *outer = context->open_prefab; outer;
         outer = outer->included_by) {
        if (outer->table == table && vlk__os_same_file(outer->path, path, context->allocator)) {
            report_cycle(context, outer, at);
            return true;
        }
    }
    return false;
}

/* A trial finds no assets, so what it loads is not fit for later calls. */
static void cache_prefab(vlk__bind_context *context, vlk_prefab source, vlk_value at)
{
    if (!context->prefab_cache || !source->object || context->is_trial || context->halted)
        return;
    void **place = vlk__map_put(context->prefab_cache, context->allocator, source->table,
                                vlk__text(source->path));
    if (place)
        *place = vlk_prefab_retain(source);
    else
        vlk__bind_out_of_memory(context, at);
}

vlk_prefab vlk__prefab_at(vlk__bind_context *context, vlk__type_info *type, char *path,
                          vlk_value at)
{
    vlk_prefab source = vlk__map_get(&context->prefabs, type->table, vlk__text(path));
    if (!source && context->prefab_cache)
        source = vlk__map_get(context->prefab_cache, type->table, vlk__text(path));
    if (source) {
        vlk__delete_string(context->allocator, path);
        if (source->loading)
            report_cycle(context, source, at);
        else if (!source->object)
            context->errors++; /* its own mistakes are logged already */
        return source;
    }
    source = vlk__allocate(context->allocator, sizeof *source);
    void **place =
        source ? vlk__map_put(&context->prefabs, context->allocator, type->table, vlk__text(path))
               : NULL;
    if (!place) {
        vlk__release(context->allocator, source, sizeof *source);
        vlk__delete_string(context->allocator, path);
        vlk__bind_out_of_memory(context, at);
        return NULL;
    }
    *source = (struct vlk_prefab_source){
        .references = 1, .allocator = *context->allocator, .table = type->table, .path = path};
    *place = source;
    if (!closes_cycle_by_link(context, type->table, path, at))
        load_prefab(context, type, source, at);
    cache_prefab(context, source, at);
    return source;
}

static VLK_NOINLINE char *joined_path(vlk__bind_context *context, vlk_value path)
{
    vlk_text text = vlk_get_text(path);
    if (!vlk__expect_form(context, path, VLK_TRUE_VALUE))
        return NULL;
    if (context->in_defaults || text.size == 0 || vlk__text_has(text, '\0')) {
        vlk__bind_report(context, path, VLK_BIND_BAD_PREFAB, NULL, "%s",
                         context->in_defaults ? "names a prefab, which a default cannot"
                                              : "is not the path of a file");
        return NULL;
    }
    vlk_buffer joined = {.allocator = *context->allocator};
    char *string = NULL;
    if (vlk__resolve_prefab_path(context, &joined, vlk__file_of(path), text.data))
        string = vlk__bind_copy_string(context, (vlk_text){joined.data, joined.size}, path);
    else
        vlk__bind_out_of_memory(context, path);
    vlk_buffer_free(&joined);
    return string;
}

static VLK_NOINLINE void copy_prefab(vlk__bind_context *context, const vlk__type_info *type,
                                     char *object, vlk_prefab source, vlk_value at)
{
    size_t reach = context->depth + source->height;
    if (reach > context->binder->options.max_depth) {
        vlk__bind_too_deep(context, at);
        return;
    }
    context->deepest = reach > context->deepest ? reach : context->deepest;

    vlk__copier copying = {.allocator = context->allocator,
                           .budget = context->budget,
                           .levels = context->binder->options.max_depth};
    vlk__copy_object(&copying, type->table, object, source->object);
    context->budget = copying.budget;
    if (copying.code == VLK_ERROR_TOO_LARGE)
        vlk__bind_report(context, at, VLK_BIND_TOO_LARGE, "raise max_expansion if that is meant",
                         "makes the prefabs expand to more than %zu bytes",
                         context->binder->options.max_expansion);
    else if (copying.code == VLK_ERROR_TOO_DEEP)
        vlk__bind_too_deep(context, at);
    else if (copying.code != VLK_OK)
        vlk__bind_out_of_memory(context, at);

    char *place = object + type->prefab->offset;
    vlk_prefab_release(vlk__pointer_at(place));
    vlk__put_pointer(place, vlk_prefab_retain(source));
}

bool vlk__instantiate(vlk__bind_context *context, vlk__type_info *type, char *object,
                      vlk_value path, bool overrides)
{
    vlk_prefab held = vlk__pointer_at(object + type->prefab->offset);
    if (!vlk_valid(path) || (vlk_is_null(path) && !held))
        return overrides;
    if (vlk_is_null(path)) {
        vlk__reset_to_defaults(context, type, object, path);
        return false;
    }
    char *joined = joined_path(context, path);
    if (joined && overrides && held && strcmp(held->path, joined) == 0) {
        vlk__delete_string(context->allocator, joined);
    } else if (joined) {
        vlk_prefab source = vlk__prefab_at(context, type, joined, path);
        if (source && source->object)
            copy_prefab(context, type, object, source, path);
    }
    /* Also after a failure, so that what the prefab would supply is not reported as missing. */
    return true;
}
