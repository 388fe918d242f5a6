#include "shell.h"

TOOL_SUITE(get);
TOOL_SUITE(set);

#define LEVEL "{ :Name: \"Harbour\\tEast\"\r\n  :Crate: {:Mass: '20' :Size: [1,2]} :a.b: 3 }"

Test(get, prints_a_true_value_as_plain_text_and_a_container_formatted)
{
    put("a.vlk", LEVEL);
    expect_output("vlk get a.vlk Name", 0, "Harbour\tEast\n");
    expect_output("vlk get - '{}{Crate}{Size}[1]' < a.vlk", 0, "2\n");
    expect_output("vlk get a.vlk '{\"a.b\"}'", 0, "3\n");
    expect_output("vlk get a.vlk Crate", 0, "{\n  :Mass: '20'\n  :Size: [1, 2]\n}\n");
}

Test(get, reads_and_prints_json)
{
    put("a.json", "{\"A\": [\"x\"]}");
    expect_output("vlk get a.json 'A[0]'", 0, "x\n");
    expect_output("vlk get --json a.json 'A[0]'", 0, "\"x\"\n");
}

Test(get, tells_a_missing_value_from_a_malformed_path)
{
    put("a.vlk", LEVEL);
    expect_refusal("vlk get a.vlk Crate.Mas", 1, "a.vlk:2:11: error: {}{Crate} did not contain");
    expect_refusal("vlk get a.vlk Crate.Mas", 1, ":Mass:");
    expect_refusal("vlk get a.vlk 'Crate['", 2, "not a path");
}

Test(get, spells_out_control_characters_on_a_terminal_only)
{
    put("a.vlk", "{:A: \"\\u001b[2J\" :B: [\"\xC2\x9B\"]}");
    expect_output("vlk get a.vlk A", 0, "\x1B[2J\n");
    const char *shown = run_on_terminal("vlk get a.vlk A; vlk get a.vlk B").out;
    expect_part(shown, "\\x1B[2J");
    cr_expect(!strchr(shown, '\x1B') && !strstr(shown, "\xC2\x9B"));
}

static void expect_set(const char *before, const char *arguments, const char *after)
{
    char command[256];
    snprintf(command, sizeof command, "vlk set a.vlk %s", arguments);
    put("a.vlk", before);
    expect_output(command, 0, "");
    cr_expect_str_eq(contents("a.vlk"), after, "%s gave %s", command, contents("a.vlk"));
}

Test(set, changes_no_other_byte_of_a_file_laid_out_by_hand)
{
    expect_set("\xEF\xBB\xBF<\t:A:/* a */ [ 1 ,2,\r\n 3 ] // b\r\n>", "'A[1]' -9.80",
               "\xEF\xBB\xBF<\t:A:/* a */ [ 1 ,-9.80,\r\n 3 ] // b\r\n>");
    expect_set("{ :A: 1 /* a */ :B: 2 }", "A '[1,2]'", "{ :A: [1, 2] /* a */ :B: 2 }");
    expect_set("{ :A: [1,\n2] :B: 2 }", "A 'two words'", "{ :A: \"two words\" :B: 2 }");
}

Test(set, keeps_the_quoting_of_the_value)
{
    expect_set("{:A: '1' :B: '2'}", "B 2.5", "{:A: '1' :B: '2.5'}");
    expect_set("{:A: '1' :B: '2'}", "B \"it's\"", "{:A: '1' :B: 'it\\'s'}");
    expect_set("{:A: '1' :B: '0'}", "B true", "{:A: '1' :B: '1'}");
    expect_set("{:A: '1' :B: []}", "B '[1, 2]'", "{:A: '1' :B: ['1', '2']}");
    expect_set("{:A: '1' :B: 2}", "B 3", "{:A: '1' :B: 3}");
    expect_set("{:A: 1 :B: '2'}", "B 3", "{:A: 1 :B: '3'}");
    expect_set("{:A: \"x\"}", "A 12", "{:A: \"12\"}");
}

Test(set, takes_the_value_as_valkor_or_as_text)
{
    expect_set("{:A: \"x\"}", "A null", "{:A: null}");
    expect_set("{:A: \"x\"}", "A --value 12", "{:A: 12}");
    expect_set("{:A: \"x\"}", "A '[draft] one'", "{:A: \"[draft] one\"}");
    expect_set("{:A: 1}", "A --text 1", "{:A: \"1\"}");
    expect_set("{:A: 1}", "A '\"a\\n\"'", "{:A: \"a\\n\"}");
    expect_set("{:A: \"x\"}", "A '1 // 2'", "{:A: \"1 // 2\"}");
    expect_set("{:A: null}", "A ''", "{:A: \"\"}");
    expect_set("{:A: null}", "A -- --help", "{:A: \"--help\"}");
}

Test(set, refuses_a_typo_that_would_become_text)
{
    static const char text[] = "{:Hp: 100 :On: true :Old: '7' :At: [1, 2] :None: null}";
    static const char *const typos[] = {"Hp 12O",  "Hp .5",  "Hp -.5", "Hp 5.",
                                        "Hp +5",   "Hp ''",  "Hp ten", "Hp ' 5'",
                                        "On True", "Old 1O", "At 3,4", "None .5"};
    put("a.vlk", text);
    for (size_t i = 0; i < sizeof typos / sizeof *typos; i++) {
        char command[64];
        snprintf(command, sizeof command, "vlk set a.vlk %s", typos[i]);
        expect_refusal(command, 2, "for text, give --text");
    }
    expect_refusal("vlk set a.vlk Hp 1,000", 2, "thousands separator");
    expect_refusal("vlk set a.vlk At '[5, 1,000]'", 2, "thousands separator");
    expect_refusal("vlk set a.vlk On yes", 2, "write true or false");
    cr_expect_str_eq(contents("a.vlk"), text);
    expect_set("{:Hp: 100}", "Hp --text 12O", "{:Hp: \"12O\"}");
}

Test(set, keeps_hex_as_hex)
{
    expect_set("{:A: 0xFF}", "A 171", "{:A: 0xAB}");
    expect_set("{:A: 0xFF}", "A --value 171", "{:A: 171}");
    expect_set("{:A: 0xFF}", "A -1", "{:A: -1}");
    expect_set("{:A: 0xFF}", "A 99999999999999999999", "{:A: 99999999999999999999}");
    expect_set("{:A: 255}", "A 0xab", "{:A: 0xab}");
}

Test(set, writers_at_once_all_succeed_and_lose_nothing)
{
    put("a.vlk", "[0,0,0,0,0,0,0,0,0,0,0,0]");
    expect_output("for i in 0 1 2 3 4 5 6 7 8 9 10 11; do"
                  "  (vlk set a.vlk \"[$i]\" $i || echo failed) &"
                  "  (vlkfmt -w --indent $((i + 1)) a.vlk || echo failed) &"
                  "done; wait; tr -d ' \\n' < a.vlk | sed 's/,]/]/'",
                  0, "[0,1,2,3,4,5,6,7,8,9,10,11]");
}

Test(set, filters_standard_input)
{
    expect_output("echo '{:A:1}' | vlk set - A -inf", 0, "{:A:-inf}\n");
}

Test(set, does_not_touch_a_file_that_would_not_change)
{
    put("a.vlk", UNTIDY);
    expect_output("ln a.vlk link && vlk set a.vlk A 1 && test a.vlk -ef link", 0, "");
}

Test(set, leaves_the_file_alone_when_it_refuses)
{
    put("a.vlk", "{:A: '1' :B: [2]}");
    put("a.json", "{\"A\": 1}");
    put("bad.vlk", INVALID);
    expect_refusal("vlk set a.vlk C 1", 1, "did not contain Pair with key :C:");
    expect_refusal("vlk set a.vlk B '[1, 2'", 2, "--text");
    expect_refusal("vlk set a.vlk A --value word", 2, "VALUE:1:1: error");
    expect_refusal("vlk set a.vlk A null", 1, "cannot hold null");
    expect_refusal("vlk set a.vlk A \"$(printf '\\377')\"", 1, "UTF-8");
    expect_refusal("vlk set a.json A 2", 2, "only Valkor text");
    expect_refusal("vlk set bad.vlk '[0]' 2", 1, "bad.vlk:1:4: error");
    expect_refusal("vlk set absent.vlk A 2", 2, "absent.vlk");
    cr_expect_str_eq(contents("a.vlk"), "{:A: '1' :B: [2]}");
}
