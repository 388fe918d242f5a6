/* Types with their own operations, as C++ would have them. Each points to itself, so that it can
 * tell when it was moved as bytes, and `own_objects` counts those that are alive. */
#ifndef VLK_TESTS_BIND_OWN_TYPES_H
#define VLK_TESTS_BIND_OWN_TYPES_H

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <valkor/operations.h>

static long own_objects;

/* One layout serves as a string, a pointer, a union, a row, a set and a sorted map. */
typedef struct Own {
    const struct Own *self;
    void *target; /* of a reference */
    struct own_state {
        char *data; /* text, a pointee, elements in a row, or pointers to them */
        size_t count, capacity;
        const vlk_table *held;
    } is;
} Own;

typedef struct OwnNode {
    char key[16];
    void *item;
} OwnNode;

static struct own_state *own(const void *object)
{
    Own *checked;
    memcpy(&checked, &object, sizeof object);
    cr_assert_eq(checked->self, object, "it was moved as bytes, or is not constructed");
    return &checked->is;
}

static void construct_as(const vlk_table *table, void *memory)
{
    if (table->own.operations)
        table->own.operations->construct(table, memory);
    else
        memset(memory, 0, table->size);
}

static void destroy_as(const vlk_table *table, void *object)
{
    if (table->own.operations)
        table->own.operations->destroy(table, object);
}

static void *new_as(const vlk_table *table)
{
    void *object = malloc(table->size);
    construct_as(table, object);
    return object;
}

static void delete_as(const vlk_table *table, void *object)
{
    if (object)
        destroy_as(table, object);
    free(object);
}

static void own_construct(const vlk_table *table, void *memory)
{
    (void)table;
    *(Own *)memory = (Own){.self = memory};
    own_objects++;
}

static void own_resize(const vlk_table *table, void *object, size_t count)
{
    const vlk_table *item = vlk_table_item(table);
    struct own_state *row = own(object);
    cr_assert_leq(count, row->capacity);
    for (; row->count < count; row->count++)
        construct_as(item, row->data + row->count * item->size);
    while (row->count > count)
        destroy_as(item, row->data + --row->count * item->size);
}

static void own_clear(const vlk_table *table, void *object)
{
    struct own_state *state = own(object);
    if (table->own.operations->elements)
        own_resize(table, object, 0);
    for (size_t i = 0; table->own.operations->next && i < state->count; i++)
        delete_as(vlk_table_item(table), ((OwnNode *)(void *)state->data)[i].item);
    if (state->held)
        destroy_as(state->held, state->data);
    free(state->data);
    *state = (struct own_state){0};
}

static void own_destroy(const vlk_table *table, void *object)
{
    own_clear(table, object);
    ((Own *)object)->self = NULL;
    own_objects--;
}

static void own_swap(const vlk_table *table, void *a, void *b)
{
    (void)table;
    struct own_state state = *own(a);
    void *target = ((Own *)a)->target;
    *own(a) = *own(b);
    *own(b) = state;
    ((Own *)a)->target = ((Own *)b)->target;
    ((Own *)b)->target = target;
}

static vlk_text own_get_text(const vlk_table *table, const void *object)
{
    const char *empty = table->kind == VLK_TABLE_STRING ? "" : NULL;
    return (vlk_text){own(object)->count ? own(object)->data : empty, own(object)->count};
}

static bool own_set_text(const vlk_table *table, void *object, vlk_text text)
{
    own_clear(table, object);
    if (text.size > 0)
        *own(object) = (struct own_state){memcpy(calloc(text.size + 1, 1), text.data, text.size),
                                          text.size, 0, NULL};
    return true;
}

static vlk_elements own_elements(const vlk_table *table, const void *object)
{
    (void)table;
    return (vlk_elements){own(object)->data, own(object)->count, own(object)->capacity};
}

/* The binder grows only rows that are empty. */
static bool own_reserve(const vlk_table *table, void *object, size_t capacity)
{
    cr_assert_eq(own(object)->count, 0);
    own_clear(table, object);
    *own(object) =
        (struct own_state){malloc(capacity * vlk_table_item(table)->size), 0, capacity, NULL};
    return true;
}

static size_t own_count(const vlk_table *table, const void *object)
{
    (void)table;
    return own(object)->count;
}

static OwnNode *own_node(const void *object, size_t index)
{
    return (OwnNode *)(void *)own(object)->data + index;
}

static void *own_next(const vlk_table *table, const void *object, vlk_iterator *iterator)
{
    (void)table;
    iterator->key = memcpy(iterator->text, own_node(object, iterator->index)->key, 16);
    return own_node(object, iterator->index)->item;
}

static size_t own_place(const void *object, const char *key)
{
    size_t index = 0;
    while (index < own(object)->count && strcmp(own_node(object, index)->key, key) < 0)
        index++;
    return index;
}

static void *own_find(const vlk_table *table, const void *object, const char *key)
{
    size_t index = own_place(object, key);
    return index < own_count(table, object) && strcmp(own_node(object, index)->key, key) == 0
               ? own_node(object, index)->item
               : NULL;
}

/* A set holds texts, and is a map from each to itself. */
static void *own_insert(const vlk_table *table, void *object, const char *key, void *item)
{
    key = key ? key : own_get_text(vlk_table_item(table), item).data;
    if (strlen(key) >= 16 || own_find(table, object, key))
        return NULL;
    size_t index = own_place(object, key);
    void *nodes = realloc(own(object)->data, ++own(object)->count * sizeof(OwnNode));
    own(object)->data = nodes;
    OwnNode *node = own_node(object, index);
    memmove(node + 1, node, (own(object)->count - index - 1) * sizeof *node);
    snprintf(node->key, sizeof node->key, "%s", key);
    node->item = new_as(vlk_table_item(table));
    if (item)
        own_swap(NULL, node->item, item);
    return node->item;
}

static void own_erase(const vlk_table *table, void *object, const char *key)
{
    size_t index = own_place(object, key);
    OwnNode *node = own_node(object, index);
    delete_as(vlk_table_item(table), node->item);
    memmove(node, node + 1, (--own(object)->count - index) * sizeof *node);
}

static void *own_get(const vlk_table *table, const void *object)
{
    (void)table;
    return own(object)->data;
}

static void *own_emplace(const vlk_table *table, void *object, const vlk_table *type, size_t index)
{
    own_clear(table, object);
    *own(object) = (struct own_state){new_as(type), index + 1, 0, type};
    return own(object)->data;
}

static size_t own_index(const vlk_table *table, const void *object)
{
    return own_count(table, object) - 1;
}

/* A struct constructs and destroys its members. Its constructor makes an int 7. */
static void construct_members(const vlk_table *table, void *memory)
{
    for (const vlk_field *field = table->fields; field < table->fields + table->count; field++) {
        construct_as(vlk_field_type(field), (char *)memory + field->offset);
        if (vlk_field_type(field) == VLK_TABLE(int))
            memcpy((char *)memory + field->offset, &(int){7}, sizeof(int));
    }
}

static void destroy_members(const vlk_table *table, void *object)
{
    for (const vlk_field *field = table->fields; field < table->fields + table->count; field++)
        destroy_as(vlk_field_type(field), (char *)object + field->offset);
}

#define OWN_LIFE                                                                                   \
    .construct = own_construct, .destroy = own_destroy, .swap = own_swap, .clear = own_clear
#define OWN_NODES OWN_LIFE, .count = own_count, .next = own_next, .insert = own_insert
static const vlk_operations text_operations = {OWN_LIFE, .get_text = own_get_text,
                                               .set_text = own_set_text};
static const vlk_operations row_operations = {OWN_LIFE, .elements = own_elements,
                                              .reserve = own_reserve, .resize = own_resize};
static const vlk_operations set_operations = {OWN_NODES, .sorted = true};
static const vlk_operations map_operations = {OWN_NODES, .find = own_find, .erase = own_erase,
                                              .unordered = true};
static const vlk_operations box_operations = {OWN_LIFE, .get = own_get, .emplace = own_emplace};
static const vlk_operations union_operations = {OWN_LIFE, .get = own_get, .emplace = own_emplace,
                                                .index = own_index};
static const vlk_operations class_operations = {.construct = construct_members,
                                                .destroy = destroy_members};
static const vlk_operations tuple_operations = {
    .construct = construct_members, .destroy = destroy_members, .positional = true};

typedef struct Duo {
    Own text;
    int number;
} Duo;

VLK_DESCRIBE_LATER(Thing);
typedef struct Thing Thing;
VLK_LIST(PlainThings, Thing);

struct Thing {
    vlk_prefab prefab;
    Own name, link, row, tags, named, box, either;
    Duo duo;
    PlainThings plain;
    vlk_string c_text;
    int size, weight, frames;
};

/* clang-format off */
#define OWN_TABLE(Name, ...)                                                                       \
    static const vlk_table *vlk_table_of_##Name(void) {                                            \
        static const vlk_table table = {.name = #Name, __VA_ARGS__};                               \
        return &table;                                                                             \
    } struct vlk__takes_a_semicolon
#define OWN_KIND(Name, table_kind, operations, ...)                                                \
    OWN_TABLE(Name, .kind = VLK_TABLE_##table_kind, .size = sizeof(Own), .own = {&(operations), NULL}, __VA_ARGS__)

OWN_KIND(Text, STRING, text_operations, .count = 0);
OWN_KIND(Link, REFERENCE, text_operations, .item = vlk_table_of_Thing, .offset = offsetof(Own, target));
OWN_KIND(Row, LIST, row_operations, .item = vlk_table_of_Thing);
OWN_KIND(Tags, LIST, set_operations, .item = vlk_table_of_Text);
OWN_KIND(Things, MAP, map_operations, .item = vlk_table_of_Thing);
OWN_KIND(Box, POINTER, box_operations, .item = vlk_table_of_Thing);
static const vlk_choice either_choices[] = {{"Text", 0, vlk_table_of_Text, 0, NULL},
                                            {"Number", 1, vlk_table_of_int, 0, NULL}};
OWN_KIND(Either, UNION, union_operations, .count = 2, .choices = either_choices);
static const vlk_field duo_fields[] = {{"0", vlk_table_of_Text, offsetof(Duo, text), NULL},
                                       {"1", vlk_table_of_int, offsetof(Duo, number), NULL}};
OWN_TABLE(Duo, .kind = VLK_TABLE_STRUCT, .size = sizeof(Duo), .count = 2, .fields = duo_fields,
          .own = {&tuple_operations, NULL});

static inline const vlk_table *vlk_table_of_Thing(void)
{
    static const vlk_note id[] = {VLK_ID, {0}}, weight[] = {VLK_DEFAULT("3"), {0}},
                          unsaved[] = {VLK_UNSAVED, {0}};
    static const vlk_field fields[] = {
        {"Prefab", vlk_table_of_vlk_prefab, offsetof(Thing, prefab), NULL},
        {"Name", vlk_table_of_Text, offsetof(Thing, name), id},
        {"Link", vlk_table_of_Link, offsetof(Thing, link), NULL},
        {"Row", vlk_table_of_Row, offsetof(Thing, row), NULL},
        {"Tags", vlk_table_of_Tags, offsetof(Thing, tags), NULL},
        {"Named", vlk_table_of_Things, offsetof(Thing, named), id},
        {"Box", vlk_table_of_Box, offsetof(Thing, box), NULL},
        {"Either", vlk_table_of_Either, offsetof(Thing, either), NULL},
        {"Duo", vlk_table_of_Duo, offsetof(Thing, duo), NULL},
        {"Plain", vlk_table_of_PlainThings, offsetof(Thing, plain), NULL},
        {"CText", vlk_table_of_vlk_string, offsetof(Thing, c_text), NULL},
        {"Size", vlk_table_of_int, offsetof(Thing, size), NULL},
        {"Weight", vlk_table_of_int, offsetof(Thing, weight), weight},
        {"Frames", vlk_table_of_int, offsetof(Thing, frames), unsaved}};
    static const vlk_table table = {.kind = VLK_TABLE_STRUCT, .name = "Thing", .size = sizeof(Thing),
        .count = sizeof fields / sizeof *fields, .fields = fields, .own = {&class_operations, NULL}};
    return &table;
}
/* clang-format on */

#endif
