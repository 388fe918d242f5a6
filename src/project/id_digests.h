/* A quick proof that a file's shared ids and references are in order, from seeded 62-bit digests.
 * Beside an index, this halves what a project adds to the time of checking its files; an index is
 * needed only to put a mistake into words. */
#ifndef VLK_PROJECT_ID_DIGESTS_H
#define VLK_PROJECT_ID_DIGESTS_H

#include <valkor/schema.h>

/* Start from a zeroed one, and free `words`. */
typedef struct vlk__id_digests {
    vlk_buffer words;
    size_t definitions;
} vlk__id_digests;

/* Validates a document by itself, and only counts its findings; with NULL for `options`,
 * those about types. All files of a project take the same
 * seed. Returns false when memory runs out. */
bool vlk__digest_ids(vlk__id_digests *digests, uint64_t seed, vlk_value root,
                     const vlk_schema *schema, const vlk_validate_options *options,
                     vlk_log *counts);

/* Start from a zeroed one, and free `slots`. */
typedef struct vlk__id_digest_set {
    vlk_buffer slots;
} vlk__id_digest_set;

/* Makes room for the definitions of all files. Returns false when memory runs out. */
bool vlk__id_digest_set_start(vlk__id_digest_set *set, size_t definitions);
void vlk__id_digest_set_add(vlk__id_digest_set *set, const vlk__id_digests *file);
/* For a file that was added: whether none of its ids repeats, and none of its references dangles.
 */
bool vlk__id_digests_resolve(const vlk__id_digest_set *set, const vlk__id_digests *file);

#endif
