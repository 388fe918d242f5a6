/* The space and comments between two tokens, and the margins that a file's lines tend to have. */
#include "read/shortcut.h"

VLK_INLINE char *after_blanks(char *at)
{
    unsigned blanks = 0;
    while ((blanks = vlk__leading_blanks(at)) == VLK_LANES)
        at += VLK_LANES;
    return at + blanks;
}

/* The next LF, or the end of the text. A piece ends after one, so the survey has noted it. */
VLK_INLINE char *next_newline(const vlk__parser *p, const char *at)
{
    size_t word = vlk__offset(p, at) / 64;
    uint64_t newlines = p->doc->newlines[word] & UINT64_MAX << vlk__offset(p, at) % 64;
    while (!newlines && word < p->doc->text_size / 64)
        newlines = p->doc->newlines[++word];
    return newlines ? p->text + word * 64 + vlk__lowest_bit64(newlines) : p->end;
}

vlk__cursor vlk__skip_gap(vlk__parser *p, vlk__cursor c, uint32_t container)
{
    uint32_t notes = 0;
    for (bool line_is_blank = false;;) {
        if (c.byte == '\r' && c.at[1] == '\n')
            c = (vlk__cursor){c.at + 1, '\n'};
        if (c.byte == '\n') {
            notes |= line_is_blank ? VLK_HEAD_TRIVIA : 0;
            line_is_blank = true;
        } else if (c.byte == '/' && (c.at[1] == '/' || c.at[1] == '*')) {
            const char *end =
                c.at[1] == '/' ? next_newline(p, c.at) : vlk__comment_end(c.at, p->end);
            if (!end && vlk__take_all_pieces(p))
                continue;
            if (!end)
                break;
            notes |= VLK_HEAD_TRIVIA | VLK_HEAD_HEAVY;
            line_is_blank = false;
            c = vlk__cursor_to(p, end);
            continue;
        } else if (!vlk__is_space((char)c.byte)) {
            if (VLK_LIKELY(c.at != p->end) || !vlk__take_next_piece(p))
                break;
            c = vlk__cursor_at(c.at);
            continue;
        }
        c = vlk__cursor_at(after_blanks(c.at + 1));
    }
    if (notes) {
        p->words[container] |= notes;
        p->doc->has_trivia = true;
    }
    return c;
}

static vlk__margin margin_of(size_t size)
{
    return (vlk__margin){~(UINT32_MAX << size), 1 + (uint32_t)size};
}

static void fill_blanks(vlk__parser *p, char blank)
{
    memset(p->blanks, blank, VLK_MARGIN);
    if (p->line_break == '\r')
        p->blanks[0] = '\n';
}

void vlk__guess_margins(vlk__parser *p)
{
    p->line_break = p->doc->has_crlf ? '\r' : '\n';
    fill_blanks(p, ' ');
    /* Two spaces for each level within the root. The first entry stands for a much deeper one. */
#define SPACES(size)                                                                               \
    {                                                                                              \
        (1U << (size)) - 1, (size) + 1                                                             \
    }
    static const vlk__margin usual[VLK_MARGIN_DEPTHS + 1] = {
        SPACES(30), SPACES(0),  SPACES(2),  SPACES(4),  SPACES(6),  SPACES(8),
        SPACES(10), SPACES(12), SPACES(14), SPACES(16), SPACES(18), SPACES(20),
        SPACES(22), SPACES(24), SPACES(26), SPACES(28), SPACES(30)};
#undef SPACES
    memcpy(p->margins, usual, sizeof usual);
}

vlk__cursor vlk__learn_gap(vlk__parser *p, vlk__cursor c, uint32_t container)
{
    char *line = c.at + 1;
    bool is_crlf = c.byte == '\r';
    if (c.byte != p->line_break || (is_crlf && *line != '\n'))
        return vlk__skip_gap(p, c, container);
    char *token = after_blanks(line + is_crlf);
    if (!vlk__starts_token(*token))
        return vlk__skip_gap(p, c, container);
    size_t size = (size_t)(token - line);
    if (size < VLK_MARGIN) {
        bool is_closer = *token == '}' || *token == ']' || *token == '>';
        p->margins[p->depth % VLK_MARGIN_DEPTHS + !is_closer] = margin_of(size);
        if (size > is_crlf && token[-1] != p->blanks[1])
            fill_blanks(p, token[-1]);
    }
    return vlk__cursor_at(token);
}
