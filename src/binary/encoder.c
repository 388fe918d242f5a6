/* What the parts of the .vlkb writer share: memory, failure, and TrueValues in the wanted style. */
#include "binary/encoder.h"

#include "base/message.h"
#include "tree/path.h"

/* The first block is sized by a guess at the Value's size as text. */
enum {
    TEXT_PER_ITEM = 16,
    TEXT_PER_SYMBOL = 48,
    GUESS_FOR_A_PART = 32 * 1024, /* at most, as a part of a large document may be tiny */
    TEXT_PER_SYMBOL_SLOT = 16,
    LEAST_SYMBOL_SLOTS = 256,
    MOST_SYMBOL_SLOTS = 1 << 18,
    SYMBOL_SLOTS_PER_SHAPE_SLOT = 4,
    FIRST_ROOM_PER_SLOT = 8, /* and so on up to the most */
    MOST_FIRST_ROOM = 8 * 1024
};

/* ---- Failure ---- */

static VLK_COLD bool encoding_failed(vlk__encoder *e, uint64_t ref, vlk_code code, const char *what,
                                     const char *detail)
{
    char reason[VLK_REASON_SIZE];
    (void)snprintf(reason, sizeof reason, "%s%s", what, detail);
    if (!e->failed)
        vlk__fail_at(e->error, vlk__handle(e->doc, ref), code, reason);
    e->failed = true;
    return false;
}

bool vlk__encoder_passes_limit(vlk__encoder *e, uint64_t ref, vlk_code code)
{
    char limit[64];
    if (code == VLK_ERROR_TOO_DEEP) {
        (void)snprintf(limit, sizeof limit, "%zu containers", e->max_depth);
        return encoding_failed(e, ref, code, "is nested deeper than the limit of ", limit);
    }
    (void)snprintf(limit, sizeof limit, "%zu bytes", e->max_size);
    return encoding_failed(e, ref, code,
                           "with its keys spelled out, the file would pass the limit of ", limit);
}

bool vlk__encoder_refuses_style(vlk__encoder *e, uint64_t ref, const char *unsupported)
{
    return encoding_failed(e, ref, VLK_ERROR_STYLE, "the Varkor style cannot hold ", unsupported);
}

bool vlk__encoder_lacks_memory(vlk__encoder *e)
{
    return encoding_failed(e, 0, VLK_ERROR_MEMORY, "out of memory", "");
}

/* ---- Memory ---- */

static size_t symbol_slot_count(const vlk_doc *doc, uint64_t ref)
{
    uint64_t in_image = (doc->image.spellings - doc->image.symbols) / VLK_SPAN_SIZE +
                        (uint64_t)doc->image.shape_count * SYMBOL_SLOTS_PER_SHAPE_SLOT;
    uint64_t guess =
        doc->text_size + (uint64_t)doc->item_count * TEXT_PER_ITEM + in_image * TEXT_PER_SYMBOL;
    if (ref != doc->root && guess > GUESS_FOR_A_PART)
        guess = GUESS_FOR_A_PART;
    size_t count = LEAST_SYMBOL_SLOTS;
    while (count < MOST_SYMBOL_SLOTS && count * TEXT_PER_SYMBOL_SLOT < guess)
        count *= 2;
    return count;
}

static uint8_t *start_encoder_array(vlk__encoder_array *array, uint8_t *room, size_t size)
{
    *array = (vlk__encoder_array){room, room, room + size - VLK_ENCODER_SLACK, false};
    return room + size;
}

/* One block is all that a small file needs, where one for each use would take much of its time. */
static bool take_first_block(vlk__encoder *e, size_t symbol_slots)
{
    size_t shape_slots = symbol_slots / SYMBOL_SLOTS_PER_SHAPE_SLOT;
    size_t slots_size = (symbol_slots + shape_slots) * sizeof(uint32_t);
    size_t room = symbol_slots * FIRST_ROOM_PER_SLOT;
    room = room < MOST_FIRST_ROOM ? room : MOST_FIRST_ROOM;
    e->first_block_size = slots_size + 8 * room;
    e->first_block = vlk__allocate(&e->doc->allocator, e->first_block_size);
    if (!e->first_block)
        return vlk__encoder_lacks_memory(e);
    uint32_t *slots = memset(e->first_block, 0, slots_size);
    e->symbol_slots = (vlk__slots){slots, symbol_slots - 1};
    e->shape_slots = (vlk__slots){slots + symbol_slots, shape_slots - 1};
    uint8_t *next = (uint8_t *)e->first_block + slots_size;
    vlk__pool_lend(&e->pool, next, 2 * room);
    next = start_encoder_array(&e->staged, next + 2 * room, 2 * room);
    next = start_encoder_array(&e->symbols, next, 2 * room);
    next = start_encoder_array(&e->stack, next, room);
    next = start_encoder_array(&e->shapes, next, room / 2);
    start_encoder_array(&e->spellings, next, room / 2);

    /* Number 0, which an empty slot holds, matches nothing. */
    *(vlk__symbol *)(void *)e->symbols.start = (vlk__symbol){.size = UINT32_MAX};
    *(vlk__shape *)(void *)e->shapes.start = (vlk__shape){.listed = UINT32_MAX};
    e->symbols.end += sizeof(vlk__symbol);
    e->shapes.end += sizeof(vlk__shape);
    return true;
}

bool vlk__start_encoder(vlk__encoder *e, const vlk_doc *doc, uint64_t ref,
                        const vlk_write_options *options, vlk_error *error)
{
    vlk__zero_few(e, offsetof(vlk__encoder, room));
    e->doc = doc;
    e->value_count = 1;
    e->version = VLK_FIRST_VERSION;
    e->max_depth = vlk__depth_limit(options->max_depth);
    e->max_size = vlk__size_limit(options->max_size);
    e->convert_to = options->style;
    e->error = error;
    return take_first_block(e, symbol_slot_count(doc, ref));
}

static size_t encoder_array_capacity(const vlk__encoder_array *array)
{
    return (size_t)(array->limit - array->start) + VLK_ENCODER_SLACK;
}

void vlk__end_encoder(vlk__encoder *e)
{
    const vlk_allocator *allocator = &e->doc->allocator;
    const vlk__encoder_array *all[] = {&e->staged, &e->stack, &e->symbols, &e->shapes,
                                       &e->spellings};
    for (size_t i = 0; i < VLK_COUNT_OF(all); i++)
        if (all[i]->owns_memory)
            vlk__release(allocator, all[i]->start, encoder_array_capacity(all[i]));
    vlk__map_free(&e->crowded_out, allocator);
    vlk__pool_free(&e->pool, allocator);
    vlk__release(allocator, e->first_block, e->first_block_size);
}

/* The limit is looked at here to stop early, and exactly only once the file's size is known. What
 * is staged may shrink to an eighth: rows that turn out not to share a wide type may be bytes. */
bool vlk__encoder_grow(vlk__encoder *e, vlk__encoder_array *array, size_t more)
{
    if (!vlk__encoder_allows_size(e, vlk__encoder_array_size(&e->staged) / 8 + e->text_size +
                                         e->shapes_size))
        return false;
    size_t size = vlk__encoder_array_size(array);
    size_t capacity = encoder_array_capacity(array);
    vlk_buffer grown = {.allocator = e->doc->allocator};
    if (array->owns_memory) {
        grown.data = (char *)array->start;
        grown.capacity = capacity;
    }
    if (!vlk__buffer_reserve(&grown, capacity + (more > capacity / 2 ? more : capacity / 2)))
        return vlk__encoder_lacks_memory(e);
    if (!array->owns_memory)
        memcpy(grown.data, array->start, size);
    start_encoder_array(array, (uint8_t *)grown.data, grown.capacity);
    array->end += size;
    array->owns_memory = true;
    return true;
}

/* ---- TrueValues ---- */

vlk__scalar vlk__in_wanted_style(vlk__encoder *e, uint64_t ref, vlk__scalar scalar)
{
    const char *unsupported =
        e->convert_to ? vlk__convert_scalar(e->convert_to, &scalar, e->digits) : NULL;
    if (!unsupported)
        return scalar;
    vlk__encoder_refuses_style(e, ref, unsupported);
    return (vlk__scalar){VLK_KIND_FORMLESS, {"", 0}};
}

vlk__scalar vlk__scalar_to_encode(vlk__encoder *e, uint64_t ref)
{
    vlk__scalar scalar = {vlk__kind_of(e->doc, ref), vlk__text_in(e->doc, ref, e->room)};
    if (VLK_UNLIKELY(vlk__text_failed(e->doc, ref, scalar.text))) {
        vlk__encoder_lacks_memory(e);
        return (vlk__scalar){VLK_KIND_FORMLESS, scalar.text};
    }
    return e->convert_to ? vlk__in_wanted_style(e, ref, scalar) : scalar;
}

vlk_text vlk__keep_text(vlk__encoder *e, vlk_text text)
{
    if (text.data != e->room && text.data != e->digits)
        return text;
    char *copy = vlk__pool_take(&e->pool, &e->doc->allocator, text.size);
    if (!copy)
        vlk__encoder_lacks_memory(e);
    return (vlk_text){copy ? memcpy(copy, text.data, text.size) : NULL, text.size};
}
