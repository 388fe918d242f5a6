/* The scanner for any processor, in plain C. */
#include "scan/prescan.h"
#include "scan/runs.h"

VLK_KERNEL vlk__block portable_copy(const char *from, char *to, bool allow_cr)
{
    vlk__block block = {0};
    uint64_t controls = 0;
    uint64_t all = 0;
    for (int offset = 0; offset < VLK_BLOCK; offset += VLK_WORD) {
        uint64_t word = vlk__word_load(from + offset);
        uint64_t newlines = vlk__word_equal(word, '\n');
        uint64_t returns = allow_cr ? vlk__word_equal(word, '\r') : 0;
        block.newlines |= (uint64_t)vlk__word_bits(newlines) << offset;
        block.returns |= (uint64_t)vlk__word_bits(returns) << offset;
        controls |= vlk__word_below(word, ' ') ^ (newlines | returns | vlk__word_equal(word, '\t'));
        all |= word;
    }
    if (from != to)
        memcpy(to, from, VLK_BLOCK);
    block.newline_count = vlk__count_bits(block.newlines);
    block.controls = controls != 0;
    block.non_ascii = (all & VLK_EACH_BYTE(0x80)) != 0;
    return block;
}

/* Sets the top bit of each byte that is at least `least`. No byte may be above 0x80. */
VLK_INLINE uint64_t portable_at_least(uint64_t word, int least)
{
    return word + VLK_EACH_BYTE(0x80 - least);
}

/* Sets the top bit of each byte that follows a lead with which it would spell an overlong form, a
 * surrogate, or a code past U+10FFFF. Other bits are noise. */
VLK_INLINE uint64_t portable_out_of_range(uint64_t before, uint64_t word)
{
    uint64_t lead = before & VLK_EACH_BYTE(0x3F);
    uint64_t from_a0 = (word >> 5) & VLK_EACH_BYTE(1);
    uint64_t from_90 = from_a0 | ((word >> 4) & VLK_EACH_BYTE(1));
    uint64_t of_two = ~portable_at_least(lead, 0xC2 & 0x3F);
    /* Below A0 the lead must not be E0; from A0 on it must not be ED. */
    uint64_t of_three = ~portable_at_least(lead ^ (VLK_EACH_BYTE(0xE0 & 0x3F) + from_a0 * 0x0D), 1);
    /* Below 90 it must be F1 to F4; from 90 on, F0 to F3. */
    uint64_t of_four =
        portable_at_least(lead, 0xF0 & 0x3F) & (~portable_at_least(lead + from_90, 0xF1 & 0x3F) |
                                                portable_at_least(lead + from_90, 0xF5 & 0x3F));
    return before & before << 1 & (of_two | of_three | of_four);
}

VLK_KERNEL vlk__utf8_block portable_utf8(const char *at)
{
    uint64_t faults = 0;
    uint64_t counts = 0;
    for (int offset = 0; offset < VLK_BLOCK; offset += VLK_WORD) {
        uint64_t word = vlk__word_load(at + offset);
        uint64_t back1 = vlk__word_load(at + offset - 1);
        uint64_t back2 = vlk__word_load(at + offset - 2);
        uint64_t back3 = vlk__word_load(at + offset - 3);
        /* Shifts bring the leading bits of each byte together in its top bit. */
        uint64_t continues = word & ~(word << 1);
        uint64_t called_for = (back1 & back1 << 1) | (back2 & back2 << 1 & back2 << 2) |
                              (back3 & back3 << 1 & back3 << 2 & back3 << 3);
        faults |= (continues ^ called_for) | portable_out_of_range(back1, word);
        counts += (continues >> 7) & VLK_EACH_BYTE(1);
    }
    return (vlk__utf8_block){(faults & VLK_EACH_BYTE(0x80)) != 0,
                             (uint32_t)((counts * VLK_EACH_BYTE(1)) >> 56)};
}

static void portable_prescan(vlk__prescan *prescan, size_t most)
{
    vlk__prescan_with(prescan, most, portable_copy, portable_utf8);
}

static const char *portable_find_string_stop(const char *at, char quote)
{
    return vlk__find_string_stop_with(at, quote, vlk__stops_in_word, VLK_WORD);
}

static size_t portable_find_escape(const char *text, size_t size, char quote)
{
    return vlk__find_escape_by_words(text, size, quote);
}

static bool portable_is_utf8(const char *text, size_t size)
{
    return vlk__is_utf8_with(text, size, portable_utf8);
}

const vlk__scanner *vlk__portable_scanner(void)
{
    static const vlk__scanner scanner = {"portable",           VLK_VECTORS_BASIC,
                                         portable_prescan,     portable_find_string_stop,
                                         portable_find_escape, portable_is_utf8};
    return &scanner;
}
