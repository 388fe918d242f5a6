/* Escaping text for messages, composing them, and handing them to a log or an error. */
#include "base/message.h"

#include "base/text.h"

#include <stdarg.h>
#include <utf8proc.h>

enum {
    SPELLED_SIZE = 8,
    LOGGED_REASON_SIZE = 1024,
    LOGGED_PATH_SIZE = 512,
    LOGGED_MESSAGE_SIZE = 2048
};

bool vlk__is_unprintable(int32_t code_point)
{
    return code_point < 0x20 || (code_point >= 0x7F && code_point <= 0x9F) ||
           code_point == 0x061C || code_point == 0x200E || code_point == 0x200F ||
           (code_point >= 0x2028 && code_point <= 0x202E) ||
           (code_point >= 0x2066 && code_point <= 0x2069);
}

/* Spells the first character of `rest` for printing, and steps past it. */
static size_t spell_printable(vlk_text *rest, char out[SPELLED_SIZE])
{
    int32_t code_point = 0;
    utf8proc_ssize_t taken = utf8proc_iterate((const uint8_t *)rest->data,
                                              rest->size < 4 ? (int)rest->size : 4, &code_point);
    int size = (int)taken;
    if (taken < 0) {
        taken = 1;
        size = snprintf(out, SPELLED_SIZE, "\\x%02X", (unsigned)(uint8_t)rest->data[0]);
    } else if (code_point == '\n' || code_point == '\r' || code_point == '\t') {
        size = snprintf(out, SPELLED_SIZE, "\\%c", "tnvfr"[code_point - '\t']);
    } else if (vlk__is_unprintable(code_point)) {
        size = snprintf(out, SPELLED_SIZE, code_point < 0x80 ? "\\x%02X" : "\\u%04X",
                        (unsigned)code_point);
    } else {
        memcpy(out, rest->data, (size_t)taken);
    }
    rest->data += taken;
    rest->size -= (size_t)taken;
    return (size_t)size;
}

/* Counts no further than just past `limit`, so that enormous text costs nothing. */
static size_t printable_size(vlk_text text, size_t limit)
{
    char spelled[SPELLED_SIZE];
    size_t size = 0;
    while (text.size > 0 && size <= limit)
        size += spell_printable(&text, spelled);
    return size;
}

static vlk_text printable_ending(vlk_text text, size_t room)
{
    if (text.size > room)
        text = (vlk_text){text.data + text.size - room, room};
    for (int i = 0; i < 3 && text.size > 0 && vlk__is_continuation(text.data[0]); i++)
        text = (vlk_text){text.data + 1, text.size - 1};
    char spelled[SPELLED_SIZE];
    for (size_t size = printable_size(text, SIZE_MAX - SPELLED_SIZE); size > room;)
        size -= spell_printable(&text, spelled);
    return text;
}

size_t vlk__escape(char *out, size_t capacity, vlk_text text, bool keep_end)
{
    size_t room = capacity - 1;
    size_t size = 0;
    bool cut = printable_size(text, room) > room;
    if (cut && keep_end) {
        memcpy(out, "...", 4);
        size = 3;
        text = printable_ending(text, room - 3);
    } else if (cut) {
        room -= 3;
    }
    while (text.size > 0) {
        char spelled[SPELLED_SIZE];
        size_t spelled_size = spell_printable(&text, spelled);
        if (spelled_size > room - size)
            break;
        memcpy(out + size, spelled, spelled_size);
        size += spelled_size;
    }
    if (cut && !keep_end) {
        memcpy(out + size, "...", 4);
        size += 3;
    }
    out[size] = '\0';
    return size;
}

vlk__snippet_text vlk__snippet(vlk_text text)
{
    vlk__snippet_text snippet;
    vlk__escape(snippet.string, sizeof snippet.string, text, false);
    return snippet;
}

vlk__sink vlk__sink_start(char *out, size_t capacity)
{
    if (out && capacity > 0)
        out[0] = '\0';
    return (vlk__sink){out, out ? capacity : 0, 0};
}

void vlk__sink_put(vlk__sink *sink, const char *data, size_t size)
{
    if (sink->size + 1 < sink->capacity && size > 0) {
        size_t room = sink->capacity - 1 - sink->size;
        size_t fitting = size < room ? size : room;
        memcpy(sink->out + sink->size, data, fitting);
        sink->out[sink->size + fitting] = '\0';
    }
    sink->size += size;
}

static void put_escaped(vlk__sink *sink, vlk_text text, size_t most, bool keep_end)
{
    if (sink->size + 4 > sink->capacity)
        return;
    size_t room = sink->capacity - sink->size;
    if (most < room)
        room = most < 3 ? 4 : most + 1;
    sink->size += vlk__escape(sink->out + sink->size, room, text, keep_end);
}

/* "{}{A} did not contain ..." is one sentence; any other reason follows its path after a colon. */
static vlk_text path_separator(vlk_text reason)
{
    bool continues = vlk__text_starts(reason, "did not ") || vlk__text_starts(reason, "is ") ||
                     vlk__text_starts(reason, "has ");
    return continues ? VLK_LITERAL(" ") : VLK_LITERAL(": ");
}

void vlk__compose(char *out, size_t capacity, const vlk_finding *finding)
{
    vlk_text file = vlk__text(finding->file);
    vlk_text path = vlk__text(finding->path);
    vlk_text reason = vlk__text(finding->reason);
    vlk_text hint = vlk__text(finding->hint);

    char place[32] = "";
    if (finding->position.line > 0)
        (void)snprintf(place, sizeof place, "%s%lu:%lu", file.size > 0 ? ":" : "",
                       (unsigned long)finding->position.line,
                       (unsigned long)finding->position.column);
    char head[48];
    (void)snprintf(head, sizeof head, "%s%s%s: ", place, file.size > 0 || place[0] ? ": " : "",
                   finding->severity == VLK_SEVERITY_WARNING ? "warning" : "error");

    size_t fixed = strlen(head) + printable_size(reason, capacity) +
                   printable_size(hint, capacity) + sizeof ":  ()...";
    size_t spare = fixed + 64 < capacity ? capacity - fixed : 64;
    size_t path_size = printable_size(path, spare);
    size_t file_room = spare - (path_size < spare / 2 ? path_size : spare / 2);

    vlk__sink sink = vlk__sink_start(out, capacity);
    put_escaped(&sink, file, file_room, true);
    size_t path_room = spare - sink.size;
    vlk__sink_put(&sink, head, strlen(head));
    if (path.size > 0) {
        put_escaped(&sink, path, path_room, true);
        vlk_text separator = path_separator(reason);
        vlk__sink_put(&sink, separator.data, separator.size);
    }
    put_escaped(&sink, reason, capacity, false);
    if (hint.size > 0) {
        vlk__sink_put(&sink, " (", 2);
        put_escaped(&sink, hint, capacity, false);
        vlk__sink_put(&sink, ")", 1);
    }
}

void vlk__log(vlk_log *log, const vlk_finding *finding)
{
    if (log) {
        *(finding->severity == VLK_SEVERITY_WARNING ? &log->warnings : &log->count) += 1;
        if (!log->callback)
            return;
    }
    char path[LOGGED_PATH_SIZE];
    char reason[LOGGED_REASON_SIZE];
    char hint[2 * VLK_HINT_SIZE];
    char message[LOGGED_MESSAGE_SIZE];
    vlk__escape(path, sizeof path, vlk__text(finding->path), true);
    vlk__escape(reason, sizeof reason, vlk__text(finding->reason), false);
    vlk__escape(hint, sizeof hint, vlk__text(finding->hint), false);

    vlk_finding escaped = *finding;
    escaped.rule = finding->rule ? finding->rule : "";
    escaped.file = finding->file ? finding->file : "";
    escaped.path = path;
    escaped.reason = reason;
    escaped.hint = hint;
    escaped.message = message;
    vlk__compose(message, sizeof message, &escaped);
    if (log)
        log->callback(log->context, &escaped);
    else
        (void)fprintf(stderr, "%s\n", message);
}

void vlk__log_left_out(vlk_log *log, const char *file, vlk_severity severity, size_t limit)
{
    char reason[96];
    (void)snprintf(reason, sizeof reason, "further %s are left out after %zu finding%s",
                   severity == VLK_SEVERITY_ERROR ? "errors" : "warnings", limit,
                   limit == 1 ? "" : "s");
    vlk__log(log, &(vlk_finding){.code = VLK_ERROR_TOO_LARGE,
                                 .severity = severity,
                                 .rule = "too-many-findings",
                                 .file = file,
                                 .reason = reason,
                                 .hint = "fix these, and check again"});
}

bool vlk__fail_with(vlk_error *error, const vlk_finding *finding)
{
    if (error) {
        *error = (vlk_error){.code = finding->code,
                             .line = finding->position.line,
                             .column = finding->position.column,
                             .offset = finding->position.offset};
        vlk__compose(error->message, sizeof error->message, finding);
    }
    return false;
}

bool vlk__fail(vlk_error *error, vlk_code code, const char *file, const char *format, ...)
{
    char reason[VLK_REASON_SIZE + VLK_HINT_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return vlk__fail_with(error, &(vlk_finding){.code = code, .file = file, .reason = reason});
}

bool vlk__fail_memory(vlk_error *error, const char *file)
{
    return vlk__fail(error, VLK_ERROR_MEMORY, file, "out of memory");
}

bool vlk__succeed(vlk_error *error)
{
    if (error) {
        error->code = VLK_OK;
        error->line = error->column = 0;
        error->offset = 0;
        error->message[0] = '\0';
    }
    return true;
}
