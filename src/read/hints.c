/* Improves the hint of a syntax error by looking at the text around it. */
#include "read/hints.h"

#include "base/text.h"
#include "read/thousands.h"
#include "token/diagnose.h"

enum {
    LONGEST_PHRASE = 80,
    LONGEST_HINT_LINE = 512
};

static bool ends_phrase(vlk_text rest)
{
    return vlk__text_has(VLK_LITERAL("\r\n,\"[]{}>"), rest.data[0]) ||
           vlk__text_starts(rest, " :") || vlk__text_starts(rest, " /");
}

static vlk_text phrase_from(const char *start, const char *end)
{
    const char *at = start + 1;
    while (at < end && at - start < LONGEST_PHRASE && !ends_phrase(vlk__text_between(at, end)))
        at++;
    while (at > start + 1 && vlk__is_space(at[-1]))
        at--;
    return vlk__text_between(start, at);
}

void vlk__hint_from_word(const vlk__parser *p, vlk__fault *fault, vlk__lexeme word)
{
    if (word.error != VLK_LEX_BAD_WORD)
        return;
    vlk_text rest = vlk__text_between(word.start, p->end);
    vlk_text phrase = phrase_from(word.start, p->end);
    if (word.start == p->text && vlk__text_starts(rest, "version https://git-lfs"))
        vlk__hint(fault, "this is a Git LFS pointer, not the file itself; run git lfs pull");
    else if (vlk__text_starts(rest, "-- ") || (vlk__text_starts(rest, "; ") && phrase.size > 1))
        vlk__hint(fault, "a comment starts with //");
    else if (vlk__text_starts(rest, "- ") || vlk__text_starts(rest, "("))
        vlk__hint(fault, "write a list as [1, 2, 3], a negative number as -1, and text in quotes");
    else if (strcmp(fault->rule, "unquoted-text") == 0 && vlk__text_has(phrase, '\\'))
        vlk__hint(fault, "put text in quotes, with \\\\ for each backslash");
    else if (strcmp(fault->rule, "unquoted-text") == 0)
        vlk__hint(fault, "put text in quotes: \"%s\"", vlk__snippet(phrase).string);
}

/* The quote of the string that ends just before `at`, or NUL. */
static char quote_before(const vlk__parser *p, const char *at)
{
    if (at[-1] == '"' || at[-1] == '\'')
        return at[-1];
    if (at[-1] != '\0' || p->used <= VLK_SCALAR_WORDS)
        return '\0';
    /* A terminator may have taken the quote's place, if the last node is a string that reaches it.
     */
    const uint32_t *node = p->words + p->used - VLK_SCALAR_WORDS;
    /* Those words may also be the end of a table, where a decimal's anchor would lead astray. */
    bool is_child = p->id_top > p->ids && p->id_top[-1] == p->used - VLK_SCALAR_WORDS;
    if ((*node & VLK_HEAD_DECIMAL && !is_child) ||
        (size_t)vlk__in_place_offset(node) + vlk__in_place_size(*node) + 1 != vlk__offset(p, at))
        return '\0';
    if ((*node & VLK_HEAD_KIND) == VLK_KIND_DOUBLE_QUOTED)
        return '"';
    return (*node & VLK_HEAD_KIND) == VLK_KIND_SINGLE_QUOTED ? '\'' : '\0';
}

void vlk__hint_from_quote(const vlk__parser *p, vlk__fault *fault, vlk__lexeme token)
{
    bool is_text = token.error == VLK_LEX_BAD_WORD && *token.start != ';';
    char quote = quote_before(p, token.start);
    if (!is_text || !quote)
        return;
    vlk__describe_fault(fault, "stray-quote", "found %s right after the %c that ends a string",
                        vlk__snippet(vlk__text_between(token.start, token.end)).string, quote);
    vlk__hint(fault, "write \\%c for a %c inside the string", quote, quote);
}

void vlk__hint_from_digits(const vlk__parser *p, vlk__fault *fault, vlk__lexeme token)
{
    if (token.kind == VLK_TOKEN_COMMA)
        vlk__hint_comma_in_number(vlk__text_between(p->text, p->end), vlk__offset(p, token.start),
                                  fault->hint);
}

/* The number of blanks that start the line of `offset`, or SIZE_MAX if that is too far back. */
static size_t indentation_at(const vlk__parser *p, size_t offset)
{
    size_t start = offset;
    for (; start > 0 && !vlk__was_newline(p->doc, start - 1); start--) {
        if (offset - start == LONGEST_HINT_LINE)
            return SIZE_MAX;
    }
    return strspn(p->text + start, " \t");
}

/* Once a closer is missing, each container around that place ends with one that is indented for
 * the container around it. */
static bool has_outer_closer(const vlk__parser *p, uint32_t id)
{
    if (vlk__is_scalar(vlk__parsed_kind(p->doc, id)))
        return false;
    vlk__span span = vlk__value_span(p->doc, id);
    size_t opened = indentation_at(p, span.start);
    return span.end > span.start && opened != SIZE_MAX && indentation_at(p, span.end - 1) < opened;
}

static uint32_t innermost_with_outer_closer(const vlk__parser *p, uint32_t id)
{
    for (uint32_t i = 0; i < vlk__parsed_count(p->doc, id); i++) {
        uint32_t child = vlk__parsed_child(p->doc, id, i);
        if (has_outer_closer(p, child))
            return innermost_with_outer_closer(p, child);
    }
    return id;
}

void vlk__hint_from_indentation(const vlk__parser *p, vlk__fault *fault, uint32_t container)
{
    uint32_t last = p->id_top > p->ids ? p->id_top[-1] : 0;
    if (last <= container || !has_outer_closer(p, last))
        return;
    uint32_t suspect = innermost_with_outer_closer(p, last);
    uint32_t opener = vlk__value_span(p->doc, suspect).start;
    vlk_position opened = vlk__position_at(p->doc, opener);
    vlk__hint(fault, "going by the indentation, the %c at %lu:%lu is the one that lacks a closer",
              p->text[opener], (unsigned long)opened.line, (unsigned long)opened.column);
}
