/* Setting TrueValues, one at a time or a whole array of them. */
#include "tree/copied_headings.h"
#include "tree/edit.h"
#include "tree/manner.h"
#include "tree/typed.h"

static bool store_scalar(vlk_value value, vlk__scalar scalar)
{
    uint32_t id = vlk__promote_alone(value.doc, value.ref);
    return (id && vlk__replace_text(value.doc, id, scalar.kind, scalar.text)) ||
           vlk__edit_lacks_memory(value);
}

/* Spells a C value in the manner of the Value that is `replaced`, if not 0, or else in the
 * document's style. A printed number is never respelled, as a parsed one
 * would be in converting: it is in its shortest form already. */
static bool spell_value(vlk_value value, uint64_t replaced, vlk_type type, const void *from,
                        char room[VLK_NUMBER_ROOM], vlk__scalar *scalar)
{
    *scalar = (vlk__scalar){VLK_KIND_BARE, {room, vlk__print_value(type, from, room)}};
    if ((replaced && vlk__keep_manner(value.doc, replaced, scalar, room)) ||
        value.doc->style != VLK_STYLE_VARKOR)
        return true;
    if (room[scalar->text.size - 1] <= '9') {
        scalar->kind = VLK_KIND_SINGLE_QUOTED;
        return true;
    }
    char unused_digits[VLK_PLAIN_DIGITS_ROOM];
    const char *unsupported = vlk__convert_scalar(VLK_STYLE_VARKOR, scalar, unused_digits);
    return !unsupported || vlk__edit_breaks_style(value, unsupported);
}

static bool takes_values(vlk_value value, vlk_type type, const void *from, size_t count)
{
    return (vlk__type_size(type) && (from || count == 0)) ||
           vlk__edit_failed(value, VLK_ERROR_ARGUMENT, "the type or the C value is not valid");
}

static VLK_NOINLINE bool set_typed(vlk_value value, vlk_type type, const void *from)
{
    if (!vlk__edit_begin_as(&value, VLK_KIND_BARE))
        return false;
    if (vlk__kind_of(value.doc, value.ref) != VLK_KIND_FORMLESS &&
        vlk__reads_as(value.doc, value.ref, type, from))
        return true;
    char room[VLK_NUMBER_ROOM];
    vlk__scalar scalar;
    return spell_value(value, value.ref, type, from, room, &scalar) && store_scalar(value, scalar);
}

/* The item, if it is a new Value in a standard document without a journal: one that takes any
 * TrueValue as it is. */
VLK_INLINE vlk__item *blank_item(vlk_value value)
{
    vlk__item *item = vlk__open_item(value.doc, value.ref);
    bool is_blank = item && item->kind == VLK_KIND_FORMLESS && !item->as.open.list &&
                    value.doc->style == VLK_STYLE_STANDARD && !value.doc->journal;
    return VLK_LIKELY(is_blank) ? item : NULL;
}

static VLK_NOINLINE bool fill_with_long_number(vlk_doc *doc, vlk__item *blank, vlk_text printed)
{
    return vlk__put_text(doc, blank, VLK_KIND_BARE, printed);
}

/* `printed` is in a buffer of VLK_NUMBER_ROOM. */
VLK_INLINE bool fill_blank(vlk_doc *doc, uint32_t id, vlk_text printed)
{
    vlk__item *blank = vlk__item_at(doc, id);
    if (VLK_UNLIKELY(printed.size > VLK_SMALL_TEXT))
        return fill_with_long_number(doc, blank, printed);
    blank->kind = VLK_KIND_BARE;
    blank->storage = VLK_ITEM_SMALL;
    memcpy(&blank->as.small_text, printed.data, sizeof blank->as.small_text);
    blank->as.small_text.size = (uint8_t)printed.size;
    return true;
}

VLK_INLINE bool set_printed(vlk_value blank, const char room[VLK_NUMBER_ROOM], size_t size)
{
    return fill_blank(blank.doc, (uint32_t)blank.ref, (vlk_text){room, size}) ||
           vlk__edit_lacks_memory(blank);
}

bool vlk_set(vlk_value value, vlk_type type, const void *from)
{
    return takes_values(value, type, from, 1) && set_typed(value, type, from);
}

bool vlk_set_int(vlk_value value, int64_t number)
{
    char room[VLK_NUMBER_ROOM];
    return blank_item(value) ? set_printed(value, room, vlk__print_int64(number, room))
                             : set_typed(value, VLK_INT64, &(int64_t){number});
}

bool vlk_set_uint(vlk_value value, uint64_t number)
{
    char room[VLK_NUMBER_ROOM];
    return blank_item(value) ? set_printed(value, room, vlk__print_uint64(number, room))
                             : set_typed(value, VLK_UINT64, &(uint64_t){number});
}

bool vlk_set_float(vlk_value value, float number)
{
    char room[VLK_NUMBER_ROOM];
    return blank_item(value) ? set_printed(value, room, vlk__print_float(number, room))
                             : set_typed(value, VLK_FLOAT, &(float){number});
}

bool vlk_set_double(vlk_value value, double number)
{
    char room[VLK_NUMBER_ROOM];
    return blank_item(value) ? set_printed(value, room, vlk__print_double(number, room))
                             : set_typed(value, VLK_DOUBLE, &(double){number});
}

bool vlk_set_bool(vlk_value value, bool truth)
{
    vlk__item *blank = blank_item(value);
    return blank ? vlk__put_text(value.doc, blank, VLK_KIND_BARE,
                                 truth ? VLK_LITERAL("true") : VLK_LITERAL("false"))
                 : set_typed(value, VLK_BOOL, &(bool){truth});
}

static bool store_converted(vlk_value value, vlk__scalar scalar)
{
    char digits[VLK_PLAIN_DIGITS_ROOM];
    const char *unsupported = vlk__convert_scalar(value.doc->style, &scalar, digits);
    return unsupported ? vlk__edit_breaks_style(value, unsupported) : store_scalar(value, scalar);
}

static VLK_NOINLINE bool replace_text(vlk_value value, vlk_text text)
{
    if (!text.data && text.size == 0)
        text = VLK_LITERAL("");
    if (!vlk__edit_begin_as(&value, VLK_KIND_BARE) || !vlk__edit_takes_text(value, text, "string"))
        return false;
    if (vlk__kind_of(value.doc, value.ref) != VLK_KIND_FORMLESS &&
        vlk__text_equal(vlk__text_of(value.doc, value.ref), text) &&
        !vlk__is_null(value.doc, value.ref))
        return true;
    char room[VLK_NUMBER_ROOM];
    vlk__scalar scalar = {VLK_KIND_DOUBLE_QUOTED, text};
    return vlk__keep_manner(value.doc, value.ref, &scalar, room) ? store_scalar(value, scalar)
                                                                 : store_converted(value, scalar);
}

bool vlk_set_text(vlk_value value, vlk_text text)
{
    vlk_doc *doc = value.doc;
    vlk__item *blank = blank_item(value);
    if (!blank || !text.data || text.size >= VLK_LARGEST_SIZE ||
        !doc->scanner->is_utf8(text.data, text.size))
        return replace_text(value, text);
    return vlk__put_text(doc, blank, VLK_KIND_DOUBLE_QUOTED, text) || vlk__edit_lacks_memory(value);
}

bool vlk_set_string(vlk_value value, const char *string)
{
    if (!string)
        return vlk__edit_failed(value, VLK_ERROR_ARGUMENT, "the string is NULL");
    return vlk_set_text(value, vlk__text(string));
}

bool vlk_set_null(vlk_value value)
{
    vlk__item *blank = blank_item(value);
    if (blank)
        return vlk__put_text(value.doc, blank, VLK_KIND_BARE, VLK_LITERAL("null"));
    return vlk__edit_begin_as(&value, VLK_KIND_BARE) &&
           (vlk__is_null(value.doc, value.ref) ||
            store_converted(value, (vlk__scalar){VLK_KIND_BARE, VLK_LITERAL("null")}));
}

/* ---- Arrays ---- */

/* New elements wait in a chain of items that are in no list, so that a failure part of the way
 * through changes nothing. `parent` links the chain, and `place` is the index each is meant for. */
typedef struct staged_elements {
    uint32_t first, last;
    size_t count;
} staged_elements;

static bool stage_element(vlk_value array, staged_elements *staged, size_t index, vlk_type type,
                          const void *from)
{
    vlk_doc *doc = array.doc;
    char room[VLK_NUMBER_ROOM];
    vlk__scalar scalar;
    uint64_t replaced = index < vlk__count(doc, array.ref) ? vlk__child(doc, array.ref, index) : 0;
    if (!spell_value(array, replaced, type, from, room, &scalar))
        return false;
    if (!vlk__reserve_items(doc, 1))
        return vlk__edit_lacks_memory(array);
    uint32_t id = vlk__take_item(doc);
    vlk__item_at(doc, id)->place = (uint32_t)index;
    *(staged->last ? &vlk__item_at(doc, staged->last)->parent : &staged->first) = id;
    staged->last = id;
    staged->count++;
    return vlk__put_text(doc, vlk__item_at(doc, id), scalar.kind, scalar.text) ||
           vlk__edit_lacks_memory(array);
}

static bool stage_changes(vlk_value array, staged_elements *staged, vlk_type type, const char *from,
                          size_t count)
{
    size_t old_count = vlk__count(array.doc, array.ref);
    size_t size = vlk__type_size(type);
    for (size_t i = 0; i < count; i++, from += size) {
        if (i < old_count) {
            vlk_value element = {array.doc, vlk__child(array.doc, array.ref, i)};
            if (!vlk__edit_begin_as(&element, VLK_KIND_BARE))
                return false;
            if (vlk__reads_as(array.doc, element.ref, type, from))
                continue;
        }
        if (!stage_element(array, staged, i, type, from))
            return false;
    }
    return true;
}

/* Opens the array, with room for `count`, as the last step that can fail. */
static uint32_t open_elements(vlk_value array, size_t count)
{
    uint32_t open = vlk__promote_open(array.doc, array.ref);
    if (!open ||
        !vlk__list_reserve(array.doc, vlk__item_at(array.doc, open), VLK_KIND_VALUES, count) ||
        !vlk__hand_on_headings(array.doc, open, count, vlk_size(array)))
        return vlk__edit_lacks_memory(array);
    vlk__give_form(array.doc, open, VLK_KIND_VALUES);
    return open;
}

/* An array that keeps its size need not be opened, which matters for a large one in a .vlkb file.
 */
static uint32_t promote_changed_elements(vlk_value array, staged_elements staged)
{
    vlk_doc *doc = array.doc;
    uint32_t id = vlk__promote_alone(doc, array.ref);
    for (uint32_t at = staged.first; id && at; at = vlk__item_at(doc, at)->parent) {
        uint64_t element = vlk__child(doc, vlk__item_ref(doc, id), vlk__item_at(doc, at)->place);
        id = vlk__promote_alone(doc, element) ? id : 0;
    }
    return id ? id : vlk__edit_lacks_memory(array);
}

/* Nothing has to be staged for a new Value: a failure just leaves it new again. */
static bool fill_blank_array(vlk_value array, vlk__item *blank, vlk_type type, const char *from,
                             size_t count)
{
    vlk_doc *doc = array.doc;
    if (!vlk__reserve_items(doc, count) || !vlk__list_reserve(doc, blank, VLK_KIND_VALUES, count))
        return vlk__edit_lacks_memory(array);
    size_t size = vlk__type_size(type);
    blank->kind = VLK_KIND_VALUES;
    for (uint32_t i = 0; i < count; i++, from += size) {
        char room[VLK_NUMBER_ROOM];
        vlk_text text = {room, vlk__print_value(type, from, room)};
        uint32_t id = (uint32_t)vlk__take_item_in(doc, (uint32_t)array.ref, i, NULL);
        blank->as.open.list->ids[blank->as.open.count++] = id;
        if (!fill_blank(doc, id, text)) {
            vlk__clear_item(doc, (uint32_t)array.ref);
            return vlk__edit_lacks_memory(array);
        }
    }
    return true;
}

bool vlk_set_array(vlk_value array, vlk_type type, const void *from, size_t count)
{
    if (!vlk__edit_begin_as(&array, VLK_KIND_VALUES) || !takes_values(array, type, from, count))
        return false;
    vlk_doc *doc = array.doc;
    vlk__item *blank = blank_item(array);
    if (blank)
        return fill_blank_array(array, blank, type, from, count);
    staged_elements staged = {0};
    bool ready = stage_changes(array, &staged, type, from, count);
    if (ready && !staged.first)
        return vlk_resize(array, count);

    size_t old_count = vlk__count(doc, array.ref);
    /* One change for the form, and one that vlk_resize asks for again. */
    size_t changes = 2 + staged.count + (old_count > count ? old_count - count : 0);
    uint32_t open = 0;
    if (ready && (vlk__reserve_changes(doc, changes) || vlk__edit_lacks_memory(array)))
        open = old_count == count ? promote_changed_elements(array, staged)
                                  : open_elements(array, count);
    for (uint32_t id = staged.first, next = 0; id; id = next) {
        next = vlk__item_at(doc, id)->parent;
        size_t index = vlk__item_at(doc, id)->place;
        if (!open)
            vlk__destroy_item(doc, id);
        else if (index < old_count)
            vlk__replace_contents(doc, (uint32_t)vlk__child(doc, vlk__item_ref(doc, open), index),
                                  id);
        else
            vlk__insert_item(doc, open, index, id);
    }
    return open && (old_count <= count || vlk_resize(array, count));
}
