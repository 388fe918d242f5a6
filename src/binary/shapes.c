/* Each key is written once, as a symbol, and each sequence of keys once, as a shape. */
#include "binary/encoder.h"

#include "base/hash.h"
#include "os/os.h"

enum {
    FIRST_INTERNER_SLOTS = 32
};

/* ---- Interning ---- */

static uint32_t *words_of(const vlk_buffer *buffer)
{
    return (void *)buffer->data;
}

static size_t interned_count(const vlk__interner *set)
{
    return set->starts.size ? set->starts.size / 4 - 1 : 0;
}

static vlk_text interned_text(const vlk__interner *set, size_t number)
{
    const uint32_t *start = words_of(&set->starts) + number;
    return (vlk_text){set->bytes.data + start[0], start[1] - start[0] - 1};
}

static uint32_t *interner_slot(const vlk__encoder *e, const vlk__interner *set, vlk_text text)
{
    uint32_t *slots = words_of(&set->slots);
    size_t mask = set->slots.size / 4 - 1;
    size_t slot = (size_t)vlk__hash(e->seed, text) & mask;
    while (slots[slot] && !vlk__keys_equal(interned_text(set, slots[slot] - 1), text))
        slot = (slot + 1) & mask;
    return &slots[slot];
}

static bool note_start(vlk__interner *set)
{
    return vlk__buffer_append(&set->starts, &(uint32_t){(uint32_t)set->bytes.size}, 4);
}

static bool grow_interner(vlk__encoder *e, vlk__interner *set)
{
    if (!e->seed)
        e->seed = vlk__os_seed() | 1;
    size_t more = set->slots.size ? set->slots.size : (size_t)4 * FIRST_INTERNER_SLOTS;
    if ((set->starts.size == 0 && !note_start(set)) || !vlk__encoder_extend(e, &set->slots, more))
        return false;
    memset(set->slots.data, 0, set->slots.size);
    for (size_t i = 0; i < interned_count(set); i++)
        *interner_slot(e, set, interned_text(set, i)) = (uint32_t)i + 1;
    return true;
}

static bool intern_text(vlk__encoder *e, vlk__interner *set, vlk_text text, uint32_t *number)
{
    if (interned_count(set) >= set->slots.size / 8 && !grow_interner(e, set))
        return vlk__encoder_lacks_memory(e);
    uint32_t *slot = interner_slot(e, set, text);
    if (*slot == 0) {
        if (!vlk__buffer_append(&set->bytes, text.data, text.size) ||
            !vlk__buffer_append(&set->bytes, "", 1) || !note_start(set))
            return vlk__encoder_lacks_memory(e);
        *slot = (uint32_t)interned_count(set);
    }
    *number = *slot - 1;
    return true;
}

bool vlk__encode_symbols(vlk__encoder *e)
{
    bool done = vlk__encode_word(e, e->out, 0);
    for (size_t i = 1; done && i <= interned_count(&e->symbols); i++)
        done = vlk__encode_word(e, e->out, words_of(&e->symbols.starts)[i]);
    return done;
}

/* ---- The index of a large shape ---- */

typedef struct shape_keys {
    const vlk__interner *symbols;
    const uint8_t *layout;
} shape_keys;

static vlk_text shape_key(shape_keys keys, uint32_t index)
{
    return interned_text(keys.symbols, vlk__le_word(keys.layout, index));
}

static bool key_precedes(shape_keys keys, uint32_t a, uint32_t b)
{
    int comparison = vlk__compare_keys(shape_key(keys, a), shape_key(keys, b));
    return comparison != 0 ? comparison < 0 : a < b;
}

static void sift_key_down(shape_keys keys, uint32_t *heap, size_t count, size_t at, uint32_t sifted)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && key_precedes(keys, heap[child], heap[child + 1]);
        if (!key_precedes(keys, sifted, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sifted;
}

/* Heapsort, since the hash is fixed, and so keys can be chosen to fill one bucket. */
static void sort_bucket(shape_keys keys, uint32_t *entries, size_t count)
{
    for (size_t at = count / 2; at-- > 0;)
        sift_key_down(keys, entries, count, at, entries[at]);
    while (count-- > 1) {
        uint32_t last = entries[count];
        entries[count] = entries[0];
        sift_key_down(keys, entries, count, 0, last);
    }
}

/* `order` has room for `count` entries, and then for the bounds of the buckets. */
static void build_shape_index(shape_keys keys, uint32_t *order, uint32_t count)
{
    uint32_t *bounds = order + count;
    uint32_t buckets = count / 2;
    memset(bounds, 0, (buckets + (size_t)1) * sizeof *bounds);
    for (uint32_t i = 0; i < count; i++)
        bounds[vlk__key_bucket(shape_key(keys, i), count)]++;
    for (uint32_t i = 0; i < buckets; i++)
        bounds[i + 1] += bounds[i];
    for (uint32_t i = 0; i < count; i++)
        order[--bounds[vlk__key_bucket(shape_key(keys, i), count)]] = i;
    for (uint32_t i = 0; i < buckets; i++)
        sort_bucket(keys, order + bounds[i], bounds[i + 1] - bounds[i]);
    for (size_t i = 0; i <= (size_t)count + buckets; i++)
        vlk__store_le((uint8_t *)(order + i), order[i], 4);
}

/* ---- Shapes ---- */

static bool add_shape(vlk__encoder *e, vlk_text symbols, size_t keys_size)
{
    uint32_t count = (uint32_t)(symbols.size / 4);
    if (!vlk__encode_word(e, &e->shapes, e->layouts.size / 4) ||
        !vlk__encode_word(e, &e->shapes, count) || !vlk__encode_word(e, &e->shapes, keys_size))
        return false;
    uint8_t *layout = vlk__encoder_extend(e, &e->layouts, 4 * (size_t)vlk__layout_words(count));
    if (!layout)
        return false;
    memcpy(layout, symbols.data, symbols.size);
    if (count > VLK_LARGEST_PLAIN_SHAPE)
        build_shape_index((shape_keys){&e->symbols, layout}, (void *)(layout + symbols.size),
                          count);
    return true;
}

bool vlk__intern_shape(vlk__encoder *e, uint64_t pairs, uint32_t *shape)
{
    size_t base = e->stack.size;
    size_t keys_size = 0;
    for (size_t i = 0, count = vlk__count(e->doc, pairs); i < count; i++) {
        vlk_text key = vlk__key_of(e->doc, vlk__child(e->doc, pairs, i));
        uint32_t symbol = 0;
        if (!intern_text(e, &e->symbols, key, &symbol) || !vlk__encode_word(e, &e->stack, symbol))
            return false;
        keys_size += key.size;
        e->keys_size += key.size;
        if (!vlk__encoder_is_within_size(e))
            return false;
    }
    vlk_text symbols = {e->stack.data + base, e->stack.size - base};
    e->stack.size = base;
    return intern_text(e, &e->shape_set, symbols, shape) &&
           (*shape < e->shapes.size / VLK_SHAPE_SIZE || add_shape(e, symbols, keys_size));
}
