/* Parses a command line against a table of flags, and prints --help from that table. */
#include "tools/cli/flags.h"

#include "base/message.h"
#include "base/text.h"
#include "unicode/suggest.h"

#include <stdarg.h>
#include <stdlib.h>

static const tool_flag help_flag = {"help", 'h', NULL, "print this help"};
static const tool_flag version_flag = {"version", 0, NULL, "print the version"};

unsigned choice_of(vlk_text word, const char *const *choices)
{
    for (unsigned i = 0; choices[i]; i++)
        if (vlk__text_is(word, choices[i]))
            return i + 1;
    return 0;
}

const char *nearest_choice(vlk_text word, const char *const *choices)
{
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, word);
    for (size_t i = 0; choices[i]; i++)
        vlk__suggest_offer(&suggestion, vlk__text(choices[i]));
    return suggestion.best.data;
}

void list_choices(char *out, size_t capacity, const char *const *choices)
{
    vlk__sink sink = vlk__sink_start(out, capacity);
    for (size_t i = 0; choices[i]; i++) {
        const char *joint = i == 0 ? "" : choices[i + 1] ? ", " : " or ";
        vlk__sink_put(&sink, joint, strlen(joint));
        vlk__sink_put(&sink, choices[i], strlen(choices[i]));
    }
}

bool flags_refuse(tool_output *output, const char *format, ...)
{
    char reason[VLK_REASON_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(reason, sizeof reason, format, values);
    va_end(values);
    print_format(&output->err, "%s: error: ", tool_name());
    print_escaped(&output->err, vlk__text(reason));
    print_format(&output->err, "\nRun '%s --help' for usage.\n", tool_name());
    output_raise(output, STATUS_TROUBLE);
    return false;
}

/* The command's flags, then those that every command has, then NULL. */
static const tool_flag *flag_at(const tool_command *command, size_t index)
{
    static const tool_flag *const common[] = {&help_flag, &version_flag, NULL};
    return index < command->flag_count ? &command->flags[index]
                                       : common[index - command->flag_count];
}

static void print_help(tool_printer *out, const tool_command *command)
{
    print_format(out, "Usage: %s %s\n", tool_name(), command->usage);
    if (command->other_usage)
        print_format(out, "  or:  %s %s\n", tool_name(), command->other_usage);
    print_format(out, "\n%s\n\nOptions:\n", command->about);
    const tool_flag *each = NULL;
    for (size_t i = 0; (each = flag_at(command, i)) != NULL; i++) {
        char letter[] = {'-', each->letter, ',', '\0'};
        char spelling[64];
        (void)snprintf(spelling, sizeof spelling, "--%s %s", each->name,
                       each->value_name ? each->value_name : "");
        print_format(out, "  %3s %-18s %s\n", each->letter ? letter : "", spelling, each->help);
    }
    print_format(out, "\n%s\n", command->epilogue);
}

static bool refuse_unknown(const tool_arguments *parsed, const char *word)
{
    const char *names[MOST_FLAGS + 3] = {0};
    for (size_t i = 0; flag_at(parsed->command, i); i++)
        names[i] = flag_at(parsed->command, i)->name;
    const char *name = word + strspn(word, "-");
    const char *nearest = nearest_choice((vlk_text){name, strcspn(name, "=")}, names);
    vlk__snippet_text shown = vlk__snippet(vlk__text(word));
    if (nearest)
        return flags_refuse(parsed->output, "unknown option %s (did you mean --%s?)", shown.string,
                            nearest);
    return flags_refuse(parsed->output, "unknown option %s", shown.string);
}

/* Finds the flag in `--name`, `--name=value`, `-j` or `-j4`, and the value if it is attached. */
static const tool_flag *find_flag(const tool_command *command, const char *word,
                                  const char **attached)
{
    bool is_long = word[1] == '-';
    const char *end = is_long ? word + strcspn(word, "=") : word + 2;
    *attached = *end == '=' ? end + 1 : *end ? end : NULL;
    const tool_flag *each = NULL;
    for (size_t i = 0; (each = flag_at(command, i)) != NULL; i++)
        if (is_long ? vlk__text_is(vlk__text_between(word + 2, end), each->name)
                    : word[1] == each->letter && (each->value_name || !*end))
            break;
    return each;
}

/* Reads the flag at argv[*at], and steps over its value if that is the next word. */
static bool read_flag(tool_arguments *parsed, int argc, char **argv, int *at)
{
    const char *value = NULL;
    const tool_flag *found = find_flag(parsed->command, argv[*at], &value);
    if (!found)
        return refuse_unknown(parsed, argv[*at]);
    if (value && !found->value_name)
        return flags_refuse(parsed->output, "--%s takes no value", found->name);
    if (found == &help_flag) {
        print_help(&parsed->output->out, parsed->command);
        return false;
    }
    if (found == &version_flag) {
        print_format(&parsed->output->out, "%s %s\n", tool_name(), vlk_version());
        return false;
    }
    if (!value && found->value_name) {
        if (*at + 1 == argc)
            return flags_refuse(parsed->output, "%s needs a value: %s", argv[*at], found->help);
        value = argv[++*at];
    }
    size_t which = (size_t)(found - parsed->command->flags);
    parsed->values[which] = value ? value : "";
    if (!value)
        return true;
    if (parsed->use_count == MOST_FLAG_USES)
        return flags_refuse(parsed->output, "more than %d options have a value", MOST_FLAG_USES);
    parsed->uses[parsed->use_count].which = which;
    parsed->uses[parsed->use_count++].value = value;
    return true;
}

const char *flags_next(const tool_arguments *parsed, size_t which, size_t *at)
{
    while (*at < parsed->use_count)
        if (parsed->uses[(*at)++].which == which)
            return parsed->uses[*at - 1].value;
    return NULL;
}

/* No flag is a digit or a dot, so a negative number is an operand. */
static bool is_operand(const char *word)
{
    return word[0] != '-' || word[1] == '\0' || strchr("0123456789.", word[1]) ||
           strcmp(word, "-inf") == 0;
}

bool flags_parse(tool_arguments *parsed, const tool_command *command, int argc, char **argv,
                 tool_output *output)
{
    *parsed = (tool_arguments){.command = command, .output = output, .operands = argv + 1};
    bool flags_ended = false;
    for (int at = 1; at < argc; at++) {
        char *word = argv[at];
        if (flags_ended || is_operand(word))
            parsed->operands[parsed->operand_count++] = word;
        else if (strcmp(word, "--") == 0)
            flags_ended = true;
        else if (!read_flag(parsed, argc, argv, &at))
            return false;
    }
    return true;
}

static bool refuse_value(const tool_arguments *parsed, size_t which, const char *wanted)
{
    return flags_refuse(parsed->output, "--%s takes %s, not '%s'",
                        parsed->command->flags[which].name, wanted,
                        vlk__snippet(vlk__text(parsed->values[which])).string);
}

bool flags_number(const tool_arguments *parsed, size_t which, unsigned least, unsigned most,
                  unsigned *number)
{
    const char *value = parsed->values[which];
    if (!value)
        return true;
    bool all_digits = value[0] && value[strspn(value, "0123456789")] == '\0';
    unsigned long read = strtoul(value, NULL, 10);
    if (!all_digits || read < least || read > most) {
        char wanted[64];
        (void)snprintf(wanted, sizeof wanted, "a number from %u to %u", least, most);
        return refuse_value(parsed, which, wanted);
    }
    *number = (unsigned)read;
    return true;
}

bool flags_choice(const tool_arguments *parsed, size_t which, const char *const *choices,
                  unsigned *choice)
{
    if (!parsed->values[which])
        return true;
    *choice = choice_of(vlk__text(parsed->values[which]), choices);
    if (*choice)
        return true;
    char wanted[128];
    list_choices(wanted, sizeof wanted, choices);
    return refuse_value(parsed, which, wanted);
}

bool flags_not_both(const tool_arguments *parsed, size_t one, size_t other)
{
    const tool_flag *flags = parsed->command->flags;
    if (parsed->values[one] && parsed->values[other])
        return flags_refuse(parsed->output, "--%s and --%s cannot be used together",
                            flags[one].name, flags[other].name);
    return true;
}

bool flags_operands(const tool_arguments *parsed, size_t count)
{
    return parsed->operand_count == count ||
           flags_refuse(parsed->output, "expected %s, but found %zu argument%s",
                        parsed->command->usage, parsed->operand_count,
                        parsed->operand_count == 1 ? "" : "s");
}

bool flags_least_operands(const tool_arguments *parsed, size_t least)
{
    return parsed->operand_count > least || flags_operands(parsed, least);
}
