/* Every scanner that this processor can run. */
#include "compare.h"

#include <criterion/criterion.h>
#include <utf8proc.h>

size_t oracle_character_length(const char *text, size_t size)
{
    utf8proc_int32_t code;
    utf8proc_ssize_t length =
        utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)size, &code);
    return length < 0 ? 0 : (size_t)length;
}

Test(scanners, are_listed_from_the_best_to_the_portable_one)
{
    cr_assert_eq(vlk__scanner_at(0), vlk__best_scanner());
    size_t count = 1;
    while (vlk__scanner_at(count))
        count++;
    cr_assert_str_eq(vlk__scanner_at(count - 1)->name, "portable");
#if defined(VLK_PORTABLE)
    cr_assert_eq(count, 1);
#elif defined(__x86_64__)
    const char *narrow = __builtin_cpu_supports("avx2") ? "avx2" : "sse2";
    cr_assert_str_eq(vlk__best_scanner()->name,
                     __builtin_cpu_supports("avx512vbmi2") ? "avx512" : narrow);
#elif defined(__AARCH64EL__)
    cr_assert_str_eq(vlk__best_scanner()->name, "neon");
#endif
}

Test(scanners, accept_a_null_text_of_no_length)
{
    for (size_t rank = 0; vlk__scanner_at(rank); rank++) {
        const vlk__scanner *scanner = vlk__scanner_at(rank);
        char padded[2 * VLK_PADDING] = {0};
        uint64_t newlines;
        vlk__mark mark;
        vlk__prescan prescan = {.to = padded + VLK_PADDING, .newlines = &newlines, .marks = &mark};
        scanner->prescan(&prescan, SIZE_MAX);
        cr_assert_eq(prescan.tally.faults, 0);
        cr_assert(scanner->is_utf8(NULL, 0));
        cr_assert_eq(scanner->find_escape(NULL, 0, '"'), 0);
    }
}

Test(scanners, agree_at_every_length_and_stay_inside_the_text)
{
    cr_assert(scanners_agree_on(texts_of_every_length));
}

Test(scanners, agree_on_every_byte_in_every_lane)
{
    cr_assert(scanners_agree_on(texts_with_every_byte));
}

Test(scanners, agree_on_every_start_of_a_character)
{
    cr_assert(scanners_agree_on(texts_with_every_pair));
}

Test(scanners, agree_on_sequences_of_bytes_at_the_edges_of_utf8_ranges)
{
    cr_assert(scanners_agree_on(texts_with_edge_sequences));
}

Test(scanners, agree_on_characters_faults_and_crlf_split_across_blocks)
{
    cr_assert(scanners_agree_on(texts_split_at_boundaries));
}

Test(scanners, agree_on_random_text_with_and_without_a_fault)
{
    cr_assert(scanners_agree_on(texts_at_random));
}

Test(lanes, agree_with_plain_loops)
{
    cr_assert(lanes_agree_with_loops());
}
