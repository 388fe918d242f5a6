/* One run of vlk_validate.
 *
 * The first walk only counts findings and gathers ids. If there are findings, a second walk logs
 * them: by then every id is known, so that dangling references too come in reading order. */
#ifndef VLK_SCHEMA_VALIDATOR_H
#define VLK_SCHEMA_VALIDATOR_H

#include "check/ignore.h"
#include "schema/hooks.h"

typedef struct vlk__id_table {
    uint64_t seed;
    vlk_buffer declared, references;
    uint32_t *slots;
    size_t mask;
    vlk_value *holders; /* the first with each id; NULL if there is nothing to report */
    size_t offers;
} vlk__id_table;

typedef struct vlk__validator {
    const vlk_schema *schema;
    vlk_validate_options options;
    vlk__validate_hooks hooks;
    vlk_log *log;
    bool reporting;
    size_t levels_left;
    size_t found[2]; /* by severity, in the first walk */
    size_t room[2];  /* by severity, in the second */

    vlk__schema_arena arena; /* its map says of each path whether the file exists */
    vlk__id_table ids;
    vlk__ignore_comments ignore_comments;
    vlk_text folder; /* of the document */
    vlk_buffer path;
} vlk__validator;

/* Counts a finding, and returns whether to log it. */
static inline bool vlk__count_finding(vlk__validator *validator, vlk_severity severity)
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

static inline void vlk__visit_subject(const vlk__validator *validator, const vlk__schema_type *type,
                                      vlk_value value, bool is_key)
{
    if (VLK_UNLIKELY(validator->hooks.visit != NULL) && !validator->reporting)
        validator->hooks.visit(validator->hooks.context, type, &(vlk__subject){value, is_key});
}

/* ---- validate.c and validate_parsed.c, which hand Values to each other ---- */

void vlk__validate_value(vlk__validator *validator, const vlk__schema_type *type, vlk_value value);
/* The same, with shortcuts for the first walk over what has not been edited since it was parsed. */
void vlk__validate_quickly(vlk__validator *validator, const vlk__schema_type *type,
                           vlk_value value);

/* The type of the Value of a key that the record does not list, or NULL. `tagged` is the union that
 * the record is a case of, or NULL. */
const vlk__schema_type *vlk__validate_unlisted_key(vlk__validator *validator,
                                                   const vlk__schema_type *record,
                                                   const vlk__schema_type *tagged, vlk_value pair);

/* ---- messages.c: each counts or logs one kind of finding ---- */

/* `code` is one that vlk__schema_fit gives. */
void vlk__schema_report_mismatch(vlk__validator *validator, const vlk__schema_type *type,
                                 const vlk__subject *subject, vlk_code code);
void vlk__schema_report_no_branch(vlk__validator *validator, const vlk__schema_type *either,
                                  const vlk__subject *subject);
void vlk__schema_report_count(vlk__validator *validator, const vlk__schema_type *type,
                              vlk_value value);
void vlk__schema_report_unknown_key(vlk__validator *validator, const vlk__schema_type *record,
                                    vlk_value pair);
void vlk__schema_report_missing_keys(vlk__validator *validator, const vlk__schema_type *record,
                                     vlk_value pairs);
/* The tag is missing, or names no case. `closest` may be NULL. */
void vlk__schema_report_tag(vlk__validator *validator, const vlk__schema_type *tagged,
                            vlk_value pairs, const vlk__schema_member *closest);
void vlk__schema_report_deprecated(vlk__validator *validator, const vlk__schema_type *type,
                                   vlk_value value);
void vlk__schema_report_depth(vlk__validator *validator, vlk_value value);

/* ---- unique.c ---- */

/* Takes each element in turn. */
void vlk__validate_unique(vlk__validator *validator, const vlk__schema_type *list, vlk_value array,
                          size_t index);

/* ---- ids.c and assets.c: each takes a subject that fits its type ---- */

void vlk__validate_id(vlk__validator *validator, const vlk__schema_type *type,
                      const vlk__subject *subject);
/* The first walk only records the id or the reference. */
void vlk__list_id(vlk__validator *validator, const vlk__schema_type *type, vlk_text text);
/* Between the walks: counts the ids that are repeated and the references that dangle. */
void vlk__resolve_ids(vlk__validator *validator);
void vlk__validate_asset(vlk__validator *validator, const vlk__schema_type *type,
                         const vlk__subject *subject);

#endif
