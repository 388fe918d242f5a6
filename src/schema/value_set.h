/* What inference can tell from all the Values that stand at one place of the documents. */
#ifndef VLK_SCHEMA_VALUE_SET_H
#define VLK_SCHEMA_VALUE_SET_H

#include <valkor/valkor.h>

typedef struct vlk__value_set {
    vlk_value *values;
    size_t count;
} vlk__value_set;

/* The ways in which Values differ, as bits. */
enum {
    VLK_SEEN_TRUTH = 1 << 0,
    VLK_SEEN_BIT = 1 << 1, /* 0 or 1 */
    VLK_SEEN_NATURAL = 1 << 2,
    VLK_SEEN_NEGATIVE = 1 << 3,
    VLK_SEEN_LARGE = 1 << 4, /* only a uint64 holds it */
    VLK_SEEN_FLOAT = 1 << 5,
    VLK_SEEN_DOUBLE = 1 << 6,
    VLK_SEEN_NUMBERS = (1 << 7) - VLK_SEEN_BIT,
    VLK_SEEN_BARE_NUMBER = 1 << 7,
    VLK_SEEN_STRING = 1 << 8,
    VLK_SEEN_TEXT = 1 << 9, /* a bare number that no type holds */
    VLK_SEEN_NULL = 1 << 10,
    VLK_SEEN_SCALARS = (1 << 11) - 1,
    VLK_SEEN_EMPTY = 1 << 11,
    VLK_SEEN_ARRAY = 1 << 12,
    VLK_SEEN_PAIRS = 1 << 13
};

unsigned vlk__value_set_classes(vlk__value_set set);

enum {
    VLK_MOST_SCALAR_TERMS = 4
};
/* The built-in types that together take the TrueValues seen. Returns their count. */
size_t vlk__scalar_terms(unsigned seen, const char *terms[VLK_MOST_SCALAR_TERMS]);

/* These take ValueArrays. A vector's length is 0 where they are not vectors. */
bool vlk__value_set_is_tuple(vlk__value_set arrays);
size_t vlk__value_set_vector_length(vlk__value_set arrays, unsigned seen_in_elements);

typedef enum vlk__key_use {
    VLK_KEYS_ARE_FIELDS,
    VLK_KEYS_ARE_NAMES,
    VLK_KEYS_ARE_NUMBERS
} vlk__key_use;

/* What comes before the first digit; nothing if there is no digit. */
vlk_text vlk__numbered_stem(vlk_text key);

/* Takes PairArrays, and how many different keys they have. */
vlk__key_use vlk__value_set_key_use(vlk__value_set pairs, size_t distinct_keys);
/* Takes PairArrays. The key under which they hold more of their own sort; its data is NULL if none.
 */
vlk_text vlk__value_set_recursive_key(vlk__value_set pairs);

/* How likely the Values at a place are to be ids, from the least. */
typedef enum vlk__id_evidence {
    VLK_RANK_NONE,
    VLK_RANK_KEY,         /* the keys of a map */
    VLK_RANK_NAME,        /* under a key such as :Name: */
    VLK_RANK_ID,          /* under a key such as :Id: */
    VLK_RANK_REPEATED_KEY /* the keys of a map, whose entries say them again under such a key */
} vlk__id_evidence;

vlk__id_evidence vlk__id_key_rank(vlk_text key);
/* Whether it is like :parentId: or :area_ids:. */
bool vlk__key_speaks_of_ids(vlk_text key);
/* Takes Pairs. Whether each is an object that has its own key as its id or name. */
bool vlk__value_set_repeats_keys(vlk__value_set entries);

#endif
