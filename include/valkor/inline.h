/* Part of valkor.h, and not an interface of its own: nothing here is for direct use.
 *
 * A load asks the Explorer several questions about every Value, and a call costs more than the
 * answer. So, like getc, these few functions are also macros that answer for a parsed, unedited
 * Value on the spot, and call the library for everything else. Define VLK_NO_INLINE to always call.
 *
 * Programs built with this stay compatible with later libraries: the layout below is read only for
 * refs from 1 to 2^31 - 1, and a library with another layout would hand out other refs. */
#ifndef VALKOR_INLINE_H
#define VALKOR_INLINE_H

/* The layout of parsed nodes, which the library takes from here. None of these values may change.
 * A node is a few 32-bit words, of which the first, its head, has these fields. */
enum {
    VLK_INLINE_KIND = 7,
    VLK_INLINE_EDITED = 8,
    VLK_INLINE_ASIDE = 16, /* the text is in a copy among the words */
    VLK_INLINE_KEYED = 32,
    VLK_INLINE_KEY_ASIDE = 64,
    VLK_INLINE_FRACTION_SHIFT = 12,
    VLK_INLINE_FRACTION = 15 << VLK_INLINE_FRACTION_SHIFT,
    VLK_INLINE_SMALL_INTEGER = 1 << VLK_INLINE_FRACTION_SHIFT, /* text that is only digits */
    VLK_INLINE_NO_NUMBER = 2 << VLK_INLINE_FRACTION_SHIFT,
    VLK_INLINE_SIZE_SHIFT = 16,
    VLK_INLINE_DIVISORS = 32 /* a decimal picks one by its fraction and, above that, its sign */
};

/* The head bit of a decimal: a number whose digits the parser has read. */
#define VLK_INLINE_DECIMAL 0x80000000U

/* The kinds, in which one bit tells a quoted TrueValue, and another a container. */
enum {
    VLK_INLINE_FORMLESS,
    VLK_INLINE_BARE,
    VLK_INLINE_DOUBLE_QUOTED,
    VLK_INLINE_SINGLE_QUOTED,
    VLK_INLINE_VALUES,
    VLK_INLINE_PAIRS
};

/* A node's words, counted from its head, and sizes in words. */
enum {
    VLK_INLINE_WORD_KEY_SIZE = -2,
    VLK_INLINE_WORD_KEY = -1,
    VLK_INLINE_WORD_OFFSET = 1,
    VLK_INLINE_WORD_DIGITS = 1,
    VLK_INLINE_WORD_COUNT = 2,
    VLK_INLINE_WORD_TABLE = 3,
    VLK_INLINE_SCALAR_WORDS = 2,
    VLK_INLINE_CONTAINER_WORDS = 5,
    VLK_INLINE_COPY_SIZE = 2,  /* of the text of a copy, */
    VLK_INLINE_COPY_WORDS = 3, /* which follows these words */
    VLK_INLINE_LAST_NODE = 0x7FFFFFFF
};

/* A cursor's `step` is what it adds to `at`, and tells what that is. Any other step goes
 * through a file that is read here (see inline_binary.h), or else is the library's own. */
enum {
    VLK_INLINE_BY_TABLE = 1, /* a place in the words that holds an item's ref */
    VLK_INLINE_BY_STRIDE = VLK_INLINE_SCALAR_WORDS /* the ref of one of evenly spaced items */
};

/* Whether dividing two doubles here rounds once, and correctly. */
#if defined(__FAST_MATH__) || defined(__RECIPROCAL_MATH__) || defined(_M_FP_FAST)
#define VLK_INLINE_DIVIDES false
#elif defined(__FLT_EVAL_METHOD__)
#define VLK_INLINE_DIVIDES (__FLT_EVAL_METHOD__ == 0 || __FLT_EVAL_METHOD__ == 16)
#elif defined(_M_X64)
#define VLK_INLINE_DIVIDES true
#else
#define VLK_INLINE_DIVIDES false
#endif

#if defined(__GNUC__)
#define VLK_INLINE_USUALLY(condition) __builtin_expect(!!(condition), 1)
#define VLK_INLINE_PURE __attribute__((pure))
#define VLK_INLINE_RARE static __attribute__((noinline, unused))
#define VLK_INLINE_FETCH(at, distance) __builtin_prefetch(vlk_inline_beyond(at, distance))
#define VLK_INLINE_KNOWN(condition) ((condition) ? (void)0 : __builtin_unreachable())
#else
#define VLK_INLINE_USUALLY(condition) (condition)
#define VLK_INLINE_PURE
#define VLK_INLINE_RARE static inline
#define VLK_INLINE_FETCH(at, distance) ((void)0)
#define VLK_INLINE_KNOWN(condition) ((void)0)
#endif

/* Left to itself, a compiler counts the rare paths too, and finds these too large to inline. */
#if defined(__GNUC__) && defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define VLK_INLINE_ALWAYS static inline __attribute__((always_inline))
#else
#define VLK_INLINE_ALWAYS static inline
#endif

#ifdef __cplusplus
#define VLK_INLINE_CAST(type, untyped) static_cast<type>(untyped)
#else
#define VLK_INLINE_CAST(type, untyped) (untyped)
#endif

typedef struct vlk_inline_number {
    double value;
    bool is_read;
} vlk_inline_number;

/* Reads a document's text, if it is a number. */
VLK_API VLK_INLINE_PURE vlk_inline_number vlk_inline_decimal(const char *text, uint32_t head);

/* How a document begins. */
typedef struct vlk_inline_doc {
    const uint32_t *words;
    const char *text;
    const double *divisors; /* of a decimal's digits, by five bits of its head */
    const uint8_t *image;   /* see inline_binary.h */
} vlk_inline_doc;

static inline const vlk_inline_doc *vlk_inline_view(const void *doc)
{
    return VLK_INLINE_CAST(const vlk_inline_doc *, doc);
}

/* The address may lie outside the object, where adding to a pointer could not go. */
static inline const void *vlk_inline_beyond(const void *at, uintptr_t distance)
{
    union {
        const void *pointer;
        uintptr_t number;
    } address = {at};
    address.number += distance;
    return address.pointer;
}

#include "inline_binary.h"

VLK_INLINE_ALWAYS bool vlk_inline_is_parsed(uint64_t ref)
{
    return VLK_INLINE_USUALLY(ref - 1 < VLK_INLINE_LAST_NODE);
}

VLK_INLINE_ALWAYS const uint32_t *vlk_inline_node(const vlk_doc *doc, uint64_t ref)
{
    return vlk_inline_view(doc)->words + ref;
}

VLK_INLINE_ALWAYS uint32_t vlk_inline_head(const vlk_doc *doc, uint64_t ref)
{
    uint32_t head = VLK_INLINE_EDITED;
    if (vlk_inline_is_parsed(ref))
        head = *vlk_inline_node(doc, ref);
    return head;
}

VLK_INLINE_ALWAYS bool vlk_inline_is_unedited(uint32_t head)
{
    return VLK_INLINE_USUALLY(!(head & VLK_INLINE_EDITED));
}

VLK_INLINE_ALWAYS bool vlk_inline_is_container(uint32_t head)
{
    uint32_t edited = VLK_INLINE_EDITED;
    return VLK_INLINE_USUALLY((head & (edited | VLK_INLINE_VALUES)) == VLK_INLINE_VALUES);
}

VLK_INLINE_ALWAYS bool vlk_inline_is_text(uint32_t head)
{
    uint32_t flags = VLK_INLINE_EDITED | VLK_INLINE_ASIDE | VLK_INLINE_DECIMAL;
    return VLK_INLINE_USUALLY((head & (flags | VLK_INLINE_KIND)) - 1 < VLK_INLINE_SINGLE_QUOTED);
}

VLK_INLINE_ALWAYS bool vlk_inline_is_decimal(uint32_t head)
{
    return VLK_INLINE_DIVIDES && vlk_inline_is_unedited(head) &&
           VLK_INLINE_USUALLY(head & VLK_INLINE_DECIMAL);
}

VLK_INLINE_ALWAYS double vlk_inline_quotient(const vlk_doc *doc, uint64_t ref, uint32_t head)
{
    return vlk_inline_node(doc, ref)[VLK_INLINE_WORD_DIGITS] /
           vlk_inline_view(doc)
               ->divisors[(head >> VLK_INLINE_FRACTION_SHIFT) % VLK_INLINE_DIVISORS];
}

/* Text that is in place, or was decoded into a record and has its size in the head too. */
VLK_INLINE_ALWAYS bool vlk_inline_has_sized_text(uint32_t head)
{
    /* Only such text has a size there. The top bit marks a decimal. */
    uint32_t one = 1U << VLK_INLINE_SIZE_SHIFT;
    return (vlk_inline_is_unedited(head) &&
            VLK_INLINE_USUALLY(head - one < VLK_INLINE_DECIMAL - one)) ||
           vlk_inline_is_text(head);
}

/* Which strings have escapes cannot be predicted, so this does not branch on it. */
VLK_INLINE_ALWAYS vlk_text vlk_inline_sized_text(const vlk_doc *doc, uint64_t ref, uint32_t head)
{
    const uint32_t *node = vlk_inline_node(doc, ref);
    const void *records = vlk_inline_view(doc)->words + VLK_INLINE_COPY_WORDS;
    const char *bases[2] = {vlk_inline_view(doc)->text, VLK_INLINE_CAST(const char *, records)};
    uint64_t copied = head / VLK_INLINE_ASIDE & 1;
    vlk_text text = {bases[copied] +
                         node[VLK_INLINE_WORD_OFFSET] * (1 + (sizeof *node - 1) * copied),
                     head >> VLK_INLINE_SIZE_SHIFT};
    return text;
}

VLK_INLINE_ALWAYS vlk_text vlk_inline_copy(const vlk_doc *doc, uint64_t record)
{
    const uint32_t *words = vlk_inline_node(doc, record);
    const void *data = words + VLK_INLINE_COPY_WORDS;
    vlk_text text = {VLK_INLINE_CAST(const char *, data), words[VLK_INLINE_COPY_SIZE]};
    return text;
}

/* Joins up to four digits, as in a tile map, first in twos. The text is padded, so four bytes can
 * be read. */
VLK_INLINE_ALWAYS double vlk_inline_few_digits(const vlk_doc *doc, uint64_t ref, uint32_t head)
{
    const void *text =
        vlk_inline_view(doc)->text + vlk_inline_node(doc, ref)[VLK_INLINE_WORD_OFFSET];
    const uint8_t *bytes = VLK_INLINE_CAST(const uint8_t *, text);
    uint32_t digits = bytes[0] | bytes[1] * 0x100U | bytes[2] * 0x10000U | bytes[3] * 0x1000000U;
    digits = (digits << (32 - 8 * (head >> VLK_INLINE_SIZE_SHIFT))) & 0x0F0F0F0FU;
    digits = (digits * (10 * 0x100U + 1) >> 8) & 0x00FF00FFU;
    return digits * (100 * 0x10000U + 1) >> 16;
}

/* Reads text that is in place, if it is a number. */
VLK_INLINE_ALWAYS vlk_inline_number vlk_inline_read_double(const vlk_doc *doc, uint64_t ref,
                                                           uint32_t head)
{
    return vlk_inline_decimal(
        vlk_inline_view(doc)->text + vlk_inline_node(doc, ref)[VLK_INLINE_WORD_OFFSET], head);
}

/* The calls to the library take an Explorer field by field, so that the caller's can stay in
 * registers. */
#define VLK_INLINE_CALL(type, name)                                                                \
    VLK_INLINE_RARE type vlk_inline_call_##name(const vlk_doc *doc, vlk_log *log, uint64_t ref)    \
    {                                                                                              \
        vlk_explorer explorer = {doc, log, ref};                                                   \
        return vlk_ex_##name(explorer);                                                            \
    }
/* clang-format off */
VLK_INLINE_PURE VLK_INLINE_CALL(vlk_form, form)
VLK_INLINE_PURE VLK_INLINE_CALL(bool, quoted)
VLK_INLINE_CALL(size_t, size)
VLK_INLINE_CALL(vlk_text, text)

/* Some files have a Key in quotes for every Pair, or {} in every record. These two answer for those
 * without the library, and apart from the usual paths, which would be slower for it. */
VLK_INLINE_PURE VLK_INLINE_RARE vlk_text vlk_inline_call_name(const vlk_doc *doc, vlk_log *log,
                                                              uint64_t ref)
/* clang-format on */
{
    uint32_t flags = VLK_INLINE_EDITED | VLK_INLINE_KEY_ASIDE;
    if ((vlk_inline_head(doc, ref) & flags) == VLK_INLINE_KEY_ASIDE)
        return vlk_inline_copy(doc, vlk_inline_node(doc, ref)[VLK_INLINE_WORD_KEY]);
    vlk_explorer explorer = {doc, log, ref};
    return vlk_ex_name(explorer);
}

VLK_INLINE_RARE vlk_cursor vlk_inline_call_items(const vlk_doc *doc, vlk_log *log, uint64_t ref)
{
    uint32_t head =
        VLK_INLINE_IN_IMAGE(doc, ref) ? vlk_inline_tag(doc, ref) : vlk_inline_head(doc, ref);
    if ((head & (VLK_INLINE_EDITED | VLK_INLINE_KIND)) == VLK_INLINE_FORMLESS) {
        vlk_cursor ended = {{doc, log, ref}, 0, 0, 0};
        return ended;
    }
    vlk_explorer explorer = {doc, log, ref};
    return vlk_ex_items(explorer);
}

VLK_INLINE_RARE uint64_t vlk_inline_call_at(const vlk_doc *doc, vlk_log *log, uint64_t ref,
                                            size_t index)
{
    vlk_explorer explorer = {doc, log, ref};
    return vlk_ex_at(explorer, index).ref;
}

VLK_INLINE_RARE double vlk_inline_call_double(const vlk_doc *doc, vlk_log *log, uint64_t ref,
                                              double fallback)
{
    vlk_explorer explorer = {doc, log, ref};
    return vlk_ex_double(explorer, fallback);
}

/* From a head, or from the tag of a Value in a file. */
VLK_INLINE_ALWAYS vlk_form vlk_inline_form(uint32_t head)
{
    if (head & VLK_INLINE_VALUES)
        return head & (VLK_INLINE_PAIRS - VLK_INLINE_VALUES) ? VLK_PAIR_ARRAY : VLK_VALUE_ARRAY;
    if (VLK_INLINE_USUALLY(head & (VLK_INLINE_BARE | VLK_INLINE_DOUBLE_QUOTED)))
        return VLK_TRUE_VALUE;
    return VLK_NO_FORM;
}

/* The questions of a walk all tell the tiers apart by the same tests, in the same order. A compiler
 * then makes those tests once for each Value. */
VLK_INLINE_ALWAYS vlk_form vlk_inline_ex_form(vlk_explorer e)
{
    if (vlk_inline_is_parsed(e.ref)) {
        uint32_t head = *vlk_inline_node(e.doc, e.ref);
        if (vlk_inline_is_unedited(head))
            return vlk_inline_form(head);
    } else if (VLK_INLINE_IN_IMAGE(e.doc, e.ref)) {
        return vlk_inline_form(vlk_inline_tag(e.doc, e.ref));
    }
    return vlk_inline_call_form(e.doc, e.log, e.ref);
}

VLK_INLINE_ALWAYS bool vlk_inline_ex_quoted(vlk_explorer e)
{
    if (vlk_inline_is_parsed(e.ref)) {
        uint32_t head = *vlk_inline_node(e.doc, e.ref);
        if (vlk_inline_is_unedited(head))
            return (head & VLK_INLINE_DOUBLE_QUOTED) != 0;
    } else if (VLK_INLINE_IN_IMAGE(e.doc, e.ref)) {
        return vlk_inline_image_quoted(e.doc, e.ref);
    }
    return vlk_inline_call_quoted(e.doc, e.log, e.ref);
}

VLK_INLINE_ALWAYS size_t vlk_inline_ex_size(vlk_explorer e)
{
    if (vlk_inline_is_container(vlk_inline_head(e.doc, e.ref))) {
        const uint32_t *node = vlk_inline_node(e.doc, e.ref);
        /* A walk begins here, and reads the text too seldom for the processor to see it coming. */
        VLK_INLINE_FETCH(vlk_inline_view(e.doc)->text + node[VLK_INLINE_WORD_OFFSET], 1024);
        return node[VLK_INLINE_WORD_COUNT];
    }
    if (VLK_INLINE_IN_IMAGE(e.doc, e.ref) && vlk_inline_image_has_children(e.doc, e.ref))
        return vlk_inline_image_size(e.doc, e.ref);
    return vlk_inline_call_size(e.doc, e.log, e.ref);
}

VLK_INLINE_ALWAYS vlk_explorer vlk_inline_ex_at(vlk_explorer e, size_t index)
{
    if (vlk_inline_is_container(vlk_inline_head(e.doc, e.ref)) &&
        VLK_INLINE_USUALLY(index < vlk_inline_node(e.doc, e.ref)[VLK_INLINE_WORD_COUNT])) {
        const uint32_t *words = vlk_inline_view(e.doc)->words;
        uint32_t table = vlk_inline_node(e.doc, e.ref)[VLK_INLINE_WORD_TABLE];
        if (table) {
            e.ref = words[table + index];
            /* A walk goes on from here, where the processor does not expect a load to look. */
            VLK_INLINE_FETCH(words + e.ref, 2048);
        } else {
            e.ref += VLK_INLINE_CONTAINER_WORDS + VLK_INLINE_SCALAR_WORDS * index;
        }
        VLK_INLINE_KNOWN(e.ref - 1 < VLK_INLINE_LAST_NODE);
    } else if (VLK_INLINE_IN_IMAGE(e.doc, e.ref) && vlk_inline_image_has_children(e.doc, e.ref) &&
               VLK_INLINE_USUALLY(index < vlk_inline_image_size(e.doc, e.ref))) {
        e.ref = vlk_inline_image_at(e.doc, e.ref, index);
    } else {
        e.ref = vlk_inline_call_at(e.doc, e.log, e.ref, index);
    }
    return e;
}

/* Starts a walk over the children of a parsed container. */
VLK_INLINE_ALWAYS void vlk_inline_start(vlk_cursor *cursor, uint64_t container)
{
    const uint32_t *node = vlk_inline_node(cursor->container.doc, container);
    uint64_t count = node[VLK_INLINE_WORD_COUNT];
    /* A walk jumps between nodes and tables, which hides from the processor where it is heading. */
    VLK_INLINE_FETCH(node, 2048);
    if (node[VLK_INLINE_WORD_TABLE]) {
        cursor->step = VLK_INLINE_BY_TABLE;
        cursor->at = node[VLK_INLINE_WORD_TABLE];
        cursor->end = cursor->at + count;
    } else {
        /* Some numbers are read from the text, too seldom for the processor to see it coming. */
        VLK_INLINE_FETCH(
            vlk_inline_view(cursor->container.doc)->text + node[VLK_INLINE_WORD_OFFSET], 1024);
        cursor->step = VLK_INLINE_BY_STRIDE;
        cursor->at = container + VLK_INLINE_CONTAINER_WORDS;
        cursor->end = cursor->at + VLK_INLINE_SCALAR_WORDS * count;
    }
}

/* The library works on a copy of a cursor, so that the caller's can stay in registers. */
VLK_INLINE_ALWAYS void vlk_inline_copy_place(vlk_cursor *cursor, const vlk_cursor *copy)
{
    cursor->at = copy->at;
    cursor->end = copy->end;
    cursor->step = copy->step;
}

VLK_INLINE_ALWAYS vlk_cursor vlk_inline_ex_items(vlk_explorer e)
{
    vlk_cursor cursor = {e, 0, 0, 0};
    if (vlk_inline_is_parsed(e.ref)) {
        if (vlk_inline_is_container(*vlk_inline_node(e.doc, e.ref))) {
            vlk_inline_start(&cursor, e.ref);
            return cursor;
        }
    } else if (VLK_INLINE_IN_IMAGE(e.doc, e.ref) && vlk_inline_image_has_children(e.doc, e.ref)) {
        vlk_inline_image_start(&cursor);
        return cursor;
    }
    vlk_cursor made = vlk_inline_call_items(e.doc, e.log, e.ref);
    cursor.container.ref = made.container.ref;
    vlk_inline_copy_place(&cursor, &made);
    return cursor;
}

VLK_INLINE_ALWAYS bool vlk_inline_yield(const vlk_cursor *cursor, vlk_explorer *item, uint64_t ref)
{
#if defined(__clang__) && __SIZEOF_POINTER__ == 8
    /* Clang passes an Explorer on by loading both pointers at once. That stalls, and a walk takes
     * twice as long, unless they were stored at once too. */
    typedef size_t pointers __attribute__((vector_size(2 * sizeof(void *))));
    pointers both;
    memcpy(&both, &cursor->container, sizeof both);
    memcpy(item, &both, sizeof both);
    VLK_INLINE_KNOWN(item->doc == cursor->container.doc);
#else
    item->doc = cursor->container.doc;
    item->log = cursor->container.log;
#endif
    item->ref = ref;
    return true;
}

/* An edit of a parsed container marks each of its items. So the item's head, which the caller's
 * next question needs anyway, is all that a step checks. */
VLK_INLINE_ALWAYS bool vlk_inline_may_take(const vlk_doc *doc, uint64_t ref)
{
    VLK_INLINE_KNOWN(ref - 1 < VLK_INLINE_LAST_NODE);
    return vlk_inline_is_unedited(*vlk_inline_node(doc, ref));
}

VLK_INLINE_ALWAYS bool vlk_inline_ex_next(vlk_cursor *cursor, vlk_explorer *item)
{
    const vlk_doc *doc = cursor->container.doc;
    uint64_t at = cursor->at;
    if (at == cursor->end)
        return false;
    if (cursor->step == VLK_INLINE_BY_TABLE) {
        uint64_t ref = *vlk_inline_node(doc, at);
        if (vlk_inline_may_take(doc, ref)) {
            cursor->at += VLK_INLINE_BY_TABLE;
            return vlk_inline_yield(cursor, item, ref);
        }
    } else if (cursor->step == VLK_INLINE_BY_STRIDE) {
        if (vlk_inline_may_take(doc, at)) {
            cursor->at += VLK_INLINE_BY_STRIDE;
            return vlk_inline_yield(cursor, item, at);
        }
    } else if (VLK_INLINE_USUALLY(vlk_inline_view(doc)->image)) {
        return vlk_inline_yield(cursor, item, vlk_inline_image_step(cursor));
    }
    vlk_cursor copy = *cursor;
    vlk_explorer next;
    bool has_next = vlk_ex_next(&copy, &next);
    vlk_inline_copy_place(cursor, &copy);
    return has_next && vlk_inline_yield(cursor, item, next.ref);
}

VLK_INLINE_ALWAYS vlk_text vlk_inline_ex_name(vlk_explorer e)
{
    if (vlk_inline_is_parsed(e.ref)) {
        const uint32_t *node = vlk_inline_node(e.doc, e.ref);
        if (vlk_inline_is_unedited(*node) &&
            VLK_INLINE_USUALLY((*node & (VLK_INLINE_KEYED | VLK_INLINE_KEY_ASIDE)) ==
                               VLK_INLINE_KEYED)) {
            vlk_text key = {vlk_inline_view(e.doc)->text + node[VLK_INLINE_WORD_KEY],
                            node[VLK_INLINE_WORD_KEY_SIZE]};
            return key;
        }
    } else if (VLK_INLINE_IN_IMAGE(e.doc, e.ref)) {
        return vlk_inline_image_name(e.doc, e.ref);
    }
    return vlk_inline_call_name(e.doc, e.log, e.ref);
}

VLK_INLINE_ALWAYS vlk_text vlk_inline_ex_text(vlk_explorer e)
{
    if (vlk_inline_is_parsed(e.ref)) {
        uint32_t head = *vlk_inline_node(e.doc, e.ref);
        if (vlk_inline_has_sized_text(head))
            return vlk_inline_sized_text(e.doc, e.ref, head);
    } else if (VLK_INLINE_IN_IMAGE(e.doc, e.ref) && vlk_inline_image_has_text(e.doc, e.ref)) {
        return vlk_inline_image_text(e.doc, e.ref);
    }
    return vlk_inline_call_text(e.doc, e.log, e.ref);
}

VLK_INLINE_ALWAYS double vlk_inline_ex_double(vlk_explorer e, double fallback)
{
    if (vlk_inline_is_parsed(e.ref)) {
        uint32_t head = *vlk_inline_node(e.doc, e.ref);
        if (VLK_INLINE_USUALLY(vlk_inline_is_decimal(head)))
            return vlk_inline_quotient(e.doc, e.ref, head);
        uint32_t seen = head & (VLK_INLINE_EDITED | VLK_INLINE_FRACTION);
        if (seen == VLK_INLINE_NO_NUMBER) {
            if (VLK_INLINE_USUALLY(e.log && !e.log->callback)) {
                e.log->count++;
                return fallback;
            }
        } else if (seen == VLK_INLINE_SMALL_INTEGER &&
                   VLK_INLINE_USUALLY(head < 5U << VLK_INLINE_SIZE_SHIFT)) {
            return vlk_inline_few_digits(e.doc, e.ref, head);
        } else if (vlk_inline_is_text(head)) {
            vlk_inline_number number = vlk_inline_read_double(e.doc, e.ref, head);
            if (VLK_INLINE_USUALLY(number.is_read))
                return number.value;
        }
    } else if (VLK_INLINE_IN_IMAGE(e.doc, e.ref)) {
        vlk_inline_number number = vlk_inline_image_double(e.doc, e.ref);
        if (VLK_INLINE_USUALLY(number.is_read))
            return number.value;
        if (vlk_inline_image_is_word(e.doc, e.ref) && e.log && !e.log->callback) {
            e.log->count++;
            return fallback;
        }
    }
    return vlk_inline_call_double(e.doc, e.log, e.ref, fallback);
}

VLK_INLINE_ALWAYS vlk_value vlk_inline_ex_value(vlk_explorer e)
{
    union {
        const vlk_doc *held;
        vlk_doc *handed;
    } pointer = {e.doc};
    vlk_value value = {pointer.handed, e.ref};
    return value;
}

VLK_INLINE_ALWAYS vlk_code vlk_inline_get(vlk_value value, vlk_type type, void *out)
{
    uint32_t head = vlk_inline_head(value.doc, value.ref);
    if (type == VLK_DOUBLE && out && vlk_inline_is_decimal(head)) {
        double number = vlk_inline_quotient(value.doc, value.ref, head);
        memcpy(out, &number, sizeof number);
        return VLK_OK;
    }
    if (type == VLK_DOUBLE && out && vlk_inline_is_text(head)) {
        if ((head & VLK_INLINE_FRACTION) == VLK_INLINE_NO_NUMBER)
            return VLK_ERROR_TYPE;
        vlk_inline_number number = vlk_inline_read_double(value.doc, value.ref, head);
        if (VLK_INLINE_USUALLY(number.is_read)) {
            memcpy(out, &number.value, sizeof number.value);
            return VLK_OK;
        }
    }
    return vlk_get(value, type, out);
}

#ifndef VLK_NO_INLINE
#define vlk_ex_form(...) vlk_inline_ex_form(__VA_ARGS__)
#define vlk_ex_quoted(...) vlk_inline_ex_quoted(__VA_ARGS__)
#define vlk_ex_size(...) vlk_inline_ex_size(__VA_ARGS__)
#define vlk_ex_at(...) vlk_inline_ex_at(__VA_ARGS__)
#define vlk_ex_items(...) vlk_inline_ex_items(__VA_ARGS__)
#define vlk_ex_next(...) vlk_inline_ex_next(__VA_ARGS__)
#define vlk_ex_name(...) vlk_inline_ex_name(__VA_ARGS__)
#define vlk_ex_text(...) vlk_inline_ex_text(__VA_ARGS__)
#define vlk_ex_double(...) vlk_inline_ex_double(__VA_ARGS__)
#define vlk_ex_value(...) vlk_inline_ex_value(__VA_ARGS__)
#define vlk_get(...) vlk_inline_get(__VA_ARGS__)
#endif

#endif
