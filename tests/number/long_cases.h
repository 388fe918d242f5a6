/* The cases for long_decimal.h, shared by the tests of its vector and portable versions. */
#ifndef VLK_TESTS_NUMBER_LONG_CASES_H
#define VLK_TESTS_NUMBER_LONG_CASES_H

#include "number/oracle.h"
#include "support/random.h"

#include <criterion/criterion.h>

static inline void expect_long_agreement(const char *text)
{
    for (const char *filler = "7.-e\xFF"; *filler; filler++) {
        const char *fault = check_long_reading(text, *filler);
        if (fault)
            cr_assert_fail("%s is wrong for '%s' among '%c'", fault, text, *filler);
    }
}

/* Every sign, size and place of the point, with leading zeros, exponents and stray bytes. */
static inline void try_every_long_shape(void)
{
    static const char endings[][8] = {"",     "",      "",      "",     "e5", "E+21", "e-07",
                                      "e-45", "e-330", "e+300", "e999", "e",  "e-",   "e1.0"};
    test_random random = {4};
    for (size_t size = 0; size <= 33; size++) {
        for (size_t point = 0; point <= size; point++) {
            for (size_t round = 0; round < 3 * VLK_COUNT_OF(endings); round++) {
                char text[48] = "-";
                char *digits = text + random_below(&random, 2);
                size_t zeros = random_below(&random, 8);
                for (size_t i = 0; i < size; i++)
                    digits[i] = (char)('0' + (i < zeros ? 0 : random_below(&random, 10)));
                digits[point] = '.';
                memcpy(digits + size, endings[round / 3], sizeof *endings);
                if (round % 3 == 2 && size > 0)
                    digits[random_below(&random, size)] = ".-e/:\xB0"[random_below(&random, 6)];
                expect_long_agreement(text);
            }
        }
    }
    expect_long_agreement("9999999999999999999");
    expect_long_agreement("18446744073709551616");
    expect_long_agreement("-0.00000000000000000");
}

static inline void try_long_ties(void)
{
    test_random random = {5};
    for (int i = 0; i < 2000; i++) {
        char text[40];
        uint64_t odd = random_next(&random) >> 10 | UINT64_C(1) << 53 | 1;
        snprintf(text, sizeof text, "%llu.0", (unsigned long long)odd << i % 6);
        expect_long_agreement(text);
        snprintf(text, sizeof text, "%.19g", ldexp((double)(odd >> 29 | 1), i % 64 - 48));
        expect_long_agreement(text);
    }
}

/* Only a number very near a tie is declined. */
static inline void expect_printed_doubles_taken(void)
{
    test_random random = {6};
    int declined = 0;
    for (int i = 0; i < 4000; i++) {
        char padded[128] = {0};
        double number = ldexp((double)(random_next(&random) >> 11), i % 100 - 120);
        int size = snprintf(padded + 32, 64, "%.17g", i % 3 ? number : -number);
        vlk_text text = {padded + 32, (size_t)size};
        float single = 0;
        declined += !vlk__long_double(text, &number) + !vlk__long_float(text, &single);
        expect_long_agreement(text.data);
    }
    cr_expect_lt(declined, 40);
}

#endif
