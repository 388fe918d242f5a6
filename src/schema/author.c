#include "schema/author.h"

#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "schema/compiler.h"

enum {
    LONGEST_BORROWED_NAME = 40
};

void vlk__author_start(vlk__schema_author *author, const vlk_options *options)
{
    vlk_allocator allocator = options ? options->allocator : (vlk_allocator){0};
    *author = (vlk__schema_author){
        .doc = vlk_doc_new(options), .store.allocator = allocator, .text.allocator = allocator};
    vlk_set_int(vlk_pair(vlk_root(author->doc), "Schema"), VLK_SCHEMA_VERSION);
    author->root = vlk_pair(vlk_root(author->doc), "Root");
}

bool vlk__author_failed(const vlk__schema_author *author)
{
    return !author->doc || author->store.out_of_memory || vlk_doc_error(author->doc);
}

vlk_doc *vlk__author_finish(vlk__schema_author *author, vlk_error *error)
{
    vlk_doc *doc = author->doc;
    if (!vlk__author_failed(author)) {
        vlk__succeed(error);
    } else {
        if (!doc || author->store.out_of_memory)
            vlk__fail_memory(error, NULL);
        else if (error)
            *error = *vlk_doc_error(doc);
        vlk_doc_free(doc);
        doc = NULL;
    }
    vlk_buffer_free(&author->text);
    vlk__store_free(&author->store);
    return doc;
}

vlk_value vlk__author_name_type(vlk__schema_author *author, vlk_text like, const char *suffix)
{
    if (like.size > LONGEST_BORROWED_NAME || !vlk__schema_is_type_name(like) ||
        vlk__text_has(like, '"') || vlk__text_has(like, '\'') || vlk__text_has(like, '/'))
        like = VLK_LITERAL("Value");
    char name[2 * LONGEST_BORROWED_NAME];
    int size = snprintf(name, sizeof name, "%.*s%.16s", (int)like.size, like.data, suffix);
    vlk_value types = vlk_pair(vlk_root(author->doc), "Types");
    /* Each stem remembers its last number, so that many alike take no searching. */
    vlk__store_entry *stem =
        vlk__store_enter(&author->store, author, vlk__store_copy(&author->store, vlk__text(name)));
    if (!stem)
        return (vlk_value){0};
    while (vlk_valid(vlk_find(types, name)))
        (void)snprintf(name + size, sizeof name - (size_t)size, "%lu",
                       (unsigned long)++stem->is.number + 1);
    return vlk_pair(types, name);
}

void vlk__author_put(vlk__schema_author *author, vlk_text text)
{
    if (!vlk__buffer_append(&author->text, text.data, text.size))
        author->store.out_of_memory = true;
}

void vlk__author_put_string(vlk__schema_author *author, const char *string)
{
    vlk__author_put(author, vlk__text(string));
}

static vlk_text take_authored_text(vlk__schema_author *author)
{
    vlk_text text = {author->text.data ? author->text.data : "", author->text.size};
    author->text.size = 0;
    return text;
}

void vlk__author_set(vlk__schema_author *author, vlk_value type)
{
    vlk_set_text(type, take_authored_text(author));
}

vlk_value vlk__author_key(vlk__schema_author *author, vlk_value record, vlk_text key, bool required)
{
    bool ends_in_mark =
        key.size > 0 && (key.data[key.size - 1] == '?' || key.data[key.size - 1] == '!');
    if (vlk__text_starts(key, "$"))
        vlk__author_put_string(author, "$");
    vlk__author_put(author, key);
    if (!required || ends_in_mark)
        vlk__author_put_string(author, required ? "!" : "?");
    return vlk_pair_text(record, take_authored_text(author));
}
