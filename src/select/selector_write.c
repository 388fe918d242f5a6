/* Writes the steps of a selecting path, so that they read back as the same key and id. */
#include "base/memory.h"
#include "number/number.h"
#include "select/selector.h"
#include "token/quoting.h"

/* Whether the text can stand without quotes as a key or as the value of a filter. */
static bool is_plain_selector_word(vlk_text text)
{
    for (size_t i = 0; i < text.size; i++)
        if ((unsigned char)text.data[i] <= ' ' || strchr(".[]{}=\"'\\!<>~^$*", text.data[i]))
            return false;
    return text.size > 0 && !vlk__plain_key_draws_warning(text);
}

static bool append_selector_word(vlk_buffer *out, vlk_text text, bool is_plain)
{
    return is_plain ? vlk__buffer_append(out, text.data, text.size) : vlk__append_quoted(out, text);
}

bool vlk__append_key_selector(vlk_buffer *out, vlk_text key)
{
    return (out->size == 0 || vlk__buffer_append(out, ".", 1)) &&
           append_selector_word(out, key, is_plain_selector_word(key));
}

bool vlk__append_filter(vlk_buffer *out, vlk_text key, vlk_value id)
{
    char room[VLK_NUMBER_ROOM];
    vlk_text text = vlk__text_in(id.doc, vlk__resolve(id.doc, id.ref), room);
    /* Without its quotes, a string could choose a null, or a number that is spelled otherwise. */
    bool is_plain = !vlk_is_quoted(id) || (is_plain_selector_word(text) && !vlk__is_number(text) &&
                                           !vlk__text_is(text, "null"));
    return vlk__buffer_append(out, "[", 1) &&
           append_selector_word(out, key, is_plain_selector_word(key)) &&
           vlk__buffer_append(out, "=", 1) && append_selector_word(out, text, is_plain) &&
           vlk__buffer_append(out, "]", 1);
}
