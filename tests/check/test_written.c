/* What Valkor writes draws no warning, whichever way it got there. */
#include "report.h"
#include "support/random.h"

#include <valkor/json.h>

static void random_awkward_text(test_random *random, char *out, size_t capacity)
{
    static const char *const parts[] = {"a",          "emp",        " ",
                                        "\t",         "\n",         "//",
                                        "'",          "\"",         ":",
                                        "C:",         ".",          ".png",
                                        "\\",         "\x7F",       "\u00A0",
                                        "\u00AD",     "\u200B",     "\u200D",
                                        "\u200F",     "\uFEFF",     "\uFE0F",
                                        "\U000E0041", "\U0001F680", "\u05D0",
                                        "\u0915",     "\u3000",     "a long run of plain text"};
    out[0] = '\0';
    for (size_t left = 1 + random_below(random, 5); left > 0; left--)
        report_append(out, capacity, "", parts[random_below(random, sizeof parts / sizeof *parts)]);
}

static void expect_quiet_and_equal(const vlk_doc *doc, const vlk_write_options *options,
                                   vlk_value expected)
{
    vlk_buffer text = {0};
    cr_assert(vlk_write(doc, &text, options, NULL));
    check_report report = check_text(text.data);
    vlk_doc *again = vlk_read(text.data, text.size, NULL, NULL);
    if (report.messages[0] || !vlk_equal(vlk_root(again), expected))
        cr_assert_fail("%s\n%s", text.data, report.messages);
    vlk_doc_free(again);
    vlk_buffer_free(&text);
}

static void expect_quiet_by_way_of(vlk_doc *converted, vlk_value expected)
{
    expect_quiet_and_equal(converted, NULL, expected);
    vlk_doc_free(converted);
}

Test(written, keys_and_strings_draw_no_warning)
{
    test_random random = {7};
    for (int round = 0; round < 600; round++) {
        char key[160];
        char string[160];
        random_awkward_text(&random, key, sizeof key);
        random_awkward_text(&random, string, sizeof string);
        vlk_doc *doc = round % 2 ? vlk_doc_new(NULL) : vlk_read("{:X: 1}", 7, NULL, NULL);
        vlk_value root = vlk_root(doc);
        cr_assert(vlk_set_string(vlk_pair(root, key), string));
        /* The JSON reader has no shortcuts for the last bytes of a text. */
        vlk_set_string(vlk_pair(root, "Last"),
                       "-----------------------------------------------------------------");
        expect_quiet_and_equal(doc, NULL, root);
        expect_quiet_and_equal(doc, &(vlk_write_options){.width = 60}, root);

        vlk_buffer other = {0};
        cr_assert(vlk_write_json(root, &other, NULL, NULL));
        expect_quiet_by_way_of(vlk_read_json(other.data, other.size, NULL, NULL), root);
        cr_assert(
            vlk_write(doc, &other, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
        expect_quiet_by_way_of(vlk_read(other.data, other.size, NULL, NULL), root);
        vlk_buffer_free(&other);
        vlk_doc_free(doc);
    }
}

static void expect_spelling(vlk_style style, const char *key, const char *string,
                            const char *expected)
{
    vlk_doc *doc = vlk_doc_new(&(vlk_options){.style = style});
    vlk_set_string(vlk_pair(vlk_root(doc), key), string);
    vlk_buffer text = {0};
    cr_assert(vlk_write(doc, &text, NULL, NULL));
    cr_expect(strstr(text.data, expected), "%s", text.data);
    expect_findings(text.data, "");
    vlk_buffer_free(&text);
    vlk_doc_free(doc);
}

Test(written, text_is_respelled_only_where_it_would_draw_one)
{
    expect_spelling(VLK_STYLE_STANDARD, "//", "a\u200B\nb", ":\"//\": \"a\\u200B\\nb\"");
    expect_spelling(VLK_STYLE_STANDARD, "a/b c", "C:\temp", ":a/b c: \"C:\\u0009emp\"");
    expect_spelling(VLK_STYLE_STANDARD, "it's", "10\u00A0km \u2764\uFE0F",
                    ":it's: \"10\u00A0km \u2764\uFE0F\"");
    expect_spelling(VLK_STYLE_VARKOR, "//", "a", "://: 'a'");
}
