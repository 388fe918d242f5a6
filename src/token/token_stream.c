/* The tokenizer as a public stream, with positions. */
#include "base/text.h"
#include "scan/scan.h"
#include "token/diagnose.h"

vlk_tokenizer vlk_tokenize(const void *text, size_t size)
{
    vlk_text source = text ? (vlk_text){text, size} : VLK_LITERAL("");
    return (vlk_tokenizer){.text = source, .position = {1, 1, vlk__bom_size(source)}};
}

static vlk_position advanced(vlk_position position, const char *text, size_t offset)
{
    for (; position.offset < offset; position.offset++) {
        position.column += !vlk__is_continuation(text[position.offset]);
        if (text[position.offset] == '\n') {
            position.line++;
            position.column = 1;
        }
    }
    return position;
}

bool vlk_next_token(vlk_tokenizer *tokenizer, vlk_token *token, vlk_error *error)
{
    const char *text = tokenizer->text.data;
    vlk_position start = tokenizer->position;
    vlk__lexeme lexeme = vlk__lex(text + start.offset, text + tokenizer->text.size);
    vlk_text spelling = vlk__text_between(lexeme.start, lexeme.end);
    *token = (vlk_token){.kind = lexeme.kind, .text = spelling, .position = start};
    tokenizer->position = advanced(start, text, (size_t)(lexeme.end - text));

    const char *bad = spelling.data + vlk__find_bad_byte(spelling.data, spelling.size);
    const char *blame = lexeme.blame;
    vlk__fault fault;
    if (bad < lexeme.end && (!lexeme.error || bad <= blame || vlk__only_bad_byte(lexeme))) {
        vlk__diagnose_byte(&fault, *bad);
        blame = bad;
    } else if (lexeme.error) {
        vlk__diagnose_token(&fault, lexeme);
    } else {
        vlk__succeed(error);
        return lexeme.kind != VLK_TOKEN_END;
    }
    token->kind = VLK_TOKEN_INVALID;
    fault.position = advanced(start, text, (size_t)(blame - text));
    vlk__fail_with_fault(error, NULL, &fault);
    return true;
}
