/* Saving the paths of prefabs, which start from the folder of the file that holds them. */
#include "base/memory.h"
#include "bind/paths.h"
#include "bind/save.h"
#include "os/os.h"

typedef struct saved_path {
    vlk_value value;
    vlk_prefab source;
    char *own_text; /* what the Value held, while it is rewritten for another file */
} saved_path;

/* Returns whether the Value, if it stood in `file`, would name the prefab. */
static bool names_prefab_from(vlk__bind_context *context, vlk_value value, const char *file,
                              vlk_prefab source)
{
    vlk_buffer path = {.allocator = *context->allocator};
    bool names = false;
    if (!vlk__resolve_prefab_path(context, &path, file, vlk_get_text(value).data))
        vlk__bind_out_of_memory(context, value);
    else if (vlk_form_of(value) == VLK_TRUE_VALUE && !vlk_is_null(value))
        names = strcmp(path.data, source->path) == 0 ||
                (!context->binder->options.read_prefab &&
                 vlk__os_same_file(path.data, source->path, context->allocator));
    vlk_buffer_free(&path);
    return names;
}

static void spell_path_from(vlk__bind_context *context, vlk_value to, const char *file,
                            vlk_prefab source)
{
    vlk_buffer path = {.allocator = *context->allocator};
    /* What read_prefab supplies has nothing to do with the current folder, unless it is the very
     * file at that path. */
    bool writes_file = context->prefab_paths != NULL;
    bool on_disk = !context->binder->options.read_prefab ||
                   (writes_file && vlk__os_find_file(source->path, context->allocator) == VLK_OK);
    vlk_code code = vlk__relative_path(&path, file, source->path, on_disk);
    if (code == VLK_OK)
        vlk__save_string(to, path.data);
    else if (code == VLK_ERROR_MEMORY)
        vlk__bind_out_of_memory(context, to);
    else if (on_disk || !writes_file)
        vlk__bind_report(context, to, VLK_BIND_BAD_ARGUMENT, "name both files from the same folder",
                         "cannot name the prefab \"%s\" from this file", source->path);
    else if (!names_prefab_from(context, to, vlk__file_of(to), source))
        vlk__save_string(to, source->path);
    vlk_buffer_free(&path);
}

void vlk__save_prefab_path(vlk__bind_context *context, vlk_value to, vlk_prefab source)
{
    if (!source) {
        vlk__save_string(to, NULL);
        return;
    }
    if (!names_prefab_from(context, to, vlk__file_of(to), source))
        spell_path_from(context, to, vlk__file_of(to), source);
    saved_path saved = {to, source, NULL};
    if (context->prefab_paths && !vlk__buffer_append(context->prefab_paths, &saved, sizeof saved))
        vlk__bind_out_of_memory(context, to);
}

void vlk__write_relocated(vlk__bind_context *context, vlk_doc *doc, const char *file,
                          const vlk_write_options *options)
{
    saved_path *paths = (void *)context->prefab_paths->data;
    size_t count = context->prefab_paths->size / sizeof *paths;
    for (size_t i = 0; i < count && context->errors == 0; i++) {
        if (names_prefab_from(context, paths[i].value, file, paths[i].source))
            continue;
        paths[i].own_text =
            vlk__bind_copy_string(context, vlk_get_text(paths[i].value), paths[i].value);
        if (paths[i].own_text)
            spell_path_from(context, paths[i].value, file, paths[i].source);
    }
    vlk_error error;
    if (context->errors == 0 && !vlk_write_file(doc, file, options, &error))
        vlk__bind_forward(context, &error, file, "failed-write");

    /* The document still belongs to the file that it was read from. */
    for (size_t i = 0; i < count; i++) {
        if (paths[i].own_text)
            vlk__save_string(paths[i].value, paths[i].own_text);
        vlk__delete_string(context->allocator, paths[i].own_text);
    }
    if (context->errors == 0)
        vlk__check_edits(context, doc);
}
