/* Finds invisible characters, and tells those that text needs from stray ones. */
#include "unicode/invisible.h"

#include "scan/avx2.h"
#include "scan/lanes.h"
#include "unicode/character.h"

enum {
    NEIGHBOURHOOD = 24,   /* characters searched each way for right-to-left text */
    LONGEST_FLAG_TAG = 7, /* a subdivision code and its end mark */
    ASCII_STRIDE = 32
};

static bool point_in(int32_t code_point, int32_t first, int32_t last)
{
    return code_point >= first && code_point <= last;
}

static bool is_flag_tag(int32_t code_point)
{
    return point_in(code_point, 0xE0020, 0xE007F);
}

static bool is_variation_selector(int32_t code_point)
{
    return point_in(code_point, 0xFE00, 0xFE0F) || point_in(code_point, 0xE0100, 0xE01EF) ||
           point_in(code_point, 0x180B, 0x180F);
}

static bool is_direction_mark(int32_t code_point)
{
    return code_point == 0x061C || code_point == 0x200E || code_point == 0x200F;
}

bool vlk__changes_direction(int32_t code_point)
{
    return is_direction_mark(code_point) || point_in(code_point, 0x202A, 0x202E) ||
           point_in(code_point, 0x2066, 0x2069);
}

bool vlk__is_never_drawn(int32_t code_point)
{
    return point_in(code_point, 0x7F, 0x9F) || point_in(code_point, 0x2028, 0x2029) ||
           point_in(code_point, 0xFFF9, 0xFFFB) ||
           (code_point > 0x9F && utf8proc_get_property(code_point)->ignorable);
}

static bool is_letter_or_mark(int32_t code_point)
{
    utf8proc_category_t category = utf8proc_category(code_point);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME &&
           !vlk__is_never_drawn(code_point);
}

/* Latin, Greek, Cyrillic and Armenian come before these, and need no help in shaping or wrapping.
 */
static bool is_complex_script(int32_t code_point)
{
    return code_point >= 0x0590 && !point_in(code_point, 0x1E00, 0x1FFF) &&
           is_letter_or_mark(code_point);
}

static bool is_pictograph(int32_t code_point)
{
    return code_point > 0x7F && utf8proc_get_property(code_point)->boundclass ==
                                    UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC;
}

static bool is_right_to_left(int32_t code_point)
{
    int direction = utf8proc_get_property(code_point)->bidi_class;
    return (direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL) &&
           !is_direction_mark(code_point);
}

static bool is_near_right_to_left(vlk_text text, size_t offset)
{
    for (int forward = 0; forward <= 1; forward++) {
        size_t at = offset;
        for (int i = 0; i < NEIGHBOURHOOD; i++) {
            vlk__unichar next =
                forward ? vlk__character_at(text, at) : vlk__character_before(text, at);
            if (next.code_point < ' ')
                break;
            if (is_right_to_left(next.code_point))
                return true;
            at = forward ? at + next.size : at - next.size;
        }
    }
    return false;
}

/* The flags of England, Scotland and Wales are a black flag and a few tags. */
static bool continues_flag(vlk_text text, size_t offset)
{
    for (int i = 0; i < LONGEST_FLAG_TAG; i++) {
        vlk__unichar before = vlk__character_before(text, offset);
        if (!is_flag_tag(before.code_point))
            return before.code_point == 0x1F3F4;
        offset -= before.size;
    }
    return false;
}

static bool shapes_neighbours(int32_t before, int32_t code_point, int32_t after)
{
    if (is_variation_selector(code_point))
        return (before > 0x7F && !vlk__is_never_drawn(before)) || point_in(before, '0', '9') ||
               before == '#' || before == '*';
    if (code_point == 0x200D && before > 0x7F && is_pictograph(after))
        return true;
    bool joins = code_point == 0x034F || code_point == 0x200C || code_point == 0x200D;
    return joins && (is_complex_script(before) || is_complex_script(after));
}

static bool guides_line_breaks(int32_t before, int32_t code_point, int32_t after)
{
    if (code_point == 0x00AD)
        return is_letter_or_mark(before) && is_letter_or_mark(after);
    return (code_point == 0x200B || code_point == 0x2060) &&
           (is_complex_script(before) || is_complex_script(after));
}

vlk__visibility vlk__visibility_at(vlk_text text, size_t offset)
{
    vlk__unichar character = vlk__character_at(text, offset);
    int32_t code_point = character.code_point;
    if (!vlk__is_never_drawn(code_point)) {
        bool odd_space = code_point > 0x7F && code_point != 0x3000 &&
                         utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS;
        return odd_space ? VLK_INVISIBLE_TYPESET : VLK_VISIBLE;
    }
    if (is_flag_tag(code_point))
        return continues_flag(text, offset) ? VLK_VISIBLE : VLK_INVISIBLE_STRAY;
    if (is_direction_mark(code_point))
        return is_near_right_to_left(text, offset) ? VLK_INVISIBLE_TYPESET : VLK_INVISIBLE_STRAY;
    int32_t before = vlk__character_before(text, offset).code_point;
    int32_t after = vlk__character_at(text, offset + character.size).code_point;
    if (shapes_neighbours(before, code_point, after))
        return VLK_VISIBLE;
    return guides_line_breaks(before, code_point, after) ? VLK_INVISIBLE_TYPESET
                                                         : VLK_INVISIBLE_STRAY;
}

VLK_INLINE bool is_visible_ascii_stride(const char *at)
{
    uint32_t first = vlk__lanes_bits(vlk__lanes_within(vlk__lanes_load(at), 1, '~'));
    uint32_t second = vlk__lanes_bits(vlk__lanes_within(vlk__lanes_load(at + VLK_LANES), 1, '~'));
    return (first & second) == 0xFFFF;
}

/* Marks the bytes that a character which is never drawn can start with. Reads 17 bytes. */
VLK_INLINE uint32_t possible_strays(const char *at)
{
    vlk__lanes lanes = vlk__lanes_load(at);
    vlk__lanes leads = vlk__lanes_equal(lanes, '\x7F');
    leads = vlk__lanes_or(leads, vlk__lanes_equal(lanes, '\xC2'));
    leads = vlk__lanes_or(leads, vlk__lanes_equal(lanes, '\xCD'));
    leads = vlk__lanes_or(leads, vlk__lanes_equal(lanes, '\xE1'));
    leads = vlk__lanes_or(leads, vlk__lanes_equal(lanes, '\xE2'));
    leads = vlk__lanes_or(leads, vlk__lanes_equal(lanes, '\xEF'));
    leads = vlk__lanes_or(leads, vlk__lanes_equal(lanes, '\xF0'));
    leads = vlk__lanes_or(leads, vlk__lanes_equal(lanes, '\xF3'));
    /* These two lead most of Arabic and all kana, so the second byte has to narrow them down. */
    vlk__lanes seconds = vlk__lanes_load(at + 1);
    uint32_t letter_marks = vlk__lanes_bits(vlk__lanes_equal(lanes, '\xD8')) &
                            vlk__lanes_bits(vlk__lanes_equal(seconds, '\x9C'));
    uint32_t fillers = vlk__lanes_bits(vlk__lanes_equal(lanes, '\xE3')) &
                       vlk__lanes_bits(vlk__lanes_equal(seconds, '\x85'));
    return vlk__lanes_bits(leads) | letter_marks | fillers;
}

#if defined(VLK_AVX2)
/* True if possible_strays would mark any of 32 bytes, and seldom otherwise. Reads 33. A byte gets a
 * bit if both its halves have it: 1 for 7F; 2 for C2 and CD; 4 for E1, E2 and EF; 8 for F0 and F3;
 * 16 for D8; and 32 for E3. */
VLK_AVX2_INLINE bool avx2_has_possible_strays(const char *at)
{
    const __m128i by_low =
        _mm_setr_epi8(8, 4, 2 | 4, 8 | 32, 0, 0, 0, 0, 16, 0, 0, 0, 0, 2, 0, 1 | 4);
    const __m128i by_high = _mm_setr_epi8(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 16, 4 | 32, 8);
    const __m256i half = _mm256_set1_epi8(15);
    __m256i bytes = vlk__avx2_load(at);
    __m256i seconds = vlk__avx2_load(at + 1);
    __m256i leads = _mm256_and_si256(
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(by_low), _mm256_and_si256(bytes, half)),
        _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(by_high),
                            _mm256_and_si256(_mm256_srli_epi16(bytes, 4), half)));
    __m256i narrowed = _mm256_or_si256(_mm256_cmpeq_epi8(seconds, _mm256_set1_epi8('\x9C')),
                                       _mm256_cmpeq_epi8(seconds, _mm256_set1_epi8('\x85')));
    return !_mm256_testz_si256(leads, _mm256_or_si256(narrowed, half));
}

/* The offset of the first stride that needs a closer look, in a text that is longer than one. This
 * takes an eighth off the time to build and save translated dialogue. */
VLK_AVX2_TARGET static size_t avx2_skip_drawn(vlk_text text, size_t from)
{
    size_t last = text.size - VLK_AVX2_WIDTH - 1;
    for (; from < last; from += VLK_AVX2_WIDTH)
        if (avx2_has_possible_strays(text.data + from))
            return from;
    /* The last byte can start no character but one of a single byte. */
    return avx2_has_possible_strays(text.data + last) || text.data[text.size - 1] == '\x7F'
               ? from
               : text.size;
}
#endif

size_t vlk__find_stray(vlk_text text, size_t from)
{
#if defined(VLK_AVX2)
    if (text.size > VLK_AVX2_WIDTH && vlk__has_avx2())
        from = avx2_skip_drawn(text, from);
#endif
    for (; from < text.size; from += ASCII_STRIDE) {
        const char *at = text.data + from;
        char last[ASCII_STRIDE + 1];
        if (text.size - from <= ASCII_STRIDE) {
            memset(last, ' ', sizeof last);
            vlk__copy_text(last, (vlk_text){at, text.size - from});
            at = last;
        }
        if (is_visible_ascii_stride(at))
            continue;
        uint32_t bits = possible_strays(at) | possible_strays(at + VLK_LANES) << VLK_LANES;
        for (; bits != 0; bits &= bits - 1) {
            size_t offset = from + vlk__lowest_bit(bits);
            if (vlk__visibility_at(text, offset) == VLK_INVISIBLE_STRAY)
                return offset;
        }
    }
    return text.size;
}

const char *vlk__invisible_name(int32_t code_point)
{
    static const struct {
        int32_t first, last;
        char name[28];
    } names[] = {
        {0x007F, 0x009F, "control character"},
        {0x00A0, 0x00A0, "no-break space"},
        {0x00AD, 0x00AD, "soft hyphen"},
        {0x061C, 0x061C, "Arabic letter mark"},
        {0x2000, 0x200A, "fixed-width space"},
        {0x200B, 0x200B, "zero width space"},
        {0x200C, 0x200C, "zero width non-joiner"},
        {0x200D, 0x200D, "zero width joiner"},
        {0x200E, 0x200E, "left-to-right mark"},
        {0x200F, 0x200F, "right-to-left mark"},
        {0x2028, 0x2028, "line separator"},
        {0x2029, 0x2029, "paragraph separator"},
        {0x202A, 0x202B, "direction embedding"},
        {0x202C, 0x202C, "end of a direction change"},
        {0x202D, 0x202D, "left-to-right override"},
        {0x202E, 0x202E, "right-to-left override"},
        {0x202F, 0x202F, "narrow no-break space"},
        {0x2060, 0x2060, "word joiner"},
        {0x2066, 0x2068, "direction isolate"},
        {0x2069, 0x2069, "end of a direction isolate"},
        {0x3164, 0x3164, "Hangul filler"},
        {0xFEFF, 0xFEFF, "byte order mark"},
        {0xE0000, 0xE007F, "tag character"},
    };
    for (size_t i = 0; i < VLK_COUNT_OF(names); i++) {
        if (point_in(code_point, names[i].first, names[i].last))
            return names[i].name;
    }
    return is_variation_selector(code_point) ? "variation selector" : "formatting character";
}
