/* Warnings about single characters: invisible ones anywhere, and unlikely ones in a key. */
#include "base/message.h"
#include "check/checker.h"
#include "token/escape.h"
#include "token/quoting.h"
#include "unicode/character.h"
#include "unicode/invisible.h"

static const vlk__rule stray_rule = {"invisible-character", VLK_PASS_CHARACTERS, VLK_ERROR_CONTENT,
                                     VLK_SEVERITY_WARNING};
static const vlk__rule invisible_in_key_rule = {"invisible-character", VLK_PASS_TREE,
                                                VLK_ERROR_CONTENT, VLK_SEVERITY_WARNING};
static const vlk__rule key_spelling_rule = {"suspicious-key", VLK_PASS_TREE, VLK_ERROR_CONTENT,
                                            VLK_SEVERITY_WARNING};

/* That style has no quoted keys, escapes or comments with which to say that a spelling is meant. So
 * there, only what is a likely mistake in the data itself gets a warning. */
static bool is_varkor_text(const vlk__checker *checker)
{
    return checker->is_for_varkor || vlk_doc_style(checker->doc) == VLK_STYLE_VARKOR;
}

static void report_invisible(vlk__checker *checker, const vlk__rule *rule, size_t offset)
{
    int32_t code_point = vlk__character_at(checker->text, offset).code_point;
    unsigned long number = (unsigned long)code_point;
    char escape[VLK_UNICODE_ESCAPE_ROOM + 1];
    escape[vlk__unicode_escape(code_point, escape)] = '\0';
    char hint[VLK_HINT_SIZE];
    const char *fix = utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS ? "retype" : "delete";
    if (is_varkor_text(checker))
        (void)snprintf(hint, sizeof hint, "%s it or, if it is meant, ignore this rule", fix);
    else
        (void)snprintf(hint, sizeof hint,
                       "%s it or, if it is meant, write %s between double quotes", fix, escape);
    vlk__checker_report(
        checker, rule, offset, hint, "U+%04lX, %s, %s", number, vlk__invisible_name(code_point),
        vlk__changes_direction(code_point) ? "can show this line in another order than it is read"
                                           : "cannot be seen");
}

static bool ends_direction_change(int32_t code_point)
{
    return code_point == 0x202C || code_point == 0x2069;
}

/* As in a font's table of glyphs. */
static bool is_varkor_key_by_itself(const vlk__checker *checker, size_t offset, vlk__unichar stray)
{
    vlk_text text = checker->text;
    return is_varkor_text(checker) && !vlk__changes_direction(stray.code_point) &&
           vlk__character_before(text, offset).code_point == ':' &&
           vlk__character_at(text, offset + stray.size).code_point == ':';
}

void vlk__check_characters(vlk__checker *checker)
{
    vlk_text text = checker->text;
    size_t run_end = SIZE_MAX;
    bool direction_changed = false;
    for (size_t at = vlk__find_stray(text, vlk__bom_size(text));
         at < text.size && vlk__checker_wants(checker, &stray_rule);
         at = vlk__find_stray(text, run_end)) {
        vlk__unichar stray = vlk__character_at(text, at);
        bool ends_change = ends_direction_change(stray.code_point);
        /* One warning stands for a whole run, and for the end of the change that it names. */
        if (at != run_end && !(ends_change && direction_changed) &&
            !vlk__checker_line_is_faulty(checker, at) &&
            !is_varkor_key_by_itself(checker, at, stray))
            report_invisible(checker, &stray_rule, at);
        if (vlk__changes_direction(stray.code_point))
            direction_changed = !ends_change;
        run_end = at + stray.size;
    }
}

static bool swallows_comment(vlk_text key)
{
    for (size_t at = 0; at < key.size; at++)
        if (vlk__text_starts((vlk_text){key.data + at, key.size - at}, " //"))
            return true;
    return false;
}

/* In the Varkor style, a missing colon makes the text invalid, unless the key runs on into what was
 * meant as a comment: :Speed '5' // was: '7'. Otherwise a quote or // in a key is just that. */
static vlk__key_flaw flaw_of_varkor_key(const vlk__checker *checker, vlk_text key)
{
    vlk__key_flaw flaw = vlk__flaw_of_plain_key(key);
    if (flaw == VLK_KEY_HOLDS_QUOTE && (checker->has_syntax_errors || swallows_comment(key)))
        return flaw;
    return vlk__flaw_of_key_ends(key);
}

static bool check_plain_key(vlk__checker *checker, vlk_text key, size_t offset)
{
    const char *fault = NULL;
    const char *advice = "is a colon missing after the name? If not,";
    bool is_varkor = is_varkor_text(checker);
    vlk__key_flaw flaw = is_varkor ? flaw_of_varkor_key(checker, key) : vlk__flaw_of_plain_key(key);
    switch (flaw) {
    case VLK_KEY_SOUND:
        break;
    case VLK_KEY_HOLDS_QUOTE:
        fault = "holds a quote, which starts no string there";
        break;
    case VLK_KEY_STARTS_WITH_SPACE:
    case VLK_KEY_ENDS_WITH_SPACE:
        fault = flaw == VLK_KEY_STARTS_WITH_SPACE ? "starts with a space" : "ends with a space";
        advice = "spaces count in a key; remove it, or";
        break;
    case VLK_KEY_HOLDS_COMMENT_MARK:
        fault = "holds //, which starts no comment there";
        break;
    }
    if (!fault)
        return false;
    char hint[VLK_HINT_SIZE];
    (void)snprintf(hint, sizeof hint, "%s %s", advice,
                   is_varkor ? "ignore this rule" : "quote the key: :\"...\":");
    vlk__checker_report(checker, &key_spelling_rule, offset, hint, "key :%s: %s",
                        vlk__snippet(key).string, fault);
    return true;
}

void vlk__check_key_spelling(vlk__checker *checker, vlk_text key, size_t offset)
{
    vlk_text text = checker->text;
    /* Quotes say that the key is meant as it is, and the parser has reported a broken one. */
    bool is_plain = key.size + 2 <= text.size - offset && text.data[offset] == ':' &&
                    text.data[offset + 1] != '"' && text.data[offset + 1 + key.size] == ':';
    bool is_one_symbol = vlk__character_at(key, 0).size == key.size;
    if (!is_plain || (is_one_symbol && is_varkor_text(checker)) ||
        check_plain_key(checker, key, offset))
        return;
    for (size_t at = offset + 1; at <= offset + key.size; at++) {
        if ((uint8_t)text.data[at] >= 0xC0 &&
            vlk__visibility_at(text, at) == VLK_INVISIBLE_TYPESET) {
            report_invisible(checker, &invisible_in_key_rule, at);
            return;
        }
    }
}
