/* Which schema each listed file is checked against. Each is compiled once, before threads start. */
#ifndef VLK_TOOLS_PROJECT_SCHEMAS_H
#define VLK_TOOLS_PROJECT_SCHEMAS_H

#include "tools/project/files.h"

#include <valkor/schema.h>

/* A zeroed one has none. */
typedef struct schema_set {
    vlk__map by_real_path;
    struct loaded_schema *loaded;
} schema_set;

/* A schema's mistakes are reported once, as trouble, and it is NULL from then on. `ignored` are the
 * warnings not to give about it. */
const vlk_schema *schemas_load(schema_set *set, const char *path, const char *const *ignored,
                               tool_output *output);
/* Loads those of every project in the list, whether or not a file needs them. */
void schemas_load_mapped(schema_set *set, const file_list *list, tool_output *output);
void schemas_free(schema_set *set);

/* `chosen` if that is not NULL, or else what the file's project maps it to. A schema in the set is
 * not checked against any. Threads may ask at once. */
const vlk_schema *schemas_for_file(const schema_set *set, const listed_file *file,
                                   const vlk_schema *chosen);

#endif
