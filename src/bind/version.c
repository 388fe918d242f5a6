/* Reading the version of a file, and running the migrations that it lacks. */
#include "bind/version.h"

#include "bind/load.h"
#include "bind/save.h"

void vlk__set_version(const vlk_binder_options *options, vlk_value root, uint32_t version)
{
    vlk_value pair = vlk_find(root, options->version_key);
    vlk__save_scalar(vlk_valid(pair) ? pair : vlk_insert(root, 0, options->version_key), VLK_UINT32,
                     &version);
}

/* Returns 0 if the file's version cannot be used. */
static uint32_t read_version(vlk__bind_context *context, vlk_value root)
{
    const vlk_binder_options *options = &context->binder->options;
    vlk_value pair = vlk_find(root, options->version_key);
    uint32_t version = 1;
    if (vlk_valid(pair) && !vlk_ex_get(vlk_explore_value(pair, context->log), VLK_UINT32, &version))
        context->errors++;
    else if (version == 0)
        vlk__bind_report(context, pair, VLK_BIND_OUT_OF_RANGE, NULL,
                         "is 0, but versions count from 1");
    else if (version > options->version)
        vlk__bind_report(context, pair, VLK_BIND_NEWER_VERSION, "open it with a newer program",
                         "says that the file is of version %lu, and this program knows up to %lu",
                         (unsigned long)version, (unsigned long)options->version);
    else
        return version;
    return 0;
}

static bool migrate_once(vlk__bind_context *context, const vlk__type_info *type, vlk_doc *doc,
                         uint32_t from)
{
    const vlk_binder_options *options = &context->binder->options;
    vlk_migration migrate = options->migrations ? options->migrations[from - 1] : NULL;
    size_t logged = context->log ? context->log->count : 0;
    bool migrated = !migrate || migrate(options->context, vlk_root(doc), type->table, context->log);
    if (!vlk__check_edits(context, doc))
        return false;
    if (!migrated || (context->log && context->log->count > logged)) {
        vlk__bind_report(context, vlk_root(doc), VLK_BIND_FAILED_MIGRATION, NULL,
                         "could not be brought from version %lu to %lu", (unsigned long)from,
                         (unsigned long)from + 1);
        return false;
    }
    /* A document that was opened in place cannot be edited, and this migration has not tried to. */
    if (!doc->image.is_borrowed)
        vlk__set_version(options, vlk_root(doc), from + 1);
    return vlk__check_edits(context, doc);
}

VLK_NOINLINE bool vlk__migrate(vlk__bind_context *context, const vlk__type_info *type, vlk_doc *doc)
{
    uint32_t current = context->binder->options.version;
    if (current == 0)
        return true;
    if (type->kind != VLK_TABLE_STRUCT) {
        vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                         "a file with a version must hold a struct, which %s is not",
                         type->table->name);
        return false;
    }
    uint32_t version = vlk__expect_form(context, vlk_root(doc), VLK_PAIR_ARRAY)
                           ? read_version(context, vlk_root(doc))
                           : 0;
    while (version > 0 && version < current && migrate_once(context, type, doc, version))
        version++;
    return version == current;
}
