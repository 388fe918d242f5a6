/* What Valkor writes draws no warning, whichever way it got there. */
#include "report.h"
#include "support/random.h"

#include <valkor/bind.h>
#include <valkor/json.h>
#include <valkor/merge.h>
#include <valkor/patch.h>

enum {
    TEXT_ROOM = 160
};

#define LAST "-----------------------------------------------------------------"

/* Each group of parts is awkward in more ways than the one before it. */
#define WORDS "a", "emp", "//", "'", "12\"", ".", ".png", "\\", "a long 'run' of plain text"
#define SPACES " ", "\t", "\u00A0", "\u3000", "\U0001F680", "\u05D0", "\u0915"
#define MARKS "\n", "\"", ":", "C:"
#define INVISIBLES "\x7F", "\u00AD", "\u200B", "\u200D", "\u200F", "\uFEFF", "\uFE0F", "\U000E0041"

static const char *const words[] = {WORDS, NULL};
static const char *const symbols[] = {" ",      "\t",     "'",    "/", "\u00A0",
                                      "\u3000", "\u00AD", "\x7F", NULL};
static const char *const plain_key_parts[] = {WORDS, SPACES, INVISIBLES, NULL};
static const char *const visible_parts[] = {WORDS, SPACES, MARKS, NULL};
static const char *const all_parts[] = {WORDS, SPACES, MARKS, INVISIBLES, NULL};

static void random_text(test_random *random, const char *const *parts, size_t most,
                        char out[TEXT_ROOM])
{
    size_t count = 0;
    while (parts[count])
        count++;
    out[0] = '\0';
    for (size_t left = 1 + random_below(random, most); left > 0; left--)
        report_append(out, TEXT_ROOM, "", parts[random_below(random, count)]);
}

static void expect_quiet_text(const vlk_buffer *text, vlk_value expected)
{
    check_report report = check_text(text->data);
    vlk_doc *again = vlk_read(text->data, text->size, NULL, NULL);
    if (report.messages[0] || !vlk_equal(vlk_root(again), expected))
        cr_assert_fail("%s\n%s", text->data, report.messages);
    vlk_doc_free(again);
}

static void expect_quiet_and_equal(const vlk_doc *doc, const vlk_write_options *options,
                                   vlk_value expected)
{
    vlk_buffer text = {0};
    cr_assert(vlk_write(doc, &text, options, NULL));
    expect_quiet_text(&text, expected);
    vlk_buffer_free(&text);
}

static void expect_quiet_by_way_of(vlk_doc *converted, vlk_value expected)
{
    expect_quiet_and_equal(converted, NULL, expected);
    vlk_doc_free(converted);
}

/* The JSON reader has no shortcuts for the last bytes of a text, so a long Pair comes last. */
static const char *start_text(vlk_style style)
{
    return style == VLK_STYLE_VARKOR ? "{:Last: '" LAST "'}" : "{:Last: \"" LAST "\"}";
}

static vlk_doc *start_document(vlk_style style)
{
    return vlk_read(start_text(style), strlen(start_text(style)), NULL, NULL);
}

static vlk_doc *document_with(vlk_style style, const char *key, const char *string)
{
    vlk_doc *doc = start_document(style);
    cr_assert(vlk_set_string(vlk_insert(vlk_root(doc), 0, key), string));
    return doc;
}

static void expect_quiet_conversions(vlk_doc *doc, vlk_style style)
{
    vlk_value root = vlk_root(doc);
    vlk_options read = {.style = style};
    vlk_write_options write = {.style = style};
    vlk_buffer other = {0};
    cr_assert(vlk_write(doc, &other, NULL, NULL));
    vlk_doc *converted = vlk_read(other.data, other.size, NULL, NULL);
    expect_quiet_and_equal(converted, &write, root);
    vlk_doc_free(converted);
    cr_assert(vlk_write_json(root, &other, NULL, NULL));
    expect_quiet_by_way_of(vlk_read_json(other.data, other.size, &read, NULL), root);
    cr_assert(vlk_write(doc, &other, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL));
    converted = vlk_read(other.data, other.size, NULL, NULL);
    expect_quiet_and_equal(converted, &write, root);
    vlk_doc_free(converted);
    vlk_buffer_free(&other);
}

VLK_MAP(Texts, vlk_string);

static vlk_doc *saved_from_struct(vlk_doc *from, vlk_style style)
{
    vlk_binder *binder = vlk_binder_new(NULL);
    vlk_doc *doc = vlk_doc_new(&(vlk_options){.style = style});
    Texts texts = {0};
    cr_assert(vlk_bind_load(binder, VLK_TABLE(Texts), &texts, from, NULL) &&
              vlk_bind_save(binder, VLK_TABLE(Texts), &texts, doc, NULL));
    vlk_bind_free(binder, VLK_TABLE(Texts), &texts);
    vlk_binder_free(binder);
    return doc;
}

static void expect_quiet_edits(vlk_doc *from, vlk_style style)
{
    vlk_value root = vlk_root(from);
    vlk_doc *doc = start_document(style);
    vlk_doc *patch = vlk_make_patch(vlk_root(doc), root, NULL, NULL, NULL);
    expect_quiet_and_equal(patch, NULL, vlk_root(patch));
    cr_assert(vlk_apply_patch(vlk_root(doc), patch, NULL));
    vlk_doc_free(patch);
    expect_quiet_by_way_of(doc, root);

    doc = start_document(style);
    cr_assert(vlk_copy(vlk_root(doc), root));
    expect_quiet_by_way_of(doc, root);
    expect_quiet_by_way_of(saved_from_struct(from, style), root);

    vlk_buffer text = {0};
    doc = start_document(style);
    cr_assert(vlk_update(vlk_root(doc), root, NULL, NULL) && vlk_write(doc, &text, NULL, NULL));
    expect_quiet_by_way_of(doc, root);
    char ours[TEXT_ROOM];
    snprintf(ours, sizeof ours, "%s\n", start_text(style));
    cr_assert(vlk_merge(vlk__text(start_text(style)), vlk__text(ours),
                        (vlk_text){text.data, text.size}, &text, NULL, NULL, NULL));
    expect_quiet_text(&text, root);
    vlk_buffer_free(&text);
}

/* Takes a key and a string from a document in one style to one in another, by every way. */
static void expect_quiet(const char *key, const char *string, vlk_style from, vlk_style to)
{
    vlk_doc *doc = document_with(to, key, string);
    expect_quiet_and_equal(doc, NULL, vlk_root(doc));
    expect_quiet_and_equal(doc, &(vlk_write_options){.format = true}, vlk_root(doc));
    expect_quiet_and_equal(doc, &(vlk_write_options){.pack = true}, vlk_root(doc));
    vlk_doc_free(doc);
    doc = vlk_doc_new(&(vlk_options){.style = to});
    vlk_value list = vlk_pair(vlk_root(doc), key);
    cr_assert(vlk_set_string(vlk_push(list), string) && vlk_set_double(vlk_push(list), 1.0 / 3) &&
              vlk_resize(vlk_push(list), 0));
    expect_quiet_and_equal(doc, NULL, vlk_root(doc));
    vlk_doc_free(doc);
    doc = document_with(from, key, string);
    expect_quiet_conversions(doc, to);
    expect_quiet_edits(doc, to);
    vlk_doc_free(doc);
}

Test(written, keys_and_strings_draw_no_warning)
{
    test_random random = {7};
    for (int round = 0; round < 600; round++) {
        char key[TEXT_ROOM];
        char string[TEXT_ROOM];
        vlk_style from = round % 3 ? VLK_STYLE_STANDARD : VLK_STYLE_VARKOR;
        random_text(&random, from == VLK_STYLE_VARKOR ? plain_key_parts : all_parts, 5, key);
        random_text(&random, all_parts, 5, string);
        expect_quiet(key, string, from, VLK_STYLE_STANDARD);
    }
}

/* That style has no way to spell a likely mistake as meant, so these keys and strings have none. */
Test(written, sound_data_draws_none_in_the_varkor_style)
{
    test_random random = {8};
    for (int round = 0; round < 300; round++) {
        char key[TEXT_ROOM];
        char string[TEXT_ROOM];
        random_text(&random, round % 3 ? words : symbols, round % 3 ? 4 : 1, key);
        random_text(&random, visible_parts, 5, string);
        expect_quiet(key, string, round % 2 ? VLK_STYLE_STANDARD : VLK_STYLE_VARKOR,
                     VLK_STYLE_VARKOR);
    }
}

static int random_cell(test_random *random)
{
    return (int)random_below(random, random_chance(random, 70) ? 30 : 1000);
}

static void edit_at_random(test_random *random, vlk_value list)
{
    size_t index = random_below(random, vlk_size(list));
    size_t action = random_below(random, 4);
    if (action == 0)
        vlk_move(vlk_at(list, index), list, 0, NULL);
    else if (action == 1 && vlk_size(list) > 1)
        vlk_remove(vlk_at(list, index));
    else if (action == 2)
        vlk_set_int(vlk_insert(list, index, NULL), random_cell(random));
    else
        vlk_set_int(vlk_push(list), random_cell(random));
}

Test(written, edited_lists_of_numbers_show_no_thousands_separator)
{
    test_random random = {9};
    for (int round = 0; round < 1000; round++) {
        char text[400] = "[";
        size_t row = 2 + random_below(&random, 20);
        size_t count = 2 + random_below(&random, round % 4 ? 5 : 40);
        for (size_t i = 0; i < count; i++) {
            const char *comma = i % row == 0 ? ",\n" : round % 3 ? "," : ", ";
            size_t size = strlen(text);
            snprintf(text + size, sizeof text - size, "%s%d%s", i > 0 ? comma : "",
                     random_cell(&random), i + 1 == count ? "]" : "");
        }
        vlk_doc *doc = vlk_read(text, strlen(text), NULL, NULL);
        for (size_t left = 1 + random_below(&random, 3); left > 0; left--)
            edit_at_random(&random, vlk_root(doc));
        expect_quiet_and_equal(doc, NULL, vlk_root(doc));
        expect_quiet_and_equal(doc, &(vlk_write_options){.pack = true}, vlk_root(doc));
        vlk_doc_free(doc);
    }
}

static void expect_spelling(vlk_style style, const char *key, const char *string,
                            const char *expected)
{
    vlk_doc *doc = vlk_doc_new(&(vlk_options){.style = style});
    vlk_set_string(vlk_pair(vlk_root(doc), key), string);
    vlk_buffer text = {0};
    cr_assert(vlk_write(doc, &text, NULL, NULL));
    cr_expect(strstr(text.data, expected), "%s", text.data);
    expect_findings(text.data, "");
    vlk_buffer_free(&text);
    vlk_doc_free(doc);
}

/* With its line break as an escape, the text no longer needs lines of its own. */
Test(written, new_text_that_gives_up_its_single_quotes_is_laid_out_as_it_is_spelled)
{
    vlk_doc *doc = vlk_doc_new(&(vlk_options){.style = VLK_STYLE_VARKOR});
    cr_assert(vlk_set_string(vlk_push(vlk_root(doc)), "a\u200B\nb"));
    vlk_doc_set_style(doc, VLK_STYLE_STANDARD);
    vlk_buffer text = {0};
    cr_assert(vlk_write(doc, &text, NULL, NULL));
    cr_assert_str_eq(text.data, "[\"a\\u200B\\nb\"]\n");
    vlk_buffer_free(&text);
    vlk_doc_free(doc);
}

Test(written, text_is_respelled_only_where_it_would_draw_one)
{
    expect_spelling(VLK_STYLE_STANDARD, "//", "a\u200B\nb", ":\"//\": \"a\\u200B\\nb\"");
    expect_spelling(VLK_STYLE_STANDARD, "a/b c", "C:\temp", ":a/b c: \"C:\\u0009emp\"");
    expect_spelling(VLK_STYLE_STANDARD, "it's", "10\u00A0km \u2764\uFE0F",
                    ":it's: \"10\u00A0km \u2764\uFE0F\"");
    expect_spelling(VLK_STYLE_VARKOR, "//", "a", "://: 'a'");
}
