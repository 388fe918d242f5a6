/* Valkor schemas: checking what a document holds. docs/schemas.md describes how they are written.
 *
 * The conventions of valkor.h hold here too. */
#ifndef VALKOR_SCHEMA_H
#define VALKOR_SCHEMA_H

#include "valkor.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The newest version of the schema syntax that this library reads, and the one that it writes. */
#define VLK_SCHEMA_VERSION 1

/* A compiled schema. It never changes, so any number of threads may validate with one. */
typedef struct vlk_schema vlk_schema;

/* These log every mistake at its position in the schema, and then return NULL. The schema keeps
 * nothing of `source`. Folders and imports that it names start from the folder of the document's
 * name, and imports are read from disk. */
VLK_API vlk_schema *vlk_schema_compile(const vlk_doc *source, const vlk_options *options,
                                       vlk_log *log);
VLK_API vlk_schema *vlk_schema_read_file(const char *path, const vlk_options *options,
                                         vlk_log *log);
VLK_API void vlk_schema_free(vlk_schema *schema);

typedef struct vlk_validate_options {
    vlk_allocator allocator; /* for the ids and paths that are met on the way */
    size_t max_findings; /* 100 by default; one more finding then says that the rest is left out */
    size_t max_depth;    /* each level takes up to 200 bytes of stack */
    /* Asked once for each path, in place of the file system: for assets in an archive. */
    bool (*file_exists)(void *context, const char *path);
    void *context;
    const char *const *ignore; /* as in vlk_check_options */
    void *reserved[5];
} vlk_validate_options;

/* Logs where `value` departs from the schema's root type, in reading order, and returns whether
 * there was no error. Ids and references are those within `value`; references to a kind under
 * :Shared: are left to vlk_project_validate. */
VLK_API bool vlk_validate(vlk_value value, const vlk_schema *schema,
                          const vlk_validate_options *options, vlk_log *log);

/* The source of a schema that these Values satisfy, to be saved or compiled; or NULL. The options
 * are those of the new document. */
VLK_API vlk_doc *vlk_schema_infer(const vlk_value *values, size_t count, const vlk_options *options,
                                  vlk_error *error);

/* The source of a schema for the files that load as `table`; or NULL, after logging why. It covers
 * the types that are registered by now, and uses the binder's allocator. See valkor/bind.h. */
struct vlk_binder;
struct vlk_table;
VLK_API vlk_doc *vlk_schema_export(struct vlk_binder *binder, const struct vlk_table *table,
                                   vlk_log *log);

#ifdef __cplusplus
}
#endif

#endif
