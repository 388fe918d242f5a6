/* Making nodes, and opening and closing those of containers, for the grammar and the fast path
 * alike.
 *
 * The parser does not recurse. One stack holds the ids of the children of all open containers, so
 * the id of the innermost is the entry just below those of its own children. While a container is
 * open, its count word says how far below them its parent's children begin. */
#ifndef VLK_READ_NODES_H
#define VLK_READ_NODES_H

#include "read/parser.h"

enum {
    /* On an open container that the fast path must not close: one that is spelled < >, or whose
     * end is the end of what the parser was asked to read. */
    VLK_HEAD_GUARDED = VLK_HEAD_REMOVED
};

/* The part of the parser that changes with every item. The fast path keeps it in registers. */
typedef struct vlk__builder {
    char *at;
    unsigned byte;  /* that stood at `at`; after a bare TrueValue, a NUL has replaced it */
    uint32_t *next; /* the first unused word */
    uint32_t *id_top;
    const char *text;
    vlk__parser *p; /* for the rest */
    /* For the fast path: where the current line probably ends, and what its kernels are given. */
    char *line_end;
    const void *constants;
} vlk__builder;

VLK_INLINE vlk__builder vlk__builder_at(vlk__parser *p, vlk__place c)
{
    return (vlk__builder){.at = c.at,
                          .byte = (unsigned char)c.byte,
                          .next = p->words + p->used,
                          .id_top = p->id_top,
                          .text = p->text,
                          .p = p};
}

/* Hands the state back to the parser, and returns the place. */
VLK_INLINE vlk__place vlk__leave_builder(const vlk__builder *b)
{
    b->p->used = (size_t)(b->next - b->p->words);
    b->p->id_top = b->id_top;
    return (vlk__place){b->at, (char)b->byte};
}

VLK_INLINE void vlk__move_to(vlk__builder *b, char *at)
{
    b->at = at;
    b->byte = (unsigned char)*at;
}

VLK_INLINE uint32_t vlk__offset_of(const vlk__builder *b, const char *at)
{
    return (uint32_t)(at - b->text);
}

VLK_INLINE void vlk__push_id(vlk__builder *b, const uint32_t *node)
{
    *b->id_top++ = (uint32_t)(node - b->p->words);
}

/* The head bits for a bare TrueValue that this byte follows, or 0 if it cannot end there. */
VLK_INLINE uint32_t vlk__terminator_bits(unsigned byte)
{
#define VLK_BITS_OF(name) (VLK_TERMINATOR_##name << VLK_HEAD_TERMINATOR_SHIFT)
    static const uint16_t bits[256] = {
        [' '] = VLK_BITS_OF(SPACE), ['\t'] = VLK_BITS_OF(TAB),  ['\r'] = VLK_BITS_OF(CR),
        ['\n'] = VLK_BITS_OF(LF),   [','] = VLK_BITS_OF(COMMA), [']'] = VLK_BITS_OF(BRACKET),
        ['}'] = VLK_BITS_OF(BRACE), ['>'] = VLK_BITS_OF(ANGLE)};
#undef VLK_BITS_OF
    return bits[byte];
}

/* The head bits of a string that was decoded. valkor/inline.h wants its size there, if that fits.
 */
VLK_INLINE uint32_t vlk__decoded_bits(size_t size)
{
    return VLK_HEAD_COPIED |
           (size <= VLK_LONGEST_IN_PLACE ? (uint32_t)size << VLK_HEAD_SIZE_SHIFT : 0);
}

/* Completes the record of a copy whose text is in place, and returns the word after it. */
VLK_INLINE uint32_t *vlk__finish_copy(uint32_t *record, size_t size, uint32_t start, uint32_t end)
{
    record[VLK_COPY_START] = start;
    record[VLK_COPY_END] = end;
    record[VLK_COPY_SIZE] = (uint32_t)size;
    ((char *)(record + VLK_COPY_WORDS))[size] = '\0';
    return record + VLK_COPY_WORDS + size / sizeof *record + 1;
}

/* Adds the node of the container whose opener is here, as a child of the innermost one. */
VLK_INLINE uint32_t *vlk__start_container(vlk__builder *b, uint32_t head)
{
    uint32_t *node = b->next;
    node[0] = head;
    node[VLK_WORD_OFFSET] = vlk__offset_of(b, b->at);
    b->next += VLK_CONTAINER_WORDS;
    vlk__push_id(b, node);
    vlk__move_to(b, b->at + 1);
    return node;
}

VLK_INLINE size_t vlk__open_count(const vlk__builder *b)
{
    return (size_t)(b->id_top - b->p->id_first);
}

/* Makes the container that was just started the innermost. */
VLK_INLINE void vlk__enter_container(vlk__builder *b, uint32_t *node)
{
    node[VLK_WORD_COUNT] = (uint32_t)vlk__open_count(b);
    b->p->id_first = b->id_top;
    b->p->depth++;
}

VLK_INLINE uint32_t *vlk__innermost(const vlk__builder *b)
{
    return b->p->words + b->p->id_first[-1];
}

/* Fills in the rest of the node whose closer is here. */
VLK_INLINE void vlk__end_container(vlk__builder *b, uint32_t *node, size_t count, uint32_t table)
{
    vlk__move_to(b, b->at + 1);
    node[VLK_WORD_COUNT] = (uint32_t)count;
    node[VLK_WORD_TABLE] = table;
    node[VLK_WORD_END] = vlk__offset_of(b, b->at);
}

/* Ends the innermost container, whose children begin at `first`, and makes its parent that. */
VLK_INLINE void vlk__leave_container(vlk__builder *b, uint32_t *node, uint32_t *first,
                                     uint32_t table)
{
    size_t count = (size_t)(b->id_top - first);
    b->id_top = first;
    b->p->id_first = first - node[VLK_WORD_COUNT];
    b->p->depth--;
    vlk__end_container(b, node, count, table);
}

/* Copies ids from the stack to a table, and returns where that is. */
VLK_INLINE uint32_t vlk__add_table(vlk__builder *b, const uint32_t *ids, size_t count)
{
    uint32_t *table = b->next;
    memcpy(table, ids, VLK_ID_BLOCK * sizeof *table);
    for (size_t i = VLK_ID_BLOCK; VLK_UNLIKELY(i < count); i += VLK_ID_BLOCK) {
        VLK_BARRIER(
            i); /* or the loop becomes a call, for which the fast path saves its registers */
        memcpy(table + i, ids + i, VLK_ID_BLOCK * sizeof *table);
    }
    b->next += count;
    return (uint32_t)(table - b->p->words);
}

/* The words that closing the innermost container adds, if it is a PairArray. */
VLK_INLINE size_t vlk__words_to_close_pairs(const vlk__builder *b)
{
    size_t count = vlk__open_count(b);
    return VLK_UNLIKELY(count > VLK_UNINDEXED_PAIRS) ? count + vlk__key_index_words(count) : count;
}

/* Whether the innermost container, a ValueArray, has evenly spaced children and needs no table. */
VLK_INLINE bool vlk__is_flat(const vlk__builder *b, const uint32_t *node)
{
    return (size_t)(b->next - node) == VLK_CONTAINER_WORDS + VLK_SCALAR_WORDS * vlk__open_count(b);
}

VLK_INLINE void vlk__close_pairs(vlk__builder *b, uint32_t *node)
{
    size_t count = vlk__open_count(b);
    uint32_t *first = b->p->id_first;
    uint32_t table = vlk__add_table(b, first, count);
    if (VLK_UNLIKELY(count > VLK_UNINDEXED_PAIRS)) {
        *b->next = VLK_INDEX_UNBUILT;
        b->next += vlk__key_index_words(count);
    } else if (VLK_UNLIKELY(count == 0)) {
        *node ^= VLK_KIND_PAIRS ^ VLK_KIND_FORMLESS;
    }
    vlk__leave_container(b, node, first, table);
}

VLK_INLINE void vlk__close_values(vlk__builder *b, uint32_t *node)
{
    size_t weight = vlk__open_count(b);
    uint32_t *first = b->p->id_first;
    uint32_t table = 0;
    if (!vlk__is_flat(b, node)) {
        table = vlk__add_table(b, first, weight);
        weight = 0;
        for (const uint32_t *child = first; child < b->id_top && weight < VLK_HEAVY; child++) {
            uint32_t head = b->p->words[*child];
            weight += vlk__is_scalar(head & VLK_HEAD_KIND) ? 1 : vlk__head_byte(head);
        }
    }
    *node |= (uint32_t)(weight < VLK_HEAVY ? weight : VLK_HEAVY) << VLK_HEAD_BYTE_SHIFT;
    vlk__leave_container(b, node, first, table);
}

#endif
