/* What the rest of the library asks of the binary form. */
#ifndef VLK_BINARY_BINARY_H
#define VLK_BINARY_BINARY_H

#include "tree/doc.h"

/* Whether the bytes are a .vlkb file, or a damaged one. No valid text is. */
bool vlk__is_binary(vlk_text bytes);

/* As vlk_read. The document takes over `block` if that has data, which then holds `bytes`. */
vlk_doc *vlk__read_binary(vlk_text bytes, vlk_buffer block, const char *path,
                          const vlk_options *options, vlk_error *error);

/* As vlk_check. */
bool vlk__check_binary(vlk_text bytes, const vlk_check_options *options, vlk_log *log,
                       vlk_doc **doc);

/* Writes the tree under a current ref as a whole file. */
bool vlk__write_binary(const vlk_doc *doc, uint64_t ref, vlk_buffer *out,
                       const vlk_write_options *options, vlk_error *error);

/* Why an image is refused. */
typedef struct vlk__refusal {
    vlk_code code;
    const char *rule;
    char reason[200];
    const char *hint;
} vlk__refusal;

/* Both return false. `what` is found at byte `position`. */
VLK_COLD bool vlk__refuse(vlk__refusal *refusal, vlk_code code, const char *format, ...)
    VLK_PRINTF(3, 4);
VLK_COLD bool vlk__refuse_malformed(vlk__refusal *refusal, const char *what, size_t position);

/* Checks all that reading relies on, given a valid header. With `checks_unused`, it also checks
 * the indexes that lookups leave unused, which the search for duplicate keys does use. */
bool vlk__verify_image(const vlk_doc *doc, const vlk_options *options, bool checks_unused,
                       vlk__refusal *refusal);

#endif
