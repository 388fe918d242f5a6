/* The parser's shortcuts differ with the processor. What it makes of a text must not. */
#include "number/number.h"
#include "properties/oracles.h"
#include "read/read.h"
#include "tree/parsed.h"

static bool keep_fault(void *context, const vlk__fault *fault)
{
    char line[sizeof *fault];
    snprintf(line, sizeof line, "%zu: %s; %s\n", fault->position.offset, fault->reason,
             fault->hint);
    append(context, vlk__text(line));
    return true;
}

typedef union any_number {
    double wide;
    float single;
    int64_t integer;
} any_number;

static vlk_code read_text(vlk_text text, vlk_type type, any_number *out)
{
    if (type == VLK_INT64)
        return vlk__read_int64(text, &out->integer);
    return type == VLK_FLOAT ? vlk__read_float(text, &out->single)
                             : vlk__read_double(text, &out->wide);
}

/* Whatever the parser has worked out ahead, a number is what its text says, bit for bit. */
static void require_read_as_its_text(vlk_value scalar)
{
    static const vlk_type types[] = {VLK_DOUBLE, VLK_FLOAT, VLK_INT64};
    for (size_t i = 0; i < VLK_COUNT_OF(types); i++) {
        any_number expected = {.integer = 0};
        any_number read = {.integer = 0};
        REQUIRE(vlk_get(scalar, types[i], &read) ==
                read_text(vlk_get_text(scalar), types[i], &expected));
        REQUIRE(read.integer == expected.integer);
    }
}

static void require_read_as_its_elements(vlk_value array)
{
    double wides[8];
    float singles[8];
    size_t count = vlk_size(array);
    if (count > VLK_COUNT_OF(wides) || vlk_get_array(array, VLK_FLOAT, singles, count) != VLK_OK)
        return;
    REQUIRE(vlk_get_array(array, VLK_DOUBLE, wides, count) == VLK_OK);
    for (size_t i = 0; i < count; i++) {
        any_number wide = {.integer = 0};
        any_number single = {.integer = 0};
        REQUIRE(read_text(vlk_get_text(vlk_at(array, i)), VLK_DOUBLE, &wide) == VLK_OK);
        REQUIRE(read_text(vlk_get_text(vlk_at(array, i)), VLK_FLOAT, &single) == VLK_OK);
        REQUIRE(wide.integer == (any_number){.wide = wides[i]}.integer);
        any_number read = {.integer = 0};
        read.single = singles[i];
        REQUIRE(single.integer == read.integer);
    }
}

static void require_alike(vlk_value value, vlk_value expected)
{
    REQUIRE(vlk_form_of(value) == vlk_form_of(expected));
    REQUIRE(vlk_locate(value).offset == vlk_locate(expected).offset);
    REQUIRE(vlk__text_equal(vlk_name(value), vlk_name(expected)));
    if (vlk_form_of(value) == VLK_TRUE_VALUE) {
        vlk_text text = vlk_get_text(value);
        REQUIRE(vlk__text_equal(text, vlk_get_text(expected)) && text.data[text.size] == '\0');
        REQUIRE(vlk_is_quoted(value) == vlk_is_quoted(expected));
        require_read_as_its_text(value);
        return;
    }
    REQUIRE(value.doc->words[value.ref] == expected.doc->words[expected.ref]);
    REQUIRE(vlk_size(value) == vlk_size(expected));
    require_read_as_its_elements(value);
    for (size_t i = 0; i < vlk_size(value); i++)
        require_alike(vlk_at(value, i), vlk_at(expected, i));
}

void check_vectors(vlk_text input)
{
    exhibit("read", input);
    size_t last = 0;
    while (vlk__scanner_at(last + 1))
        last++;
    vlk_buffer expected_faults = {0};
    vlk_doc *expected =
        vlk__read_recovering(input, NULL, keep_fault, &expected_faults, vlk__scanner_at(last));
    for (size_t rank = 0; rank < last; rank++) {
        exhibit("scanner", vlk__text(vlk__scanner_at(rank)->name));
        vlk_buffer faults = {0};
        vlk_doc *doc =
            vlk__read_recovering(input, NULL, keep_fault, &faults, vlk__scanner_at(rank));
        REQUIRE((doc != NULL) == (expected != NULL));
        REQUIRE(vlk__text_equal(buffer_text(&faults), buffer_text(&expected_faults)));
        if (doc && faults.size == 0) {
            require_alike(vlk_root(doc), vlk_root(expected));
            vlk_buffer saved = {0};
            REQUIRE(vlk_write(doc, &saved, NULL, NULL));
            REQUIRE(vlk__text_equal(buffer_text(&saved), input));
            vlk_buffer_free(&saved);
        }
        vlk_buffer_free(&faults);
        vlk_doc_free(doc);
    }
    vlk_buffer_free(&expected_faults);
    vlk_doc_free(expected);
}
