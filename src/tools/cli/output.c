/* Buffers a tool's output, escapes it for terminals, and keeps its exit status. */
#include "tools/cli/output.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "tools/cli/system.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <utf8proc.h>

static const char *name_of_tool = "";
static tool_output blank_output;
static int stdout_failure; /* an errno value */
static bool runner_reads_stderr;

static tool_printer printer_for(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");
    bool terminal = system_is_terminal(stream);
    bool wanted = terminal && !(no_colour && no_colour[0]);
    return (tool_printer){.terminal = terminal, .colour = wanted && system_enable_colour(stream)};
}

tool_output tool_start(const char *name, int *argc, char ***argv)
{
    name_of_tool = name;
    system_start(argc, argv);
    blank_output = (tool_output){.out = printer_for(stdout), .err = printer_for(stderr)};
    return blank_output;
}

const char *tool_name(void)
{
    return name_of_tool;
}

void tool_rename(const char *name)
{
    name_of_tool = name;
}

void tool_guard_workflow_commands(void)
{
    runner_reads_stderr = true;
}

tool_output output_new(void)
{
    return blank_output;
}

void output_raise(tool_output *output, tool_status status)
{
    if (status > output->status)
        output->status = status;
}

static void record_stdout_result(bool written)
{
    if (!written && !stdout_failure)
        stdout_failure = errno ? errno : EIO;
}

static void say_out_of_memory(void)
{
    (void)fprintf(stderr, "%s: error: out of memory\n", name_of_tool);
}

/* GitHub's runner obeys a line that starts with :: or holds ##[, on either stream. */
static void write_stderr(vlk_text text)
{
    size_t written = 0;
    for (size_t i = 0; runner_reads_stderr && i < text.size; i++) {
        vlk_text rest = {text.data + i, text.size - i};
        if (vlk__text_starts(rest, "::") || vlk__text_starts(rest, "##[")) {
            (void)fwrite(text.data + written, 1, i - written, stderr);
            (void)fprintf(stderr, "\\x%02X", (unsigned char)text.data[i]);
            written = i + 1;
        }
    }
    (void)fwrite(text.data + written, 1, text.size - written, stderr);
}

bool output_flush(tool_output *output)
{
    vlk_buffer *out = &output->out.text;
    vlk_buffer *err = &output->err.text;
    if (output->out.out_of_memory || output->err.out_of_memory) {
        say_out_of_memory();
        output_raise(output, STATUS_TROUBLE);
        output->out.out_of_memory = output->err.out_of_memory = false;
        out->size = 0;
    }
    if (out->size > 0 && !stdout_failure)
        record_stdout_result(fwrite(out->data, 1, out->size, stdout) == out->size);
    if (err->size > 0) {
        /* Keeps the order when both streams lead to one place. */
        record_stdout_result(fflush(stdout) == 0);
        write_stderr((vlk_text){err->data, err->size});
    }
    vlk_buffer_free(out);
    vlk_buffer_free(err);
    return !stdout_failure;
}

int tool_finish(tool_output *last)
{
    output_flush(last);
    record_stdout_result(fflush(stdout) == 0 && !ferror(stdout));
    if (!stdout_failure)
        return (int)last->status;
    /* A reader such as `head` leaves on purpose, and needs no message. */
    if (stdout_failure != EPIPE)
        (void)fprintf(stderr, "%s: error: cannot write to standard output: %s\n", name_of_tool,
                      strerror(stdout_failure));
    return STATUS_TROUBLE;
}

void *must_have(void *block)
{
    if (!block) {
        say_out_of_memory();
        exit(STATUS_TROUBLE);
    }
    return block;
}

void must_append(vlk_buffer *buffer, const void *data, size_t size)
{
    must_have(vlk__buffer_append(buffer, data, size) ? buffer : NULL);
}

const vlk_allocator default_allocator = {0};

vlk__map_entry *must_map(vlk__map *map, vlk_text key)
{
    return must_have(vlk__map_insert(map, &default_allocator, 0, key));
}

void print_bytes(tool_printer *printer, vlk_text text)
{
    if (!printer->out_of_memory && !vlk__buffer_append(&printer->text, text.data, text.size))
        printer->out_of_memory = true;
}

void print_string(tool_printer *printer, const char *string)
{
    print_bytes(printer, vlk__text(string));
}

void print_format(tool_printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (!vlk__buffer_reserve(&printer->text, size)) {
        printer->out_of_memory = true;
        return;
    }
    va_start(arguments, format);
    (void)vsnprintf(printer->text.data + printer->text.size, size + 1, format, arguments);
    va_end(arguments);
    printer->text.size += size;
}

static bool is_layout(const char *at, const char *end)
{
    return *at == '\t' || *at == '\n' || (*at == '\r' && end - at > 1 && at[1] == '\n');
}

static void print_with_escapes(tool_printer *printer, vlk_text text, bool keep_layout)
{
    const char *end = text.data + text.size;
    const char *printed = text.data;
    for (const char *at = text.data; at < end;) {
        int32_t code_point = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)at, end - at, &code_point);
        bool safe = size > 0 && !vlk__is_unprintable(code_point);
        const char *next = at + (size > 0 ? size : 1);
        if (!safe && !(keep_layout && is_layout(at, end))) {
            print_bytes(printer, vlk__text_between(printed, at));
            print_string(printer, vlk__snippet(vlk__text_between(at, next)).string);
            printed = next;
        }
        at = next;
    }
    print_bytes(printer, vlk__text_between(printed, end));
}

void print_escaped(tool_printer *printer, vlk_text text)
{
    print_with_escapes(printer, text, false);
}

void print_contents(tool_printer *printer, vlk_text text)
{
    if (printer->terminal && text.size > 0)
        print_with_escapes(printer, text, true);
    else
        print_bytes(printer, text);
}

void print_and_free(tool_printer *printer, vlk_buffer *contents)
{
    if (!printer->terminal && !printer->text.data) {
        printer->text = *contents;
        *contents = (vlk_buffer){0};
        return;
    }
    print_contents(printer, (vlk_text){contents->data, contents->size});
    vlk_buffer_free(contents);
}

void print_colour(tool_printer *printer, text_colour colour)
{
    static const char *const codes[] = {
        [COLOUR_NONE] = "\x1B[0m",   [COLOUR_BOLD] = "\x1B[1m",    [COLOUR_RED] = "\x1B[31m",
        [COLOUR_GREEN] = "\x1B[32m", [COLOUR_YELLOW] = "\x1B[33m", [COLOUR_CYAN] = "\x1B[36m"};
    if (printer->colour)
        print_string(printer, codes[colour]);
}
