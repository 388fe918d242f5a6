/* What vlksheet takes from a file's project. This is the tools' own code, so that they cannot
 * disagree. It ends the process if a small allocation fails, and so only that command calls it. */
#include "core.h"

#include "base/text.h"
#include "project/mentions.h"
#include "tools/cli/system.h"
#include "tools/project/input.h"
#include "tools/project/members.h"
#include "tools/project/schemas.h"

#include <stdlib.h>
#include <valkor/project.h>

/* Frees the output. Returns what went wrong, as the tools would print it. */
static PyObject *take_messages(tool_output *output)
{
    vlk_text text = text_of(&output->err.text);
    PyObject *messages = PyUnicode_DecodeUTF8(
        text.data, output->status == STATUS_OK ? 0 : (Py_ssize_t)text.size, "replace");
    vlk_buffer_free(&output->err.text);
    vlk_buffer_free(&output->out.text);
    return messages;
}

static const tool_project *find_project(project_set *projects, const char *path,
                                        tool_output *output)
{
    tool_rename("vlksheet");
    return project_for_file(projects, path, output);
}

/* Returns the keys of :Ids:, the column to pack up to or 0, and the messages. */
PyObject *project_settings(PyObject *Py_UNUSED(module), PyObject *args)
{
    const char *path = NULL;
    if (!PyArg_ParseTuple(args, "y:project_settings", &path))
        return NULL;
    project_set projects = {0};
    tool_output output = {0};
    const tool_project *project = find_project(&projects, path, &output);
    PyObject *ids = PyList_New(0);
    for (size_t i = 0; ids && i < project->ids.count; i++) {
        PyObject *key = text_to_str(vlk__text(project->ids.items[i]));
        if (!key || PyList_Append(ids, key) < 0)
            Py_CLEAR(ids);
        Py_XDECREF(key);
    }
    int width = project_pack_width(project);
    project_set_free(&projects);
    return Py_BuildValue("NiN", ids, width, take_messages(&output));
}

typedef struct project_check {
    listed_file own; /* whose document is in memory */
    vlk_value root;
    const vlk_schema *schema;
    const vlk_schema *for_others; /* the one that was named, unless the project has its own */
    schema_set schemas;
    vlk_log *log;
    tool_output output;
} project_check;

static const vlk_validate_options every_finding = {.max_findings = INT32_MAX};

/* Reads another file of the project, if its schema refers to shared ids or, `with_ids`, has some.
 */
static const vlk_schema *read_member(project_check *check, const listed_file *file, bool with_ids,
                                     vlk_buffer *text)
{
    const vlk_schema *schema = schemas_for_file(&check->schemas, file, check->for_others);
    bool is_read = strcmp(file->real_path, check->own.real_path) != 0 && !is_binary_copy(file) &&
                   vlk__schema_shares(schema, with_ids) &&
                   input_read(file->path, text, &check->output);
    return is_read ? schema : NULL;
}

static void check_references_from(project_check *check, const vlk_project *index,
                                  const listed_file *file)
{
    vlk_buffer text = {0};
    const vlk_schema *schema = read_member(check, file, false, &text);
    vlk_doc *doc =
        schema ? vlk_read(text.data, text.size, &(vlk_options){.name = file->path}, NULL) : NULL;
    if (doc)
        vlk_project_validate(index, NULL, vlk_root(doc), schema, &every_finding, check->log);
    vlk_doc_free(doc);
    vlk_buffer_free(&text);
}

static void check_with_shared_ids(project_check *check)
{
    file_list others = {0};
    tool_output unseen = {0};
    members_find(&others, check->own.project, &(search_settings){.binary_too = true}, &unseen);
    vlk_buffer_free(&unseen.err.text);
    vlk_project *index = must_have(vlk_project_new(NULL));
    for (size_t i = 0; i < others.count; i++) {
        vlk_buffer text = {0};
        const vlk_schema *schema = read_member(check, &others.files[i], true, &text);
        if (schema)
            members_add_text(index, others.files[i].path, text_of(&text), schema);
        vlk_buffer_free(&text);
    }
    const char *name = is_binary_copy(&check->own) ? NULL : check->own.path;
    vlk_project_validate(index, name, check->root, check->schema, &every_finding, check->log);
    if (name && vlk__schema_shares(check->schema, true)) {
        must_have(vlk_project_add(index, name, check->root, check->schema, NULL) ? index : NULL);
        for (size_t i = 0; i < others.count; i++)
            check_references_from(check, index, &others.files[i]);
    }
    vlk_project_free(index);
    files_free(&others);
}

static void check_file(project_check *check, const char *named_schema)
{
    const tool_project *project = check->own.project;
    const char *path =
        named_schema ? named_schema : project_schema_for(project, check->own.real_path);
    if (path)
        check->schema = schemas_load(&check->schemas, path, project->ignored.items, &check->output);
    if (!check->schema)
        return;
    check->for_others = project->schemas ? NULL : check->schema;
    if (!project->folder || !vlk__schema_shares(check->schema, false))
        vlk_validate(check->root, check->schema, &every_finding, check->log);
    else if (schemas_load_project(&check->schemas, project, &check->output))
        check_with_shared_ids(check);
}

/* check_in_project(root, path[, schema]): the findings of vlkcheck if the file held this
 * document, with those of the files that may refer to it; and the messages. */
PyObject *check_in_project(PyObject *module, PyObject *args)
{
    const module_state *state = PyModule_GetState(module);
    PyObject *root = NULL;
    char *path = NULL;
    const char *schema = NULL;
    project_check check = {0};
    if (!PyArg_ParseTuple(args, "O!y|y:check_in_project", state->handle_type, &root, &path,
                          &schema) ||
        !live_value(root, &check.root))
        return NULL;
    project_set projects = {0};
    finding_list findings;
    check.log = start_findings(&findings);
    char *real_path = system_real_path(path);
    check.own = (listed_file){.path = path,
                              .real_path = real_path ? real_path : path,
                              .project = find_project(&projects, path, &check.output)};
    if (!check.own.project->broken)
        check_file(&check, schema);
    free(real_path);
    schemas_free(&check.schemas);
    project_set_free(&projects);
    PyObject *list = finish_findings(&findings);
    return Py_BuildValue("NN", list, take_messages(&check.output));
}
