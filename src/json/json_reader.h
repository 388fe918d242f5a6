/* JSON is read by translating it to Valkor text, which the one parser then reads. The translation
 * checks all of JSON's grammar, so every error is at its place in the JSON. It keeps the line
 * breaks, from which the packed layout takes an array's rows.
 *
 *   json_read.c     the public functions
 *   json_grammar.c  arrays and objects
 *   json_shortcuts  the commonest tokens, a vector at a time
 *   json_tokens.c   any token, with every check
 *   json_errors.c   what to say where the text is not JSON */
#ifndef VLK_JSON_JSON_READER_H
#define VLK_JSON_JSON_READER_H

#include "hash/map.h"
#include "token/diagnose.h"
#include "tree/doc.h"

enum {
    /* A shortcut may read this far past its token's start, and write this far past its output. */
    VLK_JSON_REACH = 64,
    VLK_JSON_MARGIN_DEPTHS = 8
};

/* A line break and the indentation after it. */
typedef struct vlk__json_margin {
    char bytes[32];
    uint32_t size, mask; /* a bit for each of that many bytes */
} vlk__json_margin;

/* How far the input and the output have come. `at` is NULL after an error. */
typedef struct vlk__json_place {
    const char *at;
    char *out;
} vlk__json_place;

#define VLK_JSON_FAILED ((vlk__json_place){NULL, NULL})

typedef struct vlk__json_reader {
    vlk_text text;
    const char *end;
    /* Shortcuts serve tokens that start before this. It is the text's start if they are off. */
    const char *shortcuts_end;
    const char *opener; /* of the innermost open container, or NULL */
    size_t levels_left;
    bool is_jsonc;
    const vlk_options *options;
    const vlk__scanner *scanner;
    /* It always has room for as many bytes as the input has left, and VLK_JSON_REACH. No shortcut
     * writes more than it reads, so none checks for room. */
    vlk_buffer output;
    vlk_buffer decoded; /* the last string that had an escape */
    /* To refuse duplicates: the keys so far by their object's offset, and copies of those that had
     * an escape. */
    vlk__map keys;
    vlk__pool decoded_keys;
    vlk_error *error;
    vlk__json_margin margins[VLK_JSON_MARGIN_DEPTHS]; /* the last one seen, by depth */
} vlk__json_reader;

/* ---- json_grammar.c ---- */

/* Translates all of the text into `output`. */
bool vlk__json_translate(vlk__json_reader *r);

/* ---- json_tokens.c ---- */

/* Whitespace and comments. In strict JSON it writes a line break if there was one, and otherwise
 * nothing. Within a container, it fails at the end of the text. */
vlk__json_place vlk__json_gap(vlk__json_reader *r, vlk__json_place p);
/* A key, its colon, and the gap after that. */
vlk__json_place vlk__json_key(vlk__json_reader *r, vlk__json_place p);
/* A string, a number, true, false or null. */
vlk__json_place vlk__json_scalar(vlk__json_reader *r, vlk__json_place p);

/* The place at the end of `output`, with the room that the text from `at` on needs. */
vlk__json_place vlk__json_make_room(vlk__json_reader *r, const char *at);

/* The run of characters at `at` that a number or a literal would have to be. */
vlk_text vlk__json_word(const vlk__json_reader *r, const char *at);

/* ---- json_errors.c. These fill the error, and return VLK_JSON_FAILED. ---- */

VLK_COLD vlk__json_place vlk__json_refuse(const vlk__json_reader *r, const char *at, vlk_code code,
                                          const char *hint, const char *format, ...)
    VLK_PRINTF(5, 6);
/* Something else stands at `at` than what `wanted` names. */
VLK_COLD vlk__json_place vlk__json_expected(const vlk__json_reader *r, const char *at,
                                            const char *wanted);
/* `at` is where the string that starts at `start` stops being valid. */
VLK_COLD vlk__json_place vlk__json_bad_string(const vlk__json_reader *r, const char *start,
                                              const char *at);
VLK_COLD vlk__json_place vlk__json_bad_byte(const vlk__json_reader *r, const char *at);
VLK_COLD vlk__json_place vlk__json_trailing_comma(const vlk__json_reader *r, const char *comma,
                                                  char closer);
VLK_COLD vlk__json_place vlk__json_out_of_memory(const vlk__json_reader *r);

#endif
