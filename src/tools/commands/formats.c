/* The table of file formats, and loading a file in one of them. */
#include "tools/commands/formats.h"

#include "base/compiler.h"
#include "tools/project/foreign.h"
#include "tools/project/input.h"
#include "tools/project/settings.h"
#include "tools/report/text_report.h"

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
    {"jsonc", false, vlk_read_jsonc, write_json_document},
    {"vlkb", true, vlk_read, write_vlkb},
};

const file_format *format_of_path(const char *path)
{
    for (size_t i = 0; i < VLK_COUNT_OF(formats); i++)
        if (extensions_match(formats[i].name, path))
            return &formats[i];
    return &formats[0];
}

bool has_foreign_extension(const char *path)
{
    return extensions_match(
        "csv,tsv,xls,xlsx,ods,xml,tmx,tsx,plist,html,htm,md,pdf,yaml,yml,toml,"
        "ini,lua,json5,jsonl,ndjson,geojson,ldtk,tmj,gltf,glb,obj,fbx,tres,tscn,"
        "ron,msgpack,cbor,bson,sql,sqlite,png,jpg,jpeg,svg,zip,gz",
        path);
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
    return input_read(path, &file->contents, output) && loaded_file_parse(file, path, output);
}

bool loaded_file_parse(loaded_file *file, const char *path, tool_output *output)
{
    vlk_error error;
    vlk_text data = text_of(&file->contents);
    vlk_options options = {.name = file->name, .max_depth = file->max_depth, .style = file->style};
    file->doc = file->format->read(data.data, data.size, &options, &error);
    bool as_valkor = file->format->read == vlk_read;
    if (file->doc || (as_valkor && input_refuse_foreign(path, data, NULL, output)))
        return file->doc != NULL;
    if (!as_valkor && error.line > 0 && !json_may_be_quoted(path, data)) {
        vlk_finding finding = {.file = file->name,
                               .position = {.line = error.line, .column = error.column},
                               .reason = "this is not a JSON file, so none of it is shown"};
        report_finding(&output->err, &finding, (vlk_text){0});
        output_raise(output, STATUS_FAULT);
        return false;
    }
    loaded_file_report(file, &error, output);
    const char *hint = as_valkor ? json_hint(data) : NULL;
    if (hint)
        print_format(&output->err, "hint: %s\n", hint);
    return false;
}

void loaded_file_report(const loaded_file *file, const vlk_error *error, tool_output *output)
{
    vlk_text source = file->format->is_binary ? (vlk_text){0} : text_of(&file->contents);
    /* A value that JSON cannot hold has the same code as one that the Varkor style cannot, and the
     * checker would explain it as the latter. */
    bool refused_by_json = error->code == VLK_ERROR_STYLE && file->style != VLK_STYLE_VARKOR;
    if (file->format == &formats[0] && !refused_by_json)
        report_error(output, error, file->name, source);
    else
        report_plain_error(output, error, source);
}

void loaded_file_free(loaded_file *file)
{
    vlk_doc_free(file->doc);
    vlk_buffer_free(&file->contents);
}
