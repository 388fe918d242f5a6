/* Sets a TrueValue to the very text of another, and a container through vlk_update. */
#include "patch/assign.h"

#include "patch/walk.h"
#include "tree/edit.h"
#include "tree/manner.h"

static bool holds_scalar(vlk_value value, vlk__scalar scalar)
{
    char room[VLK_NUMBER_ROOM];
    return vlk_form_of(value) == VLK_TRUE_VALUE &&
           vlk_is_quoted(value) == (scalar.kind != VLK_KIND_BARE) &&
           vlk__text_equal(vlk__text_in(value.doc, value.ref, room), scalar.text);
}

static bool assign_exact_scalar(vlk_value to, vlk_value from)
{
    char rooms[2][VLK_NUMBER_ROOM];
    char digits[VLK_PLAIN_DIGITS_ROOM];
    if (!vlk__edit_begin(&to))
        return false;
    uint64_t source = vlk__current_ref(from);
    vlk__scalar scalar = {vlk__kind_of(from.doc, source), vlk__text_in(from.doc, source, rooms[0])};
    if (vlk__text_failed(from.doc, source, scalar.text))
        return vlk__edit_lacks_memory(to);
    const char *style_error = vlk__convert_scalar(to.doc->style, &scalar, digits);
    if (style_error)
        return vlk__edit_breaks_style(to, style_error);
    if (holds_scalar(to, scalar))
        return true;
    /* Text that spans lines still does. Hex cannot stay hex, as that would be other text. */
    vlk__scalar respelled = scalar;
    if (scalar.kind != VLK_KIND_BARE && vlk_is_quoted(to) &&
        vlk__keep_manner(to.doc, to.ref, &respelled, rooms[1]) &&
        vlk__text_equal(respelled.text, scalar.text))
        scalar = respelled;
    if (vlk_form_of(to) != VLK_TRUE_VALUE && !vlk_reset(to))
        return false;
    uint32_t id = vlk__promote_alone(to.doc, to.ref);
    return (id && vlk__replace_text(to.doc, id, scalar.kind, scalar.text)) ||
           vlk__edit_lacks_memory(to);
}

bool vlk__assigns_by_update(vlk_value to, vlk_value from)
{
    return vlk_size(to) > 0 && vlk_form_of(to) == vlk_form_of(from);
}

bool vlk__assign_exactly(vlk_value to, vlk_value from)
{
    if (vlk_form_of(from) == VLK_TRUE_VALUE)
        return assign_exact_scalar(to, from);
    if (!vlk__assigns_by_update(to, from))
        return vlk_copy(to, from);
    if (!vlk_update(to, from, NULL, NULL))
        return false;
    vlk__walk walk = vlk__start_walk(to, from);
    bool done = true;
    do {
        if (vlk_form_of(walk.twin) == VLK_TRUE_VALUE && !vlk_equal(walk.at, walk.twin))
            done = assign_exact_scalar(walk.at, walk.twin);
    } while (done && vlk__walk_on(&walk, true));
    return (vlk__end_walk(&walk) || vlk__edit_lacks_memory(to)) && done;
}
