/* The first pass over a document, for any instruction set.
 *
 * It works a stretch at a time, from one mark to the next. One loop copies the stretch and lists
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
} vlk__stretch;

/* Returns how many blocks it listed in `to_validate`. */
VLK_INLINE size_t vlk__copy_stretch(vlk__survey *survey, vlk__stretch stretch, uint8_t *to_validate,
                                    bool allow_cr, vlk__copy_kernel *copy)
{
    size_t listed = 0;
    for (size_t i = 0; i < stretch.blocks; i++) {
        const char *from = stretch.from + i * VLK_BLOCK;
        uint32_t last_byte = (uint8_t)from[VLK_BLOCK - 1];
        vlk__block block = copy(from, stretch.to + i * VLK_BLOCK, allow_cr);
        stretch.newlines[i] = block.newlines;
        survey->totals.newlines += block.newline_count;
        survey->faults |= block.controls;
        if (allow_cr) {
            survey->faults |= (block.returns << 1 | survey->ended_in_cr) & ~block.newlines;
            survey->ended_in_cr = (uint32_t)(block.returns >> (VLK_BLOCK - 1));
        }
        to_validate[listed] = (uint8_t)i;
        listed += (block.non_ascii | survey->ended_in_non_ascii) != 0;
        survey->ended_in_non_ascii = last_byte >> 7;
    }
    return listed;
}

VLK_INLINE void vlk__validate_block(vlk__survey *survey, const char *at, vlk__utf8_kernel *validate)
{
    vlk__utf8_block block = validate(at);
    survey->faults |= block.faults;
    survey->totals.continuations += block.continuations;
}

VLK_INLINE bool vlk__survey_with(const char *from, char *to, size_t size, uint64_t *newlines,
                                 vlk__mark *marks, vlk__copy_kernel *copy,
                                 vlk__utf8_kernel *validate)
{
    vlk__survey survey = {0};
    uint8_t to_validate[VLK_STRETCH_BLOCKS];
    size_t blocks = size / VLK_BLOCK;
    bool allow_cr = false;

    for (size_t first = 0; first <= blocks; first += VLK_STRETCH_BLOCKS) {
        *marks++ = survey.totals;
        size_t left = blocks - first;
        if (left == 0)
            break;
        vlk__stretch stretch = {from + first * VLK_BLOCK, to + first * VLK_BLOCK,
                                left < VLK_STRETCH_BLOCKS ? left : VLK_STRETCH_BLOCKS,
                                newlines + first};

        /* Pairing CR with LF costs time, so it starts at the first stretch that may need it. */
        size_t listed = 0;
        if (!allow_cr) {
            vlk__survey trial = survey;
            listed = vlk__copy_stretch(&trial, stretch, to_validate, false, copy);
            allow_cr = trial.faults != 0;
            if (!allow_cr)
                survey = trial;
        }
        if (allow_cr)
            listed = vlk__copy_stretch(&survey, stretch, to_validate, true, copy);

        /* Reading the copy waits for its stores, but only the copy has bytes before its start. */
        const char *text = first == 0 ? stretch.to : stretch.from;
        for (size_t i = 0; i < listed; i++)
            vlk__validate_block(&survey, text + (size_t)to_validate[i] * VLK_BLOCK, validate);
    }

    size_t done = blocks * VLK_BLOCK;
    vlk__short_block room;
    if (size > done && from != to)
        memcpy(to + done, from + done, size - done);
    char *last =
        vlk__fill_block(&room, size ? from + done : to, size - done, done ? VLK_LOOKBEHIND : 0);
    if (vlk__copy_stretch(&survey, (vlk__stretch){last, last, 1, newlines + blocks}, to_validate,
                          true, copy))
        vlk__validate_block(&survey, last, validate);
    return survey.faults == 0;
}

#endif
