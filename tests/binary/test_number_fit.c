/* Which binary type holds a number, and doubles that are written with 17 digits. */
#include "files.h"

#include "base/memory.h"
#include "base/text.h"
#include "binary/number_fit.h"
#include "support/random.h"

#include <math.h>

/* Mostly of everyday sizes; also floats, short decimals, and the neighbours of powers. */
static double random_double(test_random *random)
{
    double digits =
        (double)random_below(random, 1 << 30) * (1 << 23) + (double)random_below(random, 1 << 23);
    double number = ldexp(digits, (int)random_below(random, 84) - 80);
    size_t kind = random_below(random, 6);
    if (kind == 0)
        number = (float)number;
    else if (kind == 1)
        number = (double)random_below(random, 100000) / pow(10, (double)random_below(random, 9));
    else if (kind == 2)
        number = pow(random_chance(random, 50) ? 2 : 10, (double)random_below(random, 40) - 16);
    if (kind == 2 && random_chance(random, 60))
        number = nextafter(number, random_chance(random, 50) ? 0 : INFINITY);
    return random_chance(random, 30) ? -number : number;
}

static vlk_text random_spelling(test_random *random, char out[64])
{
    double number = random_double(random);
    size_t kind = random_below(random, 5);
    if (kind == 0)
        vlk__print_double(number, out);
    else if (kind == 1)
        vlk__print_float((float)number, out);
    else if (kind == 2)
        (void)snprintf(out, 64, "%.17g", number);
    else
        (void)snprintf(out, 64, kind == 3 ? "%.*g" : "%.*f", (int)random_below(random, 19), number);
    if (random_chance(random, 3))
        out[random_below(random, strlen(out))] = "0.-e9"[random_below(random, 5)];
    return vlk__text(out);
}

Test(number_fit, the_shortcuts_agree_with_reading_and_printing)
{
    static const unsigned storages[] = {VLK_INT64, VLK_FLOAT, VLK_DOUBLE, VLK_STORED_DOUBLE_17};
    test_random random = {1};
    for (int i = 0; i < 60000; i++) {
        char room[64];
        vlk_text text = random_spelling(&random, room);
        vlk__plain_decimal decimal = vlk__scan_plain_decimal(text);
        for (size_t s = 0; s < VLK_COUNT_OF(storages); s++) {
            uint64_t expected_bits = 0;
            uint64_t bits = 0;
            vlk__fit expected = vlk__fit_by_printing(text, storages[s], &expected_bits);
            vlk__fit fit = s == 0 ? (vlk__fit)vlk__fit_integer(text, &bits)
                                  : vlk__fit_real(text, &decimal, storages[s], &bits);
            bool is_float = storages[s] == VLK_FLOAT && expected == VLK_FITS_EXACTLY;
            if (fit != expected || (fit != VLK_FITS_NOT && bits != expected_bits) ||
                (is_float && !vlk__may_be_float_text(text, &decimal)))
                cr_assert_fail("%s as %u: %d, not %d", room, storages[s], fit, expected);
        }
    }
}

/* Integers of every width and sign, some with zeros in front. */
static vlk_text random_integer(test_random *random, char out[64])
{
    unsigned long long number = (1ULL << random_below(random, 34)) - random_below(random, 2);
    int width = random_chance(random, 10) ? (int)random_below(random, 13) : 1;
    (void)snprintf(out, 64, "%s%0*llu", random_chance(random, 30) ? "-" : "", width, number);
    return vlk__text(out);
}

static void append(vlk_buffer *buffer, vlk_text text)
{
    cr_assert(vlk__buffer_append(buffer, text.data, text.size));
}

/* The writer uses what the parser saw of a number. Writing a loaded file again cannot. */
Test(number_fit, parsed_numbers_are_stored_as_their_texts_are)
{
    test_random random = {3};
    vlk_buffer text = {0};
    append(&text, VLK_LITERAL("["));
    for (int i = 0; i < 6000; i++) {
        bool has_keys = random_chance(&random, 30);
        bool has_integers = random_chance(&random, 30);
        vlk_text quote = vlk__text(random_chance(&random, 20) ? "'" : "");
        append(&text, vlk__text(has_keys ? "{" : "["));
        for (size_t count = 1 + random_below(&random, 6); count > 0;) {
            char room[64];
            vlk_text number = (has_integers ? random_integer : random_spelling)(&random, room);
            if (!vlk__is_number(number))
                continue;
            append(&text, vlk__text(has_keys ? ":k: " : ""));
            append(&text, quote);
            append(&text, number);
            append(&text, quote);
            append(&text, vlk__text(--count == 0 ? "" : has_keys ? " " : ", "));
        }
        append(&text, vlk__text(has_keys ? "},\n" : "],\n"));
    }
    append(&text, VLK_LITERAL("]"));
    vlk_doc *parsed = doc_of_bytes(text.data, text.size);
    vlk_buffer file = binary_of_text(text.data);
    vlk_doc *loaded = doc_of_bytes(file.data, file.size);
    cr_assert_null(first_difference(vlk_root(parsed), vlk_root(loaded)));
    vlk_buffer expected = binary_of_doc(loaded);
    cr_assert(file.size == expected.size && memcmp(file.data, expected.data, file.size) == 0);
    vlk_doc_free(parsed);
    vlk_buffer_free(&file);
    vlk_buffer_free(&expected);
    vlk_buffer_free(&text);
}

Test(number_fit, seventeen_digits_are_those_that_printf_gives)
{
    static const double edges[] = {0.0, -0.0, 1e-4, 999999999999999.875, 0.1, 1, 0.5};
    test_random random = {2};
    for (size_t i = 0; i < 40000; i++) {
        double number = i < VLK_COUNT_OF(edges) ? edges[i] : random_double(&random);
        char expected[VLK_NUMBER_ROOM];
        char printed[VLK_NUMBER_ROOM];
        if (number == 0 || (fabs(number) >= 1e-4 && fabs(number) < 1e15))
            (void)snprintf(expected, sizeof expected, "%.17g", number);
        else
            vlk__print_double(number, expected);
        uint64_t bits;
        memcpy(&bits, &number, sizeof bits);
        if (vlk__print_seventeen_digits(bits, printed) != strlen(expected) ||
            strcmp(printed, expected) != 0)
            cr_assert_fail("%s, not %s", printed, expected);
    }
}

static unsigned version_of(vlk_buffer file)
{
    return vlk__le32((const uint8_t *)file.data + VLK_MAGIC_SIZE);
}

Test(number_fit, only_a_file_with_seventeen_digit_doubles_has_version_2)
{
    static const char text[] =
        "[[[0.10000000000000001, -12], [33.333333333333336, 1.50]], 2.2000000000000002]";
    vlk_buffer file = binary_of_text(text);
    cr_assert_eq(version_of(file), 2);
    vlk_doc *original = doc_of_text(text);
    vlk_doc *doc = doc_of_bytes(file.data, file.size);
    cr_assert_null(first_difference(vlk_root(original), vlk_root(doc)));
    cr_assert_null(binary_doc_fault(doc));
    vlk_type type = VLK_BOOL;
    const double *packed = vlk_get_packed(vlk_at(vlk_root(doc), 0), &type, &(size_t){0});
    cr_assert(packed && type == VLK_DOUBLE && packed[0] == 0.1 && packed[3] == 1.5);

    vlk_error error;
    file.data[VLK_MAGIC_SIZE] = 1;
    mend_checksum(file.data, file.size);
    cr_assert(!vlk_read(file.data, file.size, NULL, &error) && error.code == VLK_ERROR_DAMAGED);
    vlk_buffer_free(&file);

    file = binary_of_text("[[0.30000000000000004, 1, 0.5, 0.25], 33.333333333333336, 1.10]");
    cr_assert_eq(version_of(file), 1);
    vlk_buffer_free(&file);
    vlk_doc_free(doc);
    vlk_doc_free(original);
}

Test(number_fit, a_long_array_of_integers_widens_as_larger_ones_turn_up)
{
    static const int64_t late[] = {300, -1, 70000, -5000000000};
    int64_t numbers[1000];
    for (size_t i = 0; i < VLK_COUNT_OF(numbers); i++)
        numbers[i] = i % 200 == 199 && i < 800 ? late[i / 200] : (int64_t)(i % 256);
    vlk_doc *doc = vlk_doc_new(NULL);
    cr_assert(vlk_set_array(vlk_root(doc), VLK_INT64, numbers, VLK_COUNT_OF(numbers)));
    doc = through_binary(through_binary(doc));
    vlk_type type = VLK_BOOL;
    const void *packed = vlk_get_packed(vlk_root(doc), &type, &(size_t){0});
    cr_assert(packed && type == VLK_INT64 && memcmp(packed, numbers, sizeof numbers) == 0);
    vlk_doc_free(doc);
}

Test(number_fit, integers_that_would_print_otherwise_keep_their_text)
{
    static const char text[] = "{:A: -0\n:B: [-0, 1]\n:C: '007'\n:D: ['01', '2']\n:E: [1, "
                               "'2']\n:F: 0\n:G: 007\n:H: [1, 02]\n}";
    vlk_doc *original = doc_of_text(text);
    vlk_doc *doc = through_binary(doc_of_text(text));
    cr_assert_null(first_difference(vlk_root(original), vlk_root(doc)));
    vlk_doc_free(doc);
    vlk_doc_free(original);
}
