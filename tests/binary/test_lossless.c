/* The binary form keeps the whole tree, in bytes that do not vary. */
#include "files.h"

#include "base/memory.h"
#include "base/text.h"
#include "binary/checksum.h"
#include "scan/scan.h"
#include "support/random.h"
#include "tree/image_number.h"

#include <math.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

static void expect_survives(const char *text)
{
    vlk_doc *parsed = doc_of_text(text);
    vlk_buffer file = binary_of_text(text);
    vlk_doc *docs[] = {doc_of_bytes(file.data, file.size),
                       vlk_open(file.data, file.size, VLK_VERIFIED, NULL, NULL),
                       vlk_open(file.data, file.size, VLK_TRUSTED, NULL, NULL)};
    const char *fault = binary_doc_fault(docs[0]);
    for (size_t i = 0; i < VLK_COUNT_OF(docs); i++) {
        cr_assert_not_null(docs[i]);
        fault = fault ? fault : first_difference(vlk_root(parsed), vlk_root(docs[i]));
        cr_assert_null(fault, "%s: %.300s", fault, text);
        cr_assert_eq(vlk_doc_style(docs[i]), vlk_doc_style(parsed));
        vlk_doc_free(docs[i]);
    }
    vlk_doc_free(parsed);
    vlk_buffer_free(&file);
}

static const char *const numbers[] = {"0",
                                      "1",
                                      "-1",
                                      "127",
                                      "128",
                                      "-128",
                                      "-129",
                                      "255",
                                      "256",
                                      "65535",
                                      "65536",
                                      "16777217",
                                      "4294967295",
                                      "4294967296",
                                      "-2147483648",
                                      "-2147483649",
                                      "9007199254740993",
                                      "9223372036854775807",
                                      "9223372036854775808",
                                      "-9223372036854775808",
                                      "18446744073709551615",
                                      "18446744073709551616",
                                      "-0",
                                      "007",
                                      "0xFF",
                                      "1e3",
                                      "1.10",
                                      "2.0",
                                      "0.0",
                                      "-0.0",
                                      "0.1",
                                      "11.4272",
                                      "1.23457e-05",
                                      "0.0000123457",
                                      "16777216.0",
                                      "0.33333334",
                                      "3.4028235e38",
                                      "1e-45",
                                      "0.30000000000000004",
                                      "1.0000000596046448",
                                      "1e39",
                                      "5e-324",
                                      "1e999",
                                      "1e-999",
                                      "inf",
                                      "-inf",
                                      "nan",
                                      "true",
                                      "false",
                                      "null"};

Test(lossless, every_true_value_reads_the_same_alone_and_among_numbers)
{
    static const char *const settings[][2] = {{"", ""},
                                              {"'", "'"},
                                              {"\"", "\""},
                                              {"[", "]"},
                                              {"[-1, 2, ", "]"},
                                              {"[0.5, 1.5, 2.5, ", "]"},
                                              {"['0.5', '1.5', '2.5', '", "']"},
                                              {"[[0.5, 1.5], [2.5, ", "]]"},
                                              {"[0.123456789012, 1.5, 2.5, ", "]"}};
    for (size_t i = 0; i < VLK_COUNT_OF(numbers); i++) {
        for (size_t j = 0; j < VLK_COUNT_OF(settings); j++) {
            char text[128];
            (void)snprintf(text, sizeof text, "%s%s%s", settings[j][0], numbers[i], settings[j][1]);
            expect_survives(text);
        }
    }
}

Test(lossless, empty_containers_odd_keys_and_near_blobs_survive)
{
    expect_survives("{}");
    expect_survives("[]");
    expect_survives("[[], [], {}, [[]]]");
    expect_survives("[[[{}, {}], [{}, {}]], [[], []], [\"base64:\", \"base64:\"], [[[true]]]]");
    expect_survives("{:\"\": 1 :\"a\\u0000b\": 2 :a: 3 :a: 4}");
    expect_survives("[\"base64:\", 'base64:AA==', \"base64:AB==\", \"base64:A===\", \"base64:AAA\","
                    " \"base64:====\", \"base64:AAB=\", \"base64:A=AA\", \"base64:+/+/\"]");
}

Test(lossless, single_quotes_around_an_invisible_character_come_back_in_text)
{
    static const char text[] = "[\"a\", 'b\u200B', '\x7F']\n";
    expect_survives(text);
    vlk_doc *doc = through_binary(doc_of_text(text));
    vlk_buffer written = {0};
    cr_assert(vlk_write(doc, &written, NULL, NULL));
    cr_assert_str_eq(written.data, text);
    vlk_buffer_free(&written);
    vlk_doc_free(doc);
}

static void add(vlk_buffer *text, const char *part)
{
    cr_assert(vlk__buffer_append(text, part, strlen(part)));
}

static void add_numbers(vlk_buffer *text, test_random *random, size_t count, size_t flavour)
{
    add(text, "[");
    for (size_t i = 0; i < count; i++) {
        char number[VLK_NUMBER_ROOM];
        double real = random_real(random, -100, 100);
        if (flavour % 4 == 0)
            vlk__print_int64((int64_t)random_next(random) >> (63 - flavour), number);
        else if (flavour % 4 == 1)
            vlk__print_float((float)real, number);
        else
            (void)snprintf(number, sizeof number, "%.*g", flavour % 4 == 2 ? 5 : 16, real);
        add(text, flavour % 3 ? "" : "'");
        add(text, random_chance(random, 3) ? numbers[random_below(random, 50)] : number);
        add(text, flavour % 3 ? "," : "',");
    }
    add(text, "]");
}

static void add_value(vlk_buffer *text, test_random *random, int depth)
{
    size_t choice = random_below(random, depth > 0 ? 6 : 3);
    size_t count = random_below(random, random_chance(random, 10) ? 40 : 5);
    size_t flavour = random_below(random, 64);
    if (choice < 2) {
        add(text, choice ? numbers[random_below(random, VLK_COUNT_OF(numbers))] : "\"ä\\n\"");
    } else if (choice == 2) {
        add_numbers(text, random, count, flavour);
    } else {
        add(text, choice == 3 ? "{" : "[");
        for (size_t i = 0; i < count; i++) {
            char key[32];
            (void)snprintf(key, sizeof key, " :k%zu:", random_below(random, 2 * count));
            add(text, choice == 3 ? key : "");
            if (choice == 4)
                add_numbers(text, random, 1 + count % 3, flavour);
            else
                add_value(text, random, depth - 1);
            add(text, choice == 3 ? "" : ",");
        }
        add(text, choice == 3 ? "}" : "]");
    }
}

Test(lossless, random_trees_answer_every_question_as_their_text_does)
{
    test_random random = {6};
    for (int round = 0; round < 400; round++) {
        vlk_buffer text = {0};
        add_value(&text, &random, 3);
        expect_survives(text.data);
        vlk_buffer_free(&text);
    }
}

Test(lossless, long_keys_with_one_hash_stay_apart)
{
    const char first[] = "a_key_that_is_long_067761";
    const char second[] = "a_key_that_is_long_085314";
    cr_assert_eq(vlk__key_hash(vlk__text(first)), vlk__key_hash(vlk__text(second)));
    expect_survives("{:a_key_that_is_long_067761: 1 :a_key_that_is_long_085314: 2}");
}

Test(lossless, containers_survive_with_and_without_an_index)
{
    static const size_t counts[] = {16, 17, 64, 65, 257, 6000};
    for (size_t i = 0; i < VLK_COUNT_OF(counts); i++) {
        test_random random = {i};
        vlk_buffer text = {0};
        add(&text, "[{");
        for (size_t j = 0; j < counts[i]; j++) {
            char pair[64];
            (void)snprintf(pair, sizeof pair, ":%zu: {:%zu: \"港\"}", j, j);
            add(&text, pair);
        }
        add(&text, "}, [");
        add_numbers(&text, &random, counts[i] % 1000, 4);
        add(&text, "]]");
        expect_survives(text.data);
        vlk_buffer_free(&text);
    }
}

Test(lossless, characters_may_straddle_the_blocks_that_are_checked)
{
    for (size_t shift = 0; shift < 4; shift++) {
        vlk_buffer text = {0};
        add(&text, "\"xxx");
        text.size -= shift;
        for (int i = 0; i < 10000; i++)
            add(&text, "\xF0\x9F\x8E\xB2");
        add(&text, "\"");
        expect_survives(text.data);
        vlk_buffer_free(&text);
    }
}

Test(checksum, bad_utf8_is_found_anywhere_in_a_long_text)
{
    char text[1400];
    for (size_t rank = 0; vlk__scanner_at(rank); rank++) {
        for (size_t at = 0; at + 1 < sizeof text; at++) {
            memset(text, 'a', sizeof text);
            text[at] = '\xC3';
            cr_assert_not(vlk__scanner_at(rank)->is_utf8(text, sizeof text), "%zu", at);
            text[at + 1] = '\xA4';
            cr_assert(vlk__scanner_at(rank)->is_utf8(text, sizeof text), "%zu", at);
            text[at] = 'a';
            cr_assert_not(vlk__scanner_at(rank)->is_utf8(text, sizeof text), "%zu", at);
        }
    }
}

Test(checksum, every_kernel_gives_the_sum_of_plain_xxhash_and_can_copy_meanwhile)
{
    static uint8_t bytes[5000];
    test_random random = {3};
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)random_next(&random);
    for (size_t rank = 0; vlk__checksum_kernel_at(rank); rank++) {
        vlk__checksum_kernel *sum = vlk__checksum_kernel_at(rank);
        for (size_t size = 0; size < sizeof bytes - 64; size++) {
            const uint8_t *start = bytes + size % 64;
            uint64_t expected = XXH3_64bits(start, size);
            uint8_t *copy = malloc(size ? size : 1);
            cr_assert(copy && sum(start, size, NULL) == expected &&
                          sum(start, size, copy) == expected && memcmp(copy, start, size) == 0,
                      "%zu bytes", size);
            free(copy);
        }
    }
}

Test(lossless, a_float_widens_to_the_double_that_its_text_reads_as)
{
    size_t wrong = 0;
    for (uint64_t bits = 0; bits <= UINT32_MAX; bits += 9973) {
        uint8_t stored[4];
        vlk__store_le(stored, bits, sizeof stored);
        float number = vlk__stored_float(stored);
        wrong += !isnan(number) &&
                 vlk__stored_double(VLK_FLOAT, stored) != vlk__widen_through_text(number);
        uint8_t pair[8];
        double both[2];
        vlk__store_le(pair, bits << 32 | bits, sizeof pair);
        wrong += !isnan(number) && vlk__widen_few_on_grid(pair, 2, both) &&
                 both[1] != vlk__widen_through_text(number);
    }
    cr_assert_eq(wrong, 0);
    vlk_doc *doc = through_binary(doc_of_text("[11.4272, -0.0, 0.33333334]"));
    double read[3];
    cr_assert_eq(vlk_get_array(vlk_root(doc), VLK_DOUBLE, read, 3), VLK_OK);
    cr_assert(read[0] == 11.4272 && read[1] == 0 && signbit(read[1]) && read[2] == 0.33333334);
    vlk_doc_free(doc);
}

Test(lossless, one_tree_gives_the_same_bytes_however_it_came_about)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    vlk_pair(vlk_root(doc), "Gone");
    vlk_set_string(vlk_pair(vlk_root(doc), "B"), "é");
    vlk_set_array(vlk_insert(vlk_root(doc), 0, "A"), VLK_FLOAT, (float[]){1, 0.1F}, 2);
    vlk_remove_key(vlk_root(doc), "Gone");
    vlk_remove(vlk_pair(vlk_pair(vlk_root(doc), "C"), "Gone"));
    vlk_buffer built = binary_of_doc(doc);
    vlk_buffer parsed = binary_of_text("// Hi.\r\n<:\"A\": [1.0,0.1,] :B: \"\\u00e9\" :C: {}>");
    cr_assert_eq(built.size, parsed.size);
    cr_assert_arr_eq(built.data, parsed.data, built.size);
    vlk_buffer_free(&built);
    vlk_buffer_free(&parsed);
}

static void expect_golden(const char *text_path, const char *binary_path)
{
    vlk_buffer text = bytes_of_file(text_path);
    vlk_buffer golden = bytes_of_file(binary_path);
    vlk_buffer written = binary_of_doc(doc_of_bytes(text.data, text.size));
    cr_assert_eq(written.size, golden.size);
    cr_assert_arr_eq(written.data, golden.data, golden.size);

    vlk_doc *doc = vlk_read_file(binary_path, NULL, NULL);
    cr_assert(vlk_write(doc, &written, NULL, NULL));
    cr_assert_eq(written.size, text.size);
    cr_assert_arr_eq(written.data, text.data, text.size);
    vlk_doc_free(doc);
    vlk_buffer_free(&written);
    vlk_buffer_free(&golden);
    vlk_buffer_free(&text);
}

Test(golden, version_1_is_written_and_read_as_it_always_was)
{
    expect_golden(GOLDEN("standard.vlk"), GOLDEN("standard.vlkb"));
    expect_golden(GOLDEN("varkor.vlk"), GOLDEN("varkor.vlkb"));
}

Test(lossless, the_varkor_style_refuses_a_key_as_it_does_for_text)
{
    vlk_doc *doc = doc_of_text("{:\"plain\": 1 :\"a:b\": 2}");
    vlk_buffer file = {0};
    vlk_error as_text;
    vlk_error as_binary;
    vlk_write_options options = {.style = VLK_STYLE_VARKOR};
    cr_assert_not(vlk_write(doc, &file, &options, &as_text));
    options.encoding = VLK_ENCODING_BINARY;
    cr_assert_not(vlk_write(doc, &file, &options, &as_binary));
    cr_assert_eq(as_binary.code, VLK_ERROR_STYLE);
    cr_assert_str_eq(as_binary.message, as_text.message);
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}

Test(lossless, a_style_converts_as_it_does_for_text)
{
    vlk_doc *doc = doc_of_text("['1.5', 'a', null]");
    vlk_buffer file = {0};
    vlk_error error;
    vlk_write_options options = {.encoding = VLK_ENCODING_BINARY, .style = VLK_STYLE_VARKOR};
    cr_assert_not(vlk_write(doc, &file, &options, &error));
    cr_assert_str_eq(error.message, "1:14: error: {}[2]: the Varkor style cannot hold null");
    options.style = VLK_STYLE_STANDARD;
    cr_assert(vlk_write(doc, &file, &options, &error));
    vlk_doc_free(doc);
    doc = doc_of_bytes(file.data, file.size);
    cr_assert(vlk_write(doc, &file, NULL, &error));
    cr_assert_str_eq(file.data, "[1.5, \"a\", null]\n");
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}
