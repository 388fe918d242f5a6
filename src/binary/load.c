/* From the bytes of a .vlkb file to a document: as a copy, in place, or to check them. */
#include "binary/binary.h"

#include "base/memory.h"
#include "base/message.h"
#include "binary/checksum.h"
#include "tree/path.h"

#include <stdarg.h>

typedef enum image_checks {
    CHECK_HEADER,
    CHECK_WHAT_IS_READ,
    CHECK_ALL
} image_checks;

typedef struct image_use {
    bool is_borrowed;
    image_checks checks;
} image_use;

enum {
    MAGIC_NAME_SIZE = 5,
    DEFAULT_BINARY_FINDINGS = 100
};

bool vlk__is_binary(vlk_text bytes)
{
    if (bytes.size == 0 || !bytes.data)
        return false;
    if (bytes.data[0] == VLK_MAGIC[0] &&
        (bytes.size < MAGIC_NAME_SIZE ? !memcmp(bytes.data, VLK_MAGIC, bytes.size)
                                      : !memcmp(bytes.data, VLK_MAGIC, MAGIC_NAME_SIZE)))
        return true;
    if (bytes.size < VLK_MAGIC_SIZE || bytes.data[VLK_MAGIC_SIZE - 1] != '\x1A')
        return false;
    int differences = 0;
    for (size_t i = 0; i < VLK_MAGIC_SIZE; i++)
        differences += bytes.data[i] != VLK_MAGIC[i];
    return differences <= 1;
}

bool vlk__refuse(vlk__refusal *refusal, vlk_code code, const char *format, ...)
{
    *refusal = (vlk__refusal){.code = code, .rule = "too-large"};
    if (code == VLK_ERROR_DAMAGED) {
        refusal->rule = "damaged";
        refusal->hint = "restore it, or convert it again from its text";
    } else if (code == VLK_ERROR_VERSION) {
        refusal->rule = "newer-version";
        refusal->hint = "update Valkor; if no newer one wrote the file, it is damaged";
    } else if (code != VLK_ERROR_TOO_LARGE) {
        refusal->rule = code == VLK_ERROR_MEMORY ? "out-of-memory" : "too-deep";
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(refusal->reason, sizeof refusal->reason, format, arguments);
    va_end(arguments);
    return false;
}

bool vlk__refuse_malformed(vlk__refusal *refusal, const char *what, size_t position)
{
    return vlk__refuse(refusal, VLK_ERROR_DAMAGED, "the .vlkb file is damaged: %s at byte %zu",
                       what, position);
}

static size_t header_word(const uint8_t *bytes, vlk__header_word word)
{
    return vlk__le_word(bytes + VLK_MAGIC_SIZE, word);
}

/* What is checked before anything is allocated, and in a trusted file too. */
static bool has_valid_start(vlk_text file, size_t max_size, vlk__refusal *refusal)
{
    const uint8_t *bytes = (const uint8_t *)file.data;
    if (!vlk__is_binary(file)) {
        vlk__refuse(refusal, VLK_ERROR_DAMAGED, "this is not a .vlkb file");
        refusal->hint = "text cannot be opened in place; read it, or convert it";
        return false;
    }
    if (file.size > max_size)
        return vlk__refuse(refusal, VLK_ERROR_TOO_LARGE,
                           "the file has %zu bytes, and the limit is %zu", file.size, max_size);
    if (file.size >= VLK_MAGIC_SIZE && memcmp(bytes, VLK_MAGIC, VLK_MAGIC_SIZE) != 0) {
        vlk__refuse_malformed(refusal, "a wrong magic number", 0);
        if (bytes[MAGIC_NAME_SIZE] == '\n' || bytes[MAGIC_NAME_SIZE + 1] == '\r')
            refusal->hint = "its line endings were converted; have it treated as binary";
        return false;
    }
    if (file.size >= VLK_MAGIC_SIZE + 4 &&
        header_word(bytes, VLK_HEADER_VERSION) > VLK_NEWEST_VERSION)
        return vlk__refuse(refusal, VLK_ERROR_VERSION,
                           "the .vlkb file has version %zu, newer than the %d that can be read",
                           header_word(bytes, VLK_HEADER_VERSION), VLK_NEWEST_VERSION);
    if (file.size < VLK_HEADER_SIZE + VLK_CHECKSUM_SIZE)
        return vlk__refuse(refusal, VLK_ERROR_DAMAGED,
                           "the .vlkb file is damaged: it is cut short after %zu bytes", file.size);
    size_t written = header_word(bytes, VLK_HEADER_FILE_SIZE);
    return written == file.size ||
           vlk__refuse(refusal, VLK_ERROR_DAMAGED,
                       "the .vlkb file is damaged: it is %s, with %zu bytes and not %zu",
                       file.size < written ? "cut short" : "too long", file.size, written);
}

/* Returns whether the header is valid. */
static bool find_sections(vlk_doc *doc, const vlk_options *options)
{
    vlk__image *image = &doc->image;
    const uint8_t *bytes = image->bytes;
    image->shape_count = header_word(bytes, VLK_HEADER_SHAPE_COUNT);
    image->shapes = header_word(bytes, VLK_HEADER_SHAPES);
    image->symbols = header_word(bytes, VLK_HEADER_SYMBOLS);
    image->spellings = header_word(bytes, VLK_HEADER_SPELLINGS);
    image->text = header_word(bytes, VLK_HEADER_TEXT);
    size_t flags = header_word(bytes, VLK_HEADER_FLAGS);
    bool is_in_order = VLK_HEADER_SIZE < image->shapes && image->shapes < image->symbols &&
                       image->symbols < image->spellings && image->spellings <= image->text &&
                       image->text < image->size - VLK_CHECKSUM_SIZE;
    image->version = (unsigned)header_word(bytes, VLK_HEADER_VERSION);
    if (image->version < VLK_FIRST_VERSION || flags > VLK_FLAG_VARKOR || !is_in_order ||
        (uint64_t)image->shape_count * VLK_SHAPE_MEMBERS + VLK_MEMBER_SIZE >
            image->symbols - image->shapes ||
        (image->spellings - image->symbols) % VLK_SPAN_SIZE != 0 ||
        (image->text - image->spellings) % VLK_SPELLING_SIZE != 0)
        return false;
    doc->root = image->root = vlk__image_ref(image->symbols - VLK_MEMBER_SIZE, VLK_HEADER_SIZE);
    doc->inline_image = vlk__is_little_endian() ? bytes : NULL;
    if (options->style == VLK_STYLE_DEFAULT && flags)
        doc->style = VLK_STYLE_VARKOR;
    return true;
}

static bool read_header(vlk_doc *doc, const vlk_options *options, vlk__refusal *refusal)
{
    return find_sections(doc, options) ||
           vlk__refuse_malformed(refusal, "a bad header", VLK_MAGIC_SIZE);
}

/* Also fills in the copy, if there is to be one. */
static bool verify_bytes(vlk_doc *doc, const uint8_t *source, uint8_t *copy, image_checks checks,
                         const vlk_options *options, vlk__refusal *refusal)
{
    size_t summed = doc->image.size - VLK_CHECKSUM_SIZE;
    if (vlk__checksum(source, summed, copy) != vlk__le64(source + summed))
        return vlk__refuse(refusal, VLK_ERROR_DAMAGED,
                           "the .vlkb file is damaged: its checksum does not match");
    if (copy)
        memcpy(copy + summed, source + summed, VLK_CHECKSUM_SIZE);
    return read_header(doc, options, refusal) &&
           vlk__verify_image(doc, options, checks == CHECK_ALL || options->refuse_duplicates,
                             refusal);
}

static vlk_doc *load_image(vlk_text file, vlk_buffer block, const char *path, image_use use,
                           const vlk_options *options, vlk__refusal *refusal)
{
    /* A copy goes at the end of the document's own block, aligned for any number in it. */
    size_t room = !use.is_borrowed && !block.data ? file.size + 64 : 0;
    vlk_doc *doc = NULL;
    if (has_valid_start(file, vlk__size_limit(options->max_size), refusal) &&
        (doc = vlk__doc_create(options, path, 0, room)) == NULL)
        vlk__refuse(refusal, VLK_ERROR_MEMORY, "out of memory");
    if (!doc) {
        vlk_buffer_free(&block);
        return NULL;
    }
    const uint8_t *bytes = (const uint8_t *)file.data;
    uint8_t *copy = NULL;
    if (room > 0) {
        copy = (uint8_t *)doc + doc->block_size - file.size;
        copy -= (uintptr_t)copy % 64;
    }
    vlk__image *image = &doc->image;
    image->bytes = copy ? copy : bytes;
    image->size = file.size;
    image->is_borrowed = use.is_borrowed;
    image->block = block.data;
    image->block_size = block.capacity;
    if (use.checks == CHECK_HEADER ? read_header(doc, options, refusal)
                                   : verify_bytes(doc, bytes, copy, use.checks, options, refusal))
        return doc;
    vlk_doc_free(doc);
    return NULL;
}

static vlk_finding finding_of_refusal(const vlk__refusal *refusal, const char *name)
{
    return (vlk_finding){.code = refusal->code,
                         .rule = refusal->rule,
                         .file = name,
                         .reason = refusal->reason,
                         .hint = refusal->hint};
}

/* ---- Duplicate keys ---- */

typedef struct duplicate_search {
    const vlk_doc *doc;
    size_t wanted; /* how many more */
    vlk_log *log;
    vlk_error *error;
    bool logs, found;
} duplicate_search;

static VLK_COLD void report_second_key(duplicate_search *search, uint64_t pair, uint64_t pairs)
{
    char path[VLK_PATH_ROOM];
    char reason[VLK_REASON_SIZE];
    (void)snprintf(reason, sizeof reason, "has Key :%s: more than once",
                   vlk__snippet(vlk__image_key(search->doc, pair)).string);
    vlk_finding finding = vlk__finding_at(vlk__handle(search->doc, pairs), true, path);
    finding.code = VLK_ERROR_DUPLICATE_KEY;
    finding.rule = "duplicate-key";
    finding.reason = reason;
    finding.hint = "lookups find only the first; remove or rename one";
    if (search->logs)
        vlk__log(search->log, &finding);
    else
        vlk__fail_with(search->error, &finding);
    search->wanted--;
    search->found = true;
}

static void search_for_duplicates(duplicate_search *search, uint64_t ref)
{
    const vlk_doc *doc = search->doc;
    if (search->wanted == 0 || vlk__is_scalar(vlk__image_kind(doc, ref)))
        return;
    bool may_repeat =
        vlk__image_kind(doc, ref) == VLK_KIND_PAIRS && vlk__image_may_repeat_keys(doc, ref);
    for (size_t i = 0; i < vlk__image_count(doc, ref) && search->wanted > 0; i++) {
        uint64_t child = vlk__image_child(doc, ref, i);
        if (may_repeat && vlk__image_find(doc, ref, vlk__image_key(doc, child)) != child)
            report_second_key(search, child, ref);
        search_for_duplicates(search, child);
    }
}

/* ---- Entry points ---- */

static vlk_doc *load_or_fail(vlk_text file, vlk_buffer block, const char *path, image_use use,
                             const vlk_options *options, vlk_error *error)
{
    vlk__refusal refusal;
    vlk_doc *doc = load_image(file, block, path, use, options, &refusal);
    if (!doc) {
        vlk_finding finding = finding_of_refusal(&refusal, options->name ? options->name : path);
        vlk__fail_with(error, &finding);
        return NULL;
    }
    duplicate_search search = {.doc = doc, .wanted = options->refuse_duplicates, .error = error};
    search_for_duplicates(&search, doc->root);
    if (search.found) {
        vlk_doc_free(doc);
        return NULL;
    }
    vlk__succeed(error);
    return doc;
}

vlk_doc *vlk__read_binary(vlk_text bytes, vlk_buffer block, const char *path,
                          const vlk_options *options, vlk_error *error)
{
    return load_or_fail(bytes, block, path, (image_use){false, CHECK_WHAT_IS_READ}, options, error);
}

vlk_doc *vlk_open(const void *bytes, size_t size, vlk_trust trust, const vlk_options *options,
                  vlk_error *error)
{
    options = options ? options : &(vlk_options){0};
    if (!bytes && size > 0) {
        vlk__fail(error, VLK_ERROR_ARGUMENT, options->name, "the bytes to open are NULL");
        return NULL;
    }
    return load_or_fail((vlk_text){bytes, size}, (vlk_buffer){0}, NULL,
                        (image_use){true, trust == VLK_TRUSTED ? CHECK_HEADER : CHECK_WHAT_IS_READ},
                        options, error);
}

bool vlk__check_binary(vlk_text bytes, const vlk_check_options *options, vlk_log *log,
                       vlk_doc **doc)
{
    vlk__refusal refusal;
    vlk_doc *read = load_image(bytes, (vlk_buffer){0}, NULL, (image_use){!doc, CHECK_ALL},
                               &options->read, &refusal);
    size_t most = options->max_findings ? options->max_findings : DEFAULT_BINARY_FINDINGS;
    duplicate_search search = {.doc = read, .wanted = most, .log = log, .logs = true};
    if (read) {
        search_for_duplicates(&search, read->root);
    } else {
        vlk_finding finding = finding_of_refusal(&refusal, options->read.name);
        vlk__log(log, &finding);
    }
    bool is_valid = read && !search.found;
    if (!doc || (search.found && options->read.refuse_duplicates)) {
        vlk_doc_free(read);
        read = NULL;
    }
    if (doc)
        *doc = read;
    return is_valid;
}
