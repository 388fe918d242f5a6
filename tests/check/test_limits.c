/* The order of findings, their cap, and the limits on size, depth and memory. */
#include "base/memory.h"
#include "report.h"
#include "support/allocator.h"
#include "support/random.h"

static const char mixed[] = "{\n"
                            "  : A: 1\n"
                            "  :B: \"\u200B\"\n"
                            "  :B: 2\n"
                            "  :Cat: 1.0f\n"
                            "  :cat: \"C:\\temp\"\n"
                            "  :Cat: [1 2]\n"
                            "}\n";

static void expect_capped(const char *text, size_t most, const char *summary)
{
    check_report report = check_with(vlk__text(text), (vlk_check_options){.max_findings = most});
    expect_text(text, report.summary, summary);
}

Test(order, is_that_of_reading_across_all_the_passes)
{
    expect_capped(mixed, 8,
                  "2:3 suspicious-key, 3:8 invisible-character, 4:3 duplicate-key, 5:9 bad-value, "
                  "6:3 look-alike-key, 6:12 windows-path, 7:3 duplicate-key, 7:12 missing-comma");
}

Test(order, puts_an_unclosed_bracket_where_the_text_ends)
{
    expect_findings("{:A: 1 :A: 2", "1:8 duplicate-key, 1:1 unclosed-container");
}

Test(cap, gives_its_room_to_errors_first)
{
    expect_capped(mixed, 5,
                  "2:3 suspicious-key, 4:3 duplicate-key, 5:9 bad-value, 7:3 duplicate-key, "
                  "7:12 missing-comma, 0:0 too-many-findings");
    expect_capped(mixed, 2, "4:3 duplicate-key, 5:9 bad-value, 0:0 too-many-findings");
}

Test(cap, does_not_fail_a_file_for_its_warnings)
{
    check_report report =
        check_with(VLK_LITERAL("{: A: 1 : B: 2 : C: 3}"), (vlk_check_options){.max_findings = 1});
    cr_expect(report.passed);
    cr_expect_eq(report.warnings, 2);
}

Test(cap, keeps_an_early_duplicate_when_syntax_errors_fill_it)
{
    expect_capped("{:A: 1 :A: [1 2 3 4 5 6]}", 2,
                  "1:8 duplicate-key, 1:15 missing-comma, 0:0 too-many-findings");
}

Test(limits, still_let_the_text_before_them_be_checked)
{
    check_report deep =
        check_with(VLK_LITERAL("{:A: 1 :A: [[1]]}"), (vlk_check_options){.read.max_depth = 2});
    cr_expect_str_eq(deep.summary, "1:8 duplicate-key, 1:13 too-deep");
    check_report large = check_with(VLK_LITERAL("[1, 2]"), (vlk_check_options){.read.max_size = 3});
    cr_expect_eq(large.errors, 1);
}

enum {
    MANY = 50000
};

/* Letter i of `word` is a capital where bit i of the line's number is set. */
static vlk_buffer many_lines(const char *before, const char *word, const char *after)
{
    vlk_buffer text = {0};
    bool built = vlk__buffer_append(&text, "{\n", 2);
    for (unsigned i = 0; i < MANY; i++) {
        char line[64];
        int size = snprintf(line, sizeof line, "%s%s%s\n", before, word, after);
        for (size_t bit = 0; word[bit]; bit++)
            line[strlen(before) + bit] = (char)(word[bit] - (i >> bit & 1 ? 32 : 0));
        built = built && vlk__buffer_append(&text, line, (size_t)size);
    }
    cr_assert(built && vlk__buffer_append(&text, "}", 1));
    return text;
}

static vlk_log count_findings(vlk_buffer text, vlk_check_options options)
{
    vlk_log log = {0};
    vlk_check(text.data, text.size, &options, &log, NULL);
    vlk_buffer_free(&text);
    return log;
}

Test(scale, is_linear_in_duplicates_look_alikes_and_syntax_errors, .timeout = 120)
{
    vlk_check_options all = {.max_findings = SIZE_MAX};
    cr_expect_eq(count_findings(many_lines(":A", "", ": 1"), all).count, MANY - 1);
    cr_expect_eq(count_findings(many_lines(":", "abcdefghijklmnopq", ": 1"), all).warnings,
                 MANY - 1);
    cr_expect_geq(count_findings(many_lines(":A", "", ": 1.0f"), all).count, MANY);
}

Test(scale, holds_no_memory_for_findings_past_the_cap)
{
    test_heap heap = {0};
    vlk_buffer text = many_lines(":A", "", ": '\u200B'");
    vlk_check_options options = {.read.allocator = heap_allocator(&heap)};
    vlk_doc_free(vlk_read(text.data, text.size, &options.read, NULL));
    size_t reading_peak = heap.peak;
    cr_expect_eq(count_findings(text, options).count, 101);
    cr_expect_lt(heap.peak, reading_peak + (size_t)MANY * 48);
}

Test(memory, running_out_is_an_error_and_leaks_nothing)
{
    const char *texts[] = {mixed, "{:A: {:B: 1} :a: 2}", "[1 2 3 4 5 6 7 8]"};
    for (size_t i = 0; i < 3; i++) {
        for (size_t request = 1;; request++) {
            test_heap heap = {.fail_at = request};
            check_report report = check_with(
                vlk__text(texts[i]),
                (vlk_check_options){.read.allocator = heap_allocator(&heap), .max_findings = 5});
            cr_assert_eq(heap.live, 0);
            if (heap.failures == 0)
                break;
            cr_assert(!report.passed && strstr(report.summary, "out-of-memory"));
        }
    }
}

static void keep_first_error(void *context, const vlk_finding *finding)
{
    char *first = context;
    bool is_syntax = finding->code == VLK_ERROR_SYNTAX || finding->code == VLK_ERROR_ENCODING;
    if (is_syntax && !first[0])
        snprintf(first, 768, "%s", finding->message);
}

Test(damage, gives_the_document_or_the_first_error_that_reading_gives)
{
    static const char whole[] =
        "// a\n{\n  :A: [1.5, \"C:\\\\a\\nb.c\", 'x\ny']\n  :\"港\": <:B: null>\n"
        "  /* c */ :C: [{:D: 0x1F}, []]\n}\n";
    static const char bytes[] = "{}[]<>:,\"'\\/*#=- \n\rx1\xFF\0";
    test_random random = {1};
    for (int round = 0; round < 5000; round++) {
        size_t size = random_chance(&random, 20) ? random_below(&random, sizeof whole - 1) + 1
                                                 : sizeof whole - 1;
        char *text = malloc(size);
        memcpy(text, whole, size);
        for (size_t mistakes = random_below(&random, 5); mistakes > 0; mistakes--)
            text[random_below(&random, size)] = bytes[random_below(&random, sizeof bytes - 1)];
        vlk_error error;
        vlk_doc *read = vlk_read(text, size, NULL, &error);
        char first[768] = "";
        vlk_log log = {.callback = keep_first_error, .context = first};
        vlk_doc *checked = NULL;
        vlk_check_options options = {.dialect = VLK_STYLE_VARKOR};
        vlk_check(text, size, round % 2 ? &options : NULL, &log, &checked);
        if ((read == NULL) != (checked == NULL) || strcmp(first, error.message) != 0)
            cr_assert_fail("%.*s\n%s\n%s", (int)size, text, first, error.message);
        vlk_doc_free(read);
        vlk_doc_free(checked);
        free(text);
    }
}
