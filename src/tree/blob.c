/* Blobs: base64 in both directions, and vlk_get_blob. */
#include "tree/blob.h"

#include "tree/node.h"

static const char blob_prefix[] = VLK_BLOB_PREFIX;

enum {
    BLOB_PREFIX_SIZE = sizeof blob_prefix - 1,
    NOT_BASE64 = 64
};

size_t vlk__blob_text_size(size_t size)
{
    return BLOB_PREFIX_SIZE + (size + 2) / 3 * 4;
}

void vlk__spell_blob(vlk_text bytes, char *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    memcpy(out, blob_prefix, BLOB_PREFIX_SIZE);
    out += BLOB_PREFIX_SIZE;
    for (size_t at = 0; at < bytes.size; at += 3, out += 4) {
        size_t taken = bytes.size - at < 3 ? bytes.size - at : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < taken; i++)
            group |= (uint32_t)(uint8_t)bytes.data[at + i] << (16 - 8 * i);
        memset(out, '=', 4);
        for (size_t i = 0; i <= taken; i++)
            out[i] = digits[group >> (18 - 6 * i) & 63];
    }
}

static unsigned base64_digit(char character)
{
    if (character >= 'A' && character <= 'Z')
        return (unsigned)(character - 'A');
    if (character >= 'a' && character <= 'z')
        return (unsigned)(character - 'a') + 26;
    if (character >= '0' && character <= '9')
        return (unsigned)(character - '0') + 52;
    if (character == '+')
        return 62;
    return character == '/' ? 63 : NOT_BASE64;
}

bool vlk__is_blob_text(vlk_text text, size_t *size)
{
    if (!vlk__may_be_blob_text(text) || (text.size - BLOB_PREFIX_SIZE) % 4 != 0)
        return false;
    size_t padding = 0;
    while (padding < 2 && text.data[text.size - 1 - padding] == '=')
        padding++;
    unsigned digit = 0;
    for (size_t at = BLOB_PREFIX_SIZE; at < text.size - padding && digit != NOT_BASE64; at++)
        digit = base64_digit(text.data[at]);
    /* Bits that no byte uses must be 0, or the text would not come back as it was. */
    if (digit == NOT_BASE64 || digit % (1U << 2 * padding) != 0)
        return false;
    *size = (text.size - BLOB_PREFIX_SIZE) / 4 * 3 - padding;
    return true;
}

void vlk__decode_blob(vlk_text text, uint8_t *out, size_t size)
{
    const char *digits = text.data + BLOB_PREFIX_SIZE;
    for (size_t i = 0; i < size; i++) {
        const char *pair = digits + i + i / 3;
        out[i] = (uint8_t)((base64_digit(pair[0]) << 6 | base64_digit(pair[1])) >> (4 - i % 3 * 2));
    }
}

vlk_code vlk_get_blob(vlk_value value, void *out, size_t capacity, size_t *size)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    if (!ref)
        return VLK_ERROR_MISSING;
    if (!size || (!out && capacity > 0))
        return VLK_ERROR_ARGUMENT;
    if (!vlk__is_scalar(vlk__kind_of(value.doc, ref)))
        return VLK_ERROR_FORM;
    char room[VLK_NUMBER_ROOM];
    uint64_t in_image = vlk__image_source(value.doc, ref);
    bool is_raw = in_image && vlk__image_storage(value.doc, in_image) == VLK_STORED_BLOB;
    vlk_text stored =
        is_raw ? vlk__image_blob(value.doc, in_image) : vlk__text_in(value.doc, ref, room);
    if (is_raw)
        *size = stored.size;
    else if (!vlk__is_blob_text(stored, size))
        return VLK_ERROR_TYPE;
    if (!out)
        return VLK_OK;
    if (*size > capacity)
        return VLK_ERROR_RANGE;
    if (is_raw)
        memcpy(out, stored.data, stored.size);
    else
        vlk__decode_blob(stored, out, *size);
    return VLK_OK;
}
