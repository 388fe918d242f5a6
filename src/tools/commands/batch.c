/* Keeps the old and new text of each file that an edit changes, and then writes them in order. */
#include "tools/commands/batch.h"

#include "base/message.h"
#include "os/os.h"
#include "tools/cli/system.h"
#include "tools/fmt/unified_diff.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"
#include "tree/node.h"

/* An attempt fails only because another writer has succeeded, so this many writers can compete. */
enum {
    MOST_BATCH_ATTEMPTS = 1000
};

typedef struct file_change {
    const char *path;
    vlk_buffer before, after;
} file_change;

typedef enum edit_result {
    EDIT_CHANGED,
    EDIT_UNCHANGED,
    EDIT_BAD_FILE,
    EDIT_GIVEN_UP
} edit_result;

static void free_change(file_change *change)
{
    vlk_buffer_free(&change->before);
    vlk_buffer_free(&change->after);
}

/* ---- Editing in memory ---- */

static bool refuse_format(const char *path, tool_output *output)
{
    report_trouble(output, input_name(path),
                   "only Valkor text can be changed in place; convert it first");
    return false;
}

static bool read_for_editing(loaded_file *file, const char *path, tool_output *output)
{
    const file_format *text = format_of_path("-");
    if (format_of_path(path) != text)
        return refuse_format(path, output);
    if (!is_standard_input(path) && system_kind_of(path) == SYSTEM_SPECIAL) {
        report_trouble(output, path, "cannot rewrite a pipe or device");
        return false;
    }
    return loaded_file_read(file, path, text, output) &&
           (file->doc->text || refuse_format(path, output));
}

/* New Values are packed as the file's project says. A command reports the mistakes of a project
 * file where it depends on that, which a save does not. */
static bool save_to_memory(edit_batch *batch, const vlk_doc *doc, file_change *change,
                           vlk_error *error)
{
    tool_output mistakes = output_new();
    const tool_project *project = project_for_file(&batch->projects, change->path, &mistakes);
    vlk_buffer_free(&mistakes.err.text);
    vlk_buffer_free(&mistakes.out.text);
    vlk_write_options options = {.pack_width = project_pack_width(project)};
    return vlk_write(doc, &change->after, &options, error);
}

/* A file that would not change is left alone, so that nothing is rebuilt or reloaded for it. */
static edit_result edit_in_memory(edit_batch *batch, file_change *change, tool_output *output)
{
    loaded_file file = {0};
    vlk_error error;
    edit_result result = EDIT_CHANGED;
    if (!read_for_editing(&file, change->path, output)) {
        result = EDIT_BAD_FILE;
    } else if (!batch->edit(batch->context, &file, output)) {
        result = EDIT_GIVEN_UP;
    } else if (!save_to_memory(batch, file.doc, change, &error)) {
        report_plain_error(output, &error, text_of(&file.contents));
        result = EDIT_GIVEN_UP;
    } else if (vlk__text_equal(text_of(&file.contents), text_of(&change->after))) {
        result = EDIT_UNCHANGED;
    }
    change->before = file.contents;
    vlk_doc_free(file.doc);
    return result;
}

bool batch_add(edit_batch *batch, const char *path, tool_output *output)
{
    file_change change = {.path = path};
    edit_result result = edit_in_memory(batch, &change, output);
    bool is_stream = is_standard_input(path);
    batch->file_count++;
    bool is_to_be_written = result == EDIT_CHANGED && !is_stream && !batch->dry_run;
    const char *read_only = is_to_be_written ? system_read_only_part(path) : NULL;
    if (read_only)
        report_trouble(output, path, "cannot write: the %s is read-only", read_only);
    if (result == EDIT_CHANGED || (result == EDIT_UNCHANGED && is_stream))
        must_append(&batch->changes, &change, sizeof change);
    else
        free_change(&change);
    return result != EDIT_GIVEN_UP;
}

/* ---- Writing ---- */

typedef struct expected_file {
    const char *path;
    vlk_text contents;
} expected_file;

static bool holds_expected(void *context, vlk_error *error)
{
    const expected_file *expected = context;
    vlk_buffer found = {0};
    vlk__input_options input = {.name = expected->path, .max_size = VLK_DEFAULT_MAX_SIZE};
    if (!vlk__os_read_regular_file(expected->path, &input, &found, error))
        return false;
    bool is_same = vlk__text_equal(text_of(&found), expected->contents);
    vlk_buffer_free(&found);
    return is_same || vlk__fail(error, VLK_ERROR_CHANGED, expected->path,
                                "the file changed after it was read, so it was not replaced");
}

bool replace_if_unchanged(const char *path, vlk_text before, vlk_text after, vlk_error *error)
{
    expected_file expected = {path, before};
    /* The guard looks only at a file that exists, and a deleted one must stay deleted. */
    if (system_kind_of(path) != SYSTEM_FILE && !holds_expected(&expected, error))
        return false;
    return vlk__os_replace_file(path, after, &(vlk__save_guard){holds_expected, &expected},
                                &default_allocator, error);
}

static bool write_change(edit_batch *batch, file_change *change, tool_output *output)
{
    vlk_error error;
    for (int attempt = 1; !replace_if_unchanged(change->path, text_of(&change->before),
                                                text_of(&change->after), &error);
         attempt++) {
        if (error.code != VLK_ERROR_CHANGED || !batch->edits_again ||
            attempt == MOST_BATCH_ATTEMPTS) {
            report_plain_error(output, &error, (vlk_text){0});
            return false;
        }
        free_change(change);
        edit_result result = edit_in_memory(batch, change, output);
        if (result != EDIT_CHANGED)
            return result == EDIT_UNCHANGED;
    }
    return true;
}

static void report_partial_write(const file_change *changes, size_t written, size_t count,
                                 tool_output *output)
{
    for (size_t i = 0; i < count; i++) {
        print_string(&output->err, i < written ? "written: " : "not written: ");
        print_escaped(&output->err, vlk__text(changes[i].path));
        print_string(&output->err, "\n");
    }
    output_raise(output, STATUS_TROUBLE);
}

static bool carry_out(edit_batch *batch, file_change *change, tool_output *output)
{
    if (batch->dry_run)
        print_edit_diff(&output->out, input_name(change->path), text_of(&change->before),
                        text_of(&change->after));
    else if (is_standard_input(change->path))
        print_and_free(&output->out, &change->after);
    else
        return write_change(batch, change, output);
    return true;
}

void batch_finish(edit_batch *batch, tool_output *output)
{
    file_change *changes = (file_change *)(void *)batch->changes.data;
    size_t count = batch->changes.size / sizeof *changes;
    size_t done = 0;
    batch->is_writing = true;
    while (output->status == STATUS_OK && done < count && carry_out(batch, &changes[done], output))
        done++;
    if (batch->file_count > 1 && !batch->dry_run) {
        if (output->status == STATUS_OK)
            print_format(&output->out, "changed %zu of %zu files\n", count, batch->file_count);
        else if (done > 0)
            report_partial_write(changes, done, count, output);
        else
            print_format(&output->err, "%s: no file was changed\n", tool_name());
    }
    for (size_t i = 0; i < count; i++)
        free_change(&changes[i]);
    vlk_buffer_free(&batch->changes);
    project_set_free(&batch->projects);
}
