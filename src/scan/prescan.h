/* The first pass over a document, for any instruction set.
 *
 * It works a stretch at a time, from one mark to the next. One loop copies the stretch and finds
 * the blocks that are not ASCII; another validates just those while they are still in the cache.
 * So no branch depends on a single block, which text in mixed scripts would make unpredictable. */
#ifndef VLK_SCAN_PRESCAN_H
#define VLK_SCAN_PRESCAN_H

#include "scan/runs.h"

enum {
    VLK_STRETCH_BLOCKS = VLK_MARK_SPACING / VLK_BLOCK
};

typedef struct vlk__stretch {
    const char *from;
    char *to;
    size_t blocks;
    uint64_t *newlines;
} vlk__stretch;

/* Returns a bit for each block that is not ASCII, the last block lowest. */
VLK_INLINE uint32_t vlk__copy_stretch(vlk__prescan_tally *tally, vlk__stretch stretch,
                                      bool allow_cr, vlk__copy_kernel *copy)
{
    uint32_t chosen = 0;
    for (size_t at = 0; at < stretch.blocks * VLK_BLOCK; at += VLK_BLOCK) {
        VLK_BARRIER(at); /* or each address gets a counter of its own */
        vlk__block block = copy(stretch.from + at, stretch.to + at, allow_cr);
        *stretch.newlines++ = block.newlines;
        tally->totals.newlines += block.newline_count;
        tally->faults |= block.controls;
        if (allow_cr) {
            tally->faults |= (block.returns * 2 + tally->ended_in_cr) & ~block.newlines;
            tally->ended_in_cr = (uint32_t)(block.returns >> (VLK_BLOCK - 1));
        }
        chosen = chosen * 2 + (block.non_ascii != 0);
    }
    return chosen;
}

/* `chosen` has a bit for each block of the stretch from `last` back. */
VLK_INLINE void vlk__validate_blocks(vlk__prescan_tally *tally, const char *last, size_t blocks,
                                     uint32_t chosen, vlk__utf8_kernel *validate)
{
    /* A character that is cut short shows in the byte after it, which may be in a block of ASCII.
     */
    chosen |= tally->ended_in_non_ascii << (blocks - 1);
    tally->ended_in_non_ascii = (uint8_t)last[VLK_BLOCK - 1] >> 7;
    for (uint32_t ends = chosen & ~(chosen << 1) & ~1U; ends; ends &= ends - 1)
        tally->faults |=
            vlk__ends_mid_character(last + VLK_BLOCK - (size_t)vlk__lowest_bit(ends) * VLK_BLOCK);
    for (; chosen; chosen &= chosen - 1) {
        const char *at = last - (size_t)vlk__lowest_bit(chosen) * VLK_BLOCK;
        vlk__utf8_block block = validate(at);
        tally->faults |= block.faults;
        tally->totals.continuations += block.continuations;
    }
}

VLK_INLINE void vlk__prescan_with(vlk__prescan *prescan, size_t most, vlk__copy_kernel *copy,
                                  vlk__utf8_kernel *validate)
{
    const char *from = prescan->from;
    char *to = prescan->to;
    size_t size = prescan->size;
    vlk__prescan_tally tally = prescan->tally;
    bool finishes = size - prescan->done <= most;
    size_t blocks = size / VLK_BLOCK;
    size_t first = prescan->done / VLK_BLOCK;
    size_t stop = finishes ? blocks + 1 : first + most / VLK_BLOCK;

    for (; first < stop; first += VLK_STRETCH_BLOCKS) {
        prescan->marks[first / VLK_STRETCH_BLOCKS] = tally.totals;
        size_t left = blocks - first;
        if (left == 0)
            break;
        vlk__stretch stretch;
        stretch.from = from + first * VLK_BLOCK;
        stretch.to = to + first * VLK_BLOCK;
        stretch.blocks = left < VLK_STRETCH_BLOCKS ? left : VLK_STRETCH_BLOCKS;
        stretch.newlines = prescan->newlines + first;

        /* Pairing CR with LF costs time, so it starts at the first stretch that may need it. */
        uint32_t chosen = 0;
        if (!tally.allows_cr) {
            vlk__prescan_tally trial = tally;
            chosen = vlk__copy_stretch(&trial, stretch, false, copy);
            tally.allows_cr = trial.faults != 0;
            if (!tally.allows_cr)
                tally = trial;
        }
        if (tally.allows_cr)
            chosen = vlk__copy_stretch(&tally, stretch, true, copy);

        /* Reading the copy waits for its stores, but only the copy has bytes before its start. */
        const char *text = first == 0 ? stretch.to : stretch.from;
        vlk__validate_blocks(&tally, text + (stretch.blocks - 1) * VLK_BLOCK, stretch.blocks,
                             chosen, validate);
    }

    if (finishes) {
        size_t done = blocks * VLK_BLOCK;
        if (size > done && from != to)
            memcpy(to + done, from + done, size - done);
        vlk__short_block room;
        char *last = done ? vlk__fill_block(&room, from + done, size - done, VLK_LOOKBEHIND)
                          : vlk__fill_block(&room, from, size, 0);
        vlk__stretch rest = {last, last, 1, prescan->newlines + blocks};
        vlk__validate_blocks(&tally, last, 1, vlk__copy_stretch(&tally, rest, true, copy),
                             validate);
    }
    prescan->done = finishes ? size : prescan->done + most;
    prescan->tally = tally;
}

#endif
