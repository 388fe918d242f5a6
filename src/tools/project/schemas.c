/* Compiles each schema once, and picks the one for a file. */
#include "tools/project/schemas.h"

#include "base/text.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"

#include <stdlib.h>
#include <string.h>

typedef struct loaded_schema {
    char *identity;
    vlk_schema *schema;
    struct loaded_schema *next;
} loaded_schema;

static vlk_schema *compile_file(const char *path, const char *const *ignored, tool_output *output)
{
    vlk_buffer text = {0};
    vlk_schema *schema = NULL;
    if (input_read_settings(path, &text, output)) {
        report_target to = {&output->err, text_of(&text)};
        vlk_log log = report_log(&to);
        vlk_check_options options = {.read.name = input_name(path), .ignore = ignored};
        vlk_doc *source = NULL;
        if (vlk_check(to.source.data, text.size, &options, &log, &source))
            schema = vlk_schema_compile(source, NULL, &log);
        vlk_doc_free(source);
    }
    vlk_buffer_free(&text);
    if (!schema)
        output_raise(output, STATUS_TROUBLE);
    return schema;
}

/* A missing file or a stream has no real path, so it is known by the path that was given. */
static char *identity_of(const char *path)
{
    char *real_path = system_real_path(path);
    return real_path ? real_path : path_copy(path);
}

static const loaded_schema *find_loaded(const schema_set *set, const char *identity)
{
    return vlk__map_get(&set->by_real_path, NULL, vlk__text(identity));
}

const vlk_schema *schemas_load(schema_set *set, const char *path, const char *const *ignored,
                               tool_output *output)
{
    char *identity = identity_of(path);
    const loaded_schema *found = find_loaded(set, identity);
    if (found) {
        free(identity);
        return found->schema;
    }
    loaded_schema *added = must_have(malloc(sizeof *added));
    *added = (loaded_schema){identity, compile_file(path, ignored, output), set->loaded};
    set->loaded = added;
    must_map(&set->by_real_path, vlk__text(identity))->value.pointer = added;
    return added->schema;
}

void schemas_load_mapped(schema_set *set, const file_list *list, tool_output *output)
{
    for (const tool_project *project = list->projects.loaded; project; project = project->next)
        for (const schema_rule *rule = project->schemas; rule && !project->broken;
             rule = rule->next)
            if (rule->path)
                schemas_load(set, rule->path, project->ignored.items, output);
}

void schemas_free(schema_set *set)
{
    while (set->loaded) {
        loaded_schema *each = set->loaded;
        set->loaded = each->next;
        vlk_schema_free(each->schema);
        free(each->identity);
        free(each);
    }
    vlk__map_free(&set->by_real_path, &default_allocator);
}

static const vlk_schema *mapped_schema(const schema_set *set, const tool_project *project,
                                       const char *real_path)
{
    const char *path = project_schema_for(project, real_path);
    char *identity = path ? identity_of(path) : NULL;
    const loaded_schema *found = identity ? find_loaded(set, identity) : NULL;
    free(identity);
    return found ? found->schema : NULL;
}

const vlk_schema *schemas_for_file(const schema_set *set, const listed_file *file,
                                   const vlk_schema *chosen)
{
    if (!file->real_path)
        return chosen;
    if (find_loaded(set, file->real_path))
        return NULL;
    return chosen ? chosen : mapped_schema(set, file->project, file->real_path);
}
