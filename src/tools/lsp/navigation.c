/* Going to a definition, finding references, and the links on asset paths. */
#include "base/text.h"
#include "tools/lsp/typed_text.h"

#include <stdlib.h>

typedef struct id_search {
    const feature_request *request;
    const vlk__id_space *kind;
    vlk_text id;
    bool wants_definitions, wants_references;
    vlk__map seen; /* of member_file */
} id_search;

static void add_locations(const id_search *search, typed_text *typed)
{
    for (size_t i = 0; i < typed->mentions.count; i++) {
        const vlk__typed_mention *mention = &typed->mentions.items[i];
        bool is_wanted = mention->type->kind == VLK_SCHEMA_ID ? search->wants_definitions
                                                              : search->wants_references;
        if (is_wanted && vlk__mentions_id(mention, search->kind->name, search->id))
            put_location(typed, mention, vlk_push(search->request->result));
    }
}

static void search_file(void *context, const char *name, bool is_definition, uint32_t line)
{
    (void)line;
    id_search *search = context;
    const feature_request *request = search->request;
    const member_file *member = workspace_member_named(request->workspace, name);
    if (member == request->member || !(is_definition || search->wants_references) ||
        must_map(&search->seen, vlk__text(member->name))->value.number++ > 0)
        return;
    typed_text typed;
    typed_text_of_member(&typed, request->session, member);
    add_locations(search, &typed);
    typed_text_free(&typed);
}

static void add_asset_location(const feature_request *request, const vlk__typed_mention *mention)
{
    char *uri = asset_uri(mention);
    if (uri) {
        vlk_value location = vlk_push(request->result);
        vlk_set_string(vlk_pair(location, "uri"), uri);
        cursor_put_range(&(text_cursor){0}, 0, 0, vlk_pair(location, "range"));
    }
    free(uri);
}

static bool list_locations(feature_request *request, bool definitions, bool references)
{
    typed_text typed;
    typed_text_of_request(&typed, request);
    start_array(request->result);
    const vlk__typed_mention *mention = mention_at(&typed, request->cursor.offset);
    const vlk__id_space *kind = mention ? vlk__kind_of_mention(mention) : NULL;
    if (kind) {
        id_search search = {request, kind, mention->text, definitions, references, {0}};
        add_locations(&search, &typed);
        if (kind->is_shared && request->workspace)
            vlk_project_find(request->workspace->index, kind->name.data, search.id, search_file,
                             &search);
        vlk__map_free(&search.seen, &default_allocator);
    } else if (mention && !references) {
        add_asset_location(request, mention);
    }
    typed_text_free(&typed);
    return true;
}

bool provide_definition(feature_request *request)
{
    return list_locations(request, true, false);
}

bool provide_references(feature_request *request)
{
    bool with_definition = false;
    (void)vlk_get(vlk_find_path(request->params, "context.includeDeclaration"), VLK_BOOL,
                  &with_definition);
    return list_locations(request, with_definition, true);
}

bool provide_links(feature_request *request)
{
    typed_text typed;
    typed_text_of_request(&typed, request);
    start_array(request->result);
    for (size_t i = 0; i < typed.mentions.count && vlk_size(request->result) < MOST_DECORATIONS;
         i++) {
        char *uri = asset_uri(&typed.mentions.items[i]);
        if (!uri)
            continue;
        vlk_value link = vlk_push(request->result);
        put_span(&typed, mention_inner_span(&typed, &typed.mentions.items[i]),
                 vlk_pair(link, "range"));
        vlk_set_string(vlk_pair(link, "target"), uri);
        free(uri);
    }
    typed_text_free(&typed);
    return true;
}
