/* Reading a command line from a table of flags, which also gives --help. */
#ifndef VLK_TOOLS_CLI_FLAGS_H
#define VLK_TOOLS_CLI_FLAGS_H

#include "tools/cli/output.h"

typedef struct tool_flag {
    const char *name;       /* without its dashes */
    char letter;            /* or 0 */
    const char *value_name; /* NULL if it takes no value */
    const char *help;
} tool_flag;

typedef struct tool_command {
    const char *usage;       /* what follows the tool's name */
    const char *other_usage; /* a second form, or NULL */
    const char *about;
    const tool_flag *flags;
    size_t flag_count;
    const char *epilogue;
} tool_command;

enum {
    MOST_FLAGS = 24,
    MOST_FLAG_USES = 256
};

typedef struct tool_arguments {
    const tool_command *command;
    tool_output *output;
    const char *values[MOST_FLAGS]; /* by place in the table; NULL if absent, "" for a switch */
    /* Every use of a flag with a value, in order, for `flags_next`. They point into argv. */
    struct {
        size_t which;
        const char *value;
    } uses[MOST_FLAG_USES];
    size_t use_count;
    char **operands;
    size_t operand_count;
} tool_arguments;

/* Reads what follows argv[0], and reorders it. Returns false if the tool has nothing more to do:
 * after --help, --version or a mistake. */
bool flags_parse(tool_arguments *parsed, const tool_command *command, int argc, char **argv,
                 tool_output *output);

/* For a flag that may repeat, where `values` has only the last: its next value, or NULL. Start with
 * `*at` as 0. */
const char *flags_next(const tool_arguments *parsed, size_t which, size_t *at);

/* These report a mistake and return false. An absent flag leaves the result as it is. */
bool flags_number(const tool_arguments *parsed, size_t which, unsigned least, unsigned most,
                  unsigned *number);
/* `choices` ends with NULL. The result counts from 1, so that 0 can stand for the default. */
bool flags_choice(const tool_arguments *parsed, size_t which, const char *const *choices,
                  unsigned *choice);
bool flags_not_both(const tool_arguments *parsed, size_t one, size_t other);
bool flags_operands(const tool_arguments *parsed, size_t count);
bool flags_least_operands(const tool_arguments *parsed, size_t least);

/* Reports wrong usage, and returns false. */
bool flags_refuse(tool_output *output, const char *format, ...) VLK_PRINTF(2, 3);

/* The place of `word` among `choices`, from 1, or 0. */
unsigned choice_of(vlk_text word, const char *const *choices);
/* The choice that `word` is probably a typo of, or NULL. */
const char *nearest_choice(vlk_text word, const char *const *choices);
/* Writes "a, b or c". */
void list_choices(char *out, size_t capacity, const char *const *choices);

#endif
