/* Hashes a name's skeleton: what is left when look-alike characters are mapped to one. */
#include "unicode/skeleton.h"

#include "unicode/character.h"

enum {
    LONGEST_DECOMPOSITION = 32 /* Unicode's longest has 18 code points */
};

typedef struct skeleton_state {
    uint64_t hash;
    uint64_t seed;
    uint64_t word;
    unsigned filled;
    /* The combining marks on the current letter, summed so that their order does not count. */
    uint64_t marks;
} skeleton_state;

static void skeleton_put(skeleton_state *state, uint8_t byte)
{
    state->word |= (uint64_t)byte << (8 * state->filled);
    if (++state->filled == 8) {
        state->hash = vlk__skeleton_mix(state->hash, state->word, state->seed);
        state->word = 0;
        state->filled = 0;
    }
}

static void skeleton_end_letter(skeleton_state *state)
{
    for (; state->marks != 0; state->marks >>= 8)
        skeleton_put(state, (uint8_t)state->marks);
}

/* Takes a folded letter, so a twin of either case counts. */
static int32_t latin_twin(int32_t letter)
{
    static const int16_t twins[][2] = {{0x03BF, 'o'}, {0x0430, 'a'}, {0x0432, 'b'}, {0x0435, 'e'},
                                       {0x043A, 'k'}, {0x043C, 'm'}, {0x043D, 'h'}, {0x043E, 'o'},
                                       {0x0440, 'p'}, {0x0441, 'c'}, {0x0442, 't'}, {0x0443, 'y'},
                                       {0x0445, 'x'}, {0x0455, 's'}, {0x0456, 'i'}, {0x0458, 'j'}};
    for (size_t i = 0; letter <= 0x0458 && i < VLK_COUNT_OF(twins); i++) {
        if (twins[i][0] >= letter)
            return twins[i][0] == letter ? twins[i][1] : letter;
    }
    return letter;
}

bool vlk__is_greek_or_cyrillic(int32_t letter)
{
    return letter >= 0x0370 && letter <= 0x052F;
}

bool vlk__has_latin_twin(int32_t letter)
{
    return vlk__is_greek_or_cyrillic(letter) && latin_twin(utf8proc_tolower(letter)) < 0x80;
}

static void skeleton_add(skeleton_state *state, int32_t code_point)
{
    if (utf8proc_get_property(code_point)->combining_class != 0) {
        state->marks += vlk__skeleton_mix(state->seed, (uint64_t)code_point, state->seed);
        return;
    }
    skeleton_end_letter(state);
    utf8proc_uint8_t bytes[4];
    utf8proc_ssize_t size = utf8proc_encode_char(latin_twin(code_point), bytes);
    for (utf8proc_ssize_t i = 0; i < size; i++)
        skeleton_put(state, bytes[i]);
}

uint64_t vlk__skeleton_hash(vlk_text name, uint64_t seed)
{
    const utf8proc_option_t options =
        UTF8PROC_COMPAT | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;
    skeleton_state state = {.hash = seed, .seed = seed};
    for (size_t at = 0; at < name.size;) {
        vlk__unichar character = vlk__character_at(name, at);
        if (character.code_point <= 0) {
            /* Bytes that UTF-8 does not use keep a NUL apart from the filling of the last word. */
            skeleton_end_letter(&state);
            skeleton_put(&state, 0xFF);
            skeleton_put(&state, (uint8_t)name.data[at]);
        } else {
            int32_t parts[LONGEST_DECOMPOSITION];
            int boundary = 0;
            utf8proc_ssize_t count = utf8proc_decompose_char(
                character.code_point, parts, LONGEST_DECOMPOSITION, options, &boundary);
            for (utf8proc_ssize_t i = 0; i < count && i < LONGEST_DECOMPOSITION; i++)
                skeleton_add(&state, parts[i]);
        }
        at += character.size;
    }
    skeleton_end_letter(&state);
    return vlk__skeleton_mix(state.hash, state.word, seed);
}

uint64_t vlk__exact_hash(vlk_text name, uint64_t seed)
{
    skeleton_state state = {.hash = vlk__skeleton_mix(~seed, name.size, seed), .seed = seed};
    for (size_t i = 0; i < name.size; i++)
        skeleton_put(&state, (uint8_t)name.data[i]);
    return vlk__skeleton_mix(state.hash, state.word, seed);
}
