/* The methods of a handle that edit. Each is whole or changes nothing, and leaves the document fit
 * to be saved. */
#include "core.h"

#include <valkor/undo.h>

#include "tree/change.h"
#include "tree/copied_headings.h"
#include "update/plain.h"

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
    bool updated =
        vlk__update_from_plain(to, from, &options, &error) && copy_empty_containers(to, from, 0);
    return finish_edit(self, to.doc, updated, &error);
}

PyObject *handle_remove(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    return live_value(self, &value) ? finish_step(self, value.doc, vlk_remove(value)) : NULL;
}

/* What becomes of one child when its container is arranged. */
typedef struct arranged_child {
    uint32_t item;
    uint32_t source; /* the old index of the child that is to be at this one's */
    bool is_kept, moves;
} arranged_child;

static bool read_arrangement(PyObject *indexes, arranged_child *children, size_t count)
{
    size_t lowest_after = count;
    for (Py_ssize_t i = PyTuple_Size(indexes); i-- > 0;) {
        size_t index = PyLong_AsSize_t(PyTuple_GetItem(indexes, i));
        if ((size_t)i >= count || index >= count || children[index].is_kept) {
            PyErr_SetString(PyExc_ValueError, "the container changed while it was being arranged");
            return false;
        }
        children[i].source = (uint32_t)index;
        children[index].is_kept = true;
        children[index].moves = index > lowest_after;
        lowest_after = index < lowest_after ? index : lowest_after;
    }
    return true;
}

/* It swaps, since each move or removal in the middle would shift the rest. */
static bool arrange_children(vlk_value container, arranged_child *children, size_t count,
                             size_t kept)
{
    vlk_doc *doc = container.doc;
    uint32_t open = vlk__promote_open(doc, container.ref);
    bool is_sound = open != 0;
    for (size_t i = 0, first = 0; is_sound && i <= count; i++) {
        if (i < count)
            children[i].item = vlk__item_child(vlk__item_at(doc, open), i);
        if (i == count || (children[i].is_kept && !children[i].moves)) {
            is_sound = vlk__hand_on_headings(doc, open, first, i);
            first = i + 1;
        }
    }
    for (size_t i = 0; is_sound && i < kept; i++) {
        arranged_child child = children[children[i].source];
        is_sound = (!child.moves || vlk__leave_place(doc, child.item)) &&
                   vlk__swap_items(doc, child.item, vlk__item_child(vlk__item_at(doc, open), i));
    }
    while (is_sound && vlk_size(container) > kept)
        is_sound = vlk_pop(container);
    return is_sound;
}

/* Puts the children with a tuple's indexes in that order, and removes the others. */
PyObject *handle_arrange(PyObject *self, PyObject *indexes)
{
    vlk_value container;
    if (PyTuple_Size(indexes) < 0 || !live_value(self, &container))
        return NULL;
    size_t count = vlk_size(container);
    arranged_child *children = PyMem_Calloc(count + 1, sizeof *children);
    if (!children)
        return PyErr_NoMemory();
    size_t kept = (size_t)PyTuple_Size(indexes);
    PyObject *result = NULL;
    if (!read_arrangement(indexes, children, count))
        result = NULL;
    else if (count == 0)
        result = Py_NewRef(Py_None);
    else if (!vlk_doc_begin(container.doc))
        raise_failed_edit(state_of(self), container.doc);
    else
        result =
            finish_edit(self, container.doc, arrange_children(container, children, count, kept),
                        &(vlk_error){.code = VLK_ERROR_MEMORY});
    PyMem_Free(children);
    return result;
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
