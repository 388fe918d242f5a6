/* Spelling one byte inside a quoted string. */
#ifndef VLK_TOKEN_ESCAPE_H
#define VLK_TOKEN_ESCAPE_H

#include <stddef.h>

enum {
    VLK_ESCAPE_ROOM = 6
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

#endif
