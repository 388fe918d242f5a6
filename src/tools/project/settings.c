/* Reads and matches the settings that flags and the project file share. */
#include "tools/project/settings.h"

#include "base/message.h"
#include "base/text.h"

#include <ctype.h>

enum {
    MOST_JOBS = 100000
};

const char *const style_names[] = {"standard", "varkor", NULL};
const char *const eol_names[] = {"lf", "crlf", NULL};

static vlk_text without_dot(vlk_text extension)
{
    size_t dot = vlk__text_starts(extension, ".");
    return (vlk_text){extension.data + dot, extension.size - dot};
}

/* Takes the first extension from the list, which becomes NULL after the last. */
static vlk_text take_extension(const char **list)
{
    vlk_text extension = {*list, strcspn(*list, ",")};
    *list = extension.data[extension.size] ? *list + extension.size + 1 : NULL;
    return extension;
}

bool extension_is_valid(vlk_text extension)
{
    for (size_t i = 0; i < extension.size; i++)
        if (strchr(",/\\*? ", extension.data[i]))
            return false;
    return without_dot(extension).size > 0;
}

/* Case does not count, since Windows tools write LEVEL.VLK as readily as level.vlk. */
static bool has_extension(vlk_text name, vlk_text extension)
{
    if (name.size <= extension.size)
        return false;
    const char *ending = name.data + name.size - extension.size;
    for (size_t i = 0; i < extension.size; i++)
        if (tolower((unsigned char)ending[i]) != tolower((unsigned char)extension.data[i]))
            return false;
    return ending[-1] == '.';
}

bool extensions_match(const char *extensions, const char *file_name)
{
    while (extensions)
        if (has_extension(vlk__text(file_name), without_dot(take_extension(&extensions))))
            return true;
    return false;
}

bool search_settings_read(search_settings *settings, const tool_arguments *parsed, size_t ext,
                          size_t jobs)
{
    *settings = (search_settings){.extensions = parsed->values[ext]};
    for (const char *rest = settings->extensions; rest;)
        if (!extension_is_valid(take_extension(&rest)))
            return flags_refuse(parsed->output, "--ext takes a list such as vlk,lyr, not '%s'",
                                vlk__snippet(vlk__text(settings->extensions)).string);
    return flags_number(parsed, jobs, 0, MOST_JOBS, &settings->jobs);
}
