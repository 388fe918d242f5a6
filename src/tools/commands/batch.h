/* Editing any number of files, of which none is written until all have been edited in memory. */
#ifndef VLK_TOOLS_COMMANDS_BATCH_H
#define VLK_TOOLS_COMMANDS_BATCH_H

#include "tools/commands/formats.h"
#include "tools/project/project.h"

/* For a table of flags. */
#define DRY_RUN_FLAG "dry-run", 'n', NULL, "print the changes as a diff, and write nothing"

/* Edits the file's document. Returns false, after reporting why, to give up on the batch. */
typedef bool batch_edit(void *context, const loaded_file *file, tool_output *output);

/* Set the first four, and leave the rest zero. */
typedef struct edit_batch {
    batch_edit *edit;
    void *context;
    bool dry_run;
    bool edits_again; /* a file that someone else saves meanwhile; otherwise that is a failure */
    bool is_writing;  /* so `edit` is being called for the second time */
    size_t file_count;
    vlk_buffer changes;
    project_set projects;
} edit_batch;

/* Reads a file, or standard input, and edits it in memory. `path` must outlive the batch. A file
 * that is invalid or read-only is reported. Returns false if `edit` has given up. */
bool batch_add(edit_batch *batch, const char *path, tool_output *output);

/* Unless something has raised the status, writes the files that changed, and prints what standard
 * input became. If a write fails it stops, and says which files were written. Frees the batch. */
void batch_finish(edit_batch *batch, tool_output *output);

/* Replaces a file atomically, or fails with VLK_ERROR_CHANGED if it no longer holds `before`. */
bool replace_if_unchanged(const char *path, vlk_text before, vlk_text after, vlk_error *error);

#endif
