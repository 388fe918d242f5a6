/* The warnings about Windows paths and invisible characters. */
#include "report.h"

#define OVERRIDE "\xE2\x80\xAE"
#define END_OF_OVERRIDE "\xE2\x80\xAC"

Test(windows_path, is_reported_at_its_first_accidental_escape)
{
    expect_messages("\"C:\\temp\\new\"",
                    "f:1:4: warning: this looks like a Windows path, but its \\t is an escape "
                    "(write / or \\\\ between folders)");
    expect_findings("{:A: \"D:\\\\My Games\\bin\"}", "1:19 windows-path");
    expect_findings("[1, \"..\\res\"]", "1:8 windows-path");
    expect_findings("\"assets\\textures\\rock.png\"", "1:8 windows-path");
    expect_findings("\"%APPDATA%\\farm\"", "1:11 windows-path");
    expect_findings("\"\\\\nas\\builds\"", "1:7 windows-path");
}

Test(windows_path, is_not_seen_in_prose_or_in_a_correct_path)
{
    expect_findings(
        "[\"line one\\nline two\", \"Note:\\tx\", \"Q:\\nWhy\", \"A:\\nwhy?\", \"X:\\t10\"]", "");
    expect_findings("[\"a.txt\\nb.txt\", \"Done.\\nsee notes.txt\", \"Visit\\nexample.com\"]", "");
    expect_findings("[\"C:\\\\temp\\\\new\", 'C:\\\\temp', \"C:/temp\"] // C:\\temp\\new", "");
}

Test(invisible_character, is_reported_in_keys_strings_and_comments)
{
    expect_findings("{\n:a\u200Bb: 1\n:c: 'x\uFEFF'\n// \u2060\n}",
                    "2:3 invisible-character, 3:7 invisible-character, 4:4 invisible-character");
}

Test(invisible_character, is_named_with_the_escape_that_would_show_it)
{
    expect_messages("\"a\U000E0041\"",
                    "f:1:3: warning: U+E0041, tag character, cannot be seen "
                    "(delete it or, if it is meant, write \\uDB40\\uDC41 between double quotes)");
    expect_findings("\"a\\uDB40\\uDC41\\u202E\"", "");
}

Test(invisible_character, gives_one_warning_for_a_run_or_a_change_of_direction)
{
    expect_findings("\"a\u200B\u200B\u200Bb\"", "1:3 invisible-character");
    expect_findings("\"a" OVERRIDE "bc" END_OF_OVERRIDE "\"", "1:3 invisible-character");
}

Test(invisible_character, that_prose_needs_is_a_mistake_only_in_a_key)
{
    expect_findings("{:A: \"Hafen\u00ADmeister 10\u00A0km\"}", "");
    expect_findings("{:Hafen\u00ADmeister: 1 :a\u00A0b: 2}",
                    "1:8 invisible-character, 1:22 invisible-character");
}

Test(invisible_character, is_not_seen_in_emoji_persian_or_a_leading_byte_order_mark)
{
    expect_findings("\uFEFF{:می\u200Cخواهم: \"👩\u200D🚀 ❤\uFE0F\"}", "");
}

Test(invisible_character, is_not_repeated_beside_its_syntax_error)
{
    check_report report = check_text("[1,\u200B 2]");
    cr_expect_eq(report.errors, 1);
    cr_expect_eq(report.warnings, 0);
}
