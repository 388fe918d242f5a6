/* What the server does across the files of a project, and with paths, colours and hints. */
#include "../tools/game.h"
#include "client.h"

#include <stdlib.h>
#include <unistd.h>

#define AT(line, character) ":position: {:line: " #line " :character: " #character "}"

static void enter_game(void)
{
    client_enter();
    put_game();
    queue_initialize("{}");
}

TestSuite(projects, .init = enter_game, .fini = client_leave);

static bool is_uri_of(vlk_text uri, const char *name)
{
    return uri.size > strlen(name) && strcmp(uri.data + uri.size - strlen(name), name) == 0;
}

/* The rules of each batch of findings for the file, with a | after each. */
static const char *history_of(const char *name)
{
    static char history[512];
    history[0] = '\0';
    for (size_t i = 0; vlk_valid(received(i)); i++) {
        vlk_value params = vlk_find(received(i), "params");
        size_t size = strlen(history);
        if (is_uri_of(vlk_get_text(vlk_find(params, "uri")), name))
            snprintf(history + size, sizeof history - size, "%s|",
                     each(vlk_find(params, "diagnostics"), "code"));
    }
    return history;
}

Test(projects, a_change_updates_the_files_that_refer_to_it_whether_open_or_not)
{
    put("levels/é hill.vlk", "{:Loot: ['sword']}");
    put("levels/far.vlk", "{:Loot: ['apple']}");
    queue_open("levels/cave.vlk", CAVE);
    queue_open("levels/far.vlk", "{:Loot: ['apple']}");
    queue_open("items/weapons.vlk", WEAPONS);
    queue_change("items/weapons.vlk", "[{:Id: \"sword\" :Name: ");
    queue_change("items/weapons.vlk", "[{:Id: \"blade\"}]");
    queue_change("items/weapons.vlk", "[{:Id: \"blade\" :Name: \"x\"}]");
    queue_close("items/weapons.vlk");
    finish();
    cr_expect_str_eq(history_of("/cave.vlk"), "|dangling-reference dangling-reference ||");
    cr_expect_str_eq(history_of("/%C3%A9%20hill.vlk"), "dangling-reference ||");
    cr_expect_str_eq(history_of("/far.vlk"), "|");
}

Test(projects, a_duplicate_shows_in_both_files_until_it_is_mended)
{
    queue_open("items/food.vlk", "[]");
    queue_open("items/unsaved.vlk", "[{:Id: 'sword'}]");
    queue_change("items/unsaved.vlk", "[{:Id: 'axe'}]");
    finish();
    cr_expect_str_eq(history_of("/unsaved.vlk"), "duplicate-id ||");
    cr_expect_str_eq(history_of("/weapons.vlk"), "duplicate-id ||");
}

Test(projects, definitions_and_references_cross_files)
{
    int definition =
        ask_at_bar("definition", "levels/cave.vlk", "{:Loot: [\"sw|ord\"] :Prices: {:sword: 1}}");
    queue_open("items/weapons.vlk", WEAPONS);
    int references = ask_with("references", "items/weapons.vlk", "{" AT(2, 10) "}");
    int all = ask_with("references", "items/weapons.vlk",
                       "{" AT(2, 10) " :context: {:includeDeclaration: true}}");
    int local = ask_at_bar("definition", "levels/a.vlk", "{:Loot: [] :Rooms: ['a'] :Start: '|a'}");
    int none = ask_at("definition", "items/weapons.vlk", 2, 26);
    finish();
    cr_expect(is_uri_of(vlk_get_text(vlk_find_path(result(definition), "[0].uri")),
                        "/items/weapons.vlk"));
    expect_at(result(definition), "[0].range", RANGE(2, 9, 2, 14));
    cr_expect_str_eq(each(result(references), "range.start.character"), "10 29 ");
    cr_expect_eq(vlk_size(result(all)), 3);
    expect_at(result(local), "[0].range", RANGE(0, 21, 0, 22));
    cr_expect_eq(vlk_size(result(none)), 0);
}

Test(projects, renaming_edits_every_file_in_its_own_style)
{
    put("levels/hill.vlk", "\xEF\xBB\xBF{/*😀*/:Loot: ['sword']}");
    int range = ask_at_bar("prepareRename", "levels/cave.vlk", "{:Loot: [] :Prices: {:sw|ord: 1}}");
    int renamed = ask_with("rename", "levels/cave.vlk", "{" AT(0, 23) " :newName: 'blade'}");
    int taken = ask_with("rename", "levels/cave.vlk", "{" AT(0, 23) " :newName: 'apple'}");
    queue_open("levels/broken.vlk", "{:Loot: ['sword'");
    int blocked = ask_with("rename", "levels/cave.vlk", "{" AT(0, 23) " :newName: 'blade'}");
    finish();
    expect_at(result(range), "range", RANGE(0, 22, 0, 27));
    vlk_value changes = vlk_find(result(renamed), "changes");
    cr_assert_eq(vlk_size(changes), 3);
    for (size_t i = 0; i < 3; i++) {
        vlk_value edits = vlk_at(changes, i);
        if (is_uri_of(vlk_name(edits), "/hill.vlk"))
            expect_at(edits, "[0]", "{:range: " RANGE(0, 15, 0, 22) " :newText: \"'blade'\"}");
        else
            cr_expect_str_eq(each(edits, "newText"),
                             is_uri_of(vlk_name(edits), "/cave.vlk") ? ":blade: " : "\"blade\" ");
    }
    expect_part(text_at(response(taken), "error.message"), "is taken, at items/food.vlk:1");
    expect_part(text_at(response(blocked), "error.message"), "levels/broken.vlk:1:");
}

Test(projects, completion_offers_ids_and_paths)
{
    put("levels/art/map.png", "");
    put("levels/art/notes.txt", "");
    int shared = ask_at_bar("completion", "levels/a.vlk", "{:Loot: [\"|");
    int keys = ask_at_bar("completion", "levels/a.vlk", "{:Prices: {:apple: 1 :|}}");
    int local = ask_at_bar("completion", "levels/a.vlk", "{:Rooms: ['hall', 'den'] :Start: 'h|}");
    int folders = ask_at_bar("completion", "levels/a.vlk", "{:Map: \"|\"}");
    int files = ask_at_bar("completion", "levels/a.vlk", "{:Map: \"art/|\"}");
    finish();
    cr_expect_str_eq(each(result(shared), "label"), "\"apple\" \"sword\" \"nothing\" ");
    cr_expect_str_eq(each(result(keys), "label"), ":sword: ");
    cr_expect_str_eq(each(result(local), "label"), "'hall' 'den' ");
    cr_expect_str_eq(each(vlk_find(result(folders), "items"), "label"), "\"art/\" ");
    cr_expect_str_eq(each(vlk_find(result(files), "items"), "label"), "\"art/map.png\" ");
}

Test(projects, among_many_ids_completion_offers_those_that_start_as_typed)
{
    run("{ echo [; seq 1000 1999 | tr 0-9 a-j | sed \"s/.*/{:Id: '&'},/\"; echo ]; } > "
        "items/many.vlk");
    int some = ask_at_bar("completion", "levels/a.vlk", "{:Loot: [\"bjj|\"]}");
    queue_change("levels/a.vlk", "{:Loot: ['swrod']}");
    finish();
    cr_expect_str_eq(text_at(result(some), "isIncomplete"), "true");
    cr_expect_eq(vlk_size(vlk_find(result(some), "items")), 11);
    expect_part(text_at(published(1), "[0].message"), "did you mean \"sword\"?");
}

Test(projects, workspace_symbols_need_no_open_document)
{
    char here[1024];
    char message[1200];
    converse();
    snprintf(message, sizeof message,
             "{:id: 0 :method: 'initialize' :params: {:rootUri: 'file://%s'}}",
             getcwd(here, sizeof here));
    put("items/more.vlk", "[{:Id: 'a_sword'}, {:Id: 'swordfish'}]");
    queue(message);
    queue("{:id: 5 :method: 'workspace/symbol' :params: {:query: 'Sword'}}");
    finish();
    cr_expect_str_eq(each(result(5), "name"), "sword swordfish a_sword ");
    cr_expect_str_eq(text_at(result(5), "[0].containerName"), "Item");
    expect_at(result(5), "[0].location.range", RANGE(2, 9, 2, 14));
}

Test(projects, paths_are_links_and_colours_are_swatches)
{
    put("levels/map.png", "");
    queue_open("levels/a.vlk",
               "{:Map: \"map.png\" :Tint: [\"#f00\", [0, 1.00, 0.5], \"red\", [1]]}");
    int links = ask("documentLink", "levels/a.vlk");
    int colors = ask("documentColor", "levels/a.vlk");
    int hex = ask_with(
        "colorPresentation", "levels/a.vlk",
        "{:color: {:red: 0 :green: 1 :blue: 0 :alpha: 1} :range: " RANGE(0, 25, 0, 31) "}");
    int list = ask_with(
        "colorPresentation", "levels/a.vlk",
        "{:color: {:red: 0.25 :green: 1 :blue: 0.5 :alpha: 0.5} :range: " RANGE(0, 33, 0, 47) "}");
    finish();
    cr_expect(
        is_uri_of(vlk_get_text(vlk_find_path(result(links), "[0].target")), "/levels/map.png"));
    expect_at(result(links), "[0].range", RANGE(0, 8, 0, 15));
    cr_expect_str_eq(each(result(colors), "color.red"), "1.0 0.0 ");
    cr_expect_str_eq(each(result(colors), "color.blue"), "0.0 0.5 ");
    cr_expect_str_eq(each(result(hex), "textEdit.newText"), "\"#00ff00\" ");
    cr_expect_str_eq(each(result(list), "textEdit.newText"), "[0.25, 1.00, 0.5, 0.5] ");
}

Test(projects, a_default_shows_on_hover_and_an_imported_schema_needs_no_root)
{
    put("schemas/item.vlk",
        "{:Schema: 1 :Import: ['common.vlk'] :Root: {:Mass?: {:$type: 'float' :$default: 2.5}}}");
    int hover = ask_at_bar("hover", "items/a.vlk", "{:Ma|ss: 1}");
    queue_open("schemas/common.vlk", contents("schemas/common.vlk"));
    queue_change("schemas/common.vlk", "{:Schema: 1 :Types: {:A: 'nope'}}");
    finish();
    expect_part(text_at(result(hover), "contents.value"), "Default: 2.5");
    cr_expect_str_eq(history_of("/common.vlk"), "|bad-schema |");
}

Test(projects, a_hint_that_knows_the_answer_is_a_quick_fix)
{
    static const char *const cases[][2] = {
        {"{:Loot: ['swrod']}", "{:Loot: ['sword']}"},
        {"{:Lot: [] /* a */}", "{:Loot: [] /* a */}"},
        {"{:Loot: [] :Prices: {:appel: 1}}", "{:Loot: [] :Prices: {:apple: 1}}"},
        {"{:Loot: [\"sword\" \"apple\"]}", "{:Loot: [\"sword\", \"apple\"]}"},
        {"{:Loot: [sword]}", "{:Loot: [\"sword\"]}"},
        {"{Loot: []}", "{:Loot: []}"},
        {"{:Loot: [], :Rooms: []}", "{:Loot: [] :Rooms: []}"},
        {"{:Loot: [] :Rooms: [True]}", "{:Loot: [] :Rooms: [true]}"},
        {"{:Loot: [] :Prices: {:apple: 1,000}}", "{:Loot: [] :Prices: {:apple: 1000}}"},
        {"{:Loot: [] :Map: \"a\\\\b.png\"}", "{:Loot: [] :Map: \"a/b.png\"}"},
        {"{:Loot: ['unheard_of']}", NULL},
    };
    enum {
        COUNT = sizeof cases / sizeof *cases
    };
    int asked[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        queue_open("levels/a.vlk", cases[i][0]);
        asked[i] = ask_with("codeAction", "levels/a.vlk", "{:range: " RANGE(0, 0, 0, 0) "}");
    }
    finish();
    for (size_t i = 0; i < COUNT; i++) {
        vlk_value edit = vlk_at(vlk_at(vlk_find_path(result(asked[i]), "[0].edit.changes"), 0), 0);
        char mended[128];
        snprintf(mended, sizeof mended, "%.*s%s%s",
                 (int)strtol(text_at(edit, "range.start.character"), NULL, 10), cases[i][0],
                 text_at(edit, "newText"),
                 cases[i][0] + strtol(text_at(edit, "range.end.character"), NULL, 10));
        cr_expect_str_eq(mended, cases[i][cases[i][1] != NULL]);
    }
}
