#include "tools/project/input.h"

#include "os/os.h"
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

bool input_read(const char *path, vlk_buffer *text, tool_output *output)
{
    vlk__input_options options = {.name = input_name(path), .max_size = VLK_DEFAULT_MAX_SIZE};
    vlk_error error;
    bool read = is_standard_input(path) ? vlk__os_read_stream(stdin, &options, text, &error)
                                        : vlk__os_read_file(path, &options, text, &error);
    if (!read)
        report_error(output, &error, options.name, (vlk_text){0});
    return read;
}
