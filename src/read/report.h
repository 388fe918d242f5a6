/* Handing faults to the handler: in reading order, with the bad bytes that the prescan found in
 * their places among them, and without those that only follow from an earlier one. */
#ifndef VLK_READ_REPORT_H
#define VLK_READ_REPORT_H

#include "read/parser.h"

/* Whether a fault at this token only follows from an earlier one, and so is not reported. Callers
 * ask before wording a fault, because wording is slow and no cap limits unreported faults. */
bool vlk__is_follow_on_fault(vlk__parser *p, vlk__lexeme token);
/* `token` revealed the fault, which points at `blame`. */
void vlk__report_fault(vlk__parser *p, vlk__fault *fault, const char *blame, vlk__lexeme token);
void vlk__report_bad_token(vlk__parser *p, vlk__lexeme token);
/* Reports the bad bytes up to this offset that have not been reported yet. */
void vlk__report_bad_bytes(vlk__parser *p, size_t up_to);

#endif
