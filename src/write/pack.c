/* The packed layout: what fits on one line, and which arrays have rows. docs/language.md has the
 * rules. */
#include "read/thousands.h"
#include "unicode/character.h"
#include "write/writer.h"

enum {
    /* A row of more elements than this may do without spaces after its commas. */
    LONGEST_SPACED_ROW = 16,
    /* Text of more bytes than this is too long to share a filled line. */
    LONGEST_FILLED_TEXT = 32
};

bool vlk__has_line_break(const vlk_doc *doc, uint32_t start, uint32_t end)
{
    for (size_t at = start; at < end; at = at / 64 * 64 + 64) {
        uint64_t bits = doc->newlines[at / 64] >> (at % 64);
        if (bits)
            return at + vlk__lowest_bit64(bits) < end;
    }
    return false;
}

bool vlk__was_on_one_line(const vlk_doc *doc, uint32_t node)
{
    vlk__span span = vlk__value_span(doc, node);
    return !vlk__has_line_break(doc, span.start, span.end);
}

/* The column at `end`, from 0. Counting stops at `most`. */
static size_t column_at(const char *start, const char *end, size_t most)
{
    size_t column = 0;
    for (; end > start && end[-1] != '\n' && column < most; end--)
        column += !vlk__is_continuation(end[-1]);
    return column;
}

/* The columns that are left on the line being written. */
static size_t columns_left(const vlk__writer *w)
{
    return vlk__line_width(w) - column_at(w->out->data, w->at, vlk__line_width(w));
}

/* It judges the TrueValue as it will be written, so that formatting that again changes nothing. */
VLK_NOINLINE bool vlk__is_number_or_word(const vlk__writer *w, uint64_t ref)
{
    vlk__kind kind = vlk__kind_of(w->doc, ref);
    if (!vlk__is_scalar(kind))
        return false;
    if (w->convert_to != VLK_STYLE_VARKOR && kind != VLK_KIND_SINGLE_QUOTED)
        return kind == VLK_KIND_BARE;
    char room[VLK_NUMBER_ROOM];
    char digits[VLK_PLAIN_DIGITS_ROOM];
    vlk__scalar scalar = {kind, vlk__text_in(w->doc, ref, room)};
    return !vlk__convert_scalar(VLK_STYLE_VARKOR, &scalar, digits) &&
           vlk__is_json_number(scalar.text);
}

bool vlk__holds_numbers(const vlk__writer *w, uint64_t array)
{
    for (size_t i = 0, count = vlk__count(w->doc, array); i < count; i++)
        if (!vlk__is_number_or_word(w, vlk__child(w->doc, array, i)))
            return false;
    return true;
}

/* ---- One line ---- */

static vlk__span gap_before_element(const vlk_doc *doc, uint32_t array, uint32_t index)
{
    return (vlk__span){vlk__value_span(doc, vlk__parsed_child(doc, array, index - 1)).end,
                       vlk__value_span(doc, vlk__parsed_child(doc, array, index)).start};
}

static bool has_tight_comma_before(const vlk_doc *doc, uint32_t array, uint32_t index)
{
    vlk__span gap = gap_before_element(doc, array, index);
    return gap.end - gap.start == 1;
}

static bool is_tight_row(const vlk_doc *doc, uint32_t array, size_t row_size)
{
    return row_size > LONGEST_SPACED_ROW && has_tight_comma_before(doc, array, 1);
}

static vlk_text digit_group_of(const vlk_doc *doc, uint64_t ref, char room[VLK_NUMBER_ROOM])
{
    vlk_text text =
        vlk__kind_of(doc, ref) == VLK_KIND_BARE ? vlk__text_in(doc, ref, room) : VLK_LITERAL("");
    return vlk__starts_with_digit_group(text) ? text : VLK_LITERAL("");
}

VLK_NOINLINE bool vlk__keeps_space_before(const vlk__writer *w, uint64_t element,
                                          vlk__location guess)
{
    const vlk_doc *doc = w->doc;
    char room[VLK_NUMBER_ROOM];
    if (w->convert_to == VLK_STYLE_VARKOR ||
        !vlk__text_starts(digit_group_of(doc, element, room), "0"))
        return false;
    uint32_t origin = vlk__origin(doc, element);
    vlk__location at = origin ? vlk__location_of(doc, origin, guess) : (vlk__location){0};
    return at.index == 0 || !has_tight_comma_before(doc, at.parent, at.index);
}

/* The parsed array that a Value was read as, or 0. */
static uint32_t origin_array(const vlk_doc *doc, uint64_t ref)
{
    uint32_t origin = vlk__origin(doc, ref);
    return origin && vlk__parsed_kind(doc, origin) == VLK_KIND_VALUES &&
                   vlk__kind_of(doc, ref) == VLK_KIND_VALUES
               ? origin
               : 0;
}

static VLK_NOINLINE bool has_rows(vlk__writer *w, uint64_t ref)
{
    return vlk__rows_of(w, ref).array != 0;
}

static VLK_NOINLINE bool stays_tight(const vlk__writer *w, uint64_t ref)
{
    uint32_t origin = w->in_row ? origin_array(w->doc, ref) : 0;
    return origin && is_tight_row(w->doc, origin, vlk__parsed_count(w->doc, origin));
}

/* Gives up at whatever needs a line break, and once the output is longer than `limit` bytes. */
static bool put_on_one_line(vlk__writer *w, uint64_t ref, size_t limit)
{
    const vlk_doc *doc = w->doc;
    vlk__kind kind = vlk__kind_of(doc, ref);
    if (vlk__is_scalar(kind)) {
        if (vlk__spans_lines(w, ref))
            return false;
        vlk__write_scalar(w, ref);
        return true;
    }
    if (w->depth == w->max_depth || (doc->has_trivia && vlk__has_comment_at_brackets(doc, ref)))
        return false;
    bool is_tight = stays_tight(w, ref);
    bool fits = true;
    w->depth++;
    vlk__put_byte(w, vlk__brackets_of(w, ref)[0]);
    for (size_t i = 0, count = vlk__count(doc, ref); fits && i < count; i++) {
        uint64_t child = vlk__child(doc, ref, i);
        if (i > 0 && kind == VLK_KIND_VALUES)
            vlk__put_byte(w, ',');
        if (i > 0 &&
            (!is_tight || vlk__keeps_space_before(w, child, vlk__guess_location(doc, ref, i))))
            vlk__put_byte(w, ' ');
        if (kind == VLK_KIND_PAIRS) {
            vlk__write_key(w, child);
            vlk__put_byte(w, ' ');
        }
        fits = !w->failed && vlk__written(w) <= limit &&
               !(doc->has_trivia && vlk__has_comment_around(doc, ref, i)) &&
               put_on_one_line(w, child, limit);
    }
    vlk__put_byte(w, vlk__brackets_of(w, ref)[1]);
    w->depth--;
    return fits && !has_rows(w, ref);
}

/* Writes a Value on one line of at most `columns`, or else nothing. */
static bool try_one_line(vlk__writer *w, uint64_t ref, size_t columns)
{
    size_t start = vlk__written(w);
    size_t max_size = w->max_size;
    /* A code point takes up to four bytes. What is taken back must not count against the limit. */
    size_t limit = columns < max_size / 4 ? start + 4 * columns : start + max_size;
    w->max_size = SIZE_MAX / 2;
    bool fits =
        put_on_one_line(w, ref, limit) && !w->failed &&
        (columns == SIZE_MAX || column_at(w->out->data + start, w->at, columns + 1) <= columns);
    w->max_size = max_size;
    if (!fits && !w->failed)
        w->at = w->out->data + start;
    return fits;
}

/* The same, but it leaves nothing written either way. */
static bool would_fit(vlk__writer *w, uint64_t ref, size_t columns)
{
    size_t start = vlk__written(w);
    bool fits = try_one_line(w, ref, columns);
    if (fits)
        w->at = w->out->data + start;
    return fits;
}

/* An element leaves a column for its comma. */
static size_t columns_for(const vlk__writer *w, uint64_t ref, size_t left)
{
    return left - (left > 0 && w->depth > 0 && !vlk__is_keyed(w->doc, ref));
}

bool vlk__pack_on_one_line(vlk__writer *w, uint64_t ref)
{
    if (w->depth == 0 && !vlk__fits_one_line(w, ref))
        return false;
    bool fits = try_one_line(w, ref, w->in_row ? SIZE_MAX : columns_for(w, ref, columns_left(w)));
    w->in_row = false;
    return fits;
}

/* ---- Rows ---- */

bool vlk__started_row(const vlk_doc *doc, uint32_t array, uint32_t index)
{
    vlk__span gap = gap_before_element(doc, array, index);
    return vlk__has_line_break(doc, gap.start, gap.end) ||
           vlk__has_comment(vlk__text_between(doc->text + gap.start, doc->text + gap.end));
}

/* Beyond ASCII, it takes a symbol: a block, a piece of a box or an emoji. */
static bool starts_with_mark(vlk_text text)
{
    int32_t first = vlk__character_at(text, 0).code_point;
    if (first >= 0x80)
        return utf8proc_category(first) == UTF8PROC_CATEGORY_SO;
    return first >= 0 && (unsigned)((first | 0x20) - 'a') >= 26 && (unsigned)(first - '0') >= 10;
}

/* Whether the elements of an array with one on each line are rows: all containers, or strings that
 * look like a picture rather than like a list of names. */
static VLK_NOINLINE bool are_rows_alone(const vlk__writer *w, uint32_t array)
{
    const vlk_doc *doc = w->doc;
    uint32_t count = vlk__parsed_count(doc, array);
    uint32_t containers = 0;
    uint32_t numbers = 0;
    size_t last_length = 0;
    bool same_length = true;
    bool has_mark = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t child = vlk__parsed_child(doc, array, i);
        if (!vlk__is_scalar(vlk__parsed_kind(doc, child))) {
            containers++;
        } else if (vlk__is_number_or_word(w, child)) {
            numbers++;
        } else {
            vlk_text text = vlk__parsed_text(doc, child);
            size_t length = column_at(text.data, text.data + text.size, SIZE_MAX);
            same_length &= i == 0 || length == last_length;
            has_mark |= starts_with_mark(text);
            last_length = length;
        }
    }
    return containers > 0 ? containers == count : numbers == 0 && (same_length || has_mark);
}

static bool were_elements_on_one_line(vlk__writer *w, uint32_t array)
{
    for (uint32_t i = 0; i < vlk__parsed_count(w->doc, array); i++) {
        uint32_t child = vlk__parsed_child(w->doc, array, i);
        bool is_bare = vlk__parsed_kind(w->doc, child) == VLK_KIND_BARE;
        if (!is_bare && !(vlk__was_on_one_line(w->doc, child) && would_fit(w, child, SIZE_MAX)))
            return false;
    }
    return true;
}

/* How the elements of a parsed array were spread over lines, whether or not those count as rows. */
static vlk__rows lines_of(const vlk_doc *doc, uint32_t array, uint32_t *lines)
{
    uint32_t count = vlk__parsed_count(doc, array);
    uint32_t first_size = count;
    uint32_t line_start = 0;
    bool is_regular = true;
    *lines = count > 0;
    for (uint32_t i = 1; i < count; i++) {
        if (!vlk__started_row(doc, array, i))
            continue;
        if (++*lines == 2)
            first_size = i;
        is_regular &= i - line_start == first_size;
        line_start = i;
    }
    is_regular &= *lines > 1 && count - line_start <= first_size;
    return (vlk__rows){array, is_regular ? first_size : 0, is_tight_row(doc, array, first_size)};
}

bool vlk__is_line_of_names(const vlk__writer *w, uint64_t ref)
{
    const vlk_doc *doc = w->doc;
    uint32_t array = origin_array(doc, ref);
    for (size_t i = 0, count = vlk__count(doc, ref); array && i < count; i++) {
        uint64_t child = vlk__child(doc, ref, i);
        char room[VLK_NUMBER_ROOM];
        if (!vlk__is_scalar(vlk__kind_of(doc, child)) || vlk__spans_lines(w, child) ||
            vlk__text_in(doc, child, room).size > LONGEST_FILLED_TEXT)
            return false;
    }
    uint32_t lines = 0;
    if (array)
        lines_of(doc, array, &lines);
    return lines == 1 && !are_rows_alone(w, array);
}

vlk__rows vlk__rows_of(vlk__writer *w, uint64_t ref)
{
    uint32_t array = origin_array(w->doc, ref);
    uint32_t lines = 0;
    if (!array || vlk__was_on_one_line(w->doc, array))
        return (vlk__rows){0};
    vlk__rows rows = lines_of(w->doc, array, &lines);
    bool are_rows = lines > 1 &&
                    (lines < vlk__parsed_count(w->doc, array) || are_rows_alone(w, array)) &&
                    were_elements_on_one_line(w, array);
    return are_rows ? rows : (vlk__rows){0};
}

bool vlk__has_room_in_row(vlk__writer *w, const vlk__rows *rows, size_t index, uint64_t element)
{
    if (rows->size > 0)
        return index % rows->size != 0;
    size_t left = columns_left(w);
    return left > 2 && would_fit(w, element, left - 2);
}

bool vlk__continues_row(vlk__writer *w, const vlk__rows *rows, size_t index, uint64_t element)
{
    if (index >= vlk__parsed_count(w->doc, rows->array))
        return vlk__has_room_in_row(w, rows, index, element);
    return index > 0 && !vlk__started_row(w->doc, rows->array, (uint32_t)index);
}

bool vlk__was_in_row(const vlk_doc *doc, uint64_t element)
{
    uint32_t origin = vlk__origin(doc, element);
    return origin && vlk__was_on_one_line(doc, origin);
}

/* Whether a list or an object was an element with one line to itself, among others. */
static bool had_own_line(const vlk_doc *doc, vlk__location at)
{
    if (!at.parent || vlk__parsed_kind(doc, at.parent) != VLK_KIND_VALUES)
        return false;
    uint32_t count = vlk__parsed_count(doc, at.parent);
    uint32_t node = count > 1 ? vlk__parsed_child(doc, at.parent, at.index) : 0;
    return node && !vlk__is_scalar(vlk__parsed_kind(doc, node)) &&
           vlk__was_on_one_line(doc, node) &&
           (at.index == 0 || vlk__started_row(doc, at.parent, at.index)) &&
           (at.index + 1 == count || vlk__started_row(doc, at.parent, at.index + 1));
}

VLK_NOINLINE bool vlk__was_own_row(const vlk_doc *doc, uint64_t element, vlk__location guess)
{
    uint32_t origin = vlk__origin(doc, element);
    return origin && !vlk__is_scalar(vlk__kind_of(doc, element)) &&
           had_own_line(doc, vlk__location_of(doc, origin, guess));
}

/* ---- For saving ---- */

/* A row of a matrix is one line at any length, but a record only where its neighbour shows that the
 * table has long lines. Something far longer than that neighbour is not of its kind. */
bool vlk__is_like_row(vlk__writer *w, uint64_t ref, vlk__location neighbour)
{
    if (!had_own_line(w->doc, neighbour))
        return false;
    uint32_t node = vlk__parsed_child(w->doc, neighbour.parent, neighbour.index);
    vlk__kind kind = vlk__parsed_kind(w->doc, node);
    vlk__span span = vlk__value_span(w->doc, node);
    return kind == vlk__kind_of(w->doc, ref) &&
           (kind == VLK_KIND_VALUES || !vlk__would_have_fitted(w, node)) &&
           would_fit(w, ref, 2 * (size_t)(span.end - span.start));
}

/* A grid has gained columns if its second row now starts where that of a wider one would. */
static uint32_t row_size_after_edits(const vlk_doc *doc, uint64_t ref, vlk__rows rows,
                                     uint32_t lines)
{
    size_t count = vlk__count(doc, ref);
    size_t size = count / lines;
    bool is_wider = size > rows.size && count % lines == 0 &&
                    vlk__origin(doc, vlk__child(doc, ref, size)) ==
                        vlk__parsed_child(doc, rows.array, rows.size);
    return is_wider ? (uint32_t)size : rows.size;
}

vlk__rows vlk__shared_lines_of(const vlk__writer *w, uint64_t ref)
{
    uint32_t array = vlk__origin(w->doc, ref);
    uint32_t lines = 0;
    vlk__rows rows = lines_of(w->doc, array, &lines);
    if (rows.size > 0)
        rows.size = row_size_after_edits(w->doc, ref, rows, lines);
    bool are_shared =
        lines < vlk__parsed_count(w->doc, array) && !vlk__was_on_one_line(w->doc, array);
    return are_shared ? rows : (vlk__rows){0};
}

bool vlk__space_would_draw_warning(const vlk_doc *doc, uint64_t ref)
{
    uint32_t array = origin_array(doc, ref);
    if (!array || vlk__parsed_count(doc, array) < 2 || !has_tight_comma_before(doc, array, 1))
        return false;
    for (size_t i = 0, count = vlk__count(doc, ref); i < count; i++) {
        char room[VLK_NUMBER_ROOM];
        if (digit_group_of(doc, vlk__child(doc, ref, i), room).size > 0)
            return true;
    }
    return false;
}

bool vlk__outgrew_packed_line(vlk__writer *w, uint64_t ref)
{
    uint32_t origin = vlk__origin(w->doc, ref);
    vlk__span span = vlk__value_span(w->doc, origin);
    size_t columns = columns_for(w, ref, columns_left(w));
    size_t start = vlk__written(w);
    bool is_matrix_row = vlk__kind_of(w->doc, ref) == VLK_KIND_VALUES &&
                         vlk__was_own_row(w->doc, ref, (vlk__location){0});
    if (is_matrix_row || !try_one_line(w, origin, columns))
        return false;
    bool was_formatted =
        vlk__text_equal(vlk__text_between(w->out->data + start, w->at),
                        vlk__text_between(w->source + span.start, w->source + span.end));
    w->at = w->out->data + start;
    return was_formatted && !would_fit(w, ref, columns);
}

bool vlk__would_have_fitted(vlk__writer *w, uint32_t node)
{
    const char *start = w->source + vlk__value_span(w->doc, node).start;
    size_t left = vlk__line_width(w) - column_at(w->source, start, vlk__line_width(w));
    return would_fit(w, node, columns_for(w, node, left));
}
