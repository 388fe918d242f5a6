/* What vlk_diff knows of a change beyond the public struct, for `vlk diff` to print. */
#ifndef VLK_MERGE_DIFF_H
#define VLK_MERGE_DIFF_H

#include <valkor/merge.h>

typedef struct vlk__located_change {
    vlk_change change;
    /* From the Values compared, with an element's id in place of its index if it has one, as in
     * {}{Items}[Id=sword]{Price}. It is not made safe to print. */
    vlk_text path;
    size_t path_repeated; /* the size of the steps at its start that the last change had too */
} vlk__located_change;

/* For a change that vlk_diff passed to its callback. */
static inline const vlk__located_change *vlk__locate_change(const vlk_change *change)
{
    return (const vlk__located_change *)change;
}

#endif
