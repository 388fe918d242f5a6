/* Making, promoting, emptying and freeing items. */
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

static uint32_t new_item_for_node(vlk_doc *doc, uint32_t node)
{
    VLK_ASSERT(!(doc->words[node] & VLK_HEAD_PROMOTED));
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
    VLK_ASSERT(!vlk__is_scalar(item->kind));
    if (vlk__is_sparse(item))
        return vlk__open_sparse(doc, id);
    uint32_t count = vlk__parsed_count(doc, item->origin);
    if (!vlk__reserve_items(doc, count) || !vlk__list_reserve(doc, item, item->kind, count))
        return false;
    item->storage = VLK_ITEM_LIST;
    for (uint32_t i = 0; i < count; i++)
        vlk__list_insert(doc, id, i,
                         new_item_for_node(doc, vlk__parsed_child(doc, item->origin, i)));
    return true;
}

static bool promote_root(vlk_doc *doc)
{
    if (!doc->forwards)
        doc->forwards = vlk__allocate(&doc->allocator, forwards_size(doc));
    if (!doc->forwards || !vlk__reserve_items(doc, 1))
        return false;
    doc->root = vlk__item_ref(doc, new_item_for_node(doc, doc->parsed_root));
    return true;
}

uint32_t vlk__promote_alone(vlk_doc *doc, uint64_t ref)
{
    ref = vlk__resolve(doc, ref);
    VLK_ASSERT(ref);
    if (vlk__is_item(ref))
        return (uint32_t)ref;
    if (vlk__in_image(ref))
        return vlk__promote_image(doc, ref);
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

uint32_t vlk__promote(vlk_doc *doc, uint64_t ref)
{
    uint32_t id = vlk__promote_alone(doc, ref);
    uint32_t parent = id ? vlk__item_at(doc, id)->parent : 0;
    return !parent || open_item(doc, parent) ? id : 0;
}

uint32_t vlk__promote_open(vlk_doc *doc, uint64_t ref)
{
    uint32_t id = vlk__promote_alone(doc, ref);
    return id && open_item(doc, id) ? id : 0;
}

/* ---- Extras ---- */

vlk__item_extras *vlk__new_extras(vlk_doc *doc, vlk_text key)
{
    return vlk__make_extras(doc, key, key.data && vlk__key_wants_quotes(key));
}

void vlk__free_extras(vlk_doc *doc, vlk__item_extras *extras)
{
    if (!extras)
        return;
    for (int place = 0; extras->trivia && place < VLK_COMMENT_PLACES; place++)
        vlk__pool_give(&doc->pool, &doc->allocator, extras->trivia->at[place].data,
                       extras->trivia->at[place].size);
    vlk__pool_give(&doc->pool, &doc->allocator, extras->trivia, sizeof *extras->trivia);
    vlk__pool_give(&doc->pool, &doc->allocator, extras, vlk__extras_size(extras->key_size));
}

void vlk__put_extras(vlk_doc *doc, vlk__item *item, vlk__item_extras *extras)
{
    if (item->extras) {
        extras->trivia = item->extras->trivia;
        item->extras->trivia = NULL;
        vlk__free_extras(doc, item->extras);
    }
    item->extras = extras;
}

/* ---- Contents ---- */

void vlk__mark_parsed_contents(vlk_doc *doc, uint32_t node, bool removed)
{
    const uint32_t marks = VLK_HEAD_PROMOTED | VLK_HEAD_REMOVED;
    if (vlk__is_scalar(vlk__parsed_kind(doc, node)))
        return;
    for (uint32_t i = 0; i < vlk__parsed_count(doc, node); i++) {
        uint32_t child = vlk__parsed_child(doc, node, i);
        doc->words[child] = removed ? doc->words[child] | marks : doc->words[child] & ~marks;
        vlk__mark_parsed_contents(doc, child, removed);
    }
}

void vlk__drop_contents(vlk_doc *doc, vlk__item *item)
{
    switch ((vlk__item_storage)item->storage) {
    case VLK_ITEM_ORIGIN:
        VLK_ASSERT(!vlk__is_sparse(item) || item->as.image.item_children == 0);
        if (vlk__is_sparse(item))
            vlk__mark_image_contents(doc, item->as.image.ref);
        else
            vlk__mark_parsed_contents(doc, item->origin, true);
        break;
    case VLK_ITEM_LIST:
        VLK_ASSERT(item->as.open.count == 0);
        vlk__list_free(doc, item->as.open.list);
        break;
    case VLK_ITEM_BLOCK:
        vlk__pool_give(&doc->pool, &doc->allocator, item->as.block.data,
                       item->as.block.size + (size_t)1);
        doc->block_text_size -= item->as.block.size;
        break;
    case VLK_ITEM_SMALL:
        break;
    }
    item->kind = VLK_KIND_FORMLESS;
    item->storage = VLK_ITEM_LIST;
    item->as = (vlk__contents){0};
}

static void recycle_item(vlk_doc *doc, uint32_t id)
{
    vlk__item *item = vlk__item_at(doc, id);
    vlk__free_extras(doc, item->extras);
    if (item->origin && !doc->image.bytes)
        doc->words[item->origin] |= VLK_HEAD_REMOVED;
    /* When an item's generations run out they wrap to 0, which no handle has, and it is not reused.
     */
    if (++item->generation_low == 0)
        item->generation_high++;
    item->generation_high &= VLK_LAST_GENERATION >> 16;
    if (vlk__generation(item) != 0) {
        item->parent = doc->free_item;
        doc->free_item = id;
        doc->free_count++;
    }
}

uint32_t vlk__take_item_child(const vlk_doc *doc, vlk__item *item)
{
    if (item->storage == VLK_ITEM_LIST && item->as.open.count > 0)
        return vlk__item_child(item, --item->as.open.count);
    return vlk__is_sparse(item) ? vlk__take_sparse_child(doc, item) : 0;
}

/* Without recursion, since a tree built through the API can have any depth. */
void vlk__clear_item(vlk_doc *doc, uint32_t id)
{
    vlk__item_at(doc, id)->cleared = true;
    for (uint32_t at = id;;) {
        vlk__item *item = vlk__item_at(doc, at);
        uint32_t child = vlk__take_item_child(doc, item);
        if (child) {
            VLK_ASSERT(vlk__item_at(doc, child)->parent == at);
            at = child;
            continue;
        }
        vlk__drop_contents(doc, item);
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
    const vlk__item *source = vlk__item_at(doc, from);
    VLK_ASSERT(!source->origin);
    item->kind = source->kind;
    item->storage = source->storage;
    item->as = source->as;
    for (uint32_t i = 0; item->storage == VLK_ITEM_LIST && i < item->as.open.count; i++)
        vlk__item_at(doc, vlk__item_child(item, i))->parent = to;
    recycle_item(doc, from);
}
