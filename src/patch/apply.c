/* Applies a patch, plainly or as a layer. */
#include "patch/patcher.h"
#include "tree/edit.h"

#include <valkor/patch.h>

static bool run_both_passes(vlk__patcher *p)
{
    p->finder = vlk__start_finder(&p->doc->allocator);
    if (p->is_layer)
        p->finder.seed = vlk__layers_of(p->doc)->seed;
    p->targets.allocator = p->doc->allocator;
    p->orders.doc = p->doc;
    bool done = vlk__find_targets(p) && vlk__edit_targets(p);
    vlk__drop_orders(&p->orders);
    vlk__end_finder(&p->finder);
    vlk_buffer_free(&p->targets);
    return done;
}

static bool patch_document(vlk__patcher *p, const vlk_doc *patch)
{
    vlk_doc *doc = p->doc;
    if (!vlk_valid(p->top) || !patch || patch == doc)
        return vlk__fail(p->error, VLK_ERROR_ARGUMENT, NULL,
                         "a patch needs a valid handle to apply to, in another document");
    if (doc->image.bytes && !doc->image.block)
        return vlk__fail(p->error, VLK_ERROR_ARGUMENT, doc->name,
                         "a document that was opened in place cannot be edited; use vlk_read");
    if (!vlk__read_patch_steps(patch, &p->steps, p->error))
        return false;
    vlk__layer *layer = p->is_layer ? vlk__open_layer(doc, patch->name) : NULL;
    if (p->is_layer && !layer)
        return vlk__patcher_lacks_memory(p);
    /* The document remembers only its first failure, and the caller is told of this one. */
    vlk_error earlier = {0};
    if (doc->failure.code != VLK_OK)
        earlier = doc->failure;
    doc->failure.code = VLK_OK;
    bool done = run_both_passes(p);
    doc->failure = earlier;
    if (!done && p->has_edited)
        vlk__edit_failed(vlk_root(doc), VLK_ERROR_CONTENT, "a patch failed half way");
    if (layer && done)
        layer->is_in_force = true;
    else if (layer)
        vlk__discard_layer(doc);
    return done && vlk__succeed(p->error);
}

bool vlk_apply_patch(vlk_value target, const vlk_doc *patch, vlk_error *error)
{
    vlk__patcher p = {.doc = target.doc, .top = target, .error = error};
    return patch_document(&p, patch);
}

bool vlk_add_layer(vlk_doc *doc, const vlk_doc *patch, vlk_log *overlaps, vlk_error *error)
{
    vlk__patcher p = {
        .doc = doc, .top = vlk_root(doc), .is_layer = true, .overlaps = overlaps, .error = error};
    return patch_document(&p, patch);
}
