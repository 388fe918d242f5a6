/* The Explorer's steps, readers and messages. */
#include "support/documents.h"

#include <criterion/redirect.h>

DOCUMENT_SUITE(explorer);

static const char level[] = "{\n"
                            "  :Container: {\n"
                            "    :Strings: [\"a\", 'b\\'', 3]\n"
                            "  }\n"
                            "  :Crate: {:Mass: '20' :Spawn: [1.0, 0.5, 12] :Solid: true}\n"
                            "  :Empty: {} :Nothing: null :Big: 1e99\n"
                            "}\n";

static struct {
    char message[4096], path[2048], rule[32], hint[256], reason[2048];
    vlk_finding finding;
    size_t calls;
} last;

static void remember(void *context, const vlk_finding *finding)
{
    cr_expect(context == &last && strcmp(finding->file, "f.vlk") == 0);
    snprintf(last.message, sizeof last.message, "%s", finding->message);
    snprintf(last.path, sizeof last.path, "%s", finding->path);
    snprintf(last.rule, sizeof last.rule, "%s", finding->rule);
    snprintf(last.hint, sizeof last.hint, "%s", finding->hint);
    snprintf(last.reason, sizeof last.reason, "%s", finding->reason);
    last.finding = *finding;
    last.calls++;
}

static vlk_log logged = {.callback = remember, .context = &last};

static void expect_logged_at(int line, vlk_code code, const char *message)
{
    cr_expect(last.calls == 1 && last.finding.code == code, "line %d: %zu logged, code %d", line,
              last.calls, last.finding.code);
    expect_text_at(line, last.message + strlen("f.vlk:"), message);
    last.calls = 0;
}

#define expect_logged(code, message) expect_logged_at(__LINE__, code, message)

/* Runs a test on the level as it was read, and again after edits came near every Value. */
static void on_both(void (*test)(vlk_explorer))
{
    vlk_explorer root = vlk_explore(load(level).doc, &logged);
    for (int edited = 0; edited < 2; edited++) {
        size_t requests = heap.requests;
        test(root);
        cr_expect(last.calls == 0, "%s", last.message);
        cr_expect(heap.requests == requests);
        expect_save(level);
        vlk_remove(vlk_push(at("Container.Strings")));
        vlk_remove(vlk_push(at("Crate.Spawn")));
    }
}

static void read_everything(vlk_explorer root)
{
    vlk_explorer strings = vlk_ex_key(vlk_ex_key(root, "Container"), "Strings");
    vlk_explorer crate = vlk_ex_at(root, 1);
    cr_expect(vlk_ex_size(root) == 5 && vlk_ex_size(strings) == 3);
    cr_expect(vlk_ex_size(vlk_ex_key(root, "Empty")) == 0);
    expect_text(vlk_ex_string(vlk_ex_at(strings, 0), ""), "a");
    expect_text(vlk_ex_string(vlk_ex_try_at(strings, 1), ""), "b'");
    cr_expect(vlk_ex_text(vlk_ex_at(strings, 1)).size == 2);
    expect_text(vlk_ex_text(vlk_ex_at(strings, 2)).data, "3");
    expect_text(vlk_ex_name(crate).data, "Crate");
    cr_expect(vlk_ex_name(root).size == 0 && vlk_ex_name(vlk_ex_at(strings, 0)).size == 0);

    vlk_explorer mass = vlk_ex_try(crate, "Mass");
    cr_expect(vlk_ex_int(mass, 0) == 20 && vlk_ex_uint(mass, 0) == 20);
    cr_expect(vlk_ex_float(mass, 0) == 20 && vlk_ex_double(mass, 0) == 20);
    cr_expect(vlk_ex_double(vlk_ex_path(root, "Big"), 0) == 1e99);
    cr_expect(vlk_ex_bool(vlk_ex_try_path(root, "{}{Crate}{Solid}"), false));
    uint8_t small = 0;
    float spawn[3];
    cr_expect(vlk_ex_get(mass, VLK_UINT8, &small) && small == 20);
    cr_expect(vlk_ex_array(vlk_ex_key(crate, "Spawn"), VLK_FLOAT, spawn, 3) && spawn[2] == 12);
    cr_expect(vlk_ex_array(vlk_ex_key(root, "Empty"), VLK_FLOAT, NULL, 0));

    cr_expect(vlk_ex_form(root) == VLK_PAIR_ARRAY && vlk_ex_form(strings) == VLK_VALUE_ARRAY);
    cr_expect(vlk_ex_form(mass) == VLK_TRUE_VALUE &&
              vlk_ex_form(vlk_ex_at(root, 2)) == VLK_NO_FORM);
    cr_expect(vlk_ex_quoted(mass) && vlk_ex_quoted(vlk_ex_at(strings, 0)));
    cr_expect(!vlk_ex_quoted(vlk_ex_at(strings, 2)) && !vlk_ex_quoted(root));
    cr_expect(vlk_ex_null(vlk_ex_key(root, "Nothing")) && !vlk_ex_null(mass));
    cr_expect(vlk_same(vlk_ex_value(mass), at("Crate.Mass")));
    cr_expect(vlk_ex_size(vlk_explore_value(at("Crate"), &logged)) == 3);
}

Test(explorer, reads_every_type_without_logging_or_allocating)
{
    on_both(read_everything);
}

static void use_in_every_way(vlk_explorer none)
{
    float kept = 7;
    cr_expect(!vlk_ex_valid(none) && !vlk_valid(vlk_ex_value(none)));
    cr_expect(!vlk_ex_valid(vlk_ex_at(vlk_ex_key(vlk_ex_path(none, "A.B"), "C"), 0)));
    cr_expect(!vlk_ex_valid(vlk_ex_key(none, "A")) && !vlk_ex_valid(vlk_ex_at(none, 0)));
    cr_expect(vlk_ex_int(none, -1) == -1 && vlk_ex_uint(none, 2) == 2 && vlk_ex_bool(none, true));
    cr_expect(vlk_ex_float(none, 3) == 3 && vlk_ex_double(none, 4) == 4 && vlk_ex_size(none) == 0);
    cr_expect(!vlk_ex_string(none, NULL) && !*vlk_ex_text(none).data && !*vlk_ex_name(none).data);
    cr_expect(!vlk_ex_get(none, VLK_FLOAT, &kept) && !vlk_ex_array(none, VLK_FLOAT, &kept, 1));
    cr_expect(vlk_ex_form(none) == VLK_NO_FORM && !vlk_ex_quoted(none) && !vlk_ex_null(none));
    cr_expect(kept == 7);
    vlk_ex_report(none, "unheard");
    vlk_ex_report_as(none, NULL, "unheard");
}

static void miss(vlk_explorer root)
{
    use_in_every_way(vlk_ex_at(vlk_ex_key(vlk_ex_key(root, "Container"), "Strings"), 4));
    expect_logged(VLK_ERROR_MISSING,
                  "3:15: error: {}{Container}{Strings} did not contain Value at [4]");
    use_in_every_way(vlk_ex_path(root, "Crate.Mas.X[2]"));
    expect_logged(VLK_ERROR_MISSING, "5:11: error: {}{Crate} did not contain Pair with key :Mas: "
                                     "(did you mean :Mass:?)");
    expect_text(last.rule, "missing-key");
    expect_text(last.path, "{}{Crate}");
    expect_text(last.hint, "did you mean :Mass:?");
    vlk_ex_key(root, "Unrelated\x1B");
    cr_expect(!strchr(last.message, '\x1B') && !*last.hint && last.calls-- == 1);
    vlk_ex_key(vlk_ex_key(root, "Empty"), "A");
    expect_logged(VLK_ERROR_MISSING, "6:11: error: {}{Empty} did not contain Pair with key :A:");
}

Test(explorer, a_failed_chain_logs_once_with_its_path_position_and_nearest_key)
{
    on_both(miss);
    cr_expect(logged.count == 8 && logged.warnings == 0 && !vlk_doc_error(doc));
}

static void try_absent(vlk_explorer root)
{
    use_in_every_way(vlk_ex_try(root, "Version"));
    use_in_every_way(vlk_ex_try(vlk_ex_key(root, "Empty"), "Version"));
    use_in_every_way(vlk_ex_try_at(root, 5));
    use_in_every_way(vlk_ex_try_path(root, "Crate.Spawn[3].X"));
    use_in_every_way(vlk_explore(NULL, &logged));
}

Test(explorer, an_absent_optional_value_silences_its_whole_chain)
{
    on_both(try_absent);
}

static void misread(vlk_explorer root)
{
    vlk_explorer big = vlk_ex_try(root, "Big");
    vlk_explorer strings = vlk_ex_path(root, "Container.Strings");
    vlk_ex_try(big, "A");
    expect_logged(VLK_ERROR_FORM, "6:35: error: {}{Big} is a TrueValue, not a PairArray");
    vlk_ex_try(strings, "A");
    expect_logged(VLK_ERROR_FORM,
                  "3:15: error: {}{Container}{Strings} is a ValueArray, not a PairArray");
    vlk_ex_try_at(big, 0);
    expect_logged(VLK_ERROR_FORM, "6:35: error: {}{Big} is a TrueValue, not a container");
    cr_expect(vlk_ex_size(big) == 0);
    expect_logged(VLK_ERROR_FORM, "6:35: error: {}{Big} is a TrueValue, not a container");
    expect_text(vlk_ex_string(root, "fallback"), "fallback");
    expect_logged(VLK_ERROR_FORM, "1:1: error: {} is a PairArray, not a TrueValue");
    cr_expect(vlk_ex_double(vlk_ex_key(root, "Empty"), 2) == 2);
    expect_logged(VLK_ERROR_FORM, "6:11: error: {}{Empty} is an empty {}, not a double");
    cr_expect(vlk_ex_float(big, 2) == 2);
    expect_logged(VLK_ERROR_RANGE, "6:35: error: {}{Big} is 1e99, which does not fit a float");
    cr_expect(vlk_ex_int(vlk_ex_at(strings, 0), 2) == 2);
    expect_logged(VLK_ERROR_TYPE,
                  "3:16: error: {}{Container}{Strings}[0] is \"a\", which is not an int64");
    cr_expect(vlk_ex_bool(big, true));
    expect_logged(VLK_ERROR_TYPE, "6:35: error: {}{Big} is 1e99, which is not a bool "
                                  "(write true, false, 1 or 0)");
}

Test(explorer, the_wrong_form_or_type_is_logged_even_where_optional)
{
    on_both(misread);
}

static void misread_arrays(vlk_explorer root)
{
    uint8_t kept[4] = {7, 7, 7, 7};
    vlk_explorer spawn = vlk_ex_path(root, "Crate.Spawn");
    cr_expect(!vlk_ex_array(spawn, VLK_UINT8, kept, 4));
    expect_logged(VLK_ERROR_RANGE, "5:32: error: {}{Crate}{Spawn} has 3 elements, not 4");
    cr_expect(!vlk_ex_array(spawn, VLK_UINT8, kept, 3));
    cr_expect(last.calls-- == 1 && last.finding.position.column == 38);
    expect_text(last.path, "{}{Crate}{Spawn}[1]");
    cr_expect(!vlk_ex_array(root, VLK_UINT8, kept, 4));
    expect_logged(VLK_ERROR_FORM, "1:1: error: {} is a PairArray, not a ValueArray");
    cr_expect(kept[0] == 7);
}

Test(explorer, a_fixed_size_array_needs_its_exact_count_and_fails_whole)
{
    on_both(misread_arrays);
}

Test(explorer, a_mistake_of_the_program_is_told_from_one_in_the_file)
{
    vlk_explorer root = vlk_explore(load("[1]").doc, &logged);
    bool out[2];
    cr_expect(!vlk_ex_valid(vlk_ex_try(root, NULL)));
    expect_logged(VLK_ERROR_ARGUMENT, "1:1: error: {}: the program gave an invalid key: NULL");
    cr_expect(!vlk_ex_valid(vlk_ex_try_path(root, "[5]..")));
    expect_logged(VLK_ERROR_ARGUMENT, "1:1: error: {}: the program gave an invalid path: [5]..");
    cr_expect(!vlk_ex_valid(vlk_ex_path(root, NULL)));
    expect_logged(VLK_ERROR_ARGUMENT, "1:1: error: {}: the program gave an invalid path");
    cr_expect(!vlk_ex_get(root, VLK_BOOL, NULL) && !vlk_ex_array(root, (vlk_type)99, out, 1));
    cr_expect(last.calls == 2 && last.finding.code == VLK_ERROR_ARGUMENT);
    cr_expect(!vlk_ex_array(root, VLK_BOOL, out, 2));
    expect_text(last.reason, "has 1 element, not 2");
}

Test(explorer, a_program_logs_its_own_errors_and_warnings)
{
    vlk_explorer big = vlk_ex_key(vlk_explore(load(level).doc, &logged), "Big");
    vlk_ex_report(big, "%s is over %d", vlk_ex_name(big).data, 100);
    expect_logged(VLK_ERROR_CONTENT, "6:35: error: {}{Big}: Big is over 100");
    expect_text(last.rule, "content");
    vlk_report_options options = {
        VLK_ERROR_RANGE, VLK_SEVERITY_WARNING, "old", "drop it", true, {0}};
    vlk_ex_report_as(big, &options, "is unused");
    expect_logged(VLK_ERROR_RANGE, "6:29: warning: {}{Big} is unused (drop it)");
    expect_text(last.rule, "old");
    vlk_ex_report_as(big, NULL, "two\nlines");
    cr_expect(logged.count == 2 && logged.warnings == 1 && !strchr(last.message, '\n'));
}

Test(explorer, it_follows_its_value_through_edits_until_that_is_removed)
{
    vlk_explorer root = vlk_explore(load(level).doc, &logged);
    vlk_explorer mass = vlk_ex_path(root, "Crate.Mass");
    vlk_explorer crate = vlk_ex_key(root, "Crate");
    vlk_explorer inner = vlk_ex_path(root, "Crate.Spawn[0]");
    vlk_set_int(at("Crate.Mass"), 21);
    vlk_move(at("Crate.Mass"), at("Empty"), 0, "Weight");
    cr_expect(vlk_ex_double(mass, 0) == 21 && vlk_ex_size(crate) == 2);
    expect_text(vlk_ex_name(mass).data, "Weight");
    vlk_remove(at("Crate"));
    use_in_every_way(crate);
    use_in_every_way(inner);
    cr_expect(logged.count == 0);
    vlk_ex_at(vlk_explore_value(vlk_pair(at(""), "New"), &logged), 0);
    expect_logged(VLK_ERROR_MISSING, " error: {}{New} did not contain Value at [0]");
}

Test(explorer, a_long_path_is_shortened_and_the_reason_never)
{
    vlk_value value = start(VLK_STYLE_DEFAULT);
    for (int depth = 0; depth < 400; depth++)
        value = vlk_pair(value, depth < 399 ? "A long key" : "Last");
    vlk_ex_key(vlk_explore_value(value, &logged), "Key");
    cr_expect(strstr(last.message, "f.vlk: error: ...") == last.message, "%s", last.message);
    cr_expect(strstr(last.message, "{A long key}{Last} did not contain Pair with key :Key:"));
}

Test(explorer, a_zeroed_log_counts_and_a_null_one_prints, .init = cr_redirect_stderr)
{
    vlk_log counter = {0};
    vlk_ex_key(vlk_explore(load("{:A: 1}").doc, &counter), "B");
    cr_expect(counter.count == 1);
    vlk_ex_key(vlk_explore(doc, NULL), "a");
    fflush(stderr);
    cr_expect_stderr_eq_str(
        "f.vlk:1:1: error: {} did not contain Pair with key :a: (did you mean :A:?)\n");
}
