/* The ranges of fields. Integers are compared as integers, so a bound is exact at any size. */
#ifndef VLK_BIND_RANGE_H
#define VLK_BIND_RANGE_H

#include "bind/table.h"
#include "number/number.h"

/* Whether no number of this type lies in the range. */
bool vlk__range_is_empty(const vlk_note *range, vlk_type type);
bool vlk__within(const vlk_note *range, vlk_type type, const void *place);

/* The least and the most that a number of this type can be within a range that is not empty. */
typedef struct vlk__range_ends {
    char least[VLK_NUMBER_ROOM], most[VLK_NUMBER_ROOM];
} vlk__range_ends;
vlk__range_ends vlk__spell_range(const vlk_note *range, vlk_type type);

#endif
