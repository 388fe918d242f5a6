/* A quick proof that a file's shared ids and references are in order, from seeded 62-bit digests.
 * Beside an index, this halves what a project adds to the time of checking its files; an index is
 * needed only to put a mistake into words. */
#ifndef VLK_PROJECT_ID_DIGESTS_H
#define VLK_PROJECT_ID_DIGESTS_H

#include "project/mentions.h"

/* Start from a zeroed one, and free both buffers. */
typedef struct vlk__id_digests {
    vlk_buffer words;
    size_t definitions;
    vlk_buffer texts; /* of those, so that a suggestion needs no file to be read again */
} vlk__id_digests;

/* Validates a document by itself, and only counts its findings; with NULL for `options`,
 * those about types. All files of a project take the same
 * seed. Returns false when memory runs out. */
bool vlk__digest_ids(vlk__id_digests *digests, uint64_t seed, vlk_value root,
                     const vlk_schema *schema, const vlk_validate_options *options,
                     vlk_log *counts);

/* Fills the empty list with the file's ids, which have no Values there. It holds as long as the
 * digests and the schema do. Returns false when memory runs out. */
bool vlk__list_digested_ids(const vlk__id_digests *digests, vlk__mentions *list);

/* Start from a zeroed one, and free `slots`. */
typedef struct vlk__id_digest_set {
    vlk_buffer slots;
} vlk__id_digest_set;

/* Makes room for the definitions of all files. Returns false when memory runs out. */
bool vlk__id_digest_set_start(vlk__id_digest_set *set, size_t definitions);
void vlk__id_digest_set_add(vlk__id_digest_set *set, const vlk__id_digests *file);

enum {
    VLK_IDS_DANGLE = 1,
    VLK_IDS_REPEAT = 2
};
/* For a file that was added: those of the two bits that apply. */
unsigned vlk__id_digest_faults(const vlk__id_digest_set *set, const vlk__id_digests *file);

#endif
