/* Reads any bytes as a .vlkb file, with the size and the checksum put right so that the structure
 * is what gets tested. Whatever is accepted must be a sound tree, and so must the binary form of
 * any valid text. */
#include "binary/binary.h"
#include "binary/comparison.h"
#include "tree/image_format.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require_no(const char *fault)
{
    if (fault) {
        (void)fprintf(stderr, "%s\n", fault);
        abort();
    }
}

static void try_file(const void *file, size_t size, const vlk_doc *original)
{
    /* Shallow, since comparing the paths of all Values takes time in the square of the depth. */
    const vlk_options options = {.max_depth = 32};
    vlk_doc *opened = vlk_open(file, size, VLK_VERIFIED, &options, NULL);
    vlk_doc *edited = vlk_read(file, size, &options, NULL);
    require_no(!opened != !edited || (original && !opened) ? "the file was refused" : NULL);
    if (opened) {
        require_no(binary_doc_fault(opened));
        require_no(original ? first_difference(vlk_root(original), vlk_root(opened)) : NULL);
        vlk_value root = vlk_root(edited);
        /* Promotes the way to the last Value, and changes nothing that is compared. */
        vlk_value last = root;
        while (vlk_size(last) > 0)
            last = vlk_at(last, vlk_size(last) - 1);
        vlk_doc_set_style(edited, VLK_STYLE_STANDARD);
        require_no(vlk_set_comment(last, VLK_COMMENT_ABOVE, "x") ? NULL : "an edit failed");
        require_no(first_difference(root, vlk_root(opened)));
    }
    vlk_doc_free(opened);
    vlk_doc_free(edited);
}

static void try_text(const uint8_t *data, size_t size)
{
    vlk_doc *doc = vlk_read(data, size, &(vlk_options){.max_depth = 32}, NULL);
    vlk_buffer file = {0};
    if (doc) {
        vlk_write(doc, &file, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL);
        try_file(file.data, file.size, doc);
    }
    vlk_buffer_free(&file);
    vlk_doc_free(doc);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (!vlk__is_binary((vlk_text){(const char *)data, size}) ||
        size < VLK_HEADER_SIZE + VLK_CHECKSUM_SIZE) {
        try_text(data, size);
        return 0;
    }
    uint8_t *file = malloc(size);
    if (!file)
        return 0;
    memcpy(file, data, size);
    vlk__store_le(file + VLK_MAGIC_SIZE + (size_t)4 * VLK_HEADER_FILE_SIZE, size, 4);
    mend_checksum(file, size);
    try_file(file, size, NULL);
    free(file);
    return 0;
}
