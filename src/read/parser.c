/*   Document   = Value
 *   Value      = PairArray | ValueArray | TrueValue
 *   PairArray  = "{" Pair* "}"  |  "<" Pair* ">"
 *   Pair       = Key Value
 *   ValueArray = "[" ( Value ( "," Value )* ","? )? "]"
 *
 * The loops over a container's items are in containers.h and items.h. Here are the parts of the
 * grammar that those call out for, and the loops as any processor can run them. */
#include "read/containers.h"
#include "read/row.h"

/* ---- Without wider vectors ---- */

VLK_KERNEL uint32_t alike_by_lanes(const char *a, const char *b)
{
    uint32_t alike = 0;
    for (size_t at = 0; at < VLK_MARGIN; at += VLK_LANES)
        alike |= vlk__lanes_bits(vlk__lanes_alike(vlk__lanes_load(a + at), vlk__lanes_load(b + at)))
                 << at;
    return alike;
}

VLK_KERNEL size_t key_size_by_lanes(const char *at)
{
    vlk__lanes lanes = vlk__lanes_load(at);
    vlk__lanes stops = vlk__lanes_or(vlk__lanes_equal(lanes, ':'), vlk__lanes_equal(lanes, '\n'));
    return vlk__lowest_bit(vlk__lanes_bits(stops) | 1U << VLK_LANES);
}

static vlk__container_rule parse_pair_array, parse_value_array, parse_row;

static const vlk__shortcuts by_lanes = {alike_by_lanes,
                                        key_size_by_lanes,
                                        vlk__string_size_by_lanes,
                                        vlk__build_string,
                                        NULL,
                                        parse_row,
                                        {parse_pair_array, parse_value_array, NULL}};

static vlk__progress parse_pair_array(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_pair_array_with(p, opener, id, '}', &by_lanes);
}

static VLK_NOINLINE vlk__progress parse_angled_array(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_pair_array_with(p, opener, id, '>', &by_lanes);
}

static VLK_NOINLINE vlk__progress parse_value_array(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_value_array_with(p, opener, id, &by_lanes);
}

static VLK_NOINLINE vlk__progress parse_row(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_row_with(p, opener, id, false, NULL);
}

vlk__progress vlk__parse_long_row(vlk__parser *p, char *opener, size_t id)
{
    return vlk__parse_row_with(p, opener, id, true, NULL);
}

/* ---- Any spelling ---- */

/* The rule for the container at `at`, if there is one, whose kind is added to `head`. */
static vlk__container_rule *container_rule(const vlk__parser *p, const char *at, uint32_t *head)
{
    bool is_angled = *at == '<' && vlk__lex(at, p->end).kind == VLK_TOKEN_OPEN_BRACE;
    if (*at != '[' && *at != '{' && !is_angled)
        return NULL;
    *head |= *at == '[' ? VLK_KIND_VALUES : VLK_PAIRS_HEAD;
    if (is_angled)
        return parse_angled_array;
    return *at == '[' ? p->grammar->value_array : p->grammar->pair_array;
}

/* There is room for its node. */
static vlk__cursor parse_true_value(vlk__parser *p, char *at, uint32_t head, uint32_t container)
{
    if (*at == '"' || *at == '\'')
        return vlk__parse_string(p, &p->used, at, *at, vlk__string_size_by_lanes(p, at + 1, 0, *at),
                                 head, container, &by_lanes);
    bool may_be_bare = (*at >= '-' && *at <= '9') || (*at >= 'a' && *at <= 'z');
    return may_be_bare ? vlk__build_bare(p, at, head) : VLK_NOWHERE;
}

vlk__cursor vlk__parse_rare_value(vlk__parser *p, char *at, uint32_t head)
{
    /* A Pair's container is left to vlk__parse_late_value, which spares the stack this frame. */
    vlk__container_rule *rule = head & VLK_HEAD_KEYED ? NULL : container_rule(p, at, &head);
    return rule ? vlk__descend(p, &p->used, at, head, rule) : parse_true_value(p, at, head, 0);
}

/* Goes on from the end of a Key until a container starts, or until there is a TrueValue or a
 * placeholder for one. */
static vlk__cursor parse_pair_value(vlk__parser *p, vlk__cursor c, const char *key,
                                    uint32_t container)
{
    vlk__rare_pair pair = {p->used, VLK_HEAD_KEYED | (key[1] == '"' ? VLK_HEAD_KEY_COPIED : 0),
                           NULL};
    c = vlk__skip_gap(p, c, container);
    while (c.at && p->used == pair.id && !(pair.rule = container_rule(p, c.at, &pair.head))) {
        vlk__cursor after = parse_true_value(p, c.at, pair.head, container);
        c = after.at ? after : vlk__recover_value(p, c, key, pair.head);
    }
    p->rare = pair;
    return c;
}

vlk__cursor vlk__parse_rare_pair(vlk__parser *p, vlk__cursor c, uint32_t container)
{
    bool has_room = vlk__grow_for_item(p, p->used, c.at);
    vlk__cursor after = has_room && c.byte == ':' ? vlk__build_key(p, c.at) : VLK_NOWHERE;
    if (after.at)
        return parse_pair_value(p, after, c.at, container);
    after = vlk__recover_key(p, c, container);
    p->rare.id = 0;
    return after;
}

vlk__cursor vlk__parse_late_value(vlk__parser *p, size_t id, uint32_t container)
{
    p->rare.id = 0;
    if (p->stopped)
        return VLK_NOWHERE;
    const uint32_t *node = p->words + id;
    char *key = p->text + node[VLK_WORD_KEY] - 1;
    return parse_pair_value(p, vlk__cursor_at(key + node[VLK_WORD_KEY_SIZE] + 2), key, container);
}

vlk__cursor vlk__parse_late_comma(vlk__parser *p, vlk__cursor c, uint32_t container)
{
    c = vlk__skip_gap(p, c, container);
    if (c.byte == ',')
        return vlk__cursor_at(c.at + 1);
    return c.byte == ']' ? c : vlk__recover_comma(p, c, container);
}

/* ---- The ends of containers ---- */

bool vlk__go_deeper(vlk__parser *p, const char *opener)
{
    if (p->depth > p->max_depth) {
        vlk__stop_for_depth(p, opener);
        return false;
    }
    p->deepest = p->depth;
    return true;
}

/* Moves the last `count` ids into a table, and leaves `extra` words after it. Returns where the
 * table starts, or 0. */
static size_t add_table(vlk__parser *p, size_t count, size_t extra, const char *at)
{
    if (p->used + count + extra >= p->roomy_until && !vlk__grow_words(p, count + extra, at))
        return 0;
    size_t table = p->used;
    p->id_top -= count;
    p->used += count + extra;
    memcpy(p->words + table, p->id_top, count * sizeof *p->id_top);
    return table;
}

static size_t table_weight(const uint32_t *words, size_t table, size_t count)
{
    size_t weight = 0;
    for (size_t i = 0; i < count && weight < VLK_HEAVY; i++) {
        uint32_t head = words[words[table + i]];
        weight += vlk__is_scalar(head & VLK_HEAD_KIND) ? 1 : vlk__head_byte(head);
    }
    return weight;
}

vlk__progress vlk__close_value_array(vlk__parser *p, size_t id, size_t count, char *closer)
{
    if (p->stopped)
        return VLK_STOPPED;
    size_t table = 0;
    size_t weight = count;
    if (p->used == id + VLK_CONTAINER_WORDS + VLK_SCALAR_WORDS * count)
        p->id_top -= count;
    else if ((table = add_table(p, count, 0, closer)) != 0)
        weight = table_weight(p->words, table, count);
    else
        return VLK_STOPPED;
    p->words[id] |= (uint32_t)(weight < VLK_HEAVY ? weight : VLK_HEAVY) << VLK_HEAD_BYTE_SHIFT;
    p->depth--;
    return (vlk__progress){vlk__end_container(p, id, count, table, closer), p->used};
}

vlk__progress vlk__close_pair_array(vlk__parser *p, size_t id, size_t count, char *closer)
{
    size_t index_words = count > VLK_UNINDEXED_PAIRS ? vlk__key_index_words(count) : 0;
    size_t table = add_table(p, count, index_words, closer);
    if (!table)
        return VLK_STOPPED;
    if (index_words > 0)
        vlk__index_pairs(p, id, table, count);
    if (count == 0)
        p->words[id] = (p->words[id] & ~(uint32_t)VLK_HEAD_KIND) | VLK_KIND_FORMLESS;
    p->depth--;
    return (vlk__progress){vlk__end_container(p, id, count, table, closer), p->used};
}

/* ---- The document ---- */

void vlk__finish_rows(vlk__parser *p)
{
    if (p->row_count > 0)
        p->grammar->finish_rows(p, VLK_STOPPED);
}

vlk__cursor vlk__parse_stray(vlk__parser *p, vlk__cursor c)
{
    return vlk__grow_for_item(p, p->used, c.at) ? vlk__parse_rare_value(p, c.at, 0) : VLK_NOWHERE;
}

static const vlk__grammar *grammar_for(const vlk__scanner *scanner)
{
#if defined(VLK_AVX512)
    if (scanner->vectors == VLK_VECTORS_AVX512)
        return vlk__avx512_grammar();
#endif
#if defined(VLK_AVX2)
    if (scanner->vectors == VLK_VECTORS_AVX2)
        return vlk__avx2_grammar();
#endif
    (void)scanner;
    return &by_lanes.grammar;
}

bool vlk__parse(vlk__parser *p)
{
    if (!p->words && !vlk__grow_words(p, 1, p->text))
        return false;
    p->grammar = grammar_for(p->doc->scanner);
    p->row_count = 0;
    vlk__guess_margins(p);
    /* Id 0 means none. Its word takes the flags of the gaps around the root. */
    p->words[p->used++] = 0;
    p->doc->parsed_root = (uint32_t)p->used;

    vlk__cursor c = vlk__skip_gap(p, vlk__cursor_at(p->text + (p->doc->has_bom ? 3 : 0)), 0);
    vlk__cursor after;
    while (!(after = vlk__parse_stray(p, c)).at)
        if (!(c = vlk__recover_root(p, c)).at)
            return false;
    vlk__finish_rows(p);
    c = vlk__skip_gap(p, after, 0);
    p->doc->parsed_depth = p->deepest;
    if (c.at != p->end || p->recovery.bad_bytes.size > 0)
        vlk__recover_end(p, c);
    return !p->stopped;
}
