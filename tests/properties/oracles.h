/* What must hold for any input. The fuzzers and the seeded tests both call these. Each prints what
 * went wrong, and aborts. */
#ifndef VLK_PROPERTIES_ORACLES_H
#define VLK_PROPERTIES_ORACLES_H

#include "base/text.h"
#include "support/allocator.h"

void check_tokens(vlk_text input);
void check_parser(vlk_text input);
/* The parser with each width of vector that this processor has, against the portable one. */
void check_vectors(vlk_text input);
/* The parser with the input moved to where a chunk ends, against itself with one chunk. */
void check_chunks(vlk_text input);
void check_format(vlk_text input);
/* The input is a document, and then a path after a NUL. */
void check_paths(vlk_text input);
/* The input is a document, and then after a NUL the bytes that choose the edits. If the document is
 * not valid, those bytes first choose one. `heap` may be set to refuse requests. */
void check_edits(vlk_text input, test_heap *heap);
/* The same, on a document that was read from the binary form of the text. */
void check_binary_edits(vlk_text input, test_heap *heap);
/* Either of those, with transactions, undo and redo among the edits. */
void check_undo(vlk_text input, test_heap *heap, bool is_binary);

#define REQUIRE(condition) ((condition) ? (void)0 : oracle_failed(__FILE__, __LINE__, #condition))

_Noreturn void oracle_failed(const char *file, int line, const char *condition);

/* Keeps a copy of some text to print if an oracle fails, in place of the last one of this name. */
void exhibit(const char *name, vlk_text text);

/* Bytes that stand for decisions. Once they run out, every choice is 0. */
typedef struct choices {
    vlk_text rest;
} choices;

/* From 0 to `count` - 1. */
size_t choose(choices *from, size_t count);

#define CHOOSE_FROM(from, table) (table)[choose(from, sizeof(table) / sizeof *(table))]

/* Cuts `input` at its first NUL, and returns what followed, or all of it if there is none. */
vlk_text split_input(vlk_text *input);

static inline vlk_text buffer_text(const vlk_buffer *buffer)
{
    return (vlk_text){buffer->data, buffer->size};
}

void append(vlk_buffer *out, vlk_text text);

/* Appends a valid document with a wild layout, and comments in every place. */
void make_document(choices *from, vlk_buffer *out);
/* Reads `input` or, if it is not valid, the document that it chooses. `text` receives that. */
vlk_doc *read_or_make_document(vlk_text input, vlk_buffer *text);

#endif
