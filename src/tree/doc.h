/* The document. It keeps its Values in three tiers:
 *
 *  - parsed nodes (parsed.h) are compact and read-only, and point into the text that was read;
 *  - the image of a .vlkb file (image.h) takes their place in a document that was read from one;
 *  - items (item.h) can change, and stand for whatever was added or lies on the path of an edit.
 *
 * node.h reads a Value in any tier. */
#ifndef VLK_TREE_DOC_H
#define VLK_TREE_DOC_H

#include "base/compiler.h"
#include "hash/map.h"
#include "scan/scan.h"
#include "tree/pool.h"

/* The most that max_size can allow: every offset fits 32 bits. */
#define VLK_LARGEST_SIZE ((size_t)1 << 31)

typedef enum vlk__kind {
    VLK_KIND_FORMLESS,
    VLK_KIND_BARE,
    VLK_KIND_DOUBLE_QUOTED,
    VLK_KIND_SINGLE_QUOTED,
    VLK_KIND_VALUES,
    VLK_KIND_PAIRS
} vlk__kind;

VLK_INLINE bool vlk__is_scalar(vlk__kind kind)
{
    return kind >= VLK_KIND_BARE && kind <= VLK_KIND_SINGLE_QUOTED;
}

/* A .vlkb file in memory, and where its sections start. */
typedef struct vlk__image {
    const uint8_t *bytes; /* NULL in any other document */
    size_t size;
    size_t shapes, symbols, spellings, text;
    size_t shape_count;
    unsigned version;
    bool is_borrowed; /* the bytes are the caller's */
    void *block;      /* that holds the bytes, if they have one of their own */
    size_t block_size;

    uint64_t root;
    /* See image_promote.h. Until the first edit, `edited` is NULL. */
    vlk__map promoted; /* from a ref to its vlk__promotion */
    uint8_t *edited;   /* bits, set where a Value may have been promoted or removed */

    /* See image_text.c. */
    void *cached_texts[4]; /* a tree for each width of number */
    void *lock;            /* not NULL while a thread adds to those */
} vlk__image;

/* A file that a document was saved to, other than the one that it was read from. */
typedef struct vlk__saved_file {
    struct vlk__saved_file *next;
    uint64_t hash; /* of what was saved */
    char full_path[];
} vlk__saved_file;

struct vlk_doc {
    uint32_t *words; /* the parsed nodes */
    char *text;      /* padded, with a NUL written over the byte after each Key and TrueValue */
    const double *divisors;      /* vlk__decimal_divisors, for valkor/inline.h */
    const uint8_t *inline_image; /* see valkor/inline_binary.h */
    uint32_t text_size;
    uint32_t parsed_root;
    size_t parsed_depth;
    size_t word_capacity;
    size_t text_capacity; /* 0 for a small text, which is in the document's own block */
    bool words_in_block;  /* as its first words are */
    uint64_t *newlines;   /* from the prescan, like `marks`; both share the document's own block */
    vlk__mark *marks;

    struct vlk__item **pages;
    uint32_t page_count, page_capacity;
    uint32_t item_count; /* ever used; item 0 means none */
    uint32_t free_item, free_count;
    uint32_t *forwards;               /* by half its id, the item that a promoted node became */
    struct vlk__doc_journal *journal; /* see change.h */
    struct vlk__history *history;     /* NULL until the first transaction */
    vlk__pool pool;
    size_t block_text_size; /* of all the TrueValues that are too long for their items */

    vlk__image image;

    uint64_t root;
    uint64_t seed; /* 0 until the first key index needs it */
    const vlk__scanner *scanner;
    vlk_allocator allocator;
    size_t block_size;
    const char *name;
    const char *path;             /* the file it was read from, or NULL */
    const char *full_path;        /* the same, from the root */
    uint64_t saved_hash;          /* of what was last saved there, if `saved` */
    vlk__saved_file *saved_files; /* the latest first */
    void *saved_files_lock;
    struct vlk__layer_hooks *layers; /* see source.h; NULL until the first is added */
    bool saved;

    vlk_style style;
    bool has_bom, has_crlf, has_last_newline;
    /* The text was translated from JSON. No file has it, so Values have no positions, and the
     * document is always formatted when written. */
    bool is_translated;
    bool has_trivia; /* any comment or blank line, read or added */

    vlk_error failure; /* last, as only its code is cleared */
};

/* A document without a root, with room for the prescan's results on `text_size` bytes of text. Its
 * block ends in `spare` more bytes, which are aligned for words. */
vlk_doc *vlk__doc_create(const vlk_options *options, const char *path, size_t text_size,
                         size_t spare);

/* Frees a chain of them, which may be empty. */
void vlk__free_saved_files(const vlk_doc *doc, vlk__saved_file *first);

uint64_t vlk__doc_seed(vlk_doc *doc);

/* The limits that an option's value stands for. */
size_t vlk__depth_limit(size_t option);
size_t vlk__size_limit(size_t option);

#endif
