/* The parser's state, shared by its parts:
 *
 *   parser.c       the grammar, for any spelling
 *   fast_path.h    a loop over the usual spellings, which fast_*.c compile for each instruction set
 *   fast_tokens.h  the tokens that it reads; fast_gaps.h and fast_vectors.h have the rest
 *   nodes.h        opening and closing containers, for both
 *   build.c        room for the nodes, and the nodes of tokens in any spelling
 *   chunks.c       having the text prescanned, a little ahead of the parser
 *   gap.c          space and comments
 *   recover.c      what to say, and how to go on, where the grammar is broken
 *   report.c       handing faults over, in order and without a cascade
 *   hints.c        better hints, from the text around a fault */
#ifndef VLK_READ_PARSER_H
#define VLK_READ_PARSER_H

#include "read/read.h"
#include "token/tokenizer.h"
#include "tree/parsed.h"

/* A place in the text and the byte that stood there, which a NUL may have replaced. `at` is
 * NULL where a step found nothing of the kind it reads, or parsing has stopped. */
typedef struct vlk__place {
    char *at;
    ptrdiff_t byte; /* a whole register, so that no padding is carried along */
} vlk__place;

enum {
    /* The fast path reads at once the numbers that start up to here in a block. Each takes at least
     * a digit and a comma. */
    VLK_LAST_NUMBER_START = 44,
    VLK_NUMBERS_AT_ONCE = VLK_LAST_NUMBER_START / 2 + 1,
    /* One check per item makes room for those, or for a Key and the start of any Value. */
    VLK_ITEM_WORDS = VLK_NUMBERS_AT_ONCE * VLK_SCALAR_WORDS,
    /* Ids are copied in blocks of this many, which may run past the last. */
    VLK_ID_BLOCK = 8,
    VLK_STACK_IDS = 1024,
    VLK_FIRST_WORDS = 4096,

    VLK_CHUNK = 32768,
    VLK_PAIRS_HEAD = VLK_KIND_PAIRS | VLK_HEAD_HEAVY
};

/* What the innermost open container needs next. */
typedef enum vlk__expected {
    VLK_EXPECT_ITEM,  /* or its closer */
    VLK_EXPECT_VALUE, /* for the Key without quotes whose words are the last so far */
    VLK_EXPECT_COMMA  /* or its closer */
} vlk__expected;

struct vlk__parser;

/* Reads on from `c` inside a container, for as long as it can. See fast_path.h. */
typedef vlk__place vlk__fast_path(struct vlk__parser *p, vlk__place c);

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
    char *end; /* of the current chunk; a NUL stands there */
    /* From the parser's place to what is fetched for the next chunk: in the text, and in its
     * source. */
    uintptr_t ahead, ahead_in_source;
    size_t used, roomy_until; /* while `used` is below this, an item fits */
    /* The children of the open containers, on the C stack until they outgrow it. Those of the
     * innermost begin at `id_first`. */
    uint32_t *ids, *id_first, *id_top, *id_limit;
    size_t depth, deepest, max_depth;
    /* For the fast path: what the next word must stay below, and the last line's indentation, as a
     * size and as a bit for each byte. */
    const uint32_t *item_limit;
    size_t indent;
    uint32_t indent_bits;
    uintptr_t
        newline_base; /* plus an eighth of a byte's address is where its bit of `newlines` is */
    vlk__expected expected;
    bool stopped;
    vlk_doc *doc;
    vlk__fast_path *fast_path; /* may be NULL */
    vlk__prescan prescan;
    size_t chunk_size;
    char under_end; /* what the NUL at the end of a chunk stands in for */
    vlk__recovery recovery;
    uint32_t stack_ids[VLK_STACK_IDS];
} vlk__parser;

VLK_INLINE vlk__place vlk__place_at(char *at)
{
    return (vlk__place){at, *at};
}

VLK_INLINE uint32_t vlk__offset(const vlk__parser *p, const char *at)
{
    return (uint32_t)(at - p->text);
}

/* The tokenizer deals in const pointers. */
VLK_INLINE vlk__place vlk__place_to(const vlk__parser *p, const char *at)
{
    return vlk__place_at(p->text + (at - p->text));
}

#define VLK_NOWHERE ((vlk__place){NULL, 0})

/* As many words as real files of this size need. */
VLK_INLINE uint64_t vlk__plausible_words(uint64_t text_size)
{
    return text_size * 2 / 5 + 2 * (uint64_t)VLK_ITEM_WORDS + 8;
}

/* Whether the innermost open container is a PairArray. */
VLK_INLINE bool vlk__in_pairs(const vlk__parser *p)
{
    return (p->words[p->id_first[-1]] & VLK_HEAD_KIND) == VLK_KIND_PAIRS;
}

/* ---- parser.c ---- */

/* Builds the nodes of a document whose first chunk was taken. Returns false if it stopped. */
bool vlk__parse(vlk__parser *p);
/* A Value that goes in no container. */
vlk__place vlk__parse_stray(vlk__parser *p, vlk__place c);
vlk__fast_path *vlk__fast_path_for(const vlk__scanner *scanner);

/* ---- fast_basic.c, and fast_avx2.c in a build that has such vectors ---- */

vlk__fast_path vlk__basic_fast_path, vlk__avx2_fast_path;

/* ---- chunks.c ---- */

/* Returns whether parsing is worth trying. */
bool vlk__take_first_chunk(vlk__parser *p, const char *source, size_t chunk_size);
/* These move `end` on, unless it is the text's own. They return whether they did. */
bool vlk__take_next_chunk(vlk__parser *p);
bool vlk__take_all_chunks(vlk__parser *p);

/* ---- gap.c ---- */

/* Returns the next token's place, and marks the container if there was a comment or blank line. */
vlk__place vlk__skip_gap(vlk__parser *p, vlk__place c, uint32_t container);

/* ---- build.c; `at` tells how far parsing has come ---- */

/* Makes room for this many words, and for an item after them. */
bool vlk__reserve_words(vlk__parser *p, size_t more, const char *at);
/* Makes room for an item's first words, and for its ids. */
bool vlk__reserve_item(vlk__parser *p, const char *at);
void vlk__finish_building(vlk__parser *p);

/* These leave room for a Value. `head` has the flags that the node is to have. */
vlk__place vlk__build_string(vlk__parser *p, char *open, uint32_t head, uint32_t container);
vlk__place vlk__build_bare(vlk__parser *p, char *start, uint32_t head);
vlk__place vlk__build_key(vlk__parser *p, char *start);
/* Adds a Pair's Value that stands for one that could not be read. */
bool vlk__build_placeholder(vlk__parser *p, const char *at, uint32_t head);

/* ---- report.c ---- */

/* Looks at text that the prescan found unclean, from the start of a line on. It may stop parsing.
 */
VLK_COLD void vlk__collect_bad_bytes(vlk__parser *p, size_t from);
VLK_COLD void vlk__stop_for_memory(vlk__parser *p);
VLK_COLD void vlk__stop_for_depth(vlk__parser *p, const char *opener);

/* ---- recover.c ---- */

/* Each is called where the thing it names should have been, and returns where to look again. A
 * place whose byte is the container's closer ends the container. */
VLK_COLD vlk__place vlk__recover_element(vlk__parser *p, vlk__place c, uint32_t container);
VLK_COLD vlk__place vlk__recover_comma(vlk__parser *p, vlk__place c, uint32_t container);
VLK_COLD vlk__place vlk__recover_key(vlk__parser *p, vlk__place c, uint32_t container);
VLK_COLD vlk__place vlk__recover_root(vlk__parser *p, vlk__place c);
/* This one adds a placeholder if it gives up on the Pair's Value. */
VLK_COLD vlk__place vlk__recover_value(vlk__parser *p, vlk__place c, const char *key,
                                       uint32_t head);
VLK_COLD void vlk__recover_end(vlk__parser *p, vlk__place c);

#endif
