/* Each key is written once, as a symbol, and each sequence of members once, as a shape. */
#include "binary/encoder.h"

#include "hash/hash.h"
#include "os/os.h"

enum {
    FIRST_INTERNER_SLOTS = 32
};

/* ---- Interning ---- */

static uint32_t *words_of(const vlk_buffer *buffer)
{
    return (void *)buffer->data;
}

size_t vlk__interned_count(const vlk__interner *set)
{
    return set->starts.size ? set->starts.size / 4 - 1 : 0;
}

vlk_text vlk__interned_text(const vlk__interner *set, size_t number)
{
    const uint32_t *start = words_of(&set->starts) + number;
    return (vlk_text){set->bytes.data + start[0], start[1] - start[0] - 1};
}

/* With the hash here, a search or a larger table has no need to fetch other texts. */
typedef struct interner_slot {
    uint32_t hash;
    uint32_t entry; /* the text's number plus 1, or 0 in an empty slot */
} interner_slot;

/* The slot that has this text, or else the empty one where it belongs. NULL is unlike any text. */
static interner_slot *find_interned(const vlk__interner *set, uint32_t hash, const vlk_text *text)
{
    interner_slot *slots = (void *)set->slots.data;
    size_t mask = set->slots.size / sizeof *slots - 1;
    for (size_t at = hash & mask;; at = (at + 1) & mask)
        if (slots[at].entry == 0 ||
            (text && slots[at].hash == hash &&
             vlk__keys_equal(vlk__interned_text(set, slots[at].entry - 1), *text)))
            return &slots[at];
}

static bool note_start(vlk__interner *set)
{
    return vlk__buffer_append(&set->starts, &(uint32_t){(uint32_t)set->bytes.size}, 4);
}

static bool grow_interner(vlk__encoder *e, vlk__interner *set)
{
    if (!e->seed)
        e->seed = vlk__os_seed() | 1;
    vlk_buffer old = set->slots;
    size_t size = old.size ? 2 * old.size : FIRST_INTERNER_SLOTS * sizeof(interner_slot);
    vlk_buffer grown = {.allocator = old.allocator};
    if ((set->starts.size == 0 && !note_start(set)) || !vlk__encoder_extend(e, &grown, size))
        return false;
    memset(grown.data, 0, size);
    set->slots = grown;
    const interner_slot *slots = (const void *)old.data;
    for (size_t i = 0; i < old.size / sizeof *slots; i++)
        if (slots[i].entry != 0)
            *find_interned(set, slots[i].hash, NULL) = slots[i];
    vlk_buffer_free(&old);
    return true;
}

static bool intern_text(vlk__encoder *e, vlk__interner *set, vlk_text text, uint32_t *number)
{
    size_t most = set->slots.size / sizeof(interner_slot) / 4 * 3;
    if (vlk__interned_count(set) >= most && !grow_interner(e, set))
        return vlk__encoder_lacks_memory(e);
    uint32_t hash = (uint32_t)vlk__hash(e->seed, text);
    interner_slot *slot = find_interned(set, hash, &text);
    if (slot->entry == 0) {
        if (!vlk__buffer_append(&set->bytes, text.data, text.size) ||
            !vlk__buffer_append(&set->bytes, "", 1) || !note_start(set))
            return vlk__encoder_lacks_memory(e);
        *slot = (interner_slot){hash, (uint32_t)vlk__interned_count(set)};
    }
    *number = slot->entry - 1;
    return true;
}

/* ---- The index of a large shape ---- */

/* While it is sorted, an entry is its key's hash above the number of its Pair. */
typedef struct shape_keys {
    const vlk__interner *symbols;
    const uint8_t *members;
} shape_keys;

static vlk_text shape_key(shape_keys keys, uint32_t pair)
{
    size_t symbol = vlk__le32(keys.members + (size_t)pair * VLK_MEMBER_SIZE + VLK_MEMBER_SYMBOL);
    return vlk__interned_text(keys.symbols, symbol / VLK_SPAN_SIZE - 1);
}

static bool entry_precedes(shape_keys keys, uint64_t a, uint64_t b)
{
    int comparison = a >> 32 == b >> 32 ? vlk__compare_keys(shape_key(keys, (uint32_t)a),
                                                            shape_key(keys, (uint32_t)b))
                                        : 0;
    return comparison != 0 ? comparison < 0 : a < b;
}

static void sift_entry_down(shape_keys keys, uint64_t *heap, size_t count, size_t at,
                            uint64_t sifted)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && entry_precedes(keys, heap[child], heap[child + 1]);
        if (!entry_precedes(keys, sifted, heap[child]))
            break;
        heap[at] = heap[child];
    }
    heap[at] = sifted;
}

/* Heapsort, since the hash is fixed, and so keys can be chosen to fill one bucket. */
static void sort_bucket(shape_keys keys, uint64_t *entries, size_t count)
{
    for (size_t at = count / 2; at-- > 0;)
        sift_entry_down(keys, entries, count, at, entries[at]);
    while (count-- > 1) {
        uint64_t last = entries[count];
        entries[count] = entries[0];
        sift_entry_down(keys, entries, count, 0, last);
    }
}

/* The index goes right after the members. */
static bool write_shape_index(vlk__encoder *e, uint8_t *members, uint32_t count)
{
    shape_keys keys = {&e->symbols, members};
    size_t buckets = count / 2;
    e->numbers.size = 0;
    uint64_t *entries = (void *)vlk__encoder_extend(e, &e->numbers, (size_t)vlk__index_size(count));
    if (!entries)
        return false;
    uint32_t *bounds = memset(entries + count, 0, (buckets + 1) * sizeof *bounds);
    for (uint32_t i = 0; i < count; i++)
        bounds[vlk__bucket_of(vlk__key_hash(shape_key(keys, i)), count)]++;
    for (size_t i = 0; i < buckets; i++)
        bounds[i + 1] += bounds[i];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t hash = vlk__key_hash(shape_key(keys, i));
        entries[--bounds[vlk__bucket_of(hash, count)]] = (uint64_t)hash << 32 | i;
    }
    for (size_t i = 0; i < buckets; i++)
        sort_bucket(keys, entries + bounds[i], bounds[i + 1] - bounds[i]);

    uint8_t *hashes = members + (size_t)count * VLK_MEMBER_SIZE;
    uint8_t *order = hashes + (size_t)4 * count;
    for (size_t i = 0; i < count; i++) {
        vlk__store_le(hashes + (size_t)4 * (uint32_t)entries[i], entries[i] >> 32, 4);
        vlk__store_le(order + 4 * i, entries[i], 4);
    }
    for (size_t i = 0; i <= buckets; i++)
        vlk__store_le(order + 4 * (count + i), bounds[i], 4);
    return true;
}

/* ---- Members and shapes ---- */

bool vlk__push_member(vlk__encoder *e, unsigned tag, size_t detail)
{
    uint8_t *member = vlk__encoder_extend(e, &e->stack, VLK_MEMBER_SIZE);
    if (!member)
        return false;
    memset(member, 0, VLK_MEMBER_SIZE);
    member[VLK_MEMBER_TAG] = (uint8_t)tag;
    vlk__store_le(member + VLK_MEMBER_DETAIL, detail, 4);
    return true;
}

bool vlk__name_member(vlk__encoder *e, vlk_text key)
{
    uint32_t number = 0;
    if (!intern_text(e, &e->symbols, key, &number))
        return false;
    uint8_t *member = (uint8_t *)e->stack.data + e->stack.size - VLK_MEMBER_SIZE;
    vlk__store_le(member + VLK_MEMBER_SYMBOL, ((uint64_t)number + 1) * VLK_SPAN_SIZE, 4);
    e->keys_size += key.size;
    return vlk__encoder_allows_size(e, (uint64_t)number * VLK_SPAN_SIZE);
}

static const vlk__written_shape *written_shape(const vlk__encoder *e, size_t number)
{
    return (const vlk__written_shape *)(const void *)e->written.data + number;
}

vlk__extent vlk__member_extent(const vlk__encoder *e, const uint8_t *member)
{
    uint32_t detail = vlk__le32(member + VLK_MEMBER_DETAIL);
    if (vlk__is_scalar(vlk__tag_kind(member[VLK_MEMBER_TAG])))
        return vlk__scalar_extent(vlk__tag_storage(member[VLK_MEMBER_TAG]), detail);
    const uint8_t *shape = (const uint8_t *)e->shapes.data + detail;
    return written_shape(e, vlk__le32(shape + VLK_SHAPE_NUMBER))->extent;
}

/* Gives the members their offsets, as C does those of a struct, and returns the size of it all. */
static uint64_t lay_out_members(const vlk__encoder *e, uint8_t *member, size_t count,
                                uint32_t *alignment)
{
    uint64_t end = 0;
    *alignment = 1;
    for (size_t i = 0; i < count; i++, member += VLK_MEMBER_SIZE) {
        vlk__extent part = vlk__member_extent(e, member);
        end = vlk__align_up(end, part.alignment);
        vlk__store_le(member + VLK_MEMBER_OFFSET, end, 4);
        end += part.size;
        *alignment = part.alignment > *alignment ? part.alignment : *alignment;
    }
    return count ? vlk__align_up(end, *alignment) : 1;
}

static bool add_shape(vlk__encoder *e, const char *members, size_t listed, size_t count,
                      bool has_keys)
{
    vlk__written_shape written = {(uint32_t)e->shapes.size, (uint32_t)listed, {0, 0}};
    uint64_t shape_size = VLK_SHAPE_MEMBERS + (uint64_t)listed * VLK_MEMBER_SIZE +
                          (has_keys ? vlk__index_size(count) : 0);
    uint8_t *shape = vlk__encoder_allows_size(e, e->shapes.size + shape_size)
                         ? vlk__encoder_extend(e, &e->shapes, (size_t)shape_size)
                         : NULL;
    if (!shape)
        return false;
    uint8_t *first = memcpy(shape + VLK_SHAPE_MEMBERS, members, listed * VLK_MEMBER_SIZE);
    uint64_t size = lay_out_members(e, first, listed, &written.extent.alignment);
    uint64_t stride = listed == 1 && !has_keys ? size : 0;
    size = stride ? stride * count : size;
    written.extent.size = (uint32_t)size;
    vlk__store_le(shape + VLK_SHAPE_COUNT, count, 4);
    vlk__store_le(shape + VLK_SHAPE_STRIDE, stride, 4);
    vlk__store_le(shape + VLK_SHAPE_NUMBER, e->written.size / sizeof written, 4);
    if (!vlk__encoder_allows_size(e, size) || (has_keys && count > VLK_LARGEST_PLAIN_SHAPE &&
                                               !write_shape_index(e, first, (uint32_t)count)))
        return false;
    return vlk__buffer_append(&e->written, &written, sizeof written) ||
           vlk__encoder_lacks_memory(e);
}

bool vlk__close_members(vlk__encoder *e, vlk__kind kind, size_t listed, size_t count)
{
    size_t base = e->stack.size - listed * VLK_MEMBER_SIZE;
    if (!vlk__encoder_extend(e, &e->stack, 4))
        return false;
    char *members = e->stack.data + base;
    bool has_keys = kind == VLK_KIND_PAIRS;
    /* All are alike if each is like the next. */
    if (!has_keys && listed > 1 &&
        memcmp(members, members + VLK_MEMBER_SIZE, (listed - 1) * VLK_MEMBER_SIZE) == 0)
        listed = 1;

    /* A shape is known by its members and its count. */
    vlk__store_le((uint8_t *)members + listed * VLK_MEMBER_SIZE, count, 4);
    uint32_t number = 0;
    if (!intern_text(e, &e->shape_set, (vlk_text){members, listed * VLK_MEMBER_SIZE + 4},
                     &number) ||
        (number == e->written.size / sizeof(vlk__written_shape) &&
         !add_shape(e, members, listed, count, has_keys)))
        return false;
    e->stack.size = base;
    return vlk__push_member(e, kind, written_shape(e, number)->position);
}
