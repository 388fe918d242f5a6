/* From JSON to a tree of items. The open containers are a list on the heap, not calls. */
#include "base/memory.h"
#include "tree/edit.h"
#include "tree/style.h"
#include "json/json_reader.h"

#include <valkor/json.h>

/* Skips whitespace, and returns the next byte, or NUL at the end. */
static char json_peek(vlk__json_reader *r)
{
    while (r->at < r->end && vlk__is_space(*r->at))
        r->at++;
    if (r->at == r->end)
        return '\0';
    return *r->at;
}

static bool json_take(vlk__json_reader *r, char punctuation)
{
    bool found = json_peek(r) == punctuation;
    r->at += found;
    return found;
}

static bool json_lacks_memory(const vlk__json_reader *r)
{
    return vlk__fail_memory(r->error, r->options->name);
}

static bool json_fits_style(const vlk__json_reader *r, const char *start, const char *objection)
{
    return !objection || vlk__json_refuse(r, start, VLK_ERROR_STYLE, "",
                                          "the Varkor style cannot hold %s", objection);
}

vlk_text vlk__json_word(const vlk__json_reader *r)
{
    static const bool ends_word[256] = {
        [' '] = true, ['\t'] = true, ['\n'] = true, ['\r'] = true, [','] = true, [':'] = true,
        ['"'] = true, ['['] = true,  [']'] = true,  ['{'] = true,  ['}'] = true};
    const char *stop = r->at;
    while (stop < r->end && !ends_word[(unsigned char)*stop])
        stop++;
    return vlk__text_between(r->at, stop);
}

/* Reads the string at `r->at`. Its text lasts until the next string is read. */
static bool json_read_string(vlk__json_reader *r, vlk_text *text)
{
    const vlk__scanner *scanner = r->doc->scanner;
    r->decoded.size = 0;
    for (const char *from = r->at + 1;;) {
        size_t plain = scanner->find_escape(from, (size_t)(r->end - from), '"');
        if (!scanner->is_utf8(from, plain))
            return vlk__json_bad_string(r, from + vlk__find_bad_byte(from, plain));
        const char *stop = from + plain;
        if (stop == r->end || (*stop != '"' && *stop != '\\'))
            return vlk__json_bad_string(r, stop);
        bool is_whole = *stop == '"' && r->decoded.size == 0;
        if (!is_whole && !vlk__buffer_append(&r->decoded, from, plain))
            return json_lacks_memory(r);
        if (*stop == '"') {
            *text =
                is_whole ? (vlk_text){from, plain} : (vlk_text){r->decoded.data, r->decoded.size};
            r->at = stop + 1;
            return true;
        }
        vlk__character character = vlk__read_character(stop, r->end, '"');
        if (character.error)
            return vlk__json_bad_string(r, stop);
        if (!vlk__buffer_append(&r->decoded, character.bytes, character.size))
            return json_lacks_memory(r);
        from = stop + character.taken;
    }
}

static bool json_read_scalar(vlk__json_reader *r, uint32_t item)
{
    const char *start = r->at;
    vlk__scalar scalar = {VLK_KIND_DOUBLE_QUOTED, {"", 0}};
    if (json_peek(r) == '"') {
        if (!json_read_string(r, &scalar.text))
            return false;
    } else {
        scalar = (vlk__scalar){VLK_KIND_BARE, vlk__json_word(r)};
        if (!vlk__is_json_number(scalar.text) && !vlk__text_is(scalar.text, "true") &&
            !vlk__text_is(scalar.text, "false") && !vlk__text_is(scalar.text, "null"))
            return vlk__json_expected(r, "a JSON value");
        r->at += scalar.text.size;
    }
    char digits[VLK_PLAIN_DIGITS_ROOM];
    return json_fits_style(r, start, vlk__convert_scalar(r->doc->style, &scalar, digits)) &&
           (vlk__replace_text(r->doc, item, scalar.kind, scalar.text) || json_lacks_memory(r));
}

/* Reads a scalar whole, and of a container only its opener. */
static bool json_start_value(vlk__json_reader *r, uint32_t item)
{
    char first = json_peek(r);
    if (first != '[' && first != '{')
        return json_read_scalar(r, item);
    size_t limit = vlk__depth_limit(r->options->max_depth);
    if (vlk__json_depth(r) == limit)
        return vlk__json_refuse(r, r->at, VLK_ERROR_TOO_DEEP, "",
                                "found containers nested more than %zu deep", limit);
    if (first == '[')
        vlk__item_at(r->doc, item)->kind = VLK_KIND_VALUES;
    vlk__json_container container = {r->at++, item};
    return vlk__buffer_append(&r->open, &container, sizeof container) || json_lacks_memory(r);
}

static bool json_read_key(vlk__json_reader *r, uint64_t pairs, vlk_text *key)
{
    if (json_peek(r) != '"')
        return vlk__json_expected(r, "a key in double quotes");
    const char *start = r->at;
    if (!json_read_string(r, key) ||
        !json_fits_style(r, start, vlk__key_style_error(r->doc->style, *key)))
        return false;
    if (r->options->refuse_duplicates && vlk__find(r->doc, pairs, *key))
        return vlk__json_refuse(r, start, VLK_ERROR_DUPLICATE_KEY, "remove or rename one of them",
                                "found the key \"%s\" again", vlk__snippet(*key).string);
    return json_take(r, ':') || vlk__json_expected(r, "a colon after the key");
}

/* Closes the innermost container, or starts its next Value. */
static bool json_continue_container(vlk__json_reader *r)
{
    vlk__json_container container = vlk__json_innermost(r);
    bool is_object = *container.opener == '{';
    char closer = is_object ? '}' : ']';
    if (json_take(r, closer)) {
        r->open.size -= sizeof container;
        return true;
    }
    uint64_t ref = vlk__item_ref(r->doc, container.item);
    size_t count = vlk__count(r->doc, ref);
    const char *comma = r->at;
    if (count > 0 && !json_take(r, ','))
        return vlk__json_expected(r, is_object ? "a comma or }" : "a comma or ]");
    if (json_peek(r) == closer)
        return vlk__json_refuse(r, comma, VLK_ERROR_SYNTAX, "JSON allows none there; remove it",
                                "found a comma before %c", closer);
    vlk_text key = {NULL, 0};
    if (is_object && !json_read_key(r, ref, &key))
        return false;
    uint32_t child = vlk__add_child(r->doc, ref, count, key);
    return child ? json_start_value(r, child) : json_lacks_memory(r);
}

static bool json_read_document(vlk__json_reader *r)
{
    const char *newline = memchr(r->text.data, '\n', r->text.size);
    r->doc->has_crlf = newline && newline > r->text.data && newline[-1] == '\r';
    bool is_valid = json_start_value(r, (uint32_t)r->doc->root);
    while (is_valid && vlk__json_depth(r) > 0)
        is_valid = json_continue_container(r);
    if (!is_valid)
        return false;
    json_peek(r);
    return r->at == r->end ? vlk__succeed(r->error) : vlk__json_expected(r, "the end of the file");
}

vlk_doc *vlk_read_json(const void *text, size_t size, const vlk_options *options, vlk_error *error)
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
    vlk_text whole = text ? (vlk_text){text, size} : VLK_LITERAL("");
    vlk__json_reader r = {.text = whole,
                          .at = whole.data + vlk__bom_size(whole),
                          .end = whole.data + whole.size,
                          .options = options,
                          .doc = vlk_doc_new(options),
                          .open = {.allocator = options->allocator},
                          .decoded = {.allocator = options->allocator},
                          .error = error};
    bool read = r.doc ? json_read_document(&r) : json_lacks_memory(&r);
    vlk_buffer_free(&r.open);
    vlk_buffer_free(&r.decoded);
    if (read)
        return r.doc;
    vlk_doc_free(r.doc);
    return NULL;
}
