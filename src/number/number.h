/* Numbers to and from text: exact, and independent of the locale. */
#ifndef VLK_NUMBER_NUMBER_H
#define VLK_NUMBER_NUMBER_H

#include <valkor/valkor.h>

/* Whether all of the text is a bare number: decimal, hex, inf, -inf or nan. */
bool vlk__is_number(vlk_text text);
bool vlk__is_json_number(vlk_text text);

/* These read all of the text, and no byte outside it. They return VLK_ERROR_TYPE if it is not a
 * number (for integers, not an integer) and VLK_ERROR_RANGE if it does not fit; `out` is then
 * untouched. */
vlk_code vlk__read_int64(vlk_text text, int64_t *out);
vlk_code vlk__read_uint64(vlk_text text, uint64_t *out);
vlk_code vlk__read_double(vlk_text text, double *out);
vlk_code vlk__read_float(vlk_text text, float *out);

/* The same, and quicker for long numbers, in text that has 32 readable bytes on each side. */
vlk_code vlk__read_padded_double(vlk_text text, double *out);
vlk_code vlk__read_padded_float(vlk_text text, float *out);

/* These return the size of the text and end it with a NUL. They may use all of `out`. */
enum {
    VLK_NUMBER_ROOM = 48
};
size_t vlk__print_int64(int64_t number, char out[VLK_NUMBER_ROOM]);
size_t vlk__print_uint64(uint64_t number, char out[VLK_NUMBER_ROOM]);
size_t vlk__print_double(double number, char out[VLK_NUMBER_ROOM]);
size_t vlk__print_float(float number, char out[VLK_NUMBER_ROOM]);

/* Spells a hex number, or an integer with an exponent, as plain decimal digits and a NUL.
 * Returns VLK_ERROR_TYPE for any other text, and VLK_ERROR_RANGE if the digits do not fit. */
enum {
    VLK_PLAIN_DIGITS_ROOM = 320
};
vlk_code vlk__plain_digits(vlk_text text, char out[VLK_PLAIN_DIGITS_ROOM], size_t *size);

#endif
