/* The steps of a selecting path: reading them, testing a Value against one, and writing them. */
#ifndef VLK_SELECT_SELECTOR_H
#define VLK_SELECT_SELECTOR_H

#include "tree/path.h"

typedef enum vlk__selector_kind {
    VLK_SELECTOR_END,
    VLK_SELECTOR_STEP,   /* a key or an index, as in any path */
    VLK_SELECTOR_ALL,    /* [*] */
    VLK_SELECTOR_FILTER, /* [Id=sword] */
    VLK_SELECTOR_INVALID
} vlk__selector_kind;

/* Its texts point into the path. */
typedef struct vlk__selector {
    vlk__selector_kind kind;
    vlk_text spelling;
    vlk__step step;
    vlk_text field;  /* of a filter: the path before the `=`, which may be empty */
    vlk_text wanted; /* what follows the `=`, without its quotes but with its escapes */
    char quote;      /* around that, or NUL */
} vlk__selector;

/* The reader comes from vlk__read_path. It must not be used again after an invalid step. */
vlk__selector vlk__next_selector(vlk__path_reader *reader);
/* Fails with VLK_ERROR_ARGUMENT, and says which step is wrong. */
bool vlk__check_selecting_path(vlk_text path, vlk_error *error);
/* Returns the last step of a valid path, and leaves the rest in `path`. The root has none. */
vlk__selector vlk__take_last_selector(vlk_text *path);

/* The Value that a filter looks at in this child, or 0. */
uint64_t vlk__filtered_field(const vlk__selector *filter, const vlk_doc *doc, uint64_t child);
/* Whether a filter chooses this child. */
bool vlk__filter_accepts(const vlk__selector *filter, const vlk_doc *doc, uint64_t child);

/* These return false when memory runs out. The first appends `.Key`, without the dot if `out` is
 * empty. The second appends the `[Key=id]` that chooses the children whose Pair `key` is the
 * TrueValue `id`. Both quote whatever needs it. */
bool vlk__append_key_selector(vlk_buffer *out, vlk_text key);
bool vlk__append_filter(vlk_buffer *out, vlk_text key, vlk_value id);

#endif
