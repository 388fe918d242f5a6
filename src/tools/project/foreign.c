/* Recognises files that are not Valkor, so that reports do not quote them. */
#include "tools/project/foreign.h"

#include "binary/binary.h"
#include "tools/cli/system.h"
#include "tools/project/settings.h"

#include <stdlib.h>
#include <string.h>
#include <valkor/json.h>

enum {
    TOKENS_TO_JUDGE_BY = 256
};

/* Valkor opens a container, and has only valid tokens up to its first key. JSON does the same with
 * a string for that key, and the [section] of an INI file is no valid token. */
static bool starts_as_data(vlk_text text, vlk_token_kind key_kind)
{
    vlk_tokenizer tokenizer = vlk_tokenize(text.data, text.size);
    vlk_token_kind previous = VLK_TOKEN_END;
    size_t count = 0;
    for (vlk_token token; count < TOKENS_TO_JUDGE_BY && vlk_next_token(&tokenizer, &token, NULL);) {
        if (token.kind == VLK_TOKEN_WHITESPACE || token.kind == VLK_TOKEN_COMMENT)
            continue;
        bool opens = token.kind == VLK_TOKEN_OPEN_BRACE || token.kind == VLK_TOKEN_OPEN_BRACKET;
        if (token.kind == VLK_TOKEN_INVALID || (count++ == 0 && !opens))
            return false;
        if (previous == VLK_TOKEN_OPEN_BRACE && token.kind != VLK_TOKEN_CLOSE_BRACE)
            return token.kind == key_kind;
        previous = token.kind;
    }
    return count > 0;
}

bool may_be_quoted(const char *path, vlk_text text, const char *extensions)
{
    if (strcmp(path, "-") == 0 || text.size == 0 || vlk__is_binary(text) ||
        starts_as_data(text, VLK_TOKEN_KEY) || system_kind_of(path) == SYSTEM_SPECIAL)
        return true;
    char *real_path = system_real_path(path);
    bool named = real_path && (extensions_match(DEFAULT_EXTENSIONS ",vlkb,valkor", real_path) ||
                               extensions_match(extensions, real_path));
    free(real_path);
    return named;
}

bool json_may_be_quoted(const char *path, vlk_text text)
{
    return starts_as_data(text, VLK_TOKEN_TRUE_VALUE) || may_be_quoted(path, text, "json,jsonc");
}

static bool was_read(vlk_doc *doc)
{
    bool read = doc != NULL;
    vlk_doc_free(doc);
    return read;
}

const char *json_hint(vlk_text text)
{
    if (was_read(vlk_read_json(text.data, text.size, NULL, NULL)))
        return "it is JSON; vlk convert and vlk get read that with --from json";
    if (was_read(vlk_read_jsonc(text.data, text.size, NULL, NULL)))
        return "it is JSON with comments or trailing commas; vlk convert and vlk get read that "
               "with --from jsonc";
    return NULL;
}

bool foreign_file_finding(const char *path, vlk_text text, const char *extensions,
                          vlk_finding *finding)
{
    if (may_be_quoted(path, text, extensions))
        return false;
    vlk_error error;
    if (was_read(vlk_read(text.data, text.size, NULL, &error)))
        return false;
    const char *hint = error.code == VLK_ERROR_ENCODING
                           ? "Valkor is UTF-8 text whose lines end with LF or CR LF"
                           : json_hint(text);
    *finding = (vlk_finding){
        .code = VLK_ERROR_SYNTAX,
        .rule = "not-valkor",
        .file = path,
        .position = {.offset = error.offset, .line = error.line, .column = error.column},
        .path = "",
        .reason = NOT_VALKOR,
        .hint = hint ? hint
                     : "for JSON, give vlk convert --from json; to see the mistakes in a Valkor "
                       "file, give vlkcheck its extension with --ext"};
    return true;
}
