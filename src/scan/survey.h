/* The first pass over a document, for any instruction set.
 *
 * It works a stretch at a time, from one mark to the next. One loop copies the stretch and notes
 * the blocks that are not ASCII; another validates just those while they are still in the cache.
 * So no branch depends on a single block, which text in mixed scripts would make unpredictable. */
#ifndef VLK_SCAN_SURVEY_H
#define VLK_SCAN_SURVEY_H

#include "scan/kernels.h"

enum {
    VLK_STRETCH_BLOCKS = VLK_MARK_SPACING / VLK_BLOCK
};

typedef struct vlk__survey {
    vlk__mark totals;
    uint64_t faults;
    uint32_t ended_in_cr;        /* 1 if the last block did */
    uint32_t ended_in_non_ascii; /* likewise */
} vlk__survey;

typedef struct vlk__stretch {
    const char *from;
    char *to;
    size_t blocks;
    uint64_t *newlines;
    const char *upcoming; /* as many blocks again, to be brought into the cache meanwhile */
} vlk__stretch;

/* Returns a bit for each block to validate, the last block lowest. Those are the ones that are
 * not ASCII, or follow a byte that is not. */
VLK_INLINE uint32_t vlk__copy_stretch(vlk__survey *survey, vlk__stretch stretch, bool allow_cr,
                                      vlk__copy_kernel *copy)
{
    uint32_t chosen = 0;
    for (size_t i = 0; i < stretch.blocks; i++) {
        const char *from = stretch.from + i * VLK_BLOCK;
        VLK_PREFETCH(stretch.upcoming + i * VLK_BLOCK);
        uint32_t last_byte = (uint8_t)from[VLK_BLOCK - 1];
        vlk__block block = copy(from, stretch.to + i * VLK_BLOCK, allow_cr);
        stretch.newlines[i] = block.newlines;
        survey->totals.newlines += block.newline_count;
        survey->faults |= block.controls;
        if (allow_cr) {
            survey->faults |= (block.returns * 2 + survey->ended_in_cr) & ~block.newlines;
            survey->ended_in_cr = (uint32_t)(block.returns >> (VLK_BLOCK - 1));
        }
        chosen = chosen * 2 + ((block.non_ascii | survey->ended_in_non_ascii) != 0);
        survey->ended_in_non_ascii = last_byte >> 7;
    }
    return chosen;
}

/* `chosen` has a bit for each block from `last` back. */
VLK_INLINE void vlk__validate_blocks(vlk__survey *survey, const char *last, uint32_t chosen,
                                     vlk__utf8_kernel *validate)
{
    for (; chosen; chosen &= chosen - 1) {
        const char *at = last - (size_t)vlk__lowest_bit(chosen) * VLK_BLOCK;
        vlk__utf8_block block = validate(at);
        survey->faults |= block.faults;
        survey->totals.continuations += block.continuations;
    }
}

VLK_INLINE bool vlk__survey_with(const char *from, char *to, size_t size, uint64_t *newlines,
                                 vlk__mark *marks, vlk__copy_kernel *copy,
                                 vlk__utf8_kernel *validate)
{
    vlk__survey survey = {0};
    size_t blocks = size / VLK_BLOCK;
    bool allow_cr = false;

    for (size_t first = 0; first <= blocks; first += VLK_STRETCH_BLOCKS) {
        *marks++ = survey.totals;
        size_t left = blocks - first;
        if (left == 0)
            break;
        vlk__stretch stretch;
        stretch.from = from + first * VLK_BLOCK;
        stretch.to = to + first * VLK_BLOCK;
        stretch.blocks = left < VLK_STRETCH_BLOCKS ? left : VLK_STRETCH_BLOCKS;
        stretch.newlines = newlines + first;
        stretch.upcoming = stretch.from + (left < 2 * VLK_STRETCH_BLOCKS ? 0 : VLK_MARK_SPACING);

        /* Pairing CR with LF costs time, so it starts at the first stretch that may need it. */
        uint32_t chosen = 0;
        if (!allow_cr) {
            vlk__survey trial = survey;
            chosen = vlk__copy_stretch(&trial, stretch, false, copy);
            allow_cr = trial.faults != 0;
            if (!allow_cr)
                survey = trial;
        }
        if (allow_cr)
            chosen = vlk__copy_stretch(&survey, stretch, true, copy);

        /* Reading the copy waits for its stores, but only the copy has bytes before its start. */
        const char *text = first == 0 ? stretch.to : stretch.from;
        vlk__validate_blocks(&survey, text + (stretch.blocks - 1) * VLK_BLOCK, chosen, validate);
    }

    size_t done = blocks * VLK_BLOCK;
    if (size > done && from != to)
        memcpy(to + done, from + done, size - done);
    vlk__short_block room;
    char *last = done ? vlk__fill_block(&room, from + done, size - done, VLK_LOOKBEHIND)
                      : vlk__fill_block(&room, from, size, 0);
    vlk__stretch rest = {last, last, 1, newlines + blocks, last};
    vlk__validate_blocks(&survey, last, vlk__copy_stretch(&survey, rest, true, copy), validate);
    return survey.faults == 0;
}

#endif
