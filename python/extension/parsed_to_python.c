/* The quick way from text to Python objects. It reads the parser's nodes directly, which holds for
 * all that lies under a node that is not edited. The parser has limited their depth. */
#include "loader.h"

#include "tree/typed.h"

static PyObject *load_parsed_object(loader *l, uint32_t id);
static PyObject *load_parsed_list(loader *l, uint32_t id);

VLK_INLINE PyObject *load_integer(load_cache *cache, int64_t number)
{
    cached_integer *slot = &cache->integers[(uint64_t)number % VLK_COUNT_OF(cache->integers)];
    if (slot->number == number && slot->load == cache->load) {
        Py_INCREF(slot->object);
        return slot->object;
    }
    *slot = (cached_integer){number, cache->load, NULL};
    return slot->object = PyLong_FromLongLong(number);
}

/* `text` is in the document's own, which stays where it is until the load ends. */
VLK_INLINE PyObject *load_string(load_cache *cache, vlk_text text)
{
    if (text.size > LONGEST_CACHED_TEXT)
        return text_to_str(text);
    tagged_text wanted = tag_padded_text(text);
    cached_string *slot = &cache->strings[hash_tags(&wanted) >> (64 - STRING_SLOT_BITS)];
    if (slot->load == cache->load && same_tagged_text(&slot->string, &wanted)) {
        Py_INCREF(slot->str);
        return slot->str;
    }
    *slot = (cached_string){wanted, cache->load, NULL};
    return slot->str = text_to_str(text);
}

/* A bare value that the parser has left as text. */
VLK_INLINE PyObject *load_bare(loader *l, uint32_t id, vlk_text text)
{
    const uint32_t *node = l->doc->words + id;
    uint32_t field = vlk__head_fraction(*node);
    int64_t integer = 0;
    double real = 0;
    if (field == vlk__head_fraction(VLK_HEAD_SMALL_INTEGER))
        return load_integer(l->cache, vlk__small_integer(text.data, text.size));
    if (field > VLK_POINT_BIAS && field - VLK_POINT_BIAS == text.size &&
        vlk__short_int64(text.data, text.size, &integer))
        return load_integer(l->cache, integer);
    if (field > VLK_POINT_BIAS && field - VLK_POINT_BIAS < text.size &&
        vlk__in_place_double(text.data, *node, &real))
        return PyFloat_FromDouble(real);
    return load_spelling(l, id, text);
}

VLK_INLINE PyObject *load_node(loader *l, const vlk_doc *doc, uint32_t id)
{
    const uint32_t *node = doc->words + id;
    uint32_t head = *node;
    uint32_t manner = head & (VLK_HEAD_KIND | VLK_HEAD_COPIED | VLK_HEAD_DECIMAL);
    int64_t integer = 0;
    double real = 0;
    if (manner == (VLK_KIND_BARE | VLK_HEAD_DECIMAL)) {
        if (vlk__parsed_int64(doc, node, &integer))
            return load_integer(l->cache, integer);
        if (vlk__parsed_double(doc, node, &real))
            return PyFloat_FromDouble(real);
    }
    if (manner == VLK_KIND_DOUBLE_QUOTED)
        return load_string(l->cache, vlk__in_place_text(doc->text, node));
    if (manner == VLK_KIND_BARE)
        return load_bare(l, id, vlk__in_place_text(doc->text, node));
    vlk__kind kind = (vlk__kind)(head & VLK_HEAD_KIND);
    if (kind == VLK_KIND_VALUES)
        return load_parsed_list(l, id);
    if (vlk__is_scalar(kind))
        return load_spelling(l, id, vlk__parsed_text(doc, id));
    return load_parsed_object(l, id);
}

static VLK_NOINLINE PyObject *load_parsed_object(loader *l, uint32_t id)
{
    const vlk_doc *doc = l->doc;
    size_t count = vlk__parsed_count(doc, id);
    size_t base = l->pair_count;
    if (!push_pairs(l, count))
        return NULL;
    const uint32_t *table = doc->words + doc->words[(size_t)id + VLK_WORD_TABLE];
    size_t filled = 0;
    for (; filled < count; filled++) {
        uint32_t child = table[filled];
        PyObject *value = load_node(l, doc, child);
        if (!value)
            break;
        vlk_text key = vlk__parsed_key(doc, child);
        bool is_copied = doc->words[child] & VLK_HEAD_KEY_COPIED;
        l->pairs[base + filled] =
            (loaded_pair){VLK_UNLIKELY(is_copied) ? tag_text(key) : tag_padded_text(key), value};
    }
    return pop_pairs(l, base, filled);
}

static VLK_NOINLINE PyObject *load_parsed_list(loader *l, uint32_t id)
{
    const vlk_doc *doc = l->doc;
    size_t count = vlk__parsed_count(doc, id);
    PyObject *list = PyList_New((Py_ssize_t)count);
    if (!list)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        PyObject *value = load_node(l, doc, vlk__parsed_child(doc, id, i));
        if (!value) {
            Py_DECREF(list);
            return NULL;
        }
        PyList_SetItem(list, (Py_ssize_t)i, value);
    }
    return list;
}

PyObject *load_parsed(loader *l, uint32_t id)
{
    return load_node(l, l->doc, id);
}
