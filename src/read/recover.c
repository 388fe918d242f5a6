/* Error recovery: words each fault in the grammar, and resumes parsing where the author most
 * likely meant the text to go on. */
#include "base/text.h"
#include "read/hints.h"
#include "read/report.h"
#include "token/diagnose.h"

/* ---- Moving on ---- */

static vlk__lexeme token_at_cursor(vlk__parser *p, vlk__place c)
{
    vlk__take_all_chunks(p);
    /* A document with a fault is never handed out as text, so a terminator may be undone. */
    *c.at = (char)c.byte;
    return vlk__lex(c.at, p->end);
}

static vlk_text spelling_of(vlk__lexeme token)
{
    return vlk__text_between(token.start, token.end);
}

static vlk__place resume_at(vlk__parser *p, const char *at)
{
    return p->stopped ? VLK_NOWHERE : vlk__skip_gap(p, vlk__place_to(p, at), 0);
}

/* A fault in the next token of the same line is taken for part of this one, and not reported. */
static vlk__place resume_quietly(vlk__parser *p, const char *at)
{
    vlk__place next = resume_at(p, at);
    if (next.at && !vlk__text_has(vlk__text_between(at, next.at), '\n'))
        p->recovery.quiet_at = next.at;
    return next;
}

static vlk__place skip_bad_token(vlk__parser *p, vlk__lexeme token)
{
    vlk__report_bad_token(p, token);
    bool runs_on = token.error == VLK_LEX_UNCLOSED_STRING || token.error == VLK_LEX_BAD_ESCAPE ||
                   token.error == VLK_LEX_UNCLOSED_COMMENT || token.error == VLK_LEX_UNCLOSED_KEY;
    for (const char *at = token.start; runs_on && at < token.end; at++)
        p->recovery.nesting_is_lost |= vlk__is_closer(*at) || *at == '{' || *at == '[';
    vlk__place next = resume_quietly(p, token.end);
    if (token.error == VLK_LEX_UNCLOSED_STRING && next.byte != ':')
        p->recovery.quiet_at = next.at;
    return next;
}

static bool is_between_tokens(vlk__lexeme token)
{
    return token.error >= VLK_LEX_HASH_COMMENT;
}

static vlk__place skip_between_tokens(vlk__parser *p, vlk__lexeme token)
{
    bool is_conflict = token.error == VLK_LEX_CONFLICT;
    if (!is_conflict || !p->recovery.in_conflict)
        vlk__report_bad_token(p, token);
    if (is_conflict)
        p->recovery.in_conflict = *token.start == '<';
    vlk__place next = resume_at(p, token.end);
    if (next.at == token.end && vlk__lex(next.at, p->end).error == token.error)
        p->recovery.quiet_at = next.at;
    return next;
}

static bool starts_value(vlk__lexeme token)
{
    return token.kind == VLK_TOKEN_TRUE_VALUE || token.kind == VLK_TOKEN_OPEN_BRACE ||
           token.kind == VLK_TOKEN_OPEN_BRACKET;
}

static const char *end_of_value(const char *at, const char *end)
{
    size_t depth = 0;
    do {
        vlk__lexeme token = vlk__lex(at, end);
        depth += token.kind == VLK_TOKEN_OPEN_BRACE || token.kind == VLK_TOKEN_OPEN_BRACKET;
        depth -= token.kind == VLK_TOKEN_CLOSE_BRACE || token.kind == VLK_TOKEN_CLOSE_BRACKET;
        at = token.end;
    } while (depth > 0 && at < end);
    return at;
}

/* Reads a Value that belongs nowhere, for the sake of the faults inside it. */
static vlk__place skip_value(vlk__parser *p, vlk__place c)
{
    /* Recovery's frames are large, so only a few of them may stand between the parser's. */
    enum {
        DEEPEST_STRAY = 6
    };
    if (p->recovery.stray_depth == DEEPEST_STRAY)
        return resume_quietly(p, end_of_value(c.at, p->end));
    p->recovery.stray_depth++;
    vlk__place after = p->stopped ? VLK_NOWHERE : vlk__parse_stray(p, c);
    p->recovery.stray_depth--;
    if (!after.at)
        return VLK_NOWHERE;
    *after.at = (char)after.byte;
    return resume_quietly(p, after.at);
}

/* ---- Brackets ---- */

static const char *opener_of(const vlk__parser *p, uint32_t container)
{
    return p->text + p->words[container + VLK_WORD_OFFSET];
}

static char closer_of(const vlk__parser *p, uint32_t container)
{
    static const char pairs[] = "[]{}<>";
    return strchr(pairs, *opener_of(p, container))[1];
}

/* Ends the container and leaves the token at `next` to the one around it. */
static vlk__place close_before(const vlk__parser *p, const char *next, uint32_t container)
{
    if (p->stopped)
        return VLK_NOWHERE;
    return (vlk__place){p->text + (next - p->text) - 1, closer_of(p, container)};
}

/* Counts the closers in the rest of the file beyond those that it needs. Above 0, one is extra;
 * below 0, one is missing; at 0, one was mistyped. */
static ptrdiff_t *spare_closers(vlk__parser *p, const char *at)
{
    vlk__recovery *r = &p->recovery;
    if (!r->counted) {
        r->counted = true;
        r->spare_closers = -(ptrdiff_t)p->depth;
        for (vlk__lexeme token; (token = vlk__lex(at, p->end)).kind != VLK_TOKEN_END;) {
            if (token.kind == VLK_TOKEN_CLOSE_BRACE || token.kind == VLK_TOKEN_CLOSE_BRACKET)
                r->spare_closers++;
            else if (token.kind == VLK_TOKEN_OPEN_BRACE || token.kind == VLK_TOKEN_OPEN_BRACKET)
                r->spare_closers--;
            at = token.end;
        }
    }
    return &r->spare_closers;
}

/* For a token that would fit a container of the other kind. If the brackets do not add up, one of
 * them is the real fault, and nothing more can be said about the nesting. */
static void report_misplaced(vlk__parser *p, vlk__fault *fault, vlk__lexeme token)
{
    if (p->recovery.nesting_is_lost)
        return;
    ptrdiff_t spare = *spare_closers(p, token.start);
    if (spare != 0)
        vlk__hint(fault, spare < 0
                             ? "is a closing bracket missing before this?"
                             : "is an opening bracket missing before this, or a closer extra?");
    vlk__report_fault(p, fault, token.start, token);
    p->recovery.nesting_is_lost |= spare != 0;
}

static void report_unclosed(vlk__parser *p, vlk__lexeme token, uint32_t container)
{
    const char *opener = opener_of(p, container);
    vlk_position opened = vlk__position_at(p->doc, vlk__offset(p, opener));
    vlk__fault fault;
    vlk__describe_fault(&fault, "wrong-closer", "found %s while the %c at %lu:%lu is still open",
                        vlk__snippet(spelling_of(token)).string, *opener,
                        (unsigned long)opened.line, (unsigned long)opened.column);
    vlk__hint(&fault, "close it with %c", closer_of(p, container));
    if (!p->recovery.nesting_is_lost)
        vlk__report_fault(p, &fault, token.start, token);
}

static vlk__place handle_wrong_closer(vlk__parser *p, vlk__lexeme token, uint32_t container)
{
    report_unclosed(p, token, container);
    if (p->stopped)
        return VLK_NOWHERE;
    ptrdiff_t *spare = spare_closers(p, token.start);
    if (*spare > 0) {
        --*spare;
        return resume_quietly(p, token.end);
    }
    bool is_missing = *spare < 0 && p->depth > 1;
    *spare += is_missing;
    return close_before(p, is_missing ? token.start : token.end, container);
}

static vlk__place handle_end(vlk__parser *p, vlk__lexeme token, uint32_t container)
{
    const char *opener = opener_of(p, container);
    vlk__fault fault;
    vlk__describe_fault(&fault, "unclosed-container", "this %c is never closed", *opener);
    vlk__hint(&fault, "the file ends before its %c", closer_of(p, container));
    if (!p->recovery.end_reported && !p->recovery.nesting_is_lost) {
        vlk__hint_from_indentation(p, &fault, container);
        p->recovery.quiet_at = NULL;
        vlk__report_fault(p, &fault, opener, token);
    }
    p->recovery.end_reported = true;
    return close_before(p, token.start, container);
}

typedef vlk__place token_handler(vlk__parser *p, vlk__lexeme token, uint32_t container);

/* Deals with what means the same in both kinds of container, and leaves the rest to `handle`. */
static vlk__place recover_item(vlk__parser *p, vlk__place c, uint32_t container,
                               token_handler *handle)
{
    if (p->stopped)
        return VLK_NOWHERE;
    vlk__lexeme token = token_at_cursor(p, c);
    if (is_between_tokens(token))
        return skip_between_tokens(p, token);
    if (token.kind == VLK_TOKEN_END)
        return handle_end(p, token, container);
    if (token.kind == VLK_TOKEN_CLOSE_BRACE || token.kind == VLK_TOKEN_CLOSE_BRACKET)
        return handle_wrong_closer(p, token, container);
    return handle(p, token, container);
}

/* ---- ValueArrays ---- */

static vlk__place handle_key_among_values(vlk__parser *p, vlk__lexeme token, uint32_t container)
{
    if (p->depth > 1 && *spare_closers(p, token.start) < 0) {
        report_unclosed(p, token, container);
        p->recovery.spare_closers++;
        return close_before(p, token.start, container);
    }
    vlk__fault fault;
    vlk__describe_fault(&fault, "key-in-array", "found key %s in a list",
                        vlk__snippet(spelling_of(token)).string);
    vlk__hint(&fault, "keys go in an object, between { and }");
    if (p->recovery.foreign_container != container)
        report_misplaced(p, &fault, token);
    p->recovery.foreign_container = container;
    return resume_at(p, token.end);
}

static vlk__place handle_non_value(vlk__parser *p, vlk__lexeme token, uint32_t container)
{
    if (token.kind == VLK_TOKEN_KEY)
        return handle_key_among_values(p, token, container);
    if (token.kind == VLK_TOKEN_COMMA) {
        vlk__fault fault;
        vlk__describe_fault(&fault, "stray-comma", "found a comma with no value before it");
        vlk__hint(&fault, "remove it");
        vlk__report_fault(p, &fault, token.start, token);
        return resume_quietly(p, token.end);
    }
    vlk__place c = skip_bad_token(p, token);
    return c.byte == ',' ? resume_at(p, c.at + 1) : c;
}

vlk__place vlk__recover_element(vlk__parser *p, vlk__place c, uint32_t container)
{
    return recover_item(p, c, container, handle_non_value);
}

vlk__place vlk__recover_comma(vlk__parser *p, vlk__place c, uint32_t container)
{
    vlk__lexeme token = token_at_cursor(p, c);
    while (is_between_tokens(token)) {
        if (!(c = skip_between_tokens(p, token)).at)
            return c;
        token = token_at_cursor(p, c);
    }
    if (token.kind == VLK_TOKEN_COMMA)
        return resume_at(p, token.end);
    if (c.byte == ']')
        return c;
    if (!starts_value(token))
        return vlk__recover_element(p, c, container);
    vlk__fault fault;
    vlk__describe_fault(&fault, "missing-comma",
                        "found %s after another value, with no comma between them",
                        vlk__snippet(spelling_of(token)).string);
    vlk__hint(&fault, "add a comma");
    vlk__report_fault(p, &fault, token.start, token);
    return p->stopped ? VLK_NOWHERE : c;
}

/* ---- PairArrays ---- */

/* For `"Name": 1`, `Name: 1` or `Name = 1`: the name, and in `rest` what follows the sign. */
static bool find_foreign_key(const vlk__parser *p, vlk__lexeme token, vlk_text *name,
                             const char **rest)
{
    bool is_quoted = token.kind == VLK_TOKEN_TRUE_VALUE && strchr("\"'", *token.start);
    if (token.kind != VLK_TOKEN_TRUE_VALUE && token.error != VLK_LEX_BAD_WORD)
        return false;
    const char *at = is_quoted ? token.end : token.start;
    while (at < token.end && *at != ':' && *at != '=')
        at++;
    *name = vlk__text_between(token.start + is_quoted, at - is_quoted);
    const char *sign = at + (*at == ' ');
    *rest = sign + 1;
    bool is_next_key = *sign == ':' && sign > at && !vlk__is_space(sign[1]);
    return name->size > 0 && sign < p->end && (*sign == ':' || *sign == '=') && !is_next_key;
}

static vlk__place handle_foreign_key(vlk__parser *p, vlk__lexeme token, vlk_text name,
                                     const char *rest, uint32_t container)
{
    vlk__fault fault;
    vlk__describe_fault(&fault, "foreign-key", "found %s where a key should be",
                        vlk__snippet(vlk__text_between(token.start, rest)).string);
    vlk__hint(&fault, "a key has a colon on each side: write :%s:", vlk__snippet(name).string);
    vlk__report_fault(p, &fault, token.start, token);
    /* Going back into an enormous word, for each sign in it, would be quadratic. */
    vlk__place c = resume_quietly(p, token.end - rest > VLK_HINT_SIZE ? token.end : rest);
    if (c.at && starts_value(vlk__lex(c.at, p->end)))
        c = skip_value(p, c);
    p->recovery.foreign_container = container;
    return c;
}

static vlk__place handle_comma_among_pairs(vlk__parser *p, vlk__lexeme comma)
{
    vlk__fault fault;
    vlk__describe_fault(&fault, "stray-comma", "found a comma in an object");
    vlk__hint(&fault, *comma.end >= '0' && *comma.end <= '9'
                          ? "write a fraction as 1.5, and a list as [1, 5]"
                          : "an object has no commas between its entries; remove it");
    vlk__hint_from_digits(p, &fault, comma);
    ptrdiff_t next = vlk__skip_gap(p, vlk__place_to(p, comma.end), 0).byte;
    if (next == '{' || next == '[' || next == ']')
        report_misplaced(p, &fault, comma);
    else
        vlk__report_fault(p, &fault, comma.start, comma);
    return resume_quietly(p, comma.end);
}

static vlk__place handle_non_key(vlk__parser *p, vlk__lexeme token, uint32_t container)
{
    vlk_text name;
    const char *rest = NULL;
    if (find_foreign_key(p, token, &name, &rest))
        return handle_foreign_key(p, token, name, rest, container);
    if (token.error && (token.error != VLK_LEX_BAD_WORD || token.end - token.start == 1))
        return skip_bad_token(p, token);
    if (token.error && vlk__is_follow_on_fault(p, token))
        return resume_quietly(p, token.end);
    if (token.kind == VLK_TOKEN_COMMA)
        return handle_comma_among_pairs(p, token);

    vlk__fault fault;
    vlk__describe_fault(&fault, "missing-key", "found %s where a key should be",
                        vlk__snippet(spelling_of(token)).string);
    vlk__hint(&fault, "write an entry as :Name: value, or put a list between [ and ]");
    vlk__hint_from_word(p, &fault, token);
    vlk__hint_from_quote(p, &fault, token);
    if (token.kind == VLK_TOKEN_OPEN_BRACE || token.kind == VLK_TOKEN_OPEN_BRACKET)
        report_misplaced(p, &fault, token);
    else
        vlk__report_fault(p, &fault, token.start, token);
    return token.error ? resume_quietly(p, token.end)
                       : skip_value(p, vlk__place_to(p, token.start));
}

vlk__place vlk__recover_key(vlk__parser *p, vlk__place c, uint32_t container)
{
    return recover_item(p, c, container, handle_non_key);
}

/* The Key that starts at `key` has a terminator in place of its last colon, unless it is quoted. */
static vlk__snippet_text terminated_key_name(const vlk__parser *p, const char *key)
{
    if (key[1] != '"')
        return vlk__snippet(vlk__text(key + 1));
    return vlk__snippet(vlk__text_between(key + 1, vlk__lex(key, p->end).end - 1));
}

vlk__place vlk__recover_value(vlk__parser *p, vlk__place c, const char *key, uint32_t head)
{
    if (p->stopped)
        return VLK_NOWHERE;
    vlk__lexeme token = token_at_cursor(p, c);
    if (is_between_tokens(token)) {
        c = skip_between_tokens(p, token);
        if (token.error == VLK_LEX_HASH_COMMENT && c.at && !starts_value(vlk__lex(c.at, p->end)))
            return vlk__build_placeholder(p, token.start, head) ? c : VLK_NOWHERE;
        return c;
    }
    if (token.error) {
        c = skip_bad_token(p, token);
    } else if (token.kind != VLK_TOKEN_END) {
        vlk__fault fault;
        vlk__describe_fault(&fault, "missing-value", "key :%s: has no value",
                            terminated_key_name(p, key).string);
        vlk__hint(&fault, "write one after it, or remove the key");
        if (token.kind == VLK_TOKEN_KEY && *spare_closers(p, token.start) > 0) {
            vlk__hint(&fault, "write one after it; is a { missing?");
            p->recovery.nesting_is_lost = true;
        }
        bool is_comma = token.kind == VLK_TOKEN_COMMA;
        vlk__report_fault(p, &fault, is_comma ? token.start : key, token);
        if (is_comma)
            c = resume_quietly(p, token.end);
    }
    return !p->stopped && vlk__build_placeholder(p, token.start, head) ? c : VLK_NOWHERE;
}

/* ---- Around the root ---- */

vlk__place vlk__recover_root(vlk__parser *p, vlk__place c)
{
    if (p->stopped)
        return VLK_NOWHERE;
    vlk__lexeme token = token_at_cursor(p, c);
    if (is_between_tokens(token))
        return skip_between_tokens(p, token);
    vlk__fault fault;
    vlk_text name;
    const char *rest = NULL;
    const char *blame = token.blame;
    if (token.kind == VLK_TOKEN_END) {
        vlk__describe_fault(&fault, "empty-file", "the file is empty%s",
                            p->doc->has_trivia ? " but for whitespace and comments" : "");
        vlk__hint(&fault, "a document is one value, such as {}");
        blame = p->text;
        /* With CR alone for a line ending, a comment takes in the whole file. */
        if (p->recovery.bad_bytes.size > 0)
            p->recovery.quiet_at = token.start;
    } else if (find_foreign_key(p, token, &name, &rest) || token.kind == VLK_TOKEN_KEY) {
        vlk__describe_fault(&fault, "missing-root", "found %s outside any object",
                            vlk__snippet(spelling_of(token)).string);
        vlk__hint(&fault, "put the file's entries between { and }, each as :%s: value",
                  rest ? vlk__snippet(name).string : "Name");
    } else if (token.error) {
        vlk__diagnose_token(&fault, token);
        vlk__hint_from_word(p, &fault, token);
    } else {
        vlk__describe_fault(&fault, "missing-root", "found %c where the document's value should be",
                            *c.at);
        vlk__hint(&fault, "a document is one value, such as {}");
    }
    vlk__report_fault(p, &fault, blame, token);
    vlk__report_bad_bytes(p, vlk__offset(p, token.end));
    p->stopped = true;
    return VLK_NOWHERE;
}

void vlk__recover_end(vlk__parser *p, vlk__place c)
{
    vlk__lexeme token = token_at_cursor(p, c);
    while (is_between_tokens(token) && (c = skip_between_tokens(p, token)).at)
        token = token_at_cursor(p, c);
    if (token.error == VLK_LEX_UNCLOSED_COMMENT) {
        vlk__report_bad_token(p, token);
    } else if (token.kind != VLK_TOKEN_END && !p->recovery.nesting_is_lost) {
        vlk__fault fault;
        vlk__describe_fault(&fault, "after-root", "found %s after the end of the document",
                            vlk__snippet(spelling_of(token)).string);
        vlk__hint(&fault, "a file holds one value; remove this, or a closer that came too early");
        vlk__hint_from_digits(p, &fault, token);
        token.blame = token.start;
        vlk__report_fault(p, &fault, token.start, token);
    }
    vlk__report_bad_bytes(p, SIZE_MAX);
}
