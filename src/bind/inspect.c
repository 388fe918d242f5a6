/* Getting, setting and removing by path. A change is made, checked by linking, and undone if that
 * fails. */
#include "base/memory.h"
#include "base/message.h"
#include "bind/link.h"
#include "bind/load.h"
#include "bind/save.h"
#include "bind/view.h"
#include "unicode/suggest.h"

typedef struct inspection {
    vlk__job job;
    vlk__plan *root_plan;
    void *root;
    const char *path;

    vlk_view holder; /* no table if the path is empty */
    vlk_view target; /* not followed; no table if only the last step leads nowhere */
    vlk__step step;  /* the last */
    size_t index;    /* of the target in the holder */
    const vlk_note *range;
} inspection;

static VLK_COLD void report_path(inspection *at)
{
    char hint[VLK_HINT_SIZE] = "";
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, at->step.key.data ? at->step.key : VLK_LITERAL(""));
    for (size_t i = 0; at->step.key.data && i < vlk_view_size(&at->holder); i++)
        vlk__suggest_offer(&suggestion, vlk__text(vlk__member_at(&at->holder, i).name));
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean %s?", vlk__snippet(suggestion.best).string);
    vlk__object_to(&at->job, VLK_NO_VALUE, VLK_BIND_UNKNOWN_PATH, hint, "the %s has nothing at %s",
                   at->root_plan->table->name, at->path);
}

static bool begin_inspection(inspection *at, vlk_binder *binder, const vlk_table *table,
                             const void *object, const char *path, vlk_log *log)
{
    *at = (inspection){.root = vlk__walkable(object), .path = path};
    at->root_plan = vlk__job_begin(&at->job, binder, table, object, log);
    if (!at->root_plan)
        return false;
    if (!path || !vlk__is_path(vlk__text(path))) {
        vlk__object_to(&at->job, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL, "\"%s\" is not a path",
                       path ? path : "NULL");
        return false;
    }
    at->target = (vlk_view){.table = table, .address = at->root};
    vlk__path_reader reader = vlk__read_path(vlk__text(path));
    for (vlk__step step; (step = vlk__next_step(&reader)).kind != VLK_STEP_END;) {
        if (!at->target.table) {
            report_path(at);
            return false;
        }
        at->holder = vlk__follow_view(at->target);
        at->step = step;
        at->index = vlk__member_index(&at->holder, step);
        at->target = vlk__member_at(&at->holder, at->index);
        if (at->target.field)
            at->range = vlk_field_note(at->target.field, VLK_NOTE_RANGE);
    }
    return true;
}

static bool holder_grows(const inspection *at)
{
    vlk_table_kind kind = at->holder.address ? at->holder.table->kind : VLK_TABLE_OPAQUE;
    return kind == VLK_TABLE_LIST || kind == VLK_TABLE_MAP || kind == VLK_TABLE_MIXED;
}

static bool relink_root(inspection *at)
{
    vlk__link(&at->job, at->root_plan, at->root, VLK_NO_VALUE, VLK_LINK_BIND);
    return at->job.errors == 0;
}

/* ---- Getting ---- */

static void write_target(inspection *at, vlk_value to)
{
    vlk_view view =
        at->target.table->kind == VLK_TABLE_POINTER ? at->target : vlk__follow_view(at->target);
    vlk__plan *plan = view.address ? vlk__plan_of(&at->job, view.table) : NULL;
    if (!view.address)
        vlk__save_string(to, NULL);
    else if (view.table->kind == VLK_TABLE_TAG)
        vlk__save_string(to, at->holder.table ? at->holder.table->name : NULL);
    else if (view.table->kind == VLK_TABLE_PREFAB)
        vlk__save_string(to, vlk_prefab_path(vlk__pointer_at(view.address)));
    else if (plan)
        vlk__save_object(&at->job, plan, view.address, to,
                         (vlk__saving){plan->initial, NULL, false, true});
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
    vlk_doc *doc = vlk_doc_new(&(vlk_options){.allocator = *at.job.allocator});
    if (doc)
        write_target(&at, vlk_root(doc));
    else
        vlk__job_lacks_memory(&at.job, VLK_NO_VALUE);
    if (at.job.errors == 0 && vlk__edits_hold(&at.job, doc) &&
        !vlk_write_value(vlk_root(doc), text,
                         &(vlk_write_options){.max_depth = binder->options.max_depth + 1}, &error))
        vlk__job_relay(&at.job, &error, path, "failed-edit");
    vlk_doc_free(doc);
    return vlk__job_finish(&at.job);
}

/* ---- Setting ---- */

/* Returns a new object, which may hold mistakes; or NULL. */
static void *load_new(inspection *at, vlk__plan *plan, vlk_value from)
{
    void *object = plan ? vlk__new_object(&at->job, plan, from) : NULL;
    if (object)
        vlk__load_object(&at->job, plan, object, from, (vlk__loading){at->range, false});
    return object;
}

static void replace_property_value(inspection *at, vlk_property *property, vlk_value from)
{
    void *value = NULL;
    if (property->type && !vlk_is_null(from))
        value = load_new(at, vlk__plan_of(&at->job, property->type), from);
    if (at->job.errors == 0) {
        vlk__swap_bytes(&property->value, &value, sizeof value);
        if (!relink_root(at))
            vlk__swap_bytes(&property->value, &value, sizeof value);
    }
    vlk__delete_object(at->job.allocator, property->type, value);
}

static void replace_target(inspection *at, vlk_value from)
{
    const vlk_table *table = at->target.table;
    vlk__plan *plan = vlk__plan_of(&at->job, table);
    void *value = load_new(at, plan, from);
    if (value && at->job.errors == 0) {
        /* Dragging a slider should not cost a walk through the whole scene. */
        bool is_plain = !plan->links && !plan->item && !plan->slots &&
                        !vlk_field_note(at->target.field, VLK_NOTE_ID);
        bool is_vector = plan->kind == VLK_TABLE_ARRAY && table->item()->kind == VLK_TABLE_SCALAR;
        vlk__swap_saved(table, at->target.address, value);
        if (!is_plain && !is_vector && !relink_root(at))
            vlk__swap_saved(table, at->target.address, value);
    }
    vlk__delete_object(at->job.allocator, table, value);
}

/* The key of the last step, without its escapes. */
static char *key_to_add(inspection *at)
{
    vlk_text key = at->step.key;
    if (at->step.kind == VLK_STEP_KEY)
        return vlk__job_string(&at->job, key, VLK_NO_VALUE);
    char *quoted = vlk__job_string(&at->job, (vlk_text){key.data - 1, key.size + 2}, VLK_NO_VALUE);
    vlk_doc *doc = quoted ? vlk__read_fragment(&at->job, quoted, at->path) : NULL;
    char *decoded = NULL;
    if (doc)
        vlk__load_string(&at->job, &decoded, vlk_root(doc));
    vlk_doc_free(doc);
    vlk__delete_string(at->job.allocator, quoted);
    return decoded;
}

/* Fills a zeroed element of the holder. */
static void load_element(inspection *at, const vlk__plan *holder, char *element, vlk_value from)
{
    char *key = holder->kind == VLK_TABLE_LIST ? NULL : key_to_add(at);
    if (holder->kind == VLK_TABLE_MIXED) {
        vlk__plan *type =
            key ? vlk__type_named(&at->job, holder->item, vlk__text(key), from) : NULL;
        vlk__put_pointer(element, load_new(at, type, from));
        vlk__delete_string(at->job.allocator, key);
        return;
    }
    if (key)
        vlk__put_pointer(element, key);
    element += holder->table->offset;
    vlk__fill_defaults(&at->job, holder->item, element, from);
    vlk__load_object(&at->job, holder->item, element, from, (vlk__loading){at->range, false});
}

/* The old items stay until the change holds, since references point into them. */
static void append_element(inspection *at, vlk_value from)
{
    const vlk__plan *holder = vlk__plan_of(&at->job, at->holder.table);
    if (!holder)
        return;
    vlk__run old = vlk__run_at(at->holder.address);
    vlk__run grown = {old.items, old.count + 1, old.capacity};
    if (grown.count > old.capacity) {
        grown.capacity = 2 * old.count + 1;
        grown.items = vlk__job_allocate(&at->job, grown.capacity, holder->stride, VLK_NO_VALUE);
        if (!grown.items)
            return;
        if (old.count > 0)
            memcpy(grown.items, old.items, old.count * holder->stride);
    }
    char *element = memset(grown.items + old.count * holder->stride, 0, holder->stride);
    load_element(at, holder, element, from);
    vlk__put_run(at->holder.address, grown);
    bool holds = at->job.errors == 0 && relink_root(at);
    if (!holds) {
        vlk__clear_element(at->job.allocator, holder->table, element);
        vlk__put_run(at->holder.address, old);
    }
    vlk__run spare = holds ? old : grown;
    if (grown.items != old.items)
        vlk__release(at->job.allocator, spare.items, spare.capacity * holder->stride);
}

static bool can_append(const inspection *at)
{
    if (!holder_grows(at))
        return false;
    if (at->holder.table->kind != VLK_TABLE_LIST)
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
    at.job.strict = true;
    vlk_doc *doc = vlk__read_fragment(&at.job, text ? text : "", path);
    if (doc && !at.target.address)
        append_element(&at, vlk_root(doc));
    else if (doc && at.target.table->kind == VLK_TABLE_PROPERTY)
        replace_property_value(&at, at.target.address, vlk_root(doc));
    else if (doc)
        replace_target(&at, vlk_root(doc));
    vlk_doc_free(doc);
    return vlk__job_finish(&at.job);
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
    if (!holder_grows(&at)) {
        vlk__object_to(&at.job, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                       "%s is not in a list or a map, and cannot be removed", path);
        return false;
    }
    size_t stride = vlk__stride_of(at.holder.table);
    char *removed = vlk__job_allocate(&at.job, 1, stride, VLK_NO_VALUE);
    if (!removed)
        return false;
    vlk__run run = vlk__run_at(at.holder.address);
    char *gap = run.items + at.index * stride;
    size_t after = (run.count - at.index - 1) * stride;
    memcpy(removed, gap, stride);
    memmove(gap, gap + stride, after);
    vlk__put_run(at.holder.address, (vlk__run){run.items, run.count - 1, run.capacity});
    if (relink_root(&at)) {
        vlk__clear_element(at.job.allocator, at.holder.table, removed);
    } else {
        memmove(gap + stride, gap, after);
        memcpy(gap, removed, stride);
        vlk__put_run(at.holder.address, run);
    }
    vlk__release(at.job.allocator, removed, stride);
    return at.job.errors == 0;
}
