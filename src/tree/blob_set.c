/* vlk_set_blob, in a file of its own so that a program that only reads links no editing code. */
#include "base/memory.h"
#include "tree/blob.h"
#include "tree/edit.h"

bool vlk_set_blob(vlk_value value, const void *bytes, size_t size)
{
    if (!vlk__edit_begin_as(&value, VLK_KIND_BARE))
        return false;
    if (!bytes && size > 0)
        return vlk__edit_failed(value, VLK_ERROR_ARGUMENT, "the blob is NULL");
    if (size >= VLK_LARGEST_SIZE / 4 * 3)
        return vlk__edit_failed(value, VLK_ERROR_TOO_LARGE, "the blob is 1.5 GiB or more");
    size_t text_size = vlk__blob_text_size(size);
    char *text = vlk__allocate(&value.doc->allocator, text_size);
    if (!text)
        return vlk__edit_lacks_memory(value);
    vlk__spell_blob((vlk_text){bytes, size}, text);
    bool done = vlk_set_text(value, (vlk_text){text, text_size});
    vlk__release(&value.doc->allocator, text, text_size);
    return done;
}
