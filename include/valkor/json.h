/* Valkor from and to JSON. The conventions of valkor.h hold here too. */
#ifndef VALKOR_JSON_H
#define VALKOR_JSON_H

#include "valkor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Reads strict JSON (RFC 8259) into a new document, or returns NULL. Numbers keep their digits, and
 * members their order and their duplicates. With VLK_STYLE_VARKOR in the options, each Value is
 * converted as it is read. The Values have no positions. */
VLK_API vlk_doc *vlk_read_json(const void *text, size_t size, const vlk_options *options,
                               vlk_error *error);

/* The same for JSONC, which is JSON with comments of both kinds and trailing commas. The comments
 * are kept. */
VLK_API vlk_doc *vlk_read_jsonc(const void *text, size_t size, const vlk_options *options,
                                vlk_error *error);

/* Writes a Value, such as vlk_root(doc), as JSON and a newline. Bare numbers become numbers, quoted
 * text becomes strings, comments are left out, and `inf` and `nan` are an error. With
 * VLK_STYLE_STANDARD in the options, single-quoted numbers become numbers too. */
VLK_API bool vlk_write_json(vlk_value value, vlk_buffer *out, const vlk_write_options *options,
                            vlk_error *error);

#ifdef __cplusplus
}
#endif

#endif
