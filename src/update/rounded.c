/* Undoes the rounding of long numbers. A rounding that only one number of the old document has is
 * replaced with that number wherever it stands. Numbers that share a rounding are rounded in the
 * old document too, and get their digits back if it is clear that each is still in its element. */
#include "update/rounded.h"

#include "base/memory.h"
#include "base/message.h"
#include "hash/map.h"
#include "number/compare.h"
#include "number/number.h"
#include "tree/edit.h"
#include "update/identity.h"

#include <float.h>

/* Doubles hold every integer below this. */
#define FIRST_LONG_NUMBER 9007199254740992.0

typedef struct long_number {
    vlk_value value;
    double rounded;
    vlk__kind kind;
    size_t spelling, size; /* in the spellings */
    uint32_t index;        /* in its container */
    /* These are kept in the first old number of each rounding. */
    bool is_shared;
    size_t old_count, new_count;
} long_number;

typedef struct rounding_repair {
    const vlk_allocator *allocator;
    vlk_buffer old_numbers, new_numbers; /* of long_number */
    vlk_buffer spellings;
    vlk__map firsts; /* from the bits of a double to the first old number that reads as it */
    bool has_doubt;  /* a new number could be any of several old ones */
} rounding_repair;

static long_number *long_numbers_in(const vlk_buffer *list)
{
    return (long_number *)(void *)list->data;
}

static size_t long_number_count(const vlk_buffer *list)
{
    return list->size / sizeof(long_number);
}

static vlk_text long_spelling(const rounding_repair *repair, const long_number *number)
{
    return (vlk_text){repair->spellings.data + number->spelling, number->size};
}

static uint64_t rounding_bits(const long_number *number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number->rounded, sizeof bits);
    return bits;
}

/* The first old number with the same rounding, or NULL. */
static long_number *first_rounded_alike(const rounding_repair *repair, const long_number *number)
{
    const vlk__map_entry *entry =
        vlk__map_find(&repair->firsts, rounding_bits(number), VLK_LITERAL(""));
    return entry ? entry->value.pointer : NULL;
}

/* ---- Finding the long numbers ---- */

static bool list_if_long(rounding_repair *repair, vlk_buffer *list, vlk_value value, size_t index)
{
    char room[VLK_NUMBER_ROOM];
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    vlk_text text = vlk__text_in(value.doc, ref, room);
    long_number number = {.value = value,
                          .kind = vlk__kind_of(value.doc, ref),
                          .spelling = repair->spellings.size,
                          .size = text.size,
                          .index = (uint32_t)index};
    if (number.kind != VLK_KIND_BARE &&
        !(number.kind == VLK_KIND_SINGLE_QUOTED && vlk__is_json_number(text)))
        return true;
    /* jq prints the largest double for a number beyond it. */
    if (vlk__read_double(text, &number.rounded) == VLK_ERROR_RANGE)
        number.rounded = text.data[0] == '-' ? -DBL_MAX : DBL_MAX;
    double size = number.rounded < 0 ? -number.rounded : number.rounded;
    return !(size >= FIRST_LONG_NUMBER && size <= DBL_MAX) ||
           (vlk__buffer_append(&repair->spellings, text.data, text.size) &&
            vlk__buffer_append(list, &number, sizeof number));
}

/* Level by level, as a document can have any depth. */
static bool list_long_numbers(rounding_repair *repair, vlk_buffer *list, vlk_value top)
{
    if (vlk_form_of(top) == VLK_TRUE_VALUE)
        return list_if_long(repair, list, top, 0);
    vlk_buffer containers = {.allocator = *repair->allocator};
    bool has_memory = vlk__buffer_append(&containers, &top, sizeof top);
    for (size_t at = 0; has_memory && at < containers.size; at += sizeof top) {
        vlk_value container;
        memcpy(&container, containers.data + at, sizeof container);
        for (size_t i = 0; has_memory && i < vlk_size(container); i++) {
            vlk_value child = vlk_at(container, i);
            has_memory = vlk_form_of(child) == VLK_TRUE_VALUE
                             ? list_if_long(repair, list, child, i)
                             : vlk__buffer_append(&containers, &child, sizeof child);
        }
    }
    vlk_buffer_free(&containers);
    return has_memory;
}

static bool may_all_be_rounded(const rounding_repair *repair)
{
    for (size_t i = 0; i < long_number_count(&repair->new_numbers); i++) {
        const long_number *number = &long_numbers_in(&repair->new_numbers)[i];
        char shortest[VLK_NUMBER_ROOM];
        vlk_text printed = {shortest, vlk__print_double(number->rounded, shortest)};
        if (!vlk__numbers_are_equal(long_spelling(repair, number), printed))
            return false;
    }
    return true;
}

static bool group_by_rounding(rounding_repair *repair)
{
    for (size_t i = 0; i < long_number_count(&repair->old_numbers); i++) {
        long_number *number = &long_numbers_in(&repair->old_numbers)[i];
        vlk__map_entry *entry = vlk__map_insert(&repair->firsts, repair->allocator,
                                                rounding_bits(number), VLK_LITERAL(""));
        if (!entry)
            return false;
        long_number *first = entry->value.pointer ? entry->value.pointer : number;
        entry->value.pointer = first;
        first->old_count++;
        first->is_shared |=
            !vlk__numbers_are_equal(long_spelling(repair, first), long_spelling(repair, number));
    }
    return true;
}

/* ---- Repairing ---- */

static bool respell_number(vlk_value value, vlk__kind kind, vlk_text text)
{
    if (!vlk__edit_begin(&value))
        return false;
    uint32_t id = vlk__promote_alone(value.doc, value.ref);
    return id && vlk__replace_text(value.doc, id, kind, text);
}

static bool restore_new_numbers(rounding_repair *repair, size_t *kept)
{
    for (size_t i = 0; i < long_number_count(&repair->new_numbers); i++) {
        const long_number *number = &long_numbers_in(&repair->new_numbers)[i];
        long_number *first = first_rounded_alike(repair, number);
        if (!first)
            continue;
        first->new_count++;
        repair->has_doubt |= first->is_shared;
        vlk_text digits = long_spelling(repair, first);
        if (!first->is_shared && vlk__numbers_are_equal(digits, long_spelling(repair, number)))
            continue;
        ++*kept;
        if (!respell_number(number->value, VLK_KIND_BARE, digits))
            return false;
    }
    return true;
}

/* The first of its rounding, if this old number shares that with others and `from` has it too. */
static const long_number *first_if_in_doubt(const rounding_repair *repair,
                                            const long_number *number)
{
    const long_number *first = first_rounded_alike(repair, number);
    return first->is_shared && first->new_count > 0 ? first : NULL;
}

/* For the update, all numbers of one rounding are spelled as the first, on both sides. */
static bool level_shared_numbers(const rounding_repair *repair)
{
    for (size_t i = 0; i < long_number_count(&repair->old_numbers); i++) {
        const long_number *number = &long_numbers_in(&repair->old_numbers)[i];
        const long_number *first = first_if_in_doubt(repair, number);
        if (first && !respell_number(number->value, number->kind, long_spelling(repair, first)))
            return false;
    }
    return true;
}

static bool is_still_in_place(const rounding_repair *repair, const long_number *number,
                              const long_number *first)
{
    return first->old_count == first->new_count &&
           vlk__numbers_are_equal(vlk_get_text(number->value), long_spelling(repair, first)) &&
           (vlk_form_of(vlk_parent(number->value)) == VLK_PAIR_ARRAY ||
            vlk_index(number->value) == number->index);
}

/* Updates where some numbers share a rounding. All are judged before any gets its digits back. */
static bool update_shared_numbers(const rounding_repair *repair, vlk_value to, vlk_value from,
                                  const vlk_update_options *options, vlk_error *error)
{
    const long_number *numbers = long_numbers_in(&repair->old_numbers);
    size_t count = long_number_count(&repair->old_numbers);
    vlk__identity_check check;
    bool has_memory = vlk__identity_before(&check, to);
    bool done = has_memory && vlk_update(to, from, options, error);
    if (done)
        done = has_memory = vlk__identity_after(&check);
    for (size_t i = 0; done && i < count; i++) {
        const long_number *first = first_if_in_doubt(repair, &numbers[i]);
        if (first && !(is_still_in_place(repair, &numbers[i], first) &&
                       vlk__identity_holds(&check, numbers[i].value)))
            done = vlk__fail(error, VLK_ERROR_CONFLICT, to.doc->name,
                             "%s and a number close to it are rounded alike in the new data, "
                             "which does not show which is which",
                             vlk__snippet(long_spelling(repair, &numbers[i])).string);
    }
    for (size_t i = 0; done && i < count; i++)
        if (first_if_in_doubt(repair, &numbers[i]))
            done = has_memory = respell_number(numbers[i].value, numbers[i].kind,
                                               long_spelling(repair, &numbers[i]));
    has_memory = has_memory && !check.c.scratch.failed;
    vlk__identity_free(&check);
    return has_memory ? done : vlk__fail_memory(error, to.doc->name);
}

bool vlk__update_from_rounded(vlk_value to, vlk_value from, const vlk_update_options *options,
                              size_t *kept, vlk_error *error)
{
    const vlk_allocator *allocator = &to.doc->allocator;
    rounding_repair repair = {.allocator = allocator,
                              .old_numbers.allocator = *allocator,
                              .new_numbers.allocator = *allocator,
                              .spellings.allocator = *allocator};
    *kept = 0;
    bool has_memory = list_long_numbers(&repair, &repair.new_numbers, from);
    if (has_memory && repair.new_numbers.size > 0 && may_all_be_rounded(&repair))
        has_memory = list_long_numbers(&repair, &repair.old_numbers, to) &&
                     group_by_rounding(&repair) && restore_new_numbers(&repair, kept) &&
                     level_shared_numbers(&repair);
    bool done = false;
    if (!has_memory)
        vlk__fail_memory(error, to.doc->name);
    else if (repair.has_doubt)
        done = update_shared_numbers(&repair, to, from, options, error);
    else
        done = vlk_update(to, from, options, error);
    vlk_buffer_free(&repair.old_numbers);
    vlk_buffer_free(&repair.new_numbers);
    vlk_buffer_free(&repair.spellings);
    vlk__map_free(&repair.firsts, allocator);
    return done;
}
