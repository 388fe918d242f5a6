/* Builds the error-tolerant syntax tree. */
#include "tools/lsp/syntax_tree.h"

#include "base/memory.h"
#include "base/text.h"
#include "token/tokenizer.h"
#include "tools/cli/output.h"

typedef struct tree_builder {
    syntax_tree *tree;
    uint32_t open;      /* the innermost container */
    uint32_t open_pair; /* the item whose Key still lacks a Value, or 0 */
    uint32_t last_end;  /* of the last token that counted */
    size_t depth;
    size_t open_pair_arrays;
    size_t skipped_depth; /* past the limit */
    bool failed;
} tree_builder;

static uint32_t add_item(tree_builder *s, text_span key)
{
    syntax_tree *tree = s->tree;
    syntax_item item = {key, {key.end, key.end}, s->open, tree->count + 1, VLK_NO_FORM};
    if (!vlk__buffer_append(&tree->memory, &item, sizeof item)) {
        s->failed = true;
        return 0;
    }
    tree->items = (syntax_item *)(void *)tree->memory.data;
    return tree->count++;
}

static vlk_form open_form(const tree_builder *s)
{
    return s->tree->items[s->open].form;
}

static void close_innermost(tree_builder *s)
{
    syntax_item *item = &s->tree->items[s->open];
    item->value.end = s->last_end;
    item->after = s->tree->count;
    s->open_pair_arrays -= item->form == VLK_PAIR_ARRAY;
    s->open = item->parent;
    s->depth--;
}

/* Closes whatever is open inside the nearest container of this form. False if there is none. */
static bool close_up_to(tree_builder *s, vlk_form form)
{
    size_t candidates =
        form == VLK_PAIR_ARRAY ? s->open_pair_arrays : s->depth - s->open_pair_arrays;
    while (candidates > 0 && open_form(s) != form)
        close_innermost(s);
    return candidates > 0;
}

static uint32_t add_key(tree_builder *s, text_span span)
{
    s->open_pair = close_up_to(s, VLK_PAIR_ARRAY) ? add_item(s, span) : 0;
    return s->open_pair;
}

static uint32_t add_value(tree_builder *s, text_span span, vlk_form form)
{
    uint32_t index = s->open_pair ? s->open_pair : add_item(s, (text_span){span.start, span.start});
    s->open_pair = 0;
    s->tree->items[index].value = span;
    s->tree->items[index].form = form;
    return index;
}

static void take_opener(tree_builder *s, text_span span, vlk_form form)
{
    if (s->depth == VLK_DEFAULT_MAX_DEPTH) {
        s->skipped_depth++;
        s->open_pair = 0;
        return;
    }
    s->open = add_value(s, span, form);
    s->open_pair_arrays += form == VLK_PAIR_ARRAY;
    s->depth++;
}

static void take_closer(tree_builder *s, text_span span, vlk_form form)
{
    if (s->skipped_depth > 0) {
        s->skipped_depth--;
    } else if (close_up_to(s, form)) {
        s->open_pair = 0;
        s->last_end = span.end;
        close_innermost(s);
    }
}

/* An invalid token counts as what it was probably meant to be. */
static void take_word(tree_builder *s, text_span span)
{
    char first = s->tree->text.data[span.start];
    if (s->skipped_depth > 0 || first == '#' || first == '/')
        return;
    if (first == ':')
        add_key(s, span);
    else if (s->open_pair || open_form(s) != VLK_PAIR_ARRAY)
        add_value(s, span, VLK_TRUE_VALUE);
}

static void take_tokens(tree_builder *s, size_t start, size_t end)
{
    vlk_text text = s->tree->text;
    vlk_tokenizer tokenizer = vlk_tokenize(text.data + start, end - start);
    for (vlk_token token; !s->failed && vlk_next_token(&tokenizer, &token, NULL);) {
        text_span span = span_of_token(text, &token);
        switch (token.kind) {
        case VLK_TOKEN_END:
        case VLK_TOKEN_WHITESPACE:
        case VLK_TOKEN_COMMENT:
        case VLK_TOKEN_COMMA:
            continue;
        case VLK_TOKEN_OPEN_BRACE:
            take_opener(s, span, VLK_PAIR_ARRAY);
            break;
        case VLK_TOKEN_OPEN_BRACKET:
            take_opener(s, span, VLK_VALUE_ARRAY);
            break;
        case VLK_TOKEN_CLOSE_BRACE:
            take_closer(s, span, VLK_PAIR_ARRAY);
            break;
        case VLK_TOKEN_CLOSE_BRACKET:
            take_closer(s, span, VLK_VALUE_ARRAY);
            break;
        case VLK_TOKEN_KEY:
        case VLK_TOKEN_TRUE_VALUE:
        case VLK_TOKEN_INVALID:
            take_word(s, span);
            break;
        }
        s->last_end = span.end;
    }
}

static void take_placeholder(tree_builder *s, text_span span)
{
    syntax_tree *tree = s->tree;
    if (s->failed || s->skipped_depth > 0)
        return;
    bool has_colon = !span_is_empty(span) && tree->text.data[span.start] == ':';
    tree->placeholder_is_key = has_colon || (open_form(s) == VLK_PAIR_ARRAY && !s->open_pair);
    tree->placeholder =
        tree->placeholder_is_key ? add_key(s, span) : add_value(s, span, VLK_NO_FORM);
    s->last_end = span.end;
}

bool syntax_tree_parse(syntax_tree *tree, vlk_text text, const text_span *placeholder)
{
    *tree = (syntax_tree){.text = text};
    tree_builder s = {.tree = tree};
    add_item(&s, (text_span){0, 0});
    take_tokens(&s, 0, placeholder ? placeholder->start : text.size);
    if (placeholder) {
        take_placeholder(&s, *placeholder);
        take_tokens(&s, placeholder->end, text.size);
    }
    if (s.failed)
        return false;
    while (s.depth > 0)
        close_innermost(&s);
    tree->items[0].after = tree->count;
    return true;
}

void syntax_tree_free(syntax_tree *tree)
{
    vlk_buffer_free(&tree->memory);
}

uint32_t syntax_item_at(const syntax_tree *tree, size_t offset)
{
    for (uint32_t i = 1; i < tree->count && tree->items[i].key.start <= offset; i++) {
        const syntax_item *item = &tree->items[i];
        size_t end = item_is_container(item) ? item->value.start + 1 : item->value.end;
        if (offset < item->key.end || (offset >= item->value.start && offset < end))
            return i;
    }
    return 0;
}

vlk_text syntax_decode(const syntax_tree *tree, text_span span, vlk_buffer *room)
{
    const char *at = tree->text.data + span.start;
    const char *end = tree->text.data + span.end;
    bool is_key = at < end && *at == ':';
    at += is_key;
    end -= is_key && at < end && end[-1] == ':';
    room->size = 0;
    if (at == end || (*at != '"' && (is_key || *at != '\''))) {
        must_append(room, at, (size_t)(end - at));
        return text_of(room);
    }
    for (char quote = *at++; at < end && *at != quote;) {
        vlk__character character = vlk__read_character(at, end, quote);
        if (character.error)
            break;
        must_append(room, character.bytes, character.size);
        at += character.taken;
    }
    return text_of(room);
}
