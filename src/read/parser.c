/*   Document   = Value
 *   Value      = PairArray | ValueArray | TrueValue
 *   PairArray  = "{" Pair* "}"  |  "<" Pair* ">"
 *   Pair       = Key Value
 *   ValueArray = "[" ( Value ( "," Value )* ","? )? "]"
 *
 * Each parse_ function starts on its first token and returns the place just after its last. */
#include "read/parser.h"

#include "read/shortcut.h"

enum {
    READ_AHEAD = 1024
};

static vlk__cursor parse_value_array(vlk__parser *p, char *opener, uint32_t head);
static vlk__cursor parse_pair_array(vlk__parser *p, char *opener, uint32_t head);

/* ---- Gaps ---- */

VLK_NOINLINE vlk__cursor vlk__skip_gap(vlk__parser *p, vlk__cursor c, uint32_t container)
{
    uint32_t notes = 0;
    for (bool line_is_blank = false;;) {
        if (c.byte == '\r' && c.at[1] == '\n')
            c = (vlk__cursor){c.at + 1, '\n'};
        if (c.byte == '\n') {
            notes |= line_is_blank ? VLK_HEAD_NOTES : 0;
            line_is_blank = true;
        } else if (c.byte == '/' && (c.at[1] == '/' || c.at[1] == '*')) {
            const char *end = vlk__comment_end(c.at, p->end);
            if (!end)
                break;
            notes |= VLK_HEAD_NOTES | VLK_HEAD_HEAVY;
            line_is_blank = false;
            c = vlk__cursor_to(p, end);
            continue;
        } else if (!vlk__is_space(c.byte)) {
            break;
        }
        char *at = c.at + 1;
        unsigned blanks = 0;
        while ((blanks = vlk__leading_blanks(at)) == VLK_LANES)
            at += VLK_LANES;
        c = vlk__cursor_at(at + blanks);
    }
    if (notes) {
        p->words[container] |= notes;
        p->doc->has_notes = true;
    }
    return c;
}

VLK_INLINE bool starts_token(char byte)
{
    return (unsigned char)byte > ' ' && byte != '/';
}

/* Most gaps are nothing, one space, or a line break and its indentation. That is mostly `indent`,
 * or a level less before a closer. Checking for those, rather than counting, lets the processor
 * run ahead to the next token without waiting for the count. */
VLK_INLINE vlk__cursor skip_gap(vlk__parser *p, vlk__cursor c, size_t indent, uint32_t container)
{
    char *next = c.at;
    if (c.byte == '\n') {
        uint32_t first = vlk__first_non_space(c.at + 1);
        if (first == 1U << indent)
            next += 1 + indent;
        else if (first << 2 == 1U << indent)
            next += indent - 1;
        else
            next += 1 + (size_t)vlk__lowest_bit(first);
    } else if (c.byte == ' ') {
        next++;
    } else if (starts_token(c.byte)) {
        return c;
    } else {
        return vlk__skip_gap(p, c, container);
    }
    return VLK_LIKELY(starts_token(*next)) ? vlk__cursor_at(next) : vlk__skip_gap(p, c, container);
}

VLK_INLINE size_t usual_indent(const vlk__parser *p)
{
    return p->depth < VLK_LANES / 2 ? 2 * p->depth : VLK_LANES;
}

/* ---- Where nodes go ---- */

/* A container's loop keeps these in registers, and hands them back to the parser around a call. */
typedef struct tops {
    uint32_t *words;
    size_t used;
    uint32_t *id;
} tops;

VLK_INLINE tops take_tops(const vlk__parser *p)
{
    return (tops){p->words, p->used, p->id_top};
}

VLK_INLINE void return_tops(vlk__parser *p, const tops *top)
{
    p->used = top->used;
    p->id_top = top->id;
}

/* Calls something that may add nodes, or move them. */
#define WITH_TOPS(p, top, call) (return_tops(p, top), (call), *(top) = take_tops(p))

VLK_INLINE void add_words(tops *top, uint32_t first, uint32_t second)
{
    top->words[top->used] = first;
    top->words[top->used + 1] = second;
    top->used += 2;
}

VLK_INLINE bool room_for_item(vlk__parser *p, tops *top, const char *at)
{
    bool has_room = true;
    if (VLK_UNLIKELY(top->used >= p->roomy_until))
        WITH_TOPS(p, top, has_room = vlk__grow_words(p, 0, at));
    return has_room;
}

VLK_INLINE bool push_id(vlk__parser *p, tops *top, size_t id)
{
    bool has_room = true;
    if (VLK_UNLIKELY(top->id == p->id_limit))
        WITH_TOPS(p, top, has_room = vlk__grow_ids(p));
    if (has_room)
        *top->id++ = (uint32_t)id;
    return has_room;
}

/* ---- TrueValues and Keys ---- */

VLK_INLINE vlk__cursor parse_string(vlk__parser *p, tops *top, char *open, char quote,
                                    uint32_t head, uint32_t container)
{
    char *start = open + 1;
    size_t size = (size_t)(vlk__next_string_stop(p, start, quote) - start);
    head |= quote == '"' ? VLK_KIND_DOUBLE_QUOTED : VLK_KIND_SINGLE_QUOTED;
    if (VLK_UNLIKELY(start[size] != quote || size > VLK_LONGEST_IN_PLACE)) {
        vlk__cursor after;
        WITH_TOPS(p, top, after = vlk__build_string(p, open, start + size, head, container));
        return after;
    }
    vlk__cursor after = vlk__cursor_at(start + size + 1);
    add_words(top, head | (uint32_t)size << VLK_HEAD_SIZE_SHIFT, vlk__offset(p, start));
    start[size] = '\0';
    return after;
}

VLK_INLINE vlk__cursor parse_short_number(const vlk__parser *p, tops *top, char *start,
                                          uint32_t head)
{
    vlk__short_number number = vlk__scan_short_number(start);
    vlk__cursor after = vlk__cursor_at(start + number.size);
    uint32_t seal = vlk__seal_bits(after.byte);
    if (VLK_UNLIKELY(number.size == 0 || !seal))
        return VLK_NOWHERE;
    add_words(top, head | VLK_KIND_BARE | seal | number.head, vlk__offset(p, start));
    *after.at = '\0';
    return after;
}

static VLK_NOINLINE vlk__cursor parse_rare_value(vlk__parser *p, vlk__cursor c, uint32_t head)
{
    if (c.byte == '<' && vlk__lex(c.at, p->end).kind == VLK_TOKEN_OPEN_BRACE)
        return parse_pair_array(p, c.at, head);
    bool may_be_bare = (c.byte >= '-' && c.byte <= '9') || (c.byte >= 'a' && c.byte <= 'z');
    return may_be_bare ? vlk__build_bare(p, c.at, head) : VLK_NOWHERE;
}

VLK_INLINE vlk__cursor parse_value(vlk__parser *p, tops *top, vlk__cursor c, uint32_t head,
                                   uint32_t container)
{
    if (c.byte >= '-' && c.byte <= '9') {
        vlk__cursor after = parse_short_number(p, top, c.at, head);
        if (VLK_LIKELY(after.at))
            return after;
    } else if (c.byte == '"') {
        return parse_string(p, top, c.at, '"', head, container);
    } else if (c.byte == '\'') {
        return parse_string(p, top, c.at, '\'', head, container);
    }
    if (c.byte == '[') {
        char *end = vlk__parse_row(p, top->words + top->used, c.at, head);
        if (VLK_LIKELY(end)) {
            top->used += VLK_CONTAINER_WORDS +
                         VLK_SCALAR_WORDS * (size_t)top->words[top->used + VLK_WORD_COUNT];
            return vlk__cursor_at(end);
        }
    }
    vlk__cursor after;
    WITH_TOPS(p, top,
              after = c.byte == '['   ? parse_value_array(p, c.at, head)
                      : c.byte == '{' ? parse_pair_array(p, c.at, head)
                                      : parse_rare_value(p, c, head));
    return after;
}

VLK_INLINE vlk__cursor parse_key(vlk__parser *p, tops *top, vlk__cursor c, uint32_t *head)
{
    size_t size = VLK_LIKELY(c.byte == ':') ? vlk__short_key_size(c.at) : 0;
    if (VLK_UNLIKELY(size == 0)) {
        vlk__cursor after = VLK_NOWHERE;
        if (c.byte == ':') {
            *head |= c.at[1] == '"' ? VLK_HEAD_KEY_ASIDE : 0;
            WITH_TOPS(p, top, after = vlk__build_key(p, c.at));
        }
        return after;
    }
    vlk__cursor after = vlk__cursor_at(c.at + size + 2);
    add_words(top, (uint32_t)size, vlk__offset(p, c.at + 1));
    c.at[1 + size] = '\0';
    return after;
}

/* ---- Containers ---- */

/* Returns the container's id, or 0. */
VLK_INLINE uint32_t open_container(vlk__parser *p, tops *top, const char *opener, uint32_t head)
{
    if (VLK_UNLIKELY(++p->depth > p->deepest)) {
        if (p->depth > p->max_depth) {
            vlk__stop_for_depth(p, opener);
            return 0;
        }
        p->deepest = p->depth;
    }
    uint32_t id = (uint32_t)top->used;
    add_words(top, head, vlk__offset(p, opener));
    top->used += VLK_CONTAINER_WORDS - 2;
    return id;
}

/* Moves the last `count` ids into a table, and leaves `extra` words after it. Returns where the
 * table starts, or 0. */
VLK_INLINE size_t add_table(vlk__parser *p, tops *top, size_t count, size_t extra, const char *at)
{
    bool has_room = true;
    if (VLK_UNLIKELY(top->used + count + extra >= p->roomy_until))
        WITH_TOPS(p, top, has_room = vlk__grow_words(p, count + extra, at));
    if (!has_room)
        return 0;
    size_t table = top->used;
    top->id -= count;
    top->used += count + extra;
    /* One at a time, as they were just stored: a wider load would have to wait for them. */
    const volatile uint32_t *ids = top->id;
    for (size_t i = 0; i < count; i++)
        top->words[table + i] = ids[i];
    return table;
}

VLK_INLINE vlk__cursor close_container(vlk__parser *p, const tops *top, uint32_t id, size_t count,
                                       size_t table, char *closer)
{
    uint32_t *node = top->words + id;
    node[VLK_WORD_COUNT] = (uint32_t)count;
    node[VLK_WORD_TABLE] = (uint32_t)table;
    node[VLK_WORD_END] = vlk__offset(p, closer + 1);
    p->depth--;
    return_tops(p, top);
    return vlk__cursor_at(closer + 1);
}

static VLK_NOINLINE size_t table_weight(const uint32_t *words, size_t table, size_t count)
{
    size_t weight = 0;
    for (size_t i = 0; i < count && weight < VLK_HEAVY; i++) {
        uint32_t head = words[words[table + i]];
        weight += vlk__is_scalar(head & VLK_HEAD_KIND) ? 1 : vlk__head_byte(head);
    }
    return weight;
}

static vlk__cursor parse_value_array(vlk__parser *p, char *opener, uint32_t head)
{
    tops top = take_tops(p);
    uint32_t id = open_container(p, &top, opener, head | VLK_KIND_VALUES);
    if (!id)
        return VLK_NOWHERE;
    size_t indent = usual_indent(p);
    size_t count = 0;
    vlk__cursor c = skip_gap(p, vlk__cursor_at(opener + 1), indent, id);
    while (c.byte != ']') {
        if (VLK_UNLIKELY(!c.at) || !room_for_item(p, &top, c.at))
            return VLK_NOWHERE;
        VLK_PREFETCH_BEYOND(c.at, READ_AHEAD);
        size_t element = top.used;
        vlk__cursor after = parse_value(p, &top, c, 0, id);
        if (VLK_UNLIKELY(!after.at)) {
            WITH_TOPS(p, &top, c = vlk__recover_element(p, c, id));
            continue;
        }
        if (!push_id(p, &top, element))
            return VLK_NOWHERE;
        count++;

        c = after.byte == ',' || after.byte == ']' ? after : vlk__skip_gap(p, after, id);
        if (c.byte == ',')
            c = skip_gap(p, vlk__cursor_at(c.at + 1), indent, id);
        else if (VLK_UNLIKELY(c.byte != ']'))
            WITH_TOPS(p, &top, c = vlk__recover_comma(p, c, id));
    }
    size_t table = 0;
    size_t weight = count;
    if (top.used == id + VLK_CONTAINER_WORDS + VLK_SCALAR_WORDS * count)
        top.id -= count;
    else if ((table = add_table(p, &top, count, 0, c.at)) != 0)
        weight = table_weight(top.words, table, count);
    else
        return VLK_NOWHERE;
    top.words[id] |= (uint32_t)(weight < VLK_HEAVY ? weight : VLK_HEAVY) << VLK_HEAD_BYTE_SHIFT;
    return close_container(p, &top, id, count, table, c.at);
}

/* Goes on after a Key that no Value follows, until there is a Value or a placeholder for one. */
static VLK_COLD vlk__cursor parse_late_value(vlk__parser *p, vlk__cursor c, const char *key,
                                             uint32_t head)
{
    for (size_t value = p->used;;) {
        c = vlk__recover_value(p, c, key, head);
        if (!c.at || p->used != value)
            return c;
        tops top = take_tops(p);
        vlk__cursor after = parse_value(p, &top, c, head, 0);
        return_tops(p, &top);
        if (after.at)
            return after;
    }
}

static vlk__cursor parse_pair_array(vlk__parser *p, char *opener, uint32_t head)
{
    tops top = take_tops(p);
    uint32_t id = open_container(p, &top, opener, head | VLK_HEAD_HEAVY);
    if (!id)
        return VLK_NOWHERE;
    char closer = *opener == '{' ? '}' : '>';
    size_t indent = usual_indent(p);
    size_t count = 0;
    vlk__cursor c = skip_gap(p, vlk__cursor_at(opener + 1), indent, id);
    while (c.byte != closer) {
        if (VLK_UNLIKELY(!c.at) || !room_for_item(p, &top, c.at))
            return VLK_NOWHERE;
        VLK_PREFETCH_BEYOND(c.at, READ_AHEAD);
        uint32_t keyed = VLK_HEAD_KEYED;
        vlk__cursor after = parse_key(p, &top, c, &keyed);
        if (VLK_UNLIKELY(!after.at)) {
            WITH_TOPS(p, &top, c = vlk__recover_key(p, c, id));
            continue;
        }
        size_t value = top.used;
        const char *key = c.at;
        c = VLK_LIKELY(after.byte == ' ' && starts_token(after.at[1]))
                ? vlk__cursor_at(after.at + 1)
                : vlk__skip_gap(p, after, id);
        after = parse_value(p, &top, c, keyed, id);
        if (VLK_UNLIKELY(!after.at))
            WITH_TOPS(p, &top, after = parse_late_value(p, c, key, keyed));
        if (VLK_UNLIKELY(!after.at) || !push_id(p, &top, value))
            return VLK_NOWHERE;
        count++;
        c = skip_gap(p, after, indent, id);
    }
    size_t index_words = count > VLK_UNINDEXED_PAIRS ? vlk__key_index_words(count) : 0;
    size_t table = add_table(p, &top, count, index_words, c.at);
    if (!table)
        return VLK_NOWHERE;
    if (index_words > 0)
        vlk__index_parsed_keys(p->doc, table, count);
    top.words[id] |= count > 0 ? VLK_KIND_PAIRS : VLK_KIND_FORMLESS;
    return close_container(p, &top, id, count, table, c.at);
}

/* ---- The document ---- */

vlk__cursor vlk__parse_stray(vlk__parser *p, vlk__cursor c)
{
    tops top = take_tops(p);
    vlk__cursor after = room_for_item(p, &top, c.at) ? parse_value(p, &top, c, 0, 0) : VLK_NOWHERE;
    return_tops(p, &top);
    return after;
}

bool vlk__parse(vlk__parser *p)
{
    if (!vlk__grow_words(p, 1, p->text))
        return false;
    /* Id 0 means none. Its word takes the flags of the gaps around the root. */
    p->words[p->used++] = 0;
    p->doc->parsed_root = (uint32_t)p->used;

    vlk__cursor c = vlk__skip_gap(p, vlk__cursor_at(p->text + (p->doc->has_bom ? 3 : 0)), 0);
    vlk__cursor after;
    while (!(after = vlk__parse_stray(p, c)).at)
        if (!(c = vlk__recover_root(p, c)).at)
            return false;
    c = vlk__skip_gap(p, after, 0);
    p->doc->parsed_depth = p->deepest;
    if (c.at != p->end || p->recovery.bad_bytes.size > 0)
        vlk__recover_end(p, c);
    return !p->stopped;
}
