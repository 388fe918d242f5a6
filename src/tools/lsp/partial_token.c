/* Finds the token that is being typed. A half-typed token swallows what follows it: `:Na :Mass: 1`
 * starts with the Key `:Na :`. So its start is found from the text before the cursor alone. */
#include "tools/lsp/partial_token.h"

#include "base/text.h"
#include "token/tokenizer.h"

static bool spans_lines(vlk_text text)
{
    return vlk__text_has(text, '\n') || vlk__text_has(text, '\r');
}

static bool ends_word(char byte)
{
    return vlk__text_has(VLK_LITERAL(" \t\r\n,{}[]<>/"), byte);
}

/* Whether a token that goes on past the cursor is one Key or TrueValue, or only looks like one. */
static bool is_one_token(vlk__lexeme token, const char *cursor, const char *end)
{
    if (token.kind == VLK_TOKEN_KEY) {
        while (cursor < token.end && !ends_word(*cursor))
            cursor++;
        return cursor == token.end;
    }
    if (token.kind != VLK_TOKEN_TRUE_VALUE && token.error != VLK_LEX_BAD_WORD)
        return false;
    return !spans_lines(vlk__text_between(token.start, token.end)) &&
           (token.end == end || ends_word(*token.end));
}

bool partial_token_span(vlk_text text, size_t offset, text_span *span)
{
    const char *cursor = text.data + offset;
    const char *open_key = NULL; /* it may hold spaces, and so be several tokens */
    vlk_token last = {.kind = VLK_TOKEN_WHITESPACE};
    vlk_tokenizer tokenizer = vlk_tokenize(text.data, offset);
    for (vlk_token token; vlk_next_token(&tokenizer, &token, NULL); last = token) {
        if (token.text.data[0] == ':')
            open_key = token.kind == VLK_TOKEN_INVALID ? token.text.data : NULL;
        if (spans_lines(token.text))
            open_key = NULL;
    }
    bool is_word = last.kind == VLK_TOKEN_INVALID || last.kind == VLK_TOKEN_TRUE_VALUE;
    if (last.kind == VLK_TOKEN_COMMENT ||
        (is_word && (spans_lines(last.text) || vlk__text_starts(last.text, "/*"))))
        return false;

    const char *start = open_key ? open_key : is_word ? last.text.data : cursor;
    vlk__lexeme whole = vlk__lex(start, text.data + text.size);
    bool goes_on =
        start < cursor && whole.end > cursor && is_one_token(whole, cursor, text.data + text.size);
    *span = (text_span){(uint32_t)(start - text.data),
                        (uint32_t)((goes_on ? whole.end : cursor) - text.data)};
    return true;
}
