/* Room for the parser's nodes, and the nodes of tokens in any spelling. */
#include "base/memory.h"
#include "base/text.h"
#include "read/nodes.h"
#include "scan/runs.h"

enum {
    /* Decoded text is copied in blocks of this size, which may run past its end. */
    COPY_BLOCK = 32,
    MOST_WORDS_UNMEASURED = 128 * 1024
};

static bool resize_words(vlk__parser *p, size_t capacity)
{
    vlk_doc *doc = p->doc;
    if (capacity == doc->word_capacity)
        return true;
    size_t size = doc->word_capacity * sizeof *doc->words;
    uint32_t *words = doc->words_in_block ? vlk__allocate(&doc->allocator, capacity * sizeof *words)
                                          : vlk__reallocate(&doc->allocator, doc->words, size,
                                                            capacity * sizeof *words);
    if (!words)
        return false;
    if (doc->words_in_block)
        memcpy(words, doc->words, size);
    doc->words_in_block = false;
    doc->words = p->words = words;
    doc->word_capacity = capacity;
    return true;
}

/* The ids that the block of words has room for after its nodes. */
static size_t ids_in_block(const vlk__parser *p)
{
    return p->ids == p->stack_ids ? 0 : (size_t)(p->id_limit - p->ids);
}

/* Once the stack of ids outgrows the parser, it lives at the end of the block of words. A block of
 * its own would stand where the words need to grow, and they would have to be copied. */
static bool grow_block(vlk__parser *p, uint64_t node_words, uint64_t id_words)
{
    uint64_t most = sizeof(size_t) > 4 ? VLK_INLINE_LAST_NODE : UINT32_MAX / 8;
    size_t old_ids = ids_in_block(p);
    size_t old_nodes = p->doc->word_capacity - old_ids;
    size_t first = (size_t)(p->id_first - p->ids);
    size_t top = (size_t)(p->id_top - p->ids);
    if (node_words > most || id_words > most || !resize_words(p, (size_t)(node_words + id_words))) {
        vlk__stop_for_memory(p);
        return false;
    }
    p->roomy_until = (size_t)node_words - VLK_ITEM_WORDS;
    if (id_words > 0) {
        p->ids = memmove(p->words + node_words, old_ids > 0 ? p->words + old_nodes : p->stack_ids,
                         top * sizeof *p->ids);
        p->id_first = p->ids + first;
        p->id_top = p->ids + top;
        p->id_limit = p->ids + id_words;
    }
    return true;
}

/* Doubling would waste up to half of the largest block that a document has. So this expects the
 * rest of the text to be as dense as what was read, within what real files have. */
static uint64_t expected_words(const vlk__parser *p, const char *at)
{
    uint64_t size = p->doc->text_size;
    uint64_t plausible = vlk__plausible_words(size);
    if (p->used == 0) {
        /* Growing the block can copy it, which takes up to a fifth of loading a text of modest
         * size. But a program's own allocator may have no room to spare. */
        uint64_t at_once = p->doc->allocator.resize ? VLK_FIRST_WORDS : MOST_WORDS_UNMEASURED;
        return plausible <= at_once ? plausible : VLK_FIRST_WORDS;
    }
    uint64_t with_tables = p->used + (uint64_t)(p->id_top - p->ids);
    uint64_t expected = with_tables * size / (vlk__offset(p, at) + 1U);
    expected += expected / 8;
    uint64_t most = plausible > 2 * (uint64_t)p->used ? plausible : 2 * (uint64_t)p->used;
    return expected < most ? expected : most;
}

static VLK_NOINLINE bool grow_words(vlk__parser *p, size_t more, const char *at)
{
    uint64_t needed = (uint64_t)p->used + more;
    uint64_t grown = (uint64_t)(p->doc->word_capacity - ids_in_block(p)) * 9 / 8;
    uint64_t least = (needed > grown ? needed : grown) + 2 * (uint64_t)VLK_ITEM_WORDS;
    uint64_t capacity = expected_words(p, at);
    return grow_block(p, capacity > least ? capacity : least, ids_in_block(p));
}

bool vlk__reserve_words(vlk__parser *p, size_t more, const char *at)
{
    return p->used + more < p->roomy_until || grow_words(p, more, at);
}

/* While the nodes have room to spare, the stack takes that, as a larger block may have to be a
 * copy. */
static VLK_NOINLINE bool grow_ids(vlk__parser *p)
{
    uint64_t ids = 2 * (uint64_t)(p->id_limit - p->ids);
    uint64_t capacity = p->doc->word_capacity;
    bool has_room = p->used + 2 * ids < capacity;
    return grow_block(p, capacity - (has_room ? ids : ids_in_block(p)), ids);
}

/* The stack grows early, as the fast path stops whenever it might be full. */
bool vlk__reserve_item(vlk__parser *p, const char *at)
{
    return vlk__reserve_words(p, 0, at) &&
           (p->id_limit - p->id_top > VLK_STACK_IDS / 4 || grow_ids(p));
}

void vlk__finish_building(vlk__parser *p)
{
    /* An allocator that will not shrink the block costs nothing but the room. */
    if (!p->stopped && p->doc->word_capacity - p->used > VLK_FIRST_WORDS + p->used / 4)
        resize_words(p, p->used);
}

/* ---- Text that is copied ---- */

static char *copy_bytes(const vlk__parser *p)
{
    return (char *)(p->words + p->used + VLK_COPY_WORDS);
}

/* Appends padded text to the record at `used`, which has `size` bytes so far. */
VLK_INLINE bool extend_copy(vlk__parser *p, size_t size, const char *from, const char *to)
{
    size_t run = (size_t)(to - from);
    if (!vlk__reserve_words(p, VLK_COPY_WORDS + (size + run + COPY_BLOCK) / sizeof *p->words, to))
        return false;
    char *out = copy_bytes(p) + size;
    for (size_t at = 0; at < run; at += COPY_BLOCK)
        memcpy(out + at, from + at, COPY_BLOCK);
    return true;
}

/* Completes the record at `used`, whose text is in place, and returns its index. */
static uint32_t finish_copy(vlk__parser *p, size_t size, const char *start, const char *end)
{
    size_t index = p->used;
    p->used = (size_t)(vlk__finish_copy(p->words + index, size, vlk__offset(p, start),
                                        vlk__offset(p, end)) -
                       p->words);
    return (uint32_t)index;
}

/* ---- Tokens ---- */

/* The first `quote`, backslash or control character. Only a long string is worth a call. */
VLK_INLINE const char *next_string_stop(const vlk__parser *p, const char *at, char quote)
{
    uint64_t stops = vlk__stops_in_two_lanes(at, quote);
    return stops ? at + vlk__lowest_bit64(stops)
                 : p->doc->scanner->find_string_stop(at + 2 * (size_t)VLK_LANES, quote);
}

typedef struct decoded_string {
    const char *end; /* after the closing quote, or NULL if the string has a fault */
    size_t size;
    bool spans_lines;
} decoded_string;

/* Decodes into the record at `used`. `stop` is the first byte that is not plain. */
static decoded_string decode_string(vlk__parser *p, const char *open, const char *stop)
{
    decoded_string string = {NULL, 0, false};
    char quote = *open;
    for (const char *from = open + 1;; stop = next_string_stop(p, from, quote)) {
        if (VLK_UNLIKELY(stop == p->end) && vlk__take_next_chunk(p))
            continue;
        if (stop >= p->end || !extend_copy(p, string.size, from, stop))
            return string;
        string.size += (size_t)(stop - from);
        if (*stop == quote)
            break;
        if (*stop == '\\' && (stop[1] == quote || stop[1] == '\\')) {
            copy_bytes(p)[string.size++] = stop[1];
            from = stop + 2;
            continue;
        }
        vlk__character character = vlk__read_character(stop, p->end, quote);
        if (character.error)
            return string;
        string.spans_lines |= *stop == '\n' || *stop == '\r';
        memcpy(copy_bytes(p) + string.size, character.bytes, sizeof character.bytes);
        string.size += character.size;
        from = stop + character.taken;
    }
    string.end = stop + 1;
    return string;
}

vlk__place vlk__build_string(vlk__parser *p, char *open, uint32_t head, uint32_t container)
{
    const char *stop = next_string_stop(p, open + 1, *open);
    size_t size = (size_t)(stop - open) - 1;
    size_t id = p->used;
    p->used += VLK_SCALAR_WORDS;
    head |= *open == '"' ? VLK_KIND_DOUBLE_QUOTED : VLK_KIND_SINGLE_QUOTED;
    if (*stop == *open && size <= VLK_LONGEST_IN_PLACE) {
        p->words[id] = head | (uint32_t)size << VLK_HEAD_SIZE_SHIFT;
        p->words[id + VLK_WORD_OFFSET] = vlk__offset(p, open + 1);
        open[1 + size] = '\0';
        return vlk__place_to(p, stop + 1);
    }
    decoded_string string = decode_string(p, open, stop);
    if (!string.end) {
        p->used = id;
        return VLK_NOWHERE;
    }
    p->words[id] = head | vlk__decoded_bits(string.size);
    p->words[id + VLK_WORD_OFFSET] = finish_copy(p, string.size, open, string.end);
    if (string.spans_lines) {
        p->words[container] |= VLK_HEAD_HEAVY;
        p->recovery.spanning_string = (vlk__span){vlk__offset(p, open), vlk__offset(p, string.end)};
    }
    return vlk__place_to(p, string.end);
}

vlk__place vlk__build_bare(vlk__parser *p, char *start, uint32_t head)
{
    vlk__lexeme token = vlk__lex(start, p->end);
    if (token.kind != VLK_TOKEN_TRUE_VALUE)
        return VLK_NOWHERE;
    size_t size = (size_t)(token.end - start);
    vlk__place after = vlk__place_at(start + size);
    uint32_t terminator = vlk__terminator_bits((unsigned char)after.byte);
    size_t id = p->used;
    p->used += VLK_SCALAR_WORDS;
    head |= VLK_KIND_BARE;
    uint32_t offset = vlk__offset(p, start);
    if (size <= VLK_LONGEST_IN_PLACE && (terminator || after.at == p->end)) {
        head |= terminator | (uint32_t)size << VLK_HEAD_SIZE_SHIFT;
        *after.at = '\0';
    } else if (extend_copy(p, 0, start, after.at)) {
        head |= VLK_HEAD_COPIED;
        offset = finish_copy(p, size, start, after.at);
    } else {
        return VLK_NOWHERE;
    }
    p->words[id] = head;
    p->words[id + VLK_WORD_OFFSET] = offset;
    return after;
}

vlk__place vlk__build_key(vlk__parser *p, char *start)
{
    vlk__lexeme token = vlk__lex(start, p->end);
    if (token.kind != VLK_TOKEN_KEY)
        return VLK_NOWHERE;
    size_t size = (size_t)(token.end - start) - 2;
    uint32_t offset = vlk__offset(p, start + 1);
    if (start[1] == '"') {
        decoded_string string = decode_string(p, start + 1, next_string_stop(p, start + 2, '"'));
        if (!string.end)
            return VLK_NOWHERE;
        offset = finish_copy(p, string.size, start, token.end);
    } else {
        start[1 + size] = '\0';
    }
    p->words[p->used++] = (uint32_t)size;
    p->words[p->used++] = offset;
    return vlk__place_to(p, token.end);
}

bool vlk__build_placeholder(vlk__parser *p, const char *at, uint32_t head)
{
    if (!vlk__reserve_words(p, 0, at))
        return false;
    uint32_t *node = p->words + p->used;
    *p->id_top++ = (uint32_t)p->used;
    p->used += VLK_CONTAINER_WORDS;
    node[0] = head | VLK_KIND_FORMLESS;
    node[VLK_WORD_OFFSET] = node[VLK_WORD_END] = vlk__offset(p, at);
    node[VLK_WORD_COUNT] = node[VLK_WORD_TABLE] = 0;
    return true;
}
