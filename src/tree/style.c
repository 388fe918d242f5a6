/* Converting TrueValues and checking keys for the standard and Varkor styles. */
#include "tree/style.h"

#include "base/text.h"
#include "token/quoting.h"

static bool is_refused_control(char byte)
{
    return (unsigned char)byte < 0x20 && byte != '\t' && byte != '\n';
}

static const char *bare_to_varkor(vlk_text *text, char digits[VLK_PLAIN_DIGITS_ROOM])
{
    if (vlk__text_is(*text, "null"))
        return "null";
    if (vlk__text_is(*text, "inf") || vlk__text_is(*text, "-inf") || vlk__text_is(*text, "nan"))
        return "inf or nan";
    if (vlk__text_is(*text, "true") || vlk__text_is(*text, "false")) {
        *text = text->data[0] == 't' ? VLK_LITERAL("1") : VLK_LITERAL("0");
        return NULL;
    }
    size_t size = 0;
    vlk_code code = vlk__plain_digits(*text, digits, &size);
    if (code == VLK_OK)
        *text = (vlk_text){digits, size};
    return code == VLK_ERROR_RANGE ? "a number this large" : NULL;
}

const char *vlk__convert_scalar(vlk_style style, vlk__scalar *scalar,
                                char digits[VLK_PLAIN_DIGITS_ROOM])
{
    vlk__kind kind = scalar->kind;
    if (style != VLK_STYLE_VARKOR) {
        if (kind == VLK_KIND_SINGLE_QUOTED)
            scalar->kind =
                vlk__is_json_number(scalar->text) ? VLK_KIND_BARE : VLK_KIND_DOUBLE_QUOTED;
        return NULL;
    }
    scalar->kind = VLK_KIND_SINGLE_QUOTED;
    if (kind == VLK_KIND_BARE)
        return bare_to_varkor(&scalar->text, digits);
    for (size_t i = 0; kind == VLK_KIND_DOUBLE_QUOTED && i < scalar->text.size; i++)
        if (is_refused_control(scalar->text.data[i]))
            return "a control character other than tab and LF";
    return NULL;
}

bool vlk__key_needs_quotes(vlk_text key)
{
    if (vlk__is_simple_key(key))
        return false;
    if (key.size == 0 || key.data[0] == '"')
        return true;
    for (size_t i = 0; i < key.size; i++)
        if (key.data[i] == ':' || ((unsigned char)key.data[i] < 0x20 && key.data[i] != '\t'))
            return true;
    return false;
}

bool vlk__key_wants_quotes(vlk_text key)
{
    return !vlk__is_simple_key(key) &&
           (vlk__key_needs_quotes(key) || vlk__plain_key_draws_warning(key));
}

const char *vlk__key_style_error(vlk_style style, vlk_text key)
{
    return style == VLK_STYLE_VARKOR && vlk__key_needs_quotes(key) ? "a key that needs quotes"
                                                                   : NULL;
}
