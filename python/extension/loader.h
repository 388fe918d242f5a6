/* What the files that turn Values into Python objects share.
 *
 * Nearly all of a load goes into making objects, so a cache avoids some of that. Keys, and
 * sequences of keys, are kept between loads. Values are shared only within the load that made them.
 */
#ifndef VLK_PYTHON_LOADER_H
#define VLK_PYTHON_LOADER_H

#include "core.h"

#include "hash/hash.h"

enum {
    KEY_SLOT_BITS = 11,
    STRING_SLOT_BITS = 8,
    INTEGER_SLOT_BITS = 9,
    SHAPE_SLOT_BITS = 9,
    SHAPE_PROBES = 4,
    LONGEST_CACHED_TEXT = 64
};

/* A text with its first and last eight bytes, which are all of one of up to 16. */
typedef struct tagged_text {
    uint64_t first, last;
    vlk_text text;
} tagged_text;

typedef struct cached_key {
    tagged_text key;
    PyObject *str;
} cached_key;

/* The objects of these two are borrowed from the result, so each counts only during its load. */
typedef struct cached_string {
    tagged_text string;
    uint64_t load;
    PyObject *str;
} cached_string;

typedef struct cached_integer {
    int64_t number;
    uint64_t load;
    PyObject *object;
} cached_integer;

typedef struct shape_slot {
    uint64_t hash;
    struct dict_shape *shape;
} shape_slot;

struct load_cache {
    uint64_t load; /* counts up whenever borrowed objects may have been freed */
    cached_key keys[1 << KEY_SLOT_BITS];
    cached_string strings[1 << STRING_SLOT_BITS];
    cached_integer integers[1 << INTEGER_SLOT_BITS];
    shape_slot shapes[(1 << SHAPE_SLOT_BITS) + SHAPE_PROBES];
    uint64_t missed_shapes[2 << SHAPE_SLOT_BITS];
};

typedef struct loaded_pair {
    tagged_text key;
    PyObject *value;
} loaded_pair;

typedef struct loader {
    const vlk_doc *doc;
    load_options options;
    bool has_hooks;
    load_cache *cache;
    loaded_pair *pairs;      /* a stack, with those of each open object */
    loaded_pair *heap_pairs; /* the same, once it has outgrown its first room */
    size_t pair_count, pair_capacity;
    size_t depth;
} loader;

/* For a text after which eight bytes can be read. It does not branch on the size. */
VLK_INLINE tagged_text tag_padded_text(vlk_text text)
{
    static const char ones[16] = {-1, -1, -1, -1, -1, -1, -1, -1};
    size_t part = text.size < 8 ? text.size : 8;
    uint64_t mask = vlk__native64(ones + 8 - part);
    return (tagged_text){vlk__native64(text.data) & mask,
                         vlk__native64(text.data + text.size - part) & mask, text};
}

VLK_INLINE tagged_text tag_text(vlk_text text)
{
    if (text.size >= 8)
        return tag_padded_text(text);
    char padded[8] = {0};
    for (size_t i = 0; i < text.size; i++)
        padded[i] = text.data[i];
    return (tagged_text){vlk__native64(padded), vlk__native64(padded), text};
}

/* Its high bits are the good ones. */
VLK_INLINE uint64_t hash_tags(const tagged_text *tagged)
{
    return ((tagged->first + tagged->text.size) * VLK_GOLDEN + tagged->last) * VLK_GOLDEN;
}

VLK_INLINE bool same_tagged_text(const tagged_text *a, const tagged_text *b)
{
    return a->first == b->first && a->last == b->last && a->text.size == b->text.size &&
           (a->text.size <= 16 || memcmp(a->text.data, b->text.data, a->text.size) == 0);
}

/* ---- to_python.c ---- */

/* Any single value, from its kind and text. */
PyObject *load_spelling(const loader *l, uint64_t ref, vlk_text text);

/* ---- parsed_to_python.c ---- */

/* A parsed node that is not edited, in a load without hooks. */
PyObject *load_parsed(loader *l, uint32_t id);

/* ---- dicts.c ---- */

bool grow_pairs(loader *l, size_t count);

/* Makes room on the stack for an object's pairs. */
VLK_INLINE bool push_pairs(loader *l, size_t count)
{
    if (count > l->pair_capacity - l->pair_count && !grow_pairs(l, count))
        return false;
    l->pair_count += count;
    return true;
}

/* Takes the pairs from `base` on off the stack, and makes an object of them. If `filled` says that
 * some are missing, a value has failed, and it returns NULL. */
PyObject *pop_pairs(loader *l, size_t base, size_t filled);

#endif
