/* Loads the project file and the schema of a document. */
#include "tools/lsp/config.h"

#include "base/text.h"
#include "tools/cli/output.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/lsp/uri.h"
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
static void load_schema(document_config *config, const char *path)
{
    char *real_path = system_real_path(path);
    if (real_path && system_kind_of(real_path) == SYSTEM_FILE)
        config->schema = schemas_load(&config->schemas, real_path, config->project->ignored.items,
                                      &config->errors);
    else
        report_trouble(&config->errors, path, "there is no such schema file");
    free(real_path);
}

/* Telling takes all of the project's schemas, so only what looks like one is asked about. */
static bool is_imported(const document_config *config, const char *text)
{
    if (!strstr(text, "Schema"))
        return false;
    tool_output unseen = {0};
    schema_set all = {0};
    for (const schema_rule *rule = config->project->schemas; rule; rule = rule->next)
        if (rule->path && system_kind_of(rule->path) == SYSTEM_FILE)
            schemas_load(&all, rule->path, NULL, &unseen);
    bool is_used = schemas_use_file(&all, config->real_path);
    schemas_free(&all);
    vlk_buffer_free(&unseen.err.text);
    return is_used;
}

char *real_path_of_uri(const char *uri)
{
    char *path = uri_to_path(uri, NATIVE_PATHS);
    char *real_path = path ? real_path_once_saved(path) : NULL;
    free(path);
    return real_path;
}

void config_load(document_config *config, const char *uri, const char *text)
{
    *config = (document_config){.real_path = real_path_of_uri(uri)};
    char *folder = config->real_path ? path_parent(config->real_path) : NULL;
    config->project = folder ? project_for_folder(&config->projects, folder, &config->errors)
                             : &config->projects.defaults;
    free(folder);
    if (!config->real_path || config->project->broken)
        return;
    config->is_schema = names_as_schema(config->project, config->real_path);
    config->is_imported = !config->is_schema && is_imported(config, text);
    config->is_schema |= config->is_imported;
    const char *schema = project_schema_for(config->project, config->real_path);
    if (schema && !config->is_schema)
        load_schema(config, schema);
}

void config_free(document_config *config)
{
    free(config->real_path);
    schemas_free(&config->schemas);
    project_set_free(&config->projects);
    vlk_buffer_free(&config->errors.err.text);
}

vlk_text config_error(const document_config *config)
{
    const char *all = text_of(&config->errors.err.text).data;
    return (vlk_text){all, config->errors.status == STATUS_OK ? 0 : strcspn(all, "\n")};
}
