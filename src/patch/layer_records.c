/* Keeps the records of a document's layers, and answers the tree and the program from them. */
#include "patch/layer_records.h"

#include "os/os.h"
#include "patch/walk.h"

#include <valkor/patch.h>

static vlk__layers *writable_layers(const vlk_doc *doc)
{
    return doc ? (vlk__layers *)(void *)doc->layers : NULL;
}

const vlk__layers *vlk__layers_of(const vlk_doc *doc)
{
    return writable_layers(doc);
}

static vlk_text record_kind_name(vlk__record_kind kind)
{
    static const char letters[] = "vkft";
    return (vlk_text){letters + kind, 1};
}

static const vlk__layer_record *record_numbered(const vlk__layers *layers, size_t number)
{
    return number ? (const vlk__layer_record *)(const void *)layers->records.data + number - 1
                  : NULL;
}

const vlk__layer_record *vlk__find_record(const vlk_doc *doc, vlk__record_kind kind,
                                          uint64_t subject)
{
    const vlk__layers *layers = vlk__layers_of(doc);
    const vlk__map_entry *entry =
        layers ? vlk__map_find(&layers->latest, subject, record_kind_name(kind)) : NULL;
    const vlk__layer_record *record =
        entry ? record_numbered(layers, (size_t)entry->value.number) : NULL;
    while (record && !record->layer->is_in_force)
        record = record_numbered(layers, record->previous);
    return record;
}

bool vlk__add_record(vlk_doc *doc, vlk__record_kind kind, uint64_t subject, uint64_t item,
                     vlk_position position)
{
    vlk__layers *layers = writable_layers(doc);
    vlk__map_entry *entry =
        vlk__map_insert(&layers->latest, &doc->allocator, subject, record_kind_name(kind));
    if (!entry)
        return false;
    size_t previous = (size_t)entry->value.number;
    const vlk__layer_record *latest = record_numbered(layers, previous);
    /* Every step through one element finds it again. */
    if (kind == VLK_RECORD_FOUND && latest && latest->layer == layers->last)
        return true;
    vlk__layer_record record = {kind, subject, item, position, layers->last, previous};
    if (!vlk__buffer_append(&layers->records, &record, sizeof record))
        return false;
    entry->value.number = layers->records.size / sizeof record;
    return true;
}

static bool find_layer_source(const vlk_doc *doc, uint64_t ref, bool at_key, vlk__source *source)
{
    const vlk__layer_record *record = vlk__find_record(
        doc, at_key && vlk__is_keyed(doc, ref) ? VLK_RECORD_KEY : VLK_RECORD_VALUE, ref);
    if (record)
        *source = (vlk__source){record->layer->name, record->position};
    return record != NULL;
}

static void free_last_layer(vlk_doc *doc)
{
    vlk__layers *layers = writable_layers(doc);
    vlk__layer *layer = layers->last;
    layers->last = layer->previous;
    vlk__release(&doc->allocator, layer, sizeof *layer + strlen(layer->name) + 1);
}

static void free_all_layers(vlk_doc *doc)
{
    vlk__layers *layers = writable_layers(doc);
    while (layers->last)
        free_last_layer(doc);
    vlk_buffer_free(&layers->records);
    vlk__map_free(&layers->latest, &doc->allocator);
    vlk__release(&doc->allocator, layers, sizeof *layers);
    doc->layers = NULL;
}

vlk__layer *vlk__open_layer(vlk_doc *doc, const char *name)
{
    vlk__layers *layers = writable_layers(doc);
    if (!layers) {
        layers = vlk__allocate(&doc->allocator, sizeof *layers);
        if (!layers)
            return NULL;
        *layers = (vlk__layers){.hooks = {find_layer_source, free_all_layers},
                                .seed = vlk__os_seed(),
                                .records.allocator = doc->allocator};
        doc->layers = &layers->hooks;
    }
    vlk_text text = vlk__text(name);
    vlk__layer *layer = vlk__allocate(&doc->allocator, sizeof *layer + text.size + 1);
    if (!layer)
        return NULL;
    *layer = (vlk__layer){.previous = layers->last,
                          .number = vlk_layer_count(doc) + 1,
                          .first_record = layers->records.size / sizeof(vlk__layer_record)};
    memcpy(layer->name, text.data, text.size + 1);
    layers->last = layer;
    return layer;
}

void vlk__discard_layer(vlk_doc *doc)
{
    vlk__layers *layers = writable_layers(doc);
    size_t kept = layers->last->first_record;
    for (size_t number = layers->records.size / sizeof(vlk__layer_record); number > kept;
         number--) {
        const vlk__layer_record *record = record_numbered(layers, number);
        vlk_text kind = record_kind_name(record->kind);
        if (record->previous)
            vlk__map_find(&layers->latest, record->subject, kind)->value.number = record->previous;
        else
            vlk__map_remove(&layers->latest, record->subject, kind);
    }
    layers->records.size = kept * sizeof(vlk__layer_record);
    free_last_layer(doc);
}

/* The last layer in force whose number is at most `number`. */
static const vlk__layer *layer_in_force(const vlk_doc *doc, size_t number)
{
    const vlk__layers *layers = vlk__layers_of(doc);
    const vlk__layer *layer = layers ? layers->last : NULL;
    while (layer && (!layer->is_in_force || layer->number > number))
        layer = layer->previous;
    return layer;
}

size_t vlk_layer_count(const vlk_doc *doc)
{
    const vlk__layer *layer = layer_in_force(doc, SIZE_MAX);
    return layer ? layer->number : 0;
}

size_t vlk_layer_of(vlk_value value)
{
    const vlk__layer_record *record =
        vlk__find_record(value.doc, VLK_RECORD_VALUE, vlk__current_ref(value));
    return record ? record->layer->number : 0;
}

const char *vlk_layer_name(const vlk_doc *doc, size_t layer)
{
    if (doc && layer == 0)
        return vlk__text(doc->name).data;
    const vlk__layer *found = layer_in_force(doc, layer);
    return found && found->number == layer ? found->name : NULL;
}
