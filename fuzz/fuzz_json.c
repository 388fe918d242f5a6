/* JSON that is accepted must come back the same through Valkor text, and the JSON written for any
 * Valkor text must be accepted. */
#include <stdlib.h>
#include <string.h>
#include <valkor/json.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool holds, const char *rule)
{
    if (!holds) {
        fprintf(stderr, "broken: %s\n", rule);
        abort();
    }
}

/* JSONC is read without shortcuts, so it is also the judge of those. */
static void check_dialects_agree(const uint8_t *data, size_t size)
{
    vlk_doc *strict = vlk_read_json(data, size, NULL, NULL);
    vlk_doc *lenient = vlk_read_jsonc(data, size, NULL, NULL);
    require(!strict || vlk_equal(vlk_root(strict), vlk_root(lenient)), "JSON is JSONC");
    vlk_doc_free(strict);
    vlk_doc_free(lenient);
}

static void check_from_json(const uint8_t *data, size_t size, bool is_jsonc)
{
    vlk_error error;
    vlk_doc *doc = (is_jsonc ? vlk_read_jsonc : vlk_read_json)(data, size, NULL, &error);
    if (!doc) {
        require(error.line > 0 && error.offset <= size, "a refusal has a position");
        return;
    }
    vlk_buffer direct = {0};
    vlk_buffer text = {0};
    vlk_write_options lf = {.eol = VLK_EOL_LF};
    require(vlk_write_json(vlk_root(doc), &direct, &lf, NULL), "JSON can be written as JSON");
    require(vlk_write(doc, &text, NULL, NULL), "JSON can be written as Valkor");
    vlk_doc *again = vlk_read(text.data, text.size, NULL, NULL);
    require(again && vlk_write_json(vlk_root(again), &text, &lf, NULL), "that Valkor is valid");
    require(strcmp(text.data, direct.data) == 0, "nothing changes on the way");
    vlk_doc_free(again);
    vlk_doc_free(doc);
    vlk_buffer_free(&direct);
    vlk_buffer_free(&text);
}

static void check_to_json(const uint8_t *data, size_t size)
{
    vlk_buffer json = {0};
    vlk_doc *doc = vlk_read(data, size, NULL, NULL);
    vlk_write_options options = {.width = (unsigned)(size % 40)};
    if (doc && vlk_write_json(vlk_root(doc), &json, &options, NULL)) {
        vlk_doc *again = vlk_read_json(json.data, json.size, NULL, NULL);
        require(again != NULL, "what is written is JSON");
        vlk_doc_free(again);
    }
    vlk_doc_free(doc);
    vlk_buffer_free(&json);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_from_json(data, size, false);
    check_from_json(data, size, true);
    check_dialects_agree(data, size);
    check_to_json(data, size);
    return 0;
}
