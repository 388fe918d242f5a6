/* Translating the commonest tokens of strict JSON, a vector at a time. Each function here hands
 * anything else to the one of the same job in json_tokens.c. */
#ifndef VLK_JSON_JSON_SHORTCUTS_H
#define VLK_JSON_JSON_SHORTCUTS_H

#include "base/text.h"
#include "scan/lanes.h"
#include "token/quoting.h"
#include "json/json_reader.h"

VLK_INLINE uint32_t vlk__json_marks(vlk__lanes lanes, char byte)
{
    return vlk__lanes_bits(vlk__lanes_equal(lanes, byte));
}

VLK_INLINE bool vlk__json_may_shortcut(const vlk__json_reader *r, const char *at)
{
    return VLK_LIKELY(at < r->shortcuts_end);
}

/* ---- Gaps ---- */

/* The size of the line break and indentation that start at `at`, up to three vectors' worth. */
VLK_INLINE size_t vlk__json_margin(const char *at)
{
    size_t size = at[0] == '\r' && at[1] == '\n' ? 2 : at[0] == '\n';
    char blank = at[size] == '\t' ? '\t' : ' ';
    for (int step = 0; size > 0 && step < 3; step++) {
        unsigned blanks = vlk__lowest_bit(~vlk__json_marks(vlk__lanes_load(at + size), blank));
        size += blanks;
        if (VLK_LIKELY(blanks < VLK_LANES))
            break;
    }
    return size;
}

/* Writes a line break if the gap has one. */
VLK_INLINE vlk__json_place vlk__json_quick_gap(vlk__json_reader *r, vlk__json_place p)
{
    if (vlk__json_may_shortcut(r, p.at)) {
        if (p.at[0] > ' ')
            return p;
        if (p.at[0] == ' ' && p.at[1] > ' ')
            return (vlk__json_place){p.at + 1, p.out};
        const char *next = p.at + vlk__json_margin(p.at);
        if (VLK_LIKELY(*next > ' ')) {
            *p.out = '\n';
            return (vlk__json_place){next, p.out + 1};
        }
    }
    return vlk__json_gap(r, p);
}

/* ---- Keys ---- */

/* Marks all but the printable ASCII that is harmless within a key without quotes. */
VLK_INLINE uint32_t vlk__json_key_stops(vlk__lanes lanes)
{
    vlk__lanes plain =
        vlk__lanes_or(vlk__lanes_within(lanes, '(', '.'), vlk__lanes_within(lanes, '0', '~'));
    vlk__lanes special = vlk__lanes_or(vlk__lanes_equal(lanes, ':'), vlk__lanes_equal(lanes, '\\'));
    return ~vlk__lanes_bits(plain) | vlk__lanes_bits(special);
}

/* "key": becomes :key: and a space. */
VLK_INLINE vlk__json_place vlk__json_quick_key(vlk__json_reader *r, vlk__json_place p)
{
    if (!vlk__json_may_shortcut(r, p.at) || VLK_UNLIKELY(*p.at != '"'))
        return vlk__json_key(r, p);
    const char *key = p.at + 1;
    size_t size = 0;
    for (size_t run = VLK_LANES; run == VLK_LANES && size < 3 * (size_t)VLK_LANES; size += run) {
        run = vlk__lowest_bit(vlk__json_key_stops(vlk__lanes_load(key + size)));
        memcpy(p.out + 1 + size, key + size, VLK_LANES);
    }
    if (VLK_UNLIKELY(size == 0 || memcmp(key + size, "\":", 2) != 0))
        return vlk__json_key(r, p);
    const char *value = key + size + 2;
    if (*value <= ' ' && VLK_UNLIKELY(*value++ != ' ' || *value <= ' '))
        return vlk__json_key(r, p);
    p.out[0] = ':';
    memcpy(p.out + 1 + size, ": ", 2);
    return (vlk__json_place){value, p.out + size + 3};
}

/* ---- Scalars ---- */

/* For a string that holds an escape or more than ASCII. The parser checks its UTF-8. */
vlk__json_place vlk__json_rich_string(vlk__json_reader *r, vlk__json_place p);

VLK_INLINE vlk__json_place vlk__json_quick_string(vlk__json_reader *r, vlk__json_place p)
{
    for (size_t size = 1; vlk__json_may_shortcut(r, p.at + size); size += VLK_LANES) {
        vlk__lanes lanes = vlk__lanes_load(p.at + size);
        memcpy(p.out + size, p.at + size, VLK_LANES);
        uint32_t stops = (vlk__lanes_bits(vlk__lanes_within(lanes, ' ', '~')) ^ 0xFFFF) |
                         vlk__lanes_bits(vlk__lanes_or(vlk__lanes_equal(lanes, '"'),
                                                       vlk__lanes_equal(lanes, '\\')));
        if (!stops)
            continue;
        size += vlk__lowest_bit(stops);
        if (VLK_UNLIKELY(p.at[size] != '"'))
            return vlk__json_rich_string(r, p);
        *p.out = '"';
        return (vlk__json_place){p.at + size + 1, p.out + size + 1};
    }
    return vlk__json_scalar(r, p);
}

/* The size of the number at `at` if it has no exponent and fits two vectors, or else 0. */
VLK_INLINE size_t vlk__json_number_size(const char *at)
{
    if ((unsigned char)(at[0] - '0') <= 9 && at[1] == ',')
        return 1;
    uint32_t digits = vlk__lanes_bits(vlk__lanes_within(vlk__lanes_load(at), '0', '9')) |
                      vlk__lanes_bits(vlk__lanes_within(vlk__lanes_load(at + VLK_LANES), '0', '9'))
                          << VLK_LANES;
    size_t sign = *at == '-';
    uint64_t others = ~((uint64_t)digits | sign);
    size_t size = vlk__lowest_bit64(others);
    if (VLK_UNLIKELY(size == sign || (at[sign] == '0' && size > sign + 1)))
        return 0;
    if (at[size] == '.') {
        size_t point = size;
        size = vlk__lowest_bit64(others & (others - 1));
        if (VLK_UNLIKELY(size == point + 1))
            return 0;
    }
    return VLK_UNLIKELY(size >= 2 * (size_t)VLK_LANES || (at[size] | 0x20) == 'e') ? 0 : size;
}

/* A number or a literal. If the word goes on, as in `nullx`, the caller finds no comma after it. */
VLK_INLINE vlk__json_place vlk__json_quick_word(vlk__json_reader *r, vlk__json_place p)
{
    if (!vlk__json_may_shortcut(r, p.at))
        return vlk__json_scalar(r, p);
    size_t size = 0;
    if (*p.at <= '9')
        size = vlk__json_number_size(p.at);
    else if (memcmp(p.at, "null", 4) == 0 || memcmp(p.at, "true", 4) == 0)
        size = 4;
    else if (memcmp(p.at, "false", 5) == 0)
        size = 5;
    if (VLK_UNLIKELY(size == 0))
        return vlk__json_scalar(r, p);
    memcpy(p.out, p.at, 2 * (size_t)VLK_LANES);
    return (vlk__json_place){p.at + size, p.out + size};
}

#endif
