/* JSON's arrays and objects, translated by recursive descent. */
#include "token/escape.h"
#include "json/json_shortcuts.h"

vlk__json_place vlk__json_rich_string(vlk__json_reader *r, vlk__json_place p)
{
    const char *at = p.at + 1;
    char *out = p.out + 1;
    while (vlk__json_may_shortcut(r, at)) {
        vlk__lanes lanes = vlk__lanes_load(at);
        memcpy(out, at, VLK_LANES);
        vlk__lanes special =
            vlk__lanes_or(vlk__lanes_equal(lanes, '"'), vlk__lanes_equal(lanes, '\\'));
        uint32_t stops = vlk__lanes_bits(vlk__lanes_or(special, vlk__lanes_within(lanes, 0, 0x1F)));
        if (!stops) {
            at += VLK_LANES;
            out += VLK_LANES;
            continue;
        }
        at += vlk__lowest_bit(stops);
        out += vlk__lowest_bit(stops);
        if (*at == '"' && !vlk__spelling_draws_warning(vlk__text_between(p.out + 1, out))) {
            *p.out = '"';
            return (vlk__json_place){at + 1, out + 1};
        }
        if (*at != '\\')
            break;
        vlk__character character = vlk__read_character(at, r->end, '"');
        if (character.error)
            break;
        for (size_t i = 0; i < character.size; i++)
            out += vlk__escape_byte(character.bytes[i], '"', out);
        at += character.taken;
    }
    return vlk__json_scalar(r, p);
}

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
    return vlk__json_quick_gap(r, p);
}

/* `outer` is the opener of the container around this one. */
VLK_INLINE vlk__json_place json_close(vlk__json_reader *r, vlk__json_place p, const char *outer)
{
    r->levels_left++;
    r->opener = outer;
    *p.out++ = *p.at++;
    return p;
}

/* Takes what follows an item, up to the next item or the closer. */
VLK_INLINE vlk__json_place json_after_item(vlk__json_reader *r, vlk__json_place p, char closer)
{
    const char *item_end = p.at;
    if (!(p = vlk__json_quick_gap(r, p)).at || *p.at == closer)
        return p;
    if (VLK_UNLIKELY(*p.at != ','))
        return vlk__json_expected(r, p.at, closer == '}' ? "a comma or }" : "a comma or ]");
    const char *comma = p.at++;
    if (closer == ']') {
        *p.out++ = ',';
    } else if (VLK_UNLIKELY(comma != item_end) && !r->is_jsonc && p.out[-1] == '\n') {
        p.out--; /* without its comma, that line could be blank */
    }
    if (!(p = vlk__json_quick_gap(r, p)).at)
        return p;
    if (VLK_UNLIKELY(*p.at == closer) && !r->is_jsonc)
        return vlk__json_trailing_comma(r, comma, closer);
    /* A key needs a space before it. An element gets one only if it had one. */
    if ((closer == '}' || p.at != comma + 1) && p.out[-1] != '\n' && p.out[-1] != ' ' &&
        p.out[-1] != '\t' && (closer == '}' || !r->is_jsonc))
        *p.out++ = ' ';
    return p;
}

static vlk__json_place json_array(vlk__json_reader *r, vlk__json_place p)
{
    const char *outer = r->opener;
    for (p = json_open(r, p); p.at; p = json_after_item(r, p, ']')) {
        if (*p.at == ']')
            return json_close(r, p, outer);
        if (!(p = json_value(r, p)).at)
            break;
    }
    return p;
}

static vlk__json_place json_object(vlk__json_reader *r, vlk__json_place p)
{
    const char *outer = r->opener;
    for (p = json_open(r, p); p.at; p = json_after_item(r, p, '}')) {
        if (*p.at == '}')
            return json_close(r, p, outer);
        if (!(p = vlk__json_quick_key(r, p)).at || !(p = json_value(r, p)).at)
            break;
    }
    return p;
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
