/* Formatting changes the layout and what was asked for, and nothing else. */
#include "hash/hash.h"
#include "properties/model.h"
#include "support/random.h"

/* The next token that formatting may not respell, add or drop. */
static vlk_text next_spelling(vlk_tokenizer *tokenizer)
{
    vlk_token token;
    while (vlk_next_token(tokenizer, &token, NULL))
        if (token.kind != VLK_TOKEN_WHITESPACE && token.kind != VLK_TOKEN_COMMA &&
            token.kind != VLK_TOKEN_COMMENT)
            break;
    return token.text;
}

static bool same_but_for_line_endings(vlk_text a, vlk_text b)
{
    for (size_t i = 0, j = 0;; i++, j++) {
        i += i < a.size && a.data[i] == '\r';
        j += j < b.size && b.data[j] == '\r';
        if (i == a.size || j == b.size)
            return i == a.size && j == b.size;
        if (a.data[i] != b.data[j])
            return false;
    }
}

static bool ends_line(vlk_text text)
{
    while (text.data[text.size - 1] == ' ' || text.data[text.size - 1] == '\t')
        text.size--;
    return text.data[text.size - 1] == '\n';
}

static void require_spellings_kept(vlk_text before, vlk_text after)
{
    REQUIRE(vlk__bom_size(before) == vlk__bom_size(after) && ends_line(before) == ends_line(after));
    vlk_tokenizer old_tokens = vlk_tokenize(before.data, before.size);
    vlk_tokenizer new_tokens = vlk_tokenize(after.data, after.size);
    for (vlk_text spelling = before; spelling.size > 0;) {
        spelling = next_spelling(&old_tokens);
        REQUIRE(same_but_for_line_endings(spelling, next_spelling(&new_tokens)));
    }
}

static void require_converted(vlk_text text, vlk_style style)
{
    REQUIRE(vlk__bom_size(text) == 0 && ends_line(text) == (style == VLK_STYLE_STANDARD));
    vlk_tokenizer tokens = vlk_tokenize(text.data, text.size);
    for (vlk_text spelling; (spelling = next_spelling(&tokens)).size > 0;) {
        REQUIRE(spelling.data[0] != '<');
        REQUIRE(style != VLK_STYLE_VARKOR || !vlk__text_starts(spelling, ":\""));
    }
}

static void require_line_endings(vlk_text before, vlk_text after, vlk_eol eol)
{
    const char *first = memchr(before.data, '\n', before.size);
    bool crlf = eol ? eol == VLK_EOL_CRLF : first && first > before.data && first[-1] == '\r';
    for (size_t i = 0; i < after.size; i++)
        REQUIRE(after.data[i] != '\n' || (i > 0 && after.data[i - 1] == '\r') == crlf);
}

static void require_settled(const vlk_buffer *formatted, const vlk_write_options *options)
{
    vlk_doc *doc = vlk_read(formatted->data, formatted->size, NULL, NULL);
    vlk_buffer again = {0};
    REQUIRE(doc && vlk_write(doc, &again, options, NULL));
    exhibit("written again", buffer_text(&again));
    REQUIRE(vlk__text_equal(buffer_text(&again), buffer_text(formatted)));
    vlk_buffer_free(&again);
    vlk_doc_free(doc);
}

static void require_size_limit_exact(const vlk_doc *doc, vlk_write_options options, size_t size)
{
    vlk_buffer out = {0};
    vlk_error error;
    options.max_size = size;
    REQUIRE(vlk_write(doc, &out, &options, NULL) && out.size == size);
    if (--options.max_size > 0)
        REQUIRE(!vlk_write(doc, &out, &options, &error) && error.code == VLK_ERROR_TOO_LARGE);
    vlk_buffer_free(&out);
}

static void check_options(const vlk_doc *doc, vlk_text input, vlk_write_options options)
{
    char summary[64];
    snprintf(summary, sizeof summary, "style %d, eol %d, indent %u, width %u, pack %d",
             (int)options.style, (int)options.eol, options.indent, options.width, options.pack);
    exhibit("options", vlk__text(summary));
    model expected = {0};
    model read = {0};
    vlk_buffer out = {0};
    vlk_error error;
    REQUIRE(model_read(&expected, input));
    if (node_convert(&expected, expected.root, options.style)) {
        REQUIRE(vlk_write(doc, &out, &options, NULL));
        vlk_text text = buffer_text(&out);
        exhibit("written", text);
        REQUIRE(model_read(&read, text));
        require_reread(&read, expected.root, read.root);
        require_line_endings(input, text, options.eol);
        if (options.style == VLK_STYLE_DEFAULT)
            require_spellings_kept(input, text);
        else
            require_converted(text, options.style);
        require_settled(&out, &options);
        require_size_limit_exact(doc, options, out.size);
    } else {
        REQUIRE(!vlk_write(doc, &out, &options, &error) && error.code == VLK_ERROR_STYLE);
    }
    vlk_buffer_free(&out);
    model_free(&expected);
    model_free(&read);
}

/* No two elements fit a width of 1, but asking for one rules the formatter's fast path out. */
static void require_fast_path_agrees(const vlk_doc *doc)
{
    vlk_buffer fast = {0};
    vlk_buffer general = {0};
    REQUIRE(vlk_write(doc, &fast, &(vlk_write_options){.format = true}, NULL));
    REQUIRE(vlk_write(doc, &general, &(vlk_write_options){.width = 1}, NULL));
    exhibit("written", buffer_text(&fast));
    exhibit("written again", buffer_text(&general));
    REQUIRE(vlk__text_equal(buffer_text(&fast), buffer_text(&general)));
    vlk_buffer_free(&fast);
    vlk_buffer_free(&general);
}

static void require_written_alone(vlk_value value)
{
    vlk_buffer out = {0};
    REQUIRE(vlk_write_value(value, &out, NULL, NULL));
    exhibit("written", buffer_text(&out));
    vlk_doc *alone = vlk_read(out.data, out.size, NULL, NULL);
    REQUIRE(alone && vlk_equal(vlk_root(alone), value));
    vlk_doc_free(alone);
    vlk_buffer_free(&out);
}

void check_format(vlk_text input)
{
    vlk_buffer text = {0};
    vlk_doc *doc = read_or_make_document(input, &text);
    test_random random = {vlk__hash(1, input)};
    input = buffer_text(&text);
    check_options(doc, input, (vlk_write_options){.format = true});
    for (int style = VLK_STYLE_DEFAULT; style <= VLK_STYLE_VARKOR; style++) {
        vlk_write_options options = {.format = true, .style = (vlk_style)style};
        options.eol = (vlk_eol)random_below(&random, 3);
        /* Wide margins on a large, deep document would take seconds to check. */
        options.indent = (unsigned)random_below(&random, input.size < 1024 ? 17 : 3);
        options.width = random_chance(&random, 50) ? (unsigned)random_below(&random, 60) : 0;
        options.pack = random_chance(&random, 50);
        check_options(doc, input, options);
    }
    require_size_limit_exact(doc, (vlk_write_options){0}, input.size);
    require_fast_path_agrees(doc);
    vlk_value root = vlk_root(doc);
    vlk_value child = vlk_at(root, random_below(&random, vlk_size(root) + 1));
    require_written_alone(vlk_valid(child) ? child : root);
    vlk_doc_free(doc);
    vlk_buffer_free(&text);
}
