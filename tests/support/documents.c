#include "support/documents.h"

#include <stdarg.h>

vlk_doc *doc;
test_heap heap;
vlk_error error;

static vlk_doc *other_doc;
static vlk_buffer output;
static test_text sketch, noted;

static vlk_doc *read_or_stop(const char *text, size_t size, const vlk_options *options)
{
    vlk_error fault;
    vlk_doc *read = vlk_read(text, size, options, &fault);
    cr_assert(read, "%s in:\n%.2000s", fault.message, text);
    return read;
}

vlk_value load(const char *text)
{
    vlk_options options = {.allocator = heap_allocator(&heap), .name = "f.vlk"};
    vlk_doc_free(doc);
    doc = NULL;
    doc = read_or_stop(text, strlen(text), &options);
    return vlk_root(doc);
}

vlk_value start(vlk_style style)
{
    vlk_doc_free(doc);
    doc = vlk_doc_new(
        &(vlk_options){.allocator = heap_allocator(&heap), .name = "f.vlk", .style = style});
    cr_assert(doc);
    return vlk_root(doc);
}

vlk_value other(const char *text)
{
    vlk_doc_free(other_doc);
    other_doc = NULL;
    other_doc = read_or_stop(text, strlen(text), NULL);
    return vlk_root(other_doc);
}

void drop_documents(void)
{
    vlk_doc_free(doc);
    vlk_doc_free(other_doc);
    vlk_buffer_free(&output);
    free(sketch.data);
    free(noted.data);
    if (heap.live > 0)
        abort();
}

vlk_value at(const char *path)
{
    vlk_value value = vlk_find_path(vlk_root(doc), path);
    cr_assert(vlk_valid(value), "nothing is at %s", path);
    return value;
}

const char *written(const vlk_write_options *options)
{
    cr_assert(vlk_write(doc, &output, options, &error), "%s", error.message);
    cr_expect(strlen(output.data) == output.size);
    vlk_doc *again = read_or_stop(output.data, output.size, NULL);
    /* The Varkor style respells bools and some numbers. */
    if (!options || options->style != VLK_STYLE_VARKOR)
        cr_expect(vlk_equal(vlk_root(doc), vlk_root(again)), "reads differently:\n%.2000s",
                  output.data);
    vlk_doc_free(again);
    return output.data;
}

static void sketch_value(vlk_value value)
{
    vlk_form form = vlk_form_of(value);
    if (form == VLK_TRUE_VALUE) {
        const char *quote = vlk_is_quoted(value) ? "\"" : "";
        append(&sketch, "%s%s%s", quote, vlk_get_text(value).data, quote);
        return;
    }
    append(&sketch, form == VLK_VALUE_ARRAY ? "[" : "{");
    for (size_t i = 0; i < vlk_size(value); i++) {
        vlk_value child = vlk_at(value, i);
        cr_expect(vlk_index(child) == i && vlk_same(vlk_parent(child), value));
        append(&sketch, "%s%s%s", i > 0 ? "," : "", vlk_name(child).data,
               form == VLK_PAIR_ARRAY ? ":" : "");
        sketch_value(child);
    }
    append(&sketch, form == VLK_VALUE_ARRAY ? "]" : "}");
}

const char *outline(vlk_value value)
{
    sketch.size = 0;
    sketch_value(value);
    return vlk_valid(value) ? sketch.data : "invalid";
}

const char *comment_at(vlk_value value, vlk_comment_place place)
{
    static char text[256];
    size_t size = vlk_get_comment(value, place, text, sizeof text);
    cr_expect(size == strlen(text));
    return text;
}

const char *path_of(vlk_value value)
{
    static char text[256];
    size_t size = vlk_path(value, text, sizeof text);
    cr_expect(size == strlen(text));
    return text;
}

void expect_text_at(int line, const char *found, const char *expected)
{
    cr_expect(strcmp(found, expected) == 0, "line %d expected <<%.2000s>>\nbut found <<%.2000s>>",
              line, expected, found);
}

void note_text(void)
{
    noted.size = 0;
    append(&noted, "%s", written(NULL));
}

void expect_failure_at(int line, bool succeeded, vlk_code code)
{
    const vlk_error *failure = vlk_doc_error(doc);
    cr_expect(!succeeded && failure && failure->code == code, "line %d: %s", line,
              failure ? failure->message : "no failure was remembered");
    cr_expect(!vlk_write(doc, &output, NULL, &error) && error.code == code, "line %d", line);
    vlk_error refusal = error;
    vlk_doc_clear_error(doc);
    expect_text_at(line, written(NULL), noted.data);
    error = refusal;
}

static char *extend(test_text *text, size_t size)
{
    if (!text->data || text->size + size >= text->capacity) {
        text->capacity = 2 * (text->size + size) + 64;
        char *data = realloc(text->data, text->capacity);
        if (!data)
            abort();
        text->data = data;
    }
    text->size += size;
    text->data[text->size] = '\0';
    return text->data + text->size - size;
}

void append(test_text *text, const char *format, ...)
{
    /* Under UBSan, gcc warns of a NULL format unless this rules it out. */
    if (!format)
        abort();
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    va_start(arguments, format);
    vsnprintf(extend(text, size), size + 1, format, arguments);
    va_end(arguments);
}

void repeat(test_text *text, const char *piece, size_t count)
{
    size_t size = strlen(piece);
    char *out = extend(text, size * count);
    for (size_t i = 0; i < size * count; i++)
        out[i] = piece[i % size];
}
