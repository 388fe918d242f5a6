/* The space and comments between two tokens. */
#include "read/parser.h"
#include "scan/lanes.h"

VLK_INLINE char *after_blanks(char *at)
{
    for (;; at += VLK_LANES) {
        vlk__lanes lanes = vlk__lanes_load(at);
        unsigned blanks = vlk__lowest_bit(~vlk__lanes_bits(
            vlk__lanes_or(vlk__lanes_equal(lanes, ' '), vlk__lanes_equal(lanes, '\t'))));
        if (blanks < VLK_LANES)
            return at + blanks;
    }
}

/* The next LF, or the end of the text. A chunk ends after one, so the prescan has recorded it. */
VLK_INLINE char *next_newline(const vlk__parser *p, const char *at)
{
    size_t word = vlk__offset(p, at) / 64;
    uint64_t newlines = p->doc->newlines[word] & UINT64_MAX << vlk__offset(p, at) % 64;
    while (!newlines && word < p->doc->text_size / 64)
        newlines = p->doc->newlines[++word];
    return newlines ? p->text + word * 64 + vlk__lowest_bit64(newlines) : p->end;
}

vlk__place vlk__skip_gap(vlk__parser *p, vlk__place c, uint32_t container)
{
    uint32_t trivia = 0;
    for (bool line_is_blank = false;;) {
        if (c.byte == '\r' && c.at[1] == '\n')
            c = (vlk__place){c.at + 1, '\n'};
        if (c.byte == '\n') {
            trivia |= line_is_blank ? VLK_HEAD_TRIVIA : 0;
            line_is_blank = true;
        } else if (c.byte == '/' && (c.at[1] == '/' || c.at[1] == '*')) {
            const char *end =
                c.at[1] == '/' ? next_newline(p, c.at) : vlk__comment_end(c.at, p->end);
            if (!end && vlk__take_all_chunks(p))
                continue;
            if (!end)
                break;
            trivia |= VLK_HEAD_TRIVIA | VLK_HEAD_HEAVY;
            line_is_blank = false;
            c = vlk__place_to(p, end);
            continue;
        } else if (!vlk__is_space((char)c.byte)) {
            if (VLK_LIKELY(c.at != p->end) || !vlk__take_next_chunk(p))
                break;
            c = vlk__place_at(c.at);
            continue;
        }
        c = vlk__place_at(after_blanks(c.at + 1));
    }
    if (trivia) {
        p->words[container] |= trivia;
        p->doc->has_trivia = true;
    }
    return c;
}
