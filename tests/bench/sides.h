/* What each library is asked to do. Each has a file of its own, NAME_side, in its own language. */
#ifndef VLK_BENCH_SIDES_H
#define VLK_BENCH_SIDES_H

#include <valkor/valkor.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Every input is followed by this many NUL bytes, so that simdjson need not copy it. */
#define INPUT_PADDING 64

/* What a load saw, in reading order. */
typedef struct checksum {
    size_t count;  /* of Values */
    double sum;    /* of all numbers; between the others, or gcc updates those as one slow vector */
    size_t length; /* of all keys and strings */
} checksum;

/* C values to build a document from: a flat list in which a container's items follow it. */
typedef enum datum_kind {
    DATUM_NULL,
    DATUM_BOOL,
    DATUM_INT,
    DATUM_DOUBLE,
    DATUM_STRING,
    DATUM_INTS,
    DATUM_DOUBLES,
    DATUM_ARRAY,
    DATUM_PAIRS
} datum_kind;

typedef struct datum {
    datum_kind kind;
    uint32_t count; /* of items, numbers or bytes */
    vlk_text key;
    union {
        int64_t integer; /* a bool too */
        double real;
        const char *string;
        const int64_t *integers;
        const double *reals;
    } as;
} datum;

/* Says why on stderr, and exits. Everything here ends this way when it fails. */
void give_up(const char *who, const char *why);

void valkor_parse(vlk_text text);
checksum valkor_load(vlk_text text);
checksum valkor_load_json(vlk_text text);
checksum valkor_load_vectors(vlk_text text);
checksum valkor_load_varkor(vlk_text text);
/* For text and .vlkb alike. `in_place` is for .vlkb, and `whole_arrays` reads each short array of
 * numbers with one call. */
checksum valkor_load_as(vlk_text file, bool in_place, bool whole_arrays);
size_t valkor_peak_memory(vlk_text text);
vlk_doc *valkor_read(vlk_text text);
/* The caller frees the buffers. */
vlk_buffer valkor_save(const vlk_doc *doc);
vlk_buffer valkor_build_and_save(const datum *data, bool whole_arrays);
/* `keys` holds `count` strings, `stride` bytes apart, all of which must be found in the root. */
void valkor_look_up(const vlk_doc *doc, const char *keys, size_t stride, size_t count);

const char *simdjson_version(void);
const char *simdjson_kernel(void);
void simdjson_parse(vlk_text text);
checksum simdjson_load(vlk_text text);
/* `out` has room for the text. Returns the size of what it holds then. */
size_t simdjson_minify(vlk_text text, char *out);
/* Gives up the memory of the parser that simdjson_parse and simdjson_load reuse. */
void simdjson_forget(void);

const char *yyjson_version_text(void);
void yyjson_parse(vlk_text text);
checksum yyjson_load(vlk_text text);

void rapidjson_parse(vlk_text text);
checksum rapidjson_load(vlk_text text);

/* The caller frees the data. */
vlk_text msgpack_of_doc(const vlk_doc *doc);
checksum msgpack_load(vlk_text data);

void cjson_parse(vlk_text text);
checksum cjson_load(vlk_text text);

#ifdef __cplusplus
}
#endif

#endif
