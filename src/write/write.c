/* Writing to memory or a stream. */
#include "base/memory.h"
#include "base/message.h"
#include "binary/binary.h"
#include "os/os.h"
#include "write/writer.h"

enum {
    DEFAULT_INDENT = 2,
    LARGEST_INDENT = 16
};

static const vlk_write_options default_write_options;

static bool can_write(const vlk_doc *doc, const vlk_buffer *out, const vlk_write_options *options,
                      vlk_error *error)
{
    if (!doc || !out)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "the document or the output is NULL");
    if ((unsigned)options->style > VLK_STYLE_VARKOR || (unsigned)options->eol > VLK_EOL_CRLF ||
        options->indent > LARGEST_INDENT || (unsigned)options->encoding > VLK_ENCODING_BINARY)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, doc->name,
                         "the style, eol, indent or encoding option is out of range");
    if (out->data && doc->image.bytes == (const uint8_t *)out->data)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, doc->name,
                         "the output is the buffer that the document was opened in");
    if (doc->failure.code != VLK_OK && error)
        *error = doc->failure;
    return doc->failure.code == VLK_OK;
}

/* A guess that spares most saves any growing: the text that was read, the strings that were added
 * with some to spare for escapes, and a line per item. */
static size_t expected_text_size(const vlk_doc *doc)
{
    return doc->text_size + doc->block_text_size + doc->block_text_size / 8 +
           (size_t)doc->item_count * 8;
}

/* Writes one Value or, for a `ref` of 0, the document. */
static bool write_text(const vlk_doc *doc, uint64_t ref, vlk_buffer *out,
                       const vlk_write_options *options, vlk_error *error)
{
    vlk__writer w = {
        .doc = doc,
        .margin = {.step = (uint8_t)(options->indent ? options->indent : DEFAULT_INDENT),
                   .fill = ' '},
        .max_depth = vlk__depth_limit(options->max_depth),
        .crlf = options->eol ? options->eol == VLK_EOL_CRLF : doc->has_crlf,
        .last_comma = (options->style ? options->style : doc->style) != VLK_STYLE_VARKOR,
        .formats = ref || !doc->text || doc->is_translated || options->format || options->style ||
                   options->eol || options->indent || options->width || options->pack,
        .packs = options->pack,
        .convert_to = options->style,
        .width = options->width,
        .packing.given_width = options->pack_width,
        .max_size = vlk__size_limit(options->max_size),
        .out = out,
        .error = error};
    if (!out->data)
        out->allocator = doc->allocator;
    w.at = out->data;
    size_t expected = ref ? 0 : expected_text_size(doc);
    if (vlk__grow_output(&w, expected)) {
        if (ref) {
            vlk__format_value(&w, ref);
        } else if (w.formats) {
            vlk__format_head(&w);
            vlk__format_value(&w, doc->root);
            vlk__format_after(&w, doc->root, (vlk__location){0});
            vlk__format_below(&w);
        } else {
            vlk__save_document(&w);
        }
    }
    vlk__end_output(&w);
    return !w.failed && vlk__succeed(error);
}

static bool write_encoded(const vlk_doc *doc, uint64_t ref, vlk_buffer *out,
                          const vlk_write_options *options, vlk_error *error)
{
    if (!can_write(doc, out, options, error))
        return false;
    return options->encoding == VLK_ENCODING_BINARY
               ? vlk__write_binary(doc, ref ? ref : doc->root, out, options, error)
               : write_text(doc, ref, out, options, error);
}

bool vlk_write(const vlk_doc *doc, vlk_buffer *out, const vlk_write_options *options,
               vlk_error *error)
{
    options = options ? options : &default_write_options;
    return write_encoded(doc, 0, out, options, error);
}

bool vlk_write_value(vlk_value value, vlk_buffer *out, const vlk_write_options *options,
                     vlk_error *error)
{
    options = options ? options : &default_write_options;
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    if (!ref)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "the Value is an invalid handle");
    return write_encoded(value.doc, ref, out, options, error);
}

bool vlk_write_stream(const vlk_doc *doc, FILE *stream, const vlk_write_options *options,
                      vlk_error *error)
{
    if (!stream)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "the stream is NULL");
    vlk_buffer text = {0};
    bool done = vlk_write(doc, &text, options, error) &&
                vlk__os_write_stream(stream, NULL, (vlk_text){text.data, text.size}, error);
    vlk_buffer_free(&text);
    return done;
}
