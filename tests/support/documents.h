/* One document at a time for the tests of the core. It lives on a counting heap, and a test of a
 * DOCUMENT_SUITE fails if it leaves anything there. */
#ifndef VLK_SUPPORT_DOCUMENTS_H
#define VLK_SUPPORT_DOCUMENTS_H

#include "support/allocator.h"

#include <criterion/criterion.h>
#include <string.h>

#define BOM "\xEF\xBB\xBF"
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
/* One timeout for all: with several in a program, the runner of Criterion 2.4 leaks. */
#define DOCUMENT_SUITE(name) TestSuite(name, .fini = drop_documents, .timeout = 90)

extern vlk_doc *doc;
extern test_heap heap;
extern vlk_error error;

/* These replace `doc`, whose name is "f.vlk", and return its root. */
vlk_value load(const char *text);
vlk_value start(vlk_style style);
/* A second document, which lives until the next call. */
vlk_value other(const char *text);
void drop_documents(void);

/* The Value at this path in `doc`, which must be there. */
vlk_value at(const char *path);

/* The text of `doc`, until the next call. It must read back as an equal tree. */
const char *written(const vlk_write_options *options);
/* A Value without layout or comments, as in {a:[1,"x"],b:{}}, until the next call. */
const char *outline(vlk_value value);
const char *comment_at(vlk_value value, vlk_comment_place place);
const char *path_of(vlk_value value);

void expect_text_at(int line, const char *found, const char *expected);
#define expect_text(found, expected) expect_text_at(__LINE__, found, expected)
#define expect_save(expected) expect_text(written(NULL), expected)
#define expect_tree(expected) expect_text(outline(vlk_root(doc)), expected)

/* The edit must fail, be remembered under this code, and leave the text of `doc` as it was. */
void note_text(void);
void expect_failure_at(int line, bool succeeded, vlk_code code);
#define expect_failure(edit, code) (note_text(), expect_failure_at(__LINE__, edit, code))

/* Text that grows. Start from a zeroed one, and free its `data`. */
typedef struct test_text {
    char *data;
    size_t size, capacity;
} test_text;

void append(test_text *text, const char *format, ...) VLK_PRINTF(2, 3);
void repeat(test_text *text, const char *piece, size_t count);

#endif
