/* The regular expressions of :$pattern:. Matching takes time in step with the text, whatever the
 * pattern, and allocates nothing. */
#ifndef VLK_SCHEMA_PATTERN_H
#define VLK_SCHEMA_PATTERN_H

#include "schema/arena.h"

typedef struct vlk__pattern {
    vlk_text source;
    const struct vlk__pattern_step *steps;
    size_t count;
} vlk__pattern;

/* `source` must live as long as the arena. Returns NULL with what is wrong in `*fault`, or when
 * memory runs out. */
const vlk__pattern *vlk__pattern_compile(vlk__schema_arena *arena, vlk_text source,
                                         const char **fault);

/* Whether all of the text matches. */
bool vlk__pattern_matches(const vlk__pattern *pattern, vlk_text text);

#endif
