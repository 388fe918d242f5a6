/* Building a new document from Python data, by the rules of json.dumps. Python code may run at any
 * step and change that data, so each object is held while it is used. */
#include "core.h"

#include <math.h>

typedef struct builder {
    const module_state *state;
    PyObject *fallback; /* json's `default` */
    int skip_keys, sort_keys, allow_nan;
    size_t depth;
} builder;

/* The objects that are being built, from the innermost out. */
typedef struct ancestor {
    PyObject *object;
    const struct ancestor *parent;
} ancestor;

static bool build_value(builder *b, vlk_value to, PyObject *object, const ancestor *parent);

static bool check_edit(const builder *b, vlk_value value, bool succeeded)
{
    return succeeded || raise_failed_edit(b->state, value.doc) != NULL;
}

static bool fail_with(PyObject *type, const char *message)
{
    PyErr_SetString(type, message);
    return false;
}

/* The repr of the base class, which an enum or another subclass may have replaced. */
static PyObject *base_repr(PyTypeObject *type, PyObject *object)
{
    union {
        void *slot;
        reprfunc function;
    } repr = {PyType_GetSlot(type, Py_tp_repr)};
    return repr.function(object);
}

/* No setter takes an integer past 64 bits, so its digits are read as a document. */
static bool build_long_integer(const builder *b, vlk_value to, PyObject *object)
{
    PyObject *digits = base_repr(&PyLong_Type, object);
    vlk_text text;
    bool built = digits && text_argument(digits, &text);
    if (built) {
        vlk_error error;
        vlk_doc *number = vlk_read(text.data, text.size, NULL, &error);
        built = number ? check_edit(b, to, vlk_copy(to, vlk_root(number)))
                       : raise_error(b->state, &error) != NULL;
        vlk_doc_free(number);
    }
    Py_XDECREF(digits);
    return built;
}

static bool build_integer(const builder *b, vlk_value to, PyObject *object)
{
    int overflow = 0;
    long long number = PyLong_AsLongLongAndOverflow(object, &overflow);
    return overflow ? build_long_integer(b, to, object)
                    : check_edit(b, to, vlk_set_int(to, number));
}

static bool build_float(const builder *b, vlk_value to, PyObject *object)
{
    double number = PyFloat_AsDouble(object);
    if (!b->allow_nan && !isfinite(number))
        return fail_with(PyExc_ValueError, "inf and nan are refused, as allow_nan is false");
    return check_edit(b, to, vlk_set_double(to, number));
}

static bool build_list(builder *b, vlk_value to, const ancestor *list)
{
    bool is_tuple = PyTuple_Check(list->object);
    bool built = check_edit(b, to, vlk_set_array(to, VLK_BOOL, NULL, 0));
    for (Py_ssize_t i = 0; built && i < Py_SIZE(list->object); i++) {
        PyObject *item =
            is_tuple ? PyTuple_GetItem(list->object, i) : PyList_GetItem(list->object, i);
        Py_INCREF(item);
        built = build_value(b, vlk_push(to), item, list);
        Py_DECREF(item);
    }
    return built;
}

/* Returns NULL without an exception for a key that is to be skipped. */
static PyObject *key_to_str(const builder *b, PyObject *key)
{
    if (PyUnicode_Check(key))
        return Py_NewRef(key);
    if (key == Py_None || PyBool_Check(key))
        return PyUnicode_FromString(key == Py_None ? "null" : key == Py_True ? "true" : "false");
    if (PyLong_Check(key) || PyFloat_Check(key))
        return base_repr(PyLong_Check(key) ? &PyLong_Type : &PyFloat_Type, key);
    if (!b->skip_keys)
        PyErr_Format(PyExc_TypeError, "keys must be str, int, float, bool or None, not %R",
                     (PyObject *)Py_TYPE(key));
    return NULL;
}

static bool build_pair(builder *b, vlk_value to, PyObject *key, PyObject *item,
                       const ancestor *dict)
{
    Py_INCREF(key);
    Py_INCREF(item);
    PyObject *name = key_to_str(b, key);
    vlk_text text;
    bool built = name ? text_argument(name, &text) : !PyErr_Occurred();
    if (name && built) {
        size_t size = vlk_size(to);
        vlk_value pair = vlk_pair_text(to, text);
        if (vlk_size(to) == size && vlk_valid(pair))
            built = PyErr_Format(PyExc_ValueError, "two keys are both written as %R", name) != NULL;
        else
            built = build_value(b, pair, item, dict);
    }
    Py_XDECREF(name);
    Py_DECREF(item);
    Py_DECREF(key);
    return built;
}

/* For sorting, and for a subclass, which may keep an order of its own. */
static bool build_from_items(builder *b, vlk_value to, const ancestor *dict)
{
    PyObject *items = PyMapping_Items(dict->object);
    bool built = items && (!b->sort_keys || PyList_Sort(items) == 0);
    for (Py_ssize_t i = 0; built && i < PyList_Size(items); i++) {
        PyObject *pair = PyList_GetItem(items, i);
        if (PyTuple_Check(pair) && PyTuple_Size(pair) == 2)
            built = build_pair(b, to, PyTuple_GetItem(pair, 0), PyTuple_GetItem(pair, 1), dict);
        else
            built = fail_with(PyExc_ValueError, "items() must give pairs");
    }
    Py_XDECREF(items);
    return built;
}

static bool build_dict(builder *b, vlk_value to, const ancestor *dict)
{
    if (b->sort_keys || !PyDict_CheckExact(dict->object))
        return build_from_items(b, to, dict);
    Py_ssize_t size = PyDict_Size(dict->object);
    PyObject *key = NULL;
    PyObject *item = NULL;
    for (Py_ssize_t at = 0; PyDict_Next(dict->object, &at, &key, &item);) {
        if (!build_pair(b, to, key, item, dict))
            return false;
        if (PyDict_Size(dict->object) != size)
            return fail_with(PyExc_RuntimeError, "dictionary changed size during iteration");
    }
    return true;
}

static bool build_other(builder *b, vlk_value to, const ancestor *other)
{
    PyObject *substitute = PyObject_CallFunctionObjArgs(b->fallback, other->object, NULL);
    bool built = substitute && build_value(b, to, substitute, other);
    Py_XDECREF(substitute);
    return built;
}

static bool build_nested(builder *b, vlk_value to, PyObject *object, const ancestor *parent)
{
    for (const ancestor *at = parent; at; at = at->parent)
        if (at->object == object)
            return fail_with(PyExc_ValueError, "Circular reference detected");
    if (b->depth == VLK_DEFAULT_MAX_DEPTH)
        return PyErr_Format(PyExc_ValueError, "the data nests deeper than %d levels",
                            VLK_DEFAULT_MAX_DEPTH) != NULL;
    /* A fallback may call dumps again, so each level counts towards Python's own limit. */
    if (Py_EnterRecursiveCall(" while writing Valkor"))
        return false;
    ancestor self = {object, parent};
    b->depth++;
    bool built = PyDict_Check(object)                            ? build_dict(b, to, &self)
                 : PyList_Check(object) || PyTuple_Check(object) ? build_list(b, to, &self)
                                                                 : build_other(b, to, &self);
    b->depth--;
    Py_LeaveRecursiveCall();
    return built;
}

/* An invalid `to` is a step that failed, whose error the next edit reports. */
static bool build_value(builder *b, vlk_value to, PyObject *object, const ancestor *parent)
{
    if (!to.doc)
        return PyErr_NoMemory() != NULL;
    if (PyFloat_CheckExact(object))
        return build_float(b, to, object);
    if (PyUnicode_Check(object)) {
        vlk_text text;
        return text_argument(object, &text) && check_edit(b, to, vlk_set_text(to, text));
    }
    if (object == Py_None)
        return check_edit(b, to, vlk_set_null(to));
    if (PyBool_Check(object))
        return check_edit(b, to, vlk_set_bool(to, object == Py_True));
    if (PyLong_Check(object))
        return build_integer(b, to, object);
    if (!PyList_CheckExact(object) && !PyDict_CheckExact(object) && PyFloat_Check(object))
        return build_float(b, to, object);
    if (Py_IS_TYPE(object, b->state->handle_type)) {
        vlk_value from;
        return live_value(object, &from) && check_edit(b, to, vlk_copy(to, from));
    }
    return build_nested(b, to, object, parent);
}

PyObject *build_document(PyObject *module, PyObject *args)
{
    builder b = {.state = PyModule_GetState(module), .allow_nan = true};
    PyObject *data = NULL;
    if (!PyArg_ParseTuple(args, "OO|ppp:build", &data, &b.fallback, &b.skip_keys, &b.sort_keys,
                          &b.allow_nan))
        return NULL;
    vlk_doc *doc = vlk_doc_new(NULL);
    if (!doc)
        return PyErr_NoMemory();
    if (build_value(&b, vlk_root(doc), data, NULL))
        return adopt_document(b.state, doc);
    vlk_doc_free(doc);
    return NULL;
}
