/* The input is a schema, a NUL and a document; without a NUL it serves as both. */
#include "base/memory.h"
#include "project/mentions.h"

#include <stdlib.h>
#include <string.h>
#include <valkor/project.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds)
{
    if (!holds)
        abort();
}

static void check_finding(void *context, const vlk_finding *finding)
{
    (void)context;
    for (const char *at = finding->message; *at; at++)
        require((unsigned char)*at >= ' ' || *at == '\t');
    require(finding->hint[0] != '\0');
}

/* Keeps the fuzzer away from the real file system. */
static bool exists_if_short(void *context, const char *path)
{
    (void)context;
    return strlen(path) < 8;
}

static bool import_fixed_text(void *context, const char *path, vlk_buffer *text, vlk_error *error)
{
    static const char common[] = "{:Schema: 1 :Shared: ['A'] :Types: {:Common: 'id(A)'}}";
    (void)context;
    (void)path;
    (void)error;
    require(vlk__buffer_append(text, common, sizeof common - 1));
    return true;
}

/* The verdict agrees with the log, whatever the cap on findings. */
static bool validates(const vlk_doc *doc, const vlk_schema *schema)
{
    vlk_log all = {.callback = check_finding};
    vlk_log few = {0};
    vlk_validate_options options = {.file_exists = exists_if_short};
    bool passed = vlk_validate(vlk_root(doc), schema, &options, &all);
    options.max_findings = 1;
    require(vlk_validate(vlk_root(doc), schema, &options, &few) == passed);
    require(passed == (all.count == 0) && passed == (few.count == 0));
    return passed;
}

/* What was parsed is walked with shortcuts, and the binary form is not. */
static void check_against_copy(const vlk_doc *doc, const vlk_schema *schema)
{
    vlk_buffer bytes = {0};
    require(vlk_write(doc, &bytes, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    vlk_doc *copy = vlk_read(bytes.data, bytes.size, NULL, NULL);
    vlk_buffer_free(&bytes);
    require(copy && validates(doc, schema) == validates(copy, schema));
    vlk_doc_free(copy);
}

/* A file that is valid in a project of its own stays so when one of its ids is renamed. */
static void check_renaming(vlk_doc *doc, const vlk_schema *schema)
{
    vlk_value root = vlk_root(doc);
    vlk_project *project = vlk_project_new(NULL);
    vlk_validate_options options = {.file_exists = exists_if_short};
    vlk_log log = {.callback = check_finding};
    vlk__mentions mentions = {0};
    require(vlk_project_add(project, "a", root, schema, NULL) &&
            vlk__list_mentions(&mentions, root, schema));
    bool was_valid = vlk_project_validate(project, "a", root, schema, &options, &log);
    const vlk__id_space *kind = mentions.count > 0 ? vlk__kind_of_mention(mentions.items) : NULL;
    if (kind && vlk_rename_id(root, schema, kind->name.data, mentions.items->text,
                              (vlk_text){"7", 1}, NULL))
        require(vlk_project_add(project, "a", root, schema, NULL) &&
                (vlk_project_validate(project, "a", root, schema, &options, &log) || !was_valid));
    vlk_buffer_free(&mentions.memory);
    vlk_project_free(project);
}

static void check_inference(const vlk_doc *doc)
{
    vlk_value root = vlk_root(doc);
    vlk_doc *source = vlk_schema_infer(&root, 1, NULL, NULL);
    vlk_schema *schema = vlk_schema_compile(source, NULL, NULL);
    require(schema && validates(doc, schema));
    vlk_schema_free(schema);
    vlk_doc_free(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *split = size > 0 ? memchr(data, 0, size) : NULL;
    size_t start = split ? (size_t)(split + 1 - data) : 0;
    vlk_doc *source = vlk_read(data, split ? start - 1 : size, NULL, NULL);
    vlk_doc *doc = split ? vlk_read(split + 1, size - start, NULL, NULL) : NULL;
    vlk_log log = {.callback = check_finding};
    vlk_schema *schema =
        source ? vlk__schema_compile(source, NULL, &(vlk__compile_hooks){.read = import_fixed_text},
                                     &log)
               : NULL;
    require(!source || (schema != NULL) == (log.count == 0));
    if (schema)
        check_against_copy(doc ? doc : source, schema);
    if (doc || source)
        check_inference(doc ? doc : source);
    if (schema)
        check_renaming(doc ? doc : source, schema);
    vlk_schema_free(schema);
    vlk_doc_free(doc);
    vlk_doc_free(source);
    return 0;
}
