/* Runs an edit at a path over a batch of files, and fails it if the path selects nothing. */
#include "tools/commands/path_edit.h"

#include "tools/project/input.h"

typedef struct path_job {
    path_edit *edit;
    void *context;
    path_lookup lookup;
    edit_batch batch;
} path_job;

static bool edit_one_file(void *context, const loaded_file *file, tool_output *output)
{
    path_job *job = context;
    if (!job->batch.is_writing)
        return job->edit(job->context, file->doc, &job->lookup, output);
    /* Another writer came first, and may have taken away what the path led to. */
    path_lookup again = {.path = job->lookup.path, .is_one_file = true};
    bool is_edited = job->edit(job->context, file->doc, &again, output);
    if (is_edited)
        lookup_report_miss(&again, output);
    lookup_free(&again);
    return is_edited && output->status == STATUS_OK;
}

void edit_at_path(const tool_arguments *given, size_t count, const char *path, path_edit *edit,
                  void *context)
{
    tool_output *output = given->output;
    for (size_t i = 0; count > 1 && i < count; i++) {
        if (is_standard_input(given->operands[i])) {
            flags_refuse(output, "- cannot be edited together with other files");
            return;
        }
    }
    path_job job = {.edit = edit,
                    .context = context,
                    .batch = {.edit = edit_one_file,
                              .context = &job,
                              .dry_run = given->values[FLAG_DRY_RUN] != NULL,
                              .edits_again = true}};
    if (!lookup_start(&job.lookup, given, count, path, FLAG_EXT))
        return;
    bool goes_on = true;
    for (size_t i = 0; i < job.lookup.files.count && goes_on; i++)
        goes_on = batch_add(&job.batch, job.lookup.files.files[i].path, output);
    if (output->status == STATUS_OK)
        lookup_report_miss(&job.lookup, output);
    batch_finish(&job.batch, output);
    lookup_free(&job.lookup);
}
