/* Proving that an image is safe to read, whoever made it.
 *
 * A shape fixes where all the Values in a container lie, and any bytes will do for a number. So
 * the structure is checked once for each shape, however many containers have it, and only the spans
 * of texts are looked at one by one.
 *
 * A shape names only earlier ones, so no walk can loop. Every Value starts where the one before it
 * ended, and so does every text, so nothing overlaps. What is shared, shapes and keys, is counted
 * each time that it is used. */
#ifndef VLK_BINARY_VERIFIER_H
#define VLK_BINARY_VERIFIER_H

#include "binary/binary.h"
#include "tree/image_format.h"

/* What a Value is or holds, in bits that can be or-ed together. */
enum {
    VLK_TRAIT_ALIGNMENT = 7, /* its alignment less 1 */
    VLK_TRAIT_BARE_TEXT = 8,
    VLK_TRAIT_DOUBLE_QUOTED_TEXT = 16,
    VLK_TRAIT_SINGLE_QUOTED_TEXT = 32,
    VLK_TRAIT_NO_TEXT = 64, /* a TrueValue that is stored in another way, or an empty container */
    VLK_TRAIT_DOUBLE_17 = 128,
    VLK_TRAIT_ANY_TEXT =
        VLK_TRAIT_BARE_TEXT | VLK_TRAIT_DOUBLE_QUOTED_TEXT | VLK_TRAIT_SINGLE_QUOTED_TEXT
};

enum {
    /* The size of the largest Value whose spans fit the mask in its summary. */
    VLK_LARGEST_MASKED = 64 * 4
};

/* Totals for a container and everything in it. */
typedef struct vlk__shape_summary {
    union {
        uint64_t values;    /* without the container itself */
        uint64_t keys_size; /* replaces that at the end, if the file might pass its limit */
    };
    uint64_t spans; /* bit i is set if the span of a text starts at byte 4 i */
    uint32_t size, depth;
    uint32_t shape; /* its position */
    uint8_t kind;   /* VLK_KIND_FORMLESS for any empty container */
    uint8_t traits; /* those of all its TrueValues, or-ed together */
} vlk__shape_summary;

typedef struct vlk__verifier {
    const uint8_t *bytes;
    const vlk__image *image;
    const vlk__scanner *scanner;
    vlk__shape_summary *summaries; /* one for each shape */
    size_t max_size, max_depth;
    uint64_t values; /* in the whole tree */
    uint32_t longest_key;
    uint32_t most_unchecked; /* the index of a shape with more keys is checked */
    bool has_indexes;        /* any of those */
    vlk__refusal *refusal;
} vlk__verifier;

/* Returns false. */
VLK_INLINE bool vlk__malformed(const vlk__verifier *v, const char *what, const uint8_t *at)
{
    vlk__refuse_malformed(v->refusal, what, (size_t)(at - v->bytes));
    return false;
}

/* The steps, each of which relies on those before it. The first fills in the summaries. */
bool vlk__verify_shapes(vlk__verifier *v);
bool vlk__verify_texts(vlk__verifier *v);
bool vlk__verify_keys_size(const vlk__verifier *v);
bool vlk__verify_indexes(const vlk__verifier *v);

#endif
