#include "tools/commands/formats.h"

#include "base/compiler.h"
#include "tools/project/input.h"
#include "tools/report/text_report.h"

#include <ctype.h>
#include <string.h>
#include <valkor/json.h>

static bool write_json_document(const vlk_doc *doc, vlk_buffer *out,
                                const vlk_write_options *options, vlk_error *error)
{
    return vlk_write_json(vlk_root(doc), out, options, error);
}

static bool write_vlkb(const vlk_doc *doc, vlk_buffer *out, const vlk_write_options *options,
                       vlk_error *error)
{
    vlk_write_options binary = options ? *options : (vlk_write_options){0};
    binary.encoding = VLK_ENCODING_BINARY;
    return vlk_write(doc, out, &binary, error);
}

static const file_format formats[] = {
    {"vlk", false, vlk_read, vlk_write},
    {"json", false, vlk_read_json, write_json_document},
    {"vlkb", true, vlk_read, write_vlkb},
};

static bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    if (!dot || strlen(dot + 1) != strlen(extension))
        return false;
    for (size_t i = 0; extension[i]; i++)
        if (tolower((unsigned char)dot[i + 1]) != extension[i])
            return false;
    return true;
}

const file_format *format_of_path(const char *path)
{
    for (size_t i = 0; i < VLK_COUNT_OF(formats); i++)
        if (has_extension(path, formats[i].name))
            return &formats[i];
    return &formats[0];
}

bool format_from_flag(const tool_arguments *parsed, size_t which, const file_format **format)
{
    const char *names[VLK_COUNT_OF(formats) + 1] = {0};
    for (size_t i = 0; i < VLK_COUNT_OF(formats); i++)
        names[i] = formats[i].name;
    unsigned choice = 0;
    if (!flags_choice(parsed, which, names, &choice))
        return false;
    if (choice)
        *format = &formats[choice - 1];
    return true;
}

bool loaded_file_read(loaded_file *file, const char *path, const file_format *format,
                      tool_output *output)
{
    return loaded_file_read_for(file, path, format, VLK_STYLE_DEFAULT, output);
}

bool loaded_file_read_for(loaded_file *file, const char *path, const file_format *format,
                          vlk_style style, tool_output *output)
{
    *file = (loaded_file){.name = input_name(path), .format = format, .style = style};
    if (!input_read(path, &file->contents, output))
        return false;
    vlk_error error;
    vlk_text data = text_of(&file->contents);
    vlk_options options = {.name = file->name, .style = style};
    file->doc = format->read(data.data, data.size, &options, &error);
    if (!file->doc)
        loaded_file_report(file, &error, output);
    return file->doc != NULL;
}

void loaded_file_report(const loaded_file *file, const vlk_error *error, tool_output *output)
{
    vlk_text source = file->format->is_binary ? (vlk_text){0} : text_of(&file->contents);
    /* The checker would take JSON's objection to a Value for the Varkor engine's. */
    bool json_objects = error->code == VLK_ERROR_STYLE && file->style != VLK_STYLE_VARKOR;
    if (file->format == &formats[0] && !json_objects)
        report_error(output, error, file->name, source);
    else
        report_plain_error(output, error, source);
}

void loaded_file_free(loaded_file *file)
{
    vlk_doc_free(file->doc);
    vlk_buffer_free(&file->contents);
}
