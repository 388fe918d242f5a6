/* Linking: pointing references and parents at their targets. One walk gathers ids, references and
 * parents. Then the references are looked up, and the pointers are written only if all are found.
 *
 * Each instance is a scope of ids, identified by the address of its prefab field. The outermost
 * scope is identified by the address of the linker. */
#include "bind/link.h"

#include "base/memory.h"
#include "base/message.h"
#include "number/number.h"
#include "tree/source.h"
#include "unicode/suggest.h"

enum {
    /* Past this many ids, a suggestion for each of many errors would take quadratic time. */
    MAX_SUGGESTED_IDS = 512
};

/* An object with an id. Each scope also has one called ".", which is its root. */
typedef struct linked_id {
    const void *scope;
    const char *name; /* NULL for an integer, which is spelled in `digits` */
    char digits[VLK_ID_ROOM];
    void *object;
    const vlk_table *table;
    const void *leads_to; /* its own scope if it is an instance; for ".", the scope around */
    vlk_value at;
    bool inherited; /* from a prefab, so that other instances may have it too */
    bool ambiguous;
} linked_id;

/* A reference, or with no `name` a parent. */
typedef struct linked_pointer {
    const void *scope;
    const char *name;
    const vlk_table *wanted;
    void *place;
    void *target;
    vlk_value at;
} linked_pointer;

typedef struct linker {
    vlk__bind_context *context;
    vlk__link_mode mode;
    vlk_buffer ids, pointers;
    vlk__map by_name;
    const void *root_scope; /* that of the root, if it is an instance */
    size_t depth;
} linker;

/* Where the walk is. What came from a prefab or a default has no Value of its own, and is
 * reported at the nearest one around it. */
typedef struct link_site {
    const struct link_site *outer;
    const vlk_table *table; /* NULL unless this is a struct */
    char *object;
    const void *scope;
    vlk_value at;
    bool exact;
} link_site;

static void gather(linker *links, vlk__type_info *type, char *object, const link_site *outer,
                   vlk_value at);

static void keep_record(linker *links, vlk_buffer *records, const void *record, size_t size)
{
    if (!vlk__buffer_append(records, record, size))
        vlk__bind_out_of_memory(links->context, VLK_NO_VALUE);
}

static vlk_value own_value(const link_site *site)
{
    return site->exact ? site->at : VLK_NO_VALUE;
}

static vlk_value nearest_value(const link_site *outer, vlk_value at)
{
    return vlk_valid(at) ? at : outer->at;
}

static const void *scope_of(const vlk__type_info *type, const char *object)
{
    const char *field = type->prefab ? object + type->prefab->offset : NULL;
    return field && vlk__pointer_at(field) ? field : NULL;
}

/* ---- Gathering ---- */

/* Returns false if the id is NULL. */
static bool spell_id(linked_id *id, const vlk__field_info *field, const char *object)
{
    const char *name = vlk__spell_id(field->type->table, object + field->offset, id->digits);
    id->name = name == id->digits ? NULL : name;
    return name != NULL;
}

static VLK_NOINLINE void gather_own_ids(linker *links, const vlk__type_info *type,
                                        const link_site *site)
{
    const void *inner = scope_of(type, site->object);
    vlk_prefab source = inner ? vlk__pointer_at(inner) : NULL;
    linked_id id = {.object = site->object, .table = type->table, .at = site->at};
    if (type->id && spell_id(&id, type->id, site->object)) {
        size_t offset = type->id->offset;
        id.scope = site->outer->scope;
        id.leads_to = inner;
        id.at = nearest_value(site, vlk__pair_of_field(own_value(site), type->id));
        id.inherited = source && vlk_bind_equal(type->id->type->table, site->object + offset,
                                                (char *)source->object + offset);
        keep_record(links, &links->ids, &id, sizeof id);
    }
    if (!inner)
        return;
    /* In its own scope, the instance also has the id that each of its prefabs gives it. */
    id.scope = id.leads_to = inner;
    id.inherited = true;
    for (; source && type->id;
         source = vlk__pointer_at((char *)source->object + type->prefab->offset))
        if (spell_id(&id, type->id, source->object))
            keep_record(links, &links->ids, &id, sizeof id);
    id.name = ".";
    id.leads_to = site->outer->scope;
    keep_record(links, &links->ids, &id, sizeof id);
}

static VLK_NOINLINE void gather_keys(linker *links, const vlk__type_info *map, const char *object,
                                     const link_site *outer, vlk_value at)
{
    vlk__vector vector = vlk__vector_at(object);
    for (size_t i = 0; i < vector.count; i++) {
        char *entry = vector.items + i * map->stride;
        vlk__type_info *type = map->item;
        linked_id id = {.scope = outer->scope,
                        .name = vlk__pointer_at(entry),
                        .object = entry + map->table->offset};
        id.at = nearest_value(outer, vlk_find(at, id.name));
        if (type->kind == VLK_TABLE_POINTER) {
            type = type->item;
            id.object = vlk__pointer_at(id.object);
        }
        if (!id.name || !id.object)
            continue;
        type = vlk__dynamic_type(links->context, type, id.object, id.at);
        if (!type)
            continue;
        id.table = type->table;
        id.leads_to = scope_of(type, id.object);
        keep_record(links, &links->ids, &id, sizeof id);
    }
}

static VLK_NOINLINE void gather_pointer(linker *links, const vlk_table *table, char *object,
                                        const link_site *outer, vlk_value at)
{
    linked_pointer pointer = {.scope = outer->scope,
                              .wanted = table->item(),
                              .place = object,
                              .at = nearest_value(outer, at)};
    if (table->kind == VLK_TABLE_REFERENCE) {
        pointer.name = vlk__pointer_at(object);
        pointer.place = object + offsetof(vlk__named_pointer, target);
    } else {
        const link_site *container = outer->outer;
        while (container && !vlk_table_is(container->table, pointer.wanted))
            container = container->outer;
        if (!container)
            return;
        pointer.target = container->object;
    }
    keep_record(links, &links->pointers, &pointer, sizeof pointer);
}

static void gather_fields(linker *links, const vlk__type_info *type, link_site *site)
{
    site->table = type->table;
    gather_own_ids(links, type, site);
    if (scope_of(type, site->object))
        site->scope = scope_of(type, site->object);
    for (size_t i = 0; i < type->field_count; i++) {
        const vlk__field_info *field = &type->fields[i];
        if (i < type->saved_count ? !field->type->links && !field->keys_are_ids
                                  : field->type->kind != VLK_TABLE_PARENT)
            continue;
        vlk_value at = vlk__pair_of_field(own_value(site), field);
        if (field->keys_are_ids)
            gather_keys(links, field->type, site->object + field->offset, site, at);
        gather(links, field->type, site->object + field->offset, site, at);
    }
}

static void gather_pointee(linker *links, vlk__type_info *declared, const void *place,
                           const link_site *outer, vlk_value at)
{
    char *object = vlk__pointer_at(place);
    vlk__type_info *type =
        object ? vlk__dynamic_type(links->context, declared, object, nearest_value(outer, at))
               : NULL;
    if (type)
        gather(links, type, object, outer, at);
}

static void gather_elements(linker *links, const vlk__type_info *type, const link_site *site)
{
    vlk__vector vector = vlk__elements_of(type->table, site->object);
    bool keyed = type->kind == VLK_TABLE_MAP || type->kind == VLK_TABLE_MIXED;
    for (size_t i = 0; i < vector.count; i++, vector.items += type->stride) {
        vlk_value at = keyed ? vlk_find(own_value(site), vlk__entry_key(type->table, vector.items))
                             : vlk_at(own_value(site), i);
        if (type->kind == VLK_TABLE_MIXED)
            gather_pointee(links, type->item, vector.items, site, at);
        else
            gather(links, type->item, vector.items + type->table->offset, site, at);
    }
}

static void gather_inside(linker *links, const vlk__type_info *type, link_site *site)
{
    if (type->kind == VLK_TABLE_STRUCT) {
        gather_fields(links, type, site);
    } else if (type->kind == VLK_TABLE_UNION) {
        const vlk_choice *choice = vlk__current_choice(type->table, site->object);
        if (choice)
            gather(links, type->fields[choice - type->table->choices].type,
                   site->object + choice->offset, site, vlk_find(own_value(site), choice->name));
    } else if (type->kind == VLK_TABLE_PROPERTY) {
        const vlk_property *property = (void *)site->object;
        vlk__type_info *value_type =
            property->type && property->value
                ? vlk__type_info_named(links->context->binder, vlk__text(property->type->name))
                : NULL;
        if (value_type)
            gather(links, value_type, property->value, site, vlk_find(own_value(site), "Value"));
    } else {
        gather_elements(links, type, site);
    }
}

static void gather(linker *links, vlk__type_info *type, char *object, const link_site *outer,
                   vlk_value at)
{
    if (!type->links || links->context->halted)
        return;
    if (type->kind == VLK_TABLE_REFERENCE || type->kind == VLK_TABLE_PARENT) {
        gather_pointer(links, type->table, object, outer, at);
    } else if (type->kind == VLK_TABLE_POINTER) {
        gather_pointee(links, type->item, object, outer, at);
    } else if (links->depth >= links->context->binder->options.max_depth) {
        vlk__bind_too_deep(links->context, nearest_value(outer, at));
    } else {
        link_site site = {outer,        NULL, object, outer->scope, nearest_value(outer, at),
                          vlk_valid(at)};
        links->depth++;
        gather_inside(links, type, &site);
        links->depth--;
    }
}

/* ---- Looking up ---- */

static vlk_text name_of_id(const linked_id *id)
{
    return vlk__text(id->name ? id->name : id->digits);
}

static VLK_COLD void report_second_id(linker *links, const linked_id *id, const linked_id *first)
{
    char hint[VLK_HINT_SIZE] = "";
    vlk__source source = vlk__source_of(first->at, false);
    uint32_t line = source.position.line;
    if (line > 0 && source.file && source.file != vlk__source_of(id->at, false).file)
        (void)snprintf(hint, sizeof hint, "the first is on line %lu of %s", (unsigned long)line,
                       vlk__snippet(vlk__text(source.file)).string);
    else if (line > 0)
        (void)snprintf(hint, sizeof hint, "the first is on line %lu", (unsigned long)line);
    vlk__bind_report(links->context, id->at, VLK_BIND_DUPLICATE_ID, hint, "%s the id \"%s\" again",
                     vlk_valid(id->at) ? "uses" : "an object uses",
                     vlk__snippet(name_of_id(id)).string);
}

static void index_ids(linker *links)
{
    linked_id *ids = (void *)links->ids.data;
    for (size_t i = 0; i < links->ids.size / sizeof *ids && !links->context->halted; i++) {
        linked_id *id = &ids[i];
        void **place =
            vlk__map_put(&links->by_name, links->context->allocator, id->scope, name_of_id(id));
        linked_id *first = place ? *place : NULL;
        if (!place)
            vlk__bind_out_of_memory(links->context, VLK_NO_VALUE);
        else if (first && first->object == id->object)
            continue;
        else if (first &&
                 (vlk__text_is(name_of_id(id), ".") || !(first->inherited || id->inherited)))
            report_second_id(links, id, first);
        else if (!first || !id->inherited)
            *place = id;
        else
            first->ambiguous = first->inherited;
    }
}

/* An integer id is found by any spelling of its number, such as 0x10 for 16. */
static const linked_id *id_named(const linker *links, const void *scope, vlk_text name)
{
    const linked_id *id = vlk__map_get(&links->by_name, scope, name);
    if (id)
        return id;
    char digits[VLK_NUMBER_ROOM];
    uint64_t magnitude = 0;
    int64_t negative = 0;
    size_t size = 0;
    if (vlk__read_uint64(name, &magnitude) == VLK_OK)
        size = vlk__print_uint64(magnitude, digits);
    else if (vlk__read_int64(name, &negative) == VLK_OK)
        size = vlk__print_int64(negative, digits);
    else
        return NULL;
    id = vlk__map_get(&links->by_name, scope, (vlk_text){digits, size});
    return id && !id->name ? id : NULL;
}

/* "door/hinge" is the id "hinge" in the instance "door". `*entered` is set once "door" is found. */
static const linked_id *id_below(const linker *links, const void *scope, vlk_text path,
                                 const linked_id **entered)
{
    for (size_t steps = 0; scope && steps <= links->context->binder->options.max_depth; steps++) {
        const linked_id *id = id_named(links, scope, path);
        const char *slash = memchr(path.data, '/', path.size);
        if (id || !slash)
            return id;
        id = id_named(links, scope, vlk__text_between(path.data, slash));
        if (!id || id->ambiguous)
            return id;
        *entered = id;
        scope = slash == path.data + 1 && *path.data == '.' ? scope : id->leads_to;
        path = vlk__text_between(slash + 1, path.data + path.size);
    }
    return NULL;
}

static const linked_id *id_for(const linker *links, const linked_pointer *pointer,
                               const linked_id **entered)
{
    bool from_top = pointer->name[0] == '/';
    vlk_text path = vlk__text(pointer->name + from_top);
    const void *scope = from_top ? links->root_scope : pointer->scope;
    while (scope) {
        const linked_id *id = id_below(links, scope, path, entered);
        if (id || *entered)
            return id;
        const linked_id *root = vlk__map_get(&links->by_name, scope, VLK_LITERAL("."));
        scope = root->leads_to;
    }
    return NULL;
}

static VLK_COLD void report_reference(linker *links, const linked_pointer *pointer,
                                      const linked_id *id)
{
    char hint[VLK_HINT_SIZE] = "";
    const char *subject = vlk_valid(pointer->at) ? "refers" : "a reference leads";
    vlk__snippet_text name = vlk__snippet(vlk__text(pointer->name));
    if (id && id->ambiguous) {
        vlk__bind_report(links->context, pointer->at, VLK_BIND_DUPLICATE_ID,
                         "give each an id of its own",
                         "%s to \"%s\", which several instances are called", subject, name.string);
        return;
    }
    if (id) {
        vlk__bind_report(links->context, pointer->at, VLK_BIND_WRONG_TARGET, NULL,
                         "%s to \"%s\", which is of type %s, not %s", subject, name.string,
                         id->table->name, pointer->wanted->name);
        return;
    }
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, vlk__text(pointer->name));
    const linked_id *ids = (void *)links->ids.data;
    for (size_t i = 0; i < links->ids.size / sizeof *ids && i < MAX_SUGGESTED_IDS; i++)
        if ((ids[i].scope == pointer->scope || ids[i].scope == links) &&
            !vlk__text_is(name_of_id(&ids[i]), "."))
            vlk__suggest_offer(&suggestion, name_of_id(&ids[i]));
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean \"%s\"?",
                       vlk__snippet(suggestion.best).string);
    vlk__bind_report(links->context, pointer->at, VLK_BIND_DANGLING, hint,
                     "%s to \"%s\", and nothing has that id", subject, name.string);
}

static void look_up_reference(linker *links, linked_pointer *pointer, bool had_errors)
{
    if (links->mode == VLK_LINK_CHECK_PREFAB && pointer->name[0] == '/')
        return;
    const linked_id *entered = NULL;
    const linked_id *id = id_for(links, pointer, &entered);
    /* An instance whose prefab did not load has no children, which has been reported already. */
    bool follows_from_error = had_errors && !id && entered && !entered->leads_to;
    if (id && !id->ambiguous && vlk_table_is(id->table, pointer->wanted))
        pointer->target = id->object;
    else if (links->mode == VLK_LINK_BIND_COPY)
        pointer->target = vlk__pointer_at(pointer->place);
    else if (!follows_from_error)
        report_reference(links, pointer, id);
}

void vlk__link(vlk__bind_context *context, vlk__type_info *type, void *object, vlk_value source,
               vlk__link_mode mode)
{
    if (!type->links)
        return;
    bool had_errors = context->errors > 0;
    linker links = {.context = context,
                    .mode = mode,
                    .ids = {.allocator = *context->allocator},
                    .pointers = {.allocator = *context->allocator}};
    links.root_scope = scope_of(type, object) ? scope_of(type, object) : &links;
    keep_record(&links, &links.ids,
                &(linked_id){.scope = &links, .name = ".", .object = object, .table = type->table},
                sizeof(linked_id));
    gather(&links, type, object, &(link_site){.scope = &links, .at = source}, source);
    index_ids(&links);

    linked_pointer *pointers = (void *)links.pointers.data;
    size_t count = links.pointers.size / sizeof *pointers;
    for (size_t i = 0; i < count && !context->halted; i++)
        if (pointers[i].name)
            look_up_reference(&links, &pointers[i], had_errors);
    if (context->errors == 0 && (mode == VLK_LINK_BIND || mode == VLK_LINK_BIND_COPY))
        for (size_t i = 0; i < count; i++)
            vlk__put_pointer(pointers[i].place, pointers[i].target);

    vlk__map_free(&links.by_name, context->allocator);
    vlk_buffer_free(&links.ids);
    vlk_buffer_free(&links.pointers);
}
