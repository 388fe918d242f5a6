/* Valkor's part, written as a user would write it, against the public header alone. */
#include "sides.h"
#include "support/allocator.h"

#include <valkor/json.h>

static vlk_doc *read_with(vlk_text text, const vlk_options *options)
{
    vlk_error error;
    vlk_doc *doc = vlk_read(text.data, text.size, options, &error);
    if (!doc)
        give_up("Valkor", error.message);
    return doc;
}

vlk_doc *valkor_read(vlk_text text)
{
    return read_with(text, NULL);
}

void valkor_parse(vlk_text text)
{
    vlk_doc_free(valkor_read(text));
}

static void visit_items(vlk_explorer container, checksum *seen);

/* Like the peers' walks, this recurses only into containers. */
static inline __attribute__((always_inline)) void visit(vlk_explorer value, checksum *seen)
{
    seen->count++;
    if (vlk_ex_form(value) != VLK_TRUE_VALUE)
        visit_items(value, seen);
    else if (vlk_ex_quoted(value))
        seen->length += vlk_ex_text(value).size;
    else
        seen->sum += vlk_ex_double(value, 0);
}

static void visit_items(vlk_explorer container, checksum *seen)
{
    vlk_explorer item;
    if (vlk_ex_form(container) != VLK_PAIR_ARRAY) {
        vlk_cursor cursor = vlk_ex_items(container);
        while (vlk_ex_next(&cursor, &item))
            visit(item, seen);
        return;
    }
    vlk_cursor cursor = vlk_ex_items(container);
    while (vlk_ex_next(&cursor, &item)) {
        seen->length += vlk_ex_name(item).size;
        visit(item, seen);
    }
}

/* Varkor style quotes numbers too, so only trying to read one tells it from a string. */
static void visit_varkor_items(vlk_explorer container, checksum *seen)
{
    bool has_keys = vlk_ex_form(container) == VLK_PAIR_ARRAY;
    vlk_cursor cursor = vlk_ex_items(container);
    for (vlk_explorer item; vlk_ex_next(&cursor, &item);) {
        double number;
        seen->count++;
        if (has_keys)
            seen->length += vlk_ex_name(item).size;
        if (vlk_ex_form(item) != VLK_TRUE_VALUE)
            visit_varkor_items(item, seen);
        else if (vlk_get(vlk_ex_value(item), VLK_DOUBLE, &number) == VLK_OK)
            seen->sum += number;
        else
            seen->length += vlk_ex_text(item).size;
    }
}

static checksum load_with(vlk_text text, const vlk_options *options,
                          void (*walk)(vlk_explorer, checksum *))
{
    checksum seen = {.count = 1}; /* the root, which is a container in every workload */
    vlk_log log = {0};            /* bools and null are no numbers, and add nothing to the sum */
    vlk_doc *doc = read_with(text, options);
    walk(vlk_explore(doc, &log), &seen);
    vlk_doc_free(doc);
    return seen;
}

checksum valkor_load(vlk_text text)
{
    return load_with(text, NULL, visit_items);
}

checksum valkor_load_json(vlk_text text)
{
    checksum seen = {.count = 1};
    vlk_log log = {0};
    vlk_error error;
    vlk_doc *doc = vlk_read_json(text.data, text.size, NULL, &error);
    if (!doc)
        give_up("Valkor", error.message);
    visit_items(vlk_explore(doc, &log), &seen);
    vlk_doc_free(doc);
    return seen;
}

checksum valkor_load_varkor(vlk_text text)
{
    return load_with(text, NULL, visit_varkor_items);
}

/* Reads a vector as a game does, with one call. The workloads quote no numbers. */
static inline bool visit_vector(vlk_value array, size_t size, checksum *seen)
{
    double numbers[8];
    if (size > 8 || vlk_get_array(array, VLK_DOUBLE, numbers, size) != VLK_OK)
        return false;
    seen->count += size;
    for (size_t i = 0; i < size; i++)
        seen->sum += numbers[i];
    return true;
}

static void visit_by_array(vlk_explorer container, checksum *seen)
{
    bool has_keys = vlk_ex_form(container) == VLK_PAIR_ARRAY;
    vlk_cursor cursor = vlk_ex_items(container);
    seen->count += vlk_ex_size(container);
    for (vlk_explorer item; vlk_ex_next(&cursor, &item);) {
        if (has_keys)
            seen->length += vlk_ex_name(item).size;
        vlk_form form = vlk_ex_form(item);
        if (form == VLK_TRUE_VALUE && vlk_ex_quoted(item))
            seen->length += vlk_ex_text(item).size;
        else if (form == VLK_TRUE_VALUE)
            seen->sum += vlk_ex_double(item, 0);
        else if (form != VLK_VALUE_ARRAY ||
                 !visit_vector(vlk_ex_value(item), vlk_ex_size(item), seen))
            visit_by_array(item, seen);
    }
}

checksum valkor_load_as(vlk_text file, bool in_place, bool whole_arrays)
{
    void (*walk)(vlk_explorer, checksum *) = whole_arrays ? visit_by_array : visit_items;
    if (!in_place)
        return load_with(file, NULL, walk);
    checksum seen = {.count = 1};
    vlk_log log = {0};
    vlk_error error;
    vlk_doc *doc = vlk_open(file.data, file.size, VLK_VERIFIED, NULL, &error);
    if (!doc)
        give_up("Valkor", error.message);
    walk(vlk_explore(doc, &log), &seen);
    vlk_doc_free(doc);
    return seen;
}

checksum valkor_load_vectors(vlk_text text)
{
    return valkor_load_as(text, false, true);
}

size_t valkor_peak_memory(vlk_text text)
{
    test_heap heap = {0};
    load_with(text, &(vlk_options){.allocator = heap_allocator(&heap)}, visit_items);
    return heap.peak;
}

vlk_buffer valkor_save(const vlk_doc *doc)
{
    vlk_buffer text = {0};
    vlk_error error;
    if (!vlk_write(doc, &text, &(vlk_write_options){.format = true}, &error))
        give_up("Valkor", error.message);
    return text;
}

/* Returns the datum after the last one used. A failed edit makes the save fail. */
static const datum *build(vlk_value value, const datum *from, bool whole_arrays)
{
    const datum *next = from + 1;
    switch (from->kind) {
    case DATUM_NULL:
        vlk_set_null(value);
        break;
    case DATUM_BOOL:
        vlk_set_bool(value, from->as.integer != 0);
        break;
    case DATUM_INT:
        vlk_set_int(value, from->as.integer);
        break;
    case DATUM_DOUBLE:
        vlk_set_double(value, from->as.real);
        break;
    case DATUM_STRING:
        vlk_set_text(value, (vlk_text){from->as.string, from->count});
        break;
    case DATUM_INTS:
        if (whole_arrays)
            vlk_set_array(value, VLK_INT64, from->as.integers, from->count);
        else
            for (uint32_t i = 0; i < from->count; i++)
                vlk_set_int(vlk_push(value), from->as.integers[i]);
        break;
    case DATUM_DOUBLES:
        if (whole_arrays)
            vlk_set_array(value, VLK_DOUBLE, from->as.reals, from->count);
        else
            for (uint32_t i = 0; i < from->count; i++)
                vlk_set_double(vlk_push(value), from->as.reals[i]);
        break;
    case DATUM_ARRAY:
        for (uint32_t i = 0; i < from->count; i++)
            next = build(vlk_push(value), next, whole_arrays);
        break;
    case DATUM_PAIRS:
        for (uint32_t i = 0; i < from->count; i++)
            next = build(vlk_pair_text(value, next->key), next, whole_arrays);
        break;
    }
    return next;
}

vlk_buffer valkor_build_and_save(const datum *data, bool whole_arrays)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    if (!doc)
        give_up("Valkor", "out of memory");
    build(vlk_root(doc), data, whole_arrays);
    vlk_buffer text = valkor_save(doc);
    vlk_doc_free(doc);
    return text;
}

void valkor_look_up(const vlk_doc *doc, const char *keys, size_t stride, size_t count)
{
    vlk_value root = vlk_root(doc);
    for (size_t i = 0; i < count; i++)
        if (!vlk_valid(vlk_find(root, keys + i * stride)))
            give_up("Valkor", "a key was not found");
}
