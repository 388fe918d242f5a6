/* Instances. One load reads each prefab once, and every instance starts as a copy of it. */
#include "base/memory.h"
#include "base/message.h"
#include "bind/link.h"
#include "bind/load.h"
#include "bind/paths.h"

const char *vlk_prefab_path(vlk_prefab prefab)
{
    return prefab ? prefab->path : NULL;
}

static void put_chain(vlk__sink *chain, const struct vlk_prefab_source *link, vlk_prefab first)
{
    char name[160];
    if (link != first)
        put_chain(chain, link->opened_by, first);
    vlk__sink_put(chain, name, vlk__escape(name, sizeof name, vlk__text(link->path), true));
    vlk__sink_put(chain, " -> ", 4);
}

static VLK_COLD void report_cycle(vlk__job *job, vlk_prefab source, vlk_value at)
{
    char text[800];
    vlk__sink chain = vlk__sink_start(text, sizeof text);
    put_chain(&chain, job->open_prefab, source);
    vlk__object_to(job, at, VLK_BIND_PREFAB_CYCLE, NULL, "closes a cycle of prefabs: %s%s", text,
                   source->path);
}

static VLK_NOINLINE vlk_doc *read_prefab_file(vlk__job *job, const char *path, vlk_value at)
{
    const vlk_binder_options *settings = &job->binder->options;
    /* The parser has less stack than usual here, and nothing deeper could be bound. */
    vlk_options options = {
        .allocator = *job->allocator, .name = path, .max_depth = settings->max_depth};
    vlk_error error;
    vlk__fail(&error, VLK_ERROR_IO, path, "there is no such prefab");
    vlk_doc *doc = settings->read_prefab
                       ? settings->read_prefab(settings->context, path, &options, &error)
                       : vlk_read_file(path, &options, &error);
    if (!doc)
        vlk__job_relay_at(job, at, &error, "bad-prefab");
    return doc;
}

static void load_prefab(vlk__job *job, vlk__plan *plan, vlk_prefab source, vlk_value at)
{
    vlk_doc *doc = read_prefab_file(job, source->path, at);
    void *object = doc ? vlk__new_object(job, plan, at) : NULL;
    if (object) {
        size_t errors = job->errors;
        size_t deepest = job->deepest;
        source->open = true;
        source->opened_by = job->open_prefab;
        job->open_prefab = source;
        job->deepest = job->depth;

        if (vlk__load_document(job, plan, object, doc))
            vlk__link(job, plan, object, vlk_root(doc), VLK_LINK_CHECK_PREFAB);

        source->height = job->deepest - job->depth;
        job->deepest = deepest > job->deepest ? deepest : job->deepest;
        job->open_prefab = source->opened_by;
        source->open = false;
        if (job->errors == errors)
            source->object = object;
        else
            vlk__delete_object(job->allocator, plan->table, object);
    }
    vlk_doc_free(doc);
}

/* Takes over `path`. The job is the one user of the result. */
static vlk_prefab source_for(vlk__job *job, vlk__plan *plan, char *path, vlk_value at)
{
    vlk_prefab source = vlk__map_get(&job->prefabs, plan, vlk__text(path));
    if (source) {
        vlk__delete_string(job->allocator, path);
        if (source->open)
            report_cycle(job, source, at);
        else if (!source->object)
            job->errors++; /* its own mistakes are logged already */
        return source;
    }
    source = vlk__allocate(job->allocator, sizeof *source);
    void **place =
        source ? vlk__map_put(&job->prefabs, job->allocator, plan, vlk__text(path)) : NULL;
    if (!place) {
        vlk__release(job->allocator, source, sizeof *source);
        vlk__delete_string(job->allocator, path);
        vlk__job_lacks_memory(job, at);
        return NULL;
    }
    *source = (struct vlk_prefab_source){.users = 1, .table = plan->table, .path = path};
    *place = source;
    load_prefab(job, plan, source, at);
    return source;
}

static VLK_NOINLINE char *joined_path(vlk__job *job, vlk_value path)
{
    vlk_text text = vlk_get_text(path);
    if (!vlk__expect_form(job, path, VLK_TRUE_VALUE))
        return NULL;
    if (job->in_defaults || text.size == 0 || vlk__text_has(text, '\0')) {
        vlk__object_to(job, path, VLK_BIND_BAD_PREFAB, NULL, "%s",
                       job->in_defaults ? "names a prefab, which a default cannot"
                                        : "is not the path of a file");
        return NULL;
    }
    vlk_buffer joined = {.allocator = *job->allocator};
    char *string = NULL;
    if (vlk__join_path(&joined, vlk__file_of(path), text.data))
        string = vlk__job_string(job, (vlk_text){joined.data, joined.size}, path);
    else
        vlk__job_lacks_memory(job, path);
    vlk_buffer_free(&joined);
    return string;
}

static VLK_NOINLINE void copy_prefab(vlk__job *job, const vlk__plan *plan, char *object,
                                     vlk_prefab source, vlk_value at)
{
    size_t reach = job->depth + source->height;
    if (reach > job->binder->options.max_depth) {
        vlk__job_too_deep(job, at);
        return;
    }
    job->deepest = reach > job->deepest ? reach : job->deepest;

    vlk__copier copying = {.allocator = job->allocator,
                           .allowance = job->allowance,
                           .levels = job->binder->options.max_depth};
    vlk__clear_object(job->allocator, plan->table, object);
    vlk__copy_object(&copying, plan->table, object, source->object);
    job->allowance = copying.allowance;
    if (copying.code == VLK_ERROR_TOO_LARGE)
        vlk__object_to(job, at, VLK_BIND_TOO_LARGE, "raise max_expansion if that is meant",
                       "makes the prefabs expand to more than %zu bytes",
                       job->binder->options.max_expansion);
    else if (copying.code == VLK_ERROR_TOO_DEEP)
        vlk__job_too_deep(job, at);
    else if (copying.code != VLK_OK)
        vlk__job_lacks_memory(job, at);

    char *place = object + plan->prefab->offset;
    vlk__drop_prefab(job->allocator, vlk__pointer_at(place));
    vlk__put_pointer(place, source);
    source->users++;
}

bool vlk__instantiate(vlk__job *job, vlk__plan *plan, char *object, vlk_value path, bool overrides)
{
    vlk_prefab held = vlk__pointer_at(object + plan->prefab->offset);
    if (!vlk_valid(path) || (vlk_is_null(path) && !held))
        return overrides;
    if (vlk_is_null(path)) {
        vlk__clear_object(job->allocator, plan->table, object);
        vlk__fill_defaults(job, plan, object, path);
        return false;
    }
    char *joined = joined_path(job, path);
    if (joined && overrides && held && strcmp(held->path, joined) == 0) {
        vlk__delete_string(job->allocator, joined);
    } else if (joined) {
        vlk_prefab source = source_for(job, plan, joined, path);
        if (source && source->object)
            copy_prefab(job, plan, object, source, path);
    }
    /* Also after a failure, so that what the prefab would supply is not reported as missing. */
    return true;
}
