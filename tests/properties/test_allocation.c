/* Every request for memory is refused in turn. Each job must then give the usual result or a clean
 * error, and leak nothing. */
#include "properties/inputs.h"
#include "support/sweep.h"

#include <criterion/criterion.h>
#include <unistd.h>

typedef struct sample {
    vlk_buffer text;
    char path[32];
    vlk_write_options options;
    vlk_buffer expected; /* the result of the first run, which is refused nothing */
} sample;

/* Deep, wide and dense, so that each of the reader's and the writer's buffers has to grow. */
static void make_large_text(vlk_buffer *text, const char *after_key)
{
    append(text, VLK_LITERAL("// vlkfmt: keep\n{:Deep: "));
    for (int i = 0; i < 400; i++)
        append(text, vlk__text(i < 200 ? "[" : "]"));
    append(text, VLK_LITERAL(":Dense: ["));
    for (int i = 0; i < 3000; i++)
        append(text, vlk__text(i % 2 ? "1," : "[],"));
    append(text, VLK_LITERAL("]\n"));
    for (int i = 0; i < 300; i++) {
        char key[16];
        snprintf(key, sizeof key, ":k%d:", i % 290);
        append(text, vlk__text(key));
        append(text, vlk__text(after_key));
    }
    append(text, VLK_LITERAL("}"));
}

static void sweep_sample(sweep_job *job, sample *s)
{
    snprintf(s->path, sizeof s->path, "/tmp/valkor-sweep-XXXXXX");
    int file = mkstemp(s->path);
    cr_assert(file >= 0 && write(file, s->text.data, s->text.size) == (ssize_t)s->text.size);
    close(file);
    cr_assert_gt(sweep_allocations(job, s), 0);
    unlink(s->path);
    vlk_buffer_free(&s->text);
    vlk_buffer_free(&s->expected);
}

static void sweep_valid_samples(sweep_job *job, vlk_write_options options)
{
    sample s = {.options = options};
    make_large_text(&s.text, " 'it\\'s' // note\n");
    sweep_sample(job, &s);
    test_random random = {4};
    for (int i = 0; i < 20; i++) {
        char bytes[INPUT_ROOM];
        make_document(&(choices){random_input(&random, bytes)}, &s.text);
        sweep_sample(job, &s);
    }
}

static void sweep_all_samples(sweep_job *job)
{
    static const char *const lines[] = {" 1.0f\n", " \"C:\\temp\\new\" :\xD0\xB0: 1 :a: 2\n",
                                        " [1 2}\n", " \"\xE2\x80\xAE\" \xFF\n"};
    sweep_valid_samples(job, (vlk_write_options){0});
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        sample s = {0};
        make_large_text(&s.text, lines[i]);
        sweep_sample(job, &s);
    }
}

static void expect_usual(sample *s, vlk_text result)
{
    if (!s->expected.data)
        append(&s->expected, result);
    cr_assert(vlk__text_equal(result, buffer_text(&s->expected)), "%.300s", result.data);
}

static bool saves_as(test_heap *heap, const vlk_doc *doc, vlk_text text)
{
    test_heap paused = heap_pause(heap);
    vlk_buffer out = {0};
    bool same = vlk_write(doc, &out, NULL, NULL) && vlk__text_equal(buffer_text(&out), text);
    vlk_buffer_free(&out);
    heap_resume(heap, paused);
    return same;
}

/* ---- Reading and checking ---- */

static void expect_read(test_heap *heap, sample *s, vlk_doc *doc, const vlk_error *error)
{
    if (doc)
        cr_assert(saves_as(heap, doc, buffer_text(&s->text)));
    if (doc || !ran_out_of_memory(heap, error))
        expect_usual(s, vlk__text(doc ? "read" : error->message));
    vlk_doc_free(doc);
}

static void read_each_way(test_heap *heap, void *context)
{
    sample *s = context;
    vlk_options options = {.allocator = heap_allocator(heap),
                           .name = "sample",
                           .refuse_duplicates = s->text.size % 4 == 0};
    vlk_error error;
    expect_read(heap, s, vlk_read(s->text.data, s->text.size, &options, &error), &error);
    expect_read(heap, s, vlk_read_file(s->path, &options, &error), &error);
    FILE *stream = fopen(s->path, "rb");
    cr_assert(stream);
    expect_read(heap, s, vlk_read_stream(stream, &options, &error), &error);
    fclose(stream);
}

Test(allocation, reading_gives_the_usual_result_or_a_memory_error)
{
    sweep_all_samples(read_each_way);
}

typedef struct report {
    vlk_buffer messages;
    bool lacked_memory;
} report;

static void add_to_report(void *context, const vlk_finding *finding)
{
    report *r = context;
    append(&r->messages, vlk__text(finding->message));
    r->lacked_memory |= finding->code == VLK_ERROR_MEMORY;
}

static void check_sample(test_heap *heap, void *context)
{
    sample *s = context;
    vlk_check_options options = {.read.allocator = heap_allocator(heap),
                                 .dialect =
                                     s->text.size % 2 ? VLK_STYLE_VARKOR : VLK_STYLE_DEFAULT};
    report r = {0};
    vlk_log log = {.callback = add_to_report, .context = &r};
    vlk_doc *doc = NULL;
    bool passed = vlk_check(s->text.data, s->text.size, &options, &log, &doc);
    if (r.lacked_memory)
        cr_assert(heap->failures > 0 && !passed && !doc);
    else
        expect_usual(s, buffer_text(&r.messages));
    cr_assert(!doc || saves_as(heap, doc, buffer_text(&s->text)));
    vlk_doc_free(doc);
    vlk_buffer_free(&r.messages);
}

Test(allocation, checking_gives_every_finding_or_says_that_memory_ran_out)
{
    sweep_all_samples(check_sample);
}

/* ---- Editing and exploring ---- */

static void edit_sample(test_heap *heap, void *input)
{
    check_edits(*(const vlk_text *)input, heap);
}

Test(allocation, an_edit_that_lacks_memory_changes_nothing)
{
    test_random random = {5};
    for (int i = 0; i < 40; i++) {
        char bytes[INPUT_ROOM];
        vlk_text input = random_input(&random, bytes);
        cr_assert_gt(sweep_allocations(edit_sample, &input), 0);
    }
}

static void undo_sample(test_heap *heap, void *input)
{
    const vlk_text *text = input;
    check_undo(*text, heap, text->size % 3 == 0);
}

Test(allocation, a_transaction_that_lacks_memory_can_still_be_taken_back)
{
    test_random random = {6};
    for (int i = 0; i < 16; i++) {
        char bytes[INPUT_ROOM];
        vlk_text input = random_input(&random, bytes);
        cr_assert_gt(sweep_allocations(undo_sample, &input), 0);
    }
}

static void explore_all(vlk_explorer at)
{
    char room[64];
    float pair[2];
    vlk_path(vlk_ex_value(at), room, sizeof room);
    vlk_get_comment(vlk_ex_value(at), VLK_COMMENT_ABOVE, room, sizeof room);
    vlk_ex_double(at, 0);
    vlk_ex_text(vlk_ex_key(at, "k1x"));
    vlk_ex_array(vlk_ex_path(at, "{\"\\u0061\"}[0]"), VLK_FLOAT, pair, 2);
    vlk_ex_report(at, "a complaint");
    for (size_t i = 0; i < vlk_ex_size(at) && i < 20; i++)
        explore_all(vlk_ex_at(at, i));
}

Test(allocation, exploring_needs_no_memory)
{
    test_heap heap = {0};
    vlk_buffer text = {0};
    make_large_text(&text, " 1.5 // note\n");
    vlk_options options = {.allocator = heap_allocator(&heap)};
    vlk_doc *doc = vlk_read(text.data, text.size, &options, NULL);
    cr_assert(vlk_set_int(vlk_pair(vlk_root(doc), "a"), 1));
    size_t requests = heap.requests;
    report r = {0};
    explore_all(vlk_explore(doc, &(vlk_log){.callback = add_to_report, .context = &r}));
    cr_assert(r.messages.size > 0 && heap.requests == requests);
    vlk_buffer_free(&r.messages);
    vlk_buffer_free(&text);
    vlk_doc_free(doc);
}

/* ---- Writing ---- */

static vlk_doc *read_and_edit(test_heap *heap, const sample *s)
{
    test_heap paused = heap_pause(heap);
    vlk_doc *doc = vlk_read_file(s->path, &(vlk_options){.allocator = heap_allocator(heap)}, NULL);
    cr_assert(doc);
    vlk_value root = vlk_root(doc);
    if (vlk_size(root) > 1)
        cr_assert(vlk_copy(vlk_at(root, 1), root) || vlk_doc_style(doc) == VLK_STYLE_VARKOR);
    vlk_doc_clear_error(doc);
    heap_resume(heap, paused);
    return doc;
}

static void write_sample(test_heap *heap, void *context)
{
    sample *s = context;
    vlk_doc *doc = read_and_edit(heap, s);
    vlk_buffer out = {0};
    vlk_error error;
    if (!vlk_write(doc, &out, &s->options, &error)) {
        cr_assert(ran_out_of_memory(heap, &error), "%s", error.message);
        cr_assert(out.size == 0 && !vlk_doc_error(doc));
        heap_pause(heap);
        cr_assert(vlk_write(doc, &out, &s->options, &error));
    }
    expect_usual(s, buffer_text(&out));
    cr_assert(vlk_write_value(vlk_root(doc), &out, &s->options, &error) ||
              ran_out_of_memory(heap, &error));
    FILE *stream = tmpfile();
    cr_assert(stream);
    if (vlk_write_stream(doc, stream, &s->options, &error))
        cr_assert_eq((size_t)ftell(stream), s->expected.size);
    else
        cr_assert(ran_out_of_memory(heap, &error) && ftell(stream) == 0);
    fclose(stream);
    vlk_buffer_free(&out);
    vlk_doc_free(doc);
}

Test(allocation, a_write_that_lacks_memory_gives_no_text_and_can_be_tried_again)
{
    sweep_valid_samples(write_sample, (vlk_write_options){0});
    sweep_valid_samples(write_sample, (vlk_write_options){.format = true});
    sweep_valid_samples(write_sample, (vlk_write_options){.style = VLK_STYLE_STANDARD,
                                                          .eol = VLK_EOL_CRLF,
                                                          .indent = 16,
                                                          .width = 80});
}

static void save_sample(test_heap *heap, void *context)
{
    sample *s = context;
    vlk_doc *doc = read_and_edit(heap, s);
    vlk_error error;
    bool saved = vlk_write_file(doc, s->path, &s->options, &error);
    cr_assert(saved || ran_out_of_memory(heap, &error), "%s", error.message);
    vlk_doc_free(doc);

    vlk_buffer contents = {0};
    doc = vlk_read_file(s->path, NULL, NULL);
    cr_assert(doc && vlk_write(doc, &contents, NULL, NULL));
    if (saved)
        expect_usual(s, buffer_text(&contents));
    else
        cr_assert(vlk__text_equal(buffer_text(&contents), buffer_text(&s->text)));
    vlk_buffer_free(&contents);
    vlk_doc_free(doc);

    FILE *file = fopen(s->path, "wb");
    cr_assert(file && fwrite(s->text.data, s->text.size, 1, file) == 1 && fclose(file) == 0);
}

Test(allocation, a_save_that_lacks_memory_leaves_the_old_file)
{
    sample s = {.options = {.format = true, .refuse_changed = true}};
    make_large_text(&s.text, " 1 // note\n");
    sweep_sample(save_sample, &s);
}
