/* The layout rules for the bulk of any document: containers without notes, with no spelling to
 * change. Parsed text is padded and a new number is short, so both are copied a block at a time.
 *
 * The place in the output is passed along as `out`, where it can stay in a register. It is NULL
 * after a failure. */
#include "write/writer.h"

static char *plain_container(vlk__writer *w, char *out, uint32_t id);

VLK_INLINE char *plain_room(vlk__writer *w, char *out, size_t size)
{
    if (VLK_LIKELY(w->limit - out >= (ptrdiff_t)size))
        return out;
    w->at = out;
    return vlk__grow_output(w, size) ? w->at : NULL;
}

VLK_INLINE char *copy_blocks(char *out, const char *padded, size_t size)
{
    memcpy(out, padded, 16);
    if (size > 16) {
        memcpy(out + 16, padded + 16, 16);
        if (size > 32)
            memcpy(out + 32, padded + 32, size - 32);
    }
    return out + size;
}

static VLK_NOINLINE char *hand_to(vlk__writer *w, char *out, uint64_t ref,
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
    out = plain_room(w, out - (is_array && !w->last_comma), margin);
    return out ? vlk__break_line(out, w->crlf, margin, ' ') : NULL;
}

/* ---- Parsed containers ---- */

VLK_INLINE char *plain_value(vlk__writer *w, char *out, const uint32_t *words, const char *text,
                             uint32_t id)
{
    uint32_t head = words[id];
    vlk__kind kind = head & VLK_HEAD_KIND;
    if (!vlk__is_scalar(kind))
        return head & VLK_HEAD_NOTES ? hand_to(w, out, id, vlk__format_container)
                                     : plain_container(w, out, id);
    if (VLK_UNLIKELY(head & VLK_HEAD_ASIDE))
        return hand_to(w, out, id, vlk__write_scalar);
    size_t size = head >> VLK_HEAD_SIZE_SHIFT;
    const char *start = text + words[(size_t)id + VLK_WORD_OFFSET];
    if (VLK_UNLIKELY(!(out = plain_room(w, out, size))))
        return NULL;
    if (kind == VLK_KIND_BARE)
        return copy_blocks(out, start, size);
    out = copy_blocks(out, start - 1, size + 1);
    *out = start[-1];
    return out + 1;
}

VLK_INLINE char *plain_key(vlk__writer *w, char *out, const uint32_t *node, const char *text,
                           uint32_t id)
{
    if (VLK_UNLIKELY(*node & VLK_HEAD_KEY_ASIDE)) {
        out = hand_to(w, out, id, vlk__write_key);
    } else if ((out = plain_room(w, out, node[VLK_WORD_KEY_SIZE])) != NULL) {
        out = copy_blocks(out, text + node[VLK_WORD_KEY] - 1, (size_t)node[VLK_WORD_KEY_SIZE] + 1);
        *out++ = ':';
    }
    if (out)
        *out++ = ' ';
    return out;
}

VLK_INLINE char *plain_one_line(vlk__writer *w, char *out, uint32_t id, size_t count)
{
    const vlk_doc *doc = w->doc;
    const uint32_t *words = doc->words;
    const char *text = doc->text;
    for (size_t i = 0; i < count; i++) {
        if (!(out = plain_value(w, out, words, text, vlk__parsed_child(doc, id, i))))
            return NULL;
        out[0] = ',';
        out[1] = ' ';
        out += 2;
    }
    return out - 2;
}

VLK_INLINE char *plain_lines(vlk__writer *w, char *out, uint32_t id, size_t count, bool is_array)
{
    const vlk_doc *doc = w->doc;
    const uint32_t *words = doc->words;
    const char *text = doc->text;
    size_t margin = w->margin.size += w->margin.step;
    for (size_t i = 0; i < count; i++) {
        uint32_t child = vlk__parsed_child(doc, id, i);
        if (!(out = plain_room(w, out, margin)))
            return NULL;
        out = vlk__break_line(out, w->crlf, margin, ' ');
        if (!is_array && !(out = plain_key(w, out, words + child, text, child)))
            return NULL;
        if (!(out = plain_value(w, out, words, text, child)))
            return NULL;
        *out = ',';
        out += is_array;
    }
    return end_lines(w, out, is_array);
}

static char *plain_container(vlk__writer *w, char *out, uint32_t id)
{
    const uint32_t *node = w->doc->words + id;
    if (VLK_UNLIKELY(w->depth == w->max_depth)) {
        vlk__write_too_deep(w, id);
        return NULL;
    }
    if (VLK_UNLIKELY(!(out = plain_room(w, out, 0))))
        return NULL;
    char opener = w->doc->text[node[VLK_WORD_OFFSET]];
    size_t count = node[VLK_WORD_COUNT];
    *out++ = opener;
    w->depth++;
    if (count > 0 && vlk__head_byte(*node) <= VLK_ONE_LINE_WEIGHT)
        out = plain_one_line(w, out, id, count);
    else if (count > 0)
        out = plain_lines(w, out, id, count, opener == '[');
    w->depth--;
    if (VLK_UNLIKELY(!out || !(out = plain_room(w, out, 0))))
        return NULL;
    *out = (char)(opener + 2); /* in ASCII, each closer is two after its opener */
    return out + 1;
}

/* ---- Containers that a program built ---- */

static char *built_container(vlk__writer *w, char *out, uint32_t id);

VLK_INLINE bool is_built(const vlk__item *item)
{
    return item->holding == VLK_HOLDS_LIST && item->origin == 0;
}

VLK_INLINE bool is_small_bare(const vlk__item *item)
{
    return item->kind == VLK_KIND_BARE && item->holding == VLK_HOLDS_SMALL;
}

VLK_INLINE char *built_value(vlk__writer *w, char *out, const vlk__item *item, uint32_t id)
{
    if (is_built(item))
        return built_container(w, out, id);
    if (!is_small_bare(item))
        return hand_to(w, out, vlk__item_ref(w->doc, id), vlk__format_value);
    if (VLK_UNLIKELY(!(out = plain_room(w, out, 0))))
        return NULL;
    size_t size = item->as.small_text.size;
    memcpy(out, &item->as.small_text, sizeof item->as.small_text);
    return out + size;
}

VLK_INLINE char *built_key(vlk__writer *w, char *out, const vlk__item *item, uint32_t id)
{
    const vlk__label *label = item->label;
    if (VLK_UNLIKELY(!vlk__has_own_key(item) || label->needs_quotes)) {
        out = hand_to(w, out, vlk__item_ref(w->doc, id), vlk__write_key);
    } else if ((out = plain_room(w, out, label->key_size)) != NULL) {
        *out = ':';
        out = vlk__copy_text(out + 1, (vlk_text){label->key, label->key_size});
        *out++ = ':';
    }
    if (out)
        *out++ = ' ';
    return out;
}

/* Writes an array of up to five short numbers, which is most arrays, or returns NULL. */
VLK_INLINE char *built_row(const vlk_doc *doc, char *out, const uint32_t *ids, size_t count)
{
    _Static_assert(VLK_ONE_LINE_WEIGHT * (VLK_SMALL_TEXT + 2) + 32 <= VLK_WRITE_SLACK,
                   "a row fits");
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

VLK_INLINE char *built_lines(vlk__writer *w, char *out, const uint32_t *ids, size_t count,
                             bool is_array)
{
    size_t margin = w->margin.size += w->margin.step;
    for (size_t i = 0; i < count; i++) {
        const vlk__item *item = vlk__item_at(w->doc, ids[i]);
        /* Items are mostly in the order they are written in. */
        VLK_PREFETCH_BEYOND(item, 1024);
        if (!(out = plain_room(w, out, margin)))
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
    if (VLK_UNLIKELY(count == 0 || w->depth == w->max_depth))
        return hand_to(w, out, vlk__item_ref(w->doc, id), vlk__format_container);
    if (VLK_UNLIKELY(!(out = plain_room(w, out, 0))))
        return NULL;
    const uint32_t *ids = item->as.open.list->ids + item->as.open.list->first;
    char *end = is_array ? built_row(w->doc, out + 1, ids, count) : NULL;
    if (!end && is_array && vlk__fits_one_line(w, vlk__item_ref(w->doc, id)))
        return hand_to(w, out, vlk__item_ref(w->doc, id), vlk__format_container);
    *out = is_array ? '[' : '{';
    if (!end) {
        w->depth++;
        end = built_lines(w, out + 1, ids, count, is_array);
        w->depth--;
    }
    if (end)
        *end++ = is_array ? ']' : '}';
    return end;
}

bool vlk__is_plain(const vlk__writer *w, uint64_t container)
{
    const vlk_doc *doc = w->doc;
    if (w->convert_to != VLK_STYLE_DEFAULT || w->width > 0 || !w->formats || w->margin.base.end > 0)
        return false;
    uint32_t node = vlk__as_parsed(doc, container);
    if (node)
        return !(doc->words[node] & VLK_HEAD_NOTES) &&
               !(vlk__is_item(container) &&
                 vlk__has_own_notes(vlk__item_of(doc, container), VLK_COMMENT_INSIDE));
    return !doc->has_notes && vlk__is_item(container) && is_built(vlk__item_of(doc, container));
}

void vlk__format_plain(vlk__writer *w, uint64_t container)
{
    uint32_t node = vlk__as_parsed(w->doc, container);
    char *out =
        node ? plain_container(w, w->at, node) : built_container(w, w->at, (uint32_t)container);
    if (out)
        w->at = out;
}
