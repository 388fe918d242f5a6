/* Numbers in an image as C values. Each must read just as its text would. */
#ifndef VLK_TREE_IMAGE_NUMBER_H
#define VLK_TREE_IMAGE_NUMBER_H

#include "tree/image.h"
#include "tree/image_digits.h"
#include "tree/image_float.h"

/* The bits of a word that an integer has, and the one among them that is its sign. */
typedef struct vlk__integer_bits {
    uint64_t mask, sign;
} vlk__integer_bits;

VLK_INLINE vlk__integer_bits vlk__bits_of_stored(unsigned storage)
{
    static const vlk__integer_bits by_storage[VLK_UINT64 + 1] = {
        [VLK_INT8] = {UINT8_MAX, 0x80},         [VLK_INT16] = {UINT16_MAX, 0x8000},
        [VLK_INT32] = {UINT32_MAX, 0x80000000}, [VLK_INT64] = {UINT64_MAX, 0},
        [VLK_UINT8] = {UINT8_MAX, 0},           [VLK_UINT16] = {UINT16_MAX, 0},
        [VLK_UINT32] = {UINT32_MAX, 0},         [VLK_UINT64] = {UINT64_MAX, 0}};
    return by_storage[storage];
}

/* Signed types are sign-extended. Reads eight bytes, which the sections after the Values make safe.
 */
VLK_INLINE uint64_t vlk__masked_integer(vlk__integer_bits bits, const uint8_t *at)
{
    return ((vlk__le64(at) & bits.mask) ^ bits.sign) - bits.sign;
}

VLK_INLINE uint64_t vlk__stored_integer(unsigned storage, const uint8_t *at)
{
    return vlk__masked_integer(vlk__bits_of_stored(storage), at);
}

/* Whether an int64_t holds whatever is stored so. */
VLK_INLINE bool vlk__stores_int64(unsigned storage)
{
    return storage - VLK_INT8 <= VLK_UINT32 - VLK_INT8;
}

double vlk__widen_through_text(float number);

double vlk__stored_double(unsigned storage, const uint8_t *at);

/* Reads `count` numbers as `type` where that needs no text and cannot fail. Otherwise returns
 * false, with `out` untouched. */
bool vlk__read_stored(unsigned storage, const uint8_t *at, size_t count, vlk_type type, void *out);
/* The same for a Value of any form, which must be a packed array of `count` numbers. */
bool vlk__read_packed(const vlk_doc *doc, uint64_t array, vlk_type type, void *out, size_t count);

/* As vlk_get_array, for a current ref into an image. */
vlk_code vlk__get_image_array(vlk_value array, vlk_type type, void *out, size_t count);

size_t vlk__print_stored(unsigned storage, const uint8_t *at, char out[VLK_NUMBER_ROOM]);

/* Whether `text` reads as this stored float or double does, in both widths. */
bool vlk__text_reads_as_stored(vlk_text text, unsigned storage, const uint8_t *at);

#endif
