/* XXH3, with the widest vectors that the processor has. */
#include "binary/checksum.h"

#include "scan/kernels.h"

/* xxHash has kernels for wide vectors, but chooses among them at run time only in a file that is
 * not installed with it. Their names are private, so they are used in known releases alone. With
 * AVX2 they save up to 5% of loading a real file. */
#if defined(VLK_AVX2) && defined(__GNUC__)
#include <immintrin.h>
#define XXH_X86DISPATCH
#define XXH_DISPATCH_AVX2 1
#define XXH_DISPATCH_AVX512 1
#define XXH_TARGET_AVX2 __attribute__((target("avx2")))
#define XXH_TARGET_AVX512 __attribute__((target(VLK_AVX512_BASE)))
#endif
#define XXH_INLINE_ALL
#define XXH_NO_STDLIB
#include <xxhash.h>

static uint64_t sum_plainly(const void *data, size_t size)
{
    return XXH3_64bits(data, size);
}

#if defined(XXH_X86DISPATCH) && XXH_VERSION_NUMBER >= 801 && XXH_VERSION_NUMBER <= 803
#if XXH_VERSION_NUMBER == 801
#define SUM_KERNELS(name) XXH3_accumulate_512_##name, XXH3_scrambleAcc_##name
#else
#define SUM_KERNELS(name) XXH3_accumulate_##name, XXH3_scrambleAcc_##name
#endif

/* Short inputs are summed in other ways, which use no vectors. */
#define SUM_BY(name, data, size)                                                                   \
    ((size) <= XXH3_MIDSIZE_MAX                                                                    \
         ? sum_plainly(data, size)                                                                 \
         : XXH3_hashLong_64b_internal(data, size, XXH3_kSecret, sizeof XXH3_kSecret,               \
                                      SUM_KERNELS(name)))

XXH_TARGET_AVX512 static uint64_t sum_by_avx512(const void *data, size_t size)
{
    return SUM_BY(avx512, data, size);
}

XXH_TARGET_AVX2 static uint64_t sum_by_avx2(const void *data, size_t size)
{
    return SUM_BY(avx2, data, size);
}
#endif

vlk__checksum_kernel *vlk__checksum_kernel_at(size_t rank)
{
#if defined(SUM_KERNELS)
    if (vlk__avx512_scanner() && rank-- == 0)
        return sum_by_avx512;
    if (vlk__avx2_scanner() && rank-- == 0)
        return sum_by_avx2;
#endif
    return rank == 0 ? sum_plainly : NULL;
}

uint64_t vlk__checksum(const void *data, size_t size)
{
    return vlk__checksum_kernel_at(0)(data, size);
}
