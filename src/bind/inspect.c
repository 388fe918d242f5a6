/* The inspector: getting, setting and removing by path. A change is made, checked by linking, and
 * undone if that fails. */
#include "base/memory.h"
#include "base/message.h"
#include "bind/link.h"
#include "bind/load.h"
#include "bind/save.h"
#include "bind/view.h"
#include "unicode/suggest.h"

typedef struct inspection {
    vlk__bind_context context;
    vlk__type_info *root_type;
    void *root;
    const char *path;

    vlk_view container; /* no table if the path is empty */
    vlk_view target;    /* not followed; no table if only the last step leads nowhere */
    vlk__step step;     /* the last */
    size_t index;       /* of the target in the container */
    const vlk_note *range;
} inspection;

static VLK_COLD void report_path(inspection *at)
{
    char hint[VLK_HINT_SIZE] = "";
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, at->step.key.data ? at->step.key : VLK_LITERAL(""));
    for (size_t i = 0; at->step.key.data && i < vlk_view_size(&at->container); i++)
        vlk__suggest_offer(&suggestion, vlk__text(vlk__member_at(&at->container, i).name));
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean %s?", vlk__snippet(suggestion.best).string);
    vlk__bind_report(&at->context, VLK_NO_VALUE, VLK_BIND_UNKNOWN_PATH, hint,
                     "the %s has nothing at %s", at->root_type->table->name, at->path);
}

static bool begin_inspection(inspection *at, vlk_binder *binder, const vlk_table *table,
                             const void *object, const char *path, vlk_log *log)
{
    *at = (inspection){.root = vlk__drop_const(object), .path = path};
    at->root_type = vlk__bind_begin(&at->context, binder, table, object, log);
    if (!at->root_type)
        return false;
    if (!path || !vlk__is_path(vlk__text(path))) {
        vlk__bind_report(&at->context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                         "\"%s\" is not a path", path ? path : "NULL");
        return false;
    }
    at->target = (vlk_view){.table = table, .address = at->root};
    vlk__path_reader reader = vlk__read_path(vlk__text(path));
    for (vlk__step step; (step = vlk__next_step(&reader)).kind != VLK_STEP_END;) {
        if (!at->target.table) {
            report_path(at);
            return false;
        }
        at->container = vlk__follow_view(at->target);
        at->step = step;
        at->index = vlk__member_index(&at->container, step);
        at->target = vlk__member_at(&at->container, at->index);
        if (at->target.field)
            at->range = vlk_field_note(at->target.field, VLK_NOTE_RANGE);
    }
    return true;
}

static bool container_can_grow(const inspection *at)
{
    vlk_table_kind kind = at->container.address ? at->container.table->kind : VLK_TABLE_OPAQUE;
    return kind == VLK_TABLE_LIST || kind == VLK_TABLE_MAP || kind == VLK_TABLE_MIXED;
}

static bool relink_root(inspection *at)
{
    vlk__link(&at->context, at->root_type, at->root, VLK_NO_VALUE, VLK_LINK_BIND);
    return at->context.errors == 0;
}

/* ---- Getting ---- */

static void write_target(inspection *at, vlk_value to)
{
    vlk_view view =
        at->target.table->kind == VLK_TABLE_POINTER ? at->target : vlk__follow_view(at->target);
    vlk__type_info *type = view.address ? vlk__type_info_of(&at->context, view.table) : NULL;
    if (!view.address)
        vlk__save_string(to, NULL);
    else if (view.table->kind == VLK_TABLE_TAG)
        vlk__save_string(to, at->container.table ? at->container.table->name : NULL);
    else if (view.table->kind == VLK_TABLE_PREFAB)
        vlk__save_string(to, vlk_prefab_path(vlk__pointer_at(view.address)));
    else if (type)
        vlk__save_object(&at->context, type, view.address, to,
                         (vlk__save_state){type->defaults, NULL, false, true});
}

bool vlk_bind_get(vlk_binder *binder, const vlk_table *table, const void *object, const char *path,
                  vlk_buffer *text, vlk_log *log)
{
    inspection at;
    if (!begin_inspection(&at, binder, table, object, path, log))
        return false;
    if (!at.target.table) {
        report_path(&at);
        return false;
    }
    vlk_error error;
    vlk_doc *doc = vlk_doc_new(&(vlk_options){.allocator = *at.context.allocator});
    if (doc)
        write_target(&at, vlk_root(doc));
    else
        vlk__bind_out_of_memory(&at.context, VLK_NO_VALUE);
    if (at.context.errors == 0 && vlk__check_edits(&at.context, doc) &&
        !vlk_write_value(vlk_root(doc), text,
                         &(vlk_write_options){.max_depth = binder->options.max_depth + 1}, &error))
        vlk__bind_forward(&at.context, &error, path, "failed-edit");
    vlk_doc_free(doc);
    return vlk__bind_finish(&at.context);
}

/* ---- Setting ---- */

/* Returns a new object, which may hold mistakes; or NULL. */
static void *load_new(inspection *at, vlk__type_info *type, vlk_value from)
{
    void *object = type ? vlk__new_object(&at->context, type, from) : NULL;
    if (object)
        vlk__load_object(&at->context, type, object, from, (vlk__load_state){at->range, false});
    return object;
}

static void replace_property_value(inspection *at, vlk_property *property, vlk_value from)
{
    void *value = NULL;
    if (property->type && !vlk_is_null(from))
        value = load_new(at, vlk__type_info_of(&at->context, property->type), from);
    if (at->context.errors == 0) {
        vlk__swap_bytes(&property->value, &value, sizeof value);
        if (!relink_root(at))
            vlk__swap_bytes(&property->value, &value, sizeof value);
    }
    vlk__delete_object(at->context.allocator, property->type, value);
}

static void replace_target(inspection *at, vlk_value from)
{
    const vlk_table *table = at->target.table;
    vlk__type_info *type = vlk__type_info_of(&at->context, table);
    void *value = load_new(at, type, from);
    if (value && at->context.errors == 0) {
        /* Dragging a slider should not cost a walk through the whole scene. */
        bool is_plain = !type->links && !type->item && !type->fields &&
                        !vlk_field_note(at->target.field, VLK_NOTE_ID);
        bool is_vector = type->kind == VLK_TABLE_ARRAY && table->item()->kind == VLK_TABLE_SCALAR;
        vlk__swap_saved(table, at->target.address, value);
        if (!is_plain && !is_vector && !relink_root(at))
            vlk__swap_saved(table, at->target.address, value);
    }
    vlk__delete_object(at->context.allocator, table, value);
}

/* The key of the last step, without its escapes. */
static char *key_of_last_step(inspection *at)
{
    vlk_text key = at->step.key;
    if (at->step.kind == VLK_STEP_KEY)
        return vlk__bind_copy_string(&at->context, key, VLK_NO_VALUE);
    char *quoted =
        vlk__bind_copy_string(&at->context, (vlk_text){key.data - 1, key.size + 2}, VLK_NO_VALUE);
    vlk_doc *doc = quoted ? vlk__read_fragment(&at->context, quoted, at->path) : NULL;
    char *decoded = NULL;
    if (doc)
        vlk__load_string(&at->context, &decoded, vlk_root(doc));
    vlk_doc_free(doc);
    vlk__delete_string(at->context.allocator, quoted);
    return decoded;
}

/* Fills a zeroed element of the container. */
static void load_element(inspection *at, const vlk__type_info *container, char *element,
                         vlk_value from)
{
    char *key = container->kind == VLK_TABLE_LIST ? NULL : key_of_last_step(at);
    if (container->kind == VLK_TABLE_MIXED) {
        vlk__type_info *derived =
            key ? vlk__type_named(&at->context, container->item, vlk__text(key), from) : NULL;
        vlk__put_pointer(element, load_new(at, derived, from));
        vlk__delete_string(at->context.allocator, key);
        return;
    }
    if (key)
        vlk__put_pointer(element, key);
    element += container->table->offset;
    vlk__fill_defaults(&at->context, container->item, element, from);
    vlk__load_object(&at->context, container->item, element, from,
                     (vlk__load_state){at->range, false});
}

/* The old block is kept until the change is accepted, since references point into it. */
static void append_element(inspection *at, vlk_value from)
{
    const vlk__type_info *container = vlk__type_info_of(&at->context, at->container.table);
    if (!container)
        return;
    vlk__vector old = vlk__vector_at(at->container.address);
    vlk__vector grown = {old.items, old.count + 1, old.capacity};
    if (grown.count > old.capacity) {
        grown.capacity = 2 * old.count + 1;
        grown.items =
            vlk__bind_allocate_array(&at->context, grown.capacity, container->stride, VLK_NO_VALUE);
        if (!grown.items)
            return;
        if (old.count > 0)
            memcpy(grown.items, old.items, old.count * container->stride);
    }
    char *element = memset(grown.items + old.count * container->stride, 0, container->stride);
    load_element(at, container, element, from);
    vlk__put_vector(at->container.address, grown);
    bool accepted = at->context.errors == 0 && relink_root(at);
    if (!accepted) {
        vlk__clear_element(at->context.allocator, container->table, element);
        vlk__put_vector(at->container.address, old);
    }
    vlk__vector spare = accepted ? old : grown;
    if (grown.items != old.items)
        vlk__release(at->context.allocator, spare.items, spare.capacity * container->stride);
}

static bool can_append(const inspection *at)
{
    if (!container_can_grow(at))
        return false;
    if (at->container.table->kind != VLK_TABLE_LIST)
        return at->step.kind != VLK_STEP_INDEX;
    return at->step.kind == VLK_STEP_INDEX && at->step.index == at->index;
}

bool vlk_bind_set(vlk_binder *binder, const vlk_table *table, void *object, const char *path,
                  const char *text, vlk_log *log)
{
    inspection at;
    if (!begin_inspection(&at, binder, table, object, path, log))
        return false;
    if (!at.target.address && !can_append(&at)) {
        report_path(&at);
        return false;
    }
    at.context.strict = true;
    vlk_doc *doc = vlk__read_fragment(&at.context, text ? text : "", path);
    if (doc && !at.target.address)
        append_element(&at, vlk_root(doc));
    else if (doc && at.target.table->kind == VLK_TABLE_PROPERTY)
        replace_property_value(&at, at.target.address, vlk_root(doc));
    else if (doc)
        replace_target(&at, vlk_root(doc));
    vlk_doc_free(doc);
    return vlk__bind_finish(&at.context);
}

/* ---- Removing ---- */

bool vlk_bind_remove(vlk_binder *binder, const vlk_table *table, void *object, const char *path,
                     vlk_log *log)
{
    inspection at;
    if (!begin_inspection(&at, binder, table, object, path, log))
        return false;
    if (!at.target.table) {
        report_path(&at);
        return false;
    }
    if (!container_can_grow(&at)) {
        vlk__bind_report(&at.context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                         "%s is not in a list or a map, and cannot be removed", path);
        return false;
    }
    size_t stride = vlk__stride_of(at.container.table);
    char *removed = vlk__bind_allocate_array(&at.context, 1, stride, VLK_NO_VALUE);
    if (!removed)
        return false;
    vlk__vector vector = vlk__vector_at(at.container.address);
    char *gap = vector.items + at.index * stride;
    size_t after = (vector.count - at.index - 1) * stride;
    memcpy(removed, gap, stride);
    memmove(gap, gap + stride, after);
    vlk__put_vector(at.container.address,
                    (vlk__vector){vector.items, vector.count - 1, vector.capacity});
    if (relink_root(&at)) {
        vlk__clear_element(at.context.allocator, at.container.table, removed);
    } else {
        memmove(gap + stride, gap, after);
        memcpy(gap, removed, stride);
        vlk__put_vector(at.container.address, vector);
    }
    vlk__release(at.context.allocator, removed, stride);
    return at.context.errors == 0;
}
