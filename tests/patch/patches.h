/* What the tests of patches share. The target is `doc`, and a patch is called "mod.vlk". */
#ifndef VLK_TESTS_PATCH_PATCHES_H
#define VLK_TESTS_PATCH_PATCHES_H

#include "support/documents.h"

#include <valkor/patch.h>

/* The first step is on line 2. */
#define STEPS(steps) "{:Patch: 1 :Steps: [\n" steps "]}"

static inline vlk_doc *read_named(const char *name, const char *text)
{
    vlk_doc *read = vlk_read(text, strlen(text), &(vlk_options){.name = name}, &error);
    cr_assert(read, "%s", error.message);
    return read;
}

static inline bool apply_text(const char *text)
{
    vlk_doc *patch = read_named("mod.vlk", text);
    bool done = vlk_apply_patch(vlk_root(doc), patch, &error);
    vlk_doc_free(patch);
    return done;
}

static inline void expect_patched(const char *before, const char *patch, const char *after)
{
    load(before);
    cr_assert(apply_text(patch), "%s\n%s", patch, error.message);
    expect_save(after);
}

/* The message holds `words`, and the document is as it was. */
static inline void expect_refused(const char *before, const char *patch, const char *words)
{
    load(before);
    cr_assert(!apply_text(patch), "%s", patch);
    cr_assert(strstr(error.message, words), "%s\n%s", patch, error.message);
    vlk_error refusal = error;
    expect_save(before);
    error = refusal;
}

/* The caller frees it. */
static inline vlk_buffer patch_between(const char *before, const char *after)
{
    vlk_doc *docs[2] = {read_named("a.vlk", before), read_named("b.vlk", after)};
    vlk_doc *patch = vlk_make_patch(vlk_root(docs[0]), vlk_root(docs[1]), NULL, NULL, &error);
    vlk_buffer text = {0};
    cr_assert(patch && vlk_write(patch, &text, &(vlk_write_options){.pack = true}, &error), "%s",
              error.message);
    vlk_doc_free(patch);
    vlk_doc_free(docs[0]);
    vlk_doc_free(docs[1]);
    return text;
}

#endif
