/* .vlkb, JSON and schemas. */
#include "transcript.h"

#include <stdlib.h>
#include <valkor/json.h>
#include <valkor/schema.h>

static const vlk_write_options as_binary = {.encoding = VLK_ENCODING_BINARY};

static void try_golden(const char *text_path, const char *binary_path)
{
    vlk_buffer text = bytes_in(text_path);
    vlk_buffer binary = bytes_in(binary_path);
    vlk_buffer written = {0};
    vlk_doc *from_text = doc_in(text_path);
    vlk_doc *loaded = doc_in(binary_path);
    vlk_doc *opened = vlk_open(binary.data, binary.size, VLK_VERIFIED, NULL, NULL);
    REQUIRE(vlk_write(from_text, &written, &as_binary, NULL) && same_bytes(&written, &binary));
    REQUIRE(vlk_write(loaded, &written, NULL, NULL) && same_bytes(&written, &text));
    REQUIRE(opened && vlk_equal(vlk_root(opened), vlk_root(from_text)));
    vlk_doc_free(opened);

    for (size_t size = 8; size < binary.size; size += 7) {
        vlk_error error;
        REQUIRE(!vlk_read(binary.data, size, NULL, &error));
        record("%s", error.message);
        binary.data[size] ^= 0x10;
        REQUIRE(!vlk_read(binary.data, binary.size, NULL, &error));
        record("%s", error.message);
        binary.data[size] ^= 0x10;
    }
    vlk_doc_free(loaded);
    vlk_doc_free(from_text);
    vlk_buffer_free(&written);
    free(binary.data);
    free(text.data);
}

static void try_packed_array(const char *path, vlk_type type, const void *numbers, size_t count,
                             size_t size)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    REQUIRE(vlk_set_array(vlk_root(doc), type, numbers, count));
    REQUIRE(vlk_write_file(doc, path, NULL, NULL));
    vlk_doc_free(doc);

    doc = doc_in(path);
    char back[1024];
    REQUIRE(vlk_get_array(vlk_root(doc), type, back, count) == VLK_OK);
    REQUIRE(memcmp(back, numbers, size) == 0);
    vlk_type packed_type = VLK_BOOL;
    size_t packed_count = 0;
    const void *packed = vlk_get_packed(vlk_root(doc), &packed_type, &packed_count);
    REQUIRE(!packed || packed_type != type || memcmp(packed, numbers, size) == 0);
    record_doc(doc, NULL);
    vlk_doc_free(doc);
}

static void try_packed_arrays(void)
{
    enum {
        COUNT = 64
    };
    int16_t shorts[COUNT];
    int64_t longs[COUNT];
    float floats[COUNT];
    double doubles[COUNT];
    for (int i = 0; i < COUNT; i++) {
        shorts[i] = (int16_t)(i * 499 - 9000);
        longs[i] = shorts[i] * INT64_C(1000000007);
        floats[i] = (float)shorts[i] / 7;
        doubles[i] = (double)shorts[i] / 7;
    }
    try_packed_array("shorts.vlkb", VLK_INT16, shorts, COUNT, sizeof shorts);
    try_packed_array("longs.vlkb", VLK_INT64, longs, COUNT, sizeof longs);
    try_packed_array("floats.vlkb", VLK_FLOAT, floats, COUNT, sizeof floats);
    try_packed_array("doubles.vlkb", VLK_DOUBLE, doubles, COUNT, sizeof doubles);
}

static void try_json(void)
{
    static const char json[] =
        "{\"é\": [1.50, -2e400, null, true], \"b\": \"\\ud83d\\ude00\\u001a\"}";
    vlk_error error;
    for (size_t size = 0; size < sizeof json - 1; size++) {
        REQUIRE(!vlk_read_json(json, size, NULL, &error));
        record("%s", error.message);
    }
    vlk_doc *doc = vlk_read_json(json, sizeof json - 1, NULL, NULL);
    vlk_buffer written = {0};
    REQUIRE(doc && vlk_write_json(vlk_root(doc), &written, NULL, NULL));
    record("%s", written.data);
    record_doc(doc, NULL);
    vlk_buffer_free(&written);
    vlk_doc_free(doc);
}

static void try_schema(void)
{
    vlk_log log = recording_log();
    vlk_doc *level = doc_in("samples/level.vlk");
    vlk_value root = vlk_root(level);
    vlk_doc *inferred = vlk_schema_infer(&root, 1, NULL, NULL);
    REQUIRE(inferred != NULL);
    record_doc(inferred, NULL);
    vlk_schema *schema = vlk_schema_compile(inferred, NULL, &log);
    REQUIRE(schema && vlk_validate(root, schema, NULL, &log));
    REQUIRE(vlk_set_string(vlk_find(root, "Gravity"), "down"));
    REQUIRE(vlk_rename(vlk_find(root, "Spawn"), "Spwan"));
    REQUIRE(!vlk_validate(root, schema, NULL, &log));
    vlk_schema_free(schema);
    vlk_doc_free(inferred);
    vlk_doc_free(level);
}

void try_formats(void)
{
    try_golden("golden/standard.vlk", "golden/standard.vlkb");
    try_golden("golden/varkor.vlk", "golden/varkor.vlkb");
    try_packed_arrays();
    try_json();
    try_schema();
}
