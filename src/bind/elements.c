/* Reading, adding, removing and swapping the elements of containers. */
#include "bind/elements.h"

#include "base/assert.h"
#include "base/memory.h"
#include "bind/object.h"

vlk__vector vlk__elements_of(const vlk_table *table, const void *object)
{
    const vlk_operations *own = vlk__operations(table);
    if (table->kind == VLK_TABLE_ARRAY)
        return (vlk__vector){vlk__drop_const(object), table->count, table->count};
    if (own->next)
        return (vlk__vector){.count = own->count(table, object)};
    if (!own->elements)
        return vlk__vector_at(object);
    vlk_elements row = own->elements(table, object);
    return (vlk__vector){row.items, row.count, row.capacity};
}

size_t vlk__stride_of(const vlk_table *table)
{
    const vlk_operations *own = vlk__operations(table);
    if (own->next)
        return sizeof(vlk__element_proxy);
    if (table->kind == VLK_TABLE_MAP)
        return table->stride;
    if (table->kind == VLK_TABLE_MIXED)
        return own->element_start ? own->element_start()->size : sizeof(void *);
    return vlk__item_table(table)->size;
}

const vlk_table *vlk__key_table(const vlk_table *map)
{
    vlk_table_getter key = vlk__operations(map)->element_start;
    return key ? key() : VLK_TABLE(vlk_string);
}

const char *vlk__entry_key(const vlk_table *table, const void *entry)
{
    if (table->kind == VLK_TABLE_MIXED) {
        const void *object = vlk__pointee(table, entry);
        return object
                   ? vlk__name_in_file(vlk__dynamic_table(vlk__item_table(table), object), object)
                   : NULL;
    }
    if (!table->own.operations)
        return vlk__pointer_at(entry);
    if (!vlk__is_iterated(table)) {
        vlk_text key = vlk__text_at(vlk__key_table(table), entry);
        return key.data && !vlk__text_has(key, '\0') ? key.data : NULL;
    }
    const vlk__element_proxy *proxy = entry;
    return proxy->key ? proxy->key : proxy->text;
}

char *vlk__entry_value(const vlk_table *table, const void *entry)
{
    if (table->kind == VLK_TABLE_MIXED)
        return vlk__pointee(table, entry);
    return vlk__is_iterated(table) ? ((const vlk__element_proxy *)entry)->value
                                   : vlk__drop_const(entry) + table->offset;
}

/* ---- The cursor ---- */

void vlk__start_elements(vlk__element_cursor *cursor, const vlk_table *table, const void *object)
{
    vlk__vector row = vlk__elements_of(table, object);
    cursor->table = table;
    cursor->left = row.count;
    cursor->next = row.items;
    cursor->stride = vlk__stride_of(table);
    if (vlk__is_iterated(table)) {
        cursor->next = object;
        cursor->iterator = (vlk_iterator){.index = 0};
    }
}

char *vlk__next_element(vlk__element_cursor *cursor)
{
    const vlk_operations *own = vlk__operations(cursor->table);
    if (cursor->left == 0)
        return NULL;
    cursor->left--;
    if (!own->next) {
        cursor->next += cursor->stride;
        return vlk__drop_const(cursor->next - cursor->stride);
    }
    vlk_iterator *iterator = &cursor->iterator;
    cursor->proxy.value = own->next(cursor->table, cursor->next, iterator);
    cursor->proxy.key = iterator->key == iterator->text ? NULL : iterator->key;
    memcpy(cursor->proxy.text, iterator->text, sizeof iterator->text);
    iterator->index++;
    return (char *)&cursor->proxy;
}

char *vlk__seek_element(vlk__element_cursor *cursor, const vlk_table *table, const void *object,
                        size_t index)
{
    vlk__start_elements(cursor, table, object);
    if (index >= cursor->left)
        return NULL;
    if (!vlk__is_iterated(table)) {
        cursor->next += index * cursor->stride;
        cursor->left -= index;
        index = 0;
    }
    for (; index > 0; index--)
        vlk__next_element(cursor);
    return vlk__next_element(cursor);
}

/* ---- Changing ---- */

void vlk__erase_key(const vlk_allocator *allocator, const vlk_table *table, void *object,
                    const char *key)
{
    void *value = table->own.operations->find(table, object, key);
    if (!value)
        return;
    vlk__clear_object(allocator, vlk__item_table(table), value);
    table->own.operations->erase(table, object, key);
}

/* The item, if the elements of a container with the C layout cannot be moved as bytes. */
static const vlk_table *managed_item(const vlk_table *table)
{
    const vlk_table *item = vlk__item_table(table);
    return table->kind != VLK_TABLE_MIXED && vlk__is_managed(item) ? item : NULL;
}

static void make_blank_elements(const vlk_table *table, char *first, size_t count)
{
    size_t stride = vlk__stride_of(table);
    const vlk_table *item = managed_item(table);
    memset(first, 0, count * stride);
    for (size_t i = 0; item && i < count; i++)
        vlk__make_blank(item, first + i * stride + table->offset);
}

void vlk__swap_elements(const vlk_table *table, char *a, char *b)
{
    vlk_table_getter start = vlk__operations(table)->element_start;
    if (a == b)
        return;
    if (start)
        vlk__swap_objects(start(), a, b);
    else if (vlk__has_keys(table))
        vlk__swap_bytes(a, b, sizeof(void *));
    if (table->kind != VLK_TABLE_MIXED)
        vlk__swap_objects(vlk__item_table(table), a + table->offset, b + table->offset);
}

void vlk__permute_elements(const vlk_table *table, void *object, size_t *places)
{
    vlk__vector row = vlk__elements_of(table, object);
    size_t stride = vlk__stride_of(table);
    for (size_t i = 0; i < row.count; i++) {
        while (places[i] != i) {
            size_t place = places[i];
            vlk__swap_elements(table, row.items + i * stride, row.items + place * stride);
            places[i] = places[place];
            places[place] = place;
        }
    }
}

bool vlk__reserve_elements(const vlk_allocator *allocator, const vlk_table *table, void *object,
                           size_t capacity)
{
    vlk__vector old = vlk__elements_of(table, object);
    size_t stride = vlk__stride_of(table);
    if (capacity <= old.capacity)
        return true;
    if (capacity > SIZE_MAX / stride)
        return false;
    if (vlk__operations(table)->elements)
        return vlk__operations(table)->reserve(table, object, capacity);
    char *items = vlk__allocate(allocator, capacity * stride);
    if (!items)
        return false;
    const vlk_table *item = managed_item(table);
    if (item)
        make_blank_elements(table, items, old.count);
    else if (old.count > 0)
        memcpy(items, old.items, old.count * stride);
    for (size_t at = 0; item && at < old.count * stride; at += stride) {
        vlk__swap_elements(table, items + at, old.items + at);
        vlk__destroy_object(allocator, item, old.items + at + table->offset);
    }
    vlk__release(allocator, old.items, old.capacity * stride);
    vlk__put_vector(object, (vlk__vector){items, old.count, capacity});
    return true;
}

char *vlk__append_elements(const vlk_table *table, void *object, size_t count)
{
    vlk__vector row = vlk__elements_of(table, object);
    VLK_ASSERT(count > 0 && count <= row.capacity - row.count);
    char *first = row.items + row.count * vlk__stride_of(table);
    row.count += count;
    if (vlk__operations(table)->elements) {
        vlk__operations(table)->resize(table, object, row.count);
    } else {
        make_blank_elements(table, first, count);
        vlk__put_vector(object, row);
    }
    return first;
}

void vlk__truncate_elements(const vlk_allocator *allocator, const vlk_table *table, void *object,
                            size_t count)
{
    const vlk_operations *own = vlk__operations(table);
    const vlk_table *item = vlk__item_table(table);
    vlk__vector row = vlk__elements_of(table, object);
    size_t stride = vlk__stride_of(table);
    if (count >= row.count)
        return;
    for (size_t i = vlk__has_plain_elements(table) ? row.count : count; i < row.count; i++) {
        char *element = row.items + i * stride;
        if (table->kind == VLK_TABLE_MAP)
            vlk__clear_object(allocator, vlk__key_table(table), element);
        if (table->kind == VLK_TABLE_MIXED)
            vlk__clear_pointer(allocator, table, element);
        else if (own->elements)
            vlk__clear_object(allocator, item, element + table->offset);
        else
            vlk__destroy_object(allocator, item, element + table->offset);
    }
    if (own->elements)
        own->resize(table, object, count);
    else
        vlk__put_vector(object, (vlk__vector){row.items, count, row.capacity});
}
