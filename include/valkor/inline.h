/* Part of valkor.h, and not an interface of its own: nothing here is for direct use.
 *
 * A load asks the Explorer several questions about every Value, and a call costs more than the
 * answer. So, like getc, these few functions are also macros that answer for a parsed, unedited
 * Value on the spot, and call the library for everything else. Define VLK_NO_INLINE to always call.
 *
 * Programs built with this stay compatible with later libraries: the layout below is read only for
 * refs from 1 to 2^32 - 1, and a library with another layout would hand out other refs. */
#ifndef VALKOR_INLINE_H
#define VALKOR_INLINE_H

enum {
    VLK_INLINE_KIND = 7, /* 0 none, 1 bare, 2 and 3 quoted, 4 ValueArray, 5 PairArray */
    VLK_INLINE_EDITED = 8,
    VLK_INLINE_ASIDE = 16,
    VLK_INLINE_KEYED = 32,
    VLK_INLINE_KEY_ASIDE = 64
};

/* A short decimal in a document's text, or NaN for any other text. */
VLK_API double vlk_inline_decimal(const char *text, size_t size);

/* How a document begins. */
typedef struct vlk_inline_doc {
    const uint32_t *words;
    const char *text;
} vlk_inline_doc;

static inline vlk_inline_doc vlk_inline_view(const void *doc)
{
    vlk_inline_doc view;
    memcpy(&view, doc, sizeof view);
    return view;
}

static inline uint32_t vlk_inline_head(const vlk_doc *doc, uint64_t ref)
{
    uint32_t head = VLK_INLINE_EDITED;
    if (ref - 1 < 0xFFFFFFFFU)
        head = vlk_inline_view(doc).words[ref];
    return head;
}

static inline bool vlk_inline_is_container(uint32_t head)
{
    return (head & (VLK_INLINE_EDITED | 4)) == 4;
}

static inline bool vlk_inline_is_text(uint32_t head)
{
    return (head & (VLK_INLINE_EDITED | VLK_INLINE_ASIDE | VLK_INLINE_KIND)) - 1 < 3;
}

static inline vlk_text vlk_inline_text_at(const vlk_doc *doc, uint64_t ref)
{
    vlk_inline_doc view = vlk_inline_view(doc);
    vlk_text text = {view.text + view.words[ref + 1], view.words[ref] >> 16};
    return text;
}

/* Built field by field, so that the caller's Explorer can stay in registers. */
static inline vlk_explorer vlk_inline_explorer(const vlk_doc *doc, vlk_log *log, uint64_t ref)
{
    vlk_explorer explorer = {doc, log, ref};
    return explorer;
}

static inline bool vlk_inline_read_double(const vlk_doc *doc, uint64_t ref, double *out)
{
    if (!vlk_inline_is_text(vlk_inline_head(doc, ref)))
        return false;
    vlk_text text = vlk_inline_text_at(doc, ref);
    *out = vlk_inline_decimal(text.data, text.size);
    /* Finds the NaN by its bits, which no floating-point option can optimise away. */
    uint64_t bits;
    memcpy(&bits, out, sizeof bits);
    return bits << 1 >> 53 != 0x7FF;
}

static inline vlk_form vlk_inline_ex_form(vlk_explorer e)
{
    uint32_t kind = vlk_inline_head(e.doc, e.ref) & (VLK_INLINE_EDITED | VLK_INLINE_KIND);
    if (kind - 1 < 3)
        return VLK_TRUE_VALUE;
    if (kind == 4 || kind == 5)
        return kind == 4 ? VLK_VALUE_ARRAY : VLK_PAIR_ARRAY;
    return vlk_ex_form(vlk_inline_explorer(e.doc, e.log, e.ref));
}

static inline bool vlk_inline_ex_quoted(vlk_explorer e)
{
    uint32_t head = vlk_inline_head(e.doc, e.ref);
    if (head & VLK_INLINE_EDITED)
        return vlk_ex_quoted(vlk_inline_explorer(e.doc, e.log, e.ref));
    return (head & 2) != 0;
}

static inline size_t vlk_inline_ex_size(vlk_explorer e)
{
    if (vlk_inline_is_container(vlk_inline_head(e.doc, e.ref)))
        return vlk_inline_view(e.doc).words[e.ref + 2];
    return vlk_ex_size(vlk_inline_explorer(e.doc, e.log, e.ref));
}

static inline vlk_explorer vlk_inline_ex_at(vlk_explorer e, size_t index)
{
    if (vlk_inline_is_container(vlk_inline_head(e.doc, e.ref))) {
        const uint32_t *words = vlk_inline_view(e.doc).words;
        uint32_t table = words[e.ref + 3];
        if (index < words[e.ref + 2])
            return vlk_inline_explorer(e.doc, e.log,
                                       table ? words[table + index] : e.ref + 5 + 2 * index);
    }
    return vlk_inline_explorer(e.doc, e.log,
                               vlk_ex_at(vlk_inline_explorer(e.doc, e.log, e.ref), index).ref);
}

static inline vlk_text vlk_inline_ex_name(vlk_explorer e)
{
    uint32_t flags = VLK_INLINE_EDITED | VLK_INLINE_KEYED | VLK_INLINE_KEY_ASIDE;
    if ((vlk_inline_head(e.doc, e.ref) & flags) != VLK_INLINE_KEYED)
        return vlk_ex_name(vlk_inline_explorer(e.doc, e.log, e.ref));
    vlk_inline_doc view = vlk_inline_view(e.doc);
    vlk_text key = {view.text + view.words[e.ref - 1], view.words[e.ref - 2]};
    return key;
}

static inline vlk_text vlk_inline_ex_text(vlk_explorer e)
{
    if (vlk_inline_is_text(vlk_inline_head(e.doc, e.ref)))
        return vlk_inline_text_at(e.doc, e.ref);
    return vlk_ex_text(vlk_inline_explorer(e.doc, e.log, e.ref));
}

static inline double vlk_inline_ex_double(vlk_explorer e, double fallback)
{
    double number = 0;
    if (vlk_inline_read_double(e.doc, e.ref, &number))
        return number;
    return vlk_ex_double(vlk_inline_explorer(e.doc, e.log, e.ref), fallback);
}

static inline vlk_value vlk_inline_ex_value(vlk_explorer e)
{
    union {
        const vlk_doc *held;
        vlk_doc *handed;
    } pointer = {e.doc};
    vlk_value value = {pointer.handed, e.ref};
    return value;
}

static inline vlk_code vlk_inline_get(vlk_value value, vlk_type type, void *out)
{
    double number = 0;
    if (type != VLK_DOUBLE || !out || !vlk_inline_read_double(value.doc, value.ref, &number))
        return vlk_get(value, type, out);
    memcpy(out, &number, sizeof number);
    return VLK_OK;
}

#ifndef VLK_NO_INLINE
#define vlk_ex_form(...) vlk_inline_ex_form(__VA_ARGS__)
#define vlk_ex_quoted(...) vlk_inline_ex_quoted(__VA_ARGS__)
#define vlk_ex_size(...) vlk_inline_ex_size(__VA_ARGS__)
#define vlk_ex_at(...) vlk_inline_ex_at(__VA_ARGS__)
#define vlk_ex_name(...) vlk_inline_ex_name(__VA_ARGS__)
#define vlk_ex_text(...) vlk_inline_ex_text(__VA_ARGS__)
#define vlk_ex_double(...) vlk_inline_ex_double(__VA_ARGS__)
#define vlk_ex_value(...) vlk_inline_ex_value(__VA_ARGS__)
#define vlk_get(...) vlk_inline_get(__VA_ARGS__)
#endif

#endif
