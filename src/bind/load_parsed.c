/* The quick way into a struct, for the common case: text that was parsed and not edited, with its
 * Pairs in the table's order. It reads the nodes directly and reports nothing. Whatever it does not
 * expect, a mistake included, it hands to the general loader. */
#include "bind/load.h"
#include "hash/hash.h"
#include "tree/parsed.h"
#include "tree/typed.h"

/* `depth`, wherever it is passed, stands for that of the job, which is set only on handing over. */
typedef struct quick_loader {
    vlk__job *job;
    vlk_doc *doc;
    const uint32_t *words;
    const char *text;
} quick_loader;

static void take_pairs(const quick_loader *quick, const vlk__plan *plan, char *object,
                       const uint32_t *node, size_t depth);

VLK_INLINE vlk_value value_of_node(const quick_loader *quick, const uint32_t *node)
{
    return (vlk_value){quick->doc, (uint64_t)(node - quick->words)};
}

/* A container at a depth that the load has not reached yet goes the long way, which checks it. */
VLK_INLINE bool is_container_of(const quick_loader *quick, vlk__kind kind, const uint32_t *node,
                                size_t depth)
{
    return VLK_LIKELY((*node & VLK_HEAD_KIND) == kind && depth < quick->job->deepest);
}

/* Most strings and structs are so short that a call to memcpy would cost more than the copy. */
VLK_INLINE void copy_few_bytes(char *to, const char *from, size_t size)
{
    if (size - 16 <= 16) {
        memcpy(to, from, 16);
        memcpy(to + size - 16, from + size - 16, 16);
    } else if (size - 4 < 12) {
        size_t step = size >> 3 << 2;
        memcpy(to, from, 4);
        memcpy(to + step, from + step, 4);
        memcpy(to + size - 4 - step, from + size - 4 - step, 4);
        memcpy(to + size - 4, from + size - 4, 4);
    } else if (size - 33 < 64) {
        size_t middle = size / 2 - 16;
        memcpy(to, from, 32);
        memcpy(to + middle, from + middle, 32);
        memcpy(to + size - 32, from + size - 32, 32);
    } else {
        memcpy(to, from, size);
    }
}

/* The text is sealed with its NUL. Returns NULL, in silence, without memory. */
VLK_INLINE char *copy_sealed(const quick_loader *quick, vlk_text text)
{
    char *string = vlk__job_try_block(quick->job, text.size + 1);
    if (VLK_LIKELY(string))
        copy_few_bytes(string, text.data, text.size + 1);
    return string;
}

/* ---- TrueValues ---- */

/* Quoted text is not null, and U+0000 takes an escape, which would have set the text aside. */
VLK_INLINE bool take_string(const quick_loader *quick, char *member, const uint32_t *node)
{
    uint32_t kind = *node & (VLK_HEAD_KIND | VLK_HEAD_COPIED | VLK_HEAD_DECIMAL);
    if ((kind != VLK_KIND_DOUBLE_QUOTED && kind != VLK_KIND_SINGLE_QUOTED) ||
        vlk__pointer_at(member))
        return false;
    char *string = copy_sealed(quick, vlk__in_place_text(quick->text, node));
    vlk__put_pointer(member, string);
    return string != NULL;
}

VLK_INLINE bool take_bool(const quick_loader *quick, char *member, const uint32_t *node)
{
    if (!vlk__is_scalar(*node & VLK_HEAD_KIND) || *node & VLK_HEAD_COPIED)
        return false;
    vlk_text text = vlk__in_place_text(quick->text, node);
    bool truth = (text.data[0] == '1') | (text.data[0] == 't');
    if (text.size == 1 ? (text.data[0] | 1) != '1'
                       : !vlk__keys_equal(text, truth ? VLK_LITERAL("true") : VLK_LITERAL("false")))
        return false;
    memcpy(member, &truth, sizeof truth);
    return true;
}

VLK_INLINE bool is_scalar_node(const uint32_t *node)
{
    return VLK_LIKELY(*node & VLK_HEAD_DECIMAL) || vlk__is_scalar(*node & VLK_HEAD_KIND);
}

VLK_INLINE bool take_int32(const vlk_doc *doc, char *member, const uint32_t *node)
{
    int64_t number = 0;
    if (!is_scalar_node(node) || !vlk__parsed_int64(doc, node, &number) || number < INT32_MIN ||
        number > INT32_MAX)
        return false;
    memcpy(member, &(int32_t){(int32_t)number}, sizeof(int32_t));
    return true;
}

VLK_INLINE bool take_float(const vlk_doc *doc, char *member, const uint32_t *node)
{
    double wide = 0;
    float number = 0;
    if (!is_scalar_node(node) || !vlk__parsed_double(doc, node, &wide) ||
        !vlk__narrow_short(wide, &number))
        return false;
    memcpy(member, &number, sizeof number);
    return true;
}

VLK_INLINE bool take_scalar(const quick_loader *quick, const vlk__slot *slot, char *member,
                            const uint32_t *node)
{
    bool is_read = false;
    if (slot->scalar == VLK_FLOAT)
        is_read = take_float(quick->doc, member, node);
    else if (slot->scalar == VLK_INT32)
        is_read = take_int32(quick->doc, member, node);
    else
        is_read = vlk__read_value(quick->doc, value_of_node(quick, node).ref, slot->scalar,
                                  member) == VLK_OK;
    return is_read && (!slot->range || vlk__within(slot->range, slot->scalar, member));
}

/* ---- Containers ---- */

/* Without a table, the elements are TrueValues and evenly spaced. */
VLK_INLINE bool is_plain_row(const quick_loader *quick, const uint32_t *node, size_t depth)
{
    return is_container_of(quick, VLK_KIND_VALUES, node, depth) && node[VLK_WORD_TABLE] == 0;
}

/* After a false, the general loader replaces the list that was begun. */
VLK_INLINE bool take_integers(const quick_loader *quick, char *member, const uint32_t *node,
                              size_t depth)
{
    if (!is_plain_row(quick, node, depth) || vlk__pointer_at(member))
        return false;
    size_t count = node[VLK_WORD_COUNT];
    char *items = count > 0 ? vlk__job_try_block(quick->job, count * sizeof(int32_t)) : NULL;
    if (!items)
        return count == 0;
    vlk__put_run(member, (vlk__run){items, count, count});
    node += VLK_CONTAINER_WORDS;
    for (; count > 0; count--, items += sizeof(int32_t), node += VLK_SCALAR_WORDS)
        if (!take_int32(quick->doc, items, node))
            return false;
    return true;
}

VLK_INLINE bool take_floats(const quick_loader *quick, char *member, size_t count,
                            const uint32_t *node, size_t depth)
{
    if (!is_plain_row(quick, node, depth) || node[VLK_WORD_COUNT] != count)
        return false;
    const vlk_doc *doc = quick->doc;
    node += VLK_CONTAINER_WORDS;
    for (; count > 0; count--, member += sizeof(float), node += VLK_SCALAR_WORDS)
        if (!take_float(doc, member, node))
            return false;
    return true;
}

VLK_INLINE bool take_struct(const quick_loader *quick, const vlk__plan *plan, char *object,
                            const uint32_t *node, size_t depth)
{
    if (!is_container_of(quick, VLK_KIND_PAIRS, node, depth))
        return false;
    take_pairs(quick, plan, object, node, depth + 1);
    return true;
}

VLK_INLINE bool take_pointer(const quick_loader *quick, vlk__plan *item, char *member,
                             const uint32_t *node, size_t depth)
{
    if (!is_container_of(quick, VLK_KIND_PAIRS, node, depth) || vlk__pointer_at(member))
        return false;
    char *object =
        vlk__has_plain_defaults(item) ? vlk__job_try_block(quick->job, item->size) : NULL;
    if (!object)
        return false;
    copy_few_bytes(object, item->initial, item->size);
    vlk__put_pointer(member, object);
    take_pairs(quick, item, object, node, depth + 1);
    return true;
}

/* ---- Fields ---- */

VLK_INLINE bool take_field(const quick_loader *quick, const vlk__slot *slot, char *member,
                           const uint32_t *node, size_t depth)
{
    switch (slot->shortcut) {
    case VLK_SHORTCUT_STRING:
        return take_string(quick, member, node);
    case VLK_SHORTCUT_BOOL:
        return take_bool(quick, member, node);
    case VLK_SHORTCUT_SCALAR:
        return take_scalar(quick, slot, member, node);
    case VLK_SHORTCUT_INTEGERS:
        return take_integers(quick, member, node, depth);
    case VLK_SHORTCUT_FLOATS:
        return take_floats(quick, member, slot->length, node, depth);
    case VLK_SHORTCUT_STRUCT:
        return take_struct(quick, slot->plan, member, node, depth);
    case VLK_SHORTCUT_POINTER:
        return take_pointer(quick, slot->plan->item, member, node, depth);
    default:
        return false;
    }
}

/* The key stands in the padded text, so reading past its NUL is safe. */
VLK_INLINE bool slot_has_key(const vlk__slot *slot, const char *key)
{
    if ((vlk__native64(key) ^ slot->key_start[0]) & slot->key_mask[0] ||
        (vlk__native64(key + 8) ^ slot->key_start[1]) & slot->key_mask[1])
        return false;
    return VLK_LIKELY(slot->key.size < sizeof slot->key_start) || strcmp(key, slot->key.data) == 0;
}

static VLK_NOINLINE void hand_over_field(const quick_loader *quick, const vlk__plan *plan,
                                         const vlk__slot *slot, char *object, const uint32_t *node,
                                         size_t depth)
{
    quick->job->depth = depth;
    vlk__load_field(quick->job, plan, slot, object, value_of_node(quick, node), false);
}

static VLK_NOINLINE void hand_over_pairs(const quick_loader *quick, const vlk__plan *plan,
                                         char *object, const uint32_t *node, vlk__resume next,
                                         size_t depth)
{
    quick->job->depth = depth;
    vlk__load_pairs(quick->job, plan, object, value_of_node(quick, node), next);
}

/* A large document has left the cache by the time it is bound, and a container's table of children
 * lies after them, where the processor does not expect a load to look first. */
VLK_INLINE void fetch_nodes_ahead(const uint32_t *node, const char *text)
{
    enum {
        DISTANCE = 2048
    };
    VLK_PREFETCH_BEYOND(node, DISTANCE);
    VLK_PREFETCH_BEYOND(text, DISTANCE);
}

static void take_pairs(const quick_loader *quick, const vlk__plan *plan, char *object,
                       const uint32_t *node, size_t depth)
{
    const uint32_t *id = quick->words + node[VLK_WORD_TABLE];
    const uint32_t *last = id + node[VLK_WORD_COUNT];
    const vlk__slot *slot = plan->slots;
    for (; id < last && slot < plan->after_saved; slot++) {
        const uint32_t *pair = quick->words + *id;
        if (VLK_UNLIKELY(*pair & VLK_HEAD_KEY_COPIED))
            break;
        const char *key = quick->text + pair[VLK_WORD_KEY];
        if (slot_has_key(slot, key)) {
            fetch_nodes_ahead(pair, key);
            if (!take_field(quick, slot, object + slot->offset, pair, depth))
                hand_over_field(quick, plan, slot, object, pair, depth);
            id++;
        } else if (slot->required) {
            break;
        }
    }
    if (VLK_UNLIKELY(id < last || slot < plan->after_required)) {
        uint32_t index = node[VLK_WORD_COUNT] - (uint32_t)(last - id);
        hand_over_pairs(quick, plan, object, node, (vlk__resume){slot, index, false}, depth);
    }
}

void vlk__load_parsed_struct(vlk__job *job, vlk__plan *plan, char *object, vlk_value from)
{
    size_t depth = job->depth;
    quick_loader quick = {job, from.doc, from.doc->words, from.doc->text};
    if (vlk__job_descend(job, from))
        take_pairs(&quick, plan, object, quick.words + from.ref, depth + 1);
    job->depth = depth;
}

size_t vlk__load_parsed_entries(vlk__job *job, const vlk__plan *plan, vlk__run *run, vlk_value from,
                                size_t index)
{
    const vlk__plan *item = plan->item;
    if (plan->kind != VLK_TABLE_MAP || item->kind != VLK_TABLE_STRUCT || item->prefab ||
        !vlk__has_plain_defaults(item))
        return index;
    size_t depth = job->depth;
    quick_loader quick = {job, from.doc, from.doc->words, from.doc->text};
    const uint32_t *node = quick.words + from.ref;
    const uint32_t *ids = quick.words + node[VLK_WORD_TABLE];
    char *entry = run->items + run->count * plan->stride;
    for (; index < node[VLK_WORD_COUNT] && !job->halted; index++, entry += plan->stride) {
        const uint32_t *pair = quick.words + ids[index];
        if (*pair & VLK_HEAD_KEY_COPIED || !is_container_of(&quick, VLK_KIND_PAIRS, pair, depth))
            break;
        char *key = copy_sealed(
            &quick, (vlk_text){quick.text + pair[VLK_WORD_KEY], pair[VLK_WORD_KEY_SIZE]});
        if (!key)
            break;
        char *value = entry + plan->table->offset;
        vlk__put_pointer(entry, key);
        copy_few_bytes(value, item->initial, item->size);
        run->count++;
        take_pairs(&quick, item, value, pair, depth + 1);
    }
    job->depth = depth;
    return index;
}
