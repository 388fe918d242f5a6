/* The text of numbers and blobs, which an image does not hold.
 *
 * A text that is handed out must live as long as the document, and making them all up front would
 * cost more than parsing. So each is made when first asked for, and kept. This is the one place
 * where looking at a document changes it, and a lock keeps that safe for many threads. */
#include "base/memory.h"
#include "base/message.h"
#include "hash/hash.h"
#include "tree/blob.h"
#include "tree/image_number.h"
#include "tree/node.h"

typedef struct vlk__cached_text {
    char *data;
    uint32_t size;
    uint32_t position; /* 0 in an empty slot */
} vlk__cached_text;

enum {
    FIRST_TEXT_SLOTS = 16
};

static void lock_texts(vlk_doc *doc)
{
#if defined(__GNUC__)
    while (__atomic_exchange_n(&doc->image.lock, 1, __ATOMIC_ACQUIRE))
        while (__atomic_load_n(&doc->image.lock, __ATOMIC_RELAXED))
            continue;
#else
    while (_InterlockedExchange(&doc->image.lock, 1))
        continue;
#endif
}

static void unlock_texts(vlk_doc *doc)
{
#if defined(__GNUC__)
    __atomic_store_n(&doc->image.lock, 0, __ATOMIC_RELEASE);
#else
    _InterlockedExchange(&doc->image.lock, 0);
#endif
}

static vlk__cached_text *made_text_slot(vlk__cached_text *slots, size_t count, uint64_t seed,
                                        uint32_t position)
{
    /* Neighbours are mostly asked for together, so they hash to neighbouring slots. */
    uint32_t stretch = position / 64;
    size_t slot = (size_t)vlk__hash(seed, (vlk_text){(const char *)&stretch, sizeof stretch}) +
                  position % 64 / 2;
    while (slots[slot & (count - 1)].position && slots[slot & (count - 1)].position != position)
        slot++;
    return &slots[slot & (count - 1)];
}

static bool reserve_made_text(vlk_doc *doc)
{
    vlk__image *image = &doc->image;
    if (image->text_count < image->text_slots / 2)
        return true;
    size_t count = image->text_slots ? 2 * image->text_slots : FIRST_TEXT_SLOTS;
    vlk__cached_text *slots = count <= SIZE_MAX / sizeof *slots
                                  ? vlk__allocate(&doc->allocator, count * sizeof *slots)
                                  : NULL;
    if (!slots)
        return false;
    memset(slots, 0, count * sizeof *slots);
    uint64_t seed = vlk__doc_seed(doc);
    for (size_t i = 0; i < image->text_slots; i++)
        if (image->texts[i].position)
            *made_text_slot(slots, count, seed, image->texts[i].position) = image->texts[i];
    vlk__free_cached_texts(doc);
    image->texts = slots;
    image->text_slots = count;
    return true;
}

void vlk__free_cached_texts(vlk_doc *doc)
{
    vlk__release(&doc->allocator, doc->image.texts,
                 doc->image.text_slots * sizeof *doc->image.texts);
}

/* `source` is a printed number, or the bytes of a blob. */
static vlk_text keep_text(vlk_doc *doc, uint32_t position, vlk_text source, bool is_blob)
{
    vlk__image *image = &doc->image;
    vlk__cached_text *made =
        image->texts ? made_text_slot(image->texts, image->text_slots, doc->seed, position) : NULL;
    if (made && made->position)
        return (vlk_text){made->data, made->size};
    size_t size = is_blob ? vlk__blob_text_size(source.size) : source.size;
    char *data =
        reserve_made_text(doc) ? vlk__pool_take(&doc->pool, &doc->allocator, size + 1) : NULL;
    if (!data)
        return VLK_LITERAL("");
    if (is_blob)
        vlk__spell_blob(source, data);
    else
        memcpy(data, source.data, size);
    data[size] = '\0';
    *made_text_slot(image->texts, image->text_slots, doc->seed, position) =
        (vlk__cached_text){data, (uint32_t)size, position};
    image->text_count++;
    return (vlk_text){data, size};
}

/* The text that the file gives for a number that is not in its shortest form, or no data. */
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
    const uint8_t *fields = vlk__image_bytes(doc, scalar);
    if (storage == VLK_STORED_TEXT)
        return vlk__span_text(doc->image.bytes, fields);
    if (storage == VLK_STORED_WORD)
        return vlk__stored_word(*fields);

    char printed[VLK_NUMBER_ROOM];
    vlk_text source;
    if (storage == VLK_STORED_BLOB) {
        source = vlk__image_blob(doc, scalar);
    } else {
        source = find_spelling(&doc->image, vlk__image_position(scalar), storage);
        if (source.data)
            return source;
        if (room)
            return (vlk_text){room, vlk__print_stored(storage, fields, room)};
        source = (vlk_text){printed, vlk__print_stored(storage, fields, printed)};
    }
    vlk_doc *keeper = vlk__handle(doc, scalar).doc;
    lock_texts(keeper);
    vlk_text kept =
        keep_text(keeper, vlk__image_position(scalar), source, storage == VLK_STORED_BLOB);
    unlock_texts(keeper);
    return kept;
}

void vlk__record_text_failure(const vlk_doc *doc)
{
    vlk_doc *keeper = vlk__handle(doc, 0).doc;
    lock_texts(keeper);
    if (keeper->failure.code == VLK_OK)
        vlk__fail_memory(&keeper->failure, doc->name);
    unlock_texts(keeper);
}
