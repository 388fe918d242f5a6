/* Numbers, where word size, byte order and the C library would show first. */
#include "transcript.h"

#include "support/random.h"

#include <inttypes.h>

static void record_readings(vlk_value value)
{
    uint64_t wide_bits = 0;
    uint32_t narrow_bits = 0;
    int64_t integer = 0;
    uint16_t half = 0;
    double wide = 0;
    float narrow = 0;
    int as_double = (int)vlk_get(value, VLK_DOUBLE, &wide);
    int as_float = (int)vlk_get(value, VLK_FLOAT, &narrow);
    int as_integer = (int)vlk_get(value, VLK_INT64, &integer);
    int as_half = (int)vlk_get(value, VLK_UINT16, &half);
    memcpy(&wide_bits, &wide, sizeof wide);
    memcpy(&narrow_bits, &narrow, sizeof narrow);
    record("%s: %d %" PRIx64 ", %d %" PRIx32 ", %d %" PRId64 ", %d %d", vlk_get_text(value).data,
           as_double, wide_bits, as_float, narrow_bits, as_integer, integer, as_half, half);
}

static void record_spelling(const char *text)
{
    vlk_doc *doc = doc_of(text);
    for (size_t i = 0; i < vlk_size(vlk_root(doc)); i++)
        record_readings(vlk_at(vlk_root(doc), i));
    vlk_doc_free(doc);
}

static void print_and_read_back(vlk_value value, vlk_type type, const void *number, size_t size)
{
    uint64_t back = 0;
    REQUIRE(vlk_set(value, type, number) && vlk_get(value, type, &back) == VLK_OK);
    REQUIRE(memcmp(&back, number, size) == 0 || strcmp(vlk_get_text(value).data, "nan") == 0);
    record_readings(value);
}

void try_numbers(void)
{
    record_spelling(
        "[0, -0, -0.0, 0.1, 65535, 65536, 2147483648, 4294967296, 9007199254740993,"
        " 9223372036854775807, -9223372036854775808, 18446744073709551615,"
        " 18446744073709551616, 0xFFFFFFFFFF, 1e22, 1e23, 5e-324, 2e-324, 1e-45, 1e999,"
        " 1.7976931348623157e308, 2.2250738585072011e-308, 3.4028236e38, inf, -inf, nan,"
        " 1.00000005960464477539062500000000000000001, true, '12']");
    test_random random = {2};
    vlk_doc *doc = vlk_doc_new(NULL);
    for (int i = 0; i < 5000; i++) {
        uint64_t bits = random_next(&random);
        uint32_t low = (uint32_t)bits;
        uint64_t integer = bits >> random_below(&random, 64);
        print_and_read_back(vlk_root(doc), VLK_DOUBLE, &bits, sizeof bits);
        print_and_read_back(vlk_root(doc), VLK_FLOAT, &low, sizeof low);
        print_and_read_back(vlk_root(doc), VLK_INT64, &integer, sizeof integer);

        char text[128];
        (void)snprintf(text, sizeof text, "[%" PRIu64 ", -%" PRIu32 ".%" PRIu64 ", %" PRIu64 "e%d]",
                       integer, low % 1000, integer, integer, (int)(low % 80) - 40);
        record_spelling(text);
    }
    vlk_doc_free(doc);
}
