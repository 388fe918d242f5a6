/* Items: the Values that can change.
 *
 * An edit promotes the read-only Values on its path to items, so the parent of an item is always an
 * item. An *open* item has a list of its children, all of which are items. Promoting a parsed node
 * opens its parent; a container from a .vlkb file may stay sparse instead (image_promote.h). A
 * promoted item remembers its origin, which is how a save finds the text around it. */
#ifndef VLK_TREE_ITEM_H
#define VLK_TREE_ITEM_H

#include "base/assert.h"
#include "base/text.h"
#include "tree/image.h"
#include "tree/parsed.h"

enum {
    VLK_PAGE_ITEMS = 128,
    VLK_SMALL_TEXT = 14,
    VLK_SMALLEST_LIST = 4,
    VLK_LONGEST_LIST = 1 << 30,
    VLK_LAST_GENERATION = 0x7FFFFF,
    VLK_HIDDEN_GENERATION = VLK_LAST_GENERATION + 1, /* a bit that is set in a hidden item */
    VLK_COMMENT_PLACES = VLK_COMMENT_OPENER + 1
};

typedef enum vlk__item_storage {
    VLK_ITEM_LIST,   /* open: `list`, which may be empty */
    VLK_ITEM_ORIGIN, /* whatever its origin holds */
    VLK_ITEM_SMALL,  /* a TrueValue, whose text is in the item */
    VLK_ITEM_BLOCK   /* a TrueValue, whose text is in a block from the pool */
} vlk__item_storage;

/* Comments that replace those of the origin, spelled as they would be in a file. */
typedef struct vlk__own_trivia {
    struct {
        char *data; /* NULL where the origin's still stand */
        size_t size;
    } at[VLK_COMMENT_PLACES];
    bool moved;            /* it left the place where it was read */
    bool replaces_heading; /* the comments above stand for the origin's heading too */
} vlk__own_trivia;

/* What only some items have: a key or trivia of their own. */
typedef struct vlk__item_extras {
    vlk__own_trivia *trivia;
    uint32_t key_size;
    bool has_key; /* or else the origin's key stands */
    bool needs_quotes;
    char key[];
} vlk__item_extras;

/* The children's ids. They need not start at the front, so that removing the first is as quick as
 * removing the last. A large PairArray's key index follows them. */
typedef struct vlk__list {
    uint32_t capacity;
    uint32_t first;
    uint32_t slot_count;
    uint32_t ids[];
} vlk__list;

typedef union vlk__contents {
    struct {
        char data[VLK_SMALL_TEXT + 1];
        uint8_t size;
    } small_text;
    struct {
        vlk__list *list;
        uint32_t count;
    } open;
    struct {
        char *data;
        uint32_t size;
    } block;
    struct {
        uint64_t ref;
        uint32_t item_children; /* how many of its children are items */
        uint32_t next_to_clear; /* the index that vlk__take_sparse_child has reached */
    } image;
} vlk__contents;

typedef struct vlk__item {
    /* Counts the reuses of this place, so that a stale handle never reaches another Value. As a
     * bit-field it would be loaded with the flags, and wait for each store to those. */
    uint16_t generation_low;
    uint8_t generation_high;
    uint8_t kind : 3;
    uint8_t storage : 2;
    uint8_t keyed : 1;
    uint8_t has_duplicate : 1; /* in a key index: another Pair may have the same key */
    uint8_t cleared : 1; /* its origin's contents were dropped as a whole, headings included */
    uint32_t parent;     /* or, in a free item, the next free one */
    uint32_t place;      /* in the parent's `ids`, or its index in a sparse parent */
    uint32_t origin;     /* a parsed node; in a .vlkb document, the position of a member; or 0 */
    vlk__item_extras *extras;
    vlk__contents as;
} vlk__item;

VLK_INLINE vlk__item *vlk__item_at(const vlk_doc *doc, uint32_t id)
{
    VLK_ASSERT(id > 0 && id < doc->item_count);
    return &doc->pages[id / VLK_PAGE_ITEMS][id % VLK_PAGE_ITEMS];
}

VLK_INLINE uint32_t vlk__generation(const vlk__item *item)
{
    return (uint32_t)item->generation_high << 16 | item->generation_low;
}

VLK_INLINE uint64_t vlk__item_ref(const vlk_doc *doc, uint32_t id)
{
    return (uint64_t)vlk__generation(vlk__item_at(doc, id)) << 32 | id;
}

/* Whether the item still reads its children, or its text, from the image of a .vlkb file. */
VLK_INLINE bool vlk__is_sparse(const vlk__item *item)
{
    return item->storage == VLK_ITEM_ORIGIN && item->as.image.ref;
}

VLK_INLINE uint32_t vlk__item_child(const vlk__item *open, size_t index)
{
    VLK_ASSERT(open->storage == VLK_ITEM_LIST);
    return open->as.open.list->ids[open->as.open.list->first + index];
}

/* The item must have a parent. */
VLK_INLINE uint32_t vlk__item_index(const vlk_doc *doc, const vlk__item *item)
{
    const vlk__item *parent = vlk__item_at(doc, item->parent);
    if (VLK_UNLIKELY(parent->storage != VLK_ITEM_LIST)) {
        VLK_ASSERT(vlk__is_sparse(parent));
        return item->place;
    }
    VLK_ASSERT(item->place - parent->as.open.list->first < parent->as.open.count);
    return item->place - parent->as.open.list->first;
}

VLK_INLINE bool vlk__has_own_key(const vlk__item *item)
{
    return item->extras && item->extras->has_key;
}

VLK_INLINE vlk_text vlk__item_key(const vlk_doc *doc, uint32_t keyed)
{
    const vlk__item *item = vlk__item_at(doc, keyed);
    if (vlk__has_own_key(item))
        return (vlk_text){item->extras->key, item->extras->key_size};
    VLK_ASSERT(item->origin);
    if (VLK_UNLIKELY(doc->image.bytes))
        return vlk__member_key(doc->image.bytes, doc->image.bytes + item->origin);
    return vlk__parsed_key(doc, item->origin);
}

_Static_assert(sizeof(vlk__list) + VLK_SMALLEST_LIST * sizeof(uint32_t) <= VLK_POOL_SMALLEST,
               "the smallest list is one block of the smallest class");

/* The item that a handle's ref leads straight to, if that is open; or else NULL. Building a
 * document is mostly edits to these, so they have shortcuts. */
VLK_INLINE vlk__item *vlk__open_item(const vlk_doc *doc, uint64_t ref)
{
    if (VLK_UNLIKELY((ref >> 32) - 1 >= VLK_LAST_GENERATION))
        return NULL;
    vlk__item *item = vlk__item_at(doc, (uint32_t)ref);
    return VLK_LIKELY(vlk__generation(item) == ref >> 32 && item->storage == VLK_ITEM_LIST) ? item
                                                                                            : NULL;
}

/* ---- item.c: making, promoting and freeing items ---- */

bool vlk__add_pages(vlk_doc *doc, size_t count);

/* Makes sure that `count` items can be taken. */
VLK_INLINE bool vlk__reserve_items(vlk_doc *doc, size_t count)
{
    size_t unused = (size_t)doc->page_count * VLK_PAGE_ITEMS - doc->item_count;
    return count <= unused + doc->free_count || vlk__add_pages(doc, count);
}

/* Fills in a reserved item, and returns its ref. */
VLK_INLINE uint64_t vlk__take_item_in(vlk_doc *doc, uint32_t parent, uint32_t place,
                                      vlk__item_extras *extras)
{
    VLK_ASSERT(doc->free_item || doc->item_count < doc->page_count * VLK_PAGE_ITEMS);
    uint32_t id = doc->free_item ? doc->free_item : doc->item_count++;
    vlk__item *item = vlk__item_at(doc, id);
    uint32_t generation = 1;
    if (doc->free_item) {
        generation = vlk__generation(item);
        doc->free_item = item->parent;
        doc->free_count--;
    }
    *item = (vlk__item){.generation_low = (uint16_t)generation,
                        .generation_high = (uint8_t)(generation >> 16),
                        .keyed = extras != NULL,
                        .parent = parent,
                        .place = place,
                        .extras = extras};
    return (uint64_t)generation << 32 | id;
}

/* A reserved item, without a form or a parent. */
VLK_INLINE uint32_t vlk__take_item(vlk_doc *doc)
{
    return (uint32_t)vlk__take_item_in(doc, 0, 0, NULL);
}

/* These return the item for a valid ref, or 0 when memory runs out. None of them changes what the
 * document means, so an edit calls them before its first change.
 *
 * This one is enough for replacing the Value's contents or trivia. */
uint32_t vlk__promote_alone(vlk_doc *doc, uint64_t ref);
/* This also opens the Value's parent, as removing, moving or renaming it needs. */
uint32_t vlk__promote(vlk_doc *doc, uint64_t ref);
/* This opens the Value itself, which must not be a TrueValue. */
uint32_t vlk__promote_open(vlk_doc *doc, uint64_t ref);

/* Takes away an item's form and contents. */
void vlk__clear_item(vlk_doc *doc, uint32_t id);
/* Frees an item that is in no list, with its contents. 0 is allowed. */
void vlk__destroy_item(vlk_doc *doc, uint32_t id);
/* Gives `to` the form and contents of `from`, a new item that is in no list, and frees that. */
void vlk__adopt_contents(vlk_doc *doc, uint32_t to, uint32_t from);
/* Takes one of the item's children that are items away from it, or returns 0. */
uint32_t vlk__take_item_child(const vlk_doc *doc, vlk__item *item);
/* As vlk__clear_item, for an item none of whose children are items. */
void vlk__drop_contents(vlk_doc *doc, vlk__item *item);
/* Marks all within a parsed node, none of which has an item, as removed or as there again. */
void vlk__mark_parsed_contents(vlk_doc *doc, uint32_t node, bool removed);

/* Makes an item that holds nothing a TrueValue. */
VLK_INLINE bool vlk__put_text(vlk_doc *doc, vlk__item *item, vlk__kind kind, vlk_text text)
{
    if (text.size <= VLK_SMALL_TEXT) {
        *vlk__copy_text(item->as.small_text.data, text) = '\0';
        item->as.small_text.size = (uint8_t)text.size;
        item->storage = VLK_ITEM_SMALL;
    } else {
        char *data = vlk__pool_take(&doc->pool, &doc->allocator, text.size + 1);
        if (!data)
            return false;
        *vlk__copy_text(data, text) = '\0';
        item->as.block.data = data;
        item->as.block.size = (uint32_t)text.size;
        item->storage = VLK_ITEM_BLOCK;
        doc->block_text_size += text.size;
    }
    item->kind = kind & VLK_HEAD_KIND;
    return true;
}

/* Extras with this key or, if its data is NULL, with none. Putting them on an item cannot fail. */
vlk__item_extras *vlk__new_extras(vlk_doc *doc, vlk_text key);
void vlk__put_extras(vlk_doc *doc, vlk__item *item, vlk__item_extras *extras);
void vlk__free_extras(vlk_doc *doc, vlk__item_extras *extras);

VLK_INLINE size_t vlk__extras_size(size_t key_size)
{
    return offsetof(vlk__item_extras, key) + key_size + 1;
}

VLK_INLINE vlk__item_extras *vlk__make_extras(vlk_doc *doc, vlk_text key, bool needs_quotes)
{
    vlk__item_extras *extras =
        vlk__pool_take(&doc->pool, &doc->allocator, vlk__extras_size(key.size));
    if (!extras)
        return NULL;
    extras->trivia = NULL;
    extras->key_size = (uint32_t)key.size;
    extras->has_key = key.data != NULL;
    extras->needs_quotes = needs_quotes;
    *(key.data ? vlk__copy_text(extras->key, key) : extras->key) = '\0';
    return extras;
}

void vlk__free_items(vlk_doc *doc);

/* ---- list.c: the children of an open item ---- */

/* Makes room for `count` children in all, as `kind`, which the item need not have yet. */
bool vlk__list_reserve(vlk_doc *doc, vlk__item *open, vlk__kind kind, size_t count);
void vlk__list_insert(vlk_doc *doc, uint32_t open, size_t index, uint32_t child);
void vlk__list_remove(vlk_doc *doc, uint32_t child);
/* For two children of one item. Of two Pairs with one key, lookup keeps finding the same. */
void vlk__list_swap(vlk_doc *doc, uint32_t one, uint32_t other);
uint32_t vlk__list_find(const vlk_doc *doc, const vlk__item *open, vlk_text key);
size_t vlk__list_size(const vlk__list *list);
void vlk__list_free(vlk_doc *doc, vlk__list *list);

/* ---- list_index.c: the key index of a large open PairArray ---- */

size_t vlk__list_index_size(size_t slot_count);
/* `list` has just taken over the `count` children of `old`, which may be NULL. */
void vlk__start_list_index(vlk_doc *doc, vlk__list *list, vlk__list *old, size_t count);
uint32_t vlk__find_in_list_index(const vlk_doc *doc, vlk__list *list, vlk_text key);

/* The slot where a key that was not found belongs, until the list changes. */
typedef struct vlk__vacant_slot {
    uint64_t word;
    size_t place;
    uint32_t mark;
    char tag;
} vlk__vacant_slot;

/* As vlk__find_in_list_index. If the key is not there, its new Pair takes no second search. */
uint32_t vlk__find_key_or_slot(const vlk_doc *doc, vlk__list *list, vlk_text key,
                               vlk__vacant_slot *slot);
void vlk__fill_vacant_slot(vlk__list *list, const vlk__vacant_slot *slot, uint32_t child,
                           const vlk__item_extras *key);
/* For a child that was put in `ids` directly. */
void vlk__index_child(const vlk_doc *doc, vlk__list *list, uint32_t child);
void vlk__unindex_child(const vlk_doc *doc, const vlk__item *open, uint32_t child);
/* Builds the key index afresh, if there is one. */
void vlk__list_reindex(vlk_doc *doc, const vlk__item *open);

#endif
