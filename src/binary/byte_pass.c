/* Copies an image and checks its UTF-8, a block at a time. */
#include "binary/byte_pass.h"

#include "base/text.h"
#include "scan/runs.h"

enum {
    BYTE_PASS_BLOCK = 8192,
    /* For more, glibc copies with `rep movsb`, which at some distances between the two places is
     * twenty times slower on AMD processors. */
    LARGEST_COPY = 2048,
    ASCII_PIECE = 512,
    /* After a run of this size, the rest of a block is seldom ASCII either. */
    LONGEST_RUN = 2 * ASCII_PIECE
};

static void copy_block(uint8_t *to, const uint8_t *from, size_t size)
{
    for (size_t at = 0, part = 0; at < size; at += part) {
        part = size - at < LARGEST_COPY ? size - at : LARGEST_COPY;
        VLK_BARRIER(part); /* or GCC copies with `rep movs` itself */
        memcpy(to + at, from + at, part);
    }
}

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

static void pass_one_block(vlk__byte_pass *pass)
{
    size_t start = pass->done;
    size_t end = pass->size - start > BYTE_PASS_BLOCK ? start + BYTE_PASS_BLOCK : pass->size;
    if (pass->copy)
        copy_block(pass->copy + start, pass->source + start, end - start);
    pass->done = end;
    if (end <= pass->text)
        return;
    const char *text = (const char *)(pass->copy ? pass->copy : pass->source);
    /* The last character may go on in the next block, and then it waits for that one. */
    size_t complete = end;
    if (end < pass->size && (uint8_t)text[end - 1] >= 0x80)
        for (complete--;
             complete > pass->text && end - complete < 4 && vlk__is_continuation(text[complete]);)
            complete--;
    pass->is_utf8 &= is_valid_text(pass->scanner, text + pass->text, complete - pass->text);
    pass->text = complete;
}

void vlk__advance_byte_pass(vlk__byte_pass *pass, size_t position)
{
    while (pass->done <= position && pass->done < pass->size)
        pass_one_block(pass);
}
