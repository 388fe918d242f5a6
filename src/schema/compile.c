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

vlk__id_space *vlk__schema_add_space(vlk__schema_compiler *compiler, vlk_text name)
{
    vlk__id_space **spaces = &compiler->schema->spaces;
    name = vlk__schema_copy_text(compiler->arena, name);
    vlk__map_entry *entry = vlk__schema_arena_insert(compiler->arena, spaces, name);
    if (!entry || entry->value.pointer)
        return entry ? entry->value.pointer : NULL;
    vlk__id_space *space = vlk__schema_allocate(compiler->arena, 1, sizeof *space);
    if (space) {
        *space = (vlk__id_space){.name = name, .next = *spaces};
        entry->value.pointer = *spaces = space;
    }
    return space;
}

bool vlk__schema_is_list_of_text(vlk__schema_compiler *compiler, vlk_value list, const char *hint)
{
    bool is_sound = vlk_form_of(list) == VLK_VALUE_ARRAY || vlk_form_of(list) == VLK_NO_FORM;
    for (size_t i = 0; is_sound && i < vlk_size(list); i++)
        is_sound = vlk_is_quoted(vlk_at(list, i));
    if (!is_sound)
        vlk__schema_fault(compiler, list, false, hint, "is not a list of strings");
    return is_sound;
}

static void read_shared_kinds(vlk__schema_compiler *compiler, vlk_value list)
{
    if (!vlk__schema_is_list_of_text(compiler, list, "write it like [\"Item\", \"Enemy\"]"))
        return;
    for (size_t i = 0; i < vlk_size(list); i++) {
        vlk_text name = vlk_get_text(vlk_at(list, i));
        vlk__id_space *space = vlk__schema_add_space(compiler, name);
        if (space)
            space->is_shared = true;
        if (name.size == 0 || strcspn(name.data, ",)") < name.size)
            vlk__schema_fault(compiler, vlk_at(list, i), false,
                              "for id(Item) write \"Item\", with one string for each kind",
                              "is not a kind of id");
    }
}

static void declare_named_types(vlk__schema_compiler *compiler, vlk__schema_file *file)
{
    vlk_value all = vlk_find(file->root, "Types");
    for (size_t i = 0; vlk_form_of(all) == VLK_PAIR_ARRAY && i < vlk_size(all); i++) {
        vlk_value source = vlk_at(all, i);
        vlk_text name = vlk__schema_copy_text(compiler->arena, vlk_name(source));
        vlk__schema_type *type = vlk__schema_new_type(compiler, source);
        vlk__map_entry *entry = vlk__schema_arena_insert(compiler->arena, &compiler->files, name);
        if (!type || !entry)
            return;
        type->name = name.data;
        if (i == 0)
            file->named_types = vlk__draft_of(type);
        if (!entry->value.pointer)
            entry->value.pointer = type;
    }
}

static void check_type_name(vlk__schema_compiler *compiler, const vlk__schema_draft *draft)
{
    vlk_text name = vlk_name(draft->source);
    const vlk__schema_draft *first = vlk__map_get(&compiler->arena->map, &compiler->files, name);
    if (first && first->source.doc != draft->source.doc)
        vlk__schema_fault(compiler, first->source, true, "remove or rename one",
                          "is also defined on line %lu of %s",
                          (unsigned long)vlk_locate_key(draft->source).line,
                          vlk__schema_file_of(draft->source));
    else if (first != draft)
        vlk__schema_fault(compiler, draft->source, true, "remove or rename one",
                          "is defined twice");
    else if (!vlk__schema_is_type_name(name))
        vlk__schema_fault(compiler, draft->source, true,
                          "use one word that is not a built-in type, such as Vec3",
                          "is not a name that a type can have");
}

static void read_named_types(vlk__schema_compiler *compiler, const vlk__schema_file *file,
                             vlk_value all)
{
    if (vlk_form_of(all) != VLK_PAIR_ARRAY && vlk_form_of(all) != VLK_NO_FORM) {
        vlk__schema_fault(compiler, all, false, "write it like {:Vec3: \"float[3]\"}",
                          "is not an object");
        return;
    }
    vlk__schema_draft *draft = file->named_types;
    for (size_t i = 0; i < vlk_size(all) && draft; i++, draft = draft->next) {
        check_type_name(compiler, draft);
        vlk__schema_read_type(compiler, &draft->type);
    }
}

static void read_schema_part(vlk__schema_compiler *compiler, const vlk__schema_file *file,
                             vlk_value part)
{
    vlk_text key = vlk_name(part);
    if (!vlk_same(vlk_find_text(file->root, key), part)) {
        vlk__schema_fault(compiler, part, true, "remove one", "is given twice");
    } else if (vlk__text_is(key, "Types")) {
        read_named_types(compiler, file, part);
    } else if (vlk__text_is(key, "Shared")) {
        read_shared_kinds(compiler, part);
    } else if (vlk__text_is(key, "Root")) {
        vlk__schema_type *type = vlk__schema_new_type(compiler, part);
        if (file == compiler->files)
            compiler->schema->root = type;
        if (type)
            vlk__schema_read_type(compiler, type);
    } else if (!vlk__text_is(key, "Schema") && !vlk__text_is(key, "Import")) {
        vlk__schema_fault(compiler, part, true,
                          "a key here is one of Schema, Import, Shared, Root and Types",
                          "is not a part of a schema");
    }
}

static void read_schema_files(vlk__schema_compiler *compiler)
{
    vlk__schema_file *first = compiler->files;
    for (const vlk__schema_file *file = first; file; file = file->next)
        if (schema_version_fits(compiler, file->root) && vlk_valid(vlk_find(file->root, "Import")))
            vlk__schema_import(compiler, vlk_find(file->root, "Import"));
    if (vlk__schema_has_failed(compiler))
        return;
    if (!vlk_valid(vlk_find(first->root, "Root")) && !compiler->hooks->is_imported)
        vlk__schema_fault(compiler, first->root, false, "add :Root: with the type of a whole file",
                          "has no :Root:");
    for (vlk__schema_file *file = first; file; file = file->next)
        declare_named_types(compiler, file);
    for (const vlk__schema_file *file = first; file; file = file->next)
        for (size_t i = 0; i < vlk_size(file->root) && !compiler->arena->out_of_memory; i++)
            read_schema_part(compiler, file, vlk_at(file->root, i));
    if (!vlk__schema_has_failed(compiler))
        vlk__schema_link(compiler);
}

vlk_schema *vlk__schema_compile(const vlk_doc *source, const vlk_options *options,
                                const vlk__compile_hooks *hooks, vlk_log *log)
{
    if (!source) {
        vlk__schema_log_argument(log, "document");
        return NULL;
    }
    vlk__schema_file file = {.root = vlk_root(source)};
    const char *name = vlk__schema_file_of(file.root);
    vlk_options given = options ? *options : (vlk_options){0};
    vlk_schema *schema = vlk__allocate(&given.allocator, sizeof *schema);
    if (!schema) {
        vlk__schema_log_memory(log, name);
        return NULL;
    }
    *schema = (vlk_schema){.arena.allocator = given.allocator};
    vlk__schema_compiler compiler = {.schema = schema,
                                     .arena = &schema->arena,
                                     .options = given,
                                     .hooks = hooks,
                                     .log = log,
                                     .files = &file};
    read_schema_files(&compiler);
    for (const vlk__schema_file *imported = file.next; imported; imported = imported->next)
        vlk_doc_free(imported->root.doc);
    if (compiler.faults > SCHEMA_MOST_FAULTS)
        vlk__log_left_out(log, name, VLK_SEVERITY_ERROR, SCHEMA_MOST_FAULTS);
    if (schema->arena.out_of_memory)
        vlk__schema_log_memory(log, name);
    else if (compiler.faults == 0)
        return schema;
    vlk_schema_free(schema);
    return NULL;
}

vlk_schema *vlk_schema_compile(const vlk_doc *source, const vlk_options *options, vlk_log *log)
{
    return vlk__schema_compile(source, options, &(vlk__compile_hooks){0}, log);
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
