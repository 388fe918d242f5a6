/* Searching and validating one run of text, such as a string, for any instruction set. */
#ifndef VLK_SCAN_RUNS_H
#define VLK_SCAN_RUNS_H

#include "scan/kernels.h"

VLK_KERNEL uint64_t vlk__word_stops(uint64_t word, char quote)
{
    return vlk__word_bits(vlk__word_equal(word, quote) | vlk__word_equal(word, '\\') |
                          vlk__word_below(word, ' '));
}

VLK_KERNEL uint64_t vlk__stops_in_word(const char *at, char quote)
{
    return vlk__word_stops(vlk__word_load(at), quote);
}

VLK_INLINE vlk__lanes vlk__lanes_stops(vlk__lanes lanes, char quote)
{
    vlk__lanes special =
        vlk__lanes_or(vlk__lanes_equal(lanes, quote), vlk__lanes_equal(lanes, '\\'));
    return vlk__lanes_or(special, vlk__lanes_within(lanes, 0, 0x1F));
}

VLK_KERNEL uint64_t vlk__stops_in_lanes(const char *at, char quote)
{
    return vlk__lanes_bits(vlk__lanes_stops(vlk__lanes_load(at), quote));
}

VLK_KERNEL uint64_t vlk__stops_in_two_lanes(const char *at, char quote)
{
    return vlk__stops_in_lanes(at, quote) | vlk__stops_in_lanes(at + VLK_LANES, quote) << VLK_LANES;
}

VLK_INLINE const char *vlk__find_string_stop_with(const char *at, char quote,
                                                  vlk__stop_kernel *stops, size_t width)
{
    for (;; at += width) {
        uint64_t found = stops(at, quote);
        if (found)
            return at + vlk__lowest_bit64(found);
    }
}

/* `size` is at least `width`. The last step overlaps the one before, so as to end with the text. */
VLK_INLINE size_t vlk__find_escape_with(const char *text, size_t size, char quote,
                                        vlk__stop_kernel *stops, size_t width)
{
    size_t last = size - width;
    for (size_t at = 0; at < last; at += width) {
        uint64_t found = stops(text + at, quote);
        if (found)
            return at + vlk__lowest_bit64(found);
    }
    uint64_t found = stops(text + last, quote);
    return found ? last + vlk__lowest_bit64(found) : size;
}

/* A text shorter than a word, followed by spaces. */
VLK_INLINE uint64_t vlk__short_word_load(const char *text, size_t size)
{
    uint64_t word = VLK_EACH_BYTE(' ') << (8 * size);
    if (size >= 4)
        return word | vlk__half_word_load(text) |
               (uint64_t)vlk__half_word_load(text + size - 4) << (8 * (size - 4));
    for (size_t i = 0; i < size; i++)
        word |= (uint64_t)(uint8_t)text[i] << (8 * i);
    return word;
}

VLK_INLINE size_t vlk__find_escape_by_words(const char *text, size_t size, char quote)
{
    if (size >= VLK_WORD)
        return vlk__find_escape_with(text, size, quote, vlk__stops_in_word, VLK_WORD);
    return vlk__lowest_bit64(vlk__word_stops(vlk__short_word_load(text, size), quote) |
                             UINT64_C(1) << size);
}

VLK_INLINE size_t vlk__find_escape_by_lanes(const char *text, size_t size, char quote)
{
    if (size >= VLK_LANES)
        return vlk__find_escape_with(text, size, quote, vlk__stops_in_lanes, VLK_LANES);
    return vlk__find_escape_by_words(text, size, quote);
}

VLK_INLINE bool vlk__is_ascii(const char *text, size_t size)
{
    if (size < VLK_WORD)
        return !(vlk__short_word_load(text, size) & VLK_EACH_BYTE(0x80));
    uint64_t all = vlk__word_load(text + size - VLK_WORD);
    for (size_t at = 0; at + VLK_WORD < size; at += VLK_WORD)
        all |= vlk__word_load(text + at);
    return !(all & VLK_EACH_BYTE(0x80));
}

/* Whether a text of at least VLK_LOOKBEHIND bytes ends in a lead byte's unfinished character. */
VLK_INLINE bool vlk__ends_mid_character(const char *end)
{
    return (uint8_t)end[-1] >= 0xC0 || (uint8_t)end[-2] >= 0xE0 || (uint8_t)end[-3] >= 0xF0;
}

VLK_INLINE bool vlk__is_utf8_with(const char *text, size_t size, vlk__utf8_kernel *validate)
{
    /* Nothing before the text may be read, so its first block is validated in a copy. */
    vlk__short_block room;
    size_t head = size < VLK_BLOCK ? size : VLK_BLOCK;
    if (!vlk__is_ascii(text, head) && validate(vlk__fill_block(&room, text, head, 0)).faults)
        return false;
    if (size < VLK_BLOCK)
        return true;

    /* In mixed text a branch for each block is often guessed wrong, which costs more than it saves.
     */
    enum {
        GROUP = 8 * VLK_BLOCK
    };
    size_t at = VLK_BLOCK;
    for (; size - at >= GROUP; at += GROUP) {
        if (vlk__is_ascii(text + at - 1, 1) && vlk__is_ascii(text + at, GROUP))
            continue;
        uint32_t faults = 0;
        for (size_t block = at; block < at + GROUP; block += VLK_BLOCK) {
            faults |= validate(text + block).faults;
        }
        if (faults)
            return false;
    }
    for (; at < size; at += VLK_BLOCK) {
        size_t count = size - at < VLK_BLOCK ? size - at : VLK_BLOCK;
        if (vlk__is_ascii(text + at - 1, count + 1))
            continue;
        /* The last block overlaps the one before if there is text enough. */
        const char *block = size < VLK_BLOCK + VLK_LOOKBEHIND
                                ? vlk__fill_block(&room, text + at, count, VLK_LOOKBEHIND)
                                : text + at + count - VLK_BLOCK;
        if (validate(block).faults)
            return false;
    }
    return !vlk__ends_mid_character(text + size);
}

#endif
