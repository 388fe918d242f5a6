/* The keys and TrueValues that the schema allows at the cursor, as CompletionItems. */
#include "base/message.h"
#include "base/text.h"
#include "number/number.h"
#include "tools/lsp/features.h"
#include "tools/lsp/name_offers.h"
#include "tools/lsp/partial_token.h"
#include "tools/lsp/schema_info.h"

enum {
    COMPLETION_PROPERTY = 10,
    COMPLETION_VALUE = 12,
    COMPLETION_ENUM_MEMBER = 20,
    INSERT_AS_SNIPPET = 2
};

typedef struct completer {
    feature_request *request;
    syntax_tree tree;
    text_span typed;
    vlk_style style;
    vlk__schema_place place;
    vlk_value items;  /* of the result */
    vlk_doc *offered; /* as keys, since the branches of a union may offer the same */
} completer;

static bool typed_starts_with(const completer *c, char byte)
{
    return !span_is_empty(c->typed) && c->tree.text.data[c->typed.start] == byte;
}

static vlk_style style_to_write(const completer *c)
{
    if (typed_starts_with(c, '"') || typed_starts_with(c, '\''))
        return typed_starts_with(c, '"') ? VLK_STYLE_STANDARD : VLK_STYLE_VARKOR;
    const tool_project *project = c->request->config->project;
    if (project->dialect == VLK_STYLE_VARKOR)
        return VLK_STYLE_VARKOR;
    if (project->layout.style != VLK_STYLE_DEFAULT)
        return project->layout.style;
    for (uint32_t i = 1; i < c->tree.count; i++)
        if (c->tree.items[i].form == VLK_TRUE_VALUE)
            return c->tree.text.data[c->tree.items[i].value.start] == '\'' ? VLK_STYLE_VARKOR
                                                                           : VLK_STYLE_STANDARD;
    return VLK_STYLE_STANDARD;
}

/* Has the library's writer spell an offer. Returns the empty text if the style cannot hold it. */
static vlk_text spell(const completer *c, const vlk__schema_offer *offer, vlk_buffer *room)
{
    bool is_key = c->tree.placeholder_is_key;
    if (offer->bare && vlk__is_number(offer->name))
        return offer->name;
    vlk_doc *doc = must_have(vlk_doc_new(&(vlk_options){.style = c->style}));
    vlk_value root = vlk_root(doc);
    if (is_key)
        vlk_pair_text(root, offer->name);
    else if (!offer->bare)
        vlk_set_text(root, offer->name);
    else if (vlk__text_is(offer->name, "null"))
        vlk_set_null(root);
    else
        vlk_set_bool(root, vlk__text_is(offer->name, "true"));
    bool written = vlk_write_value(root, room, NULL, NULL);
    vlk_doc_free(doc);
    if (!written)
        return VLK_LITERAL("");
    return is_key ? vlk__text_between(strchr(room->data, ':'), strrchr(room->data, ':') + 1)
                  : text_of(room);
}

/* What follows a new Key, as a snippet that leaves the cursor inside; or NULL. */
static const char *snippet_for(const completer *c, const vlk__schema_type *type)
{
    if (!type || !c->request->client->snippets)
        return NULL;
    if (type->kind == VLK_SCHEMA_STRING || type->kind == VLK_SCHEMA_FILE ||
        (type->kind == VLK_SCHEMA_REFERENCE && !type->item))
        return c->style == VLK_STYLE_VARKOR ? " '$0'" : " \"$0\"";
    if (vlk__schema_is_array(type))
        return " [$0]";
    return vlk__schema_is_pairs(type) ? " {$0}" : NULL;
}

static void put_edit(completer *c, const vlk__schema_offer *offer, vlk_text spelled, vlk_value item)
{
    const syntax_item *placeholder = &c->tree.items[c->tree.placeholder];
    bool wants_value = c->tree.placeholder_is_key && placeholder->form == VLK_NO_FORM;
    const char *snippet = wants_value ? snippet_for(c, offer->type) : NULL;
    tool_printer text = {0};
    if (!c->tree.placeholder_is_key && !span_is_empty(placeholder->key) &&
        placeholder->key.end == c->typed.start)
        print_string(&text, " ");
    for (size_t i = 0; i < spelled.size; i++) {
        if (snippet && vlk__text_has(VLK_LITERAL("$}\\"), spelled.data[i]))
            print_string(&text, "\\");
        print_bytes(&text, (vlk_text){spelled.data + i, 1});
    }
    if (wants_value)
        print_string(&text, snippet ? snippet : " ");
    if (snippet)
        vlk_set_int(vlk_pair(item, "insertTextFormat"), INSERT_AS_SNIPPET);

    vlk_value edit = vlk_pair(item, "textEdit");
    cursor_put_range(&c->request->cursor, c->typed.start, c->typed.end, vlk_pair(edit, "range"));
    vlk_set_text(vlk_pair(edit, "newText"), text_of(&text.text));
    vlk_buffer_free(&text.text);
}

static void put_explanation(const vlk__schema_offer *offer, vlk_value item)
{
    tool_printer words = {0};
    if (offer->type) {
        print_type(&words, offer->type);
        print_string(&words, offer->required ? " (required)" : "");
        vlk_set_text(vlk_pair(item, "detail"), text_of(&words.text));
        vlk_buffer_free(&words.text);
    }
    print_documentation(&words, offer->description, offer->deprecated);
    print_default(&words, offer->type);
    if (words.text.size > 0)
        put_plain_text(vlk_pair(item, "documentation"), &words);
    vlk_buffer_free(&words.text);
    if (offer->deprecated)
        vlk_set_bool(vlk_pair(item, "deprecated"), true);
}

static void add_item(completer *c, const vlk__schema_offer *offer, vlk_text spelled)
{
    vlk_value item = vlk_push(c->items);
    tool_printer label = {0};
    print_escaped(&label, spelled);
    vlk_set_text(vlk_pair(item, "label"), text_of(&label.text));
    vlk_buffer_free(&label.text);
    vlk_set_int(vlk_pair(item, "kind"), c->tree.placeholder_is_key
                                            ? COMPLETION_PROPERTY
                                            : kind_or(c->request->client->completion_kinds,
                                                      COMPLETION_ENUM_MEMBER, COMPLETION_VALUE));
    /* A name is also found without its colon or quote. */
    vlk_set_text(vlk_pair(item, "filterText"),
                 typed_starts_with(c, spelled.data[0]) ? spelled : offer->name);
    /* Required keys come first and deprecated ones last, each in the schema's order. */
    char order[32];
    (void)snprintf(order, sizeof order, "%d%07zu", !offer->required + (offer->deprecated != NULL),
                   vlk_index(item));
    vlk_set_string(vlk_pair(item, "sortText"), order);
    put_explanation(offer, item);
    put_edit(c, offer, spelled, item);
}

static void take_offer(void *context, const vlk__schema_offer *offer)
{
    completer *c = context;
    if (c->tree.placeholder_is_key && vlk_valid(vlk_find_text(c->place.value, offer->name)))
        return;
    vlk_buffer room = {0};
    vlk_text spelled = spell(c, offer, &room);
    if (spelled.size > 0 && !vlk_valid(vlk_find_text(vlk_root(c->offered), spelled))) {
        vlk_pair_text(vlk_root(c->offered), spelled);
        add_item(c, offer, spelled);
    }
    vlk_buffer_free(&room);
}

/* This comes before any other offer, as it decides the form of the result. */
static void offer_names(completer *c, const vlk__schema_type *type)
{
    string_list names = {0};
    if (list_name_offers(c->request, &c->tree, c->typed, type, &names)) {
        vlk_reset(c->request->result);
        vlk_set_bool(vlk_pair(c->request->result, "isIncomplete"), true);
        c->items = start_array(vlk_pair(c->request->result, "items"));
    }
    bool are_bare = type->item && !c->tree.placeholder_is_key && c->style != VLK_STYLE_VARKOR &&
                    !typed_starts_with(c, '"');
    for (size_t i = 0; i < names.count; i++) {
        vlk_text name = vlk__text(names.items[i]);
        take_offer(c, &(vlk__schema_offer){.name = name, .bare = are_bare && vlk__is_number(name)});
    }
    string_list_free(&names);
}

static void offer_for_placeholder(completer *c, const vlk_schema *schema)
{
    const syntax_tree *tree = &c->tree;
    vlk_doc *scratch = must_have(vlk_doc_new(NULL));
    c->offered = must_have(vlk_doc_new(NULL));
    c->style = style_to_write(c);
    c->place = schema_place_of(schema, tree,
                               tree->placeholder_is_key ? tree->items[tree->placeholder].parent
                                                        : tree->placeholder,
                               scratch);
    const vlk__schema_type *referring =
        vlk__schema_referring_type(schema, c->place, tree->placeholder_is_key);
    if (referring)
        offer_names(c, referring);
    if (tree->placeholder_is_key)
        vlk__schema_offer_keys(schema, c->place, take_offer, c);
    else
        vlk__schema_offer_values(c->place, take_offer, c);
    vlk_doc_free(c->offered);
    vlk_doc_free(scratch);
}

bool provide_completion(feature_request *request)
{
    completer c = {.request = request, .items = start_array(request->result)};
    if (!request->config->schema ||
        !partial_token_span(request->text, request->cursor.offset, &c.typed))
        return true;
    bool parsed = syntax_tree_parse(&c.tree, request->text, &c.typed);
    if (parsed && c.tree.placeholder)
        offer_for_placeholder(&c, request->config->schema);
    syntax_tree_free(&c.tree);
    return parsed || vlk__fail_memory(&request->error, NULL);
}
