/* Converts between byte offsets and the protocol's positions. */
#include "tools/lsp/positions.h"

#include "base/text.h"

const char *const unit_names[] = {"utf-16", "utf-8", "utf-32", NULL};

static void step(text_cursor *cursor)
{
    const char *at = cursor->text.data + cursor->offset;
    size_t left = cursor->text.size - cursor->offset;
    size_t size = 1;
    while (size < left && vlk__is_continuation(at[size]))
        size++;
    cursor->offset += size;
    if (*at == '\n' || (*at == '\r' && (left == 1 || at[1] != '\n'))) {
        cursor->line++;
        cursor->character = 0;
    } else if (cursor->unit == UNIT_UTF8) {
        cursor->character += size;
    } else {
        cursor->character += cursor->unit == UNIT_UTF16 && size == 4 ? 2 : 1;
    }
}

void cursor_move(text_cursor *cursor, size_t offset)
{
    if (offset < cursor->offset)
        cursor->offset = cursor->line = cursor->character = 0;
    while (cursor->offset < offset)
        step(cursor);
}

void cursor_put_position(text_cursor *cursor, size_t offset, vlk_value position)
{
    cursor_move(cursor, offset);
    vlk_set_uint(vlk_pair(position, "line"), cursor->line);
    vlk_set_uint(vlk_pair(position, "character"), cursor->character);
}

void cursor_put_range(text_cursor *cursor, size_t start, size_t end, vlk_value range)
{
    cursor_put_position(cursor, start, vlk_pair(range, "start"));
    text_cursor ahead = *cursor;
    cursor_put_position(&ahead, end, vlk_pair(range, "end"));
}

bool cursor_seek(text_cursor *cursor, vlk_value position)
{
    uint32_t line = 0;
    uint32_t character = 0;
    if (vlk_get(vlk_find(position, "line"), VLK_UINT32, &line) != VLK_OK ||
        vlk_get(vlk_find(position, "character"), VLK_UINT32, &character) != VLK_OK)
        return false;
    for (; cursor->offset < cursor->text.size; step(cursor)) {
        char byte = cursor->text.data[cursor->offset];
        if (cursor->line == line &&
            (cursor->character >= character || byte == '\r' || byte == '\n'))
            break;
    }
    return true;
}
