/* The quick way into a struct, for the common case: text that was parsed and not edited, with its
 * Pairs in the table's order. It reads the nodes directly and reports nothing. Whatever it does not
 * expect, a mistake included, it hands to the general loader. */
#include "base/hash.h"
#include "bind/load.h"
#include "tree/parsed.h"
#include "tree/typed.h"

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

/* The key stands in the padded text, so reading past its end is safe. */
VLK_INLINE bool slot_has_key(const vlk__slot *slot, vlk_text key)
{
    uint64_t difference = (key.size ^ slot->key.size) |
                          ((vlk__native64(key.data) ^ slot->key_start[0]) & slot->key_mask[0]) |
                          ((vlk__native64(key.data + 8) ^ slot->key_start[1]) & slot->key_mask[1]);
    return difference == 0 && (VLK_LIKELY(key.size <= sizeof slot->key_start) ||
                               memcmp(key.data, slot->key.data, key.size) == 0);
}

/* NULL if there is none, or if a required field would be passed over. */
VLK_INLINE const vlk__slot *slot_ahead(const vlk__slot *slot, const vlk__slot *end, vlk_text key)
{
    for (; slot < end; slot++) {
        if (VLK_LIKELY(slot_has_key(slot, key)))
            return slot;
        if (slot->required)
            break;
    }
    return NULL;
}

VLK_INLINE bool is_text_in_place(uint32_t head)
{
    return vlk__is_scalar(head & VLK_HEAD_KIND) && !(head & VLK_HEAD_ASIDE);
}

/* Quoted text is not null, and U+0000 takes an escape, which would have set the text aside. */
VLK_INLINE bool take_string(vlk__job *job, char *member, vlk_value from, uint32_t head)
{
    if (!is_text_in_place(head) || (head & VLK_HEAD_KIND) == VLK_KIND_BARE ||
        vlk__pointer_at(member))
        return false;
    vlk_text text = vlk__parsed_text(from.doc, (uint32_t)from.ref);
    vlk__put_pointer(member, vlk__job_string(job, text, from));
    return true;
}

VLK_INLINE bool take_bool(char *member, vlk_value from, uint32_t head)
{
    if (!is_text_in_place(head))
        return false;
    vlk_text text = vlk__parsed_text(from.doc, (uint32_t)from.ref);
    bool truth = (text.data[0] == '1') | (text.data[0] == 't');
    if (text.size == 1 ? (text.data[0] | 1) != '1'
                       : !vlk__keys_equal(text, truth ? VLK_LITERAL("true") : VLK_LITERAL("false")))
        return false;
    memcpy(member, &truth, sizeof truth);
    return true;
}

VLK_INLINE bool take_int32(char *member, vlk_value from, uint32_t head)
{
    if (!is_text_in_place(head))
        return false;
    vlk_text text = vlk__parsed_text(from.doc, (uint32_t)from.ref);
    int64_t number = 0;
    if (!vlk__short_int64(text.data, text.size, &number) || number < INT32_MIN ||
        number > INT32_MAX)
        return false;
    memcpy(member, &(int32_t){(int32_t)number}, sizeof(int32_t));
    return true;
}

VLK_INLINE bool take_scalar(const vlk__slot *slot, char *member, vlk_value from, uint32_t head)
{
    bool is_read = slot->scalar == VLK_INT32
                       ? take_int32(member, from, head)
                       : vlk__read_value(from.doc, from.ref, slot->scalar, member) == VLK_OK;
    return is_read && (!slot->range || vlk__within(slot->range, slot->scalar, member));
}

/* After a false, the general loader replaces the list that was begun. */
static VLK_NOINLINE bool take_integers(vlk__job *job, char *member, vlk_value from, uint32_t head)
{
    if ((head & VLK_HEAD_KIND) != VLK_KIND_VALUES || job->depth >= job->deepest ||
        vlk__pointer_at(member))
        return false;
    size_t count = vlk__parsed_count(from.doc, (uint32_t)from.ref);
    char *items = count > 0 ? vlk__job_block(job, count * sizeof(int32_t), from) : NULL;
    if (!items)
        return true;
    vlk__put_run(member, (vlk__run){items, count, count});
    for (size_t i = 0; i < count; i++) {
        uint32_t id = vlk__parsed_child(from.doc, (uint32_t)from.ref, i);
        if (!take_int32(items + i * sizeof(int32_t), (vlk_value){from.doc, id},
                        from.doc->words[id]))
            return false;
    }
    return true;
}

/* It counts as a container, so one at a new depth has to go the long way. */
VLK_INLINE bool take_vector(const vlk__job *job, const vlk__slot *slot, char *member,
                            vlk_value from)
{
    return job->depth < job->deepest &&
           vlk__read_decimals(from.doc, from.ref, slot->scalar, member, slot->length);
}

VLK_INLINE bool take_struct(vlk__job *job, vlk__plan *plan, char *object, vlk_value from,
                            uint32_t head)
{
    if ((head & VLK_HEAD_KIND) != VLK_KIND_PAIRS)
        return false;
    vlk__load_parsed_struct(job, plan, object, from);
    return true;
}

VLK_INLINE bool take_pointer(vlk__job *job, vlk__plan *item, char *member, vlk_value from,
                             uint32_t head)
{
    if ((head & VLK_HEAD_KIND) != VLK_KIND_PAIRS || vlk__pointer_at(member))
        return false;
    char *object = vlk__new_object(job, item, from);
    vlk__put_pointer(member, object);
    if (object)
        vlk__load_parsed_struct(job, item, object, from);
    return true;
}

VLK_INLINE bool take_field(vlk__job *job, const vlk__slot *slot, char *member, vlk_value from,
                           uint32_t head)
{
    switch (slot->shortcut) {
    case VLK_SHORTCUT_STRING:
        return take_string(job, member, from, head);
    case VLK_SHORTCUT_BOOL:
        return take_bool(member, from, head);
    case VLK_SHORTCUT_SCALAR:
        return take_scalar(slot, member, from, head);
    case VLK_SHORTCUT_INTEGERS:
        return take_integers(job, member, from, head);
    case VLK_SHORTCUT_VECTOR:
        return take_vector(job, slot, member, from);
    case VLK_SHORTCUT_STRUCT:
        return take_struct(job, slot->plan, member, from, head);
    case VLK_SHORTCUT_POINTER:
        return take_pointer(job, slot->plan->item, member, from, head);
    default:
        return false;
    }
}

void vlk__load_parsed_struct(vlk__job *job, vlk__plan *plan, char *object, vlk_value from)
{
    if (!vlk__job_descend(job, from))
        return;
    const uint32_t *words = from.doc->words;
    const char *text = from.doc->text;
    const uint32_t *ids = words + words[from.ref + VLK_WORD_TABLE];
    const vlk__slot *slot = plan->slots;
    const vlk__slot *end = slot + plan->saved_count;
    uint32_t count = words[from.ref + VLK_WORD_COUNT];
    uint32_t index = 0;
    for (; index < count; index++) {
        uint32_t id = ids[index];
        const uint32_t *node = words + id;
        uint32_t head = *node;
        if (VLK_UNLIKELY(head & VLK_HEAD_KEY_ASIDE))
            break;
        vlk_text key = {text + node[VLK_WORD_KEY], node[VLK_WORD_KEY_SIZE]};
        fetch_nodes_ahead(node, key.data);
        const vlk__slot *next = slot_ahead(slot, end, key);
        if (VLK_UNLIKELY(!next))
            break;
        vlk_value pair = {from.doc, id};
        if (!take_field(job, next, object + next->offset, pair, head))
            vlk__load_field(job, plan, next, object, pair, false);
        slot = next + 1;
    }
    if (VLK_UNLIKELY(index < count || slot < plan->after_required))
        vlk__load_pairs(job, plan, object, from, (vlk__progress){slot, index, false});
    job->depth--;
}
