/* Writing a tree as a .vlkb file: the walk, which gives each Value its member. */
#include "binary/encoder.h"

#include "base/message.h"
#include "binary/binary.h"
#include "tree/blob.h"
#include "tree/path.h"

enum {
    LEAST_ENCODER_GROWTH = 512
};

/* ---- Failure and memory ---- */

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

static bool suits_style(vlk__encoder *e, uint64_t ref, const char *unsupported)
{
    return !unsupported ||
           encoding_failed(e, ref, VLK_ERROR_STYLE, "the Varkor style cannot hold ", unsupported);
}

bool vlk__encoder_lacks_memory(vlk__encoder *e)
{
    return encoding_failed(e, 0, VLK_ERROR_MEMORY, "out of memory", "");
}

bool vlk__encoder_allows_size(vlk__encoder *e, uint64_t size)
{
    return size + e->keys_size <= e->max_size || passes_limit(e, 0, VLK_ERROR_TOO_LARGE);
}

/* The limit is looked at here to stop early, and exactly only once the file's size is known. Half
 * of what is staged may be from an array that turns out not to be doubles. */
bool vlk__encoder_grow(vlk__encoder *e, vlk_buffer *buffer, size_t more)
{
    return vlk__encoder_allows_size(e, e->staged.size / 2 + e->text_size + e->shapes_size) &&
           (vlk__buffer_reserve(buffer, more + LEAST_ENCODER_GROWTH) ||
            vlk__encoder_lacks_memory(e));
}

/* ---- TrueValues ---- */

static vlk__scalar in_wanted_style(vlk__encoder *e, uint64_t ref, vlk__scalar scalar)
{
    const char *unsupported =
        e->convert_to ? vlk__convert_scalar(e->convert_to, &scalar, e->digits) : NULL;
    if (e->first_quoting == VLK_KIND_FORMLESS)
        e->first_quoting = scalar.kind;
    e->shortcut_mask = e->convert_to ? 0 : VLK_HEAD_DECIMAL | VLK_HEAD_KIND;
    return suits_style(e, ref, unsupported) ? scalar : (vlk__scalar){VLK_KIND_FORMLESS, {"", 0}};
}

vlk__scalar vlk__convert_to_encode(vlk__encoder *e, uint64_t ref)
{
    vlk_text text = vlk__text_in(e->doc, ref, e->room);
    if (!vlk__text_failed(e->doc, ref, text))
        return in_wanted_style(e, ref, (vlk__scalar){vlk__kind_of(e->doc, ref), text});
    vlk__encoder_lacks_memory(e);
    return (vlk__scalar){VLK_KIND_FORMLESS, text};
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

VLK_INLINE vlk__member stage_bits(vlk__encoder *e, vlk__kind kind, unsigned storage, uint64_t bits)
{
    uint8_t *at = vlk__encoder_extend(e, &e->staged, (size_t)1 << vlk__number_width(storage));
    if (!at)
        return VLK_NO_MEMBER;
    vlk__store_le(at, bits, sizeof bits);
    return (vlk__member){vlk__tag(kind, storage), 0};
}

/* `source` is the blob's bytes if `is_raw`, or else its text. */
static VLK_NOINLINE vlk__member stage_blob(vlk__encoder *e, vlk__scalar source, size_t size,
                                           bool is_raw)
{
    uint8_t *bytes = source.kind ? vlk__encoder_extend(e, &e->staged, size ? size : 1) : NULL;
    if (!bytes)
        return VLK_NO_MEMBER;
    *bytes = 0; /* which an empty blob has too */
    if (is_raw)
        memcpy(bytes, source.text.data, size);
    else
        vlk__decode_blob(source.text, bytes, size);
    return (vlk__member){vlk__tag(source.kind, VLK_STORED_BLOB), (uint32_t)size};
}

VLK_INLINE vlk__member list_text(vlk__encoder *e, vlk__kind kind, vlk_text text)
{
    vlk_text *listed = vlk__encoder_extend(e, &e->texts, sizeof *listed);
    if (!listed)
        return VLK_NO_MEMBER;
    *listed = text;
    e->text_size += text.size + 1;
    return (vlk__member){vlk__tag(kind, VLK_STORED_TEXT), 0};
}

VLK_INLINE vlk__member encode_string(vlk__encoder *e, vlk__scalar scalar)
{
    size_t size = 0;
    if (VLK_UNLIKELY(vlk__may_be_blob_text(scalar.text)) && vlk__is_blob_text(scalar.text, &size))
        return stage_blob(e, scalar, size, false);
    return list_text(e, scalar.kind, scalar.text);
}

/* Most integers get one type, so that objects which differ only in their numbers share a shape. */
VLK_INLINE vlk_type type_of_lone_integer(uint64_t bits, bool is_negative)
{
    uint64_t magnitude = is_negative ? ~bits : bits;
    if (magnitude <= INT32_MAX)
        return VLK_INT32;
    return magnitude <= INT64_MAX ? VLK_INT64 : VLK_UINT64;
}

/* Which of the stored words a bare text is, or VLK_STORED_WORDS. */
VLK_INLINE unsigned keyword_number(vlk_text text)
{
    for (unsigned word = 0; word < VLK_STORED_WORDS; word++)
        if (vlk__keys_equal(text, vlk__stored_word(word)))
            return word;
    return VLK_STORED_WORDS;
}

static VLK_NOINLINE vlk__member encode_non_integer(vlk__encoder *e, uint64_t ref, vlk__kind kind,
                                                   vlk_text text)
{
    unsigned word = kind == VLK_KIND_BARE ? keyword_number(text) : VLK_STORED_WORDS;
    if (word < VLK_STORED_WORDS)
        return stage_bits(e, kind, VLK_STORED_WORD, word);
    vlk__plain_decimal decimal;
    if (!vlk__scan_to_encode(e, ref, kind, &text, &decimal))
        decimal = vlk__scan_plain_decimal(text);
    uint64_t bits = 0;
    if (vlk__may_be_float_text(text, &decimal) &&
        vlk__fit_real(text, &decimal, VLK_FLOAT, &bits) == VLK_FITS_EXACTLY)
        return stage_bits(e, kind, VLK_FLOAT, bits);
    if (vlk__fit_real(text, &decimal, VLK_DOUBLE, &bits) == VLK_FITS_EXACTLY)
        return stage_bits(e, kind, VLK_DOUBLE, bits);
    if (vlk__has_seventeen_digits(text) &&
        vlk__fit_real(text, &decimal, VLK_STORED_DOUBLE_17, &bits) == VLK_FITS_EXACTLY) {
        e->version = VLK_DOUBLE_17_VERSION;
        return stage_bits(e, kind, VLK_STORED_DOUBLE_17, bits);
    }
    text = vlk__keep_text(e, text);
    return text.data ? encode_string(e, (vlk__scalar){kind, text}) : VLK_NO_MEMBER;
}

VLK_INLINE vlk__member encode_scalar(vlk__encoder *e, uint64_t ref)
{
    vlk__scalar scalar = vlk__scalar_to_encode(e, ref);
    if (scalar.kind == VLK_KIND_DOUBLE_QUOTED && scalar.text.data != e->room)
        return encode_string(e, scalar);
    if (VLK_UNLIKELY(scalar.kind == VLK_KIND_FORMLESS))
        return VLK_NO_MEMBER;
    if (VLK_UNLIKELY(scalar.kind == VLK_KIND_DOUBLE_QUOTED)) {
        scalar.text = vlk__keep_text(e, scalar.text);
        return scalar.text.data ? encode_string(e, scalar) : VLK_NO_MEMBER;
    }
    uint64_t bits = 0;
    if (vlk__fit_integer(scalar.text, &bits))
        return stage_bits(e, scalar.kind, type_of_lone_integer(bits, *scalar.text.data == '-'),
                          bits);
    return encode_non_integer(e, ref, scalar.kind, scalar.text);
}

static VLK_NOINLINE vlk__member encode_other_parsed_scalar(vlk__encoder *e, uint32_t node)
{
    return encode_scalar(e, node);
}

/* Short integers, plain strings and keywords, which most TrueValues are, take no call. */
VLK_INLINE vlk__member encode_parsed_scalar(vlk__encoder *e, uint32_t node)
{
    uint64_t bits = 0;
    const uint32_t *decimal = vlk__decimal_to_encode(e, node);
    if (decimal && vlk__fit_parsed_integer(decimal, &bits) && decimal[VLK_WORD_DIGITS] <= INT32_MAX)
        return stage_bits(e, VLK_KIND_BARE, VLK_INT32, bits);
    if ((e->doc->words[node] & e->shortcut_mask) == VLK_KIND_DOUBLE_QUOTED) {
        vlk_text text = vlk__parsed_text(e->doc, node);
        if (VLK_LIKELY(!vlk__may_be_blob_text(text)))
            return list_text(e, VLK_KIND_DOUBLE_QUOTED, text);
    } else if ((e->doc->words[node] & e->shortcut_mask) == VLK_KIND_BARE) {
        unsigned word = keyword_number(vlk__parsed_text(e->doc, node));
        if (word < VLK_STORED_WORDS)
            return stage_bits(e, VLK_KIND_BARE, VLK_STORED_WORD, word);
    }
    return encode_other_parsed_scalar(e, node);
}

/* For a TrueValue in any tier. */
static VLK_NOINLINE vlk__member encode_any_scalar(vlk__encoder *e, uint64_t ref)
{
    uint64_t in_image = vlk__image_source(e->doc, ref);
    if (!in_image || vlk__image_storage(e->doc, in_image) != VLK_STORED_BLOB)
        return encode_scalar(e, ref);
    /* A blob is quoted as any other string is, and need not be spelled to find out how. */
    vlk__scalar blob = in_wanted_style(e, ref, (vlk__scalar){vlk__kind_of(e->doc, ref), {"", 0}});
    blob.text = vlk__image_blob(e->doc, in_image);
    return stage_blob(e, blob, blob.text.size, true);
}

/* ---- Containers ---- */

static VLK_NOINLINE vlk__member encode_container(vlk__encoder *e, uint64_t ref);

VLK_INLINE vlk__member encode_value(vlk__encoder *e, uint64_t ref, bool is_parsed)
{
    if (!vlk__is_scalar(vlk__kind_of(e->doc, ref)))
        return encode_container(e, ref);
    return is_parsed ? encode_parsed_scalar(e, (uint32_t)ref) : encode_any_scalar(e, ref);
}

VLK_INLINE bool push_element(vlk__encoder *e, vlk__member member)
{
    vlk__listed_member *top = vlk__encoder_extend(e, &e->stack, sizeof *top);
    if (top)
        *top = (vlk__listed_member){member, 0};
    return top != NULL;
}

/* With `is_parsed` a constant, the compiler drops the other tiers from all that these call. */
VLK_INLINE uint64_t child_to_encode(const vlk_doc *doc, uint64_t container, size_t index,
                                    bool is_parsed)
{
    return is_parsed ? vlk__parsed_child(doc, (uint32_t)container, index)
                     : vlk__child(doc, container, index);
}

VLK_INLINE bool push_pairs(vlk__encoder *e, uint64_t pairs, size_t count, bool is_parsed)
{
    size_t slot = e->stack.size;
    if (!vlk__encoder_extend(e, &e->stack, count * sizeof(vlk__listed_member)))
        return false;
    for (size_t i = 0; i < count; i++, slot += sizeof(vlk__listed_member)) {
        uint64_t child = child_to_encode(e->doc, pairs, i, is_parsed);
        vlk__member member = encode_value(e, child, is_parsed);
        if (VLK_UNLIKELY(member.tag == VLK_NO_TAG))
            return false;
        vlk_text key = vlk__key_of(e->doc, child);
        if (VLK_UNLIKELY(e->convert_to) &&
            !suits_style(e, child, vlk__key_style_error(e->convert_to, key)))
            return false;
        uint32_t symbol = vlk__symbol_number(e, key);
        if (VLK_UNLIKELY(!symbol))
            return false;
        *(vlk__listed_member *)(void *)(e->stack.data + slot) =
            (vlk__listed_member){member, symbol};
    }
    return true;
}

/* While all the elements are alike, only the first is on the stack. */
VLK_INLINE bool push_elements(vlk__encoder *e, uint64_t array, size_t count, bool is_parsed)
{
    vlk__member first = VLK_NO_MEMBER;
    size_t pushed = 0;
    for (size_t i = 0; i < count; i++) {
        vlk__member member =
            encode_value(e, child_to_encode(e->doc, array, i, is_parsed), is_parsed);
        if (VLK_UNLIKELY(member.tag == VLK_NO_TAG))
            return false;
        if (pushed == 1 && member.tag == first.tag && member.detail == first.detail)
            continue;
        for (; pushed < i; pushed++)
            if (!push_element(e, first))
                return false;
        if (!push_element(e, member))
            return false;
        if (pushed++ == 0)
            first = member;
    }
    return true;
}

/* Four small frames, of which a level of nesting takes one, in place of a large one for all. */
static VLK_NOINLINE bool push_parsed_pairs(vlk__encoder *e, uint32_t node, size_t count)
{
    return push_pairs(e, node, count, true);
}

static VLK_NOINLINE bool push_parsed_elements(vlk__encoder *e, uint32_t node, size_t count)
{
    return push_elements(e, node, count, true);
}

static VLK_NOINLINE bool push_any_pairs(vlk__encoder *e, uint64_t ref, size_t count)
{
    return push_pairs(e, ref, count, false);
}

static VLK_NOINLINE bool push_any_elements(vlk__encoder *e, uint64_t ref, size_t count)
{
    return push_elements(e, ref, count, false);
}

VLK_INLINE bool push_children(vlk__encoder *e, uint64_t ref, vlk__kind kind, size_t count)
{
    uint32_t node = vlk__as_parsed(e->doc, ref);
    if (kind == VLK_KIND_PAIRS)
        return node ? push_parsed_pairs(e, node, count) : push_any_pairs(e, ref, count);
    return node ? push_parsed_elements(e, node, count) : push_any_elements(e, ref, count);
}

static VLK_NOINLINE vlk__member encode_container(vlk__encoder *e, uint64_t ref)
{
    if (VLK_UNLIKELY(e->depth == e->max_depth)) {
        passes_limit(e, ref, VLK_ERROR_TOO_DEEP);
        return VLK_NO_MEMBER;
    }
    vlk__kind kind = vlk__kind_of(e->doc, ref);
    size_t count = vlk__count(e->doc, ref);
    e->value_count += count;
    /* An empty PairArray and a Value without a form are both {} in text, so they are one tree. */
    if (count == 0)
        return vlk__container_member(e, kind == VLK_KIND_VALUES ? kind : VLK_KIND_FORMLESS, NULL, 0,
                                     0);
    if (kind == VLK_KIND_VALUES) {
        vlk__member packed = vlk__pack_array(e, ref, count);
        if (packed.tag != VLK_NO_TAG || e->failed)
            return packed;
    }
    size_t base = e->stack.size;
    e->depth++;
    if (!push_children(e, ref, kind, count))
        return VLK_NO_MEMBER;
    e->depth--;
    size_t listed = (e->stack.size - base) / sizeof(vlk__listed_member);
    e->stack.size = base;
    return vlk__container_member(e, kind, (const void *)(e->stack.data + base), listed, count);
}

bool vlk__write_binary(const vlk_doc *doc, uint64_t ref, vlk_buffer *out,
                       const vlk_write_options *options, vlk_error *error)
{
    vlk__encoder e;
    vlk__zero_few(&e, offsetof(vlk__encoder, room));
    e.doc = doc;
    e.value_count = 1;
    e.version = VLK_FIRST_VERSION;
    e.max_depth = vlk__depth_limit(options->max_depth);
    e.max_size = vlk__size_limit(options->max_size);
    e.convert_to = options->style;
    e.error = error;
    vlk_buffer *scratch[] = {&e.staged, &e.texts, &e.spellings, &e.symbols, &e.shapes, &e.stack};
    for (size_t i = 0; i < VLK_COUNT_OF(scratch); i++)
        scratch[i]->allocator = doc->allocator;
    if (!out->data)
        out->allocator = doc->allocator;
    out->size = 0;

    vlk__member root = encode_value(&e, ref, false);
    vlk__map_free(&e.numbers, &doc->allocator);
    bool done = !e.failed && vlk__assemble_file(&e, root, out);

    for (size_t i = 0; i < VLK_COUNT_OF(scratch); i++)
        vlk_buffer_free(scratch[i]);
    vlk__pool_free(&e.pool, &doc->allocator);
    if (out->data)
        out->data[out->size] = '\0';
    return done && vlk__succeed(error);
}
