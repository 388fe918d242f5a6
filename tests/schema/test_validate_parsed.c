/* Parsed Values are validated with shortcuts. The binary form is not, so it is the judge. */
#include "validation.h"

static size_t errors_in(const vlk_doc *doc, const vlk_schema *schema)
{
    vlk_log log = {0};
    bool passed = vlk_validate(vlk_root(doc), schema, NULL, &log);
    cr_assert_eq(passed, log.count == 0);
    return log.count;
}

/* Returns whether the text fits. */
static bool expect_like_copy(const vlk_schema *schema, const char *type, const char *text)
{
    vlk_doc *doc = document_of(text);
    vlk_buffer bytes = {0};
    cr_assert(vlk_write(doc, &bytes, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    vlk_doc *copy = vlk_read(bytes.data, bytes.size, NULL, NULL);
    vlk_buffer_free(&bytes);
    size_t errors = errors_in(doc, schema);
    if (errors != errors_in(copy, schema))
        cr_assert_fail("%s as %s has %zu errors", text, type, errors);
    vlk_doc_free(copy);
    vlk_doc_free(doc);
    return errors == 0;
}

Test(parsed, judges_each_value_as_its_binary_form_is_judged)
{
    static const char *const types[] = {"'bool'",
                                        "'int(-1..1)'",
                                        "'uint8'",
                                        "'float'",
                                        "'float(0..0.1)'",
                                        "'double(-1..0.1)'",
                                        "'string'",
                                        "'string(2..3)'",
                                        "'text(1..2)'",
                                        "'id(A)'",
                                        "'null'",
                                        "'float(0..1)[2]'",
                                        "['int', 'bool']",
                                        "{:A: 'int' :B?: 'bool'}",
                                        "{:$keys: 'id(A)' :$other: 'ref(A)'}"};
    static const char *const values[] = {"0",
                                         "1",
                                         "'1'",
                                         "2",
                                         "-1",
                                         "-0",
                                         "1.0",
                                         "256",
                                         "0.1",
                                         "0.100000001",
                                         "0.10000001",
                                         "-0.5",
                                         "0.10000000000000002",
                                         "1e39",
                                         "nan",
                                         "true",
                                         "'false'",
                                         "null",
                                         "'null'",
                                         "''",
                                         "'\xC3\xA9'",
                                         "\"a\\nb\"",
                                         "'abcd'",
                                         "[]",
                                         "{}",
                                         "[0, 1]",
                                         "[0.5, 2]",
                                         "[1]",
                                         "[1, [1]]",
                                         "{:A: 1}",
                                         "{:B: 1 :A: 1}",
                                         "{:B: 1}",
                                         "{:A: 1 :C: 1}",
                                         "{:1: 1}",
                                         "{:1: 2}",
                                         "{:1: 1 :1: 1}"};
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        char text[256];
        snprintf(text, sizeof text, ROOT("{:Pair?: %s :Row?: {:$items: %s}}"), types[i], types[i]);
        vlk_schema *schema = schema_of(text);
        size_t outcomes[2] = {0, 0};
        for (size_t j = 0; j < sizeof values / sizeof *values; j++) {
            snprintf(text, sizeof text, "{\n  :Pair: %s\n}\n", values[j]);
            outcomes[expect_like_copy(schema, types[i], text)]++;
            snprintf(text, sizeof text, "{\n  :Row: [%s, %s]\n}\n", values[j], values[j]);
            outcomes[expect_like_copy(schema, types[i], text)]++;
        }
        cr_expect(outcomes[0] > 0 && outcomes[1] > 0, "%s", types[i]);
        vlk_schema_free(schema);
    }
}

Test(parsed, sees_an_edit_among_parsed_values)
{
    vlk_schema *schema = schema_of(ROOT("'float(0..1)[2][]'"));
    vlk_doc *doc = document_of("[[0.5, 0.5], [0.5, 2], [0.5, 0.5]]");
    vlk_value root = vlk_root(doc);
    cr_expect_eq(errors_in(doc, schema), 1);
    cr_assert(vlk_set_double(vlk_at(vlk_at(root, 1), 1), 1));
    cr_expect_eq(errors_in(doc, schema), 0);
    cr_assert(vlk_set_double(vlk_at(vlk_at(root, 2), 0), -1));
    cr_expect_eq(errors_in(doc, schema), 1);
    vlk_doc_free(doc);
    vlk_schema_free(schema);
}
