/* Switching warnings off by the name of their rule: in a list from the caller, or for one Value in
 * a `// vlkcheck: ignore RULE` comment. */
#ifndef VLK_CHECK_IGNORE_H
#define VLK_CHECK_IGNORE_H

#include "hash/map.h"

/* Whether the library or one of the tools has a warning of this name. */
bool vlk__is_warning_rule(const char *rule);

/* `rules` ends with NULL, and may be NULL. */
bool vlk__rule_is_listed(const char *const *rules, const char *rule);

/* What is known about the comments of one document. Ignored warnings have no cap, so without this a
 * long comment could be read again for each of them. Start from zeros and an allocator. */
typedef struct vlk__ignore_comments {
    vlk__map answers; /* by Value and rule */
    vlk_buffer comment;
    bool out_of_memory;
} vlk__ignore_comments;

/* Whether a comment of this Value, or of one around it, ignores the rule. `rule` is not copied. */
bool vlk__value_ignores(vlk__ignore_comments *known, vlk_value value, const char *rule);
/* Whether any part of the text does, whichever Value that belongs to. */
bool vlk__text_ignores(vlk__ignore_comments *known, vlk_text text, const char *rule);

void vlk__ignore_comments_free(vlk__ignore_comments *known);

#endif
