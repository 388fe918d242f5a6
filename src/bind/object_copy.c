/* Deep copies of objects. A managed object is copied member by member. Of any other, the bytes are
 * copied first, and then each pointer is replaced by one to a copy. Once something has failed, it
 * is replaced by NULL, so that the result never shares what the original owns. */
#include "base/memory.h"
#include "bind/object.h"

static void copy_owned(vlk__copier *copying, const vlk_table *table, char *to, const char *from);

/* Returns whether the copy may go on to allocate so much. */
static bool charge_copy(vlk__copier *copying, size_t size)
{
    const size_t allocator_overhead = 16;
    if (copying->code == VLK_OK && size + allocator_overhead > copying->budget)
        copying->code = VLK_ERROR_TOO_LARGE;
    if (copying->code == VLK_OK)
        copying->budget -= size + allocator_overhead;
    return copying->code == VLK_OK;
}

static bool copy_got_memory(vlk__copier *copying, bool got)
{
    if (!got)
        copying->code = VLK_ERROR_MEMORY;
    return got;
}

/* ---- Member by member ---- */

static void copy_text_member(vlk__copier *copying, const vlk_table *table, char *to,
                             const char *from)
{
    vlk_text text = vlk__text_at(table, from);
    if (charge_copy(copying, text.size))
        copy_got_memory(copying, vlk__store_text(copying->allocator, table, to, text));
    if (table->kind != VLK_TABLE_STRING)
        vlk__put_pointer(vlk__target_place(table, to),
                         vlk__pointer_at(vlk__target_place(table, from)));
}

/* `to` is null. */
static void copy_pointee(vlk__copier *copying, const vlk_table *holder, char *to, const char *from)
{
    const char *held = vlk__pointee(holder, from);
    const vlk_table *real = held ? vlk__dynamic_table(vlk__item_table(holder), held) : NULL;
    if (!real || !charge_copy(copying, real->size))
        return;
    char *copy = vlk__emplace_pointee(copying->allocator, holder, to, real);
    if (copy_got_memory(copying, copy != NULL))
        vlk__copy_object(copying, real, copy, held);
}

static void copy_iterated_element(vlk__copier *copying, const vlk_table *table, char *to,
                                  const char *element)
{
    const vlk_operations *own = table->own.operations;
    const vlk_table *item = vlk__item_table(table);
    bool is_map = table->kind == VLK_TABLE_MAP;
    char *copy = is_map ? own->insert(table, to, vlk__entry_key(table, element), NULL)
                        : vlk__new_blank(copying->allocator, item);
    if (copy_got_memory(copying, copy != NULL))
        vlk__copy_object(copying, item, copy, vlk__entry_value(table, element));
    if (is_map)
        return;
    if (copying->code == VLK_OK)
        copy_got_memory(copying, own->insert(table, to, NULL, copy) != NULL);
    vlk__delete_object(copying->allocator, item, copy);
}

/* `to` is empty. */
static VLK_NOINLINE void copy_each_element(vlk__copier *copying, const vlk_table *table, char *to,
                                           const char *from)
{
    vlk__element_cursor cursor;
    vlk__start_elements(&cursor, table, from);
    const vlk_table *item = vlk__item_table(table);
    char *copy = table->kind == VLK_TABLE_ARRAY ? to : NULL;
    if (!copy && (cursor.left == 0 || !charge_copy(copying, cursor.left * item->size)))
        return;
    if (!copy && !vlk__is_iterated(table)) {
        if (!copy_got_memory(copying,
                             vlk__reserve_elements(copying->allocator, table, to, cursor.left)))
            return;
        copy = vlk__append_elements(table, to, cursor.left);
    }
    for (const char *element; copying->code == VLK_OK && (element = vlk__next_element(&cursor));) {
        if (!copy) {
            copy_iterated_element(copying, table, to, element);
            continue;
        }
        if (table->kind == VLK_TABLE_MAP)
            copy_text_member(copying, vlk__key_table(table), copy, element);
        if (table->kind == VLK_TABLE_MIXED)
            copy_pointee(copying, table, copy, element);
        else
            vlk__copy_object(copying, item, copy + table->offset, element + table->offset);
        copy += cursor.stride;
    }
}

/* The base of a managed struct is never copied as bytes: a C++ class may keep its own members in
 * the padding of its base. */
static void copy_fields(vlk__copier *copying, const vlk_table *table, char *to, const char *from,
                        bool is_managed)
{
    for (size_t i = 0; i < table->count; i++) {
        const vlk_field *field = &table->fields[i];
        /* A base adds no container to the file, and so no depth. */
        bool nests = field->key != NULL;
        if (copying->depth >= copying->levels && copying->code == VLK_OK)
            copying->code = VLK_ERROR_TOO_DEEP;
        copying->depth += nests;
        if (is_managed && !nests)
            copy_fields(copying, vlk__field_table(field), to, from, true);
        else if (is_managed)
            vlk__copy_object(copying, vlk__field_table(field), to + field->offset,
                             from + field->offset);
        else
            copy_owned(copying, vlk__field_table(field), to + field->offset, from + field->offset);
        copying->depth -= nests;
    }
}

static void copy_case(vlk__copier *copying, const vlk_table *table, char *to, const char *from)
{
    const vlk_choice *choice = vlk__current_choice(table, from);
    if (!choice) {
        vlk__destroy_object(copying->allocator, table, to);
        vlk__make_blank(table, to);
        return;
    }
    char *copy = vlk__emplace_case(copying->allocator, table, to, choice);
    if (copy_got_memory(copying, copy != NULL))
        vlk__copy_object(copying, vlk_choice_type(choice), copy,
                         vlk__case_value(table, from, choice));
}

/* Returns false if the type has no operation that stands in for its bytes. */
static bool copy_by_operations(vlk__copier *copying, const vlk_table *table, char *to,
                               const char *from)
{
    const vlk_operations *own = table->own.operations;
    if (!own->destroy)
        return own->type_of != NULL;
    if (table->kind == VLK_TABLE_STRUCT) {
        copy_fields(copying, table, to, from, true);
        return true;
    }
    vlk__clear_object(copying->allocator, table, to);
    if (own->get_text)
        copy_text_member(copying, table, to, from);
    else if (own->elements || own->next || table->kind == VLK_TABLE_ARRAY)
        copy_each_element(copying, table, to, from);
    else if (table->kind == VLK_TABLE_UNION)
        copy_case(copying, table, to, from);
    else if (own->get)
        copy_pointee(copying, table, to, from);
    else if (own->copy && copying->code == VLK_OK)
        copy_got_memory(copying, own->copy(table, to, from, copying->allocator));
    else
        return table->kind == VLK_TABLE_OPAQUE || table->kind == VLK_TABLE_CUSTOM;
    return true;
}

/* ---- After the bytes ---- */

static void *duplicate_block(vlk__copier *copying, const void *block, size_t size)
{
    if (!block || size == 0 || !charge_copy(copying, size))
        return NULL;
    void *copy = vlk__allocate(copying->allocator, size);
    copy_got_memory(copying, copy != NULL);
    return copy ? memcpy(copy, block, size) : NULL;
}

static void copy_owned_string(vlk__copier *copying, void *place)
{
    const char *string = vlk__pointer_at(place);
    if (string)
        vlk__put_pointer(place, duplicate_block(copying, string, strlen(string) + 1));
}

static void copy_owned_pointer(vlk__copier *copying, const vlk_table *declared, void *place)
{
    const char *held = vlk__pointer_at(place);
    if (!held)
        return;
    const vlk_table *table = vlk__dynamic_table(declared, held);
    char *copy =
        charge_copy(copying, table->size) ? vlk__allocate_object(copying->allocator, table) : NULL;
    vlk__put_pointer(place, copy);
    if (copying->code == VLK_OK)
        copy_got_memory(copying, copy != NULL);
    if (!copy)
        return;
    if (vlk__is_managed(table)) {
        vlk__make_blank(table, copy);
        vlk__copy_object(copying, table, copy, held);
    } else {
        copy_owned(copying, table, memcpy(copy, held, table->size), held);
    }
}

static void copy_owned_elements(vlk__copier *copying, const vlk_table *table, char *to,
                                const char *from)
{
    const vlk_table *item = vlk__item_table(table);
    if (table->kind != VLK_TABLE_MIXED && vlk__is_managed(item)) {
        vlk__put_vector(to, (vlk__vector){0});
        copy_each_element(copying, table, to, from);
        return;
    }
    vlk__vector vector = vlk__elements_of(table, from);
    size_t stride = vlk__stride_of(table);
    if (table->kind != VLK_TABLE_ARRAY) {
        char *items = duplicate_block(copying, vector.items, vector.count * stride);
        vector.count = items ? vector.count : 0;
        vlk__put_vector(to, (vlk__vector){items, vector.count, vector.count});
        to = items;
    }
    if (vlk__has_plain_elements(table))
        return;
    for (size_t at = 0; at < vector.count * stride; at += stride) {
        if (table->kind == VLK_TABLE_MAP)
            copy_owned_string(copying, to + at);
        if (table->kind == VLK_TABLE_MIXED)
            copy_owned_pointer(copying, item, to + at);
        else
            copy_owned(copying, item, to + at + table->offset, vector.items + at + table->offset);
    }
}

static void copy_owned_custom(vlk__copier *copying, const vlk_table *table, char *to,
                              const char *from)
{
    const vlk_operations *own = vlk__operations(table);
    if (!own->copy && !(table->codec && table->codec->copy))
        return;
    memset(to, 0, table->size);
    if (copying->code == VLK_OK &&
        !(own->copy ? own->copy(table, to, from, copying->allocator)
                    : table->codec->copy(to, from, copying->allocator))) {
        copying->code = VLK_ERROR_MEMORY;
        memset(to, 0, table->size);
    }
}

static void copy_owned(vlk__copier *copying, const vlk_table *table, char *to, const char *from)
{
    switch (table->kind) {
    case VLK_TABLE_STRUCT:
        copy_fields(copying, table, to, from, vlk__is_managed(table));
        break;
    case VLK_TABLE_UNION: {
        const vlk_choice *choice = vlk__current_choice(table, from);
        if (choice)
            copy_owned(copying, vlk_choice_type(choice), to + choice->offset,
                       from + choice->offset);
        break;
    }
    case VLK_TABLE_ARRAY:
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_MIXED:
        copy_owned_elements(copying, table, to, from);
        break;
    case VLK_TABLE_STRING:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
        copy_owned_string(copying, to);
        break;
    case VLK_TABLE_BLOB: {
        vlk_blob *blob = (void *)to;
        blob->data = duplicate_block(copying, blob->data, blob->size);
        blob->size = blob->data ? blob->size : 0;
        break;
    }
    case VLK_TABLE_POINTER:
        copy_owned_pointer(copying, vlk__item_table(table), to);
        break;
    case VLK_TABLE_PREFAB:
        vlk_prefab_retain(vlk__pointer_at(to));
        break;
    case VLK_TABLE_PROPERTY: {
        vlk_property *property = (void *)to;
        copy_owned_string(copying, &property->label);
        copy_owned_pointer(copying, property->type, &property->value);
        break;
    }
    case VLK_TABLE_CUSTOM:
        copy_owned_custom(copying, table, to, from);
        break;
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_CHARS:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
    case VLK_TABLE_TAG:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        break;
    }
}

void vlk__copy_bytes_deeply(vlk__copier *copying, const vlk_table *table, void *to,
                            const void *from)
{
    memcpy(to, from, table->size);
    copy_owned(copying, table, to, from);
}

void vlk__copy_object(vlk__copier *copying, const vlk_table *table, void *to, const void *from)
{
    if (table->own.operations && copy_by_operations(copying, table, to, from))
        return;
    vlk__clear_object(copying->allocator, table, to);
    vlk__copy_bytes_deeply(copying, table, to, from);
}
