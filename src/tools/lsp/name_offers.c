/* Lists the ids and asset paths for completion. Where there are few, all are offered, and the
 * editor filters them in its own way; else only some that start as typed. */
#include "tools/lsp/name_offers.h"

#include "base/text.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/lsp/typed_text.h"

#include <stdlib.h>

enum {
    MOST_NAME_OFFERS = 200
};

/* Keeps those that start as typed, if there are too many. Returns whether any were dropped. */
static bool narrow_offers(string_list *names, const char *prefix)
{
    if (names->count <= MOST_NAME_OFFERS)
        return false;
    string_list kept = {0};
    for (size_t i = 0; i < names->count && kept.count < MOST_NAME_OFFERS; i++)
        if (vlk__text_starts(vlk__text(names->items[i]), prefix))
            string_list_add(&kept, vlk__text(names->items[i]));
    string_list_free(names);
    *names = kept;
    return true;
}

/* ---- Ids ------------------------------------------------------------------------------------ */

static bool list_shared_ids(vlk_project *index, vlk_text kind, vlk_text prefix, string_list *names)
{
    vlk__id_symbol *const *symbols = NULL;
    size_t count =
        vlk__project_complete(index, kind, VLK_LITERAL(""), MOST_NAME_OFFERS + 1, &symbols);
    bool are_many = count > MOST_NAME_OFFERS;
    if (are_many)
        count = vlk__project_complete(index, kind, prefix, MOST_NAME_OFFERS, &symbols);
    for (size_t i = 0; i < count; i++)
        string_list_add(names, vlk__symbol_id(symbols[i]));
    return are_many;
}

/* With a whole token in place of the half-typed one, the document mostly parses. */
static void list_own_ids(const feature_request *request, const syntax_tree *tree, text_span typed,
                         const vlk__id_space *kind, string_list *names)
{
    const char *token = "\"\"";
    if (tree->placeholder_is_key)
        token = tree->items[tree->placeholder].form == VLK_NO_FORM ? ":\"\": null" : ":\"\":";
    vlk_buffer text = {0};
    must_append(&text, tree->text.data, typed.start);
    must_append(&text, token, strlen(token));
    must_append(&text, tree->text.data + typed.end, tree->text.size - typed.end);
    typed_text own;
    typed_text_parse(&own, text_of(&text), NULL, request->config->schema);
    for (size_t i = 0; i < own.mentions.count; i++) {
        const vlk__typed_mention *mention = &own.mentions.items[i];
        if (mention->type->kind == VLK_SCHEMA_ID && mention->type->as.space == kind)
            string_list_add(names, mention->text);
    }
    typed_text_free(&own);
    vlk_buffer_free(&text);
}

/* ---- Paths ---------------------------------------------------------------------------------- */

typedef struct path_search {
    const vlk__schema_type *type;
    const char *folder; /* on disk */
    vlk_text typed;     /* the same, as the document has it */
    string_list *names;
} path_search;

static void add_path_offer(void *context, const char *name, system_kind kind)
{
    const path_search *search = context;
    if (kind == SYSTEM_LINK) {
        char *path = path_join(search->folder, name);
        kind = system_kind_of(path);
        free(path);
    }
    size_t size = strlen(name);
    vlk_text appended = vlk__text(kind == SYSTEM_FILE ? search->type->as.file.append : NULL);
    if (name[0] == '.' || size <= appended.size ||
        strcmp(name + size - appended.size, appended.data) != 0)
        return;
    vlk_buffer offer = {0};
    must_append(&offer, search->typed.data, search->typed.size);
    must_append(&offer, name, size - appended.size);
    must_append(&offer, "/", kind == SYSTEM_FOLDER);
    if (kind == SYSTEM_FOLDER ||
        (kind == SYSTEM_FILE && vlk__schema_fit_extension(search->type, text_of(&offer)) == VLK_OK))
        string_list_add(search->names, text_of(&offer));
    vlk_buffer_free(&offer);
}

static int compare_offers(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void list_paths(const char *document, const vlk__schema_type *type, const char *prefix,
                       string_list *names)
{
    const char *slash = strrchr(prefix, '/');
    vlk_text typed = vlk__text_between(prefix, slash ? slash + 1 : prefix);
    if (typed.size > 0 && vlk__asset_path_advice(typed))
        return;
    char *own_folder = path_parent(document);
    char *folder = path_join(type->as.file.folder ? type->as.file.folder : own_folder, prefix);
    folder[strlen(folder) - strlen(prefix + typed.size)] = '\0';
    system_list_folder(folder, add_path_offer, &(path_search){type, folder, typed, names});
    if (names->count > 1)
        qsort((void *)names->owned, names->count, sizeof *names->owned, compare_offers);
    free(folder);
    free(own_folder);
}

bool list_name_offers(const feature_request *request, const syntax_tree *tree, text_span typed,
                      const vlk__schema_type *type, string_list *names)
{
    vlk_buffer room = {0};
    vlk_text prefix =
        syntax_decode(tree, (text_span){typed.start, (uint32_t)request->cursor.offset}, &room);
    bool is_partial = type->kind == VLK_SCHEMA_FILE;
    if (type->kind == VLK_SCHEMA_FILE)
        list_paths(request->config->real_path, type, prefix.data, names);
    else if (type->as.space->is_shared && request->workspace)
        is_partial =
            list_shared_ids(request->workspace->index, type->as.space->name, prefix, names);
    else
        list_own_ids(request, tree, typed, type->as.space, names);
    is_partial |= narrow_offers(names, prefix.data);
    vlk_buffer_free(&room);
    return is_partial;
}
