/* Saving the paths of prefabs, which start from the folder of the file that holds them. */
#include "base/memory.h"
#include "bind/paths.h"
#include "bind/save.h"
#include "os/os.h"

typedef struct saved_path {
    vlk_value value;
    vlk_prefab source;
    char *own_text; /* what the Value held, while it is spelled for another file */
} saved_path;

/* Returns whether the Value, if it stood in `file`, would name the prefab. */
static bool names_prefab_from(vlk__job *job, vlk_value value, const char *file, vlk_prefab source)
{
    vlk_buffer path = {.allocator = *job->allocator};
    bool names = false;
    if (!vlk__join_path(&path, file, vlk_get_text(value).data))
        vlk__job_lacks_memory(job, value);
    else if (vlk_form_of(value) == VLK_TRUE_VALUE && !vlk_is_null(value))
        names = strcmp(path.data, source->path) == 0 ||
                (!job->binder->options.read_prefab &&
                 vlk__os_same_file(path.data, source->path, job->allocator));
    vlk_buffer_free(&path);
    return names;
}

static void spell_path_from(vlk__job *job, vlk_value to, const char *file, vlk_prefab source)
{
    vlk_buffer path = {.allocator = *job->allocator};
    bool on_disk = !job->binder->options.read_prefab || job->prefab_paths;
    vlk_code code = vlk__relative_path(&path, file, source->path, on_disk);
    if (code == VLK_OK)
        vlk__save_string(to, path.data);
    else if (code == VLK_ERROR_MEMORY)
        vlk__job_lacks_memory(job, to);
    else
        vlk__object_to(job, to, VLK_BIND_BAD_ARGUMENT, "name both files from the same folder",
                       "cannot name the prefab \"%s\" from this file", source->path);
    vlk_buffer_free(&path);
}

void vlk__save_prefab_path(vlk__job *job, vlk_value to, vlk_prefab source)
{
    if (!source) {
        vlk__save_string(to, NULL);
        return;
    }
    if (!names_prefab_from(job, to, vlk__file_of(to), source))
        spell_path_from(job, to, vlk__file_of(to), source);
    saved_path saved = {to, source, NULL};
    if (job->prefab_paths && !vlk__buffer_append(job->prefab_paths, &saved, sizeof saved))
        vlk__job_lacks_memory(job, to);
}

void vlk__write_relocated(vlk__job *job, vlk_doc *doc, const char *file,
                          const vlk_write_options *options)
{
    saved_path *paths = (void *)job->prefab_paths->data;
    size_t count = job->prefab_paths->size / sizeof *paths;
    for (size_t i = 0; i < count && job->errors == 0; i++) {
        if (names_prefab_from(job, paths[i].value, file, paths[i].source))
            continue;
        paths[i].own_text = vlk__job_string(job, vlk_get_text(paths[i].value), paths[i].value);
        if (paths[i].own_text)
            spell_path_from(job, paths[i].value, file, paths[i].source);
    }
    vlk_error error;
    if (job->errors == 0 && !vlk_write_file(doc, file, options, &error))
        vlk__job_relay(job, &error, file, "failed-write");

    /* The document still belongs to the file that it was read from. */
    for (size_t i = 0; i < count; i++) {
        if (paths[i].own_text)
            vlk__save_string(paths[i].value, paths[i].own_text);
        vlk__delete_string(job->allocator, paths[i].own_text);
    }
    if (job->errors == 0)
        vlk__edits_hold(job, doc);
}
