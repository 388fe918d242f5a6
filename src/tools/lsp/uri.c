/* Turns file URIs into paths, and back. */
#include "tools/lsp/uri.h"

#include "tools/cli/output.h"
#include "tools/cli/path.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    LONGEST_URI = 16384
};

static bool starts_in_any_case(const char *text, const char *lower_prefix)
{
    for (; *lower_prefix; text++, lower_prefix++)
        if (tolower((unsigned char)*text) != *lower_prefix)
            return false;
    return true;
}

/* Returns false if the text spells a NUL. A % that starts no escape stands for itself. */
static bool decode_in_place(char *text)
{
    const char *from = text;
    for (; *from; text++) {
        if (from[0] == '%' && isxdigit((unsigned char)from[1]) &&
            isxdigit((unsigned char)from[2])) {
            *text = (char)strtoul((char[]){from[1], from[2], '\0'}, NULL, 16);
            from += 3;
        } else {
            *text = *from++;
        }
        if (!*text)
            return false;
    }
    *text = '\0';
    return true;
}

static const char *without_local_host(const char *rest)
{
    if (starts_in_any_case(rest, "//localhost/"))
        return rest + strlen("//localhost");
    return starts_in_any_case(rest, "///") ? rest + 2 : rest;
}

char *uri_to_path(const char *uri, path_rules rules)
{
    if (!starts_in_any_case(uri, "file:/") || strlen(uri) > LONGEST_URI)
        return NULL;
    char *path = path_copy(without_local_host(uri + strlen("file:")));
    path[strcspn(path, "?#")] = '\0';
    bool on_server = path[1] == '/';
    if (!decode_in_place(path) || (on_server && rules == POSIX_PATHS)) {
        free(path);
        return NULL;
    }
    if (rules == WINDOWS_PATHS && isalpha((unsigned char)path[1]) && path[2] == ':')
        memmove(path, path + 1, strlen(path));
    return path;
}

char *uri_of_path(const char *real_path)
{
    bool has_drive = real_path[0] != '/';
    const char *scheme = has_drive ? "file:///" : "file://";
    if (strncmp(real_path, "//", 2) == 0)
        scheme = "file:";
    char *uri = must_have(malloc(strlen(scheme) + 3 * strlen(real_path) + 1));
    char *end = uri + snprintf(uri, strlen(scheme) + 1, "%s", scheme);
    for (const char *at = real_path; *at; at++) {
        unsigned char byte = (unsigned char)*at;
        bool is_plain = (byte < 0x80 && isalnum(byte)) || strchr("/-._~", byte) ||
                        (has_drive && at == real_path + 1);
        end += snprintf(end, sizeof "%FF", is_plain ? "%c" : "%%%02X", byte);
    }
    return uri;
}
