/* Packing an array of numbers, or of rows of them, as one run of one type. An array of floats or
 * doubles may hold a few that print otherwise, such as 1 or 1.10, and their text goes into the
 * table of spellings. */
#include "binary/number_grid.h"

enum {
    /* At most one number in this many has a spelling. */
    NUMBERS_PER_SPELLING = 4
};

/* ---- Staging a batch of numbers ---- */

VLK_INLINE unsigned width_to_hold(uint64_t number)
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

static bool widen_staged(vlk__encoder *e, const vlk__number_grid *grid, unsigned storage)
{
    unsigned from = vlk__number_width(grid->storage);
    unsigned to = vlk__number_width(storage);
    if (!vlk__encoder_extend(e, &e->staged, (grid->staged << to) - (grid->staged << from)))
        return false;
    uint8_t *start = e->staged.start + grid->start;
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

static bool stage_batch(vlk__encoder *e, vlk__number_grid *grid, unsigned family, size_t count)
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

/* ---- Converting a batch ---- */

VLK_INLINE bool take_integer_text(vlk__number_grid *grid, vlk_text text, uint64_t *bits)
{
    if (!vlk__fit_integer(text, bits))
        return false;
    bool is_negative = text.data[0] == '-';
    grid->has_negative |= is_negative;
    grid->magnitudes |= is_negative ? ~*bits : *bits;
    return true;
}

static VLK_NOINLINE bool take_any_integers(vlk__encoder *e, vlk__number_grid *grid, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t in_image = e->convert_to ? 0 : vlk__image_source(e->doc, e->batch_refs[i]);
        unsigned storage = in_image ? vlk__image_storage(e->doc, in_image) : 0;
        if (vlk__stores_int64(storage) && vlk__image_kind(e->doc, in_image) == grid->quoting) {
            uint64_t bits = e->batch[i] =
                vlk__stored_integer(storage, vlk__image_bytes(e->doc, in_image));
            grid->has_negative |= bits > INT64_MAX;
            grid->magnitudes |= bits > INT64_MAX ? ~bits : bits;
        } else if (!take_integer_text(grid, vlk__element_text(e, grid, e->batch_refs[i]),
                                      &e->batch[i])) {
            return false;
        }
    }
    return true;
}

static VLK_NOINLINE bool take_parsed_integers(vlk__encoder *e, vlk__number_grid *grid, size_t count)
{
    const vlk_doc *doc = e->doc;
    vlk__kind quoting = grid->quoting;
    uint64_t magnitudes = 0;
    uint64_t signs = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t node = (uint32_t)e->batch_refs[i];
        uint64_t bits = 0;
        if (vlk__fit_parsed_integer(doc, node, quoting, &bits)) {
            signs |= bits;
            magnitudes |= bits > INT64_MAX ? ~bits : bits;
        } else if (vlk__parsed_kind(doc, node) != quoting ||
                   !take_integer_text(grid, vlk__parsed_text(doc, node), &bits)) {
            return false;
        }
        e->batch[i] = bits;
    }
    grid->magnitudes |= magnitudes;
    grid->has_negative |= signs > INT64_MAX;
    return true;
}

static bool add_spelling(vlk__encoder *e, vlk__number_grid *grid, vlk__spelling spelling)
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

/* For the element at `index` in the batch, of which the shortcut says `fit`. */
static VLK_NOINLINE bool take_doubtful_real(vlk__encoder *e, vlk__number_grid *grid, size_t index,
                                            unsigned storage, vlk__fit fit)
{
    vlk_text text = vlk__element_text(e, grid, e->batch_refs[index]);
    if (!text.data)
        return false;
    if (fit == VLK_FIT_UNKNOWN)
        fit = vlk__fit_by_printing(text, storage, &e->batch[index]);
    if (fit != VLK_FITS_WITH_SPELLING)
        return fit == VLK_FITS_EXACTLY;
    size_t staged_at = grid->start + ((grid->staged + index) << vlk__number_width(storage));
    return add_spelling(e, grid, (vlk__spelling){text, staged_at, storage});
}

/* Whether this element ends a row of floats that need no spelling. */
static VLK_NOINLINE bool ends_row_of_floats(vlk__encoder *e, vlk__number_grid *grid, size_t index)
{
    size_t column = (grid->staged + index) % grid->columns;
    if (column > 0 && grid->floats_in_row != column)
        return false;
    uint64_t bits = 0;
    vlk__fit fit = vlk__fit_any_real(e->batch_reals[index], VLK_FLOAT, &bits);
    if (fit == VLK_FIT_UNKNOWN)
        fit = vlk__fit_by_printing(vlk__element_text(e, grid, e->batch_refs[index]), VLK_FLOAT,
                                   &bits);
    grid->floats_in_row = fit == VLK_FITS_EXACTLY ? column + 1 : 0;
    return grid->floats_in_row == grid->columns;
}

VLK_INLINE bool take_reals(vlk__encoder *e, vlk__number_grid *grid, size_t count, unsigned storage)
{
    for (size_t i = 0; i < count; i++) {
        vlk__fit fit = vlk__fit_real(e->batch_reals[i], storage, &e->batch[i]);
        if (VLK_UNLIKELY(fit != VLK_FITS_EXACTLY) &&
            (fit == VLK_FITS_NOT || !take_doubtful_real(e, grid, i, storage, fit)))
            return false;
        /* A row that may have been set from C floats never ends up among the shortest doubles. */
        if (storage == VLK_DOUBLE && grid->has_rows) {
            if (!vlk__has_digits_of_float(e->batch_reals[i]))
                grid->floats_in_row = 0;
            else if (ends_row_of_floats(e, grid, i))
                return false;
        }
    }
    return true;
}

/* Each has a function of its own, with the registers to itself. */
static VLK_NOINLINE bool take_floats(vlk__encoder *e, vlk__number_grid *grid, size_t count)
{
    return take_reals(e, grid, count, VLK_FLOAT);
}

static VLK_NOINLINE bool take_doubles(vlk__encoder *e, vlk__number_grid *grid, size_t count)
{
    return take_reals(e, grid, count, VLK_DOUBLE);
}

static VLK_NOINLINE bool take_seventeen_digits(vlk__encoder *e, vlk__number_grid *grid,
                                               size_t count)
{
    return take_reals(e, grid, count, VLK_STORED_DOUBLE_17);
}

/* ---- Attempts ---- */

VLK_INLINE bool take_batch(vlk__encoder *e, vlk__number_grid *grid, unsigned family, size_t count)
{
    if (family == VLK_INT64)
        return vlk__gather_batch(e, grid) && (grid->node ? take_parsed_integers(e, grid, count)
                                                         : take_any_integers(e, grid, count));
    if (!vlk__scan_batch(e, grid))
        return false;
    if (family == VLK_FLOAT)
        return take_floats(e, grid, count);
    return family == VLK_DOUBLE ? take_doubles(e, grid, count)
                                : take_seventeen_digits(e, grid, count);
}

/* `family` is VLK_INT64 for whichever integer type is narrowest, or else the storage. This leaves
 * nothing behind unless it succeeds. */
static VLK_NOINLINE bool try_family(vlk__encoder *e, vlk__number_grid *grid, unsigned family,
                                    size_t spellings)
{
    size_t spellings_size = vlk__encoder_array_size(&e->spellings);
    grid->spellings_left = spellings;
    while (!grid->is_uneven && !e->failed) {
        size_t count = vlk__next_batch_size(grid);
        if (!take_batch(e, grid, family, count) || !stage_batch(e, grid, family, count))
            break;
        if (grid->staged == grid->count)
            return true;
    }
    grid->staged = 0;
    e->staged.end = e->staged.start + grid->start;
    e->spellings.end = e->spellings.start + spellings_size;
    return false;
}

VLK_INLINE bool may_be_float(vlk__real number)
{
    return vlk__has_digits_of_float(number) || vlk__fit_long_float(number.digits) != VLK_FITS_NOT;
}

/* Whether more than `most` numbers are sure to need a spelling as floats or shortest doubles, so
 * that converting the rest would be in vain. Vectors and matrices often have that many integers.
 * This looks beyond the first batch, which is scanned, only if that has more than its share. */
VLK_INLINE bool needs_more_spellings(vlk__encoder *e, vlk__number_grid *grid, size_t most)
{
    size_t needed = grid->not_shortest;
    if (needed <= VLK_NUMBER_BATCH / NUMBERS_PER_SPELLING)
        return needed > most;
    while (needed <= most && (grid->staged += vlk__next_batch_size(grid)) < grid->count &&
           vlk__scan_batch(e, grid))
        needed += grid->not_shortest;
    grid->staged = 0;
    return needed > most;
}

/* Whether the first number to need a spelling as a double is plainly too short to have 17 digits.
 */
static bool starts_with_short_spelling(vlk__encoder *e, const vlk__number_grid *grid)
{
    for (size_t i = 0, count = vlk__next_batch_size(grid); i < count; i++) {
        vlk__real number = e->batch_reals[i];
        if (number.digits >= vlk__ieee_least_normal(VLK_IEEE_DOUBLE) ||
            number.looks == VLK_LOOKS_UNKNOWN)
            break;
        if (!(number.looks & VLK_LOOKS_SHORTEST))
            return vlk__is_small_integer(number) ||
                   !vlk__has_seventeen_digits(vlk__element_text(e, grid, e->batch_refs[i]));
    }
    return false;
}

static bool pack_reals(vlk__encoder *e, vlk__number_grid *grid)
{
    if (grid->is_uneven || e->failed || !vlk__scan_batch(e, grid))
        return false;
    size_t spellings = grid->count / NUMBERS_PER_SPELLING;
    bool starts_with_float = may_be_float(e->batch_reals[0]);
    bool may_be_shortest = !needs_more_spellings(e, grid, spellings);
    if (!may_be_shortest && grid->scanned == 0 && starts_with_short_spelling(e, grid))
        return false;
    if (may_be_shortest && starts_with_float && try_family(e, grid, VLK_FLOAT, spellings))
        return true;
    /* Doubles are stored with 17 digits only if the first that needs a spelling looks like that. */
    grid->stops_at_seventeen = true;
    if (try_family(e, grid, VLK_DOUBLE, may_be_shortest ? spellings : 0))
        return true;
    if (!grid->has_seventeen)
        return false;
    if (!try_family(e, grid, VLK_STORED_DOUBLE_17, spellings))
        return may_be_shortest && try_family(e, grid, VLK_DOUBLE, spellings);
    e->version = VLK_DOUBLE_17_VERSION;
    return true;
}

/* ---- Arrays ---- */

VLK_INLINE vlk__member pack_grid(vlk__encoder *e, vlk__number_grid *grid, bool may_be_integers)
{
    if (!(may_be_integers && try_family(e, grid, VLK_INT64, 0)) && !pack_reals(e, grid)) {
        bool is_batch = !grid->has_rows && grid->count <= VLK_NUMBER_BATCH;
        return is_batch && !grid->is_uneven && !e->failed
                   ? vlk__encode_scanned_elements(e, grid->quoting, grid->count)
                   : 0;
    }
    vlk__member row =
        vlk__uniform_array_member(e, vlk__tag(grid->quoting, grid->storage), grid->columns);
    if (!grid->has_rows || !row)
        return row;
    e->value_count += grid->count;
    return vlk__uniform_array_member(e, row, grid->rows);
}

vlk__member vlk__pack_array(vlk__encoder *e, uint64_t array, size_t count)
{
    vlk__number_grid grid;
    return vlk__start_grid(e, &grid, array, count) ? pack_grid(e, &grid, true) : 0;
}

static VLK_NOINLINE vlk__member pack_short_array(vlk__encoder *e, uint32_t node, size_t count,
                                                 vlk__kind quoting, bool may_be_integers)
{
    vlk__number_grid grid;
    vlk__start_short_grid(e, &grid, node, count, quoting);
    return pack_grid(e, &grid, may_be_integers);
}

/* Positions and colours are so short that preparing a grid would take most of their time. This
 * packs them in the same way, if they are all short integers or all short floats. */
vlk__member vlk__pack_parsed_array(vlk__encoder *e, uint32_t node, size_t count)
{
    const vlk_doc *doc = e->doc;
    uint32_t first = vlk__parsed_child(doc, node, 0);
    vlk__kind kind = vlk__parsed_kind(doc, first);
    if (kind != VLK_KIND_BARE && kind != VLK_KIND_SINGLE_QUOTED)
        return kind == VLK_KIND_VALUES ? vlk__pack_array(e, node, count) : 0;
    if (count > VLK_NUMBER_BATCH)
        return vlk__pack_array(e, node, count);
    uint64_t magnitudes = 0;
    uint64_t signs = 0;
    size_t taken = 0;
    for (uint64_t bits = 0;
         taken < count &&
         vlk__fit_parsed_integer(doc, vlk__parsed_child(doc, node, taken), kind, &bits);
         taken++) {
        e->batch[taken] = bits;
        signs |= bits;
        magnitudes |= bits > INT64_MAX ? ~bits : bits;
    }
    unsigned storage = taken ? narrowest_storage(magnitudes, signs > INT64_MAX) : VLK_FLOAT;
    if (taken == 0) {
        if (vlk__is_parsed_word(doc, first))
            return 0;
        while (taken < count && vlk__fit_parsed_float(doc, vlk__parsed_child(doc, node, taken),
                                                      kind, &e->batch[taken]))
            taken++;
    }
    if (taken < count) {
        bool has_fraction = (storage == VLK_FLOAT && taken > 0) ||
                            vlk__has_parsed_fraction(doc, vlk__parsed_child(doc, node, taken));
        return pack_short_array(e, node, count, kind, !has_fraction);
    }
    return append_batch(e, storage, count)
               ? vlk__uniform_array_member(e, vlk__tag(kind, storage), count)
               : 0;
}
