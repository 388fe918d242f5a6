#include "base/compiler.h"
#include "expect.h"
#include "support/random.h"

enum {
    ROUNDS = 1500
};

static vlk_doc *read_buffer(const vlk_buffer *text)
{
    vlk_doc *doc = vlk_read(text->data, text->size, NULL, NULL);
    cr_assert_not_null(doc, "%s", text->data);
    return doc;
}

/* ---- Any edits of any text ---- */

typedef struct author {
    test_random random;
    unsigned serial; /* makes what is written new */
} author;

static const char *one_of(author *a, const char *const *words, size_t count)
{
    return words[random_below(&a->random, count)];
}

static void write_gap(author *a, vlk_buffer *text)
{
    static const char *const spaces[] = {" ", " ", " ", "\n  ", "\n  ", "\n\n\t", "\r\n"};
    char comment[32];
    append_text(text, vlk__text(one_of(a, spaces, VLK_COUNT_OF(spaces))));
    if (!random_chance(&a->random, 8))
        return;
    snprintf(comment, sizeof comment, random_chance(&a->random, 50) ? "/* c%u, */" : "// c%u.\n",
             a->serial++);
    append_text(text, vlk__text(comment));
}

static void write_value(author *a, vlk_buffer *text, int depth)
{
    static const char *const scalars[] = {"0", "1", "2", "\"a\"", "'b'", "null", "'x\ny'"};
    static const char *const keys[] = {":Id:", ":Name:", ":A:", ":B:", ":C:", ":D:", ":E:"};
    size_t shape = depth == 0 ? random_below(&a->random, 2) : random_below(&a->random, 5);
    if (shape >= 2 || depth == 3) {
        append_text(text, vlk__text(one_of(a, scalars, VLK_COUNT_OF(scalars))));
        return;
    }
    append_text(text, vlk__text(shape ? "[" : "{"));
    for (size_t left = random_below(&a->random, 6); left > 0; left--) {
        write_gap(a, text);
        if (!shape)
            append_text(text, vlk__text(one_of(a, keys, VLK_COUNT_OF(keys))));
        if (!shape && random_chance(&a->random, 50))
            write_gap(a, text);
        write_value(a, text, depth + 1);
        if (random_chance(&a->random, 10))
            write_gap(a, text);
        if (shape && (left > 1 || random_chance(&a->random, 30)))
            append_text(text, vlk__text(","));
    }
    write_gap(a, text);
    append_text(text, vlk__text(shape ? "]" : "}"));
}

static vlk_value any_value(author *a, vlk_doc *doc)
{
    vlk_value value = vlk_root(doc);
    while (vlk_size(value) > 0 && random_chance(&a->random, 80))
        value = vlk_at(value, random_below(&a->random, vlk_size(value)));
    return value;
}

/* An edit that does not suit its Value fails, and changes nothing. */
static void edit_anything(author *a, vlk_doc *doc)
{
    vlk_value value = any_value(a, doc);
    vlk_value parent = vlk_parent(value);
    size_t index = random_below(&a->random, vlk_size(parent));
    char word[32];
    snprintf(word, sizeof word, "w%u.", a->serial++);
    switch (random_below(&a->random, 7)) {
    case 0:
        vlk_remove(value);
        break;
    case 1:
        vlk_move(value, parent, index, NULL);
        break;
    case 2:
        vlk_set_comment(value, (vlk_comment_place)random_below(&a->random, 4),
                        random_chance(&a->random, 80) ? word : NULL);
        break;
    case 3:
        vlk_copy(vlk_push(parent), value);
        break;
    case 4:
        vlk_reset(value);
        break;
    case 5:
        vlk_set_string(vlk_insert(parent, index, vlk_name(value).size ? word : NULL), word);
        break;
    default:
        vlk_set_string(value, word);
    }
    vlk_doc_clear_error(doc);
}

static vlk_buffer edit_a_little(author *a, const vlk_buffer *base)
{
    vlk_doc *doc = read_buffer(base);
    vlk_doc_set_style(doc, VLK_STYLE_STANDARD);
    for (size_t left = 1 + random_below(&a->random, 6); left > 0; left--)
        edit_anything(a, doc);
    vlk_buffer text = {0};
    cr_assert(
        vlk_write(doc, &text, &(vlk_write_options){.format = random_chance(&a->random, 20)}, NULL));
    vlk_doc_free(doc);
    return text;
}

Test(random, edits_of_any_kind_lose_nothing_and_leave_valid_choices)
{
    size_t conflicts = 0;
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        author a = {{seed}, 0};
        vlk_buffer base = {0};
        vlk_buffer out = {0};
        write_value(&a, &base, 0);
        vlk_buffer ours = edit_a_little(&a, &base);
        vlk_buffer theirs = edit_a_little(&a, &base);
        vlk_text common = seed % 10 ? buffer_text(&base) : vlk__text("");
        const char *broken = check_merge(common, buffer_text(&ours), buffer_text(&theirs), &out);
        cr_assert_null(broken, "seed %u broke: %s\n%s\n-- ours\n%s\n-- theirs\n%s\n-- gave\n%s",
                       (unsigned)seed, broken, common.data, ours.data, theirs.data, out.data);
        conflicts += text_holds(buffer_text(&out), vlk__text("======="));
        vlk_buffer_free(&base);
        vlk_buffer_free(&ours);
        vlk_buffer_free(&theirs);
        vlk_buffer_free(&out);
    }
    cr_expect(conflicts > ROUNDS / 5 && conflicts < ROUNDS * 4 / 5, "%zu", conflicts);
}

/* ---- Edits of a level that do not overlap ---- */

enum {
    OBJECTS = 12,
    FIELDS = 8
};

static void add_object(vlk_value level, size_t index, const char *tag_key, int tag)
{
    vlk_value object = vlk_insert(level, index, NULL);
    vlk_set_int(vlk_pair(object, tag_key), tag);
    for (int field = 0; field < FIELDS; field++)
        vlk_set_int(vlk_pair(object, (char[]){(char)('A' + field), 0}), tag * 100 + field);
}

static vlk_value object_tagged(vlk_value level, int tag)
{
    int32_t found = 0;
    for (size_t i = 0; i < vlk_size(level); i++)
        if (vlk_get(vlk_at(vlk_at(level, i), 0), VLK_INT32, &found) == VLK_OK && found == tag)
            return vlk_at(level, i);
    return vlk_at(level, SIZE_MAX);
}

/* Each side has its own fields, and its own objects to remove or to add after. The same seed makes
 * the same edits in any document. */
static void edit_level(vlk_value level, const char *tag_key, int side, uint64_t seed)
{
    test_random random = {seed * 2 + (uint64_t)side};
    for (int tag = 0; tag < OBJECTS; tag++) {
        vlk_value object = object_tagged(level, tag);
        char key[] = {(char)('A' + 2 * random_below(&random, FIELDS / 2) + (size_t)side), 0};
        size_t edit = random_below(&random, 8);
        if (tag % 4 == 1) {
            if (tag / 4 % 2 == side && edit < 4)
                vlk_remove(object);
            continue;
        }
        if (tag % 4 == 2 + side && random_chance(&random, 40))
            add_object(level, vlk_index(object) + 1, tag_key, 100 + tag);
        if (edit == 0)
            vlk_remove_key(object, key);
        else if (edit == 1)
            vlk_set_comment(vlk_find(object, key), VLK_COMMENT_AFTER, "after");
        else if (edit == 2)
            vlk_set_comment(vlk_find(object, key), VLK_COMMENT_ABOVE, "above");
        else if (edit < 6)
            vlk_set_int(vlk_find(object, key), -tag * 100 - key[0]);
    }
}

static vlk_buffer level_after(const char *tag_key, uint64_t seed, bool ours, bool theirs)
{
    vlk_doc *doc = vlk_doc_new(NULL);
    for (int tag = 0; tag < OBJECTS; tag++)
        add_object(vlk_root(doc), (size_t)tag, tag_key, tag);
    if (ours)
        edit_level(vlk_root(doc), tag_key, 0, seed);
    if (theirs)
        edit_level(vlk_root(doc), tag_key, 1, seed);
    vlk_buffer text = {0};
    /* Not the usual layout, so that formatting cannot mend the result. */
    cr_assert(vlk_write(doc, &text, &(vlk_write_options){.indent = 3}, NULL));
    vlk_doc_free(doc);
    return text;
}

Test(random, edits_that_do_not_overlap_give_the_text_of_making_both)
{
    for (uint64_t seed = 0; seed < 100; seed++) {
        const char *tag_key = seed % 2 ? "Id" : "NoId";
        vlk_buffer texts[5] = {0};
        for (unsigned i = 0; i < 4; i++)
            texts[i] = level_after(tag_key, seed, i & 1, i & 2);
        cr_assert(vlk_merge(buffer_text(&texts[0]), buffer_text(&texts[1]), buffer_text(&texts[2]),
                            &texts[4], NULL, NULL, NULL));
        cr_assert_str_eq(texts[4].data, texts[3].data, "seed %u gave\n%s\nnot\n%s", (unsigned)seed,
                         texts[4].data, texts[3].data);
        for (size_t i = 0; i < 5; i++)
            vlk_buffer_free(&texts[i]);
    }
}

/* ---- Reorderings ---- */

static void write_reordered(test_random *random, char *text, size_t moves)
{
    char keys[] = "ABCDEFGH";
    for (; moves > 0; moves--) {
        size_t from = random_below(random, 8);
        size_t to = random_below(random, 8);
        char key = keys[from];
        memmove(keys + from, keys + from + 1, 7 - from);
        memmove(keys + to + 1, keys + to, 7 - to);
        keys[to] = key;
    }
    snprintf(text, 64, "{:%c:0 :%c:0 :%c:0 :%c:0 :%c:0 :%c:0 :%c:0 :%c:0}", keys[0], keys[1],
             keys[2], keys[3], keys[4], keys[5], keys[6], keys[7]);
}

static bool swaps(const char *text, int first, int second)
{
    cr_assert(strchr(text, first) && strchr(text, first) == strrchr(text, first), "%s", text);
    return strchr(text, first) > strchr(text, second);
}

Test(random, reorderings_are_all_kept_or_conflict)
{
    test_random random = {1};
    size_t clean = 0;
    for (int round = 0; round < 1000; round++) {
        char texts[3][64];
        for (size_t i = 0; i < 3; i++)
            write_reordered(&random, texts[i], i == 0 ? 0 : 1 + random_below(&random, 2));
        vlk_buffer out = {0};
        vlk_log log = {0};
        clean += vlk_merge(vlk__text(texts[0]), vlk__text(texts[1]), vlk__text(texts[2]), &out,
                           NULL, &log, NULL);
        vlk_buffer picked[] = {pick_sides(buffer_text(&out), 0),
                               pick_sides(buffer_text(&out), UINT64_MAX)};
        for (int pair = 0; pair < 64; pair++) {
            int first = 'A' + pair / 8;
            int second = 'A' + pair % 8;
            bool by[] = {swaps(texts[1], first, second), swaps(texts[2], first, second)};
            for (int side = 0; first < second && side < 2; side++) {
                bool is_swapped = swaps(buffer_text(&picked[side]).data, first, second);
                cr_assert(is_swapped ? by[0] || by[1] : !by[side], "%s and %s gave %s", texts[1],
                          texts[2], out.data);
            }
        }
        vlk_buffer_free(&picked[0]);
        vlk_buffer_free(&picked[1]);
        vlk_buffer_free(&out);
    }
    cr_expect_gt(clean, 200);
}
