/* Types that are written as text:
 *
 *   Expression = Term ( "|" Term )*
 *   Term       = Name ( "(" Argument ")" )? ( "[" Range? "]" )*
 */
#include "base/message.h"
#include "base/text.h"
#include "number/number.h"
#include "schema/compiler.h"
#include "unicode/suggest.h"

#include <math.h>

typedef struct builtin_type {
    char name[8];
    vlk__schema_kind kind;
    int64_t least;
    uint64_t most;
} builtin_type;

static const builtin_type builtin_types[] = {
    {"string", VLK_SCHEMA_STRING, 0, 0},
    {"text", VLK_SCHEMA_TEXT, 0, 0},
    {"blob", VLK_SCHEMA_BLOB, 0, 0},
    {"bool", VLK_SCHEMA_BOOL, 0, 0},
    {"float", VLK_SCHEMA_REAL, 0, 0},
    {"double", VLK_SCHEMA_REAL, 0, 0},
    {"int", VLK_SCHEMA_INTEGER, INT64_MIN, INT64_MAX},
    {"uint", VLK_SCHEMA_INTEGER, 0, UINT64_MAX},
    {"int8", VLK_SCHEMA_INTEGER, INT8_MIN, INT8_MAX},
    {"int16", VLK_SCHEMA_INTEGER, INT16_MIN, INT16_MAX},
    {"int32", VLK_SCHEMA_INTEGER, INT32_MIN, INT32_MAX},
    {"int64", VLK_SCHEMA_INTEGER, INT64_MIN, INT64_MAX},
    {"uint8", VLK_SCHEMA_INTEGER, 0, UINT8_MAX},
    {"uint16", VLK_SCHEMA_INTEGER, 0, UINT16_MAX},
    {"uint32", VLK_SCHEMA_INTEGER, 0, UINT32_MAX},
    {"uint64", VLK_SCHEMA_INTEGER, 0, UINT64_MAX},
    {"null", VLK_SCHEMA_NULL, 0, 0},
    {"any", VLK_SCHEMA_ANY, 0, 0},
    {"enum", VLK_SCHEMA_ENUM, 0, 0},
    {"id", VLK_SCHEMA_ID, 0, 0},
    {"ref", VLK_SCHEMA_REFERENCE, 0, 0},
    {"file", VLK_SCHEMA_FILE, 0, 0},
};

typedef struct type_reader {
    vlk__schema_compiler *compiler;
    vlk_value source;
    const char *at, *end;
} type_reader;

static const builtin_type *builtin_named(vlk_text name)
{
    for (size_t i = 0; i < VLK_COUNT_OF(builtin_types); i++)
        if (vlk__text_is(name, builtin_types[i].name))
            return &builtin_types[i];
    return NULL;
}

static bool is_type_gap(char byte)
{
    return (unsigned char)byte <= ' ';
}

static bool is_type_name_byte(char byte)
{
    return !is_type_gap(byte) && !strchr("()[]{}|?,", byte);
}

bool vlk__schema_is_type_name(vlk_text name)
{
    for (size_t i = 0; i < name.size; i++)
        if (!is_type_name_byte(name.data[i]))
            return false;
    return name.size > 0 && !builtin_named(name);
}

static vlk_text without_gaps(const char *start, const char *end)
{
    while (start < end && is_type_gap(*start))
        start++;
    while (start < end && is_type_gap(end[-1]))
        end--;
    return vlk__text_between(start, end);
}

/* ---- Ranges --------------------------------------------------------------------------------- */

/* An end that is open is empty. A single number is both ends. */
typedef struct range_ends {
    vlk_text low, high;
} range_ends;

static range_ends split_range(vlk_text range)
{
    const char *end = range.data + range.size;
    for (const char *at = range.data; end - at >= 2; at++)
        if (at[0] == '.' && at[1] == '.')
            return (range_ends){without_gaps(range.data, at), without_gaps(at + 2, end)};
    range = without_gaps(range.data, end);
    return (range_ends){range, range};
}

static bool refuse_range(vlk__schema_compiler *compiler, vlk_value at, vlk_text range,
                         const char *of_what)
{
    vlk__schema_fault(compiler, at, false, "write it like 3, 1..8, 1.. or ..8, the lower end first",
                      "has \"%s\", which is not a range of %s", vlk__snippet(range).string,
                      of_what);
    return false;
}

static bool read_length_end(vlk_text text, size_t *end)
{
    uint64_t number = *end;
    if (text.size > 0 && vlk__read_uint64(text, &number) != VLK_OK)
        return false;
    *end = number == (size_t)number ? (size_t)number : SIZE_MAX;
    return true;
}

bool vlk__schema_read_length(vlk__schema_compiler *compiler, vlk_value at, vlk_text range,
                             vlk__schema_type *type)
{
    range_ends ends = split_range(range);
    type->bounded = true;
    return (ends.low.size + ends.high.size > 0 && read_length_end(ends.low, &type->shortest) &&
            read_length_end(ends.high, &type->longest) && type->shortest <= type->longest) ||
           refuse_range(compiler, at, range, "lengths");
}

static bool narrow_integer_range(range_ends ends, vlk__schema_type *type)
{
    vlk__integer least = type->as.integer.least;
    vlk__integer most = type->as.integer.most;
    if ((ends.low.size > 0 && vlk__schema_read_integer(ends.low, &least) != VLK_OK) ||
        (ends.high.size > 0 && vlk__schema_read_integer(ends.high, &most) != VLK_OK) ||
        vlk__integer_below(least, type->as.integer.least) ||
        vlk__integer_below(type->as.integer.most, most) || vlk__integer_below(most, least))
        return false;
    type->as.integer.least = least;
    type->as.integer.most = most;
    return true;
}

/* Rounded as the Values will be, so that 0.1 is within ..0.1. */
static bool read_real_end(vlk_text text, vlk_type number, double *end)
{
    if (text.size == 0 || number == VLK_DOUBLE)
        return text.size == 0 || vlk__read_double(text, end) == VLK_OK;
    float single = 0;
    vlk_code code = vlk__read_float(text, &single);
    *end = single;
    return code == VLK_OK;
}

static bool read_number_range(const type_reader *reader, vlk_text range, vlk__schema_type *type,
                              const char *name)
{
    range_ends ends = split_range(range);
    bool sound = ends.low.size + ends.high.size > 0;
    type->bounded = true;
    if (type->kind == VLK_SCHEMA_INTEGER)
        sound = sound && narrow_integer_range(ends, type);
    else
        sound = sound && read_real_end(ends.low, type->number, &type->as.real.least) &&
                read_real_end(ends.high, type->number, &type->as.real.most) &&
                type->as.real.least <= type->as.real.most;
    return sound || refuse_range(reader->compiler, reader->source, range, name);
}

/* ---- Terms ---------------------------------------------------------------------------------- */

static bool refuse_expression(const type_reader *reader, const char *hint)
{
    vlk__schema_fault(reader->compiler, reader->source, false, hint,
                      "is \"%s\", which is not a type",
                      vlk__snippet(vlk_get_text(reader->source)).string);
    return false;
}

static bool type_mark_follows(type_reader *reader, char mark)
{
    while (reader->at < reader->end && is_type_gap(*reader->at))
        reader->at++;
    bool follows = reader->at < reader->end && *reader->at == mark;
    reader->at += follows;
    return follows;
}

static bool read_until_closer(type_reader *reader, char closer, vlk_text *inside)
{
    const char *found = memchr(reader->at, closer, (size_t)(reader->end - reader->at));
    if (!found)
        return refuse_expression(reader, closer == ')' ? "add the )" : "add the ]");
    *inside = without_gaps(reader->at, found);
    reader->at = found + 1;
    return true;
}

static vlk_text next_listed_word(vlk_text *rest)
{
    const char *start = rest->data;
    const char *end = start + rest->size;
    while (start < end && (is_type_gap(*start) || *start == ','))
        start++;
    const char *stop = start;
    while (stop < end && !is_type_gap(*stop) && *stop != ',')
        stop++;
    *rest = vlk__text_between(stop, end);
    return vlk__text_between(start, stop);
}

static bool read_listed_words(const type_reader *reader, vlk_text words, vlk__schema_type *type)
{
    size_t count = 0;
    for (vlk_text rest = words; next_listed_word(&rest).size > 0;)
        count++;
    if (count == 0 && type->kind == VLK_SCHEMA_ENUM)
        return refuse_expression(reader, "list the words, as in enum(Point, Spot)");
    if (!vlk__schema_make_members(reader->compiler, type, count))
        return false;
    for (size_t i = 0; i < count; i++)
        type->members[i].name =
            vlk__schema_copy_text(reader->compiler->arena, next_listed_word(&words));
    return true;
}

static bool read_builtin(const type_reader *reader, const builtin_type *builtin, vlk_text argument,
                         vlk__schema_type *type);

/* The int of id(Room, int). */
static bool read_id_integer(const type_reader *reader, vlk_text name, vlk__schema_type *type)
{
    const builtin_type *builtin = builtin_named(name);
    if (!builtin || builtin->kind != VLK_SCHEMA_INTEGER)
        return refuse_expression(reader,
                                 "after the comma comes an integer type: id(Entity, uint32)");
    type->item = vlk__schema_new_type(reader->compiler, reader->source);
    return type->item && read_builtin(reader, builtin, VLK_LITERAL(""), type->item);
}

static bool read_id_space(const type_reader *reader, vlk_text name, vlk__schema_type *type)
{
    const char *comma = memchr(name.data, ',', name.size);
    if (comma && !read_id_integer(reader, without_gaps(comma + 1, name.data + name.size), type))
        return false;
    if (comma)
        name = without_gaps(name.data, comma);
    if (name.size == 0)
        return refuse_expression(reader, "say what it names, as in id(Entity) and ref(Entity)");
    vlk__id_space *space = vlk__schema_add_space(reader->compiler, name);
    if (!space)
        return false;
    space->has_ids |= type->kind == VLK_SCHEMA_ID;
    type->as.space = space;
    return true;
}

static bool read_builtin(const type_reader *reader, const builtin_type *builtin, vlk_text argument,
                         vlk__schema_type *type)
{
    type->kind = builtin->kind;
    switch (builtin->kind) {
    case VLK_SCHEMA_INTEGER:
        type->as.integer.least = (vlk__integer){(uint64_t)builtin->least, builtin->least < 0};
        type->as.integer.most = (vlk__integer){builtin->most, false};
        return argument.size == 0 || read_number_range(reader, argument, type, builtin->name);
    case VLK_SCHEMA_REAL:
        type->number = strcmp(builtin->name, "float") == 0 ? VLK_FLOAT : VLK_DOUBLE;
        type->as.real.least = -(double)INFINITY;
        type->as.real.most = (double)INFINITY;
        return argument.size == 0 || read_number_range(reader, argument, type, builtin->name);
    case VLK_SCHEMA_STRING:
    case VLK_SCHEMA_TEXT:
        return argument.size == 0 ||
               vlk__schema_read_length(reader->compiler, reader->source, argument, type);
    case VLK_SCHEMA_ENUM:
    case VLK_SCHEMA_FILE:
        return read_listed_words(reader, argument, type);
    case VLK_SCHEMA_ID:
    case VLK_SCHEMA_REFERENCE:
        return read_id_space(reader, argument, type);
    case VLK_SCHEMA_NULL:
    case VLK_SCHEMA_BOOL:
    case VLK_SCHEMA_BLOB:
    case VLK_SCHEMA_LIST:
    case VLK_SCHEMA_TUPLE:
    case VLK_SCHEMA_RECORD:
    case VLK_SCHEMA_TAGGED:
    case VLK_SCHEMA_EITHER:
    case VLK_SCHEMA_ANY:
    case VLK_SCHEMA_ALIAS:
        break;
    }
    return argument.size == 0 || refuse_expression(reader, "this type takes nothing in ( )");
}

static bool make_hex_color(const type_reader *reader, vlk__schema_type *type)
{
    const char *fault = NULL;
    type->kind = VLK_SCHEMA_STRING;
    type->is_color = true;
    type->pattern = vlk__pattern_compile(
        reader->compiler->arena, VLK_LITERAL("#([0-9A-Fa-f]{3,4}|([0-9A-Fa-f]{2}){3,4})"), &fault);
    return type->pattern != NULL;
}

static bool make_list_color(const type_reader *reader, vlk_text channel, vlk__schema_type *type)
{
    type->kind = VLK_SCHEMA_LIST;
    type->is_color = true;
    type->shortest = 3;
    type->longest = 4;
    type->item = vlk__schema_new_type(reader->compiler, reader->source);
    vlk_text range = vlk__text(vlk__text_is(channel, "float") ? "0..1" : "");
    return type->item && read_builtin(reader, builtin_named(channel), range, type->item);
}

static bool read_color(const type_reader *reader, vlk_text form, vlk__schema_type *type)
{
    if (vlk__text_is(form, "hex"))
        return make_hex_color(reader, type);
    if (vlk__text_is(form, "float") || vlk__text_is(form, "uint8"))
        return make_list_color(reader, form, type);
    if (form.size > 0)
        return refuse_expression(reader, "write color, color(hex), color(float) or color(uint8)");
    vlk__schema_type *hex = vlk__schema_new_type(reader->compiler, reader->source);
    vlk__schema_type *list = vlk__schema_new_type(reader->compiler, reader->source);
    if (!hex || !list || !vlk__schema_make_members(reader->compiler, type, 2))
        return false;
    type->kind = VLK_SCHEMA_EITHER;
    type->members[0].type = hex;
    type->members[1].type = list;
    return make_hex_color(reader, hex) && make_list_color(reader, VLK_LITERAL("float"), list);
}

static bool refuse_type_name(const type_reader *reader, vlk_text name)
{
    char hint[VLK_HINT_SIZE] =
        "define it under :Types:, or use one such as string, int, float or bool";
    vlk__suggestion nearest;
    vlk__suggest_start(&nearest, name);
    /* The named types were declared before any other. */
    const vlk__schema_draft *named = reader->compiler->first;
    for (size_t i = 0; named && named->type.name && i < VLK_SCHEMA_MOST_SUGGESTED;
         i++, named = named->next)
        vlk__suggest_offer(&nearest, vlk__text(named->type.name));
    vlk__suggest_offer(&nearest, VLK_LITERAL("color"));
    for (size_t i = 0; i < VLK_COUNT_OF(builtin_types); i++)
        vlk__suggest_offer(&nearest, vlk__text(builtin_types[i].name));
    if (nearest.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean %s?", vlk__snippet(nearest.best).string);
    vlk__schema_fault(reader->compiler, reader->source, false, hint, "has the unknown type %s",
                      vlk__snippet(name).string);
    return false;
}

static bool read_named_term(type_reader *reader, vlk__schema_type *type)
{
    const char *start = reader->at = without_gaps(reader->at, reader->end).data;
    while (reader->at < reader->end && is_type_name_byte(*reader->at))
        reader->at++;
    vlk_text name = vlk__text_between(start, reader->at);
    vlk_text argument = VLK_LITERAL("");
    if (name.size == 0)
        return refuse_expression(reader,
                                 "each choice starts with a name, as in \"int | float[3]\"");
    if (type_mark_follows(reader, '(') && !read_until_closer(reader, ')', &argument))
        return false;
    const builtin_type *builtin = builtin_named(name);
    if (builtin)
        return read_builtin(reader, builtin, argument, type);

    const vlk__map_entry *entry =
        vlk__schema_arena_find(reader->compiler->arena, &reader->compiler->files, name);
    /* Unlike the other built-in types, this one gives way to a schema's own of that name. */
    if (!entry && vlk__text_is(name, "color"))
        return read_color(reader, argument, type);
    if (!entry)
        return refuse_type_name(reader, name);
    type->kind = VLK_SCHEMA_ALIAS;
    type->item = entry->value.pointer;
    return argument.size == 0 || refuse_expression(reader, "a named type takes nothing in ( )");
}

static vlk__schema_type *read_type_term(type_reader *reader)
{
    vlk__schema_type *type = vlk__schema_new_type(reader->compiler, reader->source);
    if (!type || !read_named_term(reader, type))
        return NULL;
    while (type_mark_follows(reader, '[')) {
        vlk__schema_type *list = vlk__schema_new_type(reader->compiler, reader->source);
        vlk_text range;
        if (!list || !read_until_closer(reader, ']', &range) ||
            (range.size > 0 &&
             !vlk__schema_read_length(reader->compiler, reader->source, range, list)))
            return NULL;
        list->kind = VLK_SCHEMA_LIST;
        list->item = type;
        type = list;
    }
    return type;
}

void vlk__schema_read_expression(vlk__schema_compiler *compiler, vlk__schema_type *type)
{
    vlk_value source = vlk__draft_of(type)->source;
    vlk_text text = vlk_get_text(source);
    type_reader reader = {compiler, source, text.data, text.data + text.size};
    vlk__schema_type *terms[VLK_SCHEMA_MOST_BRANCHES];
    size_t count = 0;
    do {
        if (count == VLK_SCHEMA_MOST_BRANCHES) {
            refuse_expression(&reader, "it has too many choices; use :$tag: or enum( )");
            return;
        }
        terms[count] = read_type_term(&reader);
        if (!terms[count++])
            return;
    } while (type_mark_follows(&reader, '|'));

    if (type_mark_follows(&reader, '?')) {
        refuse_expression(&reader, "an optional key has the ? after its name, as in :Mass?:");
    } else if (reader.at < reader.end) {
        refuse_expression(&reader, "write it like \"float(0..1)[3]\" or \"int | null\"");
    } else if (count == 1) {
        type->kind = VLK_SCHEMA_ALIAS;
        type->item = terms[0];
    } else if (vlk__schema_make_members(compiler, type, count)) {
        type->kind = VLK_SCHEMA_EITHER;
        for (size_t i = 0; i < count; i++)
            type->members[i].type = terms[i];
    }
}
