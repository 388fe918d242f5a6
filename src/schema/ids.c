/* Finds ids that repeat, and references that have no id.
 *
 * The first walk only lists them. Looking each up on the way would miss the cache every time, with
 * the document streaming through it; afterwards, one tight loop does it several times as fast.
 *
 * The table here has 4-byte slots and compares short ids without their text. With hash/map.h,
 * validating the benchmark's scene takes twice as long. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "number/number.h"
#include "schema/validator.h"
#include "tree/source.h"
#include "unicode/suggest.h"

enum {
    /* Bounds the time that goes into suggestions, however many references dangle. */
    MOST_IDS_OFFERED = 1 << 20
};

typedef struct id_mention {
    uint64_t word; /* short text itself, or else its hash */
    vlk_text text;
    const vlk__id_space *space;
} id_mention;

static const id_mention *mentions_in(const vlk_buffer *list, size_t *count)
{
    *count = list->size / sizeof(id_mention);
    return (const void *)list->data;
}

VLK_INLINE id_mention mention_of(const vlk__id_table *ids, const vlk__schema_type *type,
                                 vlk_text text)
{
    return (id_mention){text.size <= 8 ? vlk__short_word(text) : vlk__hash(ids->seed, text), text,
                        type->as.space};
}

/* A slot holds the place among those declared, from 1, or 0 if it is free. */
VLK_INLINE uint32_t *slot_for_id(const vlk__id_table *ids, const id_mention *wanted)
{
    const id_mention *declared = (const void *)ids->declared.data;
    vlk_text word = {(const char *)&wanted->word, sizeof wanted->word};
    for (size_t place = (size_t)vlk__hash(ids->seed + (uintptr_t)wanted->space, word);; place++) {
        uint32_t *slot = &ids->slots[place & ids->mask];
        if (*slot == 0)
            return slot;
        const id_mention *id = &declared[*slot - 1];
        if (id->word == wanted->word && id->space == wanted->space &&
            id->text.size == wanted->text.size &&
            (id->text.size <= 8 || vlk__text_equal(id->text, wanted->text)))
            return slot;
    }
}

static vlk__foreign_id find_in_other_files(const vlk__validator *validator, const id_mention *id)
{
    const vlk__validate_hooks *hooks = &validator->hooks;
    if (!id->space->is_shared || !hooks->find)
        return (vlk__foreign_id){0};
    return hooks->find(hooks->context, id->space->name, id->text);
}

static bool is_repeated_in_other_files(const vlk__validator *validator, const id_mention *id)
{
    return !validator->hooks.is_copy && find_in_other_files(validator, id).file;
}

static bool is_dangling(const vlk__validator *validator, const id_mention *reference)
{
    if (*slot_for_id(&validator->ids, reference) != 0)
        return false;
    vlk__foreign_id found = find_in_other_files(validator, reference);
    return !found.file && !found.is_possible;
}

/* Without a project, there is no telling whether a reference to a shared kind dangles. */
static bool is_id_checked(const vlk__validator *validator, const vlk__schema_type *type)
{
    const vlk__validate_hooks *hooks = &validator->hooks;
    if (!type->as.space->is_shared || hooks->types_only)
        return !hooks->types_only;
    return hooks->find || (type->kind == VLK_SCHEMA_ID && !hooks->visit);
}

void vlk__resolve_ids(vlk__validator *validator)
{
    vlk__id_table *ids = &validator->ids;
    size_t id_count = 0;
    size_t reference_count = 0;
    const id_mention *declared = mentions_in(&ids->declared, &id_count);
    const id_mention *references = mentions_in(&ids->references, &reference_count);
    if (id_count + reference_count == 0)
        return;
    size_t capacity = 1;
    while (capacity <= 2 * id_count)
        capacity *= 2;
    ids->mask = capacity - 1;
    ids->slots = vlk__schema_allocate(&validator->arena, capacity, sizeof *ids->slots);
    if (!ids->slots)
        return;
    size_t faults = 0;
    for (size_t i = 0; i < id_count; i++) {
        uint32_t *slot = slot_for_id(ids, &declared[i]);
        faults += *slot != 0 || is_repeated_in_other_files(validator, &declared[i]);
        *slot = (uint32_t)i + 1;
    }
    for (size_t i = 0; i < reference_count; i++)
        faults += is_dangling(validator, &references[i]);
    validator->found[VLK_SEVERITY_ERROR] += faults;
    if (faults > 0)
        ids->holders = vlk__schema_allocate(&validator->arena, id_count, sizeof *ids->holders);
}

static void describe_other_file(const char *file, uint32_t line, char words[VLK_HINT_SIZE])
{
    char name[VLK_HINT_SIZE - 64];
    vlk__escape(name, sizeof name, vlk__text(file), true);
    if (line > 0)
        (void)snprintf(words, VLK_HINT_SIZE, "on line %lu of %s", (unsigned long)line, name);
    else
        (void)snprintf(words, VLK_HINT_SIZE, "in %s", name);
}

static void describe_holder(vlk_value holder, const vlk__subject *subject,
                            char words[VLK_HINT_SIZE])
{
    char path[VLK_HINT_SIZE];
    vlk__source source = vlk__source_of(holder, true);
    uint32_t line = source.position.line;
    vlk_path(holder, path, sizeof path);
    if (line > 0 && source.file != vlk__source_of(subject->value, subject->is_key).file)
        describe_other_file(source.file, line, words);
    else if (line > 0)
        (void)snprintf(words, VLK_HINT_SIZE, "on line %lu", (unsigned long)line);
    else
        (void)snprintf(words, VLK_HINT_SIZE, "at %s", vlk__snippet(vlk__text(path)).string);
}

/* Without a `holder`, the other one is in another file. */
static void report_duplicate_id(const vlk__validator *validator, const id_mention *id,
                                const vlk__subject *subject, vlk_value holder)
{
    char first[VLK_HINT_SIZE];
    vlk__foreign_id other = find_in_other_files(validator, id);
    if (holder.doc)
        describe_holder(holder, subject, first);
    else
        describe_other_file(other.file, other.line, first);
    vlk_report_options how = {
        .rule = "duplicate-id", .hint = "give one of them another id", .at_key = subject->is_key};
    vlk_ex_report_as(vlk_explore_value(subject->value, validator->log), &how,
                     "has the %s id \"%s\", which is also %s", vlk__snippet(id->space->name).string,
                     vlk__snippet(id->text).string, first);
}

static void report_dangling(vlk__validator *validator, const id_mention *wanted,
                            const vlk__subject *subject)
{
    size_t count = 0;
    const id_mention *declared = mentions_in(&validator->ids.declared, &count);
    vlk__suggestion nearest;
    vlk__suggest_start(&nearest, wanted->text);
    /* A number that is spelled nearly the same is no more likely than any other. */
    bool is_number = vlk__is_number(wanted->text);
    for (size_t i = 0; !is_number && i < count && validator->ids.offers++ < MOST_IDS_OFFERED; i++)
        if (declared[i].space == wanted->space)
            vlk__suggest_offer(&nearest, declared[i].text);

    char hint[VLK_HINT_SIZE] = "refer to an id that this file has, or add it";
    const vlk__validate_hooks *hooks = &validator->hooks;
    if (wanted->space->is_shared)
        (void)snprintf(hint, sizeof hint, "%s",
                       hooks->suggest(hooks->context, wanted->space->name, wanted->text, &nearest)
                           ? "refer to an id that the project has, or add it"
                           : "the project has no ids of this kind; their files need a schema in "
                             ".valkor that lists it under :Shared: too");
    if (nearest.best.data && !is_number)
        (void)snprintf(hint, sizeof hint, "did you mean \"%s\"?",
                       vlk__snippet(nearest.best).string);
    vlk_report_options how = {.code = VLK_ERROR_MISSING,
                              .rule = "dangling-reference",
                              .hint = hint,
                              .at_key = subject->is_key};
    vlk_ex_report_as(vlk_explore_value(subject->value, validator->log), &how,
                     "is \"%s\", but no %s has that id", vlk__snippet(wanted->text).string,
                     vlk__snippet(wanted->space->name).string);
}

VLK_COLD static void report_if_bad_id(vlk__validator *validator, const vlk__schema_type *type,
                                      const vlk__subject *subject)
{
    id_mention mention = mention_of(&validator->ids, type, vlk__subject_text(subject));
    uint32_t place = *slot_for_id(&validator->ids, &mention);
    if (type->kind == VLK_SCHEMA_REFERENCE || place == 0) {
        if (is_dangling(validator, &mention) && vlk__count_finding(validator, VLK_SEVERITY_ERROR))
            report_dangling(validator, &mention, subject);
        return;
    }
    vlk_value *holder = &validator->ids.holders[place - 1];
    if ((holder->doc || is_repeated_in_other_files(validator, &mention)) &&
        vlk__count_finding(validator, VLK_SEVERITY_ERROR))
        report_duplicate_id(validator, &mention, subject, *holder);
    if (!holder->doc)
        *holder = subject->value;
}

void vlk__validate_id(vlk__validator *validator, const vlk__schema_type *type,
                      const vlk__subject *subject)
{
    if (!validator->reporting)
        vlk__list_id(validator, type, vlk__subject_text(subject));
    else if (validator->ids.holders && is_id_checked(validator, type))
        report_if_bad_id(validator, type, subject);
}

void vlk__list_id(vlk__validator *validator, const vlk__schema_type *type, vlk_text text)
{
    if (!is_id_checked(validator, type))
        return;
    vlk__id_table *ids = &validator->ids;
    vlk_buffer *list = type->kind == VLK_SCHEMA_ID ? &ids->declared : &ids->references;
    id_mention mention = mention_of(ids, type, text);
    if (list->capacity - list->size <= sizeof mention &&
        !vlk__buffer_reserve(list, sizeof mention)) {
        validator->arena.out_of_memory = true;
        return;
    }
    memcpy(list->data + list->size, &mention, sizeof mention);
    list->size += sizeof mention;
}
