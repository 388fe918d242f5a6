/* Writing a tree as a .vlkb file. Each Value leaves its member on the stack. */
#include "binary/encoder.h"

#include "base/message.h"
#include "binary/binary.h"
#include "tree/blob.h"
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

static bool suits_style(vlk__encoder *e, uint64_t ref, const char *objection)
{
    return !objection ||
           encoding_failed(e, ref, VLK_ERROR_STYLE, "the Varkor style cannot hold ", objection);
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

bool vlk__encoder_allows_size(vlk__encoder *e, uint64_t size)
{
    return size + e->keys_size <= e->max_size || passes_limit(e, 0, VLK_ERROR_TOO_LARGE);
}

bool vlk__encode_text(vlk__encoder *e, vlk_buffer *texts, vlk_text text, uint8_t *span)
{
    vlk__store_le(span + VLK_SPAN_START, texts->size, 4);
    vlk__store_le(span + VLK_SPAN_LENGTH, text.size, 4);
    uint8_t *at = vlk__encoder_extend(e, texts, text.size + 1);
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
    if (vlk__text_failed(e->doc, ref, scalar->text))
        return vlk__encoder_lacks_memory(e);
    const char *objection =
        e->convert_to ? vlk__convert_scalar(e->convert_to, scalar, e->digits) : NULL;
    if (e->first_quoting == VLK_KIND_FORMLESS)
        e->first_quoting = scalar->kind;
    return suits_style(e, ref, objection);
}

uint8_t *vlk__stage_scalar(vlk__encoder *e, unsigned tag, size_t detail)
{
    size_t size = vlk__scalar_extent(vlk__tag_storage(tag), (uint32_t)detail).size;
    return vlk__push_member(e, tag, detail) ? vlk__encoder_extend(e, &e->staged, size) : NULL;
}

static VLK_NOINLINE bool encode_scalar(vlk__encoder *e, uint64_t ref)
{
    vlk__scalar scalar;
    if (!vlk__scalar_to_encode(e, ref, &scalar))
        return false;
    if (vlk__pack_number(e, scalar) || e->failed)
        return !e->failed;
    for (uint8_t word = 0; scalar.kind == VLK_KIND_BARE && word < VLK_STORED_WORDS; word++) {
        if (!vlk__text_equal(scalar.text, vlk__stored_word(word)))
            continue;
        uint8_t *byte = vlk__stage_scalar(e, vlk__tag(scalar.kind, VLK_STORED_WORD), 0);
        if (byte)
            *byte = word;
        return byte != NULL;
    }
    size_t size = 0;
    if (vlk__is_blob_text(scalar.text, &size)) {
        uint8_t *bytes = vlk__stage_scalar(e, vlk__tag(scalar.kind, VLK_STORED_BLOB), size);
        if (!bytes)
            return false;
        *bytes = 0; /* which an empty blob has too */
        vlk__decode_blob(scalar.text, bytes, size);
        return true;
    }
    uint8_t *span = vlk__stage_scalar(e, vlk__tag(scalar.kind, VLK_STORED_TEXT), 0);
    return span && vlk__encode_text(e, &e->text, scalar.text, span);
}

/* ---- Containers ---- */

static bool encode_key(vlk__encoder *e, uint64_t pair)
{
    vlk_text key = vlk__key_of(e->doc, pair);
    return suits_style(e, pair, vlk__key_style_error(e->convert_to, key)) &&
           vlk__name_member(e, key);
}

static VLK_NOINLINE bool finish_child(vlk__encoder *e, uint64_t child, bool is_keyed)
{
    return (!is_keyed || encode_key(e, child)) &&
           vlk__encoder_allows_size(e, (uint64_t)e->staged.size + e->text.size + e->shapes.size +
                                           e->spellings.size + e->spelled_text.size);
}

static bool encode_value(vlk__encoder *e, uint64_t ref)
{
    vlk__kind kind = vlk__kind_of(e->doc, ref);
    e->value_count++;
    if (vlk__is_scalar(kind))
        return encode_scalar(e, ref);
    if (e->depth == e->max_depth)
        return passes_limit(e, ref, VLK_ERROR_TOO_DEEP);
    if ((kind == VLK_KIND_VALUES && vlk__pack_array(e, ref)) || e->failed)
        return !e->failed;
    size_t count = vlk__count(e->doc, ref);
    e->depth++;
    for (size_t i = 0; i < count; i++) {
        uint64_t child = vlk__child(e->doc, ref, i);
        if (!encode_value(e, child) || !finish_child(e, child, kind == VLK_KIND_PAIRS))
            return false;
    }
    e->depth--;
    /* Both are {} in text, so they are one tree. */
    if (kind == VLK_KIND_PAIRS && count == 0)
        kind = VLK_KIND_FORMLESS;
    return vlk__close_members(e, kind, count, count);
}

bool vlk__write_binary(const vlk_doc *doc, uint64_t ref, vlk_buffer *out,
                       const vlk_write_options *options, vlk_error *error)
{
    vlk__encoder e = {.doc = doc,
                      .max_depth = vlk__depth_limit(options->max_depth),
                      .max_size = vlk__size_limit(options->max_size),
                      .convert_to = options->style,
                      .error = error};
    vlk_buffer *scratch[] = {
        &e.staged,           &e.text,           &e.spellings,     &e.spelled_text,
        &e.shapes,           &e.written,        &e.stack,         &e.numbers,
        &e.symbols.bytes,    &e.symbols.starts, &e.symbols.slots, &e.shape_set.bytes,
        &e.shape_set.starts, &e.shape_set.slots};
    for (size_t i = 0; i < VLK_COUNT_OF(scratch); i++)
        scratch[i]->allocator = doc->allocator;
    if (!out->data)
        out->allocator = doc->allocator;
    out->size = 0;
    bool done = encode_value(&e, ref) && vlk__assemble_file(&e, out);
    for (size_t i = 0; i < VLK_COUNT_OF(scratch); i++)
        vlk_buffer_free(scratch[i]);
    if (!done)
        out->size = 0;
    if (out->data)
        out->data[out->size] = '\0';
    return done && vlk__succeed(error);
}
