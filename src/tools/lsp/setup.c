#include "tools/lsp/setup.h"

#include "base/text.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/lsp/uri.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"

#include <stdlib.h>

/* A new document has a place in its project before it, or even its folder, has been saved. */
static char *real_path_once_saved(const char *path)
{
    char *existing = path_copy(path);
    char *real = system_real_path(existing);
    for (char *parent; !real && (parent = path_parent(existing)) != NULL;) {
        free(existing);
        existing = parent;
        real = system_real_path(existing);
    }
    if (real && strcmp(existing, path) != 0) {
        char *folder = real;
        real = path_join(folder, path_below(path, existing));
        free(folder);
    }
    free(existing);
    return real;
}

static bool names_as_schema(const tool_project *project, const char *real_path)
{
    bool named = false;
    for (const schema_rule *rule = project->schemas; rule && !named; rule = rule->next) {
        char *schema = rule->path ? system_real_path(rule->path) : NULL;
        named = schema && strcmp(schema, real_path) == 0;
        free(schema);
    }
    return named;
}

/* Only a plain file is read: a pipe could block the server, or be its own input. */
static void load_schema(document_setup *setup, const char *path)
{
    char *real_path = system_real_path(path);
    if (real_path && system_kind_of(real_path) == SYSTEM_FILE)
        setup->schema = schemas_load(&setup->schemas, real_path, &setup->complaints);
    else
        report_trouble(&setup->complaints, path, "there is no such schema file");
    free(real_path);
}

void setup_load(document_setup *setup, const char *uri)
{
    char *path = uri_to_path(uri, NATIVE_PATHS);
    *setup = (document_setup){.real_path = path ? real_path_once_saved(path) : NULL};
    free(path);
    char *folder = setup->real_path ? path_parent(setup->real_path) : NULL;
    setup->project = folder ? project_for_folder(&setup->projects, folder, &setup->complaints)
                            : &setup->projects.defaults;
    free(folder);
    if (!setup->real_path || setup->project->broken)
        return;
    setup->is_schema = names_as_schema(setup->project, setup->real_path);
    const char *schema = project_schema_for(setup->project, setup->real_path);
    if (schema && !setup->is_schema)
        load_schema(setup, schema);
}

void setup_free(document_setup *setup)
{
    free(setup->real_path);
    schemas_free(&setup->schemas);
    project_set_free(&setup->projects);
    vlk_buffer_free(&setup->complaints.err.text);
}

vlk_text setup_complaint(const document_setup *setup)
{
    const char *all = text_of(&setup->complaints.err.text).data;
    return (vlk_text){all, setup->complaints.status == STATUS_OK ? 0 : strcspn(all, "\n")};
}
