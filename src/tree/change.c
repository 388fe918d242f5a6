/* Making changes to items, and recording them while a transaction is open. */
#include "tree/change.h"

#include "tree/copied_headings.h"
#include "tree/hide.h"
#include "tree/trivia.h"

_Static_assert(sizeof(vlk__change) <= VLK_POOL_SMALLEST, "a change is one of the smallest blocks");

bool vlk__announce_change(vlk_doc *doc)
{
    if (doc->journal && !doc->journal->is_recording)
        doc->journal->clear_history(doc);
    return doc->journal != NULL;
}

bool vlk__add_spare_changes(vlk_doc *doc, size_t count)
{
    vlk__doc_journal *journal = doc->journal;
    for (; journal->is_recording && journal->spare_count < count; journal->spare_count++) {
        vlk__change *spare = vlk__pool_take(&doc->pool, &doc->allocator, sizeof *spare);
        if (!spare)
            return false;
        spare->next = journal->spares;
        journal->spares = spare;
    }
    return true;
}

/* A reserved change for the caller to fill in, or NULL if no transaction is open. */
static vlk__change *record_change(vlk_doc *doc, vlk__change_type type, uint32_t id)
{
    if (!vlk__announce_change(doc))
        return NULL;
    vlk__doc_journal *journal = doc->journal;
    vlk__change *change = journal->spares;
    VLK_ASSERT(change);
    journal->spares = change->next;
    journal->spare_count--;
    *change = (vlk__change){.next = journal->changes, .item = id, .type = (uint8_t)type};
    journal->changes = change;
    journal->size += VLK_POOL_SMALLEST;
    return change;
}

void vlk__record_custom(vlk_doc *doc, const vlk__custom_change *functions, void *context,
                        size_t size)
{
    vlk__change *change = record_change(doc, VLK_CHANGE_CUSTOM, 0);
    if (!change) {
        functions->discard(doc, context);
        return;
    }
    change->as.custom.functions = functions;
    change->as.custom.context = context;
    doc->journal->size += size;
}

/* ---- Contents ---- */

/* Leaves the item without a form. Returns false, and does nothing, if no transaction is open. */
static bool record_contents(vlk_doc *doc, uint32_t id)
{
    vlk__change *change = record_change(doc, VLK_CHANGE_CONTENTS, id);
    if (!change)
        return false;
    change->cleared = vlk__item_at(doc, id)->cleared;
    doc->journal->size += vlk__exchange_contents(doc, change);
    return true;
}

void vlk__replace_contents(vlk_doc *doc, uint32_t to, uint32_t from)
{
    if (record_contents(doc, to) && from)
        doc->journal->size += vlk__contents_memory(doc, from);
    if (from)
        vlk__adopt_contents(doc, to, from);
    else
        vlk__clear_item(doc, to);
}

bool vlk__replace_text(vlk_doc *doc, uint32_t id, vlk__kind kind, vlk_text text)
{
    VLK_ASSERT(vlk__is_scalar(kind));
    vlk__item made = {0};
    if (!vlk__reserve_changes(doc, 1) || !vlk__put_text(doc, &made, kind, text))
        return false;
    vlk__item *item = vlk__item_at(doc, id);
    if (doc->journal && record_contents(doc, id))
        doc->journal->size += made.storage == VLK_ITEM_BLOCK ? text.size : 0;
    else
        vlk__drop_contents(doc, item);
    item->kind = made.kind;
    item->storage = made.storage;
    item->as = made.as;
    return true;
}

/* A list is laid out for one kind, so the change that takes the form back takes the list too. */
void vlk__record_form(vlk_doc *doc, uint32_t open)
{
    vlk__change *change = record_change(doc, VLK_CHANGE_CONTENTS, open);
    if (change)
        change->cleared = vlk__item_at(doc, open)->cleared;
}

/* ---- Keys and trivia ---- */

static vlk__item_extras *clone_extras(vlk_doc *doc, const vlk__item_extras *extras)
{
    vlk_text key = {extras->has_key ? extras->key : NULL, extras->key_size};
    vlk__item holder = {.extras = vlk__make_extras(doc, key, extras->needs_quotes)};
    const vlk__own_trivia *own = extras->trivia;
    if (!holder.extras || !own)
        return holder.extras;
    bool done = vlk__reserve_trivia(doc, &holder);
    for (int place = 0; done && place < VLK_COMMENT_PLACES; place++) {
        vlk__trivia trivia = {{own->at[place].data, own->at[place].size}, VLK_LITERAL("")};
        done =
            !trivia.first.data || vlk__put_trivia(doc, &holder, (vlk_comment_place)place, trivia);
    }
    if (!done) {
        vlk__free_extras(doc, holder.extras);
        return NULL;
    }
    holder.extras->trivia->moved = own->moved;
    holder.extras->trivia->replaces_heading = own->replaces_heading;
    return holder.extras;
}

bool vlk__record_extras(vlk_doc *doc, uint32_t id)
{
    const vlk__item_extras *extras = vlk__item_at(doc, id)->extras;
    if (!vlk__announce_change(doc))
        return true;
    if (!vlk__reserve_changes(doc, doc->journal->spare_count + 1))
        return false;
    vlk__item_extras *clone = extras ? clone_extras(doc, extras) : NULL;
    if (extras && !clone)
        return false;
    record_change(doc, VLK_CHANGE_EXTRAS, id)->as.extras = clone;
    doc->journal->size += vlk__extras_memory(clone);
    return true;
}

bool vlk__rename_item(vlk_doc *doc, uint32_t id, vlk_text key)
{
    vlk__item_extras *extras = vlk__new_extras(doc, key);
    if (!extras || !vlk__record_extras(doc, id)) {
        vlk__free_extras(doc, extras);
        return false;
    }
    vlk__item *item = vlk__item_at(doc, id);
    const vlk__item *open = vlk__item_at(doc, item->parent);
    vlk__unindex_child(doc, open, id);
    vlk__put_extras(doc, item, extras);
    vlk__index_child(doc, open->as.open.list, id);
    return true;
}

bool vlk__leave_place(vlk_doc *doc, uint32_t id)
{
    vlk__item *item = vlk__item_at(doc, id);
    if (!doc->has_trivia || !item->origin || doc->image.bytes)
        return vlk__hand_on_heading(doc, id);
    if (!vlk__record_extras(doc, id) || !vlk__reserve_trivia(doc, item) ||
        !vlk__hand_on_heading(doc, id))
        return false;
    item->extras->trivia->moved = true;
    return true;
}

/* ---- Children ---- */

void vlk__record_insertion(vlk_doc *doc, uint32_t id)
{
    if (record_change(doc, VLK_CHANGE_PRESENCE, id))
        doc->journal->size +=
            vlk__item_memory(vlk__item_at(doc, id)) + vlk__contents_memory(doc, id);
}

void vlk__remove_item(vlk_doc *doc, uint32_t id)
{
    vlk__change *change = record_change(doc, VLK_CHANGE_PRESENCE, id);
    if (change)
        vlk__record_place(doc, change);
    vlk__list_remove(doc, id);
    if (change)
        doc->journal->size += vlk__set_hidden(doc, id, true);
    else
        vlk__destroy_item(doc, id);
}

void vlk__move_item(vlk_doc *doc, uint32_t id, uint32_t open, size_t index,
                    vlk__item_extras *extras)
{
    vlk__change *change = record_change(doc, VLK_CHANGE_PLACE, id);
    if (change)
        vlk__record_place(doc, change);
    vlk__item *item = vlk__item_at(doc, id);
    vlk__list_remove(doc, id);
    if (extras)
        vlk__put_extras(doc, item, extras);
    item->keyed = vlk__item_at(doc, open)->kind == VLK_KIND_PAIRS;
    vlk__list_insert(doc, open, index, id);
}

bool vlk__swap_items(vlk_doc *doc, uint32_t one, uint32_t other)
{
    if (one == other)
        return true;
    if (!vlk__reserve_changes(doc, 1))
        return false;
    vlk__change *change = record_change(doc, VLK_CHANGE_SWAP, one);
    if (change)
        change->as.sibling = other;
    vlk__list_swap(doc, one, other);
    return true;
}
