/* vlk merge: a three-way merge by structure, in the manner of a git merge driver. */
#include "base/message.h"
#include "base/text.h"
#include "os/os.h"
#include "tools/cli/system.h"
#include "tools/commands/commands.h"
#include "tools/commands/id_keys.h"
#include "tools/project/foreign.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"

#include <valkor/merge.h>

enum {
    FLAG_ID,
    FLAG_NAME,
    FLAG_MARKER_SIZE,
    FLAG_CONFLICT_STYLE,
    FLAG_DIFF3,
    FLAG_OURS,
    FLAG_THEIRS,
    FLAG_PRINT,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_ID] = {"id", 0, "KEY", "a key that identifies a list's elements; may repeat"},
    [FLAG_NAME] = {"name", 0, "NAME", "the file's path in the project (git's %P)"},
    [FLAG_MARKER_SIZE] = {"marker-size", 0, "N",
                          "length of conflict markers (git's %L; default: 7)"},
    [FLAG_CONFLICT_STYLE] = {"conflict-style", 0, "STYLE",
                             "git's merge.conflictStyle: merge, diff3 or zdiff3"},
    [FLAG_DIFF3] = {"diff3", 0, NULL, "show the base in each conflict too"},
    [FLAG_OURS] = {"ours", 0, NULL, "settle each conflict for our side"},
    [FLAG_THEIRS] = {"theirs", 0, NULL, "settle each conflict for their side"},
    [FLAG_PRINT] = {"print", 'p', NULL, "print the result, and leave OURS alone"},
};

static const tool_command merge = {
    .usage = "[OPTION]... BASE OURS THEIRS",
    .about = "Makes the changes from BASE to THEIRS in OURS, by structure. Values that are in\n"
             "conflict get git's markers. BASE is empty for a file that both sides added. One\n"
             "file may be -, for standard input; if that is OURS, the result is printed.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue =
        "If a file is invalid, all the lines in which the sides differ are one conflict.\n\n"
        "Exit status: 0 if the merge is clean; 1 for a conflict or an invalid file; 2 for\n"
        "wrong usage or a failure to read or write.",
};

enum {
    BASE,
    OURS,
    THEIRS,
    FILE_COUNT,
    USUAL_MARKER_SIZE = 7,
    MOST_MARKER_SIZE = 1000,
    MOST_CONFLICTS_LISTED = 100
};

typedef struct merge_job {
    const char *path;    /* of OURS */
    char *const *inputs; /* the three paths; NULL for git's temporary copies of a named file */
    vlk_buffer texts[FILE_COUNT];
    vlk_merge_options options;
    bool prints;
    bool lacks_settings; /* the project file is broken */
} merge_job;

/* ---- Files that cannot be merged by structure ---- */

static bool starts_line(vlk_text text, size_t offset)
{
    return offset == 0 || text.data[offset - 1] == '\n';
}

static void append_marker(vlk_buffer *out, const merge_job *job, char sign, const char *label)
{
    vlk_text ours = text_of(&job->texts[OURS]);
    const char *lf = memchr(ours.data, '\n', ours.size);
    vlk_text eol = vlk__text(lf && lf > ours.data && lf[-1] == '\r' ? "\r\n" : "\n");
    if (!starts_line(text_of(out), out->size))
        must_append(out, eol.data, eol.size);
    for (unsigned i = 0; i < job->options.marker_size; i++)
        must_append(out, &sign, 1);
    must_append(out, label, strlen(label));
    must_append(out, eol.data, eol.size);
}

/* The base, without the lines around the conflict if it has those too. */
static void append_base(vlk_buffer *out, const merge_job *job, vlk_text head, vlk_text foot)
{
    vlk_text base = text_of(&job->texts[BASE]);
    if (base.size >= head.size && memcmp(base.data, head.data, head.size) == 0)
        base = (vlk_text){base.data + head.size, base.size - head.size};
    if (base.size >= foot.size &&
        memcmp(base.data + base.size - foot.size, foot.data, foot.size) == 0)
        base.size -= foot.size;
    append_marker(out, job, '|', " base");
    must_append(out, base.data, base.size);
}

/* One conflict, from the first line in which the sides differ to the last. */
static void mark_all_differences(const merge_job *job, vlk_buffer *out)
{
    vlk_text ours = text_of(&job->texts[OURS]);
    vlk_text theirs = text_of(&job->texts[THEIRS]);
    size_t shorter = ours.size < theirs.size ? ours.size : theirs.size;
    size_t head = 0;
    while (head < shorter && ours.data[head] == theirs.data[head])
        head++;
    while (!starts_line(ours, head))
        head--;
    size_t foot = 0;
    while (head + foot < shorter &&
           ours.data[ours.size - 1 - foot] == theirs.data[theirs.size - 1 - foot])
        foot++;
    while (foot > 0 &&
           !(starts_line(ours, ours.size - foot) && starts_line(theirs, theirs.size - foot)))
        foot--;
    must_append(out, ours.data, head);
    append_marker(out, job, '<', " ours");
    must_append(out, ours.data + head, ours.size - head - foot);
    if (job->options.conflicts == VLK_CONFLICTS_DIFF3)
        append_base(out, job, (vlk_text){ours.data, head},
                    (vlk_text){ours.data + ours.size - foot, foot});
    append_marker(out, job, '=', "");
    must_append(out, theirs.data + head, theirs.size - head - foot);
    append_marker(out, job, '>', " theirs");
    must_append(out, ours.data + ours.size - foot, foot);
}

/* Left as it is, OURS would look merged, and their changes could be lost unseen. Markers would
 * only damage a file that is not text. Returns whether `out` has a result. */
static bool fall_back(const merge_job *job, vlk_buffer *out, tool_output *output)
{
    vlk_text ours = text_of(&job->texts[OURS]);
    vlk_text theirs = text_of(&job->texts[THEIRS]);
    const char *outcome = "the lines in which the sides differ are marked as one conflict";
    if (vlk__text_equal(theirs, ours) || vlk__text_equal(theirs, text_of(&job->texts[BASE])))
        outcome = "their side has nothing to add to ours";
    else if (vlk__text_has(ours, '\0') || vlk__text_has(theirs, '\0'))
        outcome = "ours is left as it is, WITHOUT their changes";
    else
        mark_all_differences(job, out);
    print_escaped(&output->err, vlk__text(job->options.read.name));
    print_format(&output->err, ": not merged: %s\n", outcome);
    return out->size > 0;
}

/* ---- Merging ---- */

static bool ours_is_unchanged(void *context, vlk_error *error)
{
    const merge_job *job = context;
    vlk_buffer now = {0};
    vlk__input_options input = {.name = job->path, .max_size = VLK_DEFAULT_MAX_SIZE};
    if (!vlk__os_read_file(job->path, &input, &now, error))
        return false;
    bool unchanged = vlk__text_equal(text_of(&now), text_of(&job->texts[OURS]));
    vlk_buffer_free(&now);
    return unchanged || vlk__fail(error, VLK_ERROR_CHANGED, job->path,
                                  "the file changed after it was read, so it was not replaced");
}

static void deliver(merge_job *job, vlk_buffer *merged, tool_output *output)
{
    vlk_error error;
    vlk__save_guard guard = {ours_is_unchanged, job};
    if (job->prints)
        print_and_free(&output->out, merged);
    else if (!vlk__text_equal(text_of(merged), text_of(&job->texts[OURS])) &&
             !vlk__os_replace_file(job->path, text_of(merged), &guard, &merged->allocator, &error))
        report_plain_error(output, &error, (vlk_text){0});
}

typedef struct conflict_list {
    tool_printer *printer;
    vlk_log *log;
    size_t count;
} conflict_list;

/* Each conflict is marked in the file, so a list of thousands would only bury the first. */
static void list_conflict(void *context, const vlk_finding *finding)
{
    conflict_list *list = context;
    if (list->count++ < MOST_CONFLICTS_LISTED)
        report_finding(list->printer, finding, (vlk_text){0});
    else
        list->log->callback = NULL;
}

/* The library's message quotes the text at fault, which a file that is not Valkor must not be. */
static void report_failure(const merge_job *job, const vlk_error *error, tool_output *output)
{
    for (size_t i = 0; job->inputs && error->line > 0 && i < FILE_COUNT; i++) {
        vlk_finding finding;
        if (foreign_file_finding(job->inputs[i], text_of(&job->texts[i]), NULL, &finding) &&
            finding.position.offset == error->offset) {
            report_finding(&output->err, &finding, (vlk_text){0});
            return;
        }
    }
    report_plain_error(output, error, (vlk_text){0});
}

/* Returns whether `merged` has a result. */
static bool merge_by_structure(const merge_job *job, vlk_buffer *merged, tool_output *output)
{
    vlk_log log = {.callback = list_conflict};
    conflict_list list = {&output->err, &log, 0};
    log.context = &list;
    vlk_error error;
    vlk_merge(text_of(&job->texts[BASE]), text_of(&job->texts[OURS]), text_of(&job->texts[THEIRS]),
              merged, &job->options, &log, &error);
    output_raise(output, status_of(error.code));
    if (log.count > MOST_CONFLICTS_LISTED) {
        print_escaped(&output->err, vlk__text(job->options.read.name));
        print_format(&output->err, ": and %zu more, which are marked too\n",
                     log.count - MOST_CONFLICTS_LISTED);
    }
    bool has_result = error.code == VLK_OK || error.code == VLK_ERROR_CONFLICT;
    if (!has_result)
        report_failure(job, &error, output);
    return has_result;
}

/* Without the project's ids, a merge by structure could be wrong. */
static void merge_texts(merge_job *job, tool_output *output)
{
    vlk_buffer merged = {0};
    bool has_result = (!job->lacks_settings && merge_by_structure(job, &merged, output)) ||
                      fall_back(job, &merged, output);
    if (has_result)
        deliver(job, &merged, output);
    else if (job->prints)
        print_contents(&output->out, text_of(&job->texts[OURS]));
    vlk_buffer_free(&merged);
}

/* An empty style is what `git config` prints when none is set. */
static bool read_conflict_style(const tool_arguments *given, vlk_conflict_style *conflicts)
{
    static const char *const styles[] = {"merge", "diff3", "zdiff3", NULL};
    const char *named = given->values[FLAG_CONFLICT_STYLE];
    unsigned style = 0;
    if ((named && *named && !flags_choice(given, FLAG_CONFLICT_STYLE, styles, &style)) ||
        !flags_not_both(given, FLAG_OURS, FLAG_THEIRS))
        return false;
    if (given->values[FLAG_OURS])
        *conflicts = VLK_CONFLICTS_TAKE_OURS;
    else if (given->values[FLAG_THEIRS])
        *conflicts = VLK_CONFLICTS_TAKE_THEIRS;
    else if (given->values[FLAG_DIFF3] || style > 1)
        *conflicts = VLK_CONFLICTS_DIFF3;
    return true;
}

static bool read_job(merge_job *job, const tool_arguments *given, tool_output *output)
{
    job->path = given->operands[OURS];
    job->inputs = given->values[FLAG_NAME] ? NULL : given->operands;
    job->prints = given->values[FLAG_PRINT] || is_standard_input(job->path);
    job->options = (vlk_merge_options){
        .read.name = given->values[FLAG_NAME] ? given->values[FLAG_NAME] : input_name(job->path),
        .marker_size = USUAL_MARKER_SIZE};
    if (!flags_number(given, FLAG_MARKER_SIZE, 1, MOST_MARKER_SIZE, &job->options.marker_size) ||
        !read_conflict_style(given, &job->options.conflicts))
        return false;
    size_t from_input = 0;
    for (size_t i = 0; i < FILE_COUNT; i++)
        from_input += is_standard_input(given->operands[i]);
    if (from_input > 1)
        return flags_refuse(output, "only one of the files can be standard input");
    if (!job->prints && system_kind_of(job->path) == SYSTEM_SPECIAL)
        return flags_refuse(output, "OURS is a pipe or device, and cannot be rewritten; give -p");
    bool has_all = true;
    for (size_t i = 0; i < FILE_COUNT; i++)
        has_all &= input_read(given->operands[i], &job->texts[i], output);
    return has_all;
}

/* Git gives temporary files, so the project is that of the name. */
static void merge_in_project(merge_job *job, const tool_arguments *given, tool_output *output)
{
    project_set projects = {0};
    const char *name = given->values[FLAG_NAME];
    const tool_project *project = project_for_file(&projects, name ? name : job->path, output);
    string_list ids = id_keys_of(given, FLAG_ID, project);
    job->options.id_keys = ids.items;
    job->options.layout = &project->layout;
    job->lacks_settings = project->broken;
    merge_texts(job, output);
    string_list_free(&ids);
    project_set_free(&projects);
}

void run_merge(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    merge_job job = {0};
    if (flags_parse(&given, &merge, argc, argv, output) && flags_operands(&given, FILE_COUNT) &&
        read_job(&job, &given, output))
        merge_in_project(&job, &given, output);
    for (size_t i = 0; i < FILE_COUNT; i++)
        vlk_buffer_free(&job.texts[i]);
}
