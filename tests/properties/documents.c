/* Valid documents, laid out as no one would. */
#include "properties/oracles.h"

#include "binary/binary.h"

typedef struct maker {
    choices *from;
    vlk_buffer *out;
    size_t wildness; /* in eighths: the chance that a gap is not the usual one */
    size_t values_left;
    unsigned comments;
    vlk_eol eol; /* by default, a mixture */
} maker;

static void put(maker *m, const char *string)
{
    for (; *string; string++) {
        if (*string == '\n' && m->eol == VLK_EOL_CRLF)
            append(m->out, VLK_LITERAL("\r"));
        if (*string != '\r' || m->eol == VLK_EOL_DEFAULT)
            append(m->out, (vlk_text){string, 1});
    }
}

static void put_numbered(maker *m, const char *before, size_t number, const char *after)
{
    char text[64];
    snprintf(text, sizeof text, "%s%zu%s", before, number, after);
    put(m, text);
}

static void put_gap(maker *m, const char *usual)
{
    static const char *const spaces[] = {"",     "",     " ",    "\t",         "\n",
                                         "\n  ", "\r\n", "\n\n", " \r\n\r\n ", "\n\t"};
    static const char *const marks[][2] = {{"//", "\n"},   {" // ", ", \r\n"},
                                           {"/*", "*/"},   {"/* ,", " */ "},
                                           {"/*", "\n*/"}, {"\n/*", "\r\n\r\n*/"}};
    if (choose(m->from, 8) >= m->wildness) {
        put(m, usual);
        return;
    }
    for (size_t parts = 1 + choose(m->from, 3); parts > 0; parts--) {
        size_t kind = choose(m->from, 32);
        if (kind < 19) {
            put(m, CHOOSE_FROM(m->from, spaces));
        } else if (kind < 31) {
            const char *const *pair = CHOOSE_FROM(m->from, marks);
            put_numbered(m, pair[0], m->comments++, pair[1]);
        } else {
            put(m, choose(m->from, 2) ? "/* vlkfmt: keep */" : "//\n");
        }
    }
}

static void put_key(maker *m, bool is_large)
{
    static const char *const keys[] = {
        ":a:",           ":b:",    ":c d:",      ":\"a\":", ":\"x:y\":",
        ":\"\\u0000\":", ":\"\":", ":\xC3\xA9:", ":}.[0]:", ":0:"};
    char last = m->out->data[m->out->size - 1];
    if (!strchr("{}<>]'\" \t\n/", last))
        put(m, " ");
    if (is_large)
        put_numbered(m, ":k", choose(m->from, 64), ":");
    else
        put(m, CHOOSE_FROM(m->from, keys));
    put_gap(m, " ");
}

static void put_value(maker *m, size_t depth);

static void put_container(maker *m, const char *opener, const char *closer, size_t depth)
{
    bool is_array = *opener == '[';
    bool is_large = choose(m->from, 16) == 15;
    size_t count = is_large ? 14 + choose(m->from, 24) : choose(m->from, 7);
    const char *lead = choose(m->from, 2) ? "\n  " : " ";
    put(m, opener);
    for (size_t i = 0; i < count && m->values_left > 0; i++) {
        put_gap(m, i == 0 && *lead == ' ' ? "" : lead);
        if (!is_array)
            put_key(m, is_large);
        put_value(m, is_large ? depth + 3 : depth + 1);
        if (is_array && ((i + 1 < count && m->values_left > 0) || choose(m->from, 4) == 3)) {
            put_gap(m, "");
            put(m, ",");
        }
    }
    put_gap(m, *lead == ' ' ? "" : "\n");
    put(m, closer);
}

static void put_value(maker *m, size_t depth)
{
    static const char *const scalars[] = {"1",
                                          "0",
                                          "-2.50",
                                          "1e3",
                                          "0x1F",
                                          "007",
                                          "true",
                                          "null",
                                          "-inf",
                                          "'1'",
                                          "'0.5'",
                                          "''",
                                          "'it\\'s'",
                                          "'a\nb'",
                                          "\"\"",
                                          "'a\r\n\r\nb'",
                                          "\"1\"",
                                          "\"null\"",
                                          "\"a\\nb\"",
                                          "\"//,]\"",
                                          "\"\\ud83d\\ude00\\/\"",
                                          "\"\\u0001\"",
                                          "\"longer than a small text, and than a vector or two\""};
    m->values_left--;
    size_t kind = choose(m->from, 5 + 4 * depth);
    if (depth > 5 || kind > 4 || (kind == 4 && choose(m->from, 4) == 0))
        put(m, CHOOSE_FROM(m->from, scalars));
    else if (kind % 2 == 1)
        put_container(m, "[", "]", depth);
    else
        put_container(m, kind == 4 ? "<" : "{", kind == 4 ? ">" : "}", depth);
}

void make_document(choices *from, vlk_buffer *out)
{
    maker m = {.from = from, .out = out, .wildness = choose(from, 7)};
    m.eol = (vlk_eol)choose(from, 3);
    m.values_left = (size_t)4 << choose(from, 5);
    put(&m, choose(from, 8) == 7 ? "\xEF\xBB\xBF" : "");
    put_gap(&m, "");
    put_value(&m, 0);
    put_gap(&m, "\n");
    if (m.wildness > 0 && choose(from, 8) == 7)
        put(&m, "// no newline");
}

vlk_doc *read_or_make_document(vlk_text input, vlk_buffer *text)
{
    vlk_doc *doc = vlk__is_binary(input) ? NULL : vlk_read(input.data, input.size, NULL, NULL);
    if (doc)
        append(text, input);
    else
        make_document(&(choices){input}, text);
    exhibit("read", buffer_text(text));
    doc = doc ? doc : vlk_read(text->data, text->size, NULL, NULL);
    REQUIRE(doc);
    return doc;
}
