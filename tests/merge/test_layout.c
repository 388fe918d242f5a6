#include "expect.h"

Test(layout, by_hand_survives_their_edits_and_their_formatting)
{
    expect_merge("< :A:1   :T: [ 1,1,1,\n       0,0,0 ] >",
                 "< :A:2   :T: [ 1,1,1,\n       0,0,0 ] >",
                 "{\n  :A: 1\n  :T: [\n    1,\n    1,\n    1,\n    0,\n    7,\n    0,\n  ]\n}\n",
                 "< :A:2   :T: [ 1,1,1,\n       0,7,0 ] >");
}

Test(layout, of_what_they_add_follows_our_indentation_and_line_endings)
{
    expect_merge("{\n  :A: 1\n}\n", "\xEF\xBB\xBF{\r\n\t:A: 2\r\n}",
                 "{\n  :A: 1\n\n  :B: {\n    :C: 'x\n  y'\n  }\n}\n",
                 "\xEF\xBB\xBF{\r\n\t:A: 2\r\n\r\n\t:B: {\r\n\t\t:C: 'x\r\n  y'\r\n\t}\r\n}");
}

Test(layout, keeps_our_habit_for_commas)
{
    expect_merge("[\n 'a'\n]", "[\n 'a',\n 'b'\n]", "[\n 'a',\n 'c',\n]",
                 "[\n 'a',\n 'b',\n 'c'\n]");
    expect_merge("[\n 'a'\n]", "[\n 'a',\n 'b',\n]", "[\n 'a',\n 'c'\n]",
                 "[\n 'a',\n 'b',\n 'c',\n]");
    expect_merge("[ 'a'\n, 'b'\n, 'c'\n]", "[ 'x'\n, 'b'\n, 'c'\n]", "[ 'a'\n, 'b'\n]",
                 "[ 'x'\n, 'b'\n]");
}

Test(layout, stays_formatted_when_an_array_outgrows_its_line)
{
    expect_merge("['b', 'c', 'd', 'e']\n", "['a', 'b', 'c', 'd', 'e']\n",
                 "['b', 'c', 'd', 'e', 'f']\n",
                 "[\n  'a',\n  'b',\n  'c',\n  'd',\n  'e',\n  'f'\n]\n");
}

Test(layout, keeps_their_rows)
{
    expect_merge("{:A: 1 :T: [\n 1, 1,\n 0, 1,\n]}", "{:A: 2 :T: [\n 1, 1,\n 0, 1,\n]}",
                 "{:A: 1 :T: [\n 1, 1, 1,\n 0, 1, 1,\n]}",
                 "{:A: 2 :T: [\n 1, 1, 1,\n 0, 1, 1,\n]}");
    expect_merge("[\n 'a', 'b',\n 'c', 'd',\n]", "[\n 'A', 'b',\n 'c', 'd',\n]",
                 "[\n 'a', 'b',\n 'c', 'd',\n 'e', 'f',\n]",
                 "[\n 'A', 'b',\n 'c', 'd',\n 'e', 'f',\n]");
}

Test(layout, of_an_empty_container_opens_and_closes)
{
    expect_merge("{\n\t:A: {\n\t\t:X: 1\n\t}\n}", "{\n\t:A: {}\n}",
                 "{\n\t:A: {\n\t\t:X: 1\n\t\t:Y: 2\n\t}\n}", "{\n\t:A: {\n\t\t:Y: 2\n\t}\n}");
    expect_merge("{\n :X: 1\n :Y: 2\n}", "{\n :X: 1\n}", "{\n :Y: 2\n}", "{}");
}

Test(layout, gives_a_bare_value_the_space_that_it_needs)
{
    expect_merge("{:A:'1':B:'2'}", "{:A:'1':B:'3'}", "{:A:7 :B:'2'}", "{:A:7 :B:'3'}");
}
