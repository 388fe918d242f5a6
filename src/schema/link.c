/* Resolving names, inheritance and unions.
 *
 * What is refused here is what keeps validation linear: no type leads back to itself without
 * passing into a container, and every union can choose its branch without looking into children. */
#include "base/message.h"
#include "base/text.h"
#include "schema/compiler.h"

enum {
    /* Each record holds a copy of the keys that it inherits. */
    MOST_INHERITED_KEYS = 1 << 18
};

static void refuse_linked(vlk__schema_compiler *compiler, vlk__schema_type *type,
                          const char *reason, const char *hint)
{
    vlk__schema_fault(compiler, vlk__draft_of(type)->source, false, hint, "%s", reason);
}

static void index_members(vlk__schema_compiler *compiler, vlk__schema_type *type)
{
    for (size_t i = 0; i < type->count; i++) {
        vlk__schema_member *member = &type->members[i];
        if (type->count > VLK_SCHEMA_FEW_MEMBERS) {
            vlk__map_entry *entry =
                vlk__schema_arena_insert(compiler->arena, type->members, member->name);
            if (entry && !entry->value.pointer)
                entry->value.pointer = member;
        }
        if (vlk__schema_member_named(compiler->schema, type, member->name) != member)
            vlk__schema_fault(compiler, vlk__draft_of(member->type ? member->type : type)->source,
                              member->type != NULL, "remove or rename one", "has \"%s\" twice",
                              vlk__snippet(member->name).string);
    }
}

static bool takes_a_pattern(const vlk__schema_type *type)
{
    return !type->pattern && (type->kind == VLK_SCHEMA_STRING || type->kind == VLK_SCHEMA_TEXT ||
                              vlk__schema_is_naming(type));
}

/* An alias becomes a copy of its target, but keeps whatever it says itself. */
static void link_alias(vlk__schema_compiler *compiler, vlk__schema_type *type,
                       const vlk__schema_type *target)
{
    if (type->pattern && !takes_a_pattern(target))
        refuse_linked(compiler, type, "has a :$pattern: that its type cannot take",
                      "it is for one string, text, id, ref or file that has no pattern yet");
    if (type->unique && target->kind != VLK_SCHEMA_LIST)
        refuse_linked(compiler, type, "has :$unique:, but its type is not a list",
                      "use a type such as \"string[]\"");
    vlk__schema_type alias = *type;
    *type = *target;
    if (alias.name)
        type->name = alias.name;
    if (alias.description)
        type->description = alias.description;
    if (alias.deprecated)
        type->deprecated = alias.deprecated;
    if (alias.default_value)
        type->default_value = alias.default_value;
    if (alias.pattern)
        type->pattern = alias.pattern;
    type->unique |= alias.unique;
}

static void inherit_keys(vlk__schema_compiler *compiler, vlk__schema_type *type,
                         vlk__schema_type *base)
{
    if (base->kind != VLK_SCHEMA_RECORD) {
        refuse_linked(compiler, base, "is not a record", "only a list of keys can be extended");
        return;
    }
    compiler->inherited_keys += base->count;
    if (compiler->inherited_keys > MOST_INHERITED_KEYS) {
        vlk__schema_fault(compiler, vlk__draft_of(base)->source, false, "extend fewer records",
                          "is past the limit of %d inherited keys", MOST_INHERITED_KEYS);
        return;
    }
    vlk__schema_type own = *type;
    if (!vlk__schema_make_members(compiler, type, base->count + own.count))
        return;
    type->count = 0;
    for (size_t i = 0; i < base->count; i++)
        if (!vlk__schema_member_named(compiler->schema, &own, base->members[i].name))
            type->members[type->count++] = base->members[i];
    for (size_t i = 0; i < own.count; i++)
        type->members[type->count++] = own.members[i];
    if (!type->item) {
        type->item = base->item;
        type->keys = base->keys;
    }
    index_members(compiler, type);
}

static void link_cases(vlk__schema_compiler *compiler, vlk__schema_type *type)
{
    index_members(compiler, type);
    type->item = vlk__schema_allocate(compiler->arena, 1, sizeof *type->item);
    if (type->item)
        *type->item = (vlk__schema_type){
            .kind = VLK_SCHEMA_ENUM, .members = type->members, .count = type->count};
    for (size_t i = 0; i < type->count; i++)
        if (type->members[i].type->kind != VLK_SCHEMA_RECORD)
            refuse_linked(compiler, type->members[i].type, "is not a record",
                          "a case lists the keys that stand beside the tag; {} has none");
}

/* ---- Unions without a tag ------------------------------------------------------------------- */

/* A branch that is reached twice, by two ways, counts once. Copies share their members. */
static bool is_same_branch(const vlk__schema_type *a, const vlk__schema_type *b)
{
    if (a->pattern != b->pattern || a->unique != b->unique)
        return false;
    return a == b || (a->kind == b->kind && a->members && a->members == b->members) ||
           (a->name && a->name == b->name) ||
           (a->kind == VLK_SCHEMA_NULL && b->kind == VLK_SCHEMA_NULL);
}

static bool flatten_branches(vlk__schema_compiler *compiler, vlk__schema_type *type)
{
    vlk__schema_type *flat[VLK_SCHEMA_MOST_BRANCHES];
    size_t count = 0;
    for (size_t i = 0; i < type->count; i++) {
        vlk__schema_type *given = type->members[i].type;
        bool nested = given->kind == VLK_SCHEMA_EITHER;
        for (size_t j = 0; j < (nested ? given->count : 1); j++) {
            vlk__schema_type *branch = nested ? given->members[j].type : given;
            size_t place = 0;
            while (place < count && !is_same_branch(flat[place], branch))
                place++;
            if (place == VLK_SCHEMA_MOST_BRANCHES) {
                vlk__schema_fault(compiler, vlk__draft_of(type)->source, false,
                                  "use :$tag: or enum( )", "has more than %d choices",
                                  VLK_SCHEMA_MOST_BRANCHES);
                return false;
            }
            if (place == count)
                flat[count++] = branch;
        }
    }
    if (!vlk__schema_make_members(compiler, type, count))
        return false;
    for (size_t i = 0; i < count; i++)
        type->members[i].type = flat[i];
    return true;
}

static bool pairs_type_lists(const vlk_schema *schema, const vlk__schema_type *type, vlk_text key)
{
    if (type->kind == VLK_SCHEMA_RECORD)
        return vlk__schema_member_named(schema, type, key) != NULL;
    if (type->kind != VLK_SCHEMA_TAGGED)
        return false;
    for (size_t i = 0; i < type->count; i++)
        if (vlk__schema_member_named(schema, type->members[i].type, key))
            return true;
    return vlk__text_equal(type->as.tag, key);
}

static bool try_choosing_key(const vlk_schema *schema, const vlk__schema_type *either,
                             vlk__schema_member *branch, vlk_text key)
{
    for (size_t i = 0; i < either->count; i++)
        if (&either->members[i] != branch && pairs_type_lists(schema, either->members[i].type, key))
            return false;
    branch->name = key;
    branch->required = true;
    return true;
}

/* A key that this branch requires and no other lists. */
static bool find_choosing_key(const vlk_schema *schema, const vlk__schema_type *either,
                              vlk__schema_member *branch)
{
    const vlk__schema_type *type = branch->type;
    if (type->kind == VLK_SCHEMA_TAGGED)
        return try_choosing_key(schema, either, branch, type->as.tag);
    for (size_t i = 0; i < type->count; i++)
        if (type->members[i].required &&
            try_choosing_key(schema, either, branch, type->members[i].name))
            return true;
    return false;
}

static void check_branches(vlk__schema_compiler *compiler, vlk__schema_type *type)
{
    size_t arrays = 0;
    size_t naming = 0;
    size_t without_key = 0;
    for (size_t i = 0; i < type->count; i++) {
        vlk__schema_member *branch = &type->members[i];
        arrays += vlk__schema_is_array(branch->type);
        naming += vlk__schema_is_naming(branch->type);
        if (vlk__schema_is_pairs(branch->type))
            without_key += !find_choosing_key(compiler->schema, type, branch);
    }
    if (arrays > 1)
        refuse_linked(compiler, type, "has more than one choice that is a list",
                      "use one list, with a range of lengths or a union as its items");
    if (naming > 1)
        refuse_linked(compiler, type, "has more than one choice that is an id, a ref or a file",
                      "keep one, or give each a key of its own");
    if (without_key > 1)
        refuse_linked(compiler, type, "has records that no key tells apart",
                      "give each a required key that the others lack, or use :$tag:");
}

/* ---- The order of linking ------------------------------------------------------------------- */

/* The types that have to be linked before this one, by turns; NULL after the last. */
static vlk__schema_type *next_needed_type(vlk__schema_draft *draft)
{
    size_t turn = draft->needs_met++;
    switch (draft->type.kind) {
    case VLK_SCHEMA_ALIAS:
        return turn == 0 ? draft->type.item : NULL;
    case VLK_SCHEMA_RECORD:
        return turn == 0 ? draft->base : NULL;
    case VLK_SCHEMA_EITHER:
    case VLK_SCHEMA_TAGGED:
        return turn < draft->type.count ? draft->type.members[turn].type : NULL;
    case VLK_SCHEMA_NULL:
    case VLK_SCHEMA_BOOL:
    case VLK_SCHEMA_INTEGER:
    case VLK_SCHEMA_REAL:
    case VLK_SCHEMA_STRING:
    case VLK_SCHEMA_TEXT:
    case VLK_SCHEMA_BLOB:
    case VLK_SCHEMA_ENUM:
    case VLK_SCHEMA_ID:
    case VLK_SCHEMA_REFERENCE:
    case VLK_SCHEMA_FILE:
    case VLK_SCHEMA_LIST:
    case VLK_SCHEMA_TUPLE:
    case VLK_SCHEMA_ANY:
        break;
    }
    return NULL;
}

static void mark_required_keys(vlk__schema_type *type)
{
    for (size_t i = 0; i < type->count; i++) {
        if (type->members[i].required && i < VLK_SCHEMA_MASK_BITS)
            type->required_mask |= (uint64_t)1 << i;
        else if (type->members[i].required)
            type->has_late_required = true;
    }
}

static void link_draft(vlk__schema_compiler *compiler, vlk__schema_draft *draft)
{
    vlk__schema_type *type = &draft->type;
    switch (type->kind) {
    case VLK_SCHEMA_ALIAS:
        if (type->item)
            link_alias(compiler, type, type->item);
        break;
    case VLK_SCHEMA_ENUM:
        index_members(compiler, type);
        break;
    case VLK_SCHEMA_RECORD:
        index_members(compiler, type);
        if (draft->base && compiler->faults == 0)
            inherit_keys(compiler, type, draft->base);
        mark_required_keys(type);
        break;
    case VLK_SCHEMA_TAGGED:
        link_cases(compiler, type);
        break;
    case VLK_SCHEMA_EITHER:
        if (flatten_branches(compiler, type))
            check_branches(compiler, type);
        break;
    case VLK_SCHEMA_REFERENCE:
        if (!type->as.space->has_ids && !type->as.space->is_shared)
            vlk__schema_fault(compiler, draft->source, false,
                              "give what it refers to the type id( ) of that name; if that is "
                              "in another file, list the name under :Shared:",
                              "is a reference to %s, which has no ids",
                              vlk__snippet(type->as.space->name).string);
        break;
    case VLK_SCHEMA_NULL:
    case VLK_SCHEMA_BOOL:
    case VLK_SCHEMA_INTEGER:
    case VLK_SCHEMA_REAL:
    case VLK_SCHEMA_STRING:
    case VLK_SCHEMA_TEXT:
    case VLK_SCHEMA_BLOB:
    case VLK_SCHEMA_ID:
    case VLK_SCHEMA_FILE:
    case VLK_SCHEMA_LIST:
    case VLK_SCHEMA_TUPLE:
    case VLK_SCHEMA_ANY:
        break;
    }
}

/* Later types build on earlier ones, so linking ends with the first that fails. */
static bool link_with_needs(vlk__schema_compiler *compiler, vlk__schema_draft *draft)
{
    draft->waiting = NULL;
    while (draft) {
        draft->state = VLK_DRAFT_LINKING;
        vlk__schema_draft *needed = vlk__draft_of(next_needed_type(draft));
        if (!needed) {
            link_draft(compiler, draft);
            draft->state = VLK_DRAFT_LINKED;
            draft = draft->waiting;
        } else if (needed->state == VLK_DRAFT_LINKING) {
            refuse_linked(compiler, &draft->type, "is defined in terms of itself",
                          "a type may recur only under a key or in a list");
        } else if (needed->state == VLK_DRAFT_READ) {
            needed->waiting = draft;
            draft = needed;
        }
        if (vlk__schema_has_failed(compiler))
            return false;
    }
    return true;
}

static bool can_be_a_key(const vlk__schema_type *type)
{
    bool either = type->kind == VLK_SCHEMA_EITHER;
    for (size_t i = 0; either && i < type->count; i++)
        if (!vlk__schema_is_scalar(type->members[i].type))
            return false;
    return either || vlk__schema_is_scalar(type);
}

static void refuse_default_value(void *context, const vlk_finding *finding)
{
    vlk__schema_compiler *compiler = context;
    if (finding->severity != VLK_SEVERITY_ERROR || finding->code == VLK_ERROR_MEMORY)
        return;
    vlk_finding fault = *finding;
    fault.code = VLK_ERROR_CONTENT;
    fault.rule = "bad-schema";
    compiler->faults++;
    vlk__log(compiler->log, &fault);
}

static void check_default_value(vlk__schema_compiler *compiler, const vlk__schema_draft *draft)
{
    vlk_value value = vlk_find(draft->source, "$default");
    vlk_validate_options options = {.allocator = compiler->arena->allocator,
                                    .max_depth = compiler->options.max_depth};
    vlk_log log = {.callback = refuse_default_value, .context = compiler};
    if (vlk_valid(value) &&
        vlk__validate(value, compiler->schema, &draft->type, &options,
                      &(vlk__validate_hooks){.types_only = true}, &log) == VLK_ERROR_MEMORY)
        compiler->arena->out_of_memory = true;
}

void vlk__schema_link(vlk__schema_compiler *compiler)
{
    for (vlk__schema_draft *draft = compiler->first; draft; draft = draft->next)
        if (draft->state == VLK_DRAFT_READ && !link_with_needs(compiler, draft))
            return;
    for (vlk__schema_draft *draft = compiler->first; draft; draft = draft->next)
        if (draft->type.keys && vlk_valid(vlk_find(draft->source, "$keys")) &&
            !can_be_a_key(draft->type.keys))
            refuse_linked(compiler, draft->type.keys, "is not a type that a key can have",
                          "use one such as \"int\", \"id(Entity)\" or an enum");
    for (const vlk__schema_draft *draft = compiler->first;
         draft && !vlk__schema_has_failed(compiler); draft = draft->next)
        if (draft->type.default_value)
            check_default_value(compiler, draft);
}
