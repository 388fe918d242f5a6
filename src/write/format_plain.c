/* The layout rules for the bulk of a loaded document: parsed containers without notes, with no
 * spelling to change. The parser has weighed them, and their text is padded, so it is copied a
 * block at a time.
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

static VLK_NOINLINE char *hand_to(vlk__writer *w, char *out, uint32_t id,
                                  void (*write)(vlk__writer *, uint64_t))
{
    w->at = out;
    write(w, id);
    return w->failed ? NULL : w->at;
}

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
    out -= is_array && !w->last_comma;
    margin = w->margin.size -= w->margin.step;
    out = plain_room(w, out, margin);
    return out ? vlk__break_line(out, w->crlf, margin, ' ') : NULL;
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

void vlk__format_plain(vlk__writer *w, uint32_t container)
{
    char *out = plain_container(w, w->at, container);
    if (out)
        w->at = out;
}
