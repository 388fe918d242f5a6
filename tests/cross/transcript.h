/* The API test checks what it can by itself, and writes the rest to a transcript, which must have
 * the same bytes on every platform. It runs in a folder that scenario.sh has filled. */
#ifndef VLK_CROSS_TRANSCRIPT_H
#define VLK_CROSS_TRANSCRIPT_H

#include <valkor/valkor.h>

#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
void require(bool holds, const char *condition, const char *file, int line);

void transcript_open(const char *path);
void transcript_close(void);
void record(const char *format, ...) VLK_PRINTF(1, 2);
void record_doc(const vlk_doc *doc, const vlk_write_options *options);
/* A log that records every finding. */
vlk_log recording_log(void);

vlk_doc *doc_of(const char *text);
vlk_doc *doc_in(const char *path);
/* The caller frees the result's `data` with free. */
vlk_buffer bytes_in(const char *path);
bool same_bytes(const vlk_buffer *a, const vlk_buffer *b);

void try_numbers(void);
void try_formats(void);
void try_binding(void);

#endif
