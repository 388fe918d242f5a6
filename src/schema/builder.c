/* Builds the source document of a schema, for inference and export. */
#include "schema/builder.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "schema/compiler.h"

enum {
    LONGEST_BORROWED_NAME = 40
};

void vlk__builder_start(vlk__schema_builder *builder, const vlk_options *options)
{
    vlk_allocator allocator = options ? options->allocator : (vlk_allocator){0};
    *builder = (vlk__schema_builder){
        .doc = vlk_doc_new(options), .arena.allocator = allocator, .text.allocator = allocator};
    vlk_set_int(vlk_pair(vlk_root(builder->doc), "Schema"), VLK_SCHEMA_VERSION);
    builder->root = vlk_pair(vlk_root(builder->doc), "Root");
}

bool vlk__builder_failed(const vlk__schema_builder *builder)
{
    return !builder->doc || builder->arena.out_of_memory || vlk_doc_error(builder->doc);
}

vlk_doc *vlk__builder_finish(vlk__schema_builder *builder, vlk_error *error)
{
    vlk_doc *doc = builder->doc;
    if (!vlk__builder_failed(builder)) {
        vlk__succeed(error);
    } else {
        if (!doc || builder->arena.out_of_memory)
            vlk__fail_memory(error, NULL);
        else if (error)
            *error = *vlk_doc_error(doc);
        vlk_doc_free(doc);
        doc = NULL;
    }
    vlk_buffer_free(&builder->text);
    vlk__schema_arena_free(&builder->arena);
    return doc;
}

vlk_value vlk__builder_name_type(vlk__schema_builder *builder, vlk_text like, const char *suffix)
{
    if (like.size > LONGEST_BORROWED_NAME || !vlk__schema_is_type_name(like) ||
        vlk__text_has(like, '"') || vlk__text_has(like, '\'') || vlk__text_has(like, '/'))
        like = VLK_LITERAL("Value");
    char name[2 * LONGEST_BORROWED_NAME];
    int size = snprintf(name, sizeof name, "%.*s%.16s", (int)like.size, like.data, suffix);
    vlk_value types = vlk_pair(vlk_root(builder->doc), "Types");
    /* Each stem remembers its last number, so that many alike take no searching. */
    vlk__map_entry *stem = vlk__schema_arena_insert(
        &builder->arena, builder, vlk__schema_copy_text(&builder->arena, vlk__text(name)));
    if (!stem)
        return (vlk_value){0};
    while (vlk_valid(vlk_find(types, name)))
        (void)snprintf(name + size, sizeof name - (size_t)size, "%lu",
                       (unsigned long)++stem->value.number + 1);
    return vlk_pair(types, name);
}

void vlk__builder_put(vlk__schema_builder *builder, vlk_text text)
{
    if (!vlk__buffer_append(&builder->text, text.data, text.size))
        builder->arena.out_of_memory = true;
}

void vlk__builder_put_string(vlk__schema_builder *builder, const char *string)
{
    vlk__builder_put(builder, vlk__text(string));
}

static vlk_text take_built_text(vlk__schema_builder *builder)
{
    vlk_text text = {builder->text.data ? builder->text.data : "", builder->text.size};
    builder->text.size = 0;
    return text;
}

void vlk__builder_set(vlk__schema_builder *builder, vlk_value type)
{
    vlk_set_text(type, take_built_text(builder));
}

vlk_value vlk__builder_key(vlk__schema_builder *builder, vlk_value record, vlk_text key,
                           bool required)
{
    bool ends_in_mark =
        key.size > 0 && (key.data[key.size - 1] == '?' || key.data[key.size - 1] == '!');
    if (vlk__text_starts(key, "$"))
        vlk__builder_put_string(builder, "$");
    vlk__builder_put(builder, key);
    if (!required || ends_in_mark)
        vlk__builder_put_string(builder, required ? "!" : "?");
    return vlk_pair_text(record, take_built_text(builder));
}
