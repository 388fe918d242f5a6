/* The limits and failed allocations of schemas. */
#include "support/small_stack.h"
#include "support/sweep.h"
#include "validation.h"

Test(limits, errors_take_the_room_before_warnings)
{
    const char *schema = ROOT("{:$items: {:$either: ['int', {:$type: 'null' :$deprecated: ''}]}}");
    vlk_validate_options two = {.max_findings = 2};
    validation result;
    run_validation(&result, schema, "[null, null, 'x']", &two);
    expect_same("", result.summary, "1:2 deprecated, 1:14 wrong-type, 0:0 too-many-findings");
    cr_expect_eq(result.log.count, 1);
    run_validation(&result, schema, "['x', 'x', 'x']", &two);
    expect_same("", result.summary, "1:2 wrong-type, 1:7 wrong-type, 0:0 too-many-findings");
    run_validation(&result, schema, "['x', 'x']", &two);
    expect_same("", result.summary, "1:2 wrong-type, 1:7 wrong-type");
}

Test(limits, references_that_resolve_later_hide_no_error)
{
    validation result;
    run_validation(&result, ROOT("['ref(A)[]', {:Key: 'int'}, 'id(A)']"), "[[1, 1, 1, 1], {}, 1]",
                   &(vlk_validate_options){.max_findings = 1});
    expect_same("", result.summary, "1:16 missing-key");
}

Test(limits, nesting_past_the_limit_is_an_error)
{
    validation result;
    run_validation(&result, TYPED("'A'", ":A: 'A[]'"), "[[[]]]",
                   &(vlk_validate_options){.max_depth = 2});
    expect_same("", result.summary, "1:3 too-deep");
}

/* Tried one after another, these choices would take 2^200 steps. */
Test(limits, unions_of_unions_take_no_exponential_time, .timeout = 60)
{
    vlk_buffer schema = {0};
    add_text(&schema, "{:Schema: 1 :Root: 'T0' :Types: {");
    for (int i = 0; i < 200; i++)
        add_text(&schema, ":T%d: 'T%d | T%d' ", i, i + 1, i + 1);
    add_text(&schema,
             ":T200: 'L | R' :L: {:In?: 'T0' :Left: 'int'} :R: {:In?: 'T0' :Right: 'int'}}}");
    vlk_buffer text = {0};
    for (int i = 0; i < 200; i++)
        add_text(&text, "{:In: ");
    add_text(&text, "\n5");
    for (int i = 0; i < 200; i++)
        add_text(&text, " :Right: 1}");
    expect_findings(schema.data, text.data, "2:1 wrong-type");
    vlk_buffer_free(&schema);
    vlk_buffer_free(&text);
}

Test(limits, inheritance_that_would_be_quadratic_is_refused)
{
    vlk_buffer text = {0};
    add_text(&text, "{:Schema: 1 :Root: 'T0' :Types: {");
    for (int i = 0; i < 5000; i++)
        add_text(&text, ":T%d: {:$extends: 'T%d' :K%d: 'int'} ", i, i + 1, i);
    add_text(&text, ":T5000: {}}}");
    validation result;
    vlk_doc *source = document_of(text.data);
    cr_expect_null(vlk_schema_compile(source, NULL, validation_log(&result)));
    cr_expect(strstr(result.messages, "inherited keys"));
    vlk_doc_free(source);
    vlk_buffer_free(&text);
}

/* ---- Depth ---------------------------------------------------------------------------------- */

typedef struct deep_job {
    vlk_doc *source, *doc;
    size_t errors;
    bool fits_inferred;
} deep_job;

static void ignore_finding(void *context, const vlk_finding *finding)
{
    (void)context;
    (void)finding;
}

static void *run_deep_job(void *context)
{
    deep_job *job = context;
    vlk_log log = {.callback = ignore_finding};
    vlk_value root = vlk_root(job->doc);
    vlk_schema *schema = vlk_schema_compile(job->source, NULL, NULL);
    vlk_validate(root, schema, NULL, &log);
    vlk_schema_free(schema);
    job->errors = schema ? log.count : 0;

    vlk_buffer text = {0};
    vlk_doc *inferred = vlk_schema_infer(&root, 1, NULL, NULL);
    schema = vlk_schema_compile(inferred, NULL, NULL);
    job->fits_inferred =
        vlk_write(inferred, &text, NULL, NULL) && vlk_validate(root, schema, NULL, NULL);
    vlk_schema_free(schema);
    vlk_doc_free(inferred);
    vlk_buffer_free(&text);
    return NULL;
}

static vlk_doc *nested(const char *start, const char *opener, const char *middle,
                       const char *closer, int depth, const char *end)
{
    vlk_buffer text = {0};
    add_text(&text, "%s", start);
    for (int i = 0; i <= 2 * depth; i++)
        add_text(&text, "%s", i < depth ? opener : i == depth ? middle : closer);
    add_text(&text, "%s", end);
    vlk_doc *doc = document_of(text.data);
    vlk_buffer_free(&text);
    return doc;
}

static void expect_one_error_on_a_small_stack(vlk_doc *source, vlk_doc *doc)
{
    deep_job job = {source, doc, 0, false};
    on_a_small_stack(run_deep_job, &job);
    cr_expect_eq(job.errors, 1);
    cr_expect(job.fits_inferred);
    vlk_doc_free(source);
    vlk_doc_free(doc);
}

Test(limits, the_deepest_documents_and_schemas_need_only_a_small_stack)
{
    expect_one_error_on_a_small_stack(document_of(TYPED("'A'", ":A: 'A[] | enum(leaf)'")),
                                      nested("", "[", "'laef'", "]", 512, ""));
    expect_one_error_on_a_small_stack(
        document_of(TYPED("'A'", ":A: 'B | int' :B: {:$tag: 'T' :$cases: {:X: {:In: 'A'}}}")),
        nested("", "{:T: 'X' :In: ", "{:T: 'X' :Inn: 1}", "}", 511, ""));
    expect_one_error_on_a_small_stack(
        document_of(
            TYPED("'A'", ":A: {:$items: 'A | Leaf' :$unique: true} :Leaf: {:$pattern: 'l(ea)+f'}")),
        nested("", "[", "'laef'", "]", 512, ""));
    expect_one_error_on_a_small_stack(
        nested("{:Schema: 1 :Root: ", "{:In: ", "'int'", "}", 511, "}"),
        nested("", "{:In: ", "'x'", "}", 511, ""));
}

/* ---- Memory --------------------------------------------------------------------------------- */

static void expect_memory_finding(const test_heap *heap, const validation *result)
{
    cr_assert_gt(heap->failures, 0, "%s", result->messages);
    cr_assert(strstr(result->messages, "memory"), "%s", result->messages);
    cr_assert_null(strstr(result->summary, "bad-schema"), "%s", result->messages);
}

static void read_schema_job(test_heap *heap, void *path)
{
    validation result;
    vlk_schema *schema = vlk_schema_read_file(
        path, &(vlk_options){.allocator = heap_allocator(heap)}, validation_log(&result));
    if (!schema)
        expect_memory_finding(heap, &result);
    vlk_schema_free(schema);
}

Test(limits, compiling_survives_every_failed_allocation)
{
    char level[] = SOURCE_ROOT "/samples/schemas/level.vlk";
    char assets[] = SOURCE_ROOT "/samples/schemas/assets.vlk";
    cr_expect_gt(sweep_allocations(read_schema_job, level), 5);
    cr_expect_gt(sweep_allocations(read_schema_job, assets), 5);
    char importing[] = SOURCE_ROOT "/samples/game/schemas/items.vlk";
    cr_expect_gt(sweep_allocations(read_schema_job, importing), 5);
}

static void compile_job(test_heap *heap, void *source)
{
    validation result;
    vlk_schema *schema = vlk_schema_compile(
        source, &(vlk_options){.allocator = heap_allocator(heap)}, validation_log(&result));
    if (!schema)
        expect_memory_finding(heap, &result);
    vlk_schema_free(schema);
}

Test(limits, patterns_and_defaults_survive_every_failed_allocation)
{
    vlk_doc *source = document_of(ROOT("[{:$pattern: 'a{200}'}, {:$items: 'color' :$unique: true "
                                       ":$default: ['#fff', [0, 0, 0]]}]"));
    cr_expect_gt(sweep_allocations(compile_job, source), 5);
    vlk_doc_free(source);
}

static void validate_job(test_heap *heap, void *doc)
{
    validation result;
    vlk_schema *schema = schema_of(ROOT("{:$keys: 'id(A)' :$other: ['ref(A)', 'file']}"));
    vlk_validate_options options = {.allocator = heap_allocator(heap), .max_findings = 1};
    cr_assert_not(vlk_validate(vlk_root(doc), schema, &options, validation_log(&result)));
    cr_assert_str_eq(result.summary, heap->failures > 0
                                         ? "0:0 out-of-memory"
                                         : "1:11 missing-file, 0:0 too-many-findings");
    vlk_schema_free(schema);
}

static void infer_job(test_heap *heap, void *doc)
{
    vlk_error error;
    vlk_value root = vlk_root(doc);
    vlk_doc *source =
        vlk_schema_infer(&root, 1, &(vlk_options){.allocator = heap_allocator(heap)}, &error);
    cr_assert(source || ran_out_of_memory(heap, &error), "%s", error.message);
    vlk_schema *schema = source ? vlk_schema_compile(source, NULL, NULL) : NULL;
    cr_assert(!source || vlk_validate(root, schema, NULL, NULL));
    vlk_schema_free(schema);
    vlk_doc_free(source);
}

Test(limits, validating_and_inferring_survive_every_failed_allocation)
{
    vlk_buffer text = {0};
    add_text(&text, "{");
    for (int i = 0; i < 60; i++)
        add_text(&text, ":%d: [%d, 'gone%d'] ", i, 59 - i, i);
    add_text(&text, "}");
    vlk_doc *doc = document_of(text.data);
    vlk_doc *level = vlk_read_file(SOURCE_ROOT "/samples/level.vlk", NULL, NULL);
    cr_expect_gt(sweep_allocations(validate_job, doc), 5);
    cr_expect_gt(sweep_allocations(infer_job, doc), 5);
    cr_expect_gt(sweep_allocations(infer_job, level), 5);
    vlk_doc *tree =
        document_of("{:Nodes: [{:Id: 'a' :At: {:X: 1 :Y: 2} :Kids: [{:Id: 'b' :Kids: []}, {:Id: "
                    "'c'}]}] :Start: 'b' :p1: {:X: 1 :Y: 2} :p2: {:X: 1 :Y: 2}}");
    cr_expect_gt(sweep_allocations(infer_job, tree), 5);
    vlk_doc_free(tree);
    vlk_doc_free(level);
    vlk_doc_free(doc);
    vlk_buffer_free(&text);
}
