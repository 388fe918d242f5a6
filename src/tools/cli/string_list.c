/* A growing list of strings, which it owns. */
#include "tools/cli/string_list.h"

#include "tools/cli/output.h"

#include <stdlib.h>
#include <string.h>

vlk_text string_list_add(string_list *list, vlk_text text)
{
    /* The room doubles whenever the count is a power of two, so it need not be stored. */
    if ((list->count & (list->count - 1)) == 0)
        list->items =
            must_have(realloc((void *)list->items, (2 * list->count + 2) * sizeof *list->items));
    char *copy = must_have(calloc(text.size + 1, 1));
    list->items[list->count++] = text.size > 0 ? memcpy(copy, text.data, text.size) : copy;
    list->items[list->count] = NULL;
    return (vlk_text){copy, text.size};
}

void string_list_add_all(string_list *list, const char *const *strings)
{
    for (; strings && *strings; strings++)
        string_list_add(list, (vlk_text){*strings, strlen(*strings)});
}

void string_list_free(string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->owned[i]);
    free((void *)list->items);
    *list = (string_list){0};
}
