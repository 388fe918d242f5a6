/* Holds each scanner to the plain one of oracle.c. */
#include "compare.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Memory between two pages that fault when touched. */
typedef struct fenced {
    char *start;
    char *end;
} fenced;

struct comparison {
    fenced source, copy, newlines, marks;
    size_t texts;
    bool failed;
};

static const char quotes[] = {'"', '\''};

typedef struct outcome {
    bool clean;
    bool utf8;
    bool copied;
    size_t escape[sizeof quotes];
    size_t stop[sizeof quotes];
    uint64_t newlines[LONGEST_TEXT / 64 + 1];
    vlk__mark marks[LONGEST_TEXT / VLK_MARK_SPACING + 1];
} outcome;

static size_t page_size(void)
{
    return (size_t)sysconf(_SC_PAGESIZE);
}

static void protect_fences(fenced memory, int access)
{
    if (mprotect(memory.start - page_size(), page_size(), access) != 0 ||
        mprotect(memory.end, page_size(), access) != 0)
        abort();
}

static fenced fenced_new(void)
{
    size_t page = page_size();
    size_t size = ((LONGEST_TEXT + 4 * VLK_PADDING) / page + 1) * page;
    char *pages = aligned_alloc(page, size + 2 * page);
    if (!pages)
        abort();
    fenced memory = {pages + page, pages + page + size};
    protect_fences(memory, PROT_NONE);
    return memory;
}

static void fenced_free(fenced memory)
{
    protect_fences(memory, PROT_READ | PROT_WRITE);
    free(memory.start - page_size());
}

typedef enum placement {
    AT_THE_END,
    AT_THE_START,
    IN_PLACE, /* prescanned onto itself, at an alignment that changes from text to text */
    PLACEMENTS
} placement;

static char *place(const comparison *run, fenced memory, size_t size, placement where)
{
    if (where == AT_THE_END)
        return memory.end - size;
    return memory.start + (where == IN_PLACE ? run->texts % 67 : 0);
}

static size_t newlines_size(size_t size)
{
    return (size / 64 + 1) * sizeof(uint64_t);
}

static size_t marks_size(size_t size)
{
    return (size / VLK_MARK_SPACING + 1) * sizeof(vlk__mark);
}

/* The end of `memory`, filled with what no result would be. */
static void *unwritten(fenced memory, size_t size)
{
    return memset(memory.end - size, 0xA5, size);
}

static void observe(const comparison *run, const vlk__scanner *scanner, const char *text,
                    size_t size, placement where, outcome *seen)
{
    static const char zeros[VLK_PADDING];
    char *source = memcpy(place(run, run->source, size, where), text, size);
    char *copy = place(run, run->copy, size + 2 * VLK_PADDING, where) + VLK_PADDING;
    memset(copy - VLK_PADDING, 0, size + 2 * VLK_PADDING);
    uint64_t *newlines = unwritten(run->newlines, newlines_size(size));
    vlk__mark *marks = unwritten(run->marks, marks_size(size));

    const char *from = where == IN_PLACE ? memcpy(copy, text, size) : source;
    vlk__prescan prescan = {
        .from = from, .to = copy, .size = size, .newlines = newlines, .marks = marks};
    do
        scanner->prescan(&prescan, where == AT_THE_START ? SIZE_MAX : VLK_MARK_SPACING);
    while (prescan.done < size);
    seen->clean = prescan.tally.faults == 0;
    seen->copied = memcmp(copy, text, size) == 0 && memcmp(copy + size, zeros, VLK_PADDING) == 0 &&
                   memcmp(copy - VLK_PADDING, zeros, VLK_PADDING) == 0;
    memcpy(seen->newlines, newlines, newlines_size(size));
    memcpy(seen->marks, marks, marks_size(size));
    seen->utf8 = scanner->is_utf8(source, size);
    for (size_t i = 0; i < sizeof quotes; i++) {
        seen->escape[i] = scanner->find_escape(source, size, quotes[i]);
        seen->stop[i] = (size_t)(scanner->find_string_stop(copy, quotes[i]) - copy);
    }
}

/* Names what differs, or returns NULL. */
static const char *difference(const outcome *seen, const outcome *expected, size_t size)
{
    if (seen->clean != expected->clean)
        return "the prescan's verdict";
    if (!seen->copied)
        return "the prescan's copy";
    if (memcmp(seen->newlines, expected->newlines, newlines_size(size)) != 0)
        return "the prescan's newlines";
    if (memcmp(seen->marks, expected->marks, marks_size(size)) != 0)
        return "the prescan's marks";
    if (seen->utf8 != expected->utf8)
        return "is_utf8";
    if (memcmp(seen->escape, expected->escape, sizeof seen->escape) != 0)
        return "find_escape";
    if (memcmp(seen->stop, expected->stop, sizeof seen->stop) != 0)
        return "find_string_stop";
    return NULL;
}

static void report(comparison *run, const char *name, const char *what, const char *text,
                   size_t size)
{
    run->failed = true;
    fprintf(stderr, "%s: %s is wrong for these %zu bytes:\n", name, what, size);
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = (uint8_t)text[i];
        fprintf(stderr, byte >= ' ' && byte < 0x7F && byte != '\\' ? "%c" : "\\x%02X", byte);
    }
    fputc('\n', stderr);
}

static void compare_scanner(comparison *run, const vlk__scanner *scanner, const outcome *expected,
                            const char *text, size_t size, outcome *seen)
{
    for (placement where = AT_THE_END; where < PLACEMENTS && !run->failed; where++) {
        observe(run, scanner, text, size, where, seen);
        const char *what = difference(seen, expected, size);
        if (what)
            report(run, scanner->name, what, text, size);
    }
}

void compare_text(comparison *run, const char *text, size_t size)
{
    if (run->failed)
        return;
    run->texts++;
    const char *source = memcpy(run->source.end - size, text, size);
    if (vlk__find_bad_byte(source, size) != oracle_find_bad_byte(text, size))
        report(run, "scan", "vlk__find_bad_byte", text, size);

    outcome oracle, portable, vector;
    observe(run, &oracle_scanner, text, size, AT_THE_END, &oracle);
    size_t last = 0;
    while (vlk__scanner_at(last + 1))
        last++;
    compare_scanner(run, vlk__scanner_at(last), &oracle, text, size, &portable);
    for (size_t rank = 0; rank < last; rank++)
        compare_scanner(run, vlk__scanner_at(rank), &portable, text, size, &vector);
}

bool scanners_agree_on(text_family *family)
{
    comparison run = {fenced_new(), fenced_new(), fenced_new(), fenced_new(), 0, false};
    family(&run);
    fenced_free(run.source);
    fenced_free(run.copy);
    fenced_free(run.newlines);
    fenced_free(run.marks);
    return run.texts > 0 && !run.failed;
}
