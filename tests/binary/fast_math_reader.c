/* The code that does arithmetic on stored numbers. The build names the function, as READER. */
#include "fast_math_reader.h"

#include "tree/image_number.h"

void READER(vlk_value number, double out[WAYS_TO_READ])
{
    out[0] = vlk_ex_double(vlk_explore_value(number, NULL), -1);
    if (vlk__image_storage(number.doc, number.ref) != VLK_FLOAT)
        return;
    uint8_t pair[8];
    memcpy(pair, vlk__image_bytes(number.doc, number.ref), 4);
    memcpy(pair + 4, pair, 4);
    double wide[2];
    if (vlk__widen_on_grid(pair, wide))
        out[1] = wide[0];
    if (vlk__widen_few_on_grid(pair, 2, wide))
        out[2] = wide[1];
}
