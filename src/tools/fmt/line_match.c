/* Matches lines by the shortest series of edits or, where there are too many edits to look for
 * that, outwards from the lines that occur once on each side. */
#include "tools/fmt/line_match.h"

#include "hash/hash.h"
#include "os/os.h"

/* Returns the number of lines. `hashes` may be NULL. */
static uint32_t hash_lines(vlk_text text, uint64_t seed, uint64_t *hashes)
{
    uint32_t count = 0;
    for (; text.size > 0; count++) {
        const char *newline = memchr(text.data, '\n', text.size);
        size_t size = newline ? (size_t)(newline + 1 - text.data) : text.size;
        if (hashes)
            hashes[count] = vlk__hash(seed, (vlk_text){text.data, size}) | 1;
        text = (vlk_text){text.data + size, text.size - size};
    }
    return count;
}

static void pair_unique_lines(vlk__pairing *lines, vlk__scratch *scratch, uint64_t *const hashes[2])
{
    for (int side = 0; side < 2; side++)
        for (uint32_t i = 0; i < lines->count[side]; i++)
            lines->signature[side][i] = vlk__is_unpaired(lines, side, i) ? hashes[side][i] : 0;
    vlk__pair_unique(lines, scratch);
    bool *moved = vlk__scratch_take(scratch, lines->count[0], sizeof *moved);
    if (moved)
        vlk__find_moves(lines, scratch, moved);
    for (uint32_t i = 0; moved && i < lines->count[0]; i++) {
        if (moved[i]) {
            lines->partner[1][lines->partner[0][i]] = VLK_ABSENT;
            lines->partner[0][i] = VLK_ABSENT;
        }
    }
}

static void pair_if_equal(vlk__pairing *lines, uint64_t *const hashes[2], uint32_t before,
                          uint32_t after)
{
    if (before < lines->count[0] && after < lines->count[1] && vlk__is_unpaired(lines, 0, before) &&
        vlk__is_unpaired(lines, 1, after) && hashes[0][before] == hashes[1][after])
        vlk__pair_up(lines, before, after);
}

static void pair_neighbouring_lines(vlk__pairing *lines, uint64_t *const hashes[2])
{
    for (uint32_t i = 0; i < lines->count[0]; i++)
        if (!vlk__is_unpaired(lines, 0, i))
            pair_if_equal(lines, hashes, i + 1, lines->partner[0][i] + 1);
    for (uint32_t i = lines->count[0]; i-- > 0;)
        if (!vlk__is_unpaired(lines, 0, i))
            pair_if_equal(lines, hashes, i - 1, lines->partner[0][i] - 1);
}

bool match_lines(vlk__pairing *lines, vlk__scratch *scratch, vlk_text old_text, vlk_text new_text)
{
    uint64_t seed = vlk__os_seed();
    uint64_t *hashes[2];
    if (!vlk__pairing_start(lines, scratch, hash_lines(old_text, seed, NULL),
                            hash_lines(new_text, seed, NULL)))
        return false;
    for (int side = 0; side < 2; side++) {
        hashes[side] = vlk__scratch_take(scratch, lines->count[side], sizeof(uint64_t));
        if (!hashes[side])
            return false;
        hash_lines(side == 0 ? old_text : new_text, seed, hashes[side]);
        memcpy(lines->signature[side], hashes[side], lines->count[side] * sizeof(uint64_t));
    }
    if (vlk__pair_by_alignment(lines, scratch) == VLK_ABSENT && !scratch->failed) {
        pair_unique_lines(lines, scratch, hashes);
        pair_neighbouring_lines(lines, hashes);
    }
    return !scratch->failed;
}
