/* Blobs as text: base64 with padding (RFC 4648, section 4). */
#ifndef VLK_BIND_BASE64_H
#define VLK_BIND_BASE64_H

#include <valkor/valkor.h>

size_t vlk__base64_size(size_t bytes);
void vlk__base64_encode(const uint8_t *data, size_t size, char *out);

/* Returns whether the text is base64, and if so the size of what it holds. */
bool vlk__base64_check(vlk_text text, size_t *size);
void vlk__base64_decode(vlk_text text, uint8_t *out, size_t size);

#endif
