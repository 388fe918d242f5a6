/* Valkor projects: the ids that schemas share between files. docs/projects.md describes them.
 *
 * The conventions of valkor.h hold here too. */
#ifndef VALKOR_PROJECT_H
#define VALKOR_PROJECT_H

#include "schema.h"

#ifdef __cplusplus
extern "C" {
#endif

/* An index of which files have, and which refer to, each id of the kinds under :Shared:. It keeps
 * nothing of documents or schemas. Many threads may ask it at once, while none changes it. */
typedef struct vlk_project vlk_project;

/* Of the options, only the allocator counts. NULL when memory runs out. */
VLK_API vlk_project *vlk_project_new(const vlk_options *options);
VLK_API void vlk_project_free(vlk_project *project);

/* Records the ids and references of a file, in place of any under that name. The time does not
 * depend on the other files. Mistakes in the file are no failure; a failure changes nothing. */
VLK_API bool vlk_project_add(vlk_project *project, const char *file, vlk_value root,
                             const vlk_schema *schema, vlk_error *error);
VLK_API void vlk_project_remove(vlk_project *project, const char *file);

/* As vlk_validate, and holds shared ids and references against all files but `file`, for which
 * `root` stands. With NULL for `file`, only references are held against the project. */
VLK_API bool vlk_project_validate(const vlk_project *project, const char *file, vlk_value root,
                                  const vlk_schema *schema, const vlk_validate_options *options,
                                  vlk_log *log);

/* Visits each file that has this id, with its line or 0, and then each file that refers to it.
 * Returns how often the id is defined. `visit` may be NULL. */
typedef void vlk_project_visit(void *context, const char *file, bool is_definition, uint32_t line);
VLK_API size_t vlk_project_find(const vlk_project *project, const char *kind, vlk_text id,
                                vlk_project_visit *visit, void *context);

/* Renames an id, and every reference to it, within one document. It fails if the document has the
 * new id already, if the new one would not fit the schema, or if a mistake in the document may hide
 * a reference. Then the document is not to be saved: if it was changed, vlk_doc_error is set. */
VLK_API bool vlk_rename_id(vlk_value root, const vlk_schema *schema, const char *kind,
                           vlk_text old_id, vlk_text new_id, vlk_error *error);

#ifdef __cplusplus
}
#endif

#endif
