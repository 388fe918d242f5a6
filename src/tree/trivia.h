/* Trivia are the comments and blank lines around a Value. The parser does not store them: they are
 * found again, when asked for, in the gaps between the parsed nodes. */
#ifndef VLK_TREE_TRIVIA_H
#define VLK_TREE_TRIVIA_H

#include "tree/node.h"

/* The text between two items, or an item and a bracket. What lies before `split` is the tail of the
 * earlier item, on its line; the rest is the lead of the later one. An opening bracket has a tail
 * only if a comment follows it, and no item on that line. */
typedef struct vlk__gap {
    uint32_t start, split, end;
} vlk__gap;

/* The gap before the node at `location`, whose index may be one past the last. */
vlk__gap vlk__gap_before(const vlk_doc *doc, vlk__location location);

/* A stretch of whitespace, commas and comments. Only the place above a Pair has a second one: what
 * stood between its Key and its Value. */
typedef struct vlk__trivia {
    vlk_text first, second;
} vlk__trivia;

/* `guess` is as for vlk__location_of. */
vlk__trivia vlk__trivia_at(const vlk_doc *doc, uint64_t ref, vlk_comment_place place,
                           vlk__location guess);
/* A good guess for the child of `container` at `index`. */
vlk__location vlk__guess_location(const vlk_doc *doc, uint64_t container, size_t index);

typedef struct vlk__comment {
    vlk_text comment; /* with its marks; empty at the end of the stretch */
    bool after_blank_line;
    const char *comma; /* one that was passed on the way, or NULL */
} vlk__comment;

/* Steps past the next comment in a stretch. */
vlk__comment vlk__next_comment(vlk_text *rest);
bool vlk__has_comment(vlk_text stretch);

static inline bool vlk__trivia_has_comment(vlk__trivia trivia)
{
    return vlk__has_comment(trivia.first) || vlk__has_comment(trivia.second);
}

static inline bool vlk__is_line_comment(vlk_text comment)
{
    return comment.size > 0 && comment.data[1] == '/';
}

/* What a comment says, without its marks and the spaces next to them. */
vlk_text vlk__comment_body(vlk_text comment);

static inline bool vlk__has_own_trivia(const vlk__item *item, vlk_comment_place place)
{
    return item->extras && item->extras->trivia && item->extras->trivia->at[place].data;
}

/* Makes sure that an item has somewhere to keep trivia of its own. */
bool vlk__reserve_trivia(vlk_doc *doc, vlk__item *item);
/* Replaces an item's trivia in one place with a copy of these. */
bool vlk__put_trivia(vlk_doc *doc, vlk__item *item, vlk_comment_place place, vlk__trivia trivia);

/* ---- Headings ----
 *
 * A heading is a comment that a blank line sets apart from the next item. It counts among the
 * comments above that item until the item is removed, moved or given other comments. From then on
 * it is detached, and the writer puts it where it stood. */

/* The size of a lead up to the end of its last heading, or 0. */
size_t vlk__heading_size(vlk_text lead);
/* A lead without its headings and the blank lines after them. */
vlk_text vlk__below_heading(vlk_text lead);
/* Whether the Value had a heading, which is now detached. */
bool vlk__lost_heading(const vlk_doc *doc, uint64_t ref);

/* The detached headings that go after the child `before`, or after the opening bracket if that is
 * 0. Each step gives a span of the text that was read, and an empty one at the end. */
typedef struct vlk__headings {
    vlk__location next; /* its parent is 0 at the end */
} vlk__headings;

vlk__headings vlk__headings_after(const vlk_doc *doc, uint64_t container, uint64_t before);
vlk__span vlk__next_heading(const vlk_doc *doc, vlk__headings *headings);

static inline bool vlk__has_heading_after(const vlk_doc *doc, uint64_t container, uint64_t before)
{
    vlk__headings headings = vlk__headings_after(doc, container, before);
    return vlk__next_heading(doc, &headings).end > 0;
}

/* Part of a gap, without the terminator of the TrueValue before it. */
vlk_text vlk__gap_text(const vlk_doc *doc, uint32_t start, uint32_t end);

#endif
