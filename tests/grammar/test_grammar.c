/* grammar/valkor.ebnf and the parser describe the same language. */
#include "grammar/ebnf.h"

#include <criterion/criterion.h>
#include <string.h>
#include <utf8proc.h>

static grammar valkor;
static sentence text;
static char spelled[4 * LONGEST_SENTENCE + 1];

static void load(void)
{
    grammar_load(&valkor, SOURCE_ROOT "/grammar/valkor.ebnf");
}

TestSuite(grammar, .init = load);

static bool parser_accepts(vlk_error *error)
{
    size_t size = 0;
    for (size_t i = 0; i < text.size; i++)
        size += (size_t)utf8proc_encode_char(text.codes[i], (utf8proc_uint8_t *)spelled + size);
    spelled[size] = '\0';
    vlk_doc *doc = vlk_read(spelled, size, NULL, error);
    bool accepted = doc != NULL;
    vlk_doc_free(doc);
    return accepted;
}

Test(grammar, generates_only_what_the_parser_accepts_and_uses_every_production)
{
    test_random random = {1};
    for (int i = 0; i < 10000; i++) {
        vlk_error error;
        grammar_generate(&valkor, &random, &text);
        if (!parser_accepts(&error))
            cr_assert_fail("%s\n%s", error.message, spelled);
    }
    for (size_t i = 0; i < valkor.rule_count; i++)
        cr_expect(valkor.rules[i].was_used, "unused: %.20s", valkor.rules[i].name.data);
    /* A rule that only stands after a minus is matched, and never generated. */
    for (const term *t = valkor.terms; t < valkor.terms + valkor.term_count; t++) {
        const rule *owner = valkor.rules;
        while (!owner->body || owner->body->rule_start != t->rule_start)
            owner++;
        cr_expect(t->was_generated || t->is_excluded || !owner->body->was_generated,
                  "part of this rule is unused: %.20s", t->rule_start);
    }
}

static int32_t pick_slip(test_random *random)
{
    static const char marks[] = "{}[]<>:,\"'\\/*+-. \t\r\n0189adDeEfuxX";
    static const int32_t edges[] = {0, 8, 0xB, 0x1F, 0x7F, 0x80, 0xA0, 0xD800, 0xDFFF, 0xFEFF};
    if (random_chance(random, 10))
        return edges[random_below(random, sizeof edges / sizeof *edges)];
    return (unsigned char)marks[random_below(random, sizeof marks - 1)];
}

/* Inserts, replaces or removes one code point. */
static void slip(test_random *random)
{
    size_t at = random_below(random, text.size + 1);
    size_t removed = at < text.size && random_chance(random, 60);
    size_t added = !removed || random_chance(random, 50);
    memmove(text.codes + at + added, text.codes + at + removed,
            (text.size - at - removed) * sizeof *text.codes);
    if (added)
        text.codes[at] = pick_slip(random);
    text.size = text.size + added - removed;
}

Test(grammar, agrees_with_the_parser_on_text_that_is_nearly_valid)
{
    test_random random = {2};
    size_t verdicts[2] = {0, 0};
    for (int i = 0; i < 20000; i++) {
        grammar_generate(&valkor, &random, &text);
        for (size_t slips = 1 + random_below(&random, 2); slips > 0 && text.size < LONGEST_MATCH;
             slips--) {
            slip(&random);
            vlk_error error;
            bool accepted = parser_accepts(&error);
            if (grammar_matches(&valkor, &text) != accepted)
                cr_assert_fail("%s\n%s", accepted ? "not in the grammar:" : error.message, spelled);
            verdicts[accepted]++;
        }
    }
    cr_expect(verdicts[false] > 2000 && verdicts[true] > 2000);
}
