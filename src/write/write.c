/* Writing to memory, a stream or a file. */
#include "base/memory.h"
#include "base/message.h"
#include "binary/binary.h"
#include "hash/hash.h"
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
                   options->eol || options->indent || options->width,
        .convert_to = options->style,
        .width = options->width,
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

/* ---- Files ---- */

static uint64_t contents_hash(const void *data, size_t size)
{
    return vlk__hash(0x243F6A8885A308D3U, (vlk_text){data, size});
}

/* Compares contents, since timestamps can be too coarse, and change when nothing else does. */
static bool file_is_unchanged(void *context, vlk_error *error)
{
    const vlk_doc *doc = context;
    vlk_buffer contents = {.allocator = doc->allocator};
    uint64_t expected = doc->saved_hash;
    if (!doc->saved && doc->image.bytes) {
        expected = contents_hash(doc->image.bytes, doc->image.size);
    } else if (!doc->saved) {
        if (!vlk__buffer_reserve(&contents, doc->text_size))
            return vlk__fail_memory(error, doc->name);
        vlk__restore_text(doc, contents.data);
        contents.size = doc->text_size;
        expected = contents_hash(contents.data, contents.size);
        vlk_buffer_free(&contents);
        contents.allocator = doc->allocator;
    }
    vlk__input_options input = {doc->name, VLK_LARGEST_SIZE, 0};
    if (!vlk__os_read_file(doc->path, &input, &contents, error))
        return false;
    bool unchanged = contents_hash(contents.data, contents.size) == expected;
    vlk_buffer_free(&contents);
    return unchanged || vlk__fail(error, VLK_ERROR_CHANGED, doc->name,
                                  "the file changed after it was read, so it was not replaced");
}

static bool names_binary_file(const char *path)
{
    static const char extension[] = ".vlkb";
    size_t size = strlen(path);
    bool matches = size >= sizeof extension - 1;
    for (size_t i = 1; matches && i < sizeof extension; i++) {
        char wanted = extension[sizeof extension - 1 - i];
        matches = path[size - i] == wanted || (wanted != '.' && path[size - i] == (wanted ^ 0x20));
    }
    return matches;
}

bool vlk_write_file(vlk_doc *doc, const char *path, const vlk_write_options *options,
                    vlk_error *error)
{
    if (!path)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "the file to write is NULL");
    vlk_write_options given = options ? *options : default_write_options;
    if (given.encoding == VLK_ENCODING_DEFAULT && names_binary_file(path))
        given.encoding = VLK_ENCODING_BINARY;
    vlk_buffer text = {0};
    bool done = vlk_write(doc, &text, &given, error);
    if (done) {
        bool is_own = doc->path && (strcmp(doc->path, path) == 0 ||
                                    vlk__os_same_file(doc->path, path, &doc->allocator));
        vlk__save_guard guard = {file_is_unchanged, doc};
        bool guarded = is_own && given.refuse_changed;
        done = vlk__os_replace_file(path, (vlk_text){text.data, text.size}, guarded ? &guard : NULL,
                                    &doc->allocator, error);
        if (done && is_own) {
            doc->saved = true;
            doc->saved_hash = contents_hash(text.data, text.size);
        }
    }
    vlk_buffer_free(&text);
    return done;
}
