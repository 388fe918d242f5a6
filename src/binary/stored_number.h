/* Numbers in an image as C values. Each must read just as its text would. */
#ifndef VLK_BINARY_STORED_NUMBER_H
#define VLK_BINARY_STORED_NUMBER_H

#include "binary/image.h"
#include "number/ieee.h"

/* Signed types are sign-extended. Reads eight bytes, as vlk__le_field reads four. */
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

/* By binary exponent from -19 to 19: the power of ten that leaves a float six or seven digits. */
enum {
    VLK_WIDENING_ROWS = 39
};
extern const double vlk__widening_scales[VLK_WIDENING_ROWS];

VLK_INLINE uint32_t vlk__widening_row(uint32_t bits)
{
    return (bits >> 23 & 0xFF) - (127 - 19);
}

/* Adding this and taking it off again rounds to a whole number. */
#define VLK_DROPS_FRACTION 0x1.8p52

/* The double that a float's shortest text reads as: 0.1f gives 0.1, not 0.100000001490116.
 *
 * This rounds to a decimal grid so coarse that at most one of its points reads as the float. If the
 * nearest does, it is the shortest text, and one division of exact doubles reads it. */
VLK_INLINE double vlk__widen(float number)
{
#if VLK_EXACT_DOUBLES
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    if (VLK_LIKELY(vlk__widening_row(bits) < VLK_WIDENING_ROWS)) {
        double scale = vlk__widening_scales[vlk__widening_row(bits)];
        double read = (number * scale + VLK_DROPS_FRACTION - VLK_DROPS_FRACTION) / scale;
        if (VLK_LIKELY((float)read == number))
            return read;
    } else if (number == 0) {
        return number;
    }
#endif
    return vlk__widen_through_text(number);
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
