/* The scanner for any processor, in plain C. */
#include "scan/runs.h"
#include "scan/survey.h"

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

/* Each byte is judged alone and without a branch, so that a compiler can vectorise the loop. */
vlk__utf8_block vlk__plain_utf8(const char *at)
{
    const uint8_t *bytes = (const uint8_t *)at;
    uint8_t faults = 0;
    uint8_t continuations = 0;
    for (int i = 0; i < VLK_BLOCK; i++) {
        uint8_t byte = bytes[i];
        uint8_t before = bytes[i - 1];
        uint8_t continues = (byte & 0xC0) == 0x80;
        uint8_t called_for = (before >= 0xC0) | (bytes[i - 2] >= 0xE0) | (bytes[i - 3] >= 0xF0);
        uint8_t overlong = ((before & 0xFE) == 0xC0) | ((before == 0xE0) & (byte < 0xA0)) |
                           ((before == 0xF0) & (byte < 0x90));
        uint8_t surrogate = (before == 0xED) & (byte >= 0xA0);
        uint8_t too_high = (before > 0xF4) | ((before == 0xF4) & (byte >= 0x90));
        faults |= (uint8_t)((continues ^ called_for) | overlong | surrogate | too_high);
        continuations = (uint8_t)(continuations + continues);
    }
    return (vlk__utf8_block){faults, continuations};
}

static bool portable_survey(const char *from, char *to, size_t size, uint64_t *newlines,
                            vlk__mark *marks)
{
    return vlk__survey_with(from, to, size, newlines, marks, portable_copy, vlk__plain_utf8);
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
    return vlk__is_utf8_with(text, size, vlk__plain_utf8);
}

const vlk__scanner *vlk__portable_scanner(void)
{
    static const vlk__scanner scanner = {"portable", portable_survey, portable_find_string_stop,
                                         portable_find_escape, portable_is_utf8};
    return &scanner;
}
