/* The tokenizer, which alone decides how a token is spelled. It does not look for invalid UTF-8 or
 * control characters; vlk__find_bad_byte does. */
#ifndef VLK_TOKEN_TOKENIZER_H
#define VLK_TOKEN_TOKENIZER_H

#include <valkor/valkor.h>

/* What is wrong with an invalid token. */
typedef enum vlk__lex_error {
    VLK_LEX_OK,
    VLK_LEX_BAD_WORD, /* unquoted text that is not a bare TrueValue */
    VLK_LEX_UNCLOSED_STRING,
    VLK_LEX_BAD_ESCAPE,
    VLK_LEX_LONE_SURROGATE,
    VLK_LEX_UNCLOSED_KEY,
    VLK_LEX_EMPTY_KEY,
    VLK_LEX_UNCLOSED_COMMENT,
    /* The rest stand where whitespace could, so recovery skips them and still expects a token. */
    VLK_LEX_HASH_COMMENT,
    VLK_LEX_ODD_SPACE,
    VLK_LEX_CONFLICT
} vlk__lex_error;

typedef struct vlk__lexeme {
    vlk_token_kind kind;
    vlk__lex_error error;
    const char *start, *end;
    const char *blame; /* where an error about it points */
} vlk__lexeme;

/* The token at `at`, which may be `end`. The text needs no padding. */
vlk__lexeme vlk__lex(const char *at, const char *end);

/* The end of the comment that starts at `at`, without a line ending. NULL if it is not closed. */
const char *vlk__comment_end(const char *at, const char *end);

bool vlk__is_bare(vlk_text text);

static inline bool vlk__is_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\t' || byte == '\r';
}

static inline bool vlk__is_closer(char byte)
{
    return byte == ']' || byte == '}' || byte == '>';
}

/* One byte, escape or line break inside a string, decoded. */
typedef struct vlk__character {
    char bytes[4];
    uint8_t size;
    uint8_t taken;
    uint8_t error; /* a vlk__lex_error */
} vlk__character;

/* `at` is before `end`, and is not the closing quote. */
vlk__character vlk__read_character(const char *at, const char *end, char quote);

#endif
