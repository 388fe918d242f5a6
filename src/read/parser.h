/* The parser's state, shared by its parts:
 *
 *   parser.c      the grammar, by recursive descent
 *   containers.h  its two recursive rules, which parser*.c compile for each width of vector
 *   items.h       a Value and a Pair, for those rules
 *   shortcut.h    the commonest spellings of tokens, a vector at a time
 *   row.h         a shortcut for a whole vector, such as [1.0, 0.5, 12]
 *   pieces.c      having the text surveyed, a little ahead of the parser
 *   gap.c         space and comments
 *   keys.c        indexing a large PairArray
 *   build.c       room for the nodes, and the tokens that the shortcuts leave
 *   recover.c     what to say, and how to go on, where the grammar is broken
 *   report.c      handing faults over, in order and without a cascade
 *   hints.c       better hints, from the text around a fault */
#ifndef VLK_READ_PARSER_H
#define VLK_READ_PARSER_H

#include "read/read.h"
#include "token/tokenizer.h"
#include "tree/parsed.h"

/* A place in the text and the byte that stood there, which may be under a seal by now. `at` is
 * NULL where a step found nothing of the kind it reads, or parsing has stopped. */
typedef struct vlk__cursor {
    char *at;
    ptrdiff_t byte; /* a whole register, so that no padding is carried along */
} vlk__cursor;

enum {
    /* One check per item makes room for a Key, and a row or the start of any other Value. */
    VLK_ITEM_WORDS = VLK_KEY_WORDS + VLK_CONTAINER_WORDS + VLK_ONE_LINE_WEIGHT * VLK_SCALAR_WORDS,
    VLK_STACK_IDS = 128,
    VLK_FIRST_WORDS = 4096,
    VLK_ROW_BATCH = 32,
    VLK_KEY_BATCH = 64,
    VLK_PIECE = 32768,
    VLK_PAIRS_HEAD = VLK_KIND_PAIRS | VLK_HEAD_HEAVY,
    VLK_MARGIN = 32, /* the widest that is worth guessing */
    VLK_MARGIN_DEPTHS = 16
};

struct vlk__parser;

/* The place after a container, which is NULL if parsing has stopped, and the words used by then. */
typedef struct vlk__progress {
    char *at;
    size_t used;
} vlk__progress;

#define VLK_STOPPED ((vlk__progress){NULL, 0})

/* Reads the container at `opener`. Its node, the last so far, has a head and an offset already. */
typedef vlk__progress vlk__container_rule(struct vlk__parser *p, char *opener, size_t id);

/* Completes the rows that wait, and passes `progress` on. */
typedef vlk__progress vlk__row_finisher(struct vlk__parser *p, vlk__progress progress);

typedef struct vlk__waiting_row {
    size_t id;
    /* For AVX-512: a bit for each number's first byte, the byte after its whole part, and the byte
     * after all of it, counted from the opener. */
    uint64_t starts, whole_ends, ends;
} vlk__waiting_row;

/* From a line break to a token: a bit for each byte in between, and the distance. */
typedef struct vlk__margin {
    uint32_t bits, step;
} vlk__margin;

typedef struct vlk__grammar {
    vlk__container_rule *pair_array, *value_array;
    vlk__row_finisher *finish_rows; /* NULL where none wait */
} vlk__grammar;

/* What vlk__parse_rare_pair found. It stops at a container, and leaves that to the loop that called
 * it, so that each level of nesting takes only one frame of the stack. */
typedef struct vlk__rare_pair {
    size_t id; /* of the Value, or 0 if there was no Pair */
    uint32_t head;
    vlk__container_rule *rule;
} vlk__rare_pair;

typedef struct vlk__listener {
    vlk__fault_handler handler;
    void *context;
    bool first_only;
} vlk__listener;

typedef struct vlk__recovery {
    vlk__listener listener;
    vlk_buffer bad_bytes; /* of vlk__bad_byte: the first of each line that has one */
    size_t bad_bytes_reported;
    const char *quiet_at;          /* a token here only continues the last fault */
    vlk__span spanning_string;     /* the last string that ran over a line break */
    uint32_t blamed_string;        /* the end of the last one that a hint has named */
    bool counted, nesting_is_lost; /* whether `spare_closers` was worked out, or cannot be known */
    ptrdiff_t spare_closers;       /* those in the rest of the text, less the open containers */
    uint32_t foreign_container;    /* the last one reported for a key in the wrong form */
    unsigned stray_depth;          /* the open Values that belong nowhere */
    bool end_reported, in_conflict;
} vlk__recovery;

typedef struct vlk__parser {
    uint32_t *words;
    char *text;
    char *end; /* of the current piece; a NUL stands there */
    /* From the parser's place to what is fetched for later: in the text, and in its source. */
    uintptr_t ahead, ahead_in_source;
    size_t used, roomy_until; /* while `used` is below this, an item fits */
    /* The children of the containers that are still open, on the C stack until they outgrow it. */
    uint32_t *ids, *id_top, *id_limit;
    size_t depth, deepest, max_depth;
    vlk_doc *doc;
    const vlk__grammar *grammar;
    bool stopped;
    vlk__rare_pair rare;
    /* A guess at how lines start: this byte, and then as many of `blanks` as their depth has. */
    ptrdiff_t line_break;
    char blanks[VLK_MARGIN];
    vlk__margin margins[VLK_MARGIN_DEPTHS + 1];
    size_t row_count;
    vlk__waiting_row rows[VLK_ROW_BATCH];
    vlk_buffer digests; /* of vlk__hashed_key, for the PairArrays that are still open */
    vlk__prescan survey;
    size_t chunk_size;
    char under_end; /* what the NUL at the end of a piece stands in for */
    vlk__recovery recovery;
    uint32_t stack_ids[VLK_STACK_IDS];
} vlk__parser;

VLK_INLINE vlk__cursor vlk__cursor_at(char *at)
{
    return (vlk__cursor){at, *at};
}

VLK_INLINE uint32_t vlk__offset(const vlk__parser *p, const char *at)
{
    return (uint32_t)(at - p->text);
}

/* The tokenizer deals in const pointers. */
VLK_INLINE vlk__cursor vlk__cursor_to(const vlk__parser *p, const char *at)
{
    return vlk__cursor_at(p->text + (at - p->text));
}

#define VLK_NOWHERE ((vlk__cursor){NULL, 0})

VLK_INLINE void vlk__fetch_ahead(const vlk__parser *p, const char *at, size_t size)
{
    for (size_t line = 0; line < size; line += 64) {
        VLK_PREFETCH_BEYOND(at, p->ahead + line);
        VLK_PREFETCH_BEYOND(at, p->ahead_in_source + line);
    }
}

/* As many words as real files of this size need. */
VLK_INLINE uint64_t vlk__plausible_words(uint64_t text_size)
{
    return text_size * 2 / 5 + 2 * (uint64_t)VLK_ITEM_WORDS + 8;
}

/* Fills in the rest of a container's node, and returns the place after it. */
VLK_INLINE char *vlk__end_container(const vlk__parser *p, size_t id, size_t count, size_t table,
                                    char *closer)
{
    uint32_t *node = p->words + id;
    node[VLK_WORD_COUNT] = (uint32_t)count;
    node[VLK_WORD_TABLE] = (uint32_t)table;
    node[VLK_WORD_END] = vlk__offset(p, closer + 1);
    return closer + 1;
}

/* The head of a string that was decoded. valkor/inline.h wants its size there, if that fits. */
VLK_INLINE uint32_t vlk__decoded_bits(size_t size)
{
    return VLK_HEAD_COPIED |
           (size <= VLK_LONGEST_IN_PLACE ? (uint32_t)size << VLK_HEAD_SIZE_SHIFT : 0);
}

/* Completes the record at `used`, whose text is in place, and returns its index. */
VLK_INLINE uint32_t vlk__finish_aside(vlk__parser *p, size_t size, const char *start,
                                      const char *end)
{
    size_t index = p->used;
    uint32_t *record = p->words + index;
    record[VLK_COPY_START] = vlk__offset(p, start);
    record[VLK_COPY_END] = vlk__offset(p, end);
    record[VLK_COPY_SIZE] = (uint32_t)size;
    p->used += VLK_COPY_WORDS + size / sizeof *record + 1;
    ((char *)(record + VLK_COPY_WORDS))[size] = '\0';
    return (uint32_t)index;
}

/* ---- parser.c ---- */

/* Builds the nodes of a document whose first piece was taken. Returns false if it stopped. */
bool vlk__parse(vlk__parser *p);
/* Comes before any look at the nodes so far. */
void vlk__finish_rows(vlk__parser *p);
/* A Value that goes in no container. */
vlk__cursor vlk__parse_stray(vlk__parser *p, vlk__cursor c);

/* What the containers' loops call out for. */
vlk__cursor vlk__parse_rare_value(vlk__parser *p, char *at, uint32_t head);
/* Reads any Pair, or goes on after what is none. Fills in `rare`. */
vlk__cursor vlk__parse_rare_pair(vlk__parser *p, vlk__cursor c, uint32_t container);
/* The same from the Value with this id, whose plain key is followed by a space and then no Value.
 */
vlk__cursor vlk__parse_late_value(vlk__parser *p, size_t id, uint32_t container);
/* After an element that no comma follows at once. Returns the place after it, or the closer's. */
vlk__cursor vlk__parse_late_comma(vlk__parser *p, vlk__cursor c, uint32_t container);
vlk__container_rule vlk__parse_long_row;
bool vlk__go_deeper(vlk__parser *p, const char *opener);
vlk__progress vlk__close_value_array(vlk__parser *p, size_t id, size_t count, char *closer);
vlk__progress vlk__close_pair_array(vlk__parser *p, size_t id, size_t count, char *closer);

/* These exist only in a build that has such vectors. */
vlk__container_rule vlk__avx2_row, vlk__avx512_row;
vlk__row_finisher vlk__avx2_finish_rows, vlk__avx512_finish_rows;
const vlk__grammar *vlk__avx2_grammar(void);
const vlk__grammar *vlk__avx512_grammar(void);

/* ---- pieces.c ---- */

/* Returns whether parsing is worth trying. */
bool vlk__take_first_piece(vlk__parser *p, const char *source, size_t chunk_size);
/* These move `end` on, unless it is the text's own. They return whether they did. */
bool vlk__take_next_piece(vlk__parser *p);
bool vlk__take_all_pieces(vlk__parser *p);

/* ---- gap.c ---- */

/* Returns the next token's place, and marks the container if there was a comment or blank line. */
vlk__cursor vlk__skip_gap(vlk__parser *p, vlk__cursor c, uint32_t container);
/* The same after a wrong guess at the margin, which it mends. */
vlk__cursor vlk__learn_gap(vlk__parser *p, vlk__cursor c, uint32_t container);
void vlk__guess_margins(vlk__parser *p);

/* ---- keys.c ---- */

/* Comes after each VLK_KEY_BATCH Pairs of an open PairArray. */
void vlk__digest_batch(vlk__parser *p, size_t id, size_t count, const char *at);
/* Fills in the index after the table of a PairArray that is closing. */
void vlk__index_pairs(vlk__parser *p, size_t id, size_t table, size_t count);

/* ---- build.c; `at` tells how far parsing has come ---- */

bool vlk__grow_words(vlk__parser *p, size_t more, const char *at);
/* Makes room for an item's first words and its id, if there is none. */
bool vlk__grow_for_item(vlk__parser *p, size_t used, const char *at);
/* Takes back the first elements of what was no row after all. */
VLK_COLD void vlk__unseal_row(const vlk__parser *p, const uint32_t *elements, size_t count);
void vlk__finish_building(vlk__parser *p);

/* These leave room for a Value. `head` has the flags that the node is to have. */
typedef vlk__cursor vlk__string_builder(vlk__parser *p, char *open, const char *stop, uint32_t head,
                                        uint32_t container);
vlk__string_builder vlk__build_string, vlk__avx512_build_string;
vlk__cursor vlk__build_bare(vlk__parser *p, char *start, uint32_t head);
vlk__cursor vlk__build_key(vlk__parser *p, char *start);
/* Stands for a Value that could not be read. */
bool vlk__build_placeholder(vlk__parser *p, const char *at, uint32_t head);

/* ---- report.c ---- */

/* Looks at text that the survey found unclean, from the start of a line on. It may stop parsing. */
VLK_COLD void vlk__collect_bad_bytes(vlk__parser *p, size_t from);
VLK_COLD void vlk__stop_for_memory(vlk__parser *p);
VLK_COLD void vlk__stop_for_depth(vlk__parser *p, const char *opener);

/* ---- recover.c ---- */

/* Each is called where the thing it names should have been, and returns where to look again. A
 * cursor whose byte is the container's closer ends the container. */
VLK_COLD vlk__cursor vlk__recover_element(vlk__parser *p, vlk__cursor c, uint32_t container);
VLK_COLD vlk__cursor vlk__recover_comma(vlk__parser *p, vlk__cursor c, uint32_t container);
VLK_COLD vlk__cursor vlk__recover_key(vlk__parser *p, vlk__cursor c, uint32_t container);
VLK_COLD vlk__cursor vlk__recover_root(vlk__parser *p, vlk__cursor c);
/* This one adds a placeholder if it gives up on the Pair's Value. */
VLK_COLD vlk__cursor vlk__recover_value(vlk__parser *p, vlk__cursor c, const char *key,
                                        uint32_t head);
VLK_COLD void vlk__recover_end(vlk__parser *p, vlk__cursor c);

#endif
