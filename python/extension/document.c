/* The methods of a handle that write, copy and compare. */
#include "core.h"

#include <valkor/merge.h>

#include "tree/edit.h"

/* Writes the whole document, to the file `path` if there is one, and otherwise to a str or bytes.
 */
PyObject *handle_write(PyObject *self, PyObject *args, PyObject *keywords)
{
    static char names[][16] = {"path", "binary",         "style",    "indent",    "width",
                               "pack", "refuse_changed", "is_patch", "pack_width"};
    char *name_list[] = {names[0], names[1], names[2], names[3], names[4],
                         names[5], names[6], names[7], names[8], NULL};
    const char *path = NULL;
    int binary = 0;
    int style = 0;
    int indent = 0;
    int width = 0;
    int pack = 0;
    int refuse_changed = 0;
    int is_patch = 0;
    unsigned short pack_width = 0;
    if (!PyArg_ParseTupleAndKeywords(args, keywords, "|ypiiipppH:write", name_list, &path, &binary,
                                     &style, &indent, &width, &pack, &refuse_changed, &is_patch,
                                     &pack_width))
        return NULL;
    vlk_write_options options = {.encoding = binary ? VLK_ENCODING_BINARY : VLK_ENCODING_DEFAULT,
                                 .style = (vlk_style)style,
                                 .indent = (unsigned)indent,
                                 .width = (unsigned)width,
                                 .pack = pack != 0,
                                 .pack_width = pack_width,
                                 .refuse_changed = refuse_changed != 0,
                                 .max_depth = depth_limit(is_patch)};
    vlk_doc *doc = ((handle_object *)self)->value.doc;
    vlk_error error;
    if (path)
        return vlk_write_file(doc, path, &options, &error) ? Py_NewRef(Py_None)
                                                           : raise_error(state_of(self), &error);
    vlk_buffer out = {0};
    PyObject *written = NULL;
    if (!vlk_write(doc, &out, &options, &error))
        raise_error(state_of(self), &error);
    else if (binary)
        written = PyBytes_FromStringAndSize(out.data, (Py_ssize_t)out.size);
    else
        written = text_to_str((vlk_text){out.data, out.size});
    vlk_buffer_free(&out);
    return written;
}

/* A new document that holds a copy of the Value, with its comments and in its style.
 *
 * A file may mix the two styles, and to Python '1' is neither 1 nor true. So the copy keeps its
 * quotes, and is made in the standard style, which can hold everything. */
PyObject *handle_clone(PyObject *self, PyObject *Py_UNUSED(unused))
{
    vlk_value value;
    if (!live_value(self, &value))
        return NULL;
    vlk_doc *doc = vlk_doc_new(NULL);
    if (!doc || !vlk__copy_with_quotes(vlk_root(doc), value)) {
        vlk_doc_free(doc);
        return PyErr_NoMemory();
    }
    vlk_doc_set_style(doc, vlk_doc_style(value.doc));
    return adopt_document(state_of(self), doc);
}

typedef struct change_list {
    PyObject *before, *after;
    PyObject *list; /* NULL after a failure */
} change_list;

static void collect_change(void *context, const vlk_change *change)
{
    static const char *const kinds[] = {[VLK_CHANGE_ADDED] = "added",
                                        [VLK_CHANGE_REMOVED] = "removed",
                                        [VLK_CHANGE_REPLACED] = "replaced",
                                        [VLK_CHANGE_MOVED] = "moved",
                                        [VLK_CHANGE_COMMENT] = "comment"};
    change_list *changes = context;
    if (!changes->list)
        return;
    PyObject *entry =
        Py_BuildValue("sNN", kinds[change->kind], handle_beside(changes->before, change->before),
                      handle_beside(changes->after, change->after));
    if (!entry || PyList_Append(changes->list, entry) < 0)
        Py_CLEAR(changes->list);
    Py_XDECREF(entry);
}

PyObject *handle_diff(PyObject *self, PyObject *args)
{
    change_list changes = {.before = self};
    id_keys ids;
    int exact = 0;
    vlk_value before;
    vlk_value after;
    if (!PyArg_ParseTuple(args, "O!O&p:diff", Py_TYPE(self), &changes.after, id_keys_argument, &ids,
                          &exact) ||
        !live_value(self, &before) || !live_value(changes.after, &after))
        return NULL;
    int was_enabled = PyGC_Disable();
    changes.list = PyList_New(0);
    vlk_diff_options options = {
        .callback = collect_change, .context = &changes, .id_keys = ids.keys, .exact = exact != 0};
    if (!vlk_diff(before, after, &options, NULL, NULL) && changes.list) {
        Py_CLEAR(changes.list);
        PyErr_NoMemory();
    }
    return resume_collector(was_enabled, changes.list);
}

PyObject *handle_make_patch(PyObject *self, PyObject *args)
{
    PyObject *other = NULL;
    id_keys ids;
    vlk_value before;
    vlk_value after;
    if (!PyArg_ParseTuple(args, "O!O&:make_patch", Py_TYPE(self), &other, id_keys_argument, &ids) ||
        !live_value(self, &before) || !live_value(other, &after))
        return NULL;
    vlk_error error;
    vlk_doc *patch =
        vlk_make_patch(before, after, &(vlk_patch_options){.id_keys = ids.keys}, NULL, &error);
    return patch ? adopt_document(state_of(self), patch) : raise_error(state_of(self), &error);
}
