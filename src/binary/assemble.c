/* Puts what the encoder has gathered in its places in the file. */
#include "binary/encoder.h"

typedef struct assembly {
    const vlk__encoder *e;
    uint8_t *file;
    size_t shapes, symbols, spellings, text;
    size_t staged_at;
    size_t next_spelling; /* the position of the first that is still for a staged number */
} assembly;

static void add_to_word(uint8_t *word, size_t amount)
{
    vlk__store_le(word, vlk__le32(word) + amount, 4);
}

/* Returns the position after the section. */
static size_t copy_section(const assembly *a, size_t position, const vlk_buffer *section)
{
    if (section->size > 0)
        memcpy(a->file + position, section->data, section->size);
    return position + section->size;
}

/* ---- Values ---- */

/* Takes the next `size` staged bytes, along with the spellings of the numbers among them. */
static void place_bytes(assembly *a, size_t position, size_t size)
{
    memcpy(a->file + position, a->e->staged.data + a->staged_at, size);
    for (; a->next_spelling < a->text; a->next_spelling += VLK_SPELLING_SIZE) {
        uint8_t *spelling = a->file + a->next_spelling;
        if (vlk__le32(spelling + VLK_SPELLING_NUMBER) >= a->staged_at + size)
            break;
        add_to_word(spelling + VLK_SPELLING_NUMBER, position - a->staged_at);
        add_to_word(spelling + VLK_SPELLING_SPAN + VLK_SPAN_START, a->text + a->e->text.size);
    }
    a->staged_at += size;
}

static void place_value(assembly *a, const uint8_t *member, size_t position)
{
    if (vlk__is_scalar(vlk__tag_kind(member[VLK_MEMBER_TAG]))) {
        place_bytes(a, position, vlk__member_extent(a->e, member).size);
        if (vlk__tag_storage(member[VLK_MEMBER_TAG]) == VLK_STORED_TEXT)
            add_to_word(a->file + position + VLK_SPAN_START, a->text);
        return;
    }
    const uint8_t *shape =
        (const uint8_t *)a->e->shapes.data + vlk__le32(member + VLK_MEMBER_DETAIL);
    size_t count = vlk__le32(shape + VLK_SHAPE_COUNT);
    size_t stride = vlk__le32(shape + VLK_SHAPE_STRIDE);
    member = shape + VLK_SHAPE_MEMBERS;
    if (stride && vlk__stores_number(vlk__tag_storage(member[VLK_MEMBER_TAG]))) {
        place_bytes(a, position, count * stride);
        return;
    }
    for (size_t i = 0; i < count; i++, member += stride ? 0 : VLK_MEMBER_SIZE)
        place_value(a, member, position + i * stride + vlk__le32(member + VLK_MEMBER_OFFSET));
}

/* ---- Shapes and symbols ---- */

static void link_members(const assembly *a, uint8_t *member, size_t count)
{
    for (size_t i = 0; i < count; i++, member += VLK_MEMBER_SIZE) {
        add_to_word(member + VLK_MEMBER_SYMBOL, a->symbols);
        if (!vlk__is_scalar(vlk__tag_kind(member[VLK_MEMBER_TAG])))
            add_to_word(member + VLK_MEMBER_DETAIL, a->shapes);
    }
}

static void place_shapes(const assembly *a)
{
    size_t root = copy_section(a, a->shapes, &a->e->shapes);
    copy_section(a, root, &a->e->stack);
    link_members(a, a->file + root, 1);
    const vlk__written_shape *written = (const void *)a->e->written.data;
    for (size_t i = 0; i < a->e->written.size / sizeof *written; i++)
        link_members(a, a->file + a->shapes + written[i].position + VLK_SHAPE_MEMBERS,
                     written[i].member_count);
}

/* Their text goes to `position`, starting with the empty one that stands for no key. */
static void place_symbols(const assembly *a, size_t position)
{
    const vlk__interner *symbols = &a->e->symbols;
    a->file[position] = '\0';
    copy_section(a, position + 1, &symbols->bytes);
    for (size_t i = 0; i <= vlk__interned_count(symbols); i++) {
        uint8_t *span = a->file + a->symbols + i * VLK_SPAN_SIZE;
        size_t size = i > 0 ? vlk__interned_text(symbols, i - 1).size : 0;
        vlk__store_le(span + VLK_SPAN_START, position, 4);
        vlk__store_le(span + VLK_SPAN_LENGTH, size, 4);
        position += size + 1;
    }
}

/* ---- The file ---- */

static void frame_file(const assembly *a, size_t size)
{
    const size_t header[VLK_HEADER_WORDS] = {
        [VLK_HEADER_VERSION] = VLK_FORMAT_VERSION,
        [VLK_HEADER_FLAGS] = a->e->first_quoting == VLK_KIND_SINGLE_QUOTED ? VLK_FLAG_VARKOR : 0,
        [VLK_HEADER_FILE_SIZE] = size,
        [VLK_HEADER_SHAPE_COUNT] = a->e->written.size / sizeof(vlk__written_shape),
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

bool vlk__assemble_file(vlk__encoder *e, vlk_buffer *out)
{
    const uint8_t *root = (const uint8_t *)e->stack.data;
    uint64_t symbols_size = (vlk__interned_count(&e->symbols) + (uint64_t)1) * VLK_SPAN_SIZE;
    uint64_t after_values = (uint64_t)e->shapes.size + VLK_MEMBER_SIZE + symbols_size +
                            e->spellings.size + e->text.size + e->spelled_text.size + 1 +
                            e->symbols.bytes.size + VLK_CHECKSUM_SIZE;
    uint64_t size = VLK_HEADER_SIZE + after_values + vlk__member_extent(e, root).size;
    uint64_t least = (e->value_count + VLK_MOST_VALUES_PER_BYTE - 1) / VLK_MOST_VALUES_PER_BYTE;
    size = size < least ? least : size;
    uint8_t *file =
        vlk__encoder_allows_size(e, size) ? vlk__encoder_extend(e, out, (size_t)size) : NULL;
    if (!file)
        return false;

    assembly a = {.e = e, .file = file, .shapes = (size_t)(size - after_values)};
    a.symbols = a.shapes + e->shapes.size + VLK_MEMBER_SIZE;
    a.next_spelling = a.spellings = a.symbols + (size_t)symbols_size;
    a.text = copy_section(&a, a.spellings, &e->spellings);
    place_symbols(&a, copy_section(&a, copy_section(&a, a.text, &e->text), &e->spelled_text));
    place_shapes(&a);
    memset(file, 0, a.shapes);
    place_value(&a, root, VLK_HEADER_SIZE);
    frame_file(&a, (size_t)size);
    return true;
}
