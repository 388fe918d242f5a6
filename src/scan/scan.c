/* Choosing a scanner, and finding the byte that made one refuse a text. */
#include "scan/kernels.h"

const vlk__scanner *vlk__scanner_at(size_t rank)
{
    static const vlk__scanner *(*const best_first[])(void) = {
        vlk__avx512_scanner, vlk__avx2_scanner, vlk__sse2_scanner, vlk__neon_scanner,
        vlk__portable_scanner};
    for (size_t i = 0; i < VLK_COUNT_OF(best_first); i++) {
        const vlk__scanner *scanner = best_first[i]();
        if (scanner && rank-- == 0)
            return scanner;
    }
    return NULL;
}

const vlk__scanner *vlk__best_scanner(void)
{
#if defined(VLK_SSE2)
    const vlk__scanner *best = vlk__avx512_scanner();
    best = best ? best : vlk__avx2_scanner();
    return best ? best : vlk__sse2_scanner();
#elif defined(VLK_NEON)
    return vlk__neon_scanner();
#else
    return vlk__portable_scanner();
#endif
}

/* The length of the character that starts with a byte above 0x7F, or 0 if it is invalid. */
static size_t scan_multibyte_length(const uint8_t *bytes, size_t available)
{
    static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;
    size_t length = (size_t)2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    if (length > available)
        return 0;
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < least_of_length[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

/* The length of the character or CR LF at `bytes`, or 0 if no document may hold it. */
static size_t scan_allowed_length(const uint8_t *bytes, size_t available)
{
    if (bytes[0] > 0x7F)
        return scan_multibyte_length(bytes, available);
    if (bytes[0] == '\r')
        return available > 1 && bytes[1] == '\n' ? 2 : 0;
    return bytes[0] >= ' ' || bytes[0] == '\t' || bytes[0] == '\n';
}

size_t vlk__find_bad_byte(const char *text, size_t size)
{
    size_t at = 0;
    while (at < size) {
        size_t length = scan_allowed_length((const uint8_t *)text + at, size - at);
        if (length == 0)
            break;
        at += length;
    }
    return at;
}
