/* The quick reader of short numbers. */
#include "number/short_cases.h"

Test(number_short, takes_exactly_the_short_decimals_whatever_surrounds_them)
{
    try_every_short_shape();
}

Test(number_short, never_rounds_a_float_twice)
{
    try_short_float_ties();
}
