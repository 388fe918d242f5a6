/* Which schema each listed file is checked against. Each is compiled once, before threads start. */
#ifndef VLK_TOOLS_PROJECT_SCHEMAS_H
#define VLK_TOOLS_PROJECT_SCHEMAS_H

#include "tools/project/files.h"

#include <valkor/schema.h>

/* A zeroed one has none. */
typedef struct schema_set {
    vlk__map by_path;  /* real, or as a project file gives it */
    vlk__map in_use;   /* the real paths of schemas, and of what they import */
    string_list paths; /* the keys of both */
    struct loaded_schema *loaded;
} schema_set;

/* A schema's mistakes are reported once, as trouble, and it is NULL from then on. `ignored` are the
 * warnings not to give about it. */
const vlk_schema *schemas_load(schema_set *set, const char *path, const char *const *ignored,
                               tool_output *output);
/* Loads all that a project names, whether or not a file needs them. Returns whether all are sound.
 */
bool schemas_load_project(schema_set *set, const tool_project *project, tool_output *output);
void schemas_free(schema_set *set);

/* Whether the file is a schema in the set, or is imported by one. */
bool schemas_use_file(const schema_set *set, const char *real_path);
/* `chosen` if that is not NULL, or else what the file's project maps it to. A file that the set
 * uses is not checked against any. Threads may ask at once. */
const vlk_schema *schemas_for_file(const schema_set *set, const listed_file *file,
                                   const vlk_schema *chosen);

/* For vlk__compile_hooks: reads an import, unless it is not a Valkor file. */
bool schemas_read_import(void *unused, const char *path, vlk_buffer *text, vlk_error *error);

#endif
