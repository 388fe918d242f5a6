/* Digests the shared ids and references of files, and matches them in a table of 8-byte slots. */
#include "project/id_digests.h"

#include "base/memory.h"

/* The low bits of a word. A free slot is 0. */
enum {
    ID_DIGEST_DEFINED = 1,
    ID_DIGEST_REPEATED = 2,
    ID_DIGEST_FLAGS = 3,
    FIRST_ID_DIGESTS = 24
};

/* Followed by its text, and not aligned. */
typedef struct digested_id {
    const vlk__schema_type *type;
    size_t size;
} digested_id;

typedef struct id_digester {
    vlk__id_digests *digests;
    uint64_t seed;
    const vlk__id_space *kind; /* the last one met */
    uint64_t kind_seed;
    bool out_of_memory;
} id_digester;

static void digest_shared_id(void *context, const vlk__schema_type *type,
                             const vlk__subject *subject)
{
    id_digester *digester = context;
    bool defines = type->kind == VLK_SCHEMA_ID;
    if ((!defines && type->kind != VLK_SCHEMA_REFERENCE) || !type->as.space->is_shared)
        return;
    if (type->as.space != digester->kind) {
        digester->kind = type->as.space;
        digester->kind_seed = vlk__hash(digester->seed, digester->kind->name);
    }
    vlk_text text = vlk__subject_text(subject);
    vlk_buffer *texts = &digester->digests->texts;
    if (defines &&
        !(vlk__buffer_append(texts, &(digested_id){type, text.size}, sizeof(digested_id)) &&
          vlk__buffer_append(texts, text.data, text.size)))
        digester->out_of_memory = true;
    uint64_t word = (vlk__hash(digester->kind_seed, text) & ~(uint64_t)ID_DIGEST_FLAGS) | defines;
    vlk_buffer *words = &digester->digests->words;
    if (words->capacity - words->size <= sizeof word &&
        !vlk__buffer_reserve(words, FIRST_ID_DIGESTS * sizeof word)) {
        digester->out_of_memory = true;
        return;
    }
    memcpy(words->data + words->size, &word, sizeof word);
    words->size += sizeof word;
    digester->digests->definitions += defines;
}

bool vlk__digest_ids(vlk__id_digests *digests, uint64_t seed, vlk_value root,
                     const vlk_schema *schema, const vlk_validate_options *options, vlk_log *counts)
{
    id_digester digester = {.digests = digests, .seed = seed};
    vlk__validate_hooks hooks = {.context = &digester,
                                 .visit = digest_shared_id,
                                 .types_only = !options,
                                 .counts_only = true};
    return vlk__validate(root, schema, NULL, options, &hooks, counts) != VLK_ERROR_MEMORY &&
           !digester.out_of_memory;
}

bool vlk__list_digested_ids(const vlk__id_digests *digests, vlk__mentions *list)
{
    for (size_t at = 0; at < digests->texts.size; list->count++) {
        digested_id id;
        memcpy(&id, digests->texts.data + at, sizeof id);
        vlk__typed_mention mention = {.type = id.type,
                                      .text = {digests->texts.data + at + sizeof id, id.size}};
        if (!vlk__buffer_append(&list->memory, &mention, sizeof mention))
            return false;
        at += sizeof id + id.size;
    }
    list->items = (const void *)list->memory.data;
    return true;
}

bool vlk__id_digest_set_start(vlk__id_digest_set *set, size_t definitions)
{
    size_t size = sizeof(uint64_t);
    while (size / sizeof(uint64_t) <= definitions + definitions / 2 && size < SIZE_MAX / 2)
        size *= 2;
    if (!vlk__buffer_reserve(&set->slots, size))
        return false;
    memset(set->slots.data, 0, size);
    set->slots.size = size;
    return true;
}

static uint64_t *slot_for_id_digest(const vlk__id_digest_set *set, uint64_t word)
{
    uint64_t *slots = (void *)set->slots.data;
    size_t mask = set->slots.size / sizeof *slots - 1;
    size_t place = (size_t)(word / (ID_DIGEST_FLAGS + 1)) & mask;
    while (slots[place] != 0 && (slots[place] ^ word) > ID_DIGEST_FLAGS)
        place = (place + 1) & mask;
    return &slots[place];
}

void vlk__id_digest_set_add(vlk__id_digest_set *set, const vlk__id_digests *file)
{
    const uint64_t *words = (const void *)file->words.data;
    for (size_t i = 0; i < file->words.size / sizeof *words; i++) {
        uint64_t *slot = words[i] & ID_DIGEST_DEFINED ? slot_for_id_digest(set, words[i]) : NULL;
        if (slot)
            *slot = *slot != 0 ? words[i] | ID_DIGEST_REPEATED : words[i];
    }
}

unsigned vlk__id_digest_faults(const vlk__id_digest_set *set, const vlk__id_digests *file)
{
    const uint64_t *words = (const void *)file->words.data;
    unsigned faults = 0;
    for (size_t i = 0; i < file->words.size / sizeof *words; i++) {
        uint64_t slot = *slot_for_id_digest(set, words[i]);
        if (slot == 0)
            faults |= VLK_IDS_DANGLE;
        else if (words[i] & ID_DIGEST_DEFINED && slot & ID_DIGEST_REPEATED)
            faults |= VLK_IDS_REPEAT;
    }
    return faults;
}
