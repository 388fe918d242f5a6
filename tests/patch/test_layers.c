/* A base and its mods as one document: who supplied a Value, in answers and in messages. */
#include "patch/patches.h"

#include <valkor/bind.h>
#include <valkor/schema.h>
#include <valkor/undo.h>

DOCUMENT_SUITE(layers);

#define BASE                                                                                       \
    "{\n"                                                                                          \
    "  :Speed: 1\n"                                                                                \
    "  :Items: [{:Id: \"a\" :Price: 1}]\n"                                                         \
    "}\n"

static char logged[2048];

static void keep_message(void *context, const vlk_finding *finding)
{
    (void)context;
    size_t size = strlen(logged);
    (void)snprintf(logged + size, sizeof logged - size, "%s\n", finding->message);
}

static vlk_log *new_log(void)
{
    static vlk_log log;
    log = (vlk_log){.callback = keep_message};
    logged[0] = '\0';
    return &log;
}

static bool try_layer(const char *name, const char *text)
{
    vlk_doc *patch = read_named(name, text);
    bool done = vlk_add_layer(doc, patch, new_log(), &error);
    vlk_doc_free(patch);
    return done;
}

static void add_layer(const char *name, const char *text)
{
    cr_assert(try_layer(name, text), "%s", error.message);
}

Test(layers, a_program_can_ask_which_layer_set_a_value)
{
    load(BASE);
    cr_assert(vlk_layer_count(doc) == 0 && vlk_layer_of(at("Speed")) == 0);
    add_layer("one.vlk", STEPS("{:Set: \"Speed\" :To: 1}, {:Add: \"Items[+]\" :Value: {:Id: 2}}"));
    add_layer("two.vlk", STEPS("{:Add: \"Items[Id=2].Price\" :Value: 3}"));
    cr_assert_eq(vlk_layer_count(doc), 2);
    cr_assert(vlk_layer_of(at("Speed")) == 1 && vlk_layer_of(at("Items[1].Id")) == 1);
    cr_assert(vlk_layer_of(at("Items[1].Price")) == 2 && vlk_layer_of(at("Items")) == 0);
    cr_assert(vlk_layer_of(at("Items[0].Price")) == 0 && vlk_layer_of(vlk_root(NULL)) == 0);
    expect_text(vlk_layer_name(doc, 0), "f.vlk");
    expect_text(vlk_layer_name(doc, 2), "two.vlk");
    cr_assert(!vlk_layer_name(doc, 3) && !vlk_layer_name(NULL, 0));
    cr_assert(vlk_locate(at("Speed")).column == 21 && vlk_locate_key(at("Speed")).column == 3);
}

Test(layers, the_explorer_names_the_file_that_supplied_the_value)
{
    load(BASE);
    add_layer("one.vlk", STEPS("{:Set: \"Speed\" :To: \"fast\"},\n"
                               "{:Add: \"Items[+]\" :Value: {\n  :Price: 0.5\n}}"));
    vlk_explorer root = vlk_explore(doc, new_log());
    vlk_ex_int(vlk_ex_key(root, "Speed"), 0);
    vlk_ex_int(vlk_ex_path(root, "Items[1].Price"), 0);
    vlk_ex_path(root, "Items[1].Id");
    vlk_ex_int(vlk_ex_path(root, "Items[0].Id"), 0);
    cr_assert(strstr(logged, "one.vlk:2:21: error: {}{Speed} is"), "%s", logged);
    cr_assert(strstr(logged, "one.vlk:4:11: error: {}{Items}[1]{Price} is"), "%s", logged);
    cr_assert(strstr(logged, "one.vlk:3:27: error: {}{Items}[1] did not contain"), "%s", logged);
    cr_assert(strstr(logged, "f.vlk:3:18: error: {}{Items}[0]{Id} is"), "%s", logged);
}

Test(layers, so_does_a_schema_for_keys_values_and_the_first_of_two_ids)
{
    vlk_schema *schema =
        vlk_schema_compile(other("{:Schema: 1 :Root: {:Speed: \"float\" :Items: \"Item[]\"} "
                                 ":Types: {:Item: {:Id: \"id(Item)\" :Price?: \"int32\"}}}")
                               .doc,
                           NULL, NULL);
    cr_assert(schema);
    load(BASE);
    add_layer("one.vlk", STEPS("{:Set: \"Speed\" :To: \"fast\"},\n"
                               "{:Rename: \"Items[0].Price\" :To: \"Prize\"},\n"
                               "{:Add: \"Items[+]\" :Value: {:Id: \"a\"}}"));
    cr_assert(!vlk_validate(vlk_root(doc), schema, NULL, new_log()));
    cr_assert(strstr(logged, "one.vlk:2:21: error: {}{Speed}"), "%s", logged);
    cr_assert(strstr(logged, "one.vlk:3:33: "), "%s", logged);
    cr_assert(strstr(logged, "one.vlk:4:33: ") && strstr(logged, "on line 3 of f.vlk"), "%s",
              logged);
    vlk_schema_free(schema);
}

#define PLAYER(F) F(float, speed, "Speed") F(int32_t, lives, "Lives")
VLK_STRUCT(Player, PLAYER);

Test(layers, and_so_does_binding)
{
    vlk_binder *binder = vlk_binder_new(NULL);
    Player player = {0};
    load("{:Speed: 1 :Lives: 3}");
    add_layer("one.vlk", STEPS("{:Set: \"Speed\" :To: 2}"));
    cr_assert(vlk_bind_load(binder, VLK_TABLE(Player), &player, doc, new_log()), "%s", logged);
    cr_assert(player.speed == 2 && player.lives == 3);
    add_layer("two.vlk", STEPS("{:Set: \"Lives\" :To: 0.5}"));
    cr_assert(!vlk_bind_load(binder, VLK_TABLE(Player), &player, doc, new_log()));
    cr_assert(strstr(logged, "two.vlk:2:21: error: {}{Lives}"), "%s", logged);
    vlk_bind_free(binder, VLK_TABLE(Player), &player);
    vlk_binder_free(binder);
}

Test(layers, the_later_of_two_wins_with_a_warning)
{
    load(BASE);
    add_layer("one.vlk", STEPS("{:Set: \"Speed\" :To: 2},\n{:Add: \"Mass\" :Value: 1},\n"
                               "{:Set: \"Items[0].Price\" :To: 2}, {:Set: \"Speed\" :To: 2}"));
    expect_text(logged, "");
    add_layer("two.vlk", STEPS("{:Set: \"Speed\" :To: 2},\n{:Add: \"Mass\" :Value: 5},\n"
                               "{:Remove: \"Items[Id=a]\"}"));
    expect_text(logged,
                "two.vlk:2:2: warning: {}{Speed} is also set by one.vlk:4 (both give it the same "
                "value)\n"
                "two.vlk:3:2: warning: {}{Mass} is also set by one.vlk:3 (this step wins)\n"
                "two.vlk:4:2: warning: {}{Items}[0]{Price} is also set by one.vlk:4 (this step "
                "removes it)\n");
    expect_tree("{Speed:2,Items:[],Mass:5}");
}

Test(layers, a_mod_hears_which_other_took_its_target_away)
{
    load(BASE);
    add_layer("one.vlk", STEPS("{:Remove: \"Items[Id=a]\"},\n{:Rename: \"Speed\" :To: \"Pace\"}"));
    cr_assert(!try_layer("two.vlk", STEPS("{:Set: \"Items[Id=a].Price\" :To: 2}")));
    cr_assert(strstr(error.message, "(one.vlk:2 removed it)"), "%s", error.message);
    cr_assert(!try_layer("two.vlk", STEPS("{:Set: \"{Speed}\" :To: 2}")));
    cr_assert(strstr(error.message, "(one.vlk:3 renamed or moved it)"), "%s", error.message);
    add_layer("two.vlk", STEPS("{:Remove: \"Items[Id=a]\"}"));
    cr_assert(strstr(logged, "has [Id=a] also removed by one.vlk:2"), "%s", logged);
    cr_assert_eq(vlk_layer_count(doc), 2);
}

Test(layers, mods_of_one_base_share_elements_that_have_no_id)
{
    const char *base = "[{:X: 1 :Y: 2 :Z: 3 :At: [0, 0]}]";
    vlk_buffer mods[] = {patch_between(base, "[7, {:X: 5 :Y: 2 :Z: 3 :At: [0, 1]}]"),
                         patch_between(base, "[{:X: 1 :Y: 6 :Z: 3 :At: [3, 2]}]")};
    load(base);
    add_layer("one.vlk", mods[0].data);
    add_layer("two.vlk", mods[1].data);
    expect_tree("[7,{X:5,Y:6,Z:3,At:[3,2]}]");
    cr_assert(strstr(logged, "{}[1]{At}[1] is also set") && !strstr(logged, "[0] is"), "%s",
              logged);
    vlk_buffer_free(&mods[0]);
    vlk_buffer_free(&mods[1]);
}

Test(layers, one_that_fails_leaves_no_trace)
{
    load(BASE);
    add_layer("one.vlk", STEPS("{:Set: \"Speed\" :To: 2}"));
    cr_assert(
        !try_layer("two.vlk", STEPS("{:Set: \"Speed\" :To: 3}, {:Add: \"Items\" :Value: 1}")));
    cr_assert(vlk_layer_count(doc) == 1 && vlk_layer_of(at("Speed")) == 1);
    expect_text(vlk_get_text(at("Speed")).data, "2");
}

Test(layers, one_that_fails_in_the_programs_transaction_leaves_the_programs_edits)
{
    load(BASE);
    cr_assert(vlk_doc_begin(doc) && vlk_set_int(at("Speed"), 7));
    cr_assert(!apply_text(STEPS("{:Set: \"Speed\" :To: 3}, {:Add: \"Items\" :Value: 1}")));
    cr_assert(apply_text(STEPS("{:Remove: \"Items\"}")));
    expect_tree("{Speed:7}");
    cr_assert(vlk_doc_rollback(doc));
    expect_save(BASE);
}

Test(layers, one_can_be_undone_and_redone)
{
    load(BASE);
    add_layer("one.vlk", STEPS("{:Set: \"Speed\" :To: 2}"));
    cr_assert(vlk_doc_begin(doc));
    add_layer("two.vlk", STEPS("{:Set: \"Speed\" :To: 3}, {:Add: \"Mass\" :Value: 1}"));
    cr_assert(vlk_doc_commit(doc) && vlk_doc_undo(doc));
    cr_assert(vlk_layer_count(doc) == 1 && vlk_layer_of(at("Speed")) == 1);
    cr_assert(vlk_doc_redo(doc) && vlk_layer_of(at("Speed")) == 2 && vlk_layer_of(at("Mass")) == 2);
    cr_assert(vlk_doc_undo(doc));
    add_layer("three.vlk", STEPS("{:Set: \"Speed\" :To: 4}"));
    cr_assert(strstr(logged, "also set by one.vlk"), "%s", logged);
    expect_text(vlk_layer_name(doc, vlk_layer_of(at("Speed"))), "three.vlk");
    cr_assert_eq(vlk_layer_count(doc), 2);
}

Test(layers, trying_one_and_rolling_it_back_does_not_grow_the_document)
{
    load(BASE);
    size_t settled = 0;
    for (int round = 0; round < 200; round++) {
        cr_assert(vlk_doc_begin(doc));
        add_layer("one.vlk", STEPS("{:Set: \"Speed\" :To: 3}, {:Add: \"Mass\" :Value: [1]}"));
        cr_assert(vlk_doc_rollback(doc));
        settled = round == 10 ? heap.live : settled;
    }
    cr_assert_eq(heap.live, settled);
    expect_save(BASE);
}

Test(layers, are_read_from_their_files)
{
#define FROZEN SOURCE_ROOT "/tests/release/patches/1/"
    const char *const mods[] = {FROZEN "written.patch.vlk", FROZEN "absent.vlk"};
    vlk_doc *read = vlk_read_layers(FROZEN "written.before.vlk", mods, 1, NULL, NULL, &error);
    cr_assert(read, "%s", error.message);
    expect_text(vlk_layer_name(read, 1), mods[0]);
    vlk_doc_free(read);
    cr_assert(!vlk_read_layers(FROZEN "written.before.vlk", mods, 2, NULL, NULL, &error));
    cr_assert(error.code == VLK_ERROR_IO && strstr(error.message, "absent.vlk"));
    cr_assert(!vlk_read_layers(mods[0], NULL, 1, NULL, NULL, &error));
}
