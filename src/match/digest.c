/* Lists the Values of a tree, and then digests them from the leaves up. Neither step recurses. */
#include "match/digest.h"

#include "base/memory.h"
#include "hash/hash.h"
#include "number/number.h"
#include "os/os.h"
#include "tree/trivia.h"

vlk__comparison vlk__start_comparison(const vlk_allocator *allocator, vlk__equality equality)
{
    return (vlk__comparison){
        .scratch.allocator = *allocator, .seed = vlk__os_seed(), .equality = equality};
}

/* ---- Comments ---- */

/* Goes on from `state`, which is 0 before the first comment. */
static uint64_t digest_more_comments(uint64_t seed, uint64_t state, vlk_text stretch)
{
    if (!vlk__has_comment(stretch))
        return state;
    for (vlk_text rest; (rest = vlk__next_comment(&stretch).comment).size > 0;) {
        for (const char *lf; (lf = memchr(rest.data, '\n', rest.size)) != NULL;) {
            const char *end = lf > rest.data && lf[-1] == '\r' ? lf - 1 : lf;
            state = vlk__blend(state, vlk__hash(seed, vlk__text_between(rest.data, end)));
            rest = vlk__text_between(lf + 1, rest.data + rest.size);
        }
        state = vlk__blend(state, vlk__hash(seed, rest));
    }
    return state;
}

uint64_t vlk__digest_comments(uint64_t seed, vlk_text stretch)
{
    return digest_more_comments(seed, 0, stretch);
}

static uint64_t digest_trivia(uint64_t seed, vlk__trivia trivia)
{
    return digest_more_comments(seed, vlk__digest_comments(seed, trivia.first), trivia.second);
}

static uint64_t digest_place(uint64_t seed, vlk__subtree value, vlk_comment_place place,
                             vlk__location guess)
{
    return digest_trivia(seed, vlk__trivia_at(value.tree->doc, value.digest->ref, place, guess));
}

uint64_t vlk__digest_inside(uint64_t seed, vlk__subtree container)
{
    if (!container.tree->doc->has_trivia)
        return 0;
    return vlk__blend(digest_place(seed, container, VLK_COMMENT_OPENER, (vlk__location){0}),
                      digest_place(seed, container, VLK_COMMENT_INSIDE, (vlk__location){0}));
}

static vlk__location guess_location_of(vlk__subtree value)
{
    vlk__subtree parent = vlk__subtree_parent(value);
    if (!parent.digest)
        return (vlk__location){0};
    return vlk__guess_location(value.tree->doc, parent.digest->ref,
                               vlk__subtree_place(value) - parent.digest->first);
}

uint64_t vlk__digest_heading(uint64_t seed, vlk__subtree value)
{
    if (!value.tree->doc->has_trivia || value.digest->parent == VLK_ABSENT)
        return 0;
    vlk_text lead = vlk__trivia_at(value.tree->doc, value.digest->ref, VLK_COMMENT_ABOVE,
                                   guess_location_of(value))
                        .first;
    return vlk__digest_comments(seed, (vlk_text){lead.data, vlk__heading_size(lead)});
}

/* A heading belongs to the container, as it stays when the item below it goes. */
static uint64_t digest_around(uint64_t seed, vlk__subtree value)
{
    vlk__location guess = guess_location_of(value);
    vlk__trivia above =
        vlk__trivia_at(value.tree->doc, value.digest->ref, VLK_COMMENT_ABOVE, guess);
    if (value.digest->parent != VLK_ABSENT)
        above.first = vlk__below_heading(above.first);
    uint64_t state =
        vlk__blend(digest_trivia(seed, above), digest_place(seed, value, VLK_COMMENT_AFTER, guess));
    return vlk__blend(state, digest_place(seed, value, VLK_COMMENT_BELOW, guess));
}

/* ---- Listing ---- */

static vlk__digest *digest_at(const vlk__digest_tree *tree, size_t place)
{
    return (vlk__digest *)(void *)tree->digests.data + place;
}

static bool list_value(vlk__digest_tree *tree, uint64_t seed, uint64_t ref, uint32_t parent)
{
    vlk__digest digest = {
        .ref = ref, .parent = parent, .kind = (uint8_t)vlk__kind_of(tree->doc, ref)};
    if (parent != VLK_ABSENT && digest_at(tree, parent)->kind == VLK_KIND_PAIRS)
        digest.key = vlk__hash(seed, vlk__key_of(tree->doc, ref)) | 1;
    return vlk__buffer_append(&tree->digests, &digest, sizeof digest);
}

static bool list_values(vlk__digest_tree *tree, const vlk__comparison *c, vlk_value top)
{
    const vlk_doc *doc = top.doc;
    *tree = (vlk__digest_tree){doc, {.allocator = c->scratch.allocator}};
    if (!list_value(tree, c->seed, vlk__resolve(doc, top.ref), VLK_ABSENT))
        return false;
    for (uint32_t place = 0; place < vlk__digest_count(tree); place++) {
        vlk__digest *digest = digest_at(tree, place);
        vlk_value value = vlk__handle(doc, digest->ref);
        size_t count = vlk__is_scalar((vlk__kind)digest->kind) ? 0 : vlk_size(value);
        digest->first = vlk__digest_count(tree);
        digest->count = (uint32_t)count;
        if (count >= VLK_ABSENT - digest->first)
            return false;
        for (size_t i = 0; i < count; i++)
            if (!list_value(tree, c->seed, vlk__resolve(doc, vlk_at(value, i).ref), place))
                return false;
    }
    return true;
}

/* A signature for each Value, of the keys that lead to it. */
static void sign_key_paths(const vlk__digest_tree *tree, uint64_t *paths)
{
    paths[0] = 1;
    for (uint32_t place = 1; place < vlk__digest_count(tree); place++)
        paths[place] =
            vlk__blend(paths[digest_at(tree, place)->parent], digest_at(tree, place)->key);
}

static void ignore_unknown_pairs(const vlk__digest_tree *tree, vlk__scratch *scratch,
                                 const vlk__digest_tree *known)
{
    const vlk__scratch_block *mark = scratch->top;
    size_t start = vlk__digest_count(known);
    size_t count = start + vlk__digest_count(tree);
    uint64_t *paths = vlk__scratch_take(scratch, count, sizeof *paths);
    if (!paths)
        return;
    sign_key_paths(known, paths);
    sign_key_paths(tree, paths + start);
    vlk__number_signatures(scratch, paths, start, count);
    for (size_t place = 1; start + place < count; place++) {
        vlk__digest *digest = digest_at(tree, place);
        digest->is_ignored = digest->key && !paths[start + place] && paths[start + digest->parent];
    }
    vlk__scratch_rewind(scratch, mark);
}

/* ---- Digesting ---- */

static bool is_long_integer(vlk_text number)
{
    return number.size > 15 && !vlk__text_has(number, '.') && !vlk__text_has(number, 'e') &&
           !vlk__text_has(number, 'E');
}

static VLK_NOINLINE uint64_t digest_long_hex(uint64_t seed, vlk_text text)
{
    char digits[VLK_PLAIN_DIGITS_ROOM];
    size_t size = 0;
    bool fits = vlk__plain_digits(text, digits, &size) == VLK_OK;
    return vlk__hash(seed, fits ? (vlk_text){digits, size} : text);
}

/* Integers of any length count exactly, and other numbers as the double that they read as. */
static uint64_t digest_number(uint64_t seed, vlk_text text)
{
    uint64_t bits = 0;
    int64_t negative = 0;
    double real = 0;
    if (text.data[0] != '-' && vlk__read_uint64(text, &bits) == VLK_OK)
        return vlk__blend(vlk__blend(seed, 1), bits);
    if (vlk__read_int64(text, &negative) == VLK_OK && negative < 0)
        return vlk__blend(vlk__blend(seed, 2), (uint64_t)negative);
    /* An E in a hex number is a digit, and not an exponent. */
    if (vlk__text_starts(text, "0x"))
        return digest_long_hex(seed, text);
    if (is_long_integer(text) || vlk__read_double(text, &real) != VLK_OK)
        return vlk__hash(seed, text);
    memcpy(&bits, &real, sizeof bits);
    return vlk__blend(vlk__blend(seed, 3), bits);
}

static uint64_t digest_text(uint64_t seed, vlk_text text, bool is_null)
{
    return vlk__blend(vlk__hash(seed, text), is_null);
}

uint64_t vlk__meaning_as_id(const vlk__comparison *c, vlk__subtree value)
{
    const vlk__digest *digest = value.digest;
    if (c->equality == VLK_EQUAL_DATA || !digest->is_number || digest->kind != VLK_KIND_BARE)
        return digest->meaning;
    char room[VLK_NUMBER_ROOM];
    char digits[VLK_NUMBER_ROOM];
    vlk_text text = vlk__text_in(value.tree->doc, digest->ref, room);
    uint64_t natural = 0;
    int64_t negative = 0;
    if (vlk__read_uint64(text, &natural) == VLK_OK)
        text = (vlk_text){digits, vlk__print_uint64(natural, digits)};
    else if (vlk__read_int64(text, &negative) == VLK_OK)
        text = (vlk_text){digits, vlk__print_int64(negative, digits)};
    return digest_text(c->seed, text, false);
}

static void digest_scalar(vlk__comparison *c, const vlk_doc *doc, vlk__digest *digest)
{
    char room[VLK_NUMBER_ROOM];
    vlk_text text = vlk__text_in(doc, digest->ref, room);
    c->scratch.failed |= vlk__text_failed(doc, digest->ref, text);
    digest->is_number = vlk__is_number(text);
    digest->is_null = vlk__is_null(doc, digest->ref);
    bool by_value = c->equality == VLK_EQUAL_DATA;
    /* The Varkor style spells bools as 1 and 0. */
    if (by_value && digest->kind == VLK_KIND_BARE && !digest->is_number && !digest->is_null)
        digest->meaning = digest_number(c->seed, vlk__text(text.data[0] == 't' ? "1" : "0"));
    else if (by_value && digest->is_number)
        digest->meaning = digest_number(c->seed, text);
    else
        digest->meaning = digest_text(c->seed, text, digest->is_null);
    digest->detail = c->equality == VLK_EQUAL_EXACT ? vlk__blend(digest->meaning, digest->kind)
                                                    : digest->meaning;
}

static uint64_t meaning_of_container(const vlk__comparison *c, vlk__subtree container)
{
    bool is_unordered = c->equality == VLK_EQUAL_DATA && container.digest->kind == VLK_KIND_PAIRS;
    uint64_t meaning = 0;
    for (uint32_t i = 0; i < container.digest->count; i++) {
        const vlk__digest *child = &vlk__subtree_children(container)[i];
        uint64_t item = vlk__blend(vlk__blend(c->seed, child->key), child->meaning);
        if (!child->is_ignored)
            meaning = is_unordered ? meaning + item : vlk__blend(meaning, item);
    }
    return vlk__blend(c->seed, meaning);
}

static void digest_container(const vlk__comparison *c, const vlk__digest_tree *tree,
                             vlk__digest *digest)
{
    digest->detail = digest->meaning = meaning_of_container(c, (vlk__subtree){tree, digest});
    if (c->equality == VLK_EQUAL_TEXT)
        return;
    uint64_t within = vlk__digest_inside(c->seed, (vlk__subtree){tree, digest});
    digest->has_extras = within != 0;
    within = vlk__blend(within, digest->kind == VLK_KIND_VALUES);
    for (uint32_t i = 0; i < digest->count; i++) {
        vlk__digest *child = digest_at(tree, (size_t)digest->first + i);
        uint64_t heading = vlk__digest_heading(c->seed, (vlk__subtree){tree, child});
        if (tree->doc->has_trivia)
            child->comments = digest_around(c->seed, (vlk__subtree){tree, child});
        within += heading;
        digest->has_extras |= heading != 0;
        within = vlk__blend(vlk__blend(within + child->key, child->detail), child->comments);
        digest->has_extras |= child->has_extras || child->is_ignored || child->comments;
    }
    digest->detail = vlk__blend(digest->meaning, within);
}

vlk__subtree vlk__digest_known_part(vlk__digest_tree *tree, vlk__comparison *c, vlk_value top,
                                    const vlk__digest_tree *known)
{
    c->scratch.failed |= !list_values(tree, c, top);
    if (known && !c->scratch.failed)
        ignore_unknown_pairs(tree, &c->scratch, known);
    for (size_t place = vlk__digest_count(tree); place-- > 0 && !c->scratch.failed;) {
        vlk__digest *digest = digest_at(tree, place);
        if (vlk__is_scalar((vlk__kind)digest->kind))
            digest_scalar(c, tree->doc, digest);
        else
            digest_container(c, tree, digest);
    }
    if (c->scratch.failed)
        return (vlk__subtree){NULL, NULL};
    vlk__digest *root = digest_at(tree, 0);
    if (c->equality != VLK_EQUAL_TEXT)
        root->comments = digest_around(c->seed, (vlk__subtree){tree, root});
    return (vlk__subtree){tree, root};
}

vlk__subtree vlk__digest_value(vlk__digest_tree *tree, vlk__comparison *c, vlk_value top)
{
    return vlk__digest_known_part(tree, c, top, NULL);
}

/* ---- What a container holds ---- */

bool vlk__holds_only_numbers(vlk__subtree container)
{
    for (uint32_t i = 0; i < vlk__subtree_count(container); i++)
        if (!vlk__subtree_children(container)[i].is_number)
            return false;
    return true;
}

bool vlk__holds_kind(vlk__subtree container, vlk__kind kind)
{
    for (uint32_t i = 0; i < vlk__subtree_count(container); i++)
        if (vlk__subtree_children(container)[i].kind == kind)
            return true;
    return false;
}

bool vlk__holds_repeats(vlk__comparison *c, vlk__subtree container)
{
    const vlk__scratch_block *mark = c->scratch.top;
    uint32_t count = vlk__subtree_count(container);
    uint64_t *meanings = vlk__scratch_take(&c->scratch, count, sizeof *meanings);
    for (uint32_t i = 0; meanings && i < count; i++)
        meanings[i] = vlk__subtree_children(container)[i].meaning;
    bool repeats = meanings && vlk__number_signatures(&c->scratch, meanings, count, count) <= count;
    vlk__scratch_rewind(&c->scratch, mark);
    return repeats;
}
