/* Completion and hover. A `|` marks the cursor. */
#include "client.h"
#include "support/random.h"

static void enter_project(void)
{
    client_enter();
    put(".valkor", "{:Schemas: {:*.vlk: 'schema'}}");
    put("schema",
        "{:Schema: 1 :Root: 'Item' :Types: {\n"
        ":Item: {\n"
        "  :Old: {:$type: 'int' :$deprecated: 'use Größe'}\n"
        "  :Name?: 'string'\n"
        "  // ![x](y) <b>\n  // second line\n  :Größe: 'int(0..9)'\n"
        "  :Wood?: {:$enum: [\n'Oak', // hard\n\"it's\"]}\n"
        "  :Lit?: 'bool | null'\n"
        "  :\"a:${1}\\\\?\": 'Item[]'\n"
        "  :Light?: {:$tag: 'Type' :$cases: {:Point: {:Range: 'float'} :Spot: {:Angle: 'float'}}}\n"
        "  :Shape?: 'Ball | Box'\n"
        "  :Pair?: ['bool', 'enum(Up)']}\n"
        ":Ball: {:Radius: 'float' :Tint?: 'file'} :Box: {:Size: 'float' :Tint?: 'file'}}}");
}

TestSuite(assistance, .init = enter_project, .fini = client_leave);

#define SNIPPETS "{:textDocument: {:completion: {:completionItem: {:snippetSupport: true}}}}"
#define ITEMS ":\"a:${1}\\\\\":"
#define LATER_KEYS ":Wood: :Lit: " ITEMS " :Light: :Shape: :Pair: "
#define COUNT(array) (sizeof(array) / sizeof *(array))

static int complete(const char *text)
{
    return ask_at_bar("completion", "a.vlk", text);
}

Test(assistance, completion_knows_its_place_in_half_typed_text)
{
    static const char *const cases[][2] = {
        {"{|", ":Old: :Name: :Größe: " LATER_KEYS},
        {"{:Old: 1 :|\n:Name: 'x' :Größe: }", LATER_KEYS},
        {"{:Name: \"😀\" :Gr| :Old: 1}", ":Größe: " LATER_KEYS},
        {"{" ITEMS " [{}, {:Wood: |", "\"Oak\" \"it's\" "},
        {"{:Name: 'x' :Wood: |}", "'Oak' 'it\\'s' "},
        {"{:Name: 'x' :Wood: \"|\"}", "\"Oak\" \"it's\" "},
        {"{:Old: 1 :Wood: 'O|\n}", "'Oak' 'it\\'s' "},
        {"{:Old: 1 :Lit: t|}", "true false null "},
        {"{:Old: '1' :Lit: |}", "'1' '0' "},
        {"{:Pair: [true, |]}", "\"Up\" "},
        {"{:Light: {|}}", ":Type: "},
        {"{:Light: {:Type: |}}", "\"Point\" \"Spot\" "},
        {"{:Light: {An|\n:Type: \"Spot\"", ":Angle: "},
        {"{:Light: 1 :Light: {:Type: 'Point' :Type: 'Spot' [] |", ":Range: "},
        {"{:Shape: {|}}", ":Radius: :Tint: :Size: "},
        {"{:Shape: {:Size: [1\n:|", ":Tint: "},
        {"{:Unknown: {|}}", ""},
        {"{ {|}}", ""},
        {"[:|]", ""},
        {"|", ""},
        {"{ // |\n}", ""},
        {"{ /* | */ }", ""},
        {"{:Wood: 'a\n|'}", ""},
    };
    int ids[COUNT(cases)];
    queue_initialize("{}");
    for (size_t i = 0; i < COUNT(cases); i++)
        ids[i] = complete(cases[i][0]);
    int schemaless = ask_at_bar("completion", "a.lyr", "{|}");
    finish();
    for (size_t i = 0; i < COUNT(cases); i++) {
        const char *labels = each(result(ids[i]), "label");
        cr_expect_str_eq(labels, cases[i][1], "%s gave %s", cases[i][0], labels);
    }
    expect_at(result(schemaless), "", "[]");
}

Test(assistance, completion_replaces_what_is_typed_and_no_more)
{
    static const char *const cases[][3] = {
        {"{:Name: '😀' :O|}", RANGE(0, 13, 0, 15), "':Old: '"},
        {"{:O l|\n}", RANGE(0, 1, 0, 5), "':Old: '"},
        {"{:O|dl: 1}", RANGE(0, 1, 0, 6), "':Old:'"},
        {"{:O| :Name: 'x'}", RANGE(0, 1, 0, 3), "':Old: '"},
        {"{:O|}//a:", RANGE(0, 1, 0, 3), "':Old: '"},
        {"{:Wood:|}", RANGE(0, 7, 0, 7), "' \"Oak\"'"},
        {"{:Wood: \"O|k\"}", RANGE(0, 8, 0, 12), "'\"Oak\"'"},
        {"{:Wood: O|k", RANGE(0, 8, 0, 10), "'\"Oak\"'"},
        {"{:Wood: \"O| :Name: \"x\"}", RANGE(0, 8, 0, 10), "'\"Oak\"'"},
        {"{:Wood: 'O|\n:Name: '}'}", RANGE(0, 8, 0, 10), "\"'Oak'\""},
    };
    int ids[COUNT(cases)];
    queue_initialize("{}");
    for (size_t i = 0; i < COUNT(cases); i++)
        ids[i] = complete(cases[i][0]);
    finish();
    for (size_t i = 0; i < COUNT(cases); i++) {
        expect_at(result(ids[i]), "[0].textEdit.range", cases[i][1]);
        expect_at(result(ids[i]), "[0].textEdit.newText", cases[i][2]);
    }
    expect_at(result(ids[0]), "[0].filterText", "':Old:'");
    expect_at(result(ids[7]), "[0].filterText", "'Oak'");
}

Test(assistance, snippets_keep_a_key_as_text)
{
    queue_initialize(SNIPPETS);
    int id = complete("{|}");
    int varkor = complete("{:Shape: {:Size: '1' |}}");
    finish();
    cr_expect_str_eq(each(result(id), "textEdit.newText"),
                     ":Old:  :Name: \"$0\" :Größe:  :Wood:  :Lit:  :\"a:\\${1\\}\\\\\\\\\": [$0] "
                     ":Light: {$0} :Shape:  :Pair: [$0] ");
    cr_expect_str_eq(each(result(id), "insertTextFormat"), " 2    2 2  2 ");
    cr_expect(strcmp(text_at(result(id), "[2].sortText"), text_at(result(id), "[1].sortText")) < 0);
    cr_expect(strcmp(text_at(result(id), "[1].sortText"), text_at(result(id), "[0].sortText")) < 0);
    expect_at(result(id), "[0].deprecated", "true");
    expect_part(text_at(result(id), "[2].detail"), "0 to 9 (required)");
    expect_at(result(varkor), "[0].textEdit.newText", "\":Tint: '$0'\"");
}

Test(assistance, completion_writes_the_style_of_the_project)
{
    put("a/.valkor", "{:Dialect: 'varkor' :Schemas: {:*: '../schema'}}");
    put("b/.valkor", "{:Layout: {:Style: 'standard'} :Schemas: {:*: '../schema'}}");
    queue_initialize("{}");
    int varkor = ask_at_bar("completion", "a/a.vlk", "{:Old: 1 :Lit: |}");
    int standard = ask_at_bar("completion", "b/a.vlk", "{:Old: '1' :Lit: |}");
    finish();
    cr_expect_str_eq(each(result(varkor), "label"), "'1' '0' ");
    cr_expect_str_eq(each(result(standard), "label"), "true false null ");
}

Test(assistance, hover_shows_the_schema_as_plain_text)
{
    static const char *const silent[] = {"{:Old:| 1}", "{:Un|known: 1}", "{:Old: 1}|"};
    int ids[COUNT(silent)];
    queue_initialize("{}");
    int key = ask_at_bar("hover", "a.vlk", "{:Name: '😀' :Grö|ße: ");
    int word = ask_at_bar("hover", "a.vlk", "{\r\n:Wood: 'O|ak'}");
    int old = ask_at_bar("hover", "a.vlk", "{|:Old: 1}");
    int bracket = ask_at_bar("hover", "a.vlk", "{" ITEMS " [|{}]}");
    int past_line = ask_at("hover", "a.vlk", 0, 999);
    int past_text = ask_at("hover", "a.vlk", 999, 0);
    int schemaless = ask_at_bar("hover", "a.lyr", "{|:Old: 1}");
    for (size_t i = 0; i < COUNT(silent); i++)
        ids[i] = ask_at_bar("hover", "a.vlk", silent[i]);
    finish();
    expect_at(result(key), "range", RANGE(0, 13, 0, 20));
    expect_at(result(key), "contents.kind", "'plaintext'");
    expect_part(text_at(result(key), "contents.value"), "0 to 9\n\n![x](y) <b>\nsecond line");
    expect_at(result(word), "range", RANGE(1, 7, 1, 12));
    expect_part(text_at(result(word), "contents.value"), "\n\nhard");
    expect_part(text_at(result(old), "contents.value"), "Deprecated: use Größe");
    expect_part(text_at(result(bracket), "contents.value"), "Item: ");
    expect_at(result(bracket), "range", RANGE(0, 15, 0, 16));
    cr_expect(vlk_is_null(result(past_line)) && vlk_is_null(result(past_text)));
    cr_expect(vlk_is_null(result(schemaless)));
    for (size_t i = 0; i < COUNT(silent); i++)
        cr_expect(vlk_is_null(result(ids[i])), "%s", silent[i]);
}

Test(assistance, completion_reaches_the_nesting_limit_and_no_further)
{
    char text[VLK_DEFAULT_MAX_DEPTH + 3] = "";
    put("schema", "{:Schema: 1 :Root: 'Deep' :Types: {:Deep: 'Deep[] | bool'}}");
    queue_initialize("{}");
    memset(text, '[', VLK_DEFAULT_MAX_DEPTH + 1);
    text[VLK_DEFAULT_MAX_DEPTH + 1] = '|';
    int past = complete(text);
    int within = complete(text + 1);
    finish();
    cr_expect_str_eq(each(result(within), "label"), "true false ");
    expect_at(result(past), "", "[]");
}

Test(assistance, every_request_is_answered_in_any_text)
{
    static const char *const parts[] = {
        "{",  "{",  "}",  "[",      "]",      "<",       ">",       ",",      ":",
        "\"", "'",  "\\", " ",      "\n",     "\r",      "\r\n",    "//",     "/*",
        "*/", "😀",  "1",  ":Wood:", ":Type:", ":Light:", ":Shape:", "'Spot'", "\xEF\xBB\xBF",
        "#",  "\1", "é",  ITEMS,    "======="};
    static const char *const methods[] = {"completion", "hover", "documentSymbol", "foldingRange",
                                          "formatting"};
    test_random random = {8};
    int first = 0;
    int last = 0;
    queue_initialize(SNIPPETS);
    for (int round = 0; round < 300; round++) {
        char text[512] = "{";
        size_t size = round % 8 != 0;
        for (size_t left = 1 + random_below(&random, 14); left > 0; left--)
            size += (size_t)snprintf(text + size, sizeof text - size, "%s",
                                     parts[random_below(&random, COUNT(parts))]);
        queue_open("a.vlk", text);
        for (size_t i = 0; i < COUNT(methods); i++) {
            last = ask_at(methods[i], "a.vlk", random_below(&random, 2), random_below(&random, 20));
            first = first ? first : last;
        }
    }
    finish();
    size_t results = 0;
    for (size_t i = 0; vlk_valid(received(i)); i++)
        results += vlk_valid(vlk_find(received(i), "result"));
    cr_expect_eq(results, (size_t)(last - first + 1) + 2);
    cr_expect(vlk_valid(published(299)));
}
