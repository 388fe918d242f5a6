/* The checksum of a .vlkb file, and the pass that computes it while loading. */
#include "binary/sweep.h"

#include "base/text.h"

enum {
    SWEEP_STRETCH = 8192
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

vlk__summer *vlk__summer_at(size_t rank)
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
    vlk__summer_at(0)(&state, data, size);
    return XXH3_64bits_digest(&state);
}

void vlk__start_sweep(vlk__sweep *sweep, const uint8_t *source, uint8_t *copy, size_t size,
                      size_t text)
{
    XXH3_64bits_reset(&sweep->state);
    sweep->sum = vlk__summer_at(0);
    sweep->scanner = vlk__best_scanner();
    sweep->source = source;
    sweep->copy = copy;
    sweep->done = 0;
    sweep->size = size;
    sweep->text = text;
    sweep->is_utf8 = true;
}

static void sweep_stretch(vlk__sweep *sweep)
{
    size_t start = sweep->done;
    size_t end = sweep->size - start > SWEEP_STRETCH ? start + SWEEP_STRETCH : sweep->size;
    if (sweep->copy)
        memcpy(sweep->copy + start, sweep->source + start, end - start);
    /* The sum fetches the source ahead of itself, and the check of the text does so for the copy.
     */
    sweep->sum(&sweep->state, sweep->source + start, end - start);
    sweep->done = end;
    if (end <= sweep->text)
        return;
    /* The last character may go on in the next stretch, so it waits for that one. */
    const char *text = (const char *)(sweep->copy ? sweep->copy : sweep->source);
    size_t whole = end;
    if (end < sweep->size)
        for (whole--; whole > sweep->text && end - whole < 4 && vlk__is_continuation(text[whole]);)
            whole--;
    sweep->is_utf8 &= sweep->scanner->is_utf8(text + sweep->text, whole - sweep->text);
    sweep->text = whole;
}

void vlk__sweep_past(vlk__sweep *sweep, size_t position)
{
    while (sweep->done <= position && sweep->done < sweep->size)
        sweep_stretch(sweep);
}

uint64_t vlk__finish_sweep(vlk__sweep *sweep)
{
    vlk__sweep_past(sweep, sweep->size);
    return XXH3_64bits_digest(&sweep->state);
}
