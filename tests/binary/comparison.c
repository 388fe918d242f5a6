/* Comparing a Value from a .vlkb file with the one that it was written from. */
#include "comparison.h"

#include "base/text.h"
#include "binary/checksum.h"
#include "tree/image_format.h"
#include "tree/typed.h"

#include <math.h>
#include <stdlib.h>

/* A NaN that was stored by another writer may have any bits. */
static bool same_numbers(vlk_type type, const char *a, const char *b, size_t count)
{
    size_t size = vlk__type_size(type);
    for (size_t i = 0; i < count; i++, a += size, b += size) {
        if (type == VLK_FLOAT && isnan(*(const float *)a) && isnan(*(const float *)b))
            continue;
        if (type == VLK_DOUBLE && isnan(*(const double *)a) && isnan(*(const double *)b))
            continue;
        if (memcmp(a, b, size) != 0)
            return false;
    }
    return true;
}

static bool read_alike(vlk_value a, vlk_value b)
{
    size_t count = vlk_size(a);
    char *from_a = calloc(count + 1, 8);
    char *from_b = calloc(count + 1, 8);
    bool alike = from_a && from_b;
    for (vlk_type type = VLK_BOOL; alike && type <= VLK_DOUBLE; type++) {
        memset(from_a, 0, 8 * (count + 1));
        memset(from_b, 0, 8 * (count + 1));
        alike = vlk_get(a, type, from_a) == vlk_get(b, type, from_b) &&
                vlk_get_array(a, type, from_a, count) == vlk_get_array(b, type, from_b, count) &&
                same_numbers(type, from_a, from_b, count + 1);
    }
    free(from_a);
    free(from_b);
    return alike;
}

static bool same_string(vlk_text a, vlk_text b)
{
    return vlk__text_equal(a, b) && a.data[a.size] == '\0' && b.data[b.size] == '\0';
}

static bool explore_alike(vlk_value a, vlk_value b)
{
    vlk_log logs[2] = {{0}, {0}};
    vlk_explorer x = vlk_explore_value(a, &logs[0]);
    vlk_explorer y = vlk_explore_value(b, &logs[1]);
    double numbers[2] = {vlk_ex_double(x, -7), vlk_ex_double(y, -7)};
    return same_numbers(VLK_DOUBLE, (char *)&numbers[0], (char *)&numbers[1], 1) &&
           vlk_ex_form(x) == vlk_ex_form(y) && vlk_ex_quoted(x) == vlk_ex_quoted(y) &&
           vlk_ex_size(x) == vlk_ex_size(y) && same_string(vlk_ex_name(x), vlk_ex_name(y)) &&
           same_string(vlk_ex_text(x), vlk_ex_text(y)) &&
           !vlk_ex_valid(vlk_ex_at(x, vlk_size(a))) && !vlk_ex_valid(vlk_ex_at(y, vlk_size(b))) &&
           logs[0].count == logs[1].count;
}

static const char *differ_on_top(vlk_value a, vlk_value b)
{
    /* A PairArray without Pairs is read back as {}, which has no form. */
    bool is_empty_pairs =
        vlk_size(a) == 0 && (vlk_form_of(a) == VLK_PAIR_ARRAY || vlk_form_of(b) == VLK_PAIR_ARRAY);
    if (vlk_size(a) != vlk_size(b) || !same_string(vlk_name(a), vlk_name(b)))
        return "size or key";
    if (is_empty_pairs)
        return NULL;
    if (vlk_form_of(a) != vlk_form_of(b))
        return "form";
    if (!same_string(vlk_get_text(a), vlk_get_text(b)))
        return "text";
    if (vlk_is_quoted(a) != vlk_is_quoted(b) || vlk_is_null(a) != vlk_is_null(b))
        return "quoting";
    char paths[2][200];
    if (vlk_path(a, paths[0], sizeof paths[0]) != vlk_path(b, paths[1], sizeof paths[1]) ||
        strcmp(paths[0], paths[1]) != 0)
        return "path";
    if (!explore_alike(a, b))
        return "exploring";
    return read_alike(a, b) ? NULL : "numbers";
}

static bool child_is_in_place(vlk_value parent, size_t index)
{
    vlk_value child = vlk_at(parent, index);
    return vlk_same(vlk_parent(child), parent) && vlk_index(child) == index &&
           vlk_same(vlk_ex_value(vlk_ex_at(vlk_explore_value(parent, NULL), index)), child);
}

const char *first_difference(vlk_value a, vlk_value b)
{
    const char *difference = differ_on_top(a, b);
    for (size_t i = 0; !difference && i < vlk_size(a); i++) {
        vlk_text key = vlk_name(vlk_at(a, i));
        if (!child_is_in_place(a, i) || !child_is_in_place(b, i))
            return "parent or index";
        if (vlk_index(vlk_find_text(a, key)) != vlk_index(vlk_find_text(b, key)) ||
            vlk_valid(vlk_find_text(a, key)) != vlk_valid(vlk_find_text(b, key)))
            return "lookup";
        difference = first_difference(vlk_at(a, i), vlk_at(b, i));
    }
    return difference;
}

void mend_checksum(void *file, size_t size)
{
    size_t summed = size - VLK_CHECKSUM_SIZE;
    vlk__store_le((uint8_t *)file + summed, vlk__checksum(file, summed, NULL), VLK_CHECKSUM_SIZE);
}

static const char *copy_fault(const vlk_doc *doc, const vlk_doc *copy, const vlk_buffer *binary)
{
    if (!copy)
        return "what was written cannot be read";
    if (!vlk_equal(vlk_root(doc), vlk_root(copy)))
        return "what was written is not equal";
    vlk_buffer again = {0};
    bool is_same =
        vlk_write(copy, &again, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL) &&
        again.size == binary->size && memcmp(again.data, binary->data, again.size) == 0;
    vlk_buffer_free(&again);
    return is_same ? first_difference(vlk_root(doc), vlk_root(copy)) : "one tree gave other bytes";
}

const char *binary_doc_fault(const vlk_doc *doc)
{
    vlk_buffer written[2] = {{0}, {0}};
    const char *fault = NULL;
    if (!vlk_write(doc, &written[0], &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL) ||
        !vlk_write(doc, &written[1], NULL, NULL))
        fault = "it cannot be written";
    for (size_t i = 0; !fault && i < 2; i++) {
        vlk_doc *copy = vlk_read(written[i].data, written[i].size, NULL, NULL);
        fault = copy_fault(doc, copy, &written[0]);
        vlk_doc_free(copy);
    }
    vlk_buffer_free(&written[0]);
    vlk_buffer_free(&written[1]);
    return fault;
}
