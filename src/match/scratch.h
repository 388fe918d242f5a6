/* Working memory that is given back in the reverse order of taking it. */
#ifndef VLK_MATCH_SCRATCH_H
#define VLK_MATCH_SCRATCH_H

#include <valkor/valkor.h>

typedef struct vlk__scratch_block vlk__scratch_block;

typedef struct vlk__scratch {
    vlk_allocator allocator;
    vlk__scratch_block *top;
    bool failed; /* sticks, so that one check serves several takings */
} vlk__scratch;

/* A zeroed array, which may be empty; or NULL. */
void *vlk__scratch_take(vlk__scratch *scratch, size_t count, size_t size);
/* Frees what was taken since `top` was `mark`. NULL frees everything. */
void vlk__scratch_rewind(vlk__scratch *scratch, const vlk__scratch_block *mark);

#endif
