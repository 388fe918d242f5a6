/* Reads a file or standard input, and reports why it cannot. */
#include "tools/project/input.h"

#include "base/text.h"
#include "os/os.h"
#include "tools/project/foreign.h"
#include "tools/report/text_report.h"

#include <string.h>

bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

const char *input_name(const char *path)
{
    return is_standard_input(path) ? "<stdin>" : path;
}

static bool read_input(const char *path, bool regular_only, vlk_buffer *text, tool_output *output)
{
    vlk__input_options options = {.name = input_name(path), .max_size = VLK_DEFAULT_MAX_SIZE};
    vlk_error error;
    bool read = is_standard_input(path) ? vlk__os_read_stream(stdin, &options, text, &error)
                : regular_only          ? vlk__os_read_regular_file(path, &options, text, &error)
                                        : vlk__os_read_file(path, &options, text, &error);
    if (!read)
        report_error(output, &error, options.name, (vlk_text){0});
    return read;
}

bool input_read(const char *path, vlk_buffer *text, tool_output *output)
{
    return read_input(path, false, text, output);
}

/* A shell passes <(command) by such a name. */
static bool names_open_descriptor(const char *path)
{
    return strcmp(path, "/dev/stdin") == 0 || vlk__text_starts(vlk__text(path), "/dev/fd/") ||
           vlk__text_starts(vlk__text(path), "/proc/self/fd/");
}

bool input_read_settings(const char *path, vlk_buffer *text, tool_output *output)
{
    if (!read_input(path, !names_open_descriptor(path), text, output))
        return false;
    if (is_standard_input(path) || may_be_quoted(path, text_of(text), NULL))
        return true;
    report_trouble(output, path, NOT_VALKOR);
    return false;
}

bool input_refuse_foreign(const char *path, vlk_text text, const char *extensions,
                          tool_output *output)
{
    vlk_finding finding;
    if (!foreign_file_finding(path, text, extensions, &finding))
        return false;
    report_finding(&output->err, &finding, (vlk_text){0});
    output_raise(output, STATUS_FAULT);
    return true;
}
