/* Matches paths against the wildcard patterns of a project file. */
#include "tools/cli/glob.h"

#include "base/text.h"

static bool name_ends(const char *at)
{
    return *at == '\0' || *at == '/';
}

static const char *next_character(const char *at)
{
    do
        at++;
    while (vlk__is_continuation(*at));
    return at;
}

static const char *next_name(const char *at)
{
    at += strcspn(at, "/");
    return at + strspn(at, "/");
}

/* Here and below, a mismatch only ever retries the latest star, so no pattern takes long. */
static bool name_matches(const char *pattern, const char *name)
{
    const char *after_star = NULL;
    const char *retry = NULL;
    while (!name_ends(name)) {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '?' || *pattern == *name) {
            name = *pattern++ == '?' ? next_character(name) : name + 1;
        } else if (after_star) {
            pattern = after_star;
            name = retry = next_character(retry);
        } else {
            return false;
        }
    }
    return name_ends(pattern + strspn(pattern, "*"));
}

static bool is_any_names(const char *part)
{
    return strncmp(part, "**", 2) == 0 && name_ends(part + 2);
}

static bool path_matches(const char *pattern, const char *path)
{
    const char *after_stars = NULL;
    const char *retry = NULL;
    while (*path) {
        if (is_any_names(pattern)) {
            pattern = after_stars = next_name(pattern);
            retry = path;
        } else if (name_matches(pattern, path)) {
            pattern = next_name(pattern);
            path = next_name(path);
        } else if (after_stars) {
            pattern = after_stars;
            path = retry = next_name(retry);
        } else {
            return false;
        }
    }
    while (is_any_names(pattern))
        pattern = next_name(pattern);
    return *pattern == '\0';
}

bool glob_matches(const char *pattern, const char *path, bool is_folder)
{
    size_t size = strlen(pattern);
    if (size == 0 || (pattern[size - 1] == '/' && !is_folder))
        return false;
    if (*next_name(pattern) == '\0') {
        const char *slash = strrchr(path, '/');
        return name_matches(pattern, slash ? slash + 1 : path);
    }
    if (pattern[0] == '/' || strncmp(pattern, "./", 2) == 0)
        pattern = next_name(pattern);
    return path_matches(pattern, path);
}

const char *glob_advice(vlk_text pattern)
{
    if (pattern.size == 0)
        return "write a name, or a pattern such as \"build/*.vlk\"";
    for (size_t i = 0; i < pattern.size; i++)
        if (pattern.data[i] == '\\' || (unsigned char)pattern.data[i] < ' ')
            return "write / between folders, on every system";
    if (pattern.data[0] == '!')
        return "a pattern cannot be negated; write ? to match a leading !";
    if (vlk__text_has(pattern, '[') || vlk__text_has(pattern, '{'))
        return "the wildcards are *, ** and ?; write ? to match a bracket";
    if (vlk__text_starts(pattern, "../"))
        return "a pattern can only name what is below the project file's folder";
    return NULL;
}
