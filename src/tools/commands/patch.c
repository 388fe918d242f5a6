/* vlk patch: applies a patch to a file, or checks how mods go together. */
#include "tools/cli/system.h"
#include "tools/commands/batch.h"
#include "tools/commands/commands.h"
#include "tools/project/input.h"
#include "tools/project/rewrite.h"
#include "tools/report/text_report.h"

#include <valkor/patch.h>

enum {
    FLAG_CHECK,
    FLAG_DRY_RUN,
    FLAG_COUNT
};

static const tool_flag flags[FLAG_COUNT] = {
    [FLAG_CHECK] = {"check", 0, NULL, "report the values that two mods both set; write nothing"},
    [FLAG_DRY_RUN] = {DRY_RUN_FLAG},
};

static const tool_command patch_command = {
    .usage = "[OPTION]... FILE PATCH",
    .other_usage = "--check BASE MOD...",
    .about = "Applies PATCH to FILE in place, whole or not at all. All that it does not touch\n"
             "keeps its bytes. With - for FILE, it reads standard input and prints the result.\n"
             "'vlk diff --patch A B' makes a patch, or write one:\n\n"
             "  {:Patch: 1 :Steps: [{:Set: \"Items[Id=sword].Price\" :To: 120}]}\n\n"
             "With --check, the mods are patches that are laid over BASE in order.",
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .epilogue = "Exit status: 0 if all is well; 1 if a file is invalid, a step cannot be applied\n"
                "or two mods set one value; 2 for wrong usage or a failure to read or write.",
};

static bool read_patch(loaded_file *patch, const char *path, tool_output *output)
{
    *patch = (loaded_file){.name = input_name(path),
                           .format = format_of_path(path),
                           .max_depth = VLK_DEFAULT_MAX_DEPTH + VLK_PATCH_DEPTH};
    return input_read(path, &patch->contents, output) && loaded_file_parse(patch, path, output);
}

static bool apply_to_doc(vlk_doc *doc, const void *context, tool_output *output)
{
    const loaded_file *patch = context;
    vlk_error error;
    bool done = vlk_apply_patch(vlk_root(doc), patch->doc, &error);
    if (!done)
        report_plain_error(output, &error, text_of(&patch->contents));
    return done;
}

static bool apply_to_file(void *patch, const loaded_file *file, tool_output *output)
{
    return apply_to_doc(file->doc, patch, output);
}

static void patch_file(const tool_arguments *given, tool_output *output)
{
    const char *path = given->operands[0];
    loaded_file patch;
    edit_batch batch = {.edit = apply_to_file,
                        .context = &patch,
                        .dry_run = given->values[FLAG_DRY_RUN] != NULL,
                        .edits_again = true};
    bool is_binary = format_of_path(path)->is_binary && system_kind_of(path) != SYSTEM_SPECIAL;
    if (is_binary && batch.dry_run) {
        flags_refuse(output, "a .vlkb file has no lines for --dry-run to show; use --check");
        return;
    }
    bool has_patch = read_patch(&patch, given->operands[1], output);
    if (has_patch && is_binary)
        rewrite_file(path, (vlk_write_options){0}, apply_to_doc, &patch, output);
    else if (has_patch)
        batch_add(&batch, path, output);
    batch_finish(&batch, output);
    loaded_file_free(&patch);
}

/* A mod that cannot be applied is left out, so that one run also reports on those after it. */
static void check_mod(vlk_doc *doc, const char *path, tool_output *output)
{
    loaded_file mod;
    if (read_patch(&mod, path, output)) {
        report_target target = {&output->out, text_of(&mod.contents)};
        vlk_log overlaps = report_log(&target);
        vlk_error error;
        if (!vlk_add_layer(doc, mod.doc, &overlaps, &error))
            report_plain_error(output, &error, target.source);
        if (overlaps.warnings > 0)
            output_raise(output, STATUS_FAULT);
    }
    loaded_file_free(&mod);
    output_flush(output);
}

static void check_mods(const tool_arguments *given, tool_output *output)
{
    const char *path = given->operands[0];
    loaded_file base;
    if (loaded_file_read(&base, path, format_of_path(path), output))
        for (size_t i = 1; i < given->operand_count; i++)
            check_mod(base.doc, given->operands[i], output);
    loaded_file_free(&base);
}

void run_patch(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    if (!flags_parse(&given, &patch_command, argc, argv, output) ||
        !flags_not_both(&given, FLAG_CHECK, FLAG_DRY_RUN))
        return;
    bool checks = given.values[FLAG_CHECK] != NULL;
    if ((!checks || given.operand_count < 2) && !flags_operands(&given, 2))
        return;
    size_t streams = 0;
    for (size_t i = 0; i < given.operand_count; i++)
        streams += is_standard_input(given.operands[i]);
    if (streams > 1)
        flags_refuse(output, "only one of the files can be standard input");
    else if (checks)
        check_mods(&given, output);
    else
        patch_file(&given, output);
}
