/* vlk_excerpt: a line of the source, and a caret that stands under the right character. */
#include "base/message.h"
#include "unicode/character.h"
#include "unicode/invisible.h"

/* Each side of the caret is limited in columns, for the eye, and in bytes, because any number of
 * combining marks fit in one column. */
enum {
    EXCERPT_COLUMNS = 100,
    EXCERPT_COLUMNS_BEFORE = 70,
    EXCERPT_SIDE_BYTES = 400,
    EXCERPT_TAB_COLUMNS = 4
};

typedef struct excerpt_cell {
    char spelled[16];
    size_t size;
    size_t columns;
    size_t source_size;
} excerpt_cell;

static excerpt_cell draw_character(vlk_text text, size_t offset)
{
    vlk__unichar character = vlk__character_at(text, offset);
    int32_t code_point = character.code_point;
    excerpt_cell cell = {.source_size = character.size};
    if (code_point == '\t') {
        cell.size = cell.columns = EXCERPT_TAB_COLUMNS;
        memset(cell.spelled, ' ', cell.size);
    } else if (code_point < 0 || vlk__is_unprintable(code_point)) {
        cell.size = cell.columns =
            vlk__escape(cell.spelled, sizeof cell.spelled,
                        (vlk_text){text.data + offset, character.size}, false);
    } else if (vlk__visibility_at(text, offset) != VLK_VISIBLE) {
        cell.size = cell.columns = (size_t)snprintf(cell.spelled, sizeof cell.spelled,
                                                    code_point > 0xFFFF ? "\\U%08lX" : "\\u%04lX",
                                                    (unsigned long)code_point);
    } else {
        cell.size = character.size;
        cell.columns = (size_t)utf8proc_charwidth(code_point);
        memcpy(cell.spelled, text.data + offset, character.size);
    }
    return cell;
}

static bool excerpt_line_starts(vlk_text text, size_t offset)
{
    return offset == 0 || text.data[offset - 1] == '\n';
}

static bool excerpt_line_ends(vlk_text text, size_t offset)
{
    vlk_text rest = {text.data + offset, text.size - offset};
    return rest.size == 0 || rest.data[0] == '\n' || vlk__text_starts(rest, "\r\n");
}

static size_t excerpt_start(vlk_text text, size_t caret)
{
    size_t start = caret;
    for (size_t size = 0, columns = 0; !excerpt_line_starts(text, start);) {
        size_t before = vlk__character_start(text, start - 1);
        excerpt_cell cell = draw_character(text, before);
        size += cell.size;
        columns += cell.columns;
        if (size > EXCERPT_SIDE_BYTES || columns > EXCERPT_COLUMNS_BEFORE)
            break;
        start = before;
    }
    return start;
}

static size_t put_before_caret(vlk__sink *sink, vlk_text text, size_t caret)
{
    size_t at = excerpt_start(text, caret);
    size_t columns = excerpt_line_starts(text, at) ? 0 : 3;
    vlk__sink_put(sink, "...", columns);
    while (at < caret) {
        excerpt_cell cell = draw_character(text, at);
        vlk__sink_put(sink, cell.spelled, cell.size);
        columns += cell.columns;
        at += cell.source_size;
    }
    return columns;
}

static void put_from_caret(vlk__sink *sink, vlk_text text, size_t at, size_t columns)
{
    for (size_t size = 0; !excerpt_line_ends(text, at);) {
        excerpt_cell cell = draw_character(text, at);
        size += cell.size;
        columns += cell.columns;
        if (size > EXCERPT_SIDE_BYTES || columns > EXCERPT_COLUMNS) {
            vlk__sink_put(sink, "...", 3);
            return;
        }
        vlk__sink_put(sink, cell.spelled, cell.size);
        at += cell.source_size;
    }
}

size_t vlk_excerpt(const void *text, size_t size, size_t offset, char *out, size_t capacity)
{
    vlk_text source = text ? (vlk_text){text, size} : VLK_LITERAL("");
    size_t mark = vlk__bom_size(source);
    source = (vlk_text){source.data + mark, source.size - mark};
    offset = offset > mark ? offset - mark : 0;
    size_t caret = vlk__character_start(source, offset < source.size ? offset : source.size);
    if (caret > 0 && excerpt_line_ends(source, caret - 1) && source.data[caret - 1] == '\r')
        caret--;

    vlk__sink sink = vlk__sink_start(out, capacity);
    size_t columns = put_before_caret(&sink, source, caret);
    put_from_caret(&sink, source, caret, columns);
    vlk__sink_put(&sink, "\n", 1);
    for (size_t i = 0; i < columns; i++)
        vlk__sink_put(&sink, " ", 1);
    vlk__sink_put(&sink, "^\n", 2);
    return sink.size;
}
