/* Mistakes in a schema. */
#include "validation.h"

Test(compile, a_schema_needs_its_version_and_a_root)
{
    expect_refused("{:Root: 'int'}", "1:1 bad-schema", "has no :Schema:");
    expect_refused("[]", "1:1 bad-schema", "is not a schema");
    expect_refused("{:Schema: 2 :Novelty: 1}", "1:11 bad-schema", "install a newer Valkor");
    expect_refused("{:Schema: 1 :Roots: 'int'}", "1:1 bad-schema, 1:13 bad-schema",
                   "has no :Root:");
}

Test(compile, a_faulty_expression_is_reported_at_its_value)
{
    const char *cases[][2] = {{"flaot", "did you mean float?"},
                              {"int(5..1)", "not a range"},
                              {"uint8(0..300)", "not a range of uint8"},
                              {"float(nan)", "not a range"},
                              {"int(a..)", "not a range"},
                              {"int(..b)", "not a range"},
                              {"float(a..)", "not a range"},
                              {"float(..b)", "not a range"},
                              {"int[3..2]", "not a range of lengths"},
                              {"int[..x]", "not a range of lengths"},
                              {"id(A, float)", "int"},
                              {"string(1)(", "write it like"},
                              {"int[-1]", "not a range of lengths"},
                              {"int[", "add the ]"},
                              {"int(1", "add the )"},
                              {"int?", "after its name"},
                              {"int |", "starts with a name"},
                              {"int 0..1", "write it like"},
                              {"bool(1)", "takes nothing"},
                              {"enum", "list the words"},
                              {"enum(a, a)", "has \"a\" twice"},
                              {"ref", "say what it names"},
                              {"ref(Room)", "has no ids"},
                              {"int[] | bool[]", "more than one choice that is a list"},
                              {"id(A) | file", "more than one choice that is an id"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[128];
        snprintf(text, sizeof text, ROOT("'%s'"), cases[i][0]);
        expect_refused(text, "1:20 bad-schema", cases[i][1]);
    }
}

Test(compile, directives_are_checked)
{
    expect_refused(ROOT("{:$itmes: 'int'}"), "1:21 bad-schema", "did you mean :$items:?");
    expect_refused(ROOT("{:$keys: 'int'}"), "1:21 bad-schema", "beside :$other:");
    expect_refused(ROOT("{:$items: 'int' :A: 'int'}"), "1:36 bad-schema", "not a record");
    expect_refused(ROOT("{:$items: 'int' :$enum: [1]}"), "1:36 bad-schema", "of one kind");
    expect_refused(ROOT("{:$tag: 'T'}"), "1:20 bad-schema", "no :$cases:");
    expect_refused(ROOT("{:$tag: 'T' :$cases: {:A: 'int'}}"), "1:46 bad-schema", "not a record");
    expect_refused(ROOT("{:$enum: []}"), "1:29 bad-schema", "with something in it");
    expect_refused(ROOT("{:$extends: 'int'}"), "1:32 bad-schema", "not a record");
    expect_refused(ROOT("{:$keys: 'int[]' :$other: 'any'}"), "1:29 bad-schema", "a key can have");
    expect_refused(ROOT("{:A: 'int' :A?: 'int'}"), "1:31 bad-schema", "twice");
    expect_refused(ROOT("{:$either: [{:A?: 'int'}, {:B?: 'int'}]}"), "1:20 bad-schema",
                   "no key tells apart");
}

Test(compile, parts_have_their_form_and_come_once)
{
    expect_refused("{:Schema: 1 :Root: 'any' :Types: [1]}", "1:34 bad-schema", "{:Vec3:");
    expect_refused("{:Schema: 1 :Root: 'any' :Root: 'int'}", "1:26 bad-schema", "given twice");
    expect_refused(ROOT("{:$items: 'int' :$items: 'int'}"), "1:36 bad-schema", "given twice");
    expect_refused(ROOT("{:$folder: [1]}"), "1:31 bad-schema", "is not text");
    expect_refused(TYPED("'A(1)'", ":A: 'int'"), "1:20 bad-schema", "a named type takes nothing");
}

Test(compile, faults_past_the_cap_are_left_out_and_that_is_said)
{
    vlk_buffer text = {0};
    add_text(&text, "{:Schema: 1 :Root: [");
    for (int i = 0; i < 150; i++)
        add_text(&text, "'x',");
    add_text(&text, "]}");
    vlk_doc *source = document_of(text.data);
    vlk_log log = {0};
    cr_expect_null(vlk_schema_compile(source, NULL, &log));
    cr_expect_eq(log.count, 101);
    vlk_doc_free(source);
    vlk_buffer_free(&text);
}

Test(compile, a_missing_argument_is_an_error)
{
    validation result;
    cr_expect_null(vlk_schema_compile(NULL, NULL, validation_log(&result)));
    cr_expect_null(vlk_schema_read_file(NULL, NULL, &result.log));
    expect_same("", result.summary, "0:0 bad-argument, 0:0 bad-argument");
    vlk_error error;
    cr_expect_null(vlk_schema_infer(NULL, 0, NULL, &error));
    cr_expect_null(vlk_schema_infer(&(vlk_value){0}, 1, NULL, &error));
    cr_expect_eq(error.code, VLK_ERROR_ARGUMENT);
}

Test(compile, a_key_of_a_tagged_choice_tells_no_record_apart)
{
#define BESIDE_TAGGED(record)                                                                      \
    ROOT("{:$either: [" record ", {:$tag: 'T' :$cases: {:X: {:A: 'int'}}}]}")
    expect_findings(BESIDE_TAGGED("{:A: 'bool' :B: 'int'}"), "{:A: true :B: 1}", "");
    expect_findings(BESIDE_TAGGED("{:A: 'bool' :B: 'int'}"), "{:T: 'X' :A: true}",
                    "1:14 wrong-type");
    expect_refused(BESIDE_TAGGED("{:T: 'int' :A: 'int'}"), "1:20 bad-schema", "no key tells apart");
}

Test(compile, names_of_types_are_checked)
{
    expect_refused(TYPED("'any'", ":int: 'float'"), "1:35 bad-schema", "not a name");
    expect_refused(TYPED("'A'", ":A: 'int' :A: 'int'"), "1:43 bad-schema", "defined twice");
    expect_refused(TYPED("'Vec'", ":Vec3: 'any'"), "1:20 bad-schema", "did you mean Vec3?");
}

Test(compile, every_misspelled_type_is_reported)
{
    expect_refused(ROOT("{:A: {:B: 'x'} :C: ['y']}"), "1:30 bad-schema, 1:40 bad-schema",
                   "unknown");
}

Test(compile, a_type_that_is_only_itself_is_refused)
{
    const char *loops[] = {":A: 'A'", ":A: 'B' :B: 'int | A'", ":A: {:$extends: 'A'}",
                           ":A: {:$type: 'A'}", ":A: {:$tag: 'T' :$cases: {:X: 'A'}}"};
    for (size_t i = 0; i < sizeof loops / sizeof *loops; i++) {
        char text[128];
        snprintf(text, sizeof text, TYPED("'A'", "%s"), loops[i]);
        validation result;
        vlk_doc *source = document_of(text);
        cr_expect_null(vlk_schema_compile(source, NULL, validation_log(&result)));
        cr_expect(strstr(result.messages, "in terms of itself"), "%s", result.messages);
        vlk_doc_free(source);
    }
}

Test(compile, a_schema_is_read_from_a_file)
{
    validation result;
    vlk_schema *schema = vlk_schema_read_file(SOURCE_ROOT "/samples/schemas/level.vlk", NULL,
                                              validation_log(&result));
    vlk_doc *level = vlk_read_file(SOURCE_ROOT "/samples/level.vlk", NULL, NULL);
    cr_expect(vlk_validate(vlk_root(level), schema, NULL, &result.log), "%s", result.messages);
    vlk_doc_free(level);
    vlk_schema_free(schema);

    cr_expect_null(vlk_schema_read_file("absent.vlk", NULL, validation_log(&result)));
    expect_same("", result.summary, "0:0 unreadable-file");
    cr_expect(strstr(result.messages, "absent.vlk: error: cannot ") == result.messages);
}
