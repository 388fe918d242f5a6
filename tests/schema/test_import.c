/* Schemas that import others. */
#include "base/memory.h"
#include "base/message.h"
#include "schema/hooks.h"
#include "validation.h"

/* The context lists paths and texts by turns, and ends with NULL. */
static bool read_listed(void *context, const char *path, vlk_buffer *text, vlk_error *error)
{
    for (const char **files = context; *files; files += 2)
        if (strcmp(files[0], path) == 0)
            return vlk__buffer_append(text, files[1], strlen(files[1]));
    return vlk__fail(error, VLK_ERROR_IO, path, "no such file");
}

static void expect_imported(const char **files, const char *text, const char *message)
{
    validation result;
    vlk_doc *source = document_of(files[1]);
    vlk_doc *doc = document_of(text);
    vlk_log *log = validation_log(&result);
    vlk_schema *schema = vlk__schema_compile(
        source, NULL, &(vlk__compile_hooks){.read = read_listed, .context = (void *)files}, log);
    if (schema)
        vlk_validate(vlk_root(doc), schema, NULL, log);
    cr_expect(message[0] ? strstr(result.messages, message) != NULL : log->count == 0, "%s",
              result.messages);
    vlk_schema_free(schema);
    vlk_doc_free(doc);
    vlk_doc_free(source);
}

Test(import, a_file_that_is_reached_twice_or_in_a_circle_counts_once)
{
    const char *files[] = {
        "s", "{:Schema: 1 :Import: ['a', 'b'] :Root: ['A', 'B']}",
        "a", "{:Schema: 1 :Import: ['b', 's'] :Root: 'null' :Types: {:A: 'B[]'}}",
        "b", "{:Schema: 1 :Import: ['a'] :Types: {:B: 'int'}}",
        NULL};
    expect_imported(files, "[[1], 2]", "");
    expect_imported(files, "[['x'], 2]", "d:1:3: error: ");
}

Test(import, paths_start_from_the_file_that_has_them)
{
    const char *files[] = {"s",     "{:Schema: 1 :Import: ['lib/a'] :Root: 'Art'}",
                           "lib/a", "{:Schema: 1 :Import: ['b']}",
                           "lib/b", "{:Schema: 1 :Types: {:Art: {:$folder: 'art'}}}",
                           NULL};
    expect_imported(files, "'x.png'", "add lib/art/x.png");
}

Test(import, mistakes_have_their_file_and_place)
{
    const char *files[] = {"s", "{:Schema: 1 :Import: ['a'] :Root: 'A' :Types: {:A: 'int'}}", "a",
                           "{:Schema: 1\n:Types: {:A: 'int'}}", NULL};
    expect_imported(files, "1", "d:1:48: error: {}{Types}{A} is also defined on line 2 of a");
    files[3] = "{:Schema: 1 :Import: ['gone']}";
    expect_imported(files, "1", "a:1:23: error: {}{Import}[0]: cannot be imported: no such file");
    files[3] = "{:Schema: 1 :Import: ['/a']}";
    expect_imported(files, "1", "a:1:23: error: {}{Import}[0] is not a portable path");
    files[3] = "{:Schema: 1 :Import: 'b'}";
    expect_imported(files, "1", "a:1:22: error: {}{Import} is not a list of strings");
    files[3] = "{:Schema: 1";
    expect_imported(files, "1", "a:1:");
}
