/* Passes faults to the parser's handler, in reading order. */
#include "read/report.h"

#include "base/memory.h"
#include "base/text.h"
#include "read/hints.h"
#include "token/diagnose.h"

typedef struct vlk__bad_byte {
    uint32_t offset;
    char byte;
} vlk__bad_byte;

static void call_handler(vlk__parser *p, vlk__fault *fault, size_t blame, size_t noticed)
{
    fault->position = vlk__position_at(p->doc, blame);
    fault->noticed = noticed;
    fault->nesting_is_lost = p->recovery.nesting_is_lost;
    if (!p->stopped && !p->recovery.listener.handler(p->recovery.listener.context, fault))
        p->stopped = true;
}

void vlk__report_bad_bytes(vlk__parser *p, size_t up_to)
{
    vlk__recovery *r = &p->recovery;
    for (; !p->stopped && r->bad_bytes_reported < r->bad_bytes.size;
         r->bad_bytes_reported += sizeof(vlk__bad_byte)) {
        vlk__bad_byte bad;
        memcpy(&bad, r->bad_bytes.data + r->bad_bytes_reported, sizeof bad);
        if (bad.offset > up_to)
            return;
        vlk__fault fault;
        vlk__diagnose_byte(&fault, bad.byte);
        call_handler(p, &fault, bad.offset, bad.offset);
    }
}

/* A quote that was never closed ends at the next one, so the fault shows up lines later. Returns
 * false for further faults on that line, which come of the same quote. */
static bool mention_spanning_string(vlk__parser *p, vlk__fault *fault, size_t noticed)
{
    vlk__span string = p->recovery.spanning_string;
    if (string.end == 0 ||
        vlk__position_at(p->doc, string.end).line != vlk__position_at(p->doc, noticed).line)
        return true;
    if (p->recovery.blamed_string == string.end)
        return false;
    p->recovery.blamed_string = string.end;
    vlk_position opened = vlk__position_at(p->doc, string.start);
    vlk__hint(fault, "the string before this opened at %lu:%lu; is its closing ' missing?",
              (unsigned long)opened.line, (unsigned long)opened.column);
    p->recovery.nesting_is_lost = true;
    return true;
}

bool vlk__is_follow_on_fault(vlk__parser *p, vlk__lexeme token)
{
    vlk__report_bad_bytes(p, vlk__offset(p, token.blame));
    /* A misplaced string that spans lines began at a stray quote, and has swallowed brackets. */
    if (*token.start == '\'' && vlk__text_has(vlk__text_between(token.start, token.end), '\n'))
        p->recovery.nesting_is_lost = true;
    return token.start == p->recovery.quiet_at || vlk__only_bad_byte(token);
}

void vlk__report_fault(vlk__parser *p, vlk__fault *fault, const char *blame, vlk__lexeme token)
{
    size_t noticed = vlk__offset(p, token.blame);
    if (!vlk__is_follow_on_fault(p, token) && mention_spanning_string(p, fault, noticed))
        call_handler(p, fault, vlk__offset(p, blame), noticed);
}

void vlk__report_bad_token(vlk__parser *p, vlk__lexeme token)
{
    if (vlk__is_follow_on_fault(p, token))
        return;
    vlk__fault fault;
    vlk__diagnose_token(&fault, token);
    vlk__hint_from_word(p, &fault, token);
    vlk__hint_from_quote(p, &fault, token);
    vlk__report_fault(p, &fault, token.blame, token);
}

void vlk__collect_bad_bytes(vlk__parser *p, size_t from)
{
    vlk_text text = vlk__text_between(p->text, p->end);
    vlk__fault fault;
    if (from == 0 && vlk__diagnose_file(&fault, text)) {
        call_handler(p, &fault, 0, 0);
        p->stopped = true;
        return;
    }
    /* They are listed now, as terminators will soon look just like NUL bytes. */
    for (size_t at = from;
         (at += vlk__find_bad_byte(text.data + at, text.size - at)) < text.size;) {
        vlk__bad_byte bad = {(uint32_t)at, text.data[at]};
        if (!vlk__buffer_append(&p->recovery.bad_bytes, &bad, sizeof bad)) {
            vlk__stop_for_memory(p);
            return;
        }
        const char *newline = memchr(text.data + at, '\n', text.size - at);
        if (!newline || p->recovery.listener.first_only)
            return;
        at = (size_t)(newline - text.data);
    }
}

void vlk__stop_for_memory(vlk__parser *p)
{
    vlk__fault fault = {.code = VLK_ERROR_MEMORY,
                        .rule = "out-of-memory",
                        .noticed = SIZE_MAX,
                        .reason = "out of memory"};
    if (!p->stopped)
        p->recovery.listener.handler(p->recovery.listener.context, &fault);
    p->stopped = true;
}

void vlk__stop_for_depth(vlk__parser *p, const char *opener)
{
    vlk__fault fault;
    vlk__describe_fault(&fault, "too-deep", "containers are nested more than %zu deep",
                        p->max_depth);
    vlk__hint(&fault, "flatten the data, or raise the max_depth option");
    fault.code = VLK_ERROR_TOO_DEEP;
    size_t offset = vlk__offset(p, opener);
    vlk__report_bad_bytes(p, offset);
    call_handler(p, &fault, offset, offset);
    p->stopped = true;
}
