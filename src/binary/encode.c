/* Writing a tree as a .vlkb file. A container follows its children, so one pass is enough. */
#include "binary/encoder.h"

#include "base/message.h"
#include "binary/binary.h"
#include "binary/blob.h"
#include "tree/path.h"

/* ---- Failure and output ---- */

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

static VLK_COLD bool passes_limit(vlk__encoder *e, uint64_t ref, vlk_code code)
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

bool vlk__encoder_lacks_memory(vlk__encoder *e)
{
    return encoding_failed(e, 0, VLK_ERROR_MEMORY, "out of memory", "");
}

uint8_t *vlk__encoder_extend(vlk__encoder *e, vlk_buffer *buffer, size_t size)
{
    if (buffer->capacity - buffer->size <= size && !vlk__buffer_reserve(buffer, size)) {
        vlk__encoder_lacks_memory(e);
        return NULL;
    }
    buffer->size += size;
    return (uint8_t *)buffer->data + buffer->size - size;
}

bool vlk__encode_word(vlk__encoder *e, vlk_buffer *buffer, size_t word)
{
    uint8_t *at = vlk__encoder_extend(e, buffer, 4);
    if (at)
        vlk__store_le(at, word, 4);
    return at != NULL;
}

uint8_t *vlk__encode_aligned(vlk__encoder *e, size_t size, size_t alignment)
{
    size_t padding = (0 - e->out->size) & (alignment - 1);
    uint8_t *at = vlk__encoder_extend(e, e->out, padding + size);
    return at ? (uint8_t *)memset(at, 0, padding) + padding : NULL;
}

bool vlk__encode_text(vlk__encoder *e, vlk_text text)
{
    uint8_t *at = vlk__encoder_extend(e, &e->text, text.size + 1);
    if (!at)
        return false;
    memcpy(at, text.data, text.size);
    at[text.size] = '\0';
    return true;
}

/* ---- TrueValues ---- */

bool vlk__scalar_to_encode(vlk__encoder *e, uint64_t ref, vlk__scalar *scalar)
{
    *scalar = (vlk__scalar){vlk__kind_of(e->doc, ref), vlk__text_in(e->doc, ref, e->room)};
    if (vlk__is_lost_text(ref, scalar->text))
        return vlk__encoder_lacks_memory(e);
    const char *objection =
        e->convert_to ? vlk__convert_scalar(e->convert_to, scalar, e->digits) : NULL;
    if (e->first_quoting == VLK_KIND_FORMLESS)
        e->first_quoting = scalar->kind;
    return !objection ||
           encoding_failed(e, ref, VLK_ERROR_STYLE, "the Varkor style cannot hold ", objection);
}

/* Like all that encode a Value, returns the position of its tag, or 0. */
static size_t put_tagged(vlk__encoder *e, vlk__kind kind, vlk__storage storage, uint64_t fields,
                         size_t size)
{
    uint8_t *at = vlk__encoder_extend(e, e->out, 1 + size);
    if (!at)
        return 0;
    *at = (uint8_t)(kind | storage << VLK_TAG_STORAGE_SHIFT);
    vlk__store_le(at + 1, fields, size);
    return e->out->size - size - 1;
}

static VLK_NOINLINE size_t encode_scalar(vlk__encoder *e, uint64_t ref)
{
    vlk__scalar scalar;
    if (!vlk__scalar_to_encode(e, ref, &scalar))
        return 0;
    size_t position = vlk__pack_number(e, scalar);
    if (position || e->failed)
        return position;
    for (unsigned word = 0; scalar.kind == VLK_KIND_BARE && vlk__stored_word(word).size; word++)
        if (vlk__text_equal(scalar.text, vlk__stored_word(word)))
            return put_tagged(e, scalar.kind, VLK_STORED_WORD, word, 1);

    size_t size = 0;
    if (vlk__is_blob_text(scalar.text, &size)) {
        uint8_t *bytes = vlk__encode_aligned(e, size, VLK_BLOB_ALIGNMENT);
        if (!bytes)
            return 0;
        vlk__decode_blob(scalar.text, bytes, size);
        return put_tagged(e, scalar.kind, VLK_STORED_BLOB, size, 4);
    }
    uint64_t fields = (uint64_t)scalar.text.size << 32 | e->text.size;
    if (!vlk__encode_text(e, scalar.text))
        return 0;
    return scalar.text.size <= UINT8_MAX
               ? put_tagged(e, scalar.kind, VLK_STORED_SHORT_TEXT, fields, 5)
               : put_tagged(e, scalar.kind, VLK_STORED_LONG_TEXT, fields, 8);
}

/* ---- Containers ---- */

/* Takes the positions of the children off the stack. */
static VLK_NOINLINE size_t close_encoded(vlk__encoder *e, uint64_t ref, size_t count)
{
    vlk__kind kind = vlk__kind_of(e->doc, ref);
    /* Both are {} in text, so they are one tree. */
    if (kind == VLK_KIND_PAIRS && count == 0)
        kind = VLK_KIND_FORMLESS;
    bool has_keys = kind == VLK_KIND_PAIRS;
    uint32_t shape = 0;
    if (has_keys && !vlk__intern_shape(e, ref, &shape))
        return 0;
    e->stack.size -= 4 * count;
    const uint8_t *children = count ? (const uint8_t *)e->stack.data + e->stack.size : NULL;
    size_t position = e->out->size;
    unsigned width = vlk__width_to_hold(shape | (count ? position - vlk__le32(children) : 0));
    size_t size = (size_t)1 << width;
    uint8_t *at = vlk__encoder_extend(e, e->out, 1 + (1 + has_keys + count) * size);
    if (!at)
        return 0;
    *at++ = (uint8_t)(kind | width << VLK_TAG_WIDTH_SHIFT);
    vlk__store_le(at, count, size);
    if (has_keys)
        vlk__store_le(at += size, shape, size);
    for (size_t i = 0; i < count; i++)
        vlk__store_le(at += size, position - vlk__le_word(children, i), size);
    return position;
}

bool vlk__encoder_is_within_size(vlk__encoder *e)
{
    return e->keys_size + e->out->size + e->text.size <= e->max_size ||
           passes_limit(e, 0, VLK_ERROR_TOO_LARGE);
}

static size_t encode_value(vlk__encoder *e, uint64_t ref)
{
    vlk__kind kind = vlk__kind_of(e->doc, ref);
    if (vlk__is_scalar(kind))
        return encode_scalar(e, ref);
    if (e->depth == e->max_depth)
        return passes_limit(e, ref, VLK_ERROR_TOO_DEEP);
    size_t position = kind == VLK_KIND_VALUES ? vlk__pack_array(e, ref) : 0;
    if (position || e->failed)
        return position;
    size_t count = vlk__count(e->doc, ref);
    e->depth++;
    for (size_t i = 0; i < count; i++) {
        position = encode_value(e, vlk__child(e->doc, ref, i));
        if (!position || !vlk__encoder_is_within_size(e) ||
            !vlk__encode_word(e, &e->stack, position))
            return 0;
    }
    e->depth--;
    return close_encoded(e, ref, count);
}

/* ---- The file ---- */

static bool append_section(vlk__encoder *e, const vlk_buffer *section, size_t *start)
{
    *start = e->out->size;
    return section->size == 0 || vlk__buffer_append(e->out, section->data, section->size) ||
           vlk__encoder_lacks_memory(e);
}

static bool encode_file(vlk__encoder *e, uint64_t ref)
{
    size_t header[VLK_HEADER_WORDS] = {[VLK_HEADER_VERSION] = VLK_FORMAT_VERSION};
    if (!vlk__encoder_extend(e, e->out, VLK_HEADER_SIZE) ||
        (header[VLK_HEADER_ROOT] = encode_value(e, ref)) == 0 || !vlk__encode_aligned(e, 0, 4))
        return false;
    header[VLK_HEADER_SYMBOLS] = e->out->size;
    if (!vlk__encode_symbols(e) || !append_section(e, &e->shapes, &header[VLK_HEADER_SHAPES]) ||
        !append_section(e, &e->layouts, &header[VLK_HEADER_LAYOUTS]) ||
        !append_section(e, &e->spellings, &header[VLK_HEADER_SPELLINGS]) ||
        !append_section(e, &e->text, &header[VLK_HEADER_TEXT]) ||
        !append_section(e, &e->symbols.bytes, &header[VLK_HEADER_KEY_TEXT]) ||
        !vlk__encoder_extend(e, e->out, VLK_CHECKSUM_SIZE))
        return false;
    if (e->keys_size + e->out->size > e->max_size)
        return passes_limit(e, 0, VLK_ERROR_TOO_LARGE);
    header[VLK_HEADER_FILE_SIZE] = e->out->size;
    header[VLK_HEADER_FLAGS] = e->first_quoting == VLK_KIND_SINGLE_QUOTED ? VLK_FLAG_VARKOR : 0;

    uint8_t *file = memcpy(e->out->data, VLK_MAGIC, VLK_MAGIC_SIZE);
    for (size_t i = 0; i < VLK_HEADER_WORDS; i++)
        vlk__store_le(file + VLK_MAGIC_SIZE + 4 * i, header[i], 4);
    size_t summed = e->out->size - VLK_CHECKSUM_SIZE;
    vlk__store_le(file + summed, vlk__checksum(file, summed), VLK_CHECKSUM_SIZE);
    return true;
}

bool vlk__write_binary(const vlk_doc *doc, uint64_t ref, vlk_buffer *out,
                       const vlk_write_options *options, vlk_error *error)
{
    vlk__encoder e = {.doc = doc,
                      .out = out,
                      .max_depth = vlk__depth_limit(options->max_depth),
                      .max_size = vlk__size_limit(options->max_size),
                      .convert_to = options->style,
                      .error = error};
    vlk_buffer *scratch[] = {
        &e.text,          &e.spellings,       &e.shapes,           &e.layouts,
        &e.stack,         &e.numbers,         &e.symbols.bytes,    &e.symbols.starts,
        &e.symbols.slots, &e.shape_set.bytes, &e.shape_set.starts, &e.shape_set.slots};
    for (size_t i = 0; i < VLK_COUNT_OF(scratch); i++)
        scratch[i]->allocator = doc->allocator;
    if (!out->data)
        out->allocator = doc->allocator;
    out->size = 0;
    bool done = encode_file(&e, ref);
    for (size_t i = 0; i < VLK_COUNT_OF(scratch); i++)
        vlk_buffer_free(scratch[i]);
    if (!done)
        out->size = 0;
    if (out->data)
        out->data[out->size] = '\0';
    return done && vlk__succeed(error);
}
