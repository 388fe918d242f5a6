/* Applies a patch in one transaction, plainly or as a layer. */
#include "patch/patcher.h"
#include "tree/change.h"
#include "undo/atomic.h"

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

static void reverse_layer(vlk_doc *doc, void *context)
{
    (void)doc;
    vlk__layer *layer = context;
    layer->is_in_force = !layer->is_in_force;
}

/* A program that tries mods and rolls them back must not grow. */
static void release_undone_layer(vlk_doc *doc, void *context)
{
    const vlk__layer *layer = context;
    if (!layer->is_in_force && layer == vlk__layers_of(doc)->last)
        vlk__discard_layer(doc);
}

static bool run_as_layer(vlk__patcher *p)
{
    static const vlk__custom_change adding = {reverse_layer, release_undone_layer};
    vlk__layer *layer = vlk__open_layer(p->doc, p->steps.doc->name);
    if (!layer)
        return vlk__patcher_lacks_memory(p);
    if (!run_both_passes(p) || !(vlk__reserve_changes(p->doc, 1) || vlk__patcher_lacks_memory(p))) {
        vlk__discard_layer(p->doc);
        return false;
    }
    layer->is_in_force = true;
    vlk__record_custom(p->doc, &adding, layer, sizeof *layer);
    return true;
}

static bool patch_document(vlk__patcher *p, const vlk_doc *patch)
{
    vlk_doc *doc = p->doc;
    if (!vlk_valid(p->top) || !patch || patch == doc)
        return vlk__fail(p->error, VLK_ERROR_ARGUMENT, NULL,
                         "a patch needs a valid handle to apply to, in another document");
    if (doc->image.is_borrowed)
        return vlk__fail(p->error, VLK_ERROR_ARGUMENT, doc->name,
                         "a document that was opened in place cannot be edited; use vlk_read");
    if (!vlk__read_patch_steps(patch, &p->steps, p->error))
        return false;
    /* The document remembers only its first failure, and the caller is told of this one. */
    vlk_error earlier = {0};
    if (doc->failure.code != VLK_OK)
        earlier = doc->failure;
    doc->failure.code = VLK_OK;
    bool done = vlk__begin_atomic(doc)
                    ? vlk__end_atomic(doc, p->is_layer ? run_as_layer(p) : run_both_passes(p))
                    : vlk__patcher_lacks_memory(p);
    doc->failure = earlier;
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
