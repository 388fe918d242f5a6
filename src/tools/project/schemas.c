/* Compiles each schema once, and picks the one for a file. */
#include "tools/project/schemas.h"

#include "base/message.h"
#include "base/text.h"
#include "os/os.h"
#include "schema/hooks.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/project/foreign.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"

#include <stdlib.h>
#include <string.h>

typedef struct loaded_schema {
    vlk_schema *schema;
    struct loaded_schema *next;
} loaded_schema;

typedef struct imported_text {
    char *path;
    vlk_buffer text;
    struct imported_text *next;
} imported_text;

/* One run of the compiler, with the texts that its findings may quote. */
typedef struct compilation {
    schema_set *set;
    tool_output *output;
    vlk_buffer text;
    imported_text *imports;
} compilation;

/* A missing file or a stream has no real path, so it is known by the path that was given. */
static vlk_text identity_of(schema_set *set, const char *path)
{
    char *real_path = system_real_path(path);
    vlk_text identity = string_list_add(&set->paths, vlk__text(real_path ? real_path : path));
    free(real_path);
    return identity;
}

bool schemas_read_import(void *unused, const char *path, vlk_buffer *text, vlk_error *error)
{
    (void)unused;
    vlk__input_options input = {.name = path, .max_size = VLK_DEFAULT_MAX_SIZE};
    if (!vlk__os_read_regular_file(path, &input, text, error))
        return false;
    if (!is_standard_input(path) && may_be_quoted(path, text_of(text), NULL))
        return true;
    vlk_buffer_free(text);
    return vlk__fail(error, VLK_ERROR_SYNTAX, path, NOT_VALKOR);
}

static bool read_and_keep_import(void *context, const char *path, vlk_buffer *text,
                                 vlk_error *error)
{
    compilation *run = context;
    if (!schemas_read_import(NULL, path, text, error))
        return false;
    imported_text *kept = must_have(malloc(sizeof *kept));
    *kept = (imported_text){.path = path_copy(path), .next = run->imports};
    must_append(&kept->text, text_of(text).data, text->size);
    run->imports = kept;
    must_map(&run->set->in_use, identity_of(run->set, path));
    return true;
}

static void report_in_own_text(void *context, const vlk_finding *finding)
{
    const compilation *run = context;
    const imported_text *import = run->imports;
    while (import && strcmp(import->path, finding->file) != 0)
        import = import->next;
    report_finding(&run->output->err, finding, text_of(import ? &import->text : &run->text));
}

static vlk_schema *compile_file(schema_set *set, const char *path, const char *const *ignored,
                                tool_output *output)
{
    compilation run = {.set = set, .output = output};
    vlk_schema *schema = NULL;
    if (input_read_settings(path, &run.text, output)) {
        vlk_log log = {.callback = report_in_own_text, .context = &run};
        vlk_check_options options = {.read.name = input_name(path), .ignore = ignored};
        vlk__compile_hooks hooks = {
            .read = read_and_keep_import, .context = &run, .ignore = ignored};
        vlk_doc *source = NULL;
        if (vlk_check(text_of(&run.text).data, run.text.size, &options, &log, &source))
            schema = vlk__schema_compile(source, NULL, &hooks, &log);
        vlk_doc_free(source);
    }
    vlk_buffer_free(&run.text);
    while (run.imports) {
        imported_text *each = run.imports;
        run.imports = each->next;
        vlk_buffer_free(&each->text);
        free(each->path);
        free(each);
    }
    if (!schema)
        output_raise(output, STATUS_TROUBLE);
    return schema;
}

const vlk_schema *schemas_load(schema_set *set, const char *path, const char *const *ignored,
                               tool_output *output)
{
    loaded_schema *found = vlk__map_get(&set->by_path, NULL, vlk__text(path));
    if (found)
        return found->schema;
    vlk_text identity = identity_of(set, path);
    found = vlk__map_get(&set->by_path, NULL, identity);
    if (!found) {
        found = must_have(malloc(sizeof *found));
        *found = (loaded_schema){compile_file(set, path, ignored, output), set->loaded};
        set->loaded = found;
        must_map(&set->by_path, identity)->value.pointer = found;
        must_map(&set->in_use, identity);
    }
    must_map(&set->by_path, string_list_add(&set->paths, vlk__text(path)))->value.pointer = found;
    return found->schema;
}

bool schemas_load_project(schema_set *set, const tool_project *project, tool_output *output)
{
    bool are_sound = !project->broken;
    for (const schema_rule *rule = project->schemas; rule && !project->broken; rule = rule->next)
        if (rule->path && !schemas_load(set, rule->path, project->ignored.items, output))
            are_sound = false;
    return are_sound;
}

void schemas_free(schema_set *set)
{
    while (set->loaded) {
        loaded_schema *each = set->loaded;
        set->loaded = each->next;
        vlk_schema_free(each->schema);
        free(each);
    }
    vlk__map_free(&set->by_path, &default_allocator);
    vlk__map_free(&set->in_use, &default_allocator);
    string_list_free(&set->paths);
}

bool schemas_use_file(const schema_set *set, const char *real_path)
{
    return vlk__map_find(&set->in_use, 0, vlk__text(real_path)) != NULL;
}

const vlk_schema *schemas_for_file(const schema_set *set, const listed_file *file,
                                   const vlk_schema *chosen)
{
    if (!file->real_path)
        return chosen;
    if (schemas_use_file(set, file->real_path))
        return NULL;
    const char *path = chosen ? NULL : project_schema_for(file->project, file->real_path);
    const loaded_schema *found = path ? vlk__map_get(&set->by_path, NULL, vlk__text(path)) : NULL;
    return found ? found->schema : chosen;
}
