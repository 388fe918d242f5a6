/* The scanner for 64-bit ARM processors, all of which have NEON. */
#include "scan/prescan.h"
#include "scan/runs.h"
#include "scan/utf8_tables.h"

#if defined(VLK_NEON)

typedef struct neon_block {
    uint8x16_t a, b, c, d;
} neon_block;

VLK_INLINE neon_block neon_load(const char *at)
{
    return (neon_block){vlk__lanes_load(at), vlk__lanes_load(at + 16), vlk__lanes_load(at + 32),
                        vlk__lanes_load(at + 48)};
}

/* The mask of a block's marks, still in a vector. */
VLK_INLINE uint8x8_t neon_gather(uint8x16_t a, uint8x16_t b, uint8x16_t c, uint8x16_t d)
{
    uint8x16_t sums = vpaddq_u8(vpaddq_u8(vlk__lanes_weigh(a), vlk__lanes_weigh(b)),
                                vpaddq_u8(vlk__lanes_weigh(c), vlk__lanes_weigh(d)));
    return vget_low_u8(vpaddq_u8(sums, sums));
}

VLK_INLINE uint64_t neon_mask(uint8x8_t gathered)
{
    return vget_lane_u64(vreinterpret_u64_u8(gathered), 0);
}

VLK_INLINE uint8x8_t neon_find(neon_block bytes, char byte)
{
    return neon_gather(vlk__lanes_equal(bytes.a, byte), vlk__lanes_equal(bytes.b, byte),
                       vlk__lanes_equal(bytes.c, byte), vlk__lanes_equal(bytes.d, byte));
}

/* Not 0 if any lane is not. */
VLK_INLINE uint32_t neon_any(uint8x16_t lanes)
{
    return vmaxvq_u32(vreinterpretq_u32_u8(lanes));
}

/* Not 0 for each forbidden control. A lookup past the end of the table gives 0. */
VLK_INLINE uint8x16_t neon_controls(uint8x16_t bytes, bool allow_cr)
{
    static const uint8_t forbidden[2][16] = {
        {1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 1, 1, 1},
        {1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 1, 1, 0, 1, 1},
    };
    uint8x16x2_t table = {{vld1q_u8(forbidden[allow_cr]), vdupq_n_u8(1)}};
    return vqtbl2q_u8(table, bytes);
}

VLK_KERNEL vlk__block neon_copy(const char *from, char *to, bool allow_cr)
{
    neon_block bytes = neon_load(from);
    vst1q_u8((uint8_t *)to, bytes.a);
    vst1q_u8((uint8_t *)to + 16, bytes.b);
    vst1q_u8((uint8_t *)to + 32, bytes.c);
    vst1q_u8((uint8_t *)to + 48, bytes.d);

    uint8x8_t newlines = neon_find(bytes, '\n');
    uint8x16_t all = vorrq_u8(vorrq_u8(bytes.a, bytes.b), vorrq_u8(bytes.c, bytes.d));
    vlk__block block;
    block.newlines = neon_mask(newlines);
    block.returns = allow_cr ? neon_mask(neon_find(bytes, '\r')) : 0;
    block.newline_count = vaddv_u8(vcnt_u8(newlines));
    block.controls = neon_any(
        vorrq_u8(vorrq_u8(neon_controls(bytes.a, allow_cr), neon_controls(bytes.b, allow_cr)),
                 vorrq_u8(neon_controls(bytes.c, allow_cr), neon_controls(bytes.d, allow_cr))));
    block.non_ascii = neon_any(vshrq_n_u8(all, 7));
    return block;
}

typedef struct neon_utf8_summary {
    uint8x16_t faults;
    uint8x16_t continuations;
} neon_utf8_summary;

VLK_INLINE void neon_utf8_lanes(neon_utf8_summary *sum, const char *at)
{
    uint8x16_t before = vlk__lanes_load(at - 1);
    uint8x16_t as_first =
        vandq_u8(vqtbl1q_u8(vld1q_u8(vlk__utf8_by_first_high), vshrq_n_u8(before, 4)),
                 vqtbl1q_u8(vld1q_u8(vlk__utf8_by_first_low), vandq_u8(before, vdupq_n_u8(0x0F))));
    uint8x16_t as_second =
        vqtbl1q_u8(vld1q_u8(vlk__utf8_by_second_high), vshrq_n_u8(vlk__lanes_load(at), 4));
    uint8x16_t third = vcgeq_u8(vlk__lanes_load(at - 2), vdupq_n_u8(0xE0));
    uint8x16_t fourth = vcgeq_u8(vlk__lanes_load(at - 3), vdupq_n_u8(0xF0));
    uint8x16_t called_for = vandq_u8(vorrq_u8(third, fourth), vdupq_n_u8(VLK_UTF8_CONTINUED));
    sum->faults = vorrq_u8(sum->faults, veorq_u8(vandq_u8(as_first, as_second), called_for));
    sum->continuations = vsraq_n_u8(sum->continuations, as_second, 7);
}

VLK_KERNEL vlk__utf8_block neon_utf8(const char *at)
{
    neon_utf8_summary sum = {vdupq_n_u8(0), vdupq_n_u8(0)};
    neon_utf8_lanes(&sum, at);
    neon_utf8_lanes(&sum, at + 16);
    neon_utf8_lanes(&sum, at + 32);
    neon_utf8_lanes(&sum, at + 48);
    return (vlk__utf8_block){neon_any(sum.faults), vaddvq_u8(sum.continuations)};
}

VLK_KERNEL uint64_t neon_stops(const char *at, char quote)
{
    neon_block bytes = neon_load(at);
    return neon_mask(neon_gather(vlk__lanes_stops(bytes.a, quote), vlk__lanes_stops(bytes.b, quote),
                                 vlk__lanes_stops(bytes.c, quote),
                                 vlk__lanes_stops(bytes.d, quote)));
}

static void neon_prescan(vlk__prescan *prescan, size_t most)
{
    vlk__prescan_with(prescan, most, neon_copy, neon_utf8);
}

static const char *neon_find_string_stop(const char *at, char quote)
{
    return vlk__find_string_stop_with(at, quote, neon_stops, VLK_BLOCK);
}

static size_t neon_find_escape(const char *text, size_t size, char quote)
{
    return vlk__find_escape_by_lanes(text, size, quote);
}

static bool neon_is_utf8(const char *text, size_t size)
{
    return vlk__is_utf8_with(text, size, neon_utf8);
}

const vlk__scanner *vlk__neon_scanner(void)
{
    static const vlk__scanner scanner = {"neon",           VLK_VECTORS_BASIC,
                                         neon_prescan,     neon_find_string_stop,
                                         neon_find_escape, neon_is_utf8};
    return &scanner;
}

#else

const vlk__scanner *vlk__neon_scanner(void)
{
    return NULL;
}

#endif
