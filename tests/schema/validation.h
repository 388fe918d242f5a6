/* Compiles a schema and validates a text, and keeps what is logged as text to compare. */
#ifndef VLK_TESTS_SCHEMA_VALIDATION_H
#define VLK_TESTS_SCHEMA_VALIDATION_H

#include <criterion/criterion.h>
#include <string.h>
#include <valkor/schema.h>

#define ROOT(type) "{:Schema: 1 :Root: " type "}"
#define TYPED(type, types) "{:Schema: 1 :Root: " type " :Types: {" types "}}"

typedef struct validation {
    vlk_log log;
    bool hints_optional;
    char summary[1024];  /* "1:3 unknown-key, 2:1 wrong-type" */
    char messages[4096]; /* one to a line */
} validation;

vlk_log *validation_log(validation *result);

/* These fail the test if the text is invalid. Documents are called "d", and schemas "s". */
vlk_doc *document_of(const char *text);
vlk_schema *schema_of(const char *text);

void run_validation(validation *result, const char *schema, const char *text,
                    const vlk_validate_options *options);
void expect_same(const char *about, const char *actual, const char *expected);
void expect_findings(const char *schema, const char *text, const char *summary);
/* The schema does not compile, and these are its findings. */
void expect_refused(const char *text, const char *summary, const char *words);
void expect_messages(const char *schema, const char *text, const char *messages);

/* Appends to a string that the caller frees. */
void add_text(vlk_buffer *text, const char *format, ...) VLK_PRINTF(2, 3);

#endif
