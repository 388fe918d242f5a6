/* vlk add: adds Pairs and elements at a path. */
#include "select/edit.h"
#include "tools/commands/assign.h"
#include "tools/commands/commands.h"
#include "tools/commands/path_edit.h"
#include "tools/report/text_report.h"

enum {
    FLAG_BEFORE = VALUE_FLAGS_END,
    FLAG_IF_MISSING,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_DRY_RUN] = {DRY_RUN_FLAG},
    [FLAG_EXT] = {EXT_FLAG},
    [FLAG_TEXT] = {TEXT_FLAG},
    [FLAG_VALUE] = {VALUE_FLAG},
    [FLAG_BEFORE] = {"before", 0, NULL, "insert VALUE before the element at PATH"},
    [FLAG_IF_MISSING] = {"if-missing", 0, NULL, "add a key only where it is missing"},
};

static const tool_command add = {
    .usage = "[OPTION]... FILE PATH VALUE",
    .other_usage = "[OPTION]... FILE|DIR... PATH VALUE",
    .about = "Adds VALUE, which is read as by vlk set, and replaces nothing. If PATH ends in a\n"
             "new key, that is added. If it ends in an index, VALUE is inserted there. A list\n"
             "at PATH gets VALUE at its end, and an object gets the keys of VALUE. PATH[+]\n"
             "only ever appends to a list.\n\n" MANY_FILES_HELP,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = PATH_HELP "\n\n"
                          "Exit status: 0 if all is well; 1 if a file is invalid or has the key\n"
                          "already, or PATH leads nowhere or has two meanings; 2 for wrong usage\n"
                          "or a failure to read or write.",
};

typedef struct add_job {
    value_argument value;
    vlk__addition addition;
    tool_output *output;
} add_job;

static bool fill_added(void *context, vlk_value added, vlk_value like)
{
    const add_job *job = context;
    return value_argument_assign(&job->value, added, like, job->output);
}

static bool refuse_at(vlk_value culprit, const char *reason, const char *hint, tool_output *output)
{
    report_target reporter = {.printer = &output->err};
    vlk_log log = report_log(&reporter);
    vlk_ex_report_as(vlk_explore_value(culprit, &log), &(vlk_report_options){.hint = hint}, "%s",
                     reason);
    output_raise(output, STATUS_FAULT);
    return false;
}

/* Returns whether the batch goes on. */
static bool report_result(vlk__add_result result, vlk_value culprit, tool_output *output)
{
    switch (result) {
    case VLK_ADD_DONE:
        break;
    case VLK_ADD_STOPPED:
        /* A failed edit is reported when the document is written. */
        return output->status == STATUS_OK || vlk_doc_error(culprit.doc);
    case VLK_ADD_EXISTS:
        return refuse_at(culprit, "is there already",
                         "vlk set changes it, and --if-missing passes over it", output);
    case VLK_ADD_NO_LIST:
        return refuse_at(culprit, "is not a list", "without [+], PATH may end in a new key",
                         output);
    case VLK_ADD_NO_ELEMENT:
        return refuse_at(culprit, "is not in a list", "--before takes an element of one", output);
    case VLK_ADD_TOO_SHORT:
        return refuse_at(culprit, "is too short for that index", "leave it out to append", output);
    case VLK_ADD_SEVERAL_IN_LIST:
        return refuse_at(culprit, "is the second element that PATH selects in its list",
                         "--before takes one in each list", output);
    case VLK_ADD_INSIDE_OR_BEFORE:
        return refuse_at(culprit, "is a list, so VALUE could go into it or before it",
                         "end PATH in [+] to append to it, or give --before", output);
    case VLK_ADD_ELEMENT_OR_LIST:
        return refuse_at(culprit, "is there already, and VALUE would be a list within it",
                         "end PATH in [+] if that is meant; vlk set replaces the list", output);
    case VLK_ADD_ELEMENT_OR_PAIRS:
        return refuse_at(culprit, "is empty, and could be a list or an object",
                         "end PATH in [+] to add an element, or in a key to add that", output);
    }
    return true;
}

static size_t places_met(const vlk__addition *addition)
{
    return addition->new_pairs + addition->new_elements + addition->passed_over;
}

static bool add_selected(void *context, vlk_doc *doc, path_lookup *lookup, tool_output *output)
{
    add_job *job = context;
    vlk__addition *addition = &job->addition;
    size_t met_before = places_met(addition);
    addition->culprit = vlk_root(doc);
    vlk__add_result result = vlk__add_selected(vlk_root(doc), vlk__text(lookup->path), addition);
    if (!report_result(result, addition->culprit, output))
        return false;
    lookup_record(lookup, doc, places_met(addition) > met_before);
    if (addition->new_pairs == 0 || addition->new_elements == 0)
        return true;
    vlk_finding finding = {
        .file = doc->name,
        .reason = "this would add a key in some places, and append to a list in others",
        .hint = "end PATH in [+] to append to the lists, or give --if-missing to add the key"};
    report_finding(&output->err, &finding, (vlk_text){0});
    output_raise(output, STATUS_FAULT);
    return false;
}

/* Takes a last [+] off the path. */
static bool read_add_mode(const tool_arguments *given, char *path, vlk__add_mode *mode)
{
    size_t size = strlen(path);
    *mode = given->values[FLAG_BEFORE]       ? VLK_ADD_BEFORE
            : given->values[FLAG_IF_MISSING] ? VLK_ADD_IF_MISSING
                                             : VLK_ADD_BY_PATH;
    if (size < 3 || strcmp(path + size - 3, "[+]") != 0)
        return flags_not_both(given, FLAG_BEFORE, FLAG_IF_MISSING);
    if (*mode != VLK_ADD_BY_PATH)
        return flags_refuse(given->output, "--before and --if-missing take a PATH without [+]");
    path[size - 3] = '\0';
    *mode = VLK_ADD_APPEND;
    return true;
}

void run_add(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    add_job job = {.addition = {.fill = fill_added, .context = &job}, .output = output};
    if (!value_command_parse(&given, &job.value, &add, argc, argv, output))
        return;
    size_t files = given.operand_count - 2;
    job.addition.value = vlk_root(job.value.parsed);
    if (read_add_mode(&given, given.operands[files], &job.addition.mode))
        edit_at_path(&given, files, given.operands[files], add_selected, &job);
    value_argument_free(&job.value);
}
