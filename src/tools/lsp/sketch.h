/* The structure that a text seems to have, guessed from its tokens. Any text has a sketch, so the
 * outline, folding, hover and completion go on working while a file is half typed. */
#ifndef VLK_TOOLS_LSP_SKETCH_H
#define VLK_TOOLS_LSP_SKETCH_H

#include <valkor/valkor.h>

/* Byte offsets. A message, and so a text, is far smaller than 4 GiB. */
typedef struct text_span {
    uint32_t start, end;
} text_span;

/* A Value and its Key. Where one is missing, its span is empty and lies against the other. */
typedef struct sketch_item {
    text_span key, value;
    uint32_t parent;
    uint32_t after; /* the first item that is not inside this one */
    vlk_form form;  /* VLK_NO_FORM while it has no Value */
} sketch_item;

/* Item 0 stands for the text, and holds the root. Items are in reading order, so the children of
 * item i are i + 1, its `after`, and so on. What is nested past the reader's limit is left out. */
typedef struct text_sketch {
    vlk_text text;
    sketch_item *items;
    uint32_t count;
    uint32_t hole;    /* the item that is being typed, or 0 */
    bool hole_is_key; /* rather than its Value */
    vlk_buffer memory;
} text_sketch;

/* `hole`, unless it is NULL, is not read but taken for one Key or Value, whichever belongs there.
 * Returns false for lack of memory. Either way, the sketch is to be freed. */
bool sketch_text(text_sketch *sketch, vlk_text text, const text_span *hole);
void sketch_free(text_sketch *sketch);

/* The item whose Key, TrueValue or opening bracket is at `offset`, or 0. */
uint32_t sketch_item_at(const text_sketch *sketch, size_t offset);

/* The decoded text of a Key or a TrueValue, as far as it goes. It lives in `room`. */
vlk_text sketch_decode(const text_sketch *sketch, text_span span, vlk_buffer *room);

static inline bool span_is_empty(text_span span)
{
    return span.start == span.end;
}

static inline text_span span_of_token(vlk_text text, const vlk_token *token)
{
    size_t start = (size_t)(token->text.data - text.data);
    return (text_span){(uint32_t)start, (uint32_t)(start + token->text.size)};
}

static inline bool item_is_container(const sketch_item *item)
{
    return item->form == VLK_PAIR_ARRAY || item->form == VLK_VALUE_ARRAY;
}

#endif
