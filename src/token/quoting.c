/* Recognises the spellings that draw a warning, and quotes text so that it draws none. */
#include "token/quoting.h"

#include "base/memory.h"
#include "scan/runs.h"
#include "token/escape.h"
#include "token/windows_path.h"
#include "unicode/character.h"
#include "unicode/invisible.h"

static bool is_key_space(vlk__unichar character)
{
    if (character.code_point < 0x80)
        return character.code_point == ' ' || character.code_point == '\t';
    return utf8proc_category(character.code_point) == UTF8PROC_CATEGORY_ZS;
}

vlk__key_flaw vlk__flaw_of_key_ends(vlk_text key)
{
    if (is_key_space(vlk__character_at(key, 0)))
        return VLK_KEY_STARTS_WITH_SPACE;
    return is_key_space(vlk__character_before(key, key.size)) ? VLK_KEY_ENDS_WITH_SPACE
                                                              : VLK_KEY_SOUND;
}

vlk__key_flaw vlk__flaw_of_plain_key(vlk_text key)
{
    bool holds_comment_mark = false;
    char before = ' ';
    for (size_t i = 0; i < key.size; before = key.data[i++]) {
        /* An apostrophe after a letter, as in :Captain's Hat:, quotes nothing. */
        if (key.data[i] == '"' || (key.data[i] == '\'' && (before == ' ' || before == '\t')))
            return VLK_KEY_HOLDS_QUOTE;
        holds_comment_mark |= key.data[i] == '/' && before == '/';
    }
    vlk__key_flaw flaw = vlk__flaw_of_key_ends(key);
    return flaw == VLK_KEY_SOUND && holds_comment_mark ? VLK_KEY_HOLDS_COMMENT_MARK : flaw;
}

bool vlk__plain_key_draws_warning(vlk_text key)
{
    for (size_t at = 0; at < key.size; at++) {
        bool may_be_invisible = (uint8_t)key.data[at] >= 0xC0 || key.data[at] == 0x7F;
        if (may_be_invisible && vlk__visibility_at(key, at) != VLK_VISIBLE)
            return true;
    }
    return vlk__flaw_of_plain_key(key) != VLK_KEY_SOUND;
}

/* What is written as a \u escape, although it has a shorter spelling. */
enum {
    ESCAPE_INVISIBLE = 1,
    ESCAPE_CONTROLS = 2
};

static unsigned escapes_called_for(vlk_text spelling)
{
    return (vlk__find_stray(spelling, 0) < spelling.size ? ESCAPE_INVISIBLE : 0U) |
           (vlk__find_path_escape(spelling) ? ESCAPE_CONTROLS : 0U);
}

bool vlk__spelling_draws_warning(vlk_text spelling)
{
    return escapes_called_for(spelling) != 0;
}

static bool append_with_escapes(vlk_buffer *out, vlk_text text, unsigned escapes)
{
    for (size_t at = 0; at < text.size;) {
        size_t plain = escapes ? 0 : vlk__find_escape_by_lanes(text.data + at, text.size - at, '"');
        if (plain > 0) {
            if (!vlk__buffer_append(out, text.data + at, plain))
                return false;
            at += plain;
            continue;
        }
        if (!vlk__buffer_reserve(out, VLK_UNICODE_ESCAPE_ROOM))
            return false;
        vlk__unichar next = escapes ? vlk__character_at(text, at) : (vlk__unichar){-1, 1};
        if ((escapes & ESCAPE_INVISIBLE && vlk__is_never_drawn(next.code_point)) ||
            (escapes & ESCAPE_CONTROLS && next.code_point >= 0 && next.code_point < ' ')) {
            out->size += vlk__unicode_escape(next.code_point, out->data + out->size);
            at += next.size;
        } else {
            out->size += vlk__escape_byte(text.data[at++], '"', out->data + out->size);
        }
    }
    return true;
}

/* Whether an invisible character is stray depends on its neighbours, and escapes change those. So
 * one stray character gets all the invisible ones in the text escaped. The backslash of such an
 * escape can in turn make the text look like a path, which takes a third round. */
bool vlk__append_quoted(vlk_buffer *out, vlk_text text)
{
    if (!vlk__buffer_append(out, "\"", 1))
        return false;
    size_t start = out->size;
    unsigned escapes = 0;
    unsigned tried = 0;
    do {
        tried = escapes;
        out->size = start;
        if (!append_with_escapes(out, text, escapes))
            return false;
        escapes |= escapes_called_for((vlk_text){out->data + start, out->size - start});
    } while (escapes != tried);
    return vlk__buffer_append(out, "\"", 1);
}
