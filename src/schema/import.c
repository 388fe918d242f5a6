/* Reads the files that a schema names under :Import:, and those that they name, each once. */
#include "base/message.h"
#include "base/text.h"
#include "os/os.h"
#include "schema/compiler.h"
#include "schema/log.h"

enum {
    SCHEMA_MOST_FILES = 256
};

/* The path as seen from the current folder, or NULL. */
static const char *import_path(vlk__schema_compiler *compiler, vlk_value entry)
{
    vlk_text given = vlk_get_text(entry);
    const char *advice = vlk__asset_path_advice(given);
    if (advice) {
        vlk__schema_fault(compiler, entry, false, advice, "is not a portable path");
        return NULL;
    }
    vlk_text folder = vlk__folder_of_document(entry.doc);
    char *path = vlk__schema_allocate(compiler->arena, folder.size + given.size + 1, 1);
    if (path)
        vlk__copy_text(vlk__copy_text(path, folder), given);
    return path;
}

static bool read_imported_text(const vlk__schema_compiler *compiler, const char *path,
                               vlk_buffer *text, vlk_error *error)
{
    const vlk__compile_hooks *hooks = compiler->hooks;
    size_t most = compiler->options.max_size;
    vlk__input_options input = {.name = path, .max_size = most ? most : VLK_DEFAULT_MAX_SIZE};
    return hooks->read ? hooks->read(hooks->context, path, text, error)
                       : vlk__os_read_regular_file(path, &input, text, error);
}

/* NULL after a fault. */
static vlk_doc *read_imported_file(vlk__schema_compiler *compiler, vlk_value entry,
                                   const char *path)
{
    vlk_buffer text = {.allocator = compiler->arena->allocator};
    vlk_error error;
    if (!read_imported_text(compiler, path, &text, &error)) {
        compiler->arena->out_of_memory |= error.code == VLK_ERROR_MEMORY;
        vlk__schema_fault(compiler, entry, false, "the path starts from this schema's folder",
                          "cannot be imported: %s", vlk__reason_of(&error));
        return NULL;
    }
    vlk_check_options check = {.read = compiler->options, .ignore = compiler->hooks->ignore};
    check.read.name = path;
    vlk_doc *doc = NULL;
    if (!vlk_check(text.data, text.size, &check, compiler->log, &doc)) {
        compiler->faults++;
        vlk_doc_free(doc);
        doc = NULL;
    }
    vlk_buffer_free(&text);
    return doc;
}

static void import_file(vlk__schema_compiler *compiler, vlk_value entry)
{
    const char *path = import_path(compiler, entry);
    vlk__schema_file **end = &compiler->files;
    size_t count = 0;
    for (; path && *end; end = &(*end)->next, count++) {
        const char *known = vlk__schema_file_of((*end)->root);
        if (known && (strcmp(known, path) == 0 ||
                      vlk__os_same_file(known, path, &compiler->arena->allocator)))
            return;
    }
    if (count == SCHEMA_MOST_FILES) {
        vlk__schema_fault(compiler, entry, false, "join some of them",
                          "is past the limit of %d files for one schema", SCHEMA_MOST_FILES);
        return;
    }
    vlk__schema_file *file = path ? vlk__schema_allocate(compiler->arena, 1, sizeof *file) : NULL;
    vlk_doc *doc = file ? read_imported_file(compiler, entry, path) : NULL;
    if (doc) {
        file->root = vlk_root(doc);
        *end = file;
    }
}

void vlk__schema_import(vlk__schema_compiler *compiler, vlk_value list)
{
    if (!vlk__schema_is_list_of_text(compiler, list, "write it like [\"common.vlk\"]"))
        return;
    for (size_t i = 0; i < vlk_size(list) && !vlk__schema_has_failed(compiler); i++)
        import_file(compiler, vlk_at(list, i));
}
