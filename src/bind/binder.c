/* The binder, and the public calls on whole objects. */
#include "base/memory.h"
#include "bind/link.h"
#include "bind/registry.h"

#define VLK_DEFAULT_MAX_EXPANSION ((size_t)256 << 20)

vlk_binder *vlk_binder_new(const vlk_binder_options *options)
{
    vlk_binder_options settings = options ? *options : (vlk_binder_options){0};
    settings.version_key = settings.version_key ? settings.version_key : "Version";
    if (settings.max_expansion == 0)
        settings.max_expansion = VLK_DEFAULT_MAX_EXPANSION;
    if (settings.max_depth == 0)
        settings.max_depth = VLK_BIND_DEFAULT_MAX_DEPTH;
    vlk_binder *binder = vlk__allocate(&settings.allocator, sizeof *binder);
    if (!binder)
        return NULL;
    *binder = (vlk_binder){.options = settings, .registered = {.allocator = settings.allocator}};

    vlk_log silence = {0};
    vlk__bind_context context = vlk__make_bind_context(binder, &silence);
    for (int type = VLK_BOOL; type <= VLK_DOUBLE; type++)
        vlk__register_table(&context, vlk_scalar_table((vlk_type)type), false);
    vlk__register_table(&context, VLK_TABLE(vlk_string), false);
    vlk__register_table(&context, VLK_TABLE(vlk_blob), false);
    if (vlk__bind_finish(&context))
        return binder;
    vlk_binder_free(binder);
    return NULL;
}

void vlk_binder_free(vlk_binder *binder)
{
    if (!binder)
        return;
    vlk_allocator allocator = binder->options.allocator;
    vlk_bind_forget_prefabs(binder);
    vlk__free_types_after(binder, NULL);
    vlk__map_free(&binder->types, &allocator);
    vlk_buffer_free(&binder->registered);
    vlk__release(&allocator, binder, sizeof *binder);
}

void vlk_bind_forget_prefabs(vlk_binder *binder)
{
    if (binder)
        vlk__forget_prefabs(&binder->options.allocator, &binder->prefabs);
}

const vlk_binder_options *vlk_binder_settings(const vlk_binder *binder)
{
    return binder ? &binder->options : NULL;
}

/* ---- Objects ---- */

bool vlk_bind_init(vlk_binder *binder, const vlk_table *table, void *object, vlk_log *log)
{
    vlk__bind_context context;
    vlk__type_info *type = vlk__bind_begin(&context, binder, table, object, log);
    if (type && type->managed)
        vlk__reset_to_defaults(&context, type, object, VLK_NO_VALUE);
    else if (type)
        vlk__fill_defaults(&context, type, object, VLK_NO_VALUE);
    if (type && context.errors > 0)
        vlk__clear_object(context.allocator, table, object);
    if (context.errors > 0 && table && object && !vlk__is_managed(table))
        memset(object, 0, table->size);
    return context.errors == 0;
}

void vlk_bind_release(const vlk_allocator *allocator, const vlk_table *table, void *object)
{
    if (table && object)
        vlk__clear_object(allocator ? allocator : &(vlk_allocator){NULL, NULL}, table, object);
}

void vlk_bind_free(const vlk_binder *binder, const vlk_table *table, void *object)
{
    if (binder)
        vlk_bind_release(&binder->options.allocator, table, object);
}

bool vlk_bind_copy(vlk_binder *binder, const vlk_table *table, void *to, const void *from,
                   vlk_log *log)
{
    vlk__bind_context context;
    vlk__type_info *type = vlk__bind_begin(&context, binder, table, from ? to : NULL, log);
    void *copy = type ? vlk__bind_duplicate(&context, table, from) : NULL;
    if (!copy)
        return false;
    if (context.errors == 0) {
        vlk__swap_objects(table, to, copy);
        vlk__link(&context, type, to, VLK_NO_VALUE, VLK_LINK_BIND_COPY);
        if (context.errors > 0)
            vlk__swap_objects(table, to, copy);
    }
    vlk__delete_object(context.allocator, table, copy);
    return context.errors == 0;
}

bool vlk_bind_link(vlk_binder *binder, const vlk_table *table, void *object, vlk_log *log)
{
    vlk__bind_context context;
    vlk__type_info *type = vlk__bind_begin(&context, binder, table, object, log);
    if (type)
        vlk__link(&context, type, object, VLK_NO_VALUE, VLK_LINK_BIND);
    return context.errors == 0;
}

/* ---- Properties ---- */

static vlk_property_entry *entry_for_property(vlk__bind_context *context,
                                              vlk_properties *properties, const char *name)
{
    for (size_t i = 0; i < properties->count; i++)
        if (strcmp(properties->items[i].key, name) == 0)
            return &properties->items[i];
    const size_t stride = sizeof *properties->items;
    if (properties->count == properties->capacity) {
        size_t capacity = 2 * properties->capacity + 4;
        void *items = vlk__reallocate(context->allocator, properties->items,
                                      properties->capacity * stride, capacity * stride);
        if (!items) {
            vlk__bind_out_of_memory(context, VLK_NO_VALUE);
            return NULL;
        }
        properties->items = items;
        properties->capacity = capacity;
    }
    vlk_property_entry *entry = &properties->items[properties->count];
    *entry =
        (vlk_property_entry){.key = vlk__bind_copy_string(context, vlk__text(name), VLK_NO_VALUE)};
    properties->count += entry->key != NULL;
    return entry->key ? entry : NULL;
}

bool vlk_bind_add_property(vlk_binder *binder, vlk_properties *properties, const char *name,
                           const char *label, const vlk_table *type, const void *value,
                           vlk_log *log)
{
    vlk__bind_context context;
    if (!vlk__bind_begin(&context, binder, type, name ? properties : NULL, log) || !name)
        return false;
    if (vlk_bind_find_type(binder, type->name) != type &&
        !vlk__register_table(&context, type, true))
        return false;
    const vlk_table *table = vlk_builtin_table(VLK_TABLE_PROPERTY);
    vlk_property given = {vlk__drop_const(label), type, vlk__drop_const(value)};
    vlk_property property = {0};
    vlk__bind_copy_object(&context, table, &property, &given, VLK_NO_VALUE);
    vlk_property_entry *entry =
        context.errors == 0 ? entry_for_property(&context, properties, name) : NULL;
    if (entry)
        vlk__swap_bytes(&entry->value, &property, sizeof property);
    vlk__clear_object(context.allocator, table, &property);
    return context.errors == 0;
}
