/* The class Buffer, a base of valkor.List that shows the numbers of a packed array where they are.
 */
#include "core.h"

#include "tree/typed.h"

/* What an exported buffer needs until it is released. */
typedef struct exported_array {
    PyObject *handle; /* keeps the numbers alive, whatever becomes of the list */
    Py_ssize_t shape[2], strides[2];
    char format[2];
} exported_array;

static int refuse_buffer(const char *reason)
{
    PyErr_SetString(PyExc_BufferError, reason);
    return -1;
}

static int export_array(PyObject *self, PyObject *handle, Py_buffer *view, int flags)
{
    vlk_value value;
    if (!is_handle(handle))
        return refuse_buffer("this list belongs to no document");
    if (!live_value(handle, &value))
        return -1;
    vlk_type type = VLK_UINT8;
    size_t count = 0;
    union {
        const void *given;
        void *exported;
    } numbers = {vlk_get_packed(value, &type, &count)};
    if (!numbers.given || vlk_form_of(value) != VLK_VALUE_ARRAY)
        return refuse_buffer("only a packed array of a .vlkb file that is not edited has a buffer");

    bool has_rows = vlk_form_of(vlk_at(value, 0)) == VLK_VALUE_ARRAY;
    if (has_rows && (flags & PyBUF_F_CONTIGUOUS) == PyBUF_F_CONTIGUOUS)
        return refuse_buffer("a packed array is stored row by row");
    Py_ssize_t size = (Py_ssize_t)vlk__type_size(type);
    Py_ssize_t columns = has_rows ? (Py_ssize_t)vlk_size(vlk_at(value, 0)) : 1;
    exported_array *array = PyMem_Malloc(sizeof *array);
    if (!array)
        return PyErr_NoMemory() ? 0 : -1;
    if (PyBuffer_FillInfo(view, self, numbers.exported, (Py_ssize_t)count * size, true, flags)) {
        PyMem_Free(array);
        return -1;
    }
    static const char formats[] = {
        [VLK_BOOL] = '?',   [VLK_INT8] = 'b',  [VLK_INT16] = 'h',  [VLK_INT32] = 'i',
        [VLK_INT64] = 'q',  [VLK_UINT8] = 'B', [VLK_UINT16] = 'H', [VLK_UINT32] = 'I',
        [VLK_UINT64] = 'Q', [VLK_FLOAT] = 'f', [VLK_DOUBLE] = 'd'};
    *array = (exported_array){Py_NewRef(handle),
                              {(Py_ssize_t)vlk_size(value), columns},
                              {columns * size, size},
                              {formats[type]}};
    view->internal = array;
    /* FillInfo has described plain bytes, in just the fields that were asked for. */
    if (view->shape) {
        view->itemsize = size;
        view->ndim = 1 + has_rows;
        view->shape = array->shape;
        view->strides = view->strides ? array->strides : NULL;
        view->format = view->format ? array->format : NULL;
    }
    return 0;
}

static int get_buffer(PyObject *self, Py_buffer *view, int flags)
{
    view->obj = NULL;
    PyObject *name = PyUnicode_InternFromString("_handle");
    PyObject *handle = name ? PyObject_GetAttr(self, name) : NULL;
    Py_XDECREF(name);
    int status = handle ? export_array(self, handle, view, flags) : -1;
    Py_XDECREF(handle);
    return status;
}

static void release_buffer(PyObject *Py_UNUSED(self), Py_buffer *view)
{
    exported_array *array = view->internal;
    Py_DECREF(array->handle);
    PyMem_Free(array);
}

static PyType_Slot buffer_slots[] = {{Py_bf_getbuffer, SLOT_FUNCTION(get_buffer)},
                                     {Py_bf_releasebuffer, SLOT_FUNCTION(release_buffer)},
                                     {0}};

PyType_Spec buffer_spec = {.name = "valkor._core.Buffer",
                           .basicsize = sizeof(PyObject),
                           .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
                           .slots = buffer_slots};
