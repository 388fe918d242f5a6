/* Making and reading .vlkb files in a test, which fails if any of it does. */
#ifndef VLK_TESTS_BINARY_FILES_H
#define VLK_TESTS_BINARY_FILES_H

#include "base/compiler.h"
#include "comparison.h"

#include <criterion/criterion.h>

#define GOLDEN(name) SOURCE_ROOT "/tests/binary/golden/" name
#define AS_BINARY (&(vlk_write_options){.encoding = VLK_ENCODING_BINARY})

static inline vlk_doc *doc_of_bytes(const void *bytes, size_t size)
{
    vlk_error error;
    vlk_doc *doc = vlk_read(bytes, size, NULL, &error);
    cr_assert_not_null(doc, "%s", error.message);
    return doc;
}

static inline vlk_doc *doc_of_text(const char *text)
{
    return doc_of_bytes(text, strlen(text));
}

/* Frees the document. */
static inline vlk_buffer binary_of_doc(vlk_doc *doc)
{
    vlk_buffer file = {0};
    vlk_error error;
    cr_assert(vlk_write(doc, &file, AS_BINARY, &error), "%s", error.message);
    vlk_doc_free(doc);
    return file;
}

static inline vlk_buffer binary_of_text(const char *text)
{
    return binary_of_doc(doc_of_text(text));
}

/* Frees the document, and gives what is read back from its binary form. */
static inline vlk_doc *through_binary(vlk_doc *doc)
{
    vlk_buffer file = binary_of_doc(doc);
    doc = doc_of_bytes(file.data, file.size);
    vlk_buffer_free(&file);
    return doc;
}

static inline vlk_buffer bytes_of_file(const char *path)
{
    enum {
        ROOM = 65536
    };
    vlk_buffer file = {.data = malloc(ROOM), .capacity = ROOM};
    FILE *stream = fopen(path, "rb");
    cr_assert(stream && file.data, "%s", path);
    file.size = fread(file.data, 1, ROOM, stream);
    cr_assert(fclose(stream) == 0 && file.size < ROOM);
    return file;
}

#endif
