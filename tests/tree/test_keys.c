/* The key indexes of large PairArrays, parsed and edited. */
#include "support/documents.h"
#include "support/random.h"
#include "tree/style.h"

DOCUMENT_SUITE(keys);

static vlk_value find_by_looking(vlk_value pairs, const char *key)
{
    size_t index = 0;
    while (index < vlk_size(pairs) && strcmp(vlk_name(vlk_at(pairs, index)).data, key) != 0)
        index++;
    return vlk_at(pairs, index);
}

/* Keys of every length that an index treats differently. */
static const char *numbered_key(size_t number)
{
    static char key[48];
    snprintf(key, sizeof key, "%0*zu", (int)(number % 40), number);
    return key;
}

Test(keys, the_key_index_agrees_with_a_search_through_every_change)
{
    test_random random = {1};
    for (int round = 0; round < 12; round++) {
        test_text text = {0};
        append(&text, "{");
        for (size_t i = 0; i < 50; i++)
            append(&text, ":%s: 0 ", numbered_key(round % 3 ? random_below(&random, 40) : i));
        append(&text, "}");
        vlk_value root = load(text.data);
        free(text.data);
        for (int step = 0; step < 120; step++) {
            const char *key = numbered_key(random_below(&random, 80));
            vlk_value some = vlk_at(root, random_below(&random, vlk_size(root)));
            size_t index = random_below(&random, vlk_size(root));
            size_t edit = random_below(&random, 7);
            (void)(edit == 0   ? vlk_remove(some)
                   : edit == 1 ? vlk_remove_key(root, key)
                   : edit == 2 ? vlk_rename(some, key)
                   : edit == 3 ? vlk_move(some, root, index, NULL)
                               : vlk_valid(vlk_insert(root, index, key)));
            for (size_t i = (size_t)step % 4; i < 80; i += 4) {
                key = numbered_key(i);
                vlk_value found = vlk_find(root, key);
                vlk_value seen = find_by_looking(root, key);
                cr_assert(vlk_valid(seen) ? vlk_same(found, seen) : !vlk_valid(found));
            }
        }
    }
}

enum {
    LONGEST_KEY = 40
};

/* `size` of `fill`, but for a `y` at `odd` if that is within the key. */
static vlk_text odd_key(char fill, size_t size, size_t odd)
{
    static char key[LONGEST_KEY + 1];
    memset(key, fill, sizeof key);
    key[odd] = 'y';
    return (vlk_text){key, size};
}

static void expect_odd_keys(vlk_value pairs, char fill)
{
    size_t index = 0;
    for (size_t size = 0; size <= LONGEST_KEY; size++) {
        for (size_t odd = 0; odd <= size; odd++) {
            vlk_value found = vlk_find_text(pairs, odd_key(fill, size, odd));
            cr_assert(vlk_same(found, vlk_at(pairs, index++)), "%zu of %zu", odd, size);
            cr_assert(size < 2 || !vlk_valid(vlk_find_text(pairs, odd_key('z', size, odd))));
        }
    }
    cr_expect(vlk_size(pairs) == index);
}

Test(keys, keys_that_differ_in_one_byte_or_in_size_are_told_apart)
{
    static const char fills[] = {'x', '\0'};
    for (size_t i = 0; i < sizeof fills; i++) {
        vlk_value built = start(VLK_STYLE_DEFAULT);
        for (size_t size = 0; size <= LONGEST_KEY; size++)
            for (size_t odd = 0; odd <= size; odd++)
                vlk_set_int(vlk_pair_text(built, odd_key(fills[i], size, odd)), 1);
        expect_odd_keys(built, fills[i]);
        vlk_value parsed = other(written(NULL));
        expect_odd_keys(parsed, fills[i]);
        cr_assert(vlk_set_int(vlk_at(parsed, 0), 2));
        expect_odd_keys(parsed, fills[i]);
    }
}

/* In a small index, many searches wrap around its end. */
Test(keys, every_key_is_found_whatever_their_number)
{
    test_text text = {0};
    append(&text, "{");
    for (size_t count = 1; count <= 200; count++) {
        append(&text, ":%s: 0 }", numbered_key(count - 1));
        vlk_value root = load(text.data);
        text.size--;
        for (size_t i = 0; i < count; i++)
            cr_assert(vlk_same(vlk_find(root, numbered_key(i)), vlk_at(root, i)));
        cr_assert(!vlk_valid(vlk_find(root, numbered_key(count))));
        for (size_t i = 0; i < count; i++)
            cr_assert(vlk_remove_key(root, numbered_key(i)) && vlk_size(root) == count - 1 - i);
    }
    free(text.data);
}

Test(keys, a_key_is_simple_only_if_every_byte_is)
{
    char bytes[65];
    memset(bytes, 'k', sizeof bytes);
    for (size_t size = 1; size <= sizeof bytes; size += size < 26 ? 1 : 13) {
        for (size_t at = 0; at < size; at++) {
            for (int byte = 0; byte <= UINT8_MAX; byte++) {
                bytes[at] = (char)byte;
                bool expected =
                    size <= 64 && byte >= '-' && byte <= '~' && byte != '/' && byte != ':';
                if (vlk__is_simple_key((vlk_text){bytes, size}) != expected)
                    cr_assert_fail("byte %d at %zu of %zu", byte, at, size);
            }
            bytes[at] = 'k';
        }
    }
}
