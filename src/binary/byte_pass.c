/* Copies an image and checks its UTF-8, a block at a time. */
#include "binary/byte_pass.h"

#include "base/text.h"
#include "scan/runs.h"

enum {
    BYTE_PASS_BLOCK = 8192
};

/* Merges all the blocks into one, with several vectors under way at once. */
static bool is_long_text_ascii(const char *text, size_t size)
{
    if (size < VLK_BLOCK)
        return vlk__is_ascii(text, size);
    const char *last = text + size - VLK_BLOCK;
    char merged[VLK_BLOCK];
    memcpy(merged, last, sizeof merged);
    for (; text < last; text += VLK_BLOCK)
        for (size_t i = 0; i < VLK_BLOCK; i++)
            merged[i] |= text[i];
    return vlk__is_ascii(merged, sizeof merged);
}

static void pass_one_block(vlk__byte_pass *pass)
{
    size_t start = pass->done;
    size_t end = pass->size - start > BYTE_PASS_BLOCK ? start + BYTE_PASS_BLOCK : pass->size;
    size_t size = end - start;
    VLK_BARRIER(size); /* or GCC copies with `rep movs`, which is slow to start */
    if (pass->copy)
        memcpy(pass->copy + start, pass->source + start, size);
    pass->done = end;
    if (end <= pass->text)
        return;
    const char *text = (const char *)(pass->copy ? pass->copy : pass->source);
    /* Most files have only ASCII, which is several times quicker to check. */
    pass->is_ascii = pass->is_ascii && is_long_text_ascii(text + pass->text, end - pass->text);
    if (pass->is_ascii) {
        pass->text = end;
        return;
    }
    /* The last character may go on in the next block, so it waits for that one. */
    size_t complete = end;
    if (end < pass->size)
        for (complete--;
             complete > pass->text && end - complete < 4 && vlk__is_continuation(text[complete]);)
            complete--;
    pass->is_utf8 &= pass->scanner->is_utf8(text + pass->text, complete - pass->text);
    pass->text = complete;
}

void vlk__advance_byte_pass(vlk__byte_pass *pass, size_t position)
{
    while (pass->done <= position && pass->done < pass->size)
        pass_one_block(pass);
}
