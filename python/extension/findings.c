/* Checking text, compiling schemas and validating: the calls whose results are lists of findings.
 */
#include "core.h"

#include <valkor/schema.h>

#define SCHEMA_CAPSULE "valkor.schema"

/* The fields are those of valkor.Finding. */
static void collect_finding(void *context, const vlk_finding *finding)
{
    finding_list *findings = context;
    if (!findings->list)
        return;
    PyObject *entry = Py_BuildValue(
        "ssNIIssss", finding->severity == VLK_SEVERITY_ERROR ? "error" : "warning", finding->rule,
        PyUnicode_DecodeFSDefault(finding->file), finding->position.line, finding->position.column,
        finding->path, finding->reason, finding->hint, finding->message);
    if (!entry || PyList_Append(findings->list, entry) < 0)
        Py_CLEAR(findings->list);
    Py_XDECREF(entry);
}

vlk_log *start_findings(finding_list *findings)
{
    findings->log = (vlk_log){.callback = collect_finding, .context = findings};
    findings->collector_was_enabled = PyGC_Disable();
    findings->list = PyList_New(0);
    return &findings->log;
}

PyObject *finish_findings(const finding_list *findings)
{
    return resume_collector(findings->collector_was_enabled, findings->list);
}

PyObject *check_text(PyObject *Py_UNUSED(module), PyObject *args)
{
    Py_buffer source;
    if (!PyArg_ParseTuple(args, "s*:check", &source))
        return NULL;
    finding_list findings;
    vlk_check(source.buf, (size_t)source.len, NULL, start_findings(&findings), NULL);
    PyObject *list = finish_findings(&findings);
    PyBuffer_Release(&source);
    return list;
}

static void free_schema(PyObject *capsule)
{
    vlk_schema_free(PyCapsule_GetPointer(capsule, SCHEMA_CAPSULE));
}

/* Returns the schema or None, and the findings. */
PyObject *compile_schema(PyObject *module, PyObject *args)
{
    const module_state *state = PyModule_GetState(module);
    handle_object *source = NULL;
    if (!PyArg_ParseTuple(args, "O!:compile_schema", state->handle_type, &source))
        return NULL;
    finding_list findings;
    vlk_schema *schema = vlk_schema_compile(source->value.doc, NULL, start_findings(&findings));
    PyObject *capsule =
        schema ? PyCapsule_New(schema, SCHEMA_CAPSULE, free_schema) : Py_NewRef(Py_None);
    if (!capsule)
        vlk_schema_free(schema);
    return Py_BuildValue("NN", capsule, finish_findings(&findings));
}

PyObject *handle_validate(PyObject *self, PyObject *args)
{
    PyObject *capsule = NULL;
    Py_ssize_t max_findings = 0;
    vlk_value value;
    if (!PyArg_ParseTuple(args, "On:validate", &capsule, &max_findings) ||
        !live_value(self, &value))
        return NULL;
    const vlk_schema *schema = PyCapsule_GetPointer(capsule, SCHEMA_CAPSULE);
    if (!schema)
        return NULL;
    finding_list findings;
    vlk_validate(value, schema, &(vlk_validate_options){.max_findings = (size_t)max_findings},
                 start_findings(&findings));
    return finish_findings(&findings);
}
