/* What a schema tells an editor about a place. */
#include "base/text.h"
#include "schema/describe.h"
#include "schema/query.h"
#include "validation.h"

static const char shapes[] = ROOT("{:$items: {:$tag: 'Type' :$cases: {\n"
                                  "  :Sphere: {\n"
                                  "    // In metres.\n"
                                  "    :Radius: 'float(0..)'\n"
                                  "    :Fill?: 'enum(Solid, Wire) | null' // How it is drawn.\n"
                                  "  }\n"
                                  "  :Box: {:Size: 'float[3]'}}}}");

static void list_offer(void *context, const vlk__schema_offer *offer)
{
    add_text(context, "%s%s ", offer->name.data, offer->required ? "!" : "");
}

/* The keys and the values at [0], or with a `key` at [0]{key}. */
static void expect_offers(const char *text, const char *key, const char *expected)
{
    vlk_schema *schema = schema_of(shapes);
    vlk_doc *doc = document_of(text);
    vlk__schema_step steps[] = {{.index = 0}, {.key = vlk__text(key)}};
    vlk__schema_place place = vlk__schema_at(schema, vlk_root(doc), steps, key ? 2 : 1);
    vlk_buffer offers = {0};
    add_text(&offers, "%s", "");
    vlk__schema_offer_keys(schema, place, list_offer, &offers);
    vlk__schema_offer_values(place, list_offer, &offers);
    expect_same(text, offers.data, expected);
    vlk_buffer_free(&offers);
    vlk_doc_free(doc);
    vlk_schema_free(schema);
}

Test(query, the_document_decides_which_keys_are_offered)
{
    expect_offers("[]", NULL, "Type! ");
    expect_offers("[{:Type: 'Sphere'}]", NULL, "Type! Radius! Fill ");
    expect_offers("[{:Type: 'Box'}]", NULL, "Type! Size! ");
}

Test(query, tags_words_and_null_are_offered_as_values)
{
    expect_offers("[]", "Type", "Sphere Box ");
    expect_offers("[]", "Fill", "Solid Wire null ");
    expect_offers("[{:Type: 'Box'}]", "Fill", "");
}

Test(query, a_comment_above_or_after_is_the_description)
{
    vlk_schema *schema = schema_of(shapes);
    vlk__schema_step steps[] = {{.index = 3}, {.key = vlk__text("Radius")}};
    const vlk__schema_type *type = vlk__schema_at(schema, (vlk_value){0}, steps, 2).type;
    char words[64];
    vlk__schema_describe(type, words, sizeof words);
    cr_expect_str_eq(words, "a number of at least 0.0");
    cr_expect_str_eq(type->description, "In metres.");
    steps[1].key = vlk__text("Fill");
    cr_expect_str_eq(vlk__schema_at(schema, (vlk_value){0}, steps, 2).type->description,
                     "How it is drawn.");
    vlk_schema_free(schema);
}

Test(query, an_undecided_union_is_looked_into_and_a_map_offers_its_enum)
{
    vlk_schema *schema =
        schema_of(ROOT("{:$either: ['int', ['bool', {:$keys: 'enum(Up, Down)' :$other: 'int'}]]}"));
    vlk__schema_step step = {.index = 1};
    vlk_buffer offers = {0};
    add_text(&offers, "%s", "");
    vlk__schema_offer_keys(schema, vlk__schema_at(schema, (vlk_value){0}, &step, 1), list_offer,
                           &offers);
    cr_expect_str_eq(offers.data, "Up Down ");
    step.index = 2;
    cr_expect_null(vlk__schema_at(schema, (vlk_value){0}, &step, 1).type);
    vlk_buffer_free(&offers);
    vlk_schema_free(schema);
}
