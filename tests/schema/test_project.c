/* The index of a project's shared ids, and renaming an id in a document. */
#include "support/random.h"
#include "support/sweep.h"
#include "validation.h"

#include <valkor/project.h>

#define SHARING "{:Schema: 1 :Shared: ['A'] :Root: ['id(A)[]', 'ref(A)[]']}"
#define TEXT(string) ((vlk_text){string, strlen(string)})

static bool add_to_project(vlk_project *project, const vlk_schema *schema, const char *name,
                           const char *text)
{
    vlk_doc *doc = document_of(text);
    bool added = vlk_project_add(project, name, vlk_root(doc), schema, NULL);
    vlk_doc_free(doc);
    return added;
}

static size_t errors_in_project(const vlk_project *project, const vlk_schema *schema,
                                const char *name, const char *text)
{
    vlk_log log = {0};
    vlk_doc *doc = document_of(text);
    bool valid = vlk_project_validate(project, name, vlk_root(doc), schema, NULL, &log);
    vlk_doc_free(doc);
    return valid ? 0 : log.count;
}

Test(project, without_one_only_shared_references_go_unchecked)
{
    expect_findings(SHARING, "[['a', 'a'], ['b']]", "1:8 duplicate-id");
    expect_refused("{:Schema: 1 :Shared: ['B'] :Root: 'ref(A)'}", "1:35 bad-schema",
                   "under :Shared:");
}

enum {
    FILES = 4,
    IDS = 6
};

typedef struct model_file {
    bool has[IDS], refers[IDS];
    char text[128];
} model_file;

static void make_random_file(model_file *file, test_random *random, bool is_empty)
{
    char lists[2][32] = {"", ""};
    for (size_t id = 0; id < IDS; id++) {
        file->has[id] = !is_empty && random_below(random, 5) == 0;
        file->refers[id] = !is_empty && random_below(random, 3) == 0;
        for (size_t list = 0; list < 2; list++)
            if (list == 0 ? file->has[id] : file->refers[id])
                snprintf(lists[list] + strlen(lists[list]), 3, "%zu,", id);
    }
    snprintf(file->text, sizeof file->text, "[[%s], [%s]]", lists[0], lists[1]);
}

Test(project, after_any_changes_it_agrees_with_counting)
{
    static const char *const names[FILES] = {"c", "a", "d", "b"};
    test_random random = {11};
    vlk_schema *schema = schema_of(SHARING);
    vlk_project *project = vlk_project_new(NULL);
    model_file files[FILES] = {0};
    for (int round = 0; round < 1000; round++) {
        size_t which = random_below(&random, FILES);
        bool removes = random_below(&random, 4) == 0;
        make_random_file(&files[which], &random, removes);
        size_t expected = 0;
        for (size_t id = 0; id < IDS; id++) {
            size_t count = 0;
            for (size_t i = 0; i < FILES; i++)
                count += files[i].has[id];
            expected += (size_t)(files[which].has[id] && count > 1) +
                        (files[which].refers[id] && count == 0);
        }
        /* The document stands for its file, whatever the index still has under that name. */
        if (errors_in_project(project, schema, names[which], files[which].text) != expected)
            cr_assert_fail("round %d: %s", round, files[which].text);
        if (removes)
            vlk_project_remove(project, names[which]);
        else
            add_to_project(project, schema, names[which], files[which].text);
    }
    vlk_project_free(project);
    vlk_schema_free(schema);
}

static void list_file(void *list, const char *file, bool is_definition, uint32_t line)
{
    add_text(list, "%s%s%lu ", file, is_definition ? ":" : ">", (unsigned long)line);
}

Test(project, it_finds_definitions_first_and_each_referring_file_once)
{
    vlk_schema *schema = schema_of(SHARING);
    vlk_project *project = vlk_project_new(NULL);
    add_to_project(project, schema, "user", "[[], ['x', 'x']]");
    add_to_project(project, schema, "owner", "[\n['x'], []]");
    vlk_schema_free(schema);
    vlk_buffer list = {0};
    cr_expect_eq(vlk_project_find(project, "A", TEXT("x"), list_file, &list), 1);
    cr_expect_str_eq(list.data, "owner:2 user>0 ");
    cr_expect_eq(vlk_project_find(project, "B", TEXT("x"), NULL, NULL), 0);
    vlk_buffer_free(&list);
    vlk_project_free(project);
}

Test(project, a_file_that_cannot_be_added_leaves_its_old_ids)
{
    vlk_schema *schema = schema_of(SHARING);
    bool added = false;
    for (size_t allowed = 0; !added; allowed++) {
        test_heap heap = {0};
        vlk_project *project = vlk_project_new(&(vlk_options){.allocator = heap_allocator(&heap)});
        add_to_project(project, schema, "a", "[['old', 'kept'], []]");
        heap.fail_at = heap.requests + allowed + 1;
        added =
            add_to_project(project, schema, "a", "[['kept', 'new'], [1, 2, 3, 4, 5, 6, 7, 8, 9]]");
        cr_assert_eq(vlk_project_find(project, "A", TEXT("old"), NULL, NULL), !added);
        cr_assert_eq(vlk_project_find(project, "A", TEXT("new"), NULL, NULL), added);
        cr_assert_eq(vlk_project_find(project, "A", TEXT("kept"), NULL, NULL), 1);
        vlk_project_free(project);
        cr_assert_eq(heap.live, 0);
    }
    vlk_schema_free(schema);
}

/* NULL for `expected` if it is to fail, and leave nothing half done to be saved. */
static void expect_renamed(const char *source, const char *text, const char *new_id,
                           const char *expected)
{
    vlk_schema *schema = schema_of(source);
    vlk_doc *doc = document_of(text);
    vlk_buffer saved = {0};
    cr_expect_eq(vlk_rename_id(vlk_root(doc), schema, "A", TEXT("1"), TEXT(new_id), NULL),
                 expected != NULL, "%s", text);
    if (vlk_write(doc, &saved, NULL, NULL) || expected)
        cr_expect_str_eq(saved.data, expected ? expected : text);
    vlk_buffer_free(&saved);
    vlk_doc_free(doc);
    vlk_schema_free(schema);
}

static void rename_job(test_heap *heap, void *schema)
{
    static const char text[] = "[['a'], ['a', 'b']]";
    vlk_error error;
    vlk_buffer saved = {0};
    vlk_doc *doc =
        vlk_read(text, strlen(text), &(vlk_options){.allocator = heap_allocator(heap)}, NULL);
    bool renamed = doc && vlk_rename_id(vlk_root(doc), schema, "A", TEXT("a"), TEXT("c"), &error);
    cr_assert(!doc || renamed || ran_out_of_memory(heap, &error));
    if (doc && vlk_write(doc, &saved, NULL, NULL))
        cr_assert_str_eq(saved.data, renamed ? "[['c'], ['c', 'b']]" : text);
    vlk_buffer_free(&saved);
    vlk_doc_free(doc);
}

Test(project, a_rename_that_runs_out_of_memory_is_never_saved_in_part)
{
    vlk_schema *schema = schema_of(SHARING);
    cr_expect_gt(sweep_allocations(rename_job, schema), 5);
    vlk_schema_free(schema);
}

Test(project, renaming_spells_the_new_id_exactly)
{
    expect_renamed(SHARING, "[[1 /* a */], [\"1\", 01]]", "-2", "[[-2 /* a */], [\"-2\", 01]]");
    expect_renamed(SHARING, "[[1], [\"1\"]]", "1.0", "[[\"1.0\"], [\"1.0\"]]");
    expect_renamed(SHARING, "[['1'], ['1']]", "it's", "[['it\\'s'], ['it\\'s']]");
    expect_renamed(SHARING, "[[1, 2], [1]]", "2", NULL);
    expect_renamed(SHARING, "[[1, 1], [1]]", "2", NULL);
    expect_renamed(SHARING, "[[1], [1]]", "\xFF", NULL);
    expect_renamed(ROOT("['id(A, uint8)', 'ref(A)']"), "[1, 1]", "300", NULL);
}
