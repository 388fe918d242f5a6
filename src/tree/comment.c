/* Reading and replacing comments. */
#include "base/memory.h"
#include "base/message.h"
#include "tree/edit.h"
#include "tree/trivia.h"

static void put_bodies(vlk__sink *sink, vlk_text stretch, bool *any)
{
    for (vlk__comment next; (next = vlk__next_comment(&stretch)).comment.size > 0; *any = true) {
        if (*any)
            vlk__sink_put(sink, "\n", 1);
        vlk_text body = vlk__comment_body(next.comment);
        for (size_t i = 0; i < body.size; i++)
            if (body.data[i] != '\r')
                vlk__sink_put(sink, body.data + i, 1);
    }
}

size_t vlk_get_comment(vlk_value value, vlk_comment_place place, char *out, size_t capacity)
{
    vlk__sink sink = vlk__sink_start(out, capacity);
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    if (ref && (size_t)place < VLK_COMMENT_PLACES) {
        vlk__trivia trivia = vlk__trivia_at(value.doc, ref, place, (vlk__location){0});
        bool any = false;
        put_bodies(&sink, trivia.first, &any);
        put_bodies(&sink, trivia.second, &any);
    }
    return sink.size;
}

/* Whether the place lies between a container's brackets. */
static bool is_within(vlk_comment_place place)
{
    return place == VLK_COMMENT_INSIDE || place == VLK_COMMENT_OPENER;
}

static bool takes_comment(vlk_value value, vlk_comment_place place, vlk_text text)
{
    if ((size_t)place >= VLK_COMMENT_PLACES ||
        (place == VLK_COMMENT_BELOW && value.ref != value.doc->root))
        return vlk__edit_failed(value, VLK_ERROR_ARGUMENT, "has no such place for a comment");
    if (text.size == 0)
        return true;
    if (is_within(place) && vlk_form_of(value) == VLK_TRUE_VALUE)
        return vlk__edit_failed(value, VLK_ERROR_FORM, "is a TrueValue, which has no inside");
    if (value.doc->style == VLK_STYLE_VARKOR)
        return vlk__edit_breaks_style(value, "a comment");
    if (vlk__find_bad_byte(text.data, text.size) < text.size)
        return vlk__edit_failed(value, VLK_ERROR_ENCODING,
                                "the comment holds a control character or invalid UTF-8");
    return (place != VLK_COMMENT_AFTER && place != VLK_COMMENT_OPENER) ||
           !vlk__text_has(text, '\n') ||
           vlk__edit_failed(value, VLK_ERROR_ARGUMENT,
                            "a line break would end a comment that follows %s",
                            place == VLK_COMMENT_AFTER ? "a Value" : "a bracket");
}

static bool spell_comments(vlk_buffer *out, vlk_text text)
{
    while (text.size > 0) {
        const char *newline = memchr(text.data, '\n', text.size);
        size_t size = newline ? (size_t)(newline - text.data) : text.size;
        size_t taken = size + (newline != NULL);
        size -= size > 0 && text.data[size - 1] == '\r';
        if (!vlk__buffer_append(out, "\n// ", size > 0 ? 4 : 3) ||
            !vlk__buffer_append(out, text.data, size))
            return false;
        text = (vlk_text){text.data + taken, text.size - taken};
    }
    return true;
}

/* `scratch` has room for `wanted`. */
static bool replace_comments(vlk_value value, vlk_comment_place place, vlk_text wanted,
                             vlk_buffer *scratch)
{
    vlk__trivia current = vlk__trivia_at(value.doc, value.ref, place, (vlk__location){0});
    size_t current_size = vlk_get_comment(value, place, scratch->data, scratch->capacity);
    if (wanted.size > 0 ? current_size == wanted.size && vlk__text_is(wanted, scratch->data)
                        : !vlk__trivia_has_comment(current))
        return true;
    /* A blank line above the old comments, or above the Value, stays. */
    if (vlk__next_comment(&current.first).after_blank_line &&
        !vlk__buffer_append(scratch, "\n\n", 2))
        return false;
    if (!spell_comments(scratch, wanted))
        return false;
    /* What is inside a container is part of it, so it no longer holds just what was parsed. */
    bool opens = is_within(place) && vlk_form_of(value) != VLK_TRUE_VALUE;
    uint32_t id = (opens ? vlk__promote_open : vlk__promote_alone)(value.doc, value.ref);
    vlk__trivia trivia = {{scratch->data, scratch->size}, VLK_LITERAL("")};
    if (!id)
        return false;
    /* What is replaced is what vlk_get_comment gives, which may include a heading. */
    bool replaces_heading =
        place == VLK_COMMENT_ABOVE && !vlk__lost_heading(value.doc, vlk__item_ref(value.doc, id));
    vlk__item *item = vlk__item_at(value.doc, id);
    if (!vlk__record_extras(value.doc, id) || !vlk__put_trivia(value.doc, item, place, trivia))
        return false;
    item->extras->trivia->replaces_heading |= replaces_heading;
    return true;
}

bool vlk_set_comment(vlk_value value, vlk_comment_place place, const char *text)
{
    vlk_text wanted = vlk__text(text);
    if (!vlk__edit_begin(&value) || !takes_comment(value, place, wanted))
        return false;
    vlk_buffer scratch = {.allocator = value.doc->allocator};
    bool done = vlk__buffer_reserve(&scratch, wanted.size) &&
                replace_comments(value, place, wanted, &scratch);
    vlk_buffer_free(&scratch);
    return done || vlk__edit_lacks_memory(value);
}
