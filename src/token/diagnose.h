/* The words for what is wrong with a token or a byte: what was found, and what to write. */
#ifndef VLK_TOKEN_DIAGNOSE_H
#define VLK_TOKEN_DIAGNOSE_H

#include "token/fault.h"
#include "token/tokenizer.h"

/* These fill in all of a fault but where it is. */
void vlk__describe_fault(vlk__fault *fault, const char *rule, const char *format, ...)
    VLK_PRINTF(3, 4);
void vlk__diagnose_token(vlk__fault *fault, vlk__lexeme token);
void vlk__diagnose_byte(vlk__fault *fault, char byte);
/* Returns whether the text as a whole is not UTF-8 text, which makes other faults pointless. */
bool vlk__diagnose_file(vlk__fault *fault, vlk_text text);

void vlk__hint(vlk__fault *fault, const char *format, ...) VLK_PRINTF(2, 3);

/* Whether a bad byte in this token is all that is wrong with it. */
bool vlk__only_bad_byte(vlk__lexeme token);

/* Fills `error`, unless it is NULL, and returns false. */
bool vlk__fail_with_fault(vlk_error *error, const char *file, const vlk__fault *fault);

#endif
