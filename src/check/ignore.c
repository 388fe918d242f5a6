/* Finds out whether a warning has been switched off. */
#include "check/ignore.h"

#include "base/memory.h"
#include "base/text.h"
#include "tree/doc.h"

bool vlk__is_warning_rule(const char *rule)
{
    static const char rules[][20] = {"suspicious-key",      "look-alike-key",      "windows-path",
                                     "invisible-character", "thousands-separator", "deprecated",
                                     "too-many-findings",   "unused-pattern"};
    for (size_t i = 0; i < VLK_COUNT_OF(rules); i++)
        if (strcmp(rules[i], rule) == 0)
            return true;
    return false;
}

bool vlk__rule_is_listed(const char *const *rules, const char *rule)
{
    for (; rules && *rules; rules++)
        if (strcmp(*rules, rule) == 0)
            return true;
    return false;
}

static bool is_rule_name_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || byte == '-';
}

/* Takes the next run of the bytes that names are made of, or the empty text at a line's end. */
static vlk_text take_directive_word(const char **at, const char *end)
{
    while (*at < end && **at != '\n' && !is_rule_name_byte(**at))
        ++*at;
    const char *start = *at;
    while (*at < end && is_rule_name_byte(**at))
        ++*at;
    return vlk__text_between(start, *at);
}

/* Looks for `vlkcheck: ignore`, with the rule among the words on the rest of its line. */
static bool has_directive_for(vlk_text text, const char *rule)
{
    static const char mark[] = "vlkcheck:";
    const char *end = text.data + text.size;
    for (const char *at = text.data; (at = memchr(at, mark[0], (size_t)(end - at))) != NULL;) {
        bool is_mark = vlk__text_starts(vlk__text_between(at, end), mark);
        at += is_mark ? strlen(mark) : 1;
        if (!is_mark || !vlk__text_is(take_directive_word(&at, end), "ignore"))
            continue;
        for (vlk_text word; (word = take_directive_word(&at, end)).size > 0;)
            if (vlk__text_is(word, rule))
                return true;
    }
    return false;
}

static bool comment_ignores(vlk__ignore_comments *known, vlk_value value, vlk_comment_place place,
                            const char *rule)
{
    size_t size = vlk_get_comment(value, place, NULL, 0);
    if (size == 0)
        return false;
    if (!vlk__buffer_reserve(&known->comment, size)) {
        known->out_of_memory = true;
        return false;
    }
    vlk_get_comment(value, place, known->comment.data, size + 1);
    return has_directive_for((vlk_text){known->comment.data, size}, rule);
}

static void remember_answer(vlk__ignore_comments *known, uint64_t ref, const char *rule,
                            bool ignores)
{
    vlk__map_entry *entry =
        vlk__map_insert(&known->answers, &known->comment.allocator, ref, vlk__text(rule));
    if (entry)
        entry->value.number = ignores;
    known->out_of_memory |= !entry;
}

bool vlk__value_ignores(vlk__ignore_comments *known, vlk_value value, const char *rule)
{
    if (!value.doc->has_trivia)
        return false;
    bool ignores = false;
    size_t asked = 0;
    for (vlk_value at = value; !ignores && vlk_valid(at); at = vlk_parent(at), asked++) {
        const vlk__map_entry *answer = vlk__map_find(&known->answers, at.ref, vlk__text(rule));
        if (answer) {
            ignores = answer->value.number;
            break;
        }
        ignores = comment_ignores(known, at, VLK_COMMENT_ABOVE, rule) ||
                  comment_ignores(known, at, VLK_COMMENT_OPENER, rule) ||
                  comment_ignores(known, at, VLK_COMMENT_AFTER, rule);
    }
    for (; asked > 0; value = vlk_parent(value), asked--)
        remember_answer(known, value.ref, rule, ignores);
    return ignores;
}

bool vlk__text_ignores(vlk__ignore_comments *known, vlk_text text, const char *rule)
{
    const vlk__map_entry *answer = vlk__map_find(&known->answers, 0, vlk__text(rule));
    if (answer)
        return answer->value.number;
    bool ignores = has_directive_for(text, rule);
    remember_answer(known, 0, rule, ignores);
    return ignores;
}

void vlk__ignore_comments_free(vlk__ignore_comments *known)
{
    vlk__map_free(&known->answers, &known->comment.allocator);
    vlk_buffer_free(&known->comment);
}
