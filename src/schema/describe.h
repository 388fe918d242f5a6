/* Describing a type in words, for findings and for editors. */
#ifndef VLK_SCHEMA_DESCRIBE_H
#define VLK_SCHEMA_DESCRIBE_H

#include "schema/types.h"

/* What a Value of this type is, such as "a whole number from 0 to 255". It is safe to print, and
 * cut short if it does not fit. `capacity` is at least 4. */
void vlk__schema_describe(const vlk__schema_type *type, char *out, size_t capacity);
/* The names of a type's members as "a, b or c", in the same manner. */
void vlk__schema_list_members(const vlk__schema_type *type, char *out, size_t capacity);

/* "3", "1 to 8", "at least 1" or "at most 8". */
typedef struct vlk__length_words {
    char string[48];
} vlk__length_words;
vlk__length_words vlk__schema_length_words(const vlk__schema_type *type);

#endif
