/* vlk add and vlk rm, on one file. */
#include "shell.h"

TOOL_SUITE(add);
TOOL_SUITE(rm);

static void expect_edit(const char *before, const char *command, const char *after)
{
    put("a.vlk", before);
    expect_output(command, 0, "");
    cr_expect_str_eq(contents("a.vlk"), after, "%s gave %s", command, contents("a.vlk"));
}

static void expect_no_edit(const char *text, const char *command, int status, const char *words)
{
    put("a.vlk", text);
    expect_refusal(command, status, words);
    cr_expect_str_eq(contents("a.vlk"), text);
}

Test(add, adds_a_new_key_to_each_selected_object)
{
    expect_edit("{\r\n  :A: 1 // a\r\n}", "vlk add a.vlk B 'two words'",
                "{\r\n  :A: 1 // a\r\n  :B: \"two words\"\r\n}");
    expect_edit("[{:A: 1}, 5, {:A: 2}]", "vlk add a.vlk '[*].B' 3",
                "[{:A: 1 :B: 3}, 5, {:A: 2 :B: 3}]");
    expect_edit("{:A: '1'}", "vlk add a.vlk '\"b\\u002Ec\"' true", "{:A: '1' :b.c: '1'}");
    expect_edit("[{:A: 1}, {:B: 2}]", "vlk add --if-missing a.vlk '[*].B' 3",
                "[{:A: 1 :B: 3}, {:B: 2}]");
    expect_edit("[{:Id: 1}, {:Id: 2}]", "vlk add a.vlk '[Id=2]' '{:A: 1 :B: 2}'",
                "[{:Id: 1}, {:Id: 2 :A: 1 :B: 2}]");
}

Test(add, appends_and_inserts_elements)
{
    expect_edit("{:L: [\n  {:Id: 1}, // one\n]}", "vlk add a.vlk L '{:Id: 2}'",
                "{:L: [\n  {:Id: 1}, // one\n  {:Id: 2},\n]}");
    expect_edit("[1, 2]", "vlk add a.vlk '[0]' 0", "[0, 1, 2]");
    expect_edit("[1, 2]", "vlk add a.vlk '[2]' 3", "[1, 2, 3]");
    expect_edit("[[1, 2]]", "vlk add a.vlk '[0]' '[3, 4]'", "[[3, 4], [1, 2]]");
    expect_edit("[[1, 2]]", "vlk add a.vlk '[0][+]' 3", "[[1, 2, 3]]");
    expect_edit("[1, 3]", "vlk add --before a.vlk '[=3]' 2", "[1, 2, 3]");
    expect_edit("[{:T: [1]}, {:A: 1}]", "vlk add a.vlk '[*].T[+]' 2", "[{:T: [1, 2]}, {:A: 1}]");
}

Test(add, spells_an_element_like_the_others)
{
    expect_edit("[\"a\"]", "vlk add a.vlk {} 12", "[\"a\", \"12\"]");
    expect_edit("[1, \"a\"]", "vlk add a.vlk {} 12", "[1, \"a\", 12]");
    expect_no_edit("[1, 2]", "vlk add a.vlk {} 12O", 2, "for text, give --text");
}

Test(add, replaces_nothing_and_does_not_guess)
{
    expect_no_edit("[{:B: 1}, {:A: 1}]", "vlk add a.vlk '[*].A' 2", 1,
                   "a.vlk:1:16: error: {}[1]{A} is there already");
    expect_no_edit("{:A: {:B: 1}}", "vlk add a.vlk A '{:C: 1 :B: 2}'", 1, "is there already");
    expect_no_edit("[{:T: [1]}, {:A: 1}]", "vlk add a.vlk '[*].T' 2", 1, "in some places");
    expect_no_edit("[[1, 2]]", "vlk add a.vlk '[0]' 3", 1, "into it or before it");
    expect_no_edit("{:T: [1]}", "vlk add a.vlk T '[1]'", 1, "a list within it");
    expect_no_edit("{:A: '1' :T: {}}", "vlk add a.vlk T '{:A: 1}'", 1, "a list or an object");
    expect_no_edit("[1, 1]", "vlk add --before a.vlk '[=1]' 0", 1, "second element");
}

Test(add, says_where_the_path_ends)
{
    expect_no_edit("{:Stats: {}}", "vlk add a.vlk Stat.A 1", 1, "did you mean :Stats:?");
    expect_no_edit("{:A: 1}", "vlk add a.vlk A.B 1", 1, "{}{A} is a TrueValue");
    expect_no_edit("{:A: 1}", "vlk add a.vlk 'A[+]' 1", 1, "is not a list");
    expect_no_edit("{:A: 1}", "vlk add --before a.vlk A 1", 1, "is not in a list");
    expect_no_edit("[1]", "vlk add a.vlk '[2]' 1", 1, "too short");
    expect_no_edit("{:A: '1'}", "vlk add a.vlk B null", 1, "cannot hold null");
    expect_no_edit("{:A: 1}", "vlk add a.vlk B '[1, 2'", 2, "not valid Valkor");
}

Test(add, packs_new_values_to_the_width_of_the_project)
{
    put(".valkor", "{:Layout: {:Pack: true :Width: 20}}");
    expect_edit("{\n  :L: []\n}\n", "vlk add a.vlk L '{:A: 1}'", "{\n  :L: [{:A: 1}]\n}\n");
    expect_output(
        "vlk add a.vlk L '{:A: 2}' && vlk add a.vlk 'L[0].Name' anchor && vlkfmt --diff a.vlk", 0,
        "");
    cr_expect_str_eq(
        contents("a.vlk"),
        "{\n  :L: [\n    {\n      :A: 1\n      :Name: \"anchor\"\n    },\n    {:A: 2},\n  ]\n}\n");
}

Test(rm, removes_values_with_their_own_comments_only)
{
    expect_edit(
        "[\n  // Weapons\n\n  // old\n  {:Id: \"axe\"}, // blunt\n  // new\n  {:Id: \"bow\"},\n]",
        "vlk rm a.vlk '[Id=axe]'", "[\n  // Weapons\n\n  // new\n  {:Id: \"bow\"},\n]");
    expect_edit("[{:A: 1 :B: 2}, {:B: 3}]", "vlk rm a.vlk '[*].A'", "[{:B: 2}, {:B: 3}]");
    expect_edit("[1, 2, 1, 3, 1]", "vlk rm a.vlk '[=1]'", "[2, 3]");
    expect_edit("[1, 2, 3]", "vlk rm a.vlk '[1]'", "[1, 3]");
    expect_edit("{:L: [1, 2]}", "vlk rm a.vlk 'L[*]'", "{:L: []}");
}

Test(rm, leaves_no_repeat_of_a_key_behind)
{
    expect_edit("{:A: 1 :B: 2 :A: 3}", "vlk rm a.vlk A", "{:B: 2}");
}

Test(rm, refuses_the_root_and_a_path_that_selects_nothing)
{
    expect_no_edit("[1]", "vlk rm a.vlk {}", 2, "the root cannot be removed");
    expect_no_edit("[1]", "vlk rm a.vlk ''", 2, "the root cannot be removed");
    expect_no_edit("[{:Id: \"sword\"}]", "vlk rm a.vlk '[Id=swrod]'", 1, "did you mean sword?");
    expect_no_edit("[{:Id: \"sword\"}]", "vlk rm a.vlk '[id=sword]'", 1, "none has id");
    expect_no_edit("[{:Id: 1}]", "vlk rm a.vlk '[Id!=2]'", 2, "is not a path");
}
