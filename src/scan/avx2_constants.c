/* The constant vectors that avx2.h describes. */
#include "scan/avx2.h"

#if defined(VLK_AVX2)

#define TIMES_4(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define BLOCK_OF(byte)                                                                             \
    {                                                                                              \
        TIMES_4(TIMES_4(TIMES_4(byte)))                                                            \
    }
#define BLOCKS_4(first)                                                                            \
    BLOCK_OF(first), BLOCK_OF((first) + 1), BLOCK_OF((first) + 2), BLOCK_OF((first) + 3)
#define BLOCKS_16(first)                                                                           \
    BLOCKS_4(first), BLOCKS_4((first) + 4), BLOCKS_4((first) + 8), BLOCKS_4((first) + 12)

_Alignas(VLK_BLOCK) const char vlk__repeated[128][VLK_BLOCK] = {
    BLOCKS_16(0x00), BLOCKS_16(0x10), BLOCKS_16(0x20), BLOCKS_16(0x30),
    BLOCKS_16(0x40), BLOCKS_16(0x50), BLOCKS_16(0x60), BLOCKS_16(0x70)};

#define TWICE(...) __VA_ARGS__, __VA_ARGS__
#define STOPS_WITH(at_2, at_7) 0, 0, at_2, 0, 0, 0, 0, at_7, 0, '\t', '\n', 0, '\\', '\r', 0, 0

_Alignas(VLK_AVX2_WIDTH) const char vlk__avx2_constants[VLK_AVX2_CONSTANTS][VLK_AVX2_WIDTH] = {
    [VLK_AVX2_BLANKS] = {TWICE(' ', 0, 0, 0, 0, 0, 0, 0, 0, '\t', 0, 0, 0, 0, 0, 0)},
    [VLK_AVX2_DOUBLE_QUOTED_STOPS] = {TWICE(STOPS_WITH('"', 0))},
    [VLK_AVX2_SINGLE_QUOTED_STOPS] = {TWICE(STOPS_WITH(0, '\''))},
    [VLK_AVX2_TENS] = {TIMES_4(TIMES_4(10, 1))},
    [VLK_AVX2_HUNDREDS] = {TWICE(TIMES_4(100, 0, 1, 0))},
    [VLK_AVX2_MYRIADS] = {TWICE(TIMES_4(10000 % 256, 10000 / 256, 1, 0))}};

#endif
