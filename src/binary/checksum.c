/* The checksum of a .vlkb file, and the pass that computes it while loading. */
#include "binary/byte_pass.h"

#include "base/text.h"
#include "scan/runs.h"

enum {
    BYTE_PASS_BLOCK = 8192
};

static void sum_plainly(XXH3_state_t *state, const uint8_t *bytes, size_t size)
{
    XXH3_64bits_update(state, bytes, size);
}

#if defined(XXH_X86DISPATCH) && XXH_VERSION_NUMBER >= 801 && XXH_VERSION_NUMBER <= 803
#if XXH_VERSION_NUMBER == 801
#define SUM_KERNELS(name) XXH3_accumulate_512_##name, XXH3_scrambleAcc_##name
#else
#define SUM_KERNELS(name) XXH3_accumulate_##name, XXH3_scrambleAcc_##name
#endif

XXH_TARGET_AVX512 static void sum_by_avx512(XXH3_state_t *state, const uint8_t *bytes, size_t size)
{
    XXH3_update(state, bytes, size, SUM_KERNELS(avx512));
}

XXH_TARGET_AVX2 static void sum_by_avx2(XXH3_state_t *state, const uint8_t *bytes, size_t size)
{
    XXH3_update(state, bytes, size, SUM_KERNELS(avx2));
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
    XXH3_state_t state;
    XXH3_64bits_reset(&state);
    vlk__checksum_kernel_at(0)(&state, data, size);
    return XXH3_64bits_digest(&state);
}

void vlk__start_byte_pass(vlk__byte_pass *pass, const uint8_t *source, uint8_t *copy, size_t size,
                          size_t text)
{
    XXH3_64bits_reset(&pass->state);
    pass->sum = vlk__checksum_kernel_at(0);
    pass->scanner = vlk__best_scanner();
    pass->source = source;
    pass->copy = copy;
    pass->done = 0;
    pass->size = size;
    pass->text = text;
    pass->is_ascii = pass->is_utf8 = true;
}

static void pass_one_block(vlk__byte_pass *pass)
{
    size_t start = pass->done;
    size_t end = pass->size - start > BYTE_PASS_BLOCK ? start + BYTE_PASS_BLOCK : pass->size;
    if (pass->copy)
        memcpy(pass->copy + start, pass->source + start, end - start);
    pass->sum(&pass->state, pass->source + start, end - start);
    pass->done = end;
    if (end <= pass->text)
        return;
    const char *text = (const char *)(pass->copy ? pass->copy : pass->source);
    /* Most files have only ASCII, which is several times quicker to check. */
    pass->is_ascii = pass->is_ascii && vlk__is_ascii(text + pass->text, end - pass->text);
    if (pass->is_ascii) {
        pass->text = end;
        return;
    }
    /* The last character may go on in the next block, so it waits for that one. */
    size_t complete = end;
    if (end < pass->size)
        for (complete--;
             complete > pass->text && end - complete < 4 && vlk__is_continuation(text[complete]);)
            complete--;
    pass->is_utf8 &= pass->scanner->is_utf8(text + pass->text, complete - pass->text);
    pass->text = complete;
}

void vlk__advance_byte_pass(vlk__byte_pass *pass, size_t position)
{
    while (pass->done <= position && pass->done < pass->size)
        pass_one_block(pass);
}

uint64_t vlk__finish_byte_pass(vlk__byte_pass *pass)
{
    vlk__advance_byte_pass(pass, pass->size);
    return XXH3_64bits_digest(&pass->state);
}
