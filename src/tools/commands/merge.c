/* vlk merge: a three-way merge by structure, in the manner of a git merge driver. */
#include "base/message.h"
#include "base/text.h"
#include "os/os.h"
#include "tools/cli/system.h"
#include "tools/commands/commands.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"

#include <valkor/merge.h>

enum {
    FLAG_ID,
    FLAG_NAME,
    FLAG_MARKER_SIZE,
    FLAG_PRINT,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_ID] = {"id", 0, "KEY", "the key that identifies an array's elements"},
    [FLAG_NAME] = {"name", 0, "NAME", "what messages call the file (git's %P)"},
    [FLAG_MARKER_SIZE] = {"marker-size", 0, "N",
                          "length of conflict markers (git's %L; default: 7)"},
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
    MOST_MARKER_SIZE = 1000
};

typedef struct merge_job {
    const char *path; /* of OURS */
    vlk_buffer texts[FILE_COUNT];
    vlk_merge_options options;
    bool prints;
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

static void merge_texts(merge_job *job, tool_output *output)
{
    report_target reporter = {.printer = &output->err};
    vlk_log log = report_log(&reporter);
    vlk_buffer merged = {0};
    vlk_error error;
    vlk_merge(text_of(&job->texts[BASE]), text_of(&job->texts[OURS]), text_of(&job->texts[THEIRS]),
              &merged, &job->options, &log, &error);
    output_raise(output, status_of(error.code));
    bool has_result = error.code == VLK_OK || error.code == VLK_ERROR_CONFLICT;
    if (!has_result) {
        report_plain_error(output, &error, (vlk_text){0});
        has_result = fall_back(job, &merged, output);
    }
    if (has_result)
        deliver(job, &merged, output);
    else if (job->prints)
        print_contents(&output->out, text_of(&job->texts[OURS]));
    vlk_buffer_free(&merged);
}

static bool read_job(merge_job *job, const tool_arguments *given, tool_output *output)
{
    job->path = given->operands[OURS];
    job->prints = given->values[FLAG_PRINT] || is_standard_input(job->path);
    job->options = (vlk_merge_options){
        .read.name = given->values[FLAG_NAME] ? given->values[FLAG_NAME] : input_name(job->path),
        .id_key = given->values[FLAG_ID],
        .marker_size = USUAL_MARKER_SIZE};
    if (!flags_number(given, FLAG_MARKER_SIZE, 1, MOST_MARKER_SIZE, &job->options.marker_size))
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

void run_merge(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    merge_job job = {0};
    if (flags_parse(&given, &merge, argc, argv, output) && flags_operands(&given, FILE_COUNT) &&
        read_job(&job, &given, output))
        merge_texts(&job, output);
    for (size_t i = 0; i < FILE_COUNT; i++)
        vlk_buffer_free(&job.texts[i]);
}
