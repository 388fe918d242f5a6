/* The methods of a handle that edit. Each is whole or changes nothing, and leaves the document fit
 * to be saved. */
#include "core.h"

#include <valkor/undo.h>

/* Ends the transaction of an edit that takes several steps. */
static PyObject *finish_edit(PyObject *self, vlk_doc *doc, bool succeeded, const vlk_error *error)
{
    if (succeeded) {
        vlk_doc_commit(doc);
        vlk_doc_clear_history(doc);
        Py_RETURN_NONE;
    }
    vlk_error failure = vlk_doc_error(doc) ? *vlk_doc_error(doc) : *error;
    vlk_doc_rollback(doc);
    vlk_doc_clear_error(doc);
    return raise_error(state_of(self), &failure);
}

static PyObject *finish_step(PyObject *self, vlk_doc *doc, bool succeeded)
{
    return succeeded ? Py_NewRef(Py_None) : raise_failed_edit(state_of(self), doc);
}

static const vlk_error unusable = {.code = VLK_ERROR_ARGUMENT,
                                   .message = "error: the value cannot be edited in this way"};

/* insert(index or key, source). A key is new, and goes at the end. */
PyObject *handle_insert(PyObject *self, PyObject *args)
{
    PyObject *step = NULL;
    PyObject *source = NULL;
    vlk_text key = {0};
    if (!PyArg_ParseTuple(args, "OO!:insert", &step, Py_TYPE(self), &source) ||
        (!PyLong_Check(step) && !text_argument(step, &key)))
        return NULL;
    size_t index = key.data ? 0 : (size_t)PyNumber_AsSsize_t(step, NULL);
    vlk_value container;
    vlk_value from;
    if (!live_value(self, &container) || !live_value(source, &from))
        return NULL;
    if (!vlk_doc_begin(container.doc))
        return raise_failed_edit(state_of(self), container.doc);
    vlk_value added = key.data ? vlk_pair_text(container, key) : vlk_insert(container, index, NULL);
    return finish_edit(self, container.doc, vlk_copy(added, from), &unusable);
}

/* Appends the elements of a list in another document. */
PyObject *handle_extend(PyObject *self, PyObject *args)
{
    PyObject *source = NULL;
    vlk_value list;
    vlk_value from;
    if (!PyArg_ParseTuple(args, "O!:extend", Py_TYPE(self), &source) || !live_value(self, &list) ||
        !live_value(source, &from))
        return NULL;
    if (!vlk_doc_begin(list.doc))
        return raise_failed_edit(state_of(self), list.doc);
    bool copied = true;
    for (size_t i = 0, count = vlk_size(from); copied && i < count; i++)
        copied = vlk_copy(vlk_push(list), vlk_at(from, i));
    return finish_edit(self, list.doc, copied, &unusable);
}

PyObject *handle_copy_from(PyObject *self, PyObject *args)
{
    PyObject *source = NULL;
    vlk_value to;
    vlk_value from;
    if (!PyArg_ParseTuple(args, "O!:copy_from", Py_TYPE(self), &source) || !live_value(self, &to) ||
        !live_value(source, &from))
        return NULL;
    return finish_step(self, to.doc, vlk_copy(to, from));
}

/* To the library {} equals [], so an update leaves one in place of the other. To Python they
 * differ. */
static bool copy_empty_containers(vlk_value to, vlk_value from, size_t depth)
{
    bool is_list = vlk_form_of(from) == VLK_VALUE_ARRAY;
    size_t count = vlk_size(from);
    if (count == 0 && vlk_valid(to) && vlk_size(to) == 0 &&
        is_list != (vlk_form_of(to) == VLK_VALUE_ARRAY))
        return vlk_copy(to, from);
    for (size_t i = 0; i < count && depth < VLK_DEFAULT_MAX_DEPTH; i++) {
        vlk_value child = vlk_at(from, i);
        if (vlk_form_of(child) != VLK_TRUE_VALUE &&
            !copy_empty_containers(is_list ? vlk_at(to, i) : vlk_find_text(to, vlk_name(child)),
                                   child, depth + 1))
            return false;
    }
    return true;
}

PyObject *handle_update(PyObject *self, PyObject *args)
{
    PyObject *source = NULL;
    id_keys ids = {0};
    int keep_missing = 0;
    vlk_value to;
    vlk_value from;
    if (!PyArg_ParseTuple(args, "O!|O&p:update", Py_TYPE(self), &source, id_keys_argument, &ids,
                          &keep_missing) ||
        !live_value(self, &to) || !live_value(source, &from))
        return NULL;
    if (!vlk_doc_begin(to.doc))
        return raise_failed_edit(state_of(self), to.doc);
    vlk_error error = unusable;
    vlk_update_options options = {.id_keys = ids.keys, .keep_missing = keep_missing != 0};
    bool updated = vlk_update(to, from, &options, &error) && copy_empty_containers(to, from, 0);
    return finish_edit(self, to.doc, updated, &error);
}

PyObject *handle_remove(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    return live_value(self, &value) ? finish_step(self, value.doc, vlk_remove(value)) : NULL;
}

/* Within its container. */
PyObject *handle_move(PyObject *self, PyObject *args)
{
    Py_ssize_t index = 0;
    vlk_value value;
    if (!PyArg_ParseTuple(args, "n:move", &index) || !live_value(self, &value))
        return NULL;
    return finish_step(self, value.doc, vlk_move(value, vlk_parent(value), (size_t)index, NULL));
}

PyObject *handle_rename(PyObject *self, PyObject *args)
{
    const char *key = NULL;
    vlk_value value;
    if (!PyArg_ParseTuple(args, "s:rename", &key) || !live_value(self, &value))
        return NULL;
    return finish_step(self, value.doc, vlk_rename(value, key));
}

PyObject *handle_set_comment(PyObject *self, PyObject *args)
{
    int place = 0;
    const char *text = NULL;
    vlk_value value;
    if (!PyArg_ParseTuple(args, "iz:set_comment", &place, &text) || !live_value(self, &value))
        return NULL;
    return finish_step(self, value.doc, vlk_set_comment(value, (vlk_comment_place)place, text));
}

PyObject *handle_apply_patch(PyObject *self, PyObject *args)
{
    PyObject *patch = NULL;
    vlk_value target;
    if (!PyArg_ParseTuple(args, "O!:apply_patch", Py_TYPE(self), &patch) ||
        !live_value(self, &target))
        return NULL;
    vlk_error error;
    if (!vlk_apply_patch(target, ((handle_object *)patch)->value.doc, &error))
        return raise_error(state_of(self), &error);
    Py_RETURN_NONE;
}
