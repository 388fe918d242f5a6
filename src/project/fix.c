/* Turns hints into edits: of the tree for a finding about a Value, and else of the text. */
#include "project/fix.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "token/tokenizer.h"

typedef struct hint_word {
    char string[VLK_HINT_SIZE];
} hint_word;

/* Whether the words hold `before` and end in `after`. What lies between is copied out. */
static bool hint_names(const char *words, const char *before, const char *after, hint_word *word)
{
    const char *start = strstr(words, before);
    vlk_text rest = vlk__text(start ? start + strlen(before) : NULL);
    if (rest.size <= strlen(after) || rest.size >= sizeof word->string)
        return false;
    rest.size -= strlen(after);
    *vlk__copy_text(word->string, rest) = '\0';
    return strcmp(rest.data + rest.size, after) == 0;
}

static bool hint_says_remove(const char *hint)
{
    const char *last = strrchr(hint, ';');
    return last ? strcmp(last, "; remove it") == 0 : strcmp(hint, "remove it") == 0;
}

static bool splice_text(vlk_text text, size_t start, size_t end, const char *with, vlk_buffer *out)
{
    return vlk__buffer_append(out, text.data, start) &&
           vlk__buffer_append(out, with, strlen(with)) &&
           vlk__buffer_append(out, text.data + end, text.size - end);
}

/* ---- Findings about a Value ----------------------------------------------------------------- */

static bool replace_subject_text(vlk_value value, bool at_key, const char *text)
{
    return at_key ? vlk_rename(value, text) : vlk_set_string(value, text);
}

/* Replaces each `old` in the Value's text. */
static bool replace_within_value(vlk_value value, const char *old, const char *with,
                                 const vlk_allocator *allocator)
{
    vlk_buffer text = {.allocator = *allocator};
    const char *rest = vlk_get_text(value).data;
    bool is_built = true;
    for (const char *found; is_built && (found = strstr(rest, old)) != NULL;
         rest = found + strlen(old))
        is_built = vlk__buffer_append(&text, rest, (size_t)(found - rest)) &&
                   vlk__buffer_append(&text, with, strlen(with));
    bool is_set = is_built && vlk__buffer_append(&text, rest, strlen(rest) + 1) &&
                  vlk_set_string(value, text.data);
    vlk_buffer_free(&text);
    return is_set;
}

static bool apply_hint_to_value(vlk_value value, const vlk_finding *finding,
                                const vlk_allocator *allocator)
{
    const char *hint = finding->hint;
    bool at_key = vlk_locate(value).offset != finding->position.offset;
    hint_word word;
    hint_word other;
    if (at_key && vlk_locate_key(value).offset != finding->position.offset)
        return false; /* the path leads to an earlier Pair with the same key */
    if (hint_names(hint, "did you mean :", ":?", &word))
        return vlk_rename(value, word.string);
    if (hint_names(hint, "did you mean \"", "\"?", &word))
        return replace_subject_text(value, at_key, word.string);
    if (hint_names(hint, "if it is meant as text, write \"", "\"", &word))
        return vlk_reset(value) && vlk_set_string(value, word.string);
    if (hint_names(hint, "is :", ": meant to be it?", &word) &&
        hint_names(finding->reason, "is missing the key :", ":", &other))
        return vlk_rename(vlk_find(value, word.string), other.string);
    if (hint_names(hint, "did you mean ", "?", &word) &&
        hint_names(finding->reason, "has the unknown type ", "", &other))
        return replace_within_value(value, other.string, word.string, allocator);
    if (vlk__text_starts(vlk__text(hint), "write / between folders") && !at_key)
        return replace_within_value(value, "\\", "/", allocator);
    return hint_says_remove(hint) && vlk_remove(value);
}

static bool apply_hint_to_tree(vlk_text text, const vlk_finding *finding, vlk_buffer *mended)
{
    vlk_doc *doc =
        vlk_read(text.data, text.size, &(vlk_options){.allocator = mended->allocator}, NULL);
    vlk_value value = vlk_find_path(vlk_root(doc), finding->path);
    bool is_mended = vlk_valid(value) && apply_hint_to_value(value, finding, &mended->allocator) &&
                     vlk_write(doc, mended, NULL, NULL);
    vlk_doc_free(doc);
    return is_mended;
}

/* ---- Findings about the text ---------------------------------------------------------------- */

static size_t end_of_token_before(vlk_text text, size_t offset)
{
    size_t end = 0;
    vlk_tokenizer tokenizer = vlk_tokenize(text.data, offset);
    for (vlk_token token; vlk_next_token(&tokenizer, &token, NULL);)
        if (token.kind != VLK_TOKEN_WHITESPACE && token.kind != VLK_TOKEN_COMMENT)
            end = token.position.offset + token.text.size;
    return end;
}

/* Replaces a number such as 1,000,000, which the finding may point into. */
static bool join_grouped_digits(vlk_text text, size_t offset, const char *number,
                                vlk_buffer *mended)
{
    for (size_t start = offset + 1; start-- > 0 && offset - start < VLK_HINT_SIZE;) {
        const char *digit = number;
        size_t end = start;
        while (*digit && end < text.size &&
               (text.data[end] == *digit || (text.data[end] == ',' && end > start)))
            digit += text.data[end++] != ',';
        if (!*digit && end > offset)
            return splice_text(text, start, end, number, mended);
    }
    return false;
}

/* Replaces `Name:`, `"Name":` or `Name =`. */
static bool respell_key(vlk_text text, size_t start, const char *name, vlk_buffer *mended)
{
    char key[VLK_HINT_SIZE + 2];
    size_t quotes = text.data[start] == '"' || text.data[start] == '\'' ? 2 : 0;
    size_t end = start + strlen(name) + quotes;
    if (end > text.size || memcmp(text.data + start + quotes / 2, name, strlen(name)) != 0)
        return false;
    size_t mark = end;
    while (mark < text.size && text.data[mark] == ' ')
        mark++;
    if (mark < text.size && (text.data[mark] == ':' || text.data[mark] == '='))
        end = mark + 1;
    (void)snprintf(key, sizeof key, ":%s:", name);
    return splice_text(text, start, end, key, mended);
}

static bool apply_hint_to_text(vlk_text text, const vlk_finding *finding, vlk_buffer *mended)
{
    size_t start = finding->position.offset;
    vlk_text rest = {text.data + start, text.size - start};
    vlk_text hint = vlk__text(finding->hint);
    size_t token_end = (size_t)(vlk__lex(rest.data, rest.data + rest.size).end - text.data);
    size_t character_end = start + 1;
    while (character_end < text.size && vlk__is_continuation(text.data[character_end]))
        character_end++;
    hint_word word;
    hint_word quoted;
    if (vlk__text_is(hint, "add a comma")) {
        size_t end = end_of_token_before(text, start);
        return splice_text(text, end, end, ",", mended);
    }
    if (hint_names(hint.data, "put text in quotes: \"", "\"", &word) &&
        hint_names(hint.data, "put text in quotes: ", "", &quoted))
        return vlk__text_starts(rest, word.string) &&
               splice_text(text, start, start + strlen(word.string), quoted.string, mended);
    if (hint_names(hint.data, "a colon on each side: write :", ":", &word))
        return respell_key(text, start, word.string, mended);
    if (hint_names(hint.data, "thousands separator; write ", "", &word))
        return !strchr(word.string, ' ') && join_grouped_digits(text, start, word.string, mended);
    if (strstr(hint.data, "write \\\\ for a backslash"))
        return rest.data[0] == '\\' && splice_text(text, start, start, "\\", mended);
    if (vlk__text_is(hint, "replace it with a plain space"))
        return splice_text(text, start, character_end, " ", mended);
    if (vlk__text_starts(hint, "write ") && hint_names(hint.data, "write ", "", &word) &&
        !strchr(word.string, ' '))
        return splice_text(text, start, token_end, word.string, mended);
    return hint_says_remove(hint.data) && !finding->path[0] &&
           !vlk__text_has(VLK_LITERAL("\"':"), rest.data[0]) &&
           splice_text(text, start, token_end, "", mended);
}

bool vlk__apply_hint(vlk_text text, const vlk_finding *finding, vlk_buffer *mended)
{
    if (finding->position.line == 0 || finding->position.offset >= text.size)
        return false;
    return (finding->path[0] && apply_hint_to_tree(text, finding, mended)) ||
           apply_hint_to_text(text, finding, mended);
}
