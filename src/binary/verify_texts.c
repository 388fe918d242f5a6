/* Checks that the spans of an image divide its text section between them, in reading order, and
 * that it is UTF-8. */
#include "binary/utf8_pass.h"
#include "binary/verifier.h"
#include "tree/image_number.h"

#include "base/text.h"

/* Each span must claim the next bytes of the text section. This state is kept apart from the
 * verifier, so that it can stay in registers. */
typedef struct text_claims {
    const uint8_t *bytes;
    vlk__utf8_pass *pass;
    size_t next; /* the start of what is not claimed yet */
} text_claims;

VLK_INLINE bool claim_span(text_claims *claims, const uint8_t *span)
{
    uint64_t end = (uint64_t)claims->next + vlk__le32(span + VLK_SPAN_LENGTH);
    if (VLK_UNLIKELY(end >= claims->pass->done)) {
        if (end >= claims->pass->end)
            return false;
        vlk__advance_utf8_pass(claims->pass, (size_t)end);
    }
    if (VLK_UNLIKELY(vlk__le32(span + VLK_SPAN_START) != (uint32_t)claims->next) ||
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

VLK_INLINE bool claim_masked(const vlk__verifier *v, text_claims *claims, const uint8_t *value,
                             uint64_t spans, vlk__kind kind)
{
    do {
        const uint8_t *span = value + (size_t)4 * vlk__lowest_bit64(spans);
        if (VLK_UNLIKELY(!claim_span(claims, span)) ||
            (kind != VLK_KIND_DOUBLE_QUOTED &&
             !suits_its_quoting(claims->pass->scanner, vlk__span_text(claims->bytes, span), kind)))
            return vlk__malformed(v, "a bad text", span);
        spans &= spans - 1;
    } while (spans);
    return true;
}

/* For `count` Values that are alike, and lie `stride` apart. */
VLK_INLINE bool claim_alike(const vlk__verifier *v, text_claims *claims, const uint8_t *value,
                            size_t count, size_t stride, uint64_t spans, vlk__kind kind)
{
    for (; count > 0; count--, value += stride)
        if (!claim_masked(v, claims, value, spans, kind))
            return false;
    return true;
}

/* For spans with nothing between them, as in a table of strings. Returns the new start of the
 * unclaimed text, or 0. */
static VLK_NOINLINE size_t claim_row(const vlk__verifier *v, vlk__utf8_pass *pass, size_t next,
                                     const uint8_t *span, const uint8_t *end)
{
    text_claims claims = {v->bytes, pass, next};
    for (; span < end; span += VLK_SPAN_SIZE) {
        if (VLK_UNLIKELY(!claim_span(&claims, span))) {
            vlk__malformed(v, "a bad text", span);
            return 0;
        }
    }
    return claims.next;
}

/* Returns the new start of the unclaimed text, or 0. */
static size_t claim_texts_within(const vlk__verifier *v, vlk__utf8_pass *pass, size_t next,
                                 const uint8_t *shape, const uint8_t *value);

VLK_INLINE bool claim_texts(const vlk__verifier *v, text_claims *claims, const uint8_t *member,
                            const uint8_t *value, size_t count, size_t stride)
{
    unsigned tag = member[VLK_MEMBER_TAG];
    if (tag != VLK_KIND_PAIRS && tag != VLK_KIND_VALUES)
        return vlk__tag_storage(tag) != VLK_STORED_TEXT ||
               claim_alike(v, claims, value, count, stride, 1, vlk__tag_kind(tag));
    const uint8_t *shape = claims->bytes + vlk__le32(member + VLK_MEMBER_DETAIL);
    const vlk__shape_summary *total = &v->summaries[vlk__le32(shape + VLK_SHAPE_NUMBER)];
    unsigned texts = total->traits & VLK_TRAIT_ANY_TEXT;
    if (total->size <= VLK_LARGEST_MASKED && texts == VLK_TRAIT_DOUBLE_QUOTED_TEXT)
        return claim_alike(v, claims, value, count, stride, total->spans, VLK_KIND_DOUBLE_QUOTED);
    if (total->size <= VLK_LARGEST_MASKED && texts == VLK_TRAIT_SINGLE_QUOTED_TEXT)
        return claim_alike(v, claims, value, count, stride, total->spans, VLK_KIND_SINGLE_QUOTED);
    for (; texts && count > 0 && claims->next; count--, value += stride)
        claims->next = claim_texts_within(v, claims->pass, claims->next, shape, value);
    return claims->next != 0;
}

static VLK_NOINLINE size_t claim_texts_of_elements(const vlk__verifier *v, vlk__utf8_pass *pass,
                                                   size_t next, const uint8_t *member,
                                                   const uint8_t *value, size_t count,
                                                   size_t stride)
{
    text_claims claims = {v->bytes, pass, next};
    return claim_texts(v, &claims, member, value, count, stride) ? claims.next : 0;
}

static size_t claim_texts_within(const vlk__verifier *v, vlk__utf8_pass *pass, size_t next,
                                 const uint8_t *shape, const uint8_t *value)
{
    size_t count = vlk__le32(shape + VLK_SHAPE_COUNT);
    size_t stride = vlk__le32(shape + VLK_SHAPE_STRIDE);
    const uint8_t *member = shape + VLK_SHAPE_MEMBERS;
    const vlk__shape_summary *total = &v->summaries[vlk__le32(shape + VLK_SHAPE_NUMBER)];
    if ((total->traits & ~VLK_TRAIT_ALIGNMENT) == VLK_TRAIT_DOUBLE_QUOTED_TEXT)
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
static bool verify_spellings(const vlk__verifier *v, text_claims *claims)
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
            return vlk__malformed(v, "a bad spelling", spelling);
        least = number + 1;
    }
    return true;
}

static bool verify_symbols(vlk__verifier *v, text_claims *claims)
{
    const uint8_t *first = v->bytes + v->image->symbols;
    const uint8_t *end = v->bytes + v->image->spellings;
    uint32_t longest = 0;
    for (const uint8_t *at = first; at < end; at += VLK_SPAN_SIZE) {
        if (!claim_span(claims, at))
            return vlk__malformed(v, "a bad symbol", at);
        uint32_t size = vlk__le32(at + VLK_SPAN_LENGTH);
        longest = size > longest ? size : longest;
    }
    v->longest_key = longest;
    return (vlk__le32(first + VLK_SPAN_LENGTH) == 0 || vlk__malformed(v, "a bad symbol", first)) &&
           (claims->next == claims->pass->end ||
            vlk__malformed(v, "text that nothing uses", v->bytes + claims->next));
}

bool vlk__verify_texts(vlk__verifier *v)
{
    const vlk__image *image = v->image;
    vlk__utf8_pass pass = {.scanner = v->scanner,
                           .file = (const char *)v->bytes,
                           .done = image->text,
                           .end = image->size - VLK_CHECKSUM_SIZE};
    const uint8_t *root = v->bytes + image->symbols - VLK_MEMBER_SIZE;
    size_t next =
        claim_texts_of_elements(v, &pass, image->text, root, v->bytes + VLK_HEADER_SIZE, 1, 0);
    text_claims claims = {v->bytes, &pass, next};
    return next && verify_spellings(v, &claims) && verify_symbols(v, &claims) &&
           (!pass.has_fault ||
            vlk__malformed(v, "invalid UTF-8 in the text", v->bytes + image->text));
}
