/* Reading numbers, against the C library. */
#include "number/oracle.h"
#include "support/random.h"

#include <criterion/criterion.h>

/* The text gets a block of its own size, so that ASan sees any read outside it. */
static void expect_agreement(const char *string)
{
    size_t size = strlen(string);
    char *copy = malloc(size ? size : 1);
    if (!copy)
        abort();
    const char *fault = check_reading((vlk_text){memcpy(copy, string, size), size}, string);
    free(copy);
    if (fault)
        cr_assert_fail("%s is wrong for %.1200s", fault, string);
}

static void expect_agreement_on_each(const char *list)
{
    while (*list) {
        char word[80] = {0};
        size_t size = strcspn(list, " ");
        expect_agreement(memcpy(word, list, size));
        list += size + (list[size] == ' ');
    }
}

static char *append_random(char *at, test_random *random, const char *alphabet, size_t count)
{
    while (count-- > 0)
        *at++ = alphabet[random_below(random, strlen(alphabet))];
    *at = '\0';
    return at;
}

Test(number_read, only_the_bare_grammar_is_a_number)
{
    const char *good[] = {"0", "-0", "007", "1.5", "1E+5", "0xaF", "inf", "-inf", "nan"};
    const char *bad[] = {"",     "-",     "+1",  ".5", "5.",      "1e",   "1e+",
                         "1.e5", " 1",    "1 ",  "0x", "0X1",     "-0x1", "-nan",
                         "Inf",  "0x1p3", "1,5", "1f", "infinity"};
    for (size_t i = 0; i < VLK_COUNT_OF(good); i++) {
        cr_expect(vlk__is_number(vlk__text(good[i])), "%s", good[i]);
        expect_agreement(good[i]);
    }
    for (size_t i = 0; i < VLK_COUNT_OF(bad); i++) {
        cr_expect_not(vlk__is_number(vlk__text(bad[i])), "%s", bad[i]);
        expect_agreement(bad[i]);
    }
    cr_expect_null(check_reading((vlk_text){NULL, 0}, ""));
    cr_expect_null(check_reading(VLK_LITERAL("1\0"), ""));
}

Test(number_read, whole_numbers_are_integers_in_any_spelling)
{
    const struct {
        const char *text;
        vlk_code code;
        int64_t value;
    } cases[] = {{"2.0", VLK_OK, 2},
                 {"1e3", VLK_OK, 1000},
                 {"100e-2", VLK_OK, 1},
                 {"-0", VLK_OK, 0},
                 {"010", VLK_OK, 10},
                 {"0e99999999999999999999999", VLK_OK, 0},
                 {"0xFFFFFFFF", VLK_OK, 4294967295},
                 {"-9223372036854775808", VLK_OK, INT64_MIN},
                 {"9223372036854775808", VLK_ERROR_RANGE, 0},
                 {"1e99999999999999999999999", VLK_ERROR_RANGE, 0},
                 {"1.5", VLK_ERROR_TYPE, 0},
                 {"1e-999", VLK_ERROR_TYPE, 0},
                 {"inf", VLK_ERROR_TYPE, 0}};
    for (size_t i = 0; i < VLK_COUNT_OF(cases); i++) {
        int64_t value = 0;
        cr_expect_eq(vlk__read_int64(vlk__text(cases[i].text), &value), cases[i].code, "%s",
                     cases[i].text);
        cr_expect_eq(value, cases[i].value, "%s", cases[i].text);
        expect_agreement(cases[i].text);
    }
}

Test(number_read, each_type_ends_exactly_at_its_limits)
{
    expect_agreement_on_each(
        "9223372036854775807 -9223372036854775809 18446744073709551615 18446744073709551616 "
        "1.8446744073709551615e19 1.8446744073709551616e19 -1 36893488147419103232 "
        "0x7FFFFFFFFFFFFFFF 0x8000000000000000 0x0FFFFFFFFFFFFFFFF 0x10000000000000000 "
        "1.7976931348623157e308 1.7976931348623158e308 1.7976931348623159e308 -1e309 1e99 "
        "340282356779733661637539395458142568447 340282356779733661637539395458142568448 "
        "2.2250738585072011e-308 2.2250738585072014e-308 4.9e-324 2.4703282292062327e-324 "
        "2.4703282292062328e-324 -1e-400 7.006492321624085e-46 7.006492321624086e-46 "
        "9999999999999999999e-343 9999999999999999999e-342 9999999999999999999e308 "
        "1e-99999999999999999999 1e18446744073709551617 1e4294967297 9007199254740993 1e23");
}

Test(number_read, a_float_is_rounded_once)
{
    /* The nearest double is the tie between 1 and the next float, and would round down. */
    float number = 0;
    cr_assert_eq(vlk__read_float(VLK_LITERAL("1.00000005960464477539063"), &number), VLK_OK);
    cr_assert_eq(number, 0x1.000002p0F);
}

Test(number_read, random_decimals_agree_with_the_c_library)
{
    const char *alphabets[] = {"0123456789", "0123456789", "0000000001", "9999999990"};
    const size_t reaches[] = {5, 50, 360};
    test_random random = {1};
    for (int i = 0; i < 60000; i++) {
        const char *digits = alphabets[random_below(&random, VLK_COUNT_OF(alphabets))];
        size_t most = random_chance(&random, 70) ? 10 : 30;
        char text[96];
        char *at = append_random(text, &random, "-", random_below(&random, 2));
        at = append_random(at, &random, digits, 1 + random_below(&random, most));
        if (random_chance(&random, 70)) {
            *at++ = '.';
            at = append_random(at, &random, digits, 1 + random_below(&random, most));
        }
        size_t reach = reaches[random_below(&random, VLK_COUNT_OF(reaches))];
        if (random_chance(&random, 70))
            snprintf(at, 16, "e%d", (int)random_below(&random, 2 * reach) - (int)reach);
        expect_agreement(text);
    }
}

Test(number_read, near_misses_of_the_grammar_agree_with_the_c_library)
{
    test_random random = {2};
    for (int i = 0; i < 40000; i++) {
        char text[32];
        size_t size = 1 + random_below(&random, 24);
        append_random(text, &random, "00123456789", size);
        for (size_t strays = random_below(&random, 4); strays > 0; strays--)
            text[random_below(&random, size)] = "..--+eEx/: \xB5"[random_below(&random, 12)];
        expect_agreement(text);
    }
}

Test(number_read, hex_of_any_length_is_rounded_correctly)
{
    const char *alphabets[] = {"0123456789abcdefABCDEF", "00000000000148", "FFFFFFFFFFFFFFFF7"};
    test_random random = {3};
    for (int i = 0; i < 9000; i++) {
        char text[300] = "0x";
        size_t most = random_chance(&random, 90) ? 36 : 280;
        append_random(text + 2, &random, alphabets[i % 3], 1 + random_below(&random, most));
        expect_agreement(text);
    }
}

/* Tries the exact tie, the least above it and below it, and the tie cut short. */
static void expect_agreement_around(long double tie, test_random *random)
{
    char text[900];
    snprintf(text, sizeof text, "%.800Le", tie);
    expect_agreement(text);
    char *exponent = strchr(text, 'e');
    exponent[-1] = '1';
    expect_agreement(text);
    exponent[-1] = '0';
    char *last = exponent - 1;
    for (; *last == '0' || *last == '.'; last--)
        *last = *last == '0' ? '9' : '.';
    --*last;
    expect_agreement(text);
    snprintf(text, sizeof text, "%.*Le", 7 + (int)random_below(random, 20), tie);
    expect_agreement(text);
}

Test(number_read, halfway_between_doubles_goes_to_even_and_a_hair_off_does_not)
{
    if (LDBL_MANT_DIG <= DBL_MANT_DIG || LDBL_MIN_EXP >= DBL_MIN_EXP)
        cr_skip_test("long double cannot hold a tie between doubles");
    test_random random = {4};
    for (int power = -1075; power <= 970; power++) {
        uint64_t odd = random_next(&random) >> 10 | UINT64_C(1) << 53 | 1;
        expect_agreement_around(ldexpl((long double)odd, power), &random);
        expect_agreement_around(ldexpl(0x1p54L - 1, power), &random);
    }
    for (int i = 0; i < 540; i++) {
        uint64_t odd = random_next(&random) >> (10 + i % 54) | 1;
        expect_agreement_around(ldexpl((long double)odd, -1075), &random);
    }
}

Test(number_read, halfway_between_floats_goes_to_even_and_a_hair_off_does_not)
{
    test_random random = {5};
    for (int power = -150; power <= 103; power++) {
        expect_agreement_around(ldexpl(0x1p25L - 1, power), &random);
        for (int i = 0; i < 4; i++) {
            uint64_t odd = random_next(&random) >> 39 | 1U << 24 | 1;
            expect_agreement_around(ldexpl((long double)odd, power), &random);
            odd = odd >> random_below(&random, 25) | 1;
            expect_agreement_around(ldexpl((long double)odd, -150), &random);
        }
    }
}

Test(number_read, a_million_digits_all_count)
{
    enum {
        MILLION = 1000000
    };
    const char *cases[][3] = {{"9007199254740993.", "0", "1"},
                              {"9007199254740993.", "0", ""},
                              {"0.", "0", "1e1000001"},
                              {"1", "0", "e-1000000"},
                              {"", "0", "12"},
                              {"", "9", ""},
                              {"0.", "9", ""},
                              {"1e", "0", "2"},
                              {"1e-", "9", ""},
                              {"0x", "0", "1F"},
                              {"0x", "F", ""},
                              {"", "1", "x"}};
    static char text[MILLION + 64];
    for (size_t i = 0; i < VLK_COUNT_OF(cases); i++) {
        char *at = text + snprintf(text, 32, "%s", cases[i][0]);
        memset(at, cases[i][1][0], MILLION);
        snprintf(at + MILLION, 32, "%s", cases[i][2]);
        expect_agreement(text);
    }
}

Test(number_read, plain_digits_are_exact_up_to_their_room)
{
    const char *cases[][2] = {
        {"0x0", "0"},
        {"0x100000000000000000000000000000001", "340282366920938463463374607431768211457"},
        {"-01.50e3", "-1500"},
        {"100e-2", "1"},
        {"-0e9", "-0"},
        {"1e23", "100000000000000000000000"}};
    char plain[VLK_PLAIN_DIGITS_ROOM];
    size_t size = 0;
    for (size_t i = 0; i < VLK_COUNT_OF(cases); i++) {
        cr_assert_eq(vlk__plain_digits(vlk__text(cases[i][0]), plain, &size), VLK_OK);
        cr_expect_str_eq(plain, cases[i][1]);
    }
    cr_expect_eq(vlk__plain_digits(VLK_LITERAL("1e318"), plain, &size), VLK_OK);
    cr_expect_eq(size, 319);
    cr_expect_eq(vlk__plain_digits(VLK_LITERAL("-1e318"), plain, &size), VLK_ERROR_RANGE);
    cr_expect_eq(vlk__plain_digits(VLK_LITERAL("1e319"), plain, &size), VLK_ERROR_RANGE);
}
