/* Reading, exploring, editing, laying out, errors and files. */
#include "transcript.h"

#include "support/random.h"

#include <inttypes.h>
#include <stdlib.h>

static void record_layouts(const vlk_doc *doc)
{
    record_doc(doc, NULL);
    record_doc(doc, &(vlk_write_options){.format = true});
    record_doc(doc, &(vlk_write_options){.eol = VLK_EOL_CRLF, .indent = 4, .width = 60});
    record_doc(doc, &(vlk_write_options){.style = VLK_STYLE_VARKOR});
}

static void record_values(vlk_value value)
{
    char path[256];
    vlk_position position = vlk_locate(value);
    REQUIRE(vlk_path(value, path, sizeof path) < sizeof path);
    record("%s %" PRIu32 ":%" PRIu32 " %s", path, position.line, position.column,
           vlk_get_text(value).data);
    for (size_t i = 0; i < vlk_size(value); i++)
        record_values(vlk_at(value, i));
}

static void try_reading(const char *path)
{
    vlk_doc *doc = doc_in(path);
    vlk_buffer original = bytes_in(path);
    vlk_buffer written = {0};
    REQUIRE(vlk_write(doc, &written, NULL, NULL) && same_bytes(&written, &original));
    record_values(vlk_root(doc));
    record_layouts(doc);
    vlk_buffer_free(&written);
    free(original.data);
    vlk_doc_free(doc);
}

static void try_exploring(void)
{
    vlk_doc *doc = doc_of("{:Größe: [1.5, -2, 3e2]\r\n :名前: \"港\\u00e9\" :Big: 4294967296}");
    vlk_log log = recording_log();
    vlk_explorer root = vlk_explore(doc, &log);
    float size[3];
    uint32_t narrow = 0;
    REQUIRE(vlk_ex_array(vlk_ex_key(root, "Größe"), VLK_FLOAT, size, 3));
    REQUIRE(size[0] == 1.5F && size[1] == -2.0F && size[2] == 300.0F);
    REQUIRE(strcmp(vlk_ex_string(vlk_ex_key(root, "名前"), ""), "港é") == 0);
    REQUIRE(vlk_ex_int(vlk_ex_key(root, "Big"), 0) == INT64_C(1) << 32);
    REQUIRE(!vlk_ex_get(vlk_ex_key(root, "Big"), VLK_UINT32, &narrow));
    REQUIRE(vlk_ex_int(vlk_ex_path(root, "Größe[7]"), 5) == 5);
    REQUIRE(!vlk_ex_valid(vlk_ex_key(root, "größe")));
    vlk_ex_report(root, "%zu and %lld", (size_t)3, -5000000000LL);
    REQUIRE(log.count == 4);
    vlk_doc_free(doc);
}

static void try_editing(void)
{
    vlk_doc *doc = doc_in("samples/level.vlk");
    vlk_value root = vlk_root(doc);
    vlk_value many = vlk_pair(root, "Many");
    char key[32];
    for (int i = 0; i < 300; i++) {
        (void)snprintf(key, sizeof key, "Schlüssel %d", i * 7919);
        REQUIRE(vlk_set_int(vlk_pair(many, key), -i));
    }
    for (int i = 0; i < 300; i += 2) {
        (void)snprintf(key, sizeof key, "Schlüssel %d", i * 7919);
        REQUIRE(vlk_remove_key(many, key));
    }
    REQUIRE(vlk_size(many) == 150);
    REQUIRE(vlk_set_string(vlk_find(root, "Name"), "tab\t \"quote\" \x1A 😀"));
    REQUIRE(vlk_set_comment(many, VLK_COMMENT_ABOVE, "one\ntwo"));
    REQUIRE(vlk_copy(vlk_pair(root, "Mist"), vlk_find(root, "Fog")));
    REQUIRE(vlk_move(vlk_find(root, "Spawn"), root, 0, "Start"));
    REQUIRE(vlk_shape(vlk_pair(root, "Grid"), 2, (size_t[]){2, 3}));
    record_layouts(doc);
    REQUIRE(!vlk_valid(vlk_push(root)));
    record("%s", vlk_doc_error(doc)->message);
    vlk_doc_free(doc);
}

static void try_limits(void)
{
    static char text[2 * (VLK_DEFAULT_MAX_DEPTH + 1)];
    static char memory[1 << 18];
    memset(text, '[', sizeof text / 2);
    memset(text + sizeof text / 2, ']', sizeof text / 2);
    vlk_options options = {.allocator = vlk_fixed_allocator(memory + 1, sizeof memory - 1)};
    vlk_error error;
    REQUIRE(!vlk_read(text, sizeof text, &options, &error) && error.code == VLK_ERROR_TOO_DEEP);
    record("%s", error.message);
    vlk_doc *doc = vlk_read(text + 1, sizeof text - 2, &options, NULL);
    vlk_doc *copy = vlk_doc_new(NULL);
    REQUIRE(doc && vlk_copy(vlk_root(copy), vlk_root(doc)));
    REQUIRE(vlk_equal(vlk_root(copy), vlk_root(doc)));
    record_doc(copy, &(vlk_write_options){.indent = 1});
    vlk_doc_free(copy);
    vlk_doc_free(doc);
}

/* Bytes above 127 are among the damage, since `char` is signed on some platforms only. */
static void try_damaged_text(const char *path)
{
    static const char damage[] = "{}[]:,\"'\\/*\r\n\t 0-.e\x1A\x7F\x80\xC3\xE2\xFF";
    test_random random = {1};
    vlk_buffer text = bytes_in(path);
    vlk_log log = recording_log();
    for (int round = 0; round < 500; round++) {
        size_t at = random_below(&random, text.size);
        char original = text.data[at];
        text.data[at] = damage[random_below(&random, sizeof damage)];
        size_t size = random_chance(&random, 20) ? at + 1 : text.size;
        vlk_doc *doc = NULL;
        char excerpt[1024];
        if (!vlk_check(text.data, size, NULL, &log, &doc)) {
            vlk_excerpt(text.data, size, at, excerpt, sizeof excerpt);
            record("%s", excerpt);
        }
        vlk_doc_free(doc);
        text.data[at] = original;
    }
    REQUIRE(log.count > 100);
    free(text.data);
}

static void try_files(void)
{
    const char *path = "gespeichert-ü-保存-😀.vlk";
    vlk_error error;
    vlk_doc *first = doc_of("{\r\n  :A: 1\r\n}\r\n");
    REQUIRE(vlk_write_file(first, path, NULL, NULL));
    vlk_doc *mine = doc_in(path);
    vlk_doc *theirs = doc_in(path);
    REQUIRE(vlk_set_int(vlk_pair(vlk_root(theirs), "B"), 2));
    vlk_write_options careful = {.refuse_changed = true};
    REQUIRE(vlk_write_file(theirs, path, &careful, NULL));
    REQUIRE(!vlk_write_file(mine, path, &careful, &error) && error.code == VLK_ERROR_CHANGED);
    record("%s", error.message);
    REQUIRE(!vlk_write_file(mine, "read-only.vlk", NULL, &error) && error.code == VLK_ERROR_IO);
    record("%s", error.message);
    REQUIRE(!vlk_write_file(mine, "samples", NULL, &error) && error.code == VLK_ERROR_IO);
    record("%s", error.message);
    /* These two messages are in the system's own words. */
    REQUIRE(!vlk_read_file("absent.vlk", NULL, &error) && error.code == VLK_ERROR_IO);
    REQUIRE(!vlk_write_file(mine, "absent/a.vlk", NULL, &error) && error.code == VLK_ERROR_IO);
    vlk_doc_free(theirs);
    vlk_doc_free(mine);
    vlk_doc_free(first);
}

int main(void)
{
    static const char *const inputs[] = {"samples/level.vlk", "samples/dialogue.vlk",
                                         "golden/standard.vlk", "golden/varkor.vlk"};
    transcript_open("api.txt");
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        try_reading(inputs[i]);
        try_damaged_text(inputs[i]);
    }
    try_exploring();
    try_editing();
    try_limits();
    try_files();
    try_numbers();
    try_formats();
    try_binding();
    transcript_close();
    return EXIT_SUCCESS;
}
