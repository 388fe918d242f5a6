/* Printing numbers, against the C library. */
#include "number/oracle.h"
#include "number/powers.h"
#include "support/random.h"

#include <criterion/criterion.h>
#include <inttypes.h>

/* Tries the number as a double, and the nearest float as a float. */
static void expect_shortest(double number)
{
    const char *fault = check_printing(number, false);
    if (fault)
        cr_assert_fail("%s is wrong for the double %a", fault, number);
    fault = check_printing((float)number, true);
    if (fault)
        cr_assert_fail("%s is wrong for the float %a", fault, (double)(float)number);
}

static void expect_shortest_around(double number)
{
    expect_shortest(number);
    expect_shortest(nextafter(number, 0));
    expect_shortest(nextafter(number, INFINITY));
    expect_shortest(nextafterf((float)number, 0));
    expect_shortest(nextafterf((float)number, INFINITY));
}

Test(number_print, a_real_has_a_point_or_an_exponent)
{
    const char *both[] = {"0.0",      "-0.0",   "1.0",      "0.1",   "-12.5",
                          "0.000001", "9.9e-7", "1e-30",    "1e21",  "100000000000000000000.0",
                          "inf",      "-inf",   "250000.0", "1e-45", "16777216.0",
                          "nan"};
    const char *doubles[] = {
        "1.5e300", "5e-324",       "-1.7976931348623157e308", "0.30000000000000004",
        "1e23",    "123456789.125"};
    char text[VLK_NUMBER_ROOM];
    for (size_t i = 0; i < VLK_COUNT_OF(both); i++) {
        cr_expect_eq(vlk__print_double(strtod(both[i], NULL), text), strlen(both[i]));
        cr_expect_str_eq(text, both[i]);
        cr_expect_eq(vlk__print_float(strtof(both[i], NULL), text), strlen(both[i]));
        cr_expect_str_eq(text, both[i]);
    }
    for (size_t i = 0; i < VLK_COUNT_OF(doubles); i++) {
        vlk__print_double(strtod(doubles[i], NULL), text);
        cr_expect_str_eq(text, doubles[i]);
    }
}

Test(number_print, every_nan_is_nan)
{
    expect_shortest(-(double)NAN);
    expect_shortest(vlk__ieee_value(VLK_IEEE_DOUBLE, 0x7FF0000000000001U));
    expect_shortest(vlk__ieee_value(VLK_IEEE_DOUBLE, UINT64_MAX));
}

Test(number_print, powers_of_two_and_ten_and_their_neighbours_are_shortest)
{
    for (int power = -1074; power <= 1023; power++)
        expect_shortest_around(ldexp(1, power));
    for (int power = -323; power <= 308; power++) {
        char text[16];
        snprintf(text, sizeof text, "1e%d", power);
        expect_shortest_around(strtod(text, NULL));
    }
}

Test(number_print, subnormals_are_shortest)
{
    test_random random = {1};
    for (unsigned i = 1; i <= 2000; i++) {
        expect_shortest(ldexp(i, -1074));
        expect_shortest(ldexp(i, -149));
        expect_shortest(ldexp((double)(random_next(&random) >> (12 + i % 52)), -1074));
    }
}

Test(number_print, random_bits_are_shortest)
{
    test_random random = {2};
    for (int i = 0; i < 10000; i++) {
        expect_shortest(vlk__ieee_value(VLK_IEEE_DOUBLE, random_next(&random)));
        expect_shortest(vlk__ieee_value(VLK_IEEE_FLOAT, random_next(&random)));
    }
}

Test(number_print, everyday_sizes_with_any_number_of_digits_are_shortest)
{
    test_random random = {3};
    for (int i = 0; i < 20000; i++) {
        char text[48];
        double number = ldexp(random_real(&random, -1, 1), (int)random_below(&random, 100) - 25);
        snprintf(text, sizeof text, "%.*e", i % 17, number);
        expect_shortest(strtod(text, NULL));
    }
}

static void expect_integer_printed(uint64_t number)
{
    char ours[VLK_NUMBER_ROOM];
    char theirs[VLK_NUMBER_ROOM];
    int size = snprintf(theirs, sizeof theirs, "%" PRIu64, number);
    if (vlk__print_uint64(number, ours) != (size_t)size || strcmp(ours, theirs) != 0)
        cr_assert_fail("%s is printed as %s", theirs, ours);
    size = snprintf(theirs, sizeof theirs, "%" PRId64, (int64_t)number);
    if (vlk__print_int64((int64_t)number, ours) != (size_t)size || strcmp(ours, theirs) != 0)
        cr_assert_fail("%s is printed as %s", theirs, ours);
}

Test(number_print, integers_of_every_size_agree_with_the_c_library)
{
    expect_integer_printed(UINT64_C(1) << 63);
    uint64_t power = 1;
    for (int i = 0; i < 20; i++, power *= 10) {
        expect_integer_printed(power);
        expect_integer_printed(power - 1);
        expect_integer_printed(0 - power);
    }
    test_random random = {4};
    for (unsigned i = 0; i < 10000; i++) {
        expect_integer_printed(i * 10001);
        expect_integer_printed(random_next(&random) >> i % 64);
    }
}

Test(number_print, the_quick_logarithms_are_exact)
{
    for (int power = VLK_LEAST_POWER; power <= VLK_GREATEST_POWER; power++)
        cr_assert_eq(vlk__log2_of_ten_to(power), (int)floor(power * log2(10)));
    for (int power = -1074; power <= 971; power++) {
        cr_assert_eq(vlk__log10_of_two_to(power, false), (int)floor(power * log10(2)));
        cr_assert_eq(vlk__log10_of_two_to(power, true), (int)floor(power * log10(2) + log10(0.75)));
    }
}

Test(number_print, rounding_a_power_up_never_carries)
{
    for (int power = VLK_LEAST_POWER; power <= VLK_GREATEST_POWER; power++) {
        vlk__wide bits = vlk__power_of_ten(power);
        cr_assert(bits.high != UINT64_MAX && bits.low != UINT64_MAX);
    }
}
