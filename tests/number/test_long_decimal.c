/* The quick reader of long numbers. */
#include "number/long_cases.h"

Test(number_long, reads_long_decimals_exactly_whatever_surrounds_them)
{
    try_every_long_shape();
    try_long_ties();
}

Test(number_long, takes_doubles_that_were_printed_in_full)
{
    expect_printed_doubles_taken();
}
