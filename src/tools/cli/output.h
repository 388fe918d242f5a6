/* What a tool prints and how it exits. Work on each file collects its own output, so that the
 * order of printing does not depend on threads. */
#ifndef VLK_TOOLS_CLI_OUTPUT_H
#define VLK_TOOLS_CLI_OUTPUT_H

#include "hash/map.h"

#include <valkor/valkor.h>

/* The exit codes. A higher one outranks a lower. */
typedef enum tool_status {
    STATUS_OK,
    STATUS_FAULT,  /* a file is invalid, unformatted or different */
    STATUS_TROUBLE /* a usage error, or failed input or output */
} tool_status;

/* Text on its way to one stream. */
typedef struct tool_printer {
    vlk_buffer text;
    bool terminal;
    bool colour;
    bool out_of_memory; /* once set it stays set, and is reported in place of the text */
} tool_printer;

typedef struct tool_output {
    tool_printer out;
    tool_printer err;
    tool_status status;
} tool_output;

/* The first and the last thing that `main` does. The latter returns the exit code. */
tool_output tool_start(const char *name, int *argc, char ***argv);
int tool_finish(tool_output *last);
const char *tool_name(void);
/* For a subcommand. The name is not copied. */
void tool_rename(const char *name);
/* From now on, what GitHub would take for a command on standard error is spelled out. */
void tool_guard_workflow_commands(void);

tool_output output_new(void);
void output_raise(tool_output *output, tool_status status);
/* Prints and frees the text; the status stays. Returns false once standard output has failed.
 * Only one thread at a time may call this. */
bool output_flush(tool_output *output);

/* For small allocations: returns `block`, or ends the program if that is NULL. Memory that grows
 * with a file's size is checked where it is used, so that the next file still gets its turn. */
void *must_have(void *block);
void must_append(vlk_buffer *buffer, const void *data, size_t size);
/* Finds or adds an entry. The key is not copied. Free the map with `default_allocator`. */
vlk__map_entry *must_map(vlk__map *map, vlk_text key);
extern const vlk_allocator default_allocator;

static inline vlk_text text_of(const vlk_buffer *buffer)
{
    return (vlk_text){buffer->data ? buffer->data : "", buffer->size};
}

/* The tool's own words, and text that the library has made safe. */
void print_bytes(tool_printer *printer, vlk_text text);
void print_string(tool_printer *printer, const char *string);
void print_format(tool_printer *printer, const char *format, ...) VLK_PRINTF(2, 3);

/* A name or an argument: what is unprintable is always spelled out. */
void print_escaped(tool_printer *printer, vlk_text text);
/* A file's contents: exact, except on a terminal, where only tabs and line ends stay raw. */
void print_contents(tool_printer *printer, vlk_text text);
/* The same, and frees the buffer. Where it can be, the buffer is taken over uncopied. */
void print_and_free(tool_printer *printer, vlk_buffer *contents);

typedef enum text_colour {
    COLOUR_NONE,
    COLOUR_BOLD,
    COLOUR_RED,
    COLOUR_GREEN,
    COLOUR_YELLOW,
    COLOUR_CYAN
} text_colour;

void print_colour(tool_printer *printer, text_colour colour);

#endif
