#include "schema/store.h"

#include "base/memory.h"
#include "base/text.h"
#include "hash/hash.h"
#include "os/os.h"

enum {
    STORE_FIRST_BLOCK = 2048,
    STORE_LARGEST_STEP = 1 << 20,
    STORE_FIRST_CAPACITY = 32
};

struct vlk__store_block {
    struct vlk__store_block *next;
    size_t size;
    uint64_t words[];
};

static bool store_add_block(vlk__store *store, size_t least)
{
    size_t size = store->blocks ? store->blocks->size : STORE_FIRST_BLOCK / 2;
    size = size < STORE_LARGEST_STEP ? 2 * size : STORE_LARGEST_STEP;
    if (size < least)
        size = least;
    struct vlk__store_block *block = vlk__allocate(&store->allocator, sizeof *block + size);
    if (!block)
        return false;
    block->next = store->blocks;
    block->size = size;
    store->blocks = block;
    store->unused = size;
    return true;
}

void *vlk__store_take(vlk__store *store, size_t count, size_t size)
{
    bool possible = count <= SIZE_MAX / 2 / size;
    /* Even nothing gets an address of its own, as it may serve as a scope. */
    size_t bytes = count == 0 ? 8 : (count * size + 7) / 8 * 8;
    if (!possible || (bytes > store->unused && !store_add_block(store, bytes))) {
        store->out_of_memory = true;
        return NULL;
    }
    store->unused -= bytes;
    return memset(store->blocks->words + store->unused / 8, 0, bytes);
}

vlk_text vlk__store_copy(vlk__store *store, vlk_text text)
{
    char *copy = text.size > 0 ? vlk__store_take(store, text.size + 1, 1) : NULL;
    return copy ? (vlk_text){memcpy(copy, text.data, text.size), text.size} : VLK_LITERAL("");
}

static vlk__store_entry *store_slot(const vlk__store *store, const void *scope, vlk_text name)
{
    for (size_t place = (size_t)vlk__hash(store->seed + (uintptr_t)scope, name);; place++) {
        vlk__store_entry *entry = &store->entries[place & (store->capacity - 1)];
        if (!entry->scope || (entry->scope == scope && vlk__keys_equal(entry->name, name)))
            return entry;
    }
}

const vlk__store_entry *vlk__store_find(const vlk__store *store, const void *scope, vlk_text name)
{
    const vlk__store_entry *entry = store->count > 0 ? store_slot(store, scope, name) : NULL;
    return entry && entry->scope ? entry : NULL;
}

static bool store_grow_table(vlk__store *store)
{
    vlk__store_entry *old = store->entries;
    size_t old_capacity = store->capacity;
    if (old_capacity > SIZE_MAX / 8 / sizeof *old)
        return false;
    size_t capacity = old ? 2 * old_capacity : STORE_FIRST_CAPACITY;
    vlk__store_entry *entries = vlk__allocate(&store->allocator, capacity * sizeof *old);
    if (!entries)
        return false;
    store->entries = memset(entries, 0, capacity * sizeof *old);
    store->capacity = capacity;
    if (!old) {
        store->seed = vlk__os_seed();
        return true;
    }
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].scope)
            *store_slot(store, old[i].scope, old[i].name) = old[i];
    vlk__release(&store->allocator, old, old_capacity * sizeof *old);
    return true;
}

vlk__store_entry *vlk__store_enter(vlk__store *store, const void *scope, vlk_text name)
{
    if (store->count >= store->capacity / 3 * 2 && !store_grow_table(store)) {
        store->out_of_memory = true;
        return NULL;
    }
    vlk__store_entry *entry = store_slot(store, scope, name);
    if (!entry->scope) {
        entry->scope = scope;
        entry->name = name;
        store->count++;
    }
    return entry;
}

void vlk__store_free(vlk__store *store)
{
    while (store->blocks) {
        struct vlk__store_block *block = store->blocks;
        store->blocks = block->next;
        vlk__release(&store->allocator, block, sizeof *block + block->size);
    }
    vlk__release(&store->allocator, store->entries, store->capacity * sizeof *store->entries);
}
