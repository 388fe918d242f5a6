/* Loading and saving as the program calls them: versions, and changing all or nothing. */
#include "bind/link.h"
#include "bind/load.h"
#include "bind/save.h"

/* ---- Versions ---- */

static void stamp_version(const vlk_binder_options *options, vlk_value root, uint32_t version)
{
    vlk_value pair = vlk_find(root, options->version_key);
    vlk_set_uint(vlk_valid(pair) ? pair : vlk_insert(root, 0, options->version_key), version);
}

/* Returns 0 if the file's version cannot be used. */
static uint32_t read_version(vlk__job *job, vlk_value root)
{
    const vlk_binder_options *options = &job->binder->options;
    vlk_value pair = vlk_find(root, options->version_key);
    uint32_t version = 1;
    if (vlk_valid(pair) && !vlk_ex_get(vlk_explore_value(pair, job->log), VLK_UINT32, &version))
        job->errors++;
    else if (version == 0)
        vlk__object_to(job, pair, VLK_BIND_OUT_OF_RANGE, NULL, "is 0, but versions count from 1");
    else if (version > options->version)
        vlk__object_to(job, pair, VLK_BIND_NEWER_VERSION, "open it with a newer program",
                       "says that the file is of version %lu, and this program knows up to %lu",
                       (unsigned long)version, (unsigned long)options->version);
    else
        return version;
    return 0;
}

static bool migrate_once(vlk__job *job, const vlk__plan *plan, vlk_doc *doc, uint32_t from)
{
    const vlk_binder_options *options = &job->binder->options;
    vlk_migration migrate = options->migrations ? options->migrations[from - 1] : NULL;
    size_t logged = job->log ? job->log->count : 0;
    bool migrated = !migrate || migrate(options->context, vlk_root(doc), plan->table, job->log);
    if (!vlk__edits_hold(job, doc))
        return false;
    if (!migrated || (job->log && job->log->count > logged)) {
        vlk__object_to(job, vlk_root(doc), VLK_BIND_FAILED_MIGRATION, NULL,
                       "could not be brought from version %lu to %lu", (unsigned long)from,
                       (unsigned long)from + 1);
        return false;
    }
    stamp_version(options, vlk_root(doc), from + 1);
    return vlk__edits_hold(job, doc);
}

static VLK_NOINLINE bool bring_up_to_date(vlk__job *job, const vlk__plan *plan, vlk_doc *doc)
{
    uint32_t current = job->binder->options.version;
    if (current == 0)
        return true;
    if (plan->kind != VLK_TABLE_STRUCT) {
        vlk__object_to(job, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                       "a file with a version must hold a struct, which %s is not",
                       plan->table->name);
        return false;
    }
    uint32_t version =
        vlk__expect_form(job, vlk_root(doc), VLK_PAIR_ARRAY) ? read_version(job, vlk_root(doc)) : 0;
    while (version > 0 && version < current && migrate_once(job, plan, doc, version))
        version++;
    return version == current;
}

/* ---- Loading ---- */

bool vlk__load_document(vlk__job *job, vlk__plan *plan, void *object, vlk_doc *doc)
{
    if (!bring_up_to_date(job, plan, doc))
        return false;
    vlk_value outer_root = job->versioned_root;
    job->versioned_root = job->binder->options.version ? vlk_root(doc) : VLK_NO_VALUE;
    vlk__load_object(job, plan, object, vlk_root(doc), (vlk__loading){NULL, false});
    job->versioned_root = outer_root;
    return true;
}

void *vlk__try_loading(vlk__job *job, vlk__plan *plan, vlk_value from, bool *sound)
{
    vlk_log silence = {0};
    vlk__job trial = *job;
    trial.log = &silence;
    trial.errors = 0;
    trial.strict = false;
    trial.is_trial = true;
    void *loaded = vlk__new_object(&trial, plan, from);
    if (loaded)
        vlk__load_object(&trial, plan, loaded, from, (vlk__loading){NULL, false});
    *sound = *sound && trial.errors == 0;
    job->prefabs = trial.prefabs;
    job->allowance = trial.allowance;
    if (trial.halted == VLK_ERROR_MEMORY || !loaded)
        vlk__job_lacks_memory(job, from);
    return loaded;
}

/* Pointers to the root must lead to its final place, so linking comes after the swap. */
static void commit_loaded(vlk__job *job, vlk__plan *plan, void *object, void *loaded,
                          vlk_value source)
{
    if (job->errors > 0) {
        vlk__link(job, plan, loaded, source, VLK_LINK_CHECK);
        return;
    }
    vlk__swap_saved(plan->table, object, loaded);
    vlk__link(job, plan, object, source, VLK_LINK_BIND);
    if (job->errors > 0)
        vlk__swap_saved(plan->table, object, loaded);
}

static bool expect_value(vlk__job *job, vlk_value value)
{
    if (!vlk_valid(value))
        vlk__object_to(job, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                       "the document is NULL, or the Value is not valid");
    return vlk_valid(value);
}

bool vlk_bind_load(vlk_binder *binder, const vlk_table *table, void *object, vlk_doc *doc,
                   vlk_log *log)
{
    vlk__job job;
    vlk__plan *plan = vlk__job_begin(&job, binder, table, object, log);
    if (!plan || !expect_value(&job, vlk_root(doc)))
        return false;
    void *loaded = vlk__new_object(&job, plan, vlk_root(doc));
    if (loaded && vlk__load_document(&job, plan, loaded, doc))
        commit_loaded(&job, plan, object, loaded, vlk_root(doc));
    vlk__delete_object(job.allocator, table, loaded);
    return vlk__job_finish(&job);
}

bool vlk_bind_load_value(vlk_binder *binder, const vlk_table *table, void *object,
                         vlk_explorer from)
{
    vlk__job job;
    vlk__plan *plan = vlk__job_begin(&job, binder, table, object, from.log);
    /* The step that made an Explorer invalid has said so already, or was meant to be silent. */
    if (!plan || !vlk_ex_valid(from))
        return false;
    vlk_value value = vlk_ex_value(from);
    void *loaded = vlk__new_object(&job, plan, value);
    if (loaded) {
        vlk__load_object(&job, plan, loaded, value, (vlk__loading){NULL, false});
        commit_loaded(&job, plan, object, loaded, value);
    }
    vlk__delete_object(job.allocator, table, loaded);
    return vlk__job_finish(&job);
}

/* ---- Saving ---- */

static void save_root(vlk__job *job, vlk__plan *plan, const void *object, vlk_value to,
                      bool whole_file)
{
    const vlk_binder_options *options = &job->binder->options;
    bool fresh = vlk__is_new(to);
    bool versioned = whole_file && options->version > 0;
    /* A file with a dangling reference would not load again. */
    if (whole_file)
        vlk__link(job, plan, vlk__walkable(object), VLK_NO_VALUE, VLK_LINK_CHECK_PREFAB);
    if (job->errors == 0 && versioned && fresh)
        stamp_version(options, to, options->version);
    if (job->errors == 0 && vlk__edits_hold(job, to.doc) &&
        (!versioned || bring_up_to_date(job, plan, to.doc))) {
        vlk__save_object(job, plan, object, to, (vlk__saving){plan->initial, NULL, false, fresh});
        /* The struct may have a field of that name, with an older number in it. */
        if (versioned && vlk_valid(vlk_find(to, options->version_key)))
            stamp_version(options, to, options->version);
        vlk__edits_hold(job, to.doc);
    }
}

bool vlk_bind_save(vlk_binder *binder, const vlk_table *table, const void *object, vlk_doc *doc,
                   vlk_log *log)
{
    vlk__job job;
    vlk__plan *plan = vlk__job_begin(&job, binder, table, object, log);
    if (!plan || !expect_value(&job, vlk_root(doc)))
        return false;
    save_root(&job, plan, object, vlk_root(doc), true);
    return vlk__job_finish(&job);
}

bool vlk_bind_save_value(vlk_binder *binder, const vlk_table *table, const void *object,
                         vlk_value to, vlk_log *log)
{
    vlk__job job;
    vlk__plan *plan = vlk__job_begin(&job, binder, table, object, log);
    if (!plan || !expect_value(&job, to))
        return false;
    save_root(&job, plan, object, to, false);
    return vlk__job_finish(&job);
}

bool vlk_bind_save_file(vlk_binder *binder, const vlk_table *table, const void *object,
                        vlk_doc *doc, const char *path, const vlk_write_options *options,
                        vlk_log *log)
{
    vlk__job job;
    vlk__plan *plan = vlk__job_begin(&job, binder, table, object, log);
    if (!plan)
        return false;
    if (!path) {
        vlk__object_to(&job, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                       "the file to write is NULL");
        return false;
    }
    vlk_buffer prefab_paths = {.allocator = *job.allocator};
    job.prefab_paths = &prefab_paths;
    vlk_doc *own =
        doc ? NULL : vlk_doc_new(&(vlk_options){.allocator = *job.allocator, .name = path});
    doc = doc ? doc : own;
    if (doc)
        save_root(&job, plan, object, vlk_root(doc), true);
    else
        vlk__job_lacks_memory(&job, VLK_NO_VALUE);
    if (job.errors == 0)
        vlk__write_relocated(&job, doc, path, options);
    vlk_doc_free(own);
    vlk_buffer_free(&prefab_paths);
    return vlk__job_finish(&job);
}
