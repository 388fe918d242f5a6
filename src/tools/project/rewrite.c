/* Reads, edits and saves a file, and retries if another writer came first. */
#include "tools/project/rewrite.h"

#include "tools/project/input.h"
#include "tools/report/text_report.h"

/* An attempt fails only because another writer has succeeded, so this many writers can compete. */
enum {
    MOST_ATTEMPTS = 1000
};

static void report_unreadable(const char *path, const vlk_error *error, tool_output *output)
{
    vlk_buffer text = {0};
    if (error->line == 0)
        report_plain_error(output, error, (vlk_text){0});
    else if (input_read(path, &text, output) &&
             !input_refuse_foreign(path, text_of(&text), NULL, output))
        report_error(output, error, path, text_of(&text));
    vlk_buffer_free(&text);
}

void rewrite_file(const char *path, vlk_write_options layout, file_edit *edit, const void *context,
                  tool_output *output)
{
    vlk_error error = {.code = VLK_ERROR_CHANGED};
    layout.refuse_changed = true;
    for (int attempt = 0; attempt < MOST_ATTEMPTS && error.code == VLK_ERROR_CHANGED; attempt++) {
        vlk_doc *doc = vlk_read_file(path, NULL, &error);
        if (!doc) {
            report_unreadable(path, &error, output);
            return;
        }
        if (!edit || edit(doc, context, output))
            vlk_write_file(doc, path, &layout, &error);
        vlk_doc_free(doc);
    }
    if (error.code != VLK_OK)
        report_plain_error(output, &error, (vlk_text){0});
}
