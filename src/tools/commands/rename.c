/* vlk rename: renames an id, and every reference to it, across a project. */
#include "base/message.h"
#include "base/text.h"
#include "schema/log.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/commands/batch.h"
#include "tools/commands/commands.h"
#include "tools/project/members.h"
#include "tools/project/schemas.h"
#include "tools/report/text_report.h"

#include <stdlib.h>

enum {
    FLAG_DRY_RUN,
    FLAG_EXT,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_DRY_RUN] = {DRY_RUN_FLAG},
    [FLAG_EXT] = {EXT_FLAG},
};

static const tool_command rename_command = {
    .usage = "[OPTION]... KIND OLD NEW [FILE|DIR]",
    .about = "Renames the id OLD to NEW, with every reference to it. KIND is the Item of id(Item)\n"
             "in a schema. The project is that of the current folder, or of FILE or DIR. If KIND\n"
             "is not shared, only one file changes, which FILE or DIR may have to single out.\n\n"
             "Comments and layout stay. No file is written until all have been checked.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = "Exit status: 0 if all is well; 1 if a file is invalid, OLD is not there exactly\n"
                "once, or NEW is taken or does not fit; 2 for wrong usage, a faulty schema, or a\n"
                "failure to read or write.",
};

typedef struct rename_job {
    const char *kind;
    vlk_text old_id, new_id;
    search_settings search;
    schema_set schemas;
    file_list files;
    bool is_shared;
    vlk_project *index;       /* of a shared kind */
    vlk_buffer affected;      /* of size_t: places among the files */
    const vlk_schema *schema; /* of the file that is being edited */
} rename_job;

static const vlk__id_space *kind_in(const rename_job *job, const vlk_schema *schema)
{
    return schema ? vlk__schema_space_named(schema, vlk__text(job->kind)) : NULL;
}

/* Returns whether any schema has the kind. */
static bool find_kind(rename_job *job, const tool_project *project, tool_output *output)
{
    bool is_found = false;
    vlk__suggestion nearest;
    vlk__suggest_start(&nearest, vlk__text(job->kind));
    for (const schema_rule *rule = project->schemas; rule; rule = rule->next) {
        const vlk_schema *schema =
            rule->path ? schemas_load(&job->schemas, rule->path, NULL, output) : NULL;
        is_found |= kind_in(job, schema) != NULL;
        job->is_shared |= kind_in(job, schema) && kind_in(job, schema)->is_shared;
        for (const vlk__id_space *each = schema ? schema->spaces : NULL; each; each = each->next)
            vlk__suggest_offer(&nearest, each->name);
    }
    vlk__snippet_text shown = vlk__snippet(vlk__text(job->kind));
    if (!is_found && nearest.best.data)
        return flags_refuse(output, "no schema of the project has id(%s) (did you mean %s?)",
                            shown.string, vlk__snippet(nearest.best).string);
    return is_found || flags_refuse(output, "no schema of the project has id(%s)", shown.string);
}

static bool mentions_old_id(const rename_job *job, const vlk__mentions *mentions)
{
    for (size_t i = 0; i < mentions->count; i++)
        if (job->is_shared &&
            vlk__mentions_id(&mentions->items[i], vlk__text(job->kind), job->old_id))
            return true;
    return vlk__count_definitions(mentions, vlk__text(job->kind), job->old_id) > 0;
}

/* A file that departs from its schema may hide a reference, so that is looked at too. */
static void examine_file(rename_job *job, size_t place, const vlk_schema *schema,
                         tool_output *output)
{
    const char *path = job->files.files[place].path;
    loaded_file file = {0};
    vlk__mentions mentions = {0};
    vlk_error error;
    if (loaded_file_read(&file, path, format_of_path(path), output)) {
        vlk_value root = vlk_root(file.doc);
        must_have(vlk__list_mentions(&mentions, root, schema) ? job : NULL);
        members_put(job->index, path, &mentions);
        if (mentions_old_id(job, &mentions)) {
            must_append(&job->affected, &place, sizeof place);
        } else if (job->is_shared && mentions.findings.count > 0 &&
                   !vlk_rename_id(root, schema, job->kind, job->old_id, job->new_id, &error)) {
            loaded_file_report(&file, &error, output);
        }
    }
    vlk_buffer_free(&mentions.memory);
    loaded_file_free(&file);
}

static const listed_file *affected_file(const rename_job *job, size_t which)
{
    return &job->files.files[((const size_t *)(const void *)job->affected.data)[which]];
}

static bool is_unambiguous(const rename_job *job, vlk_error *error)
{
    size_t count = job->affected.size / sizeof(size_t);
    if (job->is_shared || count == 0)
        return vlk__project_allows_rename(job->index, job->kind, job->old_id, job->new_id, error);
    return count == 1 ||
           vlk__fail(error, VLK_ERROR_CONTENT, NULL,
                     "%s is not shared, and %zu files have their own \"%s\", such as %s and %s "
                     "(name one of them after the new id)",
                     vlk__snippet(vlk__text(job->kind)).string, count,
                     vlk__snippet(job->old_id).string, affected_file(job, 0)->path,
                     affected_file(job, 1)->path);
}

static bool rename_in_file(void *context, const loaded_file *file, tool_output *output)
{
    const rename_job *job = context;
    vlk_error error;
    if (vlk_rename_id(vlk_root(file->doc), job->schema, job->kind, job->old_id, job->new_id,
                      &error))
        return true;
    loaded_file_report(file, &error, output);
    return false;
}

static void rename_in_project(rename_job *job, const tool_project *project, bool dry_run,
                              char *place, tool_output *output)
{
    if (job->is_shared || !place)
        members_find(&job->files, project, &job->search, output);
    else
        files_find(&job->files, &place, 1, &job->search, output);
    for (size_t i = 0; i < job->files.count; i++) {
        const listed_file *file = &job->files.files[i];
        const vlk_schema *schema = schemas_for_file(&job->schemas, file, NULL);
        const vlk__id_space *kind = kind_in(job, schema);
        if (kind && kind->is_shared == job->is_shared && !is_binary_copy(file))
            examine_file(job, i, schema, output);
    }
    vlk_error error;
    if (output->status == STATUS_OK && !is_unambiguous(job, &error)) {
        print_format(&output->err, "%s: error: %s\n", tool_name(), vlk__reason_of(&error));
        output_raise(output, STATUS_FAULT);
    }
    if (output->status != STATUS_OK) {
        print_format(&output->err, "%s: no file was changed\n", tool_name());
        return;
    }
    edit_batch batch = {.edit = rename_in_file, .context = job, .dry_run = dry_run};
    bool goes_on = true;
    for (size_t i = 0; i < job->affected.size / sizeof(size_t) && goes_on; i++) {
        job->schema = schemas_for_file(&job->schemas, affected_file(job, i), NULL);
        goes_on = batch_add(&batch, affected_file(job, i)->path, output);
    }
    batch_finish(&batch, output);
}

static const tool_project *project_at(project_set *set, const char *place, tool_output *output)
{
    if (!place)
        return project_for_current_folder(set, output);
    system_kind kind = system_kind_of(place);
    if (kind != SYSTEM_FILE && kind != SYSTEM_FOLDER) {
        report_trouble(output, place, "there is no such file or folder");
        return NULL;
    }
    char *inside = kind == SYSTEM_FOLDER ? path_join(place, "") : path_copy(place);
    const tool_project *project = project_for_file(set, inside, output);
    free(inside);
    return project;
}

void run_rename(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    rename_job job = {0};
    if (!flags_parse(&given, &rename_command, argc, argv, output) ||
        !flags_least_operands(&given, 3) ||
        (given.operand_count > 4 && !flags_operands(&given, 4)) ||
        !search_settings_read(&job.search, &given, FLAG_EXT, FLAG_COUNT))
        return;
    job.search.binary_too = true;
    job.kind = given.operands[0];
    job.old_id = vlk__text(given.operands[1]);
    job.new_id = vlk__text(given.operands[2]);
    if (job.new_id.size == 0) {
        flags_refuse(output, "the new id is empty");
        return;
    }
    char *place = given.operand_count == 4 ? given.operands[3] : NULL;
    project_set projects = {0};
    job.index = must_have(vlk_project_new(NULL));
    const tool_project *project = project_at(&projects, place, output);
    if (project && !project->folder)
        flags_refuse(output, "this is no project: it needs a .valkor file with :Schemas:");
    else if (project && schemas_load_project(&job.schemas, project, output) &&
             find_kind(&job, project, output))
        rename_in_project(&job, project, given.values[FLAG_DRY_RUN] != NULL, place, output);
    vlk_buffer_free(&job.affected);
    vlk_project_free(job.index);
    files_free(&job.files);
    schemas_free(&job.schemas);
    project_set_free(&projects);
}
