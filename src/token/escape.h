/* Spelling one byte or character inside a quoted string. */
#ifndef VLK_TOKEN_ESCAPE_H
#define VLK_TOKEN_ESCAPE_H

#include <stddef.h>
#include <stdint.h>

enum {
    VLK_ESCAPE_ROOM = 6,
    VLK_UNICODE_ESCAPE_ROOM = 12
};

/* Returns the size of the spelling. Single quotes hold tab and LF as they are. */
static inline size_t vlk__escape_byte(char byte, char quote, char out[VLK_ESCAPE_ROOM])
{
    static const char letters[0x20] = {
        ['\b'] = 'b', ['\f'] = 'f', ['\n'] = 'n', ['\r'] = 'r', ['\t'] = 't'};
    unsigned char code = (unsigned char)byte;
    out[0] = '\\';
    out[1] = byte;
    if (byte == quote || byte == '\\')
        return 2;
    if (code >= 0x20 || quote == '\'') {
        out[0] = byte;
        return 1;
    }
    out[1] = letters[code];
    if (letters[code])
        return 2;
    out[1] = 'u';
    out[2] = out[3] = '0';
    out[4] = (char)('0' + code / 16);
    out[5] = "0123456789abcdef"[code % 16];
    return 6;
}

/* Spells a character as a \u escape or, above U+FFFF, as two. Returns the size. */
static inline size_t vlk__unicode_escape(int32_t code_point, char out[VLK_UNICODE_ESCAPE_ROOM])
{
    uint32_t units = (uint32_t)code_point;
    size_t size = units > 0xFFFF ? 12 : 6;
    if (units > 0xFFFF)
        units = (0xD7C0 + (units >> 10)) << 16 | (0xDC00 + (units & 0x3FF));
    for (size_t at = size; at > 0;) {
        for (int digit = 0; digit < 4; digit++, units >>= 4)
            out[--at] = "0123456789ABCDEF"[units & 15];
        out[--at] = 'u';
        out[--at] = '\\';
    }
    return size;
}

#endif
