/* vlk_write_json: writes a Value as JSON. */
#include "base/memory.h"
#include "base/message.h"
#include "number/number.h"
#include "token/escape.h"
#include "tree/path.h"

#include <valkor/json.h>

enum {
    JSON_DEFAULT_INDENT = 2,
    JSON_LARGEST_INDENT = 16
};

/* After a failure, every further step does nothing. */
typedef struct json_writer {
    const vlk_doc *doc;
    vlk_buffer *out;
    size_t line_start;
    size_t depth, max_depth, max_size;
    size_t indent, width;
    bool crlf;
    bool unquotes_numbers;
    bool failed;
    vlk_error *error;
} json_writer;

/* Returns where `size` more bytes go, or NULL. */
static char *json_extend(json_writer *w, size_t size)
{
    if (w->failed)
        return NULL;
    if (size > w->max_size - w->out->size)
        w->failed = !vlk__fail(w->error, VLK_ERROR_TOO_LARGE, w->doc->name,
                               "the JSON would pass the limit of %zu bytes", w->max_size);
    else if (!vlk__buffer_reserve(w->out, size))
        w->failed = !vlk__fail_memory(w->error, w->doc->name);
    if (w->failed)
        return NULL;
    w->out->size += size;
    return w->out->data + w->out->size - size;
}

static void json_put(json_writer *w, const char *data, size_t size)
{
    char *room = json_extend(w, size);
    if (room)
        memcpy(room, data, size);
}

static VLK_NOINLINE void json_new_line(json_writer *w)
{
    json_put(w, w->crlf ? "\r\n" : "\n", w->crlf ? 2 : 1);
    w->line_start = w->out->size;
    char *margin = json_extend(w, w->depth * w->indent);
    if (margin)
        memset(margin, ' ', w->depth * w->indent);
}

static VLK_COLD void json_cannot_write(json_writer *w, uint64_t ref, vlk_code code,
                                       const char *reason)
{
    if (!w->failed)
        vlk__fail_at(w->error, vlk__handle(w->doc, ref), code, reason);
    w->failed = true;
}

static void json_put_string(json_writer *w, vlk_text text)
{
    json_put(w, "\"", 1);
    for (;;) {
        size_t plain = w->doc->scanner->find_escape(text.data, text.size, '"');
        json_put(w, text.data, plain);
        if (plain == text.size)
            break;
        char escape[VLK_ESCAPE_ROOM];
        json_put(w, escape, vlk__escape_byte(text.data[plain], '"', escape));
        text = (vlk_text){text.data + plain + 1, text.size - plain - 1};
    }
    json_put(w, "\"", 1);
}

static VLK_NOINLINE void json_put_hex(json_writer *w, uint64_t ref, vlk_text hex)
{
    char digits[VLK_PLAIN_DIGITS_ROOM];
    size_t size = 0;
    if (vlk__plain_digits(hex, digits, &size) == VLK_OK)
        json_put(w, digits, size);
    else
        json_cannot_write(w, ref, VLK_ERROR_RANGE,
                          "this hex number is too long to write in decimal");
}

static bool json_is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static void json_put_bare(json_writer *w, uint64_t ref, vlk_text text)
{
    size_t sign = text.data[0] == '-';
    if (text.data[sign] == 'i' || vlk__text_is(text, "nan")) {
        json_cannot_write(w, ref, VLK_ERROR_STYLE,
                          text.data[0] == 'n' ? "JSON cannot hold nan" : "JSON cannot hold inf");
    } else if (vlk__text_starts(text, "0x")) {
        json_put_hex(w, ref, text);
    } else {
        size_t start = sign;
        while (start + 1 < text.size && text.data[start] == '0' &&
               json_is_digit(text.data[start + 1]))
            start++;
        json_put(w, "-", sign);
        json_put(w, text.data + start, text.size - start);
    }
}

static VLK_NOINLINE void json_put_scalar(json_writer *w, uint64_t ref)
{
    vlk__kind kind = vlk__kind_of(w->doc, ref);
    char room[VLK_NUMBER_ROOM];
    vlk_text text = vlk__text_in(w->doc, ref, room);
    if (kind == VLK_KIND_BARE ||
        (kind == VLK_KIND_SINGLE_QUOTED && w->unquotes_numbers && vlk__is_json_number(text)))
        json_put_bare(w, ref, text);
    else
        json_put_string(w, text);
}

/* These stay out of line, to keep the recursion's frame small. */
static VLK_NOINLINE void json_start_items(const json_writer *w, uint64_t ref, vlk_cursor *cursor)
{
    *cursor = vlk_ex_items(vlk_explore_value(vlk__handle(w->doc, ref), NULL));
}

/* Returns 0 after the last. */
static VLK_NOINLINE uint64_t json_next_item(vlk_cursor *cursor)
{
    vlk_explorer item;
    return vlk_ex_next(cursor, &item) ? vlk__resolve(item.doc, item.ref) : 0;
}

static VLK_NOINLINE vlk_form json_form(const json_writer *w, uint64_t ref)
{
    return vlk_form_of(vlk__handle(w->doc, ref));
}

/* Writes one more element on this line, unless it and a comma would pass the width. */
static bool json_fill_line(json_writer *w, uint64_t ref)
{
    size_t before = w->out->size;
    if (w->width == 0)
        return false;
    json_put(w, " ", 1);
    json_put_scalar(w, ref);
    size_t columns = 1;
    for (size_t at = w->line_start; at < w->out->size; at++)
        columns += !vlk__is_continuation(w->out->data[at]);
    if (columns > w->width)
        w->out->size = before;
    return columns <= w->width;
}

/* Writes the elements of an array that holds nothing but TrueValues, or else returns false. */
static VLK_NOINLINE bool json_put_flat(json_writer *w, uint64_t array, size_t count)
{
    vlk_cursor cursor;
    json_start_items(w, array, &cursor);
    for (size_t i = 0; i < count; i++)
        if (json_form(w, json_next_item(&cursor)) != VLK_TRUE_VALUE)
            return false;
    bool one_line = count <= VLK_ONE_LINE_WEIGHT;
    w->depth++;
    json_start_items(w, array, &cursor);
    for (size_t i = 0; i < count && !w->failed; i++) {
        uint64_t element = json_next_item(&cursor);
        if (i > 0)
            json_put(w, ", ", one_line ? 2 : 1);
        if (!one_line && i > 0 && json_fill_line(w, element))
            continue;
        if (!one_line)
            json_new_line(w);
        json_put_scalar(w, element);
    }
    w->depth--;
    if (!one_line)
        json_new_line(w);
    return true;
}

static VLK_NOINLINE void json_start_item(json_writer *w, uint64_t ref, bool is_first, bool keyed)
{
    json_put(w, ",", is_first ? 0 : 1);
    json_new_line(w);
    if (keyed) {
        json_put_string(w, vlk_name(vlk__handle(w->doc, ref)));
        json_put(w, ": ", 2);
    }
}

static void json_put_value(json_writer *w, uint64_t ref)
{
    vlk_form form = json_form(w, ref);
    if (form == VLK_TRUE_VALUE) {
        json_put_scalar(w, ref);
        return;
    }
    if (w->depth == w->max_depth)
        json_cannot_write(w, ref, VLK_ERROR_TOO_DEEP, "nested deeper than the limit");
    size_t count = vlk_size(vlk__handle(w->doc, ref));
    bool is_array = form == VLK_VALUE_ARRAY;
    json_put(w, is_array ? "[" : "{", 1);
    if (count > 0 && !(is_array && json_put_flat(w, ref, count))) {
        w->depth++;
        vlk_cursor cursor;
        json_start_items(w, ref, &cursor);
        for (size_t i = 0; i < count && !w->failed; i++) {
            uint64_t child = json_next_item(&cursor);
            json_start_item(w, child, i == 0, !is_array);
            json_put_value(w, child);
        }
        w->depth--;
        json_new_line(w);
    }
    json_put(w, is_array ? "]" : "}", 1);
}

static bool json_can_write(vlk_value value, const vlk_buffer *out, const vlk_write_options *options,
                           vlk_error *error)
{
    if (!vlk_valid(value) || !out)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL,
                         "the Value is an invalid handle, or the output is NULL");
    if (options->style == VLK_STYLE_VARKOR)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, value.doc->name, "JSON has no Varkor style");
    if ((unsigned)options->style > VLK_STYLE_VARKOR || (unsigned)options->eol > VLK_EOL_CRLF ||
        options->indent > JSON_LARGEST_INDENT)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, value.doc->name,
                         "the style, eol or indent option is out of range");
    const vlk_error *failed_edit = vlk_doc_error(value.doc);
    if (failed_edit && error)
        *error = *failed_edit;
    return !failed_edit;
}

bool vlk_write_json(vlk_value value, vlk_buffer *out, const vlk_write_options *options,
                    vlk_error *error)
{
    const vlk_write_options defaults = {0};
    options = options ? options : &defaults;
    if (!json_can_write(value, out, options, error))
        return false;
    json_writer w = {.doc = value.doc,
                     .out = out,
                     .max_depth = vlk__depth_limit(options->max_depth),
                     .max_size = vlk__size_limit(options->max_size),
                     .indent = options->indent ? options->indent : JSON_DEFAULT_INDENT,
                     .width = options->width,
                     .crlf = options->eol ? options->eol == VLK_EOL_CRLF : value.doc->has_crlf,
                     .unquotes_numbers = options->style == VLK_STYLE_STANDARD,
                     .error = error};
    if (!out->data)
        out->allocator = value.doc->allocator;
    out->size = 0;
    json_put_value(&w, vlk__resolve(value.doc, value.ref));
    json_new_line(&w);
    if (w.failed)
        out->size = 0;
    if (out->data)
        out->data[out->size] = '\0';
    return !w.failed && vlk__succeed(error);
}
