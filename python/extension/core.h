/* What the files of the extension valkor._core share.
 *
 * Three rules keep the interpreter safe. The GIL is never released, so a document has one user at a
 * time. A handle keeps its document alive. And no Python code runs while a shared document is
 * walked or edited: Python data first becomes a private document, and the garbage collector, which
 * could run a finalizer, is paused while results are made. */
#ifndef VLK_PYTHON_CORE_H
#define VLK_PYTHON_CORE_H

#define PY_SSIZE_T_CLEAN
/* 3.11 is the first version with the buffer protocol in the stable ABI. */
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include <valkor/patch.h>

/* A class's slot holds a function as a data pointer, which ISO C does not provide for. */
#if defined(__GNUC__)
#define SLOT_FUNCTION(function) (__extension__(void *)(function))
#else
#define SLOT_FUNCTION(function) ((void *)(function))
#endif

typedef struct load_cache load_cache;

typedef struct module_state {
    PyTypeObject *handle_type;
    PyObject *make_error;
    load_cache *cache;
} module_state;

typedef struct handle_object {
    PyObject ob_base;
    PyObject *owner; /* a capsule, which frees the document */
    vlk_value value;
} handle_object;

/* ---- module.c ---- */

/* The state of the module that defined a handle's class. */
module_state *state_of(PyObject *handle);
/* These set an exception and return NULL. The second takes a document's failed edit, and clears it
 * so that the document can still be saved. */
PyObject *raise_error(const module_state *state, const vlk_error *error);
PyObject *raise_failed_edit(const module_state *state, vlk_doc *doc);
/* A converter for "O&", from a str to a vlk_text that lives as long as it does. */
int text_argument(PyObject *object, void *text);

/* Another, from a tuple of str to the keys that identify elements, which end in NULL. */
enum {
    MOST_ID_KEYS = 16
};
typedef struct id_keys {
    const char *keys[MOST_ID_KEYS + 1];
} id_keys;
int id_keys_argument(PyObject *tuple, void *keys);

static inline PyObject *text_to_str(vlk_text text)
{
    return PyUnicode_DecodeUTF8(text.data, (Py_ssize_t)text.size, NULL);
}

/* A patch nests deeper than the Values that it holds. */
static inline size_t depth_limit(int is_patch)
{
    return VLK_DEFAULT_MAX_DEPTH + (is_patch ? VLK_PATCH_DEPTH : 0);
}

static inline PyObject *resume_collector(int was_enabled, PyObject *result)
{
    if (was_enabled)
        PyGC_Enable();
    return result;
}

/* ---- to_python.c and dicts.c ---- */

/* The hooks of json.loads. Each may be NULL, and must be unless the document is private. */
typedef struct load_options {
    int quoted_numbers;
    PyObject *object_hook, *object_pairs_hook, *parse_float, *parse_int, *parse_constant;
} load_options;

load_cache *load_cache_new(void);
void load_cache_free(load_cache *cache);
PyObject *to_python(const module_state *state, vlk_value value, const load_options *options);

/* ---- from_python.c ---- */

PyObject *build_document(PyObject *module, PyObject *args);

/* ---- handle.c ---- */

extern PyType_Spec handle_spec;

/* Takes the document over, even on failure, and returns a handle to its root. */
PyObject *adopt_document(const module_state *state, vlk_doc *doc);
/* A handle in the document of `other`, or None for an invalid Value. */
PyObject *handle_beside(PyObject *other, vlk_value value);
bool is_handle(PyObject *object);
/* Sets an exception and returns false if the Value was removed. Python code can remove it, so this
 * comes after the arguments are converted. */
bool live_value(PyObject *handle, vlk_value *value);

/* ---- edit.c and document.c: the methods of a handle that handle.c does not define ---- */

PyObject *handle_insert(PyObject *self, PyObject *args);
PyObject *handle_extend(PyObject *self, PyObject *args);
PyObject *handle_copy_from(PyObject *self, PyObject *args);
PyObject *handle_update(PyObject *self, PyObject *args);
PyObject *handle_remove(PyObject *self, PyObject *unused);
PyObject *handle_arrange(PyObject *self, PyObject *indexes);
PyObject *handle_rename(PyObject *self, PyObject *args);
PyObject *handle_set_comment(PyObject *self, PyObject *args);
PyObject *handle_apply_patch(PyObject *self, PyObject *args);

PyObject *handle_write(PyObject *self, PyObject *args, PyObject *keywords);
PyObject *handle_clone(PyObject *self, PyObject *unused);
PyObject *handle_diff(PyObject *self, PyObject *args);
PyObject *handle_make_patch(PyObject *self, PyObject *args);

/* ---- buffer.c ---- */

extern PyType_Spec buffer_spec;

/* ---- findings.c ---- */

typedef struct finding_list {
    vlk_log log;
    int collector_was_enabled;
    PyObject *list; /* NULL after a failure */
} finding_list;

/* Between these two, the log collects the fields of each valkor.Finding. */
vlk_log *start_findings(finding_list *findings);
PyObject *finish_findings(const finding_list *findings);

PyObject *check_text(PyObject *module, PyObject *args);
PyObject *compile_schema(PyObject *module, PyObject *args);
PyObject *handle_validate(PyObject *self, PyObject *args);

/* ---- project.c ---- */

PyObject *project_settings(PyObject *module, PyObject *args);
PyObject *check_in_project(PyObject *module, PyObject *args);

#endif
