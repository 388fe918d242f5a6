/* Compiles the types that a schema writes as a ValueArray or a PairArray. */
#include "base/message.h"
#include "base/text.h"
#include "os/path.h"
#include "schema/compiler.h"
#include "unicode/suggest.h"

/* The first six each decide what kind of type a PairArray defines. Without one it is a record. */
typedef enum schema_directive {
    DIRECTIVE_TYPE,
    DIRECTIVE_ENUM,
    DIRECTIVE_ITEMS,
    DIRECTIVE_EITHER,
    DIRECTIVE_TAG,
    DIRECTIVE_FOLDER,
    DIRECTIVE_OTHER,
    DIRECTIVE_KEYS,
    DIRECTIVE_EXTENDS,
    DIRECTIVE_LENGTH,
    DIRECTIVE_CASES,
    DIRECTIVE_EXTENSIONS,
    DIRECTIVE_UNTIL,
    DIRECTIVE_APPEND,
    DIRECTIVE_PATTERN,
    DIRECTIVE_UNIQUE,
    DIRECTIVE_DEFAULT,
    DIRECTIVE_DEPRECATED,
    DIRECTIVE_COUNT
} schema_directive;

static const struct {
    char key[12];
    vlk__schema_kind kind; /* that it belongs to; ANY for all */
    char place[40];
} schema_directives[DIRECTIVE_COUNT] = {
    [DIRECTIVE_TYPE] = {"$type", VLK_SCHEMA_ALIAS, ""},
    [DIRECTIVE_ENUM] = {"$enum", VLK_SCHEMA_ENUM, ""},
    [DIRECTIVE_ITEMS] = {"$items", VLK_SCHEMA_LIST, ""},
    [DIRECTIVE_EITHER] = {"$either", VLK_SCHEMA_EITHER, ""},
    [DIRECTIVE_TAG] = {"$tag", VLK_SCHEMA_TAGGED, ""},
    [DIRECTIVE_FOLDER] = {"$folder", VLK_SCHEMA_FILE, ""},
    [DIRECTIVE_OTHER] = {"$other", VLK_SCHEMA_RECORD, "among the keys of a record"},
    [DIRECTIVE_KEYS] = {"$keys", VLK_SCHEMA_RECORD, "beside :$other:"},
    [DIRECTIVE_EXTENDS] = {"$extends", VLK_SCHEMA_RECORD, "among the keys of a record"},
    [DIRECTIVE_LENGTH] = {"$length", VLK_SCHEMA_LIST, "beside :$items:, or in a record"},
    [DIRECTIVE_CASES] = {"$cases", VLK_SCHEMA_TAGGED, "beside :$tag:"},
    [DIRECTIVE_EXTENSIONS] = {"$extensions", VLK_SCHEMA_FILE, "beside :$folder:"},
    [DIRECTIVE_UNTIL] = {"$until", VLK_SCHEMA_FILE, "beside :$folder:"},
    [DIRECTIVE_APPEND] = {"$append", VLK_SCHEMA_FILE, "beside :$folder:"},
    [DIRECTIVE_PATTERN] = {"$pattern", VLK_SCHEMA_STRING, "by itself, or beside :$type:"},
    [DIRECTIVE_UNIQUE] = {"$unique", VLK_SCHEMA_LIST, "beside :$items: or :$type:"},
    [DIRECTIVE_DEFAULT] = {"$default", VLK_SCHEMA_ANY, ""},
    [DIRECTIVE_DEPRECATED] = {"$deprecated", VLK_SCHEMA_ANY, ""},
};

static bool is_directive_key(vlk_text key)
{
    return vlk__text_starts(key, "$") && !vlk__text_starts(key, "$$");
}

static schema_directive directive_named(vlk_text key)
{
    schema_directive which = DIRECTIVE_TYPE;
    while (which < DIRECTIVE_COUNT && !vlk__text_is(key, schema_directives[which].key))
        which++;
    return which;
}

/* The comment above a Value or, failing that, after it. */
static const char *comment_as_description(vlk__schema_compiler *compiler, vlk_value source)
{
    for (vlk_comment_place place = VLK_COMMENT_ABOVE; place <= VLK_COMMENT_AFTER; place++) {
        size_t size = vlk_get_comment(source, place, NULL, 0);
        char *text = size > 0 ? vlk__schema_allocate(compiler->arena, size + 1, 1) : NULL;
        if (text) {
            vlk_get_comment(source, place, text, size + 1);
            return text;
        }
    }
    return NULL;
}

/* It is read after its parent, and before whatever follows that. */
static vlk__schema_type *nested_type(vlk__schema_compiler *compiler, vlk_value source)
{
    vlk__schema_type *type = vlk__schema_new_type(compiler, source);
    if (type) {
        vlk__schema_draft *draft = vlk__draft_of(type);
        draft->waiting = *compiler->unread_end;
        *compiler->unread_end = draft;
        compiler->unread_end = &draft->waiting;
    }
    return type;
}

static vlk_text directive_text(vlk__schema_compiler *compiler, vlk_value value)
{
    if (vlk_form_of(value) != VLK_TRUE_VALUE)
        vlk__schema_fault(compiler, value, false, "write a string", "is not text");
    return vlk__schema_copy_text(compiler->arena, vlk_get_text(value));
}

static bool directive_has_items(vlk__schema_compiler *compiler, vlk_value value, vlk_form form,
                                const char *hint)
{
    if (vlk_form_of(value) == form && vlk_size(value) > 0)
        return true;
    vlk__schema_fault(compiler, value, false, hint, "is not %s with something in it",
                      form == VLK_PAIR_ARRAY ? "an object" : "a list");
    return false;
}

static void read_member_words(vlk__schema_compiler *compiler, vlk__schema_type *type,
                              vlk_value words, const char *hint)
{
    if (!directive_has_items(compiler, words, VLK_VALUE_ARRAY, hint) ||
        !vlk__schema_make_members(compiler, type, vlk_size(words)))
        return;
    for (size_t i = 0; i < type->count; i++) {
        type->members[i].name = directive_text(compiler, vlk_at(words, i));
        type->members[i].description = comment_as_description(compiler, vlk_at(words, i));
    }
}

static void read_member_types(vlk__schema_compiler *compiler, vlk__schema_type *type,
                              vlk_value types)
{
    vlk__schema_make_members(compiler, type, vlk_size(types));
    for (size_t i = 0; i < type->count; i++) {
        type->members[i].name = vlk__schema_copy_text(compiler->arena, vlk_name(vlk_at(types, i)));
        type->members[i].type = nested_type(compiler, vlk_at(types, i));
    }
}

static const char *read_file_folder(vlk__schema_compiler *compiler, vlk_value value)
{
    vlk_text given = directive_text(compiler, value);
    vlk_text start =
        vlk__is_absolute_path(given) ? VLK_LITERAL("") : vlk__folder_of_document(value.doc);
    if (vlk__text_is(given, "."))
        given.size = 0;
    char *folder = vlk__schema_allocate(compiler->arena, start.size + given.size + 2, 1);
    if (!folder)
        return NULL;
    memcpy(folder, start.data, start.size);
    memcpy(folder + start.size, given.data, given.size);
    if (given.size > 0 && given.data[given.size - 1] != '/')
        folder[start.size + given.size] = '/';
    return folder;
}

static const vlk__pattern *read_pattern(vlk__schema_compiler *compiler, vlk_value value)
{
    const char *fault = NULL;
    const vlk__pattern *pattern =
        vlk__pattern_compile(compiler->arena, directive_text(compiler, value), &fault);
    if (fault)
        vlk__schema_fault(compiler, value, false, fault, "is not a pattern");
    return pattern;
}

static const char *read_default_value(vlk__schema_compiler *compiler, vlk_value value)
{
    vlk_buffer text = {0};
    vlk_error error;
    const char *copy = NULL;
    vlk_write_options how = {.style = VLK_STYLE_STANDARD, .eol = VLK_EOL_LF, .pack = true};
    if (vlk_write_value(value, &text, &how, &error))
        copy = vlk__schema_copy_text(compiler->arena, (vlk_text){text.data, text.size}).data;
    else if (error.code == VLK_ERROR_MEMORY)
        compiler->arena->out_of_memory = true;
    else
        vlk__schema_fault(compiler, value, false, "write a simpler value", "cannot be a default");
    vlk_buffer_free(&text);
    return copy;
}

static void apply_directive(vlk__schema_compiler *compiler, vlk__schema_type *type,
                            schema_directive which, vlk_value value)
{
    switch (which) {
    case DIRECTIVE_TYPE:
    case DIRECTIVE_ITEMS:
    case DIRECTIVE_OTHER:
        type->item = nested_type(compiler, value);
        break;
    case DIRECTIVE_KEYS:
        type->keys = nested_type(compiler, value);
        break;
    case DIRECTIVE_EXTENDS:
        vlk__draft_of(type)->base = nested_type(compiler, value);
        break;
    case DIRECTIVE_ENUM:
        read_member_words(compiler, type, value, "write it like [\"Point\", \"Spot\"]");
        break;
    case DIRECTIVE_EXTENSIONS:
        read_member_words(compiler, type, value, "write it like [\".png\", \".jpg\"]");
        break;
    case DIRECTIVE_EITHER:
        if (directive_has_items(compiler, value, VLK_VALUE_ARRAY,
                                "write it like [\"float\", \"float[3]\"]"))
            read_member_types(compiler, type, value);
        break;
    case DIRECTIVE_CASES:
        if (directive_has_items(compiler, value, VLK_PAIR_ARRAY,
                                "write it like {:Sphere: {:Radius: \"float\"}}"))
            read_member_types(compiler, type, value);
        break;
    case DIRECTIVE_TAG:
        type->as.tag = directive_text(compiler, value);
        break;
    case DIRECTIVE_LENGTH:
        vlk__schema_read_length(compiler, value, vlk_get_text(value), type);
        break;
    case DIRECTIVE_FOLDER:
        type->as.file.folder = read_file_folder(compiler, value);
        break;
    case DIRECTIVE_UNTIL:
        type->as.file.until = directive_text(compiler, value).data;
        break;
    case DIRECTIVE_APPEND:
        type->as.file.append = directive_text(compiler, value).data;
        break;
    case DIRECTIVE_PATTERN:
        type->pattern = read_pattern(compiler, value);
        break;
    case DIRECTIVE_UNIQUE:
        if (vlk_get(value, VLK_BOOL, &type->unique) != VLK_OK)
            vlk__schema_fault(compiler, value, false, "write true or false", "is not a bool");
        break;
    case DIRECTIVE_DEFAULT:
        type->default_value = read_default_value(compiler, value);
        break;
    case DIRECTIVE_DEPRECATED:
        type->deprecated = directive_text(compiler, value).data;
        break;
    case DIRECTIVE_COUNT:
        break;
    }
}

static void refuse_unknown_directive(vlk__schema_compiler *compiler, vlk_value pair)
{
    char hint[VLK_HINT_SIZE] = "for a key that starts with $, write $$";
    vlk__suggestion nearest;
    vlk__suggest_start(&nearest, vlk_name(pair));
    for (size_t i = 0; i < DIRECTIVE_COUNT; i++)
        vlk__suggest_offer(&nearest, vlk__text(schema_directives[i].key));
    if (nearest.best.data)
        (void)snprintf(hint, sizeof hint, "did you mean :%s:?", nearest.best.data);
    vlk__schema_fault(compiler, pair, true, hint, "is not a directive");
}

static bool directive_belongs(schema_directive which, const vlk__schema_type *type, vlk_value pairs)
{
    if (which == DIRECTIVE_KEYS)
        return type->kind == VLK_SCHEMA_RECORD && vlk_valid(vlk_find(pairs, "$other"));
    if (type->kind == VLK_SCHEMA_ALIAS && (which == DIRECTIVE_PATTERN || which == DIRECTIVE_UNIQUE))
        return true;
    vlk__schema_kind kind = schema_directives[which].kind;
    return kind == VLK_SCHEMA_ANY || kind == type->kind ||
           (which == DIRECTIVE_PATTERN && type->kind == VLK_SCHEMA_FILE) ||
           (which == DIRECTIVE_LENGTH && type->kind == VLK_SCHEMA_RECORD);
}

static void read_directive(vlk__schema_compiler *compiler, vlk__schema_type *type, vlk_value pair)
{
    vlk_value pairs = vlk__draft_of(type)->source;
    schema_directive which = directive_named(vlk_name(pair));
    if (which == DIRECTIVE_COUNT) {
        refuse_unknown_directive(compiler, pair);
    } else if (!vlk_same(vlk_find_text(pairs, vlk_name(pair)), pair)) {
        vlk__schema_fault(compiler, pair, true, "remove one", "is given twice");
    } else if (directive_belongs(which, type, pairs)) {
        apply_directive(compiler, type, which, pair);
    } else {
        char hint[VLK_HINT_SIZE] = "a type is of one kind; to allow several, use :$either:";
        if (schema_directives[which].place[0])
            (void)snprintf(hint, sizeof hint, "it belongs %s", schema_directives[which].place);
        vlk__schema_fault(compiler, pair, true, hint, "has no meaning here");
    }
}

static void read_record_key(vlk__schema_compiler *compiler, vlk__schema_type *type, vlk_value pair)
{
    if (type->kind != VLK_SCHEMA_RECORD) {
        vlk__schema_fault(compiler, pair, true,
                          type->kind == VLK_SCHEMA_TAGGED
                              ? "put shared keys in a record, which each case names in :$extends:"
                              : "remove it, or write a directive, which starts with $",
                          "is a key in a type that is not a record");
        return;
    }
    vlk_text key = vlk_name(pair);
    if (vlk__text_starts(key, "$$"))
        key = (vlk_text){key.data + 1, key.size - 1};
    bool optional = key.size > 0 && key.data[key.size - 1] == '?';
    if (optional || (key.size > 0 && key.data[key.size - 1] == '!'))
        key.size--;
    type->members[type->count++] = (vlk__schema_member){
        vlk__schema_copy_text(compiler->arena, key), nested_type(compiler, pair), NULL, !optional};
}

static void read_pairs_definition(vlk__schema_compiler *compiler, vlk__schema_type *type,
                                  vlk_value pairs)
{
    size_t size = vlk_size(pairs);
    type->kind = VLK_SCHEMA_RECORD;
    for (size_t i = 0; i < size && type->kind == VLK_SCHEMA_RECORD; i++) {
        schema_directive which = directive_named(vlk_name(vlk_at(pairs, i)));
        if (which <= DIRECTIVE_FOLDER)
            type->kind = schema_directives[which].kind;
    }
    if (type->kind == VLK_SCHEMA_RECORD && vlk_valid(vlk_find(pairs, "$pattern")))
        type->kind = VLK_SCHEMA_STRING;
    if (type->kind == VLK_SCHEMA_RECORD && !vlk__schema_make_members(compiler, type, size))
        return;
    type->count = 0;
    if (type->kind == VLK_SCHEMA_TAGGED && !vlk_valid(vlk_find(pairs, "$cases")))
        vlk__schema_fault(compiler, pairs, false, "add :$cases: with a record for each tag",
                          "has :$tag: but no :$cases:");
    for (size_t i = 0; i < size; i++) {
        vlk_value pair = vlk_at(pairs, i);
        if (is_directive_key(vlk_name(pair)))
            read_directive(compiler, type, pair);
        else
            read_record_key(compiler, type, pair);
    }
}

void vlk__schema_read_type(vlk__schema_compiler *compiler, vlk__schema_type *type)
{
    for (vlk__schema_draft *draft = vlk__draft_of(type); draft && !compiler->arena->out_of_memory;
         draft = draft->waiting) {
        compiler->unread_end = &draft->waiting;
        vlk_form form = vlk_form_of(draft->source);
        if (form == VLK_TRUE_VALUE) {
            vlk__schema_read_expression(compiler, &draft->type);
        } else if (form == VLK_VALUE_ARRAY) {
            draft->type.kind = VLK_SCHEMA_TUPLE;
            draft->type.shortest = draft->type.longest = vlk_size(draft->source);
            read_member_types(compiler, &draft->type, draft->source);
        } else {
            read_pairs_definition(compiler, &draft->type, draft->source);
        }
        draft->type.description = comment_as_description(compiler, draft->source);
    }
}
