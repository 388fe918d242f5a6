/* Linking: pointing references and parents at their targets. One walk gathers ids, references and
 * parents. Then the references are looked up, and the pointers are written only if all are found.
 *
 * Each instance is a scope of ids, identified by the address of its prefab field. The outermost
 * scope is identified by the address of the binder. */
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
    const vlk_table *table;
    char *member;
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
    const vlk__id_index *rest; /* of the object, if only an addition to it is linked */
    bool is_quiet;             /* references without a target are only counted */
    size_t unbound;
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

/* ---- What is being removed ---- */

static void hide_from_linking(vlk__bind_context *context, const void *address, vlk_text what,
                              size_t count)
{
    vlk__map_entry *entry =
        vlk__map_insert(&context->hidden, context->allocator, (uintptr_t)address, what);
    if (entry)
        entry->value.number = count;
    else
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
}

void vlk__hide_elements(vlk__bind_context *context, const void *container, size_t count)
{
    hide_from_linking(context, container, VLK_LITERAL("elements"), count);
}

void vlk__hide_entry(vlk__bind_context *context, const void *value)
{
    hide_from_linking(context, value, VLK_LITERAL("entry"), 0);
}

static bool is_hidden_element(const linker *links, const vlk_table *table, const void *container,
                              size_t index, const char *element)
{
    const vlk__map *hidden = &links->context->hidden;
    if (hidden->count == 0)
        return false;
    if (vlk__is_iterated(table))
        return vlk__map_find(hidden, (uintptr_t)vlk__entry_value(table, element),
                             VLK_LITERAL("entry")) != NULL;
    const vlk__map_entry *end =
        vlk__map_find(hidden, (uintptr_t)container, VLK_LITERAL("elements"));
    return end && index >= end->value.number;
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

static void gather_key(linker *links, const vlk__type_info *map, const char *entry,
                       const link_site *outer, vlk_value at)
{
    vlk__type_info *type = map->item;
    linked_id id = {.scope = outer->scope,
                    .name = vlk__entry_key(map->table, entry),
                    .object = vlk__entry_value(map->table, entry)};
    id.at = nearest_value(outer, vlk_find(at, id.name));
    if (type->kind == VLK_TABLE_POINTER) {
        id.object = vlk__pointee(type->table, id.object);
        type = type->item;
    }
    type = id.name && id.object ? vlk__dynamic_type(links->context, type, id.object, id.at) : NULL;
    if (!type)
        return;
    if (vlk__is_iterated(map->table) && !((const vlk__element_proxy *)(const void *)entry)->key) {
        memcpy(id.digits, id.name, sizeof id.digits);
        id.name = NULL;
    }
    id.table = type->table;
    id.leads_to = scope_of(type, id.object);
    keep_record(links, &links->ids, &id, sizeof id);
}

static VLK_NOINLINE void gather_keys(linker *links, const vlk__type_info *map, const char *object,
                                     const link_site *outer, vlk_value at)
{
    vlk__element_cursor cursor;
    vlk__start_elements(&cursor, map->table, object);
    for (size_t i = 0; cursor.left > 0; i++) {
        const char *entry = vlk__next_element(&cursor);
        if (!is_hidden_element(links, map->table, object, i, entry))
            gather_key(links, map, entry, outer, at);
    }
}

static VLK_NOINLINE void gather_pointer(linker *links, const vlk_table *table, char *object,
                                        const link_site *outer, vlk_value at)
{
    linked_pointer pointer = {.scope = outer->scope,
                              .table = table,
                              .member = object,
                              .place = object,
                              .at = nearest_value(outer, at)};
    if (table->kind == VLK_TABLE_REFERENCE) {
        pointer.name = vlk__text_at(table, object).data;
        pointer.place = vlk__target_place(table, object);
    } else {
        const link_site *container = outer->outer;
        while (container && !vlk_table_is(container->table, vlk_table_item(table)))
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

static void gather_pointee(linker *links, const vlk__type_info *holder, const void *place,
                           const link_site *outer, vlk_value at)
{
    char *object = vlk__pointee(holder->table, place);
    vlk__type_info *type =
        object ? vlk__dynamic_type(links->context, holder->item, object, nearest_value(outer, at))
               : NULL;
    if (type)
        gather(links, type, object, outer, at);
}

static void gather_elements(linker *links, const vlk__type_info *type, const link_site *site)
{
    vlk__vector vector = vlk__open_elements(links->context, type, site->object);
    for (size_t i = 0; i < vector.count; i++) {
        const char *element = vector.items + i * type->stride;
        if (is_hidden_element(links, type->table, site->object, i, element))
            continue;
        vlk_value at = own_value(site);
        if (vlk_valid(at))
            at = vlk__has_keys(type->table) ? vlk_find(at, vlk__entry_key(type->table, element))
                                            : vlk_at(at, i);
        if (type->kind == VLK_TABLE_MIXED)
            gather_pointee(links, type, element, site, at);
        else
            gather(links, type->item, vlk__entry_value(type->table, element), site, at);
    }
    vlk__close_elements(links->context, type, vector);
}

static void gather_inside(linker *links, const vlk__type_info *type, link_site *site)
{
    if (type->kind == VLK_TABLE_STRUCT) {
        gather_fields(links, type, site);
    } else if (type->kind == VLK_TABLE_UNION) {
        const vlk_choice *choice = vlk__current_choice(type->table, site->object);
        if (choice)
            gather(links, type->fields[choice - type->table->choices].type,
                   vlk__case_value(type->table, site->object, choice), site,
                   vlk_find(own_value(site), choice->name));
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
        gather_pointee(links, type, object, outer, at);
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

static const linked_id *id_in_scope(const linker *links, const void *scope, vlk_text name)
{
    const linked_id *id = vlk__map_get(&links->by_name, scope, name);
    return id || !links->rest ? id : vlk__map_get(&links->rest->by_name, scope, name);
}

static void index_ids(linker *links)
{
    linked_id *ids = (void *)links->ids.data;
    for (size_t i = 0; i < links->ids.size / sizeof *ids && !links->context->halted; i++) {
        linked_id *id = &ids[i];
        void **place =
            vlk__map_put(&links->by_name, links->context->allocator, id->scope, name_of_id(id));
        const linked_id *first = place ? *place : NULL;
        if (!first && links->rest)
            first = id_in_scope(links, id->scope, name_of_id(id));
        if (!place)
            vlk__bind_out_of_memory(links->context, VLK_NO_VALUE);
        else if (first && first->object == id->object)
            continue;
        else if (first &&
                 (vlk__text_is(name_of_id(id), ".") || !(first->inherited || id->inherited)))
            report_second_id(links, id, first);
        else if (!first || !id->inherited || first->inherited) {
            id->ambiguous = first && id->inherited;
            *place = id;
        }
    }
}

/* An integer id is found by any spelling of its number, such as 0x10 for 16. */
static const linked_id *id_named(const linker *links, const void *scope, vlk_text name)
{
    const linked_id *id = id_in_scope(links, scope, name);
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
    id = id_in_scope(links, scope, (vlk_text){digits, size});
    return id && !id->name ? id : NULL;
}

/* What the search for one reference has met. */
typedef struct id_search {
    const linked_id *entered; /* the last instance on its way */
    const void *sought;       /* may be NULL; if it is met by this name, where the text does so */
    const char *name;
    vlk_text mention;
} id_search;

static const linked_id *take_id_step(const linker *links, const void *scope, vlk_text step,
                                     id_search *search)
{
    const linked_id *id = id_named(links, scope, step);
    if (id && id->object == search->sought && vlk__text_is(name_of_id(id), search->name))
        search->mention = step;
    return id;
}

/* "door/hinge" is the id "hinge" in the instance "door". */
static const linked_id *id_below(const linker *links, const void *scope, vlk_text path,
                                 id_search *search)
{
    for (size_t steps = 0; scope && steps <= links->context->binder->options.max_depth; steps++) {
        const linked_id *id = take_id_step(links, scope, path, search);
        const char *slash = memchr(path.data, '/', path.size);
        if (id || !slash)
            return id;
        id = take_id_step(links, scope, vlk__text_between(path.data, slash), search);
        if (!id || id->ambiguous)
            return id;
        search->entered = id;
        scope = slash == path.data + 1 && *path.data == '.' ? scope : id->leads_to;
        path = vlk__text_between(slash + 1, path.data + path.size);
    }
    return NULL;
}

static const linked_id *id_for(const linker *links, const linked_pointer *pointer,
                               id_search *search)
{
    bool from_top = pointer->name[0] == '/';
    vlk_text path = vlk__text(pointer->name + from_top);
    const void *scope = from_top ? links->root_scope : pointer->scope;
    while (scope) {
        const linked_id *id = id_below(links, scope, path, search);
        if (id || search->entered)
            return id;
        const linked_id *root = id_in_scope(links, scope, VLK_LITERAL("."));
        scope = root ? root->leads_to : NULL;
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
                         id->table->name, vlk_table_item(pointer->table)->name);
        return;
    }
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, vlk__text(pointer->name));
    const linked_id *ids = (void *)links->ids.data;
    for (size_t i = 0; i < links->ids.size / sizeof *ids && i < MAX_SUGGESTED_IDS; i++)
        if ((ids[i].scope == pointer->scope || ids[i].scope == links->context->binder) &&
            !vlk__text_is(name_of_id(&ids[i]), "."))
            vlk__suggest_offer(&suggestion, name_of_id(&ids[i]));
    if (suggestion.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean \"%s\"?",
                       vlk__snippet(suggestion.best).string);
    vlk__bind_report(links->context, pointer->at, VLK_BIND_DANGLING, hint,
                     "%s to \"%s\", and nothing has that id", subject, name.string);
}

/* Asks the program for the target, if the reference names another file. */
static bool leads_to_other_file(const linker *links, linked_pointer *pointer)
{
    const vlk_binder_options *options = &links->context->binder->options;
    const char *mark = strchr(pointer->name, '#');
    if (!options->find_reference || !mark || mark == pointer->name || !mark[1])
        return false;
    if (links->mode == VLK_LINK_BIND || links->mode == VLK_LINK_BIND_COPY)
        pointer->target = options->find_reference(options->context, vlk_table_item(pointer->table),
                                                  vlk__text_between(pointer->name, mark), mark + 1);
    return true;
}

static void look_up_reference(linker *links, linked_pointer *pointer, bool had_errors)
{
    if (links->mode == VLK_LINK_CHECK_PREFAB && pointer->name[0] == '/')
        return;
    id_search search = {0};
    const linked_id *id = id_for(links, pointer, &search);
    /* An instance whose prefab did not load has no children, which has been reported already. */
    bool follows_from_error = had_errors && !id && search.entered && !search.entered->leads_to;
    if (id && !id->ambiguous && vlk_table_is(id->table, vlk_table_item(pointer->table)))
        pointer->target = id->object;
    else if (!id && leads_to_other_file(links, pointer))
        return;
    else if (links->mode == VLK_LINK_BIND_COPY)
        pointer->target = vlk__pointer_at(pointer->place);
    else if (links->is_quiet)
        links->unbound++;
    else if (!follows_from_error)
        report_reference(links, pointer, id);
}

static void look_up_references(linker *links, bool had_errors)
{
    linked_pointer *pointers = (void *)links->pointers.data;
    for (size_t i = 0; i < links->pointers.size / sizeof *pointers && !links->context->halted; i++)
        if (pointers[i].name)
            look_up_reference(links, &pointers[i], had_errors);
}

/* ---- Linking ---- */

static linker start_linker(vlk__bind_context *context, vlk__link_mode mode)
{
    return (linker){.context = context,
                    .mode = mode,
                    .ids = {.allocator = *context->allocator},
                    .pointers = {.allocator = *context->allocator}};
}

static void free_linker(linker *links)
{
    vlk__map_free(&links->by_name, links->context->allocator);
    vlk_buffer_free(&links->ids);
    vlk_buffer_free(&links->pointers);
}

static void gather_object(linker *links, vlk__type_info *type, void *object, vlk_value source)
{
    const void *outermost = links->context->binder;
    links->root_scope = scope_of(type, object) ? scope_of(type, object) : outermost;
    keep_record(
        links, &links->ids,
        &(linked_id){.scope = outermost, .name = ".", .object = object, .table = type->table},
        sizeof(linked_id));
    gather(links, type, object, &(link_site){.scope = outermost, .at = source}, source);
    index_ids(links);
}

static void write_pointers(const linker *links)
{
    const linked_pointer *pointers = (const void *)links->pointers.data;
    for (size_t i = 0; i < links->pointers.size / sizeof *pointers; i++)
        vlk__put_pointer(pointers[i].place, pointers[i].target);
}

/* Hands the linker's ids to the index, unless the call has failed. */
static bool hand_over_ids(linker *links, vlk__id_index *index)
{
    vlk__bind_context *context = links->context;
    linked_id *ids = (void *)links->ids.data;
    index->blocks.allocator = *context->allocator;
    if (context->errors == 0 && ids &&
        !vlk__buffer_append(&index->blocks, &links->ids, sizeof links->ids))
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
    if (context->errors > 0)
        return false;
    for (size_t i = 0; i < links->ids.size / sizeof *ids; i++)
        ids[i].at = VLK_NO_VALUE; /* the document may go first */
    links->ids = (vlk_buffer){0};
    return true;
}

void vlk__free_id_index(const vlk_allocator *allocator, vlk__id_index *index)
{
    vlk_buffer *blocks = (void *)index->blocks.data;
    for (size_t i = 0; i < index->blocks.size / sizeof *blocks; i++)
        vlk_buffer_free(&blocks[i]);
    vlk_buffer_free(&index->blocks);
    vlk__map_free(&index->by_name, allocator);
    vlk__map_free(&index->keys, allocator);
}

void vlk__link(vlk__bind_context *context, vlk__type_info *type, void *object, vlk_value source,
               vlk__link_mode mode)
{
    vlk__id_index *kept = mode == VLK_LINK_BIND ? context->ids : NULL;
    if (!type->links && !kept)
        return;
    bool had_errors = context->errors > 0;
    linker links = start_linker(context, mode);
    gather_object(&links, type, object, source);
    links.is_quiet = kept != NULL;
    look_up_references(&links, had_errors);
    links.is_quiet = false;
    if (kept && links.unbound > kept->unbound)
        look_up_references(&links, had_errors);

    vlk__id_index index = {
        .by_name = links.by_name, .root_scope = links.root_scope, .unbound = links.unbound};
    if (kept && hand_over_ids(&links, &index)) {
        vlk__free_id_index(context->allocator, kept);
        *kept = index;
        links.by_name = (vlk__map){0};
    }
    if (context->errors == 0 && (mode == VLK_LINK_BIND || mode == VLK_LINK_BIND_COPY))
        write_pointers(&links);
    free_linker(&links);
}

void vlk__find_mentions(vlk__bind_context *context, vlk__type_info *type, void *object,
                        const void *sought, const char *name, vlk_buffer *mentions)
{
    linker links = start_linker(context, VLK_LINK_CHECK);
    gather_object(&links, type, object, VLK_NO_VALUE);
    const linked_pointer *pointers = (const void *)links.pointers.data;
    for (size_t i = 0; i < links.pointers.size / sizeof *pointers && context->errors == 0; i++) {
        id_search search = {.sought = sought, .name = name};
        if (pointers[i].name && id_for(&links, &pointers[i], &search) && search.mention.data)
            keep_record(&links, mentions,
                        &(vlk__mention){pointers[i].table, pointers[i].member,
                                        (size_t)(search.mention.data - pointers[i].name),
                                        search.mention.size},
                        sizeof(vlk__mention));
    }
    free_linker(&links);
}

/* ---- With the ids that were kept ---- */

void *vlk__find_by_id(vlk__bind_context *context, const char *name, const vlk_table *wanted)
{
    linker links = {
        .context = context, .rest = context->ids, .root_scope = context->ids->root_scope};
    const linked_id *id =
        id_for(&links, &(linked_pointer){.scope = links.root_scope, .name = name}, &(id_search){0});
    return id && !id->ambiguous && vlk_table_is(id->table, wanted) ? id->object : NULL;
}

/* Walks down the trail as gathering would, without visiting anything beside it. */
static void gather_addition(linker *links, const vlk__path_level *trail, size_t levels,
                            const char *element, const link_site *outer)
{
    vlk__type_info *type = vlk__type_info_of(links->context, trail->container.table);
    if (!type)
        return;
    link_site site = {outer, NULL, trail->container.address, outer->scope, outer->at, false};
    if (type->kind == VLK_TABLE_STRUCT) {
        site.table = type->table;
        site.scope = scope_of(type, site.object) ? scope_of(type, site.object) : site.scope;
    }
    if (levels > 1) {
        links->depth++;
        gather_addition(links, trail + 1, levels - 1, element, &site);
        return;
    }
    if (vlk_field_note(trail->container.field, VLK_NOTE_ID))
        gather_key(links, type, element, &site, VLK_NO_VALUE);
    gather(links, type->item, vlk__entry_value(type->table, element), &site, site.at);
}

void vlk__link_addition(vlk__bind_context *context, const vlk__path_level *trail, size_t levels,
                        const char *element, vlk_value source)
{
    vlk__id_index *index = context->ids;
    linker links = start_linker(context, VLK_LINK_BIND);
    links.rest = index;
    links.root_scope = index->root_scope;
    gather_addition(&links, trail, levels, element,
                    &(link_site){.scope = context->binder, .at = source});
    index_ids(&links);
    look_up_references(&links, false);
    /* One more, as inserting makes room even for a name that is there. */
    if (!vlk__map_reserve(&index->by_name, context->allocator,
                          index->by_name.count + links.by_name.count + 1))
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
    if (hand_over_ids(&links, index)) {
        for (size_t i = 0; i < links.by_name.capacity; i++) {
            const vlk__map_entry *entry = &links.by_name.entries[i];
            if (entry->value.pointer)
                vlk__map_insert(&index->by_name, context->allocator, entry->scope, entry->name)
                    ->value = entry->value;
        }
        write_pointers(&links);
    }
    free_linker(&links);
}
