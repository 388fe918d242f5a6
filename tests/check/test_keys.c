/* Duplicate, look-alike and suspicious keys. */
#include "report.h"

Test(duplicates, are_errors_that_name_the_first)
{
    expect_messages("{\n  :Hp: 1\n  :Mp: 2\n  :Hp: 3\n}",
                    "f:4:3: error: found key :Hp: again; the first is at 2:3 "
                    "(lookups find only the first; remove or rename one)");
}

Test(duplicates, compare_decoded_keys)
{
    expect_findings("{:A: 1 :\"\\u0041\": 2}", "1:8 duplicate-key");
    expect_findings("{:\"\": 1 :\"\": 2}", "1:9 duplicate-key");
    expect_findings("{:\"a\": 1 :\"a\\u0000\": 2}", "");
}

Test(duplicates, count_only_within_one_object)
{
    expect_findings("[{:A: {:A: 1 :B: 2} :B: 3}, {:A: 1}]", "");
    expect_findings("{:A: {:B: 1 :B: 2} :A: 3}", "1:13 duplicate-key, 1:20 duplicate-key");
}

Test(duplicates, are_found_at_every_key_length_and_at_the_end_of_the_text)
{
    for (int length = 1; length < 40; length++) {
        const char *name = "AbcdefghijKlmnopqrstUvwxyz0123456789_Abc";
        char text[160];
        snprintf(text, sizeof text, "{:%.*s:1 :%.*s:2 :%.*s:3}", length, name, length + 1, name,
                 length, name);
        cr_expect_eq(check_text(text).errors, 1, "%s", text);
    }
}

Test(duplicates, leave_a_document_unless_the_options_refuse_them)
{
    vlk_text text = VLK_LITERAL("{:A: 1 :A: 2}");
    vlk_log log = {0};
    vlk_doc *doc = NULL;
    cr_expect_not(vlk_check(text.data, text.size, NULL, &log, &doc));
    cr_expect_eq(vlk_size(vlk_root(doc)), 2);
    vlk_doc_free(doc);
    vlk_check_options options = {.read.refuse_duplicates = true};
    cr_expect_not(vlk_check(text.data, text.size, &options, &log, &doc));
    cr_expect_null(doc);
    cr_expect_eq(log.count, 2);
}

Test(look_alikes, are_warnings)
{
    expect_messages("{:Mass: 1 :mass: 2}",
                    "f:1:11: warning: key :mass: looks like :Mass: at 1:2 "
                    "(case counts, so these are two keys; remove or rename one)");
    expect_findings("{:caf\u00E9: 1 :cafe\u0301: 2}", "1:11 look-alike-key");
    expect_findings("{:Mass: 1 :M\u0430ss: 2}", "1:11 look-alike-key");
    expect_findings("{:Name: 1 :\"Na\\u200Bme\": 2}", "1:11 look-alike-key");
    expect_findings("{:cafe: 1 :caf\u00E9: 2 :Key1: 3 :Key2: 4}", "");
}

Test(look_alikes, match_between_ascii_and_other_keys_of_every_length)
{
    for (int length = 0; length < 20; length++) {
        char text[160];
        snprintf(text, sizeof text, "{:%.*sX: 1 :%.*s\uFF38: 2}", length, "Abcdefg hijKlmnopqrst",
                 length, "abcdefg hijklmnopqrst");
        cr_expect_eq(check_text(text).warnings, 1, "%s", text);
    }
}

Test(look_alikes, can_have_duplicates_of_their_own)
{
    expect_findings("{:abc: 1 :ABC: 2 :ABC: 3 :abc: 4}",
                    "1:10 look-alike-key, 1:18 duplicate-key, 1:26 duplicate-key");
}

Test(look_alikes, are_not_symbols_that_differ_in_case)
{
    expect_findings("{:F: 1 :f: 2 :AV: 3 :Av: 4 :\u00C9: 5 :\u00E9: 6}", "");
    expect_findings("{:2: 1 :\u00B2: 2 :AV?: 3 :Av?: 4}", "");
    expect_findings("{:a: 1 :\u0430: 2}", "1:8 look-alike-key");
    expect_findings("{:F: 1 :f: 2 :f: 3}", "1:14 duplicate-key");
    expect_findings("{:\u00E9: 1 :e\u0301: 2}", "1:8 look-alike-key");
}

Test(look_alikes, are_not_the_letters_of_a_legend_in_two_alphabets)
{
    expect_findings("{:A: 1 :a: 2 :\u0410: 3 :\u0430?: 4 :a?: 5 :\u0411: 6}", "");
    expect_findings("{:A: 1 :\u0410: 2 :\u0412: 3}", "1:8 look-alike-key");
    expect_findings("{:\u0411: 1 :Cat: 2 :\u0421at: 3}", "1:16 look-alike-key");
    expect_findings("{:A: 1 :\u0410: 2 :In: {:\u0411: 3}}", "1:8 look-alike-key");
}

Test(key_spelling, warns_of_what_a_missing_colon_swallows)
{
    expect_findings("{\n  :Speed 5 // was: 7\n}", "2:3 suspicious-key");
    expect_findings("{:Name \"a\" : 1}", "1:2 suspicious-key");
    expect_findings("{:'Name': 1}", "1:2 suspicious-key");
}

Test(key_spelling, warns_of_a_space_at_either_end)
{
    expect_findings("{: A: 1 :B\t: 2 :C\u3000: 3}",
                    "1:2 suspicious-key, 1:9 suspicious-key, 1:16 suspicious-key");
}

Test(key_spelling, trusts_ordinary_names_and_quoted_keys)
{
    expect_findings("{:Two Words: 1 :a/b: 2 :Captain's Hat: 3 :港\u3000町: 4 :\" a // b\": 5}", "");
}

Test(key_spelling, in_the_varkor_style_warns_only_of_likely_mistakes)
{
    expect_findings("{: : '1' :': '2' :A: {:\u00A0: '3'} :\u00AD: '4' ://: '5' :12\" pie: '6'}",
                    "");
    expect_findings("{:Name : '1'}", "1:2 suspicious-key");
    expect_findings("{:Speed '5' // was: '7'}", "1:2 suspicious-key");
    expect_findings("{:a\u00A0b: '1'}", "1:4 invisible-character");
    expect_findings("{:\u200F: '1'}", "1:3 invisible-character");
    expect_findings("['a\u200Bb']", "1:4 invisible-character");
    cr_expect_null(strstr(check_text("{:a : '\u200B'}").messages, "quote"));
    vlk_check_options for_engine = {.dialect = VLK_STYLE_VARKOR};
    cr_expect_eq(check_with(VLK_LITERAL("{: : {}}"), for_engine).warnings, 0);
}
