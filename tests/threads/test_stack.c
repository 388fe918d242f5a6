/* Deep trees on small stacks. */
#include "support/documents.h"
#include "support/small_stack.h"

#include <valkor/json.h>
#include <valkor/merge.h>

DOCUMENT_SUITE(stack);

static void ignore_finding(void *context, const vlk_finding *finding)
{
    (void)context;
    (void)finding;
}

static vlk_value deepest(vlk_value value)
{
    while (vlk_size(value) > 0)
        value = vlk_at(value, 0);
    return value;
}

static void write_in_every_way(bool has_comments)
{
    written(NULL);
    written(&(vlk_write_options){.format = true});
    written(&(vlk_write_options){.style = VLK_STYLE_STANDARD, .width = 80});
    written(&(vlk_write_options){.pack = true});
    written(&(vlk_write_options){.pack = true, .width = 100000});
    vlk_buffer text = {0};
    vlk_write_options varkor = {.style = VLK_STYLE_VARKOR};
    cr_expect(vlk_write(doc, &text, &varkor, &error) != has_comments);
    cr_expect(!vlk_write(doc, &text, &(vlk_write_options){.max_depth = 511}, &error));
    cr_expect(!vlk_write(doc, &text, &(vlk_write_options){.max_depth = 511, .indent = 1}, &error));
    vlk_buffer_free(&text);
}

static void use_deep_text(test_text text)
{
    vlk_log log = {.callback = ignore_finding};
    vlk_check_options options = {.dialect = VLK_STYLE_VARKOR, .read = {.refuse_duplicates = true}};
    cr_expect(vlk_check(text.data, text.size, NULL, &log, NULL));
    vlk_check(text.data, text.size, &options, &log, NULL);
    cr_expect(!vlk_check(text.data, text.size * 3 / 4, NULL, &log, NULL));
    vlk_doc_free(vlk_read(text.data, text.size, &options.read, &error));
    cr_expect(error.code == VLK_OK);

    bool has_comments = strchr(text.data, '/');
    vlk_value root = load(text.data);
    vlk_value twin = other(text.data);
    write_in_every_way(has_comments);
    cr_expect(vlk_equal(root, twin));
    vlk_ex_key(vlk_explore_value(deepest(root), &log), "Key");
    cr_expect(vlk_set_int(deepest(root), 2) && !vlk_equal(root, twin));
    write_in_every_way(has_comments);
    cr_expect(vlk_copy(root, twin) && vlk_equal(twin, root));
    write_in_every_way(has_comments);
    cr_expect(vlk_reset(twin));
}

static void *use_texts_at_the_limit(void *unused)
{
    static const struct {
        const char *top, *opening, *closing;
        size_t levels;
    } nests[] = {
        {"", "[", "]", 1},
        {"", "[ ", ",0]", 1},
        {"", "{:A:", "}", 1},
        {"", "{:A: ", "}", 1},
        {"", "{:A:  ", "}", 1},
        {"", "<:A: ", ">", 1},
        {"", "[<:\"A\": ", ">]", 2},
        {"", "[{:A:", "}/**/]", 2},
        {"", "{/**/:A:", "}", 1},
        {"", "[", "\n\n]", 1},
        {"// vlkfmt: keep\n", "{:A: [", "]}", 2},
        {"", "[// vlkfmt: keep\n", "]", 1},
    };
    for (size_t i = 0; i < COUNT_OF(nests); i++) {
        test_text text = {0};
        append(&text, "%s", nests[i].top);
        repeat(&text, nests[i].opening, VLK_DEFAULT_MAX_DEPTH / nests[i].levels);
        append(&text, "1");
        repeat(&text, nests[i].closing, VLK_DEFAULT_MAX_DEPTH / nests[i].levels);
        use_deep_text(text);
        free(text.data);
    }
    return unused;
}

Test(stack, everything_works_at_the_limit_on_a_small_stack)
{
    on_a_small_stack(use_texts_at_the_limit, NULL);
}

static test_text nest_at_the_limit(const char *core)
{
    test_text text = {0};
    repeat(&text, "[{:A:", VLK_DEFAULT_MAX_DEPTH / 2 - 1);
    append(&text, "[%s]", core);
    repeat(&text, "}]", VLK_DEFAULT_MAX_DEPTH / 2 - 1);
    return text;
}

static void *merge_and_convert_at_the_limit(void *unused)
{
    test_text texts[] = {nest_at_the_limit("{:X:1 :Y:1}"), nest_at_the_limit("{:X:2 :Y:1}"),
                         nest_at_the_limit("{:X:1 :Y:2}"), nest_at_the_limit("{:X:2 :Y:2}")};
    vlk_text versions[3];
    for (size_t i = 0; i < 3; i++)
        versions[i] = (vlk_text){texts[i].data, texts[i].size};
    vlk_buffer out = {0};
    cr_assert(vlk_merge(versions[0], versions[1], versions[2], &out, NULL, NULL, &error));
    cr_expect(strcmp(out.data, texts[3].data) == 0);

    cr_assert(vlk_write_json(load(texts[0].data), &out, NULL, &error));
    vlk_doc *converted = vlk_read_json(out.data, out.size, NULL, &error);
    size_t changes = 0;
    cr_expect(vlk_diff(vlk_root(converted), other(texts[3].data), NULL, &changes, &error));
    cr_expect(changes == 2);
    vlk_doc_free(converted);
    vlk_buffer_free(&out);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        free(texts[i].data);
    return unused;
}

Test(stack, merging_and_json_work_at_the_limit_on_a_small_stack)
{
    on_a_small_stack(merge_and_convert_at_the_limit, NULL);
}

static void *use_a_far_deeper_tree(void *unused)
{
    static size_t sizes[50000];
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        sizes[i] = 1;
    vlk_value root = load("[[1], {}]");
    cr_assert(vlk_shape(at("[1]"), COUNT_OF(sizes), sizes));
    vlk_value leaf = deepest(at("[1]"));
    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        leaf = vlk_pair(leaf, "A");
    cr_expect(vlk_path(leaf, NULL, 0) == strlen("{}[1]") + 6 * COUNT_OF(sizes));

    vlk_buffer text = {0};
    for (int format = 0; format < 2; format++) {
        cr_expect(!vlk_write(doc, &text, &(vlk_write_options){.format = format}, &error));
        cr_expect(error.code == VLK_ERROR_TOO_DEEP);
    }
    vlk_buffer_free(&text);
    vlk_value copy = other("{}");
    cr_expect(vlk_copy(copy, root) && vlk_equal(copy, root));
    cr_expect(vlk_set_int(leaf, 1) && !vlk_equal(copy, root));
    cr_expect(vlk_remove(at("[1]")) && !vlk_valid(leaf));
    expect_save("[[1]]");
    other("{}");
    return unused;
}

Test(stack, a_deeper_tree_is_copied_compared_and_freed_but_not_written)
{
    on_a_small_stack(use_a_far_deeper_tree, NULL);
}

static void *use_deep_binary(void *unused)
{
    const vlk_write_options binary = {.encoding = VLK_ENCODING_BINARY};
    vlk_doc *built = vlk_doc_new(NULL);
    vlk_value deepest = vlk_root(built);
    for (int depth = 0; depth < VLK_DEFAULT_MAX_DEPTH; depth++)
        deepest = depth % 2 ? vlk_push(deepest) : vlk_pair(deepest, "K");
    vlk_buffer file = {0};
    bool done = vlk_set_float(deepest, 0.5F) && vlk_write(built, &file, &binary, NULL) &&
                vlk_check(file.data, file.size, NULL, NULL, NULL);
    vlk_doc *read = vlk_read(file.data, file.size, NULL, NULL);
    for (deepest = vlk_root(read); vlk_size(deepest) > 0;)
        deepest = vlk_at(deepest, 0);
    done = done && vlk_equal(vlk_root(read), vlk_root(built)) &&
           vlk_write(read, &file, NULL, NULL) && vlk_write(read, &file, &binary, NULL) &&
           vlk_path(deepest, NULL, 0) == 2 + 3 * VLK_DEFAULT_MAX_DEPTH && vlk_set_int(deepest, 1);
    vlk_buffer_free(&file);
    vlk_doc_free(read);
    vlk_doc_free(built);
    cr_expect(done);
    return unused;
}

Test(stack, the_deepest_binary_file_is_written_checked_read_and_edited)
{
    on_a_small_stack(use_deep_binary, NULL);
}
