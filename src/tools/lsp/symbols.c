/* The shared ids of all projects that match a query, as SymbolInformation. */
#include "base/text.h"
#include "tools/lsp/typed_text.h"
#include "tools/lsp/uri.h"

#include <ctype.h>
#include <stdlib.h>

enum {
    MOST_WORKSPACE_SYMBOLS = 1000,
    SYMBOL_CONSTANT = 14
};

/* From the best on. Case does not count. */
typedef enum symbol_match {
    MATCH_WHOLE,
    MATCH_START,
    MATCH_SCATTERED, /* the query's characters come in order */
    MATCH_NONE
} symbol_match;

typedef struct symbol_search {
    const lsp_session *session;
    vlk_text query;
    symbol_match wanted;
    vlk_value result;
    vlk__map seen; /* the files that have been read for this kind of match */
} symbol_search;

static symbol_match match_of(vlk_text query, vlk_text id)
{
    size_t found = 0;
    size_t used = 0;
    for (; used < id.size && found < query.size; used++)
        found += tolower((unsigned char)id.data[used]) == tolower((unsigned char)query.data[found]);
    if (found < query.size || id.size == 0)
        return MATCH_NONE;
    if (used > found)
        return MATCH_SCATTERED;
    return used == id.size ? MATCH_WHOLE : MATCH_START;
}

static bool has_room(const symbol_search *search)
{
    return vlk_size(search->result) < MOST_WORKSPACE_SYMBOLS;
}

static void add_symbols_of_file(const symbol_search *search, const member_file *member)
{
    typed_text typed;
    typed_text_of_member(&typed, search->session, member);
    for (size_t i = 0; i < typed.mentions.count && has_room(search); i++) {
        const vlk__typed_mention *mention = &typed.mentions.items[i];
        if (mention->type->kind != VLK_SCHEMA_ID || !mention->type->as.space->is_shared ||
            match_of(search->query, mention->text) != search->wanted)
            continue;
        vlk_value symbol = vlk_push(search->result);
        vlk_set_text(vlk_pair(symbol, "name"), mention->text);
        vlk_set_int(vlk_pair(symbol, "kind"), SYMBOL_CONSTANT);
        vlk_set_text(vlk_pair(symbol, "containerName"), mention->type->as.space->name);
        put_location(&typed, mention, vlk_pair(symbol, "location"));
    }
    typed_text_free(&typed);
}

static void search_workspace(symbol_search *search, const workspace *space)
{
    for (const vlk__symbol_kind *kind = space->index->kinds; kind; kind = kind->next) {
        size_t count = 0;
        vlk__id_symbol **symbols = vlk__defined_symbols(kind, &count);
        for (size_t i = 0; i < count && has_room(search); i++) {
            if (match_of(search->query, vlk__symbol_id(symbols[i])) != search->wanted)
                continue;
            for (const vlk__symbol_use *use = symbols[i]->uses[VLK_USE_DEFINITION]; use;
                 use = use->next)
                if (must_map(&search->seen, vlk__text(use->file->name))->value.number++ == 0)
                    add_symbols_of_file(search, workspace_member_named(space, use->file->name));
        }
    }
    vlk__map_free(&search->seen, &default_allocator);
    search->seen = (vlk__map){0};
}

/* A project may have no open document, so the editor's folders are searched for them once. */
static void open_root_folders(lsp_session *session)
{
    tool_output unseen = {0};
    file_list list;
    files_find(&list, session->root_folders.owned, session->root_folders.count,
               &(search_settings){0}, &unseen);
    for (const tool_project *each = list.projects.loaded; each; each = each->next)
        workspace_of(session, each);
    files_free(&list);
    vlk_buffer_free(&unseen.err.text);
    string_list_free(&session->root_folders);
    session->root_folders = (string_list){0};
}

static void add_root_folder(lsp_session *session, vlk_value uri)
{
    char *path = uri_to_path(vlk_get_text(uri).data, NATIVE_PATHS);
    if (path)
        string_list_add(&session->root_folders, vlk__text(path));
    free(path);
}

void remember_root_folders(lsp_session *session, vlk_value params)
{
    vlk_value folders = vlk_find(params, "workspaceFolders");
    for (size_t i = 0; i < vlk_size(folders); i++)
        add_root_folder(session, vlk_find(vlk_at(folders, i), "uri"));
    if (vlk_size(folders) == 0)
        add_root_folder(session, vlk_find(params, "rootUri"));
}

void provide_workspace_symbols(lsp_session *session, vlk_value params, vlk_value result)
{
    open_root_folders(session);
    symbol_search search = {.session = session,
                            .query = vlk_get_text(vlk_find(params, "query")),
                            .result = start_array(result)};
    for (; search.wanted < MATCH_NONE; search.wanted++)
        for (const workspace *each = session->workspaces; each; each = each->next)
            search_workspace(&search, each);
}
