/* The parser's fast path differs with the processor, and a long text is taken in chunks. What it
 * makes of a text must be what the grammar alone makes of it in one go. */
#include "number/number.h"
#include "properties/oracles.h"
#include "read/read.h"
#include "tree/parsed.h"

static bool keep_fault(void *context, const vlk__fault *fault)
{
    char line[sizeof *fault];
    snprintf(line, sizeof line, "%zu %u:%u: %s; %s\n", fault->position.offset,
             (unsigned)fault->position.line, (unsigned)fault->position.column, fault->reason,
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
    any_number expected = {.wide = -7};
    vlk_log log = {0};
    any_number explored = {.wide = vlk_ex_double(vlk_explore_value(scalar, &log), expected.wide)};
    REQUIRE(log.count == (read_text(vlk_get_text(scalar), VLK_DOUBLE, &expected) != VLK_OK));
    REQUIRE(explored.integer == expected.integer);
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

typedef vlk__span span_of_node(const vlk_doc *doc, uint32_t id);

static void require_same_span(span_of_node *span_of, vlk_value value, vlk_value expected)
{
    vlk__span span = span_of(value.doc, (uint32_t)value.ref);
    vlk__span wanted = span_of(expected.doc, (uint32_t)expected.ref);
    REQUIRE(span.start == wanted.start && span.end == wanted.end);
}

static void require_alike(vlk_value value, vlk_value expected)
{
    REQUIRE(vlk_form_of(value) == vlk_form_of(expected));
    REQUIRE(vlk_locate(value).offset == vlk_locate(expected).offset);
    vlk_text key = vlk_name(value);
    REQUIRE(vlk__text_equal(key, vlk_name(expected)) && key.data[key.size] == '\0');
    require_same_span(vlk__value_span, value, expected);
    if (expected.doc->words[expected.ref] & VLK_HEAD_KEYED)
        require_same_span(vlk__key_span, value, expected);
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

typedef struct reading {
    vlk_doc *doc;
    vlk_buffer faults;
} reading;

static reading read_tuned(vlk_text input, vlk__tuning tuning)
{
    reading read = {0};
    exhibit("scanner", vlk__text(tuning.scanner->name));
    read.doc = vlk__read_recovering(input, NULL, keep_fault, &read.faults, &tuning);
    return read;
}

static void free_reading(reading read)
{
    vlk_buffer_free(&read.faults);
    vlk_doc_free(read.doc);
}

/* Frees `read`. */
static void require_same_reading(vlk_text input, reading read, reading expected)
{
    REQUIRE((read.doc != NULL) == (expected.doc != NULL));
    REQUIRE(vlk__text_equal(buffer_text(&read.faults), buffer_text(&expected.faults)));
    if (read.doc && read.faults.size == 0) {
        require_alike(vlk_root(read.doc), vlk_root(expected.doc));
        vlk_buffer saved = {0};
        REQUIRE(vlk_write(read.doc, &saved, NULL, NULL));
        REQUIRE(vlk__text_equal(buffer_text(&saved), input));
        vlk_buffer_free(&saved);
    }
    free_reading(read);
}

void check_vectors(vlk_text input)
{
    exhibit("read", input);
    size_t last = 0;
    while (vlk__scanner_at(last + 1))
        last++;
    reading expected = read_tuned(input, (vlk__tuning){vlk__scanner_at(last), SIZE_MAX, true});
    for (size_t rank = 0; rank <= last; rank++)
        require_same_reading(
            input, read_tuned(input, (vlk__tuning){vlk__scanner_at(rank), SIZE_MAX, false}),
            expected);
    free_reading(expected);
}

void check_chunks(vlk_text input)
{
    /* Aims at the end of the chunk, or at that of what was prescanned, which may split a character.
     */
    static const size_t targets[] = {VLK_MARK_SPACING - VLK_PADDING - 64, VLK_MARK_SPACING};
    size_t choice = 0;
    for (size_t i = 0; i < input.size; i++)
        choice = choice * 31 + (uint8_t)input.data[i];
    size_t within = choice / 8 % (input.size + 1) % (VLK_MARK_SPACING / 2);
    vlk_buffer moved = {0};
    while (moved.size + within < targets[choice % 8 == 0])
        append(&moved, vlk__text(moved.size % 100 ? " " : "\n"));
    append(&moved, input);
    while (moved.size <= VLK_MARK_SPACING)
        append(&moved, VLK_LITERAL(" "));

    vlk_text text = buffer_text(&moved);
    exhibit("read", text);
    reading expected = read_tuned(text, (vlk__tuning){vlk__best_scanner(), SIZE_MAX, true});
    for (size_t rank = 0; vlk__scanner_at(rank); rank++)
        require_same_reading(
            text, read_tuned(text, (vlk__tuning){vlk__scanner_at(rank), VLK_MARK_SPACING, false}),
            expected);
    free_reading(expected);
    vlk_buffer_free(&moved);
}
