/* Comparing a merge with the text that it should give. */
#ifndef VLK_TESTS_MERGE_EXPECT_H
#define VLK_TESTS_MERGE_EXPECT_H

#include "invariants.h"

#include <criterion/criterion.h>

#define CONFLICT(ours, theirs) "<<<<<<< ours\n" ours "=======\n" theirs ">>>>>>> theirs\n"

/* Also checks the invariants, with the sides either way round. */
static inline void expect_merge(const char *base, const char *ours, const char *theirs,
                                const char *merged)
{
    vlk_buffer out = {0};
    const char *broken = check_merge(vlk__text(base), vlk__text(theirs), vlk__text(ours), &out);
    if (!broken)
        broken = check_merge(vlk__text(base), vlk__text(ours), vlk__text(theirs), &out);
    if (!broken && !vlk__text_is(buffer_text(&out), merged))
        broken = "the result is as expected";
    cr_expect_null(broken, "broken: %s\n%s\n-- ours\n%s\n-- theirs\n%s\n-- gave\n%s\n-- not\n%s",
                   broken, base, ours, theirs, buffer_text(&out).data, merged);
    vlk_buffer_free(&out);
}

#endif
