/* The file and position that supplied a Value. That is the text which the document was read from,
 * unless the document has layers. The tree knows those only through the functions here, so that a
 * program without layers links none of their code. */
#ifndef VLK_TREE_SOURCE_H
#define VLK_TREE_SOURCE_H

#include <valkor/valkor.h>

typedef struct vlk__source {
    const char *file; /* may be NULL; the same pointer for all that one file supplied */
    vlk_position position;
} vlk__source;

typedef struct vlk__layer_hooks {
    /* Returns false if the base supplied the Value, or its key. The ref is resolved. */
    bool (*find_source)(const vlk_doc *doc, uint64_t ref, bool at_key, vlk__source *source);
    void (*free_layers)(vlk_doc *doc);
} vlk__layer_hooks;

/* The Value may be invalid. */
vlk__source vlk__source_of(vlk_value value, bool at_key);

#endif
