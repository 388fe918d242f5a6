/* A growing list of strings, which it owns. */
#ifndef VLK_TOOLS_CLI_STRING_LIST_H
#define VLK_TOOLS_CLI_STRING_LIST_H

#include <valkor/valkor.h>

/* A zeroed one is empty. */
typedef struct string_list {
    const char **items; /* NULL while it is empty; otherwise a NULL follows the last */
    size_t count;
} string_list;

/* Adds a copy of the text. */
void string_list_add(string_list *list, vlk_text text);
void string_list_free(string_list *list);

#endif
