/* The pass that reports what the Varkor engine cannot read. The engine has the same grammar and
 * fewer kinds of token, so looking at the tokens is enough. */
#include "base/message.h"
#include "base/text.h"
#include "check/checker.h"
#include "tree/parsed.h"

static const vlk__rule dialect_rule = {"varkor-dialect", VLK_PASS_DIALECT, VLK_ERROR_STYLE,
                                       VLK_SEVERITY_ERROR};

static void refuse_for_engine(vlk__checker *checker, size_t offset, const char *what,
                              const char *hint)
{
    if (!vlk__checker_line_is_faulty(checker, offset))
        vlk__checker_report(checker, &dialect_rule, offset, hint,
                            "the Varkor engine cannot read %s", what);
}

static const char *engine_value_hint(vlk_text spelling)
{
    if (vlk__text_is(spelling, "true"))
        return "write '1'";
    if (vlk__text_is(spelling, "false"))
        return "write '0'";
    if (vlk__text_is(spelling, "null"))
        return "it has no null; leave the value out, or write {}";
    if (vlk__text_is(spelling, "inf") || vlk__text_is(spelling, "-inf") ||
        vlk__text_is(spelling, "nan"))
        return "write a finite number in single quotes";
    return "put it in single quotes, or convert the file with vlkfmt --style varkor";
}

static void check_engine_token(vlk__checker *checker, const vlk_token *token)
{
    size_t offset = token->position.offset;
    char first = token->text.data[0];
    if (token->kind == VLK_TOKEN_TRUE_VALUE && first != '\'')
        refuse_for_engine(checker, offset,
                          first == '"' ? "double quotes" : "a value without quotes",
                          engine_value_hint(token->text));
    else if (token->kind == VLK_TOKEN_KEY && token->text.data[1] == '"')
        refuse_for_engine(checker, offset, "a quoted key",
                          "write it without quotes, and without a colon inside");
    else if (token->kind == VLK_TOKEN_OPEN_BRACE && first == '<')
        refuse_for_engine(checker, offset, "< >", "write { }");
    else if (token->kind == VLK_TOKEN_COMMENT)
        refuse_for_engine(checker, offset, "a comment", "remove it");
}

/* The tree shows everything but the comments, and is far quicker to go through than the tokens. */
static bool is_engine_container(const vlk_doc *doc, uint32_t id);

VLK_INLINE bool is_engine_node(const vlk_doc *doc, uint32_t id)
{
    vlk__kind kind = vlk__parsed_kind(doc, id);
    if (doc->words[id] & VLK_HEAD_KEY_COPIED) /* as every quoted Key is */
        return false;
    return vlk__is_scalar(kind) ? kind == VLK_KIND_SINGLE_QUOTED : is_engine_container(doc, id);
}

static bool is_engine_container(const vlk_doc *doc, uint32_t id)
{
    for (uint32_t i = 0; i < vlk__parsed_count(doc, id); i++) {
        if (!is_engine_node(doc, vlk__parsed_child(doc, id, i)))
            return false;
    }
    return doc->text[doc->words[id + VLK_WORD_OFFSET]] != '<';
}

void vlk__check_dialect(vlk__checker *checker)
{
    if (vlk__bom_size(checker->text) > 0)
        vlk__checker_report(checker, &dialect_rule, vlk__bom_size(checker->text),
                            "save the file as UTF-8 without one",
                            "the Varkor engine cannot read a byte order mark");
    if (!checker->doc->has_trivia && is_engine_node(checker->doc, checker->doc->parsed_root))
        return;
    vlk_tokenizer tokenizer = vlk_tokenize(checker->text.data, checker->text.size);
    vlk_token token;
    while (vlk__checker_wants(checker, &dialect_rule) && vlk_next_token(&tokenizer, &token, NULL))
        check_engine_token(checker, &token);
}
