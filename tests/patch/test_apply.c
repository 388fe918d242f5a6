/* Patches as a person writes them: each action, and each mistake. */
#include "patch/patches.h"

DOCUMENT_SUITE(apply);

#define SHOP                                                                                       \
    "{\n"                                                                                          \
    "  :Items: [\n"                                                                                \
    "    {:Id: \"sword\" :Price: 100}, // sharp\n"                                                 \
    "    {:Id: \"club\"  :Price: 0x10},\n"                                                         \
    "  ]\n"                                                                                        \
    "  :Stock: []\n"                                                                               \
    "}\n"

Test(apply, a_set_changes_no_other_byte)
{
    expect_patched(SHOP, STEPS("{:Set: \"Items[Id=sword].Price\" :To: 120} // dearer\n"),
                   "{\n"
                   "  :Items: [\n"
                   "    {:Id: \"sword\" :Price: 120}, // sharp\n"
                   "    {:Id: \"club\"  :Price: 0x10},\n"
                   "  ]\n"
                   "  :Stock: []\n"
                   "}\n");
}

Test(apply, a_set_of_a_container_keeps_the_comments_of_what_stays_and_takes_the_exact_text)
{
    expect_patched("{\n  :A: 1.0 // one\n  :B: 2\n}\n",
                   STEPS("{:Set: \"{}\" :To: {:A: 1 :C: [3]}}"),
                   "{\n  :A: 1 // one\n  :C: [3]\n}\n");
}

static void expect_result(const char *before, const char *patch, const char *tree)
{
    load(before);
    cr_assert(apply_text(patch), "%s\n%s", patch, error.message);
    written(NULL);
    expect_tree(tree);
}

Test(apply, adds_at_the_end_or_next_to_a_neighbour)
{
    expect_result("{:A: 1 :B: [{:Id: 1}]}",
                  STEPS("{:Add: \"Z\" :Value: 26}, {:Add: \"M\" :Value: 13 :After: \"A\"},"
                        "{:Add: \"N\" :Value: 14 :Before: \"Gone\"},"
                        "{:Add: \"B[Id=2]\" :Value: {:Id: 2} :Before: \"[Id=1]\"},"
                        "{:Add: \"B[+]\" :Value: 3 :Before: \"[0]\"}, {:Add: \"B[+]\" :Value: 4}"),
                  "{A:1,M:13,B:[{Id:2},3,{Id:1},4],Z:26,N:14}");
}

Test(apply, paths_name_what_was_there_before_the_patch)
{
    expect_result("[10, 11, 12, 13]",
                  STEPS("{:Remove: \"[0]\"}, {:Remove: \"[1]\"}, {:Set: \"[2]\" :To: 0},"
                        "{:Add: \"[+]\" :Value: 5 :After: \"[0]\"}"),
                  "[5,0,13]");
    expect_result("{:A: {:X: 1} :B: 2}",
                  STEPS("{:Remove: \"B\"}, {:Rename: \"A\" :To: \"B\"}, {:Set: \"A.X\" :To: 5}"),
                  "{B:{X:5}}");
}

Test(apply, a_move_takes_the_comments_and_the_handle_along)
{
    load(SHOP);
    vlk_value sword = at("Items[0]");
    cr_assert(apply_text(STEPS("{:Move: \"Items[Id=sword]\" :Into: \"Stock\"},"
                               "{:Move: \"Items[Id=club].Price\" :Into: \"{}\" :As: \"Tax\" "
                               ":Before: \"Stock\"}")),
              "%s", error.message);
    expect_tree("{Items:[{Id:\"club\"}],Tax:0x10,Stock:[{Id:\"sword\",Price:100}]}");
    cr_assert(vlk_same(sword, at("Stock[0]")));
    expect_text(comment_at(sword, VLK_COMMENT_AFTER), "sharp");
}

Test(apply, one_step_can_edit_many)
{
    const char *list = "[{:K: \"a\" :N: 1}, {:K: \"b\"}, {:K: \"a\" :N: 3}]";
    expect_result(list, STEPS("{:Set: \"[*].N\" :To: 0}"),
                  "[{K:\"a\",N:0},{K:\"b\"},{K:\"a\",N:0}]");
    expect_result(list, STEPS("{:Remove: \"[K=a]\" :All: true}"), "[{K:\"b\"}]");
    expect_refused(list, STEPS("{:Remove: \"[K=a]\"}"), "more than one item that [K=a] could mean");
}

Test(apply, a_label_stands_for_a_path_and_paths_start_at_the_target)
{
    load("{:A: {:B: {:C: 1}}}");
    vlk_doc *patch = read_named(
        "mod.vlk", STEPS("{:Find: \"B\" :As: \"b\"}, {:In: \"b\" :Set: \"C\" :Was: 1 :To: 2}"));
    cr_assert(vlk_apply_patch(at("A"), patch, &error), "%s", error.message);
    vlk_doc_free(patch);
    expect_save("{:A: {:B: {:C: 2}}}");
}

Test(apply, values_take_the_style_of_the_target)
{
    expect_patched("{:A: '1' :B: '2'}", STEPS("{:Set: \"A\" :To: false}, {:Set: \"B\" :To: \"x\"}"),
                   "{:A: '0' :B: 'x'}");
    expect_refused("{:A: '1'}", STEPS("{:Set: \"A\" :To: null}"),
                   "mod.vlk:2:2: error: {}{A}: the Varkor style cannot hold null");
}

Test(apply, a_target_that_is_gone_is_an_error_at_its_line_with_a_suggestion)
{
    expect_refused(SHOP, STEPS("{:Remove: \"Stock\"},\n{:Set: \"Items[Id=swrod].Price\" :To: 1}"),
                   "mod.vlk:3:2: error: {}{Items} has nothing at [Id=swrod] (did you mean sword?)");
    cr_assert(error.code == VLK_ERROR_MISSING && error.line == 3 && error.column == 2);
    expect_refused(SHOP, STEPS("{:Remove: \"Items[0].Prize\"}"), "(did you mean Price?)");
    expect_refused(SHOP, STEPS("{:Set: \"Weather\" :To: 1}"), "(a new key needs :Add:)");
    expect_refused(SHOP, STEPS("{:Remove: \"Items[2]\"}"), "(it has 2 items)");
    expect_refused(SHOP, STEPS("{:Remove: \"Stock[*]\"}"), "has nothing at [*]");
}

Test(apply, a_step_that_fails_takes_back_those_before_it)
{
    static const char *const cases[][2] = {
        {"{:Add: \"Stock\" :Value: 1}", "has Stock already (to add to that list"},
        {"{:Add: \"Items[Id=club]\" :Value: {:Id: \"club\"}}", "has [Id=club] already"},
        {"{:Add: \"Items[Id=axe]\" :Value: {:Id: \"ax\"}}", "is not one that [Id=axe] names"},
        {"{:Add: \"Items.Axe\" :Value: 1}", "is a list, whose elements have no keys"},
        {"{:Add: \"[+]\" :Value: 1}", "is an object, whose items need keys"},
        {"{:Add: \"Items[1].Id.X\" :Value: 1}", "is a single value"},
        {"{:Add: \"Items[+]\" :Value: 1 :After: \"[Id=axe]\"}", "has nothing at [Id=axe]"},
        {"{:Rename: \"Stock\" :To: \"Items\"}", "has :Items: already"},
        {"{:Rename: \"Items[1]\" :To: \"X\"}", "is a list"},
        {"{:Set: \"Items[0].Price\" :To: 1}", "an earlier step removed"},
        {"{:Set: \"Items[1].Id\" :Was: \"axe\" :To: 1}", "is club, and not axe as :Was: expects"},
        {"{:Move: \"Items\" :Into: \"Items[1]\"}", "cannot move into itself"},
        {"{:Move: \"Items[1]\" :Into: \"{}\"}", "give it one with :As:"},
        {"{:Move: \"Items[1]\" :After: \"[1]\"}", "next to itself"},
        {"{:Move: \"Items[*]\"}", "must lead to one value"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        test_text patch = {0};
        append(&patch, STEPS("{:Remove: \"Items[0]\"}, {:Set: \"Items[1].Price\" :To: 7},\n%s"),
               cases[i][0]);
        expect_refused(SHOP, patch.data, cases[i][1]);
        cr_assert_eq(error.line, 3, "%s", error.message);
        free(patch.data);
    }
}

Test(apply, every_mistake_in_the_format_is_named)
{
    static const char *const cases[][2] = {
        {"[]", "this is not a patch"},
        {"{:Patch: 0 :Steps: []}", "is not the number of a version"},
        {"{:Patch: 1}", "has no list of :Steps:"},
        {"{:Patch: 1 :Step: []}", "did you mean :Steps:?"},
        {STEPS("1"), "a step is an object"},
        {STEPS("{:set: \"A\" :To: 1}"), "did you mean :Set:?"},
        {STEPS("{:Set: \"A\"}"), "the step has no :To:"},
        {STEPS("{:Set: \"A\" :Value: 1}"), ":Value: does not go with this action"},
        {STEPS("{:Remove: \"A\" :Remove: \"B\"}"), "is given twice"},
        {STEPS("{:Remove: \"A\" :Move: \"B\"}"), "is a second action"},
        {STEPS("{:Remove: [\"A\"]}"), "is not text"},
        {STEPS("{:Remove: \"\"}"), "is an empty path"},
        {STEPS("{:Remove: \"{}\"}"), "needs the path of an item"},
        {STEPS("{:Remove: \"A[1#abc]\"}"), "cannot be read from '[1#abc]' on"},
        {STEPS("{:Remove: \"A[+]\"}"), "has [+]"},
        {STEPS("{:Remove: \"A\" :All: 2}"), "neither true nor false"},
        {STEPS("{:Add: \"A[0]\" :Value: 1}"), "must end in a key, an id or [+]"},
        {STEPS("{:Add: \"{}\" :Value: 1}"), "must end in a key, an id or [+]"},
        {STEPS("{:Move: \"A\" :Before: \"B.C\"}"), "must name one neighbour"},
        {STEPS("{:Move: \"A\" :Before: \"B\" :After: \"B\"}"), "does not go with :Before:"},
        {STEPS("{:In: \"x\" :Remove: \"A\"}"), "no step above has :Find:"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refused("{:A: [1] :B: 2}", cases[i][0], cases[i][1]);
        cr_assert(error.code == VLK_ERROR_CONTENT && error.line > 0, "%s", error.message);
    }
    expect_refused("1", "{:Patch: 2 :Later: 1}", "mod.vlk:1:2: error: this patch is of version 2");
    cr_assert_eq(error.code, VLK_ERROR_VERSION);
}

Test(apply, refuses_what_it_cannot_edit)
{
    load(STEPS(""));
    cr_assert(!vlk_apply_patch(vlk_root(doc), doc, &error) && error.code == VLK_ERROR_ARGUMENT);
    cr_assert(!vlk_apply_patch(vlk_root(doc), NULL, NULL));
    cr_assert(!vlk_add_layer(NULL, doc, NULL, &error) && error.code == VLK_ERROR_ARGUMENT);
    vlk_buffer bytes = {0};
    cr_assert(vlk_write(doc, &bytes, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    vlk_doc *opened = vlk_open(bytes.data, bytes.size, VLK_VERIFIED, NULL, NULL);
    cr_assert(!vlk_add_layer(opened, doc, NULL, &error) && strstr(error.message, "in place"));
    vlk_doc_free(opened);
    vlk_buffer_free(&bytes);
}

Test(apply, a_lookup_finds_the_first_of_duplicates_that_changed_places)
{
    test_text text = {0};
    append(&text, "{:D: 1 ");
    for (int i = 0; i < 100; i++)
        append(&text, ":K%d: 0 ", i);
    append(&text, ":D: 2}");
    load(text.data);
    free(text.data);
    cr_assert(apply_text(STEPS("{:Move: \"D\"}")), "%s", error.message);
    expect_text(vlk_get_text(at("D")).data, "2");
}
