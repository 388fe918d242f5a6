/* Puts what the encoder has gathered in its places in the file. */
#include "binary/checksum.h"
#include "binary/encoder.h"

typedef struct assembly {
    const vlk__encoder *e;
    uint8_t *file;
    size_t shapes, symbols, spellings, text; /* where the sections start */
    size_t text_end;
    size_t spellings_placed;
    const uint8_t *next_spelled; /* the staged number that has the next spelling, or their end */
} assembly;

/* Returns where the text goes. */
VLK_INLINE char *place_span(assembly *a, uint8_t *span, size_t size)
{
    size_t start = a->text_end;
    char *text = (char *)a->file + start;
    a->text_end += size + 1;
    vlk__store_le(span + VLK_SPAN_START, start, 4);
    vlk__store_le(span + VLK_SPAN_LENGTH, size, 4);
    text[size] = '\0';
    return text;
}

VLK_INLINE void place_text(assembly *a, uint8_t *span, vlk_text text)
{
    vlk__copy_text(place_span(a, span, text.size), text);
}

/* ---- Spellings ---- */

static const vlk__spelling *spelling_at(const vlk__encoder *e, size_t index)
{
    size_t offset = index * sizeof(vlk__spelling);
    return offset < vlk__encoder_array_size(&e->spellings)
               ? (const void *)(e->spellings.start + offset)
               : NULL;
}

static void find_next_spelled(assembly *a)
{
    const vlk__spelling *next = spelling_at(a->e, a->spellings_placed);
    a->next_spelled = next ? a->e->staged.start + next->staged_at : a->e->staged.end;
}

/* For `size` staged bytes, which go to `to`. */
static VLK_NOINLINE void place_spelled_numbers(assembly *a, const uint8_t *to,
                                               const uint8_t *staged, size_t size)
{
    for (; a->next_spelled < staged + size; find_next_spelled(a)) {
        uint8_t *record = a->file + a->spellings + a->spellings_placed++ * VLK_SPELLING_SIZE;
        vlk__store_le(record + VLK_SPELLING_NUMBER,
                      (size_t)(to - a->file) + (size_t)(a->next_spelled - staged), 4);
    }
}

static void place_spellings(assembly *a)
{
    const vlk__spelling *spelling = NULL;
    for (size_t i = 0; (spelling = spelling_at(a->e, i)) != NULL; i++) {
        uint8_t *record = a->file + a->spellings + i * VLK_SPELLING_SIZE;
        place_text(a, record + VLK_SPELLING_SPAN, spelling->text);
        record[VLK_SPELLING_STORAGE] = (uint8_t)spelling->storage;
    }
}

/* ---- Values. Each of these takes the next staged byte, and returns the one after its own. ---- */

static const uint8_t *place_children(assembly *a, const vlk__shape *shape, uint8_t *to,
                                     const uint8_t *staged);

/* Up to eight bytes are too few for an array with a spelling, and are written as a word that ends
 * in zeros. So Values must be placed in order, and before the shapes. */
VLK_INLINE const uint8_t *place_value(assembly *a, const vlk__member *member, size_t staged_size,
                                      uint8_t *to, const uint8_t *staged)
{
    static const uint64_t masks[] = {UINT64_MAX, 0};
    if (staged_size - 1 < sizeof(uint64_t)) {
        uint64_t word = vlk__native64((const char *)staged) &
                        vlk__native64((const char *)&masks[1] - staged_size);
        memcpy(to, &word, sizeof word);
    } else if (staged_size > 0) {
        if (VLK_UNLIKELY(a->next_spelled < staged + staged_size))
            place_spelled_numbers(a, to, staged, staged_size);
        vlk__copy_text((char *)to, (vlk_text){(const char *)staged, staged_size});
    } else if (vlk__member_detail(*member) == 0) {
        vlk_text text;
        memcpy(&text, staged, sizeof text);
        place_text(a, to, text);
        return staged + sizeof text;
    } else {
        return place_children(a, vlk__shape_at(a->e, vlk__member_detail(*member)), to, staged);
    }
    return staged + staged_size;
}

static VLK_NOINLINE const uint8_t *place_children(assembly *a, const vlk__shape *shape, uint8_t *to,
                                                  const uint8_t *staged)
{
    const vlk__member *members = shape->members;
    const vlk__placement *placements = vlk__placements(shape);
    if (shape->stride) {
        for (size_t left = shape->count; left > 0; left--, to += shape->stride)
            staged = place_value(a, members, placements->staged_size, to, staged);
        return staged;
    }
    for (size_t i = 0, count = shape->count; i < count; i++)
        staged = place_value(a, members + i, placements[i].staged_size, to + placements[i].offset,
                             staged);
    return staged;
}

/* ---- Shapes and symbols ---- */

VLK_INLINE void place_member(assembly a, uint8_t *record, vlk__member member, uint32_t offset)
{
    size_t detail = vlk__member_detail(member);
    unsigned tag = vlk__member_tag(member);
    if (detail != 0 && vlk__tag_storage(tag) != VLK_STORED_BLOB)
        detail = a.shapes + vlk__shape_at(a.e, detail)->position;
    record[VLK_MEMBER_TAG] = (uint8_t)tag;
    vlk__store_le(record + VLK_MEMBER_SYMBOL,
                  a.symbols + (size_t)vlk__member_symbol(member) * VLK_SPAN_SIZE, 4);
    vlk__store_le(record + VLK_MEMBER_OFFSET, offset, 4);
    vlk__store_le(record + VLK_MEMBER_DETAIL, detail, 4);
}

static size_t count_shapes(const vlk__encoder *e)
{
    return vlk__encoder_array_size(&e->shapes) / sizeof(vlk__shape) - 1;
}

static VLK_NOINLINE void place_shapes(assembly a, vlk__member root, void *index_scratch)
{
    uint8_t *record = a.file + a.shapes;
    for (size_t number = 0, count = count_shapes(a.e); number < count; number++) {
        const vlk__shape *shape = vlk__shape_at(a.e, number + 1);
        const vlk__member *members = shape->members;
        const vlk__placement *placements = vlk__placements(shape);
        vlk__store_le(record + VLK_SHAPE_COUNT, shape->count, 4);
        vlk__store_le(record + VLK_SHAPE_STRIDE, shape->stride, 4);
        vlk__store_le(record + VLK_SHAPE_NUMBER, number, 4);
        record += VLK_SHAPE_MEMBERS;
        for (size_t i = 0, listed = shape->listed; i < listed; i++, record += VLK_MEMBER_SIZE)
            place_member(a, record, members[i], placements[i].offset);
        if (shape->count > VLK_LARGEST_PLAIN_SHAPE && vlk__member_symbol(members[0])) {
            vlk__write_shape_index(a.e, shape, record, index_scratch);
            record += vlk__index_size(shape->count);
        }
    }
    place_member(a, record, root, 0);
}

/* The first symbol is empty, and stands for no key. Returns the end of the text. */
static size_t place_symbols(assembly a)
{
    uint8_t *span = a.file + a.symbols;
    place_span(&a, span, 0);
    const vlk__symbol *end = (const void *)a.e->symbols.end;
    for (const vlk__symbol *symbol = vlk__symbol_at(a.e, 1); symbol < end; symbol++) {
        size_t size = symbol->size;
        char *text = place_span(&a, span += VLK_SPAN_SIZE, size);
        if (size <= VLK_SHORT_KEY)
            memcpy(text, &symbol->words, VLK_SHORT_KEY);
        else
            memcpy(text, symbol->data, size);
    }
    return a.text_end;
}

/* ---- The file ---- */

static void place_header_and_checksum(const assembly *a, vlk__member root, size_t size)
{
    const size_t header[VLK_HEADER_WORDS] = {
        [VLK_HEADER_VERSION] = a->e->version,
        [VLK_HEADER_FLAGS] =
            vlk__first_quoting(a->e, root) == VLK_KIND_SINGLE_QUOTED ? VLK_FLAG_VARKOR : 0,
        [VLK_HEADER_FILE_SIZE] = size,
        [VLK_HEADER_SHAPE_COUNT] = count_shapes(a->e),
        [VLK_HEADER_SHAPES] = a->shapes,
        [VLK_HEADER_SYMBOLS] = a->symbols,
        [VLK_HEADER_SPELLINGS] = a->spellings,
        [VLK_HEADER_TEXT] = a->text};
    uint8_t *file = memcpy(a->file, VLK_MAGIC, VLK_MAGIC_SIZE);
    for (size_t i = 0; i < VLK_HEADER_WORDS; i++)
        vlk__store_le(file + VLK_MAGIC_SIZE + 4 * i, header[i], 4);
    size_t summed = size - VLK_CHECKSUM_SIZE;
    vlk__store_le(file + summed, vlk__checksum(file, summed, NULL), VLK_CHECKSUM_SIZE);
}

bool vlk__assemble_file(vlk__encoder *e, vlk__member root, vlk_buffer *out)
{
    size_t spellings = vlk__encoder_array_size(&e->spellings) / sizeof(vlk__spelling);
    uint64_t text_size = e->text_size + 1;
    for (size_t i = 0; i < spellings; i++)
        text_size += spelling_at(e, i)->text.size + 1;
    uint64_t symbols_size =
        vlk__encoder_array_size(&e->symbols) / sizeof(vlk__symbol) * VLK_SPAN_SIZE;
    uint64_t after_values = e->shapes_size + VLK_MEMBER_SIZE + symbols_size +
                            (uint64_t)spellings * VLK_SPELLING_SIZE + text_size + VLK_CHECKSUM_SIZE;
    vlk__member_sizes of_root = vlk__sizes_of_member(e, root);
    uint64_t size = VLK_HEADER_SIZE + after_values + of_root.extent.size;
    uint64_t least = (e->value_count + VLK_MOST_VALUES_PER_BYTE - 1) / VLK_MOST_VALUES_PER_BYTE;
    size = size < least ? least : size;
    if (!vlk__encoder_allows_size(e, size))
        return false;
    /* The stack is empty by now, and serves for sorting the indexes. */
    void *index_scratch =
        vlk__encoder_extend(e, &e->stack, (size_t)vlk__index_size(e->largest_index));
    /* A short key is copied with the zeros that fill it up, even at the end of the file. */
    if (!index_scratch || !vlk__buffer_reserve(out, (size_t)size + VLK_SHORT_KEY))
        return vlk__encoder_lacks_memory(e);
    out->size = (size_t)size;

    assembly a = {.e = e, .file = (uint8_t *)out->data, .shapes = (size_t)(size - after_values)};
    a.symbols = a.shapes + (size_t)e->shapes_size + VLK_MEMBER_SIZE;
    a.spellings = a.symbols + (size_t)symbols_size;
    a.text_end = a.text = a.spellings + spellings * VLK_SPELLING_SIZE;
    find_next_spelled(&a);
    memset(a.file, 0, a.shapes);
    const uint8_t *staged_end =
        place_value(&a, &root, of_root.staged_size, a.file + VLK_HEADER_SIZE, e->staged.start);
    place_shapes(a, root, index_scratch);
    place_spellings(&a);
    size_t text_end = place_symbols(a);
    VLK_ASSERT(staged_end == e->staged.end && text_end == size - VLK_CHECKSUM_SIZE);
    (void)staged_end, (void)text_end;
    place_header_and_checksum(&a, root, (size_t)size);
    return true;
}
