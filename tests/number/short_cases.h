/* The cases for short_decimal.h, shared by the tests of its vector and portable versions. */
#ifndef VLK_TESTS_NUMBER_SHORT_CASES_H
#define VLK_TESTS_NUMBER_SHORT_CASES_H

#include "number/oracle.h"
#include "support/random.h"

#include <criterion/criterion.h>

static inline void expect_short_agreement(const char *text)
{
    for (const char *filler = "7.- \xFF"; *filler; filler++) {
        const char *fault = check_short_reading(text, *filler);
        if (fault)
            cr_assert_fail("%s is wrong for '%s' among '%c'", fault, text, *filler);
    }
}

/* Every sign, size and place of the point, and each with one more byte replaced. */
static inline void try_every_short_shape(void)
{
    test_random random = {1};
    for (size_t size = 0; size <= 19; size++) {
        for (size_t point = 0; point <= size; point++) {
            for (int round = 0; round < 60; round++) {
                char text[24] = "-";
                char *digits = text + round % 2;
                for (size_t i = 0; i < size; i++)
                    digits[i] =
                        (char)('0' + (round < 4 ? round / 2 * 9 : (int)random_below(&random, 10)));
                digits[point] = '.';
                digits[size] = '\0';
                if (round >= 40 && size > 0)
                    digits[random_below(&random, size)] = ".-e/:\xB0"[random_below(&random, 6)];
                expect_short_agreement(text);
            }
        }
    }
    for (int byte = 1; byte < 256; byte++)
        expect_short_agreement((char[]){'1', (char)byte, '2', '\0'});
}

/* Fifteen digits of a tie between floats often have that tie as their nearest double. */
static inline void try_short_float_ties(void)
{
    test_random random = {2};
    for (int i = 0; i < 4000; i++) {
        uint64_t odd = random_next(&random) >> 39 | 1U << 24 | 1;
        char text[32];
        snprintf(text, sizeof text, "%.15g", ldexp((double)odd, i % 32 - 24));
        expect_short_agreement(text);
    }
}

#endif
