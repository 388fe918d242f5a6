#include "merge/digest.h"

#include "base/memory.h"
#include "hash/hash.h"
#include "number/number.h"
#include "tree/trivia.h"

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

static uint64_t digest_place(uint64_t seed, const vlk_doc *doc, uint64_t ref,
                             vlk_comment_place place, vlk__location guess)
{
    if (!doc->has_trivia)
        return 0;
    vlk__trivia notes = vlk__trivia_at(doc, ref, place, guess);
    return digest_more_comments(seed, vlk__digest_comments(seed, notes.first), notes.second);
}

uint64_t vlk__digest_inside(uint64_t seed, vlk__view container)
{
    return digest_place(seed, container.tree->doc, container.digest->ref, VLK_COMMENT_INSIDE,
                        (vlk__location){0});
}

static uint64_t digest_notes(uint64_t seed, const vlk_doc *doc, uint64_t ref, vlk__location guess)
{
    uint64_t state = digest_place(seed, doc, ref, VLK_COMMENT_ABOVE, guess);
    state = vlk__blend(state, digest_place(seed, doc, ref, VLK_COMMENT_AFTER, guess));
    return vlk__blend(state, digest_place(seed, doc, ref, VLK_COMMENT_BELOW, guess));
}

static vlk__digest *digest_at(const vlk__digest_tree *tree, size_t place)
{
    return (vlk__digest *)(void *)tree->digests.data + place;
}

/* Lists the Values level by level, which puts siblings side by side and needs no stack. */
static bool list_digests(vlk__digest_tree *tree, uint64_t top)
{
    vlk__digest digest = {.ref = top};
    if (!vlk__buffer_append(&tree->digests, &digest, sizeof digest))
        return false;
    for (size_t place = 0, listed = 1; place < listed; place++) {
        vlk_value value = vlk__handle(tree->doc, digest_at(tree, place)->ref);
        size_t count = vlk_form_of(value) == VLK_TRUE_VALUE ? 0 : vlk_size(value);
        if (count >= VLK_ABSENT - listed)
            return false;
        digest_at(tree, place)->first = (uint32_t)listed;
        digest_at(tree, place)->count = (uint32_t)count;
        listed += count;
        for (size_t i = 0; i < count; i++) {
            digest.ref = vlk__resolve(tree->doc, vlk_at(value, i).ref);
            if (!vlk__buffer_append(&tree->digests, &digest, sizeof digest))
                return false;
        }
    }
    return true;
}

static void digest_container(uint64_t seed, const vlk__digest_tree *tree, vlk__digest *digest,
                             bool exact)
{
    vlk__view view = {tree, digest};
    vlk__kind kind = vlk__view_kind(view);
    uint64_t meaning = vlk__blend(seed, digest->count > 0 ? kind : VLK_KIND_FORMLESS);
    uint64_t within = exact ? vlk__digest_inside(seed, view) : 0;
    within = vlk__blend(within, kind == VLK_KIND_VALUES);
    for (uint32_t i = 0; i < digest->count; i++) {
        vlk__digest *child = digest_at(tree, (size_t)digest->first + i);
        if (kind == VLK_KIND_PAIRS)
            meaning =
                vlk__blend(meaning, vlk__hash(seed, vlk_name(vlk__handle(tree->doc, child->ref))));
        meaning = vlk__blend(meaning, child->meaning);
        if (exact && tree->doc->has_trivia)
            child->notes = digest_notes(seed, tree->doc, child->ref,
                                        vlk__guess_location(tree->doc, digest->ref, i));
        within = vlk__blend(vlk__blend(within, child->detail), child->notes);
    }
    digest->meaning = meaning;
    digest->detail = exact ? vlk__blend(meaning, within) : meaning;
}

vlk__view vlk__digest_value(vlk__digest_tree *tree, const vlk__comparison *c, vlk_value top,
                            bool exact)
{
    *tree = (vlk__digest_tree){top.doc, {.allocator = c->scratch.allocator}};
    if (!list_digests(tree, vlk__resolve(top.doc, top.ref)))
        return (vlk__view){NULL, NULL};
    for (size_t place = tree->digests.size / sizeof(vlk__digest); place-- > 0;) {
        vlk__digest *digest = digest_at(tree, place);
        vlk__kind kind = vlk__kind_of(tree->doc, digest->ref);
        if (vlk__is_scalar(kind)) {
            char room[VLK_NUMBER_ROOM];
            uint64_t text = vlk__hash(c->seed, vlk__text_in(tree->doc, digest->ref, room));
            digest->meaning = vlk__blend(text, vlk__is_null(tree->doc, digest->ref));
            digest->detail = exact ? vlk__blend(digest->meaning, kind) : digest->meaning;
        } else {
            digest_container(c->seed, tree, digest, exact);
        }
    }
    vlk__digest *root = digest_at(tree, 0);
    if (exact)
        root->notes = digest_notes(c->seed, tree->doc, root->ref, (vlk__location){0});
    return (vlk__view){tree, root};
}

bool vlk__holds_only_numbers(vlk__view container)
{
    for (uint32_t i = 0; i < vlk__view_count(container); i++) {
        const vlk_doc *doc = container.tree->doc;
        uint64_t ref = vlk__view_children(container)[i].ref;
        char room[VLK_NUMBER_ROOM];
        if (!vlk__is_scalar(vlk__kind_of(doc, ref)) ||
            !vlk__is_number(vlk__text_in(doc, ref, room)))
            return false;
    }
    return true;
}

bool vlk__holds_pair_arrays(vlk__view container)
{
    for (uint32_t i = 0; i < vlk__view_count(container); i++)
        if (vlk__view_kind(vlk__view_child(container, i)) == VLK_KIND_PAIRS)
            return true;
    return false;
}
