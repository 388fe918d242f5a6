/* Spellings that are valid but draw a warning. The checker reports them, and the writers avoid
 * them, so both ask here. */
#ifndef VLK_TOKEN_QUOTING_H
#define VLK_TOKEN_QUOTING_H

#include <valkor/valkor.h>

/* Why a key without quotes looks like a mistake. */
typedef enum vlk__key_flaw {
    VLK_KEY_SOUND,
    VLK_KEY_HOLDS_QUOTE,
    VLK_KEY_STARTS_WITH_SPACE,
    VLK_KEY_ENDS_WITH_SPACE,
    VLK_KEY_HOLDS_COMMENT_MARK
} vlk__key_flaw;

/* The first in the order above that applies. */
vlk__key_flaw vlk__flaw_of_plain_key(vlk_text key);
/* Only for a space at either end. */
vlk__key_flaw vlk__flaw_of_key_ends(vlk_text key);

/* Whether the key would draw a warning unless it is written in quotes. */
bool vlk__plain_key_draws_warning(vlk_text key);

/* `spelling` is what stands between the double quotes of a string or a key. */
bool vlk__spelling_draws_warning(vlk_text spelling);

/* Appends `text` in double quotes. Beyond what must be escaped, it writes \u escapes where the
 * usual spelling would draw a warning: for invisible characters, and for the tab or line break in
 * what looks like a Windows path. Returns false when memory runs out. */
bool vlk__append_quoted(vlk_buffer *out, vlk_text text);

#endif
