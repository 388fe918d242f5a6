/* Text that is cut short, or past a limit. */
#include "support/documents.h"

#include <ftw.h>

DOCUMENT_SUITE(bad_input);

/* A cut is in a block of just its size, so that the sanitizer sees any step past its end. */
static void try_cut(const char *whole, size_t size)
{
    char *text = malloc(size + !size);
    cr_assert(text);
    memcpy(text, whole, size);
    vlk_check_options options = {.read = {.allocator = heap_allocator(&heap)}};
    vlk_log log = {0};
    vlk_doc *checked = NULL;
    bool passes = vlk_check(text, size, &options, &log, &checked);
    doc = vlk_read(text, size, &options.read, &error);
    cr_assert(!doc == !checked && passes == (log.count == 0) && (doc || !passes));
    if (doc) {
        cr_assert(strlen(written(NULL)) == size && !memcmp(written(NULL), text, size));
        written(&(vlk_write_options){.format = true});
    } else {
        cr_assert(error.code != VLK_OK && error.line > 0 && error.offset <= size, "%.*s: %s",
                  (int)size, text, error.message);
    }

    size_t covered = size >= 3 && !memcmp(text, BOM, 3) ? 3 : 0;
    vlk_tokenizer tokenizer = vlk_tokenize(text, size);
    for (vlk_token token; vlk_next_token(&tokenizer, &token, NULL);)
        covered += token.text.size;
    cr_assert(covered == size);
    vlk_doc_free(checked);
    vlk_doc_free(doc);
    doc = NULL;
    free(text);
}

static void try_every_cut(const char *text, size_t size)
{
    for (size_t cut = 0; cut <= size; cut++)
        try_cut(text, cut);
}

Test(bad_input, text_cut_at_any_byte_is_read_or_refused_with_a_position)
{
    static const char *const texts[] = {
        (BOM "// c\r\n<:A: [1.5e-3, -inf, 0xFF, true,] /* \xE2\x82\xAC */\r\n:\"k\\n\": "
             "'a\\'\r\nb'>\r\n"),
        "{:A:\"\\uD83D\\uDE00\xF0\x9F\x98\x80\\\\\":B:{}:C:[[null],{:D:1}]} /* end */ // end",
        "-12345678901234567890.5e+10",
        ("{\"a\": 1, B: .5, # c\n<<<<<<< ours\n:A: \xE2\x80\x9Cx\xE2\x80\x9D\n=======\n>>>>>>> "
         "theirs\n}"),
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        try_every_cut(texts[i], strlen(texts[i]));
}

static size_t samples_cut;

static int cut_sample(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    const char *extension = strrchr(path + place->base, '.');
    if (kind != FTW_F || !extension || !strcmp(extension, ".c") || !strcmp(extension, ".build"))
        return 0;
    size_t size = (size_t)status->st_size;
    char *text = malloc(size + 1);
    FILE *file = fopen(path, "rb");
    cr_assert(text && file && fread(text, 1, size, file) == size, "%s", path);
    try_every_cut(text, size);
    samples_cut++;
    fclose(file);
    free(text);
    return 0;
}

Test(bad_input, so_is_every_sample)
{
    cr_expect(nftw(SOURCE_ROOT "/samples", cut_sample, 8, FTW_PHYS) == 0 && samples_cut > 0);
}

static vlk_code code_of_reading(test_text text, vlk_options options)
{
    options.allocator = heap_allocator(&heap);
    vlk_doc_free(vlk_read(text.data, text.size, &options, &error));
    return error.code;
}

Test(bad_input, nesting_is_refused_at_the_first_bracket_past_the_limit)
{
    test_text text = {0};
    repeat(&text, "[", 513);
    repeat(&text, "]", 513);
    cr_expect(code_of_reading(text, (vlk_options){0}) == VLK_ERROR_TOO_DEEP && error.column == 513);
    cr_expect(strstr(error.message, "512"), "%s", error.message);
    cr_expect(code_of_reading(text, (vlk_options){.max_depth = 513}) == VLK_OK);
    cr_expect(code_of_reading(text, (vlk_options){.max_depth = 1}) && error.column == 2);
    free(text.data);
}

Test(bad_input, a_million_openers_are_refused_in_little_more_memory_than_their_text)
{
    static const char *const openers[] = {"[", "{:A:", "<:A:["};
    for (size_t i = 0; i < COUNT_OF(openers); i++) {
        test_text text = {0};
        repeat(&text, openers[i], 1000000 / strlen(openers[i]));
        cr_expect(code_of_reading(text, (vlk_options){0}) == VLK_ERROR_TOO_DEEP);
        cr_expect(heap.peak < 3 * text.size, "%zu", heap.peak);
        free(text.data);
    }
}

Test(bad_input, text_past_the_size_limit_is_refused_before_anything_is_allocated)
{
    test_text text = {(char[64]){"[1]"}, 3, 0};
    cr_expect(code_of_reading(text, (vlk_options){.max_size = 2}) == VLK_ERROR_TOO_LARGE);
    text.size = VLK_DEFAULT_MAX_SIZE + 1;
    cr_expect(code_of_reading(text, (vlk_options){0}) == VLK_ERROR_TOO_LARGE);
    text.size = SIZE_MAX;
    cr_expect(code_of_reading(text, (vlk_options){.max_size = SIZE_MAX}) == VLK_ERROR_TOO_LARGE);
    cr_expect(heap.requests == 0);
    text.size = 3;
    cr_expect(code_of_reading(text, (vlk_options){.max_size = 3}) == VLK_OK);
}

/* The nodes outgrow their block in the middle of another kind of token for each count. */
Test(bad_input, running_out_of_memory_in_any_token_is_an_error)
{
    static const char *const items[] = {"[1,[]],", "{:\"A\":1},", "\"\\n\",", "1/**/,", "{:A:1},"};
    for (size_t i = 0; i < COUNT_OF(items) * 20; i++) {
        test_text text = {0};
        append(&text, "[");
        repeat(&text, "1,", i / COUNT_OF(items) * 10);
        repeat(&text, items[i % COUNT_OF(items)], 10 + i);
        append(&text, "]");
        vlk_code code = VLK_ERROR_MEMORY;
        for (size_t granted = 0; code == VLK_ERROR_MEMORY; granted++) {
            heap.fail_from = heap.requests + granted + 1;
            code = code_of_reading(text, (vlk_options){0});
            cr_assert(heap.live == 0);
        }
        cr_expect(code == VLK_OK, "%s", error.message);
        free(text.data);
    }
}

Test(bad_input, a_message_is_safe_to_print_and_keeps_its_reason)
{
    test_text name = {0};
    repeat(&name, "folder/", 300);
    append(&name, "\x1B[2J.vlk");
    const char *text = "[\xE2\x80\xAEword\xE2\x80\xAC\x7F\xC2\x9B]";
    vlk_error plain;
    cr_expect(!vlk_read(text, strlen(text), NULL, &plain));
    cr_expect(!vlk_read(text, strlen(text), &(vlk_options){.name = name.data}, &error));
    cr_expect(!strpbrk(error.message, "\x1B\x7F\x9B\xAE"));
    cr_expect(strstr(error.message, "[2J.vlk:1:2: ") && strstr(error.message, plain.message));
    free(name.data);
}
