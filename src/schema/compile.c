/* Compiling a schema: its outer PairArray, and the order of the stages. */
#include "base/memory.h"
#include "base/message.h"
#include "base/text.h"
#include "os/os.h"
#include "schema/compiler.h"
#include "schema/log.h"

#include <stdarg.h>

enum {
    SCHEMA_MOST_FAULTS = 100
};

vlk_text vlk__folder_of_document(const vlk_doc *doc)
{
    vlk_text name = vlk__text(vlk__schema_file_of(vlk_root(doc)));
    while (name.size > 0 && !vlk__os_is_separator(name.data[name.size - 1]))
        name.size--;
    return name;
}

vlk__schema_type *vlk__schema_new_type(vlk__schema_compiler *compiler, vlk_value source)
{
    vlk__schema_draft *draft = vlk__schema_allocate(compiler->arena, 1, sizeof *draft);
    if (!draft)
        return NULL;
    draft->type.kind = VLK_SCHEMA_ANY;
    draft->type.longest = SIZE_MAX;
    draft->source = source;
    *(compiler->last ? &compiler->last->next : &compiler->first) = draft;
    compiler->last = draft;
    return &draft->type;
}

bool vlk__schema_make_members(vlk__schema_compiler *compiler, vlk__schema_type *type, size_t count)
{
    type->members = vlk__schema_allocate(compiler->arena, count, sizeof *type->members);
    type->count = type->members ? count : 0;
    return type->members != NULL;
}

void vlk__schema_fault(vlk__schema_compiler *compiler, vlk_value at, bool at_key, const char *hint,
                       const char *format, ...)
{
    /* After memory has run out, parts of the schema are absent, and would seem to be mistakes. */
    if (compiler->arena->out_of_memory || compiler->faults++ >= SCHEMA_MOST_FAULTS)
        return;
    char reason[VLK_REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    vlk_report_options how = {.rule = "bad-schema", .hint = hint, .at_key = at_key};
    vlk_ex_report_as(vlk_explore_value(at, compiler->log), &how, "%s", reason);
}

/* The keys of a later version are not mistakes, so this comes before they are looked at. */
static bool schema_version_fits(vlk__schema_compiler *compiler, vlk_value root)
{
    vlk_value version = vlk_find(root, "Schema");
    int64_t number = 0;
    if (!vlk_valid(version)) {
        vlk__schema_fault(compiler, root, false,
                          "write it like {:Schema: 1 :Root: {:Name: \"string\"}}",
                          "is not a schema, as it has no :Schema: with a version");
        return false;
    }
    if (vlk_get(version, VLK_INT64, &number) == VLK_OK && number == VLK_SCHEMA_VERSION)
        return true;
    vlk__schema_fault(compiler, version, false,
                      number > VLK_SCHEMA_VERSION ? "install a newer Valkor" : "write :Schema: 1",
                      "is not %d, the version of schemas that this Valkor reads",
                      VLK_SCHEMA_VERSION);
    return false;
}

static void declare_named_types(vlk__schema_compiler *compiler)
{
    vlk_value all = compiler->named_types;
    for (size_t i = 0; vlk_form_of(all) == VLK_PAIR_ARRAY && i < vlk_size(all); i++) {
        vlk_value source = vlk_at(all, i);
        vlk_text name = vlk__schema_copy_text(compiler->arena, vlk_name(source));
        vlk__schema_type *type = vlk__schema_new_type(compiler, source);
        vlk__map_entry *entry =
            vlk__schema_arena_insert(compiler->arena, &compiler->named_types, name);
        if (!type || !entry)
            return;
        type->name = name.data;
        if (!entry->value.pointer)
            entry->value.pointer = type;
    }
}

static void read_named_types(vlk__schema_compiler *compiler)
{
    vlk_value all = compiler->named_types;
    if (vlk_form_of(all) != VLK_PAIR_ARRAY && vlk_form_of(all) != VLK_NO_FORM) {
        vlk__schema_fault(compiler, all, false, "write it like {:Vec3: \"float[3]\"}",
                          "is not an object");
        return;
    }
    /* They were declared before any other type. */
    vlk__schema_draft *draft = compiler->first;
    for (size_t i = 0; i < vlk_size(all) && draft; i++, draft = draft->next) {
        vlk_text name = vlk_name(draft->source);
        if (!vlk_same(vlk_find_text(all, name), draft->source))
            vlk__schema_fault(compiler, draft->source, true, "remove or rename one",
                              "is defined twice");
        else if (!vlk__schema_is_type_name(name))
            vlk__schema_fault(compiler, draft->source, true,
                              "use one word that is not a built-in type, such as Vec3",
                              "is not a name that a type can have");
        vlk__schema_read_type(compiler, &draft->type);
    }
}

static void read_schema_part(vlk__schema_compiler *compiler, vlk_value root, vlk_value part)
{
    vlk_text key = vlk_name(part);
    if (!vlk_same(vlk_find_text(root, key), part)) {
        vlk__schema_fault(compiler, part, true, "remove one", "is given twice");
    } else if (vlk__text_is(key, "Types")) {
        read_named_types(compiler);
    } else if (vlk__text_is(key, "Root")) {
        vlk__schema_type *type = vlk__schema_new_type(compiler, part);
        compiler->schema->root = type;
        if (type)
            vlk__schema_read_type(compiler, type);
    } else if (!vlk__text_is(key, "Schema")) {
        vlk__schema_fault(compiler, part, true, "a key here is one of Schema, Root and Types",
                          "is not a part of a schema");
    }
}

static void read_schema_parts(vlk__schema_compiler *compiler, vlk_value root)
{
    if (!schema_version_fits(compiler, root))
        return;
    if (!vlk_valid(vlk_find(root, "Root")))
        vlk__schema_fault(compiler, root, false, "add :Root: with the type of a whole file",
                          "has no :Root:");
    compiler->named_types = vlk_find(root, "Types");
    declare_named_types(compiler);
    for (size_t i = 0; i < vlk_size(root) && !compiler->arena->out_of_memory; i++)
        read_schema_part(compiler, root, vlk_at(root, i));
    if (compiler->faults == 0 && !compiler->arena->out_of_memory)
        vlk__schema_link(compiler);
}

vlk_schema *vlk_schema_compile(const vlk_doc *source, const vlk_options *options, vlk_log *log)
{
    if (!source) {
        vlk__schema_log_argument(log, "document");
        return NULL;
    }
    vlk_value root = vlk_root(source);
    vlk_allocator allocator = options ? options->allocator : (vlk_allocator){0};
    vlk_schema *schema = vlk__allocate(&allocator, sizeof *schema);
    if (!schema) {
        vlk__schema_log_memory(log, vlk__schema_file_of(root));
        return NULL;
    }
    *schema = (vlk_schema){.arena.allocator = allocator};
    vlk__schema_compiler compiler = {.schema = schema,
                                     .arena = &schema->arena,
                                     .log = log,
                                     .folder = vlk__folder_of_document(source)};
    read_schema_parts(&compiler, root);
    if (compiler.faults > SCHEMA_MOST_FAULTS)
        vlk__log_left_out(log, vlk__schema_file_of(root), VLK_SEVERITY_ERROR, SCHEMA_MOST_FAULTS);
    if (schema->arena.out_of_memory)
        vlk__schema_log_memory(log, vlk__schema_file_of(root));
    else if (compiler.faults == 0)
        return schema;
    vlk_schema_free(schema);
    return NULL;
}

vlk_schema *vlk_schema_read_file(const char *path, const vlk_options *options, vlk_log *log)
{
    if (!path) {
        vlk__schema_log_argument(log, "path");
        return NULL;
    }
    vlk_check_options check = {0};
    if (options)
        check.read = *options;
    if (!check.read.name)
        check.read.name = path;
    vlk__input_options input = {.name = check.read.name,
                                .max_size = check.read.max_size ? check.read.max_size
                                                                : VLK_DEFAULT_MAX_SIZE};
    vlk_buffer text = {.allocator = check.read.allocator};
    vlk_error error;
    if (!vlk__os_read_regular_file(path, &input, &text, &error)) {
        vlk__schema_log_error(log, &error, "unreadable-file", input.name);
        return NULL;
    }
    vlk_doc *source = NULL;
    bool sound = vlk_check(text.data, text.size, &check, log, &source);
    vlk_buffer_free(&text);
    vlk_schema *schema = sound ? vlk_schema_compile(source, options, log) : NULL;
    vlk_doc_free(source);
    return schema;
}

void vlk_schema_free(vlk_schema *schema)
{
    if (!schema)
        return;
    vlk_allocator allocator = schema->arena.allocator;
    vlk__schema_arena_free(&schema->arena);
    vlk__release(&allocator, schema, sizeof *schema);
}
