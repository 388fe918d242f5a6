/* Reading text that may have faults, for callers that want more than the first one. */
#ifndef VLK_READ_READ_H
#define VLK_READ_READ_H

#include "base/message.h"
#include "scan/scan.h"

typedef struct vlk__fault {
    vlk_code code;
    const char *rule;
    vlk_position position;
    /* Faults are reported in the order of this offset. It is after `position` where a later token
     * revealed the fault, as the end of the file does for an unclosed bracket. */
    size_t noticed;
    char reason[VLK_REASON_SIZE];
    char hint[VLK_HINT_SIZE];
    bool nesting_is_lost; /* what follows may be taken into a container where it does not belong */
} vlk__fault;

/* Returns whether the parser should recover and go on. */
typedef bool (*vlk__fault_handler)(void *context, const vlk__fault *fault);

/* What changes only the speed of reading. */
typedef struct vlk__tuning {
    const vlk__scanner *scanner; /* which also decides what vectors the parser uses */
    size_t piece_size;           /* a multiple of VLK_MARK_SPACING, or SIZE_MAX for one piece */
} vlk__tuning;

/* As vlk_read, but every fault (memory and limits too) goes to the handler, and duplicate keys are
 * let through. After faults the document holds what could be made out, with a formless Value for
 * each that could not; it may be looked at and freed, no more. Returns NULL if reading stopped.
 * A `tuning` of NULL is the best. */
vlk_doc *vlk__read_recovering(vlk_text text, const vlk_options *options, vlk__fault_handler handler,
                              void *context, const vlk__tuning *tuning);

/* The position of any offset in the text that the document was read from. */
vlk_position vlk__position_at(const vlk_doc *doc, size_t offset);

#endif
