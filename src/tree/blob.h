/* In the tree, a blob is a quoted TrueValue: "base64:" and then its bytes in padded base64. */
#ifndef VLK_TREE_BLOB_H
#define VLK_TREE_BLOB_H

#include "base/text.h"

#define VLK_BLOB_PREFIX "base64:"

static inline bool vlk__may_be_blob_text(vlk_text text)
{
    return vlk__text_starts(text, VLK_BLOB_PREFIX);
}

size_t vlk__blob_text_size(size_t size);
void vlk__spell_blob(vlk_text bytes, char *out);

/* Whether the text is just what vlk__spell_blob gives for some bytes, and if so for how many. */
bool vlk__is_blob_text(vlk_text text, size_t *size);
/* Decodes the first `size` bytes of such a text. */
void vlk__decode_blob(vlk_text text, uint8_t *out, size_t size);

#endif
