/* Tables for validating UTF-8 by lookup, after Keiser and Lemire, "Validating UTF-8 In Less Than
 * One Instruction Per Byte".
 *
 * Nearly every fault shows in a pair of bytes, and in three of its nibbles: both of the first byte
 * and the high one of the second. Each kind of pair has a bit, and each table says which kinds its
 * nibble could be part of, so a bit that is in all three is a match. */
#ifndef VLK_SCAN_UTF8_TABLES_H
#define VLK_SCAN_UTF8_TABLES_H

#include <stdint.h>

/* clang-format off */
enum {                            /* first byte    second byte */
    VLK_UTF8_CUT_SHORT  = 1 << 0, /* C0-FF         00-7F, C0-FF */
    VLK_UTF8_NO_LEAD    = 1 << 1, /* 00-7F         80-BF */
    VLK_UTF8_OVERLONG_2 = 1 << 2, /* C0, C1        80-BF */
    VLK_UTF8_OVERLONG_3 = 1 << 3, /* E0            80-9F */
    VLK_UTF8_SURROGATE  = 1 << 4, /* ED            A0-BF */
    VLK_UTF8_BAD_4_LOW  = 1 << 5, /* F0, F5-FF     80-8F: overlong, or past U+10FFFF */
    VLK_UTF8_BAD_4_HIGH = 1 << 6, /* F4-FF         90-BF: past U+10FFFF */
    /* 80-BF twice. This must match where a lead two or three bytes back calls for it, and nowhere
     * else. */
    VLK_UTF8_CONTINUED  = 1 << 7,

    VLK_UTF8_ANY_LOW = VLK_UTF8_CUT_SHORT | VLK_UTF8_NO_LEAD | VLK_UTF8_CONTINUED,
    VLK_UTF8_BAD_4 = VLK_UTF8_BAD_4_LOW | VLK_UTF8_BAD_4_HIGH,
    VLK_UTF8_ANY_TAIL = VLK_UTF8_NO_LEAD | VLK_UTF8_OVERLONG_2 | VLK_UTF8_CONTINUED
};

static const uint8_t vlk__utf8_by_first_high[16] = {
    /* 0-3 */ VLK_UTF8_NO_LEAD, VLK_UTF8_NO_LEAD, VLK_UTF8_NO_LEAD, VLK_UTF8_NO_LEAD,
    /* 4-7 */ VLK_UTF8_NO_LEAD, VLK_UTF8_NO_LEAD, VLK_UTF8_NO_LEAD, VLK_UTF8_NO_LEAD,
    /* 8-B */ VLK_UTF8_CONTINUED, VLK_UTF8_CONTINUED, VLK_UTF8_CONTINUED, VLK_UTF8_CONTINUED,
    /* C   */ VLK_UTF8_CUT_SHORT | VLK_UTF8_OVERLONG_2,
    /* D   */ VLK_UTF8_CUT_SHORT,
    /* E   */ VLK_UTF8_CUT_SHORT | VLK_UTF8_OVERLONG_3 | VLK_UTF8_SURROGATE,
    /* F   */ VLK_UTF8_CUT_SHORT | VLK_UTF8_BAD_4,
};

static const uint8_t vlk__utf8_by_first_low[16] = {
    /* 0   */ VLK_UTF8_ANY_LOW | VLK_UTF8_OVERLONG_2 | VLK_UTF8_OVERLONG_3 | VLK_UTF8_BAD_4_LOW,
    /* 1   */ VLK_UTF8_ANY_LOW | VLK_UTF8_OVERLONG_2,
    /* 2-3 */ VLK_UTF8_ANY_LOW, VLK_UTF8_ANY_LOW,
    /* 4   */ VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4_HIGH,
    /* 5-6 */ VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4, VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4,
    /* 7-8 */ VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4, VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4,
    /* 9-A */ VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4, VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4,
    /* B-C */ VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4, VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4,
    /* D   */ VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4 | VLK_UTF8_SURROGATE,
    /* E-F */ VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4, VLK_UTF8_ANY_LOW | VLK_UTF8_BAD_4,
};

/* The top bit of an entry also tells that the second byte is a continuation. */
static const uint8_t vlk__utf8_by_second_high[16] = {
    /* 0-3 */ VLK_UTF8_CUT_SHORT, VLK_UTF8_CUT_SHORT, VLK_UTF8_CUT_SHORT, VLK_UTF8_CUT_SHORT,
    /* 4-7 */ VLK_UTF8_CUT_SHORT, VLK_UTF8_CUT_SHORT, VLK_UTF8_CUT_SHORT, VLK_UTF8_CUT_SHORT,
    /* 8   */ VLK_UTF8_ANY_TAIL | VLK_UTF8_OVERLONG_3 | VLK_UTF8_BAD_4_LOW,
    /* 9   */ VLK_UTF8_ANY_TAIL | VLK_UTF8_OVERLONG_3 | VLK_UTF8_BAD_4_HIGH,
    /* A   */ VLK_UTF8_ANY_TAIL | VLK_UTF8_SURROGATE | VLK_UTF8_BAD_4_HIGH,
    /* B   */ VLK_UTF8_ANY_TAIL | VLK_UTF8_SURROGATE | VLK_UTF8_BAD_4_HIGH,
    /* C-F */ VLK_UTF8_CUT_SHORT, VLK_UTF8_CUT_SHORT, VLK_UTF8_CUT_SHORT, VLK_UTF8_CUT_SHORT,
};
/* clang-format on */

#endif
