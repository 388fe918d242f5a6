/* What the passes of vlk_check share. */
#ifndef VLK_CHECK_CHECKER_H
#define VLK_CHECK_CHECKER_H

#include "check/findings.h"
#include "check/ignore.h"

typedef struct vlk__checker {
    vlk_text text; /* the caller's, or as much of it as was read */
    const vlk_doc *doc;
    vlk_allocator allocator;
    vlk__findings findings;
    vlk_buffer faulty_lines; /* uint32_t, ascending */
    size_t nesting_lost_at;  /* 0 while the parser is sure of it */
    vlk__ignore_comments ignore_comments;
    bool is_for_varkor; /* it is being checked for that dialect */
    bool has_syntax_errors, has_duplicates;
} vlk__checker;

typedef struct vlk__rule {
    const char *name;
    vlk__pass pass;
    vlk_code code;
    vlk_severity severity;
} vlk__rule;

static inline bool vlk__checker_wants(const vlk__checker *checker, const vlk__rule *rule)
{
    return vlk__findings_want(&checker->findings, rule->pass, rule->severity) &&
           (rule->severity == VLK_SEVERITY_ERROR ||
            !vlk__rule_is_listed(checker->findings.ignore, rule->name));
}

void vlk__checker_report(vlk__checker *checker, const vlk__rule *rule, size_t offset,
                         const char *hint, const char *format, ...) VLK_PRINTF(5, 6);

/* On a line with a syntax error, only the parser knows where the tokens are. */
void vlk__checker_mark_faulty_line(vlk__checker *checker, uint32_t line);
bool vlk__checker_line_is_faulty(const vlk__checker *checker, size_t offset);

/* The passes. */
void vlk__check_dialect(vlk__checker *checker);
void vlk__check_tree(vlk__checker *checker);
void vlk__check_characters(vlk__checker *checker);
void vlk__check_numbers(vlk__checker *checker);

/* Warns of what a key should not hold. `offset` is that of its first colon. */
void vlk__check_key_spelling(vlk__checker *checker, vlk_text key, size_t offset);

#endif
