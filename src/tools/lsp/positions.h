/* Between byte offsets and the protocol's positions. There, both numbers count from 0, a lone CR
 * ends a line too, and a byte order mark is a character like any other. */
#ifndef VLK_TOOLS_LSP_POSITIONS_H
#define VLK_TOOLS_LSP_POSITIONS_H

#include <valkor/valkor.h>

/* What a position's `character` counts. */
typedef enum position_unit {
    UNIT_UTF16,
    UNIT_UTF8,
    UNIT_UTF32
} position_unit;

/* In the order of position_unit, ending with NULL. */
extern const char *const unit_names[];

/* A place in valid UTF-8. Moving it forwards costs the distance; backwards, it starts afresh. */
typedef struct text_cursor {
    vlk_text text;
    position_unit unit;
    size_t offset, line, character;
} text_cursor;

void cursor_move(text_cursor *cursor, size_t offset);
/* Moves there, and fills in a Position. */
void cursor_put_position(text_cursor *cursor, size_t offset, vlk_value position);
/* Fills in a Range, and stays at its start. */
void cursor_put_range(text_cursor *cursor, size_t start, size_t end, vlk_value range);
/* Moves a new cursor to a Position, or to the end of its line or of the text if that comes first.
 * Returns false if it is not a Position. */
bool cursor_seek(text_cursor *cursor, vlk_value position);

#endif
