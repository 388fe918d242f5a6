/* The comparisons as a program without Criterion, for other processors. */
#include "compare.h"

#include "base/compiler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The Criterion tests hold vlk__find_bad_byte to utf8proc, so here it can stand in for it. */
size_t oracle_character_length(const char *text, size_t size)
{
    if ((uint8_t)text[0] < 0x80)
        return 1;
    for (size_t length = 2; length <= 4 && length <= size; length++) {
        if (vlk__find_bad_byte(text, length) == length)
            return length;
    }
    return 0;
}

int main(int argc, char **argv)
{
    static text_family *const families[] = {texts_of_every_length,     texts_with_every_byte,
                                            texts_with_every_pair,     texts_with_edge_sequences,
                                            texts_split_at_boundaries, texts_at_random};
    const char *best = vlk__best_scanner()->name;
    if (argc != 2 || strcmp(argv[1], best) != 0) {
        fprintf(stderr, "the argument must name the best scanner, which is %s\n", best);
        return EXIT_FAILURE;
    }
    bool agree = lanes_agree_with_loops();
    for (size_t i = 0; i < VLK_COUNT_OF(families); i++)
        agree = scanners_agree_on(families[i]) && agree;
    printf("%s: %s\n", best, agree ? "passed" : "FAILED");
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
