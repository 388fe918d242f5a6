/* What must hold for the merge of any three valid texts. The fuzzer shares this. */
#ifndef VLK_TESTS_MERGE_INVARIANTS_H
#define VLK_TESTS_MERGE_INVARIANTS_H

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <valkor/merge.h>

static inline vlk_text buffer_text(const vlk_buffer *buffer)
{
    return (vlk_text){buffer->data ? buffer->data : "", buffer->size};
}

static inline void append_text(vlk_buffer *buffer, vlk_text text)
{
    if (!vlk__buffer_append(buffer, text.data, text.size))
        abort();
}

/* Settles each conflict for theirs if its bit of `picks`, counted round and round, is set. */
static inline vlk_buffer pick_sides(vlk_text marked, uint64_t picks)
{
    vlk_buffer out = {0};
    bool keeps = true;
    bool in_conflict = false;
    while (marked.size > 0) {
        const char *lf = memchr(marked.data, '\n', marked.size);
        vlk_text line = {marked.data, lf ? (size_t)(lf - marked.data) + 1 : marked.size};
        marked = (vlk_text){marked.data + line.size, marked.size - line.size};
        if (vlk__text_starts(line, "<<<<<<< ours")) {
            in_conflict = true;
            keeps = !(picks & 1);
            picks = picks >> 1 | picks << 63;
        } else if (in_conflict && vlk__text_starts(line, "=======")) {
            keeps = !keeps;
        } else if (in_conflict && vlk__text_starts(line, ">>>>>>> theirs")) {
            in_conflict = false;
            keeps = true;
        } else if (keeps) {
            append_text(&out, line);
        }
    }
    return out;
}

static inline bool is_valid_text(vlk_text text)
{
    vlk_doc *doc = vlk_read(text.data, text.size, NULL, NULL);
    bool is_valid = doc != NULL;
    vlk_doc_free(doc);
    return is_valid;
}

static inline bool text_holds(vlk_text text, vlk_text part)
{
    for (size_t at = 0; at + part.size <= text.size; at++)
        if (text.data[at] == part.data[0] && memcmp(text.data + at, part.data, part.size) == 0)
            return true;
    return false;
}

/* Every TrueValue and comment of one line that the base does not have is in the result. */
static inline bool keeps_what_is_new(vlk_text base, vlk_text side, vlk_text merged)
{
    vlk_tokenizer tokenizer = vlk_tokenize(side.data, side.size);
    for (vlk_token token; vlk_next_token(&tokenizer, &token, NULL);)
        if ((token.kind == VLK_TOKEN_TRUE_VALUE || token.kind == VLK_TOKEN_COMMENT) &&
            !vlk__text_has(token.text, '\n') && !text_holds(base, token.text) &&
            !text_holds(merged, token.text))
            return false;
    return true;
}

static inline const char *check_marked(vlk_text marked)
{
    static const uint64_t picks[] = {0, UINT64_MAX, 0x5555555555555555U, 0x9E3779B97F4A7C16U};
    bool is_valid = true;
    for (size_t i = 0; is_valid && i < sizeof picks / sizeof *picks; i++) {
        vlk_buffer picked = pick_sides(marked, picks[i]);
        is_valid = is_valid_text(buffer_text(&picked));
        vlk_buffer_free(&picked);
    }
    if (!is_valid)
        return "picking either side of each conflict gives a valid file";
    return is_valid_text(marked) ? "a file with conflicts is invalid" : NULL;
}

/* The number of changes, and SIZE_MAX if they and vlk_equal disagree. */
static inline size_t count_changes(vlk_text before, vlk_text after, bool exact)
{
    vlk_doc *a = vlk_read(before.data, before.size, NULL, NULL);
    vlk_doc *b = vlk_read(after.data, after.size, NULL, NULL);
    size_t count = 0;
    bool is_equal = vlk_equal(vlk_root(a), vlk_root(b));
    if (!vlk_diff(vlk_root(a), vlk_root(b), &(vlk_diff_options){.exact = exact}, &count, NULL) ||
        (count == 0 && !is_equal) || (count > 0 && is_equal && !exact))
        count = SIZE_MAX;
    vlk_doc_free(a);
    vlk_doc_free(b);
    return count;
}

static inline const char *check_one_sided(vlk_text base, vlk_text side, vlk_buffer *out)
{
    vlk_log log = {0};
    if (count_changes(base, side, false) == SIZE_MAX || count_changes(base, side, true) == SIZE_MAX)
        return "the diff agrees with vlk_equal";
    if (!vlk_merge(base, side, base, out, NULL, &log, NULL) ||
        !vlk__text_equal(buffer_text(out), side))
        return "if they changed nothing, ours stays byte for byte";
    if (!vlk_merge(base, side, side, out, NULL, &log, NULL) ||
        !vlk__text_equal(buffer_text(out), side))
        return "if both made the same changes, ours stays byte for byte";
    vlk_buffer relaid = {0};
    append_text(&relaid, base);
    append_text(&relaid, vlk__text("\n"));
    bool is_clean = vlk_merge(base, buffer_text(&relaid), side, out, NULL, &log, NULL);
    vlk_buffer_free(&relaid);
    if (!is_clean || count_changes(buffer_text(out), side, true) != 0)
        return "if we changed only the layout, the result says exactly what theirs says";
    return NULL;
}

/* Returns the rule that is broken, or NULL. `out` is left with the last text that was merged. */
static inline const char *check_merge(vlk_text base, vlk_text ours, vlk_text theirs,
                                      vlk_buffer *out)
{
    const char *broken = base.size > 0 ? check_one_sided(base, theirs, out) : NULL;
    if (broken)
        return broken;
    vlk_log log = {0};
    vlk_error error;
    bool is_clean = vlk_merge(base, ours, theirs, out, NULL, &log, &error);
    if (error.code != (log.count > 0 ? VLK_ERROR_CONFLICT : VLK_OK) || is_clean != (log.count == 0))
        return "a merge is clean, or logs its conflicts";
    /* With escapes, one text has many spellings. */
    bool has_escapes =
        vlk__text_has(base, '\\') || vlk__text_has(ours, '\\') || vlk__text_has(theirs, '\\');
    if (!has_escapes && !(keeps_what_is_new(base, ours, buffer_text(out)) &&
                          keeps_what_is_new(base, theirs, buffer_text(out))))
        return "what either side wrote is in the result";
    if (is_clean)
        return is_valid_text(buffer_text(out)) ? NULL : "a clean merge is valid";
    return check_marked(buffer_text(out));
}

#endif
