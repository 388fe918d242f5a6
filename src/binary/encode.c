/* Writing a tree as a .vlkb file: the walk, which gives each Value its member. */
#include "binary/encoder.h"

#include "base/message.h"
#include "binary/binary.h"
#include "tree/blob.h"

/* ---- TrueValues ---- */

VLK_INLINE vlk__member stage_bits(vlk__encoder *e, vlk__kind kind, unsigned storage, uint64_t bits)
{
    uint8_t *at = vlk__encoder_extend(e, &e->staged, (size_t)1 << vlk__number_width(storage));
    if (!at)
        return 0;
    vlk__store_le(at, bits, sizeof bits);
    return vlk__tag(kind, storage);
}

/* `source` is the blob's bytes if `is_raw`, or else its text. */
static VLK_NOINLINE vlk__member stage_blob(vlk__encoder *e, vlk__scalar source, size_t size,
                                           bool is_raw)
{
    uint8_t *bytes = source.kind && vlk__encoder_allows_size(e, (uint64_t)size + VLK_HEADER_SIZE)
                         ? vlk__encoder_extend(e, &e->staged, size ? size : 1)
                         : NULL;
    if (!bytes)
        return 0;
    *bytes = 0; /* which an empty blob has too */
    if (is_raw)
        memcpy(bytes, source.text.data, size);
    else
        vlk__decode_blob(source.text, bytes, size);
    return vlk__make_member(vlk__tag(source.kind, VLK_STORED_BLOB), size);
}

VLK_INLINE vlk__member stage_text(vlk__encoder *e, vlk__kind kind, vlk_text text)
{
    uint8_t *at = vlk__encoder_extend(e, &e->staged, sizeof text);
    if (!at)
        return 0;
    e->text_size += text.size + 1;
    memcpy(at + offsetof(vlk_text, data), (const void *)&text.data, sizeof text.data);
    memcpy(at + offsetof(vlk_text, size), &text.size, sizeof text.size);
    return vlk__tag(kind, VLK_STORED_TEXT);
}

static vlk__member encode_string(vlk__encoder *e, vlk__kind kind, vlk_text text)
{
    size_t size = 0;
    if (VLK_UNLIKELY(vlk__may_be_blob_text(text)) && vlk__is_blob_text(text, &size))
        return stage_blob(e, (vlk__scalar){kind, text}, size, false);
    text = vlk__keep_text(e, text);
    return text.data ? stage_text(e, kind, text) : 0;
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
        if (vlk__keys_equal(vlk__stored_word(word), text))
            return word;
    return VLK_STORED_WORDS;
}

/* `number` is the text's scan. */
static bool fits_exactly(vlk_text text, vlk__real number, unsigned storage, uint64_t *bits)
{
    vlk__fit fit = vlk__fit_any_real(number, storage, bits);
    if (fit == VLK_FIT_UNKNOWN)
        fit = vlk__fit_by_printing(text, storage, bits);
    return fit == VLK_FITS_EXACTLY;
}

VLK_INLINE vlk__member stage_seventeen_digits(vlk__encoder *e, vlk__kind kind, uint64_t bits)
{
    e->version = VLK_DOUBLE_17_VERSION;
    return stage_bits(e, kind, VLK_STORED_DOUBLE_17, bits);
}

/* The way for any TrueValue. `scanned` is its scan, or NULL. */
static VLK_NOINLINE vlk__member encode_text(vlk__encoder *e, vlk__kind kind, vlk_text text,
                                            const vlk__real *scanned)
{
    if (kind == VLK_KIND_DOUBLE_QUOTED)
        return encode_string(e, kind, text);
    uint64_t bits = 0;
    if (vlk__fit_integer(text, &bits))
        return stage_bits(e, kind, type_of_lone_integer(bits, *text.data == '-'), bits);
    unsigned word = kind == VLK_KIND_BARE ? keyword_number(text) : VLK_STORED_WORDS;
    if (word < VLK_STORED_WORDS)
        return stage_bits(e, kind, VLK_STORED_WORD, word);
    vlk__real number = scanned ? *scanned : vlk__scan_real(text);
    if (number.looks & (VLK_LOOKS_SHORTEST | VLK_LOOKS_UNKNOWN)) {
        if (vlk__has_digits_of_float(number) && fits_exactly(text, number, VLK_FLOAT, &bits))
            return stage_bits(e, kind, VLK_FLOAT, bits);
        if (fits_exactly(text, number, VLK_DOUBLE, &bits))
            return stage_bits(e, kind, VLK_DOUBLE, bits);
    }
    if (vlk__has_seventeen_digits(text) && fits_exactly(text, number, VLK_STORED_DOUBLE_17, &bits))
        return stage_seventeen_digits(e, kind, bits);
    return encode_string(e, kind, text);
}

/* For a TrueValue in any tier. */
static VLK_NOINLINE vlk__member encode_any_scalar(vlk__encoder *e, uint64_t ref,
                                                  const vlk__real *scanned)
{
    uint64_t in_image = vlk__image_source(e->doc, ref);
    if (!in_image || vlk__image_storage(e->doc, in_image) != VLK_STORED_BLOB) {
        vlk__scalar scalar = vlk__scalar_to_encode(e, ref);
        return scalar.kind ? encode_text(e, scalar.kind, scalar.text, scanned) : 0;
    }
    /* A blob is quoted as any other string is, and need not be spelled to find out how. */
    vlk__scalar blob =
        vlk__in_wanted_style(e, ref, (vlk__scalar){vlk__kind_of(e->doc, ref), {"", 0}});
    blob.text = vlk__image_blob(e->doc, in_image);
    return stage_blob(e, blob, blob.text.size, true);
}

/* For a TrueValue that is to have this kind. Most need not have their text looked at again. */
static VLK_NOINLINE vlk__member encode_scanned(vlk__encoder *e, uint64_t ref, vlk__kind kind,
                                               const vlk__real *scanned)
{
    vlk__real number = *scanned;
    uint64_t bits = 0;
    if (number.looks & VLK_LOOKS_SHORTEST) {
        vlk__fit fit = vlk__has_digits_of_float(number) ? vlk__fit_real(number, VLK_FLOAT, &bits)
                                                        : VLK_FITS_NOT;
        if (fit == VLK_FITS_EXACTLY)
            return stage_bits(e, kind, VLK_FLOAT, bits);
        if (fit == VLK_FITS_NOT)
            fit = vlk__fit_real(number, VLK_DOUBLE, &bits);
        if (fit == VLK_FITS_EXACTLY)
            return stage_bits(e, kind, VLK_DOUBLE, bits);
        /* It has at least 16 digits then, and with a fraction it counts as long. */
        if (fit == VLK_FITS_WITH_SPELLING && number.power < 0 &&
            vlk__fit_real(number, VLK_STORED_DOUBLE_17, &bits) == VLK_FITS_EXACTLY)
            return stage_seventeen_digits(e, kind, bits);
    }
    uint32_t node = vlk__node_to_encode(e, ref);
    if (!node)
        return encode_any_scalar(e, ref, scanned);
    vlk_text text = vlk__parsed_text(e->doc, node);
    return number.looks == 0 ? stage_text(e, kind, text) : encode_text(e, kind, text, scanned);
}

static VLK_NOINLINE vlk__member encode_parsed_scalar(vlk__encoder *e, uint32_t node)
{
    vlk__kind kind = vlk__parsed_kind(e->doc, node);
    vlk__real number;
    uint64_t bits = 0;
    if (kind == VLK_KIND_SINGLE_QUOTED && vlk__fit_parsed_integer(e->doc, node, kind, &bits))
        return stage_bits(e, kind, VLK_INT32, bits);
    if (kind == VLK_KIND_DOUBLE_QUOTED || !vlk__scan_parsed_real(e->doc, node, kind, &number))
        return encode_text(e, kind, vlk__parsed_text(e->doc, node), NULL);
    return encode_scanned(e, node, kind, &number);
}

/* ---- Values ---- */

static vlk__member encode_parsed_pairs(vlk__encoder *e, uint32_t pairs, size_t count);
static vlk__member encode_parsed_elements(vlk__encoder *e, uint32_t node, size_t count);
static vlk__member encode_any_pairs(vlk__encoder *e, uint64_t pairs, size_t count);
static vlk__member encode_any_elements(vlk__encoder *e, uint64_t ref, size_t count);

/* An empty PairArray and a Value without a form are both {} in text, so they are one tree. */
static VLK_NOINLINE vlk__member encode_empty(vlk__encoder *e, vlk__kind kind)
{
    if (!stage_bits(e, VLK_KIND_BARE, VLK_UINT8, 0))
        return 0;
    return vlk__container_member(e, kind == VLK_KIND_VALUES ? kind : VLK_KIND_FORMLESS,
                                 (vlk__member_list){e->batch, 0, 0, 0});
}

/* With `is_parsed` a constant, the compiler drops the other tiers from all that this calls. */
VLK_INLINE vlk__member encode_container(vlk__encoder *e, uint64_t ref, vlk__kind kind,
                                        bool is_parsed)
{
    if (VLK_UNLIKELY(e->depth == e->max_depth))
        return vlk__encoder_passes_limit(e, ref, VLK_ERROR_TOO_DEEP);
    uint32_t node = (uint32_t)ref;
    size_t count = is_parsed ? vlk__parsed_count(e->doc, node) : vlk__count(e->doc, ref);
    e->value_count += count;
    if (count == 0)
        return encode_empty(e, kind);
    if (kind == VLK_KIND_PAIRS)
        return is_parsed ? encode_parsed_pairs(e, node, count) : encode_any_pairs(e, ref, count);
    vlk__member packed =
        is_parsed ? vlk__pack_parsed_array(e, node, count) : vlk__pack_array(e, ref, count);
    if (packed || e->failed)
        return packed;
    return is_parsed ? encode_parsed_elements(e, node, count) : encode_any_elements(e, ref, count);
}

/* Short integers, plain strings and keywords, which most TrueValues are, take no call. */
VLK_INLINE vlk__member encode_usual_scalar(vlk__encoder *e, const vlk_doc *doc, uint32_t node)
{
    vlk__kind kind = vlk__parsed_kind(doc, node);
    uint64_t bits = 0;
    if (kind == VLK_KIND_DOUBLE_QUOTED) {
        vlk_text text = vlk__parsed_text(doc, node);
        if (VLK_LIKELY(!vlk__may_be_blob_text(text)))
            return stage_text(e, kind, text);
    } else if (vlk__fit_parsed_integer(doc, node, VLK_KIND_BARE, &bits)) {
        return stage_bits(e, VLK_KIND_BARE, VLK_INT32, bits);
    } else if (kind == VLK_KIND_BARE && !vlk__is_known_number(doc->words[node])) {
        unsigned word = keyword_number(vlk__parsed_text(doc, node));
        if (word < VLK_STORED_WORDS)
            return stage_bits(e, kind, VLK_STORED_WORD, word);
    }
    return encode_parsed_scalar(e, node);
}

static VLK_NOINLINE vlk__member encode_any_value(vlk__encoder *e, uint64_t ref)
{
    uint32_t node = vlk__node_to_encode(e, ref);
    vlk__kind kind = vlk__kind_of(e->doc, ref);
    if (vlk__is_scalar(kind))
        return node ? encode_parsed_scalar(e, node) : encode_any_scalar(e, ref, NULL);
    return node ? encode_container(e, node, kind, true) : encode_container(e, ref, kind, false);
}

/* ---- The children of a container ---- */

VLK_INLINE bool push_member(vlk__encoder *e, vlk__member member, uint64_t *hash)
{
    vlk__member *top = vlk__encoder_extend(e, &e->stack, sizeof *top);
    if (!top)
        return false;
    *top = member;
    *hash = vlk__hash_member(*hash, member);
    return true;
}

/* Takes the last members off the stack, and returns that of their container. */
VLK_INLINE vlk__member pop_members(vlk__encoder *e, vlk__kind kind, size_t count, uint64_t hash)
{
    e->stack.end -= count * sizeof(vlk__member);
    return vlk__container_member(
        e, kind, (vlk__member_list){(const void *)e->stack.end, count, count, hash});
}

VLK_INLINE uint32_t encode_parsed_key(vlk__encoder *e, const vlk_doc *doc, uint32_t node)
{
    vlk_text key = vlk__parsed_key(doc, node);
    bool is_padded = !(doc->words[node] & VLK_HEAD_KEY_COPIED);
    uint32_t symbol =
        VLK_LIKELY(is_padded) ? vlk__padded_symbol_number(e, key) : vlk__symbol_number(e, key);
    e->keys_size += key.size;
    return symbol;
}

/* A key's symbol is numbered after those within its Value. */
static VLK_NOINLINE vlk__member encode_parsed_pairs(vlk__encoder *e, uint32_t pairs, size_t count)
{
    const vlk_doc *doc = e->doc;
    uint64_t hash = count;
    e->depth++;
    for (size_t i = 0; i < count; i++) {
        uint32_t node = vlk__parsed_child(doc, pairs, i);
        vlk__kind kind = vlk__parsed_kind(doc, node);
        vlk__member member = 0;
        if (!vlk__is_scalar(kind) && !(member = encode_container(e, node, kind, true)))
            return 0;
        uint64_t symbol = encode_parsed_key(e, doc, node);
        if (VLK_UNLIKELY(!symbol) || (!member && !(member = encode_usual_scalar(e, doc, node))) ||
            !push_member(e, member | symbol << VLK_MEMBER_SYMBOL_SHIFT, &hash))
            return 0;
    }
    e->depth--;
    return pop_members(e, VLK_KIND_PAIRS, count, hash);
}

static VLK_NOINLINE uint32_t encode_any_key(vlk__encoder *e, uint64_t ref)
{
    vlk_text key = vlk__key_of(e->doc, ref);
    const char *unsupported = e->convert_to ? vlk__key_style_error(e->convert_to, key) : NULL;
    if (unsupported)
        return vlk__encoder_refuses_style(e, ref, unsupported);
    e->keys_size += key.size;
    return vlk__symbol_number(e, key);
}

static VLK_NOINLINE vlk__member encode_any_pairs(vlk__encoder *e, uint64_t pairs, size_t count)
{
    uint64_t hash = count;
    e->depth++;
    for (size_t i = 0; i < count; i++) {
        uint64_t child = vlk__child(e->doc, pairs, i);
        vlk__member member = encode_any_value(e, child);
        uint64_t symbol = member ? encode_any_key(e, child) : 0;
        if (!symbol || !push_member(e, member | symbol << VLK_MEMBER_SYMBOL_SHIFT, &hash))
            return 0;
    }
    e->depth--;
    return pop_members(e, VLK_KIND_PAIRS, count, hash);
}

VLK_INLINE vlk__member encode_parsed_element(vlk__encoder *e, uint32_t array, size_t index)
{
    uint32_t node = vlk__parsed_child(e->doc, array, index);
    vlk__kind kind = vlk__parsed_kind(e->doc, node);
    return vlk__is_scalar(kind) ? encode_usual_scalar(e, e->doc, node)
                                : encode_container(e, node, kind, true);
}

typedef enum element_source {
    PARSED_ELEMENTS,
    ANY_ELEMENTS,
    SCANNED_ELEMENTS
} element_source;

VLK_INLINE vlk__member encode_batch_element(vlk__encoder *e, vlk__kind kind, size_t index)
{
    const vlk__real *number = &e->batch_reals[index];
    if (vlk__is_small_integer(*number))
        return stage_bits(e, kind, VLK_INT32,
                          number->is_negative ? 0 - number->digits : number->digits);
    return encode_scanned(e, e->batch_refs[index], kind, number);
}

/* While all the elements are alike, none is on the stack. `kind` is that of scanned ones. */
VLK_INLINE vlk__member encode_elements(vlk__encoder *e, uint64_t array, size_t count,
                                       element_source source, vlk__kind kind)
{
    uint64_t hash = count;
    vlk__member alike = 0;
    e->depth++;
    for (size_t i = 0; i < count; i++) {
        vlk__member member = 0;
        if (source == PARSED_ELEMENTS)
            member = encode_parsed_element(e, (uint32_t)array, i);
        else if (source == ANY_ELEMENTS)
            member = encode_any_value(e, vlk__child(e->doc, array, i));
        else
            member = encode_batch_element(e, kind, i);
        if (VLK_UNLIKELY(!member))
            return 0;
        if (i == 0)
            alike = member;
        if (member == alike)
            continue;
        for (size_t before = alike ? i : 0; before > 0; before--)
            if (!push_member(e, alike, &hash))
                return 0;
        alike = 0;
        if (!push_member(e, member, &hash))
            return 0;
    }
    e->depth--;
    return alike ? vlk__uniform_array_member(e, alike, count)
                 : pop_members(e, VLK_KIND_VALUES, count, hash);
}

/* Small frames, of which a level of nesting takes one, in place of a large one for all. */
static VLK_NOINLINE vlk__member encode_parsed_elements(vlk__encoder *e, uint32_t node, size_t count)
{
    return encode_elements(e, node, count, PARSED_ELEMENTS, VLK_KIND_FORMLESS);
}

static VLK_NOINLINE vlk__member encode_any_elements(vlk__encoder *e, uint64_t ref, size_t count)
{
    return encode_elements(e, ref, count, ANY_ELEMENTS, VLK_KIND_FORMLESS);
}

vlk__member vlk__encode_scanned_elements(vlk__encoder *e, vlk__kind kind, size_t count)
{
    return encode_elements(e, 0, count, SCANNED_ELEMENTS, kind);
}

bool vlk__write_binary(const vlk_doc *doc, uint64_t ref, vlk_buffer *out,
                       const vlk_write_options *options, vlk_error *error)
{
    if (!out->data)
        out->allocator = doc->allocator;
    out->size = 0;
    vlk__encoder e;
    vlk__member root =
        vlk__start_encoder(&e, doc, ref, options, error) ? encode_any_value(&e, ref) : 0;
    bool done = root && vlk__assemble_file(&e, root, out);
    vlk__end_encoder(&e);
    if (out->data)
        out->data[out->size] = '\0';
    return done && vlk__succeed(error);
}
