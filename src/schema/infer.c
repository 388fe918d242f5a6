/* Infers a schema from documents. Each task finds the type of one set of Values, and queues tasks
 * for the sets of their children. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "schema/builder.h"
#include "schema/value_set.h"

enum {
    /* Deeper containers get a name, so that the schema stays readable and within any limit. */
    MOST_INLINE_LEVELS = 4
};

typedef struct infer_task {
    vlk__value_set set;
    vlk_value type; /* to be filled in */
    vlk_text name;  /* what named types for it are called after */
    size_t level;
    struct infer_task *next;
} infer_task;

typedef struct inference {
    vlk__schema_builder builder;
    infer_task *last;
    vlk_value any_pairs;
    vlk_buffer lengths; /* of arrays in one another, a byte each; 0 for any */
} inference;

/* All the Values under one key of a set of PairArrays. */
typedef struct key_values {
    vlk_text key;
    vlk__value_set set;
    size_t uses;
    size_t objects, last_object; /* PairArrays that have it; a duplicate counts once */
    struct key_values *next;
} key_values;

static void queue_value_set(inference *run, vlk__value_set set, vlk_value type, vlk_text name,
                            size_t level)
{
    infer_task *task = vlk__schema_allocate(&run->builder.arena, 1, sizeof *task);
    if (task) {
        *task = (infer_task){set, type, name, level, NULL};
        run->last = run->last->next = task;
    }
}

/* An empty set with room; without memory, none is added to it. */
static vlk__value_set new_value_set(inference *run, size_t room)
{
    return (vlk__value_set){vlk__schema_allocate(&run->builder.arena, room, sizeof(vlk_value)), 0};
}

static void add_to_value_set(vlk__value_set *set, vlk_value value)
{
    if (set->values)
        set->values[set->count++] = value;
}

static vlk__value_set children_of_value_set(inference *run, vlk__value_set containers)
{
    size_t total = 0;
    for (size_t i = 0; i < containers.count; i++)
        total += vlk_size(containers.values[i]);
    vlk__value_set children = new_value_set(run, total);
    for (size_t i = 0; i < containers.count; i++)
        for (size_t j = 0; j < vlk_size(containers.values[i]); j++)
            add_to_value_set(&children, vlk_at(containers.values[i], j));
    return children;
}

static vlk__value_set part_of_value_set(inference *run, vlk__value_set set, vlk_form form,
                                        bool with_empty)
{
    vlk__value_set part = new_value_set(run, set.count);
    for (size_t i = 0; i < set.count; i++) {
        vlk_form found = vlk_form_of(set.values[i]);
        if (found == form || (with_empty && found == VLK_NO_FORM))
            add_to_value_set(&part, set.values[i]);
    }
    return part;
}

/* ---- Records, maps and tuples --------------------------------------------------------------- */

/* Lists the keys in the order of their first use, and returns how many there are. */
static size_t count_value_set_keys(inference *run, const infer_task *task, key_values **first)
{
    size_t count = 0;
    key_values **end = first;
    for (size_t i = 0; i < task->set.count; i++) {
        for (size_t j = 0; j < vlk_size(task->set.values[i]); j++) {
            vlk_text key = vlk_name(vlk_at(task->set.values[i], j));
            vlk__map_entry *entry = vlk__schema_arena_insert(&run->builder.arena, task, key);
            if (entry && !entry->value.pointer) {
                *end = entry->value.pointer =
                    vlk__schema_allocate(&run->builder.arena, 1, sizeof **end);
                end = *end ? &(*end)->next : end;
                count++;
            }
            key_values *use = entry ? entry->value.pointer : NULL;
            if (!use)
                return 0;
            use->key = key;
            use->uses++;
            use->objects += use->last_object != i + 1;
            use->last_object = i + 1;
        }
    }
    return count;
}

static void infer_pairs(inference *run, const infer_task *task)
{
    key_values *first = NULL;
    size_t count = count_value_set_keys(run, task, &first);
    if (vlk__builder_failed(&run->builder))
        return;
    vlk__key_use use = vlk__value_set_key_use(task->set, count);
    if (use != VLK_KEYS_ARE_FIELDS) {
        if (use == VLK_KEYS_ARE_NUMBERS)
            vlk_set_string(vlk_pair(task->type, "$keys"), "int");
        queue_value_set(run, children_of_value_set(run, task->set), vlk_pair(task->type, "$other"),
                        task->name, task->level + 1);
        return;
    }
    for (key_values *each = first; each; each = each->next)
        each->set = new_value_set(run, each->uses);
    for (size_t i = 0; i < task->set.count; i++) {
        for (size_t j = 0; j < vlk_size(task->set.values[i]); j++) {
            vlk_value pair = vlk_at(task->set.values[i], j);
            key_values *each =
                vlk__schema_arena_find(&run->builder.arena, task, vlk_name(pair))->value.pointer;
            add_to_value_set(&each->set, pair);
        }
    }
    for (const key_values *each = first; each; each = each->next) {
        bool required = each->objects == task->set.count;
        queue_value_set(run, each->set,
                        vlk__builder_key(&run->builder, task->type, each->key, required), each->key,
                        task->level + 1);
    }
}

static void infer_tuple(inference *run, const infer_task *task)
{
    for (size_t place = 0; place < vlk_size(task->set.values[0]); place++) {
        vlk__value_set column = new_value_set(run, task->set.count);
        for (size_t i = 0; i < task->set.count; i++)
            add_to_value_set(&column, vlk_at(task->set.values[i], place));
        queue_value_set(run, column, vlk_push(task->type), task->name, task->level + 1);
    }
}

/* ---- Expressions ---------------------------------------------------------------------------- */

static void put_named_value_set(inference *run, vlk__value_set set, vlk_text name,
                                const char *suffix)
{
    vlk_value type = vlk__builder_name_type(&run->builder, name, suffix);
    vlk__builder_put(&run->builder, vlk_name(type));
    queue_value_set(run, set, type, name, 0);
}

static void start_choice(inference *run)
{
    if (run->builder.text.size > 0)
        vlk__builder_put_string(&run->builder, " | ");
}

/* Nothing shows what belongs in a container that is always `{}`. */
static void put_unknown_container(inference *run)
{
    if (!run->any_pairs.doc) {
        run->any_pairs = vlk__builder_name_type(&run->builder, VLK_LITERAL("AnyPairs"), "");
        vlk_set_string(vlk_pair(run->any_pairs, "$other"), "any");
    }
    start_choice(run);
    vlk__builder_put_string(&run->builder, "any[] | ");
    vlk__builder_put(&run->builder, vlk_name(run->any_pairs));
}

static void put_choices(inference *run, const infer_task *task, unsigned seen)
{
    if (seen & VLK_SEEN_PAIRS)
        put_named_value_set(
            run, part_of_value_set(run, task->set, VLK_PAIR_ARRAY, !(seen & VLK_SEEN_ARRAY)),
            task->name, "");
    if (seen & VLK_SEEN_ARRAY) {
        start_choice(run);
        put_named_value_set(run, part_of_value_set(run, task->set, VLK_VALUE_ARRAY, true),
                            task->name, "List");
    }
    if ((seen & ~(unsigned)VLK_SEEN_SCALARS) == VLK_SEEN_EMPTY)
        put_unknown_container(run);
    const char *terms[VLK_MOST_SCALAR_TERMS];
    for (size_t i = 0, count = vlk__scalar_terms(seen, terms); i < count; i++) {
        start_choice(run);
        vlk__builder_put_string(&run->builder, terms[i]);
    }
}

static bool seen_only(unsigned seen, unsigned container)
{
    return (seen & ~(unsigned)VLK_SEEN_EMPTY) == container;
}

static void put_list(inference *run, const infer_task *task)
{
    vlk__value_set items = task->set;
    unsigned seen = 0;
    run->lengths.size = 0;
    do {
        vlk__value_set arrays = items;
        items = children_of_value_set(run, arrays);
        seen = vlk__value_set_classes(items);
        char length = (char)vlk__value_set_vector_length(arrays, seen);
        if (!vlk__buffer_append(&run->lengths, &length, 1))
            run->builder.arena.out_of_memory = true;
    } while (seen_only(seen, VLK_SEEN_ARRAY) && !vlk__value_set_is_tuple(items));

    const char *terms[VLK_MOST_SCALAR_TERMS] = {"any"};
    if (seen <= VLK_SEEN_SCALARS && vlk__scalar_terms(seen, terms) <= 1)
        vlk__builder_put_string(&run->builder, terms[0]);
    else
        put_named_value_set(run, items, task->name, "Item");
    for (size_t i = run->lengths.size; i-- > 0;) {
        char suffix[8] = "[]";
        if (run->lengths.data[i])
            (void)snprintf(suffix, sizeof suffix, "[%d]", run->lengths.data[i]);
        vlk__builder_put_string(&run->builder, suffix);
    }
}

static void infer_type(inference *run, const infer_task *task)
{
    unsigned seen = vlk__value_set_classes(task->set);
    bool is_array = seen_only(seen, VLK_SEEN_ARRAY);
    bool is_tuple = is_array && vlk__value_set_is_tuple(task->set);
    if (task->level < MOST_INLINE_LEVELS && is_tuple) {
        infer_tuple(run, task);
    } else if (task->level < MOST_INLINE_LEVELS && seen_only(seen, VLK_SEEN_PAIRS)) {
        infer_pairs(run, task);
    } else {
        if (is_array && !is_tuple)
            put_list(run, task);
        else
            put_choices(run, task, seen);
        vlk__builder_set(&run->builder, task->type);
    }
}

vlk_doc *vlk_schema_infer(const vlk_value *values, size_t count, const vlk_options *options,
                          vlk_error *error)
{
    bool sound = values && count > 0;
    for (size_t i = 0; sound && i < count; i++)
        sound = vlk_valid(values[i]);
    if (!sound) {
        vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "a schema is inferred from valid Values");
        return NULL;
    }
    inference run = {0};
    vlk__builder_start(&run.builder, options);
    run.lengths.allocator = run.builder.arena.allocator;
    infer_task first = {new_value_set(&run, count), run.builder.root, VLK_LITERAL("Root"), 0, NULL};
    for (size_t i = 0; i < count; i++)
        add_to_value_set(&first.set, values[i]);
    run.last = &first;
    for (const infer_task *task = &first; task && !vlk__builder_failed(&run.builder);
         task = task->next)
        infer_type(&run, task);
    vlk_buffer_free(&run.lengths);
    return vlk__builder_finish(&run.builder, error);
}
