/* The state of a three-way merge, shared by its parts:
 *
 *   merge.c     the public function
 *   items.c     which side's Value to take, and walking into those that both changed
 *   conflict.c  marking and reporting conflicts
 *   layout.c    the text between the items
 *   comments.c  comments that both sides changed, and those that belong to no item
 *
 * They rest on order.h, for the items of each container, and on output.h. */
#ifndef VLK_MERGE_MERGER_H
#define VLK_MERGE_MERGER_H

#include "merge/order.h"
#include "merge/output.h"
#include "tree/trivia.h"

#include <valkor/merge.h>

/* One version of an item, cut up as `heading lead key middle value tail`. All is empty if it is
 * absent. */
typedef struct vlk__item_text {
    vlk__subtree subtree;
    uint32_t index;   /* VLK_ABSENT if it is in another container */
    vlk_text heading; /* from the end of the last item's tail */
    vlk_text lead, key, middle, value;
    vlk_text tail;   /* its comma, and the comments after it on its line */
    vlk_text margin; /* of the line that it starts, or else its container's */
} vlk__item_text;

/* Which side's version of something to write. */
typedef enum vlk__choice {
    VLK_CHOOSE_OURS = VLK_OURS,
    VLK_CHOOSE_THEIRS = VLK_THEIRS,
    VLK_CHOOSE_BOTH, /* merge what is in them */
    VLK_CHOOSE_NEITHER
} vlk__choice;

typedef struct vlk__merged_item {
    vlk__item_text in[VLK_VERSIONS];
    vlk__choice tail;
    vlk__indentation margin; /* of the line that it starts on in the output */
    bool needs_comma;
    bool comma_may_wait;  /* for the lead of the next item, which is also our next */
    bool has_our_heading; /* as we have it, so our lead completes it */
    bool follows_heading; /* one that was written afresh, with the blank line after it */
    /* Our text from another container is written at its old margin, and then shifted to this. */
    vlk__indentation final_margin;
    size_t start, conflicts_before;
} vlk__merged_item;

/* One comment, and for a heading or a comment after the last item, where it goes. */
typedef struct vlk__placed_comment {
    vlk__comment text;
    uint32_t index;  /* of the item below it, in its own version */
    uint32_t entry;  /* that it goes above; one past the last for the end of the container */
    uint32_t serial; /* in reading order */
} vlk__placed_comment;

typedef struct vlk__comment_list {
    vlk__placed_comment *comments;
    uint32_t count;
} vlk__comment_list;

/* A container whose items are being merged. The outermost is the document, whose one item is the
 * root. Levels are in the scratch, so that depth costs no stack. */
typedef struct vlk__merge_level {
    struct vlk__merge_level *outer;
    const vlk__scratch_block *mark;
    vlk__merged_item container;
    vlk__merge_order order;
    size_t next; /* the entries before it have been written */
    bool is_array, has_last_comma;
    bool is_in_rows; /* their list has several lines, with several elements to a line */
    int bracket_side;
    /* How we lay the items out: the lead of the first, and of one near the next to be written. */
    vlk_text first_lead, later_lead;
    vlk__indentation item_margin;
    vlk__comment_list headings[VLK_VERSIONS]; /* those still to be written, by entry */
} vlk__merge_level;

typedef struct vlk__merger {
    vlk__comparison c;
    vlk__merge_output out;
    vlk_text texts[VLK_VERSIONS];
    vlk__subtree roots[VLK_VERSIONS];
    vlk__moves moves;
    vlk__merge_level *level;
    vlk_conflict_style conflict_style;
    vlk_log *log;
    const char *name;
    size_t conflicts;
    vlk_position conflict, first_conflict; /* in the output */
} vlk__merger;

/* ---- items.c ---- */

void vlk__merge_documents(vlk__merger *m);

/* ---- conflict.c ---- */

/* The side that settles every conflict, or VLK_CHOOSE_NEITHER if they are marked. */
vlk__choice vlk__favoured_side(const vlk__merger *m);

/* These write the markers of a conflict, and log it. Each returns the version to write next, and
 * VLK_VERSIONS at the end. */
int vlk__open_conflict(vlk__merger *m, const vlk__merged_item *item, vlk__dispute dispute);
int vlk__next_in_conflict(vlk__merger *m, int version);

/* ---- layout.c ---- */

/* A child of the current level. An index past the last gives only a lead: all up to the closer. */
vlk__item_text vlk__cut_item(const vlk__merger *m, int version, uint32_t index);
vlk__item_text vlk__cut_relocated_item(const vlk__merger *m, int version, uint32_t place);
uint32_t vlk__item_count(const vlk__merger *m, int version);
/* Writes what follows the opening bracket of the current level, and fills in how it is laid out. */
void vlk__start_layout(vlk__merger *m);

void vlk__merge_heading(vlk__merger *m, vlk__merged_item *item, bool is_disputed);
/* These write what leads up to an item, and set its margin: from every version, or from one. */
void vlk__merge_lead(vlk__merger *m, vlk__merged_item *item);
void vlk__copy_lead(vlk__merger *m, vlk__merged_item *item, int side);
void vlk__copy_tail(vlk__merger *m, const vlk__merged_item *item, int side);
/* Writes what follows the last item of the current level, up to the closer. */
void vlk__merge_inside(vlk__merger *m);

/* Sets the margins for writing a part of this item. */
void vlk__use_margins(vlk__merger *m, const vlk__merged_item *item);

/* ---- comments.c ---- */

/* The side whose comments to take, or VLK_CHOOSE_NEITHER if both changed them. */
vlk__choice vlk__choose_comments(const vlk__merger *m, const vlk_text stretches[VLK_VERSIONS]);
vlk__choice vlk__choose_comment_list(const vlk__merger *m,
                                     const vlk__comment_list lists[VLK_VERSIONS]);

/* In the scratch. */
vlk__comment_list vlk__list_comments(vlk__merger *m, vlk_text stretch);
/* Writes the merged comments, each on a line of its own. */
void vlk__merge_comment_lists(vlk__merger *m, const vlk__merged_item *item,
                              const vlk__comment_list lists[VLK_VERSIONS]);

/* Decides where each heading of the current level goes. */
void vlk__place_headings(vlk__merger *m);
/* Takes those that go above the next entry, or at the end after the last. */
void vlk__take_headings(vlk__merger *m, vlk__comment_list lists[VLK_VERSIONS]);

#endif
