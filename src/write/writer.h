/* The writer's state, shared by its parts:
 *
 *   write.c            writing to memory or a stream
 *   output.c           room in the buffer, and failure
 *   spell.c            Keys, TrueValues and comments
 *   format.c           the layout of containers
 *   format_trivia.c    the layout of comments and blank lines
 *   format_fast.c      fast paths of the first
 *   format_fast_gap.c  and of the second
 *   pack.c             what the packed layout adds
 *   pack_detect.c      whether a file that is being saved is packed
 *   save.c             copying what was not edited */
#ifndef VLK_WRITE_WRITER_H
#define VLK_WRITE_WRITER_H

#include "scan/lanes.h"
#include "tree/style.h"
#include "tree/trivia.h"

#define VLK_KEEP_COMMENT "vlkfmt: keep"

enum {
    /* Beyond the room that was asked for: enough for punctuation, and for copying whole blocks. */
    VLK_WRITE_SLACK = 128,
    VLK_PACK_WIDTH = 100
};

/* A line starts with `base`, which is taken from the text that was read, and then `size` of `fill`.
 * Each level adds `step` of them. */
typedef struct vlk__indent {
    vlk__span base;
    uint32_t size;
    uint8_t step;
    char fill;
} vlk__indent;

/* What a save knows of the file's packing, from its caller and from pack_detect.c. */
typedef struct vlk__packing {
    uint16_t given_width;     /* 0 unless the caller has said that the file is packed */
    vlk__location last_place; /* its parent is 0 at first */
    bool last_is_packed;
    bool knows_file, file_is_packed;
} vlk__packing;

typedef struct vlk__writer {
    char *at, *limit;
    const vlk_doc *doc;
    vlk__indent margin;
    size_t depth, max_depth;
    bool crlf;
    bool last_comma; /* whether an array of several lines ends in one */
    bool keep_next;  /* a comment has asked for the next Value's layout to be left alone */
    bool formats;    /* or else saves */
    bool packs;
    bool in_row; /* the next Value stays on one line, however long */
    bool failed;
    vlk_style convert_to; /* VLK_STYLE_DEFAULT keeps every spelling */
    size_t width, max_size;
    vlk__packing packing;
    vlk_buffer *out;
    vlk_error *error;
    char *source; /* the text that was read, without terminators, once something has needed it */
} vlk__writer;

/* ---- output.c. After a failure, every further step does nothing. ---- */

bool vlk__grow_output(vlk__writer *w, size_t size);
VLK_COLD void vlk__write_failed(vlk__writer *w, uint64_t ref, vlk_code code, const char *format,
                                ...) VLK_PRINTF(4, 5);
VLK_COLD void vlk__write_too_deep(vlk__writer *w, uint64_t ref);
void vlk__end_output(vlk__writer *w);
bool vlk__need_source(vlk__writer *w);

VLK_INLINE bool vlk__room(vlk__writer *w, size_t size)
{
    return VLK_LIKELY(w->limit - w->at >= (ptrdiff_t)size) || vlk__grow_output(w, size);
}

VLK_INLINE void vlk__put_byte(vlk__writer *w, char byte)
{
    if (vlk__room(w, 1))
        *w->at++ = byte;
}

VLK_INLINE void vlk__put(vlk__writer *w, vlk_text text)
{
    if (vlk__room(w, text.size)) {
        char *out = w->at;
        w->at += text.size;
        memcpy(out, text.data, text.size);
    }
}

/* Copies from padded text, and may scribble over the slack after the copy. */
VLK_INLINE char *vlk__copy_padded(char *out, const char *padded, size_t size)
{
    memcpy(out, padded, 16);
    if (size > 16) {
        memcpy(out + 16, padded + 16, 16);
        if (size > 32)
            memcpy(out + 32, padded + 32, size - 32);
    }
    return out + size;
}

/* Writes a line break and `size` of `fill`, and may scribble over the slack after them. */
VLK_INLINE char *vlk__break_line(char *out, bool crlf, size_t size, char fill)
{
    *out = '\r';
    out += crlf;
    *out++ = '\n';
    memset(out, fill, 16);
    if (VLK_UNLIKELY(size > 16))
        memset(out, fill, size);
    return out + size;
}

void vlk__new_line(vlk__writer *w);
/* A line break without a margin. */
void vlk__end_line(vlk__writer *w);

VLK_INLINE size_t vlk__written(const vlk__writer *w)
{
    return (size_t)(w->at - w->out->data);
}

/* ---- spell.c ---- */

void vlk__write_key(vlk__writer *w, uint64_t ref);
void vlk__write_scalar(vlk__writer *w, uint64_t ref);
/* Whether the TrueValue will be written across a line break. */
bool vlk__spans_lines(const vlk__writer *w, uint64_t ref);
bool vlk__is_keep_comment(vlk_text comment);
/* `ref` is the Value that the comment belongs to. */
void vlk__write_comment(vlk__writer *w, uint64_t ref, vlk_text comment);
/* Rewrites the output from `start` on in the style and line ending asked for. */
void vlk__respell_output(vlk__writer *w, uint64_t ref, size_t start);

/* ---- format.c ---- */

void vlk__format_value(vlk__writer *w, uint64_t ref);
void vlk__format_container(vlk__writer *w, uint64_t ref);
/* By the default layout. */
bool vlk__fits_one_line(const vlk__writer *w, uint64_t ref);
/* The opener and the closer to write. */
const char *vlk__brackets_of(const vlk__writer *w, uint64_t ref);

/* For a writer that fills or packs its lines. */
VLK_INLINE size_t vlk__line_width(const vlk__writer *w)
{
    if (w->width)
        return w->width;
    return w->packing.given_width && !w->formats ? w->packing.given_width : VLK_PACK_WIDTH;
}

/* ---- format_trivia.c ---- */

/* Whether comments go with one child of a container, and whether they go with none. */
bool vlk__has_comment_around(const vlk_doc *doc, uint64_t container, size_t index);
bool vlk__has_comment_at_brackets(const vlk_doc *doc, uint64_t container);
/* Whether the Value has comments to go on the lines above it. */
bool vlk__has_comment_above(const vlk_doc *doc, uint64_t ref, vlk__location guess);
/* Writes those, and starts the Value's own line. `is_first` drops a blank line before them. */
void vlk__format_above(vlk__writer *w, uint64_t ref, vlk__location guess, bool is_first);
/* Returns whether what it wrote runs to the end of the line. */
bool vlk__format_after(vlk__writer *w, uint64_t ref, vlk__location guess);
/* These return whether they wrote anything. The detached headings are those that go before the
 * child at `index`, which may be one past the last. */
bool vlk__format_opener(vlk__writer *w, uint64_t ref);
bool vlk__format_headings(vlk__writer *w, uint64_t container, size_t index, bool is_first);
bool vlk__format_inside(vlk__writer *w, uint64_t ref, bool is_first);
/* Writes the blank line below a heading, unless the child `after`, or the closer if that is 0,
 * brings its own or needs none. */
void vlk__end_heading(vlk__writer *w, uint64_t container, uint64_t after);
/* Whether a container that became a TrueValue had comments between its brackets. */
bool vlk__has_displaced_comment(const vlk_doc *doc, uint64_t ref);
/* What stands before the root, and below its last line. */
void vlk__format_head(vlk__writer *w);
void vlk__format_below(vlk__writer *w);

/* ---- pack.c ---- */

/* Writes a container on one line and returns true, or writes nothing. */
bool vlk__pack_on_one_line(vlk__writer *w, uint64_t ref);
/* Whether a Value, or every element of an array, is a number, a bool or null. */
bool vlk__is_number_or_word(const vlk__writer *w, uint64_t ref);
bool vlk__holds_numbers(const vlk__writer *w, uint64_t array);
/* Whether an array holds short TrueValues that were read on one line, and are no picture. */
bool vlk__is_line_of_names(const vlk__writer *w, uint64_t ref);

/* The rows that an array was read in. */
typedef struct vlk__rows {
    uint32_t array; /* the parsed node, or 0 if there are no rows */
    uint32_t size;  /* of every row but the last, or 0 if they differ */
    bool is_tight;  /* no space follows a comma */
} vlk__rows;

vlk__rows vlk__rows_of(vlk__writer *w, uint64_t ref);
/* Whether an element goes on the line being written. The first follows the rows that were read as
 * far as they go; the second is for a new element. */
bool vlk__continues_row(vlk__writer *w, const vlk__rows *rows, size_t index, uint64_t element);
bool vlk__has_room_in_row(vlk__writer *w, const vlk__rows *rows, size_t index, uint64_t element);
bool vlk__was_in_row(const vlk_doc *doc, uint64_t element);
/* Whether a list or an object had one line to itself in a list of several elements. */
bool vlk__was_own_row(const vlk_doc *doc, uint64_t element, vlk__location guess);
/* For a row without spaces: whether this element needs one all the same, as 000 does after 1. */
bool vlk__keeps_space_before(const vlk__writer *w, uint64_t element, vlk__location guess);

/* Whether a new element goes on one line, however long, as its neighbour does. */
bool vlk__is_like_row(vlk__writer *w, uint64_t ref, vlk__location neighbour);
/* Whether a space after a new comma would make a number such as 1,200 stand out in this list. */
bool vlk__space_would_draw_warning(const vlk_doc *doc, uint64_t ref);
/* For an array that was read on several lines, some of them shared. Otherwise there are no rows. */
vlk__rows vlk__shared_lines_of(const vlk__writer *w, uint64_t ref);
/* Whether a container was on one line, just as packing puts it, and no longer fits there. */
bool vlk__outgrew_packed_line(vlk__writer *w, uint64_t ref);
/* Whether packing would have put a parsed container on the line where it starts. */
bool vlk__would_have_fitted(vlk__writer *w, uint32_t node);

/* Questions about the text that was read. */
bool vlk__has_line_break(const vlk_doc *doc, uint32_t start, uint32_t end);
bool vlk__was_on_one_line(const vlk_doc *doc, uint32_t node);
/* Whether a line break or a comment stood before an element other than the first. */
bool vlk__started_row(const vlk_doc *doc, uint32_t array, uint32_t index);

/* ---- pack_detect.c ---- */

/* Whether the text that was read is packed around this place. */
bool vlk__looks_packed(vlk__writer *w, vlk__location place);
/* Whether only the packed layout puts this parsed container, which may be 0, on one line. */
bool vlk__is_packed_line(const vlk_doc *doc, uint32_t container);

/* ---- format_fast.c ---- */

bool vlk__has_fast_path(const vlk__writer *w, uint64_t container);
void vlk__format_fast(vlk__writer *w, uint64_t container);

/* ---- format_fast_gap.c ---- */

/* Writes the trivia in a gap of a parsed container and, unless the closer is next, starts the next
 * item's line. Returns false, with nothing written, if they are not simple enough. */
bool vlk__format_simple_gap(vlk__writer *w, vlk__span gap, bool is_first, bool is_last);

/* ---- save.c ---- */

void vlk__save_value(vlk__writer *w, uint64_t ref);
void vlk__save_document(vlk__writer *w);

#endif
