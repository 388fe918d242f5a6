/* An error-tolerant syntax tree, built from tokens. Any text has one, so the outline, folding,
 * hover and completion go on working while a file is half typed. */
#ifndef VLK_TOOLS_LSP_SYNTAX_TREE_H
#define VLK_TOOLS_LSP_SYNTAX_TREE_H

#include <valkor/valkor.h>

/* Byte offsets. A message, and so a text, is far smaller than 4 GiB. */
typedef struct text_span {
    uint32_t start, end;
} text_span;

/* A Value and its Key. Where one is missing, its span is empty and lies against the other. */
typedef struct syntax_item {
    text_span key, value;
    uint32_t parent;
    uint32_t after; /* the first item that is not inside this one */
    vlk_form form;  /* VLK_NO_FORM while it has no Value */
} syntax_item;

/* Item 0 stands for the text, and holds the root. Items are in reading order, so the children of
 * item i are i + 1, its `after`, and so on. What is nested past the reader's limit is left out. */
typedef struct syntax_tree {
    vlk_text text;
    syntax_item *items;
    uint32_t count;
    uint32_t placeholder;    /* the item that is being typed, or 0 */
    bool placeholder_is_key; /* rather than its Value */
    vlk_buffer memory;
} syntax_tree;

/* `placeholder`, unless it is NULL, is not read but taken for one Key or Value, whichever belongs
 * there. Returns false for lack of memory. Either way, the tree is to be freed. */
bool syntax_tree_parse(syntax_tree *tree, vlk_text text, const text_span *placeholder);
void syntax_tree_free(syntax_tree *tree);

/* The item whose Key, TrueValue or opening bracket is at `offset`, or 0. */
uint32_t syntax_item_at(const syntax_tree *tree, size_t offset);

/* The decoded text of a Key or a TrueValue, as far as it goes. It lives in `room`. */
vlk_text syntax_decode(const syntax_tree *tree, text_span span, vlk_buffer *room);

static inline bool span_is_empty(text_span span)
{
    return span.start == span.end;
}

static inline text_span span_of_token(vlk_text text, const vlk_token *token)
{
    size_t start = (size_t)(token->text.data - text.data);
    return (text_span){(uint32_t)start, (uint32_t)(start + token->text.size)};
}

static inline bool item_is_container(const syntax_item *item)
{
    return item->form == VLK_PAIR_ARRAY || item->form == VLK_VALUE_ARRAY;
}

#endif
