/* Parses a text against its schema, and finds where its mentions stand. */
#include "tools/lsp/typed_text.h"

#include "base/message.h"
#include "base/text.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/lsp/uri.h"
#include "tree/parsed.h"

#include <stdlib.h>

void typed_text_parse(typed_text *typed, vlk_text text, const char *name, const vlk_schema *schema)
{
    *typed = (typed_text){.text = text, .cursor.text = text, .schema = schema};
    if (schema)
        typed->doc = vlk_read(text.data, text.size, &(vlk_options){.name = name}, &typed->error);
    if (typed->doc && !vlk__list_mentions(&typed->mentions, vlk_root(typed->doc), schema))
        must_have(NULL);
}

void typed_text_of_request(typed_text *typed, const feature_request *request)
{
    typed_text_parse(typed, request->text, request->config->real_path, request->config->schema);
    typed->cursor.unit = request->client->unit;
    typed->uri = path_copy(request->uri);
}

void typed_text_of_member(typed_text *typed, const lsp_session *session, const member_file *member)
{
    vlk_buffer text = {0};
    bool is_read = member_read(session, member, &text);
    typed_text_parse(typed, text_of(&text), member->name, is_read ? member->schema : NULL);
    if (!is_read)
        vlk__fail(&typed->error, VLK_ERROR_IO, member->name, "the file cannot be read");
    typed->cursor.unit = session->client.unit;
    typed->owned_text = text;
    typed->uri = member_uri(session, member);
}

void typed_text_free(typed_text *typed)
{
    vlk_buffer_free(&typed->mentions.memory);
    vlk_doc_free(typed->doc);
    vlk_buffer_free(&typed->owned_text);
    free(typed->uri);
}

text_span mention_span(const vlk__typed_mention *mention)
{
    vlk_value value = mention->subject.value;
    if (!value.doc->text)
        return (text_span){0, 0};
    vlk__span span = mention->subject.is_key ? vlk__key_span(value.doc, (uint32_t)value.ref)
                                             : vlk__value_span(value.doc, (uint32_t)value.ref);
    return (text_span){span.start, span.end};
}

text_span mention_inner_span(const typed_text *typed, const vlk__typed_mention *mention)
{
    text_span span = mention_span(mention);
    if (span_is_empty(span))
        return span;
    bool is_key = mention->subject.is_key;
    bool is_quoted =
        is_key ? typed->text.data[span.start + 1] == '"' : vlk_is_quoted(mention->subject.value);
    uint32_t marks = (uint32_t)is_key + is_quoted;
    return (text_span){span.start + marks, span.end - marks};
}

const vlk__typed_mention *mention_at(const typed_text *typed, size_t offset)
{
    const vlk__typed_mention *found = NULL;
    for (size_t i = 0; i < typed->mentions.count; i++) {
        text_span span = mention_span(&typed->mentions.items[i]);
        if (span.start <= offset && offset <= span.end)
            found = &typed->mentions.items[i];
    }
    return found;
}

void put_span(typed_text *typed, text_span span, vlk_value range)
{
    cursor_put_range(&typed->cursor, span.start, span.end, range);
}

void put_location(typed_text *typed, const vlk__typed_mention *mention, vlk_value location)
{
    vlk_set_string(vlk_pair(location, "uri"), typed->uri);
    put_span(typed, mention_inner_span(typed, mention), vlk_pair(location, "range"));
}

char *asset_uri(const vlk__typed_mention *mention)
{
    vlk_buffer path = {0};
    char *real_path = NULL;
    if (mention->type->kind == VLK_SCHEMA_FILE && !vlk__asset_path_advice(mention->text) &&
        vlk__asset_path(mention->type, vlk__folder_of_document(mention->subject.value.doc),
                        mention->text, &path) &&
        system_kind_of(path.data) == SYSTEM_FILE)
        real_path = system_real_path(path.data);
    char *uri = real_path ? uri_of_path(real_path) : NULL;
    free(real_path);
    vlk_buffer_free(&path);
    return uri;
}
