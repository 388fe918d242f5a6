/* What the parts of applying a patch share. It takes two passes. The first finds what every step
 * names in the document as it is (targets.c), so that no step shifts the indices of another. The
 * second makes the edits in order (edits.c), within a transaction (apply.c). */
#ifndef VLK_PATCH_PATCHER_H
#define VLK_PATCH_PATCHER_H

#include "base/message.h"
#include "patch/finder.h"
#include "patch/format.h"
#include "patch/layer_records.h"
#include "patch/new_order.h"

/* One edit. A step with `[*]` makes several. Handles that play no part have a ref of 0. */
typedef struct vlk__patch_target {
    size_t step;
    vlk_value value;     /* for :Add:, the element that has the id already */
    vlk_value container; /* that receives a new or moved Value */
    vlk_value anchor;
    vlk_text key; /* for :Add:, the last selector of the path, as it is spelled */
} vlk__patch_target;

typedef struct vlk__patcher {
    vlk_doc *doc;
    vlk_value top;
    vlk_value steps;
    vlk__patch_step step; /* the one at hand */
    vlk_buffer targets;
    vlk__finder finder;
    vlk__new_orders orders;
    bool is_layer;
    vlk_log *overlaps; /* may be NULL */
    vlk_error *error;
} vlk__patcher;

/* All of these return false after filling the error. */
bool vlk__find_targets(vlk__patcher *p);
bool vlk__edit_targets(vlk__patcher *p);

/* ---- overlaps.c: what a layer does beyond a plain patch. For that, these do nothing ---- */

/* Warns of what earlier layers set in a Value that the step at hand replaces or removes. */
bool vlk__warn_of_overlaps(vlk__patcher *p, vlk_value value, vlk_value replacement);
void vlk__warn_of_overlap(const vlk__patcher *p, vlk_value value, const vlk__layer_record *earlier,
                          const char *verb, const char *hint);
/* Records that a Value, and all within it, came from its twin in the patch. */
bool vlk__record_supplied(vlk__patcher *p, vlk_value value, vlk_value twin);
bool vlk__record_key(vlk__patcher *p, vlk_value value, vlk_value in_patch);

static inline bool vlk__patcher_lacks_memory(const vlk__patcher *p)
{
    return vlk__fail_memory(p->error, p->steps.doc->name);
}

#endif
