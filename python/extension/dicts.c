/* Making a dict from the pairs of an object.
 *
 * The stable ABI cannot make a dict of a given size, but it can copy one, which is quicker than
 * growing it. So a sequence of keys that comes twice gets a shape. The next dict of that shape
 * starts as a copy of the last, and only the values that differ are set. */
#include "loader.h"

enum {
    FEWEST_SHAPE_KEYS = 6, /* a new dict has room for five */
    MOST_SHAPE_KEYS = 128
};

typedef struct shape_field {
    cached_key name;
    PyObject *last_value; /* borrowed from the shape's last dict */
} shape_field;

typedef struct dict_shape {
    uint64_t load;   /* that last used it */
    PyObject *last;  /* borrowed from that load's result */
    PyObject *blank; /* with None for each key, to start a later load from; NULL until one does */
    size_t count;
    shape_field fields[];
} dict_shape;

static void free_shape(dict_shape *shape)
{
    if (!shape)
        return;
    for (size_t i = 0; i < shape->count; i++)
        Py_DECREF(shape->fields[i].name.str);
    Py_XDECREF(shape->blank);
    PyMem_Free(shape);
}

load_cache *load_cache_new(void)
{
    load_cache *cache = PyMem_Calloc(1, sizeof *cache);
    if (!cache)
        PyErr_NoMemory();
    return cache;
}

void load_cache_free(load_cache *cache)
{
    for (size_t i = 0; cache && i < VLK_COUNT_OF(cache->keys); i++)
        Py_XDECREF(cache->keys[i].str);
    for (size_t i = 0; cache && i < VLK_COUNT_OF(cache->shapes); i++)
        free_shape(cache->shapes[i].shape);
    PyMem_Free(cache);
}

/* ---- Keys ---- */

/* Returns the key's slot, which the next key may take over. */
VLK_INLINE const cached_key *cache_key(load_cache *cache, const tagged_text *key)
{
    cached_key *slot = &cache->keys[hash_tags(key) >> (64 - KEY_SLOT_BITS)];
    if (slot->str && same_tagged_text(&slot->key, key))
        return slot;
    cached_key made = {*key, text_to_str(key->text)};
    /* The slot outlives the document, so it points to the str's own bytes. */
    if (!made.str || !text_argument(made.str, &made.key.text)) {
        Py_XDECREF(made.str);
        return NULL;
    }
    Py_XDECREF(slot->str);
    *slot = made;
    return slot;
}

/* The keys of a large map are ids, which would only push others out of the cache. */
VLK_INLINE PyObject *load_key(load_cache *cache, const tagged_text *key, size_t key_count)
{
    if (key_count > MOST_SHAPE_KEYS || key->text.size > LONGEST_CACHED_TEXT)
        return text_to_str(key->text);
    const cached_key *slot = cache_key(cache, key);
    if (!slot)
        return NULL;
    Py_INCREF(slot->str);
    return slot->str;
}

VLK_INLINE bool set_pair(load_cache *cache, PyObject *dict, const loaded_pair *pair, size_t count)
{
    PyObject *key = load_key(cache, &pair->key, count);
    bool is_set = key && PyDict_SetItem(dict, key, pair->value) == 0;
    Py_XDECREF(key);
    return is_set;
}

static PyObject *grow_dict(load_cache *cache, const loaded_pair *pairs, size_t count)
{
    PyObject *dict = PyDict_New();
    bool is_set = dict != NULL;
    for (size_t i = 0; is_set && i < count; i++)
        is_set = set_pair(cache, dict, &pairs[i], count);
    /* The first of a repeated key counts, as it does for the game that reads the file. */
    if (is_set && count > 1 && PyDict_Size(dict) != (Py_ssize_t)count) {
        cache->load++; /* the other values are about to be freed */
        for (size_t i = count; is_set && i-- > 0;)
            is_set = set_pair(cache, dict, &pairs[i], count);
    }
    if (!is_set)
        Py_CLEAR(dict);
    return dict;
}

/* ---- Shapes ---- */

/* Returns NULL, without an exception, for keys that cannot be kept. */
static VLK_NOINLINE dict_shape *make_shape(load_cache *cache, PyObject *dict,
                                           const loaded_pair *pairs, size_t count)
{
    if (PyDict_Size(dict) != (Py_ssize_t)count)
        return NULL;
    dict_shape *shape = PyMem_Malloc(sizeof *shape + count * sizeof *shape->fields);
    if (!shape)
        return NULL;
    *shape = (dict_shape){.load = cache->load, .last = dict};
    PyObject *str = NULL;
    PyObject *value = NULL;
    for (Py_ssize_t at = 0; PyDict_Next(dict, &at, &str, &value);) {
        shape_field field = {{pairs[shape->count].key, str}, value};
        if (field.name.key.text.size > LONGEST_CACHED_TEXT ||
            !text_argument(str, &field.name.key.text)) {
            PyErr_Clear();
            free_shape(shape);
            return NULL;
        }
        Py_INCREF(str);
        shape->fields[shape->count++] = field;
    }
    return shape;
}

/* Among the slots where the shape may go, it takes the one that was used longest ago. */
static void keep_shape(shape_slot *slots, shape_slot made)
{
    shape_slot *oldest = slots;
    for (size_t i = 1; i < SHAPE_PROBES && oldest->shape; i++)
        if (!slots[i].shape || slots[i].shape->load < oldest->shape->load)
            oldest = &slots[i];
    free_shape(oldest->shape);
    *oldest = made;
}

VLK_INLINE bool shape_fits(const dict_shape *shape, const loaded_pair *pairs, size_t count)
{
    if (!shape || shape->count != count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (!same_tagged_text(&shape->fields[i].name.key, &pairs[i].key))
            return false;
    return true;
}

/* Makes the blank dict the shape's last. */
static VLK_NOINLINE bool start_from_blank(dict_shape *shape)
{
    if (!shape->blank) {
        shape->blank = PyDict_New();
        for (size_t i = 0; shape->blank && i < shape->count; i++)
            if (PyDict_SetItem(shape->blank, shape->fields[i].name.str, Py_None) < 0)
                Py_CLEAR(shape->blank);
    }
    for (size_t i = 0; i < shape->count; i++)
        shape->fields[i].last_value = Py_None;
    shape->last = shape->blank;
    return shape->blank != NULL;
}

VLK_INLINE PyObject *copy_shape(const load_cache *cache, dict_shape *shape,
                                const loaded_pair *pairs)
{
    if (shape->load != cache->load && !start_from_blank(shape))
        return NULL;
    PyObject *dict = PyDict_Copy(shape->last);
    if (!dict)
        return NULL;
    for (shape_field *field = shape->fields, *end = field + shape->count; field < end;
         field++, pairs++) {
        if (field->last_value == pairs->value)
            continue;
        field->last_value = pairs->value;
        if (PyDict_SetItem(dict, field->name.str, pairs->value) < 0) {
            Py_DECREF(dict);
            return NULL;
        }
    }
    shape->load = cache->load;
    return shape->last = dict;
}

VLK_INLINE PyObject *make_dict(load_cache *cache, const loaded_pair *pairs, size_t count)
{
    if (count < FEWEST_SHAPE_KEYS || count > MOST_SHAPE_KEYS)
        return grow_dict(cache, pairs, count);
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = hash * 9 + pairs[i].key.first * VLK_GOLDEN + pairs[i].key.last;
    hash = vlk__fold_product(hash, VLK_GOLDEN);
    shape_slot *slots = &cache->shapes[hash % (1 << SHAPE_SLOT_BITS)];
    for (size_t i = 0; i < SHAPE_PROBES; i++)
        if (slots[i].hash == hash && shape_fits(slots[i].shape, pairs, count))
            return copy_shape(cache, slots[i].shape, pairs);

    PyObject *dict = grow_dict(cache, pairs, count);
    uint64_t *missed = &cache->missed_shapes[hash % VLK_COUNT_OF(cache->missed_shapes)];
    dict_shape *shape = dict && *missed == hash ? make_shape(cache, dict, pairs, count) : NULL;
    if (shape)
        keep_shape(slots, (shape_slot){hash, shape});
    *missed = shape ? 0 : hash;
    return dict;
}

/* ---- With hooks ---- */

static PyObject *make_pair_list(load_cache *cache, const loaded_pair *pairs, size_t count)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *pair = Py_BuildValue("NO", load_key(cache, &pairs[i].key, count), pairs[i].value);
        if (!pair || PyList_Append(list, pair) < 0)
            Py_CLEAR(list);
        Py_XDECREF(pair);
    }
    return list;
}

/* A hook may change or drop a dict, so none can serve as a shape's last. */
static VLK_NOINLINE PyObject *make_with_hooks(const loader *l, const loaded_pair *pairs,
                                              size_t count)
{
    PyObject *hook = l->options.object_pairs_hook;
    PyObject *object =
        hook ? make_pair_list(l->cache, pairs, count) : grow_dict(l->cache, pairs, count);
    hook = hook ? hook : l->options.object_hook;
    return object && hook ? PyObject_CallFunction(hook, "(N)", object) : object;
}

/* ---- The stack of pairs ---- */

bool grow_pairs(loader *l, size_t count)
{
    size_t capacity = l->pair_capacity * 2 + count;
    loaded_pair *pairs = PyMem_New(loaded_pair, capacity);
    if (!pairs)
        return PyErr_NoMemory() != NULL;
    memcpy(pairs, l->pairs, l->pair_count * sizeof *pairs);
    PyMem_Free(l->heap_pairs);
    l->pairs = l->heap_pairs = pairs;
    l->pair_capacity = capacity;
    return true;
}

PyObject *pop_pairs(loader *l, size_t base, size_t filled)
{
    const loaded_pair *pairs = l->pairs + base;
    PyObject *object = filled != l->pair_count - base ? NULL
                       : l->has_hooks                 ? make_with_hooks(l, pairs, filled)
                                                      : make_dict(l->cache, pairs, filled);
    for (size_t i = 0; i < filled; i++)
        Py_DECREF(pairs[i].value);
    l->pair_count = base;
    return object;
}
