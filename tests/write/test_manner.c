/* A changed Value is spelled in the manner of the old one. */
#include "support/documents.h"

DOCUMENT_SUITE(manner);

Test(manner, hex_keeps_its_letter_case_and_its_width)
{
    static const char *const cases[][2] = {
        {"0xFF8800", "0x00ABCD"}, {"0xff8800", "0x00abcd"},       {"0x1", "0xABCD"},
        {"'0x0f'", "'0xabcd'"},   {"\"0x0000F\"", "\"0x0ABCD\""}, {"10", "43981"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        vlk_set_int(load(cases[i][0]), 0xABCD);
        expect_save(cases[i][1]);
    }
}

Test(manner, hex_stays_hex_through_every_setter)
{
    load("[0x0a, 0x0a, 0x0a, 0x0a, [0x0a, 0x0B, 1]]");
    vlk_set_uint(at("[0]"), UINT64_MAX);
    vlk_set_float(at("[1]"), 255.0F);
    vlk_set_double(at("[2]"), 1.0);
    vlk_set_int(at("[2]"), 11);
    vlk_set(at("[3]"), VLK_UINT8, &(uint8_t){12});
    vlk_set_array(at("[4]"), VLK_INT16, (int16_t[]){13, 14, 15}, 3);
    expect_save("[0xffffffffffffffff, 0xff, 0x0b, 0x0c, [0x0d, 0x0E, 15]]");
}

Test(manner, what_hex_cannot_spell_is_written_as_usual)
{
    load("[0xF, 0xF, 0xF, 0xF, 0xF, 0xF]");
    vlk_set_int(at("[0]"), -1);
    vlk_set_double(at("[1]"), 0.5);
    vlk_set_double(at("[2]"), -0.0);
    vlk_set_double(at("[3]"), 1e30);
    vlk_set_bool(at("[4]"), true);
    vlk_set_string(at("[5]"), "16");
    expect_save("[-1, 0.5, -0.0, 1e30, true, \"16\"]");
}

Test(manner, a_string_that_spans_lines_still_does_if_it_can)
{
    load("[1,\r\n'a\r\nb', 'a\r\nb', 'a\r\nb', \"a\\nb\"]");
    vlk_set_string(at("[1]"), "it's\n\\");
    vlk_set_string(at("[2]"), "one line");
    vlk_set_string(at("[3]"), "a\r\nb");
    vlk_set_string(at("[4]"), "c\nd");
    expect_save("[1,\r\n'it\\'s\r\n\\\\', \"one line\", \"a\\r\\nb\", \"c\\nd\"]");
}
