/* Adding and removing Values at a selecting path, which must be valid. An edit that fails is
 * remembered by the document, as usual. */
#ifndef VLK_SELECT_EDIT_H
#define VLK_SELECT_EDIT_H

#include "select/select.h"

/* Removes what the path selects, and every repeat of a key that it ends in. Returns how many. */
size_t vlk__remove_selected(vlk_value from, vlk_text path);

typedef enum vlk__add_mode {
    /* A new key adds a Pair, an index inserts an element, a list gets the Value at its end, and an
     * object gets the Value's Pairs. */
    VLK_ADD_BY_PATH,
    VLK_ADD_IF_MISSING, /* the same for Pairs only, and one that is there already is passed over */
    VLK_ADD_APPEND,     /* at the end of each selected list */
    VLK_ADD_BEFORE      /* before each selected element */
} vlk__add_mode;

typedef enum vlk__add_result {
    VLK_ADD_DONE,
    VLK_ADD_STOPPED, /* by a failed edit, or by `fill` */
    /* The rest are about the `culprit`. */
    VLK_ADD_EXISTS,
    VLK_ADD_NO_LIST,
    VLK_ADD_NO_ELEMENT,
    VLK_ADD_TOO_SHORT,
    VLK_ADD_SEVERAL_IN_LIST,  /* it is the second one in its list to insert before */
    VLK_ADD_INSIDE_OR_BEFORE, /* it is a list within a list, and either could be meant */
    VLK_ADD_ELEMENT_OR_LIST,  /* it is a list of other things than lists, and the Value is a list */
    VLK_ADD_ELEMENT_OR_PAIRS  /* it is a Varkor-style {}, and the Value is an object */
} vlk__add_result;

typedef struct vlk__addition {
    vlk__add_mode mode;
    vlk_value value; /* may be invalid, for what is not a container */
    /* Gives a new Value its contents. `like` is an element that is typical of its list, or else the
     * new Value itself. */
    bool (*fill)(void *context, vlk_value added, vlk_value like);
    void *context;
    /* The counts go on from call to call. */
    size_t new_pairs, new_elements, passed_over;
    vlk_value culprit;
} vlk__addition;

/* Unless it is done, the document may be partly changed. */
vlk__add_result vlk__add_selected(vlk_value from, vlk_text path, vlk__addition *addition);

#endif
