/* Diagnostics, formatting, the outline and folding. */
#include "base/memory.h"
#include "client.h"

#include <unistd.h>

LSP_SUITE(documents);

#define BOM "\xEF\xBB\xBF"

Test(documents, diagnostics_follow_the_text_and_go_with_the_document)
{
    queue_initialize("{}");
    queue_open("a.vlk", "{\n  :A: 1.0f\n  :B: \"C:\\temp\\new\"\n}");
    queue_open("b.vlk", "");
    queue_change("a.vlk", TIDY);
    queue_close("b.vlk");
    finish();
    expect_at(published(0), "[0].range", RANGE(1, 6, 1, 10));
    expect_at(vlk_parent(published(0)), "version", "7");
    expect_part(text_at(published(0), "[0].message"), "1.0f");
    cr_expect_str_eq(each(published(0), "severity"), "1 2 ");
    expect_at(published(1), "[0].range", RANGE(0, 0, 0, 0));
    expect_at(published(2), "", "[]");
    expect_at(published(3), "", "[]");
}

Test(documents, columns_count_what_the_editor_asked_for)
{
    const char *const cases[][2] = {
        {"[]", RANGE(0, 9, 0, 11)},
        {"['utf-7', 'utf-8', 'utf-16']", RANGE(0, 14, 0, 18)},
        {"['utf-32']", RANGE(0, 8, 0, 9)},
    };
    for (size_t i = 0; i < 3; i++) {
        char capabilities[128];
        snprintf(capabilities, sizeof capabilities, "{:general: {:positionEncodings: %s}}",
                 cases[i][0]);
        queue_initialize(capabilities);
        queue_open("a.vlk", BOM "[\"é😀\", 🐉]");
        finish();
        expect_at(published(0), "[0].range", cases[i][1]);
    }
}

Test(documents, every_line_ending_ends_one_line)
{
    queue_initialize("{}");
    queue_open("a.vlk", "[\r\n1,\n 'a\r\nb");
    queue_open("b.vlk", "[\r1,\r oops]\r");
    finish();
    expect_at(published(0), "[0].range", RANGE(2, 1, 2, 3));
    expect_at(published(1), "[0].range.start", "{:line: 0 :character: 1}");
    expect_part(each(published(1), "range.start.line"), "2 ");
}

Test(documents, the_project_gives_the_schema_even_to_a_file_not_yet_saved)
{
    put("é x/.valkor", "{:Dialect: 'varkor' :Schemas: {:free/: null :*.vlk: 'schema.vlk'}}");
    put("é x/schema.vlk", "{:Schema: 1 :Root: {:Mass: 'float' :Art?: 'file'}}");
    put("é x/a.png", "");
    queue_initialize("{}");
    queue_open("%C3%A9%20x/new/deeper/a.vlk", "{:Mas: '1'}");
    queue_open("%C3%A9%20x/a.vlk", "{:Mass: '1' :Art: 'a.png'}");
    queue_open("%C3%A9%20x/free/a.vlk", "{:Other: null}");
    queue_open("%C3%A9%20x/schema.vlk", "{:Schema: '1' :Root: 'flaot'}");
    queue_open("%C3%A9%20x/schema.vlk", "{");
    queue_open("%C3%A9%20x/b.vlk", "{");
    queue_open("file:///", "1");
    queue("{:method: 'workspace/didChangeWatchedFiles'}");
    finish();
    expect_at(published(0), "[0].range", RANGE(0, 1, 0, 6));
    expect_at(published(0), "[0].code", "'unknown-key'");
    expect_part(text_at(published(0), "[0].message"), "(did you mean :Mass:?)");
    expect_at(published(1), "", "[]");
    cr_expect(vlk_size(published(2)) > 0 && !strstr(each(published(2), "code"), "-key"));
    cr_expect_str_eq(each(published(3), "code"), "bad-schema ");
    cr_expect(vlk_size(published(4)) == 1 && vlk_equal(published(4), published(5)));
    cr_expect(vlk_equal(published(7), published(0)));
}

Test(documents, only_a_uri_of_a_local_file_has_a_project)
{
    put("5%/.valkor", "{:Dialect: 'varkor'}");
    char here[1024];
    cr_assert(getcwd(here, sizeof here));
    static const struct {
        const char *before, *name;
        size_t findings;
    } cases[] = {{"FILE://LocalHost", "a.vlk", 1},
                 {"file:", "%4.vlk?%00", 1},
                 {"file://server", "a.vlk", 0},
                 {"file://", "%00.vlk", 0},
                 {"untitled:", "a.vlk", 0}};
    queue_initialize("{}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char uri[sizeof here + 64];
        snprintf(uri, sizeof uri, "%s%s/5%%/%s", cases[i].before, here, cases[i].name);
        queue_open(uri, "null");
    }
    finish();
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        cr_expect(vlk_valid(published(i)));
        cr_expect_eq(vlk_size(published(i)), cases[i].findings, "%s", cases[i].before);
    }
}

Test(documents, a_faulty_project_or_schema_is_said_in_the_file)
{
    put("a/.valkor", "{:Layuot: {}}");
    put("b/.valkor", "{:Schemas: {:1.vlk: 'gone' :2.vlk: 'bad' :3.vlk: '.'}}");
    put("b/bad", "{:Schema: 1 :Root: 'flaot'}");
    queue_initialize("{}");
    const char *const cases[][2] = {{"a/1.vlk", ".valkor:1:2"},
                                    {"b/1.vlk", "no such schema"},
                                    {"b/2.vlk", "bad:1:"},
                                    {"b/3.vlk", "no such schema"}};
    for (size_t i = 0; i < 4; i++)
        queue_open(cases[i][0], UNTIDY);
    int refused = ask("formatting", "a/1.vlk");
    finish();
    for (size_t i = 0; i < 4; i++) {
        cr_expect_str_eq(each(published(i), "code"), "project ");
        expect_part(text_at(published(i), "[0].message"), cases[i][1]);
    }
    expect_part(text_at(response(refused), "error.message"), ".valkor");
}

static int format(const char *name, const char *text)
{
    queue_open(name, text);
    return ask("formatting", name);
}

Test(documents, formatting_replaces_only_what_differs)
{
    put("wide/.valkor", "{:Layout: {:Indent: 4 :Eol: 'crlf'}}");
    put("old/.valkor", "{:Layout: {:Style: 'varkor'}}");
    queue_initialize("{}");
    int tidy = format("a.vlk", TIDY);
    int invalid = format("a.vlk", INVALID);
    int astral = format("a.vlk", BOM "[\"😀\",2]");
    int crlf = format("a.vlk", "[1, 2]\r\n\r\n\r\n");
    int mixed = format("a.vlk", "{\r\n  :A: 1\n}");
    int shrunk = format("a.vlk", "[\"é\" ]");
    int indented = format("a.vlk", "  [1]");
    int wide = format("wide/a.vlk", TIDY);
    int impossible = format("old/a.vlk", "[null]");
    finish();
    expect_at(result(tidy), "", "[]");
    expect_at(result(invalid), "", "null");
    expect_at(result(astral), "", "[{:range: " RANGE(0, 7, 0, 7) " :newText: ' '}]");
    expect_at(result(crlf), "", "[{:range: " RANGE(1, 0, 3, 0) " :newText: ''}]");
    expect_at(result(mixed), "", "[{:range: " RANGE(1, 7, 2, 0) " :newText: \"\\r\\n\"}]");
    expect_at(result(shrunk), "", "[{:range: " RANGE(0, 4, 0, 5) " :newText: ''}]");
    expect_at(result(indented), "", "[{:range: " RANGE(0, 0, 0, 2) " :newText: ''}]");
    expect_at(result(wide), "", "[{:range: " RANGE(1, 2, 1, 2) " :newText: '  '}]");
    expect_part(text_at(response(impossible), "error.message"), "null");
}

Test(documents, formatting_packs_as_the_project_says)
{
    put(".valkor", "{:Layout: {:Pack: true :Width: 13}}");
    queue_initialize("{}");
    int fits = format("a.vlk", "{\n  :A: {\n    :X: 1}\n}");
    int too_wide = format("a.vlk", "{\n  :A: {\n    :X: 10\n  }\n}");
    finish();
    expect_at(result(fits), "", "[{:range: " RANGE(1, 7, 2, 4) " :newText: ''}]");
    expect_at(result(too_wide), "", "[]");
}

#define NESTED_SYMBOLS                                                                             \
    "{:textDocument: {:documentSymbol: {:hierarchicalDocumentSymbolSupport: true"                  \
    " :symbolKind: {:valueSet: [19, 21]}}}}"

static int outline(const char *text)
{
    queue_open("a.vlk", text);
    return ask("documentSymbol", "a.vlk");
}

Test(documents, the_outline_has_pairs_and_containers)
{
    queue_initialize(NESTED_SYMBOLS);
    int id = outline("{:😀: [1, {:Id: 'x'}, {}]\n:\"a:\\n\": true : : null :N: 2 :S: \"s\" :F: "
                     "false}");
    int bare = outline("1");
    finish();
    cr_expect_str_eq(each(result(id), "name"), "😀 a:\\n : : N S F ");
    cr_expect_str_eq(each(result(id), "kind"), "18 17 21 16 15 17 ");
    expect_at(result(id), "[0].range", RANGE(0, 1, 0, 25));
    expect_at(result(id), "[0].selectionRange", RANGE(0, 1, 0, 5));
    cr_expect_str_eq(each(vlk_find_path(result(id), "[0].children"), "name"), "[1] [2] ");
    cr_expect_str_eq(each(vlk_find_path(result(id), "[0].children"), "detail"), "'x'  ");
    expect_at(result(bare), "", "[]");
}

Test(documents, the_outline_survives_mistakes)
{
    queue_initialize(NESTED_SYMBOLS);
    int id = outline("] :Lost: {:A: [1, 2\n:B: # c\n:Half\n:C: 1 stray {:In: [} ] :D: [ /* open");
    finish();
    cr_expect_str_eq(each(result(id), "name"), "A B Half C [4] D ");
    expect_at(result(id), "[0].range", RANGE(0, 10, 0, 19));
}

static void repeat(vlk_buffer *text, const char *part, size_t count)
{
    bool stored = true;
    while (count-- > 0)
        stored = stored && vlk__buffer_append(text, part, strlen(part));
    cr_assert(stored);
}

Test(documents, a_huge_outline_gives_up_depth_first)
{
    vlk_buffer text = {0};
    queue_initialize(NESTED_SYMBOLS);
    repeat(&text, "[", 1);
    repeat(&text, "[[[]]],", 12000);
    int wide = outline(text.data);
    text.size = 0;
    repeat(&text, "{:A:\n", 3000);
    repeat(&text, "1 }\n", 2999);
    repeat(&text, ":B: 1}", 1);
    int deep = outline(text.data);
    int folds = ask("foldingRange", "a.vlk");
    vlk_buffer_free(&text);
    finish();
    cr_expect_eq(vlk_size(result(wide)), 12000);
    expect_at(result(wide), "[7999].children[0].name", "'[0]'");
    expect_at(result(wide), "[8000].children", "[]");
    cr_expect_str_eq(each(result(deep), "name"), "A B ");
    cr_expect_eq(vlk_size(result(folds)), VLK_DEFAULT_MAX_DEPTH);
}

Test(documents, folds_stop_at_their_limit)
{
    vlk_buffer text = {0};
    repeat(&text, "[", 1);
    repeat(&text, "[\n\n],", 100010);
    queue_initialize("{}");
    queue_open("a.vlk", text.data);
    int folds = ask("foldingRange", "a.vlk");
    vlk_buffer_free(&text);
    finish();
    cr_expect_eq(vlk_size(result(folds)), 100000);
}

Test(documents, containers_and_runs_of_comments_fold)
{
    queue_initialize("{}");
    queue_open("a.vlk", "// 0\r\n// 1\r\n\r\n// 3\r\n{\r\n:A: [1] // 5\r\n// 6\r\n:B: <\r\n"
                        "/* 8\r\n*/\r\n>\r\n:C: [\r\n]}");
    int id = ask("foldingRange", "a.vlk");
    finish();
    expect_at(result(id), "",
              "[{:startLine: 7 :endLine: 9}, {:startLine: 4 :endLine: 11},"
              " {:startLine: 0 :endLine: 1 :kind: 'comment'},"
              " {:startLine: 8 :endLine: 9 :kind: 'comment'}]");
}

Test(documents, an_editor_without_capabilities_gets_flat_symbols_of_the_first_kinds)
{
    queue_initialize("{}");
    queue_open("x:a", "{:A: {:B: null}\n:C: []}");
    int id = ask("documentSymbol", "x:a");
    finish();
    cr_expect_str_eq(each(result(id), "name"), "A B C ");
    cr_expect_str_eq(each(result(id), "kind"), "5 14 18 ");
    cr_expect_str_eq(each(result(id), "containerName"), " A  ");
    expect_at(result(id), "[0].location", "{:uri: 'x:a' :range: " RANGE(0, 1, 0, 15) "}");
}

Test(documents, folds_keep_to_the_limit_of_the_editor)
{
    queue_initialize("{:textDocument: {:foldingRange: {:rangeLimit: 1}}}");
    queue_open("x:a", "[[\n1\n], [\n2\n]]");
    int id = ask("foldingRange", "x:a");
    finish();
    cr_expect_eq(vlk_size(result(id)), 1);
}

Test(documents, the_project_file_switches_warnings_off)
{
    put("quiet/.valkor", "{:Ignore: ['suspicious-key']}");
    queue_initialize("{}");
    queue_open("a.vlk", "{:A : 1}");
    queue_open("quiet/a.vlk", "{:A : 1}");
    finish();
    cr_expect_str_eq(each(published(0), "code"), "suspicious-key ");
    expect_at(published(1), "", "[]");
}
