/* The families of text that scanners are compared on. */
#include "compare.h"

#include "base/compiler.h"
#include "support/random.h"

#include <string.h>

/* clang-format off */
static const char *const good_chunks[] = {
    "\t", "\n", "\"", "'", "\\", "\x7F", "\xC2\x80", "\xDF\xBF", "\xE0\xA0\x80", "\xED\x9F\xBF",
    "\xEE\x80\x80", "\xEF\xBF\xBF", "\xF0\x90\x80\x80", "\xF4\x8F\xBF\xBF", "\r\n",
};

static const char *const bad_chunks[] = {
    /* controls */       "\x01", "\x19", "\x1F", "\r", "\r\r\n", "\n\r",
    /* no lead */        "\x80", "\xBF", "\xC2\x80\x80", "\xE1\x80\x80\x80", "\xF1\x80\x80\x80\x80",
    /* cut short */      "\xC2", "\xE1", "\xE1\x80", "\xF1", "\xF1\x80", "\xF1\x80\x80",
    /* interrupted */    "\xC2\xC2\x80", "\xE1 \x80", "\xF1\x80 \x80", "\xE1\x80\n",
    /* overlong */       "\xC0\x80", "\xC1\xBF", "\xE0\x9F\xBF", "\xF0\x8F\xBF\xBF",
    /* surrogates */     "\xED\xA0\x80", "\xED\xBF\xBF",
    /* past U+10FFFF */  "\xF4\x90\x80\x80", "\xF5\x80\x80\x80", "\xF8\x88\x80\x80\x80", "\xFF",
};
/* clang-format on */

/* Letters, with `chunk` at `at`, cut off at `size`. */
static void compare_chunk(comparison *run, const void *chunk, size_t length, size_t at, size_t size)
{
    char text[LONGEST_TEXT];
    memset(text, 'a', size);
    memcpy(text + at, chunk, length);
    compare_text(run, text, size);
}

void texts_of_every_length(comparison *run)
{
    static const char *const units[] = {
        "a", "\n", "\r\n", "\xC3\xB6", "\xE6\xB8\xAF", "\xF0\x9F\x8E\xAE", "\t\xE6\xB8\xAF\r\n"};
    char text[LONGEST_TEXT];
    for (size_t unit = 0; unit < VLK_COUNT_OF(units); unit++) {
        size_t length = strlen(units[unit]);
        for (size_t i = 0; i < sizeof text; i++)
            text[i] = units[unit][i % length];
        for (size_t size = 0; size <= 260; size++)
            compare_text(run, text, size);
        for (size_t size = VLK_MARK_SPACING - 3; size <= VLK_MARK_SPACING + 67; size++)
            compare_text(run, text, size);
        compare_text(run, text, sizeof text);
    }
    for (size_t size = 1; size <= 135; size++) {
        for (size_t at = 0; at < size; at++) {
            compare_chunk(run, "\"", 1, at, size);
            compare_chunk(run, "\x80", 1, at, size);
        }
    }
}

void texts_with_every_byte(comparison *run)
{
    for (int value = 0; value <= UINT8_MAX; value++) {
        uint8_t byte = (uint8_t)value;
        for (size_t at = 0; at < 66; at++)
            compare_chunk(run, &byte, 1, at, 66);
        for (size_t size = 1; size <= 17; size++)
            compare_chunk(run, &byte, 1, size - 1, size);
        /* A CR LF makes the prescan change to another loop. */
        compare_chunk(run, (uint8_t[]){'\r', '\n', byte}, 3, 30, 66);
    }
}

/* Each pair is followed by what its first byte still calls for, so that the pair alone decides. */
void texts_with_every_pair(comparison *run)
{
    for (int first = 0x7F; first <= UINT8_MAX; first++) {
        size_t length = (size_t)2 + (first >= 0xE0) + (first >= 0xF0);
        for (int second = 0; second <= UINT8_MAX; second++) {
            uint8_t chunk[] = {(uint8_t)first, (uint8_t)second, 0x80, 0xBF};
            size_t at = (size_t)(first + second) % 64;
            compare_chunk(run, chunk, length, at, at + length);
        }
    }
}

void texts_with_edge_sequences(comparison *run)
{
    static const uint8_t edges[] = {0x7F, 0x80, 0x8F, 0x90, 0xA0, 0xBF,
                                    0xC2, 0xDF, 0xE0, 0xED, 0xF0, 0xF4};
    const size_t count = sizeof edges;
    for (size_t number = 0; number < count * count * count * count; number++) {
        uint8_t chunk[4];
        for (size_t i = 0, rest = number; i < sizeof chunk; i++, rest /= count)
            chunk[i] = edges[rest % count];
        compare_chunk(run, chunk, sizeof chunk, 60 + number % 5, 68);
    }
}

static void split_at_boundaries(comparison *run, const char *chunk)
{
    size_t length = strlen(chunk);
    for (size_t at = 0; at <= 130; at++) {
        compare_chunk(run, chunk, length, at, at + length);
        compare_chunk(run, chunk, length, at, 200);
    }
    for (size_t edge = VLK_MARK_SPACING; edge < LONGEST_TEXT / 2 + 1; edge += VLK_MARK_SPACING) {
        for (size_t at = edge - length; at <= edge; at++) {
            compare_chunk(run, chunk, length, at, edge);
            compare_chunk(run, chunk, length, at, edge + length);
            compare_chunk(run, chunk, length, at, edge + 128);
        }
    }
}

void texts_split_at_boundaries(comparison *run)
{
    for (size_t i = 0; i < VLK_COUNT_OF(good_chunks); i++)
        split_at_boundaries(run, good_chunks[i]);
    for (size_t i = 0; i < VLK_COUNT_OF(bad_chunks); i++)
        split_at_boundaries(run, bad_chunks[i]);
}

void texts_at_random(comparison *run)
{
    test_random random = {1};
    char text[LONGEST_TEXT + 8];
    for (int round = 0; round < 1000; round++) {
        size_t size = random_below(&random, round % 4 ? 400 : LONGEST_TEXT);
        size_t rarity = (size_t)1 << random_below(&random, 11);
        /* CR LF is the last of the chunks, and half the texts go without it. */
        size_t kinds = VLK_COUNT_OF(good_chunks) - random_below(&random, 2);
        for (size_t at = 0; at < size;) {
            const char *chunk =
                random_below(&random, rarity) ? "a" : good_chunks[random_below(&random, kinds)];
            while (*chunk)
                text[at++] = *chunk++;
        }
        compare_text(run, text, size);
        const char *bad = bad_chunks[random_below(&random, VLK_COUNT_OF(bad_chunks))];
        memcpy(text + random_below(&random, size), bad, strlen(bad));
        compare_text(run, text, size);
    }
}
