/* Reading text that may have faults, for callers that want more than the first one. */
#ifndef VLK_READ_READ_H
#define VLK_READ_READ_H

#include "scan/scan.h"
#include "token/fault.h"

/* Returns whether the parser should recover and go on. */
typedef bool (*vlk__fault_handler)(void *context, const vlk__fault *fault);

/* What changes only the speed of reading. */
typedef struct vlk__tuning {
    const vlk__scanner *scanner; /* which also decides what vectors the parser uses */
    size_t chunk_size;           /* a multiple of VLK_MARK_SPACING, or SIZE_MAX for one chunk */
    bool grammar_only;           /* leaves out the fast path */
} vlk__tuning;

/* As vlk_read, but every fault (memory and limits too) goes to the handler, and duplicate keys are
 * let through. After faults the document holds what could be made out, with a formless Value for
 * each that could not; it may be looked at and freed, no more. Returns NULL if reading stopped.
 * A `tuning` of NULL is the best. */
vlk_doc *vlk__read_recovering(vlk_text text, const vlk_options *options, vlk__fault_handler handler,
                              void *context, const vlk__tuning *tuning);

/* As vlk_read_file, for a path that a data file names: a pipe or a device is refused. */
vlk_doc *vlk__read_regular_file(const char *path, const vlk_options *options, vlk_error *error);

#endif
