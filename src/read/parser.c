/*   Document   = Value
 *   Value      = PairArray | ValueArray | TrueValue
 *   PairArray  = "{" Pair* "}"  |  "<" Pair* ">"
 *   Pair       = Key Value
 *   ValueArray = "[" ( Value ( "," Value )* ","? )? "]"
 *
 * Each parse_ function starts on its first token and returns the place just after its last. */
#include "read/parser.h"

#include "read/shortcut.h"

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
        c = vlk__cursor_at(c.at + 1 + vlk__leading_blanks(c.at + 1));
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

/* Most gaps are nothing, one space, or a line break and its indentation. */
VLK_INLINE vlk__cursor skip_gap(vlk__parser *p, vlk__cursor c, uint32_t container)
{
    vlk__cursor next = c;
    if (c.byte == ' ')
        next = vlk__cursor_at(c.at + 1);
    else if (c.byte == '\n')
        next = vlk__cursor_at(c.at + 1 + vlk__leading_spaces(c.at + 1));
    return VLK_LIKELY(starts_token(next.byte)) ? next : vlk__skip_gap(p, c, container);
}

/* ---- TrueValues and Keys ---- */

VLK_INLINE void add_words(vlk__parser *p, uint32_t first, uint32_t second)
{
    uint32_t *words = p->words + p->used;
    p->used += 2;
    words[0] = first;
    words[1] = second;
}

VLK_INLINE vlk__cursor parse_string(vlk__parser *p, char *open, char quote, uint32_t head,
                                    uint32_t container)
{
    char *start = open + 1;
    uint32_t stops = vlk__string_stop_bits(start, quote);
    size_t size =
        stops ? vlk__lowest_bit(stops)
              : (size_t)(p->doc->scanner->find_string_stop(start + VLK_LANES, quote) - start);
    head |= quote == '"' ? VLK_KIND_DOUBLE_QUOTED : VLK_KIND_SINGLE_QUOTED;
    if (VLK_UNLIKELY(start[size] != quote || size > VLK_LONGEST_IN_PLACE))
        return vlk__build_string(p, open, start + size, head, container);
    add_words(p, head | (uint32_t)size << VLK_HEAD_SIZE_SHIFT, vlk__offset(p, start));
    start[size] = '\0';
    return vlk__cursor_at(start + size + 1);
}

VLK_INLINE vlk__cursor parse_bare(vlk__parser *p, char *start, uint32_t head)
{
    size_t size = vlk__short_number_size(start);
    if (VLK_UNLIKELY(size == 0))
        return vlk__build_bare(p, start, head);
    vlk__cursor after = vlk__cursor_at(start + size);
    add_words(p,
              head | VLK_KIND_BARE | (uint32_t)(unsigned char)after.byte << VLK_HEAD_BYTE_SHIFT |
                  (uint32_t)size << VLK_HEAD_SIZE_SHIFT,
              vlk__offset(p, start));
    *after.at = '\0';
    return after;
}

VLK_INLINE vlk__cursor parse_key(vlk__parser *p, vlk__cursor c, uint32_t *head)
{
    if (VLK_UNLIKELY(c.byte != ':'))
        return VLK_NOWHERE;
    size_t size = vlk__short_key_size(c.at);
    if (VLK_UNLIKELY(size == 0))
        return vlk__build_key(p, c.at, head);
    add_words(p, (uint32_t)size, vlk__offset(p, c.at + 1));
    c.at[1 + size] = '\0';
    return vlk__cursor_at(c.at + size + 2);
}

VLK_INLINE vlk__cursor parse_value(vlk__parser *p, vlk__cursor c, uint32_t head, uint32_t container)
{
    if (c.byte >= '-' && c.byte <= '9')
        return parse_bare(p, c.at, head);
    if (c.byte == '"')
        return parse_string(p, c.at, '"', head, container);
    if (c.byte == '\'')
        return parse_string(p, c.at, '\'', head, container);
    if (c.byte == '[')
        return parse_value_array(p, c.at, head);
    if (c.byte == '{' || (c.byte == '<' && vlk__lex(c.at, p->end).kind == VLK_TOKEN_OPEN_BRACE))
        return parse_pair_array(p, c.at, head);
    return c.byte >= 'a' && c.byte <= 'z' ? vlk__build_bare(p, c.at, head) : VLK_NOWHERE;
}

/* ---- Containers ---- */

VLK_INLINE bool room_for_item(vlk__parser *p, const char *at)
{
    return VLK_LIKELY(p->used < p->roomy_until) || vlk__grow_words(p, 0, at);
}

VLK_INLINE bool push_id(vlk__parser *p, size_t id)
{
    if (VLK_UNLIKELY(p->id_count == p->id_capacity) && !vlk__grow_ids(p))
        return false;
    p->ids[p->id_count++] = (uint32_t)id;
    return true;
}

/* Returns the container's id, or 0. */
VLK_INLINE uint32_t open_container(vlk__parser *p, const char *opener, uint32_t head)
{
    if (VLK_UNLIKELY(++p->depth > p->doc->parsed_depth)) {
        if (p->depth > p->max_depth) {
            vlk__stop_for_depth(p, opener);
            return 0;
        }
        p->doc->parsed_depth = p->depth;
    }
    uint32_t id = (uint32_t)p->used;
    add_words(p, head, vlk__offset(p, opener));
    p->used += VLK_CONTAINER_WORDS - 2;
    return id;
}

/* Moves the last `count` ids into a table, and leaves `slots` words after it. Returns where the
 * table starts, or 0. */
VLK_INLINE size_t add_table(vlk__parser *p, size_t count, size_t slots, const char *at)
{
    enum {
        FEW = 4
    };
    if (VLK_UNLIKELY(p->used + count + slots >= p->roomy_until) &&
        !vlk__grow_words(p, count + slots, at))
        return 0;
    size_t table = p->used;
    p->id_count -= count;
    p->used += count + slots;
    if (count <= FEW && p->id_count + FEW <= p->id_capacity)
        memcpy(p->words + table, p->ids + p->id_count, FEW * sizeof *p->ids);
    else
        memcpy(p->words + table, p->ids + p->id_count, count * sizeof *p->ids);
    return table;
}

VLK_INLINE vlk__cursor close_container(vlk__parser *p, uint32_t id, size_t count, size_t table,
                                       char *closer)
{
    uint32_t *node = p->words + id;
    node[VLK_WORD_COUNT] = (uint32_t)count;
    node[VLK_WORD_TABLE] = (uint32_t)table;
    node[VLK_WORD_END] = vlk__offset(p, closer + 1);
    p->depth--;
    return vlk__cursor_at(closer + 1);
}

/* Lists an element that breaks the even spacing, and on the first occasion those before it. */
VLK_INLINE bool list_element(vlk__parser *p, uint32_t array, size_t *listed, size_t index,
                             size_t element)
{
    for (; *listed < index; ++*listed)
        if (!push_id(p, array + VLK_CONTAINER_WORDS + VLK_SCALAR_WORDS * *listed))
            return false;
    ++*listed;
    return push_id(p, element);
}

VLK_INLINE size_t element_weight(const vlk__parser *p, size_t element)
{
    uint32_t head = p->words[element];
    return vlk__is_scalar(head & VLK_HEAD_KIND) ? 1 : vlk__head_byte(head);
}

static vlk__cursor parse_value_array(vlk__parser *p, char *opener, uint32_t head)
{
    uint32_t id = open_container(p, opener, head | VLK_KIND_VALUES);
    if (!id)
        return VLK_NOWHERE;
    size_t count = 0;
    size_t listed = 0;
    size_t weight = 0; /* beyond one for each element; it wraps below 0 for an empty array */
    vlk__cursor c = skip_gap(p, vlk__cursor_at(opener + 1), id);
    while (c.byte != ']') {
        if (VLK_UNLIKELY(!c.at) || !room_for_item(p, c.at))
            return VLK_NOWHERE;
        size_t element = p->used;
        vlk__cursor after = parse_value(p, c, 0, id);
        if (VLK_UNLIKELY(!after.at)) {
            c = vlk__recover_element(p, c, id);
            continue;
        }
        if (listed > 0 || p->used != element + VLK_SCALAR_WORDS) {
            if (!list_element(p, id, &listed, count, element))
                return VLK_NOWHERE;
            weight += element_weight(p, element) - 1;
        }
        count++;

        c = after.byte == ',' || after.byte == ']' ? after : skip_gap(p, after, id);
        if (c.byte == ',')
            c = skip_gap(p, vlk__cursor_at(c.at + 1), id);
        else if (VLK_UNLIKELY(c.byte != ']'))
            c = vlk__recover_comma(p, c, id);
    }
    size_t table = listed > 0 ? add_table(p, count, 0, c.at) : 0;
    if (listed > 0 && !table)
        return VLK_NOWHERE;
    weight += count;
    p->words[id] |= (uint32_t)(weight < VLK_HEAVY ? weight : VLK_HEAVY) << VLK_HEAD_BYTE_SHIFT;
    return close_container(p, id, count, table, c.at);
}

static VLK_NOINLINE size_t add_indexed_table(vlk__parser *p, size_t count, const char *at)
{
    size_t table = add_table(p, count, vlk__key_index_words(count), at);
    if (table)
        vlk__index_parsed_keys(p->doc, table, count);
    return table;
}

static vlk__cursor parse_pair_array(vlk__parser *p, char *opener, uint32_t head)
{
    uint32_t id = open_container(p, opener, head | VLK_HEAD_HEAVY);
    if (!id)
        return VLK_NOWHERE;
    char closer = *opener == '{' ? '}' : '>';
    size_t count = 0;
    vlk__cursor c = skip_gap(p, vlk__cursor_at(opener + 1), id);
    while (c.byte != closer) {
        if (VLK_UNLIKELY(!c.at) || !room_for_item(p, c.at))
            return VLK_NOWHERE;
        uint32_t keyed = VLK_HEAD_KEYED;
        vlk__cursor after = parse_key(p, c, &keyed);
        if (VLK_UNLIKELY(!after.at)) {
            c = vlk__recover_key(p, c, id);
            continue;
        }
        size_t value = p->used;
        const char *key = c.at;
        c = skip_gap(p, after, id);
        while (VLK_UNLIKELY(!(after = parse_value(p, c, keyed, id)).at)) {
            after = c = vlk__recover_value(p, c, key, keyed);
            if (!c.at)
                return VLK_NOWHERE;
            if (p->used != value)
                break;
        }
        if (!push_id(p, value))
            return VLK_NOWHERE;
        count++;
        c = skip_gap(p, after, id);
    }
    size_t table = count > VLK_UNINDEXED_PAIRS ? add_indexed_table(p, count, c.at)
                                               : add_table(p, count, 0, c.at);
    if (!table)
        return VLK_NOWHERE;
    p->words[id] |= count > 0 ? VLK_KIND_PAIRS : VLK_KIND_FORMLESS;
    return close_container(p, id, count, table, c.at);
}

/* ---- The document ---- */

vlk__cursor vlk__parse_stray(vlk__parser *p, vlk__cursor c)
{
    return room_for_item(p, c.at) ? parse_value(p, c, 0, 0) : VLK_NOWHERE;
}

bool vlk__parse(vlk__parser *p)
{
    if (!vlk__grow_words(p, 1, p->text))
        return false;
    /* Id 0 means none. Its word takes the flags of the gaps around the root. */
    p->words[p->used++] = 0;
    p->doc->parsed_root = (uint32_t)p->used;

    vlk__cursor c = skip_gap(p, vlk__cursor_at(p->text + (p->doc->has_bom ? 3 : 0)), 0);
    vlk__cursor after;
    while (!(after = vlk__parse_stray(p, c)).at)
        if (!(c = vlk__recover_root(p, c)).at)
            return false;
    c = skip_gap(p, after, 0);
    if (c.at != p->end || p->recovery.bad_bytes.size > 0)
        vlk__recover_end(p, c);
    return !p->stopped;
}
