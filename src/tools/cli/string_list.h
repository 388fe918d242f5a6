/* A growing list of strings, which it owns. */
#ifndef VLK_TOOLS_CLI_STRING_LIST_H
#define VLK_TOOLS_CLI_STRING_LIST_H

#include <valkor/valkor.h>

/* A zeroed one is empty. */
typedef struct string_list {
    union {
        const char **items; /* NULL while it is empty; otherwise a NULL follows the last */
        char **owned;       /* the same, for freeing */
    };
    size_t count;
} string_list;

/* Adds a copy of the text, and returns the copy. */
vlk_text string_list_add(string_list *list, vlk_text text);
/* `strings` ends with NULL, or is NULL. */
void string_list_add_all(string_list *list, const char *const *strings);
void string_list_free(string_list *list);

#endif
