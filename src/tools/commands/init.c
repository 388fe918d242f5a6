/* vlk init: writes what a new project needs, and keeps whatever is there already. */
#include "base/text.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/commands/batch.h"
#include "tools/commands/commands.h"
#include "tools/project/files.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"

#include <errno.h>
#include <stdlib.h>

static const tool_command init = {
    .usage = "[DIR]",
    .about = "Sets up a project in DIR, or in the current folder: a .valkor that asks for the\n"
             "packed layout, the lines of .gitattributes that have git merge by structure, and\n"
             "the merge driver of this clone. It overwrites nothing, so run it in each clone.",
    .epilogue = "Exit status: 0 if all is well, even outside a git repository; 2 for wrong usage,\n"
                "a mistake in .valkor, or a failure to read or write.",
};

static const char project_text[] = "{\n  :Version: 1\n  :Layout: {:Pack: true}\n}\n";

/* docs/git.md explains it. */
static const char merge_driver[] =
    "if command -v vlk >/dev/null\n"
    "then vlk merge --name %P --marker-size %L --conflict-style "
    "\"$(git config merge.conflictStyle)\" %O %A %B\n"
    "else echo \"vlk is not on the PATH\" >&2; : >%O; "
    "git merge-file --marker-size %L -L ours -L base -L theirs %A %O %B\n"
    "fi";

static void say(tool_output *output, const char *verb, const char *name, const char *remark)
{
    print_format(&output->out, "%s ", verb);
    print_escaped(&output->out, vlk__text(name));
    print_format(&output->out, "%s\n", remark);
}

static void create_file(const char *path, vlk_text text, tool_output *output)
{
    FILE *file = system_create_file(path);
    bool is_written = file && fwrite(text.data, 1, text.size, file) == text.size;
    if (file && fclose(file) == 0 && is_written)
        say(output, "wrote", path, "");
    else
        report_trouble(output, path, "cannot write: %s", strerror(errno));
}

/* A new project file would hide one in a folder above. */
static void set_up_project(const char *folder, const tool_project *project, tool_output *output)
{
    char *path = path_join(project->folder ? project->folder : folder, ".valkor");
    if (project->folder) {
        char *shown = path_from_here(path);
        say(output, "kept", shown, "");
        free(shown);
    } else {
        create_file(path, vlk__text(project_text), output);
    }
    free(path);
}

/* ---- .gitattributes ---- */

static vlk_text take_word(const char **at)
{
    *at += strspn(*at, " \t\r");
    vlk_text word = {*at, strcspn(*at, " \t\r\n")};
    *at += word.size;
    return word;
}

/* Whether a line for this pattern sets or unsets the attribute, which a later line would undo. */
static bool has_attribute(const char *text, const char *pattern, const char *attribute)
{
    for (const char *at = text; *at; at += *at == '\n') {
        bool is_for_pattern = vlk__text_is(take_word(&at), pattern);
        for (vlk_text word; (word = take_word(&at)).size > 0;) {
            const char *name = word.data + strspn(word.data, "-!");
            vlk_text named = {name, strcspn(name, "= \t\r\n")};
            if (is_for_pattern && (vlk__text_is(named, attribute) || vlk__text_is(named, "binary")))
                return true;
        }
    }
    return false;
}

static void append_string(vlk_buffer *text, const char *string)
{
    must_append(text, string, strlen(string));
}

static void append_line(vlk_buffer *text, const char *pattern, const char *attributes)
{
    const char *eol = strstr(text_of(text).data, "\r\n") ? "\r\n" : "\n";
    if (text->size > 0 && text->data[text->size - 1] != '\n')
        append_string(text, eol);
    append_string(text, pattern);
    append_string(text, attributes);
    append_string(text, eol);
}

static void append_attributes(vlk_buffer *text, const char *extensions)
{
    for (const char *at = extensions; *at; at += *at == ',') {
        vlk_buffer pattern = {0};
        at += *at == '.';
        append_string(&pattern, "*.");
        must_append(&pattern, at, strcspn(at, ","));
        at += strcspn(at, ",");
        const char *existing = text_of(text).data + vlk__bom_size(text_of(text));
        bool has_text =
            has_attribute(existing, pattern.data, "text") || has_attribute(existing, "*", "text");
        /* A line break in an extension would start a line of the project file's choosing. */
        if (!has_attribute(existing, pattern.data, "merge") && !strpbrk(pattern.data, "\t\r\n"))
            append_line(text, pattern.data, has_text ? " merge=valkor" : " text merge=valkor");
        vlk_buffer_free(&pattern);
    }
    if (!has_attribute(text_of(text).data + vlk__bom_size(text_of(text)), "*.vlkb", "text"))
        append_line(text, "*.vlkb", " binary");
}

static void extend_attributes(const char *path, const char *extensions, tool_output *output)
{
    vlk_buffer before = {0};
    vlk_buffer after = {0};
    vlk_error error;
    if (!input_read(path, &before, output))
        return;
    must_append(&after, before.data, before.size);
    append_attributes(&after, extensions);
    if (vlk__text_has(text_of(&before), '\0'))
        report_trouble(output, path, "git cannot read this as text; save it as UTF-8");
    else if (after.size == before.size)
        say(output, "kept", path, "");
    else if (replace_if_unchanged(path, text_of(&before), text_of(&after), &error))
        say(output, "added to", path, "");
    else
        report_plain_error(output, &error, (vlk_text){0});
    vlk_buffer_free(&before);
    vlk_buffer_free(&after);
}

static void set_up_attributes(const char *folder, const char *real_folder, const char *extensions,
                              tool_output *output)
{
    char *path = path_join(folder, ".gitattributes");
    char *expected = path_join(real_folder, ".gitattributes");
    char *real_path = system_real_path(path);
    if (!real_path) {
        vlk_buffer text = {0};
        append_attributes(&text, extensions);
        create_file(path, text_of(&text), output);
        vlk_buffer_free(&text);
    } else if (strcmp(real_path, expected) != 0 || system_kind_of(path) != SYSTEM_FILE) {
        report_trouble(output, path, "git reads this only if it is a file, and not a link");
    } else {
        extend_attributes(path, extensions, output);
    }
    free(real_path);
    free(expected);
    free(path);
}

/* ---- Git's configuration ---- */

#define RUN_GIT(folder, ...)                                                                       \
    system_run_quietly((const char *const[]){"git", "-C", folder, __VA_ARGS__, NULL})

/* A setting for all of this person's clones counts too. */
static void configure_git(const char *folder, const char *key, const char *value,
                          tool_output *output)
{
    if (RUN_GIT(folder, "config", "--get", key) == 0) {
        /* Git answers 1 for another value. One that is too old to compare gives another code. */
        bool differs = RUN_GIT(folder, "config", "--fixed-value", "--get", key, value) == 1;
        say(output, "kept", key, differs ? ", which is not what vlk init would set" : "");
    } else if (RUN_GIT(folder, "config", "--local", key, value) == 0) {
        say(output, "set", key, "");
    } else {
        report_trouble(output, folder, "git could not set %s", key);
    }
}

static void set_up_driver(const char *real_folder, tool_output *output)
{
    int code = RUN_GIT(real_folder, "rev-parse", "--git-dir");
    if (code == 0) {
        configure_git(real_folder, "merge.valkor.driver", merge_driver, output);
        configure_git(real_folder, "merge.valkor.recursive", "valkor", output);
        return;
    }
    print_format(&output->err, "%s: warning: no merge driver was set, since %s\n", tool_name(),
                 code < 0 ? "git could not be run"
                          : "git finds no repository here; run this again after git init");
}

void run_init(int argc, char **argv, tool_output *output)
{
    tool_arguments given;
    if (!flags_parse(&given, &init, argc, argv, output) ||
        (given.operand_count > 0 && !flags_operands(&given, 1)))
        return;
    const char *folder = given.operand_count > 0 ? given.operands[0] : "";
    char *real_folder = system_real_path(given.operand_count > 0 ? folder : ".");
    if (!real_folder || system_kind_of(real_folder) != SYSTEM_FOLDER) {
        report_trouble(output, folder, "there is no such folder");
        free(real_folder);
        return;
    }
    project_set projects = {0};
    const tool_project *project = project_for_folder(&projects, real_folder, output);
    if (!project->broken) {
        set_up_project(folder, project, output);
        set_up_attributes(folder, real_folder, files_extensions(&(search_settings){0}, project),
                          output);
        set_up_driver(real_folder, output);
    }
    project_set_free(&projects);
    free(real_folder);
}
