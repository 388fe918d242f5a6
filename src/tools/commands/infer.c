/* vlk infer: a first schema, from files that exist. */
#include "tools/commands/commands.h"
#include "tools/commands/formats.h"
#include "tools/project/files.h"
#include "tools/project/settings.h"
#include "tools/report/text_report.h"

#include <stdlib.h>
#include <valkor/schema.h>

static const tool_flag flags[] = {{EXT_FLAG}};

static const tool_command infer = {
    .usage = "[OPTION]... FILE|DIR...",
    .about = "Prints a schema that all these files satisfy, for vlkcheck --schema. It proposes\n"
             "enums, ids and references where the data clearly has them. Give it files of one\n"
             "sort. A folder is searched, and - is standard input.",
    .flags = flags,
    .flag_count = 1,
    .epilogue = "Exit status: 0 if all is well; 1 if a file is invalid; 2 for wrong usage or a\n"
                "failure to read or write. Unless it is 0, no schema is printed.",
};

static void print_inferred(const vlk_value *roots, size_t count, tool_output *output)
{
    vlk_error error;
    vlk_buffer text = {0};
    vlk_doc *schema = vlk_schema_infer(roots, count, NULL, &error);
    if (schema && vlk_write(schema, &text, NULL, &error))
        print_and_free(&output->out, &text);
    else
        report_error(output, &error, tool_name(), (vlk_text){0});
    vlk_buffer_free(&text);
    vlk_doc_free(schema);
}

static void infer_from(const file_list *list, tool_output *output)
{
    loaded_file *files = must_have(calloc(list->count, sizeof *files));
    vlk_value *roots = must_have(calloc(list->count, sizeof *roots));
    for (size_t i = 0; i < list->count; i++) {
        const char *path = list->files[i].path;
        if (loaded_file_read(&files[i], path, format_of_path(path), output))
            roots[i] = vlk_root(files[i].doc);
    }
    if (output->status == STATUS_OK)
        print_inferred(roots, list->count, output);
    for (size_t i = 0; i < list->count; i++)
        loaded_file_free(&files[i]);
    free(roots);
    free(files);
}

void run_infer(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    search_settings search = {0};
    if (!flags_parse(&given, &infer, argc, argv, output) ||
        !search_settings_read(&search, &given, 0, 1))
        return;
    if (given.operand_count == 0) {
        flags_refuse(output, "name the files or folders to infer a schema from");
        return;
    }
    file_list list;
    files_find(&list, given.operands, given.operand_count, &search, output);
    if (list.count > 0)
        infer_from(&list, output);
    files_free(&list);
}
