/* The definition of a number's fit: read it, print it, and compare the texts. */
#include "binary/number_fit.h"

#include "base/text.h"

/* Returns the storage that the bits are then in, or 0. */
static unsigned read_for_storage(vlk_text text, unsigned storage, uint64_t *bits)
{
    if (storage == VLK_INT64) {
        int64_t negative = 0;
        if (vlk__read_uint64(text, bits) == VLK_OK)
            return VLK_UINT64;
        if (vlk__read_int64(text, &negative) != VLK_OK)
            return 0;
        *bits = (uint64_t)negative;
    } else if (storage == VLK_FLOAT) {
        float single = 0;
        uint32_t word;
        if (vlk__read_float(text, &single) != VLK_OK)
            return 0;
        memcpy(&word, &single, sizeof word);
        *bits = word;
    } else {
        double wide = 0;
        if (vlk__read_double(text, &wide) != VLK_OK)
            return 0;
        memcpy(bits, &wide, sizeof wide);
    }
    return storage;
}

vlk__fit vlk__fit_by_printing(vlk_text text, unsigned storage, uint64_t *bits)
{
    unsigned read_as = read_for_storage(text, storage, bits);
    if (!read_as)
        return VLK_FITS_NOT;
    uint8_t stored[sizeof *bits];
    char printed[VLK_NUMBER_ROOM];
    vlk__store_le(stored, *bits, sizeof stored);
    if (vlk__text_equal(text, (vlk_text){printed, vlk__print_stored(read_as, stored, printed)})) {
        /* Hosts differ in the NaN that they make. */
        if (vlk__text_is(text, "nan"))
            *bits = storage == VLK_FLOAT ? 0x7FC00000U : 0x7FF8000000000000U;
        return VLK_FITS_EXACTLY;
    }
    return storage != VLK_INT64 && vlk__text_reads_as_stored(text, storage, stored)
               ? VLK_FITS_WITH_SPELLING
               : VLK_FITS_NOT;
}
