/* Reading and printing the numbers that a .vlkb file stores in binary, and vlk_get_packed. */
#include "tree/image_number.h"

#include "tree/node.h"
#include "tree/typed.h"

double vlk__widen_through_text(float number)
{
    char text[VLK_NUMBER_ROOM];
    double wide = 0;
    vlk__read_double((vlk_text){text, vlk__print_float(number, text)}, &wide);
    return wide;
}

double vlk__stored_double(unsigned storage, const uint8_t *at)
{
    double number;
    if (storage == VLK_FLOAT) {
        if (VLK_LIKELY(vlk__widen_on_grid(at, &number)))
            return number;
        /* By its bits, since a subnormal compares equal to zero where those are flushed. */
        uint32_t bits = vlk__le32(at);
        if ((bits & INT32_MAX) == 0)
            return vlk__ieee_value(VLK_IEEE_DOUBLE, (uint64_t)bits << 32);
        return vlk__widen_through_text(vlk__stored_float(at));
    }
    if (vlk__stores_double(storage))
        return vlk__ieee_value(VLK_IEEE_DOUBLE, vlk__le64(at));
    uint64_t integer = vlk__stored_integer(storage, at);
    return VLK_LIKELY(storage != VLK_UINT64) ? (double)(int64_t)integer : (double)integer;
}

static VLK_NOINLINE vlk_inline_number any_stored_double(const uint8_t *image, unsigned storage,
                                                        const uint8_t *at)
{
    double number = 0;
    if (vlk__stores_number(storage))
        return (vlk_inline_number){vlk__stored_double(storage, at), true};
    bool is_read = storage == VLK_STORED_TEXT &&
                   vlk__read_double(vlk__span_text(image, at), &number) == VLK_OK;
    return (vlk_inline_number){number, is_read};
}

vlk_inline_number vlk_inline_stored_double(const uint8_t *image, uint64_t ref)
{
    unsigned storage = vlk__tag_storage(image[vlk_inline_member(ref)]);
    const uint8_t *at = image + vlk_inline_position(ref);
    double wide;
    if (VLK_LIKELY(storage == VLK_FLOAT) && VLK_LIKELY(vlk__widen_on_grid(at, &wide)))
        return (vlk_inline_number){wide, true};
    if (VLK_LIKELY(vlk__stores_int64(storage)))
        return (vlk_inline_number){(double)(int64_t)vlk__stored_integer(storage, at), true};
    return any_stored_double(image, storage, at);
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

static VLK_NOINLINE void read_each_double(unsigned storage, const uint8_t *at, size_t count,
                                          double *out)
{
    for (size_t i = 0; i < count; i++)
        out[i] = vlk__stored_double(storage, at + (i << vlk__number_width(storage)));
}

VLK_INLINE void read_integers_as_doubles(unsigned storage, const uint8_t *at, size_t stride,
                                         size_t count, double *out)
{
    vlk__integer_bits bits = vlk__bits_of_stored(storage);
    for (double *end = out + count; out < end; at += stride)
        *out++ = (double)(int64_t)vlk__masked_integer(bits, at);
}

static void read_stored_doubles(unsigned storage, const uint8_t *at, size_t count, double *out)
{
    if (vlk__stores_int64(storage)) {
        read_integers_as_doubles(storage, at, (size_t)1 << vlk__number_width(storage), count, out);
        return;
    }
    for (; storage == VLK_FLOAT && count >= 4; at += 16, out += 4, count -= 4)
        if (!vlk__widen_few_on_grid(at, 4, out))
            read_each_double(storage, at, 4, out);
    read_each_double(storage, at, count, out);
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
    unsigned storage = vlk__image_storage(doc, vlk__image_child(doc, array, 0));
    return vlk__stores_number(storage) &&
           vlk__read_stored(storage, vlk__image_bytes(doc, array), count, type, out);
}

/* Short vectors are so common that they are read here, without the general checks. */
vlk_code vlk__get_image_array(vlk_value array, vlk_type type, void *out, size_t count)
{
    const vlk_doc *doc = array.doc;
    if (VLK_UNLIKELY(!out) ||
        VLK_UNLIKELY(vlk__image_member(doc, array.ref)[VLK_MEMBER_TAG] != VLK_KIND_VALUES))
        return vlk__get_any_array(array, type, out, count);
    const uint8_t *shape = vlk__image_shape(doc, array.ref);
    size_t stride = vlk__image_stride(doc, array.ref);
    if (VLK_UNLIKELY(vlk__image_count(doc, array.ref) != count) || VLK_UNLIKELY(stride == 0))
        return vlk__get_any_array(array, type, out, count);
    unsigned storage = vlk__tag_storage(shape[VLK_SHAPE_MEMBERS + VLK_MEMBER_TAG]);
    const uint8_t *at = vlk__image_bytes(doc, array.ref);
    if (VLK_LIKELY(storage == VLK_FLOAT) && VLK_LIKELY(count - 2 <= 2)) {
        if (type == VLK_DOUBLE && VLK_LIKELY(vlk__widen_few_on_grid(at, count, out)))
            return VLK_OK;
        if (type == VLK_FLOAT && vlk__is_little_endian()) {
            memcpy(out, at, 8);
            memcpy((char *)out + 4 * count - 8, at + 4 * count - 8, 8);
            return VLK_OK;
        }
    } else if (type == VLK_DOUBLE && vlk__stores_int64(storage)) {
        read_integers_as_doubles(storage, at, stride, count, out);
        return VLK_OK;
    }
    return vlk__get_any_array(array, type, out, count);
}

size_t vlk__print_stored(unsigned storage, const uint8_t *at, char out[VLK_NUMBER_ROOM])
{
    if (storage == VLK_FLOAT)
        return vlk__print_float(vlk__stored_float(at), out);
    if (storage == VLK_STORED_DOUBLE_17)
        return vlk__print_seventeen_digits(vlk__le64(at), out);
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
    if (storage != VLK_FLOAT)
        return true;
    bool is_read = vlk__read_float(text, &single) == VLK_OK;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return is_read && bits == vlk__le32(at);
}

const void *vlk_get_packed(vlk_value value, vlk_type *type, size_t *count)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    if (!vlk__in_image(ref) || value.doc->image.edited || !type || !count)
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
    *type = vlk__stores_double(storage) ? VLK_DOUBLE : (vlk_type)storage;
    *count = numbers;
    return start;
}
