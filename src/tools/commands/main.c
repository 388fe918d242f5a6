/* vlk: finds the subcommand that was asked for, and runs it. */
#include "base/compiler.h"
#include "base/message.h"
#include "base/text.h"
#include "tools/commands/commands.h"
#include "tools/lsp/server.h"

typedef struct subcommand {
    const char *name;
    const char *summary;
    subcommand_main *run;
} subcommand;

static const subcommand subcommands[] = {
    {"convert", "convert a file to another format", run_convert},
    {"get", "print the values at a path", run_get},
    {"set", "change the values at a path", run_set},
    {"add", "add keys to objects, or elements to lists", run_add},
    {"rm", "remove the values at a path", run_rm},
    {"update", "make a file equal to another, keeping its comments", run_update},
    {"rename", "rename an id, and its references across a project", run_rename},
    {"diff", "list the differences between two files, by path", run_diff},
    {"patch", "apply a patch to a file, or check mods against each other", run_patch},
    {"merge", "merge two versions of a file, as a git merge driver", run_merge},
    {"infer", "print a schema that some files satisfy", run_infer},
    {"init", "set up a project, and git's merge driver", run_init},
    {"lsp", "serve an editor, as a language server", run_lsp},
};

static void print_overview(tool_printer *out)
{
    print_string(out, "Usage: vlk COMMAND [OPTION]... [ARGUMENT]...\n\n"
                      "Works on Valkor files from scripts, git and editors.\n\nCommands:\n");
    for (size_t i = 0; i < VLK_COUNT_OF(subcommands); i++)
        print_format(out, "  %-9s %s\n", subcommands[i].name, subcommands[i].summary);
    print_string(out, "\nOptions:\n"
                      "  -h, --help     print this help\n"
                      "      --version  print the version\n\n"
                      "Run 'vlk COMMAND --help' for the options of a command.\n");
}

static void refuse_command(const char *word, const char *const *names, tool_output *output)
{
    char all[256];
    list_choices(all, sizeof all, names);
    const char *nearest = nearest_choice(vlk__text(word), names);
    vlk__snippet_text shown = vlk__snippet(vlk__text(word));
    if (!word)
        flags_refuse(output, "name a command: %s", all);
    else if (nearest)
        flags_refuse(output, "unknown command '%s' (did you mean %s?)", shown.string, nearest);
    else
        flags_refuse(output, "unknown command '%s'; use %s", shown.string, all);
}

int main(int argc, char **argv)
{
    tool_output output = tool_start("vlk", &argc, &argv);
    const char *names[VLK_COUNT_OF(subcommands) + 1] = {0};
    for (size_t i = 0; i < VLK_COUNT_OF(subcommands); i++)
        names[i] = subcommands[i].name;
    const char *first = argc > 1 ? argv[1] : NULL;
    vlk_text word = vlk__text(first);
    unsigned choice = choice_of(word, names);
    if (choice) {
        static char full_name[32];
        (void)snprintf(full_name, sizeof full_name, "vlk %s", names[choice - 1]);
        tool_rename(full_name);
        subcommands[choice - 1].run(argc - 1, argv + 1, &output);
    } else if (vlk__text_is(word, "--help") || vlk__text_is(word, "-h")) {
        print_overview(&output.out);
    } else if (vlk__text_is(word, "--version")) {
        print_format(&output.out, "vlk %s\n", vlk_version());
    } else {
        refuse_command(first, names, &output);
    }
    return tool_finish(&output);
}
