/* Hashes of names: by their bytes, and by how they look. */
#ifndef VLK_UNICODE_SKELETON_H
#define VLK_UNICODE_SKELETON_H

#include "base/compiler.h"

#include <valkor/valkor.h>

/* Two rounds with a secret multiplier: after one, a difference in the top bit would come out the
 * same under every seed, and the next word could cancel it. */
VLK_INLINE uint64_t vlk__skeleton_mix(uint64_t hash, uint64_t word, uint64_t seed)
{
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 32)) * (seed | 1);
    return hash ^ (hash >> 29);
}

/* Eight bytes of ASCII in lower case. */
VLK_INLINE uint64_t vlk__lower_word(uint64_t word)
{
    uint64_t from_a = word + 0x3F3F3F3F3F3F3F3FU;
    uint64_t past_z = word + 0x2525252525252525U;
    return word | (from_a & ~past_z & 0x8080808080808080U) >> 2;
}

/* These take -1 too. The first is for a letter of the second that is drawn like a Latin one. */
bool vlk__has_latin_twin(int32_t letter);
bool vlk__is_greek_or_cyrillic(int32_t letter);

uint64_t vlk__exact_hash(vlk_text name, uint64_t seed);

/* Equal for names that differ only in case, normal form, ignorable characters, or Cyrillic letters
 * that are drawn like Latin ones. For ASCII it is vlk__skeleton_mix, from `seed`, over each whole
 * little-endian word in lower case, and then over the rest, even if empty, filled up with zeros. */
uint64_t vlk__skeleton_hash(vlk_text name, uint64_t seed);

#endif
