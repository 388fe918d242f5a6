/* Puts what the encoder has gathered in its places in the file. */
#include "binary/encoder.h"

typedef struct assembly {
    const vlk__encoder *e;
    uint8_t *file;
    size_t shapes, symbols, spellings, text; /* where the sections start */
    size_t staged_at;
    const vlk_text *next_text;
    size_t text_end;
    size_t spellings_placed;
    size_t next_spelled; /* the staged number that has the next spelling, or SIZE_MAX */
} assembly;

VLK_INLINE void place_text(assembly *a, uint8_t *span, vlk_text text)
{
    size_t start = a->text_end;
    a->text_end += text.size + 1;
    *vlk__copy_text((char *)a->file + start, text) = '\0';
    vlk__store_le(span + VLK_SPAN_START, start, 4);
    vlk__store_le(span + VLK_SPAN_LENGTH, text.size, 4);
}

/* ---- Spellings ---- */

static const vlk__spelling *spelling_at(const vlk__encoder *e, size_t index)
{
    size_t offset = index * sizeof(vlk__spelling);
    return offset < e->spellings.size ? (const void *)(e->spellings.data + offset) : NULL;
}

static void find_next_spelled(assembly *a)
{
    const vlk__spelling *next = spelling_at(a->e, a->spellings_placed);
    a->next_spelled = next ? next->staged_at : SIZE_MAX;
}

/* For the staged bytes up to `staged_end`, which go to `position`. */
static VLK_NOINLINE void place_spelled_numbers(assembly *a, size_t position, size_t staged_end)
{
    for (; a->next_spelled < staged_end; find_next_spelled(a)) {
        uint8_t *record = a->file + a->spellings + a->spellings_placed++ * VLK_SPELLING_SIZE;
        vlk__store_le(record + VLK_SPELLING_NUMBER, position + a->next_spelled - a->staged_at, 4);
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

/* ---- Values ---- */

VLK_INLINE void place_staged(assembly *a, size_t position, size_t size)
{
    if (VLK_UNLIKELY(a->next_spelled < a->staged_at + size))
        place_spelled_numbers(a, position, a->staged_at + size);
    vlk_text bytes = {a->e->staged.data + a->staged_at, size};
    a->staged_at += size;
    vlk__copy_text((char *)a->file + position, bytes);
}

/* For a type that has no spellings. */
VLK_INLINE void place_fixed(assembly *a, size_t position, size_t size)
{
    size_t from = a->staged_at;
    a->staged_at += size;
    memcpy(a->file + position, a->e->staged.data + from, size);
}

static void place_children(assembly *a, const vlk__shape *shape, size_t position);

VLK_INLINE void place_value(assembly *a, vlk__member member, size_t position)
{
    unsigned storage = vlk__tag_storage(member.tag);
    if (storage == VLK_INT32) {
        place_fixed(a, position, sizeof(int32_t));
    } else if (storage == VLK_STORED_TEXT) {
        place_text(a, a->file + position, *a->next_text++);
    } else if (member.tag == vlk__tag(VLK_KIND_BARE, VLK_STORED_WORD)) {
        place_fixed(a, position, 1);
    } else if (vlk__is_scalar(vlk__tag_kind(member.tag))) {
        place_staged(a, position, vlk__scalar_extent(storage, member.detail).size);
    } else {
        const vlk__shape *shape = vlk__shape_at(a->e, member.detail);
        if (shape->is_staged_as_is)
            place_staged(a, position, shape->extent.size);
        else
            place_children(a, shape, position);
    }
}

/* The offsets are read from the shape in the file, which is there already. */
static void place_children(assembly *a, const vlk__shape *shape, size_t position)
{
    const vlk__listed_member *member = shape->members;
    const uint8_t *offset =
        a->file + a->shapes + shape->position + VLK_SHAPE_MEMBERS + VLK_MEMBER_OFFSET;
    if (shape->stride) {
        for (size_t left = shape->count; left > 0; left--, position += shape->stride)
            place_value(a, member->value, position);
        return;
    }
    for (const vlk__listed_member *end = member + shape->count; member < end;
         member++, offset += VLK_MEMBER_SIZE)
        place_value(a, member->value, position + vlk__le32(offset));
}

/* ---- Shapes and symbols ---- */

/* Returns the end of the records. */
static uint8_t *place_members(const assembly *a, uint8_t *restrict record,
                              const vlk__listed_member *members, size_t count)
{
    uint64_t end = 0;
    for (size_t i = 0; i < count; i++, record += VLK_MEMBER_SIZE) {
        vlk__member member = members[i].value;
        vlk__extent extent = vlk__member_extent(a->e, member);
        uint64_t offset = vlk__align_up(end, extent.alignment);
        end = offset + extent.size;
        size_t detail = vlk__is_scalar(vlk__tag_kind(member.tag))
                            ? member.detail
                            : a->shapes + vlk__shape_at(a->e, member.detail)->position;
        record[VLK_MEMBER_TAG] = (uint8_t)member.tag;
        vlk__store_le(record + VLK_MEMBER_SYMBOL,
                      a->symbols + (size_t)members[i].symbol * VLK_SPAN_SIZE, 4);
        vlk__store_le(record + VLK_MEMBER_OFFSET, offset, 4);
        vlk__store_le(record + VLK_MEMBER_DETAIL, detail, 4);
    }
    return record;
}

static void place_shapes(const assembly *a, void *index_scratch)
{
    for (size_t i = 0; i < a->e->shapes.size / sizeof(vlk__shape); i++) {
        const vlk__shape *shape = vlk__shape_at(a->e, i);
        uint8_t *record = a->file + a->shapes + shape->position;
        vlk__store_le(record + VLK_SHAPE_COUNT, shape->count, 4);
        vlk__store_le(record + VLK_SHAPE_STRIDE, shape->stride, 4);
        vlk__store_le(record + VLK_SHAPE_NUMBER, i, 4);
        uint8_t *end = place_members(a, record + VLK_SHAPE_MEMBERS, shape->members, shape->listed);
        if (shape->count > VLK_LARGEST_PLAIN_SHAPE && shape->members[0].symbol)
            vlk__write_shape_index(a->e, shape, end, index_scratch);
    }
}

/* The first symbol is empty, and stands for no key. */
static void place_symbols(assembly *a)
{
    for (size_t i = 0; i <= a->e->symbols.size / sizeof(vlk__symbol); i++)
        place_text(a, a->file + a->symbols + i * VLK_SPAN_SIZE,
                   i > 0 ? vlk__symbol_at(a->e, i)->key : VLK_LITERAL(""));
}

/* ---- The file ---- */

static void place_header_and_checksum(const assembly *a, size_t size)
{
    const size_t header[VLK_HEADER_WORDS] = {
        [VLK_HEADER_VERSION] = a->e->version,
        [VLK_HEADER_FLAGS] = a->e->first_quoting == VLK_KIND_SINGLE_QUOTED ? VLK_FLAG_VARKOR : 0,
        [VLK_HEADER_FILE_SIZE] = size,
        [VLK_HEADER_SHAPE_COUNT] = a->e->shapes.size / sizeof(vlk__shape),
        [VLK_HEADER_SHAPES] = a->shapes,
        [VLK_HEADER_SYMBOLS] = a->symbols,
        [VLK_HEADER_SPELLINGS] = a->spellings,
        [VLK_HEADER_TEXT] = a->text};
    uint8_t *file = memcpy(a->file, VLK_MAGIC, VLK_MAGIC_SIZE);
    for (size_t i = 0; i < VLK_HEADER_WORDS; i++)
        vlk__store_le(file + VLK_MAGIC_SIZE + 4 * i, header[i], 4);
    size_t summed = size - VLK_CHECKSUM_SIZE;
    vlk__store_le(file + summed, vlk__checksum(file, summed), VLK_CHECKSUM_SIZE);
}

bool vlk__assemble_file(vlk__encoder *e, vlk__member root, vlk_buffer *out)
{
    size_t spellings = e->spellings.size / sizeof(vlk__spelling);
    uint64_t text_size = e->text_size + 1;
    for (size_t i = 0; i < spellings; i++)
        text_size += spelling_at(e, i)->text.size + 1;
    uint64_t symbols_size = (e->symbols.size / sizeof(vlk__symbol) + (uint64_t)1) * VLK_SPAN_SIZE;
    uint64_t after_values = e->shapes_size + VLK_MEMBER_SIZE + symbols_size +
                            (uint64_t)spellings * VLK_SPELLING_SIZE + text_size + VLK_CHECKSUM_SIZE;
    uint64_t size = VLK_HEADER_SIZE + after_values + vlk__member_extent(e, root).size;
    uint64_t least = (e->value_count + VLK_MOST_VALUES_PER_BYTE - 1) / VLK_MOST_VALUES_PER_BYTE;
    size = size < least ? least : size;
    if (!vlk__encoder_allows_size(e, size))
        return false;
    /* The stack is empty by now, and serves for sorting the indexes. */
    if (!vlk__buffer_reserve(&e->stack, (size_t)vlk__index_size(e->largest_index)) ||
        !vlk__buffer_reserve(out, (size_t)size))
        return vlk__encoder_lacks_memory(e);
    out->size = (size_t)size;

    assembly a = {.e = e,
                  .file = (uint8_t *)out->data,
                  .shapes = (size_t)(size - after_values),
                  .next_text = (const void *)e->texts.data};
    a.symbols = a.shapes + (size_t)e->shapes_size + VLK_MEMBER_SIZE;
    a.spellings = a.symbols + (size_t)symbols_size;
    a.text_end = a.text = a.spellings + spellings * VLK_SPELLING_SIZE;
    find_next_spelled(&a);
    memset(a.file, 0, a.shapes);
    place_shapes(&a, e->stack.data);
    place_members(&a, a.file + a.symbols - VLK_MEMBER_SIZE, &(vlk__listed_member){root, 0}, 1);
    place_value(&a, root, VLK_HEADER_SIZE);
    place_spellings(&a);
    place_symbols(&a);
    VLK_ASSERT(a.staged_at == e->staged.size && a.text_end == size - VLK_CHECKSUM_SIZE);
    place_header_and_checksum(&a, (size_t)size);
    return true;
}
