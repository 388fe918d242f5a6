/* The module valkor._core: reading documents, and turning the library's errors into exceptions. */
#include "core.h"

#include "os/os.h"

module_state *state_of(PyObject *handle)
{
    return PyType_GetModuleState(Py_TYPE(handle));
}

PyObject *raise_error(const module_state *state, const vlk_error *error)
{
    if (error->code == VLK_ERROR_MEMORY)
        return PyErr_NoMemory();
    PyObject *exception = PyObject_CallFunction(state->make_error, "iIIy", (int)error->code,
                                                error->line, error->column, error->message);
    if (exception) {
        PyErr_SetObject((PyObject *)Py_TYPE(exception), exception);
        Py_DECREF(exception);
    }
    return NULL;
}

PyObject *raise_failed_edit(const module_state *state, vlk_doc *doc)
{
    if (!vlk_doc_error(doc)) {
        PyErr_SetString(PyExc_ValueError, "the value cannot be edited in this way");
        return NULL;
    }
    vlk_error error = *vlk_doc_error(doc);
    vlk_doc_clear_error(doc);
    return raise_error(state, &error);
}

int text_argument(PyObject *object, void *text)
{
    if (!PyUnicode_Check(object)) {
        PyErr_Format(PyExc_TypeError, "expected a str, not %R", (PyObject *)Py_TYPE(object));
        return 0;
    }
    Py_ssize_t size = 0;
    const char *data = PyUnicode_AsUTF8AndSize(object, &size);
    *(vlk_text *)text = (vlk_text){data, (size_t)size};
    return data != NULL;
}

int id_keys_argument(PyObject *tuple, void *keys)
{
    id_keys *out = keys;
    *out = (id_keys){0};
    Py_ssize_t count = PyTuple_Size(tuple);
    if (count > MOST_ID_KEYS)
        return PyErr_Format(PyExc_ValueError, "there can be %d id keys at most", MOST_ID_KEYS) !=
               NULL;
    for (Py_ssize_t i = 0; i < count; i++)
        if (!PyArg_Parse(PyTuple_GetItem(tuple, i), "s", &out->keys[i]))
            return 0;
    return count >= 0;
}

/* Releases `source`. */
static vlk_doc *read_source(const module_state *state, Py_buffer *source, vlk_options options)
{
    vlk_error error;
    vlk_doc *doc = vlk_read(source->buf, (size_t)source->len, &options, &error);
    PyBuffer_Release(source);
    if (!doc)
        raise_error(state, &error);
    return doc;
}

static PyObject *load_with_hooks(PyObject *module, PyObject *args)
{
    const module_state *state = PyModule_GetState(module);
    Py_buffer source;
    load_options options = {0};
    PyObject **hooks[] = {&options.object_hook, &options.object_pairs_hook, &options.parse_float,
                          &options.parse_int, &options.parse_constant};
    if (!PyArg_ParseTuple(args, "s*|pOOOOO:load_with_hooks", &source, &options.quoted_numbers,
                          hooks[0], hooks[1], hooks[2], hooks[3], hooks[4]))
        return NULL;
    for (size_t i = 0; i < sizeof hooks / sizeof *hooks; i++)
        if (*hooks[i] == Py_None)
            *hooks[i] = NULL;
    vlk_doc *doc = read_source(state, &source, (vlk_options){0});
    PyObject *data = doc ? to_python(state, vlk_root(doc), &options) : NULL;
    vlk_doc_free(doc);
    return data;
}

static PyObject *parse_document(PyObject *module, PyObject *args)
{
    const module_state *state = PyModule_GetState(module);
    Py_buffer source;
    const char *name = NULL;
    int is_patch = 0;
    if (!PyArg_ParseTuple(args, "s*|yp:parse", &source, &name, &is_patch))
        return NULL;
    vlk_options options = {.name = name && *name ? name : NULL, .max_depth = depth_limit(is_patch)};
    vlk_doc *doc = read_source(state, &source, options);
    return doc ? adopt_document(state, doc) : NULL;
}

static PyObject *read_document(PyObject *module, PyObject *args)
{
    const module_state *state = PyModule_GetState(module);
    const char *path = NULL;
    int is_patch = 0;
    if (!PyArg_ParseTuple(args, "yp:read", &path, &is_patch))
        return NULL;
    vlk_error error;
    vlk_options options = {.max_depth = depth_limit(is_patch)};
    vlk_doc *doc = vlk_read_file(path, &options, &error);
    return doc ? adopt_document(state, doc) : raise_error(state, &error);
}

/* The library's atomic save, for files of other kinds. */
static PyObject *replace_file(PyObject *module, PyObject *args)
{
    const char *path = NULL;
    const char *data = NULL;
    Py_ssize_t size = 0;
    if (!PyArg_ParseTuple(args, "yy#:replace_file", &path, &data, &size))
        return NULL;
    vlk_error error;
    if (!vlk__os_replace_file(path, (vlk_text){data, (size_t)size}, NULL, &(vlk_allocator){0},
                              &error))
        return raise_error(PyModule_GetState(module), &error);
    Py_RETURN_NONE;
}

static PyObject *import_attribute(const char *module_name, const char *name)
{
    PyObject *module = PyImport_ImportModule(module_name);
    PyObject *interned = module ? PyUnicode_InternFromString(name) : NULL;
    PyObject *attribute = interned ? PyObject_GetAttr(module, interned) : NULL;
    Py_XDECREF(interned);
    Py_XDECREF(module);
    return attribute;
}

static const char loads_help[] =
    "loads(s, *, name='', quoted_numbers=False, cls=None, strict=True, object_hook=None, "
    "object_pairs_hook=None, parse_float=None, parse_int=None, parse_constant=None)\n--\n\n"
    "Reads text or the bytes of a .vlkb file. `name` is the file's name in errors.\n\n"
    "With `quoted_numbers`, the Varkor style's '20' is a number. The other options are those of\n"
    "`json.loads`.";

/* This is valkor.loads itself, since a function in Python around it would slow a small file by a
 * tenth. It leaves options and errors to one. */
static PyObject *load_data(PyObject *module, PyObject *args, PyObject *keywords)
{
    PyObject *source = Py_SIZE(args) == 1 && !keywords ? PyTuple_GetItem(args, 0) : Py_None;
    const char *data = NULL;
    Py_ssize_t size = 0;
    if (PyBytes_CheckExact(source)) {
        data = PyBytes_AsString(source);
        size = Py_SIZE(source);
    } else if (PyUnicode_CheckExact(source)) {
        data = PyUnicode_AsUTF8AndSize(source, &size);
        if (!data)
            return NULL;
    }
    vlk_doc *doc = data ? vlk_read(data, (size_t)size, NULL, NULL) : NULL;
    if (doc) {
        PyObject *loaded = to_python(PyModule_GetState(module), vlk_root(doc), &(load_options){0});
        vlk_doc_free(doc);
        return loaded;
    }
    PyObject *function = import_attribute("valkor._plain", "loads");
    PyObject *loaded = function ? PyObject_Call(function, args, keywords) : NULL;
    Py_XDECREF(function);
    return loaded;
}

static PyTypeObject *add_type(PyObject *module, PyType_Spec *spec)
{
    PyTypeObject *type = (PyTypeObject *)PyType_FromModuleAndSpec(module, spec, NULL);
    if (type && PyModule_AddType(module, type) < 0)
        Py_CLEAR(type);
    return type;
}

static bool start_module(PyObject *module)
{
    module_state *state = PyModule_GetState(module);
    state->cache = load_cache_new();
    state->make_error = state->cache ? import_attribute("valkor._errors", "from_library") : NULL;
    state->handle_type = state->make_error ? add_type(module, &handle_spec) : NULL;
    PyObject *buffer_type = state->handle_type ? (PyObject *)add_type(module, &buffer_spec) : NULL;
    Py_XDECREF(buffer_type);
    return buffer_type && PyModule_AddStringConstant(module, "VERSION", vlk_version()) == 0;
}

/* The state is not shown to the garbage collector, so it lasts while any handle's class does. */
static void free_module(void *module)
{
    module_state *state = PyModule_GetState(module);
    Py_XDECREF((PyObject *)state->handle_type);
    Py_XDECREF(state->make_error);
    load_cache_free(state->cache);
}

static PyMethodDef functions[] = {
    {"loads", (PyCFunction)(void (*)(void))load_data, METH_VARARGS | METH_KEYWORDS, loads_help},
    {"load_with_hooks", load_with_hooks, METH_VARARGS, NULL},
    {"parse", parse_document, METH_VARARGS, NULL},
    {"read", read_document, METH_VARARGS, NULL},
    {"replace_file", replace_file, METH_VARARGS, NULL},
    {"build", build_document, METH_VARARGS, NULL},
    {"check", check_text, METH_VARARGS, NULL},
    {"compile_schema", compile_schema, METH_VARARGS, NULL},
    {"project_settings", project_settings, METH_VARARGS, NULL},
    {"check_in_project", check_in_project, METH_VARARGS, NULL},
    {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "valkor._core",
                                 .m_size = sizeof(module_state), .m_methods = functions,
                                 .m_free = free_module};

// NOLINTNEXTLINE(readability-identifier-naming): Python looks for this name.
PyMODINIT_FUNC PyInit__core(void);
PyMODINIT_FUNC PyInit__core(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && !start_module(module))
        Py_CLEAR(module);
    return module;
}
