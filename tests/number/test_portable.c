/* The code for processors without vectors or a wide multiplication. */
#ifndef VLK_PORTABLE
#define VLK_PORTABLE 1
#endif

#include "number/wide.h"

#include "number/long_cases.h"
#include "number/short_cases.h"

Test(number_portable, takes_exactly_the_short_decimals_whatever_surrounds_them)
{
    try_every_short_shape();
}

Test(number_portable, never_rounds_a_float_twice)
{
    try_short_float_ties();
}

Test(number_portable, reads_long_decimals_exactly_whatever_surrounds_them)
{
    try_every_long_shape();
    try_long_ties();
}

Test(number_portable, takes_doubles_that_were_printed_in_full)
{
    expect_printed_doubles_taken();
}

Test(number_portable, a_wide_product_keeps_every_carry)
{
    test_random random = {3};
    for (int i = 0; i < 2000; i++) {
        uint64_t a = i == 0 ? UINT64_MAX : random_next(&random);
        uint64_t b = i == 0 ? UINT64_MAX : random_next(&random);
        vlk__wide sum = {0, 0};
        for (int bit = 63; bit >= 0; bit--) {
            uint64_t addend = b >> bit & 1 ? a : 0;
            sum = (vlk__wide){sum.high << 1 | sum.low >> 63, (sum.low << 1) + addend};
            sum.high += sum.low < addend;
        }
        vlk__wide product = vlk__wide_product(a, b);
        cr_assert(product.high == sum.high && product.low == sum.low);
    }
}
