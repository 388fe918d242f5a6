#include "bind/lookup.h"

#include "base/hash.h"
#include "base/memory.h"
#include "os/os.h"

static vlk__lookup_entry *lookup_probe(const vlk__lookup *lookup, const void *scope, vlk_text name)
{
    size_t at = (size_t)vlk__hash(lookup->seed ^ (uintptr_t)scope, name);
    for (;; at++) {
        vlk__lookup_entry *entry = &lookup->entries[at & (lookup->capacity - 1)];
        if (!entry->name.data || (entry->scope == scope && vlk__keys_equal(entry->name, name)))
            return entry;
    }
}

static bool lookup_grow(vlk__lookup *lookup, const vlk_allocator *allocator)
{
    if (lookup->capacity > SIZE_MAX / 2 / sizeof *lookup->entries)
        return false;
    vlk__lookup grown = {.count = lookup->count,
                         .capacity = lookup->capacity ? 2 * lookup->capacity : 16,
                         .seed = lookup->capacity ? lookup->seed : vlk__os_seed()};
    grown.entries = vlk__allocate(allocator, grown.capacity * sizeof *grown.entries);
    if (!grown.entries)
        return false;
    memset(grown.entries, 0, grown.capacity * sizeof *grown.entries);
    for (size_t i = 0; i < lookup->capacity; i++) {
        const vlk__lookup_entry *entry = &lookup->entries[i];
        if (entry->name.data)
            *lookup_probe(&grown, entry->scope, entry->name) = *entry;
    }
    vlk__lookup_free(lookup, allocator);
    *lookup = grown;
    return true;
}

void *vlk__lookup_get(const vlk__lookup *lookup, const void *scope, vlk_text name)
{
    return lookup->count > 0 ? lookup_probe(lookup, scope, name)->value : NULL;
}

void **vlk__lookup_put(vlk__lookup *lookup, const vlk_allocator *allocator, const void *scope,
                       vlk_text name)
{
    if (lookup->count >= lookup->capacity / 2 && !lookup_grow(lookup, allocator))
        return NULL;
    vlk__lookup_entry *entry = lookup_probe(lookup, scope, name);
    if (!entry->name.data) {
        *entry = (vlk__lookup_entry){scope, name, NULL};
        lookup->count++;
    }
    return &entry->value;
}

void vlk__lookup_forget(vlk__lookup *lookup, const void *scope, vlk_text name)
{
    if (lookup->count > 0)
        lookup_probe(lookup, scope, name)->value = NULL;
}

void vlk__lookup_free(vlk__lookup *lookup, const vlk_allocator *allocator)
{
    vlk__release(allocator, lookup->entries, lookup->capacity * sizeof *lookup->entries);
    *lookup = (vlk__lookup){0};
}
