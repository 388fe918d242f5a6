/* What the project file says about one document. It is read afresh for every use, so that the
 * editor and the command line never disagree. */
#ifndef VLK_TOOLS_LSP_CONFIG_H
#define VLK_TOOLS_LSP_CONFIG_H

#include "tools/project/schemas.h"

typedef struct document_config {
    char *real_path; /* NULL if the document is not a file */
    const tool_project *project;
    const vlk_schema *schema; /* that the document is to satisfy, or NULL */
    bool is_schema;           /* the project names the document itself as one, or one imports it */
    bool is_imported;
    project_set projects;
    schema_set schemas;
    tool_output errors;
} document_config;

/* NULL if the URI names no file, which need not exist yet. The caller frees it. */
char *real_path_of_uri(const char *uri);

void config_load(document_config *config, const char *uri, const char *text);
void config_free(document_config *config);

/* The first thing that is wrong with the project file or the schema, or the empty text. */
vlk_text config_error(const document_config *config);

#endif
