/* Fast paths of format.c, for the default layout of containers with no spelling to change. Each
 * finds out once per container which tier the children are in, and copies text a block at a time,
 * as both parsed text and a pool's blocks are padded. check_format, in tests/properties, holds them
 * to the output of format.c. On the benchmark's workloads, format.c alone takes this much longer:
 *
 *   parsed containers                         1.6 to 3.3 times
 *   the same, with many comments              2.6 times
 *   containers that a program built           2.2 to 3.0 times
 *
 * The place in the output is passed along as `out`, where it can stay in a register. It is NULL
 * after a failure. */
#include "scan/runs.h"
#include "token/escape.h"
#include "token/quoting.h"
#include "unicode/invisible.h"
#include "write/writer.h"

enum {
    STRING_STEP = 2 * VLK_LANES
};

static char *uncommented_container(vlk__writer *w, char *out, uint32_t id);
static char *commented_container(vlk__writer *w, char *out, uint32_t id);

VLK_INLINE char *reserve_output(vlk__writer *w, char *out, size_t size)
{
    if (VLK_LIKELY(w->limit - out >= (ptrdiff_t)size))
        return out;
    w->at = out;
    return vlk__grow_output(w, size) ? w->at : NULL;
}

static VLK_NOINLINE char *write_generally(vlk__writer *w, char *out, uint64_t ref,
                                          void (*write)(vlk__writer *, uint64_t))
{
    w->at = out;
    write(w, ref);
    return w->failed ? NULL : w->at;
}

/* Goes from after a container's last item to where its closer belongs. */
VLK_INLINE char *end_lines(vlk__writer *w, char *out, bool is_array)
{
    size_t margin = w->margin.size -= w->margin.step;
    out = reserve_output(w, out - (is_array && !w->last_comma), margin);
    return out ? vlk__break_line(out, w->crlf, margin, ' ') : NULL;
}

/* ---- Parsed containers ---- */

/* In ASCII, each closer is two after its opener. */
VLK_INLINE char closer_for(char opener)
{
    return (char)(opener + 2);
}

/* A container that goes on one line has no comments, and loses its blank lines. */
VLK_INLINE char *parsed_container(vlk__writer *w, char *out, uint32_t head, uint32_t id)
{
    bool has_trivia = head & VLK_HEAD_TRIVIA && vlk__head_byte(head) > VLK_ONE_LINE_WEIGHT;
    return VLK_UNLIKELY(has_trivia) ? commented_container(w, out, id)
                                    : uncommented_container(w, out, id);
}

VLK_INLINE char *parsed_value(vlk__writer *w, char *out, const uint32_t *words, const char *text,
                              uint32_t id)
{
    uint32_t head = words[id];
    vlk__kind kind = head & VLK_HEAD_KIND;
    if (!vlk__is_scalar(kind))
        return parsed_container(w, out, head, id);
    if (VLK_UNLIKELY(head & VLK_HEAD_COPIED))
        return write_generally(w, out, id, vlk__write_scalar);
    size_t size = vlk__in_place_size(head);
    const char *start = text + vlk__in_place_offset(words + id);
    if (VLK_UNLIKELY(!(out = reserve_output(w, out, size))))
        return NULL;
    if (kind == VLK_KIND_BARE)
        return vlk__copy_padded(out, start, size);
    out = vlk__copy_padded(out, start - 1, size + 1);
    *out = start[-1];
    return out + 1;
}

VLK_INLINE char *parsed_key(vlk__writer *w, char *out, const uint32_t *node, const char *text,
                            uint32_t id)
{
    if (VLK_UNLIKELY(*node & VLK_HEAD_KEY_COPIED)) {
        out = write_generally(w, out, id, vlk__write_key);
    } else if ((out = reserve_output(w, out, node[VLK_WORD_KEY_SIZE])) != NULL) {
        out = vlk__copy_padded(out, text + node[VLK_WORD_KEY] - 1,
                               (size_t)node[VLK_WORD_KEY_SIZE] + 1);
        *out++ = ':';
    }
    if (out)
        *out++ = ' ';
    return out;
}

VLK_INLINE char *parsed_one_line(vlk__writer *w, char *out, uint32_t id, size_t count)
{
    const vlk_doc *doc = w->doc;
    const uint32_t *words = doc->words;
    const char *text = doc->text;
    for (size_t i = 0; i < count; i++) {
        if (!(out = parsed_value(w, out, words, text, vlk__parsed_child(doc, id, i))))
            return NULL;
        out[0] = ',';
        out[1] = ' ';
        out += 2;
    }
    return out - 2;
}

VLK_INLINE char *parsed_lines(vlk__writer *w, char *out, uint32_t id, size_t count, bool is_array)
{
    const vlk_doc *doc = w->doc;
    const uint32_t *words = doc->words;
    const char *text = doc->text;
    size_t margin = w->margin.size += w->margin.step;
    for (size_t i = 0; i < count; i++) {
        uint32_t child = vlk__parsed_child(doc, id, i);
        if (!(out = reserve_output(w, out, margin)))
            return NULL;
        out = vlk__break_line(out, w->crlf, margin, ' ');
        if (!is_array && !(out = parsed_key(w, out, words + child, text, child)))
            return NULL;
        if (!(out = parsed_value(w, out, words, text, child)))
            return NULL;
        *out = ',';
        out += is_array;
    }
    return end_lines(w, out, is_array);
}

static char *uncommented_container(vlk__writer *w, char *out, uint32_t id)
{
    const uint32_t *node = w->doc->words + id;
    if (VLK_UNLIKELY(w->depth == w->max_depth)) {
        vlk__write_too_deep(w, id);
        return NULL;
    }
    if (VLK_UNLIKELY(!(out = reserve_output(w, out, 0))))
        return NULL;
    char opener = w->doc->text[node[VLK_WORD_OFFSET]];
    size_t count = node[VLK_WORD_COUNT];
    *out++ = opener;
    w->depth++;
    if (count > 0 && vlk__head_byte(*node) <= VLK_ONE_LINE_WEIGHT)
        out = parsed_one_line(w, out, id, count);
    else if (count > 0)
        out = parsed_lines(w, out, id, count, opener == '[');
    w->depth--;
    if (VLK_UNLIKELY(!out || !(out = reserve_output(w, out, 0))))
        return NULL;
    *out = closer_for(opener);
    return out + 1;
}

/* ---- Parsed containers with trivia ---- */

/* Writes the trivia between the item before `index` and the one at it, which may be one past the
 * last, and starts that one's line. `from` is where the gap starts. */
static VLK_NOINLINE char *commented_gap(vlk__writer *w, char *out, uint32_t id, uint32_t index,
                                        uint32_t *from)
{
    const vlk_doc *doc = w->doc;
    uint32_t child = index < vlk__parsed_count(doc, id) ? vlk__parsed_child(doc, id, index) : 0;
    vlk__span value = vlk__value_span(doc, child ? child : id);
    vlk__span gap = {*from, child ? value.start : value.end - 1};
    bool is_simple = true;
    if (child && doc->words[child] & VLK_HEAD_KEYED) {
        vlk__span key = vlk__key_span(doc, child);
        gap.end = key.start;
        is_simple = value.start - key.end <= 1 ||
                    !vlk__has_comment((vlk_text){doc->text + key.end, value.start - key.end});
    }
    *from = value.end;
    w->at = out;
    if (VLK_UNLIKELY(!is_simple || !vlk__format_simple_gap(w, gap, index == 0, !child))) {
        bool is_first = index == 0 && !vlk__format_opener(w, id);
        if (index > 0)
            vlk__format_after(w, vlk__parsed_child(doc, id, index - 1),
                              (vlk__location){id, index - 1});
        if (child)
            vlk__format_above(w, child, (vlk__location){id, index}, is_first);
        else
            vlk__format_inside(w, id, false);
    }
    return w->failed ? NULL : w->at;
}

static VLK_NOINLINE char *commented_container(vlk__writer *w, char *out, uint32_t id)
{
    const vlk_doc *doc = w->doc;
    uint32_t count = vlk__parsed_count(doc, id);
    if (count == 0 || w->depth == w->max_depth)
        return write_generally(w, out, id, vlk__format_container);
    if (!(out = reserve_output(w, out, 0)))
        return NULL;
    uint32_t from = vlk__value_span(doc, id).start;
    char opener = *out++ = doc->text[from++];
    bool is_array = opener == '[';
    w->depth++;
    w->margin.size += w->margin.step;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t child = vlk__parsed_child(doc, id, i);
        if (!(out = commented_gap(w, out, id, i, &from)))
            return NULL;
        if (!is_array && !(out = parsed_key(w, out, doc->words + child, doc->text, child)))
            return NULL;
        out = VLK_UNLIKELY(w->keep_next) ? write_generally(w, out, child, vlk__format_value)
                                         : parsed_value(w, out, doc->words, doc->text, child);
        if (!out)
            return NULL;
        *out = ',';
        out += is_array && (i + 1 < count || w->last_comma);
    }
    if (!(out = commented_gap(w, out, id, count, &from)) || !(out = end_lines(w, out, false)))
        return NULL;
    w->depth--;
    *out = closer_for(opener);
    return out + 1;
}

/* ---- Containers that a program built ---- */

static char *built_container(vlk__writer *w, char *out, uint32_t id);

VLK_INLINE bool is_small_bare(const vlk__item *item)
{
    return item->kind == VLK_KIND_BARE && item->storage == VLK_ITEM_SMALL;
}

VLK_INLINE bool may_have_trivia(const vlk__item *item)
{
    return item->origin || (item->extras && item->extras->trivia);
}

/* Whether any may stand directly in a built container. */
static VLK_NOINLINE bool may_hold_trivia(const vlk_doc *doc, const vlk__item *open)
{
    for (uint32_t i = 0; i < open->as.open.count; i++)
        if (may_have_trivia(vlk__item_at(doc, vlk__item_child(open, i))))
            return true;
    return vlk__has_own_trivia(open, VLK_COMMENT_INSIDE) ||
           vlk__has_own_trivia(open, VLK_COMMENT_OPENER);
}

VLK_INLINE bool is_built_without_trivia(const vlk_doc *doc, const vlk__item *item)
{
    return item->storage == VLK_ITEM_LIST && item->origin == 0 &&
           !(VLK_UNLIKELY(doc->has_trivia) && may_hold_trivia(doc, item));
}

/* What a copy has come across, as bits. */
typedef struct string_marks {
    uint32_t stops;   /* what would need escaping */
    uint32_t unusual; /* what is not printable ASCII */
} string_marks;

VLK_INLINE string_marks copy_lanes(char *out, const char *at)
{
    vlk__lanes lanes = vlk__lanes_load(at);
    memcpy(out, at, VLK_LANES);
    return (string_marks){vlk__lanes_bits(vlk__lanes_stops(lanes, '"')),
                          vlk__lanes_bits(vlk__lanes_within(lanes, ' ', '~')) ^ 0xFFFF};
}

/* The same for two vectors. */
VLK_INLINE string_marks copy_step(char *out, const char *at)
{
    string_marks first = copy_lanes(out, at);
    string_marks second = copy_lanes(out + VLK_LANES, at + VLK_LANES);
    return (string_marks){first.stops | second.stops << VLK_LANES,
                          first.unusual | second.unusual << VLK_LANES};
}

/* The copy will do as it is if it has no stops. The loop's end depends on the size alone, so the
 * processor finds out early if it guessed that wrongly. */
VLK_INLINE string_marks copy_unescaped(char *out, const char *text, size_t size)
{
    string_marks all = {0};
    size_t at = 0;
    for (; at + STRING_STEP <= size; at += STRING_STEP) {
        string_marks first = copy_lanes(out + at, text + at);
        string_marks second = copy_lanes(out + at + VLK_LANES, text + at + VLK_LANES);
        all.stops |= first.stops | second.stops;
        all.unusual |= first.unusual | second.unusual;
    }
    string_marks last = copy_step(out + at, text + at);
    uint32_t within = (1U << (size - at)) - 1;
    return (string_marks){all.stops | (last.stops & within), all.unusual | (last.unusual & within)};
}

/* There is room for the text as it is. The NUL at its end is a stop too. */
VLK_INLINE char *copy_escaping(vlk__writer *w, char *out, const char *at, const char *end)
{
    while (out) {
        uint32_t stops = copy_step(out, at).stops;
        if (!stops) {
            at += STRING_STEP;
            out += STRING_STEP;
            continue;
        }
        at += vlk__lowest_bit(stops);
        out += vlk__lowest_bit(stops);
        if (at == end)
            break;
        out += vlk__escape_byte(*at++, '"', out);
        out = reserve_output(w, out, (size_t)(end - at));
    }
    return out;
}

static VLK_NOINLINE char *built_string(vlk__writer *w, char *out, const char *text, size_t size,
                                       uint32_t id)
{
    _Static_assert((int)STRING_STEP <= (int)VLK_POOL_PADDING, "a step stays within the padding");
    if (VLK_UNLIKELY(!(out = reserve_output(w, out, size))))
        return NULL;
    *out++ = '"';
    size_t start = (size_t)(out - w->out->data);
    string_marks marks = copy_unescaped(out, text, size);
    out = marks.stops ? copy_escaping(w, out, text, text + size) : out + size;
    if (!out)
        return NULL;
    /* A warning takes an invisible character, or a control character in what looks like a path. */
    if (marks.unusual &&
        VLK_UNLIKELY(marks.stops
                         ? vlk__spelling_draws_warning(vlk__text_between(w->out->data + start, out))
                         : vlk__find_stray((vlk_text){text, size}, 0) < size))
        return write_generally(w, w->out->data + start - 1, vlk__item_ref(w->doc, id),
                               vlk__write_scalar);
    *out++ = '"';
    return out;
}

VLK_INLINE char *built_small_string(vlk__writer *w, char *out, const vlk__item *item, uint32_t id)
{
    if (VLK_UNLIKELY(!(out = reserve_output(w, out, 0))))
        return NULL;
    size_t size = item->as.small_text.size;
    const char *text = (const char *)&item->as;
    string_marks marks = copy_lanes(out + 1, text);
    if (vlk__lowest_bit(marks.stops | marks.unusual) < size)
        return write_generally(w, out, vlk__item_ref(w->doc, id), vlk__write_scalar);
    out[0] = out[size + 1] = '"';
    return out + size + 2;
}

VLK_INLINE char *built_value(vlk__writer *w, char *out, const vlk__item *item, uint32_t id)
{
    if (is_built_without_trivia(w->doc, item))
        return built_container(w, out, id);
    if (!is_small_bare(item)) {
        if (item->kind == VLK_KIND_BARE && item->storage == VLK_ITEM_BLOCK) {
            out = reserve_output(w, out, item->as.block.size);
            return out ? vlk__copy_padded(out, item->as.block.data, item->as.block.size) : NULL;
        }
        if (item->kind != VLK_KIND_DOUBLE_QUOTED || item->storage == VLK_ITEM_ORIGIN)
            return write_generally(w, out, vlk__item_ref(w->doc, id), vlk__format_value);
        return item->storage == VLK_ITEM_SMALL
                   ? built_small_string(w, out, item, id)
                   : built_string(w, out, item->as.block.data, item->as.block.size, id);
    }
    if (VLK_UNLIKELY(!(out = reserve_output(w, out, 0))))
        return NULL;
    size_t size = item->as.small_text.size;
    memcpy(out, &item->as.small_text, sizeof item->as.small_text);
    return out + size;
}

VLK_INLINE char *built_key(vlk__writer *w, char *out, const vlk__item *item, uint32_t id)
{
    const vlk__item_extras *extras = item->extras;
    if (VLK_UNLIKELY(!vlk__has_own_key(item) || extras->needs_quotes)) {
        out = write_generally(w, out, vlk__item_ref(w->doc, id), vlk__write_key);
    } else if ((out = reserve_output(w, out, extras->key_size)) != NULL) {
        *out = ':';
        out = vlk__copy_text(out + 1, (vlk_text){extras->key, extras->key_size});
        *out++ = ':';
    }
    if (out)
        *out++ = ' ';
    return out;
}

/* Writes an array of up to five short numbers, which is most arrays, or returns NULL. */
VLK_INLINE char *built_short_array(const vlk_doc *doc, char *out, const uint32_t *ids, size_t count)
{
    _Static_assert(VLK_ONE_LINE_WEIGHT * (VLK_SMALL_TEXT + 2) + 32 <= VLK_WRITE_SLACK,
                   "a short array fits");
    if (count > VLK_ONE_LINE_WEIGHT)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        const vlk__item *item = vlk__item_at(doc, ids[i]);
        if (!is_small_bare(item))
            return NULL;
        size_t size = item->as.small_text.size;
        memcpy(out, &item->as.small_text, sizeof item->as.small_text);
        out[size] = ',';
        out[size + 1] = ' ';
        out += size + 2;
    }
    return out - 2;
}

/* As vlk__fits_one_line, without a call for an array that starts with enough numbers. */
VLK_INLINE bool built_fits_one_line(const vlk__writer *w, const uint32_t *ids, size_t count,
                                    uint32_t id)
{
    size_t bare = 0;
    while (bare < count && bare <= VLK_ONE_LINE_WEIGHT &&
           vlk__item_at(w->doc, ids[bare])->kind == VLK_KIND_BARE)
        bare++;
    return bare <= VLK_ONE_LINE_WEIGHT &&
           (bare == count || vlk__fits_one_line(w, vlk__item_ref(w->doc, id)));
}

VLK_INLINE char *built_one_line(vlk__writer *w, char *out, const uint32_t *ids, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (!(out = built_value(w, out, vlk__item_at(w->doc, ids[i]), ids[i])))
            return NULL;
        out[0] = ',';
        out[1] = ' ';
        out += 2;
    }
    return reserve_output(w, out - 2, 0);
}

VLK_INLINE char *built_lines(vlk__writer *w, char *out, const uint32_t *ids, size_t count,
                             bool is_array)
{
    size_t margin = w->margin.size += w->margin.step;
    for (size_t i = 0; i < count; i++) {
        const vlk__item *item = vlk__item_at(w->doc, ids[i]);
        if (!(out = reserve_output(w, out, margin)))
            return NULL;
        out = vlk__break_line(out, w->crlf, margin, ' ');
        if (!is_array && !(out = built_key(w, out, item, ids[i])))
            return NULL;
        if (!(out = built_value(w, out, item, ids[i])))
            return NULL;
        *out = ',';
        out += is_array;
    }
    return end_lines(w, out, is_array);
}

static char *built_container(vlk__writer *w, char *out, uint32_t id)
{
    const vlk__item *item = vlk__item_at(w->doc, id);
    size_t count = item->as.open.count;
    bool is_array = item->kind == VLK_KIND_VALUES;
    if (VLK_UNLIKELY(w->depth == w->max_depth))
        return write_generally(w, out, vlk__item_ref(w->doc, id), vlk__format_container);
    if (VLK_UNLIKELY(!(out = reserve_output(w, out, 0))))
        return NULL;
    *out++ = is_array ? '[' : '{';
    char *end = out;
    if (count > 0) {
        const uint32_t *ids = item->as.open.list->ids + item->as.open.list->first;
        end = is_array ? built_short_array(w->doc, out, ids, count) : NULL;
        if (!end) {
            bool is_one_line = is_array && built_fits_one_line(w, ids, count, id);
            w->depth++;
            end = is_one_line ? built_one_line(w, out, ids, count)
                              : built_lines(w, out, ids, count, is_array);
            w->depth--;
        }
    }
    if (end)
        *end++ = is_array ? ']' : '}';
    return end;
}

bool vlk__has_fast_path(const vlk__writer *w, uint64_t container)
{
    const vlk_doc *doc = w->doc;
    if (w->convert_to != VLK_STYLE_DEFAULT || w->width > 0 || w->packs || !w->formats ||
        w->margin.base.end > 0 || w->margin.fill != ' ')
        return false;
    return vlk__as_parsed(doc, container) ||
           (vlk__is_item(container) && is_built_without_trivia(doc, vlk__item_of(doc, container)));
}

void vlk__format_fast(vlk__writer *w, uint64_t container)
{
    uint32_t node = vlk__as_parsed(w->doc, container);
    char *out = node ? parsed_container(w, w->at, w->doc->words[node], node)
                     : built_container(w, w->at, (uint32_t)container);
    if (out)
        w->at = out;
}
