/* The inspector: finding a member of an object by its path, and getting it as text. */
#include "bind/inspect.h"

#include "base/message.h"
#include "bind/save.h"
#include "unicode/suggest.h"

enum {
    MAX_SUGGESTED_KEYS = 512
};

static VLK_COLD void report_path(vlk__inspection *at)
{
    char hint[VLK_HINT_SIZE] = "";
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, at->step.key.data ? at->step.key : VLK_LITERAL(""));
    size_t count = at->step.key.data ? vlk_view_size(&at->container) : 0;
    /* An iterated map takes quadratic time to list by index. */
    if (count > MAX_SUGGESTED_KEYS && vlk__is_iterated(at->container.table))
        count = MAX_SUGGESTED_KEYS;
    for (size_t i = 0; i < count; i++)
        vlk__suggest_offer(&suggestion, vlk__text(vlk__member_at(&at->container, i).name));
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean %s?", vlk__snippet(suggestion.best).string);
    vlk__bind_report(&at->context, VLK_NO_VALUE, VLK_BIND_UNKNOWN_PATH, hint,
                     "the %s has nothing at %s", at->root_type->table->name, at->path);
}

bool vlk__expect_target(vlk__inspection *at)
{
    if (!at->target.table)
        report_path(at);
    return at->target.table != NULL;
}

bool vlk__begin_inspection(vlk__inspection *at, vlk_binder *binder, const vlk_table *table,
                           const void *object, vlk_log *log)
{
    *at = (vlk__inspection){.root = vlk__drop_const(object), .path = ""};
    at->target = (vlk_view){.table = table, .address = at->root};
    at->root_type = vlk__bind_begin(&at->context, binder, table, object, log);
    if (at->root_type)
        at->trail.allocator = *at->context.allocator;
    return at->root_type != NULL;
}

bool vlk__finish_inspection(vlk__inspection *at)
{
    vlk_buffer_free(&at->trail);
    return at->root_type && vlk__bind_finish(&at->context);
}

static void stand_at_level(vlk__inspection *at, vlk__path_level level)
{
    at->container = level.container;
    at->index = level.index;
    at->target = vlk__member_at(&at->container, at->index);
    if (at->target.field)
        at->range = vlk_field_note(at->target.field, VLK_NOTE_RANGE);
}

bool vlk__enter_member(vlk__inspection *at, size_t index)
{
    vlk__path_level level = {vlk__follow_view(at->target), index};
    if (!vlk__buffer_append(&at->trail, &level, sizeof level)) {
        vlk__bind_out_of_memory(&at->context, VLK_NO_VALUE);
        return false;
    }
    stand_at_level(at, level);
    return true;
}

void vlk__leave_member(vlk__inspection *at)
{
    at->trail.size -= sizeof(vlk__path_level);
    if (at->trail.size > 0) {
        stand_at_level(at, vlk__trail_of(at)[vlk__trail_size(at) - 1]);
    } else {
        at->container = (vlk_view){0};
        at->target = (vlk_view){.table = at->root_type->table, .address = at->root};
    }
}

vlk_view vlk__id_of_target(const vlk__inspection *at)
{
    vlk_view object = vlk__follow_view(at->target);
    const vlk_field *id = object.address ? vlk__id_field(object.table) : NULL;
    return id ? (vlk_view){.table = vlk_field_type(id),
                           .address = (char *)object.address + id->offset}
              : (vlk_view){0};
}

bool vlk__follow_path(vlk__inspection *at, const char *path)
{
    at->path = path;
    if (!path || !vlk__is_path(vlk__text(path))) {
        vlk__bind_report(&at->context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, NULL,
                         "\"%s\" is not a path", path ? path : "NULL");
        return false;
    }
    vlk__path_reader reader = vlk__read_path(vlk__text(path));
    for (vlk__step step; (step = vlk__next_step(&reader)).kind != VLK_STEP_END;) {
        vlk_view container = vlk__follow_view(at->target);
        if (!vlk__expect_target(at) || !vlk__enter_member(at, vlk__member_index(&container, step)))
            return false;
        at->step = step;
    }
    return true;
}

/* ---- Getting ---- */

static void write_target(vlk__inspection *at, vlk_value to)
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
    vlk__inspection at;
    if (!vlk__begin_inspection(&at, binder, table, object, log) || !vlk__follow_path(&at, path) ||
        !vlk__expect_target(&at))
        return vlk__finish_inspection(&at);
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
    return vlk__finish_inspection(&at);
}
