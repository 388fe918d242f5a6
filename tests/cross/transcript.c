/* Writes the transcript, and has the helpers that the parts of the API test share. */
#include "transcript.h"

#include <stdarg.h>
#include <stdlib.h>

enum {
    LARGEST_INPUT = 1 << 20
};

static FILE *transcript;

void require(bool holds, const char *condition, const char *file, int line)
{
    if (holds)
        return;
    (void)fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
    exit(EXIT_FAILURE);
}

void transcript_open(const char *path)
{
    transcript = fopen(path, "wb");
    REQUIRE(transcript != NULL);
}

void transcript_close(void)
{
    REQUIRE(!ferror(transcript) && fclose(transcript) == 0);
}

void record(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(transcript, format, arguments);
    va_end(arguments);
    (void)fputc('\n', transcript);
}

void record_doc(const vlk_doc *doc, const vlk_write_options *options)
{
    vlk_error error;
    if (!vlk_write_stream(doc, transcript, options, &error))
        record("%s", error.message);
}

static void record_finding(void *context, const vlk_finding *finding)
{
    (void)context;
    record("%s at byte %zu: %s", finding->rule, finding->position.offset, finding->message);
}

vlk_log recording_log(void)
{
    return (vlk_log){.callback = record_finding};
}

vlk_doc *doc_of(const char *text)
{
    vlk_doc *doc = vlk_read(text, strlen(text), NULL, NULL);
    REQUIRE(doc != NULL);
    return doc;
}

vlk_doc *doc_in(const char *path)
{
    vlk_error error;
    vlk_doc *doc = vlk_read_file(path, NULL, &error);
    require(doc != NULL, error.message, __FILE__, __LINE__);
    return doc;
}

vlk_buffer bytes_in(const char *path)
{
    vlk_buffer bytes = {.data = malloc(LARGEST_INPUT)};
    FILE *file = fopen(path, "rb");
    if (!file || !bytes.data) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    bytes.size = fread(bytes.data, 1, LARGEST_INPUT, file);
    REQUIRE(feof(file) && fclose(file) == 0);
    return bytes;
}

bool same_bytes(const vlk_buffer *a, const vlk_buffer *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}
