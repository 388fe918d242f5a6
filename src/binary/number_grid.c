/* Finding the elements of a grid of numbers, and scanning them, a batch at a time. */
#include "binary/number_grid.h"

/* ---- Gathering ---- */

/* With `is_parsed` a constant, the compiler drops the other tiers from all that this calls. */
VLK_INLINE uint64_t grid_child(const vlk_doc *doc, uint64_t array, size_t index, bool is_parsed)
{
    return is_parsed ? vlk__parsed_child(doc, (uint32_t)array, index)
                     : vlk__child(doc, array, index);
}

VLK_INLINE bool is_row_of(const vlk_doc *doc, uint64_t row, size_t columns, bool is_parsed)
{
    if (is_parsed)
        return vlk__parsed_kind(doc, (uint32_t)row) == VLK_KIND_VALUES &&
               vlk__parsed_count(doc, (uint32_t)row) == columns;
    return vlk__kind_of(doc, row) == VLK_KIND_VALUES && vlk__count(doc, row) == columns;
}

/* Lists the next `count` elements. False if one of their rows is unlike the first. */
VLK_INLINE bool gather_grid_elements(vlk__encoder *e, const vlk__number_grid *grid, size_t count,
                                     bool is_parsed)
{
    const vlk_doc *doc = e->doc;
    uint64_t array = is_parsed ? grid->node : grid->array;
    size_t columns = grid->columns;
    size_t column = grid->staged > 0 ? grid->staged % columns : 0;
    uint64_t *next = e->batch_refs;
    const uint64_t *end = next + count;
    for (size_t i = grid->staged > 0 ? grid->staged / columns : 0; next < end; i++, column = 0) {
        uint64_t row = grid->has_rows ? grid_child(doc, array, i, is_parsed) : array;
        if (VLK_UNLIKELY(!is_row_of(doc, row, columns, is_parsed)))
            return false;
        do
            *next++ = grid_child(doc, row, column, is_parsed);
        while (++column < columns && next < end);
    }
    return true;
}

bool vlk__start_grid(vlk__encoder *e, vlk__number_grid *grid, uint64_t array, size_t count)
{
    const vlk_doc *doc = e->doc;
    uint64_t first = vlk__child(doc, array, 0);
    bool has_rows = vlk__kind_of(doc, first) == VLK_KIND_VALUES;
    size_t columns = has_rows ? vlk__count(doc, first) : count;
    if (has_rows) {
        if (columns == 0 || (uint64_t)columns * count > UINT32_MAX ||
            e->depth + 1 == e->max_depth ||
            !is_row_of(doc, vlk__child(doc, array, count - 1), columns, false))
            return false;
        first = vlk__child(doc, first, 0);
    }
    vlk__kind quoting = vlk__kind_of(doc, first);
    uint64_t in_image = vlk__image_source(doc, first);
    if (!vlk__is_scalar(quoting) ||
        (in_image && vlk__image_storage(doc, in_image) == VLK_STORED_BLOB))
        return false;
    if (e->convert_to)
        quoting = vlk__scalar_to_encode(e, first).kind;
    vlk__start_flat_grid(e, grid, array, vlk__node_to_encode(e, array), count, quoting);
    if (has_rows) {
        grid->has_rows = true;
        grid->rows = count;
        grid->columns = columns;
        grid->count = count * columns;
    }
    return quoting != VLK_KIND_DOUBLE_QUOTED && quoting != VLK_KIND_FORMLESS;
}

bool vlk__gather_batch(vlk__encoder *e, vlk__number_grid *grid)
{
    size_t count = vlk__next_batch_size(grid);
    if (grid->gathered != grid->staged)
        grid->is_uneven = !(grid->node ? gather_grid_elements(e, grid, count, true)
                                       : gather_grid_elements(e, grid, count, false));
    grid->gathered = grid->staged;
    return !grid->is_uneven;
}

/* ---- Scanning ---- */

vlk_text vlk__element_text(vlk__encoder *e, const vlk__number_grid *grid, uint64_t element)
{
    vlk__kind kind = vlk__kind_of(e->doc, element);
    if (grid->node && kind == grid->quoting)
        return vlk__parsed_text(e->doc, (uint32_t)element);
    if (!vlk__is_scalar(kind))
        return (vlk_text){0};
    vlk__scalar scalar = vlk__scalar_to_encode(e, element);
    return scalar.kind == grid->quoting ? scalar.text : (vlk_text){0};
}

static VLK_NOINLINE bool scan_any_element(vlk__encoder *e, vlk__number_grid *grid, size_t index)
{
    vlk_text text = vlk__element_text(e, grid, e->batch_refs[index]);
    if (!text.data)
        return false;
    e->batch_reals[index] = vlk__scan_real(text);
    grid->not_shortest += !(e->batch_reals[index].looks & (VLK_LOOKS_SHORTEST | VLK_LOOKS_UNKNOWN));
    return true;
}

/* Scans parsed elements from `index` on, up to the first that is unusual, and returns its index. */
VLK_INLINE size_t scan_usual_elements(vlk__encoder *e, vlk__number_grid *grid, size_t index,
                                      size_t count)
{
    const vlk_doc *doc = e->doc;
    vlk__kind quoting = grid->quoting;
    for (; index < count; index++) {
        uint32_t node = (uint32_t)e->batch_refs[index];
        vlk__real number;
        uint64_t bits = 0;
        if (VLK_UNLIKELY(!vlk__scan_parsed_real(doc, node, quoting, &number)) &&
            !(vlk__fit_parsed_integer(doc, node, quoting, &bits) &&
              vlk__is_small_integer(number = vlk__real_of_integer(bits))))
            break;
        if (VLK_UNLIKELY(!(number.looks & VLK_LOOKS_SHORTEST)))
            grid->not_shortest++;
        e->batch_reals[index] = number;
    }
    return index;
}

bool vlk__scan_new_batch(vlk__encoder *e, vlk__number_grid *grid)
{
    if (grid->gathered != grid->staged && !vlk__gather_batch(e, grid))
        return false;
    grid->scanned = grid->staged;
    grid->not_shortest = 0;
    for (size_t i = 0, count = vlk__next_batch_size(grid); i < count; i++) {
        if (grid->node)
            i = scan_usual_elements(e, grid, i, count);
        if (i < count && !scan_any_element(e, grid, i)) {
            grid->is_uneven = true;
            return false;
        }
    }
    return true;
}
