/* Converting in both directions, for tests to compare the results. */
#ifndef VLK_TESTS_JSON_CONVERT_H
#define VLK_TESTS_JSON_CONVERT_H

#include <criterion/criterion.h>
#include <string.h>
#include <valkor/json.h>

/* The output, or the error's message. */
typedef struct converted {
    char text[1024];
} converted;

static inline converted finish_conversion(vlk_doc *doc, vlk_buffer *out, const vlk_error *error)
{
    converted result;
    snprintf(result.text, sizeof result.text, "%s", error->code ? error->message : out->data);
    vlk_buffer_free(out);
    vlk_doc_free(doc);
    return result;
}

typedef vlk_doc *json_reader(const void *text, size_t size, const vlk_options *options,
                             vlk_error *error);

static inline converted converted_by(json_reader *read, const char *json, vlk_options options)
{
    vlk_error error;
    vlk_buffer out = {0};
    options.name = "a.json";
    vlk_doc *doc = read(json, strlen(json), &options, &error);
    if (doc)
        vlk_write(doc, &out, NULL, &error);
    return finish_conversion(doc, &out, &error);
}

static inline converted from_json(const char *json, vlk_options options)
{
    return converted_by(vlk_read_json, json, options);
}

static inline converted to_json(const char *valkor, vlk_write_options options)
{
    vlk_error error;
    vlk_buffer out = {0};
    vlk_doc *doc = vlk_read(valkor, strlen(valkor), &(vlk_options){.name = "a.vlk"}, &error);
    if (doc)
        vlk_write_json(vlk_root(doc), &out, &options, &error);
    return finish_conversion(doc, &out, &error);
}

static inline void expect_text(converted result, const char *text)
{
    cr_expect_str_eq(result.text, text, "got:\n%s\nnot:\n%s", result.text, text);
}

static inline void expect_error(converted result, const char *place, const char *words)
{
    cr_expect(strncmp(result.text, place, strlen(place)) == 0 && strstr(result.text, words),
              "got %s, not %s ... %s", result.text, place, words);
}

#endif
