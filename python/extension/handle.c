/* The class Handle, which holds one Value, and its methods that only look. */
#include "core.h"

#include <valkor/select.h>

#include "tree/node.h"

static void free_document(PyObject *capsule)
{
    vlk_doc_free(PyCapsule_GetPointer(capsule, NULL));
}

static PyObject *new_handle(PyTypeObject *type, PyObject *owner, vlk_value value)
{
    handle_object *handle = PyObject_New(handle_object, type);
    if (handle) {
        handle->owner = Py_NewRef(owner);
        handle->value = value;
    }
    return (PyObject *)handle;
}

PyObject *adopt_document(const module_state *state, vlk_doc *doc)
{
    PyObject *owner = PyCapsule_New(doc, NULL, free_document);
    if (!owner) {
        vlk_doc_free(doc);
        return NULL;
    }
    PyObject *root = new_handle(state->handle_type, owner, vlk_root(doc));
    Py_DECREF(owner);
    return root;
}

PyObject *handle_beside(PyObject *other, vlk_value value)
{
    if (!vlk_valid(value))
        Py_RETURN_NONE;
    return new_handle(Py_TYPE(other), ((handle_object *)other)->owner, value);
}

static void handle_dealloc(PyObject *self)
{
    PyObject *type = (PyObject *)Py_TYPE(self);
    Py_DECREF(((handle_object *)self)->owner);
    PyObject_Free(self);
    Py_DECREF(type);
}

bool is_handle(PyObject *object)
{
    return PyType_GetSlot(Py_TYPE(object), Py_tp_dealloc) == SLOT_FUNCTION(handle_dealloc);
}

bool live_value(PyObject *handle, vlk_value *value)
{
    *value = ((handle_object *)handle)->value;
    if (vlk_valid(*value))
        return true;
    PyErr_SetString(PyExc_ReferenceError, "this value was removed from its document");
    return false;
}

static PyObject *handle_kind(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    if (!live_value(self, &value))
        return NULL;
    static const char *const names[] = {
        [VLK_KIND_FORMLESS] = "empty",     [VLK_KIND_BARE] = "bare",
        [VLK_KIND_DOUBLE_QUOTED] = "text", [VLK_KIND_SINGLE_QUOTED] = "text",
        [VLK_KIND_VALUES] = "list",        [VLK_KIND_PAIRS] = "object"};
    return PyUnicode_FromString(names[vlk__kind_of(value.doc, vlk__resolve(value.doc, value.ref))]);
}

/* A number for the Value that stays the same when an edit promotes it. In a .vlkb file an item does
 * not know the place that it stands for. So there it is the place, from 2^63 up, only until the
 * document's first edit, and from then on the item. */
static PyObject *handle_identity(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    if (!live_value(self, &value))
        return NULL;
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    if (vlk__in_image(ref) && value.doc->image.edited) {
        uint32_t item = vlk__promote_alone(value.doc, ref);
        if (!item)
            return PyErr_NoMemory();
        ref = vlk__item_ref(value.doc, item);
    }
    uint32_t origin = vlk__origin(value.doc, ref);
    return PyLong_FromUnsignedLongLong(origin ? origin : ref);
}

static PyObject *handle_was_binary(PyObject *self, PyObject *Py_UNUSED(unused))
{
    return PyBool_FromLong(((handle_object *)self)->value.doc->image.bytes != NULL);
}

static PyObject *handle_same(PyObject *self, PyObject *other)
{
    return PyBool_FromLong(
        Py_IS_TYPE(other, Py_TYPE(self)) &&
        vlk_same(((handle_object *)self)->value, ((handle_object *)other)->value));
}

static PyObject *handle_size(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    return live_value(self, &value) ? PyLong_FromSize_t(vlk_size(value)) : NULL;
}

/* A repeated key counts once. */
static PyObject *handle_key_count(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    if (!live_value(self, &value))
        return NULL;
    size_t count = 0;
    for (size_t i = 0, size = vlk_size(value); i < size; i++) {
        vlk_value pair = vlk_at(value, i);
        count += vlk_same(pair, vlk_find_text(value, vlk_name(pair)));
    }
    return PyLong_FromSize_t(count);
}

static PyObject *handle_index(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    return live_value(self, &value) ? PyLong_FromSize_t(vlk_index(value)) : NULL;
}

static PyObject *handle_parent(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    return live_value(self, &value) ? handle_beside(self, vlk_parent(value)) : NULL;
}

static PyObject *handle_key(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    return live_value(self, &value) ? text_to_str(vlk_name(value)) : NULL;
}

static PyObject *handle_text(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    return live_value(self, &value) ? text_to_str(vlk_get_text(value)) : NULL;
}

static PyObject *handle_child(PyObject *self, PyObject *step)
{
    vlk_value value;
    if (PyLong_Check(step)) {
        /* An index that is too large is clipped, and so finds nothing. */
        Py_ssize_t index = PyNumber_AsSsize_t(step, NULL);
        return live_value(self, &value) ? handle_beside(self, vlk_at(value, (size_t)index)) : NULL;
    }
    vlk_text key;
    return text_argument(step, &key) && live_value(self, &value)
               ? handle_beside(self, vlk_find_text(value, key))
               : NULL;
}

static PyObject *handle_select(PyObject *self, PyObject *args)
{
    const char *path = NULL;
    vlk_value value;
    if (!PyArg_ParseTuple(args, "s:select", &path) || !live_value(self, &value))
        return NULL;
    vlk_selection found = {0};
    vlk_error error;
    PyObject *list = vlk_select(value, path, &found, &error) ? PyList_New(0)
                                                             : raise_error(state_of(self), &error);
    for (size_t i = 0; list && i < found.count; i++) {
        PyObject *handle = handle_beside(self, found.values[i]);
        if (!handle || PyList_Append(list, handle) < 0)
            Py_CLEAR(list);
        Py_XDECREF(handle);
    }
    vlk_selection_free(&found);
    return list;
}

static PyObject *handle_data(PyObject *self, PyObject *args)
{
    load_options options = {0};
    vlk_value value;
    if (!PyArg_ParseTuple(args, "p:data", &options.quoted_numbers) || !live_value(self, &value))
        return NULL;
    return to_python(state_of(self), value, &options);
}

static PyObject *handle_position(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    if (!live_value(self, &value))
        return NULL;
    vlk_position position = vlk_locate(value);
    return Py_BuildValue("II", position.line, position.column);
}

/* Frees `data`. */
static PyObject *take_text(char *data, size_t size)
{
    PyObject *text = data ? text_to_str((vlk_text){data, size}) : PyErr_NoMemory();
    PyMem_Free(data);
    return text;
}

static PyObject *handle_path(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    if (!live_value(self, &value))
        return NULL;
    size_t size = vlk_path(value, NULL, 0);
    char *path = PyMem_Malloc(size + 1);
    return take_text(path, path ? vlk_path(value, path, size + 1) : 0);
}

static PyObject *handle_comment(PyObject *self, PyObject *args)
{
    int number = 0;
    vlk_value value;
    if (!PyArg_ParseTuple(args, "i:comment", &number) || !live_value(self, &value))
        return NULL;
    vlk_comment_place place = (vlk_comment_place)number;
    size_t size = vlk_get_comment(value, place, NULL, 0);
    char *comment = PyMem_Malloc(size + 1);
    return take_text(comment, comment ? vlk_get_comment(value, place, comment, size + 1) : 0);
}

static PyMethodDef handle_methods[] = {
    {"kind", handle_kind, METH_NOARGS, NULL},
    {"identity", handle_identity, METH_NOARGS, NULL},
    {"was_binary", handle_was_binary, METH_NOARGS, NULL},
    {"same", handle_same, METH_O, NULL},
    {"size", handle_size, METH_NOARGS, NULL},
    {"key_count", handle_key_count, METH_NOARGS, NULL},
    {"index", handle_index, METH_NOARGS, NULL},
    {"parent", handle_parent, METH_NOARGS, NULL},
    {"key", handle_key, METH_NOARGS, NULL},
    {"text", handle_text, METH_NOARGS, NULL},
    {"child", handle_child, METH_O, NULL},
    {"select", handle_select, METH_VARARGS, NULL},
    {"data", handle_data, METH_VARARGS, NULL},
    {"position", handle_position, METH_NOARGS, NULL},
    {"path", handle_path, METH_NOARGS, NULL},
    {"comment", handle_comment, METH_VARARGS, NULL},
    {"insert", handle_insert, METH_VARARGS, NULL},
    {"extend", handle_extend, METH_VARARGS, NULL},
    {"copy_from", handle_copy_from, METH_VARARGS, NULL},
    {"update", handle_update, METH_VARARGS, NULL},
    {"remove", handle_remove, METH_NOARGS, NULL},
    {"arrange", handle_arrange, METH_O, NULL},
    {"rename", handle_rename, METH_VARARGS, NULL},
    {"set_comment", handle_set_comment, METH_VARARGS, NULL},
    {"apply_patch", handle_apply_patch, METH_VARARGS, NULL},
    {"write", (PyCFunction)(void (*)(void))handle_write, METH_VARARGS | METH_KEYWORDS, NULL},
    {"clone", handle_clone, METH_NOARGS, NULL},
    {"diff", handle_diff, METH_VARARGS, NULL},
    {"make_patch", handle_make_patch, METH_VARARGS, NULL},
    {"validate", handle_validate, METH_VARARGS, NULL},
    {0}};

static PyType_Slot handle_slots[] = {
    {Py_tp_dealloc, SLOT_FUNCTION(handle_dealloc)}, {Py_tp_methods, handle_methods}, {0}};

PyType_Spec handle_spec = {.name = "valkor._core.Handle",
                           .basicsize = sizeof(handle_object),
                           .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_IMMUTABLETYPE |
                                    Py_TPFLAGS_DISALLOW_INSTANTIATION,
                           .slots = handle_slots};
