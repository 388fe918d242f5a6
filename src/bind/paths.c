/* Joining the paths of prefabs, and making them relative. */
#include "bind/paths.h"

#include "base/memory.h"
#include "base/text.h"
#include "os/os.h"
#include "os/path.h"
#include "tree/doc.h"
#include "tree/source.h"

static const char path_separators[] = "/\\";

const char *vlk__file_of(vlk_value value)
{
    if (value.doc->layers) {
        const char *supplier = vlk__source_of(value, false).file;
        if (supplier && supplier != value.doc->name)
            return supplier;
    }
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

/* Each step in `out` is followed by a slash. A ".." takes back one after `*floor`; with a floor of
 * SIZE_MAX it is kept. */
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
            *floor = climbs && *floor < out->size ? out->size : *floor;
        }
    }
    return true;
}

static bool append_from_root(vlk_buffer *out, size_t *floor, const char *path, size_t size)
{
    size_t root = root_size(path);
    *floor = *floor > root ? *floor : root;
    if (!vlk__buffer_append(out, path, root))
        return false;
    for (size_t i = 0; i < out->size; i++)
        if (out->data[i] == '\\')
            out->data[i] = '/';
    return append_steps(out, floor, path + root, path + size);
}

static bool join_path(vlk_buffer *out, const char *file, const char *path, bool keeps_climbs)
{
    size_t floor = keeps_climbs ? SIZE_MAX : 0;
    bool joined = root_size(path) > 0 ? append_from_root(out, &floor, path, strlen(path))
                                      : append_from_root(out, &floor, file, folder_size(file)) &&
                                            append_steps(out, &floor, path, path + strlen(path));
    if (!joined)
        return false;
    out->size -= out->size > root_size(out->data);
    out->data[out->size] = '\0';
    return true;
}

/* Sets `*differs` if the system finds a file at `literal` other than that at `shortened`. Where it
 * finds none, the shortened path counts, so that a path which was made by text alone still works.
 * A level has many instances of few prefabs, so the answers are cached. */
static bool passes_through_link(vlk__bind_context *context, const vlk_buffer *literal,
                                const char *shortened, bool *differs)
{
    vlk_text key = {literal->data, literal->size};
    vlk__map_entry *entry = vlk__map_find(&context->climbing_paths, 0, key);
    if (!entry) {
        char *copy = vlk__bind_copy_string(context, key, VLK_NO_VALUE);
        entry =
            copy ? vlk__map_insert(&context->climbing_paths, context->allocator, 0, vlk__text(copy))
                 : NULL;
        if (!entry) {
            vlk__delete_string(context->allocator, copy);
            return false;
        }
        entry->value.number = vlk__os_find_file(copy, context->allocator) == VLK_OK &&
                              !vlk__os_same_file(copy, shortened, context->allocator);
    }
    *differs = entry->value.number != 0;
    return true;
}

bool vlk__resolve_prefab_path(vlk__bind_context *context, vlk_buffer *out, const char *file,
                              const char *path)
{
    if (!join_path(out, file, path, false))
        return false;
    if (context->binder->options.read_prefab || (!strstr(file, "..") && !strstr(path, "..")))
        return true;
    vlk_buffer literal = {.allocator = out->allocator};
    bool differs = false;
    bool resolved = join_path(&literal, file, path, true) &&
                    passes_through_link(context, &literal, out->data, &differs);
    if (differs)
        vlk__swap_bytes(out, &literal, sizeof literal);
    vlk_buffer_free(&literal);
    return resolved;
}

/* ---- Relative paths ---- */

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
        code = join_path(&absolute_file, here.data, file, false) &&
                       join_path(&absolute_target, here.data, target, false)
                   ? path_from_folder_of(out, absolute_file.data, absolute_target.data)
                   : VLK_ERROR_MEMORY;
    vlk_buffer_free(&here);
    vlk_buffer_free(&absolute_file);
    vlk_buffer_free(&absolute_target);
    return code;
}

/* The part of `target` below `folder`, or NULL if that is none of the folders on its way. */
static const char *part_below(const char *folder, char *target, const vlk_allocator *allocator)
{
    for (size_t size = strlen(target); size > 0; size--) {
        if (target[size - 1] != '/')
            continue;
        char next = target[size];
        target[size] = '\0';
        bool same = vlk__os_same_file(folder, target, allocator);
        target[size] = next;
        if (same)
            return target + size;
    }
    return NULL;
}

/* Climbs from the folder of `file` as the system does, until it reaches one on the way to `target`.
 * Leaves `out` as it is if there is none. */
static vlk_code path_through_links(vlk_buffer *out, const char *file, const char *target)
{
    enum {
        MAX_CLIMBS = 128
    };
    vlk_buffer folder = {.allocator = out->allocator};
    vlk_buffer absolute_target = folder;
    vlk_code code = vlk__os_current_folder(&folder);
    if (code == VLK_OK && !join_path(&absolute_target, folder.data, target, true))
        code = VLK_ERROR_MEMORY;
    folder.size = 0;
    if (code == VLK_OK && !append_from_root(&folder, &(size_t){SIZE_MAX}, file, folder_size(file)))
        code = VLK_ERROR_MEMORY;
    size_t start = folder.size;
    for (int climbs = 0; code == VLK_OK && climbs < MAX_CLIMBS; climbs++) {
        folder.data[folder.size] = '\0';
        const char *rest =
            part_below(folder.size > 0 ? folder.data : ".", absolute_target.data, &out->allocator);
        if (rest) {
            out->size = 0;
            if (!vlk__buffer_append(out, folder.data + start, folder.size - start) ||
                !vlk__buffer_append(out, rest, strlen(rest)))
                code = VLK_ERROR_MEMORY;
            break;
        }
        code = vlk__buffer_append(&folder, "../", 3) ? VLK_OK : VLK_ERROR_MEMORY;
    }
    vlk_buffer_free(&folder);
    vlk_buffer_free(&absolute_target);
    return code;
}

/* Whether it descends into a folder only to climb out again. */
static bool has_detour(const char *path)
{
    return strstr(path + strspn(path, "./"), "/../") != NULL;
}

vlk_code vlk__relative_path(vlk_buffer *out, const char *file, const char *target, bool on_disk)
{
    vlk_code code = path_from_folder_of(out, file, target);
    if (code == VLK_ERROR_ARGUMENT && on_disk)
        code = path_through_current_folder(out, file, target);
    if (code != VLK_OK || !on_disk ||
        (!strstr(out->data, "..") && !strstr(target, "..") && !strstr(file, "..")))
        return code;
    /* Text alone gives a wrong path if it climbs out of a linked folder. */
    vlk_buffer literal = {.allocator = out->allocator};
    if (!join_path(&literal, file, out->data, true))
        code = VLK_ERROR_MEMORY;
    else if (vlk__os_find_file(target, &out->allocator) == VLK_OK &&
             (has_detour(out->data) || !vlk__os_same_file(literal.data, target, &out->allocator)))
        code = path_through_links(out, file, target);
    vlk_buffer_free(&literal);
    return code;
}
