/* vlk update: makes a file equal to another with the fewest edits. */
#include "token/tokenizer.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/commands/batch.h"
#include "tools/commands/commands.h"
#include "tools/commands/id_keys.h"
#include "tools/project/files.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"
#include "update/rounded.h"

#include <stdlib.h>

enum {
    FLAG_DRY_RUN,
    FLAG_FROM,
    FLAG_ID,
    FLAG_FORCE,
    FLAG_EXT,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_DRY_RUN] = {DRY_RUN_FLAG},
    [FLAG_FROM] = {"from", 0, "FORMAT", "the format of NEW (default: by its extension)"},
    [FLAG_ID] = {"id", 0, "KEY", "a key that identifies the elements of a list; may repeat"},
    [FLAG_FORCE] = {"force", 0, NULL, "take JSON as it is, even where it looks damaged"},
    [FLAG_EXT] = {EXT_FLAG},
};

static const tool_command update = {
    .usage = "[OPTION]... FILE NEW",
    .other_usage = "[OPTION]... DIR NEW",
    .about = "Makes FILE equal to NEW with the fewest edits, so that its comments, layout and\n"
             "spellings stay. NEW may be JSON, or - for standard input:\n\n"
             "  vlk get --json f.vlk {} | jq '.Hp *= 2' | vlk update --from json f.vlk -\n\n"
             "Long numbers that JSON has only rounded keep their digits. Given two folders, it\n"
             "updates each file of DIR from the one of the same name in NEW, which may end in\n"
             ".json instead. With - for FILE, it prints the result.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = "Exit status: 0 if all is well; 1 if a file is invalid, NEW is empty or looks\n"
                "damaged, or FILE cannot hold it; 2 for wrong usage or a failure to read or write.",
};

typedef struct update_job {
    const tool_arguments *given;
    const file_format *format; /* by --from, or NULL */
    /* For the file that is being edited. */
    const char *new_path;
    const tool_project *project;
} update_job;

static bool refuse_update(const char *name, const char *reason, const char *hint,
                          tool_output *output)
{
    vlk_finding finding = {.file = name, .reason = reason, .hint = hint};
    report_finding(&output->err, &finding, (vlk_text){0});
    output_raise(output, STATUS_FAULT);
    return false;
}

/* ---- What a pipeline can do to the data ---- */

static bool is_blank(vlk_text text)
{
    size_t at = vlk__bom_size(text);
    while (at < text.size && vlk__is_space(text.data[at]))
        at++;
    return at == text.size;
}

static bool repeats_a_key(const loaded_file *file, vlk_error *error)
{
    vlk_options options = {.name = file->name, .refuse_duplicates = true};
    vlk_doc_free(file->format->read(file->contents.data, file->contents.size, &options, error));
    return error->code == VLK_ERROR_DUPLICATE_KEY;
}

static bool check_json(const loaded_file *file, const loaded_file *json, tool_output *output)
{
    vlk_error error;
    vlk_error unused;
    /* A mistyped key makes jq print null, and a filter without = prints only a part. */
    if (vlk_form_of(vlk_root(json->doc)) == VLK_TRUE_VALUE && vlk_size(vlk_root(file->doc)) > 0)
        return refuse_update(json->name, "this is a single value, and would replace the whole file",
                             "check the filter that made it; if that is meant, give --force",
                             output);
    if (!repeats_a_key(file, &error) || repeats_a_key(json, &unused))
        return true;
    report_plain_error(output, &error, text_of(&file->contents));
    return refuse_update(json->name, "this has lost a repeated key, whose last value jq keeps",
                         "remove the repeat first, or give --force", output);
}

/* ---- Updating ---- */

static bool update_from(const update_job *job, const loaded_file *file, const loaded_file *source,
                        tool_output *output)
{
    bool is_suspect = source->format->read != vlk_read && !job->given->values[FLAG_FORCE];
    if (is_suspect && !check_json(file, source, output))
        return false;
    string_list keys = id_keys_of(job->given, FLAG_ID, job->project);
    vlk_update_options options = {.id_keys = keys.items};
    vlk_value to = vlk_root(file->doc);
    vlk_value from = vlk_root(source->doc);
    vlk_error error;
    size_t kept = 0;
    bool done = is_suspect ? vlk__update_from_rounded(to, from, &options, &kept, &error)
                           : vlk_update(to, from, &options, &error);
    string_list_free(&keys);
    if (!done) {
        report_plain_error(output, &error, text_of(&file->contents));
        if (error.code == VLK_ERROR_CONFLICT)
            print_string(&output->err, "hint: jq keeps all digits from version 1.7 on, and so do "
                                       "vlk set, add and rm\n");
    } else if (kept > 0) {
        print_escaped(&output->err, vlk__text(file->name));
        print_format(&output->err,
                     ": kept the digits of %zu long number%s that the JSON has rounded; --force "
                     "takes the JSON as it is\n",
                     kept, kept == 1 ? "" : "s");
    }
    return done;
}

/* NEW is read after FILE, so that a save by someone else while a pipeline runs is noticed. */
static bool update_file(void *context, const loaded_file *file, tool_output *output)
{
    const update_job *job = context;
    loaded_file source = {.name = input_name(job->new_path),
                          .format = job->format ? job->format : format_of_path(job->new_path)};
    bool done = input_read(job->new_path, &source.contents, output);
    if (done && is_blank(text_of(&source.contents)))
        done = refuse_update(source.name, "this is empty, so nothing was updated",
                             "the command that was to fill it may have failed", output);
    done = done && loaded_file_parse(&source, job->new_path, output) &&
           update_from(job, file, &source, output);
    loaded_file_free(&source);
    return done;
}

/* ---- Folders ---- */

/* The file in the folder NEW that stands for `name`, or NULL. The caller frees it. */
static char *find_counterpart(const char *new_folder, const char *name, tool_output *output)
{
    char *same = path_join(new_folder, name);
    vlk_buffer json = {0};
    must_append(&json, same, (size_t)(strrchr(same, '.') - same));
    must_append(&json, ".json", 5);
    bool has_same = system_kind_of(same) == SYSTEM_FILE;
    bool has_json = system_kind_of(json.data) == SYSTEM_FILE;
    char *found = has_same == has_json ? NULL : path_copy(has_same ? same : json.data);
    if (has_same && has_json)
        report_trouble(output, same,
                       "there is a .json of this name too, and either could be meant");
    vlk_buffer_free(&json);
    free(same);
    return found;
}

static void update_folder(update_job *job, edit_batch *batch, const search_settings *search,
                          tool_output *output)
{
    char *const *operands = job->given->operands;
    file_list list;
    files_find(&list, operands, 1, search, output);
    for (size_t i = 0; i < list.count; i++) {
        const char *path = list.files[i].path;
        const char *name = strcmp(operands[0], ".") == 0 ? path : path_below(path, operands[0]);
        char *new_path = find_counterpart(operands[1], name, output);
        job->new_path = new_path;
        job->project = list.files[i].project;
        if (new_path)
            batch_add(batch, path, output);
        free(new_path);
    }
    if (batch->file_count == 0 && output->status == STATUS_OK)
        refuse_update(operands[1], "no file here has the name of one that is to be updated", NULL,
                      output);
    batch_finish(batch, output);
    files_free(&list);
}

static bool is_folder(const char *path)
{
    return !is_standard_input(path) && system_kind_of(path) == SYSTEM_FOLDER;
}

void run_update(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    search_settings search = {0};
    update_job job = {.given = &given};
    if (!flags_parse(&given, &update, argc, argv, output) || !flags_operands(&given, 2) ||
        !format_from_flag(&given, FLAG_FROM, &job.format) ||
        !search_settings_read(&search, &given, FLAG_EXT, FLAG_COUNT))
        return;
    const char *path = given.operands[0];
    job.new_path = given.operands[1];
    /* It does not edit again, since NEW would undo what another writer has saved. */
    edit_batch batch = {
        .edit = update_file, .context = &job, .dry_run = given.values[FLAG_DRY_RUN] != NULL};
    if (is_standard_input(path) && is_standard_input(job.new_path)) {
        flags_refuse(output, "only one of FILE and NEW can be standard input");
    } else if (is_folder(path) != is_folder(job.new_path)) {
        flags_refuse(output, "give two files, or two folders");
    } else if (is_folder(path)) {
        update_folder(&job, &batch, &search, output);
    } else {
        project_set projects = {0};
        job.project = project_for_file(&projects, path, output);
        if (!job.project->broken)
            batch_add(&batch, path, output);
        batch_finish(&batch, output);
        project_set_free(&projects);
    }
}
