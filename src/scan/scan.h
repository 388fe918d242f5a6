/* Scanning long runs of text, with the widest vectors that the processor has. */
#ifndef VLK_SCAN_SCAN_H
#define VLK_SCAN_SCAN_H

#include <valkor/valkor.h>

enum {
    /* Padded text has this many readable zero bytes before it and after it. */
    VLK_PADDING = 256,
    VLK_MARK_SPACING = 2048
};

/* Totals for all the text before a multiple of VLK_MARK_SPACING, from which a line and a column
 * are found quickly. */
typedef struct vlk__mark {
    uint32_t newlines;
    uint32_t continuations; /* bytes of the form 10xxxxxx */
} vlk__mark;

/* What a prescan has seen so far. */
typedef struct vlk__prescan_tally {
    vlk__mark totals;
    uint64_t faults;             /* not 0 once there is something for vlk__find_bad_byte to find */
    uint32_t ended_in_cr;        /* 1 if the last block did */
    uint32_t ended_in_non_ascii; /* 1 if the last stretch did */
    bool allows_cr;
} vlk__prescan_tally;

/* One pass that copies `size` bytes into the padded text `to`, and describes them. `from` may be
 * `to`, and is otherwise not read past its end. The members after `marks` start as zeros. */
typedef struct vlk__prescan {
    const char *from;
    char *to;
    size_t size;
    uint64_t *newlines; /* size / 64 + 1 words; bit i % 64 of word i / 64 is set if byte i is LF */
    vlk__mark *marks;   /* size / VLK_MARK_SPACING + 1 entries */
    size_t done;
    vlk__prescan_tally tally;
} vlk__prescan;

/* The basic ones are those that every processor of the target has. */
typedef enum vlk__vectors {
    VLK_VECTORS_BASIC,
    VLK_VECTORS_AVX2,
    VLK_VECTORS_AVX512
} vlk__vectors;

typedef struct vlk__scanner {
    const char *name;
    vlk__vectors vectors;

    /* Takes up to `most` more bytes, which is a multiple of VLK_MARK_SPACING or covers the rest. */
    void (*prescan)(vlk__prescan *prescan, size_t most);

    /* The first `quote`, backslash or byte below 0x20, from `at` on in padded text. */
    const char *(*find_string_stop)(const char *at, char quote);

    /* The same as an offset, or `size` if there is none, for text without padding. */
    size_t (*find_escape)(const char *text, size_t size, char quote);

    /* Needs no padding. Control characters are valid here. */
    bool (*is_utf8)(const char *text, size_t size);
} vlk__scanner;

const vlk__scanner *vlk__best_scanner(void);

/* The scanners that this processor can run, from the best at 0 to the portable one; then NULL. */
const vlk__scanner *vlk__scanner_at(size_t rank);

/* The offset of the first byte that no document may hold, or `size`: the start of invalid UTF-8,
 * or a byte below 0x20 that is neither a tab nor part of a line ending. */
size_t vlk__find_bad_byte(const char *text, size_t size);

#endif
