/* Proves that an image is safe to read, whoever made it.
 *
 * Every Value must start just where the one before it ended, and so must every string. So nothing
 * is shared or overlaps, no walk can loop, and the work here grows with the size of the file. Only
 * keys are shared, and their total is held to the size limit. */
#include "binary/binary.h"
#include "binary/stored_number.h"

#include "base/text.h"

enum {
    TEXT_LOOKAHEAD = 2048
};

typedef struct verifier {
    const uint8_t *bytes, *shapes;
    const char *text;
    size_t values_end;
    size_t text_at, text_end; /* in the text section, of what is not claimed yet */
    size_t shape_count;
    size_t spellings_claimed;
    size_t next_spelled; /* the position that the next spelling is for, or SIZE_MAX */
    uint64_t expanded_size;
    size_t depth_left;
    size_t max_size, max_depth;
    const vlk_doc *doc;
    vlk__refusal *refusal;
} verifier;

/* Checks of Values return the position after the Value, or 0. */
static VLK_COLD size_t malformed(const verifier *v, const char *what, size_t position)
{
    return vlk__refuse_malformed(v->refusal, what, position);
}

static VLK_COLD size_t nested_too_deep(const verifier *v)
{
    return vlk__refuse(v->refusal, VLK_ERROR_TOO_DEEP, "containers are nested more than %zu deep",
                       v->max_depth);
}

static VLK_COLD bool expands_too_far(const verifier *v)
{
    return vlk__refuse(v->refusal, VLK_ERROR_TOO_LARGE,
                       "with its keys spelled out, the file passes the limit of %zu bytes",
                       v->max_size);
}

/* ---- Symbols and shapes ---- */

static bool verify_symbols(const verifier *v, size_t count)
{
    const vlk__image *image = &v->doc->image;
    size_t size =
        (size_t)((const char *)v->bytes + image->size - VLK_CHECKSUM_SIZE - image->key_text);
    size_t start = vlk__le32(image->symbols);
    bool is_sound = start == 0;
    for (size_t i = 1; is_sound && i <= count; i++) {
        size_t end = vlk__le_word(image->symbols, i);
        is_sound = end > start && end <= size && image->key_text[end - 1] == '\0';
        start = end;
    }
    return (is_sound && start == size) ||
           malformed(v, "a bad symbol table", (size_t)(image->symbols - v->bytes));
}

/* Entries that strictly ascend, each in its own bucket, name every key exactly once. */
static bool index_is_sound(const vlk__image *image, size_t first, uint32_t count)
{
    const uint8_t *order = image->layouts + 4 * (first + count);
    const uint8_t *buckets = order + (size_t)4 * count;
    if (vlk__le32(buckets) != 0 || vlk__le_word(buckets, count / 2) != count)
        return false;
    for (uint32_t bucket = 0; bucket < count / 2; bucket++)
        if (vlk__le_word(buckets, bucket) > vlk__le_word(buckets, bucket + (size_t)1))
            return false;
    uint32_t last_bucket = UINT32_MAX;
    for (uint32_t at = 0; at < count; at++) {
        uint32_t index = vlk__le_word(order, at);
        if (index >= count)
            return false;
        vlk_text key = vlk__layout_key(image, first + index);
        uint32_t bucket = vlk__key_bucket(key, count);
        if (at < vlk__le_word(buckets, bucket) || at >= vlk__le_word(buckets, bucket + (size_t)1))
            return false;
        if (bucket == last_bucket) {
            uint32_t before = vlk__le_word(order, at - 1);
            int comparison = vlk__compare_keys(vlk__layout_key(image, first + before), key);
            if (comparison > 0 || (comparison == 0 && before >= index))
                return false;
        }
        last_bucket = bucket;
    }
    return true;
}

static bool verify_shapes(const verifier *v, size_t symbol_count)
{
    const vlk__image *image = &v->doc->image;
    size_t words = (size_t)(image->spellings - image->layouts) / 4;
    size_t first = 0;
    uint64_t all_keys_size = 0;
    for (const uint8_t *shape = image->shapes; shape < image->layouts; shape += VLK_SHAPE_SIZE) {
        size_t position = (size_t)(shape - v->bytes);
        uint32_t count = vlk__le_word(shape, 1);
        if (vlk__le32(shape) != first || vlk__layout_words(count) > words - first)
            return malformed(v, "a shape that is out of place", position);
        uint64_t keys_size = 0;
        for (size_t place = first; place < first + count; place++) {
            if (vlk__le_word(image->layouts, place) >= symbol_count)
                return malformed(v, "a shape with an unknown symbol", position);
            keys_size += vlk__layout_key(image, place).size;
        }
        if (keys_size != vlk__le_word(shape, 2))
            return malformed(v, "a shape with the wrong size", position);
        if ((all_keys_size += keys_size) > v->max_size)
            return expands_too_far(v);
        if (count > VLK_LARGEST_PLAIN_SHAPE && !index_is_sound(image, first, count))
            return malformed(v, "a shape with a bad index", position);
        first += (size_t)vlk__layout_words(count);
    }
    return first == words ||
           malformed(v, "an unused layout", (size_t)(image->layouts - v->bytes) + 4 * first);
}

/* ---- TrueValues ---- */

VLK_INLINE bool claim_text(verifier *v, size_t offset, size_t size)
{
    if (offset != v->text_at || size >= v->text_end - offset || v->text[offset + size] != '\0')
        return false;
    VLK_PREFETCH_BEYOND(v->text + offset, TEXT_LOOKAHEAD);
    VLK_PREFETCH_BEYOND(v->text + offset, TEXT_LOOKAHEAD + 64);
    v->text_at = offset + size + 1;
    return true;
}

/* Whether the text form can hold this without double quotes. */
static VLK_NOINLINE bool suits_its_quoting(const verifier *v, uint64_t ref)
{
    vlk_text text = vlk__image_stored_text(v->doc, ref);
    if (vlk__image_kind(ref) == VLK_KIND_BARE)
        return vlk__is_number(text);
    for (size_t at = 0; at < text.size; at++) {
        at += v->doc->scanner->find_escape(text.data + at, text.size - at, '\'');
        if (at < text.size && !memchr("\t\n'\\", text.data[at], 4))
            return false;
    }
    return true;
}

/* Whether `size` bytes, aligned, fill what lies between `cursor` and `end`. */
VLK_INLINE bool fills_gap(size_t cursor, size_t end, uint64_t size, size_t alignment)
{
    return ((cursor + alignment - 1) & ~(alignment - 1)) + size == end;
}

VLK_INLINE size_t verify_scalar(verifier *v, size_t cursor, size_t position, unsigned tag)
{
    const uint8_t *fields = v->bytes + position;
    unsigned storage = vlk__tag_storage(tag);
    bool is_in_place = position == cursor + 1;
    if (vlk__stores_text(storage)) {
        unsigned width = 2 * (storage - VLK_STORED_SHORT_TEXT);
        if (is_in_place && claim_text(v, vlk__le32(fields), vlk__le_field(fields + 4, width, 0)) &&
            ((tag & VLK_TAG_KIND) == VLK_KIND_DOUBLE_QUOTED ||
             suits_its_quoting(v, vlk__image_ref(tag, position))))
            return position + 4 + ((size_t)1 << width);
    } else if (vlk__stores_number(storage)) {
        if (is_in_place && (tag & VLK_TAG_KIND) != VLK_KIND_DOUBLE_QUOTED)
            return position + ((size_t)1 << vlk__number_width(storage));
    } else if (tag == VLK_KIND_BARE) {
        if (is_in_place && vlk__stored_word(*fields).size > 0)
            return position + 1;
    } else if (storage == VLK_STORED_BLOB && (tag & VLK_TAG_KIND) != VLK_KIND_BARE) {
        if (fills_gap(cursor, position - 1, vlk__le32(fields), VLK_BLOB_ALIGNMENT))
            return position + 4;
    }
    return malformed(v, "a bad TrueValue", position - 1);
}

/* ---- Containers ---- */

static void look_at_next_spelling(verifier *v)
{
    const vlk__image *image = &v->doc->image;
    v->next_spelled = v->spellings_claimed < image->spelling_count
                          ? vlk__le32(image->spellings + v->spellings_claimed * VLK_SPELLING_SIZE)
                          : SIZE_MAX;
}

/* For the packed numbers between `start` and `end`. */
static VLK_NOINLINE bool claim_spellings(verifier *v, size_t start, size_t end, unsigned storage)
{
    const vlk__image *image = &v->doc->image;
    for (; v->next_spelled < end; v->spellings_claimed++, look_at_next_spelling(v)) {
        const uint8_t *spelling = image->spellings + v->spellings_claimed * VLK_SPELLING_SIZE;
        size_t offset = vlk__le_word(spelling, 1);
        size_t size = vlk__le_word(spelling, 2);
        if (storage < VLK_FLOAT || v->next_spelled < start ||
            v->next_spelled % ((size_t)1 << vlk__number_width(storage)) != 0 ||
            !claim_text(v, offset, size) ||
            !vlk__text_reads_as_stored((vlk_text){image->text + offset, size}, storage,
                                       v->bytes + v->next_spelled))
            return false;
        start = v->next_spelled + 1;
    }
    return true;
}

VLK_INLINE size_t verify_packed(verifier *v, size_t cursor, size_t position, unsigned tag)
{
    size_t after_count = position + ((size_t)1 << vlk__tag_width(tag));
    unsigned number_tag = v->bytes[after_count];
    unsigned storage = vlk__tag_storage(number_tag);
    bool has_rows = vlk__tag_packing(tag) == VLK_PACKED_ROWS;
    uint64_t count = (uint64_t)vlk__le_field(v->bytes + position, vlk__tag_width(tag), 0) *
                     (has_rows ? v->bytes[after_count + 1] : 1);
    if (v->depth_left <= has_rows)
        return nested_too_deep(v);
    bool is_bare_or_single = (number_tag & 5) == 1;
    if (!vlk__stores_number(storage) || !is_bare_or_single || count == 0)
        return malformed(v, "a bad packed array", position - 1);
    unsigned width = vlk__number_width(storage);
    if (!fills_gap(cursor, position - 1, count << width, (size_t)1 << width))
        return malformed(v, "a packed array that is out of place", position - 1);
    if (VLK_UNLIKELY(v->next_spelled < position - 1) &&
        !claim_spellings(v, cursor, position - 1, storage))
        return malformed(v, "a packed array with a bad spelling", position - 1);
    return after_count + 1 + has_rows;
}

static size_t verify_container(verifier *v, size_t cursor, size_t position, unsigned tag);
static size_t verify_small_pairs(verifier *v, size_t cursor, size_t position);

static VLK_NOINLINE size_t verify_any_value(verifier *v, size_t cursor, size_t position,
                                            unsigned tag)
{
    unsigned kind = tag & VLK_TAG_KIND;
    if (vlk__is_scalar((vlk__kind)kind))
        return verify_scalar(v, cursor, position, tag);
    if (VLK_LIKELY(vlk__tag_width(tag) < 3)) {
        if (kind == VLK_KIND_VALUES && vlk__tag_packing(tag) - VLK_PACKED_NUMBERS <= 1)
            return verify_packed(v, cursor, position, tag);
        if (vlk__tag_packing(tag) == VLK_UNPACKED && kind <= VLK_KIND_PAIRS)
            return verify_container(v, cursor, position, tag);
    }
    return malformed(v, "an unknown tag", position - 1);
}

/* `position` lies after `cursor`, and among the Values. */
VLK_INLINE size_t verify_value(verifier *v, size_t cursor, size_t position)
{
    unsigned tag = v->bytes[position - 1];
    if (tag == VLK_TAG_SHORT_STRING)
        return verify_scalar(v, cursor, position, VLK_TAG_SHORT_STRING);
    if (tag == VLK_TAG_SHORT_NUMBERS)
        return verify_packed(v, cursor, position, VLK_TAG_SHORT_NUMBERS);
    if (tag == VLK_TAG_SMALL_PAIRS)
        return verify_small_pairs(v, cursor, position);
    return verify_any_value(v, cursor, position, tag);
}

VLK_INLINE size_t verify_container_as(verifier *v, size_t cursor, size_t position, unsigned tag)
{
    const uint8_t *fields = v->bytes + position;
    unsigned width = vlk__tag_width(tag);
    bool has_keys = (tag & VLK_TAG_KIND) == VLK_KIND_PAIRS;
    uint32_t count = vlk__le_field(fields, width, 0);
    uint64_t end = position + (((uint64_t)count + 1 + has_keys) << width);
    if (end > v->values_end || ((tag & VLK_TAG_KIND) == VLK_KIND_FORMLESS && count > 0))
        return malformed(v, "a container with a bad count", position - 1);
    if (has_keys) {
        size_t shape = vlk__le_field(fields, width, 1);
        if (shape >= v->shape_count || vlk__le_word(v->shapes, 3 * shape + 1) != count)
            return malformed(v, "a PairArray with a bad shape", position - 1);
        v->expanded_size += vlk__le_word(v->shapes, 3 * shape + 2);
    }
    if (v->depth_left-- == 0)
        return nested_too_deep(v);
    for (size_t i = 1 + (size_t)has_keys, last = i + count; i < last; i++) {
        size_t back = vlk__le_field(fields, width, i);
        if (back == 0 || (uint64_t)cursor + back >= position)
            return malformed(v, "a container with a bad offset", position - 1);
        if ((cursor = verify_value(v, cursor, position - back)) == 0)
            return 0;
    }
    v->depth_left++;
    return cursor + 1 == position ? (size_t)end
                                  : malformed(v, "a container that is out of place", position - 1);
}

static VLK_NOINLINE size_t verify_container(verifier *v, size_t cursor, size_t position,
                                            unsigned tag)
{
    return verify_container_as(v, cursor, position, tag);
}

static VLK_NOINLINE size_t verify_small_pairs(verifier *v, size_t cursor, size_t position)
{
    return verify_container_as(v, cursor, position, VLK_TAG_SMALL_PAIRS);
}

bool vlk__verify_image(const vlk_doc *doc, const vlk_options *options, vlk__refusal *refusal)
{
    const vlk__image *image = &doc->image;
    verifier v = {.bytes = image->bytes,
                  .shapes = image->shapes,
                  .text = image->text,
                  .values_end = (size_t)(image->symbols - image->bytes),
                  .text_end = (size_t)(image->key_text - image->text),
                  .shape_count = (size_t)(image->layouts - image->shapes) / VLK_SHAPE_SIZE,
                  .expanded_size = image->size,
                  .depth_left = vlk__depth_limit(options->max_depth),
                  .max_depth = vlk__depth_limit(options->max_depth),
                  .max_size = vlk__size_limit(options->max_size),
                  .doc = doc,
                  .refusal = refusal};
    size_t symbol_count = (size_t)(image->shapes - image->symbols) / 4 - 1;
    if (!verify_symbols(&v, symbol_count) || !verify_shapes(&v, symbol_count))
        return false;
    look_at_next_spelling(&v);
    size_t end = verify_value(&v, VLK_HEADER_SIZE, vlk__image_position(doc->root));
    if (end == 0)
        return false;
    if (!fills_gap(end, v.values_end, 0, 4) || v.text_at != v.text_end ||
        v.spellings_claimed != image->spelling_count)
        return malformed(&v, "contents that no Value uses", end);
    return v.expanded_size <= v.max_size || expands_too_far(&v);
}
