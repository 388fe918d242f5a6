/* Suggesting the nearest name. */
#include "base/text.h"
#include "support/random.h"
#include "unicode/suggest.h"

#include <criterion/criterion.h>

static vlk__suggestion offered(const char *wanted, const char *first, const char *second)
{
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, vlk__text(wanted));
    vlk__suggest_offer(&suggestion, vlk__text(first));
    vlk__suggest_offer(&suggestion, vlk__text(second));
    return suggestion;
}

static bool suggests(const char *wanted, const char *candidate)
{
    return offered(wanted, candidate, "").best.data != NULL;
}

Test(suggest, forgives_a_typing_mistake)
{
    cr_expect(suggests("Mas", "Mass"));
    cr_expect(suggests("Msas", "Mass"));
    cr_expect(suggests("Colour", "Color"));
    cr_expect(suggests("Trnaslaton", "Translation"));
    cr_expect(suggests("ランタソ", "ランタン"));
}

Test(suggest, does_not_offer_a_different_word)
{
    cr_expect_not(suggests("X", "Y"));
    cr_expect_not(suggests("Hp", "Mp"));
    cr_expect_not(suggests("Min", "Max"));
    cr_expect_not(suggests("Width", "Height"));
    cr_expect_not(suggests("한국", "한글"));
}

Test(suggest, counts_neither_case_nor_normal_form)
{
    cr_expect_eq(offered("x", "X", "").distance, 0);
    cr_expect_eq(offered("GRÖSSE", "Größe", "").distance, 0);
    cr_expect_eq(offered("caf\u00E9", "cafe\u0301", "").distance, 0);
}

Test(suggest, keeps_the_nearest_and_then_the_first)
{
    cr_expect_str_eq(offered("Rotaton", "Notation", "Rotation").best.data, "Rotation");
    cr_expect_str_eq(offered("Mas", "Mass", "Mask").best.data, "Mass");
}

Test(suggest, passes_over_empty_invalid_and_overlong_names)
{
    char name[VLK_SUGGEST_LONGEST + 2] = {0};
    memset(name, 'a', VLK_SUGGEST_LONGEST);
    cr_expect(suggests(name, name));
    name[VLK_SUGGEST_LONGEST] = 'a';
    cr_expect_not(suggests(name, name));
    cr_expect_not(suggests("", ""));
    cr_expect_not(suggests("Mass\xFF", "Mass"));
    cr_expect_not(suggests("\uFDFA\uFDFA\uFDFA\uFDFA", "\uFDFA\uFDFA\uFDFA\uFDFA"));
}

enum {
    LENGTH = 14
};

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t distance_by_table(const char *a, const char *b, size_t b_length)
{
    size_t table[LENGTH + 1][LENGTH + 1];
    for (size_t i = 0; i <= LENGTH; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            table[i][j] = i + j;
            if (i > 0 && j > 0)
                table[i][j] = smaller(smaller(table[i - 1][j], table[i][j - 1]) + 1,
                                      table[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                table[i][j] = smaller(table[i][j], table[i - 2][j - 2] + 1);
        }
    }
    return table[LENGTH][b_length];
}

Test(suggest, agrees_with_the_full_table_of_distances)
{
    test_random random = {1};
    for (int round = 0; round < 5000; round++) {
        char a[LENGTH + 1] = {0};
        char b[LENGTH + 1] = {0};
        size_t b_length = LENGTH - random_below(&random, 4);
        for (size_t i = 0; i < LENGTH; i++)
            a[i] = "ab"[random_below(&random, 2)];
        for (size_t i = 0; i < b_length; i++)
            b[i] = "ab"[random_below(&random, 2)];
        if (offered(a, b, "").distance != smaller(distance_by_table(a, b, b_length), 4))
            cr_assert_fail("%s and %s", a, b);
    }
}
