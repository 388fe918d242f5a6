/* Telling from its text whether a file is packed, so that a save can lay new Values out alike. */
#include "write/writer.h"

enum {
    /* How many neighbours on each side have a say in the layout of a new Value. */
    NEIGHBOURS_ASKED = 8,
    /* A line that is longer than this counts as unbroken without a look at the rest. */
    LONGEST_LINE_SEARCHED = 4096
};

/* What the layout of one parsed container shows. */
typedef enum packing_sign {
    SIGN_NONE,
    SIGN_FILLED, /* the `width` option alone can also do that */
    SIGN_PACKED,
    SIGN_UNPACKED,
    SIGN_COUNT
} packing_sign;

static VLK_NOINLINE bool is_kept_by_comment(const vlk_doc *doc, uint32_t node, vlk__location at)
{
    vlk_text rest = vlk__trivia_at(doc, node, VLK_COMMENT_ABOVE, at).first;
    for (vlk__comment next; (next = vlk__next_comment(&rest)).comment.size > 0;)
        if (vlk__is_keep_comment(next.comment))
            return true;
    return false;
}

static bool can_show_sign(const vlk_doc *doc, uint32_t node, vlk__location at)
{
    return !vlk__is_scalar(vlk__parsed_kind(doc, node)) && vlk__parsed_count(doc, node) > 0 &&
           !is_kept_by_comment(doc, node, at);
}

/* A container that the default layout would have broken up, on one line. */
static bool is_packed_line(const vlk_doc *doc, uint32_t node)
{
    vlk__span span = vlk__value_span(doc, node);
    if (span.end - span.start > LONGEST_LINE_SEARCHED)
        span.end = span.start + LONGEST_LINE_SEARCHED;
    return vlk__head_byte(doc->words[node]) > VLK_ONE_LINE_WEIGHT &&
           !(doc->words[node] & VLK_HEAD_TRIVIA) && !vlk__has_line_break(doc, span.start, span.end);
}

static VLK_NOINLINE packing_sign sign_of(vlk__writer *w, uint32_t node)
{
    const vlk_doc *doc = w->doc;
    if (is_packed_line(doc, node))
        return SIGN_PACKED;
    if (vlk__was_on_one_line(doc, node))
        return SIGN_NONE;
    if (vlk__parsed_kind(doc, node) == VLK_KIND_VALUES && vlk__parsed_count(doc, node) > 2 &&
        vlk__is_number_or_word(w, vlk__parsed_child(doc, node, 0)) &&
        vlk__is_number_or_word(w, vlk__parsed_child(doc, node, 1)))
        return vlk__started_row(doc, node, 1) ? SIGN_UNPACKED : SIGN_FILLED;
    return vlk__would_have_fitted(w, node) ? SIGN_UNPACKED : SIGN_NONE;
}

static void count_signs(vlk__writer *w, uint32_t container, size_t counts[SIGN_COUNT])
{
    const vlk_doc *doc = w->doc;
    for (uint32_t i = 0; i < vlk__parsed_count(doc, container); i++) {
        uint32_t child = vlk__parsed_child(doc, container, i);
        if (!can_show_sign(doc, child, (vlk__location){container, i}))
            continue;
        packing_sign sign = sign_of(w, child);
        counts[sign]++;
        if (sign == SIGN_NONE)
            count_signs(w, child, counts);
    }
}

static bool file_looks_packed(vlk__writer *w)
{
    if (!w->packing.knows_file) {
        size_t counts[SIGN_COUNT] = {0};
        if (can_show_sign(w->doc, w->doc->parsed_root, (vlk__location){0}))
            count_signs(w, w->doc->parsed_root, counts);
        bool may_be_packed = counts[SIGN_FILLED] > 0 || w->packing.given_width > 0;
        w->packing.file_is_packed = counts[SIGN_PACKED] > counts[SIGN_UNPACKED] ||
                                    (counts[SIGN_UNPACKED] == 0 && may_be_packed);
        w->packing.knows_file = true;
    }
    return w->packing.file_is_packed;
}

bool vlk__is_packed_line(const vlk_doc *doc, uint32_t container)
{
    return container && container != doc->parsed_root && is_packed_line(doc, container);
}

static bool place_looks_packed(vlk__writer *w, vlk__location place)
{
    const vlk_doc *doc = w->doc;
    if (vlk__is_packed_line(doc, place.parent))
        return true;
    /* The nearest neighbour that shows a sign decides. An index below 0 wraps, and is passed. */
    for (uint32_t i = 0; place.parent && i <= 2 * NEIGHBOURS_ASKED; i++) {
        vlk__location at = {place.parent, i % 2 ? place.index - (i + 1) / 2 : place.index + i / 2};
        if (at.index >= vlk__parsed_count(doc, at.parent))
            continue;
        uint32_t node = vlk__parsed_child(doc, at.parent, at.index);
        packing_sign sign = can_show_sign(doc, node, at) ? sign_of(w, node) : SIGN_NONE;
        if (sign == SIGN_PACKED || sign == SIGN_UNPACKED)
            return sign == SIGN_PACKED;
    }
    return file_looks_packed(w);
}

/* New items come in runs, which all ask about one place. */
bool vlk__looks_packed(vlk__writer *w, vlk__location place)
{
    vlk__location last = w->packing.last_place;
    if (!place.parent || place.parent != last.parent || place.index != last.index) {
        w->packing.last_is_packed = vlk__need_source(w) && place_looks_packed(w, place);
        w->packing.last_place = place;
    }
    return w->packing.last_is_packed;
}
