/* Compiles a schema and validates a text for a test, and collects the findings. */
#include "validation.h"

#include "base/memory.h"

#include <stdarg.h>

static void append(char *out, size_t capacity, const char *joint, const char *text)
{
    size_t used = strlen(out);
    snprintf(out + used, capacity - used, "%s%s", used > 0 ? joint : "", text);
}

static void keep_finding(void *context, const vlk_finding *finding)
{
    validation *result = context;
    char entry[80];
    snprintf(entry, sizeof entry, "%u:%u %s", (unsigned)finding->position.line,
             (unsigned)finding->position.column, finding->rule);
    append(result->summary, sizeof result->summary, ", ", entry);
    append(result->messages, sizeof result->messages, "\n", finding->message);
    if (finding->position.line > 0 && !result->hints_optional)
        cr_expect(finding->hint[0], "no suggestion in: %s", finding->message);
}

vlk_log *validation_log(validation *result)
{
    *result = (validation){.log = {.callback = keep_finding, .context = result}};
    return &result->log;
}

static vlk_doc *read_named(const char *text, const char *name)
{
    vlk_error error;
    vlk_doc *doc = vlk_read(text, strlen(text), &(vlk_options){.name = name}, &error);
    cr_assert(doc, "%s", error.message);
    return doc;
}

vlk_doc *document_of(const char *text)
{
    return read_named(text, "d");
}

vlk_schema *schema_of(const char *text)
{
    validation result;
    vlk_doc *source = read_named(text, "s");
    vlk_schema *schema = vlk_schema_compile(source, NULL, validation_log(&result));
    vlk_doc_free(source);
    cr_assert(schema, "%s", result.messages);
    return schema;
}

void run_validation(validation *result, const char *schema, const char *text,
                    const vlk_validate_options *options)
{
    vlk_schema *compiled = schema_of(schema);
    vlk_doc *doc = document_of(text);
    bool passed = vlk_validate(vlk_root(doc), compiled, options, validation_log(result));
    cr_expect_eq(passed, result->log.count == 0, "%.200s", text);
    vlk_doc_free(doc);
    vlk_schema_free(compiled);
}

void expect_same(const char *about, const char *actual, const char *expected)
{
    cr_expect(strcmp(actual, expected) == 0, "%.300s\n     got: %s\nexpected: %s", about, actual,
              expected);
}

void expect_findings(const char *schema, const char *text, const char *summary)
{
    validation result;
    run_validation(&result, schema, text, NULL);
    expect_same(text, result.summary, summary);
}

void expect_messages(const char *schema, const char *text, const char *messages)
{
    validation result;
    run_validation(&result, schema, text, NULL);
    expect_same(text, result.messages, messages);
}

void add_text(vlk_buffer *text, const char *format, ...)
{
    char part[256];
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(part, sizeof part, format, arguments);
    va_end(arguments);
    if (size >= (int)sizeof part || !vlk__buffer_append(text, part, (size_t)size + 1))
        cr_assert_fail("could not add %s", format);
    text->size--;
}

void expect_refused(const char *text, const char *summary, const char *words)
{
    validation result;
    vlk_doc *source = document_of(text);
    cr_expect_null(vlk_schema_compile(source, NULL, validation_log(&result)), "%s", text);
    expect_same(text, result.summary, summary);
    cr_expect(strstr(result.messages, words), "%s\nlacks: %s", result.messages, words);
    vlk_doc_free(source);
}
