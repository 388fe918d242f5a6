/* Compiling and validating with more say than valkor/schema.h gives: for projects and the tools. */
#ifndef VLK_SCHEMA_HOOKS_H
#define VLK_SCHEMA_HOOKS_H

#include "schema/fit.h"
#include "unicode/suggest.h"

typedef struct vlk__compile_hooks {
    /* Reads an imported file into the empty buffer, in place of the file system. May be NULL. */
    bool (*read)(void *context, const char *path, vlk_buffer *text, vlk_error *error);
    void *context;
    const char *const *ignore; /* the warnings not to give about imported files */
    bool is_imported;          /* so the source needs no :Root: */
} vlk__compile_hooks;

vlk_schema *vlk__schema_compile(const vlk_doc *source, const vlk_options *options,
                                const vlk__compile_hooks *hooks, vlk_log *log);

/* Where a shared id stands outside the document. */
typedef struct vlk__foreign_id {
    const char *file; /* NULL if nowhere */
    uint32_t line;
    bool is_possible; /* a file that cannot be parsed holds this text */
} vlk__foreign_id;

/* Any of the functions may be NULL. */
typedef struct vlk__validate_hooks {
    void *context;
    /* Gets each id, reference and path that fits its type, and each colour, in reading order.
     * It is then up to this to notice that a shared id repeats. */
    void (*visit)(void *context, const vlk__schema_type *type, const vlk__subject *subject);
    /* Without this, references to a shared kind are not checked. */
    vlk__foreign_id (*find)(void *context, vlk_text kind, vlk_text id);
    /* Offers the ids that come near. Returns whether the kind has any. */
    bool (*suggest)(void *context, vlk_text kind, vlk_text id, vlk__suggestion *nearest);
    bool is_copy;     /* of a file that `find` knows, so its ids may stand there too */
    bool types_only;  /* what ids, references and paths name is not looked for */
    bool counts_only; /* findings are added to the log's counts, and not put into words */
} vlk__validate_hooks;

/* As vlk_validate, against any type of the schema, or its root for NULL. Lack of memory gives
 * VLK_ERROR_MEMORY, and a finding VLK_ERROR_CONTENT. */
vlk_code vlk__validate(vlk_value value, const vlk_schema *schema, const vlk__schema_type *type,
                       const vlk_validate_options *options, const vlk__validate_hooks *hooks,
                       vlk_log *log);

/* The file that a path in a document names, with a NUL after it. `folder` is the document's. */
bool vlk__asset_path(const vlk__schema_type *type, vlk_text folder, vlk_text given,
                     vlk_buffer *path);
/* What to write in place of a path that is not portable, or else NULL. */
const char *vlk__asset_path_advice(vlk_text given);

#endif
