/* The JSON reader's state, shared by its parts:
 *
 *   json_read.c   the grammar, and building the tree
 *   json_fault.c  what to say where the text is not JSON */
#ifndef VLK_JSON_JSON_READER_H
#define VLK_JSON_JSON_READER_H

#include "token/diagnose.h"
#include "tree/doc.h"

typedef struct vlk__json_reader {
    vlk_text text;
    const char *at, *end;
    const vlk_options *options;
    vlk_doc *doc;
    vlk_buffer open;    /* of vlk__json_container, from the outermost */
    vlk_buffer decoded; /* the last string that had an escape */
    vlk_error *error;
} vlk__json_reader;

typedef struct vlk__json_container {
    const char *opener;
    uint32_t item;
} vlk__json_container;

static inline size_t vlk__json_depth(const vlk__json_reader *r)
{
    return r->open.size / sizeof(vlk__json_container);
}

/* The depth must not be 0. */
static inline vlk__json_container vlk__json_innermost(const vlk__json_reader *r)
{
    return ((const vlk__json_container *)(const void *)r->open.data)[vlk__json_depth(r) - 1];
}

/* The run of characters at `r->at` that a number or a literal would have to be. */
vlk_text vlk__json_word(const vlk__json_reader *r);

/* These fill the error, and return false. */
VLK_COLD bool vlk__json_refuse(const vlk__json_reader *r, const char *at, vlk_code code,
                               const char *hint, const char *format, ...) VLK_PRINTF(5, 6);
/* Something else stands at `r->at` than what `wanted` names. */
VLK_COLD bool vlk__json_expected(const vlk__json_reader *r, const char *wanted);
/* `at` is where the string that starts at `r->at` stops being valid. */
VLK_COLD bool vlk__json_bad_string(const vlk__json_reader *r, const char *at);

#endif
