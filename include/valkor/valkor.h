/* Valkor: read, explore, edit and write .vlk documents.
 *
 * Throughout this header:
 *  - Text is UTF-8, and so are file names.
 *  - Options may be NULL, and a zeroed options struct means the defaults. Start from a zeroed
 *    struct, so that its `reserved` fields stay zero.
 *  - A `vlk_error *` may be NULL.
 *  - A function that fills `char *out, size_t capacity` acts like snprintf: it ends the output with
 *    a NUL, and returns the size that the whole result needs without that NUL.
 *  - Enums may gain members.
 *  - Any number of threads may read one document, as long as none edits it. Writing it out
 *    allocates, so doing that on several at once needs an allocator that allows it, as malloc does.
 */
#ifndef VALKOR_VALKOR_H
#define VALKOR_VALKOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define VLK_VERSION "0.1.0"

#if defined(_WIN32) && defined(VLK_BUILDING_SHARED)
#define VLK_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define VLK_API __attribute__((visibility("default")))
#else
#define VLK_API
#endif

#if defined(__MINGW32__) && !defined(__clang__)
#define VLK_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define VLK_PRINTF(text, first) __attribute__((format(printf, text, first)))
#else
#define VLK_PRINTF(text, first)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the library that is linked, which may be later than VLK_VERSION. */
VLK_API const char *vlk_version(void);

/* ---- Text, errors and memory ---------------------------------------------------------------- */

typedef struct vlk_text {
    const char *data;
    size_t size;
} vlk_text;

/* A place in the text that was read. A line of 0 means that there is none. */
typedef struct vlk_position {
    uint32_t line;   /* from 1 */
    uint32_t column; /* from 1, in code points */
    size_t offset;   /* from 0, in bytes */
} vlk_position;

typedef enum vlk_code {
    VLK_OK,
    VLK_ERROR_SYNTAX,
    VLK_ERROR_ENCODING, /* invalid UTF-8, or a raw control character */
    VLK_ERROR_DUPLICATE_KEY,
    VLK_ERROR_TOO_DEEP,
    VLK_ERROR_TOO_LARGE,
    VLK_ERROR_MEMORY,
    VLK_ERROR_IO,
    VLK_ERROR_CHANGED,  /* the file changed after it was read */
    VLK_ERROR_FORM,     /* a Value was used as a form that it does not have */
    VLK_ERROR_MISSING,  /* no such key or index */
    VLK_ERROR_TYPE,     /* a TrueValue does not read as the type asked for */
    VLK_ERROR_RANGE,    /* a number does not fit, or an array has the wrong count */
    VLK_ERROR_STYLE,    /* the style or format asked for cannot hold this */
    VLK_ERROR_ARGUMENT, /* a mistake in the calling program, such as an invalid handle */
    VLK_ERROR_CONTENT,  /* valid text that the program or a check objects to */
    VLK_ERROR_DAMAGED,  /* a .vlkb file is not as it was written */
    VLK_ERROR_VERSION,  /* a .vlkb file is of a newer version */
    VLK_ERROR_CONFLICT  /* the two sides of a merge disagree */
} vlk_code;

typedef struct vlk_error {
    vlk_code code;
    uint32_t line, column; /* 0 when the error has no position */
    size_t offset;
    char message[768]; /* "FILE:LINE:COLUMN: error: reason (hint)", safe to print */
    void *reserved[4];
} vlk_error;

/* `resize` allocates when `block` is NULL, frees when `new_size` is 0, and otherwise acts like
 * realloc. Blocks must be aligned to 8 bytes. A zeroed allocator means malloc. */
typedef struct vlk_allocator {
    void *(*resize)(void *context, void *block, size_t old_size, size_t new_size);
    void *context;
} vlk_allocator;

/* An allocator that hands out parts of `memory`, keeps its own state there, and fails when that is
 * full. Any size and alignment will do. It needs no cleaning up, and serves one thread at a time.
 */
VLK_API vlk_allocator vlk_fixed_allocator(void *memory, size_t size);

/* Output in memory. Start from a zeroed one; writing to it again replaces its contents and reuses
 * its memory, which comes from the allocator of the first document written to it. */
typedef struct vlk_buffer {
    char *data; /* followed by a NUL */
    size_t size;
    size_t capacity;
    vlk_allocator allocator;
    void *reserved[2];
} vlk_buffer;

VLK_API void vlk_buffer_free(vlk_buffer *buffer);

/* ---- Documents ------------------------------------------------------------------------------ */

typedef struct vlk_doc vlk_doc;

typedef enum vlk_style {
    VLK_STYLE_DEFAULT, /* whatever the document has; standard for a new one */
    VLK_STYLE_STANDARD,
    VLK_STYLE_VARKOR
} vlk_style;

#define VLK_DEFAULT_MAX_DEPTH 512
#define VLK_DEFAULT_MAX_SIZE ((size_t)1 << 30)

typedef struct vlk_options {
    vlk_allocator allocator;
    const char *name; /* the FILE in messages; by default the path that was read */
    size_t max_depth; /* each level takes up to 200 bytes of stack */
    size_t max_size;  /* in bytes; values above 2 GiB count as 2 GiB */
    vlk_style style;  /* for new Values; by default that of the text */
    bool refuse_duplicates;
    void *reserved[6];
} vlk_options;

/* These return NULL on failure. They read text and .vlkb alike, and copy it; no file stays open. */
VLK_API vlk_doc *vlk_doc_new(const vlk_options *options);
VLK_API vlk_doc *vlk_read(const void *text, size_t size, const vlk_options *options,
                          vlk_error *error);
VLK_API vlk_doc *vlk_read_file(const char *path, const vlk_options *options, vlk_error *error);
VLK_API vlk_doc *vlk_read_stream(FILE *stream, const vlk_options *options, vlk_error *error);
VLK_API void vlk_doc_free(vlk_doc *doc);

/* The style that new and copied Values follow. Setting it leaves existing Values as they are. */
VLK_API vlk_style vlk_doc_style(const vlk_doc *doc);
VLK_API void vlk_doc_set_style(vlk_doc *doc, vlk_style style);

/* The first edit that failed, or NULL. Writing fails with this error until it is cleared. */
VLK_API const vlk_error *vlk_doc_error(const vlk_doc *doc);
VLK_API void vlk_doc_clear_error(vlk_doc *doc);

/* ---- Looking at Values ---------------------------------------------------------------------- */

/* A handle. It follows its Value through every edit, and turns invalid when the Value is removed.
 * Every call accepts an invalid handle and fails, so a chain is checked once, at its end. Its
 * fields are private. */
typedef struct vlk_value {
    vlk_doc *doc;
    uint64_t ref;
} vlk_value;

typedef enum vlk_form {
    VLK_NO_FORM, /* a new Value, or `{}`: it reads as an empty container of both kinds */
    VLK_TRUE_VALUE,
    VLK_VALUE_ARRAY,
    VLK_PAIR_ARRAY
} vlk_form;

typedef enum vlk_type {
    VLK_BOOL,
    VLK_INT8,
    VLK_INT16,
    VLK_INT32,
    VLK_INT64,
    VLK_UINT8,
    VLK_UINT16,
    VLK_UINT32,
    VLK_UINT64,
    VLK_FLOAT,
    VLK_DOUBLE
} vlk_type;

VLK_API vlk_value vlk_root(const vlk_doc *doc);
VLK_API bool vlk_valid(vlk_value value);
VLK_API bool vlk_same(vlk_value a, vlk_value b);  /* two handles to one Value */
VLK_API bool vlk_equal(vlk_value a, vlk_value b); /* equal text, nullness, keys and order */
VLK_API vlk_form vlk_form_of(vlk_value value);

/* Lookups never add anything. Pairs have an index too, and a key finds its first Pair. */
VLK_API size_t vlk_size(vlk_value container);
VLK_API vlk_value vlk_at(vlk_value container, size_t index);
VLK_API vlk_value vlk_find(vlk_value pairs, const char *key);
VLK_API vlk_value vlk_find_text(vlk_value pairs, vlk_text key);
/* `path` is `{}{Container}{Strings}[4]` or `Container.Strings[4]`, and starts at `from`. */
VLK_API vlk_value vlk_find_path(vlk_value from, const char *path);
VLK_API vlk_value vlk_parent(vlk_value value);
VLK_API size_t vlk_index(vlk_value value); /* its place in its parent; 0 if it has none */
VLK_API size_t vlk_path(vlk_value value, char *out, size_t capacity);

/* Where the Value, or its key, stood in the text that was read. */
VLK_API vlk_position vlk_locate(vlk_value value);
VLK_API vlk_position vlk_locate_key(vlk_value value);

/* Text is NUL-terminated, and lives until its Value changes or the document is freed. Where there
 * is no key, or no TrueValue, the result is the empty text. */
VLK_API vlk_text vlk_name(vlk_value value);
VLK_API vlk_text vlk_get_text(vlk_value value);
VLK_API bool vlk_is_quoted(vlk_value value);
VLK_API bool vlk_is_null(vlk_value value);

/* Reads one TrueValue, or a ValueArray of exactly `count`, as `type`. A failure leaves `out`
 * untouched. */
VLK_API vlk_code vlk_get(vlk_value value, vlk_type type, void *out);
VLK_API vlk_code vlk_get_array(vlk_value array, vlk_type type, void *out, size_t count);

/* ---- Editing -------------------------------------------------------------------------------- */

/* An edit that fails changes nothing, and is remembered: see vlk_doc_error. A Value without a form
 * takes the form of its first use. A setter keeps a spelling that already means the same. */

VLK_API bool vlk_set_int(vlk_value value, int64_t number);
VLK_API bool vlk_set_uint(vlk_value value, uint64_t number);
VLK_API bool vlk_set_float(vlk_value value, float number);
VLK_API bool vlk_set_double(vlk_value value, double number);
VLK_API bool vlk_set_bool(vlk_value value, bool truth);
VLK_API bool vlk_set_string(vlk_value value, const char *string);
VLK_API bool vlk_set_text(vlk_value value, vlk_text text);
VLK_API bool vlk_set_null(vlk_value value);
/* Sets one TrueValue, or a whole ValueArray, from C values of `type`. */
VLK_API bool vlk_set(vlk_value value, vlk_type type, const void *from);
VLK_API bool vlk_set_array(vlk_value array, vlk_type type, const void *from, size_t count);

/* Finds the Pair with this key, or adds it at the end. */
VLK_API vlk_value vlk_pair(vlk_value pairs, const char *key);
VLK_API vlk_value vlk_pair_text(vlk_value pairs, vlk_text key);
VLK_API vlk_value vlk_push(vlk_value array);
/* Adds a Value that will have this index. `key` is NULL for a ValueArray, and new otherwise. */
VLK_API vlk_value vlk_insert(vlk_value container, size_t index, const char *key);
/* Gives a ValueArray `count` elements, adding or removing at its end. */
VLK_API bool vlk_resize(vlk_value array, size_t count);
/* Turns a Value without a form, or an empty ValueArray, into nested arrays of these sizes. */
VLK_API bool vlk_shape(vlk_value value, size_t dimensions, const size_t *sizes);

VLK_API bool vlk_pop(vlk_value container);
VLK_API bool vlk_remove(vlk_value value);
/* Removes every Pair with this key. With none to remove it returns false, as a failed lookup. */
VLK_API bool vlk_remove_key(vlk_value pairs, const char *key);
/* Takes away the form and the contents. The key, the place and the comments stay. */
VLK_API bool vlk_reset(vlk_value value);

VLK_API bool vlk_rename(vlk_value value, const char *key);
/* Moves a Value, with its comments, within its document, so that it has this index in `container`.
 * With a NULL `key`, a Pair keeps its own unless `container` is a ValueArray. */
VLK_API bool vlk_move(vlk_value value, vlk_value container, size_t index, const char *key);
/* Replaces `to`, whatever its form, with a deep copy of `from`, which may be in any document. The
 * comments of `from` come along; `to` keeps its own in the places where `from` has none. */
VLK_API bool vlk_copy(vlk_value to, vlk_value from);

/* Records the program's own failure to edit this Value, like any failed edit. Returns false. */
VLK_API bool vlk_fail_edit(vlk_value value, const char *reason);

typedef struct vlk_update_options {
    /* Keys that identify elements, ahead of id, uuid, guid, iid, uid and name. It ends in NULL. */
    const char *const *id_keys;
    /* Pairs that `from` lacks stay, and so does the order of Pairs. New ones go at the end. */
    bool keep_missing;
    /* Only removes, adds and reorders the children of `to`, for a program that then writes each one
     * itself. Those that stay are not changed, and new ones have no form. */
    bool arrange_only;
    void *reserved[6];
} vlk_update_options;

/* Makes `to` equal to `from`, which may be in any document, with the fewest edits. All that stays
 * keeps its comments, its layout, its handles, and a spelling that means the same. A failure
 * changes nothing; like any failed edit, it stops the document from being saved. */
VLK_API bool vlk_update(vlk_value to, vlk_value from, const vlk_update_options *options,
                        vlk_error *error);

typedef enum vlk_comment_place {
    VLK_COMMENT_ABOVE,
    VLK_COMMENT_AFTER,  /* on the line where the Value ends */
    VLK_COMMENT_INSIDE, /* in a container, after its last item */
    VLK_COMMENT_BELOW,  /* at the end of the document; only the root has this */
    VLK_COMMENT_OPENER  /* after a container's opening bracket, with no item on that line */
} vlk_comment_place;

/* The comments in one place, without their marks and with LF between them. */
VLK_API size_t vlk_get_comment(vlk_value value, vlk_comment_place place, char *out,
                               size_t capacity);
/* Replaces them with one `//` comment for each line of `text`, or with none for NULL or "". A
 * comment after a Value or an opening bracket has one line only. */
VLK_API bool vlk_set_comment(vlk_value value, vlk_comment_place place, const char *text);

/* ---- Findings ------------------------------------------------------------------------------- */

typedef enum vlk_severity {
    VLK_SEVERITY_ERROR,
    VLK_SEVERITY_WARNING
} vlk_severity;

/* One logged error or warning. It lives for the length of the callback. No string is NULL, and all
 * but `file` are safe to print. The library owns this struct, and may add fields at its end. */
typedef struct vlk_finding {
    vlk_code code;
    vlk_severity severity;
    const char *rule; /* a stable name, such as "missing-key" */
    const char *file; /* as it was given */
    vlk_position position;
    const char *path;    /* of the Value, or "" for a fault in the text */
    const char *reason;  /* what was found */
    const char *hint;    /* what to write instead, or "" */
    const char *message; /* all of the above on one line */
} vlk_finding;

/* A zeroed log only counts. Where a log is NULL, messages go to stderr. */
typedef struct vlk_log {
    void (*callback)(void *context, const vlk_finding *finding);
    void *context;
    size_t count; /* errors so far */
    size_t warnings;
    void *reserved[4];
} vlk_log;

/* Draws the line of `text` that holds `offset`, and under it a caret: two lines, each ending in LF
 * and safe to print. A long line is cut around the caret; 1024 bytes always hold the result. */
VLK_API size_t vlk_excerpt(const void *text, size_t size, size_t offset, char *out,
                           size_t capacity);

typedef struct vlk_check_options {
    vlk_options read;
    vlk_style dialect;   /* VLK_STYLE_VARKOR: also report what the Varkor engine would refuse */
    size_t max_findings; /* 100 by default; one more finding then says that the rest is left out */
    /* The rules whose warnings are left out, ending with NULL. Errors cannot be left out. */
    const char *const *ignore;
    void *reserved[3];
} vlk_check_options;

/* Logs every error and warning in the text, in reading order, and returns whether it had no error.
 * A `doc` that is not NULL receives the document, or NULL if vlk_read would have failed or a
 * .vlkb file is damaged. */
VLK_API bool vlk_check(const void *text, size_t size, const vlk_check_options *options,
                       vlk_log *log, vlk_doc **doc);

/* ---- The Explorer --------------------------------------------------------------------------- */

/* A handle whose failed steps are logged, once per chain, with path and position. It never changes
 * the document, and allocates only to give the text of a number or blob in a .vlkb file. Its fields
 * are private. */
typedef struct vlk_explorer {
    const vlk_doc *doc;
    vlk_log *log;
    uint64_t ref;
} vlk_explorer;

VLK_API vlk_explorer vlk_explore(const vlk_doc *doc, vlk_log *log);
VLK_API vlk_explorer vlk_explore_value(vlk_value value, vlk_log *log);
VLK_API vlk_value vlk_ex_value(vlk_explorer explorer);
VLK_API bool vlk_ex_valid(vlk_explorer explorer);

/* Required steps. */
VLK_API vlk_explorer vlk_ex_key(vlk_explorer pairs, const char *key);
VLK_API vlk_explorer vlk_ex_at(vlk_explorer container, size_t index);
VLK_API vlk_explorer vlk_ex_path(vlk_explorer from, const char *path);
/* Optional steps: what is absent silences its whole chain; a wrong form is still logged. */
VLK_API vlk_explorer vlk_ex_try(vlk_explorer pairs, const char *key);
VLK_API vlk_explorer vlk_ex_try_at(vlk_explorer container, size_t index);
VLK_API vlk_explorer vlk_ex_try_path(vlk_explorer from, const char *path);

/* A walk over a container's items, which is quicker than asking for each index:
 *
 *     vlk_cursor cursor = vlk_ex_items(container);
 *     for (vlk_explorer item; vlk_ex_next(&cursor, &item);)
 *
 * The document may be edited meanwhile: the walk goes on with the item that was next, or if that
 * has left the container, with the one in its place. Its fields are private. */
typedef struct vlk_cursor {
    vlk_explorer container;
    uint64_t at, end, step;
} vlk_cursor;

/* A TrueValue is logged, and has no items. */
VLK_API vlk_cursor vlk_ex_items(vlk_explorer container);
/* Returns false after the last item, and leaves `item` untouched. */
VLK_API bool vlk_ex_next(vlk_cursor *cursor, vlk_explorer *item);

/* Questions, which never log. */
VLK_API vlk_form vlk_ex_form(vlk_explorer explorer);
VLK_API vlk_text vlk_ex_name(vlk_explorer explorer);
VLK_API bool vlk_ex_quoted(vlk_explorer explorer);
VLK_API bool vlk_ex_null(vlk_explorer explorer);

/* Readers. On failure they log, and return the fallback, 0 or the empty text. */
VLK_API size_t vlk_ex_size(vlk_explorer container);
VLK_API vlk_text vlk_ex_text(vlk_explorer explorer);
VLK_API const char *vlk_ex_string(vlk_explorer explorer, const char *fallback);
VLK_API bool vlk_ex_bool(vlk_explorer explorer, bool fallback);
VLK_API int64_t vlk_ex_int(vlk_explorer explorer, int64_t fallback);
VLK_API uint64_t vlk_ex_uint(vlk_explorer explorer, uint64_t fallback);
VLK_API float vlk_ex_float(vlk_explorer explorer, float fallback);
VLK_API double vlk_ex_double(vlk_explorer explorer, double fallback);
/* As vlk_get and vlk_get_array, for every width. A failure leaves `out` untouched. */
VLK_API bool vlk_ex_get(vlk_explorer explorer, vlk_type type, void *out);
VLK_API bool vlk_ex_array(vlk_explorer array, vlk_type type, void *out, size_t count);

typedef struct vlk_report_options {
    vlk_code code; /* VLK_ERROR_CONTENT by default */
    vlk_severity severity;
    const char *rule; /* "content" by default */
    const char *hint;
    bool at_key; /* point at the key rather than the Value */
    void *reserved[4];
} vlk_report_options;

/* Logs the program's own complaint about a Value. An invalid Explorer stays silent. */
VLK_API void vlk_ex_report(vlk_explorer explorer, const char *format, ...) VLK_PRINTF(2, 3);
VLK_API void vlk_ex_report_as(vlk_explorer explorer, const vlk_report_options *options,
                              const char *format, ...) VLK_PRINTF(3, 4);

/* ---- Writing -------------------------------------------------------------------------------- */

typedef enum vlk_eol {
    VLK_EOL_DEFAULT, /* that of the first line */
    VLK_EOL_LF,
    VLK_EOL_CRLF
} vlk_eol;

typedef enum vlk_encoding {
    VLK_ENCODING_DEFAULT, /* text, unless vlk_write_file is given a path that ends in .vlkb */
    VLK_ENCODING_TEXT,
    VLK_ENCODING_BINARY /* .vlkb, where the options for layout play no part */
} vlk_encoding;

/* By default a save changes only what was edited. Each of the first five options, and `pack`, lays
 * the whole document out afresh. */
typedef struct vlk_write_options {
    bool format;
    vlk_style style; /* converts */
    vlk_eol eol;
    unsigned indent; /* spaces per level, up to 16; 2 by default */
    unsigned width;  /* fills long arrays of TrueValues up to this column */
    /* Refuse to replace a file that changed since the document was read from it or saved to it. */
    bool refuse_changed;
    size_t max_depth;
    size_t max_size;
    vlk_encoding encoding;
    void *reserved[4];
    /* Puts each container that fits in `width`, then 100 by default, on one line. */
    bool pack;
    /* Tells a save that the file is kept packed up to this column, so that new Values are too. */
    uint16_t pack_width;
} vlk_write_options;

VLK_API bool vlk_write(const vlk_doc *doc, vlk_buffer *out, const vlk_write_options *options,
                       vlk_error *error);
VLK_API bool vlk_write_stream(const vlk_doc *doc, FILE *stream, const vlk_write_options *options,
                              vlk_error *error);
/* Replaces the file atomically: a failed save leaves the old one whole. */
VLK_API bool vlk_write_file(vlk_doc *doc, const char *path, const vlk_write_options *options,
                            vlk_error *error);
/* Formats one Value alone: no key, no comments around it, no newline at the end. */
VLK_API bool vlk_write_value(vlk_value value, vlk_buffer *out, const vlk_write_options *options,
                             vlk_error *error);

/* ---- The binary form ------------------------------------------------------------------------ */

/* A .vlkb file holds no text for its numbers and blobs. That is made when first asked for, which is
 * the one case where looking at a document allocates. Many threads may still look at once. If
 * memory runs out the text is empty, and the Explorer logs that, or else vlk_doc_error has it. */

typedef enum vlk_trust {
    VLK_VERIFIED, /* all that is read is checked first, so the bytes may come from anywhere */
    VLK_TRUSTED   /* only the header is checked; damage is undefined behaviour */
} vlk_trust;

/* Explores a .vlkb file where it is, in a buffer or mapped. The bytes must stay, unchanged, until
 * the document is freed. Every edit fails. */
VLK_API vlk_doc *vlk_open(const void *bytes, size_t size, vlk_trust trust,
                          const vlk_options *options, vlk_error *error);

/* Points to the `*count` numbers of a packed array, row after row if it has rows, or to the bytes
 * of a blob. They live as long as the document. NULL for any other Value, after any edit, and where
 * the host could not read them in place; vlk_get_array and vlk_get_blob work everywhere. */
VLK_API const void *vlk_get_packed(vlk_value value, vlk_type *type, size_t *count);

/* A blob is the string "base64:..." in text, and plain bytes in a .vlkb file. Getting one sets
 * `*size`, and fills `out` unless that is NULL; too little capacity is VLK_ERROR_RANGE. */
VLK_API bool vlk_set_blob(vlk_value value, const void *bytes, size_t size);
VLK_API vlk_code vlk_get_blob(vlk_value value, void *out, size_t capacity, size_t *size);

/* ---- Tokens --------------------------------------------------------------------------------- */

typedef enum vlk_token_kind {
    VLK_TOKEN_END,
    VLK_TOKEN_WHITESPACE,
    VLK_TOKEN_COMMENT,
    VLK_TOKEN_KEY,
    VLK_TOKEN_TRUE_VALUE,
    VLK_TOKEN_OPEN_BRACE,
    VLK_TOKEN_CLOSE_BRACE,
    VLK_TOKEN_OPEN_BRACKET,
    VLK_TOKEN_CLOSE_BRACKET,
    VLK_TOKEN_COMMA,
    VLK_TOKEN_INVALID
} vlk_token_kind;

typedef struct vlk_token {
    vlk_token_kind kind;
    vlk_text text; /* as spelled, within the caller's text, and so without a NUL */
    vlk_position position;
    void *reserved[2];
} vlk_token;

/* Its fields are private. */
typedef struct vlk_tokenizer {
    vlk_text text;
    vlk_position position;
    void *reserved[4];
} vlk_tokenizer;

/* The text is not copied. Its tokens cover all of it but a leading byte order mark. */
VLK_API vlk_tokenizer vlk_tokenize(const void *text, size_t size);
/* Returns false at the end. An invalid token fills `error`, and the stream goes on after it. */
VLK_API bool vlk_next_token(vlk_tokenizer *tokenizer, vlk_token *token, vlk_error *error);

#include "inline.h"

#ifdef __cplusplus
}
#endif

#endif
