/* Validating each type. */
#include "validation.h"

/* `rule` is NULL where the text fits. */
static void expect_scalar(const char *type, const char *text, const char *rule)
{
    char schema[128];
    char summary[64] = "";
    snprintf(schema, sizeof schema, ROOT("\"%s\""), type);
    if (rule)
        snprintf(summary, sizeof summary, "1:1 %s", rule);
    expect_findings(schema, text, summary);
}

Test(types, numbers_and_bools_fit_however_they_are_quoted)
{
    const char *cases[][2] = {{"int", "20"},      {"int", "'20'"},  {"int", "\"-20\""},
                              {"int", "2.0"},     {"int", "1e3"},   {"uint8", "0xFF"},
                              {"float", "'1.5'"}, {"float", "nan"}, {"double", "1e99"},
                              {"bool", "'1'"},    {"bool", "false"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_scalar(cases[i][0], cases[i][1], NULL);
}

Test(types, a_value_of_another_type_is_refused)
{
    const char *cases[][2] = {{"int", "1.5"},     {"int", "'ten'"}, {"float", "true"},
                              {"float", "[1]"},   {"bool", "2"},    {"string", "5"},
                              {"string", "null"}, {"text", "null"}, {"text", "{}"},
                              {"null", "'null'"}, {"int[]", "1"},   {"int[]", "{:a: 1}"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_scalar(cases[i][0], cases[i][1], "wrong-type");
    expect_scalar("text", "5", NULL);
    expect_scalar("any", "[{:a: null}]", NULL);
}

Test(types, integer_limits_are_exact)
{
    expect_scalar("uint64", "18446744073709551615", NULL);
    expect_scalar("uint64", "18446744073709551616", "out-of-range");
    expect_scalar("uint64", "-1", "out-of-range");
    expect_scalar("int64", "-9223372036854775808", NULL);
    expect_scalar("int64", "9223372036854775808", "out-of-range");
    expect_scalar("int(..9007199254740992)", "9007199254740993", "out-of-range");
    expect_scalar("int8", "-129", "out-of-range");
    expect_scalar("int(-5..-2)", "-2", NULL);
    expect_scalar("int(-5..-2)", "-1", "out-of-range");
    expect_scalar("int(-5..-2)", "-6", "out-of-range");
}

Test(types, a_range_includes_its_ends_and_excludes_nan)
{
    expect_scalar("float(0.1..0.3)", "0.1", NULL);
    expect_scalar("float(0.1..0.3)", "0.3", NULL);
    expect_scalar("float(0.1..0.3)", "0.3001", "out-of-range");
    expect_scalar("double(0..)", "nan", "out-of-range");
    expect_scalar("float", "1e99", "out-of-range");
    expect_findings(ROOT("'float(0..1)[]'"), "[0, nan, 2]", "1:5 out-of-range, 1:10 out-of-range");
}

Test(types, the_length_of_a_string_is_in_characters)
{
    expect_scalar("string(2)", "\"日本\"", NULL);
    expect_scalar("string(1..)", "''", "out-of-range");
}

Test(types, messages_say_what_was_found_and_what_to_write)
{
    expect_messages(ROOT("{:Mass: 'float(0..100)'}"), "{:Mass: 200}",
                    "d:1:9: error: {}{Mass} is 200, but must be a number from 0.0 to 100.0 "
                    "(write a number from 0.0 to 100.0)");
    expect_messages(ROOT("'float'"), "1e99",
                    "d:1:1: error: {} is 1e99, which does not fit a float "
                    "(write a number nearer to zero)");
    expect_messages(ROOT("'enum(Point, Spot)'"), "'Spto'",
                    "d:1:1: error: {} is \"Spto\", but must be \"Point\" or \"Spot\" "
                    "(did you mean \"Spot\"?)");
    expect_messages(ROOT("'float[3]'"), "[1, 2]",
                    "d:1:1: error: {} has 2 elements, but must have 3 (add 1)");
}

Test(types, an_enum_holds_any_words)
{
    const char *schema = ROOT("{:$enum: ['a b', 1, 2, 3, 4, 5, 6, 7, 8, '']}");
    expect_findings(schema, "'a b'", "");
    expect_findings(schema, "'8'", "");
    expect_findings(schema, "''", "");
    expect_findings(schema, "9", "1:1 unknown-value");
}

Test(types, arrays_have_lengths_and_nest_from_the_inside_out)
{
    expect_findings(ROOT("'int[2][1..]'"), "[[1, 2], [3, 4], [5, 6]]", "");
    expect_findings(ROOT("'int[2][1..]'"), "[[1], [3, 'x']]", "1:2 wrong-count, 1:11 wrong-type");
    expect_findings(ROOT("{:$items: 'int' :$length: '..1'}"), "[1, 2]", "1:1 wrong-count");
}

Test(types, a_tuple_types_each_place)
{
    expect_findings(ROOT("['string', 'int']"), "['a', 1]", "");
    expect_findings(ROOT("['string', 'int']"), "[1, 'a']", "1:2 wrong-type, 1:5 wrong-type");
    expect_findings(ROOT("['string', 'int']"), "[1, 1, 1]", "1:1 wrong-count");
}

Test(types, empty_braces_are_an_empty_container_of_both_forms)
{
    expect_findings(ROOT("'int[]'"), "{}", "");
    expect_findings(ROOT("'int[1]'"), "{}", "1:1 wrong-count");
    expect_findings(ROOT("{:A?: 'int'}"), "{}", "");
    expect_findings(ROOT("{:A: 'int'}"), "{}", "1:1 missing-key");
}

Test(types, keys_come_in_any_order_and_findings_in_reading_order)
{
    const char *schema = ROOT("{:Alpha: 'int' :Beta?: 'int' :Gamma: 'int'}");
    expect_findings(schema, "{:Gamma: 1 :Beta: 2 :Alpha: 3}", "");
    expect_findings(schema, "{:Beta: 'x' :Other: 1 :Alpha: 1 :Alpha: 2}",
                    "1:1 missing-key, 1:9 wrong-type, 1:13 unknown-key");
}

Test(types, a_misspelled_key_is_one_finding)
{
    expect_messages(TYPED("'Crate'", ":Crate: {:Mass: 'float'}"), "{:Mas: 1}",
                    "d:1:2: error: {}{Mas} is not a key of Crate (did you mean :Mass:?)");
    expect_messages(ROOT("{:Mass: 'float' :$other: 'any'}"), "{:Mas: 1}",
                    "d:1:1: error: {} is missing the key :Mass: (is :Mas: meant to be it?)");
}

Test(types, a_wide_record_misses_no_required_key)
{
    vlk_buffer schema = {0};
    vlk_buffer text = {0};
    add_text(&schema, "{:Schema: 1 :Root: {");
    add_text(&text, "{");
    for (int i = 0; i < 100; i++) {
        add_text(&schema, ":K%d: 'int' ", i);
        if (i != 19)
            add_text(&text, ":K%d: 1 ", 99 - i);
    }
    add_text(&schema, "}}");
    add_text(&text, "}");
    expect_messages(schema.data, text.data,
                    "d:1:1: error: {} is missing the key :K80: (add it, with a whole number)");
    vlk_buffer_free(&schema);
    vlk_buffer_free(&text);
}

Test(types, a_map_checks_keys_values_and_size)
{
    const char *schema = ROOT("{:$keys: 'uint8 | enum(All)' :$other: 'bool' :$length: '1..3'}");
    expect_findings(schema, "{:1: true :All: 0}", "");
    expect_findings(schema, "{:300: true :2: 5}", "1:2 out-of-range, 1:17 wrong-type");
    expect_findings(schema, "{}", "1:1 wrong-count");
}

Test(types, a_deprecated_key_warns_and_is_never_required)
{
    const char *schema = ROOT("{:Weight: {:$type: 'float' :$deprecated: 'write :Mass:'}}");
    expect_findings(schema, "{}", "");
    expect_messages(schema, "{:Weight: 1}",
                    "d:1:2: warning: {}{Weight} is deprecated (write :Mass:)");
    expect_findings(schema, "{:Weight: 'x'}", "1:2 deprecated, 1:11 wrong-type");
}

Test(types, any_key_can_be_listed)
{
    const char *schema = ROOT("{:$$type: 'int' :Why?!: 'int' :Hey!?: 'int' :\"\": 'int'}");
    expect_findings(schema, "{:$type: 1 :Why?: 2 :Hey!: 3 :\"\": 4}", "");
    expect_findings(schema, "{:$type: 1 :\"\": 4}", "1:1 missing-key");
}

Test(types, a_record_inherits_and_overrides_keys)
{
    const char *schema =
        TYPED("'C'", ":C: {:$extends: 'B' :Alpha: 'string'} "
                     ":B: {:$extends: 'A' :Beta: 'int'} :A: {:Alpha: 'int' :Z?: 'int'}");
    expect_findings(schema, "{:Alpha: 'x' :Beta: 1 :Z: 1}", "");
    expect_findings(schema, "{:Alpha: 1}", "1:1 missing-key, 1:10 wrong-type");
}

Test(types, a_type_may_hold_itself)
{
    const char *schema = TYPED("'Node'", ":Node: {:Children?: 'Node[]'}");
    expect_findings(schema, "{:Children: [{}, {:Children: [{:Childern: []}]}]}",
                    "1:32 unknown-key");
}

Test(types, a_built_tree_has_findings_without_a_line)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    vlk_set_int(vlk_push(vlk_root(doc)), 7);
    vlk_set_int(vlk_push(vlk_root(doc)), 7);
    vlk_schema *schema = schema_of(ROOT("'id(Thing)[]'"));
    validation result;
    cr_expect_not(vlk_validate(vlk_root(doc), schema, NULL, validation_log(&result)));
    expect_same("", result.summary, "0:0 duplicate-id");
    cr_expect(strstr(result.messages, "{}[1] has the Thing id \"7\", which is also at {}[0]"));
    cr_expect_not(vlk_validate(vlk_at(vlk_root(doc), 2), schema, NULL, validation_log(&result)));
    expect_same("", result.summary, "0:0 bad-argument");
    vlk_schema_free(schema);
    vlk_doc_free(doc);
}

Test(types, a_binary_document_is_checked_like_its_text)
{
    vlk_doc *text = document_of("[{:Id: 1 :At: [0.5, 2.0] :To: 2}, {:Id: 2 :At: [0.5] :To: 3}]");
    vlk_buffer bytes = {0};
    cr_assert(vlk_write(text, &bytes, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    vlk_doc *binary = vlk_read(bytes.data, bytes.size, NULL, NULL);
    vlk_schema *schema =
        schema_of(ROOT("{:$items: {:Id: 'id(A)' :At: 'float(..1)[2]' :To: 'ref(A)'}}"));
    validation result;
    cr_expect_not(vlk_validate(vlk_root(binary), schema, NULL, validation_log(&result)));
    expect_same("", result.summary, "0:0 out-of-range, 0:0 wrong-count, 0:0 dangling-reference");
    vlk_schema_free(schema);
    vlk_doc_free(binary);
    vlk_buffer_free(&bytes);
    vlk_doc_free(text);
}

Test(types, keys_may_be_bools_or_floats)
{
    expect_findings(ROOT("{:$keys: 'bool' :$other: 'any'}"),
                    "{:2: 1 :true: 1 :false: 1 :1: 1 :0: 1}", "1:2 wrong-type");
    expect_findings(ROOT("{:$keys: 'float' :$other: 'any'}"), "{:1e39: 1 :1e38: 1}",
                    "1:2 out-of-range");
}

Test(types, spaces_inside_an_expression_do_not_count)
{
    expect_scalar("int( 1..3 )[ 2 ]", "[1, 3]", NULL);
    expect_scalar("int( 1..3 )", "4", "out-of-range");
}

Test(types, a_thousands_separator_is_named_as_the_cause)
{
    expect_messages(ROOT("'int[2]'"), "[1,500, 3]",
                    "d:1:1: error: {} has 3 elements, but must have 2 "
                    "(a number has no thousands separator; write 1500)");
    expect_messages(ROOT("'float | null'"), "'1,500.5'",
                    "d:1:1: error: {} is \"1,500.5\", but must be a number, or null "
                    "(a number has no thousands separator; write 1500.5)");
}

Test(types, deprecation_can_be_ignored)
{
    const char *schema = ROOT("{:$items: {:$type: 'int' :$deprecated: 'drop it'}}");
    expect_findings(schema, "[\n1, // vlkcheck: ignore deprecated\n2]", "3:1 deprecated");
    expect_findings(schema, "// vlkcheck: ignore deprecated\n[1, 2]", "");
    validation result;
    const char *const rules[] = {"deprecated", "wrong-type", NULL};
    run_validation(&result, schema, "[1, 'x']", &(vlk_validate_options){.ignore = rules});
    expect_same("ignoring", result.summary, "1:5 wrong-type");
}
