/* Reads a grammar in the notation of valkor.ebnf, generates text from it, and matches text. */
#ifndef VLK_GRAMMAR_EBNF_H
#define VLK_GRAMMAR_EBNF_H

#include "support/random.h"

#include <valkor/valkor.h>

enum {
    MOST_TERMS = 1024,
    MOST_RULES = 64,
    LONGEST_SENTENCE = 4096,
    LONGEST_MATCH = 63
};

typedef enum term_kind {
    TERM_RANGE,
    TERM_RULE,
    TERM_SEQUENCE,
    TERM_CHOICE,
    TERM_EXCEPT,
    TERM_OPTIONAL,
    TERM_ANY_NUMBER,
    TERM_AT_LEAST_ONE
} term_kind;

typedef struct term {
    term_kind kind;
    int32_t low, high;
    struct rule *rule;
    struct term *first, *next; /* its parts */
    const char *rule_start;    /* for messages: the text of the rule that it is in */
    bool is_excluded;          /* it stands after a minus, so nothing is generated from it */
    bool was_generated;
} term;

typedef struct rule {
    vlk_text name;
    term *body;
    bool was_used;
} rule;

typedef struct grammar {
    char source[16384];
    term terms[MOST_TERMS];
    size_t term_count;
    rule rules[MOST_RULES]; /* the first is where a sentence starts */
    size_t rule_count;
} grammar;

typedef struct sentence {
    int32_t codes[LONGEST_SENTENCE];
    size_t size;
} sentence;

/* Fails the running test if the file is not a whole grammar. `g` starts zeroed. */
void grammar_load(grammar *g, const char *path);
void grammar_generate(grammar *g, test_random *random, sentence *out);
/* For a sentence of up to LONGEST_MATCH code points. */
bool grammar_matches(grammar *g, const sentence *text);

#endif
