/* Which numbers are stored as numbers. One is if printing it gives its text back. An array of
 * floats or doubles may also hold a few that print otherwise, such as 1 or 1.10, and their text
 * goes into the table of spellings. */
#include "binary/encoder.h"

#include "tree/image_number.h"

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

static unsigned width_to_hold(uint64_t number)
{
    return (unsigned)(number > UINT8_MAX) + (number > UINT16_MAX) + (number > UINT32_MAX);
}

/* The narrowest type of the family, or VLK_BOOL if none holds the range. */
static vlk_type narrowest_type(vlk_type family, integer_range range)
{
    if (family != VLK_INT64)
        return family;
    if (!range.has_negative)
        return (vlk_type)(VLK_UINT8 + width_to_hold(range.magnitudes));
    return range.magnitudes <= INT64_MAX
               ? (vlk_type)(VLK_INT8 + width_to_hold(range.magnitudes << 1))
               : VLK_BOOL;
}

/* Most integers get one type, so that objects which differ only in their numbers share a shape. */
static vlk_type type_of_lone_integer(integer_range range)
{
    if (range.magnitudes <= INT32_MAX)
        return VLK_INT32;
    return range.magnitudes <= INT64_MAX ? VLK_INT64 : VLK_UINT64;
}

bool vlk__pack_number(vlk__encoder *e, vlk__scalar scalar)
{
    for (size_t i = 0; scalar.kind != VLK_KIND_DOUBLE_QUOTED && i < VLK_COUNT_OF(number_families);
         i++) {
        uint64_t bits = 0;
        if (fit_number(scalar.text, number_families[i], &bits) != FITS_EXACTLY)
            continue;
        integer_range range = {0};
        widen_range(&range, scalar.text, bits);
        vlk_type type =
            number_families[i] == VLK_INT64 ? type_of_lone_integer(range) : number_families[i];
        uint8_t *at = vlk__stage_scalar(e, vlk__tag(scalar.kind, type), 0);
        if (at)
            vlk__store_le(at, bits, (size_t)1 << vlk__number_width(type));
        return at != NULL;
    }
    return false;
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
    if (grid->has_rows && e->depth + 1 == e->max_depth)
        return false;
    for (size_t i = 0; grid->has_rows && i < count; i++) {
        uint64_t row = vlk__child(e->doc, grid->array, i);
        if (vlk__kind_of(e->doc, row) != VLK_KIND_VALUES ||
            vlk__count(e->doc, row) != grid->columns)
            return false;
    }
    return grid->columns > 0;
}

/* For the number that is staged next. */
static bool stage_spelling(vlk__encoder *e, number_grid *grid, vlk_text text)
{
    uint8_t *spelling = grid->spellings_left-- > 0
                            ? vlk__encoder_extend(e, &e->spellings, VLK_SPELLING_SIZE)
                            : NULL;
    if (!spelling)
        return false;
    size_t index = e->numbers.size / sizeof(uint64_t);
    vlk__store_le(spelling + VLK_SPELLING_NUMBER,
                  e->staged.size + (index << vlk__number_width(grid->family)), 4);
    spelling[VLK_SPELLING_STORAGE] = (uint8_t)grid->family;
    return vlk__encode_text(e, &e->spelled_text, text, spelling + VLK_SPELLING_SPAN);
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

static bool put_grid(vlk__encoder *e, const number_grid *grid)
{
    vlk_type type = narrowest_type(grid->family, grid->range);
    size_t size = (size_t)1 << vlk__number_width(type);
    size_t numbers = grid->rows * grid->columns;
    uint8_t *at = vlk__encoder_extend(e, &e->staged, numbers * size);
    if (!at)
        return false;
    for (size_t i = 0; i < numbers; i++, at += size)
        memcpy(at, e->numbers.data + i * sizeof(uint64_t), size);
    e->value_count += numbers + (grid->has_rows ? grid->rows : 0);
    return vlk__push_member(e, vlk__tag(grid->quoting, type), 0) &&
           vlk__close_members(e, VLK_KIND_VALUES, 1, grid->columns) &&
           (!grid->has_rows || vlk__close_members(e, VLK_KIND_VALUES, 1, grid->rows));
}

bool vlk__pack_array(vlk__encoder *e, uint64_t array)
{
    number_grid grid = {.array = array};
    if (!measure_grid(e, &grid))
        return false;
    size_t text_size = e->spelled_text.size;
    size_t spellings_size = e->spellings.size;
    for (size_t i = 0; i < VLK_COUNT_OF(number_families) && !e->failed; i++) {
        grid.family = number_families[i];
        if (stage_grid(e, &grid))
            return put_grid(e, &grid);
        e->spelled_text.size = text_size;
        e->spellings.size = spellings_size;
    }
    return false;
}
