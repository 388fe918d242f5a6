#include "binary/stored_number.h"

#include "tree/typed.h"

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

static void read_stored_doubles(unsigned storage, const uint8_t *at, size_t count, double *out)
{
    if (storage == VLK_FLOAT)
        for (size_t i = 0; i < count; i++)
            out[i] = vlk__widen(vlk__stored_float(at + 4 * i));
    else
        for (size_t i = 0; i < count; i++)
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

bool vlk__read_packed(const vlk_doc *doc, uint64_t array, vlk_type type, void *out)
{
    unsigned packing = vlk__tag_packing(vlk__image_tag(array));
    if (packing == VLK_UNPACKED || packing == VLK_PACKED_ROWS)
        return false;
    vlk__packed packed = vlk__image_packed(doc, array);
    return vlk__read_stored(vlk__tag_storage(packed.tag), doc->image.bytes + packed.start,
                            packed.count, type, out);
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
    vlk__packed packed = vlk__image_packed(value.doc, ref);
    const uint8_t *numbers = value.doc->image.bytes + packed.start;
    size_t size = (size_t)1 << vlk__number_width(vlk__tag_storage(packed.tag));
    if ((uintptr_t)numbers % size != 0 || (size > 1 && !vlk__is_little_endian()))
        return NULL;
    *type = (vlk_type)vlk__tag_storage(packed.tag);
    *count = packed.count;
    return numbers;
}
