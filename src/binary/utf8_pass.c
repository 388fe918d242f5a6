/* Checks the text of an image for UTF-8, a block at a time. */
#include "binary/utf8_pass.h"

#include "base/text.h"
#include "scan/runs.h"

enum {
    UTF8_PASS_BLOCK = 8192,
    ASCII_PIECE = 512,
    /* After a run of this size, the rest of a block is seldom ASCII either. */
    LONGEST_RUN = 2 * ASCII_PIECE
};

/* Merges all the blocks into one, with several vectors under way at once. */
VLK_INLINE bool is_ascii_piece(const char *text, size_t size)
{
    if (size < VLK_BLOCK)
        return vlk__is_ascii(text, size);
    const char *last = text + size - VLK_BLOCK;
    uint8_t merged[VLK_BLOCK];
    memcpy(merged, last, sizeof merged);
    for (; text < last; text += VLK_BLOCK)
        for (size_t i = 0; i < VLK_BLOCK; i++)
            merged[i] |= (uint8_t)text[i];
    return vlk__is_ascii((const char *)merged, sizeof merged);
}

/* Most text is ASCII, which is several times quicker to check, so only the runs of pieces that are
 * not go to the scanner. */
static bool is_valid_text(const vlk__scanner *scanner, const char *text, size_t size)
{
    size_t run = 0;
    size_t at = 0;
    for (; size - at >= ASCII_PIECE && at - run < LONGEST_RUN; at += ASCII_PIECE) {
        if (!is_ascii_piece(text + at, ASCII_PIECE))
            continue;
        if (run < at && !scanner->is_utf8(text + run, at - run))
            return false;
        run = at + ASCII_PIECE;
    }
    return (run == at && is_ascii_piece(text + at, size - at)) ||
           scanner->is_utf8(text + run, size - run);
}

void vlk__advance_utf8_pass(vlk__utf8_pass *pass, size_t position)
{
    while (pass->done <= position) {
        const char *text = pass->file + pass->done;
        size_t left = pass->end - pass->done;
        size_t size = left < UTF8_PASS_BLOCK ? left : UTF8_PASS_BLOCK;
        /* A block takes all of its last character. */
        while (size < left && size < UTF8_PASS_BLOCK + VLK_LOOKBEHIND &&
               vlk__is_continuation(text[size]))
            size++;
        pass->has_fault |= !is_valid_text(pass->scanner, text, size);
        pass->done += size;
    }
}
