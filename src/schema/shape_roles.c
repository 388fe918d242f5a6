/* Finds the ids, references, enums and colours among the leaves of the shapes. A wrong guess would
 * refuse a designer's next edit, so each needs clear evidence. */
#include "base/text.h"
#include "schema/shape.h"

#include <ctype.h>

enum {
    LEAST_IDS = 3,
    MOST_TARGETS_TRIED = 8, /* for one leaf */
    MOST_ENUM_WORDS = 32,
    MOST_NUMBERED_WORDS = 6,
    LEAST_USES_PER_WORD = 3,
    LEAST_USES_PER_RARE_WORD = 10, /* words seen once say how likely an unseen one is */
    LONGEST_ENUM_WORD = 32
};

/* A leaf whose texts could be ids. */
typedef struct id_candidate {
    vlk__data_shape *shape;
    vlk__id_evidence rank;
    bool differs_within_files, differs_across_files;
    struct id_candidate *next;
} id_candidate;

/* The candidates that have one text. */
typedef struct candidate_list {
    id_candidate *candidate;
    size_t count;
    struct candidate_list *next;
} candidate_list;

/* In the arena's map, a leaf is the scope of how often it has each text. */
typedef struct role_finder {
    vlk__schema_arena *arena;
    bool files_are_distinct;  /* so that a Value's document tells which root it is under */
    id_candidate *candidates; /* its address is the scope of each text's candidate_list */
} role_finder;

static bool is_text_leaf(const vlk__data_shape *shape)
{
    unsigned seen = shape->seen & ~(unsigned)(VLK_SEEN_NULL | VLK_SEEN_BARE_NUMBER);
    unsigned integers = VLK_SEEN_BIT | VLK_SEEN_NATURAL | VLK_SEEN_NEGATIVE;
    if (shape->same_as || seen == 0)
        return false;
    /* Most numbers are amounts, and any two small ones coincide. */
    if ((seen & ~integers) == 0)
        return shape->form == VLK_SHAPE_KEYS || vlk__key_speaks_of_ids(shape->key);
    return seen == VLK_SEEN_STRING;
}

static bool is_null_in(const vlk__data_shape *shape, vlk_value value)
{
    return shape->form != VLK_SHAPE_KEYS && vlk_is_null(value);
}

static void count_texts(const role_finder *finder, vlk__data_shape *shape)
{
    shape->distinct.values =
        vlk__schema_allocate(finder->arena, shape->set.count, sizeof(vlk_value));
    for (size_t i = 0; i < shape->set.count && !finder->arena->out_of_memory; i++) {
        vlk_value value = shape->set.values[i];
        vlk__map_entry *entry = is_null_in(shape, value)
                                    ? NULL
                                    : vlk__schema_arena_insert(finder->arena, &shape->distinct,
                                                               vlk__shape_text(shape, value));
        if (entry && entry->value.number++ == 0)
            shape->distinct.values[shape->distinct.count++] = value;
    }
}

static uint64_t uses_of_text(const role_finder *finder, const vlk__data_shape *shape, vlk_text text)
{
    const vlk__map_entry *entry = vlk__schema_arena_find(finder->arena, &shape->distinct, text);
    return entry ? entry->value.number : 0;
}

/* ---- Ids and references --------------------------------------------------------------------- */

static uint64_t scope_in_file(const id_candidate *candidate, vlk_value value)
{
    return (uintptr_t)candidate * UINT64_C(0x9E3779B97F4A7C15) + (uintptr_t)value.doc;
}

static vlk__id_evidence id_rank_of(const vlk__data_shape *shape)
{
    if (shape->form == VLK_SHAPE_KEYS)
        return vlk__value_set_repeats_keys(shape->set) ? VLK_RANK_REPEATED_KEY : VLK_RANK_KEY;
    bool is_field = shape->parent && shape->parent->form == VLK_SHAPE_RECORD;
    return is_field && !(shape->seen & VLK_SEEN_NULL) ? vlk__id_key_rank(shape->key)
                                                      : VLK_RANK_NONE;
}

static void list_under_text(role_finder *finder, id_candidate *candidate, vlk_text text)
{
    vlk__map_entry *entry = vlk__schema_arena_insert(finder->arena, &finder->candidates, text);
    candidate_list *others = entry ? entry->value.pointer : NULL;
    size_t count = others ? others->count : 0;
    candidate_list *added = entry && count < MOST_TARGETS_TRIED
                                ? vlk__schema_allocate(finder->arena, 1, sizeof *added)
                                : NULL;
    if (added) {
        *added = (candidate_list){candidate, count + 1, others};
        entry->value.pointer = added;
    }
}

static void add_if_id_candidate(role_finder *finder, vlk__data_shape *shape)
{
    vlk__schema_arena *arena = finder->arena;
    vlk__id_evidence rank = shape->distinct.count >= 2 ? id_rank_of(shape) : VLK_RANK_NONE;
    id_candidate *candidate =
        rank != VLK_RANK_NONE ? vlk__schema_allocate(arena, 1, sizeof *candidate) : NULL;
    if (!candidate)
        return;
    *candidate = (id_candidate){shape, rank, finder->files_are_distinct,
                                shape->distinct.count == shape->set.count, finder->candidates};
    for (size_t i = 0; i < shape->set.count && candidate->differs_within_files; i++) {
        vlk_value value = shape->set.values[i];
        vlk__map_entry *entry =
            vlk__map_insert(&arena->map, &arena->allocator, scope_in_file(candidate, value),
                            vlk__shape_text(shape, value));
        arena->out_of_memory |= !entry;
        candidate->differs_within_files = entry && entry->value.number++ == 0;
    }
    if (!candidate->differs_within_files && !candidate->differs_across_files)
        return;
    finder->candidates = candidate;
    for (size_t i = 0; i < shape->distinct.count; i++)
        list_under_text(finder, candidate, vlk__shape_text(shape, shape->distinct.values[i]));
}

static bool resolves_within_files(const role_finder *finder, const vlk__data_shape *shape,
                                  const id_candidate *ids)
{
    for (size_t i = 0; i < shape->set.count && ids->differs_within_files; i++) {
        vlk_value value = shape->set.values[i];
        if (!is_null_in(shape, value) &&
            !vlk__map_find(&finder->arena->map, scope_in_file(ids, value),
                           vlk__shape_text(shape, value)))
            return false;
    }
    return ids->differs_within_files;
}

/* A key that only says again what its neighbour does, such as a name that equals the id. */
static bool copies_neighbour(const vlk__data_shape *shape, const vlk__data_shape *ids)
{
    if (shape->parent != ids->parent || shape->set.count != ids->set.count ||
        ids->form == VLK_SHAPE_KEYS)
        return false;
    for (size_t i = 0; i < shape->set.count; i++)
        if (!vlk__text_equal(vlk_get_text(shape->set.values[i]), vlk_get_text(ids->set.values[i])))
            return false;
    return true;
}

static bool could_refer_to(const role_finder *finder, const vlk__data_shape *shape,
                           vlk__id_evidence rank, const id_candidate *ids)
{
    const vlk__data_shape *target = ids->shape;
    bool is_integer = vlk__shape_is_integer(shape);
    /* Two lists that both count from 1 do not refer to each other. */
    bool has_own_ids =
        rank == VLK_RANK_ID && (ids->rank != VLK_RANK_REPEATED_KEY ||
                                vlk__resolve_shape(target->sibling) != shape->parent);
    if (target == shape || target->role == VLK_ROLE_REFERENCE || has_own_ids ||
        is_integer != vlk__shape_is_integer(target) ||
        (is_integer && shape->form == VLK_SHAPE_KEYS) ||
        (rank >= ids->rank && shape->distinct.count == target->distinct.count) ||
        copies_neighbour(shape, target))
        return false;
    if (shape->distinct.count < 2 && (ids->rank < VLK_RANK_ID || is_integer))
        return false;
    for (size_t i = 0; i < shape->distinct.count; i++)
        if (uses_of_text(finder, target, vlk__shape_text(shape, shape->distinct.values[i])) == 0)
            return false;
    return ids->differs_across_files || resolves_within_files(finder, shape, ids);
}

/* Where two kinds of id of one rank both fit, nothing tells which is meant. */
static void find_referenced_ids(const role_finder *finder, vlk__data_shape *shape)
{
    const id_candidate *best = NULL;
    bool is_tied = false;
    vlk__id_evidence rank =
        shape->distinct.count == shape->set.count ? id_rank_of(shape) : VLK_RANK_NONE;
    const candidate_list *list = vlk__map_get(&finder->arena->map, &finder->candidates,
                                              vlk__shape_text(shape, shape->distinct.values[0]));
    for (; list; list = list->next) {
        const id_candidate *ids = list->candidate;
        if ((best && ids->rank < best->rank) || !could_refer_to(finder, shape, rank, ids))
            continue;
        is_tied = best && ids->rank == best->rank;
        best = ids;
    }
    if (!best || is_tied)
        return;
    shape->role = VLK_ROLE_REFERENCE;
    shape->target = best->shape;
    best->shape->role = VLK_ROLE_ID;
    best->shape->is_shared |= !resolves_within_files(finder, shape, best);
}

/* ---- Enums and colours ---------------------------------------------------------------------- */

static bool is_enum_word(vlk_text text)
{
    size_t spaces = 0;
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        spaces += byte == ' ';
        if (byte < 0x80 && !isalpha(byte) &&
            (i == 0 || !(isdigit(byte) || vlk__text_has(VLK_LITERAL("_- "), (char)byte))))
            return false;
    }
    return text.size > 0 && text.size <= LONGEST_ENUM_WORD && spaces <= 2;
}

static bool looks_like_enum(const role_finder *finder, const vlk__data_shape *shape)
{
    size_t words = shape->distinct.count;
    if (words < 2 || words > MOST_ENUM_WORDS || vlk__id_key_rank(shape->key) != VLK_RANK_NONE ||
        vlk__key_speaks_of_ids(shape->key))
        return false;
    uint64_t uses = 0;
    size_t rare = 0;
    size_t numbered = 0;
    for (size_t i = 0; i < words; i++) {
        vlk_text word = vlk_get_text(shape->distinct.values[i]);
        if (!is_enum_word(word))
            return false;
        numbered += vlk__numbered_stem(word).size > 0;
        uses += uses_of_text(finder, shape, word);
        rare += uses_of_text(finder, shape, word) == 1;
    }
    /* Many words like Body5 are more likely the ids of things in another file. */
    if (numbered > MOST_NUMBERED_WORDS)
        return false;
    return uses >= words * LEAST_USES_PER_WORD && uses >= rare * LEAST_USES_PER_RARE_WORD;
}

static bool looks_like_color(const vlk__data_shape *shape)
{
    for (size_t i = 0; i < shape->distinct.count; i++) {
        vlk_text text = vlk_get_text(shape->distinct.values[i]);
        if ((text.size != strlen("#RRGGBB") && text.size != strlen("#RRGGBBAA")) ||
            text.data[0] != '#' || strspn(text.data + 1, "0123456789abcdefABCDEF") != text.size - 1)
            return false;
    }
    return true;
}

static bool are_in_distinct_files(vlk__schema_arena *arena, const vlk_value *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        vlk__map_entry *entry = vlk__schema_arena_insert(arena, values[i].doc, VLK_LITERAL(""));
        if (!entry || entry->value.number++ > 0)
            return false;
    }
    return true;
}

void vlk__find_shape_roles(vlk__schema_arena *arena, vlk__data_shape *root, const vlk_value *values,
                           size_t count)
{
    role_finder finder = {arena, are_in_distinct_files(arena, values, count), NULL};
    for (vlk__data_shape *shape = root; shape && !arena->out_of_memory; shape = shape->next) {
        if (is_text_leaf(shape)) {
            count_texts(&finder, shape);
            add_if_id_candidate(&finder, shape);
        }
    }
    for (vlk__data_shape *shape = root; shape && !arena->out_of_memory; shape = shape->next)
        if (shape->distinct.count > 0 && shape->role == VLK_ROLE_PLAIN)
            find_referenced_ids(&finder, shape);
    for (const id_candidate *each = finder.candidates; each; each = each->next) {
        vlk__data_shape *shape = each->shape;
        if (shape->role == VLK_ROLE_PLAIN && each->rank >= VLK_RANK_ID &&
            shape->distinct.count >= LEAST_IDS)
            shape->role = VLK_ROLE_ID;
        /* The one id of a whole file says nothing, unless it is shared. */
        shape->is_shared |=
            shape->parent == root && shape->form != VLK_SHAPE_KEYS && each->differs_across_files;
    }
    for (vlk__data_shape *shape = root; shape && !arena->out_of_memory; shape = shape->next) {
        if (shape->role != VLK_ROLE_PLAIN || shape->distinct.count == 0 ||
            shape->form == VLK_SHAPE_KEYS)
            continue;
        if (looks_like_color(shape))
            shape->role = VLK_ROLE_COLOR;
        else if (looks_like_enum(&finder, shape))
            shape->role = VLK_ROLE_ENUM;
    }
}
