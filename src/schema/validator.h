/* One run of vlk_validate.
 *
 * The first walk only counts findings and gathers ids. If there is anything to say, a second walk
 * says it: by then every id is known, so that dangling references too come in reading order. */
#ifndef VLK_SCHEMA_VALIDATOR_H
#define VLK_SCHEMA_VALIDATOR_H

#include "schema/match.h"

typedef struct vlk__validator {
    const vlk_schema *schema;
    vlk_validate_options options;
    vlk_log *log;
    bool reporting;
    size_t levels_left;
    size_t found[2]; /* by severity, in the first walk */
    size_t dangling; /* those errors that an id further on may yet take back */
    size_t room[2];  /* by severity, in the second */

    vlk__store store; /* ids by their space, and paths */
    struct vlk__id_record *newest_id;
    size_t offers_left;
    vlk_text folder; /* of the document */
    vlk_buffer path;
} vlk__validator;

/* Counts a finding, and returns whether to log it. */
static inline bool vlk__validator_admits(vlk__validator *validator, vlk_severity severity)
{
    if (!validator->reporting) {
        validator->found[severity]++;
        return false;
    }
    if (validator->room[severity] == 0)
        return false;
    validator->room[severity]--;
    return true;
}

/* ---- objections.c: each counts or logs one kind of finding ---- */

/* `code` is one that vlk__schema_fit gives. */
void vlk__object_to_misfit(vlk__validator *validator, const vlk__schema_type *type,
                           const vlk__subject *subject, vlk_code code);
void vlk__object_to_choice(vlk__validator *validator, const vlk__schema_type *either,
                           const vlk__subject *subject);
void vlk__object_to_count(vlk__validator *validator, const vlk__schema_type *type, vlk_value value);
void vlk__object_to_key(vlk__validator *validator, const vlk__schema_type *record, vlk_value pair);
void vlk__object_to_missing_keys(vlk__validator *validator, const vlk__schema_type *record,
                                 vlk_value pairs);
/* The tag is missing, or names no case. `closest` may be NULL. */
void vlk__object_to_tag(vlk__validator *validator, const vlk__schema_type *tagged, vlk_value pairs,
                        const vlk__schema_member *closest);
void vlk__object_to_deprecated(vlk__validator *validator, const vlk__schema_type *type,
                               vlk_value value);
void vlk__object_to_depth(vlk__validator *validator, vlk_value value);

/* ---- names.c ---- */

/* For a subject that fits an ID, a REFERENCE or a FILE. */
void vlk__validate_name(vlk__validator *validator, const vlk__schema_type *type,
                        const vlk__subject *subject);

#endif
