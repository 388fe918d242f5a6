/* list FILE: prints every Value of a file, as the Explorer gives it. It first checks that the list
 * is the same however the library holds the document: as it was read, edited, or as a .vlkb. */
#define _XOPEN_SOURCE 700 /* for open_memstream */

#include "require.h"

#include <inttypes.h>
#include <valkor/valkor.h>

static bool same_text(vlk_text a, vlk_text b)
{
    return a.size == b.size && memcmp(a.data, b.data, a.size + 1) == 0;
}

static uint64_t bits_of(double number)
{
    uint64_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void print_text(FILE *out, vlk_text text)
{
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        fprintf(out, byte < ' ' || byte == '\\' ? "\\x%02X" : "%c", byte);
    }
}

/* Here and below, a name in brackets is the library's function, and not the header's macro. */
static void list_scalar(FILE *out, vlk_explorer e)
{
    REQUIRE(same_text(vlk_ex_text(e), (vlk_ex_text)(e)));
    const char *quote = vlk_ex_quoted(e) ? "\"" : "";
    fputs(quote, out);
    print_text(out, vlk_ex_text(e));
    fputs(quote, out);

    double number = -1;
    double called = -1;
    vlk_code code = vlk_get(vlk_ex_value(e), VLK_DOUBLE, &number);
    REQUIRE(code == (vlk_get)(vlk_ex_value(e), VLK_DOUBLE, &called));
    REQUIRE(bits_of(number) == bits_of(called));
    REQUIRE(bits_of(vlk_ex_double(e, -1)) == bits_of(number));
    if (code == VLK_OK)
        fprintf(out, "=%a", number);

    int64_t integer = 0;
    if (vlk_get(vlk_ex_value(e), VLK_INT64, &integer) == VLK_OK)
        fprintf(out, "=%" PRId64, integer);
    size_t size = 0;
    if (vlk_get_blob(vlk_ex_value(e), NULL, 0, &size) == VLK_OK)
        fprintf(out, "=%zu bytes", size);
}

static void list(FILE *out, vlk_explorer e, bool is_root)
{
    vlk_form form = vlk_ex_form(e);
    REQUIRE(form == (vlk_ex_form)(e) && vlk_ex_quoted(e) == (vlk_ex_quoted)(e));
    REQUIRE(same_text(vlk_ex_name(e), (vlk_ex_name)(e)));
    REQUIRE(vlk_same(vlk_ex_value(e), (vlk_ex_value)(e)));
    if (form == VLK_TRUE_VALUE) {
        list_scalar(out, e);
        return;
    }
    size_t size = vlk_ex_size(e);
    REQUIRE(size == (vlk_ex_size)(e) && !vlk_ex_valid(vlk_ex_at(e, size)));
    fputs(form == VLK_VALUE_ARRAY ? "[" : "{", out);
    for (size_t i = 0; i < size; i++) {
        vlk_explorer child = vlk_ex_at(e, i);
        REQUIRE(vlk_same(vlk_ex_value(child), vlk_at(vlk_ex_value(e), i)));
        if (form == VLK_PAIR_ARRAY) {
            vlk_value first = vlk_find_text(vlk_ex_value(e), vlk_ex_name(child));
            REQUIRE(vlk_valid(first) && vlk_index(first) <= i);
            REQUIRE(same_text(vlk_name(first), vlk_ex_name(child)));
            fputs(is_root ? "\n" : " ", out);
            print_text(out, vlk_ex_name(child));
            fputs(":", out);
        } else if (i > 0) {
            fputs(" ", out);
        }
        list(out, child, false);
    }
    fputs(form == VLK_VALUE_ARRAY ? "]" : "}", out);
}

/* The caller frees the result. */
static char *list_of(vlk_explorer root)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    REQUIRE(out);
    list(out, root, true);
    REQUIRE(fclose(out) == 0);
    return text;
}

static void require_list(vlk_explorer root, const char *expected)
{
    char *found = list_of(root);
    REQUIRE(strcmp(found, expected) == 0);
    free(found);
}

/* Adds a child to each container, down to this depth, and takes it away again. */
static void edit_and_undo(vlk_value value, size_t depth)
{
    if (depth == 0 || vlk_size(value) == 0)
        return;
    const char *key = vlk_form_of(value) == VLK_PAIR_ARRAY ? "a new key" : NULL;
    REQUIRE(vlk_remove(vlk_insert(value, 0, key)));
    for (size_t i = 0; i < vlk_size(value); i++)
        edit_and_undo(vlk_at(value, i), depth - 1);
}

static void require_list_through_edits(vlk_doc *doc, vlk_log *log, const char *expected)
{
    vlk_explorer before = vlk_explore(doc, log);
    require_list(before, expected);
    for (size_t depth = 1; depth < 100; depth *= 50) {
        edit_and_undo(vlk_root(doc), depth);
        require_list(before, expected);
        require_list(vlk_explore(doc, log), expected);
    }
    vlk_doc_free(doc);
}

static void require_list_in_place(const vlk_buffer *bytes, vlk_log *log, const char *expected)
{
    const vlk_trust trusts[] = {VLK_VERIFIED, VLK_TRUSTED};
    for (size_t i = 0; i < 2; i++) {
        vlk_doc *doc = vlk_open(bytes->data, bytes->size, trusts[i], NULL, NULL);
        REQUIRE(doc);
        require_list(vlk_explore(doc, log), expected);
        vlk_doc_free(doc);
    }
}

static vlk_buffer bytes_in(const char *path)
{
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    vlk_buffer bytes = {.size = (size_t)ftell(file)};
    bytes.data = malloc(bytes.size);
    REQUIRE(bytes.data && fseek(file, 0, SEEK_SET) == 0);
    REQUIRE(fread(bytes.data, 1, bytes.size, file) == bytes.size && fclose(file) == 0);
    return bytes;
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 2);
    vlk_error error;
    vlk_doc *doc = vlk_read_file(argv[1], NULL, &error);
    if (!doc) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    vlk_log log = {0};
    char *expected = list_of(vlk_explore(doc, &log));

    vlk_buffer stored = bytes_in(argv[1]);
    vlk_buffer written = {0};
    if (strstr(argv[1], ".vlkb")) {
        require_list_in_place(&stored, &log, expected);
    } else {
        REQUIRE(vlk_write(doc, &written, NULL, NULL) && written.size == stored.size);
        REQUIRE(memcmp(written.data, stored.data, stored.size) == 0);
    }

    REQUIRE(vlk_write(doc, &written, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    require_list_in_place(&written, &log, expected);
    require_list_through_edits(vlk_read(written.data, written.size, NULL, NULL), &log, expected);
    require_list_through_edits(doc, &log, expected);

    puts(expected);
    free(expected);
    free(stored.data);
    vlk_buffer_free(&written);
    return 0;
}
