/* The public calls that load and save. A load changes the object completely or not at all. */
#include "bind/link.h"
#include "bind/load.h"
#include "bind/save.h"
#include "bind/version.h"

/* ---- Loading ---- */

bool vlk__load_document(vlk__bind_context *context, vlk__type_info *type, void *object,
                        vlk_doc *doc)
{
    if (!vlk__migrate(context, type, doc))
        return false;
    vlk_value outer_root = context->versioned_root;
    context->versioned_root = context->binder->options.version ? vlk_root(doc) : VLK_NO_VALUE;
    vlk__load_object(context, type, object, vlk_root(doc), (vlk__load_state){NULL, false});
    context->versioned_root = outer_root;
    return true;
}

/* Pointers to the root must lead to its final place, so linking comes after the swap. */
static void commit_loaded(vlk__bind_context *context, vlk__type_info *type, void *object,
                          void *loaded, vlk_value source)
{
    if (context->errors > 0) {
        vlk__link(context, type, loaded, source, VLK_LINK_CHECK);
        return;
    }
    vlk__swap_saved(type->table, object, loaded);
    vlk__link(context, type, object, source, VLK_LINK_BIND);
    if (context->errors > 0)
        vlk__swap_saved(type->table, object, loaded);
}

bool vlk__expect_value(vlk__bind_context *context, vlk_value value)
{
    if (!vlk_valid(value))
        vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                         "the document is NULL, or the Value is not valid");
    return vlk_valid(value);
}

bool vlk_bind_load(vlk_binder *binder, const vlk_table *table, void *object, vlk_doc *doc,
                   vlk_log *log)
{
    vlk__bind_context context;
    vlk__type_info *type = vlk__bind_begin(&context, binder, table, object, log);
    if (!type || !vlk__expect_value(&context, vlk_root(doc)))
        return false;
    void *loaded = vlk__new_object(&context, type, vlk_root(doc));
    if (loaded && vlk__load_document(&context, type, loaded, doc))
        commit_loaded(&context, type, object, loaded, vlk_root(doc));
    vlk__delete_object(context.allocator, table, loaded);
    return vlk__bind_finish(&context);
}

bool vlk_bind_load_value(vlk_binder *binder, const vlk_table *table, void *object,
                         vlk_explorer from)
{
    vlk__bind_context context;
    vlk__type_info *type = vlk__bind_begin(&context, binder, table, object, from.log);
    /* The step that made the Explorer invalid has logged that, or was optional. */
    if (!type || !vlk_ex_valid(from))
        return false;
    vlk_value value = vlk_ex_value(from);
    void *loaded = vlk__new_object(&context, type, value);
    if (loaded) {
        vlk__load_object(&context, type, loaded, value, (vlk__load_state){NULL, false});
        commit_loaded(&context, type, object, loaded, value);
    }
    vlk__delete_object(context.allocator, table, loaded);
    return vlk__bind_finish(&context);
}

/* ---- Saving ---- */

static void save_root(vlk__bind_context *context, vlk__type_info *type, const void *object,
                      vlk_value to, bool is_file)
{
    const vlk_binder_options *options = &context->binder->options;
    bool fresh = vlk__is_new(to);
    bool versioned = is_file && options->version > 0;
    /* A file with a dangling reference would not load again. */
    if (is_file)
        vlk__link(context, type, vlk__drop_const(object), VLK_NO_VALUE, VLK_LINK_CHECK_PREFAB);
    if (context->errors == 0 && versioned && fresh)
        vlk__set_version(options, to, options->version);
    if (context->errors == 0 && vlk__check_edits(context, to.doc) &&
        (!versioned || vlk__migrate(context, type, to.doc))) {
        vlk__save_object(context, type, object, to,
                         (vlk__save_state){type->defaults, NULL, false, fresh});
        /* The struct may have a field of that name, with an older number in it. */
        if (versioned && vlk_valid(vlk_find(to, options->version_key)))
            vlk__set_version(options, to, options->version);
        vlk__check_edits(context, to.doc);
    }
}

bool vlk_bind_save(vlk_binder *binder, const vlk_table *table, const void *object, vlk_doc *doc,
                   vlk_log *log)
{
    vlk__bind_context context;
    vlk__type_info *type = vlk__bind_begin(&context, binder, table, object, log);
    if (!type || !vlk__expect_value(&context, vlk_root(doc)))
        return false;
    save_root(&context, type, object, vlk_root(doc), true);
    return vlk__bind_finish(&context);
}

bool vlk_bind_save_value(vlk_binder *binder, const vlk_table *table, const void *object,
                         vlk_value to, vlk_log *log)
{
    vlk__bind_context context;
    vlk__type_info *type = vlk__bind_begin(&context, binder, table, object, log);
    if (!type || !vlk__expect_value(&context, to))
        return false;
    save_root(&context, type, object, to, false);
    return vlk__bind_finish(&context);
}

bool vlk_bind_save_file(vlk_binder *binder, const vlk_table *table, const void *object,
                        vlk_doc *doc, const char *path, const vlk_write_options *options,
                        vlk_log *log)
{
    vlk__bind_context context;
    vlk__type_info *type = vlk__bind_begin(&context, binder, table, object, log);
    if (!type)
        return false;
    if (!path) {
        vlk__bind_report(&context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                         "the file to write is NULL");
        return false;
    }
    vlk_buffer prefab_paths = {.allocator = *context.allocator};
    context.prefab_paths = &prefab_paths;
    vlk_doc *own =
        doc ? NULL : vlk_doc_new(&(vlk_options){.allocator = *context.allocator, .name = path});
    doc = doc ? doc : own;
    if (doc)
        save_root(&context, type, object, vlk_root(doc), true);
    else
        vlk__bind_out_of_memory(&context, VLK_NO_VALUE);
    if (context.errors == 0)
        vlk__write_relocated(&context, doc, path, options);
    vlk_doc_free(own);
    vlk_buffer_free(&prefab_paths);
    return vlk__bind_finish(&context);
}
