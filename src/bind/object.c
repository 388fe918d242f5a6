/* Making, freeing and swapping objects. */
#include "bind/object.h"

#include "base/memory.h"

static bool is_plain_kind(vlk_table_kind kind)
{
    return kind == VLK_TABLE_SCALAR || kind == VLK_TABLE_ENUM || kind == VLK_TABLE_FLAGS;
}

bool vlk__has_plain_elements(const vlk_table *container)
{
    const vlk_table *item = vlk__item_table(container);
    return container->kind != VLK_TABLE_MAP && is_plain_kind(item->kind) && !vlk__is_managed(item);
}

/* ---- Making ---- */

/* An object with its own alignment lies inside a larger block, after a pointer to that block. */
static size_t block_size_for(const vlk_table *table)
{
    size_t alignment = vlk__operations(table)->alignment;
    return table->size + (alignment ? alignment + sizeof(void *) : 0);
}

void *vlk__allocate_object(const vlk_allocator *allocator, const vlk_table *table)
{
    size_t alignment = vlk__operations(table)->alignment;
    char *block = vlk__allocate(allocator, block_size_for(table));
    if (!block || !alignment)
        return block;
    char *object = block + sizeof(void *);
    object += (0 - (uintptr_t)object) & (alignment - 1);
    vlk__put_pointer(object - sizeof(void *), block);
    return object;
}

void vlk__make_blank(const vlk_table *table, void *memory)
{
    if (vlk__is_managed(table))
        table->own.operations->construct(table, memory);
    else
        memset(memory, 0, table->size);
}

void *vlk__new_blank(const vlk_allocator *allocator, const vlk_table *table)
{
    void *object = vlk__allocate_object(allocator, table);
    if (object)
        vlk__make_blank(table, object);
    return object;
}

void *vlk__emplace_pointee(const vlk_allocator *allocator, const vlk_table *holder, void *place,
                           const vlk_table *real)
{
    const vlk_table *pointer = vlk__own_pointer(holder);
    if (pointer)
        return pointer->own.operations->emplace(pointer, place, real, 0);
    void *object = vlk__new_blank(allocator, real);
    vlk__put_pointer(place, object);
    return object;
}

void *vlk__emplace_case(const vlk_allocator *allocator, const vlk_table *table, void *object,
                        const vlk_choice *choice)
{
    const vlk_operations *own = vlk__operations(table);
    vlk__clear_object(allocator, table, object);
    if (own->emplace)
        return own->emplace(table, object, vlk_choice_type(choice),
                            (size_t)(choice - table->choices));
    vlk__put_bits(table, object, vlk__choice_bits(table, choice));
    return memset((char *)object + choice->offset, 0, vlk_choice_type(choice)->size);
}

bool vlk__store_text(const vlk_allocator *allocator, const vlk_table *table, void *place,
                     vlk_text text)
{
    if (vlk__operations(table)->set_text)
        return table->own.operations->set_text(table, place, text);
    char *string = text.data ? vlk__allocate(allocator, text.size + 1) : NULL;
    if (text.data && !string)
        return false;
    if (string)
        *vlk__copy_text(string, text) = '\0';
    vlk__delete_string(allocator, vlk__pointer_at(place));
    vlk__put_pointer(place, string);
    return true;
}

/* ---- Freeing ---- */

void vlk__delete_string(const vlk_allocator *allocator, char *string)
{
    if (string)
        vlk__release(allocator, string, strlen(string) + 1);
}

void vlk__destroy_object(const vlk_allocator *allocator, const vlk_table *table, void *object)
{
    vlk__clear_object(allocator, table, object);
    if (vlk__is_managed(table))
        table->own.operations->destroy(table, object);
}

void vlk__delete_object(const vlk_allocator *allocator, const vlk_table *table, void *object)
{
    if (!object)
        return;
    vlk__destroy_object(allocator, table, object);
    if (vlk__operations(table)->alignment)
        object = vlk__pointer_at((char *)object - sizeof(void *));
    vlk__release(allocator, object, block_size_for(table));
}

vlk_prefab vlk_prefab_retain(vlk_prefab prefab)
{
    if (prefab)
        prefab->references++;
    return prefab;
}

void vlk_prefab_release(vlk_prefab prefab)
{
    if (!prefab || --prefab->references > 0)
        return;
    vlk_allocator allocator = prefab->allocator;
    vlk__delete_object(&allocator, prefab->table, prefab->object);
    vlk__delete_string(&allocator, prefab->path);
    vlk__release(&allocator, prefab, sizeof *prefab);
}

void vlk__clear_pointer(const vlk_allocator *allocator, const vlk_table *holder, void *place)
{
    void *held = vlk__pointee(holder, place);
    if (!held)
        return;
    const vlk_table *pointer = vlk__own_pointer(holder);
    const vlk_table *real = vlk__dynamic_table(vlk__item_table(holder), held);
    if (pointer) {
        vlk__clear_object(allocator, real, held);
        pointer->own.operations->clear(pointer, place);
    } else {
        vlk__delete_object(allocator, real, held);
        vlk__put_pointer(place, NULL);
    }
}

static VLK_NOINLINE void clear_each_item(const vlk_allocator *allocator, const vlk_table *table,
                                         void *object)
{
    vlk__element_cursor cursor;
    if (vlk__has_plain_elements(table))
        return;
    vlk__start_elements(&cursor, table, object);
    for (char *element; (element = vlk__next_element(&cursor)) != NULL;)
        vlk__clear_object(allocator, vlk__item_table(table), vlk__entry_value(table, element));
}

static void clear_elements(const vlk_allocator *allocator, const vlk_table *table, void *object)
{
    if (vlk__is_iterated(table)) {
        clear_each_item(allocator, table, object);
        table->own.operations->clear(table, object);
        return;
    }
    if (table->own.operations || !vlk__has_plain_elements(table))
        vlk__truncate_elements(allocator, table, object, 0);
    if (vlk__operations(table)->elements)
        return;
    vlk__vector row = vlk__vector_at(object);
    vlk__release(allocator, row.items, row.capacity * vlk__stride_of(table));
    vlk__put_vector(object, (vlk__vector){0});
}

static void clear_custom(const vlk_allocator *allocator, const vlk_table *table, void *object)
{
    const vlk_operations *own = vlk__operations(table);
    if (own->destroy)
        own->destroy(table, object);
    else if (own->clear)
        own->clear(table, object);
    else if (table->codec && table->codec->release)
        table->codec->release(object, allocator);
    vlk__make_blank(table, object);
}

void vlk__clear_object(const vlk_allocator *allocator, const vlk_table *table, void *object)
{
    switch (table->kind) {
    case VLK_TABLE_STRUCT:
        for (size_t i = 0; i < table->count; i++)
            vlk__clear_object(allocator, vlk__field_table(&table->fields[i]),
                              (char *)object + table->fields[i].offset);
        return;
    case VLK_TABLE_UNION: {
        const vlk_choice *choice = vlk__current_choice(table, object);
        if (choice)
            vlk__clear_object(allocator, vlk_choice_type(choice),
                              vlk__case_value(table, object, choice));
        return;
    }
    case VLK_TABLE_ARRAY:
        clear_each_item(allocator, table, object);
        return;
    case VLK_TABLE_LIST:
    case VLK_TABLE_MAP:
    case VLK_TABLE_MIXED:
        clear_elements(allocator, table, object);
        return;
    case VLK_TABLE_STRING:
    case VLK_TABLE_REFERENCE:
    case VLK_TABLE_ASSET:
        if (!table->own.operations) {
            vlk__delete_string(allocator, vlk__pointer_at(object));
            break;
        }
        vlk__store_text(allocator, table, object, (vlk_text){NULL, 0});
        if (table->kind != VLK_TABLE_STRING)
            vlk__put_pointer(vlk__target_place(table, object), NULL);
        return;
    case VLK_TABLE_POINTER:
        vlk__clear_pointer(allocator, table, object);
        return;
    case VLK_TABLE_CUSTOM:
        clear_custom(allocator, table, object);
        return;
    case VLK_TABLE_BLOB:
        vlk__release(allocator, ((vlk_blob *)object)->data, ((vlk_blob *)object)->size);
        break;
    case VLK_TABLE_PREFAB:
        vlk_prefab_release(vlk__pointer_at(object));
        break;
    case VLK_TABLE_PROPERTY: {
        vlk_property *property = object;
        vlk__delete_string(allocator, property->label);
        vlk__delete_object(allocator, property->type, property->value);
        break;
    }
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

/* ---- Swapping ---- */

void vlk__swap_bytes(void *a, void *b, size_t size)
{
    unsigned char *left = a;
    unsigned char *right = b;
    for (uint64_t word; size >= sizeof word; size -= sizeof word) {
        memcpy(&word, left, sizeof word);
        memmove(left, right, sizeof word);
        memcpy(right, &word, sizeof word);
        left += sizeof word;
        right += sizeof word;
    }
    for (; size > 0; size--, left++, right++) {
        unsigned char byte = *left;
        *left = *right;
        *right = byte;
    }
}

static void swap_members(const vlk_table *table, char *a, char *b, bool only_saved)
{
    void (*swap)(const vlk_table *, void *, void *) =
        only_saved ? vlk__swap_saved : vlk__swap_objects;
    if (table->kind == VLK_TABLE_ARRAY) {
        for (size_t at = 0; at < table->size; at += vlk__item_table(table)->size)
            swap(vlk__item_table(table), a + at, b + at);
        return;
    }
    for (size_t i = 0; i < table->count; i++) {
        const vlk_field *field = &table->fields[i];
        if (!only_saved || vlk_field_is_saved(field))
            swap(vlk__field_table(field), a + field->offset, b + field->offset);
    }
}

void vlk__swap_objects(const vlk_table *table, void *a, void *b)
{
    const vlk_operations *own = vlk__operations(table);
    if (own->swap)
        own->swap(table, a, b);
    else if (own->destroy)
        swap_members(table, a, b, false);
    else if (!own->type_of)
        vlk__swap_bytes(a, b, table->size);
}

void vlk__swap_saved(const vlk_table *table, void *a, void *b)
{
    if (table->kind == VLK_TABLE_STRUCT ||
        (table->kind == VLK_TABLE_ARRAY && !vlk__has_plain_elements(table)))
        swap_members(table, a, b, true);
    else
        vlk__swap_objects(table, a, b);
}
