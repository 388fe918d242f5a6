/* Turning Values into dicts, lists, strings and numbers, in any document and with any hooks. */
#include "loader.h"

#include <math.h>

#include "number/number.h"
#include "number/numeral.h"
#include "tree/node.h"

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

VLK_INLINE PyObject *load_number(const loader *l, uint64_t ref, vlk_text text)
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
        vlk_get(vlk__handle(l->doc, ref), VLK_DOUBLE, &real) == VLK_OK)
        return PyFloat_FromDouble(real);
    return load_any_number(l, text);
}

PyObject *load_spelling(const loader *l, uint64_t ref, vlk_text text)
{
    vlk__kind kind = vlk__kind_of(l->doc, ref);
    if (kind != VLK_KIND_BARE) {
        if (!l->options.quoted_numbers || kind != VLK_KIND_SINGLE_QUOTED ||
            !vlk__is_json_number(text))
            return text_to_str(text);
    } else if (*text.data == 't' || *text.data == 'f') {
        return Py_NewRef(*text.data == 't' ? Py_True : Py_False);
    } else if (*text.data == 'n' && text.data[1] == 'u') {
        Py_RETURN_NONE;
    }
    return load_number(l, ref, text);
}

/* A number in a .vlkb file has no text, and printing it is slow. Only a whole number that is stored
 * as a float needs that, as it may have been spelled 1 or 1.0. */
static VLK_NOINLINE PyObject *load_scalar(const loader *l, uint64_t ref)
{
    vlk_value value = vlk__handle(l->doc, ref);
    if (vlk__in_image(ref) && !l->has_hooks && vlk__kind_of(l->doc, ref) == VLK_KIND_BARE) {
        unsigned storage = vlk__image_storage(l->doc, ref);
        int64_t integer = 0;
        double real = 0;
        if (storage >= VLK_INT8 && storage <= VLK_UINT64 &&
            vlk_get(value, VLK_INT64, &integer) == VLK_OK)
            return PyLong_FromLongLong(integer);
        if (storage != VLK_STORED_WORD && vlk_get(value, VLK_DOUBLE, &real) == VLK_OK &&
            real != floor(real))
            return PyFloat_FromDouble(real);
    }
    char room[VLK_NUMBER_ROOM];
    vlk_text text = vlk__text_in(l->doc, ref, room);
    return vlk__text_failed(l->doc, ref, text) ? PyErr_NoMemory() : load_spelling(l, ref, text);
}

/* ---- The walk ---- */

static PyObject *load_object(loader *l, uint64_t ref);
static PyObject *load_list(loader *l, uint64_t ref);

VLK_INLINE PyObject *load_value(loader *l, vlk_explorer e)
{
    uint64_t ref = vlk__resolve(e.doc, e.ref);
    if (!l->has_hooks && !vlk__is_item(ref) && !vlk__in_image(ref))
        return load_parsed(l, (uint32_t)ref);
    vlk_form form = vlk_ex_form(e);
    if (form == VLK_TRUE_VALUE)
        return load_scalar(l, ref);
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
    size_t base = l->pair_count;
    if (!push_pairs(l, vlk_ex_size(e)))
        return NULL;
    size_t filled = 0;
    vlk_cursor cursor = vlk_ex_items(e);
    for (vlk_explorer item; vlk_ex_next(&cursor, &item); filled++) {
        PyObject *value = load_value(l, item);
        if (!value)
            break;
        l->pairs[base + filled] = (loaded_pair){tag_text(vlk_ex_name(item)), value};
    }
    return pop_pairs(l, base, filled);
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
    loaded_pair pairs[32];
    loader l = {.doc = value.doc,
                .options = *options,
                .cache = state->cache,
                .pairs = pairs,
                .pair_capacity = VLK_COUNT_OF(pairs)};
    l.has_hooks = options->object_hook || options->object_pairs_hook || options->parse_float ||
                  options->parse_int || options->parse_constant;
    int was_enabled = l.has_hooks ? 0 : PyGC_Disable();
    l.cache->load++;
    PyObject *data = load_value(&l, vlk_explore_value(value, NULL));
    PyMem_Free(l.heap_pairs);
    return resume_collector(was_enabled, data);
}
