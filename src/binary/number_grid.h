/* An array of numbers, or of rows of them, that may be packed. Its elements pass through the
 * encoder's batch, and the first batch stays there from one attempt to the next. */
#ifndef VLK_BINARY_NUMBER_GRID_H
#define VLK_BINARY_NUMBER_GRID_H

#include "binary/encoder.h"

/* An array of numbers counts as one row. */
typedef struct vlk__number_grid {
    uint64_t array;
    uint32_t node; /* as vlk__node_to_encode gives it */
    vlk__kind quoting;
    size_t rows, columns, count;
    bool has_rows;
    bool is_uneven; /* a row or an element has turned up that is unlike the first */
    size_t start;   /* of its bytes among the staged ones */

    /* The index of the first element whose ref is in the batch, and whose scan is, or SIZE_MAX. */
    size_t gathered, scanned;
    size_t not_shortest; /* how many of those scans rule out a shortest text */

    /* Of one attempt to pack it. */
    size_t staged;    /* which is where the next batch starts */
    unsigned storage; /* of those that are staged; integers widen as larger ones turn up */
    bool has_negative;
    bool stops_at_seventeen, has_seventeen;
    uint64_t magnitudes; /* or-ed together, with a negative number counting as its complement */
    size_t spellings_left;
    size_t floats_in_row; /* from its start, while all are floats that need no spelling */
} vlk__number_grid;

VLK_INLINE void vlk__start_flat_grid(const vlk__encoder *e, vlk__number_grid *grid, uint64_t array,
                                     uint32_t node, size_t count, vlk__kind quoting)
{
    vlk__zero_few(grid, sizeof *grid);
    grid->array = array;
    grid->node = node;
    grid->quoting = quoting;
    grid->rows = 1;
    grid->count = grid->columns = count;
    grid->start = vlk__encoder_array_size(&e->staged);
    grid->gathered = grid->scanned = SIZE_MAX;
}

/* For a parsed array that fits one batch, and starts with a TrueValue of this kind. */
VLK_INLINE void vlk__start_short_grid(vlk__encoder *e, vlk__number_grid *grid, uint32_t node,
                                      size_t count, vlk__kind quoting)
{
    vlk__start_flat_grid(e, grid, node, node, count, quoting);
    for (size_t i = 0; i < count; i++) {
        uint32_t element = vlk__parsed_child(e->doc, node, i);
        VLK_BARRIER(element); /* setting up vectors would take longer than the loop */
        e->batch_refs[i] = element;
    }
    grid->gathered = 0;
}

/* For any array that has elements. False if its first and last show that it cannot be packed. */
bool vlk__start_grid(vlk__encoder *e, vlk__number_grid *grid, uint64_t array, size_t count);

VLK_INLINE size_t vlk__next_batch_size(const vlk__number_grid *grid)
{
    size_t left = grid->count - grid->staged;
    return left < VLK_NUMBER_BATCH ? left : VLK_NUMBER_BATCH;
}

/* These give the batch the refs of the next elements, and the last two also their scans. False if
 * the grid is uneven. */
bool vlk__gather_batch(vlk__encoder *e, vlk__number_grid *grid);
bool vlk__scan_new_batch(vlk__encoder *e, vlk__number_grid *grid);

VLK_INLINE bool vlk__scan_batch(vlk__encoder *e, vlk__number_grid *grid)
{
    return grid->scanned == grid->staged ? !grid->is_uneven : vlk__scan_new_batch(e, grid);
}

/* Its data is NULL unless the element is a TrueValue of the grid's kind. */
vlk_text vlk__element_text(vlk__encoder *e, const vlk__number_grid *grid, uint64_t element);

#endif
