/* Numbers from a .vlkb file under the compiler flags and processor modes that engines use. */
#include "fast_math_reader.h"
#include "files.h"

#include "support/random.h"

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

static uint64_t bits_of(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

Test(floating_point, unsafe_compiler_flags_change_no_number)
{
    test_random random = {1};
    vlk_doc *doc = doc_of_text("[-0.0, 0.0, 1e-45, inf, -inf, 0.1, 9007199254740993]");
    for (int i = 0; i < 2000; i++) {
        double number = ((double)random_below(&random, 2000000) - 1000000) / 1000;
        vlk_set_float(vlk_push(vlk_root(doc)), (float)number);
        vlk_set_double(vlk_push(vlk_root(doc)), number / 7);
    }
    doc = through_binary(doc);
    number_reader *readers[] = {read_with_fast_math, read_with_associative};
    size_t wrong = 0;
    for (size_t i = 0; i < vlk_size(vlk_root(doc)); i++) {
        vlk_value number = vlk_at(vlk_root(doc), i);
        double expected = strtod(vlk_get_text(number).data, NULL);
        for (size_t reader = 0; reader < VLK_COUNT_OF(readers); reader++) {
            double seen[WAYS_TO_READ] = {expected, expected, expected};
            readers[reader](number, seen);
            for (size_t way = 0; way < WAYS_TO_READ; way++)
                wrong += bits_of(seen[way]) != bits_of(expected);
        }
    }
    cr_assert_eq(wrong, 0);
    vlk_doc_free(doc);
}

#if defined(__SSE2__)
Test(floating_point, flushing_subnormals_to_zero_changes_no_number_and_no_file)
{
    enum {
        FLUSH_TO_ZERO = 0x8000,
        DENORMALS_ARE_ZERO = 0x40
    };
    static const char text[] = "[[1e-45, -1e-40, 1.0e-39, 0.5], [5e-324], 1e-45]";
    vlk_buffer usual = binary_of_text(text);
    _mm_setcsr(_mm_getcsr() | FLUSH_TO_ZERO | DENORMALS_ARE_ZERO);
    vlk_buffer flushed = binary_of_text(text);
    cr_assert(flushed.size == usual.size && memcmp(flushed.data, usual.data, usual.size) == 0);

    vlk_doc *doc = doc_of_bytes(usual.data, usual.size);
    vlk_explorer root = vlk_explore(doc, NULL);
    double row[4];
    cr_assert(vlk_ex_array(vlk_ex_at(root, 0), VLK_DOUBLE, row, 4));
    cr_assert(bits_of(row[0]) == bits_of(1e-45) && bits_of(row[1]) == bits_of(-1e-40));
    cr_assert_eq(bits_of(vlk_ex_double(vlk_ex_path(root, "[1][0]"), 0)), 1);
    cr_assert_eq(bits_of(vlk_ex_double(vlk_ex_at(root, 2), 0)), bits_of(1e-45));
    cr_assert_str_eq(vlk_ex_string(vlk_ex_at(root, 2), ""), "1e-45");
    vlk_doc_free(doc);
    vlk_buffer_free(&usual);
    vlk_buffer_free(&flushed);
}
#endif
