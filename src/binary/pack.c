/* Packing an array of numbers, or of rows of them, as one run of one type. An array of floats or
 * doubles may hold a few that print otherwise, such as 1 or 1.10, and their text goes into the
 * table of spellings. */
#include "binary/encoder.h"

enum {
    /* At most one number in this many has a spelling. */
    NUMBERS_PER_SPELLING = 4
};

/* An array of numbers counts as one row. */
typedef struct number_grid {
    uint64_t array;
    bool has_rows;
    size_t rows, columns;
    vlk__kind quoting;
    size_t start; /* of its bytes among the staged ones */

    /* Of one attempt to pack it. */
    unsigned storage; /* of those that are staged; integers widen as larger ones turn up */
    size_t staged;
    uint64_t magnitudes; /* or-ed together, with a negative number counting as its complement */
    bool has_negative;
    size_t spellings_left;
    bool stops_at_seventeen, has_seventeen;
} number_grid;

/* ---- Staging a batch of numbers ---- */

static unsigned width_to_hold(uint64_t number)
{
    return (unsigned)(number > UINT8_MAX) + (number > UINT16_MAX) + (number > UINT32_MAX);
}

/* The narrowest integer type for the numbers so far, or 0 if none holds them all. */
VLK_INLINE unsigned narrowest_storage(uint64_t magnitudes, bool has_negative)
{
    if (!has_negative)
        return VLK_UINT8 + width_to_hold(magnitudes);
    return magnitudes <= INT64_MAX ? VLK_INT8 + width_to_hold(magnitudes << 1) : 0;
}

static VLK_NOINLINE bool widen_staged(vlk__encoder *e, const number_grid *grid, unsigned storage)
{
    unsigned from = vlk__number_width(grid->storage);
    unsigned to = vlk__number_width(storage);
    if (!vlk__encoder_extend(e, &e->staged, (grid->staged << to) - (grid->staged << from)))
        return false;
    uint8_t *start = (uint8_t *)e->staged.data + grid->start;
    for (size_t i = grid->staged; i-- > 0;)
        vlk__store_le(start + (i << to), vlk__stored_integer(grid->storage, start + (i << from)),
                      (size_t)1 << to);
    return true;
}

VLK_INLINE bool append_batch(vlk__encoder *e, unsigned storage, size_t count)
{
    size_t size = (size_t)1 << vlk__number_width(storage);
    uint8_t *at = vlk__encoder_extend(e, &e->staged, count * size);
    if (!at)
        return false;
    for (size_t i = 0; i < count; i++, at += size)
        vlk__store_le(at, e->batch[i], sizeof(uint64_t));
    return true;
}

VLK_INLINE bool stage_batch(vlk__encoder *e, number_grid *grid, unsigned family, size_t count)
{
    unsigned storage =
        family == VLK_INT64 ? narrowest_storage(grid->magnitudes, grid->has_negative) : family;
    if (!storage ||
        (grid->staged > 0 && storage != grid->storage && !widen_staged(e, grid, storage)))
        return false;
    if (!append_batch(e, storage, count))
        return false;
    grid->storage = storage;
    grid->staged += count;
    return true;
}

/* ---- Reading the elements ---- */

VLK_INLINE bool take_integer(vlk__encoder *e, number_grid *grid, uint64_t element, uint64_t *bits)
{
    if (!vlk__is_scalar(vlk__kind_of(e->doc, element)))
        return false;
    uint64_t in_image = vlk__image_source(e->doc, element);
    unsigned storage = in_image ? vlk__image_storage(e->doc, in_image) : 0;
    bool is_negative = false;
    const uint32_t *decimal = vlk__decimal_to_encode(e, element);
    if (decimal) {
        if (grid->quoting != VLK_KIND_BARE || !vlk__fit_parsed_integer(decimal, bits))
            return false;
        is_negative = *bits > INT64_MAX;
    } else if (vlk__stores_int64(storage) && !e->convert_to) {
        *bits = vlk__stored_integer(storage, vlk__image_bytes(e->doc, in_image));
        is_negative = *bits > INT64_MAX;
        if (vlk__image_kind(e->doc, in_image) != grid->quoting)
            return false;
    } else {
        vlk__scalar scalar = vlk__scalar_to_encode(e, element);
        if (scalar.kind != grid->quoting || !vlk__fit_integer(scalar.text, bits))
            return false;
        is_negative = scalar.text.data[0] == '-';
    }
    grid->has_negative |= is_negative;
    grid->magnitudes |= is_negative ? ~*bits : *bits;
    return true;
}

static VLK_NOINLINE bool add_spelling(vlk__encoder *e, number_grid *grid, vlk__spelling spelling)
{
    if (grid->stops_at_seventeen) {
        grid->stops_at_seventeen = false;
        grid->has_seventeen = vlk__has_seventeen_digits(spelling.text);
        if (grid->has_seventeen)
            return false;
    }
    if (grid->spellings_left-- == 0)
        return false;
    spelling.text = vlk__keep_text(e, spelling.text);
    vlk__spelling *listed =
        spelling.text.data ? vlk__encoder_extend(e, &e->spellings, sizeof spelling) : NULL;
    if (listed)
        *listed = spelling;
    return listed != NULL;
}

/* `index` is the number's in the grid. */
VLK_INLINE bool take_real(vlk__encoder *e, number_grid *grid, uint64_t element, unsigned storage,
                          size_t index, uint64_t *bits, bool *is_row_of_floats)
{
    vlk_text text;
    vlk__plain_decimal decimal;
    if (VLK_UNLIKELY(!vlk__scan_to_encode(e, element, grid->quoting, &text, &decimal))) {
        if (!vlk__is_scalar(vlk__kind_of(e->doc, element)))
            return false;
        vlk__scalar scalar = vlk__scalar_to_encode(e, element);
        if (scalar.kind != grid->quoting)
            return false;
        text = scalar.text;
        decimal = vlk__scan_plain_decimal(text);
    }
    if (*is_row_of_floats)
        *is_row_of_floats = vlk__may_be_float_text(text, &decimal) &&
                            vlk__fit_real(text, &decimal, VLK_FLOAT, bits) == VLK_FITS_EXACTLY;
    vlk__fit fit = vlk__fit_real(text, &decimal, storage, bits);
    if (VLK_LIKELY(fit == VLK_FITS_EXACTLY))
        return true;
    size_t staged_at = grid->start + (index << vlk__number_width(storage));
    return fit == VLK_FITS_WITH_SPELLING &&
           add_spelling(e, grid, (vlk__spelling){text, staged_at, storage});
}

/* With `is_parsed` a constant, the compiler drops the other tiers from all that this calls. */
VLK_INLINE uint64_t grid_child(const vlk_doc *doc, uint64_t array, size_t index, bool is_parsed)
{
    return is_parsed ? vlk__parsed_child(doc, (uint32_t)array, index)
                     : vlk__child(doc, array, index);
}

/* `family` is VLK_INT64 for whichever integer type is narrowest, or else the storage. */
VLK_INLINE bool stage_numbers(vlk__encoder *e, number_grid *grid, unsigned family, bool is_parsed)
{
    const vlk_doc *doc = e->doc;
    size_t batched = 0;
    for (size_t i = 0; i < grid->rows; i++) {
        uint64_t row = grid->has_rows ? grid_child(doc, grid->array, i, is_parsed) : grid->array;
        /* A row that may have been set from C floats never ends up among the shortest doubles. */
        bool is_row_of_floats = family == VLK_DOUBLE && grid->has_rows;
        for (size_t column = 0; column < grid->columns; column++) {
            uint64_t element = grid_child(doc, row, column, is_parsed);
            uint64_t bits = 0;
            if (!(family == VLK_INT64 ? take_integer(e, grid, element, &bits)
                                      : take_real(e, grid, element, family, grid->staged + batched,
                                                  &bits, &is_row_of_floats)))
                return false;
            if (VLK_UNLIKELY(batched == VLK_NUMBER_BATCH)) {
                if (!stage_batch(e, grid, family, batched))
                    return false;
                batched = 0;
            }
            e->batch[batched++] = bits;
        }
        if (is_row_of_floats)
            return false;
    }
    return stage_batch(e, grid, family, batched);
}

/* Leaves nothing behind unless it succeeds. */
VLK_INLINE bool try_family(vlk__encoder *e, number_grid *grid, unsigned family, bool is_parsed)
{
    size_t spellings_size = e->spellings.size;
    grid->staged = 0;
    grid->spellings_left = grid->rows * grid->columns / NUMBERS_PER_SPELLING;
    if (stage_numbers(e, grid, family, is_parsed))
        return true;
    e->staged.size = grid->start;
    e->spellings.size = spellings_size;
    return false;
}

/* Each has a function of its own, with the registers to itself. */
#define DEFINE_TRY_REALS(name, family)                                                             \
    static VLK_NOINLINE bool name(vlk__encoder *e, number_grid *grid)                              \
    {                                                                                              \
        return grid->array <= UINT32_MAX ? try_family(e, grid, family, true)                       \
                                         : try_family(e, grid, family, false);                     \
    }
DEFINE_TRY_REALS(try_floats, VLK_FLOAT)
DEFINE_TRY_REALS(try_doubles, VLK_DOUBLE)
DEFINE_TRY_REALS(try_seventeen_digits, VLK_STORED_DOUBLE_17)

/* Doubles are stored with 17 digits only if the first that needs a spelling looks like that. */
static bool pack_reals(vlk__encoder *e, number_grid *grid)
{
    if (try_floats(e, grid))
        return true;
    grid->stops_at_seventeen = true;
    if (try_doubles(e, grid))
        return true;
    if (!grid->has_seventeen)
        return false;
    if (!try_seventeen_digits(e, grid))
        return try_doubles(e, grid);
    e->version = VLK_DOUBLE_17_VERSION;
    return true;
}

/* ---- Arrays ---- */

/* Finds the grid's size and its first element, or returns 0. */
VLK_INLINE uint64_t measure_grid(const vlk__encoder *e, number_grid *grid, bool is_parsed)
{
    const vlk_doc *doc = e->doc;
    uint64_t first = grid_child(doc, grid->array, 0, is_parsed);
    if (vlk__kind_of(doc, first) != VLK_KIND_VALUES)
        return first;
    grid->has_rows = true;
    grid->rows = grid->columns;
    grid->columns = vlk__count(doc, first);
    if (grid->columns == 0 || e->depth + 1 == e->max_depth)
        return 0;
    for (size_t i = 1; i < grid->rows; i++) {
        uint64_t row = grid_child(doc, grid->array, i, is_parsed);
        if (vlk__kind_of(doc, row) != VLK_KIND_VALUES || vlk__count(doc, row) != grid->columns)
            return 0;
    }
    return grid_child(doc, first, 0, is_parsed);
}

VLK_INLINE vlk__member pack_grid(vlk__encoder *e, uint64_t array, size_t count, bool is_parsed)
{
    number_grid grid = {.array = array, .rows = 1, .columns = count, .start = e->staged.size};
    uint64_t first = measure_grid(e, &grid, is_parsed);
    if (!first || !vlk__is_scalar(vlk__kind_of(e->doc, first)))
        return VLK_NO_MEMBER;
    uint64_t in_image = vlk__image_source(e->doc, first);
    if (in_image && vlk__image_storage(e->doc, in_image) == VLK_STORED_BLOB)
        return VLK_NO_MEMBER;
    grid.quoting =
        e->shortcut_mask ? vlk__kind_of(e->doc, first) : vlk__convert_to_encode(e, first).kind;
    if (grid.quoting == VLK_KIND_DOUBLE_QUOTED || grid.quoting == VLK_KIND_FORMLESS)
        return VLK_NO_MEMBER;
    if (!try_family(e, &grid, VLK_INT64, is_parsed)) {
        /* A copy, so that the original can stay in registers. */
        number_grid reals = grid;
        if (e->failed || !pack_reals(e, &reals))
            return VLK_NO_MEMBER;
        grid.storage = reals.storage;
    }
    vlk__member number = {vlk__tag(grid.quoting, grid.storage), 0};
    vlk__member row = vlk__uniform_array_member(e, number, grid.columns);
    if (!grid.has_rows || row.tag == VLK_NO_TAG)
        return row;
    e->value_count += grid.rows * grid.columns;
    return vlk__uniform_array_member(e, row, grid.rows);
}

static VLK_NOINLINE vlk__member pack_any_array(vlk__encoder *e, uint64_t array, size_t count)
{
    uint32_t node = vlk__as_parsed(e->doc, array);
    return node ? pack_grid(e, node, count, true) : pack_grid(e, array, count, false);
}

/* Positions and colours are so short that preparing a grid would take most of their time. This
 * packs them in the same way, if they are integers that the parser has read. */
vlk__member vlk__pack_array(vlk__encoder *e, uint64_t array, size_t count)
{
    uint32_t node = count <= VLK_DECIMALS_IN_ARRAY ? vlk__as_parsed(e->doc, array) : 0;
    if (!node)
        return pack_any_array(e, array, count);
    uint64_t magnitudes = 0;
    uint64_t signs = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t *decimal = vlk__decimal_to_encode(e, vlk__parsed_child(e->doc, node, i));
        uint64_t bits = 0;
        if (!decimal || !vlk__fit_parsed_integer(decimal, &bits))
            return pack_any_array(e, array, count);
        e->batch[i] = bits;
        signs |= bits;
        magnitudes |= bits > INT64_MAX ? ~bits : bits;
    }
    unsigned storage = narrowest_storage(magnitudes, signs > INT64_MAX);
    if (!append_batch(e, storage, count))
        return VLK_NO_MEMBER;
    return vlk__uniform_array_member(e, (vlk__member){vlk__tag(VLK_KIND_BARE, storage), 0}, count);
}
