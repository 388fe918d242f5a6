/* What only a long text meets: the ends of chunks, and large key indexes. */
#include "read/fast_tokens.h"
#include "support/sweep.h"

/* Its globals would be shadowed in the header above. */
#include "support/documents.h"

DOCUMENT_SUITE(long_text);

enum {
    LINES = VLK_CHUNK / 2, /* of ten bytes or so, which makes several chunks */
    PAIRS = 327
};

/* A stream is prescanned where it lies, and text in memory as it is copied. */
static void read_text(test_text text, bool as_stream)
{
    vlk_doc_free(doc);
    vlk_options options = {.allocator = heap_allocator(&heap)};
    FILE *stream = fmemopen(text.data, text.size, "r");
    doc = as_stream ? vlk_read_stream(stream, &options, &error)
                    : vlk_read(text.data, text.size, &options, &error);
    fclose(stream);
}

Test(long_text, whatever_spans_lines_may_span_chunks)
{
    test_text text = {0};
    append(&text, "['");
    repeat(&text, "a \\' line\r\n", LINES);
    append(&text, "',");
    repeat(&text, "// a note\r\n", LINES);
    repeat(&text, "        \r\n", LINES);
    append(&text, "2, /*");
    repeat(&text, "a ] note\r\n", LINES);
    append(&text, "*/ 3]\r\n");
    for (int as_stream = 0; as_stream < 2; as_stream++) {
        read_text(text, as_stream);
        cr_assert(doc, "%s", error.message);
        cr_expect_eq(vlk_get_text(at("[0]")).size, strlen("a ' line\n") * LINES);
        cr_expect_eq(vlk_locate(at("[1]")).line, 1 + 3 * LINES);
        cr_expect_eq(vlk_locate(at("[2]")).line, 1 + 4 * LINES);
        cr_expect(strcmp(written(NULL), text.data) == 0);
    }
    free(text.data);
}

Test(long_text, a_string_near_the_longest_that_the_fast_path_takes_is_whole)
{
    for (size_t size = VLK_LONGEST_FAST_STRING - 16; size < VLK_LONGEST_FAST_STRING + 80; size++) {
        test_text text = {0};
        append(&text, "{:Plain: \"");
        repeat(&text, "a", size);
        append(&text, "\" :List: [\"");
        repeat(&text, "a", size);
        append(&text, "\\n\", 1]}\n");
        read_text(text, false);
        cr_assert(doc, "%s", error.message);
        cr_expect_eq(vlk_get_text(at("Plain")).size, size);
        vlk_text escaped = vlk_get_text(at("List[0]"));
        cr_expect(escaped.size == size + 1 && escaped.data[size] == '\n');
        free(text.data);
    }
}

Test(long_text, a_fault_in_a_late_chunk_has_its_place)
{
    static const struct {
        const char *last_line;
        vlk_code code;
        uint32_t column;
    } cases[] = {{"  \"\xC3\xA9\xFF\"]", VLK_ERROR_ENCODING, 5},
                 {"]  // \x01", VLK_ERROR_ENCODING, 7},
                 {"] 1", VLK_ERROR_SYNTAX, 3},
                 {"  1 2]", VLK_ERROR_SYNTAX, 5}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        test_text text = {0};
        append(&text, "[\n");
        repeat(&text, "  \"text\",\n", LINES);
        append(&text, "%s", cases[i / 2].last_line);
        repeat(&text, "\n        ", LINES);
        read_text(text, i % 2);
        cr_expect(!doc && error.code == cases[i / 2].code && error.line == 2 + LINES &&
                      error.column == cases[i / 2].column,
                  "%s", error.message);
        free(text.data);
    }
}

Test(long_text, a_chunk_ends_after_a_line_and_has_prescanned_text_for_padding)
{
    test_text text = {0};
    repeat(&text, "a line\n", LINES);
    doc = vlk__doc_create(&(vlk_options){0}, NULL, text.size, 0);
    doc->text_size = (uint32_t)text.size;
    vlk__parser parser = {.doc = doc, .text = text.data};
    size_t chunks = 0;
    vlk__take_first_chunk(&parser, text.data, VLK_MARK_SPACING);
    for (; parser.end < text.data + text.size; chunks++) {
        cr_assert(parser.end[-1] == '\n' && parser.end[0] == '\0');
        cr_assert_lt(parser.end + VLK_PADDING, text.data + parser.prescan.done);
        cr_assert(vlk__take_next_chunk(&parser));
    }
    cr_expect(chunks == (text.size - 1) / VLK_MARK_SPACING && strlen(text.data) == text.size);
    free(text.data);
}

/* Small Pairs, then large ones, of which one holds as many again, then small ones. */
static void append_mixed_pairs(test_text *text, bool nests)
{
    append(text, "{\n");
    for (int i = 0; i < 8 * PAIRS; i++) {
        append(text, i % 50 ? ":k%d: " : ":\"k%d\": ", i);
        if (nests && i == 2 * PAIRS - 1)
            append_mixed_pairs(text, false);
        else
            append(text, "\"%*s\"\n", i / PAIRS == 1 ? 200 : 0, "");
    }
    append(text, ":k%d: 0\n}\n", PAIRS + 1);
}

static void expect_first_of_each_key(vlk_value pairs)
{
    cr_assert_eq(vlk_size(pairs), 8 * PAIRS + 1);
    for (size_t i = 0; i < vlk_size(pairs); i++) {
        size_t first = i + 1 < vlk_size(pairs) ? i : PAIRS + 1;
        cr_assert_eq(vlk_find_text(pairs, vlk_name(vlk_at(pairs, i))).ref, vlk_at(pairs, first).ref,
                     "%zu", i);
    }
}

static void read_mixed_pairs(test_heap *limited, void *context)
{
    const test_text *text = context;
    vlk_doc *read = vlk_read(text->data, text->size,
                             &(vlk_options){.allocator = heap_allocator(limited)}, &error);
    cr_assert(read || ran_out_of_memory(limited, &error));
    if (read) {
        expect_first_of_each_key(vlk_root(read));
        expect_first_of_each_key(vlk_at(vlk_root(read), 2 * PAIRS - 1));
    }
    vlk_doc_free(read);
}

Test(long_text, every_key_is_found_among_large_and_small_pairs_whatever_memory_there_is)
{
    test_text text = {0};
    append_mixed_pairs(&text, true);
    cr_expect_gt(sweep_allocations(read_mixed_pairs, &text), 3);
    free(text.data);
}

static test_text large_pairs(int count)
{
    test_text text = {0};
    append(&text, "{\n");
    for (int i = 0; i < count; i++)
        append(&text, "  :k%d: {:Position: [1.5, 2.5, 3.5] :Name: \"thing number\" :Mass: 20}\n",
               i);
    append(&text, "}\n");
    return text;
}

Test(long_text, a_level_fits_a_fixed_buffer_of_a_few_times_its_size)
{
    test_text text = large_pairs(3000);
    size_t size = text.size * 7 / 2;
    char *memory = malloc(size);
    vlk_options options = {.allocator = vlk_fixed_allocator(memory, size)};
    cr_expect(vlk_read(text.data, text.size, &options, &error), "%s", error.message);
    free(memory);
    free(text.data);
}
