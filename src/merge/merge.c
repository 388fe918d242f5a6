/* vlk_merge: reading the three texts, and checking the result. */
#include "base/memory.h"
#include "base/message.h"
#include "merge/merger.h"
#include "token/tokenizer.h"

enum {
    USUAL_MARKER_SIZE = 7,
    VERSION_NAME_ROOM = 256,
    MOST_MOVE_TRIALS = 4
};

typedef struct merge_inputs {
    vlk_doc *docs[VLK_VERSIONS];
    vlk__digest_tree trees[VLK_VERSIONS];
} merge_inputs;

static bool is_blank_text(vlk_text text)
{
    size_t at = vlk__bom_size(text);
    while (at < text.size && vlk__is_space(text.data[at]))
        at++;
    return at == text.size;
}

/* Messages name the version at fault, as in "level.vlk (theirs)". */
static bool read_merge_version(vlk__merger *m, merge_inputs *inputs, int version,
                               vlk_options options, vlk_error *error)
{
    static const char *const labels[] = {"ours", "theirs", "base"};
    vlk_text text = m->texts[version];
    if (version == VLK_ANCESTOR && is_blank_text(text))
        return true;
    char name[VERSION_NAME_ROOM];
    size_t size = vlk__escape(name, sizeof name - sizeof " (theirs)", vlk__text(m->name), true);
    (void)snprintf(name + size, sizeof name - size, size > 0 ? " (%s)" : "%s", labels[version]);
    options.name = name;
    vlk_doc *doc = inputs->docs[version] = vlk_read(text.data, text.size, &options, error);
    if (!doc)
        return false;
    if (!doc->text)
        return vlk__fail(error, VLK_ERROR_ENCODING, name, "only text can be merged");
    m->roots[version] = vlk__digest_value(&inputs->trees[version], &m->c, vlk_root(doc));
    return m->roots[version].digest || vlk__fail_memory(error, m->name);
}

/* Sets `all` if both sides are laid out this way. Returns false when memory runs out. */
static bool check_formatted(const vlk__merger *m, const merge_inputs *inputs,
                            vlk_write_options layout, bool *all)
{
    vlk_buffer text = {0};
    vlk_error error = {0};
    *all = true;
    for (int side = 0; *all && side < 2; side++) {
        /* Formatting can make a deeply nested text hundreds of times as long. */
        layout.max_size = m->texts[side].size;
        *all = vlk_write(inputs->docs[side], &text, &layout, &error) &&
               vlk__text_equal((vlk_text){text.data, text.size}, m->texts[side]);
    }
    vlk_buffer_free(&text);
    return error.code != VLK_ERROR_MEMORY;
}

/* Nothing is called a clean merge that cannot be read. Formatted files stay formatted, which can
 * take an array from one line to many. */
static bool finish_clean_merge(const vlk__merger *m, const merge_inputs *inputs,
                               const vlk_merge_options *options, vlk_error *error)
{
    vlk_write_options layout = options->layout ? *options->layout : (vlk_write_options){0};
    layout.format = true;
    layout.encoding = VLK_ENCODING_TEXT;
    layout.max_depth = options->read.max_depth;
    layout.max_size = options->read.max_size;
    bool formats = false;
    bool has_memory = check_formatted(m, inputs, layout, &formats);
    if (has_memory && !formats && !layout.pack) {
        layout.pack = true;
        has_memory = check_formatted(m, inputs, layout, &formats);
    }
    if (!has_memory)
        return vlk__fail_memory(error, m->name);
    vlk_doc *merged = vlk_read(m->out.text->data, m->out.text->size, &options->read, error);
    bool done = merged && (!formats || vlk_write(merged, m->out.text, &layout, error));
    vlk_doc_free(merged);
    return done;
}

/* Whether edits can follow a moved Value shows only in writing the result. So it is first written
 * without logging, and again with fewer following, until all that were to follow have done so. */
static void try_moves(vlk__merger *m)
{
    vlk_log silent = {0};
    for (int attempt = 1; m->moves.edited_count > 0 && !m->c.scratch.failed && !m->out.failure;
         attempt++) {
        vlk__merger trial = *m;
        trial.log = &silent;
        vlk__merge_documents(&trial);
        m->c = trial.c;
        m->out.failure = trial.out.failure;
        m->out.text->size = 0;
        if (!vlk__stop_unwritten_edits(&m->moves, attempt == MOST_MOVE_TRIALS))
            return;
    }
}

static bool merge_versions(vlk__merger *m, merge_inputs *inputs, const vlk_merge_options *options,
                           vlk_error *error)
{
    for (int version = 0; version < VLK_VERSIONS; version++)
        if (!read_merge_version(m, inputs, version, options->read, error))
            return false;
    vlk_text theirs = m->texts[VLK_THEIRS];
    if (vlk__text_equal(m->texts[VLK_OURS], m->texts[VLK_ANCESTOR]))
        return vlk__buffer_append(m->out.text, theirs.data, theirs.size)
                   ? vlk__succeed(error)
                   : vlk__fail_memory(error, m->name);
    bool ours_has_lines = vlk__text_has(m->texts[VLK_OURS], '\n');
    m->out.crlf = inputs->docs[ours_has_lines ? VLK_OURS : VLK_THEIRS]->has_crlf;
    m->out.body_start = vlk__bom_size(m->texts[VLK_OURS]);
    vlk__find_moves_across(&m->c, m->roots, &m->moves);
    try_moves(m);
    if (!m->c.scratch.failed)
        vlk__merge_documents(m);
    if (m->out.failure == VLK_ERROR_TOO_LARGE)
        return vlk__fail(error, VLK_ERROR_TOO_LARGE, m->name,
                         "the merged text would pass the limit of %zu bytes", m->out.max_size);
    if (m->out.failure || m->c.scratch.failed)
        return vlk__fail_memory(error, m->name);
    if (m->conflicts == 0)
        return finish_clean_merge(m, inputs, options, error);
    char reason[VLK_REASON_SIZE];
    (void)snprintf(reason, sizeof reason, "found %zu conflict%s", m->conflicts,
                   m->conflicts == 1 ? "" : "s");
    return vlk__fail_with(error, &(vlk_finding){.code = VLK_ERROR_CONFLICT,
                                                .file = m->name,
                                                .position = m->first_conflict,
                                                .reason = reason});
}

bool vlk_merge(vlk_text base, vlk_text ours, vlk_text theirs, vlk_buffer *out,
               const vlk_merge_options *options, vlk_log *log, vlk_error *error)
{
    const vlk_merge_options defaults = {0};
    options = options ? options : &defaults;
    const vlk_options *read = &options->read;
    if (!out || (!base.data && base.size > 0))
        return vlk__fail(error, VLK_ERROR_ARGUMENT, read->name, "the base or the output is NULL");
    /* The result is put together apart, as `out` may hold one of the texts. */
    vlk_buffer merged = {.allocator = out->data ? out->allocator : read->allocator};
    vlk__merger m = {
        .c = vlk__start_comparison(&read->allocator, VLK_EQUAL_EXACT),
        .out = {.text = &merged,
                .max_size = vlk__size_limit(read->max_size),
                .marker_size = options->marker_size ? options->marker_size : USUAL_MARKER_SIZE},
        .texts = {[VLK_OURS] = ours, [VLK_THEIRS] = theirs, [VLK_ANCESTOR] = base},
        .conflict_style = options->conflicts,
        .log = log,
        .name = read->name,
        .conflict = {.line = 1, .column = 1}};
    m.c.id_key = options->id_key;
    m.c.id_keys = options->id_keys;
    merge_inputs inputs = {0};
    vlk_error outcome;
    bool is_clean = merge_versions(&m, &inputs, options, &outcome);
    vlk__scratch_rewind(&m.c.scratch, NULL);
    for (int version = 0; version < VLK_VERSIONS; version++) {
        vlk_buffer_free(&inputs.trees[version].digests);
        vlk_doc_free(inputs.docs[version]);
    }
    vlk_buffer_free(out);
    if (is_clean || outcome.code == VLK_ERROR_CONFLICT)
        *out = merged;
    else
        vlk_buffer_free(&merged);
    if (error)
        *error = outcome;
    return is_clean;
}
