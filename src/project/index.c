/* Adds files to a project's index, replaces them and removes them. */
#include "project/index.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "tree/source.h"

#include <stdlib.h>

vlk_project *vlk_project_new(const vlk_options *options)
{
    vlk_allocator allocator = options ? options->allocator : (vlk_allocator){0};
    vlk_project *project = vlk__allocate(&allocator, sizeof *project);
    if (project)
        *project = (vlk_project){.allocator = allocator};
    return project;
}

static void free_symbol(const vlk_project *project, vlk__id_symbol *symbol)
{
    vlk__release(&project->allocator, symbol, sizeof *symbol + symbol->size + 1);
}

void vlk_project_free(vlk_project *project)
{
    if (!project)
        return;
    vlk_allocator allocator = project->allocator;
    for (size_t i = 0; i < project->symbols.capacity; i++)
        if (project->symbols.entries[i].name.data)
            free_symbol(project, project->symbols.entries[i].value.pointer);
    for (size_t i = 0; i < project->files.capacity; i++) {
        const vlk__map_entry *entry = &project->files.entries[i];
        vlk__indexed_file *file = entry->name.data ? entry->value.pointer : NULL;
        if (file)
            vlk__release(&allocator, file, file->bytes);
    }
    while (project->kinds) {
        vlk__symbol_kind *kind = project->kinds;
        project->kinds = kind->next;
        vlk_buffer_free(&kind->defined);
        vlk__release(&allocator, kind, sizeof *kind + kind->size + 1);
    }
    vlk__map_free(&project->symbols, &allocator);
    vlk__map_free(&project->kinds_by_name, &allocator);
    vlk__map_free(&project->files, &allocator);
    vlk__release(&allocator, project, sizeof *project);
}

/* ---- Kinds and symbols ---------------------------------------------------------------------- */

/* A zeroed block with a copy of `name` at `offset`, entered in the map under that name. */
static void *add_named_block(vlk_project *project, vlk__map *map, const void *scope, vlk_text name,
                             size_t size, size_t offset)
{
    char *block = vlk__allocate(&project->allocator, size + name.size + 1);
    if (!block)
        return NULL;
    memset(block, 0, size);
    *vlk__copy_text(block + offset, name) = '\0';
    void **entry =
        vlk__map_put(map, &project->allocator, scope, (vlk_text){block + offset, name.size});
    if (entry)
        return *entry = block;
    vlk__release(&project->allocator, block, size + name.size + 1);
    return NULL;
}

static vlk__symbol_kind *intern_symbol_kind(vlk_project *project, vlk_text name)
{
    vlk__symbol_kind *kind = vlk__map_get(&project->kinds_by_name, NULL, name);
    if (kind)
        return kind;
    kind = add_named_block(project, &project->kinds_by_name, NULL, name, sizeof *kind,
                           offsetof(vlk__symbol_kind, name));
    if (kind) {
        kind->defined.allocator = project->allocator;
        kind->size = name.size;
        kind->next = project->kinds;
        project->kinds = kind;
    }
    return kind;
}

static vlk__id_symbol *intern_symbol(vlk_project *project, vlk__symbol_kind *kind, vlk_text id)
{
    vlk__id_symbol *symbol = vlk__map_get(&project->symbols, kind, id);
    if (symbol)
        return symbol;
    symbol = add_named_block(project, &project->symbols, kind, id, sizeof *symbol,
                             offsetof(vlk__id_symbol, id));
    if (symbol) {
        symbol->kind = kind;
        symbol->size = id.size;
    }
    return symbol;
}

static int compare_ids(vlk_text a, vlk_text b)
{
    int order = memcmp(a.data, b.data, a.size < b.size ? a.size : b.size);
    return order != 0 ? order : (a.size > b.size) - (a.size < b.size);
}

static int compare_symbols(const void *a, const void *b)
{
    return compare_ids(vlk__symbol_id(*(vlk__id_symbol *const *)a),
                       vlk__symbol_id(*(vlk__id_symbol *const *)b));
}

static size_t place_among_symbols(const vlk__symbol_kind *kind, vlk_text id)
{
    size_t low = 0;
    size_t high = 0;
    vlk__id_symbol **symbols = vlk__defined_symbols(kind, &high);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (compare_ids(vlk__symbol_id(symbols[middle]), id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t vlk__seek_symbol(vlk__symbol_kind *kind, vlk_text id)
{
    size_t count = 0;
    vlk__id_symbol **symbols = vlk__defined_symbols(kind, &count);
    if (kind->is_unsorted)
        qsort((void *)symbols, count, sizeof(vlk__id_symbol *), compare_symbols);
    kind->is_unsorted = false;
    kind->must_stay_sorted = true;
    return place_among_symbols(kind, id);
}

static bool list_as_defined(vlk__id_symbol *symbol)
{
    vlk__symbol_kind *kind = symbol->kind;
    if (!vlk__buffer_reserve(&kind->defined, sizeof(vlk__id_symbol *)))
        return false;
    size_t count = 0;
    vlk__id_symbol **symbols = vlk__defined_symbols(kind, &count);
    kind->is_unsorted = count >= VLK_SCHEMA_MOST_SUGGESTED && !kind->must_stay_sorted;
    size_t place = kind->is_unsorted ? count : place_among_symbols(kind, vlk__symbol_id(symbol));
    memmove((void *)(symbols + place + 1), (void *)(symbols + place),
            (count - place) * sizeof(vlk__id_symbol *));
    symbols[place] = symbol;
    kind->defined.size += sizeof(vlk__id_symbol *);
    for (size_t i = 0; i < symbol->size; i++)
        kind->has_byte[(unsigned char)symbol->id[i]] = true;
    return true;
}

static void unlist_as_defined(const vlk__id_symbol *symbol)
{
    size_t place = vlk__seek_symbol(symbol->kind, vlk__symbol_id(symbol));
    size_t count = 0;
    vlk__id_symbol **symbols = vlk__defined_symbols(symbol->kind, &count);
    memmove((void *)(symbols + place), (void *)(symbols + place + 1),
            (count - place - 1) * sizeof(vlk__id_symbol *));
    symbol->kind->defined.size -= sizeof(vlk__id_symbol *);
}

static void free_symbol_if_unused(vlk_project *project, vlk__id_symbol *symbol)
{
    for (size_t role = 0; role < VLK_USE_ROLES; role++)
        if (symbol->uses[role])
            return;
    vlk__map_remove(&project->symbols, (uintptr_t)symbol->kind, vlk__symbol_id(symbol));
    free_symbol(project, symbol);
}

/* ---- Uses ----------------------------------------------------------------------------------- */

static void tell_watcher_of(const vlk_project *project, const vlk__symbol_use *use)
{
    for (; use && project->watcher; use = use->next)
        project->watcher(project->watcher_context, use->file->name, use->role == VLK_USE_DEFINITION,
                         use->line);
}

/* Follows a change to the symbol's definitions. */
static void update_symbol_state(const vlk_project *project, vlk__id_symbol *symbol)
{
    const vlk__symbol_use *definition = symbol->uses[VLK_USE_DEFINITION];
    bool is_known = definition || symbol->uses[VLK_USE_POSSIBLE];
    bool is_repeated = definition && definition->next;
    if (is_known != symbol->was_known)
        tell_watcher_of(project, symbol->uses[VLK_USE_REFERENCE]);
    if (is_repeated || symbol->was_repeated)
        tell_watcher_of(project, definition);
    symbol->was_known = is_known;
    symbol->was_repeated = is_repeated;
}

/* The file has room for it. */
static bool add_symbol_use(vlk_project *project, vlk__symbol_kind *kind, vlk_text id,
                           vlk__symbol_use given)
{
    vlk__id_symbol *symbol = kind ? intern_symbol(project, kind, id) : NULL;
    if (!symbol)
        return false;
    vlk__symbol_use **link = &symbol->uses[given.role];
    bool defines = given.role == VLK_USE_DEFINITION;
    if (*link && (*link)->file == given.file && !defines)
        return true;
    if (defines && !*link && !list_as_defined(symbol)) {
        free_symbol_if_unused(project, symbol);
        return false;
    }
    for (int i = 0; defines && i < 2 && *link && strcmp((*link)->file->name, given.file->name) <= 0;
         i++)
        link = &(*link)->next;
    vlk__symbol_use *use = &given.file->uses[given.file->count++];
    *use = (vlk__symbol_use){symbol, given.file, *link, link, given.line, given.role};
    if (use->next)
        use->next->link = &use->next;
    *link = use;
    return true;
}

/* ---- Files ---------------------------------------------------------------------------------- */

static vlk__indexed_file *new_indexed_file(const vlk_project *project, const char *name,
                                           size_t most_uses)
{
    if (most_uses > SIZE_MAX / 2 / sizeof(vlk__symbol_use))
        return NULL;
    size_t size = strlen(name) + 1;
    size_t bytes = sizeof(vlk__indexed_file) + most_uses * sizeof(vlk__symbol_use) + size;
    vlk__indexed_file *file = vlk__allocate(&project->allocator, bytes);
    if (file)
        *file = (vlk__indexed_file){memcpy((char *)file + bytes - size, name, size), bytes, 0};
    return file;
}

static void free_indexed_file(vlk_project *project, vlk__indexed_file *file)
{
    for (const vlk__symbol_use *use = file->uses; use < file->uses + file->count; use++) {
        *use->link = use->next;
        if (use->next)
            use->next->link = use->link;
        if (use->role == VLK_USE_DEFINITION && !use->symbol->uses[VLK_USE_DEFINITION])
            unlist_as_defined(use->symbol);
        if (use->role != VLK_USE_REFERENCE)
            update_symbol_state(project, use->symbol);
        free_symbol_if_unused(project, use->symbol);
    }
    vlk__release(&project->allocator, file, file->bytes);
}

/* The new uses are in before the old ones leave, so an id that stays is never missed. */
static bool finish_indexed_file(vlk_project *project, vlk__indexed_file *file, bool is_complete)
{
    vlk__map_entry *entry = is_complete ? vlk__map_insert(&project->files, &project->allocator, 0,
                                                          vlk__text(file->name))
                                        : NULL;
    if (!entry) {
        free_indexed_file(project, file);
        return false;
    }
    vlk__indexed_file *old = entry->value.pointer;
    entry->name.data = file->name;
    entry->value.pointer = file;
    if (old)
        free_indexed_file(project, old);
    for (size_t i = 0; i < file->count; i++)
        if (file->uses[i].role != VLK_USE_REFERENCE)
            update_symbol_state(project, file->uses[i].symbol);
    return true;
}

static const vlk__id_space *shared_kind_of(const vlk__typed_mention *mention)
{
    const vlk__id_space *space = vlk__kind_of_mention(mention);
    return space && space->is_shared ? space : NULL;
}

bool vlk__project_put(vlk_project *project, const char *name, const vlk__mentions *mentions)
{
    size_t count = 0;
    for (size_t i = 0; i < mentions->count; i++)
        count += shared_kind_of(&mentions->items[i]) != NULL;
    vlk__indexed_file *file = new_indexed_file(project, name, count);
    if (!file)
        return false;
    const vlk__id_space *last = NULL;
    vlk__symbol_kind *kind = NULL;
    bool is_complete = true;
    for (size_t i = 0; i < mentions->count && is_complete; i++) {
        const vlk__typed_mention *mention = &mentions->items[i];
        const vlk__id_space *space = shared_kind_of(mention);
        if (!space)
            continue;
        if (space != last)
            kind = intern_symbol_kind(project, space->name);
        last = space;
        vlk__symbol_use use = {.file = file, .role = VLK_USE_REFERENCE};
        if (mention->type->kind == VLK_SCHEMA_ID) {
            use.role = VLK_USE_DEFINITION;
            use.line =
                vlk__source_of(mention->subject.value, mention->subject.is_key).position.line;
        }
        is_complete = add_symbol_use(project, kind, mention->text, use);
    }
    return finish_indexed_file(project, file, is_complete);
}

/* The next key or TrueValue, without its colons and quotes. */
static bool next_possible_id(vlk_tokenizer *tokenizer, vlk_text *id)
{
    for (vlk_token token; vlk_next_token(tokenizer, &token, NULL);) {
        if (token.kind != VLK_TOKEN_KEY && token.kind != VLK_TOKEN_TRUE_VALUE)
            continue;
        *id = token.text;
        if (token.kind == VLK_TOKEN_KEY)
            *id = (vlk_text){id->data + 1, id->size - 2};
        if (id->size >= 2 && (id->data[0] == '"' || id->data[0] == '\''))
            *id = (vlk_text){id->data + 1, id->size - 2};
        return true;
    }
    return false;
}

bool vlk__project_put_unparsed(vlk_project *project, const char *name, vlk_text text,
                               const vlk_schema *schema)
{
    vlk_text id;
    size_t words = 0;
    for (vlk_tokenizer all = vlk_tokenize(text.data, text.size); next_possible_id(&all, &id);)
        words++;
    size_t count = 0;
    for (const vlk__id_space *space = schema->spaces; space && count < SIZE_MAX / 4;
         space = space->next)
        count += space->is_shared && space->has_ids ? words : 0;
    vlk__indexed_file *file = new_indexed_file(project, name, count);
    if (!file)
        return false;
    bool is_complete = true;
    for (const vlk__id_space *space = schema->spaces; space; space = space->next) {
        if (!space->is_shared || !space->has_ids)
            continue;
        vlk__symbol_kind *kind = intern_symbol_kind(project, space->name);
        for (vlk_tokenizer all = vlk_tokenize(text.data, text.size);
             is_complete && next_possible_id(&all, &id);)
            is_complete = add_symbol_use(project, kind, id,
                                         (vlk__symbol_use){.file = file, .role = VLK_USE_POSSIBLE});
    }
    return finish_indexed_file(project, file, is_complete);
}

bool vlk_project_add(vlk_project *project, const char *file, vlk_value root,
                     const vlk_schema *schema, vlk_error *error)
{
    if (!project || !file || !schema || !vlk_valid(root))
        return vlk__fail(error, VLK_ERROR_ARGUMENT, file,
                         "adding a file takes a project, a name, a valid Value and a schema");
    vlk__mentions mentions = {.memory.allocator = project->allocator};
    bool added =
        vlk__list_mentions(&mentions, root, schema) && vlk__project_put(project, file, &mentions);
    vlk_buffer_free(&mentions.memory);
    return added ? vlk__succeed(error) : vlk__fail_memory(error, file);
}

void vlk_project_remove(vlk_project *project, const char *file)
{
    vlk__indexed_file *found =
        project && file ? vlk__map_get(&project->files, NULL, vlk__text(file)) : NULL;
    if (!found)
        return;
    vlk__map_remove(&project->files, 0, vlk__text(file));
    free_indexed_file(project, found);
}
