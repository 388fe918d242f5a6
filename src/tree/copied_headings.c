/* Handing on the headings among an item's own comments. */
#include "tree/copied_headings.h"

#include "base/memory.h"
#include "tree/change.h"
#include "tree/trivia.h"

static vlk_text own_lead(const vlk__item *item)
{
    if (!vlk__has_own_trivia(item, VLK_COMMENT_ABOVE))
        return VLK_LITERAL("");
    const vlk__own_trivia *own = item->extras->trivia;
    return (vlk_text){own->at[VLK_COMMENT_ABOVE].data, own->at[VLK_COMMENT_ABOVE].size};
}

/* Appends the item's heading, if it has one, and a blank line. */
static bool append_heading(vlk_buffer *headings, const vlk__item *item)
{
    vlk_text lead = own_lead(item);
    size_t size = vlk__heading_size(lead);
    return size == 0 || (vlk__buffer_append(headings, lead.data, size) &&
                         vlk__buffer_append(headings, "\n\n", 2));
}

/* Puts `headings`, which this adds to, before the item's comments in one place. */
static bool prepend_headings(vlk_doc *doc, uint32_t id, vlk_comment_place place,
                             vlk_buffer *headings)
{
    vlk__item *item = vlk__item_at(doc, id);
    vlk__trivia trivia = vlk__trivia_at(doc, vlk__item_ref(doc, id), place, (vlk__location){0});
    /* Comments of its own detach a heading that was read. */
    if (place == VLK_COMMENT_ABOVE && !vlk__has_own_trivia(item, place))
        trivia.first = vlk__below_heading(trivia.first);
    if (!vlk__buffer_append(headings, trivia.first.data, trivia.first.size))
        return false;
    trivia.first = (vlk_text){headings->data, headings->size};
    return vlk__put_trivia(doc, item, place, trivia);
}

/* Spaces mean nothing among trivia, and overwriting needs no memory. */
static void erase_heading(vlk__item *item)
{
    vlk_text lead = own_lead(item);
    size_t size = lead.size - vlk__below_heading(lead).size;
    if (size > 0)
        memset(item->extras->trivia->at[VLK_COMMENT_ABOVE].data, ' ', size);
}

bool vlk__hand_on_headings(vlk_doc *doc, uint32_t open, size_t first, size_t end)
{
    if (!doc->has_trivia)
        return true;
    const vlk__item *container = vlk__item_at(doc, open);
    vlk_buffer headings = {.allocator = doc->allocator};
    bool done = true;
    for (size_t i = first; done && i < end; i++) {
        uint32_t child = vlk__item_child(container, i);
        size_t size = headings.size;
        done = append_heading(&headings, vlk__item_at(doc, child)) &&
               (headings.size == size || vlk__record_extras(doc, child));
    }
    if (done && headings.size > 0) {
        bool is_last = end == container->as.open.count;
        uint32_t heir = is_last ? open : vlk__item_child(container, end);
        done = vlk__record_extras(doc, heir) &&
               prepend_headings(doc, heir, is_last ? VLK_COMMENT_INSIDE : VLK_COMMENT_ABOVE,
                                &headings);
        for (size_t i = first; done && i < end; i++)
            erase_heading(vlk__item_at(doc, vlk__item_child(container, i)));
    }
    vlk_buffer_free(&headings);
    return done;
}

bool vlk__hand_on_heading(vlk_doc *doc, uint32_t child)
{
    const vlk__item *item = vlk__item_at(doc, child);
    size_t index = vlk__item_index(doc, item);
    return !item->extras || vlk__hand_on_headings(doc, item->parent, index, index + 1);
}

bool vlk__keep_heading(vlk_doc *doc, uint32_t id, uint32_t copy)
{
    if (!vlk__has_own_trivia(vlk__item_at(doc, copy), VLK_COMMENT_ABOVE))
        return true;
    vlk_buffer heading = {.allocator = doc->allocator};
    bool done = append_heading(&heading, vlk__item_at(doc, id)) &&
                (heading.size == 0 || prepend_headings(doc, copy, VLK_COMMENT_ABOVE, &heading));
    vlk_buffer_free(&heading);
    return done;
}
