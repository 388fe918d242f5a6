/* Reading TrueValues as C values of any type, and spelling those values. */
#include "tree/typed.h"

#include "number/short_decimal.h"
#include "tree/image_number.h"

#undef vlk_get

typedef union any_value {
    bool truth;
    int8_t int8;
    int16_t int16;
    int32_t int32;
    int64_t int64;
    uint8_t uint8;
    uint16_t uint16;
    uint32_t uint32;
    uint64_t uint64;
    float single;
    double wide;
} any_value;

static const struct {
    char name[12];
    uint8_t size;
    int64_t least, most; /* for the integers that are read as an int64 */
} type_table[] = {
    [VLK_BOOL] = {"a bool", sizeof(bool), 0, 0},
    [VLK_INT8] = {"an int8", 1, INT8_MIN, INT8_MAX},
    [VLK_INT16] = {"an int16", 2, INT16_MIN, INT16_MAX},
    [VLK_INT32] = {"an int32", 4, INT32_MIN, INT32_MAX},
    [VLK_INT64] = {"an int64", 8, INT64_MIN, INT64_MAX},
    [VLK_UINT8] = {"a uint8", 1, 0, UINT8_MAX},
    [VLK_UINT16] = {"a uint16", 2, 0, UINT16_MAX},
    [VLK_UINT32] = {"a uint32", 4, 0, UINT32_MAX},
    [VLK_UINT64] = {"a uint64", 8, 0, 0},
    [VLK_FLOAT] = {"a float", sizeof(float), 0, 0},
    [VLK_DOUBLE] = {"a double", sizeof(double), 0, 0},
};

size_t vlk__type_size(vlk_type type)
{
    return (size_t)type < VLK_COUNT_OF(type_table) ? type_table[type].size : 0;
}

const char *vlk__type_name(vlk_type type)
{
    return type_table[type].name;
}

static vlk_code read_truth(vlk_text text, bool *out)
{
    bool truth = vlk__text_is(text, "true") || vlk__text_is(text, "1");
    if (!truth && !vlk__text_is(text, "false") && !vlk__text_is(text, "0"))
        return VLK_ERROR_TYPE;
    *out = truth;
    return VLK_OK;
}

/* `out` need not have the very type named: an enum or a `long long` of its width will do. */
VLK_INLINE vlk_code store_bounded(int64_t number, vlk_type type, void *out)
{
    if (number < type_table[type].least || number > type_table[type].most)
        return VLK_ERROR_RANGE;
    switch (type_table[type].size) {
    case 1:
        memcpy(out, &(uint8_t){(uint8_t)number}, 1);
        break;
    case 2:
        memcpy(out, &(uint16_t){(uint16_t)number}, 2);
        break;
    case 4:
        memcpy(out, &(uint32_t){(uint32_t)number}, 4);
        break;
    default:
        memcpy(out, &number, 8);
    }
    return VLK_OK;
}

static vlk_code read_from_text(vlk_text text, vlk_type type, void *out)
{
    if (type == VLK_DOUBLE || type == VLK_FLOAT)
        return type == VLK_DOUBLE ? vlk__read_double(text, out) : vlk__read_float(text, out);
    if (type == VLK_UINT64)
        return vlk__read_uint64(text, out);
    if (type == VLK_BOOL)
        return read_truth(text, out);
    int64_t number = 0;
    vlk_code code = vlk__read_int64(text, &number);
    return code == VLK_OK ? store_bounded(number, type, out) : code;
}

static VLK_NOINLINE vlk_code read_from_image(const vlk_doc *doc, uint64_t scalar, vlk_type type,
                                             void *out)
{
    unsigned storage = vlk__image_storage(doc, scalar);
    if (vlk__stores_number(storage) &&
        vlk__read_stored(storage, vlk__image_bytes(doc, scalar), 1, type, out))
        return VLK_OK;
    if (storage == VLK_STORED_BLOB)
        return VLK_ERROR_TYPE;
    char room[VLK_NUMBER_ROOM];
    return read_from_text(vlk__image_text(doc, scalar, room), type, out);
}

VLK_INLINE vlk_code read_typed(const vlk_doc *doc, uint64_t ref, vlk_type type, void *out)
{
    if (!vlk__is_scalar(vlk__kind_of(doc, ref)))
        return VLK_ERROR_FORM;
    uint64_t in_image = vlk__image_source(doc, ref);
    if (in_image)
        return read_from_image(doc, in_image, type, out);
    uint32_t id = vlk__as_parsed(doc, ref);
    if (id && type != VLK_BOOL && type != VLK_UINT64) {
        const uint32_t *node = doc->words + id;
        double real = 0;
        int64_t integer = 0;
        if (type == VLK_DOUBLE || type == VLK_FLOAT) {
            if (type == VLK_DOUBLE
                    ? vlk__parsed_double(doc, node, out)
                    : vlk__parsed_double(doc, node, &real) && vlk__narrow_short(real, out))
                return VLK_OK;
            if (!(*node & VLK_HEAD_COPIED))
                return vlk__read_in_place_real(doc, node, type, out);
        } else if (vlk__parsed_int64(doc, node, &integer)) {
            return store_bounded(integer, type, out);
        }
    }
    return read_from_text(vlk__text_of(doc, ref), type, out);
}

vlk_code vlk__read_value(const vlk_doc *doc, uint64_t ref, vlk_type type, void *out)
{
    return read_typed(doc, ref, type, out);
}

/* A `stride` of 0 only finds out whether every element reads. */
static vlk_code read_elements(const vlk_doc *doc, uint64_t array, vlk_type type, char *out,
                              size_t stride, uint64_t *culprit)
{
    for (size_t i = 0, count = vlk__count(doc, array); i < count; i++) {
        uint64_t element = vlk__child(doc, array, i);
        vlk_code code = read_typed(doc, element, type, out + i * stride);
        if (code != VLK_OK) {
            *culprit = element;
            return code;
        }
    }
    return VLK_OK;
}

vlk_code vlk__read_array(const vlk_doc *doc, uint64_t ref, vlk_type type, void *out, size_t count,
                         uint64_t *culprit)
{
    *culprit = ref;
    vlk__kind kind = vlk__kind_of(doc, ref);
    if (kind != VLK_KIND_VALUES && kind != VLK_KIND_FORMLESS)
        return VLK_ERROR_FORM;
    if (vlk__count(doc, ref) != count)
        return VLK_ERROR_RANGE;
    if (count == 0 || (vlk__in_image(ref) && vlk__read_packed(doc, ref, type, out, count)))
        return VLK_OK;

    /* So that a failure leaves `out` untouched, a short array is staged, a long one read twice. */
    any_value staged[64];
    size_t size = type_table[type].size;
    bool fits = count <= VLK_COUNT_OF(staged);
    vlk_code code = read_elements(doc, ref, type, (char *)staged, fits ? size : 0, culprit);
    if (code != VLK_OK)
        return code;
    if (!fits)
        return read_elements(doc, ref, type, out, size, culprit);
    memcpy(out, staged, count * size);
    return VLK_OK;
}

vlk_code vlk_get(vlk_value value, vlk_type type, void *out)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    if (!ref)
        return VLK_ERROR_MISSING;
    if (!out || !vlk__type_size(type))
        return VLK_ERROR_ARGUMENT;
    return read_typed(value.doc, ref, type, out);
}

VLK_NOINLINE vlk_code vlk__get_any_array(vlk_value array, vlk_type type, void *out, size_t count)
{
    if (vlk__read_decimals(array.doc, array.ref, type, out, count))
        return VLK_OK;
    uint64_t ref = vlk__resolve(array.doc, array.ref);
    if (!ref)
        return VLK_ERROR_MISSING;
    if ((!out && count > 0) || !vlk__type_size(type))
        return VLK_ERROR_ARGUMENT;
    uint64_t culprit = 0;
    return vlk__read_array(array.doc, ref, type, out, count, &culprit);
}

vlk_code vlk_get_array(vlk_value array, vlk_type type, void *out, size_t count)
{
    if (vlk__in_image(array.ref) && array.doc->inline_image)
        return vlk__get_image_array(array, type, out, count);
    return vlk__get_any_array(array, type, out, count);
}

/* Not isnan, which -ffinite-math-only makes false. */
static bool has_nan_bits(vlk__ieee format, uint64_t bits)
{
    return (bits & ~vlk__ieee_sign(format)) > vlk__ieee_infinity(format);
}

bool vlk__reads_as(const vlk_doc *doc, uint64_t ref, vlk_type type, const void *from)
{
    any_value stored = {.uint64 = 0};
    any_value wanted = {.uint64 = 0};
    memcpy(&wanted, from, type_table[type].size);
    if (vlk__read_value(doc, ref, type, &stored) != VLK_OK)
        return false;
    return stored.uint64 == wanted.uint64 ||
           (type == VLK_FLOAT && has_nan_bits(VLK_IEEE_FLOAT, stored.uint32) &&
            has_nan_bits(VLK_IEEE_FLOAT, wanted.uint32)) ||
           (type == VLK_DOUBLE && has_nan_bits(VLK_IEEE_DOUBLE, stored.uint64) &&
            has_nan_bits(VLK_IEEE_DOUBLE, wanted.uint64));
}

size_t vlk__print_value(vlk_type type, const void *from, char out[VLK_NUMBER_ROOM])
{
    if (type == VLK_DOUBLE)
        return vlk__print_double(*(const double *)from, out);
    if (type == VLK_FLOAT)
        return vlk__print_float(*(const float *)from, out);
    any_value value = {.uint64 = 0};
    if (type_table[type].size == sizeof value)
        memcpy(&value, from, sizeof value);
    else
        memcpy(&value, from, type_table[type].size);
    switch (type) {
    case VLK_BOOL:
        memcpy(out, value.truth ? "true\0" : "false", sizeof "false");
        return value.truth ? 4 : 5;
    case VLK_INT8:
        return vlk__print_int64(value.int8, out);
    case VLK_INT16:
        return vlk__print_int64(value.int16, out);
    case VLK_INT32:
        return vlk__print_int64(value.int32, out);
    case VLK_INT64:
        return vlk__print_int64(value.int64, out);
    case VLK_UINT8:
        return vlk__print_uint64(value.uint8, out);
    case VLK_UINT16:
        return vlk__print_uint64(value.uint16, out);
    case VLK_UINT32:
        return vlk__print_uint64(value.uint32, out);
    case VLK_UINT64:
    case VLK_FLOAT: /* these two were printed above */
    case VLK_DOUBLE:
        break;
    }
    return vlk__print_uint64(value.uint64, out);
}
