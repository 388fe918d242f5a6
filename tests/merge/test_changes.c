#include "expect.h"

static void record_change(void *context, const vlk_change *change)
{
    char before[64];
    char after[64];
    char line[160];
    vlk_path(change->before, before, sizeof before);
    vlk_path(change->after, after, sizeof after);
    snprintf(line, sizeof line, "%c%s%s ", "+-~>/"[change->kind], before, after);
    append_text(context, vlk__text(line));
}

static void expect_changes(const char *before, const char *after, bool exact, const char *changes)
{
    vlk_doc *a = vlk_read(before, strlen(before), NULL, NULL);
    vlk_doc *b = vlk_read(after, strlen(after), NULL, NULL);
    vlk_buffer recorded = {0};
    vlk_diff_options options = {.callback = record_change, .context = &recorded, .exact = exact};
    cr_expect(vlk_diff(vlk_root(a), vlk_root(b), &options, NULL, NULL));
    cr_expect_str_eq(buffer_text(&recorded).data, changes, "%s to %s gave %s", before, after,
                     buffer_text(&recorded).data);
    vlk_buffer_free(&recorded);
    vlk_doc_free(a);
    vlk_doc_free(b);
}

Test(changes, come_in_reading_order_with_both_paths)
{
    expect_changes("{:A: 1 :B: {:C: 2} :D: 3}", "{:B: {:C: 5} :E: 4 :D: 3}", false,
                   "-{}{A} ~{}{B}{C}{}{B}{C} +{}{E} ");
    expect_changes("{:A: [1]}", "{:A: {:B: 1}}", false, "~{}{A}{}{A} ");
    expect_changes("{:A: null}", "{:A: \"null\"}", false, "~{}{A}{}{A} ");
}

Test(changes, follow_an_element_that_moved)
{
    expect_changes("{:L: [{:Id: 1}, {:Id: 2}, {:Id: 3 :X: 0}]}",
                   "{:L: [{:Id: 3 :X: 1}, {:Id: 1}, {:Id: 2}]}", false,
                   ">{}{L}[2]{}{L}[0] ~{}{L}[2]{X}{}{L}[0]{X} ");
    expect_changes("{:L: [1, 1, 2, 2]}", "{:L: [0, 1, 1, 2, 2]}", false, "+{}{L}[0] ");
}

Test(changes, never_move_an_item_to_its_own_index)
{
    expect_changes("{:L: ['a', 'b', 'c']}", "{:L: ['c', 'b', 'a']}", false,
                   ">{}{L}[2]{}{L}[0] >{}{L}[0]{}{L}[2] ");
    expect_changes("{:X: 0 :A: 1 :B: 2}", "{:B: 2 :A: 1 :Y: 3}", false,
                   "-{}{X} >{}{B}{}{B} +{}{Y} ");
}

Test(changes, leave_out_spelling_and_comments_unless_exact)
{
    const char *before = "{:A: 1 :B: {} :C: 2 :D: [3]}";
    const char *after = "<\n:A: '1'\n:B: []\n// c\n:C: 2\n:D: [3\n// d\n]>";
    expect_changes(before, after, false, "");
    expect_changes(before, after, true, "~{}{A}{}{A} ~{}{B}{}{B} /{}{C}{}{C} /{}{D}{}{D} ");
    expect_changes("/* a\n b */ 1", "/* a\r\n b */\r\n1", true, "");
}

Test(changes, see_edits_and_refuse_an_invalid_handle)
{
    vlk_doc *doc = vlk_read("[[1], [1]]", 10, NULL, NULL);
    vlk_value first = vlk_at(vlk_root(doc), 0);
    vlk_value second = vlk_at(vlk_root(doc), 1);
    size_t count = 1;
    cr_expect(vlk_diff(first, second, NULL, &count, NULL) && count == 0);
    vlk_set_int(vlk_push(second), 2);
    cr_expect(vlk_diff(first, second, NULL, &count, NULL) && count == 1);
    vlk_error error;
    cr_expect_not(vlk_diff(first, vlk_at(second, 9), NULL, &count, &error));
    cr_expect_eq(error.code, VLK_ERROR_ARGUMENT);
    vlk_doc_free(doc);
}
