/* Each plan's object with the defaults. A default is .vlk text, loaded as a file's would be. */
#include "base/message.h"
#include "bind/load.h"

/* Tables that hold themselves count as required here, and are refused once their defaults are made.
 */
static bool is_required_within(const vlk_field *field, int tiers)
{
    if (vlk_field_note(field, VLK_NOTE_REQUIRED))
        return true;
    if (vlk_field_note(field, VLK_NOTE_DEFAULT) || !vlk_field_is_saved(field))
        return false;
    const vlk_table *type = field->type();
    for (; type->kind == VLK_TABLE_ARRAY && tiers > 0; tiers--)
        type = type->item();
    if (tiers <= 0)
        return true;
    for (size_t i = 0; type->kind == VLK_TABLE_STRUCT && i < type->count; i++)
        if (is_required_within(&type->fields[i], tiers - 1))
            return true;
    const vlk_note *range = vlk_field_note(field, VLK_NOTE_RANGE);
    return range && type->kind == VLK_TABLE_SCALAR &&
           !vlk__within(range, type->scalar, &(uint64_t){0});
}

bool vlk__field_is_required(const vlk_field *field)
{
    return is_required_within(field, VLK_MOST_TIERS);
}

static void keep_first_reason(void *context, const vlk_finding *finding)
{
    char *reason = context;
    if (!*reason)
        (void)snprintf(reason, VLK_REASON_SIZE, "%s", finding->message);
}

static void load_default(vlk__job *job, const vlk__plan *plan, const vlk__slot *slot, void *member,
                         const char *text)
{
    char reason[VLK_REASON_SIZE] = "";
    vlk_log log = {.callback = keep_first_reason, .context = reason};
    vlk__job loading = vlk__job_start(job->binder, &log);
    loading.strict = loading.in_defaults = true;
    vlk_doc *doc = vlk__read_fragment(&loading, text, "default");
    if (doc)
        vlk__load_object(&loading, slot->plan, member, vlk_root(doc),
                         (vlk__loading){.range = slot->range});
    vlk_doc_free(doc);
    if (loading.halted == VLK_ERROR_MEMORY)
        vlk__job_lacks_memory(job, VLK_NO_VALUE);
    else if (!vlk__job_finish(&loading))
        vlk__object_to(job, VLK_NO_VALUE, VLK_BIND_BAD_TABLE, NULL,
                       "the table of %s is wrong at field \"%s\": %s", plan->table->name,
                       slot->key.data, reason);
}

static void prepare_member(vlk__job *job, vlk__plan *plan, vlk__plan *member, size_t offset)
{
    vlk__fill_defaults(job, member, (char *)plan->initial + offset, VLK_NO_VALUE);
    plan->initial_owns |= member->initial_owns;
}

static bool never_owns(const vlk__plan *plan)
{
    if (plan->kind == VLK_TABLE_ARRAY)
        return never_owns(plan->item);
    return plan->kind == VLK_TABLE_SCALAR || plan->kind == VLK_TABLE_ENUM ||
           plan->kind == VLK_TABLE_FLAGS || plan->kind == VLK_TABLE_CHARS;
}

static void prepare_fields(vlk__job *job, vlk__plan *plan)
{
    for (const vlk__slot *slot = plan->slots; slot < plan->slots + plan->slot_count; slot++) {
        char *member = (char *)plan->initial + slot->offset;
        prepare_member(job, plan, slot->plan, slot->offset);
        const vlk_note *note = vlk_field_note(slot->field, VLK_NOTE_DEFAULT);
        if (note) {
            load_default(job, plan, slot, member, note->text);
            plan->initial_owns |= !never_owns(slot->plan);
        }
        if (slot == plan->tag)
            vlk__put_pointer(member, plan->table);
    }
}

void vlk__prepare_defaults(vlk__job *job, vlk__plan *plan)
{
    const vlk_table *table = plan->table;
    if (plan->ready)
        return;
    if (plan->preparing) {
        vlk__object_to(job, VLK_NO_VALUE, VLK_BIND_BAD_TABLE, NULL,
                       "the defaults of %s hold another %s, without end", table->name, table->name);
        return;
    }
    plan->initial = vlk__job_allocate(job, 1, plan->size, VLK_NO_VALUE);
    if (!plan->initial)
        return;
    memset(plan->initial, 0, plan->size);
    plan->preparing = true;

    if (plan->kind == VLK_TABLE_STRUCT) {
        prepare_fields(job, plan);
    } else if (plan->kind == VLK_TABLE_ARRAY) {
        for (size_t i = 0; i < table->count; i++)
            prepare_member(job, plan, plan->item, i * plan->stride);
    } else if (plan->kind == VLK_TABLE_ENUM) {
        vlk__put_bits(table, plan->initial, vlk__choice_bits(table, table->choices));
    } else if (plan->kind == VLK_TABLE_UNION) {
        const vlk_choice *choice = vlk__current_choice(table, plan->initial);
        if (choice)
            prepare_member(job, plan, plan->slots[choice - table->choices].plan, choice->offset);
    }
    plan->ready = true;
}
