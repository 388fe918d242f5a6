/* A syntax error, as the tokenizer and the parser describe it. */
#ifndef VLK_TOKEN_FAULT_H
#define VLK_TOKEN_FAULT_H

#include "base/message.h"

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

#endif
