/* Turning Values into dicts, lists, strings and numbers.
 *
 * Nearly all the time goes into making Python objects, so caches avoid some of that. They hold the
 * str of each recent key and text, and a dict for each recent sequence of keys. The stable ABI
 * cannot make a dict of a given size, but it can copy one, which is quicker than growing it. */
#include "core.h"

#include "hash/hash.h"
#include "number/number.h"
#include "number/numeral.h"
#include "tree/node.h"

enum {
    KEY_SLOT_BITS = 11,
    VALUE_SLOT_BITS = 9,
    LONGEST_CACHED_STRING = 64,
    TEMPLATE_SLOT_BITS = 9,
    FEWEST_TEMPLATE_KEYS = 6, /* a new dict has room for five */
    MOST_TEMPLATE_KEYS = 128
};

#define GOLDEN_RATIO UINT64_C(0x9E3779B97F4A7C15)

typedef struct cached_string {
    uint64_t first, last; /* its first and last bytes, which are all of a string of up to 16 */
    vlk_text text;        /* whose data is only used for a longer one */
    PyObject *str;
} cached_string;

typedef struct dict_template {
    uint64_t last_miss; /* a template is made when the same keys miss twice running */
    size_t count;
    PyObject **keys; /* borrowed from `dict` */
    PyObject *dict;
} dict_template;

struct load_cache {
    cached_string keys[1 << KEY_SLOT_BITS];
    /* These are borrowed from the result, so each counts only during the load that made it. */
    cached_string values[1 << VALUE_SLOT_BITS];
    uint64_t value_loads[1 << VALUE_SLOT_BITS];
    uint64_t load;
    dict_template templates[1 << TEMPLATE_SLOT_BITS];
};

typedef struct loaded_pair {
    PyObject *key, *value;
} loaded_pair;

typedef struct loader {
    const vlk_doc *doc;
    load_options options;
    bool has_hooks;
    load_cache *cache;
    loaded_pair *pairs; /* a stack, with those of each open object */
    size_t pair_count, pair_capacity;
    size_t depth;
} loader;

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
    for (size_t i = 0; cache && i < VLK_COUNT_OF(cache->templates); i++) {
        Py_XDECREF(cache->templates[i].dict);
        PyMem_Free(cache->templates[i].keys);
    }
    PyMem_Free(cache);
}

/* ---- Strings ---- */

VLK_INLINE cached_string describe_string(vlk_text text)
{
    uint64_t first = text.size >= 8 ? vlk__native64(text.data) : vlk__short_word(text);
    uint64_t last = text.size >= 8 ? vlk__native64(text.data + text.size - 8) : 0;
    return (cached_string){first, last, text, NULL};
}

VLK_INLINE size_t string_slot(cached_string string, int bits)
{
    uint64_t hash = ((string.first + string.text.size) * GOLDEN_RATIO ^ string.last) * GOLDEN_RATIO;
    return (size_t)(hash >> (64 - bits));
}

VLK_INLINE bool holds_string(const cached_string *slot, cached_string wanted)
{
    return slot->first == wanted.first && slot->last == wanted.last &&
           slot->text.size == wanted.text.size &&
           (wanted.text.size <= 16 ||
            memcmp(slot->text.data, wanted.text.data, wanted.text.size) == 0);
}

static VLK_NOINLINE PyObject *cache_key(cached_string *slot, vlk_text text)
{
    cached_string key = describe_string(text);
    key.str = text_to_str(text);
    if (!key.str)
        return NULL;
    /* The slot outlives the document, so it points to the str's own bytes. */
    if (text.size > 16 && !text_argument(key.str, &key.text)) {
        Py_DECREF(key.str);
        return NULL;
    }
    Py_XDECREF(slot->str);
    *slot = key;
    Py_INCREF(key.str);
    return key.str;
}

VLK_INLINE PyObject *load_key(load_cache *cache, vlk_text text)
{
    if (text.size - 1 >= LONGEST_CACHED_STRING)
        return text_to_str(text);
    cached_string wanted = describe_string(text);
    cached_string *slot = &cache->keys[string_slot(wanted, KEY_SLOT_BITS)];
    if (!holds_string(slot, wanted))
        return cache_key(slot, text);
    Py_INCREF(slot->str);
    return slot->str;
}

/* `text` is a parsed node's, and so stays where it is until the load ends. */
VLK_INLINE PyObject *load_string(const loader *l, vlk_text text)
{
    if (text.size - 1 >= LONGEST_CACHED_STRING || l->has_hooks)
        return text_to_str(text);
    load_cache *cache = l->cache;
    cached_string wanted = describe_string(text);
    size_t index = string_slot(wanted, VALUE_SLOT_BITS);
    cached_string *slot = &cache->values[index];
    if (cache->value_loads[index] == cache->load && holds_string(slot, wanted)) {
        Py_INCREF(slot->str);
        return slot->str;
    }
    wanted.str = text_to_str(text);
    *slot = wanted;
    cache->value_loads[index] = cache->load;
    return wanted.str;
}

/* ---- Single values ---- */

static PyObject *call_with_text(PyObject *function, vlk_text text)
{
    return PyObject_CallFunction(function, "s#", text.data, (Py_ssize_t)text.size);
}

/* A hook gets decimal digits, as it would from JSON. */
static PyObject *load_hex(const loader *l, vlk_text text)
{
    PyObject *number = PyLong_FromString(text.data, NULL, 16);
    if (!number || !l->options.parse_int)
        return number;
    PyObject *digits = PyObject_Str(number);
    Py_DECREF(number);
    return digits ? PyObject_CallFunction(l->options.parse_int, "N", digits) : NULL;
}

/* Any number, however long, and with any hooks. `text` ends in a NUL. */
static VLK_NOINLINE PyObject *load_any_number(const loader *l, vlk_text text)
{
    vlk_text hex_digits;
    if (vlk__parse_hex(text, &hex_digits))
        return load_hex(l, text);
    vlk__numeral numeral;
    if (!vlk__parse_numeral(text, &numeral)) {
        const char *word = *text.data == 'n' ? "NaN" : *text.data == '-' ? "-Infinity" : "Infinity";
        if (l->options.parse_constant)
            return call_with_text(l->options.parse_constant, vlk__text(word));
    } else if (numeral.fraction.size == 0 && !numeral.has_exponent) {
        return l->options.parse_int ? call_with_text(l->options.parse_int, text)
                                    : PyLong_FromString(text.data, NULL, 10);
    } else if (l->options.parse_float) {
        return call_with_text(l->options.parse_float, text);
    }
    return call_with_text((PyObject *)&PyFloat_Type, text);
}

VLK_INLINE PyObject *load_number(const loader *l, vlk_explorer e, vlk_text text)
{
    if (l->has_hooks)
        return load_any_number(l, text);
    bool negative = *text.data == '-';
    uint64_t digits = 0;
    const char *end = text.data + text.size;
    const char *stop = vlk__take_digits(text.data + negative, end, &digits);
    if (stop == end && text.size < VLK_SAFE_DIGITS)
        return PyLong_FromLongLong(negative ? -(long long)digits : (long long)digits);
    double real = 0;
    if (stop < end && (*stop == '.' || (*stop | ' ') == 'e') &&
        vlk_get(vlk_ex_value(e), VLK_DOUBLE, &real) == VLK_OK)
        return PyFloat_FromDouble(real);
    return load_any_number(l, text);
}

VLK_INLINE PyObject *load_spelling(const loader *l, vlk_explorer e, vlk__kind kind, vlk_text text)
{
    if (kind != VLK_KIND_BARE) {
        if (!l->options.quoted_numbers || kind != VLK_KIND_SINGLE_QUOTED ||
            !vlk__is_json_number(text))
            return text_to_str(text);
    } else if (*text.data == 't' || *text.data == 'f') {
        return Py_NewRef(*text.data == 't' ? Py_True : Py_False);
    } else if (*text.data == 'n' && text.data[1] == 'u') {
        Py_RETURN_NONE;
    }
    return load_number(l, e, text);
}

static VLK_NOINLINE PyObject *load_edited_or_binary(const loader *l, uint64_t handle)
{
    vlk_explorer e = {l->doc, NULL, handle};
    char room[VLK_NUMBER_ROOM];
    uint64_t ref = vlk__resolve(e.doc, e.ref);
    vlk_text text = vlk__text_in(e.doc, ref, room);
    if (vlk__text_failed(e.doc, ref, text))
        return PyErr_NoMemory();
    return load_spelling(l, e, vlk__kind_of(e.doc, ref), text);
}

VLK_INLINE PyObject *load_scalar(const loader *l, vlk_explorer e)
{
    uint32_t head = vlk_inline_head(e.doc, e.ref);
    if (!vlk_inline_is_unedited(head))
        return load_edited_or_binary(l, e.ref);
    vlk__kind kind = (vlk__kind)(head & VLK_HEAD_KIND);
    if (vlk_inline_is_decimal(head) && kind == VLK_KIND_BARE && !l->has_hooks) {
        if (vlk__head_fraction(head) > 1)
            return PyFloat_FromDouble(vlk_inline_quotient(e.doc, e.ref, head));
        long long digits = vlk_inline_node(e.doc, e.ref)[VLK_WORD_DIGITS];
        return PyLong_FromLongLong(head & VLK_DECIMAL_NEGATIVE ? -digits : digits);
    }
    vlk_text text = vlk__parsed_text(e.doc, (uint32_t)e.ref);
    return kind == VLK_KIND_DOUBLE_QUOTED ? load_string(l, text) : load_spelling(l, e, kind, text);
}

/* ---- Objects ---- */

static bool template_fits(const dict_template *template, const loaded_pair *pairs, size_t count)
{
    if (template->count != count)
        return false;
    for (size_t i = 0; i < count; i++)
        if (template->keys[i] != pairs[i].key)
            return false;
    return true;
}

/* Leaves the slot as it is if a key is repeated, or memory is short. */
static VLK_NOINLINE void make_template(dict_template *slot, const loaded_pair *pairs, size_t count)
{
    dict_template made = {0, count, PyMem_Calloc(count, sizeof(PyObject *)), PyDict_New()};
    for (size_t i = 0; made.keys && made.dict && i < count; i++) {
        made.keys[i] = pairs[i].key;
        if (PyDict_SetItem(made.dict, pairs[i].key, Py_None) < 0)
            break;
    }
    if (made.dict && PyDict_Size(made.dict) == (Py_ssize_t)count) {
        dict_template old = *slot;
        *slot = made;
        made = old;
    }
    PyErr_Clear();
    PyMem_Free(made.keys);
    Py_XDECREF(made.dict);
}

/* A dict that is empty, or has just these keys. With hooks the collector runs, and a finalizer
 * could replace a template while it is being copied. */
static PyObject *start_dict(const loader *l, const loaded_pair *pairs, size_t count)
{
    if (count < FEWEST_TEMPLATE_KEYS || count > MOST_TEMPLATE_KEYS || l->has_hooks)
        return PyDict_New();
    uint64_t hash = 0;
    for (size_t i = 0; i < count; i++)
        hash = hash * 31 + (uintptr_t)pairs[i].key;
    hash *= GOLDEN_RATIO;
    dict_template *slot = &l->cache->templates[hash >> (64 - TEMPLATE_SLOT_BITS)];
    if (template_fits(slot, pairs, count))
        return PyDict_Copy(slot->dict);
    if (slot->last_miss == hash)
        make_template(slot, pairs, count);
    else
        slot->last_miss = hash;
    return PyDict_New();
}

static PyObject *make_dict(const loader *l, const loaded_pair *pairs, size_t count)
{
    PyObject *dict = start_dict(l, pairs, count);
    int status = dict ? 0 : -1;
    for (size_t i = 0; status == 0 && i < count; i++)
        status = PyDict_SetItem(dict, pairs[i].key, pairs[i].value);
    /* The first of a repeated key counts, as it does for the game that reads the file. */
    if (status == 0 && PyDict_Size(dict) != (Py_ssize_t)count) {
        l->cache->load++; /* the other values are about to be freed */
        while (status == 0 && count-- > 0)
            status = PyDict_SetItem(dict, pairs[count].key, pairs[count].value);
    }
    if (status < 0)
        Py_CLEAR(dict);
    return dict;
}

static PyObject *make_pair_list(const loaded_pair *pairs, size_t count)
{
    PyObject *list = PyList_New(0);
    for (size_t i = 0; list && i < count; i++) {
        PyObject *pair = PyTuple_Pack(2, pairs[i].key, pairs[i].value);
        if (!pair || PyList_Append(list, pair) < 0)
            Py_CLEAR(list);
        Py_XDECREF(pair);
    }
    return list;
}

static PyObject *finish_object(const loader *l, const loaded_pair *pairs, size_t count)
{
    PyObject *hook = l->options.object_pairs_hook;
    PyObject *object = hook ? make_pair_list(pairs, count) : make_dict(l, pairs, count);
    hook = hook ? hook : l->options.object_hook;
    return object && hook ? PyObject_CallFunction(hook, "(N)", object) : object;
}

static bool reserve_pairs(loader *l, size_t count)
{
    if (l->pairs && count <= l->pair_capacity - l->pair_count)
        return true;
    size_t capacity = l->pair_count * 2 + count + 16;
    loaded_pair *pairs = l->pairs;
    PyMem_Resize(pairs, loaded_pair, capacity);
    if (!pairs)
        return PyErr_NoMemory() != NULL;
    l->pairs = pairs;
    l->pair_capacity = capacity;
    return true;
}

/* ---- The walk ---- */

static PyObject *load_object(loader *l, uint64_t ref);
static PyObject *load_list(loader *l, uint64_t ref);

VLK_INLINE PyObject *load_value(loader *l, vlk_explorer e)
{
    vlk_form form = vlk_ex_form(e);
    if (form == VLK_TRUE_VALUE)
        return load_scalar(l, e);
    if (l->depth == depth_limit(true))
        return PyErr_Format(PyExc_ValueError, "the value nests deeper than %d levels",
                            VLK_DEFAULT_MAX_DEPTH);
    /* A hook may call loads again, so then each level counts towards Python's own limit. */
    if (l->has_hooks && Py_EnterRecursiveCall(" while reading Valkor"))
        return NULL;
    l->depth++;
    PyObject *container = form == VLK_VALUE_ARRAY ? load_list(l, e.ref) : load_object(l, e.ref);
    l->depth--;
    if (l->has_hooks)
        Py_LeaveRecursiveCall();
    return container;
}

static VLK_NOINLINE PyObject *load_object(loader *l, uint64_t ref)
{
    vlk_explorer e = {l->doc, NULL, ref};
    size_t count = vlk_ex_size(e);
    if (!reserve_pairs(l, count))
        return NULL;
    size_t base = l->pair_count;
    size_t end = base;
    l->pair_count += count;
    vlk_cursor cursor = vlk_ex_items(e);
    for (vlk_explorer item; vlk_ex_next(&cursor, &item);) {
        PyObject *value = load_value(l, item);
        /* The keys of a large map are ids, which would only push others out of the cache. */
        PyObject *key = !value                       ? NULL
                        : count > MOST_TEMPLATE_KEYS ? text_to_str(vlk_ex_name(item))
                                                     : load_key(l->cache, vlk_ex_name(item));
        if (!key) {
            Py_XDECREF(value);
            break;
        }
        l->pairs[end++] = (loaded_pair){key, value};
    }
    PyObject *object = end - base == count ? finish_object(l, l->pairs + base, count) : NULL;
    for (size_t i = base; i < end; i++) {
        Py_DECREF(l->pairs[i].key);
        Py_DECREF(l->pairs[i].value);
    }
    l->pair_count = base;
    return object;
}

static VLK_NOINLINE PyObject *load_list(loader *l, uint64_t ref)
{
    vlk_explorer e = {l->doc, NULL, ref};
    size_t count = vlk_ex_size(e);
    /* A hook could find a list through the gc module, so then it has no empty places. */
    PyObject *list = PyList_New(l->has_hooks ? 0 : (Py_ssize_t)count);
    Py_ssize_t index = 0;
    vlk_cursor cursor = vlk_ex_items(e);
    for (vlk_explorer item; list && vlk_ex_next(&cursor, &item);) {
        PyObject *value = load_value(l, item);
        if (value && !l->has_hooks) {
            PyList_SetItem(list, index++, value);
            continue;
        }
        if (!value || PyList_Append(list, value) < 0)
            Py_CLEAR(list);
        Py_XDECREF(value);
    }
    return list;
}

PyObject *to_python(const module_state *state, vlk_value value, const load_options *options)
{
    loader l = {.doc = value.doc, .options = *options, .cache = state->cache};
    l.has_hooks = options->object_hook || options->object_pairs_hook || options->parse_float ||
                  options->parse_int || options->parse_constant;
    int was_enabled = l.has_hooks ? 0 : PyGC_Disable();
    l.cache->load++;
    PyObject *data = load_value(&l, vlk_explore_value(value, NULL));
    PyMem_Free(l.pairs);
    return resume_collector(was_enabled, data);
}
