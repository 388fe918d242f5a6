/* Comparing two Values. */
#include "tree/node.h"

static VLK_NOINLINE bool have_equal_text(vlk_value a, vlk_value b)
{
    char rooms[2][VLK_NUMBER_ROOM];
    vlk_text text = vlk__text_in(a.doc, a.ref, rooms[0]);
    return vlk__text_equal(text, vlk__text_in(b.doc, b.ref, rooms[1])) &&
           !vlk__text_failed(a.doc, a.ref, text);
}

static bool equal_ignoring_children(vlk_value a, vlk_value b)
{
    vlk__kind kind = vlk__kind_of(a.doc, a.ref);
    vlk__kind other = vlk__kind_of(b.doc, b.ref);
    if (vlk__is_scalar(kind) || vlk__is_scalar(other))
        return vlk__is_scalar(kind) && vlk__is_scalar(other) && have_equal_text(a, b) &&
               vlk__is_null(a.doc, a.ref) == vlk__is_null(b.doc, b.ref);
    size_t count = vlk__count(a.doc, a.ref);
    if (count != vlk__count(b.doc, b.ref) || (count > 0 && kind != other))
        return false;
    for (size_t i = 0; kind == VLK_KIND_PAIRS && i < count; i++)
        if (!vlk__text_equal(vlk__key_of(a.doc, vlk__child(a.doc, a.ref, i)),
                             vlk__key_of(b.doc, vlk__child(b.doc, b.ref, i))))
            return false;
    return true;
}

/* Items can nest without limit, so they are walked through their parent links. Recursion is left
 * for Values that were read, which the depth limit has bounded. */
static bool trees_equal(vlk_value a, vlk_value b)
{
    if (!equal_ignoring_children(a, b))
        return false;
    if (vlk__is_scalar(vlk__kind_of(a.doc, a.ref)))
        return true;
    uint64_t top = a.ref;
    for (size_t index = 0;;) {
        if (index == vlk__count(a.doc, a.ref)) {
            if (a.ref == top)
                return true;
            index = vlk__item_index(a.doc, vlk__item_of(a.doc, a.ref)) + (size_t)1;
            a.ref = vlk__parent(a.doc, a.ref);
            b.ref = vlk__parent(b.doc, b.ref);
            continue;
        }
        vlk_value in_a = {a.doc, vlk__child(a.doc, a.ref, index)};
        vlk_value in_b = {b.doc, vlk__child(b.doc, b.ref, index++)};
        bool walks = vlk__is_item(in_a.ref) && vlk__is_item(in_b.ref);
        if (!(walks ? equal_ignoring_children(in_a, in_b) : trees_equal(in_a, in_b)))
            return false;
        if (walks && !vlk__is_scalar(vlk__kind_of(in_a.doc, in_a.ref))) {
            a = in_a;
            b = in_b;
            index = 0;
        }
    }
}

bool vlk_equal(vlk_value a, vlk_value b)
{
    a.ref = vlk__resolve(a.doc, a.ref);
    b.ref = vlk__resolve(b.doc, b.ref);
    return a.ref && b.ref && trees_equal(a, b);
}
