/* What the Varkor dialect refuses. */
#include "report.h"

static check_report check_for_engine(const char *text)
{
    return check_with(vlk__text(text), (vlk_check_options){.dialect = VLK_STYLE_VARKOR});
}

static void expect_for_engine(const char *text, const char *summary)
{
    check_report report = check_for_engine(text);
    expect_text(text, report.summary, summary);
}

Test(dialect, passes_what_the_engine_reads)
{
    expect_for_engine("{\r\n\t:A b: ['1', {:C: 'it\\'s // \"x\"\n<\\\\>'}, [], {},]\r\n}", "");
    expect_for_engine("'5'", "");
}

Test(dialect, refuses_each_token_that_the_engine_lacks)
{
    expect_for_engine("[1, \"a\", null]",
                      "1:2 varkor-dialect, 1:5 varkor-dialect, 1:10 varkor-dialect");
    expect_for_engine("<:A: '1'>", "1:1 varkor-dialect");
    expect_for_engine("{:\"A\": '1'}", "1:2 varkor-dialect");
    expect_for_engine("// a\n[/* b */]", "1:1 varkor-dialect, 2:2 varkor-dialect");
    expect_for_engine("\uFEFF[]", "1:1 varkor-dialect");
}

Test(dialect, says_what_the_engine_wants)
{
    check_report report = check_for_engine("true");
    cr_expect_str_eq(
        report.messages,
        "f:1:1: error: the Varkor engine cannot read a value without quotes (write '1')");
}

Test(dialect, adds_nothing_to_a_line_with_a_syntax_error)
{
    cr_expect_eq(check_for_engine("{\n  :Site: http://a.b\n  :B: 1\n}").errors, 2);
}

Test(dialect, passes_whatever_the_varkor_style_writes)
{
    const char *text =
        "\uFEFF<:\"A\": [0xFF, 1e3, true, \"it's\\n\\t\\\\\"] :B: <> :\"c d\": -1.5>\r\n";
    vlk_doc *doc = vlk_read(text, strlen(text), NULL, NULL);
    vlk_buffer out = {0};
    cr_assert(vlk_write(doc, &out, &(vlk_write_options){.style = VLK_STYLE_VARKOR}, NULL));
    expect_for_engine(out.data, "");
    vlk_buffer_free(&out);
    vlk_doc_free(doc);
}
