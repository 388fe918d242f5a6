/* The types that a file may name: those derived from a base, and those of properties. */
#include "bind/registry.h"

#include "base/memory.h"
#include "base/message.h"
#include "hash/hash.h"

/* ---- Fingerprints ----
 *
 * Each source file has its own copy of a table, and a reloaded library may put a changed table at
 * the address of the old one. So tables are compared by a hash of all that they say. */

typedef struct table_hasher {
    vlk__bind_context *context;
    vlk__map visited; /* by kind and name */
    uint64_t hash;
} table_hasher;

static void hash_table_number(table_hasher *hasher, uint64_t number)
{
    hasher->hash = vlk__hash(hasher->hash, (vlk_text){(const char *)&number, sizeof number});
}

static void hash_table_string(table_hasher *hasher, const char *string)
{
    hash_table_number(hasher, string != NULL);
    hasher->hash = vlk__hash(hasher->hash, vlk__text(string));
}

static void hash_table_notes(table_hasher *hasher, const vlk_note *notes)
{
    for (const vlk_note *note = notes; note && note->kind; note++) {
        uint64_t bounds[] = {0, 0, note->exact_least, note->exact_most, note->kind};
        memcpy(&bounds[0], &note->least, sizeof(double));
        memcpy(&bounds[1], &note->most, sizeof(double));
        hasher->hash = vlk__hash(hasher->hash, (vlk_text){(const char *)bounds, sizeof bounds});
        hash_table_string(hasher, note->kind == VLK_NOTE_TYPE ? NULL : note->text);
    }
}

static void hash_table(table_hasher *hasher, const vlk_table *table);

static void hash_table_member(table_hasher *hasher, const char *name, size_t offset,
                              const vlk_table *type)
{
    hash_table_string(hasher, name);
    hash_table_number(hasher, offset);
    hash_table(hasher, type);
}

/* A codec is left out, as the addresses of its functions may differ between source files. */
static void hash_table(table_hasher *hasher, const vlk_table *table)
{
    hash_table_string(hasher, table ? table->name : NULL);
    if (!table || hasher->context->halted)
        return;
    const uint64_t numbers[] = {table->kind, table->scalar, table->size, table->count,
                                table->stride};
    hasher->hash = vlk__hash(hasher->hash, (vlk_text){(const char *)numbers, sizeof numbers});
    vlk__map_entry *entry = vlk__map_insert(&hasher->visited, hasher->context->allocator,
                                            table->kind, vlk__text(table->name));
    if (!entry)
        vlk__bind_out_of_memory(hasher->context, VLK_NO_VALUE);
    if (!entry || entry->value.number++ > 0)
        return;
    hash_table_member(hasher, NULL, table->offset, vlk_table_item(table));
    for (size_t i = 0; table->kind == VLK_TABLE_STRUCT && table->fields && i < table->count; i++) {
        const vlk_field *field = &table->fields[i];
        hash_table_member(hasher, field->key, field->offset, vlk_field_type(field));
        hash_table_notes(hasher, field->notes);
    }
    for (size_t i = 0; table->choices && i < table->count; i++) {
        const vlk_choice *choice = &table->choices[i];
        hash_table_member(hasher, choice->name, choice->offset, vlk_choice_type(choice));
        hash_table_number(hasher, (uint64_t)choice->value);
    }
}

/* Never 0. */
static uint64_t table_fingerprint(vlk__bind_context *context, const vlk_table *table)
{
    table_hasher hasher = {.context = context, .hash = 0x243F6A8885A308D3U};
    hash_table(&hasher, table);
    vlk__map_free(&hasher.visited, context->allocator);
    return hasher.hash | 1;
}

/* ---- Registering ---- */

bool vlk__register_table(vlk__bind_context *context, const vlk_table *table, bool listed)
{
    vlk_binder *binder = context->binder;
    vlk__type_info *type = vlk__type_info_of(context, table);
    uint64_t fingerprint = type ? table_fingerprint(context, table) : 0;
    if (!type || context->halted)
        return false;
    const vlk__type_info *known =
        type->fingerprint ? type : vlk__type_info_named(binder, vlk__text(table->name));
    if (known && known->fingerprint != fingerprint)
        vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_BAD_TABLE,
                         "rename one of them, or first unregister a type that changed",
                         "two different types are called %s", table->name);
    if (known)
        return known->fingerprint == fingerprint;
    void **place = vlk__map_put(&binder->types, context->allocator, NULL, vlk__text(table->name));
    if (!place || (listed && !vlk__buffer_append(&binder->registered, &table, sizeof(void *)))) {
        vlk__bind_out_of_memory(context, VLK_NO_VALUE);
        return false;
    }
    type->fingerprint = fingerprint;
    *place = type;
    return true;
}

bool vlk_bind_register(vlk_binder *binder, const vlk_table *table, vlk_log *log)
{
    vlk__bind_context context;
    return vlk__bind_begin(&context, binder, table, table, log) &&
           vlk__register_table(&context, table, true);
}

/* Any compiled type may lead to tables that are about to go, so the rest are compiled afresh, in a
 * second binder whose contents then replace those of the first. */
static void register_all_but(vlk__bind_context *context, vlk_binder *fresh, const vlk_table *gone)
{
    const vlk_table *table = NULL;
    for (size_t i = 0; (table = vlk_bind_type_at(context->binder, i)) != NULL; i++) {
        const vlk__type_info *checked = fresh->latest;
        if (table != gone && !vlk_bind_register(fresh, table, context->log)) {
            context->errors++;
            return;
        }
        const vlk__type_info *user = fresh->latest;
        while (user != checked && strcmp(user->table->name, gone->name) != 0)
            user = user->earlier;
        if (user != checked) {
            vlk__bind_report(context, VLK_NO_VALUE, VLK_BIND_BAD_ARGUMENT, "unregister that first",
                             "%s is still used by %s", gone->name, table->name);
            return;
        }
    }
    vlk__swap_bytes(context->binder, fresh, sizeof *fresh);
}

bool vlk_bind_unregister(vlk_binder *binder, const char *name, vlk_log *log)
{
    vlk__bind_context context;
    if (!vlk__bind_begin(&context, binder, VLK_TABLE(bool), name, log))
        return false;
    const vlk_table *gone = NULL;
    for (size_t i = 0; (gone = vlk_bind_type_at(binder, i)) != NULL; i++)
        if (strcmp(gone->name, name) == 0)
            break;
    vlk_binder *fresh = gone ? vlk_binder_new(&binder->options) : NULL;
    if (fresh)
        register_all_but(&context, fresh, gone);
    else if (gone)
        vlk__bind_out_of_memory(&context, VLK_NO_VALUE);
    else
        vlk__bind_report(&context, VLK_NO_VALUE, VLK_BIND_UNKNOWN_TYPE, NULL,
                         "no type called \"%s\" is registered",
                         vlk__snippet(vlk__text(name)).string);
    vlk_binder_free(fresh);
    return context.errors == 0;
}

const vlk_table *vlk__stand_in_for(const vlk_binder *binder, const vlk_table *base)
{
    const vlk_table *table = NULL;
    for (size_t i = 0; (table = vlk_bind_type_at(binder, i)) != NULL; i++)
        if (vlk__unknown_field(table) && vlk_table_is(table, base))
            break;
    return table;
}

const vlk_table *vlk_bind_find_type(const vlk_binder *binder, const char *name)
{
    const vlk__type_info *type = binder ? vlk__type_info_named(binder, vlk__text(name)) : NULL;
    return type ? type->table : NULL;
}

const vlk_table *vlk_bind_type_at(const vlk_binder *binder, size_t index)
{
    if (!binder || index >= binder->registered.size / sizeof(void *))
        return NULL;
    return vlk__pointer_at(binder->registered.data + index * sizeof(void *));
}
