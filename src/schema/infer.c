/* Inferring a schema. Each task describes one sample, and queues tasks for the samples in it. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "schema/author.h"
#include "schema/sample.h"

enum {
    /* Deeper containers get a name, so that the schema stays readable and within any limit. */
    MOST_INLINE_LEVELS = 4
};

typedef struct infer_task {
    vlk__sample sample;
    vlk_value type; /* to be filled in */
    vlk_text name;  /* what named types for it are called after */
    size_t level;
    struct infer_task *next;
} infer_task;

typedef struct inference {
    vlk__schema_author author;
    infer_task *last;
    vlk_value any_pairs;
    vlk_buffer lengths; /* of arrays in one another, a byte each; 0 for any */
} inference;

/* All the Values under one key of a sample of PairArrays. */
typedef struct key_sample {
    vlk_text key;
    vlk__sample sample;
    size_t uses;
    size_t holders, last_holder; /* PairArrays that have it; a duplicate counts once */
    struct key_sample *next;
} key_sample;

static void queue_sample(inference *run, vlk__sample sample, vlk_value type, vlk_text name,
                         size_t level)
{
    infer_task *task = vlk__store_take(&run->author.store, 1, sizeof *task);
    if (task) {
        *task = (infer_task){sample, type, name, level, NULL};
        run->last = run->last->next = task;
    }
}

/* An empty sample with room; without memory, none is added to it. */
static vlk__sample new_sample(inference *run, size_t room)
{
    return (vlk__sample){vlk__store_take(&run->author.store, room, sizeof(vlk_value)), 0};
}

static void add_to_sample(vlk__sample *sample, vlk_value value)
{
    if (sample->values)
        sample->values[sample->count++] = value;
}

static vlk__sample children_of_sample(inference *run, vlk__sample containers)
{
    size_t total = 0;
    for (size_t i = 0; i < containers.count; i++)
        total += vlk_size(containers.values[i]);
    vlk__sample children = new_sample(run, total);
    for (size_t i = 0; i < containers.count; i++)
        for (size_t j = 0; j < vlk_size(containers.values[i]); j++)
            add_to_sample(&children, vlk_at(containers.values[i], j));
    return children;
}

static vlk__sample part_of_sample(inference *run, vlk__sample sample, vlk_form form,
                                  bool with_empty)
{
    vlk__sample part = new_sample(run, sample.count);
    for (size_t i = 0; i < sample.count; i++) {
        vlk_form found = vlk_form_of(sample.values[i]);
        if (found == form || (with_empty && found == VLK_NO_FORM))
            add_to_sample(&part, sample.values[i]);
    }
    return part;
}

/* ---- Records, maps and tuples --------------------------------------------------------------- */

/* Lists the keys in the order of their first use, and returns how many there are. */
static size_t count_sample_keys(inference *run, const infer_task *task, key_sample **first)
{
    size_t count = 0;
    key_sample **end = first;
    for (size_t i = 0; i < task->sample.count; i++) {
        for (size_t j = 0; j < vlk_size(task->sample.values[i]); j++) {
            vlk_text key = vlk_name(vlk_at(task->sample.values[i], j));
            vlk__store_entry *entry = vlk__store_enter(&run->author.store, task, key);
            if (entry && !entry->is.pointer) {
                *end = entry->is.pointer = vlk__store_take(&run->author.store, 1, sizeof **end);
                end = *end ? &(*end)->next : end;
                count++;
            }
            key_sample *use = entry ? entry->is.pointer : NULL;
            if (!use)
                return 0;
            use->key = key;
            use->uses++;
            use->holders += use->last_holder != i + 1;
            use->last_holder = i + 1;
        }
    }
    return count;
}

static void infer_pairs(inference *run, const infer_task *task)
{
    key_sample *first = NULL;
    size_t count = count_sample_keys(run, task, &first);
    if (vlk__author_failed(&run->author))
        return;
    vlk__key_use use = vlk__sample_key_use(task->sample, count);
    if (use != VLK_KEYS_ARE_FIELDS) {
        if (use == VLK_KEYS_ARE_NUMBERS)
            vlk_set_string(vlk_pair(task->type, "$keys"), "int");
        queue_sample(run, children_of_sample(run, task->sample), vlk_pair(task->type, "$other"),
                     task->name, task->level + 1);
        return;
    }
    for (key_sample *each = first; each; each = each->next)
        each->sample = new_sample(run, each->uses);
    for (size_t i = 0; i < task->sample.count; i++) {
        for (size_t j = 0; j < vlk_size(task->sample.values[i]); j++) {
            vlk_value pair = vlk_at(task->sample.values[i], j);
            key_sample *each =
                vlk__store_find(&run->author.store, task, vlk_name(pair))->is.pointer;
            add_to_sample(&each->sample, pair);
        }
    }
    for (const key_sample *each = first; each; each = each->next) {
        bool required = each->holders == task->sample.count;
        queue_sample(run, each->sample,
                     vlk__author_key(&run->author, task->type, each->key, required), each->key,
                     task->level + 1);
    }
}

static void infer_tuple(inference *run, const infer_task *task)
{
    for (size_t place = 0; place < vlk_size(task->sample.values[0]); place++) {
        vlk__sample column = new_sample(run, task->sample.count);
        for (size_t i = 0; i < task->sample.count; i++)
            add_to_sample(&column, vlk_at(task->sample.values[i], place));
        queue_sample(run, column, vlk_push(task->type), task->name, task->level + 1);
    }
}

/* ---- Expressions ---------------------------------------------------------------------------- */

static void put_named_sample(inference *run, vlk__sample sample, vlk_text name, const char *suffix)
{
    vlk_value type = vlk__author_name_type(&run->author, name, suffix);
    vlk__author_put(&run->author, vlk_name(type));
    queue_sample(run, sample, type, name, 0);
}

static void start_choice(inference *run)
{
    if (run->author.text.size > 0)
        vlk__author_put_string(&run->author, " | ");
}

/* Nothing shows what belongs in a container that is always `{}`. */
static void put_unknown_container(inference *run)
{
    if (!run->any_pairs.doc) {
        run->any_pairs = vlk__author_name_type(&run->author, VLK_LITERAL("AnyPairs"), "");
        vlk_set_string(vlk_pair(run->any_pairs, "$other"), "any");
    }
    start_choice(run);
    vlk__author_put_string(&run->author, "any[] | ");
    vlk__author_put(&run->author, vlk_name(run->any_pairs));
}

static void put_choices(inference *run, const infer_task *task, unsigned seen)
{
    if (seen & VLK_SEEN_PAIRS)
        put_named_sample(
            run, part_of_sample(run, task->sample, VLK_PAIR_ARRAY, !(seen & VLK_SEEN_ARRAY)),
            task->name, "");
    if (seen & VLK_SEEN_ARRAY) {
        start_choice(run);
        put_named_sample(run, part_of_sample(run, task->sample, VLK_VALUE_ARRAY, true), task->name,
                         "List");
    }
    if ((seen & ~(unsigned)VLK_SEEN_SCALARS) == VLK_SEEN_EMPTY)
        put_unknown_container(run);
    const char *terms[VLK_MOST_SCALAR_TERMS];
    for (size_t i = 0, count = vlk__scalar_terms(seen, terms); i < count; i++) {
        start_choice(run);
        vlk__author_put_string(&run->author, terms[i]);
    }
}

static bool seen_only(unsigned seen, unsigned container)
{
    return (seen & ~(unsigned)VLK_SEEN_EMPTY) == container;
}

static void put_list(inference *run, const infer_task *task)
{
    vlk__sample items = task->sample;
    unsigned seen = 0;
    run->lengths.size = 0;
    do {
        vlk__sample arrays = items;
        items = children_of_sample(run, arrays);
        seen = vlk__sample_survey(items);
        char length = (char)vlk__sample_vector_length(arrays, seen);
        if (!vlk__buffer_append(&run->lengths, &length, 1))
            run->author.store.out_of_memory = true;
    } while (seen_only(seen, VLK_SEEN_ARRAY) && !vlk__sample_is_tuple(items));

    const char *terms[VLK_MOST_SCALAR_TERMS] = {"any"};
    if (seen <= VLK_SEEN_SCALARS && vlk__scalar_terms(seen, terms) <= 1)
        vlk__author_put_string(&run->author, terms[0]);
    else
        put_named_sample(run, items, task->name, "Item");
    for (size_t i = run->lengths.size; i-- > 0;) {
        char suffix[8] = "[]";
        if (run->lengths.data[i])
            (void)snprintf(suffix, sizeof suffix, "[%d]", run->lengths.data[i]);
        vlk__author_put_string(&run->author, suffix);
    }
}

static void infer_type(inference *run, const infer_task *task)
{
    unsigned seen = vlk__sample_survey(task->sample);
    bool is_array = seen_only(seen, VLK_SEEN_ARRAY);
    bool is_tuple = is_array && vlk__sample_is_tuple(task->sample);
    if (task->level < MOST_INLINE_LEVELS && is_tuple) {
        infer_tuple(run, task);
    } else if (task->level < MOST_INLINE_LEVELS && seen_only(seen, VLK_SEEN_PAIRS)) {
        infer_pairs(run, task);
    } else {
        if (is_array && !is_tuple)
            put_list(run, task);
        else
            put_choices(run, task, seen);
        vlk__author_set(&run->author, task->type);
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
    vlk__author_start(&run.author, options);
    run.lengths.allocator = run.author.store.allocator;
    infer_task first = {new_sample(&run, count), run.author.root, VLK_LITERAL("Root"), 0, NULL};
    for (size_t i = 0; i < count; i++)
        add_to_sample(&first.sample, values[i]);
    run.last = &first;
    for (const infer_task *task = &first; task && !vlk__author_failed(&run.author);
         task = task->next)
        infer_type(&run, task);
    vlk_buffer_free(&run.lengths);
    return vlk__author_finish(&run.author, error);
}
