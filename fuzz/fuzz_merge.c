/* Merges three versions of the input. The last bytes say how the two sides edit the rest: by
 * cutting some tokens out, and putting a copy of some others in their place. */
#include "merge/invariants.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum {
    EDIT_SIZE = 4,
    MOST_TOKENS = 256
};

static vlk_buffer edit_tokens(vlk_text base, const uint8_t edit[EDIT_SIZE])
{
    size_t starts[MOST_TOKENS + 1];
    size_t count = 0;
    vlk_tokenizer tokenizer = vlk_tokenize(base.data, base.size);
    for (vlk_token token; count < MOST_TOKENS && vlk_next_token(&tokenizer, &token, NULL);)
        starts[count++] = token.position.offset;
    starts[count] = base.size;
    size_t at[EDIT_SIZE];
    for (size_t i = 0; i < EDIT_SIZE; i += 2) {
        size_t first = edit[i] % (count + 1);
        at[i] = starts[first];
        at[i + 1] = starts[first + edit[i + 1] % (count + 1 - first)];
    }
    vlk_buffer edited = {0};
    append_text(&edited, (vlk_text){base.data, at[0]});
    append_text(&edited, (vlk_text){base.data + at[2], at[3] - at[2]});
    append_text(&edited, (vlk_text){base.data + at[1], base.size - at[1]});
    return edited;
}

static bool is_plain_valkor(vlk_text text)
{
    return !vlk__text_has(text, '\0') && !text_holds(text, vlk__text("=======")) &&
           !text_holds(text, vlk__text("<<<<<<<")) && !text_holds(text, vlk__text(">>>>>>> ")) &&
           is_valid_text(text);
}

static void check_versions(vlk_text base, vlk_text ours, vlk_text theirs)
{
    vlk_buffer out = {0};
    const char *broken = check_merge(base, ours, theirs, &out);
    if (broken) {
        fprintf(stderr, "broken: %s\n", broken);
        const vlk_text shown[] = {base, ours, theirs, buffer_text(&out)};
        for (size_t i = 0; i < 4; i++)
            fprintf(stderr, "%.*s\n--------\n", (int)shown[i].size, shown[i].data);
        abort();
    }
    vlk_buffer_free(&out);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2 * (size_t)EDIT_SIZE)
        return 0;
    vlk_text first = {(const char *)data, size - 2 * (size_t)EDIT_SIZE};
    if (!is_plain_valkor(first))
        return 0;
    vlk_buffer second = edit_tokens(first, data + first.size);
    vlk_buffer third = edit_tokens(first, data + first.size + EDIT_SIZE);
    vlk_text texts[] = {first, buffer_text(&second), buffer_text(&third)};
    if (is_plain_valkor(texts[1]) && is_plain_valkor(texts[2])) {
        for (size_t i = 0; i < 3; i++)
            check_versions(texts[i], texts[(i + 1) % 3], texts[(i + 2) % 3]);
        check_versions(vlk__text(""), texts[1], texts[2]);
    }
    vlk_buffer_free(&second);
    vlk_buffer_free(&third);
    return 0;
}
