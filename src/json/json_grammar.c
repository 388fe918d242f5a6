/* JSON's arrays and objects, translated by recursive descent. */
#include "token/escape.h"
#include "json/json_shortcuts.h"

static vlk__json_place json_array(vlk__json_reader *r, vlk__json_place p);
static vlk__json_place json_object(vlk__json_reader *r, vlk__json_place p);

/* `p.at` is before the end of the text. */
VLK_INLINE vlk__json_place json_value(vlk__json_reader *r, vlk__json_place p)
{
    if (*p.at == '"')
        return vlk__json_quick_string(r, p);
    if (*p.at == '[')
        return json_array(r, p);
    return *p.at == '{' ? json_object(r, p) : vlk__json_quick_word(r, p);
}

/* `outward` is 0 for the items of the innermost container, and 1 for its closer. */
VLK_INLINE vlk__json_margin *json_margin(vlk__json_reader *r, size_t outward)
{
    return &r->margins[(r->levels_left + outward) % VLK_JSON_MARGIN_DEPTHS];
}

/* Takes the opener, and the gap after it. */
VLK_INLINE vlk__json_place json_open(vlk__json_reader *r, vlk__json_place p)
{
    if (VLK_UNLIKELY(r->levels_left == 0))
        return vlk__json_refuse(r, p.at, VLK_ERROR_TOO_DEEP, "",
                                "found containers nested more than %zu deep",
                                vlk__depth_limit(r->options->max_depth));
    r->levels_left--;
    r->opener = p.at;
    *p.out++ = *p.at++;
    return vlk__json_quick_gap(r, p, json_margin(r, 0));
}

/* `outer` is the opener of the container around this one. */
VLK_INLINE vlk__json_place json_close(vlk__json_reader *r, vlk__json_place p, const char *outer)
{
    r->levels_left++;
    r->opener = outer;
    *p.out++ = *p.at++;
    return p;
}

/* Takes the gap after an item, up to its comma or the closer. */
VLK_INLINE vlk__json_place json_end_item(vlk__json_reader *r, vlk__json_place p, char closer)
{
    if (vlk__json_may_shortcut(r, p.at) && *p.at == ',')
        return p;
    if (!(p = vlk__json_quick_gap(r, p, json_margin(r, 1))).at || VLK_LIKELY(*p.at == closer))
        return p;
    if (*p.at != ',')
        return vlk__json_expected(r, p.at, closer == '}' ? "a comma or }" : "a comma or ]");
    /* An object loses its commas, and one on a line of its own must not leave a blank line. */
    if (closer == '}' && !r->is_jsonc && p.out[-1] == '\n')
        p.out--;
    return p;
}

/* Takes a comma, and the gap after it. */
VLK_INLINE vlk__json_place json_comma(vlk__json_reader *r, vlk__json_place p,
                                      vlk__json_margin *margin, char closer)
{
    const char *comma = p.at++;
    if (closer == ']')
        *p.out++ = ',';
    const char *gap = p.out;
    if (!(p = vlk__json_quick_gap(r, p, margin)).at)
        return p;
    if (VLK_UNLIKELY(*p.at == closer) && !r->is_jsonc)
        return vlk__json_trailing_comma(r, comma, closer);
    /* A key needs a space before it. An element gets one only if it had one. */
    if (p.out == gap && (closer == '}' || p.at != comma + 1))
        *p.out++ = ' ';
    return p;
}

VLK_INLINE vlk__json_place json_container(vlk__json_reader *r, vlk__json_place p, char closer)
{
    const char *outer = r->opener;
    p = json_open(r, p);
    vlk__json_margin *margin = json_margin(r, 0);
    while (p.at && *p.at != closer) {
        if (closer == '}' && !(p = vlk__json_quick_key(r, p)).at)
            break;
        if (!(p = json_value(r, p)).at || !(p = json_end_item(r, p, closer)).at || *p.at == closer)
            break;
        p = json_comma(r, p, margin, closer);
    }
    return p.at ? json_close(r, p, outer) : p;
}

static vlk__json_place json_array(vlk__json_reader *r, vlk__json_place p)
{
    return json_container(r, p, ']');
}

static vlk__json_place json_object(vlk__json_reader *r, vlk__json_place p)
{
    return json_container(r, p, '}');
}

bool vlk__json_translate(vlk__json_reader *r)
{
    vlk__json_place p = vlk__json_make_room(r, r->text.data + vlk__bom_size(r->text));
    if (!p.at || !(p = vlk__json_gap(r, p)).at)
        return false;
    if (!r->is_jsonc)
        p.out = r->output.data;
    p = p.at == r->end ? vlk__json_expected(r, p.at, "a JSON value") : json_value(r, p);
    if (!p.at || !(p = vlk__json_gap(r, p)).at)
        return false;
    r->output.size = (size_t)(p.out - r->output.data);
    return p.at == r->end || vlk__json_expected(r, p.at, "the end of the file").at;
}
