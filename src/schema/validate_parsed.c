/* A quick first walk over parsed nodes, which passes what plainly fits. Any other Value goes to
 * validate.c before anything in it has been counted, so no Value is visited twice. It validates the
 * benchmark's scene 2.2 times as fast as the cursor in validate.c does alone. */
#include "schema/validator.h"
#include "tree/typed.h"

/* The ends of a float's range are floats, so rounding once more cannot cross them. A short number
 * is too small to overflow. */
VLK_INLINE bool is_plain_real(const vlk__schema_type *type, const vlk_doc *doc,
                              const uint32_t *node)
{
    double number = 0;
    return vlk__is_known_number(*node) &&
           (!type->bounded || (vlk__parsed_double(doc, node, &number) &&
                               number >= type->as.real.least && number <= type->as.real.most));
}

VLK_INLINE bool is_plain_integer(const vlk__schema_type *type, const vlk_doc *doc,
                                 const uint32_t *node)
{
    int64_t number = 0;
    if (!vlk__parsed_int64(doc, node, &number))
        return false;
    vlk__integer integer = {(uint64_t)number, number < 0};
    return !vlk__integer_below(integer, type->as.integer.least) &&
           !vlk__integer_below(type->as.integer.most, integer);
}

VLK_INLINE bool is_plain_bool(const vlk_doc *doc, uint32_t id)
{
    const uint32_t *node = doc->words + id;
    if (*node & VLK_HEAD_DECIMAL)
        return vlk__in_place_size(*node) == 1 && node[VLK_WORD_DIGITS] <= 1;
    vlk_text text = vlk__parsed_text(doc, id);
    return vlk__keys_equal(text, VLK_LITERAL("true")) ||
           vlk__keys_equal(text, VLK_LITERAL("false"));
}

VLK_INLINE bool is_plain_length(const vlk__schema_type *type, const vlk_doc *doc, uint32_t id)
{
    return !type->bounded || vlk__size_settles_length(type, vlk__parsed_text(doc, id).size);
}

VLK_NOINLINE static void list_parsed_id(vlk__validator *validator, const vlk__schema_type *type,
                                        const vlk_doc *doc, uint32_t id, bool is_key)
{
    vlk__visit_subject(validator, type, vlk__handle(doc, id), is_key);
    vlk__list_id(validator, type, is_key ? vlk__parsed_key(doc, id) : vlk__parsed_text(doc, id));
}

/* For a TrueValue. If it fits and is an id or a reference, it has been listed. */
VLK_INLINE bool check_parsed_scalar(vlk__validator *validator, const vlk__schema_type *type,
                                    const vlk_doc *doc, uint32_t id)
{
    const uint32_t *node = doc->words + id;
    bool quoted = (*node & VLK_HEAD_KIND) != VLK_KIND_BARE;
    if (type->kind == VLK_SCHEMA_REAL)
        return is_plain_real(type, doc, node);
    if (type->kind == VLK_SCHEMA_STRING || type->kind == VLK_SCHEMA_TEXT)
        return quoted && !type->pattern && is_plain_length(type, doc, id);
    if (type->kind == VLK_SCHEMA_BOOL)
        return is_plain_bool(doc, id);
    if (type->kind == VLK_SCHEMA_INTEGER)
        return is_plain_integer(type, doc, node);
    if ((type->kind != VLK_SCHEMA_ID && type->kind != VLK_SCHEMA_REFERENCE) || type->pattern ||
        !(type->item ? is_plain_integer(type->item, doc, node)
                     : quoted || vlk__is_known_number(*node)))
        return false;
    list_parsed_id(validator, type, doc, id, false);
    return true;
}

/* A list of floats or doubles, which is the most common thing in a scene. */
VLK_INLINE bool is_plain_vector(const vlk__schema_type *item, const vlk_doc *doc,
                                const uint32_t *node)
{
    if (item->kind != VLK_SCHEMA_REAL || item->deprecated || node[VLK_WORD_TABLE] != 0)
        return false;
    const uint32_t *element = node + VLK_CONTAINER_WORDS;
    for (size_t left = node[VLK_WORD_COUNT]; left > 0; left--, element += VLK_SCALAR_WORDS)
        if (!is_plain_real(item, doc, element))
            return false;
    return true;
}

static void check_parsed_array(vlk__validator *validator, const vlk__schema_type *type,
                               const vlk_doc *doc, uint32_t array);
static void check_parsed_record(vlk__validator *validator, const vlk__schema_type *record,
                                const vlk_doc *doc, uint32_t pairs);

VLK_INLINE bool may_enter(const vlk__validator *validator, const vlk__schema_type *type,
                          const uint32_t *container)
{
    return validator->levels_left > 0 && container[VLK_WORD_COUNT] >= type->shortest &&
           container[VLK_WORD_COUNT] <= type->longest;
}

VLK_INLINE void check_parsed_node(vlk__validator *validator, const vlk__schema_type *type,
                                  const vlk_doc *doc, uint32_t id)
{
    const uint32_t *node = doc->words + id;
    vlk__kind kind = vlk__parsed_kind(doc, id);
    if (VLK_LIKELY(!type->deprecated)) {
        if (kind == VLK_KIND_VALUES && vlk__schema_is_array(type) && !type->unique &&
            !type->is_color && may_enter(validator, type, node)) {
            if (!type->item || !is_plain_vector(type->item, doc, node))
                check_parsed_array(validator, type, doc, id);
            return;
        }
        if (kind == VLK_KIND_PAIRS && type->kind == VLK_SCHEMA_RECORD &&
            may_enter(validator, type, node)) {
            check_parsed_record(validator, type, doc, id);
            return;
        }
        if (vlk__is_scalar(kind) && check_parsed_scalar(validator, type, doc, id))
            return;
    }
    vlk__validate_value(validator, type, vlk__handle(doc, id));
}

VLK_NOINLINE static void check_parsed_array(vlk__validator *validator, const vlk__schema_type *type,
                                            const vlk_doc *doc, uint32_t array)
{
    validator->levels_left--;
    for (size_t i = 0, count = vlk__parsed_count(doc, array); i < count; i++)
        check_parsed_node(validator, type->item ? type->item : type->members[i].type, doc,
                          vlk__parsed_child(doc, array, i));
    validator->levels_left++;
}

/* The type of the Pair's Value, or NULL. */
VLK_NOINLINE static const vlk__schema_type *
check_parsed_unlisted_key(vlk__validator *validator, const vlk__schema_type *record,
                          const vlk_doc *doc, uint32_t pair)
{
    const vlk__schema_type *keys = record->keys;
    if (!record->item || !keys || keys->kind != VLK_SCHEMA_ID || keys->item || keys->pattern)
        return vlk__validate_unlisted_key(validator, record, NULL, vlk__handle(doc, pair));
    list_parsed_id(validator, keys, doc, pair, true);
    return record->item;
}

VLK_NOINLINE static const vlk__schema_member *
member_out_of_order(const vlk_schema *schema, const vlk__schema_type *record, vlk_text key)
{
    return vlk__schema_member_named(schema, record, key);
}

VLK_NOINLINE static void check_parsed_record(vlk__validator *validator,
                                             const vlk__schema_type *record, const vlk_doc *doc,
                                             uint32_t pairs)
{
    uint64_t missing = record->required_mask;
    validator->levels_left--;
    for (size_t i = 0, next = 0, count = vlk__parsed_count(doc, pairs); i < count; i++) {
        uint32_t pair = vlk__parsed_child(doc, pairs, i);
        vlk_text key = vlk__parsed_key(doc, pair);
        const vlk__schema_member *member =
            next < record->count && vlk__keys_equal(record->members[next].name, key)
                ? &record->members[next]
                : member_out_of_order(validator->schema, record, key);
        const vlk__schema_type *type =
            member ? member->type : check_parsed_unlisted_key(validator, record, doc, pair);
        if (member) {
            next = (size_t)(member - record->members) + 1;
            if (next <= VLK_SCHEMA_MASK_BITS)
                missing &= ~((uint64_t)1 << (next - 1));
        }
        if (type)
            check_parsed_node(validator, type, doc, pair);
    }
    validator->levels_left++;
    if (missing || record->has_late_required)
        vlk__schema_report_missing_keys(validator, record, vlk__handle(doc, pairs));
}

void vlk__validate_quickly(vlk__validator *validator, const vlk__schema_type *type, vlk_value value)
{
    if (validator->reporting || (vlk_inline_head(value.doc, value.ref) & VLK_HEAD_PROMOTED))
        vlk__validate_value(validator, type, value);
    else
        check_parsed_node(validator, type, value.doc, (uint32_t)value.ref);
}
