/* Inferring a schema from documents. */
#include "support/random.h"
#include "validation.h"

/* Infers from the elements of `samples`, and checks that they all satisfy the result. */
static vlk_buffer inferred_from(const char *samples)
{
    vlk_doc *doc = document_of(samples);
    vlk_value values[8];
    size_t count = vlk_size(vlk_root(doc));
    for (size_t i = 0; i < count; i++)
        values[i] = vlk_at(vlk_root(doc), i);
    vlk_doc *source = vlk_schema_infer(values, count, NULL, NULL);
    vlk_buffer text = {0};
    cr_assert(source && vlk_write(source, &text, NULL, NULL));
    vlk_schema *schema = schema_of(text.data);
    for (size_t i = 0; i < count; i++)
        cr_assert(vlk_validate(values[i], schema, NULL, NULL), "%s\n%s", samples, text.data);
    vlk_schema_free(schema);
    vlk_doc_free(source);
    vlk_doc_free(doc);
    return text;
}

static void expect_inferred(const char *samples, const char *expected)
{
    vlk_buffer text = inferred_from(samples);
    vlk_doc *actual = document_of(text.data);
    vlk_doc *wanted = document_of(expected);
    cr_expect(vlk_equal(vlk_root(actual), vlk_root(wanted)), "%s gave\n%s", samples, text.data);
    vlk_doc_free(actual);
    vlk_doc_free(wanted);
    vlk_buffer_free(&text);
}

Test(infer, true_values_get_the_narrowest_type)
{
    expect_inferred("[1, -2]", ROOT("'int'"));
    expect_inferred("[1, 2.0]", ROOT("'float'"));
    expect_inferred("[1e99]", ROOT("'double'"));
    expect_inferred("[18446744073709551615]", ROOT("'uint'"));
    expect_inferred("[true, 0]", ROOT("'bool'"));
    expect_inferred("[\"5\"]", ROOT("'string'"));
    expect_inferred("[5, \"a\", null]", ROOT("'int | string | null'"));
}

Test(infer, quoted_numbers_are_numbers_in_the_varkor_style)
{
    expect_inferred("[['1', '0.5', '2']]", ROOT("'float[3]'"));
    expect_inferred("['1', 'one']", ROOT("'string'"));
}

Test(infer, a_key_is_optional_if_any_sample_lacks_it)
{
    expect_inferred("[{:A: 1 :B: 2 :B: 3}, {:A: 1}]", ROOT("{:A: 'int' :B?: 'int'}"));
    expect_inferred("[{:A: 1}, {}]", ROOT("{:A?: 'int'}"));
}

Test(infer, arrays_are_vectors_lists_or_tuples)
{
    expect_inferred("[[[1, 2], [3, 4]]]", ROOT("'int[2][]'"));
    expect_inferred("[[1, 2, 3]]", ROOT("'int[]'"));
    expect_inferred("[[1.0, 2.0], {}]", ROOT("'float[]'"));
    expect_inferred("[[\"a\", 1], [\"b\", 2.5]]", ROOT("['string', 'float']"));
}

Test(infer, numbered_keys_make_a_map)
{
    expect_inferred("[{:0: true :7: false}]", ROOT("{:$keys: 'int' :$other: 'bool'}"));
    expect_inferred("[{:n1: 1 :n2: 1 :n3: 1 :n4: 1 :n5: 1 :n6: 1 :n7: 1 :n8: 1}]",
                    ROOT("{:$other: 'int'}"));
}

Test(infer, words_that_keep_coming_back_are_an_enum)
{
    expect_inferred("[['a', 'b', 'a', 'b', 'b', 'a']]", ROOT("'enum(a, b)[]'"));
    expect_inferred("[['a b', 'c', 'a b', 'c', 'c', 'c']]",
                    TYPED("'D[]'", ":D: {:$enum: ['a b', 'c']}"));
    expect_inferred("[['a', 'b', 'a', 'b', 'c', 'a']]", ROOT("'string[]'"));
    expect_inferred("[['a.png', 'b.png', 'a.png', 'b.png', 'b.png', 'a.png']]", ROOT("'string[]'"));
    expect_inferred("[['#00ff00', '#00000080']]", ROOT("'color(hex)[]'"));
}

Test(infer, ids_and_references_are_found_by_name_and_by_text)
{
    expect_inferred(
        "[{:Enemies: [{:Name: 'rat'}, {:Name: 'bat'}] :Waves: ['bat', 'rat', 'bat']}]",
        TYPED("{:Enemies: 'Enemy[]' :Waves: 'ref(Enemy)[]'}", ":Enemy: {:Name: 'id(Enemy)'}"));
    expect_inferred("[{:Enemies: [{:Name: 'rat'}, {:Name: 'bat'}] :Waves: ['bat', 'cat']}]",
                    TYPED("{:Enemies: 'Enemy[]' :Waves: 'string[]'}", ":Enemy: {:Name: 'string'}"));
    expect_inferred("[{:Items: {:axe: {:id: 'axe'} :bow: {:id: 'bow'}}}]",
                    ROOT("{:Items: {:$keys: 'id(Item)' :$other: {:id: 'ref(Item)'}}}"));
    expect_inferred("[[{:Id: 1 :Hp: 2}, {:Id: 2 :Hp: 1 :Parent: 1}, {:Id: 3 :Hp: 3 :Parent: 2}]]",
                    TYPED("'D[]'", ":D: {:Id: 'id(D, int)' :Hp: 'int' :Parent?: 'ref(D, int)'}"));
}

Test(infer, references_between_files_make_a_shared_kind)
{
    expect_inferred("[{:Id: 'a' :Next: 'b'}, {:Id: 'b' :Next: 'a'}, {:Id: 'c' :Next: 'a'}]",
                    "{:Schema: 1 :Shared: ['D'] :Root: {:Id: 'id(D)' :Next: 'ref(D)'}}");
}

Test(infer, a_record_that_repeats_or_holds_itself_is_named_once)
{
    expect_inferred("[{:Size: {:X: 1 :Y: 2} :Path: [{:Y: 0.5 :X: 1}, {:X: 2}]}]",
                    TYPED("{:Size: 'Vec2' :Path: 'Vec2[]'}", ":Vec2: {:X: 'int' :Y?: 'float'}"));
    expect_inferred(
        "[{:Map: 1 :team_1: {:A: 1} :team_2: {:A: 2 :B: 3}}]",
        TYPED("{:Map: 'int' :team_1: 'Team' :team_2: 'Team'}", ":Team: {:A: 'int' :B?: 'int'}"));
    expect_inferred("[{:Nodes: [{:N: 1 :Children: [{:N: 2 :Children: [{:N: 0.5}]}]}]}]",
                    TYPED("{:Nodes: 'Node[]'}", ":Node: {:N: 'float' :Children?: 'Node[]'}"));
}

Test(infer, the_schema_catches_a_misspelled_key_and_a_wrong_type)
{
    vlk_buffer schema = inferred_from("[{:Things: [{:Name: 'a' :Mass: '1.5'}, {:Name: 'b'}]}]");
    expect_findings(schema.data, "{:Things: [{:Name: 'c' :Mas: '2'}, {:Name: 'd' :Mass: 'big'}]}",
                    "1:24 unknown-key, 1:55 wrong-type");
    vlk_buffer_free(&schema);
}

static void add_random_value(vlk_buffer *text, test_random *random, unsigned depth)
{
    static const char *const scalars[] = {
        "0",    "7",   "-3",  "2.5",  "1e99", "1e999", "nan",    "true",
        "null", "'1'", "'x'", "\"\"", "{}",   "[]",    "'0x1F'", "18446744073709551615"};
    static const char *const keys[] = {"A", "B",   "0",    "1",   "$other", "$$",       "A?",
                                       "!", "int", "\"\"", "a b", "Value",  "AnyObject"};
    size_t form = depth == 0 ? 0 : random_below(random, 3);
    if (form == 0) {
        add_text(text, "%s", scalars[random_below(random, sizeof scalars / sizeof *scalars)]);
        return;
    }
    add_text(text, form == 1 ? "[" : "{");
    for (size_t left = random_below(random, 4); left > 0; left--) {
        if (form == 2)
            add_text(text, ":%s: ", keys[random_below(random, sizeof keys / sizeof *keys)]);
        add_random_value(text, random, depth - 1);
        add_text(text, form == 1 ? ", " : " ");
    }
    add_text(text, form == 1 ? "]" : "}");
}

/* With few keys and words, records repeat and nest, and texts coincide. */
static void add_random_record(vlk_buffer *text, test_random *random, unsigned depth)
{
    static const char *const keys[] = {"Id", "Name", "Kids", "a1", "a2"};
    add_text(text, "{");
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        size_t form = random_below(random, 8);
        if (form < 2)
            continue;
        add_text(text, " :%s: ", keys[i]);
        if (depth == 0 || i < 2 || (i > 2 && form < 7)) {
            add_text(text, "'%c'", (char)('a' + random_below(random, 5)));
            continue;
        }
        add_text(text, form < 6 ? "[" : "");
        for (size_t left = form < 6 ? form - 2 : 1; left > 0; left--) {
            add_random_record(text, random, depth - 1);
            add_text(text, form < 6 ? "," : "");
        }
        add_text(text, form < 6 ? "]" : "");
    }
    add_text(text, "}");
}

Test(infer, any_values_satisfy_what_is_inferred_from_them)
{
    test_random random = {7};
    for (int round = 0; round < 600; round++) {
        vlk_buffer samples = {0};
        add_text(&samples, "[");
        for (size_t left = 1 + random_below(&random, 4); left > 0; left--) {
            if (round % 2)
                add_random_value(&samples, &random, 6);
            else
                add_random_record(&samples, &random, (unsigned)round % 3 + 1);
            add_text(&samples, ",");
        }
        add_text(&samples, "]");
        vlk_buffer schema = inferred_from(samples.data);
        vlk_buffer_free(&schema);
        vlk_buffer_free(&samples);
    }
}
