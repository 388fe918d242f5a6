/* Finding Values and asking about them. */
#include "tree/node.h"
#include "tree/source.h"

uint64_t vlk__find(const vlk_doc *doc, uint64_t ref, vlk_text key)
{
    if (vlk__kind_of(doc, ref) != VLK_KIND_PAIRS)
        return 0;
    uint64_t in_image = vlk__image_source(doc, ref);
    if (in_image) {
        uint64_t found = vlk__image_find(doc, in_image, key);
        return found && in_image != ref ? vlk__resolve_sparse_child(doc, found) : found;
    }
    uint32_t node = vlk__as_parsed(doc, ref);
    if (node)
        return vlk__parsed_find(doc, node, key);
    uint32_t id = vlk__list_find(doc, vlk__item_of(doc, ref), key);
    return id ? vlk__item_ref(doc, id) : 0;
}

uint64_t vlk__find_at(const vlk_doc *doc, uint64_t ref, size_t index)
{
    if (vlk__is_scalar(vlk__kind_of(doc, ref)) || index >= vlk__count(doc, ref))
        return 0;
    return vlk__child(doc, ref, index);
}

uint64_t vlk__parent(const vlk_doc *doc, uint64_t ref)
{
    if (vlk__in_image(ref))
        return vlk__resolve(doc, vlk__image_parent(doc, ref));
    if (!vlk__is_item(ref))
        return vlk__resolve(doc, vlk__location_of(doc, (uint32_t)ref, (vlk__location){0}).parent);
    uint32_t parent = vlk__item_of(doc, ref)->parent;
    return parent ? vlk__item_ref(doc, parent) : 0;
}

const char *vlk__kind_name(vlk__kind kind)
{
    switch (kind) {
    case VLK_KIND_FORMLESS:
        return "an empty {}";
    case VLK_KIND_VALUES:
        return "a ValueArray";
    case VLK_KIND_PAIRS:
        return "a PairArray";
    case VLK_KIND_BARE:
    case VLK_KIND_DOUBLE_QUOTED:
    case VLK_KIND_SINGLE_QUOTED:
        break;
    }
    return "a TrueValue";
}

vlk_value vlk_root(const vlk_doc *doc)
{
    return vlk__handle(doc, doc ? doc->root : 0);
}

bool vlk_valid(vlk_value value)
{
    return vlk__resolve(value.doc, value.ref) != 0;
}

bool vlk_same(vlk_value a, vlk_value b)
{
    uint64_t ref = vlk__resolve(a.doc, a.ref);
    return ref && a.doc == b.doc && ref == vlk__resolve(b.doc, b.ref);
}

/* An invalid handle answers like a Value without a form. */
static vlk__kind handle_kind(vlk_value value)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    return ref ? vlk__kind_of(value.doc, ref) : VLK_KIND_FORMLESS;
}

vlk_form vlk_form_of(vlk_value value)
{
    return vlk__form(handle_kind(value));
}

size_t vlk_size(vlk_value container)
{
    uint64_t ref = vlk__resolve(container.doc, container.ref);
    if (!ref || vlk__is_scalar(vlk__kind_of(container.doc, ref)))
        return 0;
    return vlk__count(container.doc, ref);
}

vlk_value vlk_at(vlk_value container, size_t index)
{
    uint64_t ref = vlk__resolve(container.doc, container.ref);
    return (vlk_value){container.doc, ref ? vlk__find_at(container.doc, ref, index) : 0};
}

/* Lookups mostly wait for memory, and the processor overlaps more of them if each is short. So the
 * two usual kinds of PairArray skip vlk__resolve and vlk__find. */
VLK_INLINE uint64_t find_by_handle(const vlk_doc *doc, uint64_t ref, vlk_text key)
{
    if ((vlk_inline_head(doc, ref) & (VLK_HEAD_PROMOTED | VLK_HEAD_KIND)) == VLK_KIND_PAIRS)
        return vlk__parsed_find(doc, (uint32_t)ref, key);
    const vlk__item *open = vlk__open_item(doc, ref);
    if (open && open->kind == VLK_KIND_PAIRS) {
        uint32_t id = vlk__list_find(doc, open, key);
        return id ? vlk__item_ref(doc, id) : 0;
    }
    ref = vlk__resolve(doc, ref);
    return ref ? vlk__find(doc, ref, key) : 0;
}

vlk_value vlk_find_text(vlk_value pairs, vlk_text key)
{
    return (vlk_value){pairs.doc, key.data ? find_by_handle(pairs.doc, pairs.ref, key) : 0};
}

vlk_value vlk_find(vlk_value pairs, const char *key)
{
    return (vlk_value){pairs.doc, key ? find_by_handle(pairs.doc, pairs.ref, vlk__text(key)) : 0};
}

vlk_value vlk_parent(vlk_value value)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    return (vlk_value){value.doc, ref ? vlk__parent(value.doc, ref) : 0};
}

size_t vlk_index(vlk_value value)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    if (!ref || ref == value.doc->root)
        return 0;
    if (vlk__in_image(ref))
        return vlk__image_index_towards(value.doc, vlk__image_parent(value.doc, ref), ref);
    if (vlk__is_item(ref))
        return vlk__item_index(value.doc, vlk__item_of(value.doc, ref));
    return vlk__location_of(value.doc, (uint32_t)ref, (vlk__location){0}).index;
}

static vlk_position locate_origin(vlk_value value, bool key)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    uint32_t node = ref ? vlk__origin(value.doc, ref) : 0;
    if (!node || value.doc->is_translated)
        return (vlk_position){0};
    key = key && value.doc->words[node] & VLK_HEAD_KEYED;
    vlk__span span = key ? vlk__key_span(value.doc, node) : vlk__value_span(value.doc, node);
    return vlk__position_at(value.doc, span.start);
}

vlk__source vlk__source_of(vlk_value value, bool at_key)
{
    const vlk_doc *doc = value.doc;
    uint64_t ref = vlk__resolve(doc, value.ref);
    vlk__source source;
    if (ref && doc->layers && doc->layers->find_source(doc, ref, at_key, &source))
        return source;
    return (vlk__source){doc ? doc->name : NULL, locate_origin(value, at_key)};
}

vlk_position vlk_locate(vlk_value value)
{
    return vlk__source_of(value, false).position;
}

vlk_position vlk_locate_key(vlk_value value)
{
    return vlk__source_of(value, true).position;
}

vlk_text vlk_name(vlk_value value)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    return ref && vlk__is_keyed(value.doc, ref) ? vlk__key_of(value.doc, ref) : VLK_LITERAL("");
}

vlk_text vlk_get_text(vlk_value value)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    if (!ref || !vlk__is_scalar(vlk__kind_of(value.doc, ref)))
        return VLK_LITERAL("");
    vlk_text text = vlk__text_of(value.doc, ref);
    if (vlk__text_failed(value.doc, ref, text))
        vlk__record_text_failure(value.doc);
    return text;
}

bool vlk_is_quoted(vlk_value value)
{
    vlk__kind kind = handle_kind(value);
    return kind == VLK_KIND_DOUBLE_QUOTED || kind == VLK_KIND_SINGLE_QUOTED;
}

bool vlk_is_null(vlk_value value)
{
    uint64_t ref = vlk__resolve(value.doc, value.ref);
    return ref && vlk__is_null(value.doc, ref);
}
