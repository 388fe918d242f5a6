/* Joins and splits paths. */
#include "tools/cli/path.h"

#include "tools/cli/output.h"
#include "tools/cli/system.h"

#include <stdlib.h>
#include <string.h>

static char *copy_start(const char *path, size_t size)
{
    char *copy = must_have(malloc(size + 1));
    memcpy(copy, path, size);
    copy[size] = '\0';
    return copy;
}

char *path_copy(const char *path)
{
    return copy_start(path, strlen(path));
}

char *path_join(const char *folder, const char *name)
{
    size_t size = strlen(folder);
    size_t name_size = strlen(name) + 1;
    char *path = must_have(malloc(size + 1 + name_size));
    memcpy(path, folder, size);
    if (size > 0 && folder[size - 1] != '/')
        path[size++] = '/';
    memcpy(path + size, name, name_size);
    return path;
}

/* A root is `/`, `C:/` or `//server/share`. */
static size_t root_size(const char *real_path)
{
    if (strncmp(real_path, "//", 2) != 0)
        return strcspn(real_path, "/") + 1;
    const char *share = strchr(real_path + 2, '/');
    return share ? (size_t)(share + 1 - real_path) + strcspn(share + 1, "/") : strlen(real_path);
}

char *path_parent(const char *real_path)
{
    size_t root = root_size(real_path);
    if (strlen(real_path) <= root)
        return NULL;
    size_t size = (size_t)(strrchr(real_path, '/') - real_path);
    return copy_start(real_path, size > root ? size : root);
}

const char *path_below(const char *path, const char *folder)
{
    const char *rest = path + strlen(folder);
    return rest + (*rest == '/');
}

char *path_from_here(const char *real_path)
{
    vlk_buffer path = {0};
    char *folder = system_real_path(".");
    while (folder) {
        char *inside = path_join(folder, "");
        bool contains_it = strncmp(real_path, inside, strlen(inside)) == 0;
        free(inside);
        if (contains_it)
            break;
        char *parent = path_parent(folder);
        free(folder);
        folder = parent;
        must_append(&path, "../", 3);
    }
    /* A bare - would stand for standard input. */
    if (folder && path.size == 0 && strcmp(path_below(real_path, folder), "-") == 0)
        must_append(&path, ".", 1);
    char *result = folder ? path_join(text_of(&path).data, path_below(real_path, folder))
                          : path_copy(real_path);
    free(folder);
    vlk_buffer_free(&path);
    return result;
}
