/* Proves that an image is safe to read, whoever made it.
 *
 * A shape fixes where all the Values in a container lie, and any bytes will do for a number. So
 * the structure is checked once for each shape, however many containers have it, and only the spans
 * of texts are looked at one by one.
 *
 * A shape names only earlier ones, so no walk can loop. Every Value starts where the one before it
 * ended, and so does every text, so nothing overlaps. What is shared, shapes and keys, is counted
 * each time that it is used. */
#include "binary/binary.h"
#include "binary/byte_pass.h"
#include "tree/image_number.h"

#include "base/memory.h"
#include "base/text.h"

enum {
    SHAPES_ON_STACK = 64,
    HASHED_SYMBOLS = 256,
    /* The size of the largest Value whose spans fit the mask in its summary. */
    LARGEST_MASKED = 64 * 4
};

/* Totals for a container and everything in it. */
typedef struct summary {
    uint64_t values, keys_size;
    uint64_t spans; /* bit i is set if the span of a text starts at byte 4 i */
    uint32_t size, depth;
    uint32_t shape; /* its position */
    uint8_t kind;   /* VLK_KIND_FORMLESS for any empty container */
    uint8_t traits; /* those of all its TrueValues, or-ed together */
} summary;

typedef struct verifier {
    const uint8_t *bytes;
    const vlk__image *image;
    summary *summaries; /* of the shapes that have been checked */
    size_t checked, next_shape;
    size_t max_size, max_depth;
    uint64_t listed_keys_size; /* of the keys that the shapes list, each of which may be hashed */
    bool has_indexes;
    vlk__refusal *refusal;
} verifier;

static VLK_COLD bool malformed(const verifier *v, const char *what, const uint8_t *at)
{
    return vlk__refuse_malformed(v->refusal, what, (size_t)(at - v->bytes));
}

/* ---- Shapes ---- */

/* What a Value is or holds, in bits that can be or-ed together. */
enum {
    TRAIT_ALIGNMENT = 7, /* its alignment less 1 */
    TRAIT_BARE_TEXT = 8,
    TRAIT_DOUBLE_QUOTED_TEXT = 16,
    TRAIT_SINGLE_QUOTED_TEXT = 32,
    TRAIT_NO_TEXT = 64, /* a TrueValue that is stored in another way, or an empty container */
    TRAIT_DOUBLE_17 = 128,
    TRAIT_ANY_TEXT = TRAIT_BARE_TEXT | TRAIT_DOUBLE_QUOTED_TEXT | TRAIT_SINGLE_QUOTED_TEXT
};

/* What a tag says of a TrueValue of fixed size. */
typedef struct fixed_layout {
    uint8_t size, alignment_mask, is_text, traits;
} fixed_layout;

#define AT_TAG(kind, storage) [(kind) | (storage) << VLK_TAG_STORAGE_SHIFT]
#define STORED_LAYOUT(size, traits)                                                                \
    {                                                                                              \
        size, (size)-1, 0, ((size)-1) | TRAIT_NO_TEXT | (traits)                                   \
    }
#define NUMBER_LAYOUTS(storage, size, traits)                                                      \
    AT_TAG(VLK_KIND_BARE, storage) = STORED_LAYOUT(size, traits),                                  \
                          AT_TAG(VLK_KIND_SINGLE_QUOTED, storage) = STORED_LAYOUT(size, traits)
#define TEXT_LAYOUT(kind, trait) AT_TAG(kind, VLK_STORED_TEXT) = {VLK_SPAN_SIZE, 3, 1, 3 | (trait)}

/* The size is 0 for a container, a blob, or a tag that means nothing. */
static const fixed_layout layout_of_tag[UINT8_MAX + 1] = {
    AT_TAG(VLK_KIND_BARE, VLK_STORED_WORD) = STORED_LAYOUT(1, 0),
    NUMBER_LAYOUTS(VLK_INT8, 1, 0),
    NUMBER_LAYOUTS(VLK_INT16, 2, 0),
    NUMBER_LAYOUTS(VLK_INT32, 4, 0),
    NUMBER_LAYOUTS(VLK_INT64, 8, 0),
    NUMBER_LAYOUTS(VLK_UINT8, 1, 0),
    NUMBER_LAYOUTS(VLK_UINT16, 2, 0),
    NUMBER_LAYOUTS(VLK_UINT32, 4, 0),
    NUMBER_LAYOUTS(VLK_UINT64, 8, 0),
    NUMBER_LAYOUTS(VLK_FLOAT, 4, 0),
    NUMBER_LAYOUTS(VLK_DOUBLE, 8, 0),
    NUMBER_LAYOUTS(VLK_STORED_DOUBLE_17, 8, TRAIT_DOUBLE_17),
    TEXT_LAYOUT(VLK_KIND_BARE, TRAIT_BARE_TEXT),
    TEXT_LAYOUT(VLK_KIND_DOUBLE_QUOTED, TRAIT_DOUBLE_QUOTED_TEXT),
    TEXT_LAYOUT(VLK_KIND_SINGLE_QUOTED, TRAIT_SINGLE_QUOTED_TEXT)};

/* The members of a shape that have been checked so far. */
typedef struct member_totals {
    uint64_t last; /* the offset of their last byte, which wraps around to -1 before the first */
    uint64_t spans;
    uint64_t nested_values, nested_keys_size;
    uint32_t depth;
    uint8_t traits;
} member_totals;

VLK_INLINE uint64_t next_offset(const member_totals *members, uint64_t alignment_mask)
{
    return (members->last | alignment_mask) + 1;
}

/* The summary of a member that is a container, or NULL if the member is bad. */
VLK_INLINE const summary *summary_of_member(const verifier *v, const uint8_t *member)
{
    unsigned tag = member[VLK_MEMBER_TAG];
    uint32_t shape = vlk__le32(member + VLK_MEMBER_DETAIL);
    if (VLK_UNLIKELY(shape >= v->next_shape))
        return NULL;
    size_t number = vlk__le32(v->bytes + shape + VLK_SHAPE_NUMBER);
    if (VLK_UNLIKELY(number >= v->checked) || VLK_UNLIKELY(v->summaries[number].shape != shape))
        return NULL;
    const summary *child = &v->summaries[number];
    bool suits_tag = VLK_LIKELY(child->kind == tag) ||
                     (tag == VLK_KIND_VALUES && child->kind == VLK_KIND_FORMLESS);
    return suits_tag ? child : NULL;
}

/* For a member that is a container or a blob. */
VLK_INLINE bool add_sized_member(const verifier *v, const uint8_t *member, member_totals *members)
{
    unsigned tag = member[VLK_MEMBER_TAG];
    uint64_t offset = vlk__le32(member + VLK_MEMBER_OFFSET);
    uint64_t size = 0;
    uint8_t traits = TRAIT_NO_TEXT | (VLK_BLOB_ALIGNMENT - 1);
    const summary *child = summary_of_member(v, member);
    if (VLK_LIKELY(child != NULL)) {
        size = child->size;
        traits = child->traits;
        members->spans |= child->spans << offset / 4 % 64;
        members->nested_values += child->values - 1;
        members->nested_keys_size += child->keys_size;
        members->depth = child->depth > members->depth ? child->depth : members->depth;
    } else if (tag == vlk__tag(VLK_KIND_DOUBLE_QUOTED, VLK_STORED_BLOB) ||
               tag == vlk__tag(VLK_KIND_SINGLE_QUOTED, VLK_STORED_BLOB)) {
        size = vlk__scalar_extent(VLK_STORED_BLOB, vlk__le32(member + VLK_MEMBER_DETAIL)).size;
    } else {
        return false;
    }
    if (VLK_UNLIKELY(offset != next_offset(members, traits & TRAIT_ALIGNMENT)))
        return false;
    members->last = offset + size - 1;
    members->traits |= traits;
    return true;
}

/* The offset and the detail, which must be 0, are compared as one number. An offset of over 32 bits
 * could pass here, but the size of its shape then fails. */
VLK_INLINE bool add_fixed_member(const fixed_layout *layout, const uint8_t *member,
                                 member_totals *members)
{
    _Static_assert(VLK_MEMBER_DETAIL == VLK_MEMBER_OFFSET + 4, "the detail follows the offset");
    uint64_t offset = next_offset(members, layout->alignment_mask);
    members->last = offset + layout->size - 1;
    members->spans |= (uint64_t)layout->is_text << offset / 4 % 64;
    members->traits |= layout->traits;
    return vlk__le64(member + VLK_MEMBER_OFFSET) == offset;
}

/* Checks the members' symbols, and adds the sizes of their keys to `total`. */
VLK_INLINE bool add_keys(verifier *v, const uint8_t *members, size_t count, summary *total)
{
    const uint8_t *end = members + count * VLK_MEMBER_SIZE;
    uint32_t no_key = (uint32_t)v->image->symbols;
    if (total->kind != VLK_KIND_PAIRS) {
        uint32_t faults = 0;
        for (const uint8_t *member = members; member < end; member += VLK_MEMBER_SIZE)
            faults |= vlk__le32(member + VLK_MEMBER_SYMBOL) ^ no_key;
        return faults == 0;
    }
    uint32_t first = no_key + VLK_SPAN_SIZE;
    uint32_t symbol_count = ((uint32_t)v->image->spellings - first) / VLK_SPAN_SIZE;
    const uint8_t *lengths = v->bytes + first + VLK_SPAN_LENGTH;
    uint64_t keys_size = 0;
    for (const uint8_t *member = members; member < end; member += VLK_MEMBER_SIZE) {
        /* Rotated, so that an offset which is no multiple of 8 is out of range too. */
        uint32_t offset = vlk__le32(member + VLK_MEMBER_SYMBOL) - first;
        size_t number = offset >> 3 | offset << 29;
        if (VLK_UNLIKELY(number >= symbol_count))
            return false;
        keys_size += vlk__le32(lengths + number * VLK_SPAN_SIZE);
    }
    total->keys_size += keys_size;
    v->listed_keys_size += keys_size;
    return true;
}

/* Adds the members to `total`, and returns where the last one ends. That is 0 if one is bad. */
static VLK_NOINLINE uint64_t add_members(verifier *v, const uint8_t *first, size_t count,
                                         summary *total)
{
    member_totals members = {.last = UINT64_MAX};
    const uint8_t *end = first + count * VLK_MEMBER_SIZE;
    for (const uint8_t *member = first; member < end; member += VLK_MEMBER_SIZE) {
        const fixed_layout *layout = &layout_of_tag[member[VLK_MEMBER_TAG]];
        if (VLK_LIKELY(layout->size)) {
            if (VLK_UNLIKELY(!add_fixed_member(layout, member, &members)))
                return 0;
        } else if (VLK_UNLIKELY(!add_sized_member(v, member, &members))) {
            return 0;
        }
    }
    total->values = count + members.nested_values;
    total->keys_size = members.nested_keys_size;
    total->depth = members.depth;
    total->spans = members.spans;
    total->traits = members.traits;
    bool suits_version =
        !(members.traits & TRAIT_DOUBLE_17) || v->image->version >= VLK_DOUBLE_17_VERSION;
    return suits_version && add_keys(v, first, count, total) ? members.last + 1 : 0;
}

/* Makes the summary of one element into that of `count`, whose size is known to fit. */
static void repeat_summary(summary *total, uint32_t count, uint32_t stride)
{
    total->values *= count;
    total->keys_size *= count;
    for (size_t i = 1; i < count && i * stride < LARGEST_MASKED && total->spans; i++)
        total->spans |= total->spans << stride / 4;
}

/* These limits also keep the sums of later shapes from overflowing. */
static bool is_within_limits(const verifier *v, const summary *total, const uint8_t *shape)
{
    if (total->values > (uint64_t)v->image->size * VLK_MOST_VALUES_PER_BYTE)
        return malformed(v, "a shape with too many Values for the file's size", shape);
    if (total->depth > v->max_depth)
        return vlk__refuse(v->refusal, VLK_ERROR_TOO_DEEP,
                           "containers are nested more than %zu deep", v->max_depth);
    size_t room_for_keys = v->max_size - v->image->size;
    return (total->keys_size <= room_for_keys && v->listed_keys_size <= room_for_keys) ||
           vlk__refuse(v->refusal, VLK_ERROR_TOO_LARGE,
                       "with its keys spelled out, the file passes the limit of %zu bytes",
                       v->max_size);
}

static bool verify_next_shape(verifier *v)
{
    const uint8_t *shape = v->bytes + v->next_shape;
    size_t room = v->image->symbols - VLK_MEMBER_SIZE - v->next_shape;
    if (room < VLK_SHAPE_MEMBERS || vlk__le32(shape + VLK_SHAPE_NUMBER) != v->checked)
        return malformed(v, "a shape that is out of place", shape);
    uint32_t count = vlk__le32(shape + VLK_SHAPE_COUNT);
    uint32_t stride = vlk__le32(shape + VLK_SHAPE_STRIDE);
    const uint8_t *members = shape + VLK_SHAPE_MEMBERS;
    size_t member_count = stride ? 1 : count;

    summary *total = &v->summaries[v->checked];
    *total = (summary){.shape = (uint32_t)v->next_shape, .traits = TRAIT_NO_TEXT};
    if (count > 0) {
        bool has_keys = !stride && vlk__le32(members + VLK_MEMBER_SYMBOL) != v->image->symbols;
        total->kind = has_keys ? VLK_KIND_PAIRS : VLK_KIND_VALUES;
    }
    uint64_t index_size = total->kind == VLK_KIND_PAIRS ? vlk__index_size(count) : 0;
    v->has_indexes |= index_size > 0;
    uint64_t shape_size = VLK_SHAPE_MEMBERS + (uint64_t)member_count * VLK_MEMBER_SIZE + index_size;
    if (shape_size > room)
        return malformed(v, "a shape with a bad count", shape);
    uint64_t size = member_count ? add_members(v, members, member_count, total) : 1;
    if (size == 0)
        return malformed(v, "a shape with a bad member", shape);
    size = vlk__align_up(size, (total->traits & TRAIT_ALIGNMENT) + 1U);
    if (stride)
        size = size == stride ? size * count : 0;
    if (size == 0 || size > v->image->shapes - VLK_HEADER_SIZE)
        return malformed(v, "a shape with a bad size", shape);
    if (stride)
        repeat_summary(total, count, stride);
    total->size = (uint32_t)size;
    total->values++;
    total->depth++;
    v->checked++;
    v->next_shape += (size_t)shape_size;
    return is_within_limits(v, total, shape);
}

static VLK_NOINLINE bool verify_shapes(verifier *v, size_t count)
{
    while (v->checked < count)
        if (!verify_next_shape(v))
            return false;
    const uint8_t *root = v->bytes + v->next_shape;
    summary total = {0};
    uint64_t size =
        v->next_shape + VLK_MEMBER_SIZE == v->image->symbols ? add_members(v, root, 1, &total) : 0;
    return (size > 0 && size <= v->image->shapes - VLK_HEADER_SIZE) ||
           malformed(v, "a bad root", root);
}

/* ---- Texts ---- */

/* Each span must claim the next bytes of the text section. This state is kept apart from the
 * verifier, so that it can stay in registers. */
typedef struct text_claims {
    const uint8_t *bytes;
    vlk__byte_pass *pass;
    size_t next; /* the start of what is not claimed yet */
} text_claims;

VLK_INLINE bool claim_span(text_claims *claims, const uint8_t *span)
{
    uint64_t end = (uint64_t)claims->next + vlk__le32(span + VLK_SPAN_LENGTH);
    if (VLK_UNLIKELY(end >= claims->pass->done)) {
        if (end >= claims->pass->size)
            return false;
        vlk__advance_byte_pass(claims->pass, (size_t)end);
    }
    if (VLK_UNLIKELY(vlk__le32(span + VLK_SPAN_START) != claims->next) ||
        VLK_UNLIKELY(claims->bytes[end] != '\0'))
        return false;
    claims->next = (size_t)end + 1;
    return true;
}

/* Whether the text form can hold this without double quotes. */
static VLK_NOINLINE bool suits_its_quoting(const vlk__scanner *scanner, vlk_text text,
                                           vlk__kind kind)
{
    if (kind == VLK_KIND_BARE)
        return vlk__is_number(text);
    for (size_t at = 0; at < text.size; at++) {
        at += scanner->find_escape(text.data + at, text.size - at, '\'');
        if (at < text.size && !memchr("\t\n'\\", text.data[at], 4))
            return false;
    }
    return true;
}

VLK_INLINE bool claim_masked(const verifier *v, text_claims *claims, const uint8_t *value,
                             uint64_t spans, vlk__kind kind)
{
    do {
        const uint8_t *span = value + (size_t)4 * vlk__lowest_bit64(spans);
        if (VLK_UNLIKELY(!claim_span(claims, span)) ||
            (kind != VLK_KIND_DOUBLE_QUOTED &&
             !suits_its_quoting(claims->pass->scanner, vlk__span_text(claims->bytes, span), kind)))
            return malformed(v, "a bad text", span);
        spans &= spans - 1;
    } while (spans);
    return true;
}

/* For `count` Values that are alike, and lie `stride` apart. */
VLK_INLINE bool claim_alike(const verifier *v, text_claims *claims, const uint8_t *value,
                            size_t count, size_t stride, uint64_t spans, vlk__kind kind)
{
    for (; count > 0; count--, value += stride)
        if (!claim_masked(v, claims, value, spans, kind))
            return false;
    return true;
}

/* For spans with nothing between them, as in a table of strings. Returns the new start of the
 * unclaimed text, or 0. */
static VLK_NOINLINE size_t claim_row(const verifier *v, vlk__byte_pass *pass, size_t next,
                                     const uint8_t *span, const uint8_t *end)
{
    text_claims claims = {v->bytes, pass, next};
    for (; span < end; span += VLK_SPAN_SIZE) {
        if (VLK_UNLIKELY(!claim_span(&claims, span))) {
            malformed(v, "a bad text", span);
            return 0;
        }
    }
    return claims.next;
}

/* Returns the new start of the unclaimed text, or 0. */
static size_t claim_texts_within(const verifier *v, vlk__byte_pass *pass, size_t next,
                                 const uint8_t *shape, const uint8_t *value);

VLK_INLINE bool claim_texts(const verifier *v, text_claims *claims, const uint8_t *member,
                            const uint8_t *value, size_t count, size_t stride)
{
    unsigned tag = member[VLK_MEMBER_TAG];
    if (tag != VLK_KIND_PAIRS && tag != VLK_KIND_VALUES)
        return vlk__tag_storage(tag) != VLK_STORED_TEXT ||
               claim_alike(v, claims, value, count, stride, 1, vlk__tag_kind(tag));
    const uint8_t *shape = claims->bytes + vlk__le32(member + VLK_MEMBER_DETAIL);
    const summary *total = &v->summaries[vlk__le32(shape + VLK_SHAPE_NUMBER)];
    unsigned texts = total->traits & TRAIT_ANY_TEXT;
    if (total->size <= LARGEST_MASKED && texts == TRAIT_DOUBLE_QUOTED_TEXT)
        return claim_alike(v, claims, value, count, stride, total->spans, VLK_KIND_DOUBLE_QUOTED);
    if (total->size <= LARGEST_MASKED && texts == TRAIT_SINGLE_QUOTED_TEXT)
        return claim_alike(v, claims, value, count, stride, total->spans, VLK_KIND_SINGLE_QUOTED);
    for (; texts && count > 0 && claims->next; count--, value += stride)
        claims->next = claim_texts_within(v, claims->pass, claims->next, shape, value);
    return claims->next != 0;
}

static VLK_NOINLINE size_t claim_texts_of_elements(const verifier *v, vlk__byte_pass *pass,
                                                   size_t next, const uint8_t *member,
                                                   const uint8_t *value, size_t count,
                                                   size_t stride)
{
    text_claims claims = {v->bytes, pass, next};
    return claim_texts(v, &claims, member, value, count, stride) ? claims.next : 0;
}

static size_t claim_texts_within(const verifier *v, vlk__byte_pass *pass, size_t next,
                                 const uint8_t *shape, const uint8_t *value)
{
    size_t count = vlk__le32(shape + VLK_SHAPE_COUNT);
    size_t stride = vlk__le32(shape + VLK_SHAPE_STRIDE);
    const uint8_t *member = shape + VLK_SHAPE_MEMBERS;
    const summary *total = &v->summaries[vlk__le32(shape + VLK_SHAPE_NUMBER)];
    if ((total->traits & ~TRAIT_ALIGNMENT) == TRAIT_DOUBLE_QUOTED_TEXT)
        return claim_row(v, pass, next, value, value + total->size);
    if (stride)
        return claim_texts_of_elements(v, pass, next, member, value, count, stride);
    text_claims claims = {v->bytes, pass, next};
    for (; count > 0; count--, member += VLK_MEMBER_SIZE)
        if (!claim_texts(v, &claims, member, value + vlk__le32(member + VLK_MEMBER_OFFSET), 1, 0))
            return 0;
    return claims.next;
}

/* A spelling counts only for a number of its storage at its position, so a stray one is harmless.
 */
static bool verify_spellings(const verifier *v, text_claims *claims)
{
    size_t least = VLK_HEADER_SIZE;
    for (size_t at = v->image->spellings; at < v->image->text; at += VLK_SPELLING_SIZE) {
        const uint8_t *spelling = v->bytes + at;
        size_t number = vlk__le32(spelling + VLK_SPELLING_NUMBER);
        unsigned storage = spelling[VLK_SPELLING_STORAGE];
        if (number < least || number >= v->image->shapes ||
            (storage != VLK_FLOAT && !vlk__stores_double(storage)) ||
            !claim_span(claims, spelling + VLK_SPELLING_SPAN) ||
            !vlk__text_reads_as_stored(vlk__span_text(v->bytes, spelling + VLK_SPELLING_SPAN),
                                       storage, v->bytes + number))
            return malformed(v, "a bad spelling", spelling);
        least = number + 1;
    }
    return true;
}

static bool verify_symbols(const verifier *v, text_claims *claims)
{
    const uint8_t *first = v->bytes + v->image->symbols;
    const uint8_t *end = v->bytes + v->image->spellings;
    for (const uint8_t *at = first; at < end; at += VLK_SPAN_SIZE)
        if (!claim_span(claims, at))
            return malformed(v, "a bad symbol", at);
    return (vlk__le32(first + VLK_SPAN_LENGTH) == 0 || malformed(v, "a bad symbol", first)) &&
           (claims->next == claims->pass->size ||
            malformed(v, "text that nothing uses", v->bytes + claims->next));
}

static bool verify_texts(const verifier *v, vlk__byte_pass *pass)
{
    const uint8_t *root = v->bytes + v->image->symbols - VLK_MEMBER_SIZE;
    size_t next =
        claim_texts_of_elements(v, pass, v->image->text, root, v->bytes + VLK_HEADER_SIZE, 1, 0);
    text_claims claims = {v->bytes, pass, next};
    return next && verify_spellings(v, &claims) && verify_symbols(v, &claims);
}

/* ---- Indexes ---- */

/* For an entry whose hash is not above that of the one before it. */
static VLK_NOINLINE bool follows_in_key_order(const uint8_t *file, const uint8_t *shape, size_t at)
{
    vlk__index index = vlk__index_of_shape(shape, vlk__le32(shape + VLK_SHAPE_COUNT));
    uint32_t first = vlk__le_word(index.order, at - 1);
    uint32_t second = vlk__le_word(index.order, at);
    if (vlk__le_word(index.hashes, first) != vlk__le_word(index.hashes, second))
        return false;
    int comparison = vlk__compare_keys(vlk__indexed_key(file, index, first),
                                       vlk__indexed_key(file, index, second));
    return comparison != 0 ? comparison < 0 : first < second;
}

/* Large shapes mostly share their keys, so the hashes of recent ones are kept. */
typedef struct hashed_symbol {
    uint32_t position, hash;
} hashed_symbol;

VLK_INLINE uint32_t hash_of_symbol(const uint8_t *file, uint32_t symbol,
                                   hashed_symbol recent[HASHED_SYMBOLS])
{
    hashed_symbol *hashed = &recent[symbol / VLK_SPAN_SIZE % HASHED_SYMBOLS];
    if (VLK_UNLIKELY(hashed->position != symbol))
        *hashed = (hashed_symbol){symbol, vlk__key_hash(vlk__span_text(file, file + symbol))};
    return hashed->hash;
}

static VLK_NOINLINE bool has_right_hashes(const uint8_t *file, const uint8_t *shape, size_t count,
                                          hashed_symbol recent[HASHED_SYMBOLS])
{
    vlk__index index = vlk__index_of_shape(shape, count);
    const uint8_t *member = index.members;
    /* More keys than are kept would only push each other out. */
    bool uses_recent = count <= HASHED_SYMBOLS;
    for (const uint8_t *stored = index.hashes; stored < index.order;
         stored += 4, member += VLK_MEMBER_SIZE) {
        uint32_t symbol = vlk__le32(member + VLK_MEMBER_SYMBOL);
        uint32_t hash = uses_recent ? hash_of_symbol(file, symbol, recent)
                                    : vlk__key_hash(vlk__span_text(file, file + symbol));
        if (VLK_UNLIKELY(hash != vlk__le32(stored)))
            return false;
    }
    return true;
}

/* Entries that strictly ascend, each in its own bucket, name every key exactly once. */
static VLK_NOINLINE bool has_right_order(const uint8_t *file, const uint8_t *shape, uint32_t count)
{
    vlk__index index = vlk__index_of_shape(shape, count);
    uint32_t faults = vlk__le32(index.bounds) | (vlk__le_word(index.bounds, count / 2) ^ count);
    for (size_t bucket = 0; bucket < count / 2; bucket++)
        faults |= vlk__le_word(index.bounds, bucket) > vlk__le_word(index.bounds, bucket + 1);
    int64_t last_hash = -1;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t pair = vlk__le_word(index.order, at);
        if (VLK_UNLIKELY(pair >= count))
            return false;
        uint32_t hash = vlk__le_word(index.hashes, pair);
        size_t bucket = vlk__bucket_of(hash, count);
        if (VLK_UNLIKELY(at < vlk__le_word(index.bounds, bucket)) ||
            VLK_UNLIKELY(at >= vlk__le_word(index.bounds, bucket + 1)))
            return false;
        if (VLK_UNLIKELY(hash <= last_hash) && !follows_in_key_order(file, shape, at))
            return false;
        last_hash = hash;
    }
    return faults == 0;
}

static VLK_NOINLINE bool verify_indexes(const verifier *v)
{
    hashed_symbol recent[HASHED_SYMBOLS] = {{0}};
    for (size_t i = 0; i < v->checked; i++) {
        const uint8_t *shape = v->bytes + v->summaries[i].shape;
        uint32_t count = vlk__le32(shape + VLK_SHAPE_COUNT);
        if (v->summaries[i].kind == VLK_KIND_PAIRS && count > VLK_LARGEST_PLAIN_SHAPE &&
            !(has_right_hashes(v->bytes, shape, count, recent) &&
              has_right_order(v->bytes, shape, count)))
            return malformed(v, "a shape with a bad index", shape);
    }
    return true;
}

bool vlk__verify_image(const vlk_doc *doc, vlk__byte_pass *pass, const vlk_options *options,
                       vlk__refusal *refusal)
{
    const vlk__image *image = &doc->image;
    summary few[SHAPES_ON_STACK];
    size_t count = image->shape_count;
    verifier v = {.bytes = image->bytes,
                  .image = image,
                  .summaries = few,
                  .next_shape = image->shapes,
                  .max_depth = vlk__depth_limit(options->max_depth),
                  .max_size = vlk__size_limit(options->max_size),
                  .refusal = refusal};
    if (count > SHAPES_ON_STACK) {
        bool fits = count <= SIZE_MAX / sizeof *few;
        v.summaries = fits ? vlk__allocate(&doc->allocator, count * sizeof *few) : NULL;
        if (!v.summaries)
            return vlk__refuse(refusal, VLK_ERROR_MEMORY, "out of memory");
    }
    vlk__advance_byte_pass(pass, image->text);
    bool is_valid = verify_shapes(&v, count) && verify_texts(&v, pass) &&
                    (!v.has_indexes || verify_indexes(&v));
    if (v.summaries != few)
        vlk__release(&doc->allocator, v.summaries, count * sizeof *few);
    return is_valid;
}
