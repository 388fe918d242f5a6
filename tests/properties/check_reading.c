/* The tokenizer, and the parser with and without recovery. */
#include "binary/binary.h"
#include "properties/model.h"

#include <utf8proc.h>

static vlk_position start_of(vlk_text text)
{
    return (vlk_position){1, 1, vlk__bom_size(text)};
}

static vlk_position counted_to(vlk_text text, vlk_position position, size_t offset)
{
    REQUIRE(offset <= text.size);
    for (; position.offset < offset; position.offset++) {
        if (text.data[position.offset] == '\n')
            position = (vlk_position){position.line + 1, 1, position.offset};
        else if (!vlk__is_continuation(text.data[position.offset]))
            position.column++;
    }
    return position;
}

static bool same_position(vlk_position a, vlk_position b)
{
    return a.line == b.line && a.column == b.column && a.offset == b.offset;
}

static vlk_position position_of(const vlk_error *error)
{
    return (vlk_position){error->line, error->column, error->offset};
}

/* Whether the text is UTF-8 with no control character but those in `allowed`. */
static bool is_clean(vlk_text text, const char *allowed)
{
    for (size_t at = 0; at < text.size;) {
        utf8proc_int32_t code = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text.data + at,
                                                 (utf8proc_ssize_t)(text.size - at), &code);
        if (size < 1 || (code < ' ' && !vlk__text_has(vlk__text(allowed), (char)code)))
            return false;
        at += (size_t)size;
    }
    return true;
}

static bool is_printable(const char *message)
{
    return is_clean(vlk__text(message), "") && !strchr(message, 0x7F);
}

static bool starts_as(vlk_token token)
{
    static const char *const firsts[] = {[VLK_TOKEN_WHITESPACE] = " \t\r\n",
                                         [VLK_TOKEN_COMMENT] = "/",
                                         [VLK_TOKEN_KEY] = ":",
                                         [VLK_TOKEN_TRUE_VALUE] = "\"'-0123456789tfni",
                                         [VLK_TOKEN_OPEN_BRACE] = "{<",
                                         [VLK_TOKEN_CLOSE_BRACE] = "}>",
                                         [VLK_TOKEN_OPEN_BRACKET] = "[",
                                         [VLK_TOKEN_CLOSE_BRACKET] = "]",
                                         [VLK_TOKEN_COMMA] = ","};
    return vlk__text_has(vlk__text(firsts[token.kind]), token.text.data[0]);
}

/* A valid token does not owe that to its surroundings. */
static bool stands_alone(vlk_token token)
{
    vlk_tokenizer tokenizer = vlk_tokenize(token.text.data, token.text.size);
    vlk_token alone;
    return vlk_next_token(&tokenizer, &alone, NULL) && alone.kind == token.kind &&
           alone.text.size == token.text.size;
}

void check_tokens(vlk_text input)
{
    exhibit("read", input);
    vlk_tokenizer tokenizer = vlk_tokenize(input.data, input.size);
    vlk_position at = start_of(input);
    vlk_token token;
    for (vlk_error error; vlk_next_token(&tokenizer, &token, &error);) {
        REQUIRE(token.text.size > 0 && token.text.data == input.data + at.offset);
        REQUIRE(same_position(token.position, at));
        size_t end = at.offset + token.text.size;
        if (token.kind == VLK_TOKEN_INVALID) {
            REQUIRE(error.code == VLK_ERROR_SYNTAX || error.code == VLK_ERROR_ENCODING);
            REQUIRE(error.offset >= at.offset && error.offset < end);
            REQUIRE(same_position(position_of(&error), counted_to(input, at, error.offset)));
            REQUIRE(is_printable(error.message));
        } else {
            REQUIRE(error.code == VLK_OK && is_clean(token.text, "\t\r\n"));
            REQUIRE(starts_as(token) && stands_alone(token));
        }
        at = counted_to(input, at, end);
    }
    REQUIRE(token.kind == VLK_TOKEN_END && at.offset == input.size);
    REQUIRE(same_position(token.position, at) && !vlk_next_token(&tokenizer, &token, NULL));
}

typedef struct findings {
    vlk_text text;
    vlk_error first_fault;
    size_t count;
} findings;

static void take_finding(void *context, const vlk_finding *finding)
{
    findings *seen = context;
    seen->count++;
    exhibit("last finding", vlk__text(finding->message));
    REQUIRE(is_printable(finding->message) && finding->rule[0] && finding->reason[0]);
    vlk_position at = finding->position;
    vlk_position counted = counted_to(seen->text, start_of(seen->text), at.offset);
    REQUIRE(at.line == 0 || (at.line == counted.line && at.column == counted.column));
    char excerpt[1024];
    size_t size = vlk_excerpt(seen->text.data, seen->text.size, at.offset, excerpt, sizeof excerpt);
    REQUIRE(size < sizeof excerpt && is_clean(vlk__text(excerpt), "\t\n"));

    bool stops_reading = finding->code == VLK_ERROR_SYNTAX || finding->code == VLK_ERROR_ENCODING ||
                         finding->code == VLK_ERROR_TOO_DEEP;
    if (stops_reading && finding->severity == VLK_SEVERITY_ERROR && !seen->first_fault.code) {
        seen->first_fault.code = finding->code;
        seen->first_fault.offset = at.offset;
        snprintf(seen->first_fault.message, sizeof seen->first_fault.message, "%s",
                 finding->message);
    }
}

static bool has_duplicates(const node *top)
{
    for (const node *child = top->first; child; child = child->next)
        if ((child->key.data && node_find(top, child->key) != child) || has_duplicates(child))
            return true;
    return false;
}

static void require_located(const node *value)
{
    vlk_position at = vlk_locate(value->handle);
    REQUIRE(same_position(at, value->position));
    for (const node *child = value->first; child; child = child->next)
        require_located(child);
}

static void require_kept(vlk_doc *doc, vlk_text input, const model *expected)
{
    model copy = {0};
    copy.root = node_clone(&copy, expected->root);
    require_held(copy.root, vlk_root(doc));
    require_located(copy.root);
    model_free(&copy);
    REQUIRE(vlk_doc_style(doc) == expected->style);
    vlk_buffer saved = {0};
    REQUIRE(vlk_write(doc, &saved, NULL, NULL) && vlk__text_equal(buffer_text(&saved), input));
    vlk_buffer_free(&saved);
}

void check_parser(vlk_text input)
{
    /* That never reaches the parser, and has a fuzzer of its own. */
    if (vlk__is_binary(input))
        return;
    exhibit("read", input);
    model expected = {0};
    bool is_valid = model_read(&expected, input);

    test_heap heap = {0};
    vlk_check_options options = {.read.allocator = heap_allocator(&heap),
                                 .dialect = input.size % 4 ? VLK_STYLE_DEFAULT : VLK_STYLE_VARKOR,
                                 .max_findings = 2 * input.size + 2};
    vlk_error error;
    vlk_doc *doc = vlk_read(input.data, input.size, &options.read, &error);
    exhibit("error", vlk__text(error.message));
    findings seen = {.text = input};
    vlk_log log = {.callback = take_finding, .context = &seen};
    vlk_doc *checked = NULL;
    bool passed = vlk_check(input.data, input.size, &options, &log, &checked);
    exhibit("first fault of the check", vlk__text(seen.first_fault.message));

    REQUIRE((doc != NULL) == is_valid && (checked != NULL) == is_valid);
    REQUIRE(passed == (log.count == 0) && log.count + log.warnings == seen.count);
    REQUIRE(error.code == seen.first_fault.code);
    if (is_valid) {
        require_kept(doc, input, &expected);
        require_kept(checked, input, &expected);
        bool is_unique = !has_duplicates(expected.root);
        REQUIRE(options.dialect != VLK_STYLE_DEFAULT || passed == is_unique);
        options.read.refuse_duplicates = true;
        vlk_doc *strict = vlk_read(input.data, input.size, &options.read, &error);
        REQUIRE(is_unique ? strict != NULL : !strict && error.code == VLK_ERROR_DUPLICATE_KEY);
        vlk_doc_free(strict);
    } else {
        bool blames_whole_file = error.code == VLK_ERROR_ENCODING && error.offset == 0;
        REQUIRE(blames_whole_file ||
                (error.offset >= expected.fault_from && error.offset <= expected.fault_to));
        REQUIRE(error.offset == seen.first_fault.offset);
        REQUIRE(strcmp(error.message, seen.first_fault.message) == 0);
    }
    vlk_doc_free(doc);
    vlk_doc_free(checked);
    model_free(&expected);
    REQUIRE(heap.live == 0);
}
