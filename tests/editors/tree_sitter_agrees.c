/* tree-sitter and the parser accept the same texts. `./dev editors` builds this. */
#include "grammar/ebnf.h"

#include <criterion/criterion.h>
#include <string.h>
#include <tree_sitter/api.h>
#include <utf8proc.h>

const TSLanguage *tree_sitter_valkor(void);

enum {
    DOCUMENTS = 20000,
    MOST_TYPOS = 3,
    LONGEST_TYPO = 8
};

static grammar valkor;
static TSParser *parser;
static char text[4 * LONGEST_SENTENCE + MOST_TYPOS * LONGEST_TYPO];
static size_t size;

static void start(void)
{
    grammar_load(&valkor, SOURCE_ROOT "/grammar/valkor.ebnf");
    parser = ts_parser_new();
    cr_assert(ts_parser_set_language(parser, tree_sitter_valkor()));
}

static void stop(void)
{
    ts_parser_delete(parser);
}

TestSuite(tree_sitter, .init = start, .fini = stop);

/* Returns the verdict that both have given. */
static bool judge(void)
{
    vlk_doc *doc = vlk_read(text, size, NULL, NULL);
    TSTree *tree = ts_parser_parse_string(parser, NULL, text, (uint32_t)size);
    bool valid = doc != NULL;
    bool agreed = valid != ts_node_has_error(ts_tree_root_node(tree));
    vlk_doc_free(doc);
    ts_tree_delete(tree);
    if (agreed)
        return valid;
    for (size_t i = 0; i < size; i++)
        fprintf(stderr, text[i] >= ' ' && text[i] <= '~' ? "%c" : "<%02X>", (unsigned char)text[i]);
    cr_assert_fail("only %s accepts the text above", valid ? "the parser" : "tree-sitter");
    return valid;
}

static void generate(test_random *random)
{
    static sentence codes;
    grammar_generate(&valkor, random, &codes);
    size = 0;
    for (size_t i = 0; i < codes.size; i++)
        size += (size_t)utf8proc_encode_char(codes.codes[i], (utf8proc_uint8_t *)text + size);
}

/* Inserts, replaces or removes a few bytes, with no regard for characters. */
static void make_typo(test_random *random)
{
    static const char marks[] = "{}[]<>:,\"'\\/*+-. \t\r\n019adDeEux\x01\x7F\x80\xC0\xFF";
    static const char *const pieces[] = {
        "\r\n", "//",  "/**/",    "\n/**/",       ":a:",          ":a:1",
        "true", "nan", "\\uD800", "\xEF\xBB\xBF", "\xED\xA0\x80", "\xF4\x90\x80\x80"};
    vlk_text added = {marks + random_below(random, sizeof marks), 1}; /* its NUL too */
    if (random_chance(random, 25)) {
        added.data = pieces[random_below(random, sizeof pieces / sizeof *pieces)];
        added.size = strlen(added.data);
    }
    size_t at = random_below(random, size + 1);
    size_t removed = at < size && random_chance(random, 50);
    if (removed && random_chance(random, 50))
        added.size = 0;
    memmove(text + at + added.size, text + at + removed, size - at - removed);
    memcpy(text + at, added.data, added.size);
    size = size + added.size - removed;
}

Test(tree_sitter, agrees_on_generated_documents_and_on_typos_in_them)
{
    test_random random = {3};
    size_t verdicts[2] = {0, 0};
    for (int i = 0; i < DOCUMENTS; i++) {
        generate(&random);
        if (!judge())
            cr_assert_fail("a generated document is invalid");
        for (int typos = 0; typos < MOST_TYPOS; typos++) {
            make_typo(&random);
            verdicts[judge()]++;
        }
    }
    cr_expect(verdicts[false] > DOCUMENTS / 4 && verdicts[true] > DOCUMENTS / 4);
}

Test(tree_sitter, agrees_on_every_short_run_of_tokens)
{
    static const char *const tokens[] = {"{:a:", "}", "[", "]",  ",",  ":b:", "1",
                                         "\"",   "'", " ", "\r", "\n", "/**/"};
    const size_t kinds = sizeof tokens / sizeof *tokens;
    size_t valid = 0;
    for (size_t run = 0; run < kinds * kinds * kinds * kinds; run++) {
        size = 0;
        for (size_t rest = run; rest > 0; rest = (rest - 1) / kinds)
            size += (size_t)sprintf(text + size, "%s", tokens[(rest - 1) % kinds]);
        valid += judge();
        size += (size_t)sprintf(text + size, "1}");
        valid += judge();
    }
    cr_expect(valid > 100);
}
