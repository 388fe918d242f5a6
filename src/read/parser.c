/* The grammar, for any spelling and any fault:
 *
 *   Document   = Value
 *   Value      = PairArray | ValueArray | TrueValue
 *   PairArray  = "{" Pair* "}"  |  "<" Pair* ">"
 *   Pair       = Key Value
 *   ValueArray = "[" ( Value ( "," Value )* ","? )? "]"
 *
 * It is a loop of small steps, with the open containers on a stack (nodes.h). Before each step the
 * fast path (fast_path.h) takes as much as it can, which in most files is nearly everything. */
#include "base/assert.h"
#include "read/nodes.h"
#include "scan/kernels.h"

/* The innermost open container, or 0. */
static uint32_t innermost(const vlk__parser *p)
{
    return p->depth > 0 ? p->id_first[-1] : 0;
}

static void expect_after(vlk__parser *p, uint32_t head)
{
    p->expected = head & VLK_HEAD_KEYED ? VLK_EXPECT_ITEM : VLK_EXPECT_COMMA;
}

/* ---- Containers ---- */

static vlk__place open_container(vlk__parser *p, vlk__place c, uint32_t head)
{
    if (p->depth == p->max_depth) {
        vlk__stop_for_depth(p, c.at);
        return VLK_NOWHERE;
    }
    p->deepest += p->depth == p->deepest;
    p->expected = VLK_EXPECT_ITEM;
    vlk__builder b = vlk__builder_at(p, c);
    vlk__enter_container(&b, vlk__start_container(&b, head));
    return vlk__leave_builder(&b);
}

static vlk__place close_container(vlk__parser *p, vlk__place c)
{
    bool is_pairs = vlk__in_pairs(p);
    vlk__builder b = vlk__builder_at(p, c);
    size_t more = is_pairs                               ? vlk__words_to_close_pairs(&b)
                  : vlk__is_flat(&b, vlk__innermost(&b)) ? 0
                                                         : vlk__open_count(&b);
    if (!vlk__reserve_words(p, more, c.at))
        return VLK_NOWHERE;
    b = vlk__builder_at(p, c);
    uint32_t *node = vlk__innermost(&b);
    *node &= ~(uint32_t)VLK_HEAD_GUARDED;
    if (is_pairs)
        vlk__close_pairs(&b, node);
    else
        vlk__close_values(&b, node);
    expect_after(p, *node);
    return vlk__leave_builder(&b);
}

static char closer_of_innermost(const vlk__parser *p)
{
    char opener = p->text[p->words[innermost(p) + VLK_WORD_OFFSET]];
    return (char)(opener == '[' ? ']' : opener == '{' ? '}' : '>');
}

/* ---- Values ---- */

/* Reads a TrueValue or opens a container, if one starts here. `head` has the flags of its node, for
 * which there is room. */
static vlk__place start_value(vlk__parser *p, vlk__place c, uint32_t head)
{
    if (c.byte == '[' || c.byte == '{')
        return open_container(p, c, head | (c.byte == '[' ? VLK_KIND_VALUES : VLK_PAIRS_HEAD));
    if (c.byte == '<' && vlk__lex(c.at, p->end).kind == VLK_TOKEN_OPEN_BRACE)
        return open_container(p, c, head | VLK_PAIRS_HEAD | VLK_HEAD_GUARDED);

    size_t id = p->used;
    vlk__place after = VLK_NOWHERE;
    if (c.byte == '"' || c.byte == '\'')
        after = vlk__build_string(p, c.at, head, innermost(p));
    else if ((c.byte >= '-' && c.byte <= '9') || (c.byte >= 'a' && c.byte <= 'z'))
        after = vlk__build_bare(p, c.at, head);
    if (after.at) {
        *p->id_top++ = (uint32_t)id;
        expect_after(p, head);
    }
    return after;
}

/* Goes on from the end of a Key until its Value starts, or there is a placeholder for one. */
static vlk__place parse_pair_value(vlk__parser *p, vlk__place c, const char *key)
{
    uint32_t head = VLK_HEAD_KEYED | (key[1] == '"' ? VLK_HEAD_KEY_COPIED : 0);
    p->expected = VLK_EXPECT_ITEM;
    c = vlk__skip_gap(p, c, innermost(p));
    for (size_t id = p->used; c.at && p->used == id;) {
        vlk__place after = start_value(p, c, head);
        c = after.at ? after : vlk__recover_value(p, c, key, head);
    }
    return c;
}

/* ---- Steps ---- */

static vlk__place parse_pair(vlk__parser *p, vlk__place c)
{
    vlk__place after = c.byte == ':' ? vlk__build_key(p, c.at) : VLK_NOWHERE;
    return after.at ? parse_pair_value(p, after, c.at) : vlk__recover_key(p, c, innermost(p));
}

static vlk__place parse_element(vlk__parser *p, vlk__place c)
{
    vlk__place after = start_value(p, c, 0);
    return after.at ? after : vlk__recover_element(p, c, innermost(p));
}

/* Takes a gap, or else an item or a closer. */
static vlk__place parse_item(vlk__parser *p, vlk__place c)
{
    vlk__place token = vlk__skip_gap(p, c, innermost(p));
    if (token.at != c.at)
        return token;
    if (token.byte == closer_of_innermost(p))
        return close_container(p, token);
    if (!vlk__reserve_item(p, token.at))
        return VLK_NOWHERE;
    return vlk__in_pairs(p) ? parse_pair(p, token) : parse_element(p, token);
}

static vlk__place parse_comma(vlk__parser *p, vlk__place c)
{
    c = vlk__skip_gap(p, c, innermost(p));
    if (c.byte == ',')
        c = vlk__place_at(c.at + 1);
    else if (c.byte != ']')
        c = vlk__recover_comma(p, c, innermost(p));
    p->expected = VLK_EXPECT_ITEM;
    return c;
}

static vlk__place take_step(vlk__parser *p, vlk__place c)
{
    switch (p->expected) {
    case VLK_EXPECT_VALUE:
        return parse_pair_value(p, c, p->text + (p->words + p->used)[VLK_WORD_KEY] - 1);
    case VLK_EXPECT_COMMA:
        return parse_comma(p, c);
    case VLK_EXPECT_ITEM:
        break;
    }
    return parse_item(p, c);
}

/* ---- The document ---- */

vlk__place vlk__parse_stray(vlk__parser *p, vlk__place c)
{
    size_t depth = p->depth;
    size_t siblings = (size_t)(p->id_top - p->id_first);
    vlk__expected expected = p->expected;
    c = vlk__reserve_item(p, c.at) ? start_value(p, c, 0) : VLK_NOWHERE;
    if (p->depth > depth)
        p->words[innermost(p)] |= VLK_HEAD_GUARDED;
    while (c.at && p->depth > depth) {
        if (p->fast_path && !p->prescan.tally.faults)
            c = p->fast_path(p, c);
        c = p->stopped ? VLK_NOWHERE : take_step(p, c);
        VLK_ASSERT(p->id_top <= p->id_limit && p->used <= p->doc->word_capacity);
    }
    if (c.at)
        p->id_top = p->id_first + siblings;
    p->expected = expected;
    return c;
}

vlk__fast_path *vlk__fast_path_for(const vlk__scanner *scanner)
{
#if defined(VLK_AVX2)
    if (scanner->vectors != VLK_VECTORS_BASIC)
        return vlk__avx2_fast_path;
#endif
    (void)scanner;
    return vlk__basic_fast_path;
}

bool vlk__parse(vlk__parser *p)
{
    if (!vlk__reserve_words(p, 1, p->text))
        return false;
    /* Id 0 means none. Its word takes the flags of the gaps around the root. */
    p->words[p->used++] = 0;
    p->doc->parsed_root = (uint32_t)p->used;

    vlk__place c = vlk__skip_gap(p, vlk__place_at(p->text + (p->doc->has_bom ? 3 : 0)), 0);
    vlk__place after;
    while (!(after = vlk__parse_stray(p, c)).at)
        if (!(c = vlk__recover_root(p, c)).at)
            return false;
    c = vlk__skip_gap(p, after, 0);
    p->doc->parsed_depth = p->deepest;
    if (c.at != p->end || p->recovery.bad_bytes.size > 0)
        vlk__recover_end(p, c);
    return !p->stopped;
}
