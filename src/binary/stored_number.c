#include "binary/stored_number.h"

#include "scan/lanes.h"
#include "tree/node.h"

double vlk__widen_through_text(float number)
{
    char text[VLK_NUMBER_ROOM];
    double wide = 0;
    vlk__read_double((vlk_text){text, vlk__print_float(number, text)}, &wide);
    return wide;
}

static bool holds_stored_integers(vlk_type type, unsigned storage, const uint8_t *at, size_t count)
{
    if (type == VLK_BOOL || type >= VLK_FLOAT || storage >= VLK_FLOAT)
        return false;
    bool is_signed = type <= VLK_INT64;
    uint64_t most = UINT64_MAX >> (64 - (8U << vlk__number_width(type))) >> is_signed;
    for (size_t i = 0; i < count; i++) {
        uint64_t integer = vlk__stored_integer(storage, at + (i << vlk__number_width(storage)));
        bool is_negative = storage <= VLK_INT64 && integer > INT64_MAX;
        if (is_negative ? !is_signed || ~integer > most : integer > most)
            return false;
    }
    return true;
}

/* Copies as bytes, since `out` may be an enum or a `long long`. */
static void put_native_integer(char *out, unsigned width, uint64_t integer)
{
    if (width == 3)
        memcpy(out, &integer, 8);
    else if (width == 2)
        memcpy(out, &(uint32_t){(uint32_t)integer}, 4);
    else if (width == 1)
        memcpy(out, &(uint16_t){(uint16_t)integer}, 2);
    else
        memcpy(out, &(uint8_t){(uint8_t)integer}, 1);
}

#if defined(VLK_SSE2) && VLK_EXACT_DOUBLES
/* vlk_inline_widen for two floats. Clears a bit of `sure` for each that it fails for. */
VLK_INLINE __m128d widen_two(const uint8_t *at, int *sure)
{
    __m128i floats = _mm_loadl_epi64((const void *)at);
    __m128d scales = _mm_set_pd(vlk_inline_grid(vlk__le32(at + 4)), vlk_inline_grid(vlk__le32(at)));
    __m128d scaled = _mm_mul_pd(_mm_cvtps_pd(_mm_castsi128_ps(floats)), scales);
    __m128d read = _mm_div_pd(_mm_cvtepi32_pd(_mm_cvtpd_epi32(scaled)), scales);
    __m128i same = _mm_cmpeq_epi32(_mm_castps_si128(_mm_cvtpd_ps(read)), floats);
    *sure &= _mm_movemask_ps(_mm_castsi128_ps(same));
    return read;
}
#endif

/* For up to four floats, as the first two and the last two. Writes nothing if it fails. */
VLK_INLINE bool widen_few(const uint8_t *at, size_t count, double *out)
{
#if defined(VLK_SSE2) && VLK_EXACT_DOUBLES
    if (count < 2)
        return false;
    int sure = 3;
    __m128d first = widen_two(at, &sure);
    __m128d last = widen_two(at + 4 * (count - 2), &sure);
    if (VLK_UNLIKELY(sure != 3))
        return false;
    _mm_storeu_pd(out, first);
    _mm_storeu_pd(out + count - 2, last);
    return true;
#else
    (void)at, (void)count, (void)out;
    return false;
#endif
}

static void read_stored_doubles(unsigned storage, const uint8_t *at, size_t count, double *out)
{
    size_t i = 0;
    if (storage == VLK_FLOAT) {
        for (; i + 4 <= count; i += 4)
            if (!widen_few(at + 4 * i, 4, out + i))
                for (size_t j = i; j < i + 4; j++)
                    out[j] = vlk__widen(vlk__stored_float(at + 4 * j));
    } else if (storage == VLK_UINT32) {
        for (; i < count; i++)
            out[i] = vlk__le_word(at, i);
    }
    for (; i < count; i++)
        out[i] = vlk__stored_double(storage, at + (i << vlk__number_width(storage)));
}

bool vlk__read_stored(unsigned storage, const uint8_t *at, size_t count, vlk_type type, void *out)
{
    unsigned width = vlk__number_width(storage);
    if (type == VLK_DOUBLE) {
        read_stored_doubles(storage, at, count, out);
    } else if (storage == (unsigned)type && (vlk__is_little_endian() || width == 0)) {
        memcpy(out, at, count << width);
    } else if (type == VLK_FLOAT && storage < VLK_FLOAT && width < 3) {
        for (size_t i = 0; i < count; i++)
            ((float *)out)[i] = (float)vlk__stored_double(storage, at + (i << width));
    } else if (holds_stored_integers(type, storage, at, count)) {
        for (size_t i = 0; i < count; i++)
            put_native_integer((char *)out + (i << vlk__number_width(type)),
                               vlk__number_width(type),
                               vlk__stored_integer(storage, at + (i << width)));
    } else {
        return false;
    }
    return true;
}

bool vlk__read_packed(const vlk_doc *doc, uint64_t array, vlk_type type, void *out, size_t count)
{
    if (vlk__image_kind(doc, array) != VLK_KIND_VALUES || vlk__image_count(doc, array) != count ||
        vlk__image_stride(doc, array) == 0)
        return false;
    const uint8_t *at = vlk__image_bytes(doc, array);
    unsigned storage = vlk__image_storage(doc, vlk__image_child(doc, array, 0));
    if (type == VLK_DOUBLE && storage == VLK_FLOAT && count <= 4 && widen_few(at, count, out))
        return true;
    return vlk__stores_number(storage) && vlk__read_stored(storage, at, count, type, out);
}

size_t vlk__print_stored(unsigned storage, const uint8_t *at, char out[VLK_NUMBER_ROOM])
{
    if (storage == VLK_FLOAT)
        return vlk__print_float(vlk__stored_float(at), out);
    if (storage == VLK_DOUBLE)
        return vlk__print_double(vlk__stored_double(storage, at), out);
    uint64_t integer = vlk__stored_integer(storage, at);
    return storage <= VLK_INT64 ? vlk__print_int64((int64_t)integer, out)
                                : vlk__print_uint64(integer, out);
}

static uint64_t bits_of_wide(double number)
{
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

bool vlk__text_reads_as_stored(vlk_text text, unsigned storage, const uint8_t *at)
{
    double wide = 0;
    float single = 0;
    if (vlk__read_double(text, &wide) != VLK_OK ||
        bits_of_wide(wide) != bits_of_wide(vlk__stored_double(storage, at)))
        return false;
    return storage == VLK_DOUBLE || (vlk__read_float(text, &single) == VLK_OK &&
                                     bits_of_wide(single) == bits_of_wide(vlk__stored_float(at)));
}

const void *vlk_get_packed(vlk_value value, vlk_type *type, size_t *count)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    if (!vlk__in_image(ref) || !type || !count)
        return NULL;
    const vlk_doc *doc = value.doc;
    if (vlk__image_storage(doc, ref) == VLK_STORED_BLOB) {
        vlk_text blob = vlk__image_blob(doc, ref);
        *type = VLK_UINT8;
        *count = blob.size;
        return blob.data;
    }
    uint64_t first = ref;
    size_t numbers = 1;
    while (vlk__image_kind(doc, first) == VLK_KIND_VALUES && vlk__image_stride(doc, first) != 0) {
        numbers *= vlk__image_count(doc, first);
        first = vlk__image_child(doc, first, 0);
    }
    unsigned storage = vlk__image_storage(doc, first);
    if (first == ref || !vlk__stores_number(storage))
        return NULL;
    const uint8_t *start = vlk__image_bytes(doc, ref);
    size_t size = (size_t)1 << vlk__number_width(storage);
    if ((uintptr_t)start % size != 0 || (size > 1 && !vlk__is_little_endian()))
        return NULL;
    *type = (vlk_type)storage;
    *count = numbers;
    return start;
}
