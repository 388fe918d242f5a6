#include "bind/base64.h"

static int base64_value(char digit)
{
    if (digit >= 'A' && digit <= 'Z')
        return digit - 'A';
    if (digit >= 'a' && digit <= 'z')
        return digit - 'a' + 26;
    if (digit >= '0' && digit <= '9')
        return digit - '0' + 52;
    if (digit == '+')
        return 62;
    return digit == '/' ? 63 : -1;
}

size_t vlk__base64_size(size_t bytes)
{
    return (bytes + 2) / 3 * 4;
}

void vlk__base64_encode(const uint8_t *data, size_t size, char *out)
{
    static const char digits[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (at + i < size ? data[at + i] : 0U);
        for (size_t i = 0; i < 4; i++)
            *out++ = digits[at + i <= size ? group >> (18 - 6 * i) & 63 : 64];
    }
}

bool vlk__base64_check(vlk_text text, size_t *size)
{
    if (text.size % 4 != 0)
        return false;
    size_t padding = 0;
    while (padding < 2 && padding < text.size && text.data[text.size - 1 - padding] == '=')
        padding++;
    for (size_t i = 0; i < text.size - padding; i++)
        if (base64_value(text.data[i]) < 0)
            return false;
    *size = text.size / 4 * 3 - padding;
    return true;
}

void vlk__base64_decode(vlk_text text, uint8_t *out, size_t size)
{
    uint32_t bits = 0;
    unsigned held = 0;
    for (const char *digit = text.data; size > 0; size--) {
        for (; held < 8; held += 6)
            bits = bits << 6 | (uint32_t)base64_value(*digit++);
        held -= 8;
        *out++ = (uint8_t)(bits >> held);
    }
}
