/* vlk_read_json and vlk_read_jsonc: translate the text, and parse the translation. */
#include "base/memory.h"
#include "base/text.h"
#include "json/json_reader.h"

#include <valkor/json.h>

static vlk_doc *parse_translation(const vlk__json_reader *r)
{
    vlk_options options = *r->options;
    options.max_size = VLK_LARGEST_SIZE;
    options.refuse_duplicates = false;
    if (options.style != VLK_STYLE_VARKOR)
        options.style = VLK_STYLE_STANDARD;
    vlk_doc *doc = vlk_read(r->output.data, r->output.size, &options, r->error);
    if (!doc)
        return NULL;
    const char *newline = memchr(r->text.data, '\n', r->text.size);
    doc->has_crlf = newline && newline > r->text.data && newline[-1] == '\r';
    doc->has_last_newline = options.style == VLK_STYLE_STANDARD;
    doc->is_translated = true;
    return doc;
}

static vlk_doc *translate_and_parse(vlk_text text, bool is_jsonc, bool takes_shortcuts,
                                    const vlk_options *options, vlk_error *error)
{
    size_t reachable = text.size > VLK_JSON_REACH ? text.size - VLK_JSON_REACH : 0;
    vlk__json_reader r = {.text = text,
                          .end = text.data + text.size,
                          .shortcuts_end = text.data + (takes_shortcuts ? reachable : 0),
                          .levels_left = vlk__depth_limit(options->max_depth),
                          .is_jsonc = is_jsonc,
                          .options = options,
                          .scanner = vlk__best_scanner(),
                          .output = {.allocator = options->allocator},
                          .decoded = {.allocator = options->allocator},
                          .error = error};
    bool translated = vlk__json_translate(&r);
    vlk__pool_free(&r.decoded_keys, &options->allocator);
    vlk__map_free(&r.keys, &options->allocator);
    vlk_buffer_free(&r.decoded);
    vlk_doc *doc = translated ? parse_translation(&r) : NULL;
    vlk_buffer_free(&r.output);
    return doc;
}

static vlk_doc *read_json_dialect(const void *text, size_t size, bool is_jsonc,
                                  const vlk_options *options, vlk_error *error)
{
    const vlk_options defaults = {0};
    options = options ? options : &defaults;
    size_t limit = vlk__size_limit(options->max_size);
    if (!text && size > 0) {
        vlk__fail(error, VLK_ERROR_ARGUMENT, options->name, "the text is NULL");
        return NULL;
    }
    if (size > limit) {
        vlk__fail(error, VLK_ERROR_TOO_LARGE, options->name,
                  "the text has %zu bytes, and the limit is %zu", size, limit);
        return NULL;
    }
    vlk_text source = text ? (vlk_text){text, size} : VLK_LITERAL("");
    vlk_error unasked;
    error = error ? error : &unasked;
    /* The shortcuts notice that a text is invalid, but not always where it first is: they leave
     * UTF-8 to the parser, for one. So an invalid text is read again without them. */
    if (!is_jsonc && !options->refuse_duplicates && options->style != VLK_STYLE_VARKOR) {
        vlk_doc *doc = translate_and_parse(source, false, true, options, error);
        if (doc || error->code == VLK_ERROR_MEMORY)
            return doc;
    }
    return translate_and_parse(source, is_jsonc, false, options, error);
}

vlk_doc *vlk_read_json(const void *text, size_t size, const vlk_options *options, vlk_error *error)
{
    return read_json_dialect(text, size, false, options, error);
}

vlk_doc *vlk_read_jsonc(const void *text, size_t size, const vlk_options *options, vlk_error *error)
{
    return read_json_dialect(text, size, true, options, error);
}
