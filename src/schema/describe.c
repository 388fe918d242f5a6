/* Describes a type in words, for findings and for editors. */
#include "schema/describe.h"

#include "base/message.h"
#include "base/text.h"
#include "number/number.h"

#include <math.h>

enum {
    MOST_MEMBERS_LISTED = 12,
    DESCRIPTION_ROOM = 512
};

static void put_words(vlk__sink *sink, const char *words)
{
    vlk__sink_put(sink, words, strlen(words));
}

static void put_member_names(vlk__sink *sink, const vlk__schema_type *type, const char *quote)
{
    for (size_t i = 0; i < type->count; i++) {
        if (i > 0)
            put_words(sink, i + 1 == type->count ? " or " : ", ");
        if (i == MOST_MEMBERS_LISTED && i + 1 < type->count) {
            put_words(sink, "...");
            return;
        }
        put_words(sink, quote);
        put_words(sink, vlk__snippet(type->members[i].name).string);
        put_words(sink, quote);
    }
}

vlk__length_words vlk__schema_length_words(const vlk__schema_type *type)
{
    vlk__length_words words;
    size_t room = sizeof words.string;
    if (type->shortest == type->longest)
        (void)snprintf(words.string, room, "%zu", type->shortest);
    else if (type->longest == SIZE_MAX)
        (void)snprintf(words.string, room, "at least %zu", type->shortest);
    else if (type->shortest == 0)
        (void)snprintf(words.string, room, "at most %zu", type->longest);
    else
        (void)snprintf(words.string, room, "%zu to %zu", type->shortest, type->longest);
    return words;
}

static void put_length(vlk__sink *sink, const vlk__schema_type *type, const char *unit)
{
    if (type->shortest == 0 && type->longest == SIZE_MAX)
        return;
    put_words(sink, " of ");
    put_words(sink, vlk__schema_length_words(type).string);
    put_words(sink, unit);
    put_words(sink, (type->longest == SIZE_MAX ? type->shortest : type->longest) == 1 ? "" : "s");
}

/* An end that is open is empty. */
static void put_range(vlk__sink *sink, const char *low, const char *high)
{
    if (low[0]) {
        put_words(sink, high[0] ? " from " : " of at least ");
        put_words(sink, low);
    }
    if (high[0]) {
        put_words(sink, low[0] ? " to " : " of at most ");
        put_words(sink, high);
    }
}

static void spell_integer_end(vlk__integer integer, char out[VLK_NUMBER_ROOM])
{
    if (integer.negative)
        vlk__print_int64(-(int64_t)~integer.bits - 1, out);
    else
        vlk__print_uint64(integer.bits, out);
}

static void put_integer_type(vlk__sink *sink, const vlk__schema_type *type)
{
    char low[VLK_NUMBER_ROOM] = "";
    char high[VLK_NUMBER_ROOM] = "";
    vlk__integer least = type->as.integer.least;
    vlk__integer most = type->as.integer.most;
    if (!least.negative || least.bits != (uint64_t)INT64_MIN)
        spell_integer_end(least, low);
    if (most.negative || (most.bits != INT64_MAX && most.bits != UINT64_MAX))
        spell_integer_end(most, high);
    if (low[0] && strcmp(low, high) == 0) {
        put_words(sink, low);
        return;
    }
    put_words(sink, "a whole number");
    put_range(sink, low, high);
}

static void spell_real_end(double end, vlk_type number, char out[VLK_NUMBER_ROOM])
{
    out[0] = '\0';
    if (!isinf(end) && number == VLK_FLOAT)
        vlk__print_float((float)end, out);
    else if (!isinf(end))
        vlk__print_double(end, out);
}

static void put_real_type(vlk__sink *sink, const vlk__schema_type *type)
{
    char low[VLK_NUMBER_ROOM];
    char high[VLK_NUMBER_ROOM];
    spell_real_end(type->as.real.least, type->number, low);
    spell_real_end(type->as.real.most, type->number, high);
    put_words(sink, "a number");
    put_range(sink, low, high);
}

static void put_kind_of_type(vlk__sink *sink, const vlk__schema_type *type)
{
    switch (type->kind) {
    case VLK_SCHEMA_NULL:
        put_words(sink, "null");
        break;
    case VLK_SCHEMA_BOOL:
        put_words(sink, "a bool");
        break;
    case VLK_SCHEMA_INTEGER:
        put_integer_type(sink, type);
        break;
    case VLK_SCHEMA_REAL:
        put_real_type(sink, type);
        break;
    case VLK_SCHEMA_STRING:
    case VLK_SCHEMA_TEXT:
        put_words(sink, type->kind == VLK_SCHEMA_TEXT ? "text" : "a string");
        put_length(sink, type, " character");
        break;
    case VLK_SCHEMA_BLOB:
        put_words(sink, "a blob");
        break;
    case VLK_SCHEMA_ENUM:
        put_member_names(sink, type, "\"");
        break;
    case VLK_SCHEMA_ID:
    case VLK_SCHEMA_REFERENCE:
        put_words(sink, type->kind == VLK_SCHEMA_ID ? "a new " : "an existing ");
        put_words(sink, vlk__snippet(type->as.space->name).string);
        put_words(sink, " id");
        break;
    case VLK_SCHEMA_FILE:
        put_words(sink, "the path of a ");
        put_member_names(sink, type, "");
        put_words(sink, type->count > 0 ? " file" : "file");
        break;
    case VLK_SCHEMA_LIST:
    case VLK_SCHEMA_TUPLE:
        put_words(sink, "a list");
        put_length(sink, type, " element");
        break;
    case VLK_SCHEMA_RECORD:
    case VLK_SCHEMA_TAGGED:
        put_words(sink, "an object");
        put_length(sink, type, " key");
        break;
    case VLK_SCHEMA_EITHER:
    case VLK_SCHEMA_ANY:
    case VLK_SCHEMA_ALIAS:
        put_words(sink, "any value");
        break;
    }
}

static void put_plain_type(vlk__sink *sink, const vlk__schema_type *type)
{
    if (type->is_color && type->kind == VLK_SCHEMA_STRING) {
        put_words(sink, "a colour like \"#FF8000\"");
    } else if (type->is_color) {
        put_words(sink, "a colour of 3 or 4 numbers from 0 to ");
        put_words(sink, type->item->kind == VLK_SCHEMA_INTEGER ? "255" : "1");
    } else {
        put_kind_of_type(sink, type);
        put_words(sink, type->unique ? " without repeats" : "");
        put_words(sink, type->pattern ? " that matches " : "");
        put_words(sink, type->pattern ? vlk__snippet(type->pattern->source).string : "");
    }
}

void vlk__schema_describe(const vlk__schema_type *type, char *out, size_t capacity)
{
    char words[DESCRIPTION_ROOM];
    vlk__sink sink = vlk__sink_start(words, sizeof words);
    if (type->kind != VLK_SCHEMA_EITHER)
        put_plain_type(&sink, type);
    bool said_pairs = false;
    for (size_t i = 0; type->kind == VLK_SCHEMA_EITHER && i < type->count; i++) {
        const vlk__schema_type *branch = type->members[i].type;
        if (said_pairs && vlk__schema_is_pairs(branch))
            continue;
        said_pairs = said_pairs || vlk__schema_is_pairs(branch);
        put_words(&sink, i > 0 ? ", or " : "");
        put_plain_type(&sink, branch);
    }
    vlk__escape(out, capacity, vlk__text(words), false);
}

void vlk__schema_list_members(const vlk__schema_type *type, char *out, size_t capacity)
{
    char words[DESCRIPTION_ROOM];
    vlk__sink sink = vlk__sink_start(words, sizeof words);
    put_member_names(&sink, type, type->kind == VLK_SCHEMA_RECORD ? "" : "\"");
    vlk__escape(out, capacity, vlk__text(words), false);
}
