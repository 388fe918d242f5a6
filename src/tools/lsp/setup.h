/* What the project file says about one document. It is read afresh for every use, so that the
 * editor and the command line never disagree. */
#ifndef VLK_TOOLS_LSP_SETUP_H
#define VLK_TOOLS_LSP_SETUP_H

#include "tools/project/schemas.h"

typedef struct document_setup {
    char *real_path; /* NULL if the document is not a file */
    const tool_project *project;
    const vlk_schema *schema; /* that the document is to satisfy, or NULL */
    bool is_schema;           /* the project names the document itself as one */
    project_set projects;
    schema_set schemas;
    tool_output complaints;
} document_setup;

void setup_load(document_setup *setup, const char *uri);
void setup_free(document_setup *setup);

/* The first thing that is wrong with the project file or the schema, or the empty text. */
vlk_text setup_complaint(const document_setup *setup);

#endif
