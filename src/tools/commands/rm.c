/* vlk rm: removes the Values at a path. */
#include "select/edit.h"
#include "tools/commands/commands.h"
#include "tools/commands/path_edit.h"

static const tool_flag flags[FIRST_OWN_FLAG] = {
    [FLAG_DRY_RUN] = {DRY_RUN_FLAG},
    [FLAG_EXT] = {EXT_FLAG},
};

static const tool_command rm = {
    .usage = "[OPTION]... FILE PATH",
    .other_usage = "[OPTION]... FILE|DIR... PATH",
    .about = "Removes each value at PATH, with its key and its own comments.\n\n" MANY_FILES_HELP,
    .flags = flags,
    .flag_count = FIRST_OWN_FLAG,
    .epilogue = PATH_HELP "\n\n"
                          "Exit status: 0 if all is well; 1 if a file is invalid, or none has\n"
                          "anything at PATH; 2 for wrong usage or a failure to read or write.",
};

static bool remove_selected(void *unused, vlk_doc *doc, path_lookup *lookup, tool_output *output)
{
    (void)unused;
    vlk_text path = vlk__text(lookup->path);
    if (vlk__take_last_selector(&(vlk_text){path.data, path.size}).kind == VLK_SELECTOR_END)
        return flags_refuse(output, "the root cannot be removed; '[*]' is all that it holds");
    lookup_record(lookup, doc, vlk__remove_selected(vlk_root(doc), path) > 0);
    return true;
}

void run_rm(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    if (!flags_parse(&given, &rm, argc, argv, output) || !flags_least_operands(&given, 2))
        return;
    size_t files = given.operand_count - 1;
    edit_at_path(&given, files, given.operands[files], remove_selected, NULL);
}
