/* The shortcuts for strict JSON that are too rare or too large to inline. */
#include "json/json_shortcuts.h"

#include "token/escape.h"
#include "token/quoting.h"

vlk__json_place vlk__json_learn_gap(vlk__json_reader *r, vlk__json_place p, vlk__json_margin *guess)
{
    size_t size = p.at[0] == '\r' && p.at[1] == '\n' ? 2 : p.at[0] == '\n';
    for (unsigned run = VLK_LANES;
         size > 0 && run == VLK_LANES && vlk__json_may_shortcut(r, p.at + size); size += run) {
        vlk__lanes lanes = vlk__lanes_load(p.at + size);
        run = vlk__lowest_bit(~vlk__lanes_bits(
            vlk__lanes_or(vlk__lanes_equal(lanes, ' '), vlk__lanes_equal(lanes, '\t'))));
    }
    if (p.at[size] <= ' ')
        return vlk__json_gap(r, p);
    if (size < sizeof guess->bytes) {
        memcpy(guess->bytes, p.at, sizeof guess->bytes);
        guess->size = (uint32_t)size;
        guess->mask = (UINT32_C(1) << size) - 1;
    }
    *p.out = '\n';
    return (vlk__json_place){p.at + size, p.out + 1};
}

vlk__json_place vlk__json_rich_string(vlk__json_reader *r, vlk__json_place p)
{
    const char *at = p.at + 1;
    char *out = p.out + 1;
    while (vlk__json_may_shortcut(r, at)) {
        vlk__lanes lanes = vlk__lanes_load(at);
        memcpy(out, at, VLK_LANES);
        vlk__lanes special =
            vlk__lanes_or(vlk__lanes_equal(lanes, '"'), vlk__lanes_equal(lanes, '\\'));
        uint32_t stops = vlk__lanes_bits(vlk__lanes_or(special, vlk__lanes_within(lanes, 0, 0x1F)));
        if (!stops) {
            at += VLK_LANES;
            out += VLK_LANES;
            continue;
        }
        at += vlk__lowest_bit(stops);
        out += vlk__lowest_bit(stops);
        if (*at == '"' && !vlk__spelling_draws_warning(vlk__text_between(p.out + 1, out))) {
            *p.out = '"';
            return (vlk__json_place){at + 1, out + 1};
        }
        if (*at != '\\')
            break;
        if (at[1] == 'n' || at[1] == '"' || at[1] == '\\') {
            out[1] = at[1];
            at += 2;
            out += 2;
            continue;
        }
        vlk__character character = vlk__read_character(at, r->end, '"');
        if (character.error)
            break;
        for (size_t i = 0; i < character.size; i++)
            out += vlk__escape_byte(character.bytes[i], '"', out);
        at += character.taken;
    }
    return vlk__json_scalar(r, p);
}
