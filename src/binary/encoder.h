/* The state of writing a .vlkb file, shared by its parts:
 *
 *   encode.c    the walk over the tree
 *   pack.c      numbers, and arrays of them
 *   shapes.c    symbols and shapes
 *   assemble.c  the file
 *
 * Where a Value goes depends on the alignment of all that its ancestors hold. So the walk only
 * stages the bytes of the TrueValues, end to end, and each section has positions that count from
 * the start of what they point into. The assembly then puts everything in its place. */
#ifndef VLK_BINARY_ENCODER_H
#define VLK_BINARY_ENCODER_H

#include "base/memory.h"
#include "tree/node.h"
#include "tree/style.h"

/* Numbers distinct byte strings in the order that they are first seen. */
typedef struct vlk__interner {
    vlk_buffer bytes;  /* each string, and a NUL after it */
    vlk_buffer starts; /* of uint32_t, and one more for the end */
    vlk_buffer slots;  /* a hash table of those numbers */
} vlk__interner;

typedef struct vlk__written_shape {
    uint32_t position, member_count;
    vlk__extent extent;
} vlk__written_shape;

typedef struct vlk__encoder {
    const vlk_doc *doc;
    vlk_buffer staged, text, spellings, spelled_text, shapes;
    vlk_buffer written; /* of vlk__written_shape, by number */
    vlk_buffer stack;   /* the members of the containers that are still open */
    vlk_buffer numbers; /* of uint64_t: an array that may yet be packed, or an index to sort */
    vlk__interner symbols, shape_set;
    uint64_t seed;
    uint64_t value_count, keys_size; /* of the whole tree so far */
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
/* Whether a file of this size would be allowed, along with the keys so far. */
bool vlk__encoder_allows_size(vlk__encoder *e, uint64_t size);
/* Adds `size` bytes to a buffer and returns them, or NULL. */
uint8_t *vlk__encoder_extend(vlk__encoder *e, vlk_buffer *buffer, size_t size);
/* Adds a text and its NUL to `texts`, and writes their span. */
bool vlk__encode_text(vlk__encoder *e, vlk_buffer *texts, vlk_text text, uint8_t *span);
/* Pushes a TrueValue's member, and returns the room for its bytes, or NULL. */
uint8_t *vlk__stage_scalar(vlk__encoder *e, unsigned tag, size_t detail);
/* A TrueValue in the style asked for. Its text lives until the next call. */
bool vlk__scalar_to_encode(vlk__encoder *e, uint64_t ref, vlk__scalar *scalar);

/* ---- pack.c. These return false if they did nothing. ---- */

bool vlk__pack_number(vlk__encoder *e, vlk__scalar scalar);
bool vlk__pack_array(vlk__encoder *e, uint64_t array);

/* ---- shapes.c ---- */

bool vlk__push_member(vlk__encoder *e, unsigned tag, size_t detail);
/* Gives the last member a key. */
bool vlk__name_member(vlk__encoder *e, vlk_text key);
/* Replaces the last `listed` members by that of their container. One member may stand for all of
 * its `count` children. */
bool vlk__close_members(vlk__encoder *e, vlk__kind kind, size_t listed, size_t count);
vlk__extent vlk__member_extent(const vlk__encoder *e, const uint8_t *member);
size_t vlk__interned_count(const vlk__interner *set);
vlk_text vlk__interned_text(const vlk__interner *set, size_t number);

/* ---- assemble.c ---- */

/* The stack holds the root's member. */
bool vlk__assemble_file(vlk__encoder *e, vlk_buffer *out);

#endif
