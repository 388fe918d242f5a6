/* What the schema says about the Key or Value under the pointer. */
#include "base/message.h"
#include "base/text.h"
#include "tools/lsp/features.h"
#include "tools/lsp/schema_info.h"

typedef struct word_search {
    vlk_text word;
    tool_printer *printer;
} word_search;

static void print_documentation_of_word(void *context, const vlk__schema_offer *offer)
{
    const word_search *search = context;
    if (vlk__text_equal(offer->name, search->word))
        print_documentation(search->printer, offer->description, NULL);
}

static void describe_item(feature_request *request, const syntax_item *item,
                          vlk__schema_place place)
{
    bool on_key = request->cursor.offset < item->key.end;
    tool_printer words = {0};
    print_type(&words, place.type);
    print_documentation(&words, place.type->description, place.type->deprecated);
    print_default(&words, place.type);
    if (!on_key)
        vlk__schema_offer_values(place, print_documentation_of_word,
                                 &(word_search){vlk_get_text(place.value), &words});

    text_span span = on_key ? item->key : item->value;
    if (!on_key && item_is_container(item))
        span.end = span.start + 1;
    vlk_reset(request->result);
    put_plain_text(vlk_pair(request->result, "contents"), &words);
    cursor_put_range(&request->cursor, span.start, span.end, vlk_pair(request->result, "range"));
}

bool provide_hover(feature_request *request)
{
    const vlk_schema *schema = request->config->schema;
    if (!schema)
        return true;
    syntax_tree tree;
    bool parsed = syntax_tree_parse(&tree, request->text, NULL);
    uint32_t item = parsed ? syntax_item_at(&tree, request->cursor.offset) : 0;
    if (item) {
        vlk_doc *scratch = must_have(vlk_doc_new(NULL));
        vlk__schema_place place = schema_place_of(schema, &tree, item, scratch);
        if (place.type)
            describe_item(request, &tree.items[item], place);
        vlk_doc_free(scratch);
    }
    syntax_tree_free(&tree);
    return parsed || vlk__fail_memory(&request->error, NULL);
}
