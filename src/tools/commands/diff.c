/* vlk diff: the differences between two files, by path. */
#include "merge/diff.h"
#include "base/text.h"
#include "tools/commands/commands.h"
#include "tools/commands/formats.h"
#include "tools/commands/id_keys.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"

#include <valkor/patch.h>

enum {
    FLAG_EXACT,
    FLAG_ID,
    FLAG_PATCH,
    FLAG_QUIET,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_EXACT] = {"exact", 0, NULL, "count quoting, comments and {} against [] too"},
    [FLAG_ID] = {"id", 0, "KEY", "a key that identifies a list's elements; may repeat"},
    [FLAG_PATCH] = {"patch", 0, NULL, "print a patch that turns A into B, for vlk patch"},
    [FLAG_QUIET] = {"quiet", 'q', NULL, "print nothing; only set the exit status"},
};

static const tool_command diff = {
    .usage = "[OPTION]... A B",
    .about = "Lists the differences between two files by path, ignoring layout: + added,\n"
             "- removed, ~ changed, > moved. One of the files may be -, for standard input.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = "Exit status: 0 if the files are equal; 1 if they differ or one is invalid; 2 for\n"
                "wrong usage or a failure to read or write.",
};

enum {
    LONGEST_REPEATED_PATH = 120,
    /* Each level indents every line below it, so deeper Values would print far more than they are.
     */
    DEEPEST_SHOWN = 16,
    FLUSH_SIZE = 1 << 16
};

typedef struct change_printer {
    tool_output *output;
    vlk_buffer text;
} change_printer;

/* Many changes under one long path would print it again each time, so there `...` stands for the
 * steps that the change above had too. */
static void print_path(const change_printer *printer, const vlk__located_change *change)
{
    size_t skipped = change->path_repeated > LONGEST_REPEATED_PATH ? change->path_repeated : 0;
    print_string(&printer->output->out, skipped > 0 ? "..." : "");
    print_escaped(&printer->output->out,
                  (vlk_text){change->path.data + skipped, change->path.size - skipped});
}

/* Every line but the first is indented, so that only a change starts with a sign. */
static void print_indented(change_printer *printer, vlk_value value)
{
    vlk_error error;
    tool_printer *out = &printer->output->out;
    vlk_write_options options = {.eol = VLK_EOL_LF, .max_depth = DEEPEST_SHOWN};
    if (!vlk_write_value(value, &printer->text, &options, &error)) {
        if (error.code == VLK_ERROR_TOO_DEEP)
            print_format(out, "%s nested more than %d deep",
                         vlk_form_of(value) == VLK_VALUE_ARRAY ? "a list" : "an object",
                         DEEPEST_SHOWN);
        else
            report_plain_error(printer->output, &error, (vlk_text){0});
        return;
    }
    vlk_text rest = text_of(&printer->text);
    for (const char *lf; (lf = memchr(rest.data, '\n', rest.size)) != NULL;) {
        print_contents(out, vlk__text_between(rest.data, lf));
        print_string(out, "\n  ");
        rest = vlk__text_between(lf + 1, rest.data + rest.size);
    }
    print_contents(out, rest);
}

static void print_change(void *context, const vlk_change *change)
{
    static const struct {
        const char *sign;
        text_colour colour;
    } looks[] = {[VLK_CHANGE_ADDED] = {"+ ", COLOUR_GREEN},
                 [VLK_CHANGE_REMOVED] = {"- ", COLOUR_RED},
                 [VLK_CHANGE_REPLACED] = {"~ ", COLOUR_YELLOW},
                 [VLK_CHANGE_MOVED] = {"> ", COLOUR_CYAN},
                 [VLK_CHANGE_COMMENT] = {"~ ", COLOUR_YELLOW}};
    change_printer *printer = context;
    tool_printer *out = &printer->output->out;
    vlk_value subject = change->kind == VLK_CHANGE_REMOVED ? change->before : change->after;
    print_colour(out, looks[change->kind].colour);
    print_string(out, looks[change->kind].sign);
    print_path(printer, vlk__locate_change(change));
    print_colour(out, COLOUR_NONE);
    print_string(out, ": ");
    if (change->kind == VLK_CHANGE_REPLACED) {
        print_indented(printer, change->before);
        print_string(out, " -> ");
    }
    if (change->kind == VLK_CHANGE_MOVED)
        print_format(out, "moved from index %zu to %zu", vlk_index(change->before),
                     vlk_index(change->after));
    else if (change->kind == VLK_CHANGE_COMMENT)
        print_string(out, "comments changed");
    else
        print_indented(printer, subject);
    print_string(out, "\n");
    if (out->text.size > FLUSH_SIZE)
        output_flush(printer->output);
}

static void compare_files(const loaded_file files[2], const tool_arguments *given,
                          const string_list *ids, tool_output *output)
{
    change_printer printer = {.output = output};
    vlk_diff_options options = {.callback = given->values[FLAG_QUIET] ? NULL : print_change,
                                .context = &printer,
                                .id_keys = ids->items,
                                .exact = given->values[FLAG_EXACT] != NULL};
    size_t count = 0;
    vlk_error error;
    if (!vlk_diff(vlk_root(files[0].doc), vlk_root(files[1].doc), &options, &count, &error))
        report_plain_error(output, &error, (vlk_text){0});
    if (count > 0)
        output_raise(output, STATUS_FAULT);
    vlk_buffer_free(&printer.text);
}

static void print_patch(const loaded_file files[2], const string_list *ids, tool_output *output)
{
    vlk_error error;
    size_t steps = 0;
    vlk_buffer text = {0};
    vlk_write_options layout = {.pack = true, .max_depth = VLK_DEFAULT_MAX_DEPTH + VLK_PATCH_DEPTH};
    vlk_doc *patch = vlk_make_patch(vlk_root(files[0].doc), vlk_root(files[1].doc),
                                    &(vlk_patch_options){.id_keys = ids->items}, &steps, &error);
    if (patch && vlk_write(patch, &text, &layout, &error))
        print_and_free(&output->out, &text);
    else
        report_plain_error(output, &error, (vlk_text){0});
    if (steps > 0)
        output_raise(output, STATUS_FAULT);
    vlk_buffer_free(&text);
    vlk_doc_free(patch);
}

void run_diff(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    if (!flags_parse(&given, &diff, argc, argv, output) || !flags_operands(&given, 2) ||
        !flags_not_both(&given, FLAG_PATCH, FLAG_EXACT))
        return;
    char *const *paths = given.operands;
    if (is_standard_input(paths[0]) && is_standard_input(paths[1])) {
        flags_refuse(output, "only one of the files can be standard input");
        return;
    }
    loaded_file files[2];
    for (size_t i = 0; i < 2; i++)
        loaded_file_read(&files[i], paths[i], format_of_path(paths[i]), output);
    /* git difftool gives a temporary copy first, and the file in the project second. */
    project_set projects = {0};
    const tool_project *project =
        project_for_file(&projects, paths[!is_standard_input(paths[1])], output);
    string_list ids = id_keys_of(&given, FLAG_ID, project);
    bool can_compare = files[0].doc && files[1].doc && !project->broken;
    if (can_compare && given.values[FLAG_PATCH] && !given.values[FLAG_QUIET])
        print_patch(files, &ids, output);
    else if (can_compare)
        compare_files(files, &given, &ids, output);
    string_list_free(&ids);
    project_set_free(&projects);
    loaded_file_free(&files[0]);
    loaded_file_free(&files[1]);
}
