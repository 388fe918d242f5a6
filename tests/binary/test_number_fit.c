/* Which binary type holds a number, and doubles that are written with 17 digits. */
#include "files.h"

#include "base/memory.h"
#include "base/text.h"
#include "binary/number_fit.h"
#include "support/random.h"
#include "tree/image.h"

#include <math.h>

/* Mostly of everyday sizes; also floats, short decimals, and the neighbours of powers. */
static double random_double(test_random *random)
{
    double digits =
        (double)random_below(random, 1 << 30) * (1 << 23) + (double)random_below(random, 1 << 23);
    int exponent = random_chance(random, 15) ? (int)random_below(random, 280) - 190
                                             : (int)random_below(random, 84) - 80;
    double number = ldexp(digits, exponent);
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

enum {
    REAL_SPELLINGS = 5
};

static vlk_text random_spelling(test_random *random, size_t kind, char out[64])
{
    double number = random_double(random);
    if (kind == 0)
        vlk__print_double(number, out);
    else if (kind == 1)
        vlk__print_float((float)number, out);
    else if (kind == 2)
        (void)snprintf(out, 64, "%.17g", number);
    else
        (void)snprintf(out, 64, kind == 3 ? "%.*g" : "%.*f", (int)random_below(random, 19), number);
    return vlk__text(out);
}

/* Integers of every width and sign, some with zeros in front. */
static vlk_text random_integer(test_random *random, char out[64])
{
    size_t bits = random_below(random, random_chance(random, 80) ? 34 : 65);
    unsigned long long number = (bits < 64 ? 1ULL << bits : 0) + 1 - random_below(random, 3);
    int width = random_chance(random, 5) ? (int)random_below(random, 13) : 1;
    (void)snprintf(out, 64, "%s%0*llu", random_chance(random, 30) ? "-" : "", width, number);
    return vlk__text(out);
}

/* `kind` goes up to REAL_SPELLINGS, which is for integers. */
static vlk_text random_number(test_random *random, size_t kind, char out[64])
{
    return kind == REAL_SPELLINGS ? random_integer(random, out)
                                  : random_spelling(random, kind, out);
}

static bool prints_as_integer(vlk_text text, uint64_t *bits)
{
    char printed[VLK_NUMBER_ROOM] = "";
    int64_t negative = 0;
    if (vlk__read_uint64(text, bits) == VLK_OK) {
        vlk__print_uint64(*bits, printed);
    } else if (vlk__read_int64(text, &negative) == VLK_OK) {
        vlk__print_int64(negative, printed);
        *bits = (uint64_t)negative;
    }
    return vlk__text_is(text, printed);
}

static const unsigned real_storages[] = {VLK_FLOAT, VLK_DOUBLE, VLK_STORED_DOUBLE_17};

Test(number_fit, the_shortcuts_agree_with_reading_and_printing)
{
    test_random random = {1};
    size_t unknown = 0;
    for (int i = 0; i < 60000; i++) {
        char room[64];
        vlk_text text = random_number(&random, random_below(&random, REAL_SPELLINGS + 1), room);
        if (random_chance(&random, 5))
            room[random_below(&random, text.size)] = "0.-e9"[random_below(&random, 5)];
        uint64_t expected_bits = 0;
        uint64_t bits = 0;
        bool is_integer = prints_as_integer(text, &expected_bits);
        if (vlk__fit_integer(text, &bits) != is_integer || (is_integer && bits != expected_bits))
            cr_assert_fail("%s as an integer", room);
        for (size_t s = 0; s < VLK_COUNT_OF(real_storages); s++) {
            vlk__fit expected = vlk__fit_by_printing(text, real_storages[s], &expected_bits);
            vlk__fit fit = vlk__fit_real(vlk__scan_real(text), real_storages[s], &bits);
            if (fit == VLK_FIT_UNKNOWN)
                unknown++;
            else if (fit != expected || (fit != VLK_FITS_NOT && bits != expected_bits))
                cr_assert_fail("%s as %u: %d, not %d", room, real_storages[s], fit, expected);
        }
    }
    cr_assert_lt(unknown, 36000, "four in five answers take no printing");
}

/* ---- The writer's choices, as docs/binary.md gives them, from printing alone ---- */

enum {
    MOST_GRID_NUMBERS = 300
};

typedef struct text_grid {
    char texts[MOST_GRID_NUMBERS][64];
    size_t rows, columns; /* a list of numbers has 0 rows */
} text_grid;

static vlk__fit printed_fit(const char *text, unsigned storage)
{
    return vlk__fit_by_printing(vlk__text(text), storage, &(uint64_t){0});
}

static unsigned expected_lone_storage(const char *text)
{
    uint64_t bits = 0;
    if (prints_as_integer(vlk__text(text), &bits)) {
        uint64_t magnitude = *text == '-' ? ~bits : bits;
        if (magnitude <= INT32_MAX)
            return VLK_INT32;
        return magnitude <= INT64_MAX ? VLK_INT64 : VLK_UINT64;
    }
    for (size_t s = 0; s < (vlk__has_seventeen_digits(vlk__text(text)) ? 3 : 2); s++)
        if (printed_fit(text, real_storages[s]) == VLK_FITS_EXACTLY)
            return real_storages[s];
    return VLK_STORED_TEXT;
}

static unsigned expected_integer_storage(const text_grid *grid, size_t first, size_t count)
{
    uint64_t most = 0;
    bool is_signed = false;
    for (size_t i = first; i < first + count; i++) {
        uint64_t bits = 0;
        if (!prints_as_integer(vlk__text(grid->texts[i]), &bits))
            return 0;
        is_signed |= grid->texts[i][0] == '-';
        most |= grid->texts[i][0] == '-' ? ~bits : bits;
    }
    for (unsigned width = 0; width < 4; width++)
        if (most <= UINT64_MAX >> (64 - (8U << width) + is_signed))
            return (is_signed ? VLK_INT8 : VLK_UINT8) + width;
    return 0;
}

static bool packs_as(const text_grid *grid, size_t first, size_t count, unsigned storage)
{
    size_t spelled = 0;
    for (size_t i = first; i < first + count; i++) {
        vlk__fit fit = printed_fit(grid->texts[i], storage);
        if (fit == VLK_FITS_NOT)
            return false;
        spelled += fit == VLK_FITS_WITH_SPELLING;
    }
    return spelled <= count / 4;
}

/* The index of the first number in the first row that has only exact floats, or SIZE_MAX. */
static size_t first_row_of_floats(const text_grid *grid)
{
    for (size_t row = 0; row < grid->rows; row++) {
        size_t first = row * grid->columns;
        size_t floats = 0;
        while (floats < grid->columns &&
               printed_fit(grid->texts[first + floats], VLK_FLOAT) == VLK_FITS_EXACTLY)
            floats++;
        if (floats == grid->columns)
            return first;
    }
    return SIZE_MAX;
}

/* 0 if these numbers are not packed together. */
static unsigned expected_packing(const text_grid *grid, size_t first, size_t count,
                                 size_t row_of_floats)
{
    unsigned integers = expected_integer_storage(grid, first, count);
    if (integers || packs_as(grid, first, count, VLK_FLOAT))
        return integers ? integers : VLK_FLOAT;
    size_t spelled = first;
    while (spelled < first + count &&
           printed_fit(grid->texts[spelled], VLK_DOUBLE) == VLK_FITS_EXACTLY)
        spelled++;
    if (spelled < first + count && spelled < row_of_floats &&
        vlk__has_seventeen_digits(vlk__text(grid->texts[spelled])) &&
        packs_as(grid, first, count, VLK_STORED_DOUBLE_17))
        return VLK_STORED_DOUBLE_17;
    return row_of_floats == SIZE_MAX && packs_as(grid, first, count, VLK_DOUBLE) ? VLK_DOUBLE : 0;
}

/* Most of its numbers are spelled in one way, and the others in a second. */
static void fill_grid(test_random *random, text_grid *grid)
{
    bool is_large = random_chance(random, 2);
    grid->rows = random_chance(random, 30) ? 1 + random_below(random, is_large ? 60 : 4) : 0;
    grid->columns = 1 + random_below(random, is_large && !grid->rows ? MOST_GRID_NUMBERS : 5);
    size_t usual = random_below(random, REAL_SPELLINGS + 1);
    size_t other = random_below(random, REAL_SPELLINGS + 1);
    unsigned others = 10 * (unsigned)random_below(random, 5);
    for (size_t i = 0; i < (grid->rows ? grid->rows : 1) * grid->columns; i++)
        random_number(random, random_chance(random, others) ? other : usual, grid->texts[i]);
}

static void append(vlk_buffer *buffer, const char *text)
{
    cr_assert(vlk__buffer_append(buffer, text, strlen(text)));
}

/* With `has_keys`, each row is an object. */
static vlk_buffer text_of_grid(const text_grid *grid, const char *quote, bool has_keys)
{
    vlk_buffer text = {0};
    append(&text, grid->rows ? "[" : "");
    for (size_t i = 0; i < (grid->rows ? grid->rows : 1) * grid->columns; i++) {
        if (i % grid->columns == 0)
            append(&text, has_keys ? "{" : "[");
        append(&text, has_keys ? ":k: " : "");
        append(&text, quote);
        append(&text, grid->texts[i]);
        append(&text, quote);
        if ((i + 1) % grid->columns != 0) {
            append(&text, has_keys ? " " : ", ");
        } else {
            append(&text, has_keys ? "}" : "]");
            append(&text, grid->rows ? ",\n" : "");
        }
    }
    append(&text, grid->rows ? "]" : "");
    return text;
}

static void check_storages(const text_grid *grid, bool has_keys, const vlk_doc *loaded)
{
    size_t rows = grid->rows ? grid->rows : 1;
    unsigned of_all =
        has_keys ? 0 : expected_packing(grid, 0, rows * grid->columns, first_row_of_floats(grid));
    for (size_t row = 0; row < rows; row++) {
        size_t first = row * grid->columns;
        unsigned of_row =
            of_all || has_keys ? of_all : expected_packing(grid, first, grid->columns, SIZE_MAX);
        vlk_value list = grid->rows ? vlk_at(vlk_root(loaded), row) : vlk_root(loaded);
        for (size_t i = 0; i < grid->columns; i++) {
            const char *text = grid->texts[first + i];
            vlk_value number = vlk_at(list, i);
            unsigned expected = of_row ? of_row : expected_lone_storage(text);
            if (vlk__image_storage(loaded, number.ref) != expected ||
                !vlk__text_is(vlk_get_text(number), text))
                cr_assert_fail("%s at %zu is not stored as %u", text, first + i, expected);
        }
    }
}

/* The writer uses what the parser saw of a number. Writing a loaded file again cannot. */
Test(number_fit, numbers_are_stored_as_specified_wherever_they_come_from)
{
    static text_grid grid;
    test_random random = {3};
    for (int i = 0; i < 5000; i++) {
        fill_grid(&random, &grid);
        bool has_keys = random_chance(&random, 20);
        vlk_buffer text = text_of_grid(&grid, random_chance(&random, 20) ? "'" : "", has_keys);
        vlk_buffer file = binary_of_text(text.data);
        vlk_doc *loaded = doc_of_bytes(file.data, file.size);
        check_storages(&grid, has_keys, loaded);
        vlk_buffer again = binary_of_doc(loaded);
        if (file.size != again.size || memcmp(file.data, again.data, file.size) != 0)
            cr_assert_fail("written otherwise once loaded: %s", text.data);
        vlk_buffer_free(&file);
        vlk_buffer_free(&again);
        vlk_buffer_free(&text);
    }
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
