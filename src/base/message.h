/* Putting errors and findings into words that are safe to print. */
#ifndef VLK_BASE_MESSAGE_H
#define VLK_BASE_MESSAGE_H

#include <valkor/valkor.h>

enum {
    VLK_REASON_SIZE = 320,
    VLK_HINT_SIZE = 224
};

/* Whether a code point could act on a terminal, or reorder or break the line it stands in. */
bool vlk__is_unprintable(int32_t code_point);

/* Copies text with what is unprintable spelled as \n, \x1B or \u202E. If that does not fit, "..."
 * stands for its end or, with `keep_end`, its start. Returns the size written. Escaping twice
 * changes nothing. `capacity` is at least 4. */
size_t vlk__escape(char *out, size_t capacity, vlk_text text, bool keep_end);

/* Some of a user's text, escaped and cut short for a message. It lives until the end of the
 * full expression: printf("%s", vlk__snippet(text).string). */
typedef struct vlk__snippet_text {
    char string[64];
} vlk__snippet_text;
vlk__snippet_text vlk__snippet(vlk_text text);

/* Joins the other fields of a finding, any of which may be NULL, into its message. What has to be
 * shortened is the file name or the path. */
void vlk__compose(char *out, size_t capacity, const vlk_finding *finding);

/* Escapes a finding, composes its message, counts it and hands it to the log. */
void vlk__log(vlk_log *log, const vlk_finding *finding);
/* Says that the cap on findings was hit, and what kind was left out. */
void vlk__log_left_out(vlk_log *log, const char *file, vlk_severity severity, size_t limit);

/* These fill `error`, unless it is NULL, and return false. `file` may be NULL. */
bool vlk__fail_with(vlk_error *error, const vlk_finding *finding);
bool vlk__fail(vlk_error *error, vlk_code code, const char *file, const char *format, ...)
    VLK_PRINTF(4, 5);
bool vlk__fail_memory(vlk_error *error, const char *file);

/* Sets `error`, unless it is NULL, to VLK_OK, and returns true. */
bool vlk__succeed(vlk_error *error);

/* Output in the manner of snprintf: `size` counts what did not fit as well. */
typedef struct vlk__sink {
    char *out;
    size_t capacity;
    size_t size;
} vlk__sink;
vlk__sink vlk__sink_start(char *out, size_t capacity);
void vlk__sink_put(vlk__sink *sink, const char *data, size_t size);

#endif
