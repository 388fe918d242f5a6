/* Telling needed invisible characters from stray ones. */
#include "base/compiler.h"
#include "unicode/character.h"
#include "unicode/invisible.h"

#include <criterion/criterion.h>

#define RIGHT_TO_LEFT_MARK "\xE2\x80\x8F"

Test(invisible, lets_real_text_be)
{
    static const char *const texts[] = {
        "👩\u200D👩\u200D👧",
        "👩🏽\u200D🚀",
        "❤\uFE0F\u200D🔥",
        "1\uFE0F\u20E3",
        "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F",
        "葛\U000E0100",
        "می\u200Cخواهم",
        "क्\u200Dष",
        "สวัสดี\u200Bครับ",
        "Hafen\u00ADmeister",
        "Quoi\u202F? 10\u00A0km",
        ("שלום (2)" RIGHT_TO_LEFT_MARK),
    };
    for (size_t i = 0; i < VLK_COUNT_OF(texts); i++)
        cr_expect_eq(vlk__find_stray(vlk__text(texts[i]), 0), strlen(texts[i]), "text %zu", i);
}

Test(invisible, finds_the_same_characters_where_they_have_no_purpose)
{
    static const char *const texts[] = {
        "a\u200Db", "a\u200Cb", "a\uFE0F",   "a\u200Bb", "a\U000E0067", "1\u00AD2",
        "a\uFEFF",  "a\x7F",    "a\xC2\x85", "a\u2028",  "a\u3164",     ("a" RIGHT_TO_LEFT_MARK)};
    for (size_t i = 0; i < VLK_COUNT_OF(texts); i++)
        cr_expect_eq(vlk__find_stray(vlk__text(texts[i]), 0), 1, "text %zu", i);
}

Test(invisible, finds_data_hidden_behind_an_emoji)
{
    cr_expect_eq(vlk__find_stray(vlk__text("😀\uFE01\uFE02"), 0), 7);
    cr_expect_eq(vlk__find_stray(vlk__text("😀\U000E0041"), 0), 4);
}

Test(invisible, the_quick_scan_misses_no_code_point)
{
    size_t strays = 0;
    for (int32_t code_point = 1; code_point <= 0x10FFFF; code_point++) {
        char bytes[80];
        memset(bytes, 'a', sizeof bytes);
        vlk_text text = {bytes, sizeof bytes};
        size_t at = (size_t)code_point % 64;
        size_t size = (size_t)utf8proc_encode_char(code_point, (utf8proc_uint8_t *)bytes + at);
        bool is_stray = vlk__visibility_at(text, at) == VLK_INVISIBLE_STRAY;
        strays += is_stray;
        if (vlk__find_stray(text, 0) != (is_stray ? at : text.size))
            cr_assert_fail("U+%04X", (unsigned)code_point);
        if (is_stray && vlk__find_stray((vlk_text){bytes, at + size}, 0) != at)
            cr_assert_fail("U+%04X at the end", (unsigned)code_point);
    }
    cr_expect_gt(strays, 400);
}
