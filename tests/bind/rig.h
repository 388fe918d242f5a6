/* A binder, a Node and its document, with every finding kept as a line of text. */
#ifndef VLK_TESTS_BIND_RIG_H
#define VLK_TESTS_BIND_RIG_H

#include "support/allocator.h"
#include "types.h"

#include <criterion/criterion.h>

typedef struct test_rig {
    test_heap heap;
    vlk_binder *binder;
    vlk_log log;
    vlk_doc *doc;
    Node node;
    char rules[2048];    /* "LINE:COLUMN rule" for each finding, with ", " between */
    char messages[8192]; /* one a line */
    vlk_code code;       /* of the last finding */
    vlk_buffer text;
    const char *files[160];
} test_rig;

extern test_rig rig;

void rig_start(void);
/* Fails the test if anything leaked. */
void rig_stop(void);
void rig_restart(vlk_binder_options options);
void rig_forget_findings(void);
void rig_file(const char *path, const char *text);

vlk_doc *rig_read(const char *text);
/* These use the rig's Node and document, and first forget earlier findings. */
bool rig_load(const char *text);
bool rig_set(const char *path, const char *text);
bool rig_remove(const char *path);
const char *rig_get(const char *path);
/* Saves into the document, checks that the result loads as an equal Node, and returns its text. */
const char *rig_save(void);

#define SWAP(Type, a, b)                                                                           \
    do {                                                                                           \
        Type held = (a);                                                                           \
        (a) = (b);                                                                                 \
        (b) = held;                                                                                \
    } while (0)

#define must_load(text) cr_assert(rig_load(text), "%s", rig.messages)
#define must_set(path, text) cr_assert(rig_set(path, text), "%s", rig.messages)
#define must_remove(path) cr_assert(rig_remove(path), "%s", rig.messages)
#define expect_text(seen, wanted) rig_expect_text(seen, wanted, __FILE__, __LINE__)
#define expect_refused(text, findings)                                                             \
    do {                                                                                           \
        cr_expect(!rig_load(text));                                                                \
        expect_text(rig.rules, findings);                                                          \
    } while (0)
#define expect_message(part) cr_expect(strstr(rig.messages, part), "%s", rig.messages)
void rig_expect_text(const char *seen, const char *wanted, const char *file, int line);

#endif
