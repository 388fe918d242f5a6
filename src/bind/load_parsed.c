/* The fast path for loading a struct, in the common case: text that was parsed and not edited, with
 * its Pairs in the order of the table. It reads the nodes directly and reports nothing. For
 * anything else, a mistake included, it falls back on the general loader. */
#include "bind/load.h"
#include "hash/hash.h"
#include "tree/parsed.h"
#include "tree/typed.h"

/* The depth is passed as an argument, and stored in the context only on falling back. */
typedef struct fast_loader {
    vlk__bind_context *context;
    vlk_doc *doc;
    const uint32_t *words;
    const char *text;
} fast_loader;

static void load_parsed_pairs(const fast_loader *fast, const vlk__type_info *type, char *object,
                              const uint32_t *node, size_t depth);

VLK_INLINE vlk_value value_of_node(const fast_loader *fast, const uint32_t *node)
{
    return (vlk_value){fast->doc, (uint64_t)(node - fast->words)};
}

/* A container deeper than any so far goes to the general loader, which checks the depth limit. */
VLK_INLINE bool is_container_of(const fast_loader *fast, vlk__kind kind, const uint32_t *node,
                                size_t depth)
{
    return VLK_LIKELY((*node & VLK_HEAD_KIND) == kind && depth < fast->context->deepest);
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

/* The text ends in a NUL. Returns NULL, without logging, when memory runs out. */
VLK_INLINE char *copy_terminated(const fast_loader *fast, vlk_text text)
{
    char *string = vlk__bind_try_allocate(fast->context, text.size + 1);
    if (VLK_LIKELY(string))
        copy_few_bytes(string, text.data, text.size + 1);
    return string;
}

/* ---- Scalars ---- */

/* Quoted text is not null. It has no U+0000 either: that needs an escape, and text with escapes is
 * marked as copied. */
VLK_INLINE bool is_plain_quoted(const uint32_t *node)
{
    uint32_t kind = *node & (VLK_HEAD_KIND | VLK_HEAD_COPIED | VLK_HEAD_DECIMAL);
    return kind == VLK_KIND_DOUBLE_QUOTED || kind == VLK_KIND_SINGLE_QUOTED;
}

VLK_INLINE bool try_load_own_string(const fast_loader *fast, const vlk_table *table, char *member,
                                    const uint32_t *node)
{
    return is_plain_quoted(node) &&
           table->own.operations->set_text(table, member, vlk__in_place_text(fast->text, node));
}

VLK_INLINE bool try_load_string(const fast_loader *fast, char *member, const uint32_t *node)
{
    if (!is_plain_quoted(node) || vlk__pointer_at(member))
        return false;
    char *string = copy_terminated(fast, vlk__in_place_text(fast->text, node));
    vlk__put_pointer(member, string);
    return string != NULL;
}

VLK_INLINE bool try_load_bool(const fast_loader *fast, char *member, const uint32_t *node)
{
    if (!vlk__is_scalar(*node & VLK_HEAD_KIND) || *node & VLK_HEAD_COPIED)
        return false;
    vlk_text text = vlk__in_place_text(fast->text, node);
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

VLK_INLINE bool try_load_int32(const vlk_doc *doc, char *member, const uint32_t *node)
{
    int64_t number = 0;
    if (!is_scalar_node(node) || !vlk__parsed_int64(doc, node, &number) || number < INT32_MIN ||
        number > INT32_MAX)
        return false;
    memcpy(member, &(int32_t){(int32_t)number}, sizeof(int32_t));
    return true;
}

VLK_INLINE bool try_load_float(const vlk_doc *doc, char *member, const uint32_t *node)
{
    double wide = 0;
    float number = 0;
    if (!is_scalar_node(node) || !vlk__parsed_double(doc, node, &wide) ||
        !vlk__narrow_short(wide, &number))
        return false;
    memcpy(member, &number, sizeof number);
    return true;
}

VLK_INLINE bool try_load_scalar(const fast_loader *fast, const vlk__field_info *field, char *member,
                                const uint32_t *node)
{
    bool is_read = false;
    if (field->scalar == VLK_FLOAT)
        is_read = try_load_float(fast->doc, member, node);
    else if (field->scalar == VLK_INT32)
        is_read = try_load_int32(fast->doc, member, node);
    else
        is_read = vlk__read_value(fast->doc, value_of_node(fast, node).ref, field->scalar,
                                  member) == VLK_OK;
    return is_read && (!field->range || vlk__within(field->range, field->scalar, member));
}

/* ---- Containers ---- */

/* A list without a table of children holds only scalars, which are evenly spaced. */
VLK_INLINE bool is_plain_row(const fast_loader *fast, const uint32_t *node, size_t depth)
{
    return is_container_of(fast, VLK_KIND_VALUES, node, depth) && node[VLK_WORD_TABLE] == 0;
}

/* If this fails part of the way, the general loader replaces the list. */
VLK_INLINE bool try_fill_integers(const fast_loader *fast, char *items, const uint32_t *list)
{
    const uint32_t *node = list + VLK_CONTAINER_WORDS;
    for (size_t count = list[VLK_WORD_COUNT]; count > 0;
         count--, items += sizeof(int32_t), node += VLK_SCALAR_WORDS)
        if (!try_load_int32(fast->doc, items, node))
            return false;
    return true;
}

VLK_INLINE bool try_load_integers(const fast_loader *fast, char *member, const uint32_t *node,
                                  size_t depth)
{
    if (!is_plain_row(fast, node, depth) || vlk__pointer_at(member))
        return false;
    size_t count = node[VLK_WORD_COUNT];
    char *items = count > 0 ? vlk__bind_try_allocate(fast->context, count * sizeof(int32_t)) : NULL;
    if (!items)
        return count == 0;
    vlk__put_vector(member, (vlk__vector){items, count, count});
    return try_fill_integers(fast, items, node);
}

static VLK_NOINLINE bool try_load_own_integers(const fast_loader *fast, const vlk_table *table,
                                               char *member, const uint32_t *node, size_t depth)
{
    const vlk_operations *own = table->own.operations;
    if (!is_plain_row(fast, node, depth) || !own->reserve(table, member, node[VLK_WORD_COUNT]))
        return false;
    own->resize(table, member, node[VLK_WORD_COUNT]);
    return try_fill_integers(fast, own->elements(table, member).items, node);
}

VLK_INLINE bool try_load_floats(const fast_loader *fast, char *member, size_t count,
                                const uint32_t *node, size_t depth)
{
    if (!is_plain_row(fast, node, depth) || node[VLK_WORD_COUNT] != count)
        return false;
    const vlk_doc *doc = fast->doc;
    node += VLK_CONTAINER_WORDS;
    for (; count > 0; count--, member += sizeof(float), node += VLK_SCALAR_WORDS)
        if (!try_load_float(doc, member, node))
            return false;
    return true;
}

VLK_INLINE bool try_load_struct(const fast_loader *fast, const vlk__type_info *type, char *object,
                                const uint32_t *node, size_t depth)
{
    if (!is_container_of(fast, VLK_KIND_PAIRS, node, depth))
        return false;
    load_parsed_pairs(fast, type, object, node, depth + 1);
    return true;
}

VLK_INLINE bool try_load_pointer(const fast_loader *fast, vlk__type_info *item, char *member,
                                 const uint32_t *node, size_t depth)
{
    if (!is_container_of(fast, VLK_KIND_PAIRS, node, depth) || vlk__pointer_at(member))
        return false;
    char *object =
        vlk__has_plain_defaults(item) ? vlk__bind_try_allocate(fast->context, item->size) : NULL;
    if (!object)
        return false;
    copy_few_bytes(object, item->defaults, item->size);
    vlk__put_pointer(member, object);
    load_parsed_pairs(fast, item, object, node, depth + 1);
    return true;
}

/* Mostly a constructor has already given the object all of its defaults. */
VLK_INLINE void load_into_blank(const fast_loader *fast, vlk__type_info *type, char *object,
                                const uint32_t *node, size_t depth)
{
    if (!type->ready || !type->managed || type->sets_default)
        vlk__apply_defaults(fast->context, type, object, value_of_node(fast, node));
    load_parsed_pairs(fast, type, object, node, depth + 1);
}

VLK_INLINE bool try_load_own_pointer(const fast_loader *fast, const vlk__type_info *type,
                                     char *member, const uint32_t *node, size_t depth)
{
    const vlk_table *table = type->table;
    vlk__type_info *item = type->item;
    if (!is_container_of(fast, VLK_KIND_PAIRS, node, depth) ||
        table->own.operations->get(table, member))
        return false;
    char *object = table->own.operations->emplace(table, member, item->table, 0);
    if (!object)
        return false;
    load_into_blank(fast, item, object, node, depth);
    return true;
}

/* ---- Fields ---- */

VLK_INLINE bool try_load_field(const fast_loader *fast, const vlk__field_info *field, char *member,
                               const uint32_t *node, size_t depth)
{
    switch (field->shortcut) {
    case VLK_SHORTCUT_STRING:
        return try_load_string(fast, member, node);
    case VLK_SHORTCUT_OWN_STRING:
        return try_load_own_string(fast, field->type->table, member, node);
    case VLK_SHORTCUT_BOOL:
        return try_load_bool(fast, member, node);
    case VLK_SHORTCUT_SCALAR:
        return try_load_scalar(fast, field, member, node);
    case VLK_SHORTCUT_INTEGERS:
        return try_load_integers(fast, member, node, depth);
    case VLK_SHORTCUT_OWN_INTEGERS:
        return try_load_own_integers(fast, field->type->table, member, node, depth);
    case VLK_SHORTCUT_FLOATS:
        return try_load_floats(fast, member, field->length, node, depth);
    case VLK_SHORTCUT_STRUCT:
        return try_load_struct(fast, field->type, member, node, depth);
    case VLK_SHORTCUT_POINTER:
        return try_load_pointer(fast, field->type->item, member, node, depth);
    case VLK_SHORTCUT_OWN_POINTER:
        return try_load_own_pointer(fast, field->type, member, node, depth);
    case VLK_SHORTCUT_NONE:
        break;
    }
    return false;
}

/* The key stands in the padded text, so reading past its NUL is safe. */
VLK_INLINE bool field_has_key(const vlk__field_info *field, const char *key)
{
    if ((vlk__native64(key) ^ field->key_start[0]) & field->key_mask[0] ||
        (vlk__native64(key + 8) ^ field->key_start[1]) & field->key_mask[1])
        return false;
    return VLK_LIKELY(field->key.size < sizeof field->key_start) ||
           strcmp(key, field->key.data) == 0;
}

static VLK_NOINLINE void fall_back_for_field(const fast_loader *fast, const vlk__type_info *type,
                                             const vlk__field_info *field, char *object,
                                             const uint32_t *node, size_t depth)
{
    fast->context->depth = depth;
    vlk__load_field(fast->context, type, field, object, value_of_node(fast, node), false);
}

static VLK_NOINLINE void fall_back_for_pairs(const fast_loader *fast, const vlk__type_info *type,
                                             char *object, const uint32_t *node,
                                             vlk__struct_progress next, size_t depth)
{
    fast->context->depth = depth;
    vlk__load_pairs(fast->context, type, object, value_of_node(fast, node), next);
}

static void load_parsed_pairs(const fast_loader *fast, const vlk__type_info *type, char *object,
                              const uint32_t *node, size_t depth)
{
    const uint32_t *id = fast->words + node[VLK_WORD_TABLE];
    const uint32_t *last = id + node[VLK_WORD_COUNT];
    const vlk__field_info *field = type->fields;
    for (; id < last && field < type->after_saved; field++) {
        const uint32_t *pair = fast->words + *id;
        if (VLK_UNLIKELY(*pair & VLK_HEAD_KEY_COPIED))
            break;
        const char *key = fast->text + pair[VLK_WORD_KEY];
        if (field_has_key(field, key)) {
            /* As in vlk_inline_start: jumps to tables hide where the load is heading. */
            VLK_PREFETCH_BEYOND(pair, 2048);
            if (!try_load_field(fast, field, object + field->offset, pair, depth))
                fall_back_for_field(fast, type, field, object, pair, depth);
            id++;
        } else if (field->required) {
            break;
        }
    }
    if (VLK_UNLIKELY(id < last || field < type->after_required)) {
        uint32_t index = node[VLK_WORD_COUNT] - (uint32_t)(last - id);
        fall_back_for_pairs(fast, type, object, node, (vlk__struct_progress){field, index, false},
                            depth);
    }
}

void vlk__load_parsed_struct(vlk__bind_context *context, vlk__type_info *type, char *object,
                             vlk_value from)
{
    size_t depth = context->depth;
    fast_loader fast = {context, from.doc, from.doc->words, from.doc->text};
    if (vlk__bind_descend(context, from))
        load_parsed_pairs(&fast, type, object, fast.words + from.ref, depth + 1);
    context->depth = depth;
}

size_t vlk__load_parsed_entries(vlk__bind_context *context, const vlk__type_info *type,
                                vlk__vector *vector, vlk_value from, size_t index)
{
    const vlk__type_info *item = type->item;
    if (type->kind != VLK_TABLE_MAP || !item->only_pairs || !vlk__has_plain_defaults(item))
        return index;
    size_t depth = context->depth;
    fast_loader fast = {context, from.doc, from.doc->words, from.doc->text};
    const uint32_t *node = fast.words + from.ref;
    const uint32_t *ids = fast.words + node[VLK_WORD_TABLE];
    char *entry = vector->items + vector->count * type->stride;
    for (; index < node[VLK_WORD_COUNT] && !context->halted; index++, entry += type->stride) {
        const uint32_t *pair = fast.words + ids[index];
        if (*pair & VLK_HEAD_KEY_COPIED || !is_container_of(&fast, VLK_KIND_PAIRS, pair, depth))
            break;
        char *key = copy_terminated(
            &fast, (vlk_text){fast.text + pair[VLK_WORD_KEY], pair[VLK_WORD_KEY_SIZE]});
        if (!key)
            break;
        char *value = entry + type->table->offset;
        vlk__put_pointer(entry, key);
        copy_few_bytes(value, item->defaults, item->size);
        vector->count++;
        load_parsed_pairs(&fast, item, value, pair, depth + 1);
    }
    context->depth = depth;
    return index;
}

/* Adds a blank value under this key, which ends in a NUL. `key_table` is NULL for a map that is
 * iterated; any other has room in its `row`. Returns NULL, and changes nothing, if that fails. */
VLK_INLINE char *try_add_own_entry(const vlk__type_info *type, const vlk_table *key_table,
                                   void *object, vlk__vector *row, vlk_text key)
{
    const vlk_table *table = type->table;
    const vlk_operations *own = table->own.operations;
    if (!key_table)
        return own->insert(table, object, key.data, NULL);
    own->resize(table, object, row->count + 1);
    char *entry = row->items + row->count * type->stride;
    if (!key_table->own.operations->set_text(key_table, entry, key)) {
        own->resize(table, object, row->count);
        return NULL;
    }
    row->count++;
    return entry + table->offset;
}

size_t vlk__load_parsed_own_entries(vlk__bind_context *context, const vlk__type_info *type,
                                    void *object, vlk_value from, size_t index)
{
    const vlk_table *key_table = vlk__is_iterated(type->table) ? NULL : vlk__key_table(type->table);
    if (type->kind != VLK_TABLE_MAP || !type->item->only_pairs ||
        (key_table && !vlk__operations(key_table)->set_text))
        return index;
    size_t depth = context->depth;
    fast_loader fast = {context, from.doc, from.doc->words, from.doc->text};
    const uint32_t *node = fast.words + from.ref;
    const uint32_t *ids = fast.words + node[VLK_WORD_TABLE];
    vlk__vector row = vlk__elements_of(type->table, object);
    for (; index < node[VLK_WORD_COUNT] && !context->halted; index++) {
        const uint32_t *pair = fast.words + ids[index];
        if (*pair & VLK_HEAD_KEY_COPIED || !is_container_of(&fast, VLK_KIND_PAIRS, pair, depth))
            break;
        vlk_text key = {fast.text + pair[VLK_WORD_KEY], pair[VLK_WORD_KEY_SIZE]};
        char *value = try_add_own_entry(type, key_table, object, &row, key);
        if (!value)
            break;
        load_into_blank(&fast, type->item, value, pair, depth);
    }
    context->depth = depth;
    return index;
}
