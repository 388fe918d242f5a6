/* Uses each part of the C interface that list.c and save_game.c do not, with its options set, and
 * checks the results against values that are written here. */
#include "require.h"

#include <valkor/json.h>
#include <valkor/merge.h>
#include <valkor/schema.h>

static vlk_text text_of(const char *string)
{
    return (vlk_text){string, strlen(string)};
}

static vlk_doc *doc_of(const char *text)
{
    vlk_doc *doc = vlk_read(text, strlen(text), NULL, NULL);
    REQUIRE(doc);
    return doc;
}

static vlk_doc *as_binary(vlk_doc *doc)
{
    vlk_buffer bytes = {0};
    REQUIRE(vlk_write(doc, &bytes, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    vlk_doc_free(doc);
    doc = vlk_read(bytes.data, bytes.size, NULL, NULL);
    REQUIRE(doc);
    vlk_buffer_free(&bytes);
    return doc;
}

/* Keeps "RULE LINE:COLUMN PATH" of the last finding in the 100 bytes of `context`. */
static void keep_finding(void *context, const vlk_finding *finding)
{
    (void)snprintf(context, 100, "%s %u:%u %s", finding->rule, (unsigned)finding->position.line,
                   (unsigned)finding->position.column, finding->path);
}

/* The header's macros must see an edit through a handle from before it. */
static void edit_under_handles(vlk_doc *doc)
{
    vlk_log log = {0};
    vlk_explorer root = vlk_explore(doc, &log);
    vlk_explorer mass = vlk_ex_at(root, 0);
    vlk_explorer name = vlk_ex_at(root, 1);
    vlk_explorer list = vlk_ex_at(root, 2);
    vlk_explorer first = vlk_ex_at(list, 0);
    REQUIRE(vlk_ex_double(mass, 0) == 1.5 && vlk_ex_double(first, 0) == 4);

    REQUIRE(vlk_set_double(vlk_ex_value(mass), -2.25) && vlk_rename(vlk_ex_value(mass), "Weight"));
    REQUIRE(vlk_set_string(vlk_ex_value(name), "barrel") && vlk_remove(vlk_ex_value(first)));
    REQUIRE(vlk_ex_double(mass, 0) == -2.25 && strcmp(vlk_ex_name(mass).data, "Weight") == 0);
    REQUIRE(strcmp(vlk_ex_text(name).data, "barrel") == 0 && vlk_ex_text(name).size == 6);
    REQUIRE(vlk_ex_size(list) == 1 && vlk_ex_double(vlk_ex_at(list, 0), 0) == 5);
    REQUIRE(vlk_ex_double(first, 9) == 9);
    vlk_doc_free(doc);
}

static void use_handles(void)
{
    const char *text = "{:Mass: 1.5 :Name: \"crate\" :List: [4, 5]}";
    edit_under_handles(doc_of(text));
    edit_under_handles(as_binary(doc_of(text)));
}

static void use_saving(void)
{
    vlk_doc *doc = doc_of("{ :A: 1 // one\n  :B: [1,2] }");
    vlk_buffer out = {0};
    REQUIRE(vlk_set_int(vlk_find_path(vlk_root(doc), "B[1]"), 7) &&
            vlk_write(doc, &out, NULL, NULL));
    REQUIRE(strcmp(out.data, "{ :A: 1 // one\n  :B: [1,7] }") == 0);
    REQUIRE(vlk_write(doc, &out, &(vlk_write_options){.eol = VLK_EOL_CRLF, .indent = 1}, NULL));
    REQUIRE(strcmp(out.data, "{\r\n :A: 1 // one\r\n :B: [1, 7]\r\n}") == 0);

    vlk_error error;
    REQUIRE(!vlk_valid(vlk_push(vlk_root(doc))) && !vlk_write(doc, &out, NULL, &error));
    REQUIRE(error.code == VLK_ERROR_FORM);
    vlk_buffer_free(&out);
    vlk_doc_free(doc);
}

static void use_read_options(void)
{
    static char memory[1 << 18];
    vlk_options options = {.allocator = vlk_fixed_allocator(memory, sizeof memory),
                           .name = "a.vlk",
                           .max_depth = 2,
                           .refuse_duplicates = true};
    vlk_error error;
    REQUIRE(!vlk_read("[[[1]]]", 7, &options, &error) && error.code == VLK_ERROR_TOO_DEEP);
    REQUIRE(!vlk_read("{:A:1\n:A:2}", 11, &options, &error));
    REQUIRE(error.code == VLK_ERROR_DUPLICATE_KEY && error.line == 2 && error.offset == 6);
    REQUIRE(strncmp(error.message, "a.vlk:2:1: error: ", 18) == 0);
}

static void use_packed_arrays(void)
{
    vlk_doc *doc = as_binary(doc_of("[[0.5, 1.5], [2.5, 3.5]]"));
    vlk_type type = VLK_BOOL;
    size_t count = 0;
    const float *numbers = vlk_get_packed(vlk_root(doc), &type, &count);
    REQUIRE(numbers && type == VLK_FLOAT && count == 4 && numbers[2] == 2.5F);
    vlk_doc_free(doc);
}

static void use_tokens_and_check(void)
{
    vlk_tokenizer tokenizer = vlk_tokenize("[1, 'a']", 8);
    vlk_token token;
    size_t count = 0;
    while (vlk_next_token(&tokenizer, &token, NULL))
        if (++count == 5)
            REQUIRE(token.kind == VLK_TOKEN_TRUE_VALUE && token.position.column == 5);
    REQUIRE(count == 6);

    char last[100];
    vlk_log log = {.callback = keep_finding, .context = last};
    REQUIRE(!vlk_check("{:A: 1 :A: 2}", 13, &(vlk_check_options){.max_findings = 5}, &log, NULL));
    REQUIRE(log.count == 1 && strncmp(last, "duplicate-key 1:8", 17) == 0);
}

static bool only_a_png(void *context, const char *path)
{
    (void)context;
    return strcmp(path, "a.png") == 0;
}

static void use_schemas(void)
{
    vlk_doc *source = doc_of("{:Schema: 1 :Root: \"file(.png)[]\"}");
    vlk_doc *doc = doc_of("[\"a.png\", \"b.png\"]");
    vlk_schema *schema = vlk_schema_compile(source, NULL, NULL);
    char last[100];
    vlk_log log = {.callback = keep_finding, .context = last};
    vlk_validate_options options = {.file_exists = only_a_png};
    REQUIRE(schema && !vlk_validate(vlk_root(doc), schema, &options, &log));
    REQUIRE(log.count == 1 && strcmp(last, "missing-file 1:11 {}[1]") == 0);
    vlk_schema_free(schema);
    vlk_doc_free(source);

    vlk_value root = vlk_root(doc);
    source = vlk_schema_infer(&root, 1, NULL, NULL);
    schema = vlk_schema_compile(source, NULL, NULL);
    REQUIRE(schema && vlk_validate(root, schema, NULL, NULL));
    REQUIRE(!vlk_validate(vlk_at(root, 0), schema, NULL, &log));
    vlk_schema_free(schema);
    vlk_doc_free(source);
    vlk_doc_free(doc);
}

static void use_json(void)
{
    const char *json = "{\"a\": [1.50, true], \"b\": \"\\u00e9\\n\"}";
    vlk_doc *doc = vlk_read_json(json, strlen(json), NULL, NULL);
    vlk_doc *expected = doc_of("{:a: [1.50, true] :b: \"é\\n\"}");
    REQUIRE(doc && vlk_equal(vlk_root(doc), vlk_root(expected)));
    REQUIRE(vlk_ex_double(vlk_ex_at(vlk_ex_at(vlk_explore(doc, NULL), 0), 0), 0) == 1.5);
    vlk_buffer out = {0};
    REQUIRE(vlk_write_json(vlk_root(doc), &out, NULL, NULL));
    REQUIRE(strcmp(out.data, "{\n  \"a\": [1.50, true],\n  \"b\": \"é\\n\"\n}\n") == 0);
    vlk_buffer_free(&out);
    vlk_doc_free(expected);
    vlk_doc_free(doc);
}

static void require_mass_replaced(void *context, const vlk_change *change)
{
    char path[32];
    vlk_path(change->after, path, sizeof path);
    REQUIRE(change->kind == VLK_CHANGE_REPLACED && strcmp(path, context) == 0);
}

static void use_diff_and_merge(void)
{
    const char *base = "[{:Tag: 1 :Mass: 5}, {:Tag: 2 :Mass: 5}]\n";
    const char *ours = "[{:Tag: 1 :Mass: 6}, {:Tag: 2 :Mass: 5}]\n";
    const char *theirs = "[{:Tag: 1 :Mass: 5}, {:Tag: 2 :Mass: 7}]\n";
    const char *rival = "[{:Tag: 1 :Mass: 8}, {:Tag: 2 :Mass: 5}]\n";
    vlk_merge_options options = {.id_key = "Tag", .marker_size = 9};
    vlk_buffer out = {0};
    vlk_log log = {0};
    vlk_error error;
    REQUIRE(vlk_merge(text_of(base), text_of(ours), text_of(theirs), &out, &options, &log, &error));
    REQUIRE(strcmp(out.data, "[{:Tag: 1 :Mass: 6}, {:Tag: 2 :Mass: 7}]\n") == 0);
    REQUIRE(!vlk_merge(text_of(base), text_of(ours), text_of(rival), &out, &options, &log, &error));
    REQUIRE(error.code == VLK_ERROR_CONFLICT && log.count == 1 && strstr(out.data, "<<<<<<<<< "));
    vlk_buffer_free(&out);

    vlk_doc *before = doc_of(base);
    vlk_doc *after = doc_of(theirs);
    char path[] = "{}[1]{Mass}";
    vlk_diff_options diff = {.callback = require_mass_replaced, .context = path, .id_key = "Tag"};
    size_t count = 0;
    REQUIRE(vlk_diff(vlk_root(before), vlk_root(after), &diff, &count, NULL) && count == 1);
    vlk_doc_free(before);
    vlk_doc_free(after);
}

int main(void)
{
    use_handles();
    use_saving();
    use_read_options();
    use_packed_arrays();
    use_tokens_and_check();
    use_schemas();
    use_json();
    use_diff_and_merge();
    return 0;
}
