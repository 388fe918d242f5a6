/* Walking the items of a container. valkor/inline.h takes the steps through one that is unedited;
 * these are for any container, including one that changes during the walk. */
#include "explore/errors.h"
#include "tree/node.h"

#undef vlk_ex_items
#undef vlk_ex_next

enum {
    /* The step of a cursor that keeps a `bookmark`, whose index is in the bits above. No step
     * through a file has this bit. */
    BY_BOOKMARK = 0x80,
    BOOKMARK_INDEX_SHIFT = 8
};

/* A place between two items, which can be found again after an edit. */
typedef struct bookmark {
    uint64_t previous, next; /* 0 at the start, and at the end */
    size_t index;            /* that `next` had */
} bookmark;

/* Neighbours differ, so `at` is `end` only after the last item. */
static void set_bookmark(vlk_cursor *cursor, bookmark mark)
{
    cursor->step = (uint64_t)mark.index << BOOKMARK_INDEX_SHIFT | BY_BOOKMARK;
    cursor->at = mark.next;
    cursor->end = mark.next ? mark.previous : 0;
}

static bookmark bookmark_of(const vlk_cursor *cursor)
{
    if (cursor->step & BY_BOOKMARK)
        return (bookmark){cursor->end, cursor->at, (size_t)(cursor->step >> BOOKMARK_INDEX_SHIFT)};

    /* Any other cursor goes through the container as it was read, which an edit leaves in place. */
    const vlk_doc *doc = cursor->container.doc;
    uint64_t container = cursor->container.ref;
    size_t index = vlk__count(doc, container) - (size_t)((cursor->end - cursor->at) / cursor->step);
    return (bookmark){index > 0 ? vlk__child(doc, container, index - 1) : 0,
                      vlk__child(doc, container, index), index};
}

/* The index that `item` has in the container now, or SIZE_MAX. It is usually at `guess` or, after
 * one removal or insertion, beside it. */
static size_t index_in(const vlk_doc *doc, uint64_t container, uint64_t item, size_t guess)
{
    uint64_t current = vlk__resolve(doc, item);
    if (!current)
        return SIZE_MAX;
    const size_t guesses[] = {guess, guess - 1, guess + 1};
    for (size_t i = 0; i < VLK_COUNT_OF(guesses); i++)
        if (vlk__find_at(doc, container, guesses[i]) == current)
            return guesses[i];
    return vlk__parent(doc, current) == container ? vlk_index(vlk__handle(doc, current)) : SIZE_MAX;
}

static size_t index_to_go_on_at(const vlk_doc *doc, uint64_t container, bookmark mark)
{
    size_t index = index_in(doc, container, mark.next, mark.index);
    if (index != SIZE_MAX)
        return index;
    if (!mark.previous)
        return 0;
    index = index_in(doc, container, mark.previous, mark.index - 1);
    return index != SIZE_MAX ? index + 1 : mark.index - 1;
}

vlk_cursor vlk_ex_items(vlk_explorer container)
{
    const vlk_doc *doc = container.doc;
    container.ref = vlk__resolve(doc, container.ref);
    vlk_cursor cursor = {.container = container};
    if (!container.ref)
        return cursor;
    uint32_t node = vlk__as_parsed(doc, container.ref);
    if (vlk__is_scalar(vlk__kind_of(doc, container.ref))) {
        vlk__ex_form_error(container, "a container");
    } else if (node) {
        cursor.container.ref = node;
        vlk_inline_start(&cursor, node);
    } else if (doc->inline_image) {
        vlk_inline_image_start(&cursor);
    } else {
        set_bookmark(&cursor, (bookmark){0, vlk__find_at(doc, container.ref, 0), 0});
    }
    return cursor;
}

/* Returns the next item's ref, or 0. */
static uint64_t step_cursor(vlk_cursor *cursor)
{
    const vlk_doc *doc = cursor->container.doc;
    if (cursor->at == cursor->end)
        return 0;
    if (doc->inline_image)
        return vlk_inline_image_step(cursor);
    bookmark mark = bookmark_of(cursor);
    uint64_t container = vlk__resolve(doc, cursor->container.ref);
    if (!container)
        return 0;
    size_t index = index_to_go_on_at(doc, container, mark);
    uint64_t item = vlk__find_at(doc, container, index);
    set_bookmark(cursor, (bookmark){item, vlk__find_at(doc, container, index + 1), index + 1});
    return item;
}

bool vlk_ex_next(vlk_cursor *cursor, vlk_explorer *item)
{
    uint64_t ref = step_cursor(cursor);
    if (ref)
        *item = (vlk_explorer){cursor->container.doc, cursor->container.log, ref};
    else
        cursor->at = cursor->end;
    return ref != 0;
}
