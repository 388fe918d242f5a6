#include "binary/stored_number.h"

#include "scan/lanes.h"
#include "tree/node.h"

const double vlk__widening_scales[VLK_WIDENING_ROWS] = {
    1e11, 1e11, 1e11, 1e10, 1e10, 1e10, 1e9, 1e9, 1e9, 1e9, 1e8, 1e8, 1e8,
    1e7,  1e7,  1e7,  1e6,  1e6,  1e6,  1e5, 1e5, 1e5, 1e5, 1e4, 1e4, 1e4,
    1e3,  1e3,  1e3,  1e2,  1e2,  1e2,  1e2, 1e1, 1e1, 1e1, 1e0, 1e0, 1e0};

double vlk__widen_through_text(float number)
{
    char text[VLK_NUMBER_ROOM];
    double wide = 0;
    vlk__read_double((vlk_text){text, vlk__print_float(number, text)}, &wide);
    return wide;
}

static bool holds_every_stored(vlk_type type, unsigned storage)
{
    if (type == VLK_BOOL || type >= VLK_FLOAT || storage >= VLK_FLOAT)
        return false;
    bool stored_signed = storage <= VLK_INT64;
    if (stored_signed == (type <= VLK_INT64))
        return vlk__number_width(type) >= vlk__number_width(storage);
    return !stored_signed && vlk__number_width(type) > vlk__number_width(storage);
}

/* Copies as bytes, since `out` may be an enum or a `long long`. */
static void put_native_integer(char *out, unsigned width, uint64_t integer)
{
    if (width == 3)
        memcpy(out, &integer, 8);
    else if (width == 2)
        memcpy(out, &(uint32_t){(uint32_t)integer}, 4);
    else
        memcpy(out, &(uint16_t){(uint16_t)integer}, 2);
}

#if defined(VLK_SSE2) && VLK_EXACT_DOUBLES
/* vlk__widen for two floats. Clears a bit of `sure` for each that needs more than its first try. */
VLK_INLINE __m128d widen_two(const uint8_t *at, int *sure)
{
    uint32_t rows[] = {vlk__widening_row(vlk__le32(at)), vlk__widening_row(vlk__le32(at + 4))};
    if (VLK_UNLIKELY(rows[0] >= VLK_WIDENING_ROWS || rows[1] >= VLK_WIDENING_ROWS)) {
        *sure = 0;
        return _mm_setzero_pd();
    }
    __m128 floats = _mm_castsi128_ps(_mm_loadl_epi64((const void *)at));
    __m128d scales = _mm_set_pd(vlk__widening_scales[rows[1]], vlk__widening_scales[rows[0]]);
    __m128d shift = _mm_set1_pd(VLK_DROPS_FRACTION);
    __m128d scaled = _mm_mul_pd(_mm_cvtps_pd(floats), scales);
    __m128d read = _mm_div_pd(_mm_sub_pd(_mm_add_pd(scaled, shift), shift), scales);
    *sure &= _mm_movemask_ps(_mm_cmpeq_ps(_mm_cvtpd_ps(read), floats));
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
    } else if (holds_every_stored(type, storage)) {
        for (size_t i = 0; i < count; i++)
            put_native_integer((char *)out + (i << vlk__number_width(type)),
                               vlk__number_width(type),
                               vlk__stored_integer(storage, at + (i << width)));
    } else {
        return false;
    }
    return true;
}

VLK_INLINE bool read_packed_as(const vlk_doc *doc, uint64_t array, vlk_type type, void *out,
                               size_t count, unsigned tag)
{
    vlk__packed packed = vlk__image_packed_as(doc, array, tag);
    const uint8_t *at = doc->image.bytes + packed.start;
    unsigned storage = vlk__tag_storage(packed.tag);
    if (packed.count != count)
        return false;
    if (type == VLK_DOUBLE && storage == VLK_FLOAT && count <= 4 && widen_few(at, count, out))
        return true;
    return vlk__read_stored(storage, at, count, type, out);
}

bool vlk__read_packed(const vlk_doc *doc, uint64_t array, vlk_type type, void *out, size_t count)
{
    unsigned tag = vlk__image_tag(array);
    if (tag == VLK_TAG_ROW)
        return read_packed_as(doc, array, type, out, count, VLK_TAG_ROW);
    if (tag == VLK_TAG_SHORT_NUMBERS)
        return read_packed_as(doc, array, type, out, count, VLK_TAG_SHORT_NUMBERS);
    return (tag & VLK_TAG_KIND) == VLK_KIND_VALUES && vlk__tag_packing(tag) == VLK_PACKED_NUMBERS &&
           read_packed_as(doc, array, type, out, count, tag);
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
    vlk__kind kind = vlk__image_kind(ref);
    if (vlk__is_scalar(kind) && vlk__image_storage(ref) == VLK_STORED_BLOB) {
        vlk_text blob = vlk__image_blob(value.doc, ref);
        *type = VLK_UINT8;
        *count = blob.size;
        return blob.data;
    }
    if (kind != VLK_KIND_VALUES || vlk__tag_packing(vlk__image_tag(ref)) == VLK_UNPACKED)
        return NULL;
    vlk__packed packed = vlk__image_packed_as(value.doc, ref, vlk__image_tag(ref));
    const uint8_t *numbers = value.doc->image.bytes + packed.start;
    size_t size = (size_t)1 << vlk__number_width(vlk__tag_storage(packed.tag));
    if ((uintptr_t)numbers % size != 0 || (size > 1 && !vlk__is_little_endian()))
        return NULL;
    *type = (vlk_type)vlk__tag_storage(packed.tag);
    *count = packed.count;
    return numbers;
}
