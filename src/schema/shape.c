/* Builds the tree of shapes, and joins the records that are alike. */
#include "schema/shape.h"

#include "base/memory.h"
#include "base/text.h"
#include "hash/hash.h"
#include "match/digest.h"
#include "os/os.h"

typedef struct shape_builder {
    vlk__schema_arena *arena;
    vlk__data_shape *last;
    vlk__data_shape *discarded; /* stands in for a new one when memory runs out */
} shape_builder;

/* An empty set with room; without memory, none is added to it. */
static vlk__value_set new_value_set(const shape_builder *builder, size_t room)
{
    return (vlk__value_set){vlk__schema_allocate(builder->arena, room, sizeof(vlk_value)), 0};
}

static void add_to_value_set(vlk__value_set *set, vlk_value value)
{
    if (set->values)
        set->values[set->count++] = value;
}

static vlk__value_set children_of_value_set(const shape_builder *builder, vlk__value_set containers)
{
    size_t total = 0;
    for (size_t i = 0; i < containers.count; i++)
        total += vlk_size(containers.values[i]);
    vlk__value_set children = new_value_set(builder, total);
    for (size_t i = 0; i < containers.count; i++)
        for (size_t j = 0; j < vlk_size(containers.values[i]); j++)
            add_to_value_set(&children, vlk_at(containers.values[i], j));
    return children;
}

static vlk__value_set part_of_value_set(const shape_builder *builder, vlk__value_set set,
                                        vlk_form form, bool with_empty)
{
    vlk__value_set part = new_value_set(builder, set.count);
    for (size_t i = 0; i < set.count; i++) {
        vlk_form found = vlk_form_of(set.values[i]);
        if (found == form || (with_empty && found == VLK_NO_FORM))
            add_to_value_set(&part, set.values[i]);
    }
    return part;
}

static vlk__data_shape *add_data_shape(shape_builder *builder, vlk__data_shape *parent,
                                       vlk__value_set set)
{
    vlk__data_shape *shape = vlk__schema_allocate(builder->arena, 1, sizeof *shape);
    if (!shape)
        return builder->discarded;
    *shape = (vlk__data_shape){.set = set, .parent = parent, .previous = builder->last};
    if (parent) {
        shape->key = parent->key;
        shape->is_element = parent->is_element;
        *(parent->last_child ? &parent->last_child->sibling : &parent->first_child) = shape;
        parent->last_child = shape;
    }
    if (builder->last)
        builder->last->next = shape;
    return builder->last = shape;
}

static void link_shape(vlk__data_shape *shape, vlk__data_shape *to)
{
    shape->form = VLK_SHAPE_LINK;
    shape->same_as = to;
    to->is_reused = true;
}

/* ---- Records and maps ----------------------------------------------------------------------- */

/* All the Values under one key of a set of objects. */
typedef struct key_values {
    vlk_text key;
    vlk__data_shape *shape;
    size_t uses;
    size_t objects, last_object; /* that have it; a duplicate counts once */
    struct key_values *next;
} key_values;

/* In the order of their first use. The arena's map has them in the scope of the set's array. */
typedef struct key_list {
    key_values *first;
    size_t count;
} key_list;

static key_list list_keys_of(const shape_builder *builder, vlk__value_set set)
{
    key_list keys = {0};
    key_values **end = &keys.first;
    for (size_t i = 0; i < set.count; i++) {
        for (size_t j = 0; j < vlk_size(set.values[i]); j++) {
            vlk_text key = vlk_name(vlk_at(set.values[i], j));
            vlk__map_entry *entry = vlk__schema_arena_insert(builder->arena, set.values, key);
            if (entry && !entry->value.pointer) {
                *end = entry->value.pointer = vlk__schema_allocate(builder->arena, 1, sizeof **end);
                end = *end ? &(*end)->next : end;
                keys.count++;
            }
            key_values *use = entry ? entry->value.pointer : NULL;
            if (!use)
                return (key_list){0};
            use->key = key;
            use->uses++;
            use->objects += use->last_object != i + 1;
            use->last_object = i + 1;
        }
    }
    return keys;
}

/* The objects and, transitively, those under `key` in them, directly or in a list. It is empty if a
 * {} stands there, which may as well be a list. */
static vlk__value_set with_nested_objects(const shape_builder *builder, vlk__value_set set,
                                          vlk_text key)
{
    vlk_buffer all = {.allocator = builder->arena->allocator};
    bool has_memory = vlk__buffer_append(&all, set.values, set.count * sizeof(vlk_value));
    bool is_clear = true;
    for (size_t i = 0; has_memory && is_clear && i < all.size / sizeof(vlk_value); i++) {
        vlk_value object = ((const vlk_value *)(const void *)all.data)[i];
        for (size_t j = 0; j < vlk_size(object); j++) {
            vlk_value pair = vlk_at(object, j);
            bool is_list = vlk_form_of(pair) == VLK_VALUE_ARRAY;
            size_t count = is_list ? vlk_size(pair) : 1;
            for (size_t k = 0; has_memory && k < count && vlk__text_equal(vlk_name(pair), key);
                 k++) {
                vlk_value nested = is_list ? vlk_at(pair, k) : pair;
                is_clear = is_clear && vlk_form_of(nested) != VLK_NO_FORM;
                has_memory = vlk_form_of(nested) != VLK_PAIR_ARRAY ||
                             vlk__buffer_append(&all, &nested, sizeof nested);
            }
        }
    }
    builder->arena->out_of_memory |= !has_memory;
    vlk__value_set closed = {0};
    if (has_memory && is_clear)
        closed = new_value_set(builder, all.size / sizeof(vlk_value));
    if (closed.values) {
        memcpy(closed.values, all.data, all.size);
        closed.count = all.size / sizeof(vlk_value);
    }
    vlk_buffer_free(&all);
    return closed;
}

static bool is_in_key_group(const vlk__data_shape *child, vlk_text stem)
{
    return stem.size == 0 || vlk__text_equal(vlk__numbered_stem(child->key), stem);
}

/* Empty unless they are all objects, under at least `least` keys. */
static vlk__value_set values_of_key_group(const shape_builder *builder,
                                          const vlk__data_shape *first, vlk_text stem, size_t least)
{
    size_t keys = 0;
    size_t total = 0;
    for (const vlk__data_shape *child = first; child; child = child->sibling) {
        if (!is_in_key_group(child, stem))
            continue;
        if (vlk__value_set_classes(child->set) != VLK_SEEN_PAIRS)
            return (vlk__value_set){0};
        keys++;
        total += child->set.count;
    }
    vlk__value_set all = keys >= least ? new_value_set(builder, total) : (vlk__value_set){0};
    for (const vlk__data_shape *child = first; child; child = child->sibling)
        for (size_t i = 0; is_in_key_group(child, stem) && i < child->set.count; i++)
            add_to_value_set(&all, child->set.values[i]);
    return all;
}

/* Gives one record to the keys from `first` on that are numbered after `stem`, such as player_1 and
 * player_2; or with an empty stem to all, if their objects have mostly the same keys. */
static void share_record_among_keys(const shape_builder *builder, vlk__data_shape *first,
                                    vlk_text stem)
{
    vlk__value_set all = values_of_key_group(builder, first, stem, stem.size > 0 ? 2 : 3);
    key_list keys = list_keys_of(builder, all);
    uint64_t present = 0;
    for (const key_values *each = keys.first; each; each = each->next)
        present += each->objects;
    if (keys.count < 2 || 3 * present < (stem.size > 0 ? 1 : 2) * (uint64_t)keys.count * all.count)
        return;
    /* A new array is a new scope, in which the keys have not been counted. */
    first->set = part_of_value_set(builder, all, VLK_PAIR_ARRAY, false);
    first->stands_for_all_keys = stem.size == 0;
    for (vlk__data_shape *child = first->sibling; child; child = child->sibling)
        if (is_in_key_group(child, stem))
            link_shape(child, first);
}

static void share_records_within(const shape_builder *builder, const vlk__data_shape *record)
{
    for (vlk__data_shape *child = record->first_child; child; child = child->sibling) {
        vlk_text stem = vlk__numbered_stem(child->key);
        vlk__map_entry *tried =
            stem.size > 0 ? vlk__schema_arena_insert(builder->arena, &record->set, stem) : NULL;
        if (tried && tried->value.number++ == 0)
            share_record_among_keys(builder, child, stem);
    }
    for (const vlk__data_shape *child = record->first_child; child; child = child->sibling)
        if (child->same_as)
            return;
    share_record_among_keys(builder, record->first_child, VLK_LITERAL(""));
}

static void expand_record(shape_builder *builder, vlk__data_shape *record, key_list keys,
                          vlk_text recursive_key)
{
    vlk__value_set set = record->set;
    record->form = VLK_SHAPE_RECORD;
    for (key_values *each = keys.first; each; each = each->next) {
        vlk__data_shape *child = each->shape =
            add_data_shape(builder, record, new_value_set(builder, each->uses));
        child->key = each->key;
        child->is_element = false;
        child->is_required = each->objects == set.count;
        if (recursive_key.data && vlk__text_equal(each->key, recursive_key))
            child->recursion = record;
    }
    if (builder->arena->out_of_memory)
        return;
    for (size_t i = 0; i < set.count; i++) {
        for (size_t j = 0; j < vlk_size(set.values[i]); j++) {
            vlk_value pair = vlk_at(set.values[i], j);
            key_values *each = vlk__map_get(&builder->arena->map, set.values, vlk_name(pair));
            add_to_value_set(&each->shape->set, pair);
        }
    }
    if (!recursive_key.data)
        share_records_within(builder, record);
}

static void expand_objects(shape_builder *builder, vlk__data_shape *shape)
{
    key_list keys = list_keys_of(builder, shape->set);
    vlk__key_use use = vlk__value_set_key_use(shape->set, keys.count);
    if (use == VLK_KEYS_ARE_FIELDS) {
        vlk_text key = vlk__value_set_recursive_key(shape->set);
        vlk__value_set all =
            key.data ? with_nested_objects(builder, shape->set, key) : (vlk__value_set){0};
        if (all.count > 0) {
            shape->set = all;
            keys = list_keys_of(builder, all);
        }
        expand_record(builder, shape, keys, all.count > 0 ? key : (vlk_text){0});
        return;
    }
    shape->form = VLK_SHAPE_MAP;
    vlk__value_set entries = children_of_value_set(builder, shape->set);
    vlk__data_shape *names = add_data_shape(builder, shape, entries);
    names->form = VLK_SHAPE_KEYS;
    names->seen = use == VLK_KEYS_ARE_NUMBERS ? VLK_SEEN_NATURAL : VLK_SEEN_STRING;
    names->is_element = add_data_shape(builder, shape, entries)->is_element = true;
}

/* ---- Lists and choices ---------------------------------------------------------------------- */

static void expand_lists(shape_builder *builder, vlk__data_shape *shape)
{
    vlk__value_set set = shape->set;
    if (!vlk__value_set_is_tuple(set)) {
        shape->form = VLK_SHAPE_LIST;
        vlk__data_shape *item = add_data_shape(builder, shape, children_of_value_set(builder, set));
        item->is_element = true;
        item->recursion = shape->is_element ? NULL : shape->recursion;
        shape->length = vlk__value_set_vector_length(set, vlk__value_set_classes(item->set));
        return;
    }
    shape->form = VLK_SHAPE_TUPLE;
    for (size_t place = 0; place < vlk_size(set.values[0]); place++) {
        vlk__value_set column = new_value_set(builder, set.count);
        for (size_t i = 0; i < set.count; i++)
            add_to_value_set(&column, vlk_at(set.values[i], place));
        add_data_shape(builder, shape, column);
    }
}

static void expand_shape(shape_builder *builder, vlk__data_shape *shape)
{
    unsigned seen = shape->seen = vlk__value_set_classes(shape->set);
    unsigned filled = seen & ~(unsigned)VLK_SEEN_EMPTY;
    if (filled == VLK_SEEN_PAIRS && shape->recursion) {
        link_shape(shape, shape->recursion);
    } else if (filled == VLK_SEEN_PAIRS) {
        expand_objects(builder, shape);
    } else if (filled == VLK_SEEN_ARRAY) {
        expand_lists(builder, shape);
    } else {
        if (seen & VLK_SEEN_PAIRS)
            add_data_shape(
                builder, shape,
                part_of_value_set(builder, shape->set, VLK_PAIR_ARRAY, !(seen & VLK_SEEN_ARRAY)))
                ->recursion = shape->recursion;
        if (seen & VLK_SEEN_ARRAY)
            add_data_shape(builder, shape,
                           part_of_value_set(builder, shape->set, VLK_VALUE_ARRAY, true))
                ->recursion = shape->recursion;
    }
}

/* ---- Joining -------------------------------------------------------------------------------- */

/* The signature leaves out the order of keys, which of them are required, and how numbers differ.
 * Records with ids are things of their own kind, and so are alike only under the same key. */
static void sign_shape(vlk__data_shape *shape, uint64_t seed)
{
    unsigned numbers = VLK_SEEN_NUMBERS | VLK_SEEN_BARE_NUMBER;
    unsigned classes = shape->seen & numbers ? shape->seen | numbers : shape->seen;
    uint64_t sum = vlk__blend(vlk__blend(seed + shape->form, classes), shape->length);
    uint64_t place = 0;
    for (const vlk__data_shape *child = shape->first_child; child; child = child->sibling) {
        bool is_field = shape->form == VLK_SHAPE_RECORD;
        sum += vlk__blend(is_field ? vlk__hash(seed, child->key) : place++, child->signature);
        if (is_field && shape->key.data && vlk__id_key_rank(child->key) == VLK_RANK_ID)
            sum += vlk__hash(seed + 1, shape->key);
    }
    /* A link leads to a neighbour, or to the record above, and its key tells which. */
    if (shape->form == VLK_SHAPE_LINK && !shape->recursion)
        sum += vlk__hash(seed, shape->same_as->key);
    shape->signature = sum;
}

/* Its children are joined in their own turn, which comes after that of the other's. */
static void join_shape(const shape_builder *builder, vlk__data_shape *shape, vlk__data_shape *into)
{
    into->seen |= shape->seen;
    into->total += shape->total;
    vlk__data_shape *other = into->first_child;
    for (vlk__data_shape *child = shape->first_child; child && other; child = child->sibling) {
        vlk__data_shape *match = other;
        if (into->form == VLK_SHAPE_RECORD) {
            const key_values *field =
                vlk__map_get(&builder->arena->map, into->set.values, child->key);
            match = field ? field->shape : other;
        }
        match->is_required &= child->is_required;
        child->same_as = match;
        other = other->sibling;
    }
}

static void join_alike_records(const shape_builder *builder, vlk__data_shape *root)
{
    vlk__schema_arena *arena = builder->arena;
    uint64_t seed = vlk__os_seed();
    for (vlk__data_shape *shape = builder->last; shape; shape = shape->previous) {
        sign_shape(shape, seed);
        shape->total = shape->set.count;
    }
    for (vlk__data_shape *shape = root; shape && !arena->out_of_memory; shape = shape->next) {
        if (!shape->same_as && shape->form == VLK_SHAPE_RECORD &&
            shape->first_child != shape->last_child) {
            vlk_text signature = {(const char *)&shape->signature, sizeof shape->signature};
            vlk__map_entry *entry = vlk__schema_arena_insert(arena, root, signature);
            if (entry && entry->value.pointer) {
                shape->same_as = entry->value.pointer;
                shape->same_as->is_reused = true;
            } else if (entry) {
                entry->value.pointer = shape;
            }
        }
        if (shape->same_as && shape->form != VLK_SHAPE_LINK)
            join_shape(builder, shape, vlk__resolve_shape(shape));
    }
}

/* Gives each leaf the Values of all that were joined to it. */
static void pool_leaf_values(const shape_builder *builder, vlk__data_shape *root)
{
    for (vlk__data_shape *shape = root; shape && !builder->arena->out_of_memory;
         shape = shape->next) {
        vlk__data_shape *into = vlk__resolve_shape(shape);
        vlk__value_set own = shape->set;
        if ((shape->form != VLK_SHAPE_CHOICE && shape->form != VLK_SHAPE_KEYS) ||
            into->total == own.count)
            continue;
        if (into == shape)
            into->set = new_value_set(builder, into->total);
        for (size_t i = 0; i < own.count; i++)
            add_to_value_set(&into->set, own.values[i]);
    }
}

vlk__data_shape *vlk__build_shapes(vlk__schema_arena *arena, const vlk_value *values, size_t count)
{
    shape_builder builder = {arena, NULL, vlk__schema_allocate(arena, 1, sizeof(vlk__data_shape))};
    if (!builder.discarded)
        return NULL;
    vlk__data_shape *root = add_data_shape(&builder, NULL, new_value_set(&builder, count));
    for (size_t i = 0; i < count; i++)
        add_to_value_set(&root->set, values[i]);
    for (vlk__data_shape *shape = root; shape && !arena->out_of_memory; shape = shape->next)
        if (shape->form == VLK_SHAPE_CHOICE)
            expand_shape(&builder, shape);
    if (!arena->out_of_memory)
        join_alike_records(&builder, root);
    pool_leaf_values(&builder, root);
    return arena->out_of_memory ? NULL : root;
}
