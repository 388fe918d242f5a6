/* Binding types that are not plain bytes, or whose layout is their own: C++ classes, an engine's
 * containers, a script's objects. A table that has operations is reached only through them.
 *
 * Each operation gets its table, and with it `table->own.context`. Those that a kind has no use for
 * are NULL. The kinds read and write the same text as without operations. */
#ifndef VALKOR_OPERATIONS_H
#define VALKOR_OPERATIONS_H

#include <valkor/bind.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct vlk_elements {
    void *items;
    size_t count, capacity;
} vlk_elements;

/* A position in a container. It is zeroed before the first step. */
typedef struct vlk_iterator {
    void *state[4];  /* for the container's own use */
    size_t index;    /* how many steps came before; the binder counts them */
    const char *key; /* in a map: lives as long as the entry, or else points to `text` */
    char text[24];
} vlk_iterator;

struct vlk_operations {
    /* Any kind. What `construct` leaves in a struct's members are their defaults, unless a note
     * gives another. With `destroy`, the object is never copied or moved as bytes; it then needs
     * `construct`, and any type that holds it by value needs `destroy` too. Only a STRUCT or an
     * ARRAY may then lack `swap`: it is swapped, as it is always copied, by its described members.
     * The binder frees the C members of an object before it destroys it. */
    void (*construct)(const vlk_table *table, void *memory);
    void (*destroy)(const vlk_table *table, void *object);
    void (*swap)(const vlk_table *table, void *a, void *b);
    /* Empties a POINTER, or a container with `next`. Frees what a CUSTOM owns, if it has no
     * `destroy`. */
    void (*clear)(const vlk_table *table, void *object);

    /* CUSTOM, in place of a codec, and as there. `object` and `to` are new: constructed or zeroed.
     * `copy` also serves an OPAQUE with `destroy`, which is otherwise left out of a copy. */
    bool (*load)(const vlk_table *table, vlk_explorer from, void *object,
                 const vlk_allocator *allocator);
    bool (*save)(const vlk_table *table, vlk_value to, const void *object);
    bool (*copy)(const vlk_table *table, void *to, const void *from,
                 const vlk_allocator *allocator);
    bool (*equal)(const vlk_table *table, const void *a, const void *b);

    /* STRING, REFERENCE and ASSET; the last two have their target at `table->offset`. The text ends
     * in a NUL, and lives until the object changes. Its data is NULL for null, which a type may
     * store as empty text instead. An empty id counts as none. False means no memory. */
    vlk_text (*get_text)(const vlk_table *table, const void *object);
    bool (*set_text)(const vlk_table *table, void *object, vlk_text text);

    /* A LIST, MAP or MIXED whose elements lie in a row, in the order of the file. `resize` stays
     * within the capacity, and constructs or destroys elements at the end. An entry of a MAP starts
     * with its key, and has `offset` and `stride` as usual. An element of a MIXED is a POINTER. */
    vlk_elements (*elements)(const vlk_table *table, const void *object);
    bool (*reserve)(const vlk_table *table, void *object, size_t capacity);
    void (*resize)(const vlk_table *table, void *object, size_t count);
    vlk_table_getter element_start; /* that key's STRING, or that POINTER */

    /* Any other LIST or MAP, such as a set or a hash table. `next` returns the next item, and is
     * called at most `count` times. A MAP chooses its own order, and never moves its values. It may
     * have `reserve`, which is then told how many entries a load will give it. */
    size_t (*count)(const vlk_table *table, const void *object);
    void *(*next)(const vlk_table *table, const void *object, vlk_iterator *iterator);
    /* A MAP constructs a value under the new `key`. A LIST swaps `item` into a new last element.
     * Returns the new value; or NULL for a key that it cannot hold, or an item that it has. */
    void *(*insert)(const vlk_table *table, void *object, const char *key, void *item);
    void *(*find)(const vlk_table *table, const void *object, const char *key); /* MAP; or NULL */
    void (*erase)(const vlk_table *table, void *object, const char *key);       /* MAP */

    /* POINTER and UNION: what it holds, or NULL. `emplace` replaces that with a newly constructed
     * `type`, which in a UNION is choice number `index`; it returns NULL without memory.
     * `index` gives the number of the choice, or SIZE_MAX for none. */
    void *(*get)(const vlk_table *table, const void *object);
    void *(*emplace)(const vlk_table *table, void *object, const vlk_table *type, size_t index);
    size_t (*index)(const vlk_table *table, const void *object);

    /* A TAG that takes no room, in a struct with `destroy`: its field has the offset 0 and its
     * table the size 1. Returns the table of the object's real type, or NULL for the declared. */
    const vlk_table *(*type_of)(const vlk_table *table, const void *object);

    bool positional; /* a STRUCT is written as a list of its saved fields, as a tuple is */
    bool unordered;  /* a MAP with `next` has no stable order, so new keys are saved sorted */
    bool sorted;     /* a LIST with `next` orders its elements, so they must not change in place */
    /* Unless 0, a power of two to which the binder aligns each object that it allocates. A list or
     * a map without operations cannot hold such a type. */
    size_t alignment;
    void *reserved[8];
};

/* vlk_bind_free for a destructor, which has no binder at hand. A NULL allocator means malloc. */
VLK_API void vlk_bind_release(const vlk_allocator *allocator, const vlk_table *table, void *object);

#ifdef __cplusplus
}
#endif

#endif
