/* The pass over the tree: keys that repeat or look alike, odd keys, and Windows paths. */
#include "base/message.h"
#include "base/text.h"
#include "check/checker.h"
#include "check/key_set.h"
#include "os/os.h"
#include "read/read.h"
#include "token/windows_path.h"
#include "tree/parsed.h"
#include "unicode/character.h"
#include "unicode/skeleton.h"

enum {
    LONGEST_SYMBOL = 2
};

static const vlk__rule duplicate_rule = {"duplicate-key", VLK_PASS_TREE, VLK_ERROR_DUPLICATE_KEY,
                                         VLK_SEVERITY_ERROR};
static const vlk__rule look_alike_rule = {"look-alike-key", VLK_PASS_TREE, VLK_ERROR_CONTENT,
                                          VLK_SEVERITY_WARNING};
static const vlk__rule windows_path_rule = {"windows-path", VLK_PASS_TREE, VLK_ERROR_CONTENT,
                                            VLK_SEVERITY_WARNING};

typedef struct check_walk {
    vlk__checker *checker;
    const vlk_doc *doc;
    uint64_t seed;
    vlk_buffer key_sets;
} check_walk;

static vlk_position key_position(const vlk_doc *doc, uint32_t pair)
{
    return vlk__position_at(doc, vlk__key_span(doc, pair).start);
}

/* A missing bracket throws the keys of different PairArrays together. So in a text with syntax
 * errors, two keys count as siblings only if they are laid out as such, and the parser did not
 * lose its way between them. */
static bool keys_are_siblings(const vlk__checker *checker, vlk_position later, vlk_position earlier)
{
    if (earlier.offset < checker->nesting_lost_at && later.offset >= checker->nesting_lost_at)
        return false;
    return checker->faulty_lines.size == 0 || later.line == earlier.line ||
           later.column == earlier.column;
}

static VLK_COLD void report_duplicate(vlk__checker *checker, uint32_t pair, uint32_t first)
{
    checker->has_duplicates = true;
    if (!vlk__checker_wants(checker, &duplicate_rule))
        return;
    vlk_position here = key_position(checker->doc, pair);
    vlk_position there = key_position(checker->doc, first);
    if (keys_are_siblings(checker, here, there))
        vlk__checker_report(checker, &duplicate_rule, here.offset,
                            "lookups find only the first; remove or rename one",
                            "found key :%s: again; the first is at %lu:%lu",
                            vlk__snippet(vlk__parsed_key(checker->doc, pair)).string,
                            (unsigned long)there.line, (unsigned long)there.column);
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

/* As F and f do, or 2 and a superscript 2. */
static bool differ_visibly(int32_t a, int32_t b)
{
    return a >= 0 && b >= 0 &&
           (utf8proc_category(a) != utf8proc_category(b) ||
            utf8proc_tolower(a) == utf8proc_tolower(b));
}

/* Keys of one or two characters are symbols and not words: the legend of a map, the glyphs of a
 * font, or its kerning pairs. There, :F: beside :f: is meant. A schema may add a ? to each. */
static bool are_distinct_symbols(vlk_text a, vlk_text b)
{
    for (int i = 0; i < LONGEST_SYMBOL; i++) {
        vlk__unichar from_a = vlk__character_at(a, 0);
        vlk__unichar from_b = vlk__character_at(b, 0);
        if (from_a.code_point != from_b.code_point &&
            !differ_visibly(from_a.code_point, from_b.code_point))
            return false;
        a = (vlk_text){a.data + from_a.size, a.size - from_a.size};
        b = (vlk_text){b.data + from_b.size, b.size - from_b.size};
    }
    return vlk__text_equal(a, b) && (a.size == 0 || vlk__text_is(a, "?"));
}

/* The letter that is the whole key, but for a schema's ?, or else -1. */
static int32_t only_letter_of(vlk_text key)
{
    vlk__unichar first = vlk__character_at(key, 0);
    vlk_text rest = {key.data + first.size, key.size - first.size};
    return rest.size == 0 || vlk__text_is(rest, "?") ? first.code_point : -1;
}

/* A legend that has run out of Latin letters goes on with another alphabet, twins and all. Its
 * other letters tell that from a slip of the keyboard. Twins are few, so this stays linear. */
static bool are_of_two_alphabets(const vlk_doc *doc, uint32_t pair, vlk_text a, vlk_text b)
{
    int32_t letters[2] = {only_letter_of(a), only_letter_of(b)};
    bool is_twin[2] = {vlk__has_latin_twin(letters[0]), vlk__has_latin_twin(letters[1])};
    int32_t other = letters[is_twin[0]];
    if (is_twin[0] == is_twin[1] || other < 0 || other >= 0x80)
        return false;
    uint32_t object = vlk__location_of(doc, pair, (vlk__location){0}).parent;
    for (uint32_t i = 0; i < vlk__parsed_count(doc, object); i++) {
        int32_t letter = only_letter_of(vlk__parsed_key(doc, vlk__parsed_child(doc, object, i)));
        if (vlk__is_greek_or_cyrillic(letter) && !vlk__has_latin_twin(letter))
            return true;
    }
    return false;
}

static VLK_COLD void report_look_alike(vlk__checker *checker, uint32_t pair, uint32_t first)
{
    vlk_text key = vlk__parsed_key(checker->doc, pair);
    vlk_text earlier = vlk__parsed_key(checker->doc, first);
    if (!vlk__checker_wants(checker, &look_alike_rule) || are_distinct_symbols(key, earlier) ||
        are_of_two_alphabets(checker->doc, pair, key, earlier))
        return;
    vlk_position here = key_position(checker->doc, pair);
    vlk_position there = key_position(checker->doc, first);
    const char *hint = differs_only_in_ascii_case(key, earlier)
                           ? "case counts, so these are two keys; remove or rename one"
                           : "their characters differ, so these are two keys; remove or rename one";
    if (keys_are_siblings(checker, here, there))
        vlk__checker_report(checker, &look_alike_rule, here.offset, hint,
                            "key :%s: looks like :%s: at %lu:%lu", vlk__snippet(key).string,
                            vlk__snippet(earlier).string, (unsigned long)there.line,
                            (unsigned long)there.column);
}

/* The first key with a given skeleton is in the set under the hash of that skeleton. Later ones are
 * there under their exact hashes, or a million look-alikes would all collide. */
static VLK_COLD void check_same_skeleton(check_walk *walk, vlk__key_set set, uint32_t pair,
                                         uint32_t first)
{
    vlk_text key = vlk__parsed_key(walk->doc, pair);
    if (vlk__text_equal(key, vlk__parsed_key(walk->doc, first))) {
        report_duplicate(walk->checker, pair, first);
        return;
    }
    uint64_t hash = vlk__exact_hash(key, walk->seed);
    size_t place = (size_t)hash;
    vlk__key_slot *slot = vlk__key_set_probe(&walk->key_sets, set, hash, &place);
    for (; slot->pair != 0; slot = vlk__key_set_probe(&walk->key_sets, set, hash, &place)) {
        if (vlk__text_equal(key, vlk__parsed_key(walk->doc, slot->pair))) {
            report_duplicate(walk->checker, pair, slot->pair);
            return;
        }
    }
    *slot = (vlk__key_slot){hash, pair};
    report_look_alike(walk->checker, pair, first);
}

VLK_INLINE uint64_t load_key_word(const char *at)
{
    const uint8_t *bytes = (const uint8_t *)at;
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

typedef struct key_traits {
    uint64_t hash; /* of its skeleton, unless it is unusual */
    bool is_unusual;
    bool has_punctuation; /* any byte below '0' */
} key_traits;

/* For a key that stands in the padded text, where a word can be read past its end. */
VLK_INLINE key_traits traits_of_key(vlk_text key, uint64_t seed)
{
    const uint64_t top_bits = 0x8080808080808080U;
    uint64_t hash = seed;
    uint64_t high = 0;
    uint64_t low = 0;
    for (size_t at = 0; at <= key.size; at += 8) {
        size_t rest = key.size - at;
        uint64_t mask = rest < 8 ? ((uint64_t)1 << (8 * rest)) - 1 : UINT64_MAX;
        uint64_t word = load_key_word(key.data + at) & mask;
        high |= word;
        low |= ~(word + 0x5050505050505050U) & mask;
        hash = vlk__skeleton_mix(hash, vlk__lower_word(word), seed);
    }
    return (key_traits){hash, (high & top_bits) != 0, (low & top_bits) != 0};
}

static VLK_NOINLINE void check_key(check_walk *walk, vlk__key_set set, uint32_t pair)
{
    vlk_text key = vlk__parsed_key(walk->doc, pair);
    key_traits traits = walk->doc->words[pair] & VLK_HEAD_KEY_COPIED
                            ? (key_traits){0, true, true}
                            : traits_of_key(key, walk->seed);
    uint64_t hash = traits.is_unusual ? vlk__skeleton_hash(key, walk->seed) : traits.hash;
    size_t place = (size_t)hash;
    vlk__key_slot *slot = vlk__key_set_probe(&walk->key_sets, set, hash, &place);
    if (slot->pair == 0)
        *slot = (vlk__key_slot){hash, pair};
    else
        check_same_skeleton(walk, set, pair, slot->pair);
    if (traits.is_unusual || traits.has_punctuation)
        vlk__check_key_spelling(walk->checker, key, vlk__key_span(walk->doc, pair).start);
}

static VLK_NOINLINE void check_escapes(vlk__checker *checker, uint32_t string)
{
    vlk__span span = vlk__value_span(checker->doc, string);
    const char *text = checker->text.data;
    const char *escape =
        vlk__find_path_escape(vlk__text_between(text + span.start + 1, text + span.end - 1));
    if (escape)
        vlk__checker_report(checker, &windows_path_rule, (size_t)(escape - text),
                            "write / or \\\\ between folders",
                            "this looks like a Windows path, but its \\%c is an escape", escape[1]);
}

static void check_container(check_walk *walk, uint32_t container);

/* A string with escapes is a copied one, and an array without a table has no such string. */
VLK_INLINE void check_node(check_walk *walk, uint32_t id)
{
    const uint32_t *node = walk->doc->words + id;
    vlk__kind kind = vlk__parsed_kind(walk->doc, id);
    if (kind == VLK_KIND_PAIRS || (kind == VLK_KIND_VALUES && node[VLK_WORD_TABLE] != 0))
        check_container(walk, id);
    else if (kind == VLK_KIND_DOUBLE_QUOTED && (*node & VLK_HEAD_COPIED))
        check_escapes(walk->checker, id);
}

static void check_container(check_walk *walk, uint32_t container)
{
    uint32_t count = vlk__parsed_count(walk->doc, container);
    bool has_keys = vlk__parsed_kind(walk->doc, container) == VLK_KIND_PAIRS;
    vlk__key_set set = {walk->key_sets.size, 0};
    if (has_keys && !vlk__key_set_push(&walk->key_sets, count, &set)) {
        walk->checker->findings.out_of_memory = true;
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t child = vlk__parsed_child(walk->doc, container, i);
        if (has_keys)
            check_key(walk, set, child);
        check_node(walk, child);
    }
    walk->key_sets.size = set.start;
}

void vlk__check_tree(vlk__checker *checker)
{
    check_walk walk = {checker, checker->doc, vlk__os_seed(), {.allocator = checker->allocator}};
    check_node(&walk, checker->doc->parsed_root);
    vlk_buffer_free(&walk.key_sets);
}
