/* Renames an id and its references in a document, and says when that would not be safe. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "number/number.h"
#include "project/index.h"
#include "schema/describe.h"
#include "tree/path.h"

typedef struct id_renaming {
    vlk_value root;
    const vlk_schema *schema;
    vlk_text kind, old_id, new_id;
    vlk__mentions before, after;
    vlk_error *error;
} id_renaming;

static bool refuse_renaming(const id_renaming *renaming, const vlk__subject *at, const char *reason,
                            const char *hint)
{
    char path[VLK_PATH_ROOM];
    vlk_finding finding = vlk__finding_at(at->value, at->is_key, path);
    finding.code = VLK_ERROR_CONTENT;
    finding.reason = reason;
    finding.hint = hint;
    return vlk__fail_with(renaming->error, &finding);
}

/* ---- Before the edit ------------------------------------------------------------------------ */

/* The Value after this one, in reading order, within `root`. */
static vlk_value next_value_within(vlk_value root, vlk_value value)
{
    if (vlk_size(value) > 0)
        return vlk_at(value, 0);
    for (; !vlk_same(value, root); value = vlk_parent(value)) {
        vlk_value next = vlk_at(vlk_parent(value), vlk_index(value) + 1);
        if (vlk_valid(next))
            return next;
    }
    return (vlk_value){0};
}

/* Where a document departs from its schema, nothing tells whether the old id is a reference. */
static bool nothing_hides_reference(const id_renaming *renaming)
{
    const vlk__mentions *listed = &renaming->before;
    size_t next = 0;
    for (vlk_value value = renaming->root; listed->findings.count > 0 && vlk_valid(value);
         value = next_value_within(renaming->root, value)) {
        for (int part = 0; part < 2; part++) {
            vlk__subject subject = {value, part == 0};
            if (next < listed->count && listed->items[next].subject.is_key == subject.is_key &&
                vlk_same(listed->items[next].subject.value, value))
                next++;
            else if (vlk__text_equal(vlk__subject_text(&subject), renaming->old_id))
                return refuse_renaming(renaming, &subject,
                                       "may refer to the id, but the file does not fit its schema",
                                       "mend what vlkcheck reports first");
        }
    }
    return true;
}

static bool ids_allow_renaming(const id_renaming *renaming)
{
    size_t count = 0;
    bool is_mentioned = false;
    for (size_t i = 0; i < renaming->before.count; i++)
        is_mentioned |=
            vlk__mentions_id(&renaming->before.items[i], renaming->kind, renaming->old_id);
    for (size_t i = 0; is_mentioned && i < renaming->before.count; i++) {
        const vlk__typed_mention *mention = &renaming->before.items[i];
        if (mention->type->kind != VLK_SCHEMA_ID)
            continue;
        if (vlk__mentions_id(mention, renaming->kind, renaming->new_id))
            return refuse_renaming(renaming, &mention->subject, "has the new id already",
                                   "choose another");
        if (vlk__mentions_id(mention, renaming->kind, renaming->old_id) && count++ > 0)
            return refuse_renaming(renaming, &mention->subject,
                                   "repeats the id, so its references could mean either",
                                   "give one of them another id by hand");
    }
    return true;
}

/* ---- The edit ------------------------------------------------------------------------------- */

static bool set_new_id(const vlk__subject *subject, vlk_text id)
{
    if (subject->is_key)
        return vlk_rename(subject->value, id.data);
    /* A number without quotes stays one, if the new id is spelled as an integer is. */
    char spelled[VLK_NUMBER_ROOM] = "";
    vlk__integer integer = {0};
    int64_t negative = 0;
    if (vlk_is_quoted(subject->value) || vlk__schema_read_integer(id, &integer) != VLK_OK)
        return vlk_set_text(subject->value, id);
    if (integer.negative && vlk__read_int64(id, &negative) == VLK_OK)
        vlk__print_int64(negative, spelled);
    else
        vlk__print_uint64(integer.bits, spelled);
    if (!vlk__text_is(id, spelled))
        return vlk_set_text(subject->value, id);
    /* Without its old form, the Value does not keep a hex spelling, which would be another id. */
    return vlk_reset(subject->value) &&
           (integer.negative ? vlk_set_int(subject->value, negative)
                             : vlk_set_uint(subject->value, integer.bits));
}

/* The new id may break a pattern, or turn into another branch of a union. Then the mentions no
 * longer agree. Returns the first that is lost, or NULL. */
static const vlk__typed_mention *first_lost_mention(const id_renaming *renaming)
{
    for (size_t i = 0; i < renaming->before.count; i++) {
        const vlk__typed_mention *was = &renaming->before.items[i];
        if (i == renaming->after.count || renaming->after.items[i].type != was->type ||
            !vlk_same(renaming->after.items[i].subject.value, was->subject.value))
            return was;
    }
    return NULL;
}

static bool rename_listed_mentions(id_renaming *renaming)
{
    const vlk__typed_mention *first = NULL;
    for (size_t i = 0; i < renaming->before.count; i++) {
        const vlk__typed_mention *mention = &renaming->before.items[i];
        if (!vlk__mentions_id(mention, renaming->kind, renaming->old_id))
            continue;
        first = first ? first : mention;
        if (!set_new_id(&mention->subject, renaming->new_id)) {
            if (renaming->error)
                *renaming->error = *vlk_doc_error(renaming->root.doc);
            return false;
        }
    }
    if (!first)
        return true;
    bool is_listed = vlk__list_mentions(&renaming->after, renaming->root, renaming->schema);
    const vlk__typed_mention *lost = first_lost_mention(renaming);
    if (is_listed && !lost && renaming->after.findings.count <= renaming->before.findings.count)
        return true;
    vlk_fail_edit(renaming->root, "an id was renamed only in part");
    if (!is_listed)
        return vlk__fail_memory(renaming->error, NULL);
    char wanted[VLK_HINT_SIZE - 16];
    char hint[VLK_HINT_SIZE] = "choose another";
    if (lost && (lost->type->pattern || lost->type->item)) {
        vlk__schema_describe(lost->type->pattern ? lost->type : lost->type->item, wanted,
                             sizeof wanted);
        (void)snprintf(hint, sizeof hint, "it must be %s", wanted);
    }
    return refuse_renaming(renaming, &(lost ? lost : first)->subject,
                           "would not fit the schema with the new id", hint);
}

bool vlk_rename_id(vlk_value root, const vlk_schema *schema, const char *kind, vlk_text old_id,
                   vlk_text new_id, vlk_error *error)
{
    if (!vlk_valid(root) || !schema || !kind || !old_id.data || !new_id.data)
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL,
                         "renaming takes a valid Value, a schema, a kind and two ids");
    if (new_id.size == 0 || vlk__text_has(new_id, '\0'))
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "the new id is empty, or holds U+0000");
    if (vlk__text_equal(old_id, new_id) || !vlk__schema_space_named(schema, vlk__text(kind)))
        return vlk__succeed(error);
    /* The ids are copied, as they may be the text of a Value that is about to change. */
    vlk__schema_arena copies = {.allocator = root.doc->allocator};
    id_renaming renaming = {.root = root,
                            .schema = schema,
                            .kind = vlk__text(kind),
                            .old_id = vlk__schema_copy_text(&copies, old_id),
                            .new_id = vlk__schema_copy_text(&copies, new_id),
                            .before.memory.allocator = copies.allocator,
                            .after.memory.allocator = copies.allocator,
                            .error = error};
    bool is_renamed = !copies.out_of_memory && vlk__list_mentions(&renaming.before, root, schema)
                          ? ids_allow_renaming(&renaming) && nothing_hides_reference(&renaming) &&
                                rename_listed_mentions(&renaming)
                          : vlk__fail_memory(error, NULL);
    vlk_buffer_free(&renaming.before.memory);
    vlk_buffer_free(&renaming.after.memory);
    vlk__schema_arena_free(&copies);
    return is_renamed && vlk__succeed(error);
}

/* ---- Across a project ----------------------------------------------------------------------- */

typedef struct definition_places {
    char words[VLK_REASON_SIZE];
    size_t count;
} definition_places;

static void name_definition(void *context, const char *file, bool is_definition, uint32_t line)
{
    definition_places *places = context;
    if (!is_definition || places->count++ >= 2)
        return;
    char name[VLK_REASON_SIZE / 4];
    size_t size = strlen(places->words);
    vlk__escape(name, sizeof name, vlk__text(file), true);
    (void)snprintf(places->words + size, sizeof places->words - size, "%s%s:%lu",
                   size > 0 ? " and " : "", name, (unsigned long)line);
}

bool vlk__project_allows_rename(const vlk_project *project, const char *kind, vlk_text old_id,
                                vlk_text new_id, vlk_error *error)
{
    vlk__snippet_text shown = vlk__snippet(vlk__text(kind));
    definition_places places = {0};
    size_t count = vlk_project_find(project, kind, old_id, name_definition, &places);
    if (count > 1)
        return vlk__fail(error, VLK_ERROR_CONTENT, NULL,
                         "the %s id \"%s\" stands at %s, so its references could mean either",
                         shown.string, vlk__snippet(old_id).string, places.words);
    if (count == 0) {
        vlk__suggestion nearest;
        vlk__suggest_start(&nearest, old_id);
        vlk__project_suggest(project, vlk__text(kind), old_id, &nearest);
        if (nearest.best.data)
            (void)snprintf(places.words, sizeof places.words, " (did you mean \"%s\"?)",
                           vlk__snippet(nearest.best).string);
        return vlk__fail(error, VLK_ERROR_MISSING, NULL, "no %s has the id \"%s\"%s", shown.string,
                         vlk__snippet(old_id).string, places.words);
    }
    places = (definition_places){0};
    if (vlk__text_equal(old_id, new_id) ||
        vlk_project_find(project, kind, new_id, name_definition, &places) == 0)
        return vlk__succeed(error);
    return vlk__fail(error, VLK_ERROR_CONTENT, NULL, "the %s id \"%s\" is taken, at %s",
                     shown.string, vlk__snippet(new_id).string, places.words);
}
