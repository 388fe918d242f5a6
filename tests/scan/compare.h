/* Comparing a scanner with a reference on generated texts. This needs only the C library and
 * POSIX, so that it can be built for another processor and run in an emulator. */
#ifndef VLK_TESTS_SCAN_COMPARE_H
#define VLK_TESTS_SCAN_COMPARE_H

#include "scan/scan.h"

typedef struct comparison comparison;

/* Passes each text of one family to compare_text. */
typedef void text_family(comparison *run);

void texts_of_every_length(comparison *run);
void texts_with_every_byte(comparison *run);
void texts_with_every_pair(comparison *run);
void texts_with_edge_sequences(comparison *run);
void texts_split_at_boundaries(comparison *run);
void texts_at_random(comparison *run);

enum {
    LONGEST_TEXT = 4 * VLK_MARK_SPACING
};

void compare_text(comparison *run, const char *text, size_t size);

/* Compares the portable scanner with the oracle, and every other one with the portable one. Prints
 * the first difference to stderr. */
bool scanners_agree_on(text_family *family);

bool lanes_agree_with_loops(void);

/* The oracle goes a byte or a character at a time. */
extern const vlk__scanner oracle_scanner;
size_t oracle_find_bad_byte(const char *text, size_t size);

/* The length of the first character, or 0 if it is invalid. Each program supplies this. */
size_t oracle_character_length(const char *text, size_t size);

#endif
