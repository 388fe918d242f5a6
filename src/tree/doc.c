/* Creating and freeing a document, and its settings. */
#include "tree/doc.h"

#include "base/memory.h"
#include "os/os.h"
#include "tree/item.h"
#include "tree/source.h"
#include "tree/typed.h"

#include <string.h>

const char *vlk_version(void)
{
    return VLK_VERSION;
}

size_t vlk__depth_limit(size_t option)
{
    return option ? option : VLK_DEFAULT_MAX_DEPTH;
}

size_t vlk__size_limit(size_t option)
{
    if (option == 0)
        return VLK_DEFAULT_MAX_SIZE;
    return option < VLK_LARGEST_SIZE ? option : VLK_LARGEST_SIZE;
}

static vlk_doc *create_doc(const vlk_options *options, const char *path, vlk_text full_path,
                           size_t text_size, size_t spare)
{
    size_t newlines_size = (text_size / 64 + 1) * sizeof(uint64_t);
    size_t marks_size = (text_size / VLK_MARK_SPACING + 1) * sizeof(vlk__mark);
    size_t name_size = options->name ? strlen(options->name) + 1 : 0;
    size_t path_size = path ? strlen(path) + 1 + full_path.size + 1 : 0;
    size_t strings_size = (name_size + path_size + sizeof(uint32_t) - 1) & ~(sizeof(uint32_t) - 1);
    size_t block_size = sizeof(vlk_doc) + newlines_size + marks_size + strings_size + spare;
    vlk_doc *doc = vlk__allocate(&options->allocator, block_size);
    if (!doc)
        return NULL;

    vlk__zero_few(doc, offsetof(vlk_doc, failure));
    doc->failure.code = VLK_OK;
    doc->allocator = options->allocator;
    doc->block_size = block_size;
    doc->divisors = vlk__decimal_divisors();
    doc->scanner = vlk__best_scanner();
    doc->style = options->style == VLK_STYLE_VARKOR ? VLK_STYLE_VARKOR : VLK_STYLE_STANDARD;
    doc->newlines = (void *)(doc + 1);
    doc->marks = (void *)((char *)doc->newlines + newlines_size);
    char *strings = (char *)doc->marks + marks_size;
    if (path) {
        doc->full_path = memcpy(strings + name_size, full_path.data, full_path.size + 1);
        doc->path = memcpy(strings + name_size + full_path.size + 1, path, strlen(path) + 1);
    }
    doc->name = options->name ? memcpy(strings, options->name, name_size) : doc->path;
    return doc;
}

vlk_doc *vlk__doc_create(const vlk_options *options, const char *path, size_t text_size,
                         size_t spare)
{
    if (!path)
        return create_doc(options, NULL, (vlk_text){NULL, 0}, text_size, spare);
    vlk_buffer full = {.allocator = options->allocator};
    vlk_doc *doc =
        vlk__os_full_path(path, &full)
            ? create_doc(options, path, (vlk_text){full.data, full.size}, text_size, spare)
            : NULL;
    vlk_buffer_free(&full);
    return doc;
}

void vlk__free_saved_files(const vlk_doc *doc, vlk__saved_file *first)
{
    for (vlk__saved_file *next = NULL; first; first = next) {
        next = first->next;
        vlk__release(&doc->allocator, first, sizeof *first + strlen(first->full_path) + 1);
    }
}

vlk_doc *vlk_doc_new(const vlk_options *options)
{
    vlk_doc *doc = vlk__doc_create(options ? options : &(vlk_options){0}, NULL, 0, 0);
    if (!doc || !vlk__reserve_items(doc, 1)) {
        vlk_doc_free(doc);
        return NULL;
    }
    doc->root = vlk__item_ref(doc, vlk__take_item(doc));
    return doc;
}

void vlk_doc_free(vlk_doc *doc)
{
    if (!doc)
        return;
    vlk_allocator allocator = doc->allocator;
    if (doc->layers)
        doc->layers->free_layers(doc);
    if (doc->image.bytes)
        vlk__map_free(&doc->image.promoted, &allocator);
    if (doc->image.block)
        vlk__release(&allocator, doc->image.block, doc->image.block_size);
    if (doc->saved_files)
        vlk__free_saved_files(doc, doc->saved_files);
    vlk__free_items(doc);
    vlk__pool_free(&doc->pool, &allocator);
    if (!doc->words_in_block)
        vlk__release(&allocator, doc->words, doc->word_capacity * sizeof *doc->words);
    if (doc->text_capacity > 0)
        vlk__release(&allocator, doc->text - VLK_PADDING, doc->text_capacity);
    vlk__release(&allocator, doc, doc->block_size);
}

uint64_t vlk__doc_seed(vlk_doc *doc)
{
    if (doc->seed == 0)
        doc->seed = vlk__os_seed() | 1;
    return doc->seed;
}

vlk_style vlk_doc_style(const vlk_doc *doc)
{
    return doc ? doc->style : VLK_STYLE_DEFAULT;
}

const vlk_error *vlk_doc_error(const vlk_doc *doc)
{
    return doc && doc->failure.code != VLK_OK ? &doc->failure : NULL;
}

void vlk_doc_clear_error(vlk_doc *doc)
{
    if (doc)
        doc->failure.code = VLK_OK;
}
