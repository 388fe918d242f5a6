/* Turning what the program asks of the inspector into an edit. Nothing here changes the object. */
#include "bind/inspect.h"
#include "bind/load.h"

void vlk__free_edit(const vlk_allocator *allocator, vlk__member_edit *edit)
{
    vlk__delete_object(allocator, edit->held_table, edit->held);
    vlk__delete_string(allocator, edit->key);
}

static bool refuse_edit(vlk__inspection *at, const char *reason)
{
    vlk__bind_report(&at->context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL, "%s %s", at->path,
                     reason);
    return false;
}

static vlk_table_kind kind_of_container(const vlk__inspection *at)
{
    return at->container.address ? at->container.table->kind : VLK_TABLE_OPAQUE;
}

static bool container_can_grow(const vlk__inspection *at)
{
    vlk_table_kind kind = kind_of_container(at);
    return kind == VLK_TABLE_LIST || kind == VLK_TABLE_MAP || kind == VLK_TABLE_MIXED;
}

static void *hold_blank(vlk__inspection *at, vlk__member_edit *edit, const vlk_table *table)
{
    edit->held_table = table;
    edit->held = vlk__new_blank(at->context.allocator, table);
    if (!edit->held)
        vlk__bind_out_of_memory(&at->context, VLK_NO_VALUE);
    return edit->held;
}

/* ---- New values ---- */

/* Text to load, or else an object to copy. */
typedef struct edit_value {
    vlk_value from;
    const void *object;
} edit_value;

/* `object` has its defaults. */
static void fill_from_value(vlk__inspection *at, vlk__type_info *type, void *object,
                            const edit_value *value)
{
    if (value->object)
        vlk__bind_copy_object(&at->context, type->table, object, value->object, VLK_NO_VALUE);
    else
        vlk__load_object(&at->context, type, object, value->from,
                         (vlk__load_state){at->range, false});
}

/* Returns a new object, which may hold mistakes; or NULL. */
static void *new_from_value(vlk__inspection *at, const vlk_table *table, const edit_value *value)
{
    vlk__type_info *type = vlk__type_info_of(&at->context, table);
    void *object = type ? vlk__new_object(&at->context, type, value->from) : NULL;
    if (object)
        fill_from_value(at, type, object, value);
    return object;
}

static void prepare_set(vlk__inspection *at, const edit_value *value, vlk__member_edit *edit)
{
    const vlk_table *table = edit->table = edit->held_table = at->target.table;
    if (table->kind != VLK_TABLE_PROPERTY || value->object) {
        if (vlk__unknown_field(table))
            at->context.unknown_name = vlk__text(vlk__name_in_file(table, at->target.address));
        edit->held = new_from_value(at, table, value);
        return;
    }
    const vlk_property *old = at->target.address;
    vlk_property *property = edit->held =
        vlk__bind_duplicate(&at->context, table, &(vlk_property){old->label, old->type, NULL});
    if (property && old->type && !vlk_is_null(value->from))
        property->value = new_from_value(at, old->type, value);
}

/* The key of the last step, without its escapes. */
static char *key_of_last_step(vlk__inspection *at)
{
    vlk_text key = at->step.key;
    if (at->step.kind == VLK_STEP_KEY)
        return vlk__bind_copy_string(&at->context, key, VLK_NO_VALUE);
    char *quoted =
        vlk__bind_copy_string(&at->context, (vlk_text){key.data - 1, key.size + 2}, VLK_NO_VALUE);
    vlk_doc *doc = quoted ? vlk__read_fragment(&at->context, quoted, at->path) : NULL;
    char *decoded = NULL;
    if (doc)
        vlk__load_string(&at->context, VLK_TABLE(vlk_string), &decoded, vlk_root(doc));
    vlk_doc_free(doc);
    vlk__delete_string(at->context.allocator, quoted);
    return decoded;
}

/* Holds an empty container with room for one element. */
static bool hold_container(vlk__inspection *at, vlk__member_edit *edit)
{
    if (hold_blank(at, edit, edit->table) &&
        !vlk__reserve_elements(at->context.allocator, edit->table, edit->held, 1))
        vlk__bind_out_of_memory(&at->context, VLK_NO_VALUE);
    return at->context.errors == 0;
}

static void prepare_insert(vlk__inspection *at, const edit_value *value, vlk__member_edit *edit)
{
    vlk__type_info *type = vlk__type_info_of(&at->context, edit->table);
    edit->key = vlk__has_keys(edit->table) ? key_of_last_step(at) : NULL;
    if (!type || at->context.errors > 0)
        return;
    vlk__type_info *item = type->item;
    if (vlk__is_iterated(edit->table)) {
        edit->held_table = item->table;
        edit->held = new_from_value(at, item->table, value);
        return;
    }
    if (!hold_container(at, edit))
        return;
    char *object = NULL;
    if (edit->key) {
        object = vlk__start_entry(&at->context, type, edit->held, vlk__text(edit->key), value->from,
                                  &item);
    } else {
        object = vlk__append_elements(edit->table, edit->held, 1);
        vlk__apply_defaults(&at->context, item, object, value->from);
    }
    if (object)
        fill_from_value(at, item, object, value);
}

static void prepare_remove(vlk__inspection *at, vlk__member_edit *edit)
{
    char room[VLK_KEY_ROOM];
    if (vlk__is_iterated(edit->table)) {
        hold_blank(at, edit, vlk_table_item(edit->table));
        edit->key = vlk__bind_copy_string(
            &at->context, vlk__text(vlk_view_key(&at->container, at->index, room)), VLK_NO_VALUE);
    } else if (hold_container(at, edit)) {
        vlk__append_elements(edit->table, edit->held, 1);
    }
}

/* ---- Iterated lists ---- */

static bool is_in_iterated_list(const vlk__inspection *at)
{
    return kind_of_container(at) == VLK_TABLE_LIST && vlk__is_iterated(at->container.table);
}

/* Such a list only grows at its end, so any edit of its elements sets it to an edited copy. */
static void prepare_whole_list(vlk__inspection *at, const edit_value *value, vlk__member_edit *edit)
{
    vlk__bind_context *context = &at->context;
    const vlk__type_info *type = vlk__type_info_of(context, edit->table);
    if (!type || !hold_blank(at, edit, edit->table))
        return;
    const vlk_table *item = type->item->table;
    vlk__vector old = vlk__open_elements(context, type, at->container.address);
    size_t count = old.count + (edit->kind == VLK_EDIT_INSERT) - (edit->kind == VLK_EDIT_REMOVE);
    size_t place = edit->kind == VLK_EDIT_MOVE ? edit->index : at->index;
    for (size_t i = 0, next = 0; i < count && context->errors == 0; i++) {
        next += next == at->index && edit->kind != VLK_EDIT_INSERT;
        void *element = NULL;
        if (i != place || edit->kind == VLK_EDIT_REMOVE)
            element = vlk__bind_duplicate(context, item, vlk__nth_item(type, old, next++));
        else if (edit->kind == VLK_EDIT_MOVE)
            element = vlk__bind_duplicate(context, item, at->target.address);
        else
            element = new_from_value(at, item, value);
        if (context->errors == 0)
            vlk__add_to_set(context, edit->table, edit->held, element, VLK_NO_VALUE);
        vlk__delete_object(context->allocator, item, element);
    }
    vlk__close_elements(context, type, old);
    edit->kind = VLK_EDIT_SET;
    vlk__leave_member(at);
}

/* ---- Any edit ---- */

static bool can_insert(const vlk__inspection *at)
{
    if (!container_can_grow(at))
        return false;
    if (kind_of_container(at) != VLK_TABLE_LIST)
        return at->step.kind != VLK_STEP_INDEX;
    return at->step.kind == VLK_STEP_INDEX && at->step.index == at->index;
}

static bool is_inside_set(const vlk__inspection *at)
{
    for (size_t i = 0; i + 1 < vlk__trail_size(at); i++)
        if (vlk__operations(vlk__trail_of(at)[i].container.table)->sorted)
            return true;
    return false;
}

static bool can_rename(const vlk__inspection *at)
{
    if (kind_of_container(at) != VLK_TABLE_LIST)
        return kind_of_container(at) == VLK_TABLE_MAP;
    vlk_view id = vlk__id_of_target(at);
    return id.address && id.table->kind == VLK_TABLE_STRING &&
           !vlk__holds_null(id.table, id.address) && !vlk__operations(at->container.table)->sorted;
}

static bool check_edit(vlk__inspection *at, vlk__member_edit *edit)
{
    if (edit->kind == VLK_EDIT_SET && !at->target.address)
        edit->kind = VLK_EDIT_INSERT;
    if (edit->kind == VLK_EDIT_INSERT && !can_insert(at)) {
        at->target.table = at->target.address ? at->target.table : NULL;
        return vlk__expect_target(at) && refuse_edit(at, "is no place for a new element or entry");
    }
    if (edit->kind != VLK_EDIT_INSERT && !vlk__expect_target(at))
        return false;
    if (is_inside_set(at))
        return refuse_edit(at, "is part of an element of a set, which can only be set as a whole");
    if (edit->kind == VLK_EDIT_RENAME && !can_rename(at))
        return refuse_edit(at, "has no key in a map or text id in a list, and cannot be renamed");
    if (edit->kind == VLK_EDIT_REMOVE && !container_can_grow(at))
        return refuse_edit(at, "is not in a list or a map, and cannot be removed");
    if (edit->kind != VLK_EDIT_MOVE)
        return true;
    if (!container_can_grow(at) || vlk__operations(at->container.table)->sorted ||
        vlk__operations(at->container.table)->find)
        return refuse_edit(at,
                           "is not in a list or a map whose order is free, and cannot be moved");
    return edit->index < vlk_view_size(&at->container) ||
           refuse_edit(at, "cannot be moved past the end");
}

static bool prepare_checked_edit(vlk__inspection *at, const edit_value *value,
                                 vlk__member_edit *edit)
{
    edit->table = at->container.table;
    if (is_in_iterated_list(at) && edit->kind != VLK_EDIT_RENAME)
        prepare_whole_list(at, value, edit);
    else if (edit->kind == VLK_EDIT_SET)
        prepare_set(at, value, edit);
    else if (edit->kind == VLK_EDIT_INSERT)
        prepare_insert(at, value, edit);
    else if (edit->kind == VLK_EDIT_REMOVE)
        prepare_remove(at, edit);
    return at->context.errors == 0;
}

bool vlk__prepare_edit(vlk__inspection *at, vlk__edit_kind kind, const char *text, size_t index,
                       vlk__member_edit *edit)
{
    *edit = (vlk__member_edit){.kind = kind, .index = index};
    if (!check_edit(at, edit))
        return false;
    at->context.strict = true;
    vlk_doc *doc = NULL;
    if (kind == VLK_EDIT_RENAME && !text)
        return refuse_edit(at, "cannot be renamed to NULL");
    if (kind == VLK_EDIT_RENAME)
        edit->key = vlk__bind_copy_string(&at->context, vlk__text(text), VLK_NO_VALUE);
    else if (kind == VLK_EDIT_SET || kind == VLK_EDIT_INSERT)
        doc = vlk__read_fragment(&at->context, text ? text : "", at->path);
    if (doc && at->file)
        doc->path = at->file;
    if (at->context.errors == 0)
        prepare_checked_edit(at, &(edit_value){.from = vlk_root(doc)}, edit);
    vlk_doc_free(doc);
    return at->context.errors == 0;
}

bool vlk__prepare_copy(vlk__inspection *at, const void *value, vlk__member_edit *edit)
{
    *edit = (vlk__member_edit){.kind = VLK_EDIT_SET};
    return check_edit(at, edit) && prepare_checked_edit(at, &(edit_value){.object = value}, edit);
}
