/* Numbers in an image as C values. Each must read just as its text would. */
#ifndef VLK_BINARY_STORED_NUMBER_H
#define VLK_BINARY_STORED_NUMBER_H

#include "binary/image.h"
#include "number/ieee.h"

/* Signed types are sign-extended. Reads eight bytes, which the sections after the Values
 * make safe. */
VLK_INLINE uint64_t vlk__stored_integer(unsigned storage, const uint8_t *at)
{
    unsigned spare = 64 - (8U << vlk__number_width(storage));
    uint64_t sign = (uint64_t)(storage <= VLK_INT64) << 63 >> spare;
    return ((vlk__le64(at) & UINT64_MAX >> spare) ^ sign) - sign;
}

VLK_INLINE float vlk__stored_float(const uint8_t *at)
{
    float number;
    memcpy(&number, &(uint32_t){vlk__le32(at)}, sizeof number);
    return number;
}

double vlk__widen_through_text(float number);

/* The double that a float's shortest text reads as: 0.1f gives 0.1, not 0.100000001490116. */
VLK_INLINE double vlk__widen(float number)
{
    vlk_inline_number quick = vlk_inline_widen(number);
    return VLK_LIKELY(quick.is_read) ? quick.value : vlk__widen_through_text(number);
}

VLK_INLINE double vlk__stored_double(unsigned storage, const uint8_t *at)
{
    if (storage == VLK_FLOAT)
        return vlk__widen(vlk__stored_float(at));
    if (storage == VLK_DOUBLE) {
        double number;
        memcpy(&number, &(uint64_t){vlk__le64(at)}, sizeof number);
        return number;
    }
    uint64_t integer = vlk__stored_integer(storage, at);
    return VLK_LIKELY(storage != VLK_UINT64) ? (double)(int64_t)integer : (double)integer;
}

/* Reads `count` numbers as `type` where that needs no text and cannot fail. Otherwise returns
 * false, with `out` untouched. */
bool vlk__read_stored(unsigned storage, const uint8_t *at, size_t count, vlk_type type, void *out);
/* The same for a Value of any form, which must be a packed array of `count` numbers. */
bool vlk__read_packed(const vlk_doc *doc, uint64_t array, vlk_type type, void *out, size_t count);

size_t vlk__print_stored(unsigned storage, const uint8_t *at, char out[VLK_NUMBER_ROOM]);

/* Whether `text` reads as this stored float or double does, in both widths. */
bool vlk__text_reads_as_stored(vlk_text text, unsigned storage, const uint8_t *at);

#endif
