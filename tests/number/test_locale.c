/* Numbers under a locale with a decimal comma. */
#include "base/text.h"
#include "number/number.h"

#include <criterion/criterion.h>
#include <locale.h>
#include <stdlib.h>

Test(number_locale, a_decimal_comma_changes_nothing)
{
#ifdef LOCALE_FOLDER
    cr_assert_eq(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
    cr_assert_not_null(setlocale(LC_ALL, "comma_locale"));
#else
    if (!setlocale(LC_ALL, "de_DE.UTF-8"))
        cr_skip_test("there is no German locale, nor localedef and its sources to build one");
#endif
    cr_assert_str_eq(localeconv()->decimal_point, ",");

    double number = 0;
    float single = 0;
    cr_expect_eq(vlk__read_double(VLK_LITERAL("1234.5"), &number), VLK_OK);
    cr_expect_eq(number, 1234.5);
    cr_expect_eq(vlk__read_float(VLK_LITERAL("16777217.0000000000000000001"), &single), VLK_OK);
    cr_expect_eq(single, 16777218.0F);
    cr_expect_eq(vlk__read_double(VLK_LITERAL("1,5"), &number), VLK_ERROR_TYPE);

    char text[VLK_NUMBER_ROOM];
    vlk__print_double(1234.5, text);
    cr_expect_str_eq(text, "1234.5");
    vlk__print_float(1.5e30F, text);
    cr_expect_str_eq(text, "1.5e30");
    vlk__print_int64(1234567, text);
    cr_expect_str_eq(text, "1234567");
}
