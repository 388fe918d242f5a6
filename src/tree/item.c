#include "tree/item.h"

#include "base/memory.h"
#include "tree/node.h"
#include "tree/style.h"

static const size_t item_page_size = VLK_PAGE_ITEMS * sizeof(vlk__item);

static size_t page_table_size(size_t pages)
{
    return pages * sizeof(void *);
}

static size_t forwards_size(const vlk_doc *doc)
{
    return (doc->word_capacity / 2 + 1) * sizeof *doc->forwards;
}

static bool add_page(vlk_doc *doc)
{
    if (doc->page_count == doc->page_capacity) {
        uint32_t capacity = doc->page_capacity ? 2 * doc->page_capacity : 4;
        vlk__item **pages =
            vlk__reallocate(&doc->allocator, doc->pages, page_table_size(doc->page_capacity),
                            page_table_size(capacity));
        if (!pages)
            return false;
        doc->pages = pages;
        doc->page_capacity = capacity;
    }
    vlk__item *page = vlk__allocate(&doc->allocator, item_page_size);
    if (!page)
        return false;
    doc->pages[doc->page_count++] = page;
    if (doc->item_count == 0)
        doc->item_count = 1;
    return true;
}

bool vlk__add_pages(vlk_doc *doc, size_t count)
{
    if (count > (size_t)INT32_MAX - doc->item_count)
        return false;
    while ((size_t)doc->page_count * VLK_PAGE_ITEMS - doc->item_count + doc->free_count < count)
        if (!add_page(doc))
            return false;
    return true;
}

void vlk__free_items(vlk_doc *doc)
{
    for (uint32_t i = doc->page_count; i > 0; i--)
        vlk__release(&doc->allocator, doc->pages[i - 1], item_page_size);
    vlk__release(&doc->allocator, doc->pages, page_table_size(doc->page_capacity));
    vlk__release(&doc->allocator, doc->forwards, forwards_size(doc));
}

/* ---- Promotion ---- */

static uint32_t stand_in_for(vlk_doc *doc, uint32_t node)
{
    uint32_t id = vlk__take_item(doc);
    vlk__item *item = vlk__item_at(doc, id);
    item->kind = doc->words[node] & VLK_HEAD_KIND;
    item->keyed = (doc->words[node] & VLK_HEAD_KEYED) != 0;
    item->storage = VLK_ITEM_ORIGIN;
    item->origin = node;
    doc->words[node] |= VLK_HEAD_PROMOTED;
    doc->forwards[node / 2] = id;
    return id;
}

static bool open_item(vlk_doc *doc, uint32_t id)
{
    vlk__item *item = vlk__item_at(doc, id);
    if (item->storage != VLK_ITEM_ORIGIN)
        return true;
    uint32_t count = vlk__parsed_count(doc, item->origin);
    if (!vlk__reserve_items(doc, count) || !vlk__list_reserve(doc, item, item->kind, count))
        return false;
    item->storage = VLK_ITEM_LIST;
    for (uint32_t i = 0; i < count; i++)
        vlk__list_insert(doc, id, i, stand_in_for(doc, vlk__parsed_child(doc, item->origin, i)));
    return true;
}

static bool promote_root(vlk_doc *doc)
{
    if (!doc->forwards)
        doc->forwards = vlk__allocate(&doc->allocator, forwards_size(doc));
    if (!doc->forwards || !vlk__reserve_items(doc, 1))
        return false;
    doc->root = vlk__item_ref(doc, stand_in_for(doc, doc->parsed_root));
    return true;
}

uint32_t vlk__promote(vlk_doc *doc, uint64_t ref)
{
    ref = vlk__resolve(doc, ref);
    if (vlk__is_item(ref))
        return (uint32_t)ref;
    if (!vlk__is_item(doc->root) && !promote_root(doc))
        return 0;
    /* An ancestor may have been removed since, if what lies below it was moved out first. */
    uint32_t node = (uint32_t)ref;
    for (uint32_t at = doc->parsed_root; at != node;
         at = vlk__parsed_child(doc, at, vlk__index_towards(doc, at, node)))
        if (!(doc->words[at] & VLK_HEAD_REMOVED) && !open_item(doc, doc->forwards[at / 2]))
            return 0;
    return doc->forwards[node / 2];
}

uint32_t vlk__promote_open(vlk_doc *doc, uint64_t ref)
{
    uint32_t id = vlk__promote(doc, ref);
    return id && open_item(doc, id) ? id : 0;
}

/* ---- Labels ---- */

vlk__label *vlk__new_label(vlk_doc *doc, vlk_text key)
{
    return vlk__new_spelled_label(doc, key, key.data && vlk__key_needs_quotes(key));
}

void vlk__free_label(vlk_doc *doc, vlk__label *label)
{
    if (!label)
        return;
    for (int place = 0; label->notes && place < VLK_COMMENT_PLACES; place++)
        vlk__pool_give(&doc->pool, &doc->allocator, label->notes->at[place].data,
                       label->notes->at[place].size);
    vlk__pool_give(&doc->pool, &doc->allocator, label->notes, sizeof *label->notes);
    vlk__pool_give(&doc->pool, &doc->allocator, label, vlk__label_size(label->key_size));
}

void vlk__put_label(vlk_doc *doc, vlk__item *item, vlk__label *label)
{
    if (item->label) {
        label->notes = item->label->notes;
        item->label->notes = NULL;
        vlk__free_label(doc, item->label);
    }
    item->label = label;
}

/* ---- Contents ---- */

static void mark_children_removed(vlk_doc *doc, uint32_t node)
{
    if (vlk__is_scalar(vlk__parsed_kind(doc, node)))
        return;
    for (uint32_t i = 0; i < vlk__parsed_count(doc, node); i++) {
        uint32_t child = vlk__parsed_child(doc, node, i);
        doc->words[child] |= VLK_HEAD_PROMOTED | VLK_HEAD_REMOVED;
        mark_children_removed(doc, child);
    }
}

/* An open item must have no children left. */
static void drop_contents(vlk_doc *doc, vlk__item *item)
{
    if (item->storage == VLK_ITEM_ORIGIN) {
        mark_children_removed(doc, item->origin);
    } else if (item->storage == VLK_ITEM_LIST) {
        vlk__list_free(doc, item->as.open.list);
    } else if (item->storage == VLK_ITEM_BLOCK) {
        size_t size = item->as.block.size;
        vlk__pool_give(&doc->pool, &doc->allocator, item->as.block.data, size + 1);
        doc->block_text_size -= size;
    }
    item->kind = VLK_KIND_FORMLESS;
    item->storage = VLK_ITEM_LIST;
    item->as = (vlk__contents){0};
}

static void recycle_item(vlk_doc *doc, uint32_t id)
{
    vlk__item *item = vlk__item_at(doc, id);
    vlk__free_label(doc, item->label);
    if (item->origin)
        doc->words[item->origin] |= VLK_HEAD_REMOVED;
    /* A place whose generations have run out wraps to 0, which no handle has, and is retired. */
    if (++item->generation_low == 0)
        item->generation_high++;
    if (vlk__generation(item) != 0) {
        item->parent = doc->free_item;
        doc->free_item = id;
        doc->free_count++;
    }
}

/* Without recursion, since a tree built through the API can have any depth. */
void vlk__clear_item(vlk_doc *doc, uint32_t id)
{
    vlk__item_at(doc, id)->cleared = true;
    for (uint32_t at = id;;) {
        vlk__item *item = vlk__item_at(doc, at);
        if (item->storage == VLK_ITEM_LIST && item->as.open.count > 0) {
            at = vlk__item_child(item, --item->as.open.count);
            continue;
        }
        drop_contents(doc, item);
        if (at == id)
            return;
        uint32_t parent = item->parent;
        recycle_item(doc, at);
        at = parent;
    }
}

void vlk__destroy_item(vlk_doc *doc, uint32_t id)
{
    if (id) {
        vlk__clear_item(doc, id);
        recycle_item(doc, id);
    }
}

void vlk__adopt_contents(vlk_doc *doc, uint32_t to, uint32_t from)
{
    vlk__clear_item(doc, to);
    vlk__item *item = vlk__item_at(doc, to);
    const vlk__item *giver = vlk__item_at(doc, from);
    item->kind = giver->kind;
    item->storage = giver->storage;
    item->as = giver->as;
    for (uint32_t i = 0; item->storage == VLK_ITEM_LIST && i < item->as.open.count; i++)
        vlk__item_at(doc, vlk__item_child(item, i))->parent = to;
    recycle_item(doc, from);
}

bool vlk__replace_text(vlk_doc *doc, uint32_t id, vlk__kind kind, vlk_text text)
{
    vlk__item *item = vlk__item_at(doc, id);
    vlk__item old = *item;
    char own[VLK_SMALL_TEXT];
    if (text.size <= VLK_SMALL_TEXT && item->storage == VLK_ITEM_SMALL)
        text.data = memcpy(own, text.data, text.size);
    if (!vlk__put_text(doc, item, kind, text))
        return false;
    drop_contents(doc, &old);
    return true;
}
