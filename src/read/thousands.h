/* Numbers written with thousands separators, such as 1,000. A comma means something else here, so
 * that mistake shows up as several others, whose hints should all name it. */
#ifndef VLK_READ_THOUSANDS_H
#define VLK_READ_THOUSANDS_H

#include "base/message.h"

typedef struct vlk__grouped_number {
    size_t size;         /* as written; 0 if there is no such number */
    size_t groups;       /* 3 in 1,000,000 */
    size_t first_group;  /* its digits */
    bool has_zero_group; /* one starts with 0, as a number by itself rarely does */
    char digits[32];     /* the number without its commas */
} vlk__grouped_number;

/* Whether the text starts with just three digits, as what follows such a comma does. */
bool vlk__starts_with_digit_group(vlk_text text);
/* The number that the text starts with. */
vlk__grouped_number vlk__grouped_number_in(vlk_text text);
/* The number that was read as several elements of a parsed ValueArray, from `index` on. */
vlk__grouped_number vlk__grouped_number_at(const vlk_doc *doc, uint32_t array, size_t index);

/* The rest write the hint if separators are the likely cause, and otherwise leave it alone. */

/* For a text that should have been a number. */
bool vlk__hint_grouped_text(vlk_text text, char hint[VLK_HINT_SIZE]);
/* For a syntax error at the offset `comma`. */
bool vlk__hint_comma_in_number(vlk_text text, size_t comma, char hint[VLK_HINT_SIZE]);
/* For a ValueArray that has more elements than `most`. */
bool vlk__hint_grouped_elements(vlk_value array, size_t most, char hint[VLK_HINT_SIZE]);

#endif
