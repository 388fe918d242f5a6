/* Keeps the wanted order of a container as a ring of links. Link 0 stands for both of its ends, and
 * the child with index i has link i + 1: no child changes its index until the order is settled. */
#include "patch/new_order.h"

#include "patch/walk.h"
#include "tree/copied_headings.h"
#include "tree/edit.h"

typedef struct order_link {
    uint32_t previous, next;
    uint32_t item;
    bool is_removed;
} order_link;

typedef struct container_order {
    vlk_value container;
    vlk_buffer links;
} container_order;

static order_link *links_of_order(const container_order *order)
{
    return (order_link *)(void *)order->links.data;
}

static container_order *order_with_index(const vlk__new_orders *orders, uint64_t index)
{
    return (container_order *)(void *)orders->orders.data + index;
}

static container_order *find_new_order(const vlk__new_orders *orders, uint64_t container)
{
    const vlk__map_entry *entry = vlk__map_find(&orders->places, container, VLK_LITERAL(""));
    return entry ? order_with_index(orders, entry->value.number) : NULL;
}

static void link_before(order_link *links, uint32_t link, uint32_t next)
{
    links[link].previous = links[next].previous;
    links[link].next = next;
    links[links[next].previous].next = link;
    links[next].previous = link;
}

/* Gives a link to each child that was added since the last call. */
static bool link_new_children(container_order *order)
{
    vlk_value container = order->container;
    for (size_t link = order->links.size / sizeof(order_link); link <= vlk_size(container);
         link++) {
        order_link added = {.item = link > 0 ? (uint32_t)vlk_at(container, link - 1).ref : 0};
        if (!vlk__buffer_append(&order->links, &added, sizeof added))
            return false;
        link_before(links_of_order(order), (uint32_t)link, 0);
    }
    return true;
}

static order_link *links_around(vlk__new_orders *orders, vlk_value child)
{
    vlk_doc *doc = orders->doc;
    uint32_t id = vlk__promote(doc, child.ref);
    if (!id)
        return NULL;
    vlk_value container = vlk_parent(child);
    if (!find_new_order(orders, container.ref)) {
        container_order order = {container, {.allocator = doc->allocator}};
        orders->orders.allocator = doc->allocator;
        vlk__map_entry *entry =
            vlk__buffer_append(&orders->orders, &order, sizeof order)
                ? vlk__map_insert(&orders->places, &doc->allocator, container.ref, VLK_LITERAL(""))
                : NULL;
        if (!entry)
            return NULL;
        entry->value.number = orders->orders.size / sizeof order - 1;
    }
    container_order *order = find_new_order(orders, container.ref);
    return link_new_children(order) ? links_of_order(order) : NULL;
}

bool vlk__place_later(vlk__new_orders *orders, vlk_value child, vlk_value anchor, bool is_after)
{
    order_link *links = links_around(orders, child);
    if (!links)
        return false;
    uint32_t link = (uint32_t)vlk_index(child) + 1;
    uint32_t neighbour = vlk_valid(anchor) ? (uint32_t)vlk_index(anchor) + 1 : 0;
    links[links[link].previous].next = links[link].next;
    links[links[link].next].previous = links[link].previous;
    link_before(links, link, is_after && neighbour ? links[neighbour].next : neighbour);
    return true;
}

/* The link stays in the ring, so that a later step can still put something in its place. */
bool vlk__remove_later(vlk__new_orders *orders, vlk_value child)
{
    order_link *links = links_around(orders, child);
    if (links)
        links[vlk_index(child) + 1].is_removed = true;
    orders->has_removals = true;
    return links != NULL;
}

bool vlk__has_new_order(const vlk__new_orders *orders, vlk_value container)
{
    return find_new_order(orders, vlk__current_ref(container)) != NULL;
}

bool vlk__is_as_good_as_gone(const vlk__new_orders *orders, vlk_value value)
{
    if (!vlk_valid(value))
        return true;
    for (vlk_value parent; orders->has_removals && (parent = vlk_parent(value)).ref;
         value = parent) {
        const container_order *order = find_new_order(orders, parent.ref);
        size_t link = order ? vlk_index(value) + 1 : 0;
        if (order && link < order->links.size / sizeof(order_link) &&
            links_of_order(order)[link].is_removed)
            return true;
    }
    return false;
}

/* Of Pairs with one key a lookup must find the first, which a swap does not see to. */
static bool put_first_duplicates_first(vlk_value container)
{
    for (size_t i = 0; vlk_form_of(container) == VLK_PAIR_ARRAY && i < vlk_size(container); i++) {
        vlk_value pair = vlk_at(container, i);
        if (vlk_index(vlk_find_text(container, vlk_name(pair))) > i &&
            !vlk_move(pair, container, i, NULL))
            return false;
    }
    return true;
}

static bool settle_order(container_order *order)
{
    vlk_value container = order->container;
    if (!link_new_children(order))
        return false;
    const order_link *links = links_of_order(order);
    for (size_t i = 0; i < vlk_size(container); i++)
        if (links[i + 1].is_removed && !vlk__hand_on_heading(container.doc, links[i + 1].item))
            return vlk__edit_lacks_memory(container);
    size_t count = 0;
    for (uint32_t link = links[0].next; link != 0; link = links[link].next) {
        if (links[link].is_removed)
            continue;
        uint32_t occupant = (uint32_t)vlk_at(container, count++).ref;
        if (!vlk__swap_items(container.doc, links[link].item, occupant))
            return vlk__edit_lacks_memory(container);
    }
    while (vlk_size(container) > count)
        if (!vlk_pop(container))
            return false;
    return put_first_duplicates_first(container);
}

bool vlk__settle_orders(vlk__new_orders *orders)
{
    bool done = true;
    for (size_t i = 0; done && i < orders->orders.size / sizeof(container_order); i++)
        if (vlk_valid(order_with_index(orders, i)->container))
            done = settle_order(order_with_index(orders, i));
    vlk__drop_orders(orders);
    return done;
}

void vlk__drop_orders(vlk__new_orders *orders)
{
    for (size_t i = 0; i < orders->orders.size / sizeof(container_order); i++)
        vlk_buffer_free(&order_with_index(orders, i)->links);
    vlk_buffer_free(&orders->orders);
    vlk__map_free(&orders->places, &orders->doc->allocator);
    *orders = (vlk__new_orders){.doc = orders->doc};
}
