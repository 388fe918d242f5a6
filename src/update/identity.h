/* Whether the elements that an update kept are surely the ones that they were. */
#ifndef VLK_UPDATE_IDENTITY_H
#define VLK_UPDATE_IDENTITY_H

#include "hash/map.h"
#include "match/digest.h"

typedef struct vlk__identity_check {
    vlk__comparison c; /* its scratch says whether memory ran out */
    vlk_value top;
    vlk__digest_tree before, after;
    vlk__map old_places, new_places; /* from a ref to its place in each tree */
    vlk__map owners;                 /* from a list's field and its Value to the element with it */
    vlk__map seen;                   /* the places in `before` that have been judged */
} vlk__identity_check;

/* Call the first before the update, and the second after it. Free the check either way. */
bool vlk__identity_before(vlk__identity_check *check, vlk_value top);
bool vlk__identity_after(vlk__identity_check *check);
void vlk__identity_free(vlk__identity_check *check);

/* Whether each element on the way to a Value is the one that it was. */
bool vlk__identity_holds(vlk__identity_check *check, vlk_value value);

#endif
