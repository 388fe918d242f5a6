/* XXH3, with the widest vectors that the processor has. */
#include "binary/checksum.h"

#include "scan/avx512.h"

/* xxHash has kernels for wide vectors, but chooses among them at run time only in a file that is
 * not installed with it. Their names are private, so they are used in known releases alone. With
 * AVX2 they save up to a tenth of loading a real file, half of that by copying it meanwhile. */
#if defined(VLK_AVX512)
#define XXH_X86DISPATCH
#define XXH_DISPATCH_AVX2 1
#define XXH_DISPATCH_AVX512 1
#define XXH_TARGET_AVX2 VLK_AVX2_TARGET
#define XXH_TARGET_AVX512 VLK_AVX512_TARGET
#endif
#define XXH_INLINE_ALL
#define XXH_NO_STDLIB
#include <xxhash.h>

static uint64_t sum_plainly(const uint8_t *data, size_t size, uint8_t *copy)
{
    return XXH3_64bits(copy ? memcpy(copy, data, size) : data, size);
}

#if defined(XXH_X86DISPATCH) && XXH_VERSION_NUMBER >= 801 && XXH_VERSION_NUMBER <= 803
#define SUMS_BY_VECTORS

/* XXH3 takes a long input in stripes, each with a part of the secret that lies a step further on.
 * Where the secret runs out, the totals are scrambled, and it starts again. */
enum {
    SECRET_FOR_SCRAMBLING = sizeof XXH3_kSecret - XXH_STRIPE_LEN,
    SECRET_FOR_LAST_STRIPE = SECRET_FOR_SCRAMBLING - XXH_SECRET_LASTACC_START,
    STRIPES_IN_BLOCK = SECRET_FOR_SCRAMBLING / XXH_SECRET_CONSUME_RATE
};

typedef void stripe_kernel(void *totals, const void *stripe, const void *secret);

VLK_AVX2_INLINE void copy_stripe(uint8_t *to, const uint8_t *from)
{
    for (size_t at = 0; at < XXH_STRIPE_LEN; at += VLK_AVX2_WIDTH)
        _mm256_storeu_si256((void *)(to + at), vlk__avx2_load((const char *)from + at));
}

/* Short inputs are summed in other ways, which use no vectors. */
VLK_AVX2_INLINE uint64_t sum_with(const uint8_t *restrict data, size_t size, uint8_t *restrict copy,
                                  stripe_kernel *add, XXH3_f_scrambleAcc scramble)
{
    if (size <= XXH3_MIDSIZE_MAX)
        return sum_plainly(data, size, copy);
    _Alignas(XXH_STRIPE_LEN) xxh_u64 totals[] = XXH3_INIT_ACC;
    size_t at = 0;
    for (size_t left = (size - 1) / XXH_STRIPE_LEN;; left -= STRIPES_IN_BLOCK) {
        size_t stripes = left < STRIPES_IN_BLOCK ? left : STRIPES_IN_BLOCK;
        for (size_t i = 0; i < stripes; i++, at += XXH_STRIPE_LEN) {
            VLK_PREFETCH_BEYOND(data + at, XXH_PREFETCH_DIST);
            add(totals, data + at, XXH3_kSecret + i * XXH_SECRET_CONSUME_RATE);
            if (copy)
                copy_stripe(copy + at, data + at);
        }
        if (stripes < STRIPES_IN_BLOCK)
            break;
        scramble(totals, XXH3_kSecret + SECRET_FOR_SCRAMBLING);
    }
    add(totals, data + size - XXH_STRIPE_LEN, XXH3_kSecret + SECRET_FOR_LAST_STRIPE);
    if (copy)
        copy_stripe(copy + size - XXH_STRIPE_LEN, data + size - XXH_STRIPE_LEN);
    return XXH3_mergeAccs(totals, XXH3_kSecret + XXH_SECRET_MERGEACCS_START,
                          (uint64_t)size * XXH_PRIME64_1);
}

VLK_AVX512_TARGET static uint64_t sum_by_avx512(const uint8_t *data, size_t size, uint8_t *copy)
{
    return sum_with(data, size, copy, XXH3_accumulate_512_avx512, XXH3_scrambleAcc_avx512);
}

VLK_AVX2_TARGET static uint64_t sum_by_avx2(const uint8_t *data, size_t size, uint8_t *copy)
{
    return sum_with(data, size, copy, XXH3_accumulate_512_avx2, XXH3_scrambleAcc_avx2);
}
#endif

vlk__checksum_kernel *vlk__checksum_kernel_at(size_t rank)
{
#if defined(SUMS_BY_VECTORS)
    if (vlk__avx512_scanner() && rank-- == 0)
        return sum_by_avx512;
    if (vlk__avx2_scanner() && rank-- == 0)
        return sum_by_avx2;
#endif
    return rank == 0 ? sum_plainly : NULL;
}

uint64_t vlk__checksum(const uint8_t *data, size_t size, uint8_t *copy)
{
    return vlk__checksum_kernel_at(0)(data, size, copy);
}
