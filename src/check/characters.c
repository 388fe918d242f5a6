/* Warnings about single characters: invisible ones anywhere, and unlikely ones in a key. */
#include "base/message.h"
#include "check/checker.h"
#include "unicode/character.h"
#include "unicode/invisible.h"

static const vlk__rule stray_rule = {"invisible-character", VLK_PASS_CHARACTERS, VLK_ERROR_CONTENT,
                                     VLK_SEVERITY_WARNING};
static const vlk__rule invisible_in_key_rule = {"invisible-character", VLK_PASS_TREE,
                                                VLK_ERROR_CONTENT, VLK_SEVERITY_WARNING};
static const vlk__rule key_spelling_rule = {"suspicious-key", VLK_PASS_TREE, VLK_ERROR_CONTENT,
                                            VLK_SEVERITY_WARNING};

static void report_invisible(vlk__checker *checker, const vlk__rule *rule, size_t offset)
{
    int32_t code_point = vlk__character_at(checker->text, offset).code_point;
    unsigned long number = (unsigned long)code_point;
    char escape[48];
    if (code_point > 0xFFFF)
        (void)snprintf(escape, sizeof escape, "\\u%04lX\\u%04lX", 0xD7C0 + (number >> 10),
                       0xDC00 + (number & 0x3FF));
    else
        (void)snprintf(escape, sizeof escape, "\\u%04lX", number);
    char hint[VLK_HINT_SIZE];
    (void)snprintf(hint, sizeof hint, "%s it or, if it is meant, write %s between double quotes",
                   utf8proc_category(code_point) == UTF8PROC_CATEGORY_ZS ? "retype" : "delete",
                   escape);
    vlk__checker_report(
        checker, rule, offset, hint, "U+%04lX, %s, %s", number, vlk__invisible_name(code_point),
        vlk__changes_direction(code_point) ? "can show this line in another order than it is read"
                                           : "cannot be seen");
}

static bool ends_direction_change(int32_t code_point)
{
    return code_point == 0x202C || code_point == 0x2069;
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
            !vlk__checker_line_is_faulty(checker, at))
            report_invisible(checker, &stray_rule, at);
        if (vlk__changes_direction(stray.code_point))
            direction_changed = !ends_change;
        run_end = at + stray.size;
    }
}

static bool is_key_space(vlk__unichar character)
{
    return character.code_point == '\t' ||
           utf8proc_category(character.code_point) == UTF8PROC_CATEGORY_ZS;
}

static bool holds_comment_mark(vlk_text key)
{
    for (size_t i = 1; i < key.size; i++) {
        if (key.data[i] == '/' && key.data[i - 1] == '/')
            return true;
    }
    return false;
}

/* An apostrophe after a letter, as in :Captain's Hat:, quotes nothing. */
static bool holds_quote(vlk_text key)
{
    for (size_t i = 0; i < key.size; i++) {
        bool starts_word = i == 0 || key.data[i - 1] == ' ' || key.data[i - 1] == '\t';
        if (key.data[i] == '"' || (key.data[i] == '\'' && starts_word))
            return true;
    }
    return false;
}

static bool check_plain_key(vlk__checker *checker, vlk_text key, size_t offset)
{
    const char *fault = NULL;
    const char *advice = "is a colon missing after the name? If not, quote the key: :\"...\":";
    if (holds_comment_mark(key)) {
        fault = "holds //, which starts no comment there";
    } else if (holds_quote(key)) {
        fault = "holds a quote, which starts no string there";
    } else if (is_key_space(vlk__character_at(key, 0)) ||
               is_key_space(vlk__character_before(key, key.size))) {
        fault =
            is_key_space(vlk__character_at(key, 0)) ? "starts with a space" : "ends with a space";
        advice = "spaces count in a key; remove it, or quote the key: :\"...\":";
    }
    if (fault)
        vlk__checker_report(checker, &key_spelling_rule, offset, advice, "key :%s: %s",
                            vlk__snippet(key).string, fault);
    return fault != NULL;
}

void vlk__check_key_spelling(vlk__checker *checker, vlk_text key, size_t offset)
{
    vlk_text text = checker->text;
    /* Quotes say that the key is meant as it is, and the parser has reported a broken one. */
    bool is_plain = key.size + 2 <= text.size - offset && text.data[offset] == ':' &&
                    text.data[offset + 1] != '"' && text.data[offset + 1 + key.size] == ':';
    if (!is_plain || !vlk__checker_wants(checker, &key_spelling_rule) ||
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
