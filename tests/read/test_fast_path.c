/* The fast path's numbers, against the tokenizer and strtod, around the sizes where it gives up. */
#include "support/random.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <valkor/valkor.h>

static bool is_one_true_value(const char *word)
{
    vlk_tokenizer tokenizer = vlk_tokenize(word, strlen(word));
    vlk_token token;
    return vlk_next_token(&tokenizer, &token, NULL) && token.kind == VLK_TOKEN_TRUE_VALUE &&
           token.text.size == strlen(word);
}

Test(fast_path, accepts_and_reads_just_the_numbers_that_the_tokenizer_does)
{
    test_random random = {7};
    size_t accepted = 0;
    for (int i = 0; i < 20000; i++) {
        char word[40] = "";
        size_t size = 1 + random_below(&random, 36);
        for (size_t at = 0; at < size; at++)
            word[at] = (char)('0' + random_below(&random, 10));
        for (size_t marks = random_below(&random, 3); marks > 0; marks--)
            word[random_below(&random, size)] = "..-"[random_below(&random, 3)];
        if (random_below(&random, 2))
            word[0] = '-';

        /* The second array is left to the fast path, as the first has reached that depth. */
        char text[256];
        int text_size = snprintf(text, sizeof text, "[[%s], [1, %s], [1, 2, 3, 4, %s], {:a: %s}]",
                                 word, word, word, word);
        vlk_doc *doc = vlk_read(text, (size_t)text_size, NULL, NULL);
        cr_assert_eq(doc != NULL, is_one_true_value(word), "%s", word);
        if (!doc)
            continue;
        accepted++;
        double row[2] = {0};
        vlk_explorer root = vlk_explore(doc, NULL);
        cr_assert_eq(vlk_ex_double(vlk_ex_path(root, "[0][0]"), 0.5), strtod(word, NULL), "%s",
                     word);
        cr_assert(vlk_ex_array(vlk_ex_at(root, 1), VLK_DOUBLE, row, 2));
        cr_assert_eq(row[1], strtod(word, NULL), "%s", word);
        cr_assert_eq(vlk_ex_double(vlk_ex_path(root, "[2][4]"), 0.5), row[1], "%s", word);
        cr_assert_eq(vlk_ex_double(vlk_ex_path(root, "[3].a"), 0.5), row[1], "%s", word);
        vlk_doc_free(doc);
    }
    cr_assert_gt(accepted, 5000);
}
