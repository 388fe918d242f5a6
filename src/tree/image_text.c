/* The text of numbers and blobs, which a .vlkb file does not hold.
 *
 * A text that is handed out must live as long as the document, and printing them all up front would
 * cost more than parsing. So each is printed when first asked for, and cached. This is the one
 * place where reading a document changes it, and it has to be safe for many threads.
 *
 * The cache is a radix tree over the Values' positions. Its nodes never move, so a text that is
 * there is found without a lock. Adding one takes the lock, as it calls the document's allocator.
 */
#include "base/message.h"
#include "os/wait.h"
#include "tree/blob.h"
#include "tree/image_number.h"
#include "tree/node.h"

typedef struct cached_text {
    uint32_t size;
    char data[];
} cached_text;

enum {
    CACHE_NODE_BITS = 5,
    CACHE_NODE_SLOTS = 1 << CACHE_NODE_BITS
};

/* Where the cache keeps the text of `scalar`, or NULL if a node on the way is missing. With
 * `grows`, which needs the lock, such nodes are added, and NULL means that memory ran out. */
static void **cache_slot(vlk_doc *doc, uint64_t scalar, bool grows)
{
    /* A Value is aligned to its width, and each width has a tree, so an array fills its nodes. */
    unsigned storage = vlk__image_storage(doc, scalar);
    unsigned width = vlk__number_width(storage == VLK_STORED_BLOB ? VLK_UINT64 : storage);
    void **slot = &doc->image.cached_texts[width];
    unsigned shift = width;
    while ((uint64_t)doc->image.shapes >> shift)
        shift += CACHE_NODE_BITS;
    while (shift > width) {
        void **node = vlk__os_load_shared(slot);
        if (!node) {
            size_t size = CACHE_NODE_SLOTS * sizeof *node;
            node = grows ? vlk__pool_take(&doc->pool, &doc->allocator, size) : NULL;
            if (!node)
                return NULL;
            vlk__os_exchange_shared(slot, memset(node, 0, size));
        }
        shift -= CACHE_NODE_BITS;
        slot = node + (vlk__image_position(scalar) >> shift) % CACHE_NODE_SLOTS;
    }
    return slot;
}

/* Needs the lock. `source` is a printed number, or the bytes of a blob. */
static const cached_text *add_cached_text(vlk_doc *doc, uint64_t scalar, vlk_text source)
{
    void **slot = cache_slot(doc, scalar, true);
    cached_text *text = slot ? vlk__os_load_shared(slot) : NULL;
    if (!slot || text)
        return text;
    bool is_blob = vlk__image_storage(doc, scalar) == VLK_STORED_BLOB;
    size_t size = is_blob ? vlk__blob_text_size(source.size) : source.size;
    text = vlk__pool_take(&doc->pool, &doc->allocator, sizeof *text + size + 1);
    if (!text)
        return NULL;
    if (is_blob)
        vlk__spell_blob(source, text->data);
    else
        memcpy(text->data, source.data, size);
    text->data[size] = '\0';
    text->size = (uint32_t)size;
    vlk__os_exchange_shared(slot, text);
    return text;
}

static vlk_text lasting_text(vlk_doc *doc, uint64_t scalar)
{
    void **slot = cache_slot(doc, scalar, false);
    const cached_text *text = slot ? vlk__os_load_shared(slot) : NULL;
    if (!text) {
        char room[VLK_NUMBER_ROOM];
        unsigned storage = vlk__image_storage(doc, scalar);
        vlk_text source =
            storage == VLK_STORED_BLOB
                ? vlk__image_blob(doc, scalar)
                : (vlk_text){room, vlk__print_stored(storage, vlk__image_bytes(doc, scalar), room)};
        vlk__os_lock(&doc->image.lock);
        text = add_cached_text(doc, scalar, source);
        vlk__os_unlock(&doc->image.lock);
    }
    return text ? (vlk_text){text->data, text->size} : VLK_LITERAL("");
}

/* The text that the file gives for a number that does not print as it was written, or no data. */
static vlk_text find_spelling(const vlk__image *image, uint32_t position, unsigned storage)
{
    for (size_t low = 0, high = (image->text - image->spellings) / VLK_SPELLING_SIZE; low < high;) {
        size_t middle = low + (high - low) / 2;
        const uint8_t *spelling = image->bytes + image->spellings + middle * VLK_SPELLING_SIZE;
        uint32_t number = vlk__le32(spelling + VLK_SPELLING_NUMBER);
        if (number == position && spelling[VLK_SPELLING_STORAGE] == storage)
            return vlk__span_text(image->bytes, spelling + VLK_SPELLING_SPAN);
        if (number < position)
            low = middle + 1;
        else
            high = middle;
    }
    return (vlk_text){NULL, 0};
}

vlk_text vlk__image_text(const vlk_doc *doc, uint64_t scalar, char room[VLK_NUMBER_ROOM])
{
    unsigned storage = vlk__image_storage(doc, scalar);
    const uint8_t *bytes = vlk__image_bytes(doc, scalar);
    if (storage == VLK_STORED_TEXT)
        return vlk__span_text(doc->image.bytes, bytes);
    if (storage == VLK_STORED_WORD)
        return vlk__stored_word(*bytes);
    if (storage != VLK_STORED_BLOB) {
        vlk_text spelling = find_spelling(&doc->image, vlk__image_position(scalar), storage);
        if (spelling.data)
            return spelling;
        if (room)
            return (vlk_text){room, vlk__print_stored(storage, bytes, room)};
    }
    return lasting_text(vlk__handle(doc, scalar).doc, scalar);
}

void vlk__record_text_failure(const vlk_doc *doc)
{
    vlk_doc *writable = vlk__handle(doc, 0).doc;
    vlk__os_lock(&writable->image.lock);
    if (writable->failure.code == VLK_OK)
        vlk__fail_memory(&writable->failure, doc->name);
    vlk__os_unlock(&writable->image.lock);
}
