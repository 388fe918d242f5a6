/* Changes to the items of a document, which a transaction can take back.
 *
 * Every edit changes the tree through these functions. Those of item.h serve them, promotion, and
 * items that are not in the tree yet. In a transaction each change is recorded in the journal,
 * with what it replaced. Promotion is not, since it changes nothing that can be seen. */
#ifndef VLK_TREE_CHANGE_H
#define VLK_TREE_CHANGE_H

#include "tree/node.h"

typedef enum vlk__change_type {
    VLK_CHANGE_CONTENTS, /* the item has other contents */
    VLK_CHANGE_EXTRAS,   /* it has another key or other trivia */
    VLK_CHANGE_PRESENCE, /* it was added or removed */
    VLK_CHANGE_PLACE,    /* it moved */
    VLK_CHANGE_SWAP,     /* it changed places with a sibling */
    VLK_CHANGE_CUSTOM    /* something outside the tree changed */
} vlk__change_type;

/* Neither may fail. vlk_doc_free calls neither, so a context is best taken from the pool. */
typedef struct vlk__custom_change {
    /* Takes the change back, or makes it again if it was taken back. */
    void (*reverse)(vlk_doc *doc, void *context);
    /* The change will not be reversed again. */
    void (*discard)(vlk_doc *doc, void *context);
} vlk__custom_change;

/* It holds the state that the item does not have now. Exchanging the two takes the change back, and
 * exchanging them again makes it again. Values that only a change holds are hidden (hide.h). */
typedef struct vlk__change {
    struct vlk__change *next;
    uint32_t item;
    uint8_t type;
    uint8_t kind : 3, storage : 2, cleared : 1; /* of the contents */
    uint8_t keyed : 1;                          /* in the place */
    union {
        vlk__contents contents;
        vlk__item_extras *extras;
        struct {
            uint32_t parent, index; /* for presence, a parent of 0 while the item is in the tree */
        } place;
        uint32_t sibling;
        struct {
            const vlk__custom_change *functions;
            void *context;
        } custom;
    } as;
} vlk__change;

/* Keeps in a change the place that its item has now. */
static inline void vlk__record_place(const vlk_doc *doc, vlk__change *change)
{
    const vlk__item *item = vlk__item_at(doc, change->item);
    change->as.place.parent = item->parent;
    change->as.place.index = vlk__item_index(doc, item);
    change->keyed = item->keyed;
}

/* A document has one while a transaction is open or its history has steps. */
typedef struct vlk__doc_journal {
    bool is_recording;
    vlk__change *changes; /* of the open transactions, the latest first */
    size_t size;          /* in bytes: of those, and of all that they added and removed */
    vlk__change *spares;
    size_t spare_count;
    /* Called before a change that is not recorded. It takes the journal from the document. */
    void (*clear_history)(vlk_doc *doc);
} vlk__doc_journal;

/* To be called before a change. Returns whether a transaction is open; if none is, the history no
 * longer leads to the document, and is cleared. */
bool vlk__announce_change(vlk_doc *doc);

/* Between these two, items that are not in the tree yet can be built with any function. */
static inline vlk__doc_journal *vlk__suspend_journal(vlk_doc *doc)
{
    vlk__doc_journal *journal = doc->journal;
    doc->journal = NULL;
    return journal;
}

static inline void vlk__resume_journal(vlk_doc *doc, vlk__doc_journal *journal)
{
    doc->journal = journal;
}

/* ---- These return false, and change nothing, when memory runs out. ---- */

/* Makes an item without children a TrueValue. `text` may be its own. */
bool vlk__replace_text(vlk_doc *doc, uint32_t id, vlk__kind kind, vlk_text text);
/* These two are for children of an open item. */
bool vlk__rename_item(vlk_doc *doc, uint32_t id, vlk_text key);
bool vlk__swap_items(vlk_doc *doc, uint32_t one, uint32_t other);
/* To be called before an item moves, so that its heading stays behind. */
bool vlk__leave_place(vlk_doc *doc, uint32_t id);
/* To be called before an item's key or trivia change. It leaves reserved changes alone. */
bool vlk__record_extras(vlk_doc *doc, uint32_t id);

bool vlk__add_spare_changes(vlk_doc *doc, size_t count);

/* Makes sure that `count` of the changes below can be made. */
VLK_INLINE bool vlk__reserve_changes(vlk_doc *doc, size_t count)
{
    return !doc->journal || vlk__add_spare_changes(doc, count);
}

/* ---- Each of these takes one reserved change. ---- */

void vlk__record_form(vlk_doc *doc, uint32_t open);
void vlk__record_insertion(vlk_doc *doc, uint32_t id);

/* For an open item that has this kind or no form. */
VLK_INLINE void vlk__give_form(vlk_doc *doc, uint32_t open, vlk__kind kind)
{
    vlk__item *item = vlk__item_at(doc, open);
    if (doc->journal && item->kind != kind)
        vlk__record_form(doc, open);
    item->kind = kind & VLK_HEAD_KIND;
}

/* Puts a new item in a list that has room for it. */
VLK_INLINE void vlk__insert_item(vlk_doc *doc, uint32_t open, size_t index, uint32_t id)
{
    if (doc->journal)
        vlk__record_insertion(doc, id);
    vlk__list_insert(doc, open, index, id);
}

/* These two are for a child of an open item. `extras` is NULL, or has the item's new key; then its
 * old ones must have been recorded. */
void vlk__remove_item(vlk_doc *doc, uint32_t id);
void vlk__move_item(vlk_doc *doc, uint32_t id, uint32_t open, size_t index,
                    vlk__item_extras *extras);
/* Gives `to` the form and contents of the new item `from`, and frees that; or none if it is 0. */
void vlk__replace_contents(vlk_doc *doc, uint32_t to, uint32_t from);
/* Records a change that the caller has made, whose context takes `size` bytes. With no transaction
 * open it is discarded at once. */
void vlk__record_custom(vlk_doc *doc, const vlk__custom_change *functions, void *context,
                        size_t size);

#endif
