#include "base/text.h"
#include "grammar/ebnf.h"

#include <criterion/criterion.h>
#include <ctype.h>
#include <stdlib.h>

typedef struct reader {
    grammar *grammar;
    char *at;
    const char *rule_start;
    bool is_excluded;
} reader;

static void skip_gaps(reader *r)
{
    for (;;) {
        r->at += strspn(r->at, " \t\r\n");
        if (strncmp(r->at, "/*", 2) != 0)
            return;
        char *end = strstr(r->at + 2, "*/");
        cr_assert(end, "a comment is never closed");
        r->at = end + 2;
    }
}

static bool take(reader *r, const char *symbol)
{
    skip_gaps(r);
    bool found = strncmp(r->at, symbol, strlen(symbol)) == 0;
    r->at += found ? strlen(symbol) : 0;
    return found;
}

static vlk_text read_name(reader *r)
{
    skip_gaps(r);
    const char *start = r->at;
    while (isalpha((unsigned char)*r->at))
        r->at++;
    return vlk__text_between(start, r->at);
}

static rule *read_rule_name(reader *r)
{
    vlk_text name = read_name(r);
    grammar *g = r->grammar;
    cr_assert(name.size > 0 && g->rule_count < MOST_RULES, "expected a name at: %.30s", r->at);
    size_t i = 0;
    while (i < g->rule_count && !vlk__text_equal(g->rules[i].name, name))
        i++;
    g->rule_count += i == g->rule_count;
    g->rules[i].name = name;
    return &g->rules[i];
}

static term *new_term(reader *r, term_kind kind, term *first)
{
    cr_assert(r->grammar->term_count < MOST_TERMS);
    term *made = &r->grammar->terms[r->grammar->term_count++];
    *made = (term){
        .kind = kind, .first = first, .rule_start = r->rule_start, .is_excluded = r->is_excluded};
    return made;
}

static int32_t read_character(reader *r, bool takes_codes)
{
    cr_assert(*r->at, "the grammar ends inside a term");
    if (takes_codes && strncmp(r->at, "#x", 2) == 0)
        return (int32_t)strtol(r->at + 2, &r->at, 16);
    return (unsigned char)*r->at++;
}

static term *read_range(reader *r, bool is_literal)
{
    term *range = new_term(r, TERM_RANGE, NULL);
    range->low = range->high = read_character(r, !is_literal);
    if (!is_literal && *r->at == '-') {
        r->at++;
        range->high = read_character(r, true);
    }
    return range;
}

/* A literal is a sequence of characters, and a set is a choice of them. */
static term *read_characters(reader *r, term_kind kind, char closer)
{
    term *whole = new_term(r, kind, NULL);
    for (term **link = &whole->first; *r->at != closer; link = &(*link)->next)
        *link = read_range(r, kind == TERM_SEQUENCE);
    r->at++;
    return whole;
}

static term *read_choice(reader *r);

static term *read_primary(reader *r)
{
    if (take(r, "(")) {
        term *group = read_choice(r);
        cr_assert(take(r, ")"), "expected ) at: %.30s", r->at);
        return group;
    }
    if (take(r, "["))
        return read_characters(r, TERM_CHOICE, ']');
    if (take(r, "\"") || take(r, "'"))
        return read_characters(r, TERM_SEQUENCE, r->at[-1]);
    if (*r->at == '#')
        return read_range(r, false);
    term *use = new_term(r, TERM_RULE, NULL);
    use->rule = read_rule_name(r);
    return use;
}

static term *read_factor(reader *r)
{
    term *primary = read_primary(r);
    if (take(r, "?"))
        return new_term(r, TERM_OPTIONAL, primary);
    if (take(r, "*"))
        return new_term(r, TERM_ANY_NUMBER, primary);
    if (take(r, "+"))
        return new_term(r, TERM_AT_LEAST_ONE, primary);
    if (!take(r, "-"))
        return primary;
    bool was_excluded = r->is_excluded;
    r->is_excluded = true;
    primary->next = read_primary(r);
    r->is_excluded = was_excluded;
    return new_term(r, TERM_EXCEPT, primary);
}

static bool ends_sequence(reader ahead)
{
    return take(&ahead, "|") || take(&ahead, ")") || !*ahead.at ||
           (read_name(&ahead).size > 0 && take(&ahead, "::="));
}

static term *read_sequence(reader *r)
{
    term *sequence = new_term(r, TERM_SEQUENCE, read_factor(r));
    for (term *last = sequence->first; !ends_sequence(*r); last = last->next)
        last->next = read_factor(r);
    return sequence;
}

static term *read_choice(reader *r)
{
    term *choice = new_term(r, TERM_CHOICE, read_sequence(r));
    for (term *last = choice->first; take(r, "|"); last = last->next)
        last->next = read_sequence(r);
    return choice;
}

void grammar_load(grammar *g, const char *path)
{
    FILE *file = fopen(path, "rb");
    cr_assert(file, "cannot open %s", path);
    cr_assert_lt(fread(g->source, 1, sizeof g->source, file), sizeof g->source);
    fclose(file);

    reader r = {.grammar = g, .at = g->source};
    for (skip_gaps(&r); *r.at; skip_gaps(&r)) {
        r.rule_start = r.at;
        rule *defined = read_rule_name(&r);
        cr_assert(!defined->body && take(&r, "::="), "expected a new rule at: %.30s", r.rule_start);
        defined->body = read_choice(&r);
    }
    for (size_t i = 0; i < g->rule_count; i++)
        cr_assert(g->rules[i].body, "%.*s is not defined", (int)g->rules[i].name.size,
                  g->rules[i].name.data);
}
