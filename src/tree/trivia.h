/* Notes are the comments and blank lines around a Value. The parser does not store them: they are
 * found again, when asked for, in the gaps between the parsed nodes. */
#ifndef VLK_TREE_TRIVIA_H
#define VLK_TREE_TRIVIA_H

#include "tree/node.h"

/* The text between two items, or an item and a bracket. What lies before `split` is the tail of the
 * earlier item, on its line; the rest leads up to the later one. */
typedef struct vlk__gap {
    uint32_t start, split, end;
} vlk__gap;

/* The gap before the node at `seat`, whose index may be one past the last. */
vlk__gap vlk__gap_before(const vlk_doc *doc, vlk__location seat);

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

static inline bool vlk__trivia_has_comment(vlk__trivia notes)
{
    return vlk__has_comment(notes.first) || vlk__has_comment(notes.second);
}

static inline bool vlk__is_line_comment(vlk_text comment)
{
    return comment.size > 0 && comment.data[1] == '/';
}

/* What a comment says, without its marks and the spaces next to them. */
vlk_text vlk__comment_body(vlk_text comment);

static inline bool vlk__has_own_trivia(const vlk__item *item, vlk_comment_place place)
{
    return item->label && item->label->notes && item->label->notes->at[place].data;
}

/* Makes sure that an item has somewhere to keep notes of its own. */
bool vlk__reserve_trivia(vlk_doc *doc, vlk__item *item);
/* Replaces an item's notes in one place with a copy of these. */
bool vlk__put_trivia(vlk_doc *doc, vlk__item *item, vlk_comment_place place, vlk__trivia notes);

#endif
