/* From bytes in memory, a file or a stream to a document. */
#include "read/read.h"

#include "base/memory.h"
#include "binary/binary.h"
#include "os/os.h"
#include "read/parser.h"
#include "token/diagnose.h"
#include "tree/path.h"

static const vlk_options default_options;

/* The kind of the first TrueValue, or VLK_KIND_FORMLESS if there is none. */
static vlk__kind first_scalar_kind(const vlk_doc *doc, uint32_t id)
{
    vlk__kind kind = vlk__parsed_kind(doc, id);
    if (vlk__is_scalar(kind))
        return kind;
    kind = VLK_KIND_FORMLESS;
    for (uint32_t i = 0; kind == VLK_KIND_FORMLESS && i < vlk__parsed_count(doc, id); i++)
        kind = first_scalar_kind(doc, vlk__parsed_child(doc, id, i));
    return kind;
}

/* The first chunk has been prescanned, and holds a whole line or else all the text. */
static bool first_line_ends_in_crlf(const vlk_doc *doc)
{
    size_t word = 0;
    while (word < doc->text_size / 64 && !doc->newlines[word])
        word++;
    uint64_t newlines = doc->newlines[word];
    return newlines && (doc->text + word * 64 + vlk__lowest_bit64(newlines))[-1] == '\r';
}

/* A document that was parsed has a Value, so this stops there at the latest. */
static bool ends_in_newline(const vlk_doc *doc)
{
    size_t last = doc->text_size - 1;
    while (doc->text[last] == ' ' || doc->text[last] == '\t')
        last--;
    return vlk__was_newline(doc, last);
}

/* A document with room for a copy of the text. A small one has only one block to allocate. */
static vlk_doc *create_for_copy(size_t text_size, const vlk_options *options)
{
    size_t padded_size = text_size + 2 * (size_t)VLK_PADDING;
    size_t words = (size_t)vlk__plausible_words(text_size);
    bool is_small = words <= VLK_FIRST_WORDS;
    size_t spare = is_small ? words * sizeof(uint32_t) + 8 + padded_size : 0;
    vlk_doc *doc = vlk__doc_create(options, NULL, text_size, spare);
    if (!doc)
        return NULL;
    char *end = (char *)doc + doc->block_size;
    /* The fast path guesses better in text that is aligned to eight bytes. */
    char *padded = is_small ? end - padded_size - (uintptr_t)(end - padded_size) % 8
                            : vlk__allocate(&doc->allocator, padded_size);
    if (!padded) {
        vlk_doc_free(doc);
        return NULL;
    }
    doc->text = padded + VLK_PADDING;
    if (is_small) {
        doc->words = (void *)(end - spare);
        doc->word_capacity = words;
        doc->words_in_block = true;
    } else {
        doc->text_capacity = padded_size;
    }
    return doc;
}

/* `block` is the document's from now on, with the text after its padding. */
static vlk_doc *create_around(vlk_buffer block, const char *path, const vlk_options *options)
{
    vlk_doc *doc = vlk__doc_create(options, path, block.size - VLK_PADDING, 0);
    if (!doc) {
        vlk_buffer_free(&block);
        return NULL;
    }
    doc->text = block.data + VLK_PADDING;
    doc->text_capacity = block.capacity;
    return doc;
}

/* `doc` has the text or room for it, or is NULL for want of memory. It is freed on failure. */
static vlk_doc *parse_into(vlk_doc *doc, vlk_text text, const vlk_options *options,
                           vlk__listener listener, const vlk__tuning *tuning)
{
    vlk__parser p;
    vlk__zero_few(&p.recovery, sizeof p.recovery);
    p.recovery.listener = listener;
    p.recovery.bad_bytes.allocator = options->allocator;
    p.stopped = false;
    if (!doc) {
        vlk__stop_for_memory(&p);
        return NULL;
    }
    doc->text_size = (uint32_t)text.size;
    vlk__zero_few(doc->text - VLK_PADDING, VLK_PADDING);
    vlk__zero_few(doc->text + text.size, VLK_PADDING);
    doc->has_bom = vlk__bom_size(text) > 0;

    p.doc = doc;
    p.text = doc->text;
    p.words = doc->words;
    p.roomy_until = doc->words ? doc->word_capacity - VLK_ITEM_WORDS : 0;
    p.used = p.depth = p.deepest = p.indent = p.indent_bits = 0;
    p.ids = p.id_first = p.id_top = p.stack_ids;
    p.id_limit = p.stack_ids + VLK_STACK_IDS;
    p.newline_base = (uintptr_t)doc->newlines - (uintptr_t)doc->text / 8;
    p.expected = VLK_EXPECT_ITEM;
    p.fast_path = tuning && tuning->grammar_only ? NULL : vlk__fast_path_for(doc->scanner);
    p.max_depth = vlk__depth_limit(options->max_depth);
    bool parsed = vlk__take_first_chunk(&p, text.data, tuning ? tuning->chunk_size : VLK_CHUNK);
    doc->has_crlf = first_line_ends_in_crlf(doc);
    parsed = parsed && vlk__parse(&p);
    vlk__finish_building(&p);
    if (p.prescan.tally.faults)
        vlk_buffer_free(&p.recovery.bad_bytes);
    if (!parsed) {
        vlk_doc_free(doc);
        return NULL;
    }
    doc->root = doc->parsed_root;
    doc->has_last_newline = ends_in_newline(doc);
    if (options->style == VLK_STYLE_DEFAULT &&
        first_scalar_kind(doc, doc->parsed_root) == VLK_KIND_SINGLE_QUOTED)
        doc->style = VLK_STYLE_VARKOR;
    return doc;
}

static vlk_doc *parse_copy(vlk_text text, const vlk_options *options, vlk__listener listener,
                           const vlk__tuning *tuning)
{
    size_t limit = vlk__size_limit(options->max_size);
    if (text.size > limit) {
        vlk__fault fault = {0};
        vlk__describe_fault(&fault, "too-large", "the text has %zu bytes, and the limit is %zu",
                            text.size, limit);
        fault.code = VLK_ERROR_TOO_LARGE;
        listener.handler(listener.context, &fault);
        return NULL;
    }
    vlk_doc *doc = create_for_copy(text.size, options);
    if (doc && tuning)
        doc->scanner = tuning->scanner;
    return parse_into(doc, text, options, listener, tuning);
}

vlk_doc *vlk__read_recovering(vlk_text text, const vlk_options *options, vlk__fault_handler handler,
                              void *context, const vlk__tuning *tuning)
{
    return parse_copy(text.data ? text : VLK_LITERAL(""), options ? options : &default_options,
                      (vlk__listener){handler, context, false}, tuning);
}

/* ---- Reading that stops at the first fault ---- */

typedef struct first_fault {
    vlk_error *error;
    const char *name;
} first_fault;

static bool keep_first_fault(void *context, const vlk__fault *fault)
{
    const first_fault *first = context;
    return vlk__fail_with_fault(first->error, first->name, fault);
}

/* The first Pair, in reading order, whose key an earlier one has; or 0. */
static uint32_t first_duplicate(const vlk_doc *doc, uint32_t id)
{
    vlk__kind kind = vlk__parsed_kind(doc, id);
    for (uint32_t i = 0; kind >= VLK_KIND_VALUES && i < vlk__parsed_count(doc, id); i++) {
        uint32_t child = vlk__parsed_child(doc, id, i);
        if (kind == VLK_KIND_PAIRS &&
            vlk__parsed_find(doc, id, vlk__parsed_key(doc, child)) != child)
            return child;
        if ((child = first_duplicate(doc, child)) != 0)
            return child;
    }
    return 0;
}

static vlk_doc *accept_doc(vlk_doc *doc, const vlk_options *options, vlk_error *error)
{
    if (!doc)
        return NULL;
    vlk_value twice = {doc,
                       options->refuse_duplicates ? first_duplicate(doc, doc->parsed_root) : 0};
    if (!twice.ref) {
        vlk__succeed(error);
        return doc;
    }
    vlk_position first = vlk_locate_key(vlk_find_text(vlk_parent(twice), vlk_name(twice)));
    vlk__fault fault = {.position = vlk_locate_key(twice)};
    vlk__describe_fault(&fault, "duplicate-key", "found key :%s: again; the first is at %lu:%lu",
                        vlk__snippet(vlk_name(twice)).string, (unsigned long)first.line,
                        (unsigned long)first.column);
    vlk__hint(&fault, "remove or rename one of them");
    fault.code = VLK_ERROR_DUPLICATE_KEY;
    vlk__fail_with_fault(error, doc->name, &fault);
    vlk_doc_free(doc);
    return NULL;
}

vlk_doc *vlk_read(const void *text, size_t size, const vlk_options *options, vlk_error *error)
{
    options = options ? options : &default_options;
    if (!text && size > 0) {
        vlk__fail(error, VLK_ERROR_ARGUMENT, options->name, "the text is NULL");
        return NULL;
    }
    first_fault first = {error, options->name};
    vlk__listener listener = {keep_first_fault, &first, true};
    vlk_text input = text ? (vlk_text){text, size} : VLK_LITERAL("");
    if (vlk__is_binary(input))
        return vlk__read_binary(input, (vlk_buffer){0}, NULL, options, error);
    return accept_doc(parse_copy(input, options, listener, NULL), options, error);
}

/* One of `path` and `stream` is NULL. */
static vlk_doc *read_input(const char *path, FILE *stream, bool only_regular,
                           const vlk_options *options, vlk_error *error)
{
    options = options ? options : &default_options;
    first_fault first = {error, options->name ? options->name : path};
    if (!path && !stream) {
        vlk__fail(error, VLK_ERROR_ARGUMENT, first.name, "the file to read is NULL");
        return NULL;
    }
    vlk__input_options input = {first.name, vlk__size_limit(options->max_size), VLK_PADDING};
    vlk_buffer block = {.allocator = options->allocator};
    bool is_read = false;
    if (only_regular)
        is_read = vlk__os_read_regular_file(path, &input, &block, error);
    else
        is_read = path ? vlk__os_read_file(path, &input, &block, error)
                       : vlk__os_read_stream(stream, &input, &block, error);
    if (!is_read)
        return NULL;
    vlk_text text = {block.data + VLK_PADDING, block.size - VLK_PADDING};
    if (vlk__is_binary(text))
        return vlk__read_binary(text, block, path, options, error);
    vlk__listener listener = {keep_first_fault, &first, true};
    return accept_doc(
        parse_into(create_around(block, path, options), text, options, listener, NULL), options,
        error);
}

vlk_doc *vlk_read_file(const char *path, const vlk_options *options, vlk_error *error)
{
    return read_input(path, NULL, false, options, error);
}

vlk_doc *vlk__read_regular_file(const char *path, const vlk_options *options, vlk_error *error)
{
    return read_input(path, NULL, true, options, error);
}

vlk_doc *vlk_read_stream(FILE *stream, const vlk_options *options, vlk_error *error)
{
    return read_input(NULL, stream, false, options, error);
}
