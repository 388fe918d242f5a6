/* The state of writing a .vlkb file, shared by its parts:
 *
 *   encode.c  Values, and the file around them
 *   pack.c    numbers, and arrays of them
 *   shapes.c  symbols and shapes */
#ifndef VLK_BINARY_ENCODER_H
#define VLK_BINARY_ENCODER_H

#include "base/memory.h"
#include "tree/node.h"
#include "tree/style.h"

/* Numbers distinct byte strings in the order that they are first seen. */
typedef struct vlk__interner {
    vlk_buffer bytes;  /* each string, and a NUL after it */
    vlk_buffer starts; /* of uint32_t, and one more for the end */
    vlk_buffer slots;  /* of uint32_t: a number plus one, or 0 */
} vlk__interner;

typedef struct vlk__encoder {
    const vlk_doc *doc;
    vlk_buffer *out;
    vlk_buffer text, spellings, shapes, layouts;
    vlk_buffer stack;   /* of uint32_t: the positions of children, or the symbols of a shape */
    vlk_buffer numbers; /* of uint64_t: an array that may yet be packed */
    vlk__interner symbols, shape_set;
    uint64_t seed;
    uint64_t keys_size; /* of every Pair so far */
    size_t depth, max_depth, max_size;
    vlk_style convert_to;
    vlk__kind first_quoting;
    vlk_error *error;
    bool failed;
    char room[VLK_NUMBER_ROOM];
    char digits[VLK_PLAIN_DIGITS_ROOM];
} vlk__encoder;

/* ---- encode.c. Whatever fails reports that in the encoder. ---- */

VLK_COLD bool vlk__encoder_lacks_memory(vlk__encoder *e);
bool vlk__encoder_is_within_size(vlk__encoder *e);
/* Adds `size` bytes to a buffer and returns them, or NULL. */
uint8_t *vlk__encoder_extend(vlk__encoder *e, vlk_buffer *buffer, size_t size);
bool vlk__encode_word(vlk__encoder *e, vlk_buffer *buffer, size_t word);
/* Adds `size` bytes to the file after zeros that align them. */
uint8_t *vlk__encode_aligned(vlk__encoder *e, size_t size, size_t alignment);
/* Adds a string and its NUL to the text section. */
bool vlk__encode_text(vlk__encoder *e, vlk_text text);
/* A TrueValue in the style asked for. Its text lives until the next call. */
bool vlk__scalar_to_encode(vlk__encoder *e, uint64_t ref, vlk__scalar *scalar);

VLK_INLINE unsigned vlk__width_to_hold(uint64_t number)
{
    return (unsigned)(number > UINT8_MAX) + (number > UINT16_MAX) + (number > UINT32_MAX);
}

/* ---- pack.c. These return the position of the tag, or 0 if they wrote nothing. ---- */

size_t vlk__pack_number(vlk__encoder *e, vlk__scalar scalar);
size_t vlk__pack_array(vlk__encoder *e, uint64_t array);

/* ---- shapes.c ---- */

bool vlk__intern_shape(vlk__encoder *e, uint64_t pairs, uint32_t *shape);
/* Adds the symbol table to the file. */
bool vlk__encode_symbols(vlk__encoder *e);

#endif
