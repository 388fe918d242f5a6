/* vlk_read_layers: a base and its patches, from their files. */
#include "base/message.h"
#include "tree/doc.h"

#include <valkor/patch.h>

vlk_doc *vlk_read_layers(const char *base, const char *const *patches, size_t count,
                         const vlk_options *options, vlk_log *overlaps, vlk_error *error)
{
    if (count > 0 && !patches) {
        vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "the list of patches is NULL");
        return NULL;
    }
    vlk_options for_patch = options ? *options : (vlk_options){0};
    size_t depth = vlk__depth_limit(for_patch.max_depth);
    for_patch.max_depth = depth < SIZE_MAX - VLK_PATCH_DEPTH ? depth + VLK_PATCH_DEPTH : depth;
    for_patch.name = NULL;
    for_patch.style = VLK_STYLE_DEFAULT;
    vlk_doc *doc = vlk_read_file(base, options, error);
    for (size_t i = 0; doc && i < count; i++) {
        vlk_doc *patch = vlk_read_file(patches[i], &for_patch, error);
        if (!patch || !vlk_add_layer(doc, patch, overlaps, error)) {
            vlk_doc_free(doc);
            doc = NULL;
        }
        vlk_doc_free(patch);
    }
    return doc;
}
