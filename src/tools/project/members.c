/* Lists the files of a whole project, and adds files to its index. */
#include "tools/project/members.h"

#include "tools/cli/path.h"
#include "tools/cli/system.h"

#include <stdlib.h>

/* The folder itself may be the current one or above it, so the way to a file in it is taken. */
static char *folder_from_here(const char *real_path)
{
    char *file = path_join(real_path, ".");
    char *path = path_from_here(file);
    free(file);
    if (strlen(path) > strlen("/."))
        path[strlen(path) - strlen("/.")] = '\0';
    return path;
}

void members_find(file_list *list, const tool_project *project, const search_settings *settings,
                  tool_output *output)
{
    char *folder = folder_from_here(project->folder);
    /* --ext narrows what is worked on, but never what that may refer to. */
    search_settings widened = *settings;
    tool_printer extensions = {0};
    if (settings->extensions) {
        print_format(&extensions, "%s,%s,vlkb", settings->extensions,
                     files_extensions(&(search_settings){0}, project));
        widened.extensions = must_have(extensions.text.data);
    }
    files_find(list, &folder, 1, &widened, output);
    vlk_buffer_free(&extensions.text);
    free(folder);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        listed_file file = list->files[i];
        if (file.real_path && file.project->folder &&
            strcmp(file.project->folder, project->folder) == 0) {
            list->files[kept++] = file;
        } else {
            free(file.path);
            free(file.real_path);
        }
    }
    list->count = kept;
}

bool is_binary_copy(const listed_file *file)
{
    if (!extensions_match("vlkb", file->path))
        return false;
    char *source = path_copy(file->path);
    source[strlen(source) - 1] = '\0';
    bool exists = system_kind_of(source) == SYSTEM_FILE;
    free(source);
    return exists;
}

void members_put(vlk_project *index, const char *name, const vlk__mentions *mentions)
{
    system_lock();
    bool added = vlk__project_put(index, name, mentions);
    system_unlock();
    must_have(added ? index : NULL);
}

bool members_add_valid_text(vlk_project *index, const char *name, vlk_text text,
                            const vlk_schema *schema)
{
    vlk_error error;
    vlk_doc *doc = vlk_read(text.data, text.size, NULL, &error);
    if (!doc && error.code != VLK_ERROR_MEMORY)
        return false;
    vlk__mentions mentions = {0};
    must_have(doc && vlk__list_mentions(&mentions, vlk_root(doc), schema) ? doc : NULL);
    members_put(index, name, &mentions);
    vlk_buffer_free(&mentions.memory);
    vlk_doc_free(doc);
    return true;
}

void members_add_text(vlk_project *index, const char *name, vlk_text text, const vlk_schema *schema)
{
    if (members_add_valid_text(index, name, text, schema))
        return;
    system_lock();
    bool added = vlk__project_put_unparsed(index, name, text, schema);
    system_unlock();
    must_have(added ? index : NULL);
}
