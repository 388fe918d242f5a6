/* What the schema says about the Key or Value under the pointer. */
#include "base/message.h"
#include "base/text.h"
#include "tools/lsp/answers.h"
#include "tools/lsp/expectation.h"

typedef struct word_search {
    vlk_text word;
    tool_printer *printer;
} word_search;

static void print_notes_of_word(void *context, const vlk__schema_offer *offer)
{
    const word_search *search = context;
    if (vlk__text_equal(offer->name, search->word))
        print_notes(search->printer, offer->description, NULL);
}

static void describe_item(feature_request *request, const sketch_item *item,
                          vlk__schema_place place)
{
    bool on_key = request->cursor.offset < item->key.end;
    tool_printer words = {0};
    print_type(&words, place.type);
    print_notes(&words, place.type->description, place.type->deprecated);
    if (!on_key)
        vlk__schema_offer_values(place, print_notes_of_word,
                                 &(word_search){vlk_get_text(place.value), &words});

    text_span span = on_key ? item->key : item->value;
    if (!on_key && item_is_container(item))
        span.end = span.start + 1;
    vlk_reset(request->result);
    put_plain_text(vlk_pair(request->result, "contents"), &words);
    cursor_put_range(&request->cursor, span.start, span.end, vlk_pair(request->result, "range"));
}

bool answer_hover(feature_request *request)
{
    const vlk_schema *schema = request->setup->schema;
    if (!schema)
        return true;
    text_sketch sketch;
    bool sketched = sketch_text(&sketch, request->text, NULL);
    uint32_t item = sketched ? sketch_item_at(&sketch, request->cursor.offset) : 0;
    if (item) {
        vlk_doc *scratch = must_have(vlk_doc_new(NULL));
        vlk__schema_place place = expectation_for(schema, &sketch, item, scratch);
        if (place.type)
            describe_item(request, &sketch.items[item], place);
        vlk_doc_free(scratch);
    }
    sketch_free(&sketch);
    return sketched || vlk__fail_memory(&request->error, NULL);
}
