/* Which numbers are stored as numbers. One is if printing it gives its text back. An array of
 * floats or doubles may also hold a few that print otherwise, such as 1 or 1.10, and their text
 * goes into the table of spellings. */
#include "binary/encoder.h"

#include "binary/stored_number.h"

enum {
    /* At most one number in this many has a spelling. */
    NUMBERS_PER_SPELLING = 4
};

/* The families, in the order they are tried. VLK_INT64 stands for every integer type. */
static const vlk_type number_families[] = {VLK_INT64, VLK_FLOAT, VLK_DOUBLE};

typedef enum number_fit {
    FITS_NOT,
    FITS_EXACTLY,
    FITS_WITH_SPELLING
} number_fit;

/* An integer's bits are its two's complement, and its text gives its sign. */
static number_fit fit_number(vlk_text text, vlk_type family, uint64_t *bits)
{
    char printed[VLK_NUMBER_ROOM];
    size_t size = 0;
    int64_t negative = 0;
    float single = 0;
    double wide = 0;
    if (family == VLK_FLOAT && vlk__read_float(text, &single) == VLK_OK) {
        uint32_t word;
        memcpy(&word, &single, sizeof word);
        *bits = word;
        size = vlk__print_float(single, printed);
    } else if (family == VLK_DOUBLE && vlk__read_double(text, &wide) == VLK_OK) {
        memcpy(bits, &wide, sizeof wide);
        size = vlk__print_double(wide, printed);
    } else if (family == VLK_INT64 && vlk__read_uint64(text, bits) == VLK_OK) {
        size = vlk__print_uint64(*bits, printed);
    } else if (family == VLK_INT64 && vlk__read_int64(text, &negative) == VLK_OK) {
        *bits = (uint64_t)negative;
        size = vlk__print_int64(negative, printed);
    } else {
        return FITS_NOT;
    }
    if (vlk__text_equal(text, (vlk_text){printed, size})) {
        /* Hosts differ in the NaN that they make. */
        if (vlk__text_is(text, "nan"))
            *bits = family == VLK_FLOAT ? 0x7FC00000U : 0x7FF8000000000000U;
        return FITS_EXACTLY;
    }
    uint8_t stored[8];
    vlk__store_le(stored, *bits, sizeof stored);
    return family != VLK_INT64 && vlk__text_reads_as_stored(text, family, stored)
               ? FITS_WITH_SPELLING
               : FITS_NOT;
}

typedef struct integer_range {
    uint64_t magnitudes; /* or-ed together, with a negative number counting as its complement */
    bool has_negative;
} integer_range;

static void widen_range(integer_range *range, vlk_text text, uint64_t bits)
{
    range->has_negative |= text.data[0] == '-';
    range->magnitudes |= text.data[0] == '-' ? ~bits : bits;
}

/* The narrowest type of the family, or VLK_BOOL if none holds the range. */
static vlk_type narrowest_type(vlk_type family, integer_range range)
{
    if (family != VLK_INT64)
        return family;
    if (!range.has_negative)
        return (vlk_type)(VLK_UINT8 + vlk__width_to_hold(range.magnitudes));
    return range.magnitudes <= INT64_MAX
               ? (vlk_type)(VLK_INT8 + vlk__width_to_hold(range.magnitudes << 1))
               : VLK_BOOL;
}

size_t vlk__pack_number(vlk__encoder *e, vlk__scalar scalar)
{
    for (size_t i = 0; scalar.kind != VLK_KIND_DOUBLE_QUOTED && i < VLK_COUNT_OF(number_families);
         i++) {
        uint64_t bits = 0;
        if (fit_number(scalar.text, number_families[i], &bits) != FITS_EXACTLY)
            continue;
        integer_range range = {0};
        widen_range(&range, scalar.text, bits);
        vlk_type type = narrowest_type(number_families[i], range);
        size_t size = (size_t)1 << vlk__number_width(type);
        uint8_t *at = vlk__encoder_extend(e, e->out, 1 + size);
        if (!at)
            return 0;
        *at = (uint8_t)(scalar.kind | type << VLK_TAG_STORAGE_SHIFT);
        vlk__store_le(at + 1, bits, size);
        return e->out->size - size - 1;
    }
    return 0;
}

/* ---- Arrays ---- */

/* An array of numbers counts as one row. */
typedef struct number_grid {
    uint64_t array;
    bool has_rows;
    size_t rows, columns;
    vlk_type family;
    vlk__kind quoting;
    integer_range range;
    size_t spellings_left;
} number_grid;

static bool measure_grid(const vlk__encoder *e, number_grid *grid)
{
    size_t count = vlk__count(e->doc, grid->array);
    uint64_t first = count ? vlk__child(e->doc, grid->array, 0) : 0;
    grid->has_rows = first && vlk__kind_of(e->doc, first) == VLK_KIND_VALUES;
    grid->rows = grid->has_rows ? count : 1;
    grid->columns = grid->has_rows ? vlk__count(e->doc, first) : count;
    if (grid->has_rows && (grid->columns > VLK_MOST_COLUMNS || e->depth + 1 == e->max_depth))
        return false;
    for (size_t i = 0; grid->has_rows && i < count; i++) {
        uint64_t row = vlk__child(e->doc, grid->array, i);
        if (vlk__kind_of(e->doc, row) != VLK_KIND_VALUES ||
            vlk__count(e->doc, row) != grid->columns)
            return false;
    }
    return grid->columns > 0;
}

/* Until the array is written, a spelling holds the index of its number in place of its position. */
static bool stage_spelling(vlk__encoder *e, number_grid *grid, vlk_text text)
{
    return grid->spellings_left-- > 0 &&
           vlk__encode_word(e, &e->spellings, e->numbers.size / sizeof(uint64_t)) &&
           vlk__encode_word(e, &e->spellings, e->text.size) &&
           vlk__encode_word(e, &e->spellings, text.size) && vlk__encode_text(e, text);
}

static bool stage_row(vlk__encoder *e, number_grid *grid, uint64_t row)
{
    /* A row that may have been set from C floats never ends up among doubles. */
    bool must_be_floats = grid->has_rows && grid->family == VLK_DOUBLE;
    for (size_t i = 0; i < grid->columns; i++) {
        uint64_t element = vlk__child(e->doc, row, i);
        vlk__scalar scalar;
        if (!vlk__is_scalar(vlk__kind_of(e->doc, element)) ||
            !vlk__scalar_to_encode(e, element, &scalar))
            return false;
        if (e->numbers.size == 0)
            grid->quoting = scalar.kind;
        if (scalar.kind != grid->quoting || scalar.kind == VLK_KIND_DOUBLE_QUOTED)
            return false;
        uint64_t bits = 0;
        must_be_floats =
            must_be_floats && fit_number(scalar.text, VLK_FLOAT, &bits) == FITS_EXACTLY;
        number_fit fit = fit_number(scalar.text, grid->family, &bits);
        if (fit == FITS_NOT || (fit == FITS_WITH_SPELLING && !stage_spelling(e, grid, scalar.text)))
            return false;
        widen_range(&grid->range, scalar.text, bits);
        uint8_t *staged = vlk__encoder_extend(e, &e->numbers, sizeof bits);
        if (!staged)
            return false;
        vlk__store_le(staged, bits, sizeof bits);
    }
    return !must_be_floats;
}

static bool stage_grid(vlk__encoder *e, number_grid *grid)
{
    e->numbers.size = 0;
    grid->range = (integer_range){0};
    grid->spellings_left = grid->rows * grid->columns / NUMBERS_PER_SPELLING;
    for (size_t i = 0; i < grid->rows; i++)
        if (!stage_row(e, grid, grid->has_rows ? vlk__child(e->doc, grid->array, i) : grid->array))
            return false;
    return narrowest_type(grid->family, grid->range) != VLK_BOOL;
}

static size_t put_grid(vlk__encoder *e, const number_grid *grid, size_t first_spelling)
{
    vlk_type type = narrowest_type(grid->family, grid->range);
    size_t size = (size_t)1 << vlk__number_width(type);
    size_t numbers = grid->rows * grid->columns;
    size_t count = grid->has_rows ? grid->rows : grid->columns;
    unsigned width = vlk__width_to_hold(count);
    size_t count_size = (size_t)1 << width;
    uint8_t *at = vlk__encode_aligned(e, numbers * size + 2 + count_size + grid->has_rows, size);
    if (!at)
        return 0;
    size_t start = (size_t)(at - (uint8_t *)e->out->data);
    for (size_t i = 0; i < numbers; i++, at += size)
        memcpy(at, e->numbers.data + i * sizeof(uint64_t), size);
    unsigned packing = grid->has_rows ? VLK_PACKED_ROWS : VLK_PACKED_NUMBERS;
    *at++ = (uint8_t)(VLK_KIND_VALUES | width << VLK_TAG_WIDTH_SHIFT |
                      packing << VLK_TAG_PACKING_SHIFT);
    vlk__store_le(at, count, count_size);
    at[count_size] = (uint8_t)(grid->quoting | type << VLK_TAG_STORAGE_SHIFT);
    if (grid->has_rows)
        at[count_size + 1] = (uint8_t)grid->columns;
    for (size_t i = first_spelling; i < e->spellings.size; i += VLK_SPELLING_SIZE) {
        uint8_t *spelling = (uint8_t *)e->spellings.data + i;
        vlk__store_le(spelling, start + vlk__le32(spelling) * size, 4);
    }
    return start + numbers * size;
}

size_t vlk__pack_array(vlk__encoder *e, uint64_t array)
{
    number_grid grid = {.array = array};
    if (!measure_grid(e, &grid))
        return 0;
    size_t text_size = e->text.size;
    size_t spellings_size = e->spellings.size;
    for (size_t i = 0; i < VLK_COUNT_OF(number_families) && !e->failed; i++) {
        grid.family = number_families[i];
        if (stage_grid(e, &grid))
            return put_grid(e, &grid, spellings_size);
        e->text.size = text_size;
        e->spellings.size = spellings_size;
    }
    return 0;
}
