/* vlk_check: reads the text, going on after faults, and then runs each pass over it. */
#include "base/text.h"
#include "binary/binary.h"
#include "check/checker.h"
#include "read/read.h"

enum {
    DEFAULT_MAX_FINDINGS = 100
};

typedef struct check_reading {
    vlk__checker *checker;

    size_t last_fault; /* how far the text had been read by then */
} check_reading;

static bool collect_fault(void *context, const vlk__fault *fault)
{
    check_reading *reading = context;
    vlk__findings *findings = &reading->checker->findings;
    reading->checker->has_syntax_errors = true;
    if (fault->code == VLK_ERROR_MEMORY) {
        findings->out_of_memory = true;
        return false;
    }
    reading->last_fault = fault->code == VLK_ERROR_TOO_LARGE ? 0 : fault->noticed;
    vlk_finding finding = {.code = fault->code,
                           .rule = fault->rule,
                           .position = fault->position,
                           .reason = fault->reason,
                           .hint = fault->hint};
    vlk__findings_add(findings, VLK_PASS_SYNTAX, &finding, fault->noticed);
    if (fault->nesting_is_lost && reading->checker->nesting_lost_at == 0)
        reading->checker->nesting_lost_at = fault->noticed;
    vlk__checker_mark_faulty_line(reading->checker, fault->position.line);
    return vlk__findings_want(findings, VLK_PASS_SYNTAX, VLK_SEVERITY_ERROR);
}

static bool skip_fault(void *context, const vlk__fault *fault)
{
    vlk__findings *findings = context;
    if (fault->code == VLK_ERROR_MEMORY)
        findings->out_of_memory = true;
    return !findings->out_of_memory;
}

/* Reading stops at a limit, and leaves no document. What stands before that place still has to be
 * checked, because its findings come first. */
static vlk_doc *read_start_again(vlk__checker *checker, size_t size, const vlk_options *options)
{
    if (size == 0 || checker->findings.out_of_memory)
        return NULL;
    if (size < checker->text.size)
        checker->text.size = size;
    return vlk__read_recovering(checker->text, options, skip_fault, &checker->findings, NULL);
}

bool vlk_check(const void *text, size_t size, const vlk_check_options *options, vlk_log *log,
               vlk_doc **doc)
{
    vlk_check_options given = options ? *options : (vlk_check_options){0};
    if (vlk__is_binary((vlk_text){text, size}))
        return vlk__check_binary((vlk_text){text, size}, &given, log, doc);
    vlk__checker checker = {.text = text ? (vlk_text){text, size} : VLK_LITERAL(""),
                            .allocator = given.read.allocator,
                            .is_for_varkor = given.dialect == VLK_STYLE_VARKOR,
                            .faulty_lines.allocator = given.read.allocator,
                            .ignore_comments.comment.allocator = given.read.allocator};
    vlk__findings_start(&checker.findings,
                        given.max_findings > 0 ? given.max_findings : DEFAULT_MAX_FINDINGS,
                        given.ignore, &checker.allocator);

    check_reading reading = {.checker = &checker};
    vlk_doc *read = vlk__read_recovering(checker.text, &given.read, collect_fault, &reading, NULL);
    if (!read)
        read = read_start_again(&checker, reading.last_fault, &given.read);
    if (read) {
        checker.doc = read;
        if (checker.is_for_varkor)
            vlk__check_dialect(&checker);
        vlk__check_tree(&checker);
        vlk__check_characters(&checker);
        vlk__check_numbers(&checker);
    }
    checker.findings.out_of_memory |= checker.ignore_comments.out_of_memory;
    vlk__ignore_comments_free(&checker.ignore_comments);
    vlk_buffer_free(&checker.faulty_lines);

    bool refused = checker.has_syntax_errors || checker.findings.out_of_memory ||
                   (given.read.refuse_duplicates && checker.has_duplicates);
    if (refused || !doc) {
        vlk_doc_free(read);
        read = NULL;
    }
    if (doc)
        *doc = read;
    return vlk__findings_finish(&checker.findings, given.read.name, log);
}
