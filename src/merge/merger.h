/* The state of a three-way merge, shared by its parts:
 *
 *   merge.c     the public function
 *   weave.c     which side's Value to take, and walking into those that both changed
 *   surround.c  the comments and the layout between the items
 *
 * They rest on plan.h, for the items of each container, and splicer.h, for the output. */
#ifndef VLK_MERGE_MERGER_H
#define VLK_MERGE_MERGER_H

#include "merge/splicer.h"

/* One version of an item, cut up as `lead key middle value tail`. All is empty if it is absent. */
typedef struct vlk__pieces {
    vlk__subtree view;
    uint32_t index;
    vlk_text lead; /* from the end of the last item's tail */
    vlk_text key, middle, value;
    vlk_text tail;   /* its comma, and the comments after it on its line */
    vlk_text margin; /* of the line that it starts, or else its container's */
} vlk__pieces;

/* Which side's version of something to write. */
typedef enum vlk__choice {
    VLK_CHOOSE_OURS = VLK_OURS,
    VLK_CHOOSE_THEIRS = VLK_THEIRS,
    VLK_CHOOSE_BOTH, /* merge what is in them */
    VLK_CHOOSE_NEITHER
} vlk__choice;

typedef struct vlk__merged_item {
    vlk__pieces in[VLK_VERSIONS];
    vlk__choice tail;
    vlk__indentation margin; /* of the line that it starts on in the output */
    bool needs_comma;
    bool comma_may_wait; /* for the lead of the next item, which is also our next */
} vlk__merged_item;

/* A container whose items are being merged. The outermost is the document, whose one item is the
 * root. Levels are in the scratch, so that depth costs no stack. */
typedef struct vlk__merge_level {
    struct vlk__merge_level *outer;
    const vlk__scratch_block *mark;
    vlk__merged_item container;
    vlk__merge_plan plan;
    size_t next; /* the slots before it have been written */
    bool is_array, has_last_comma;
    int bracket_side;
    /* How we lay the items out: the lead of the first, and of one near the next to be written. */
    vlk_text first_lead, later_lead;
    vlk__indentation item_margin;
} vlk__merge_level;

typedef struct vlk__merger {
    vlk__comparison c;
    vlk__splicer s;
    vlk_text texts[VLK_VERSIONS];
    vlk__subtree roots[VLK_VERSIONS];
    vlk__merge_level *level;
    vlk_log *log;
    const char *name;
    size_t conflicts;
    vlk_position conflict, first_conflict; /* in the output */
} vlk__merger;

/* ---- weave.c ---- */

void vlk__weave(vlk__merger *m);
/* Writes the first marker, and logs the conflict. */
void vlk__open_conflict(vlk__merger *m, const vlk__merged_item *item, vlk__dispute dispute);

/* ---- surround.c ---- */

/* A child of the current level. */
vlk__pieces vlk__cut_item(const vlk__merger *m, int version, uint32_t index);
/* Fills in how the current level is laid out. */
void vlk__study_layout(vlk__merger *m);

/* The side whose comments to take, or VLK_CHOOSE_NEITHER if both changed them. */
vlk__choice vlk__choose_comments(const vlk__merger *m, const vlk_text stretches[VLK_VERSIONS]);

/* These write what leads up to an item, and set its margin: from every version, or from one. */
void vlk__merge_lead(vlk__merger *m, vlk__merged_item *item);
void vlk__copy_lead(vlk__merger *m, vlk__merged_item *item, int side);
void vlk__copy_tail(vlk__merger *m, const vlk__merged_item *item, int side);
/* Writes what follows the last item of the current level, up to the closer. */
void vlk__merge_inside(vlk__merger *m);

/* Sets the margins for writing a part of this item. */
void vlk__use_margins(vlk__merger *m, const vlk__merged_item *item);

#endif
