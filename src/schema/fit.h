/* Whether a TrueValue fits a type, and which branch of a union a Value belongs to. Nothing here
 * logs, allocates or looks deeper than a Value's own children. */
#ifndef VLK_SCHEMA_FIT_H
#define VLK_SCHEMA_FIT_H

#include "schema/types.h"

/* A Value, or the key of one. */
typedef struct vlk__subject {
    vlk_value value;
    bool is_key;
} vlk__subject;

static inline vlk_text vlk__subject_text(const vlk__subject *subject)
{
    return subject->is_key ? vlk_name(subject->value) : vlk_get_text(subject->value);
}

/* A character has one to four bytes, so the size mostly shows that a text's length fits. */
static inline bool vlk__size_settles_length(const vlk__schema_type *type, size_t size)
{
    return size <= type->longest && (size + 3) / 4 >= type->shortest;
}

static inline bool vlk__breaks_pattern(const vlk__schema_type *type, const vlk__subject *subject)
{
    return type->pattern && !vlk__pattern_matches(type->pattern, vlk__subject_text(subject));
}

/* For a scalar type. The faults are VLK_ERROR_FORM, _TYPE, _RANGE, and _CONTENT for a word or an
 * extension that is not listed, or for text that breaks the pattern. What an id, a reference or a
 * path names is not looked for. */
vlk_code vlk__schema_fit(const vlk_schema *schema, const vlk__schema_type *type,
                         const vlk__subject *subject);

/* For a file type: VLK_OK, or VLK_ERROR_CONTENT. */
vlk_code vlk__schema_fit_extension(const vlk__schema_type *type, vlk_text path);

/* The member whose name `name` is probably a misspelling of, or NULL. */
const vlk__schema_member *vlk__schema_nearest(const vlk__schema_type *type, vlk_text name);

/* The branch of an EITHER that fits or else comes closest; NULL if none stands out. */
const vlk__schema_type *vlk__schema_choose(const vlk_schema *schema, const vlk__schema_type *either,
                                           const vlk__subject *subject);

/* The case of a TAGGED that a PairArray names, or NULL. */
const vlk__schema_member *vlk__schema_named_case(const vlk_schema *schema,
                                                 const vlk__schema_type *tagged, vlk_value pairs);
/* Failing that, the one that its tag or its keys come closest to, or NULL. */
const vlk__schema_member *vlk__schema_closest_case(const vlk_schema *schema,
                                                   const vlk__schema_type *tagged, vlk_value pairs);
/* A Pair whose key is probably a misspelling of that of the tag, or an invalid handle. */
vlk_value vlk__schema_misspelled_tag(const vlk__schema_type *tagged, vlk_value pairs);

#endif
