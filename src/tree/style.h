/* What each style can hold, and how a TrueValue changes on its way into one. */
#ifndef VLK_TREE_STYLE_H
#define VLK_TREE_STYLE_H

#include "number/number.h"
#include "tree/doc.h"

typedef struct vlk__scalar {
    vlk__kind kind;
    vlk_text text;
} vlk__scalar;

/* These return NULL, or what the style cannot hold, to follow "the Varkor style cannot hold". The
 * converted text may be in `digits`. */
const char *vlk__convert_scalar(vlk_style style, vlk__scalar *scalar,
                                char digits[VLK_PLAIN_DIGITS_ROOM]);
const char *vlk__key_objection(vlk_style style, vlk_text key);

bool vlk__key_needs_quotes(vlk_text key);

#endif
