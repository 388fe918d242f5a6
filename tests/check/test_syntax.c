/* One case for each syntax error: its place, rule, reason and hint, and that it comes alone. */
#include "report.h"

static void expect_error(vlk_text text, const char *place_and_rule, const char *reason,
                         const char *hint)
{
    char message[512];
    snprintf(message, sizeof message, "f:%.*s: error: %s (%s)", (int)strcspn(place_and_rule, " "),
             place_and_rule, reason, hint);
    check_report report = check_with(text, (vlk_check_options){0});
    expect_text(text.data, report.summary, place_and_rule);
    expect_text(text.data, report.messages, message);

    vlk_error error;
    cr_expect_null(vlk_read(text.data, text.size, &(vlk_options){.name = "f"}, &error));
    expect_text(text.data, error.message, message);
}

Test(syntax_error, empty_file)
{
    expect_error(VLK_LITERAL(""), "1:1 empty-file", "the file is empty",
                 "a document is one value, such as {}");
}

Test(syntax_error, text_after_the_root)
{
    expect_error(VLK_LITERAL("[1]\n[2]\n"), "2:1 after-root",
                 "found [ after the end of the document",
                 "a file holds one value; remove this, or a closer that came too early");
}

Test(syntax_error, pairs_without_a_root)
{
    expect_error(VLK_LITERAL(":Hp: 1\n:Mp: 2\n"), "1:1 missing-root",
                 "found :Hp: outside any object",
                 "put the file's entries between { and }, each as :Name: value");
}

Test(syntax_error, string_never_closed)
{
    expect_error(VLK_LITERAL("{\n  :Name: \"Ada\n  :Hp: 1\n}"), "2:10 unclosed-string",
                 "this string is never closed", "end it with \" on this line; \\n is a line break");
}

Test(syntax_error, string_closed_by_a_curly_quote)
{
    expect_error(VLK_LITERAL("{\n  :Name: \"Ada”\n}"), "2:10 unclosed-string",
                 "this string is never closed", "a curly quote does not end it; write \"");
}

Test(syntax_error, string_whose_last_quote_is_escaped)
{
    expect_error(VLK_LITERAL("{\n  :Dir: \"maps\\\"\n}"), "2:9 unclosed-string",
                 "this string is never closed",
                 "the backslash escapes its last quote; write \\\\ for a backslash");
}

Test(syntax_error, key_never_closed)
{
    expect_error(VLK_LITERAL("{\n  :Hp 10\n}"), "2:3 unclosed-key", "this key is never closed",
                 "end it with a colon: :Hp:");
}

Test(syntax_error, empty_key)
{
    expect_error(VLK_LITERAL("{:: 1}"), "1:2 empty-key", "found ::, a key with nothing in it",
                 "write :Name: or, for the empty key, :\"\":");
}

Test(syntax_error, comment_never_closed)
{
    expect_error(VLK_LITERAL("{\n  /* old\n  :Hp: 1\n}"), "2:3 unclosed-comment",
                 "this comment is never closed", "end it with */");
}

Test(syntax_error, end_inside_a_container)
{
    expect_error(VLK_LITERAL("{\n  :Tags: [\n    1,\n"), "2:10 unclosed-container",
                 "this [ is never closed", "the file ends before its ]");
}

Test(syntax_error, missing_closer_shown_by_indentation)
{
    expect_error(VLK_LITERAL("{\n  :A: {\n    :B: {\n      :C: 1\n  }\n  :D: 2\n}\n"),
                 "1:1 unclosed-container", "this { is never closed",
                 "going by the indentation, the { at 3:9 is the one that lacks a closer");
}

Test(syntax_error, wrong_closer)
{
    expect_error(VLK_LITERAL("{\n  :Tags: [1, 2}\n}"), "2:15 wrong-closer",
                 "found } while the [ at 2:10 is still open", "close it with ]");
}

Test(syntax_error, key_followed_by_a_key)
{
    expect_error(VLK_LITERAL("{\n  :Hp:\n  :Mp: 2\n}"), "2:3 missing-value",
                 "key :Hp: has no value", "write one after it, or remove the key");
}

Test(syntax_error, key_followed_by_a_closer)
{
    expect_error(VLK_LITERAL("{:Hp:}"), "1:2 missing-value", "key :Hp: has no value",
                 "write one after it, or remove the key");
}

Test(syntax_error, missing_opening_brace)
{
    expect_error(VLK_LITERAL("{\n  :A:\n    :B: 1\n  }\n}"), "2:3 missing-value",
                 "key :A: has no value", "write one after it; is a { missing?");
}

Test(syntax_error, key_in_an_array)
{
    expect_error(VLK_LITERAL("[:Hp: 1 :Mp: 2]"), "1:2 key-in-array", "found key :Hp: in a list",
                 "keys go in an object, between { and }");
}

Test(syntax_error, list_in_braces)
{
    expect_error(VLK_LITERAL("{:Size: {4, 3}}"), "1:10 missing-key",
                 "found 4 where a key should be",
                 "write an entry as :Name: value, or put a list between [ and ]");
}

Test(syntax_error, bad_escape)
{
    expect_error(VLK_LITERAL("\"D:\\maps\""), "1:4 bad-escape", "found \\m, which is not an escape",
                 "write \\\\ for a backslash, or use / in a path");
}

Test(syntax_error, escape_in_single_quotes)
{
    expect_error(VLK_LITERAL("'a\\tb'"), "1:3 bad-escape", "found \\t, which is not an escape",
                 "single quotes have only \\' and \\\\; write \\\\ for a backslash");
}

Test(syntax_error, short_unicode_escape)
{
    expect_error(VLK_LITERAL("\"\\u12\""), "1:2 bad-escape", "found \\u, which is not an escape",
                 "\\u needs four hex digits; write \\\\ for a backslash");
}

Test(syntax_error, lone_surrogate)
{
    expect_error(VLK_LITERAL("\"\\uD800!\""), "1:2 bad-escape",
                 "found \\uD800, a surrogate without its other half",
                 "write the character itself, or both halves: \\ud83d\\ude00");
}

Test(syntax_error, latin_1)
{
    expect_error(VLK_LITERAL("\"Gr\366\337e\""), "1:4 invalid-utf8",
                 "found byte 0xF6, which is not valid UTF-8 here", "save the file as UTF-8");
}

Test(syntax_error, control_character)
{
    expect_error(VLK_LITERAL("\"a\007\""), "1:3 control-character",
                 "found control character U+0007",
                 "remove it or, in a double-quoted string, write \\u0007");
}

Test(syntax_error, lone_carriage_return)
{
    expect_error(VLK_LITERAL("[1,\r2]"), "1:4 control-character",
                 "found a carriage return without a line feed", "end lines with LF or CR LF");
}

Test(syntax_error, comment_that_lone_carriage_returns_never_end)
{
    expect_error(VLK_LITERAL("// c\r[1]\r"), "1:5 control-character",
                 "found a carriage return without a line feed", "end lines with LF or CR LF");
}

Test(syntax_error, json_key)
{
    expect_error(VLK_LITERAL("{\"hp\": 1}"), "1:2 foreign-key",
                 "found \"hp\": where a key should be",
                 "a key has a colon on each side: write :hp:");
}

Test(syntax_error, yaml_key)
{
    expect_error(VLK_LITERAL("{\n  Hp: 1\n}"), "2:3 foreign-key", "found Hp: where a key should be",
                 "a key has a colon on each side: write :Hp:");
}

Test(syntax_error, assignment)
{
    expect_error(VLK_LITERAL("{\n  Hp = 1\n}"), "2:3 foreign-key",
                 "found Hp = where a key should be", "a key has a colon on each side: write :Hp:");
}

Test(syntax_error, comma_between_pairs)
{
    expect_error(VLK_LITERAL("{:Hp: 1, :Mp: 2}"), "1:8 stray-comma", "found a comma in an object",
                 "an object has no commas between its entries; remove it");
}

Test(syntax_error, decimal_comma)
{
    expect_error(VLK_LITERAL("{:Mass: 1,5}"), "1:10 stray-comma", "found a comma in an object",
                 "write a fraction as 1.5, and a list as [1, 5]");
}

Test(syntax_error, missing_comma)
{
    expect_error(VLK_LITERAL("[\"a\" \"b\"]"), "1:6 missing-comma",
                 "found \"b\" after another value, with no comma between them", "add a comma");
}

Test(syntax_error, doubled_comma)
{
    expect_error(VLK_LITERAL("[4,, 5]"), "1:4 stray-comma", "found a comma with no value before it",
                 "remove it");
}

Test(syntax_error, float_suffix)
{
    expect_error(VLK_LITERAL("[2.5f]"), "1:2 bad-value",
                 "found 2.5f, which is not a value as it is spelled", "write 2.5");
}

Test(syntax_error, no_digit_before_the_point)
{
    expect_error(VLK_LITERAL("[-.25]"), "1:2 bad-value",
                 "found -.25, which is not a value as it is spelled", "write -0.25");
}

Test(syntax_error, plus_sign)
{
    expect_error(VLK_LITERAL("[+7]"), "1:2 bad-value",
                 "found +7, which is not a value as it is spelled", "write 7");
}

Test(syntax_error, capital_false)
{
    expect_error(VLK_LITERAL("[False]"), "1:2 bad-value",
                 "found False, which is not a value as it is spelled", "write false");
}

Test(syntax_error, unquoted_words)
{
    expect_error(VLK_LITERAL("{:Name: Old Harbour town :Hp: 1}"), "1:9 unquoted-text",
                 "found Old, which is not a number, true, false or null",
                 "put text in quotes: \"Old Harbour town\"");
}

Test(syntax_error, unquoted_address)
{
    expect_error(VLK_LITERAL("{\n  :Site: https://a.example/b\n}"), "2:10 unquoted-text",
                 "found https:, which is not a number, true, false or null",
                 "put text in quotes: \"https://a.example/b\"");
}

Test(syntax_error, unquoted_path)
{
    expect_error(VLK_LITERAL("{:Dir: maps\\old}"), "1:8 unquoted-text",
                 "found maps\\old, which is not a number, true, false or null",
                 "put text in quotes, with \\\\ for each backslash");
}

Test(syntax_error, tuple)
{
    expect_error(VLK_LITERAL("{:At: (1, 2, 3)}"), "1:7 unquoted-text",
                 "found (1, which is not a number, true, false or null",
                 "write a list as [1, 2, 3], a negative number as -1, and text in quotes");
}

Test(syntax_error, apostrophe_in_single_quotes)
{
    expect_error(VLK_LITERAL("{\n  :Say: 'it's late'\n  :Hp: '1'\n}"), "2:13 stray-quote",
                 "found s right after the ' that ends a string",
                 "write \\' for a ' inside the string");
}

Test(syntax_error, quote_in_double_quotes)
{
    expect_error(VLK_LITERAL("[\"say \"go on\" now\"]"), "1:8 stray-quote",
                 "found go right after the \" that ends a string",
                 "write \\\" for a \" inside the string");
}

Test(syntax_error, hash_comment)
{
    expect_error(VLK_LITERAL("{\n  # old value\n}"), "2:3 hash-comment",
                 "found #, which does not start a comment",
                 "start a comment with //, and put text such as \"#FF8800\" in quotes");
}

Test(syntax_error, lua_comment)
{
    expect_error(VLK_LITERAL("{\n  -- old value\n}"), "2:3 missing-key",
                 "found -- where a key should be", "a comment starts with //");
}

Test(syntax_error, curly_quotes)
{
    expect_error(VLK_LITERAL("{:Name: “Old Harbour”}"), "1:9 curly-quotes",
                 "found a curly quote in “Old", "put a string in straight quotes: \"text\"");
}

Test(syntax_error, no_break_space)
{
    expect_error(VLK_LITERAL("{:Hp:\u00A01}"), "1:6 odd-space", "found a no-break space (U+00A0)",
                 "replace it with a plain space");
}

Test(syntax_error, conflict_markers)
{
    expect_error(VLK_LITERAL("[\n<<<<<<< ours\n  1,\n=======\n  2,\n>>>>>>> theirs\n]"),
                 "2:1 merge-conflict", "found a git conflict marker",
                 "resolve the conflict, and remove the marker lines");
}

Test(syntax_error, utf_16)
{
    expect_error(VLK_LITERAL("\377\376[\000]\000"), "1:1 invalid-utf8", "the file is UTF-16",
                 "save it as UTF-8");
}

Test(syntax_error, nul_bytes)
{
    expect_error(VLK_LITERAL("\000\000\000\000\000\000\000\000"), "1:1 control-character",
                 "the file is filled with NUL bytes",
                 "a crash during a save can leave this; restore an earlier copy");
}

Test(syntax_error, git_lfs_pointer)
{
    expect_error(VLK_LITERAL("version https://git-lfs.github.com/spec/v1\nsize 12\n"),
                 "1:1 unquoted-text", "found version, which is not a number, true, false or null",
                 "this is a Git LFS pointer, not the file itself; run git lfs pull");
}

Test(syntax_error, fault_after_a_string_that_spans_lines)
{
    expect_error(VLK_LITERAL("{\n  :A: 'one\n  :B: 'two'\n}"), "3:8 stray-quote",
                 "found two' right after the ' that ends a string",
                 "the string before this opened at 2:7; is its closing ' missing?");
}
