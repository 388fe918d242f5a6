/* Following a path through an object and through its prefabs side by side, to find what a prefab
 * gives the member at its end. */
#ifndef VLK_LIVE_INHERITANCE_H
#define VLK_LIVE_INHERITANCE_H

#include "live/members.h"

/* A zeroed one stands at the root. */
typedef struct vlk__inheritance {
    vlk_prefab source;     /* NULL outside any instance */
    size_t instance_depth; /* the steps that lead to its instance */
    size_t depth;          /* the steps so far */
    /* An override may have to cover more than the member, as that of an element covers its list. */
    bool is_covered;
    size_t override_depth;
    vlk_view own;       /* what covers it */
    vlk_view inherited; /* not followed; no table if the prefab has nothing there */
    size_t index;       /* of that in its container */
} vlk__inheritance;

/* False if either is absent. */
bool vlk__views_have_one_type(const vlk_view *a, const vlk_view *b);
/* Notes whether the followed view `own`, where the path now stands, is an instance. */
void vlk__notice_instance(vlk__inheritance *state, const vlk_view *own);
/* Takes a step from the followed view `container`. */
void vlk__inherit_step(vlk__inheritance *state, const vlk_view *container, vlk__step step);
/* Whether the member `own` at the end, or what covers it, is as the prefab has it. */
bool vlk__is_as_inherited(const vlk__inheritance *state, vlk_view own);

#endif
