#include "grammar/ebnf.h"

#include <criterion/criterion.h>

/* ---- Matching ---- */

/* Bit N stands for the place after N code points. */
typedef uint64_t places;

typedef struct subject {
    const int32_t *codes;
    size_t size;
} subject;

static places match(const term *t, subject text, places starts);

static places match_repeats(const term *t, subject text, places starts)
{
    places reached = starts;
    for (places fresh = starts; fresh; reached |= fresh)
        fresh = match(t, text, fresh) & ~reached;
    return reached;
}

/* Every place where `t` can end, having started at one of `starts`. */
static places match(const term *t, subject text, places starts)
{
    places ends = 0;
    if (!starts)
        return 0;
    switch (t->kind) {
    case TERM_RANGE:
        for (size_t i = 0; i < text.size; i++)
            if (starts >> i & 1 && text.codes[i] >= t->low && text.codes[i] <= t->high)
                ends |= (places)2 << i;
        return ends;
    case TERM_RULE:
        t->rule->was_used = true;
        return match(t->rule->body, text, starts);
    case TERM_SEQUENCE:
        for (const term *part = t->first; part; part = part->next)
            starts = match(part, text, starts);
        return starts;
    case TERM_CHOICE:
        for (const term *part = t->first; part; part = part->next)
            ends |= match(part, text, starts);
        return ends;
    case TERM_EXCEPT:
        for (places start = 1; start; start <<= 1)
            ends |= match(t->first, text, starts & start) &
                    ~match(t->first->next, text, starts & start);
        return ends;
    case TERM_OPTIONAL:
        return starts | match(t->first, text, starts);
    case TERM_ANY_NUMBER:
        return match_repeats(t->first, text, starts);
    default:
        return match_repeats(t->first, text, match(t->first, text, starts));
    }
}

static bool matches_whole(const term *t, subject text)
{
    return text.size <= LONGEST_MATCH && match(t, text, 1) >> text.size & 1;
}

bool grammar_matches(grammar *g, const sentence *text)
{
    return matches_whole(g->rules[0].body, (subject){text->codes, text->size});
}

/* ---- Generating ---- */

typedef struct generator {
    test_random *random;
    sentence *out;
    size_t enough; /* past this size, nothing optional is added */
} generator;

static size_t pick_repeats(generator *g, term_kind kind)
{
    size_t least = kind == TERM_AT_LEAST_ONE;
    size_t more = 0;
    while (g->out->size < g->enough && (kind != TERM_OPTIONAL || more == 0) &&
           random_chance(g->random, 45))
        more++;
    return least + more;
}

static term *pick_part(generator *g, const term *choice)
{
    term *picked = choice->first;
    size_t seen = 0;
    for (term *part = choice->first; part; part = part->next)
        if (random_below(g->random, ++seen) == 0)
            picked = part;
    return picked;
}

/* The ends of a range are where a mistake would be. */
static int32_t pick_code(generator *g, const term *range)
{
    if (random_chance(g->random, 20))
        return random_chance(g->random, 50) ? range->low : range->high;
    return range->low +
           (int32_t)random_below(g->random, (size_t)range->high - (size_t)range->low + 1);
}

static void generate(generator *g, term *t)
{
    sentence *out = g->out;
    size_t start = out->size;
    t->was_generated = true;
    switch (t->kind) {
    case TERM_RANGE:
        if (out->size == LONGEST_SENTENCE)
            cr_assert_fail("a sentence does not end");
        out->codes[out->size++] = pick_code(g, t);
        break;
    case TERM_RULE:
        t->rule->was_used = true;
        generate(g, t->rule->body);
        break;
    case TERM_SEQUENCE:
        for (term *part = t->first; part; part = part->next)
            generate(g, part);
        break;
    case TERM_CHOICE:
        generate(g, pick_part(g, t));
        break;
    case TERM_EXCEPT:
        do {
            out->size = start;
            generate(g, t->first);
        } while (matches_whole(t->first->next, (subject){out->codes + start, out->size - start}));
        break;
    default:
        for (size_t count = pick_repeats(g, t->kind); count > 0; count--)
            generate(g, t->first);
    }
}

void grammar_generate(grammar *g, test_random *random, sentence *out)
{
    out->size = 0;
    g->rules[0].was_used = true;
    generate(&(generator){random, out, (size_t)8 << random_below(random, 6)}, g->rules[0].body);
}
