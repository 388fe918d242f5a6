/* The parser's state, shared by its parts:
 *
 *   parser.c   the grammar, by recursive descent
 *   shortcut.h the commonest spellings of tokens, a vector at a time
 *   row.c      a shortcut for a whole vector, such as [1.0, 0.5, 12]
 *   build.c    room for the nodes, and the tokens that the shortcuts leave
 *   recover.c  what to say, and how to go on, where the grammar is broken
 *   tell.c     handing faults over, in order and without a cascade
 *   clues.c    better hints, from the text around a fault */
#ifndef VLK_READ_PARSER_H
#define VLK_READ_PARSER_H

#include "read/read.h"
#include "read/tokenizer.h"
#include "tree/parsed.h"

/* A place in the text and the byte that stood there, which may be under a seal by now. `at` is
 * NULL where a step found nothing of the kind it reads, or parsing has stopped. */
typedef struct vlk__cursor {
    char *at;
    char byte;
} vlk__cursor;

enum {
    /* One check per item makes room for a Key, and a row or the start of any other Value. */
    VLK_ITEM_WORDS = VLK_KEY_WORDS + VLK_CONTAINER_WORDS + VLK_ONE_LINE_WEIGHT * VLK_SCALAR_WORDS,
    VLK_STACK_IDS = 128
};

typedef struct vlk__recovery {
    vlk__fault_handler handler;
    void *context;
    bool first_only;
    vlk_buffer bad_bytes; /* of vlk__bad_byte: the first of each line that has one */
    size_t bad_bytes_told;
    const char *quiet_at;       /* a token here only continues the last fault */
    vlk__span spanning_string;  /* the last string that ran over a line break */
    uint32_t blamed_string;     /* the end of the last one that a hint has named */
    bool counted, lost_count;   /* whether `spare_closers` was worked out, or cannot be known */
    ptrdiff_t spare_closers;    /* those in the rest of the text, less the open containers */
    uint32_t foreign_container; /* one that was told off for the habits of JSON */
    unsigned stray_depth;       /* the open Values that belong nowhere */
    bool told_of_end, in_conflict;
} vlk__recovery;

typedef struct vlk__parser {
    uint32_t *words;
    char *text, *end;
    size_t used, roomy_until; /* while `used` is below this, an item fits */
    /* The children of the containers that are still open, on the C stack until they outgrow it. */
    uint32_t *ids, *id_top, *id_limit;
    size_t depth, deepest, max_depth;
    vlk_doc *doc;
    bool stopped;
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

/* ---- parser.c ---- */

/* Builds the nodes of a document whose text was surveyed. Returns false if it stopped. */
bool vlk__parse(vlk__parser *p);
vlk__cursor vlk__skip_gap(vlk__parser *p, vlk__cursor c, uint32_t container);
/* A Value that goes in no container. */
vlk__cursor vlk__parse_stray(vlk__parser *p, vlk__cursor c);

/* ---- row.c ---- */

/* Builds the nodes of a ValueArray at `node`, and returns the place after its closer. Returns NULL,
 * with nothing changed, for an array of any other kind. */
char *vlk__parse_row(const vlk__parser *p, uint32_t *node, char *opener, uint32_t head);

/* ---- build.c; `at` tells how far parsing has come ---- */

bool vlk__grow_words(vlk__parser *p, size_t more, const char *at);
bool vlk__grow_ids(vlk__parser *p);
void vlk__finish_building(vlk__parser *p);

/* These leave room for a Value. `head` has the flags that the node is to have. */
vlk__cursor vlk__build_string(vlk__parser *p, char *open, const char *stop, uint32_t head,
                              uint32_t container);
vlk__cursor vlk__build_bare(vlk__parser *p, char *start, uint32_t head);
vlk__cursor vlk__build_key(vlk__parser *p, char *start);
/* Stands for a Value that could not be read. */
bool vlk__build_placeholder(vlk__parser *p, const char *at, uint32_t head);

/* ---- tell.c ---- */

/* Looks at text that the survey found unclean. Returns whether parsing is worth trying. */
VLK_COLD bool vlk__collect_bad_bytes(vlk__parser *p);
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
