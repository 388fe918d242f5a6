/* Handing faults to the handler: in reading order, with the bad bytes that the survey found in
 * their places among them, and without those that only follow from an earlier one. */
#ifndef VLK_READ_REPORT_H
#define VLK_READ_REPORT_H

#include "read/parser.h"

/* Whether a fault at this token goes untold. Wording one costs far more than asking, and no cap
 * ends a run of untold ones. */
bool vlk__pass_in_silence(vlk__parser *p, vlk__lexeme token);
/* `token` revealed the fault, which points at `blame`. */
void vlk__tell_fault(vlk__parser *p, vlk__fault *fault, const char *blame, vlk__lexeme token);
void vlk__tell_slip(vlk__parser *p, vlk__lexeme token);
/* Those up to this offset that have not been told yet. */
void vlk__tell_bad_bytes(vlk__parser *p, size_t up_to);

#endif
