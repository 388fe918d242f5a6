/* Joining the paths of prefabs, and making them relative. */
#include "bind/paths.h"

#include "base/memory.h"
#include "base/text.h"
#include "os/os.h"
#include "os/path.h"
#include "tree/doc.h"

static const char path_separators[] = "/\\";

const char *vlk__file_of(vlk_value value)
{
    const char *file = value.doc->path ? value.doc->path : value.doc->name;
    return file ? file : "";
}

static size_t root_size(const char *path)
{
    return vlk__path_root_size(vlk__text(path));
}

static size_t folder_size(const char *file)
{
    size_t root = root_size(file);
    size_t size = strlen(file);
    while (size > root && !strchr(path_separators, file[size - 1]))
        size--;
    return size;
}

/* Each step in `out` is followed by a slash. Those before `*floor` cannot be taken back. */
static bool append_steps(vlk_buffer *out, size_t *floor, const char *at, const char *end)
{
    while (at < end) {
        vlk_text step = {at, strcspn(at, path_separators)};
        at += step.size + (at[step.size] != '\0');
        bool climbs = vlk__text_is(step, "..");
        if (climbs && out->size > *floor) {
            do
                out->size--;
            while (out->size > *floor && out->data[out->size - 1] != '/');
        } else if (step.size > 0 && !vlk__text_is(step, ".")) {
            if (!vlk__buffer_append(out, step.data, step.size) || !vlk__buffer_append(out, "/", 1))
                return false;
            *floor = climbs ? out->size : *floor;
        }
    }
    return true;
}

static bool append_from_root(vlk_buffer *out, size_t *floor, const char *path, size_t size)
{
    *floor = root_size(path);
    if (!vlk__buffer_append(out, path, *floor))
        return false;
    for (size_t i = 0; i < out->size; i++)
        if (out->data[i] == '\\')
            out->data[i] = '/';
    return append_steps(out, floor, path + *floor, path + size);
}

bool vlk__join_path(vlk_buffer *out, const char *file, const char *path)
{
    size_t floor = 0;
    bool joined = root_size(path) > 0 ? append_from_root(out, &floor, path, strlen(path))
                                      : append_from_root(out, &floor, file, folder_size(file)) &&
                                            append_steps(out, &floor, path, path + strlen(path));
    if (!joined)
        return false;
    out->size -= out->size > floor;
    out->data[out->size] = '\0';
    return true;
}

static vlk_code climb_and_descend(vlk_buffer *out, const char *folder, const char *target)
{
    size_t root = root_size(target);
    size_t shared = 0;
    if (root != root_size(folder) || strncmp(folder, target, root) != 0) {
        if (root == 0)
            return VLK_ERROR_ARGUMENT;
    } else {
        shared = root;
        for (size_t i = root; folder[i] && folder[i] == target[i]; i++)
            shared = folder[i] == '/' ? i + 1 : shared;
        if (vlk__text_starts(vlk__text(folder + shared), "../"))
            return VLK_ERROR_ARGUMENT;
        /* Files with only the root in common do not move together. */
        if (root > 0 && shared == root)
            return vlk__buffer_append(out, target, strlen(target)) ? VLK_OK : VLK_ERROR_MEMORY;
        for (const char *at = folder + shared; *at; at++)
            if (*at == '/' && !vlk__buffer_append(out, "../", 3))
                return VLK_ERROR_MEMORY;
        /* A first step with a colon in it would be taken for a root. */
        if (out->size == 0 && root_size(target + shared) > 0 && !vlk__buffer_append(out, "./", 2))
            return VLK_ERROR_MEMORY;
    }
    return vlk__buffer_append(out, target + shared, strlen(target + shared)) ? VLK_OK
                                                                             : VLK_ERROR_MEMORY;
}

static vlk_code path_from_folder_of(vlk_buffer *out, const char *file, const char *target)
{
    vlk_buffer folder = {.allocator = out->allocator};
    size_t floor = 0;
    vlk_code code = VLK_ERROR_MEMORY;
    if (append_from_root(&folder, &floor, file, folder_size(file))) {
        folder.data[folder.size] = '\0';
        code = climb_and_descend(out, folder.data, target);
    }
    vlk_buffer_free(&folder);
    return code;
}

static vlk_code path_through_current_folder(vlk_buffer *out, const char *file, const char *target)
{
    vlk_buffer here = {.allocator = out->allocator};
    vlk_buffer absolute_file = here;
    vlk_buffer absolute_target = here;
    vlk_code code = vlk__os_current_folder(&here);
    if (code == VLK_OK)
        code = vlk__join_path(&absolute_file, here.data, file) &&
                       vlk__join_path(&absolute_target, here.data, target)
                   ? path_from_folder_of(out, absolute_file.data, absolute_target.data)
                   : VLK_ERROR_MEMORY;
    vlk_buffer_free(&here);
    vlk_buffer_free(&absolute_file);
    vlk_buffer_free(&absolute_target);
    return code;
}

vlk_code vlk__relative_path(vlk_buffer *out, const char *file, const char *target, bool on_disk)
{
    vlk_code code = path_from_folder_of(out, file, target);
    return code == VLK_ERROR_ARGUMENT && on_disk ? path_through_current_folder(out, file, target)
                                                 : code;
}
