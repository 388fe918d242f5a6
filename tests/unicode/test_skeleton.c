/* Hashing names by how they look. */
#include "base/text.h"
#include "unicode/skeleton.h"

#include <criterion/criterion.h>

static bool alike(const char *a, const char *b)
{
    return vlk__skeleton_hash(vlk__text(a), 12345) == vlk__skeleton_hash(vlk__text(b), 12345);
}

Test(skeleton, joins_names_that_look_the_same)
{
    cr_expect(alike("MaxSpeedOnLand", "maxspeedonland"));
    cr_expect(alike("Größe", "GRÖSSE"));
    cr_expect(alike("caf\u00E9", "cafe\u0301"));
    cr_expect(alike("e\u0323\u0302", "e\u0302\u0323"));
    cr_expect(alike("한", "\u1112\u1161\u11AB"));
    cr_expect(alike("\uFF28\uFF50", "Hp"));
    cr_expect(alike("Na\u200Bme", "Name"));
    cr_expect(alike("M\u0430ss", "Mass"));
}

Test(skeleton, keeps_other_names_apart)
{
    cr_expect_not(alike("cafe", "caf\u00E9"));
    cr_expect_not(alike("e\u0301a", "ea\u0301"));
    cr_expect_not(alike("12345678abcdefgh", "abcdefgh12345678"));
    cr_expect_neq(vlk__skeleton_hash(VLK_LITERAL("a"), 1),
                  vlk__skeleton_hash(VLK_LITERAL("a\0"), 1));
    cr_expect_neq(vlk__exact_hash(VLK_LITERAL("a"), 1), vlk__exact_hash(VLK_LITERAL("A"), 1));
}

Test(skeleton, lowers_the_letters_of_a_word_and_nothing_else)
{
    for (uint64_t byte = 0; byte < 0x80; byte++) {
        uint64_t lower = byte >= 'A' && byte <= 'Z' ? byte + 32 : byte;
        cr_expect_eq(vlk__lower_word(byte * 0x0101010101010101U), lower * 0x0101010101010101U);
    }
}
