/* Damaged and crafted .vlkb files are refused, or are safe to read. */
#include "files.h"

#include "base/memory.h"
#include "support/random.h"
#include "tree/image_format.h"

/* Reads a copy of exactly this size, so that a sanitizer sees any read past it. */
static vlk_error refusal_of(const char *bytes, size_t size, const vlk_options *options)
{
    char *exact = malloc(size);
    cr_assert_not_null(exact);
    memcpy(exact, bytes, size);
    vlk_error error;
    vlk_error in_place;
    cr_assert_null(vlk_read(exact, size, options, &error));
    cr_assert_null(vlk_open(exact, size, VLK_VERIFIED, options, &in_place));
    cr_assert_str_eq(error.message, in_place.message);
    free(exact);
    return error;
}

static void flip(vlk_buffer file, size_t bit)
{
    ((uint8_t *)file.data)[bit / 8] ^= (uint8_t)(1 << bit % 8);
}

static uint8_t *section(vlk_buffer file, vlk__header_word word)
{
    return (uint8_t *)file.data + vlk__le_word((uint8_t *)file.data + VLK_MAGIC_SIZE, word);
}

static void set_header(vlk_buffer file, vlk__header_word word, size_t value)
{
    vlk__store_le((uint8_t *)file.data + VLK_MAGIC_SIZE + (size_t)4 * word, value, 4);
    mend_checksum(file.data, file.size);
}

Test(damage, every_flipped_bit_is_refused_as_damage)
{
    vlk_buffer file = bytes_of_file(GOLDEN("standard.vlkb"));
    for (size_t bit = 0; bit < 8 * file.size; bit++) {
        flip(file, bit);
        vlk_error error = refusal_of(file.data, file.size, NULL);
        bool is_version = bit / 32 == 2 && bit != 64;
        cr_assert_eq(error.code, is_version ? VLK_ERROR_VERSION : VLK_ERROR_DAMAGED, "%zu", bit);
        cr_assert_not_null(strstr(error.message, "damaged"), "%s", error.message);
        flip(file, bit);
    }
    vlk_buffer_free(&file);
}

Test(damage, every_cut_is_refused_even_in_a_trusted_file)
{
    vlk_buffer file = bytes_of_file(GOLDEN("standard.vlkb"));
    for (size_t size = 1; size < file.size; size++) {
        vlk_error error = refusal_of(file.data, size, NULL);
        cr_assert_not_null(strstr(error.message, "cut short"), "%s", error.message);
        cr_assert_null(vlk_open(file.data, size, VLK_TRUSTED, NULL, NULL));
    }
    file.data[file.size] = '\n';
    cr_assert_not_null(strstr(refusal_of(file.data, file.size + 1, NULL).message, "too long"));
    vlk_buffer_free(&file);
}

Test(damage, a_newer_version_is_named_as_such)
{
    vlk_buffer file = binary_of_text("1");
    set_header(file, VLK_HEADER_VERSION, 3);
    vlk_error error = refusal_of(file.data, file.size, &(vlk_options){.name = "a.vlkb"});
    cr_assert_str_eq(error.message,
                     "a.vlkb: error: the .vlkb file has version 3, newer than the 2 that can be "
                     "read (update Valkor; if no newer one wrote the file, it is damaged)");
    cr_assert_null(vlk_open(file.data, file.size, VLK_TRUSTED, NULL, NULL));
    vlk_buffer_free(&file);
}

Test(damage, converted_line_endings_and_text_get_their_own_hints)
{
    vlk_buffer file = binary_of_text("1");
    memmove(file.data + 5, file.data + 6, file.size - 6);
    cr_assert_not_null(strstr(refusal_of(file.data, file.size - 1, NULL).message, "line endings"));
    vlk_error error;
    cr_assert_null(vlk_open("{}", 2, VLK_TRUSTED, NULL, &error));
    cr_assert_not_null(strstr(error.message, "text cannot be opened in place"));
    cr_assert_null(vlk_open(NULL, 2, VLK_TRUSTED, NULL, &error));
    cr_assert_eq(error.code, VLK_ERROR_ARGUMENT);
    vlk_buffer_free(&file);
}

/* Returns whether the file was accepted. */
static bool expect_refused_or_sound(vlk_buffer file)
{
    mend_checksum(file.data, file.size);
    vlk_doc *doc = vlk_read(file.data, file.size, NULL, NULL);
    const char *fault = doc ? binary_doc_fault(doc) : NULL;
    cr_assert_null(fault, "%s", fault);
    vlk_doc_free(doc);
    return doc != NULL;
}

Test(damage, one_character_among_ascii_is_checked_wherever_it_lies)
{
    enum {
        SIZE = 9000
    };
    static char text[SIZE + 3];
    memset(text, 'a', SIZE + 1);
    text[0] = text[SIZE + 1] = '"';
    vlk_buffer file = binary_of_text(text);
    char *stored = (char *)section(file, VLK_HEADER_TEXT);
    for (char *at = stored; at + 3 <= stored + SIZE; at++) {
        at[0] = '\xE2';
        at[1] = '\x80';
        cr_assert_not(expect_refused_or_sound(file), "cut short at %td", at - stored);
        at[2] = '\xA6';
        cr_assert(expect_refused_or_sound(file), "whole at %td", at - stored);
        at[0] = at[1] = 'a';
        cr_assert_not(expect_refused_or_sound(file), "stray at %td", at - stored);
        at[2] = 'a';
    }
    vlk_buffer_free(&file);
}

Test(damage, a_changed_file_with_a_right_checksum_is_refused_or_is_a_sound_tree)
{
    vlk_buffer file = bytes_of_file(GOLDEN("standard.vlkb"));
    size_t accepted = 0;
    test_random random = {1};
    size_t text = vlk__le_word((uint8_t *)file.data + VLK_MAGIC_SIZE, VLK_HEADER_TEXT);
    for (size_t bit = 0; bit < 8 * file.size; bit += bit < 8 * text ? 3 : 29) {
        size_t other = random_chance(&random, 50) ? random_below(&random, 8 * text) : SIZE_MAX;
        flip(file, bit);
        if (other != SIZE_MAX)
            flip(file, other);
        accepted += expect_refused_or_sound(file);
        flip(file, bit);
        if (other != SIZE_MAX)
            flip(file, other);
    }
    cr_assert_gt(accepted, 100);
    vlk_buffer_free(&file);
}

/* Gives the word at `at` every value up to the file's size, and counts those that are accepted. */
static size_t count_accepted(vlk_buffer file, uint8_t *at)
{
    uint32_t original = vlk__le32(at);
    size_t accepted = 0;
    for (size_t word = 0; word <= file.size; word++) {
        vlk__store_le(at, word, 4);
        accepted += expect_refused_or_sound(file);
    }
    vlk__store_le(at, original, 4);
    cr_assert(expect_refused_or_sound(file));
    return accepted;
}

Test(damage, members_and_spans_can_neither_loop_nor_share_a_value)
{
    vlk_buffer file = binary_of_text("[[\"a\", \"b\"], true]");
    uint8_t *inner = section(file, VLK_HEADER_SHAPES);
    uint8_t *outer = inner + VLK_SHAPE_MEMBERS + VLK_MEMBER_SIZE;
    uint8_t *spans = (uint8_t *)file.data + VLK_HEADER_SIZE;
    uint8_t *const words[] = {inner + VLK_SHAPE_COUNT,
                              inner + VLK_SHAPE_STRIDE,
                              inner + VLK_SHAPE_NUMBER,
                              outer + VLK_SHAPE_MEMBERS + VLK_MEMBER_DETAIL,
                              outer + VLK_SHAPE_MEMBERS + VLK_MEMBER_SYMBOL,
                              outer + VLK_SHAPE_MEMBERS + VLK_MEMBER_SIZE + VLK_MEMBER_OFFSET,
                              spans + VLK_SPAN_LENGTH,
                              spans + VLK_SPAN_SIZE + VLK_SPAN_START};
    for (size_t i = 0; i < VLK_COUNT_OF(words); i++)
        cr_assert_eq(count_accepted(file, words[i]), 1, "%zu", i);
    vlk_buffer_free(&file);
}

Test(damage, the_stride_of_blobs_is_their_size_rounded_up_to_their_alignment)
{
    vlk_buffer file = binary_of_text("[\"base64:AAEC\", \"base64:AwQF\"]");
    uint8_t *stride = section(file, VLK_HEADER_SHAPES) + VLK_SHAPE_STRIDE;
    cr_assert_eq(vlk__le32(stride), 8);
    cr_assert_eq(count_accepted(file, stride), 1);
    vlk_buffer_free(&file);
}

Test(damage, an_offset_cannot_carry_into_the_detail_after_it)
{
    vlk_buffer file = binary_of_text("[\"base64:AAEC\", 1]");
    uint8_t *blob = section(file, VLK_HEADER_SHAPES) + VLK_SHAPE_MEMBERS;
    vlk__store_le(blob + VLK_MEMBER_DETAIL, UINT32_MAX, 4);
    vlk__store_le(blob + VLK_MEMBER_SIZE + VLK_MEMBER_OFFSET, UINT64_C(1) << 32, 8);
    cr_assert_not(expect_refused_or_sound(file));
    vlk_buffer_free(&file);
}

/* The file is checked 8192 bytes at a time, and in a quicker way until the first is not ASCII. */
Test(damage, the_first_character_past_ascii_is_checked_wherever_it_is)
{
    char text[20000] = {0};
    memset(text, 'a', sizeof text - 1);
    text[0] = text[sizeof text - 2] = '"';
    vlk_buffer file = binary_of_text(text);
    for (char *at = file.data + 16380; at < file.data + 16386; at++) {
        memcpy(at, "\xE2\x82\xAC", 3);
        cr_assert(expect_refused_or_sound(file));
        at[2] = 'a';
        cr_assert_not(expect_refused_or_sound(file));
        at[0] = 'a';
        cr_assert_not(expect_refused_or_sound(file));
        at[1] = 'a';
    }
    vlk_buffer_free(&file);
}

static void add_keys(vlk_value pairs, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char key[24];
        (void)snprintf(key, sizeof key, "k%zu", i);
        vlk_set_null(vlk_pair(pairs, key));
    }
}

static uint8_t *last_index(vlk_buffer file, size_t count)
{
    return section(file, VLK_HEADER_SYMBOLS) - VLK_MEMBER_SIZE - vlk__index_size(count);
}

Test(damage, a_large_index_must_have_the_hash_of_every_key)
{
    const size_t count = 300;
    vlk_doc *doc = vlk_doc_new(NULL);
    add_keys(vlk_root(doc), count);
    vlk_buffer file = binary_of_doc(doc);
    cr_assert(expect_refused_or_sound(file));
    uint8_t *hashes = last_index(file, count);
    for (size_t i = 0; i < count; i++) {
        hashes[4 * i] ^= 1;
        cr_assert_not(expect_refused_or_sound(file), "%zu", i);
        hashes[4 * i] ^= 1;
    }
    vlk_buffer_free(&file);
}

/* The last three Pairs repeat keys. */
static vlk_buffer binary_of_keys(size_t count)
{
    vlk_buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        char pair[32];
        int size = snprintf(pair, sizeof pair, "%s:%zu: true%s", i == 0 ? "{" : " ",
                            i + 3 < count ? i : i % 2, i + 1 == count ? "}" : "");
        cr_assert(vlk__buffer_append(&text, pair, (size_t)size));
    }
    vlk_buffer file = binary_of_doc(doc_of_bytes(text.data, text.size));
    vlk_buffer_free(&text);
    return file;
}

Test(damage, an_index_must_lead_to_every_key)
{
    const size_t count = VLK_LARGEST_SCANNED_SHAPE + 1;
    vlk_buffer file = binary_of_keys(count);
    uint8_t *index = last_index(file, count);
    for (size_t at = 0; at < vlk__index_size(count); at += 4) {
        bool is_hash = at < 4 * count;
        cr_assert_eq(count_accepted(file, index + at), !is_hash, "%zu", at);
    }
    vlk_buffer_free(&file);
}

Test(damage, a_large_index_is_verified_though_a_small_one_follows_it)
{
    const size_t large = VLK_LARGEST_SCANNED_SHAPE + 1;
    vlk_doc *doc = vlk_doc_new(NULL);
    add_keys(vlk_pair(vlk_root(doc), "Inner"), large);
    add_keys(vlk_root(doc), VLK_LARGEST_PLAIN_SHAPE);
    vlk_buffer file = binary_of_doc(doc);
    cr_assert(expect_refused_or_sound(file));
    section(file, VLK_HEADER_SHAPES)[VLK_SHAPE_MEMBERS + large * VLK_MEMBER_SIZE] ^= 1;
    cr_assert_not(expect_refused_or_sound(file));
    vlk_buffer_free(&file);
}

Test(damage, a_bad_index_that_is_left_unused_changes_no_lookup_and_fails_a_check)
{
    static const size_t counts[] = {VLK_LARGEST_PLAIN_SHAPE + 1, VLK_LARGEST_SCANNED_SHAPE};
    for (size_t i = 0; i < VLK_COUNT_OF(counts); i++) {
        vlk_buffer file = binary_of_keys(counts[i]);
        vlk_doc *intact = doc_of_bytes(file.data, file.size);
        uint8_t *index = last_index(file, counts[i]);
        for (size_t at = 0; at < vlk__index_size(counts[i]); at++) {
            index[at] ^= 0x81;
            mend_checksum(file.data, file.size);
            vlk_doc *doc = doc_of_bytes(file.data, file.size);
            cr_assert_null(first_difference(vlk_root(doc), vlk_root(intact)), "%zu", at);
            vlk_doc_free(doc);
            const vlk_options strict = {.refuse_duplicates = true};
            cr_assert_eq(refusal_of(file.data, file.size, &strict).code, VLK_ERROR_DAMAGED);
            vlk_doc_free(vlk_open(file.data, file.size, VLK_TRUSTED, &strict, NULL));
            cr_assert_not(vlk_check(file.data, file.size, NULL, &(vlk_log){0}, &doc));
            cr_assert_null(doc, "%zu", at);
            index[at] ^= 0x81;
        }
        vlk_doc_free(intact);
        vlk_buffer_free(&file);
    }
}

Test(damage, shared_shapes_cannot_make_many_values_of_few_bytes)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    for (int i = 0; i < 500; i++)
        vlk_set_bool(vlk_push(vlk_push(vlk_push(vlk_push(vlk_push(vlk_root(doc)))))), true);
    vlk_buffer file = binary_of_doc(doc);
    cr_assert_eq(file.size, (1 + 500 * 5 + 1) / VLK_MOST_VALUES_PER_BYTE);
    /* The padding has room for more of them, but the file may not have more. */
    uint8_t *root = section(file, VLK_HEADER_SYMBOLS) - VLK_MEMBER_SIZE;
    uint8_t *count = (uint8_t *)file.data + vlk__le32(root + VLK_MEMBER_DETAIL) + VLK_SHAPE_COUNT;
    cr_assert(vlk__le32(count) == 500 && expect_refused_or_sound(file));
    vlk__store_le(count, 501, 4);
    mend_checksum(file.data, file.size);
    cr_assert_not_null(strstr(refusal_of(file.data, file.size, NULL).message, "too many Values"));
    vlk_buffer_free(&file);
}

Test(damage, every_text_is_checked_however_its_container_is_laid_out)
{
    static const char *const parts[] = {"\"ab\",", "'ab',", "{:k: \"ab\" :l: 'cd'},",
                                        "[['ab', 'cd'], 1.5],", "{:k: 1.10 :l: \"ab\"},"};
    static const size_t counts[] = {1, 10, 32, 33, 700};
    for (size_t i = 0; i < VLK_COUNT_OF(parts) * VLK_COUNT_OF(counts); i++) {
        const char *part = parts[i / VLK_COUNT_OF(counts)];
        vlk_buffer text = {0};
        cr_assert(vlk__buffer_append(&text, "[", 1));
        for (size_t j = 0; j < counts[i % VLK_COUNT_OF(counts)]; j++)
            cr_assert(vlk__buffer_append(&text, part, strlen(part)));
        cr_assert(vlk__buffer_append(&text, "]", 1));
        vlk_buffer file = binary_of_text(text.data);
        cr_assert(expect_refused_or_sound(file));
        /* The last string has its NUL just before the first symbol's text. */
        char *end = file.data + vlk__le32(section(file, VLK_HEADER_SYMBOLS) + VLK_SPAN_START) - 1;
        *end = 'x';
        cr_assert_not(expect_refused_or_sound(file));
        *end = '\0';
        end[-1] = '\xC3';
        cr_assert_not(expect_refused_or_sound(file));
        end[-1] = '\r';
        cr_assert_eq(expect_refused_or_sound(file), strchr(part, '\'') == NULL);
        vlk_buffer_free(&file);
        vlk_buffer_free(&text);
    }
}

Test(damage, a_shared_key_counts_against_the_size_limit_each_time_it_is_used)
{
    char key[1001] = {0};
    memset(key, 'k', 1000);
    vlk_doc *doc = vlk_doc_new(NULL);
    for (int i = 0; i < 100; i++)
        vlk_pair(vlk_push(vlk_root(doc)), key);
    vlk_buffer file = {0};
    cr_assert(vlk_write(doc, &file, AS_BINARY, NULL));
    cr_assert_lt(file.size, 3000);
    size_t expanded = file.size + 100000;
    vlk_doc *read = vlk_read(file.data, file.size, &(vlk_options){.max_size = expanded}, NULL);
    cr_assert_not_null(read);
    const size_t limits[] = {expanded - 1, file.size - 1};
    for (size_t i = 0; i < 2; i++)
        cr_assert_eq(refusal_of(file.data, file.size, &(vlk_options){.max_size = limits[i]}).code,
                     VLK_ERROR_TOO_LARGE);

    vlk_error error;
    vlk_write_options options = {.encoding = VLK_ENCODING_BINARY, .max_size = expanded};
    cr_assert(vlk_write(doc, &file, &options, &error));
    options.max_size--;
    cr_assert_not(vlk_write(doc, &file, &options, &error));
    cr_assert(error.code == VLK_ERROR_TOO_LARGE && file.size == 0);
    vlk_doc_free(read);
    vlk_doc_free(doc);
    vlk_buffer_free(&file);
}

/* Returns the size of all the keys. */
static size_t fill_with_shared_keys(test_random *random, vlk_value value, size_t depth)
{
    char keys[300];
    memset(keys, 'k', sizeof keys);
    size_t keys_size = 0;
    size_t count = depth < 4 ? random_below(random, 4) : 0;
    bool is_pairs = random_chance(random, 60);
    bool are_alike = random_chance(random, 50);
    test_random first = *random;
    for (size_t i = 0; i < count; i++) {
        vlk_text key = {keys, is_pairs ? i + random_below(random, sizeof keys / 4) * 4 : 0};
        vlk_value child = is_pairs ? vlk_pair_text(value, key) : vlk_push(value);
        if (are_alike && !is_pairs)
            *random = first;
        keys_size += key.size + fill_with_shared_keys(random, child, depth + 1);
    }
    return keys_size;
}

Test(damage, the_size_limit_counts_exactly_the_keys_of_any_tree)
{
    test_random random = {2};
    for (int round = 0; round < 300; round++) {
        vlk_doc *doc = vlk_doc_new(NULL);
        size_t keys_size = fill_with_shared_keys(&random, vlk_root(doc), 0);
        vlk_buffer file = binary_of_doc(doc);
        vlk_options options = {.max_size = file.size + keys_size};
        doc = vlk_read(file.data, file.size, &options, NULL);
        cr_assert_not_null(doc, "round %d", round);
        options.max_size--;
        cr_assert_eq(refusal_of(file.data, file.size, &options).code, VLK_ERROR_TOO_LARGE);
        vlk_doc_free(doc);
        vlk_buffer_free(&file);
    }
}

/* A file that no writer makes: `depth` arrays around an empty text, of which the outermost has
 * `count` elements. Only the text of the first is there. */
static vlk_buffer nested_arrays(size_t depth, size_t count)
{
    const size_t shape_size = VLK_SHAPE_MEMBERS + VLK_MEMBER_SIZE;
    size_t shapes = VLK_HEADER_SIZE + count * VLK_SPAN_SIZE;
    size_t symbols = shapes + depth * shape_size + VLK_MEMBER_SIZE;
    size_t text = symbols + VLK_SPAN_SIZE;
    size_t size = text + 2 + VLK_CHECKSUM_SIZE;
    uint8_t *bytes = calloc(size, 1);
    cr_assert_not_null(bytes);
    memcpy(bytes, VLK_MAGIC, VLK_MAGIC_SIZE);
    const size_t header[VLK_HEADER_WORDS] = {1, 0, size, depth, shapes, symbols, text, text};
    for (size_t i = 0; i < VLK_HEADER_WORDS; i++)
        vlk__store_le(bytes + VLK_MAGIC_SIZE + 4 * i, header[i], 4);
    vlk__store_le(bytes + VLK_HEADER_SIZE + VLK_SPAN_START, text, 4);
    vlk__store_le(bytes + symbols + VLK_SPAN_START, text + 1, 4);
    for (size_t i = 0; i <= depth; i++) {
        uint8_t *member = bytes + shapes + i * shape_size;
        if (i < depth) {
            vlk__store_le(member + VLK_SHAPE_COUNT, i + 1 < depth ? 1 : count, 4);
            vlk__store_le(member + VLK_SHAPE_STRIDE, VLK_SPAN_SIZE, 4);
            vlk__store_le(member + VLK_SHAPE_NUMBER, i, 4);
            member += VLK_SHAPE_MEMBERS;
        }
        member[VLK_MEMBER_TAG] =
            (uint8_t)(i > 0 ? VLK_KIND_VALUES : vlk__tag(VLK_KIND_DOUBLE_QUOTED, VLK_STORED_TEXT));
        vlk__store_le(member + VLK_MEMBER_SYMBOL, symbols, 4);
        vlk__store_le(member + VLK_MEMBER_DETAIL, i > 0 ? shapes + (i - 1) * shape_size : 0, 4);
    }
    mend_checksum(bytes, size);
    return (vlk_buffer){.data = (char *)bytes, .size = size, .capacity = size};
}

Test(damage, depth_and_values_are_counted_before_anything_walks_the_tree)
{
    vlk_buffer file = nested_arrays(5, 1);
    cr_assert(expect_refused_or_sound(file));
    vlk_buffer_free(&file);
    file = nested_arrays(100000, 1);
    cr_assert_eq(refusal_of(file.data, file.size, NULL).code, VLK_ERROR_TOO_DEEP);
    vlk_buffer_free(&file);
    /* In 32 bits, this would be one Value. */
    file = nested_arrays(65536, 65536);
    vlk_error error = refusal_of(file.data, file.size, &(vlk_options){.max_depth = SIZE_MAX});
    cr_assert_not_null(strstr(error.message, "too many Values"), "%s", error.message);
    vlk_buffer_free(&file);
}

Test(damage, version_1_cannot_have_a_double_with_17_digits_at_any_depth)
{
    static const char *const texts[] = {"0.10000000000000001", "{:a: [true, 0.10000000000000001]}",
                                        "[[0.10000000000000001], [0.20000000000000001]]"};
    for (size_t i = 0; i < VLK_COUNT_OF(texts); i++) {
        vlk_buffer file = binary_of_text(texts[i]);
        cr_assert(expect_refused_or_sound(file));
        set_header(file, VLK_HEADER_VERSION, 1);
        cr_assert_eq(refusal_of(file.data, file.size, NULL).code, VLK_ERROR_DAMAGED);
        vlk_buffer_free(&file);
    }
}

Test(damage, the_depth_limit_is_that_of_text_for_packed_arrays_too)
{
    static const char *const three_deep[] = {"[[[]]]", "[[[1]]]", "[[[1], 2]]", "{:a: [{}]}"};
    for (size_t i = 0; i < VLK_COUNT_OF(three_deep); i++) {
        vlk_buffer file = binary_of_text(three_deep[i]);
        cr_assert_eq(refusal_of(file.data, file.size, &(vlk_options){.max_depth = 2}).code,
                     VLK_ERROR_TOO_DEEP);
        vlk_doc *doc = vlk_read(file.data, file.size, &(vlk_options){.max_depth = 3}, NULL);
        vlk_error error;
        vlk_write_options options = {.encoding = VLK_ENCODING_BINARY, .max_depth = 3};
        cr_assert(vlk_write(doc, &file, &options, &error));
        options.max_depth = 2;
        cr_assert_not(vlk_write(doc, &file, &options, &error));
        cr_assert_eq(error.code, VLK_ERROR_TOO_DEEP);
        vlk_doc_free(doc);
        vlk_buffer_free(&file);
    }
}

static void keep_message(void *context, const vlk_finding *finding)
{
    cr_assert(vlk__buffer_append(context, finding->message, strlen(finding->message)));
}

Test(damage, checking_reports_damage_and_duplicate_keys)
{
    vlk_buffer file = binary_of_text("{:A: {:B: 1 :B: 2}}");
    vlk_buffer said = {0};
    vlk_log log = {.callback = keep_message, .context = &said};
    vlk_check_options options = {.read.name = "a.vlkb"};
    vlk_doc *doc = NULL;
    cr_assert_not(vlk_check(file.data, file.size, &options, &log, &doc));
    cr_assert_str_eq(said.data, "a.vlkb: error: {}{A} has Key :B: more than once (lookups find "
                                "only the first; remove or rename one)");
    cr_assert_not_null(doc);
    vlk_doc_free(doc);
    cr_assert_eq(refusal_of(file.data, file.size, &(vlk_options){.refuse_duplicates = true}).code,
                 VLK_ERROR_DUPLICATE_KEY);

    flip(file, 400);
    cr_assert_not(vlk_check(file.data, file.size, &options, &log, &doc));
    cr_assert(!doc && log.count == 2 && strstr(said.data, "checksum does not match"));
    vlk_buffer_free(&file);
    file = binary_of_text("{:A: 1}");
    cr_assert(vlk_check(file.data, file.size, NULL, &log, NULL));
    vlk_buffer_free(&file);
    vlk_buffer_free(&said);
}

static void expect_each_duplicate_found(int keys)
{
    /* The last round adds a new key. */
    for (int original = 0; original <= keys; original++) {
        char text[2048] = "{";
        size_t size = 1;
        for (int i = 0; i < keys; i++)
            size += (size_t)snprintf(text + size, sizeof text - size, ":k%d: 1 ", i);
        snprintf(text + size, sizeof text - size, ":k%d: 2}", original);
        vlk_buffer file = binary_of_text(text);
        vlk_log log = {.callback = keep_message, .context = &(vlk_buffer){0}};
        cr_assert_eq(vlk_check(file.data, file.size, NULL, &log, NULL), original == keys);
        cr_assert_eq(log.count, original < keys);
        vlk_buffer_free(log.context);
        vlk_buffer_free(&file);
    }
}

Test(damage, a_duplicate_key_is_found_wherever_it_is_in_an_index)
{
    expect_each_duplicate_found(40);
    expect_each_duplicate_found(VLK_LARGEST_SCANNED_SHAPE + 6);
}
