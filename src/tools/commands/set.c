/* vlk set: changes the Values at a path. */
#include "tools/commands/assign.h"
#include "tools/commands/commands.h"
#include "tools/commands/path_edit.h"
#include "tools/report/text_report.h"

enum {
    FLAG_COUNT = VALUE_FLAGS_END
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_DRY_RUN] = {DRY_RUN_FLAG},
    [FLAG_EXT] = {EXT_FLAG},
    [FLAG_TEXT] = {TEXT_FLAG},
    [FLAG_VALUE] = {VALUE_FLAG},
};

static const tool_command set = {
    .usage = "[OPTION]... FILE PATH VALUE",
    .other_usage = "[OPTION]... FILE|DIR... PATH VALUE",
    .about = "Changes each value at PATH, and no other byte. VALUE is Valkor (12, true,\n"
             "[1, 2], {:A: 1}) or else plain text, but text replaces a number, true or false\n"
             "only with --text. Quoted stays quoted, and hex stays hex. Put -- before a VALUE\n"
             "that looks like an option.\n\n" MANY_FILES_HELP,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = PATH_HELP "\n\n"
                          "Exit status: 0 if all is well; 1 if a file is invalid or cannot hold\n"
                          "VALUE, or none has anything at PATH; 2 for wrong usage or a failure to\n"
                          "read or write.",
};

static bool set_selected(void *value, vlk_doc *doc, path_lookup *lookup, tool_output *output)
{
    lookup_select(lookup, doc, output);
    for (size_t i = 0; i < lookup->found.count; i++) {
        vlk_value old = lookup->found.values[i];
        if (value_argument_assign(value, old, old, output))
            continue;
        report_target reporter = {.printer = &output->err};
        vlk_log log = report_log(&reporter);
        if (!lookup->is_one_file || lookup->found.count > 1)
            vlk_ex_report(vlk_explore_value(old, &log), "would not take VALUE");
        return false;
    }
    return true;
}

void run_set(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    value_argument value;
    if (!value_command_parse(&given, &value, &set, argc, argv, output))
        return;
    size_t files = given.operand_count - 2;
    edit_at_path(&given, files, given.operands[files], set_selected, &value);
    value_argument_free(&value);
}
