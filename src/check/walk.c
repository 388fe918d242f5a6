/* The pass over the tree: keys that repeat or look alike, odd keys, and mangled paths. */
#include "base/message.h"
#include "base/text.h"
#include "check/checker.h"
#include "check/key_set.h"
#include "check/windows_path.h"
#include "os/os.h"
#include "unicode/likeness.h"

static const vlk__rule duplicate_rule = {"duplicate-key", VLK_PASS_TREE, VLK_ERROR_DUPLICATE_KEY,
                                         VLK_SEVERITY_ERROR};
static const vlk__rule look_alike_rule = {"look-alike-key", VLK_PASS_TREE, VLK_ERROR_CONTENT,
                                          VLK_SEVERITY_WARNING};
static const vlk__rule windows_path_rule = {"windows-path", VLK_PASS_TREE, VLK_ERROR_CONTENT,
                                            VLK_SEVERITY_WARNING};

typedef struct check_walk {
    vlk__checker *checker;
    uint64_t seed;
    vlk_buffer key_sets;
    bool has_backslash;
} check_walk;

static VLK_COLD void report_duplicate(vlk__checker *checker, vlk_value pair, vlk_value first)
{
    checker->has_duplicates = true;
    if (!vlk__checker_wants(checker, &duplicate_rule))
        return;
    vlk_position place = vlk_locate_key(first);
    vlk__checker_report(checker, &duplicate_rule, vlk_locate_key(pair).offset,
                        "lookups find only the first; remove or rename one",
                        "duplicate key :%s:, first used at %lu:%lu",
                        vlk__snippet(vlk_name(pair)).string, (unsigned long)place.line,
                        (unsigned long)place.column);
}

static bool differs_only_in_ascii_case(vlk_text a, vlk_text b)
{
    if (a.size != b.size)
        return false;
    for (size_t i = 0; i < a.size; i++) {
        if (a.data[i] != b.data[i] && (a.data[i] ^ b.data[i]) != 0x20)
            return false;
    }
    return true;
}

static VLK_COLD void report_look_alike(vlk__checker *checker, vlk_value pair, vlk_value first)
{
    if (!vlk__checker_wants(checker, &look_alike_rule))
        return;
    vlk_position place = vlk_locate_key(first);
    vlk__checker_report(
        checker, &look_alike_rule, vlk_locate_key(pair).offset,
        differs_only_in_ascii_case(vlk_name(pair), vlk_name(first))
            ? "case counts, so these are two keys; remove or rename one"
            : "their characters differ, so these are two keys; remove or rename one",
        "the key :%s: looks like :%s: at %lu:%lu", vlk__snippet(vlk_name(pair)).string,
        vlk__snippet(vlk_name(first)).string, (unsigned long)place.line,
        (unsigned long)place.column);
}

/* The first key with some look is in the set under its likeness. Its look-alikes are there under
 * their exact hashes, so that a million of them do not collide. */
static VLK_COLD void check_twin(check_walk *walk, vlk__key_set set, vlk_value pairs, size_t index,
                                size_t first)
{
    vlk_value pair = vlk_at(pairs, index);
    vlk_text key = vlk_name(pair);
    if (vlk__text_equal(key, vlk_name(vlk_at(pairs, first)))) {
        report_duplicate(walk->checker, pair, vlk_at(pairs, first));
        return;
    }
    uint64_t hash = vlk__exact_hash(key, walk->seed);
    size_t place = (size_t)hash;
    vlk__key_slot *slot = vlk__key_set_probe(&walk->key_sets, set, hash, &place);
    for (; slot->pair != 0; slot = vlk__key_set_probe(&walk->key_sets, set, hash, &place)) {
        vlk_value earlier = vlk_at(pairs, slot->pair - 1);
        if (vlk__text_equal(key, vlk_name(earlier))) {
            report_duplicate(walk->checker, pair, earlier);
            return;
        }
    }
    *slot = (vlk__key_slot){hash, (uint32_t)index + 1};
    report_look_alike(walk->checker, pair, vlk_at(pairs, first));
}

/* Gives the likeness hash of a key of ordinary ASCII, or false for any other key. */
VLK_INLINE bool hash_ordinary_key(vlk_text key, uint64_t seed, uint64_t *hash)
{
    *hash = seed;
    for (size_t at = 0; at <= key.size; at += 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < 8 && at + i < key.size; i++) {
            uint8_t byte = (uint8_t)key.data[at + i];
            if (byte < '0' || byte > 0x7E)
                return false;
            word |= (uint64_t)byte << (8 * i);
        }
        *hash = vlk__likeness_mix(*hash, vlk__lower_word(word), seed);
    }
    return true;
}

static VLK_NOINLINE void check_key(check_walk *walk, vlk__key_set set, vlk_value pairs,
                                   size_t index)
{
    vlk_value pair = vlk_at(pairs, index);
    vlk_text key = vlk_name(pair);
    uint64_t hash = 0;
    bool is_ordinary = hash_ordinary_key(key, walk->seed, &hash);
    if (!is_ordinary)
        hash = vlk__likeness_hash(key, walk->seed);
    size_t place = (size_t)hash;
    vlk__key_slot *slot = vlk__key_set_probe(&walk->key_sets, set, hash, &place);
    if (slot->pair == 0)
        *slot = (vlk__key_slot){hash, (uint32_t)index + 1};
    else
        check_twin(walk, set, pairs, index, slot->pair - 1);
    if (!is_ordinary)
        vlk__check_key_spelling(walk->checker, key, vlk_locate_key(pair).offset);
}

static VLK_NOINLINE void check_string(vlk__checker *checker, vlk_value value)
{
    vlk_text text = checker->text;
    size_t start = vlk_locate(value).offset + 1;
    if (text.data[start - 1] != '"')
        return;
    size_t end = start;
    while (end < text.size && text.data[end] != '"')
        end += text.data[end] == '\\' ? 2 : 1;
    const char *escape =
        end < text.size ? vlk__find_path_escape((vlk_text){text.data + start, end - start}) : NULL;
    if (escape)
        vlk__checker_report(checker, &windows_path_rule, (size_t)(escape - text.data),
                            "write / or \\\\ between folders",
                            "this looks like a Windows path, but its \\%c is an escape", escape[1]);
}

static void check_value(check_walk *walk, vlk_value value)
{
    if (walk->has_backslash && vlk_is_quoted(value))
        check_string(walk->checker, value);
    size_t count = vlk_size(value);
    bool has_keys = vlk_form_of(value) == VLK_PAIR_ARRAY;
    vlk__key_set set = {walk->key_sets.size, 0};
    if (has_keys && !vlk__key_set_push(&walk->key_sets, count, &set)) {
        walk->checker->findings.out_of_memory = true;
        return;
    }
    for (size_t i = 0; i < count; i++) {
        if (has_keys)
            check_key(walk, set, value, i);
        check_value(walk, vlk_at(value, i));
    }
    walk->key_sets.size = set.start;
}

void vlk__check_tree(vlk__checker *checker)
{
    check_walk walk = {.checker = checker,
                       .seed = vlk__os_seed(),
                       .key_sets.allocator = checker->allocator,
                       .has_backslash = vlk__text_has(checker->text, '\\')};
    check_value(&walk, vlk_root(checker->doc));
    vlk_buffer_free(&walk.key_sets);
}
