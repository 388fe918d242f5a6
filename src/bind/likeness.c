#include "bind/likeness.h"

#include "hash/hash.h"

enum {
    /* An object that the program built may be deeper than the stack allows. */
    DIGESTED_LEVELS = 12
};

static vlk_text bytes_to_digest(const vlk_view *view)
{
    switch (view->table->kind) {
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
        return (vlk_text){view->address, view->table->size};
    case VLK_TABLE_STRING:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
        return vlk__text(vlk__pointer_at(view->address));
    case VLK_TABLE_PREFAB:
        return vlk__text(vlk_prefab_path(vlk__pointer_at(view->address)));
    case VLK_TABLE_CHARS: {
        const char *end = memchr(view->address, '\0', view->table->size);
        return vlk__text_between(view->address, end ? end : view->address);
    }
    case VLK_TABLE_BLOB: {
        const vlk_blob *blob = view->address;
        return (vlk_text){(const char *)blob->data, blob->size};
    }
    case VLK_TABLE_CUSTOM:
        return (vlk_text){view->address, view->table->codec->equal ? 0 : view->table->size};
    default:
        return VLK_LITERAL("");
    }
}

static uint64_t digest_view(uint64_t digest, const vlk_view *view, int levels)
{
    if (!view->address || (view->field && !vlk_field_is_saved(view->field)))
        return digest;
    digest = vlk__hash(vlk__hash(digest, vlk__text(view->name)), bytes_to_digest(view));
    for (size_t i = 0, count = levels > 0 ? vlk_view_size(view) : 0; i < count; i++) {
        vlk_view member = vlk_view_at(view, i);
        digest = digest_view(digest, &member, levels - 1);
    }
    return digest;
}

uint64_t vlk__object_digest(const vlk_table *table, const void *object)
{
    vlk_view view = vlk_inspect(table, vlk__drop_const(object));
    return digest_view(0x243F6A8885A308D3U, &view, DIGESTED_LEVELS);
}

static bool is_text_kind(vlk_table_kind kind)
{
    return kind == VLK_TABLE_STRING || kind == VLK_TABLE_CHARS || kind == VLK_TABLE_REFERENCE ||
           kind == VLK_TABLE_ASSET;
}

/* A field that the file leaves out says something only if it has been given a value. In an instance
 * it says nothing, as the prefab may have been edited since the load. */
static vlk__likeness likeness_of_fields(const vlk__type_info *type, const char *object,
                                        const char *old, vlk_value written)
{
    vlk__likeness likeness = {0, 0, false, false};
    bool is_instance = type->prefab && vlk__pointer_at(old + type->prefab->offset);
    for (const vlk__field_info *field = type->fields; field < type->fields + type->saved_count;
         field++) {
        bool same = vlk_bind_equal(field->type->table, object + field->offset, old + field->offset);
        bool is_text = is_text_kind(field->type->kind);
        bool is_written = vlk_valid(vlk__pair_of_field(written, field));
        if (field == type->prefab)
            likeness.retyped = !same && is_instance && vlk__pointer_at(object + field->offset);
        else if (field == type->tag || (!is_written && (same || is_instance)))
            continue;
        else if (same)
            likeness.same += 1U + is_text;
        else if (is_written && (type->id ? field == type->id : is_text && !likeness.renamed))
            likeness.renamed = true;
        else
            likeness.different++;
    }
    return likeness;
}

vlk__likeness vlk__likeness_of(const vlk_binder *binder, const vlk__type_info *type,
                               const char *object, const char *old, vlk_value written)
{
    vlk__likeness nothing = {0, 0, false, false};
    if (type->kind == VLK_TABLE_POINTER) {
        object = vlk__pointer_at(object);
        old = vlk__pointer_at(old);
        type = type->item;
        if (!object || !old)
            return nothing;
        if (type->tag) {
            const char *name = vlk__dynamic_table(type->table, old)->name;
            nothing.retyped = strcmp(name, vlk__dynamic_table(type->table, object)->name) != 0;
            type = vlk__type_info_named(binder, vlk__text(name));
        }
    }
    if (nothing.retyped || !type)
        return nothing;
    if (type->kind == VLK_TABLE_UNION)
        nothing.retyped = vlk__bits_at(type->table, object) != vlk__bits_at(type->table, old);
    return type->kind == VLK_TABLE_STRUCT ? likeness_of_fields(type, object, old, written)
                                          : nothing;
}
