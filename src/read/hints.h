/* Better hints, from the text around a fault. Each of these leaves the fault as it is if it finds
 * nothing better to say, and looks only a short way along a line. */
#ifndef VLK_READ_HINTS_H
#define VLK_READ_HINTS_H

#include "read/parser.h"

/* For an unquoted word: the whole phrase that it starts, or the other language that it resembles.
 */
void vlk__hint_from_word(const vlk__parser *p, vlk__fault *fault, vlk__lexeme word);

/* For a token that touches the end of a string, whose quote was probably meant as text. */
void vlk__hint_from_quote(const vlk__parser *p, vlk__fault *fault, vlk__lexeme token);

/* For a misplaced comma that was meant as a thousands separator. */
void vlk__hint_from_digits(const vlk__parser *p, vlk__fault *fault, vlk__lexeme token);

/* For a container that the file ends in: the one inside it that probably took its closer. */
void vlk__hint_from_indentation(const vlk__parser *p, vlk__fault *fault, uint32_t container);

#endif
