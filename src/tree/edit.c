/* Edits to the shape of the tree. Each gets all the memory it needs before it changes anything. */
#include "tree/edit.h"

#include "base/message.h"
#include "tree/copied_headings.h"
#include "tree/path.h"
#include "tree/style.h"

#include <stdarg.h>

static const vlk_text no_key = {NULL, 0};

bool vlk__edit_failed(vlk_value value, vlk_code code, const char *format, ...)
{
    if (!value.doc || value.doc->failure.code != VLK_OK)
        return false;
    char reason[VLK_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return vlk__fail_at(&value.doc->failure, value, code, reason);
}

bool vlk__edit_lacks_memory(vlk_value value)
{
    return vlk__edit_failed(value, VLK_ERROR_MEMORY, "out of memory");
}

bool vlk__edit_breaks_style(vlk_value value, const char *unsupported)
{
    return vlk__edit_failed(value, VLK_ERROR_STYLE, "the Varkor style cannot hold %s", unsupported);
}

bool vlk__edit_takes_text(vlk_value value, vlk_text text, const char *what)
{
    if (!text.data)
        return vlk__edit_failed(value, VLK_ERROR_ARGUMENT, "the %s is NULL", what);
    if (text.size >= VLK_LARGEST_SIZE)
        return vlk__edit_failed(value, VLK_ERROR_TOO_LARGE, "the %s is 2 GiB or more", what);
    return value.doc->scanner->is_utf8(text.data, text.size) ||
           vlk__edit_failed(value, VLK_ERROR_ENCODING, "the %s is not valid UTF-8: %s", what,
                            vlk__snippet(text).string);
}

void vlk_doc_set_style(vlk_doc *doc, vlk_style style)
{
    if (!doc || style == doc->style || (style != VLK_STYLE_STANDARD && style != VLK_STYLE_VARKOR))
        return;
    vlk__announce_change(doc);
    doc->style = style;
}

static vlk_text optional_key(const char *key)
{
    return key ? vlk__text(key) : no_key;
}

static bool takes_key(vlk_value pairs, vlk_text key)
{
    if (vlk__is_simple_key(key))
        return true;
    if (!vlk__edit_takes_text(pairs, key, "key"))
        return false;
    const char *unsupported = vlk__key_style_error(pairs.doc->style, key);
    return !unsupported || vlk__edit_breaks_style(pairs, unsupported);
}

static bool lacks_key(vlk_value pairs, vlk_text key)
{
    return !vlk__find(pairs.doc, pairs.ref, key) ||
           vlk__edit_failed(pairs, VLK_ERROR_DUPLICATE_KEY, "has a Pair with key :%s: already",
                            vlk__snippet(key).string);
}

static bool takes_index(vlk_value container, size_t index, size_t last)
{
    return index <= last || vlk__edit_failed(container, VLK_ERROR_MISSING,
                                             "has no place [%zu]; the last is [%zu]", index, last);
}

static vlk__kind container_kind(vlk_text key)
{
    return key.data ? VLK_KIND_PAIRS : VLK_KIND_VALUES;
}

/* ---- Adding ---- */

uint32_t vlk__add_child(vlk_doc *doc, uint64_t container, size_t index, vlk_text key)
{
    uint32_t open = vlk__promote_open(doc, container);
    vlk__item_extras *extras = key.data ? vlk__new_extras(doc, key) : NULL;
    vlk__item *parent = open ? vlk__item_at(doc, open) : NULL;
    vlk__kind kind = container_kind(key);
    if (!parent || (key.data && !extras) || !vlk__reserve_items(doc, 1) ||
        !vlk__reserve_changes(doc, 2) ||
        !vlk__list_reserve(doc, parent, kind, parent->as.open.count + (size_t)1)) {
        vlk__free_extras(doc, extras);
        return 0;
    }
    uint32_t id = vlk__take_item(doc);
    vlk__item_at(doc, id)->extras = extras;
    vlk__item_at(doc, id)->keyed = extras != NULL;
    vlk__give_form(doc, open, kind);
    vlk__insert_item(doc, open, index, id);
    return id;
}

static vlk_value added_value(vlk_value container, size_t index, vlk_text key)
{
    uint32_t id = vlk__add_child(container.doc, container.ref, index, key);
    if (!id)
        vlk__edit_lacks_memory(container);
    return (vlk_value){container.doc, id ? vlk__item_ref(container.doc, id) : 0};
}

/* Whether a child can be added to the end of an item with nothing else to do: there is no journal,
 * and the item is open and has this kind or none. */
VLK_INLINE bool can_append_quickly(const vlk_doc *doc, const vlk__item *open, vlk__kind kind)
{
    return VLK_LIKELY(open && !doc->journal &&
                      (open->kind == kind || open->kind == VLK_KIND_FORMLESS));
}

/* Whether neither its list nor the document's items need more memory for that. */
VLK_INLINE bool has_room_at_end(vlk_doc *doc, vlk__item *open)
{
    vlk__list *list = open->as.open.list;
    if (!list) {
        list = vlk__pool_cut(&doc->pool);
        if (!list)
            return false;
        *list = (vlk__list){.capacity = VLK_SMALLEST_LIST};
        open->as.open.list = list;
    }
    return list->first + open->as.open.count < list->capacity &&
           (doc->free_count > 0 || doc->item_count % VLK_PAGE_ITEMS != 0);
}

/* A Pair is not yet in the key index after this. */
VLK_INLINE vlk_value append_quickly(vlk_value container, vlk__item *open, vlk__item_extras *extras)
{
    vlk__list *list = open->as.open.list;
    uint32_t place = list->first + open->as.open.count++;
    open->kind = extras ? VLK_KIND_PAIRS : VLK_KIND_VALUES;
    uint64_t ref = vlk__take_item_in(container.doc, (uint32_t)container.ref, place, extras);
    list->ids[place] = (uint32_t)ref;
    return (vlk_value){container.doc, ref};
}

/* For an item without that room. The key is simple and new, or its data is NULL. */
static VLK_NOINLINE vlk_value grow_and_append(vlk_value container, vlk__item *open, vlk_text key)
{
    vlk_doc *doc = container.doc;
    vlk__item_extras *extras = key.data ? vlk__make_extras(doc, key, false) : NULL;
    if ((key.data && !extras) || !vlk__reserve_items(doc, 1) ||
        !vlk__list_reserve(doc, open, container_kind(key), open->as.open.count + (size_t)1)) {
        vlk__free_extras(doc, extras);
        return (vlk_value){doc, vlk__edit_lacks_memory(container)};
    }
    vlk_value added = append_quickly(container, open, extras);
    if (extras)
        vlk__index_child(doc, open->as.open.list, (uint32_t)added.ref);
    return added;
}

static VLK_NOINLINE vlk_value find_or_add_pair(vlk_value pairs, vlk_text key)
{
    if (!vlk__edit_begin_as(&pairs, VLK_KIND_PAIRS))
        return (vlk_value){pairs.doc, 0};
    uint64_t found = key.data ? vlk__find(pairs.doc, pairs.ref, key) : 0;
    if (found || !takes_key(pairs, key))
        return (vlk_value){pairs.doc, found};
    return added_value(pairs, vlk__count(pairs.doc, pairs.ref), key);
}

/* A quick filter for a small list, by each key's size, first byte and last byte. `key` is not
 * empty. */
VLK_INLINE bool may_have_key(const vlk_doc *doc, const vlk__item *open, vlk_text key)
{
    for (uint32_t i = 0; i < open->as.open.count; i++) {
        const vlk__item_extras *extras = vlk__item_at(doc, vlk__item_child(open, i))->extras;
        if (VLK_UNLIKELY(!extras || !extras->has_key ||
                         (extras->key_size == key.size && extras->key[0] == key.data[0] &&
                          extras->key[key.size - 1] == key.data[key.size - 1])))
            return true;
    }
    return false;
}

/* For a simple key, and an item that can_append_quickly and has a key index. */
static VLK_NOINLINE vlk_value find_or_append_indexed(vlk_value pairs, vlk__item *open, vlk_text key)
{
    vlk_doc *doc = pairs.doc;
    vlk__vacant_slot slot;
    uint32_t found = vlk__find_key_or_slot(doc, open->as.open.list, key, &slot);
    if (found)
        return (vlk_value){doc, vlk__item_ref(doc, found)};
    if (!has_room_at_end(doc, open))
        return grow_and_append(pairs, open, key);
    vlk__item_extras *extras = vlk__make_extras(doc, key, false);
    if (!extras)
        return (vlk_value){doc, vlk__edit_lacks_memory(pairs)};
    vlk_value added = append_quickly(pairs, open, extras);
    vlk__fill_vacant_slot(open->as.open.list, &slot, (uint32_t)added.ref, extras);
    return added;
}

vlk_value vlk_pair_text(vlk_value pairs, vlk_text key)
{
    vlk_doc *doc = pairs.doc;
    vlk__item *open = vlk__open_item(doc, pairs.ref);
    if (!can_append_quickly(doc, open, VLK_KIND_PAIRS) || !key.data || !vlk__is_simple_key(key))
        return find_or_add_pair(pairs, key);
    const vlk__list *list = open->as.open.list;
    if (list && list->slot_count > 0)
        return find_or_append_indexed(pairs, open, key);
    uint32_t found = list && may_have_key(doc, open, key) ? vlk__list_find(doc, open, key) : 0;
    if (found)
        return (vlk_value){doc, vlk__item_ref(doc, found)};
    if (VLK_UNLIKELY(!has_room_at_end(doc, open)))
        return grow_and_append(pairs, open, key);
    vlk__item_extras *extras = vlk__make_extras(doc, key, false);
    return extras ? append_quickly(pairs, open, extras)
                  : (vlk_value){doc, vlk__edit_lacks_memory(pairs)};
}

vlk_value vlk_pair(vlk_value pairs, const char *key)
{
    return vlk_pair_text(pairs, optional_key(key));
}

static VLK_NOINLINE vlk_value add_element(vlk_value array)
{
    if (!vlk__edit_begin_as(&array, VLK_KIND_VALUES))
        return (vlk_value){array.doc, 0};
    return added_value(array, vlk__count(array.doc, array.ref), no_key);
}

vlk_value vlk_push(vlk_value array)
{
    vlk__item *open = vlk__open_item(array.doc, array.ref);
    if (!can_append_quickly(array.doc, open, VLK_KIND_VALUES))
        return add_element(array);
    return VLK_LIKELY(has_room_at_end(array.doc, open)) ? append_quickly(array, open, NULL)
                                                        : grow_and_append(array, open, no_key);
}

vlk_value vlk_insert(vlk_value container, size_t index, const char *key)
{
    vlk_text text = optional_key(key);
    if (!vlk__edit_begin_as(&container, container_kind(text)) ||
        !takes_index(container, index, vlk__count(container.doc, container.ref)) ||
        (key && !(takes_key(container, text) && lacks_key(container, text))))
        return (vlk_value){container.doc, 0};
    return added_value(container, index, text);
}

/* ---- Sizing ---- */

static bool resize_array(vlk_doc *doc, uint64_t array, size_t count)
{
    /* What was read stays as it is: a {} reads as an empty array already, and keeps its spelling.
     */
    if ((vlk__as_parsed(doc, array) || vlk__image_source(doc, array)) &&
        vlk__count(doc, array) == count)
        return true;
    uint32_t open = count <= VLK_LONGEST_LIST ? vlk__promote_open(doc, array) : 0;
    if (!open)
        return false;
    vlk__item *item = vlk__item_at(doc, open);
    size_t old_count = item->as.open.count;
    if (!vlk__reserve_changes(doc,
                              1 + (count > old_count ? count - old_count : old_count - count)) ||
        (count > old_count && !(vlk__reserve_items(doc, count - old_count) &&
                                vlk__list_reserve(doc, item, VLK_KIND_VALUES, count))) ||
        !vlk__hand_on_headings(doc, open, count, old_count))
        return false;
    vlk__give_form(doc, open, VLK_KIND_VALUES);
    while (item->as.open.count > count)
        vlk__remove_item(doc, vlk__item_child(item, item->as.open.count - 1));
    while (item->as.open.count < count)
        vlk__insert_item(doc, open, item->as.open.count, vlk__take_item(doc));
    return true;
}

bool vlk_resize(vlk_value array, size_t count)
{
    return vlk__edit_begin_as(&array, VLK_KIND_VALUES) &&
           (resize_array(array.doc, array.ref, count) || vlk__edit_lacks_memory(array));
}

/* Fills a new item depth first, through the parent links, as there may be any number of levels. */
static bool build_shape(vlk_doc *doc, uint32_t top, size_t dimensions, const size_t *sizes)
{
    size_t depth = 0;
    for (uint32_t at = top;;) {
        if (!resize_array(doc, vlk__item_ref(doc, at), sizes[depth]))
            return false;
        size_t next = 0;
        while (depth + 1 == dimensions || next == sizes[depth]) {
            if (depth == 0)
                return true;
            next = vlk__item_index(doc, vlk__item_at(doc, at)) + (size_t)1;
            at = vlk__item_at(doc, at)->parent;
            depth--;
        }
        at = vlk__item_child(vlk__item_at(doc, at), next);
        depth++;
    }
}

static bool shape_fits(size_t dimensions, const size_t *sizes)
{
    size_t total = 1;
    for (size_t i = 0; i < dimensions && total > 0; i++) {
        if (sizes[i] > INT32_MAX / total)
            return false;
        total *= sizes[i];
    }
    return true;
}

bool vlk_shape(vlk_value value, size_t dimensions, const size_t *sizes)
{
    if (!vlk__edit_begin_as(&value, VLK_KIND_VALUES))
        return false;
    vlk_doc *doc = value.doc;
    if (dimensions == 0 || !sizes)
        return vlk__edit_failed(value, VLK_ERROR_ARGUMENT, "a shape needs at least one size");
    if (vlk__count(doc, value.ref) > 0)
        return vlk__edit_failed(value, VLK_ERROR_FORM, "has elements, so reset it to shape it");
    if (!shape_fits(dimensions, sizes))
        return vlk__edit_failed(value, VLK_ERROR_TOO_LARGE, "the shape has too many elements");
    uint32_t id = vlk__promote_alone(doc, value.ref);
    uint32_t shape = id && vlk__reserve_items(doc, 1) ? vlk__take_item(doc) : 0;
    vlk__doc_journal *journal = vlk__suspend_journal(doc);
    bool is_built = shape && build_shape(doc, shape, dimensions, sizes);
    vlk__resume_journal(doc, journal);
    if (!is_built || !vlk__reserve_changes(doc, 1)) {
        vlk__destroy_item(doc, shape);
        return vlk__edit_lacks_memory(value);
    }
    vlk__replace_contents(doc, id, shape);
    return true;
}

/* ---- Removing ---- */

bool vlk_remove(vlk_value value)
{
    if (!vlk__edit_begin(&value))
        return false;
    if (value.ref == value.doc->root)
        return vlk__edit_failed(value, VLK_ERROR_ARGUMENT, "the root can be reset, not removed");
    uint32_t id = vlk__promote(value.doc, value.ref);
    if (!id || !vlk__reserve_changes(value.doc, 1) || !vlk__hand_on_heading(value.doc, id))
        return vlk__edit_lacks_memory(value);
    vlk__remove_item(value.doc, id);
    return true;
}

bool vlk_pop(vlk_value container)
{
    if (!vlk__edit_begin(&container))
        return false;
    if (vlk_form_of(container) == VLK_TRUE_VALUE)
        return vlk__edit_failed(container, VLK_ERROR_FORM, "is a TrueValue, with nothing to pop");
    size_t count = vlk_size(container);
    if (count == 0)
        return vlk__edit_failed(container, VLK_ERROR_MISSING, "is empty, with nothing to pop");
    return vlk_remove(vlk_at(container, count - 1));
}

/* Removes a Pair and the later ones with its key. With several, the Pairs that stay are swapped to
 * the front first, since each removal from the middle would move the rest. */
static bool remove_same_keys(vlk_doc *doc, uint32_t first)
{
    const vlk__item *item = vlk__item_at(doc, first);
    const vlk__item *open = vlk__item_at(doc, item->parent);
    vlk_text key = vlk__item_key(doc, first);
    size_t kept = vlk__item_index(doc, item) + (size_t)1;
    size_t end =
        open->as.open.list->slot_count == 0 || item->has_duplicate ? open->as.open.count : kept;
    if (!vlk__reserve_changes(doc, 1 + end - kept))
        return false;
    for (size_t i = kept - 1; doc->has_trivia && i < end; i++)
        if (vlk__keys_equal(vlk__item_key(doc, vlk__item_child(open, i)), key) &&
            !vlk__hand_on_heading(doc, vlk__item_child(open, i)))
            return false;
    for (size_t i = kept; i < end; i++)
        if (!vlk__keys_equal(vlk__item_key(doc, vlk__item_child(open, i)), key))
            vlk__swap_items(doc, vlk__item_child(open, i), vlk__item_child(open, kept++));
    while (end > kept)
        vlk__remove_item(doc, vlk__item_child(open, --end));
    vlk__remove_item(doc, first);
    return true;
}

bool vlk_remove_key(vlk_value pairs, const char *key)
{
    if (!vlk__edit_begin_as(&pairs, VLK_KIND_PAIRS))
        return false;
    vlk_value first = vlk_find(pairs, key);
    if (!first.ref)
        return false;
    uint32_t id = vlk__promote(pairs.doc, first.ref);
    return (id && remove_same_keys(pairs.doc, id)) || vlk__edit_lacks_memory(pairs);
}

bool vlk_reset(vlk_value value)
{
    if (!vlk__edit_begin(&value))
        return false;
    uint32_t id = vlk__promote_alone(value.doc, value.ref);
    if (!id || !vlk__reserve_changes(value.doc, 1))
        return vlk__edit_lacks_memory(value);
    vlk__replace_contents(value.doc, id, 0);
    return true;
}

/* ---- Renaming and moving ---- */

bool vlk_rename(vlk_value value, const char *key)
{
    if (!vlk__edit_begin(&value))
        return false;
    vlk_doc *doc = value.doc;
    if (!vlk__is_keyed(doc, value.ref))
        return vlk__edit_failed(value, VLK_ERROR_FORM, "is not a Pair, so it cannot be renamed");
    vlk_text text = optional_key(key);
    if (key && vlk__text_equal(text, vlk__key_of(doc, value.ref)))
        return true;
    vlk_value pairs = vlk_parent(value);
    if (!takes_key(pairs, text) || !lacks_key(pairs, text))
        return false;
    uint32_t id = vlk__promote(doc, value.ref);
    return (id && vlk__rename_item(doc, id, text)) || vlk__edit_lacks_memory(value);
}

static bool item_encloses(const vlk_doc *doc, uint32_t outer, uint32_t inner)
{
    while (inner && inner != outer)
        inner = vlk__item_at(doc, inner)->parent;
    return inner != 0;
}

/* `key` is the one the Value will have; `renames` says that it differs from the one it has. */
static bool move_checked(vlk_value value, vlk_value container, size_t index, vlk_text key,
                         bool renames)
{
    vlk_doc *doc = value.doc;
    uint32_t id = vlk__promote(doc, value.ref);
    uint32_t open = id ? vlk__promote_open(doc, container.ref) : 0;
    if (!open)
        return vlk__edit_lacks_memory(value);
    if (item_encloses(doc, id, open))
        return vlk__edit_failed(value, VLK_ERROR_ARGUMENT, "a Value cannot move into itself");
    vlk__item *parent = vlk__item_at(doc, open);
    vlk__item_extras *extras = renames ? vlk__new_extras(doc, key) : NULL;
    vlk__item *item = vlk__item_at(doc, id);
    bool keeps_place = item->parent == open && vlk__item_index(doc, item) == index;
    /* Leaving its place is the one step that can be seen, so it comes last. */
    if ((renames && !(extras && vlk__record_extras(doc, id))) || !vlk__reserve_changes(doc, 2) ||
        !vlk__list_reserve(doc, parent, container_kind(key), parent->as.open.count + (size_t)1) ||
        !(keeps_place || vlk__leave_place(doc, id))) {
        vlk__free_extras(doc, extras);
        return vlk__edit_lacks_memory(value);
    }
    vlk__give_form(doc, open, container_kind(key));
    vlk__move_item(doc, id, open, index, extras);
    return true;
}

bool vlk_move(vlk_value value, vlk_value container, size_t index, const char *key)
{
    if (!vlk__edit_begin(&value))
        return false;
    vlk_doc *doc = value.doc;
    if (container.doc != doc)
        return vlk__edit_failed(value, VLK_ERROR_ARGUMENT,
                                "a Value moves only within its document; copy it to another");
    vlk_text old_key = vlk__is_keyed(doc, value.ref) ? vlk__key_of(doc, value.ref) : no_key;
    vlk_text text = optional_key(key);
    if (!key && vlk_form_of(container) != VLK_VALUE_ARRAY)
        text = old_key;
    if (!vlk__edit_begin_as(&container, container_kind(text)))
        return false;
    bool renames = key && !(old_key.data && vlk__text_equal(text, old_key));
    bool stays = vlk__parent(doc, value.ref) == container.ref;
    if (!takes_index(container, index, vlk__count(doc, container.ref) - stays) ||
        (renames && !takes_key(container, text)) ||
        (text.data && (renames || !stays) && !lacks_key(container, text)))
        return false;
    return move_checked(value, container, index, text, renames);
}
