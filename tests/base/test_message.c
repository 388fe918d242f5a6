/* Escaping, composing and logging messages. */
#include "base/message.h"
#include "base/text.h"
#include "support/random.h"

#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <stdlib.h>
#include <utf8proc.h>

static const char *escaped(vlk_text text, size_t capacity, bool keep_end)
{
    static char out[256];
    size_t size = vlk__escape(out, capacity, text, keep_end);
    cr_assert(size == strlen(out) && size < capacity);
    return out;
}

static bool is_printable(const char *string)
{
    while (*string) {
        int32_t code_point;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)string, -1, &code_point);
        if (size < 0 || vlk__is_unprintable(code_point))
            return false;
        string += size;
    }
    return true;
}

static bool ends_with(const char *string, const char *end)
{
    return strlen(string) >= strlen(end) && strcmp(string + strlen(string) - strlen(end), end) == 0;
}

static const char *repeated(char *out, size_t count, const char *part)
{
    size_t size = strlen(part);
    for (size_t i = 0; i < count; i++)
        memcpy(out + i * size, part, size);
    out[count * size] = '\0';
    return out;
}

Test(message, what_could_act_on_a_terminal_is_spelled_out)
{
    cr_expect_str_eq(escaped(VLK_LITERAL("a\n\r\t\0\x1B\x7F"), 99, false),
                     "a\\n\\r\\t\\x00\\x1B\\x7F");
    /* NOLINTNEXTLINE(misc-misleading-bidirectional) */
    cr_expect_str_eq(escaped(VLK_LITERAL("\xC2\x9B\xE2\x80\xAE\xE2\x80\xA8"), 99, false),
                     "\\u009B\\u202E\\u2028");
    cr_expect_str_eq(escaped(VLK_LITERAL("\xFF\xC0\x80\xED\xA0\x80\xE4\xB8"), 99, false),
                     "\\xFF\\xC0\\x80\\xED\\xA0\\x80\\xE4\\xB8");
    cr_expect_str_eq(escaped(VLK_LITERAL("C:\\é 一 😀"), 99, false), "C:\\é 一 😀");
}

Test(message, text_is_cut_between_characters)
{
    vlk_text text = VLK_LITERAL("一二三四");
    cr_expect_str_eq(escaped(text, 13, false), "一二三四");
    cr_expect_str_eq(escaped(text, 12, false), "一二...");
    cr_expect_str_eq(escaped(text, 12, true), "...三四");
    cr_expect_str_eq(escaped(text, 4, true), "...");
    cr_expect_str_eq(escaped(VLK_LITERAL("\x1B\x1B\x1B"), 11, true), "...\\x1B");
    char large[1000];
    vlk__snippet_text snippet = vlk__snippet(vlk__text(repeated(large, 300, "一")));
    cr_expect(ends_with(snippet.string, "一..."));
}

Test(message, any_bytes_come_out_printable_and_escape_only_once)
{
    static const char bytes[] = "a\\\n\x1B\0\x80\xAE\xC2\xE2\xF0\x9F\xFF";
    test_random random = {7};
    for (int round = 0; round < 3000; round++) {
        char text[24];
        size_t size = random_below(&random, sizeof text);
        for (size_t i = 0; i < size; i++)
            text[i] = bytes[random_below(&random, sizeof bytes - 1)];
        size_t capacity = 4 + random_below(&random, 60);
        char *once = malloc(capacity);
        vlk__escape(once, capacity, (vlk_text){text, size}, round % 2);
        cr_assert(is_printable(once));
        cr_assert_str_eq(escaped(vlk__text(once), capacity, round % 2), once);
        free(once);
    }
}

static const char *composed(vlk_finding finding)
{
    static vlk_error error;
    cr_assert_not(vlk__fail_with(&error, &finding));
    return error.message;
}

Test(message, absent_parts_leave_no_trace)
{
    cr_expect_str_eq(composed((vlk_finding){.reason = "bad"}), "error: bad");
    cr_expect_str_eq(composed((vlk_finding){.file = "a", .reason = "bad"}), "a: error: bad");
    cr_expect_str_eq(composed((vlk_finding){.position = {3, 7, 0}, .reason = "bad"}),
                     "3:7: error: bad");
    cr_expect_str_eq(composed((vlk_finding){.severity = VLK_SEVERITY_WARNING,
                                            .file = "a",
                                            .position = {3, 7, 0},
                                            .path = "{}{A}",
                                            .reason = "bad",
                                            .hint = "fix it"}),
                     "a:3:7: warning: {}{A}: bad (fix it)");
    cr_expect_str_eq(composed((vlk_finding){.path = "{}", .reason = "did not contain it"}),
                     "error: {} did not contain it");
}

Test(message, a_long_message_shortens_the_file_and_the_path_but_never_the_reason)
{
    static char file[4000];
    static char path[4000];
    char reason[VLK_REASON_SIZE];
    char hint[VLK_HINT_SIZE];
    char ending[VLK_REASON_SIZE + VLK_HINT_SIZE + 16];
    test_random random = {3};
    for (int round = 0; round < 1000; round++) {
        bool longest = round % 2;
        vlk_finding finding = {.severity = VLK_SEVERITY_WARNING,
                               .position = {UINT32_MAX, UINT32_MAX, 0},
                               .file = repeated(file, 1 + random_below(&random, 500), "\x1B一"),
                               .path = repeated(path, 1 + random_below(&random, 500), "{é}"),
                               .reason = repeated(reason, longest ? sizeof reason - 1 : 10, "r"),
                               .hint = repeated(hint, longest ? sizeof hint - 1 : 10, "h")};
        const char *message = composed(finding);
        snprintf(ending, sizeof ending, "{é}: %s (%s)", reason, hint);
        cr_assert(ends_with(message, ending), "%s", message);
        cr_assert(strstr(message, "一:4294967295:4294967295: warning: "), "%s", message);
        cr_assert(is_printable(message));
    }
}

Test(message, a_short_file_name_survives_a_long_path)
{
    char path[4000];
    const char *message = composed(
        (vlk_finding){.file = "level.vlk", .path = repeated(path, 1000, "[0]"), .reason = "bad"});
    cr_expect(vlk__text_starts(vlk__text(message), "level.vlk: error: ..."), "%s", message);
}

Test(message, a_small_buffer_is_never_overrun)
{
    vlk_finding finding = {.file = "уровень.vlk",
                           .position = {12, 34, 0},
                           .path = "{}{一}",
                           .reason = "плохо",
                           .hint = "исправь"};
    for (size_t capacity = 1; capacity < 100; capacity++) {
        char *out = malloc(capacity);
        vlk__compose(out, capacity, &finding);
        cr_assert(strlen(out) < capacity && is_printable(out), "%s", out);
        free(out);
    }
}

Test(message, an_error_is_filled_and_cleared)
{
    vlk_error error;
    vlk__fail_with(&error, &(vlk_finding){.code = VLK_ERROR_SYNTAX, .position = {2, 3, 9}});
    cr_expect(error.code == VLK_ERROR_SYNTAX && error.line == 2 && error.column == 3 &&
              error.offset == 9);
    cr_expect(vlk__succeed(&error));
    cr_expect(error.code == VLK_OK && error.line == 0 && error.offset == 0 && !error.message[0]);
    cr_expect_not(vlk__fail(&error, VLK_ERROR_IO, "%s\n", "%d %s", 5, "\x1B"));
    cr_expect_str_eq(error.message, "%s\\n: error: 5 \\x1B");
    cr_expect(!vlk__fail_memory(NULL, "a") && vlk__succeed(NULL));
}

static void check_finding(void *context, const vlk_finding *finding)
{
    ++*(int *)context;
    cr_expect_str_eq(finding->file, "a\n");
    cr_expect_str_eq(finding->path, "{\\t}");
    cr_expect_str_eq(finding->reason, "bad\\x1B");
    cr_expect(!finding->rule[0] && !finding->hint[0]);
    cr_expect_str_eq(finding->message, "a\\n: error: {\\t}: bad\\x1B");
}

Test(message, a_log_counts_and_gets_safe_strings)
{
    int calls = 0;
    vlk_log log = {0};
    vlk__log(&log, &(vlk_finding){.severity = VLK_SEVERITY_WARNING});
    log.callback = check_finding;
    log.context = &calls;
    vlk__log(&log, &(vlk_finding){.file = "a\n", .path = "{\t}", .reason = "bad\x1B"});
    cr_expect(calls == 1 && log.count == 1 && log.warnings == 1);
}

Test(message, no_log_means_stderr, .init = cr_redirect_stderr)
{
    vlk__log(NULL, &(vlk_finding){.file = "a", .reason = "bad"});
    fflush(stderr);
    cr_expect_stderr_eq_str("a: error: bad\n");
}

Test(message, a_sink_counts_what_does_not_fit)
{
    char out[5];
    vlk__sink sink = vlk__sink_start(out, sizeof out);
    for (int i = 0; i < 3; i++)
        vlk__sink_put(&sink, "abc", 3);
    cr_expect_str_eq(out, "abca");
    cr_expect_eq(sink.size, 9);
    sink = vlk__sink_start(NULL, 10);
    vlk__sink_put(&sink, "abc", 3);
    cr_expect_eq(sink.size, 3);
}
