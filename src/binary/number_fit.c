/* The fit of the numbers that the shortcuts leave: by printing, and by a product with any power of
 * ten. */
#include "binary/number_fit.h"

#include "base/text.h"

static bool read_for_storage(vlk_text text, unsigned storage, uint64_t *bits)
{
    if (storage == VLK_FLOAT) {
        float single = 0;
        uint32_t word;
        if (vlk__read_float(text, &single) != VLK_OK)
            return false;
        memcpy(&word, &single, sizeof word);
        *bits = word;
    } else {
        double wide = 0;
        if (vlk__read_double(text, &wide) != VLK_OK)
            return false;
        memcpy(bits, &wide, sizeof wide);
    }
    return true;
}

vlk__fit vlk__fit_by_printing(vlk_text text, unsigned storage, uint64_t *bits)
{
    if (!read_for_storage(text, storage, bits))
        return VLK_FITS_NOT;
    uint8_t stored[sizeof *bits];
    char printed[VLK_NUMBER_ROOM];
    vlk__store_le(stored, *bits, sizeof stored);
    if (vlk__text_equal(text, (vlk_text){printed, vlk__print_stored(storage, stored, printed)})) {
        /* Hosts differ in the NaN that they make. */
        if (vlk__text_is(text, "nan"))
            *bits = storage == VLK_FLOAT ? 0x7FC00000U : 0x7FF8000000000000U;
        return VLK_FITS_EXACTLY;
    }
    return vlk__text_reads_as_stored(text, storage, stored) ? VLK_FITS_WITH_SPELLING : VLK_FITS_NOT;
}

/* For digits other than 0. Lengths count 2^-32 of a gap, and are rounded. */
VLK_INLINE vlk__nearest_binary multiply_to_nearest(vlk__ieee format, uint64_t digits, int power)
{
    enum {
        PRODUCT_SLACK = 64
    };
    vlk__wide scale = vlk__power_of_ten(power);
    unsigned zeros = vlk__leading_zeros(digits);
    vlk__wide product = vlk__wide_product(digits << zeros, scale.high);
    uint64_t low = product.low + vlk__wide_product(digits << zeros, scale.low).high;
    uint64_t high = product.high + (low < product.low);
    unsigned spare_bits = 62 - (unsigned)format.fraction_bits + (unsigned)(high >> 63);
    uint64_t dropped = (high << (64 - spare_bits) | low >> spare_bits) >> 32;
    uint64_t rounds_up = dropped >> 31;
    int exponent = vlk__log2_of_ten_to(power) + 1 - (int)zeros + (int)spare_bits;
    bool has_unit = digits >= vlk__ieee_least_normal(format);
    return (vlk__nearest_binary){
        .bits = vlk__ieee_pack(format, (high >> spare_bits) + rounds_up, exponent),
        .error = (int64_t)dropped - (int64_t)(rounds_up << 32),
        .gap = INT64_C(1) << 32,
        .unit = has_unit ? (int64_t)(scale.high >> (32 + spare_bits - zeros)) : 0,
        .slack = PRODUCT_SLACK};
}

/* The fit of a number other than 0, whatever its text looks like. `bits` is without the sign. */
static vlk__fit fit_digits(vlk__real number, unsigned storage, uint64_t *bits)
{
    vlk__ieee format = storage == VLK_FLOAT ? VLK_IEEE_FLOAT : VLK_IEEE_DOUBLE;
    if (storage == VLK_FLOAT && !vlk__has_digits_of_float(number))
        return vlk__fit_long_float(number.digits);
    if (number.power == 0 && number.digits < VLK_FEW_DIGITS) {
        /* Either type holds such an integer. */
        unsigned shift = vlk__leading_zeros(number.digits) - 63 + (unsigned)format.fraction_bits;
        *bits = vlk__ieee_pack(format, number.digits << shift, -(int)shift);
        return VLK_FITS_EXACTLY;
    }
    if (storage == VLK_STORED_DOUBLE_17) {
        int missing = DBL_DECIMAL_DIG - vlk__count_digits(number.digits);
        if (missing < 0)
            return VLK_FIT_UNKNOWN;
        bool is_whole = number.power >= 0;
        number.digits *= vlk__least_with_digits(missing + 1);
        number.power -= missing;
        /* The double may be just below a power of ten, where digits count a tenth as much. */
        if (number.digits == vlk__least_with_digits(DBL_DECIMAL_DIG) && !is_whole)
            return VLK_FIT_UNKNOWN;
    }
    vlk__nearest_binary nearest = multiply_to_nearest(format, number.digits, number.power);
    *bits = nearest.bits;
    /* At a power of two, the gaps on the two sides differ. */
    if (storage != VLK_STORED_DOUBLE_17 && nearest.unit != 0 &&
        nearest.bits % vlk__ieee_least_normal(format) == 0)
        return VLK_FIT_UNKNOWN;
    return vlk__fit_nearest(number.digits, nearest, storage, 1);
}

vlk__fit vlk__fit_any_real(vlk__real number, unsigned storage, uint64_t *bits)
{
    if (number.looks == VLK_LOOKS_UNKNOWN)
        return VLK_FIT_UNKNOWN;
    if (storage == VLK_STORED_DOUBLE_17 && number.digits != 0) {
        int point = vlk__count_digits(number.digits) + number.power;
        if (point < VLK_LEAST_SEVENTEEN_POINT || point > VLK_MOST_SEVENTEEN_POINT)
            storage = VLK_DOUBLE;
    }
    uint64_t magnitude = 0;
    vlk__fit fit = number.digits ? fit_digits(number, storage, &magnitude) : VLK_FITS_EXACTLY;
    *bits = magnitude | (uint64_t)number.is_negative << (storage == VLK_FLOAT ? 31 : 63);
    unsigned looks = storage == VLK_STORED_DOUBLE_17 ? VLK_LOOKS_SEVENTEEN : VLK_LOOKS_SHORTEST;
    return fit == VLK_FITS_EXACTLY && !(number.looks & looks) ? VLK_FITS_WITH_SPELLING : fit;
}
