#include "tools/lsp/sketch.h"

#include "base/memory.h"
#include "base/text.h"
#include "token/tokenizer.h"
#include "tools/project/input.h"

typedef struct sketcher {
    text_sketch *sketch;
    uint32_t open;     /* the innermost container */
    uint32_t waiting;  /* the item whose Key still lacks a Value, or 0 */
    uint32_t last_end; /* of the last token that counted */
    size_t depth;
    size_t open_pair_arrays;
    size_t skipped_depth; /* past the limit */
    bool failed;
} sketcher;

static uint32_t add_item(sketcher *s, text_span key)
{
    text_sketch *sketch = s->sketch;
    sketch_item item = {key, {key.end, key.end}, s->open, sketch->count + 1, VLK_NO_FORM};
    if (!vlk__buffer_append(&sketch->memory, &item, sizeof item)) {
        s->failed = true;
        return 0;
    }
    sketch->items = (sketch_item *)(void *)sketch->memory.data;
    return sketch->count++;
}

static vlk_form open_form(const sketcher *s)
{
    return s->sketch->items[s->open].form;
}

static void close_innermost(sketcher *s)
{
    sketch_item *item = &s->sketch->items[s->open];
    item->value.end = s->last_end;
    item->after = s->sketch->count;
    s->open_pair_arrays -= item->form == VLK_PAIR_ARRAY;
    s->open = item->parent;
    s->depth--;
}

/* Takes whatever is open inside the nearest container of this form to lack its closer. */
static bool return_to(sketcher *s, vlk_form form)
{
    size_t candidates =
        form == VLK_PAIR_ARRAY ? s->open_pair_arrays : s->depth - s->open_pair_arrays;
    while (candidates > 0 && open_form(s) != form)
        close_innermost(s);
    return candidates > 0;
}

static uint32_t add_key(sketcher *s, text_span span)
{
    s->waiting = return_to(s, VLK_PAIR_ARRAY) ? add_item(s, span) : 0;
    return s->waiting;
}

static uint32_t add_value(sketcher *s, text_span span, vlk_form form)
{
    uint32_t index = s->waiting ? s->waiting : add_item(s, (text_span){span.start, span.start});
    s->waiting = 0;
    s->sketch->items[index].value = span;
    s->sketch->items[index].form = form;
    return index;
}

static void take_opener(sketcher *s, text_span span, vlk_form form)
{
    if (s->depth == VLK_DEFAULT_MAX_DEPTH) {
        s->skipped_depth++;
        s->waiting = 0;
        return;
    }
    s->open = add_value(s, span, form);
    s->open_pair_arrays += form == VLK_PAIR_ARRAY;
    s->depth++;
}

static void take_closer(sketcher *s, text_span span, vlk_form form)
{
    if (s->skipped_depth > 0) {
        s->skipped_depth--;
    } else if (return_to(s, form)) {
        s->waiting = 0;
        s->last_end = span.end;
        close_innermost(s);
    }
}

/* An invalid token counts as what it was probably meant to be. */
static void take_word(sketcher *s, text_span span)
{
    char first = s->sketch->text.data[span.start];
    if (s->skipped_depth > 0 || first == '#' || first == '/')
        return;
    if (first == ':')
        add_key(s, span);
    else if (s->waiting || open_form(s) != VLK_PAIR_ARRAY)
        add_value(s, span, VLK_TRUE_VALUE);
}

static void take_tokens(sketcher *s, size_t start, size_t end)
{
    vlk_text text = s->sketch->text;
    vlk_tokenizer tokenizer = vlk_tokenize(text.data + start, end - start);
    for (vlk_token token; !s->failed && vlk_next_token(&tokenizer, &token, NULL);) {
        text_span span = span_of_token(text, &token);
        switch (token.kind) {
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
        default:
            take_word(s, span);
        }
        s->last_end = span.end;
    }
}

static void take_hole(sketcher *s, text_span span)
{
    text_sketch *sketch = s->sketch;
    if (s->failed || s->skipped_depth > 0)
        return;
    bool has_colon = !span_is_empty(span) && sketch->text.data[span.start] == ':';
    sketch->hole_is_key = has_colon || (open_form(s) == VLK_PAIR_ARRAY && !s->waiting);
    sketch->hole = sketch->hole_is_key ? add_key(s, span) : add_value(s, span, VLK_NO_FORM);
    s->last_end = span.end;
}

bool sketch_text(text_sketch *sketch, vlk_text text, const text_span *hole)
{
    *sketch = (text_sketch){.text = text};
    sketcher s = {.sketch = sketch};
    add_item(&s, (text_span){0, 0});
    take_tokens(&s, 0, hole ? hole->start : text.size);
    if (hole) {
        take_hole(&s, *hole);
        take_tokens(&s, hole->end, text.size);
    }
    if (s.failed)
        return false;
    while (s.depth > 0)
        close_innermost(&s);
    sketch->items[0].after = sketch->count;
    return true;
}

void sketch_free(text_sketch *sketch)
{
    vlk_buffer_free(&sketch->memory);
}

uint32_t sketch_item_at(const text_sketch *sketch, size_t offset)
{
    for (uint32_t i = 1; i < sketch->count && sketch->items[i].key.start <= offset; i++) {
        const sketch_item *item = &sketch->items[i];
        size_t end = item_is_container(item) ? item->value.start + 1 : item->value.end;
        if (offset < item->key.end || (offset >= item->value.start && offset < end))
            return i;
    }
    return 0;
}

vlk_text sketch_decode(const text_sketch *sketch, text_span span, vlk_buffer *room)
{
    const char *at = sketch->text.data + span.start;
    const char *end = sketch->text.data + span.end;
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
