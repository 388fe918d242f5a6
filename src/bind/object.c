/* Freeing, copying and swapping objects. */
#include "bind/object.h"

#include "base/memory.h"

static bool is_plain_kind(vlk_table_kind kind)
{
    return kind == VLK_TABLE_SCALAR || kind == VLK_TABLE_ENUM || kind == VLK_TABLE_FLAGS;
}

static bool has_plain_elements(const vlk_table *container)
{
    return container->kind != VLK_TABLE_MAP && is_plain_kind(container->item()->kind);
}

/* ---- Freeing ---- */

void vlk__delete_string(const vlk_allocator *allocator, char *string)
{
    if (string)
        vlk__release(allocator, string, strlen(string) + 1);
}

void vlk__delete_object(const vlk_allocator *allocator, const vlk_table *table, void *object)
{
    if (!object)
        return;
    vlk__clear_object(allocator, table, object);
    vlk__release(allocator, object, table->size);
}

void vlk__release_prefab(const vlk_allocator *allocator, vlk_prefab source)
{
    if (!source || --source->references > 0)
        return;
    vlk__delete_object(allocator, source->table, source->object);
    vlk__delete_string(allocator, source->path);
    vlk__release(allocator, source, sizeof *source);
}

static void delete_pointee(const vlk_allocator *allocator, const vlk_table *container, void *place)
{
    void *held = vlk__pointer_at(place);
    if (held)
        vlk__delete_object(allocator, vlk__dynamic_table(container->item(), held), held);
}

void vlk__clear_element(const vlk_allocator *allocator, const vlk_table *container, void *element)
{
    if (container->kind == VLK_TABLE_MIXED) {
        delete_pointee(allocator, container, element);
        return;
    }
    if (container->kind == VLK_TABLE_MAP)
        vlk__delete_string(allocator, vlk__pointer_at(element));
    vlk__clear_object(allocator, container->item(), (char *)element + container->offset);
}

static void clear_elements(const vlk_allocator *allocator, const vlk_table *table, void *object)
{
    vlk__vector vector = vlk__elements_of(table, object);
    size_t stride = vlk__stride_of(table);
    for (size_t i = 0, count = has_plain_elements(table) ? 0 : vector.count; i < count; i++)
        vlk__clear_element(allocator, table, vector.items + i * stride);
    if (table->kind != VLK_TABLE_ARRAY)
        vlk__release(allocator, vector.items, vector.capacity * stride);
}

void vlk__clear_object(const vlk_allocator *allocator, const vlk_table *table, void *object)
{
    switch (table->kind) {
    case VLK_TABLE_STRUCT:
        for (const vlk_field *field = table->fields; field < table->fields + table->count; field++)
            vlk__clear_object(allocator, field->type(), (char *)object + field->offset);
        return;
    case VLK_TABLE_UNION: {
        const vlk_choice *choice = vlk__current_choice(table, object);
        if (choice)
            vlk__clear_object(allocator, choice->type(), (char *)object + choice->offset);
        return;
    }
    case VLK_TABLE_ARRAY:
        clear_elements(allocator, table, object);
        return;
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_MIXED:
        clear_elements(allocator, table, object);
        break;
    case VLK_TABLE_STRING:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
        vlk__delete_string(allocator, vlk__pointer_at(object));
        break;
    case VLK_TABLE_BLOB:
        vlk__release(allocator, ((vlk_blob *)object)->data, ((vlk_blob *)object)->size);
        break;
    case VLK_TABLE_POINTER:
        delete_pointee(allocator, table, object);
        break;
    case VLK_TABLE_PREFAB:
        vlk__release_prefab(allocator, vlk__pointer_at(object));
        break;
    case VLK_TABLE_PROPERTY: {
        vlk_property *property = object;
        vlk__delete_string(allocator, property->label);
        vlk__delete_object(allocator, property->type, property->value);
        break;
    }
    case VLK_TABLE_CUSTOM:
        if (table->codec->release)
            table->codec->release(object, allocator);
        break;
    case VLK_TABLE_SCALAR:
    case VLK_TABLE_CHARS:
    case VLK_TABLE_ENUM:
    case VLK_TABLE_FLAGS:
    case VLK_TABLE_TAG:
    case VLK_TABLE_PARENT:
    case VLK_TABLE_OPAQUE:
        return;
    }
    memset(object, 0, table->size);
}

/* ---- Copying ----
 *
 * The bytes are copied first, and then each pointer is replaced by one to a copy. Once something
 * has failed, it is replaced by NULL, so that the result never shares what the original owns. */

static void copy_owned(vlk__copier *copying, const vlk_table *table, char *to, const char *from);

static void *duplicate_block(vlk__copier *copying, const void *block, size_t size)
{
    const size_t allocator_overhead = 16;
    if (!block || size == 0 || copying->code != VLK_OK)
        return NULL;
    if (size + allocator_overhead > copying->budget) {
        copying->code = VLK_ERROR_TOO_LARGE;
        return NULL;
    }
    copying->budget -= size + allocator_overhead;
    void *copy = vlk__allocate(copying->allocator, size);
    if (!copy)
        copying->code = VLK_ERROR_MEMORY;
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
    char *copy = duplicate_block(copying, held, table->size);
    vlk__put_pointer(place, copy);
    if (copy)
        copy_owned(copying, table, copy, held);
}

static void copy_owned_elements(vlk__copier *copying, const vlk_table *table, char *to,
                                const char *from)
{
    vlk__vector vector = vlk__elements_of(table, from);
    size_t stride = vlk__stride_of(table);
    if (table->kind != VLK_TABLE_ARRAY) {
        char *items = duplicate_block(copying, vector.items, vector.count * stride);
        vector.count = items ? vector.count : 0;
        vlk__put_vector(to, (vlk__vector){items, vector.count, vector.count});
        to = items;
    }
    const vlk_table *item = table->item();
    for (size_t at = 0; !has_plain_elements(table) && at < vector.count * stride; at += stride) {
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
    if (!table->codec->copy)
        return;
    memset(to, 0, table->size);
    if (copying->code == VLK_OK && !table->codec->copy(to, from, copying->allocator)) {
        copying->code = VLK_ERROR_MEMORY;
        memset(to, 0, table->size);
    }
}

static void copy_owned(vlk__copier *copying, const vlk_table *table, char *to, const char *from)
{
    switch (table->kind) {
    case VLK_TABLE_STRUCT:
        for (const vlk_field *field = table->fields; field < table->fields + table->count;
             field++) {
            /* A base adds no container to the file, and so no depth. */
            bool nests = field->key != NULL;
            if (copying->depth >= copying->levels && copying->code == VLK_OK)
                copying->code = VLK_ERROR_TOO_DEEP;
            copying->depth += nests;
            copy_owned(copying, field->type(), to + field->offset, from + field->offset);
            copying->depth -= nests;
        }
        break;
    case VLK_TABLE_UNION: {
        const vlk_choice *choice = vlk__current_choice(table, from);
        if (choice)
            copy_owned(copying, choice->type(), to + choice->offset, from + choice->offset);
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
        copy_owned_pointer(copying, table->item(), to);
        break;
    case VLK_TABLE_PREFAB: {
        vlk_prefab source = vlk__pointer_at(to);
        if (source)
            source->references++;
        break;
    }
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

void vlk__copy_object(vlk__copier *copying, const vlk_table *table, void *to, const void *from)
{
    memcpy(to, from, table->size);
    copy_owned(copying, table, to, from);
}

/* ---- Swapping ---- */

void vlk__swap_bytes(void *a, void *b, size_t size)
{
    for (unsigned char *left = a, *right = b; size > 0; size--, left++, right++) {
        unsigned char byte = *left;
        *left = *right;
        *right = byte;
    }
}

void vlk__swap_saved(const vlk_table *table, void *a, void *b)
{
    if (table->kind == VLK_TABLE_STRUCT) {
        for (const vlk_field *field = table->fields; field < table->fields + table->count; field++)
            if (vlk_field_is_saved(field))
                vlk__swap_saved(field->type(), (char *)a + field->offset,
                                (char *)b + field->offset);
    } else if (table->kind == VLK_TABLE_ARRAY && !has_plain_elements(table)) {
        for (size_t at = 0; at < table->size; at += table->item()->size)
            vlk__swap_saved(table->item(), (char *)a + at, (char *)b + at);
    } else {
        vlk__swap_bytes(a, b, table->size);
    }
}
