/* Holds the tests on sixteen bytes to loops over single bytes. */
#include "compare.h"

#include "scan/lanes.h"
#include "support/random.h"

#include <stdio.h>

static uint32_t bits_within(const char *bytes, int low, int high)
{
    uint32_t bits = 0;
    for (int i = 0; i < VLK_LANES; i++)
        bits |= (uint32_t)((uint8_t)bytes[i] >= low && (uint8_t)bytes[i] <= high) << i;
    return bits;
}

static bool lanes_agree_on(const char *bytes, int low, int high, uint8_t byte)
{
    vlk__lanes lanes = vlk__lanes_load(bytes);
    vlk__lanes within = vlk__lanes_within(lanes, (char)low, (char)high);
    vlk__lanes equal = vlk__lanes_equal(lanes, (char)byte);
    uint32_t expected_within = bits_within(bytes, low, high);
    uint32_t expected_equal = bits_within(bytes, byte, byte);
    return vlk__lanes_bits(within) == expected_within && vlk__lanes_bits(equal) == expected_equal &&
           vlk__lanes_bits(vlk__lanes_or(within, equal)) == (expected_within | expected_equal);
}

bool lanes_agree_with_loops(void)
{
    test_random random = {1};
    char bytes[256 + VLK_LANES];
    for (int low = 0; low < 0x7F; low++) {
        /* Every byte value occurs. An odd step changes which ones are neighbours. */
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)(i * (size_t)(2 * low + 1));
        for (int high = low; high < 0x7F; high++) {
            for (size_t at = random_below(&random, VLK_LANES); at < 256; at += VLK_LANES) {
                uint8_t byte = (uint8_t)bytes[at + random_below(&random, VLK_LANES)];
                if (!lanes_agree_on(bytes + at, low, high, byte)) {
                    fprintf(stderr, "lanes are wrong for %d to %d, or for %d\n", low, high, byte);
                    return false;
                }
            }
        }
    }
    return true;
}
