/* Translating the commonest tokens of strict JSON, a vector at a time. Each function here hands
 * anything else to the one of the same job in json_tokens.c. */
#ifndef VLK_JSON_JSON_SHORTCUTS_H
#define VLK_JSON_JSON_SHORTCUTS_H

#include "base/text.h"
#include "scan/lanes.h"

#include "json/json_reader.h"

VLK_INLINE bool vlk__json_may_shortcut(const vlk__json_reader *r, const char *at)
{
    return VLK_LIKELY(at < r->shortcuts_end);
}

/* ---- Gaps ---- */

/* Any gap. If it has a line break, it becomes the guess for the next one. */
vlk__json_place vlk__json_learn_gap(vlk__json_reader *r, vlk__json_place p,
                                    vlk__json_margin *guess);

VLK_INLINE uint32_t vlk__json_alike(const char *a, const char *b)
{
    return vlk__lanes_bits(vlk__lanes_alike(vlk__lanes_load(a), vlk__lanes_load(b)));
}

/* Writes a line break if the gap has one. Most such gaps are the same as the last one at their
 * depth. Checking that, rather than measuring, lets the processor run ahead to the next token. */
VLK_INLINE vlk__json_place vlk__json_quick_gap(vlk__json_reader *r, vlk__json_place p,
                                               vlk__json_margin *guess)
{
    if (!vlk__json_may_shortcut(r, p.at))
        return vlk__json_gap(r, p);
    if (p.at[0] > ' ')
        return p;
    if (p.at[0] == ' ' && p.at[1] > ' ')
        return (vlk__json_place){p.at + 1, p.out};
    uint32_t alike = vlk__json_alike(p.at, guess->bytes) |
                     vlk__json_alike(p.at + VLK_LANES, guess->bytes + VLK_LANES) << VLK_LANES;
    if (VLK_UNLIKELY(guess->mask & ~alike) || VLK_UNLIKELY(p.at[guess->size] <= ' '))
        return vlk__json_learn_gap(r, p, guess);
    *p.out = '\n';
    return (vlk__json_place){p.at + guess->size, p.out + 1};
}

/* ---- Keys ---- */

/* Copies a vector, and returns how much of it is printable ASCII that needs no quotes in a key. */
VLK_INLINE size_t vlk__json_copy_key_part(char *out, const char *at)
{
    vlk__lanes lanes = vlk__lanes_load(at);
    memcpy(out, at, VLK_LANES);
    vlk__lanes special = vlk__lanes_or(vlk__lanes_equal(lanes, ':'), vlk__lanes_equal(lanes, '\\'));
    /* A path is plain, unless it has a comment's two slashes. */
    uint32_t marks = vlk__lanes_bits(vlk__lanes_equal(lanes, '/')) &
                     vlk__lanes_bits(vlk__lanes_equal(vlk__lanes_load(at + 1), '/'));
    return vlk__lowest_bit(~vlk__lanes_bits(vlk__lanes_within(lanes, '(', '~')) |
                           vlk__lanes_bits(special) | marks);
}

/* "key": becomes :key: and a space. */
VLK_INLINE vlk__json_place vlk__json_quick_key(vlk__json_reader *r, vlk__json_place p)
{
    if (!vlk__json_may_shortcut(r, p.at) || VLK_UNLIKELY(*p.at != '"'))
        return vlk__json_key(r, p);
    const char *key = p.at + 1;
    size_t size = vlk__json_copy_key_part(p.out + 1, key);
    for (size_t done = VLK_LANES;
         VLK_UNLIKELY(size == done) && vlk__json_may_shortcut(r, key + done); done += VLK_LANES)
        size += vlk__json_copy_key_part(p.out + 1 + done, key + done);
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

VLK_INLINE uint32_t vlk__json_digits(const char *at)
{
    return vlk__lanes_bits(vlk__lanes_within(vlk__lanes_load(at), '0', '9'));
}

/* The size of the number at `at` if it has no exponent and fits two vectors, or else 0. */
VLK_INLINE size_t vlk__json_number_size(const char *at)
{
    uint32_t digits = vlk__json_digits(at) | vlk__json_digits(at + VLK_LANES) << VLK_LANES;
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
    /* Most numbers in game data are short natural numbers. Branches on their digits are mostly
     * predicted, so the next token need not wait for this one's size. */
    size_t size = 0;
    while (size < 6 && (unsigned char)(p.at[size] - '0') <= 9)
        size++;
    if (size > 0 && (p.at[size] == ',' || p.at[size] == '\n') && (*p.at != '0' || size == 1)) {
        memcpy(p.out, p.at, 8);
        return (vlk__json_place){p.at + size, p.out + size};
    }
    size = 0;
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
