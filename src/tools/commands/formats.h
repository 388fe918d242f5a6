/* The file formats that vlk reads and writes, and loading a file in one of them. */
#ifndef VLK_TOOLS_COMMANDS_FORMATS_H
#define VLK_TOOLS_COMMANDS_FORMATS_H

#include "tools/cli/flags.h"

typedef struct file_format {
    const char *name; /* as --from and --to take it, and its extension */
    bool is_binary;
    vlk_doc *(*read)(const void *data, size_t size, const vlk_options *options, vlk_error *error);
    bool (*write)(const vlk_doc *doc, vlk_buffer *out, const vlk_write_options *options,
                  vlk_error *error);
} file_format;

/* The format that the extension names, in either case. Any other file is Valkor text, since teams
 * give those extensions of their own. */
const file_format *format_of_path(const char *path);
/* Whether the extension is that of a well-known format which vlk does not write. */
bool has_foreign_extension(const char *path);
/* Reads a flag that names a format. An absent one leaves `format` as it is. */
bool format_from_flag(const tool_arguments *parsed, size_t which, const file_format **format);

typedef struct loaded_file {
    const char *name; /* for messages */
    const file_format *format;
    vlk_style style;  /* that it is being converted to */
    size_t max_depth; /* 0 for the default */
    vlk_buffer contents;
    vlk_doc *doc;
} loaded_file;

/* Reports what goes wrong. The file is to be freed either way. */
bool loaded_file_read(loaded_file *file, const char *path, const file_format *format,
                      tool_output *output);
/* The same for a file that is being converted to a style. JSON takes on its style as it is read. */
bool loaded_file_read_for(loaded_file *file, const char *path, const file_format *format,
                          vlk_style style, tool_output *output);
/* The second half of reading, for a file that has its name, format and contents. */
bool loaded_file_parse(loaded_file *file, const char *path, tool_output *output);
/* Reports an error about the file, with the line at fault if it has lines. */
void loaded_file_report(const loaded_file *file, const vlk_error *error, tool_output *output);
void loaded_file_free(loaded_file *file);

#endif
