/* The steps of verifying an image, and the memory that they share. */
#include "binary/verifier.h"

#include "base/memory.h"

enum {
    SHAPES_ON_STACK = 64
};

bool vlk__verify_image(const vlk_doc *doc, const vlk_options *options, bool checks_unused,
                       vlk__refusal *refusal)
{
    const vlk__image *image = &doc->image;
    vlk__shape_summary few[SHAPES_ON_STACK];
    size_t count = image->shape_count;
    vlk__verifier v = {.bytes = image->bytes,
                       .image = image,
                       .scanner = doc->scanner,
                       .summaries = few,
                       .max_depth = vlk__depth_limit(options->max_depth),
                       .max_size = vlk__size_limit(options->max_size),
                       .most_unchecked =
                           checks_unused ? VLK_LARGEST_PLAIN_SHAPE : VLK_LARGEST_SCANNED_SHAPE,
                       .refusal = refusal};
    if (count > SHAPES_ON_STACK) {
        bool fits = count <= SIZE_MAX / sizeof *few;
        v.summaries = fits ? vlk__allocate(&doc->allocator, count * sizeof *few) : NULL;
        if (!v.summaries)
            return vlk__refuse(refusal, VLK_ERROR_MEMORY, "out of memory");
    }
    bool is_valid = vlk__verify_shapes(&v) && vlk__verify_texts(&v) && vlk__verify_keys_size(&v) &&
                    (!v.has_indexes || vlk__verify_indexes(&v));
    if (v.summaries != few)
        vlk__release(&doc->allocator, v.summaries, count * sizeof *few);
    return is_valid;
}
