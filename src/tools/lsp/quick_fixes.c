/* CodeActions for the findings on the lines asked about, whose hints say what to write. */
#include "base/text.h"
#include "project/fix.h"
#include "tools/lsp/features.h"

enum {
    MOST_FIXES_TRIED = 16 /* each checks the whole document again */
};

typedef struct fixer {
    feature_request *request;
    size_t start, end;
    size_t tried;
    size_t syntax_errors;
} fixer;

typedef struct finding_search {
    const vlk_finding *original;
    bool remains;
} finding_search;

static size_t count_syntax_errors(vlk_text text)
{
    vlk_log log = {0};
    vlk_check(text.data, text.size, NULL, &log, NULL);
    return log.count;
}

static void look_for_original(void *context, const vlk_finding *finding)
{
    finding_search *search = context;
    search->remains |= finding->position.offset == search->original->position.offset &&
                       strcmp(finding->rule, search->original->rule) == 0;
}

static bool is_cure(const fixer *f, const vlk_finding *finding, vlk_text mended)
{
    finding_search search = {finding, false};
    check_text(f->request, mended, &(vlk_log){.callback = look_for_original, .context = &search});
    return !search.remains && count_syntax_errors(mended) <= f->syntax_errors;
}

static void add_action(feature_request *request, const vlk_finding *finding, vlk_text mended)
{
    vlk_value action = vlk_push(request->result);
    vlk_set_string(vlk_pair(action, "title"), finding->hint);
    vlk_set_string(vlk_pair(action, "kind"), "quickfix");
    /* What takes data away is offered, and never chosen for the user. */
    vlk_set_bool(vlk_pair(action, "isPreferred"), !strstr(finding->hint, "remove it"));
    put_diagnostic(request, finding, vlk_push(vlk_pair(action, "diagnostics")));
    vlk_value changes = vlk_pair(vlk_pair(action, "edit"), "changes");
    put_text_edit(request, mended, vlk_push(vlk_pair(changes, request->uri)));
}

static void try_to_fix(void *context, const vlk_finding *finding)
{
    fixer *f = context;
    size_t offset = finding->position.offset;
    if (offset < f->start || offset > f->end || !is_about_document(f->request, finding) ||
        f->tried++ >= MOST_FIXES_TRIED)
        return;
    vlk_buffer mended = {0};
    if (vlk__apply_hint(f->request->text, finding, &mended) &&
        is_cure(f, finding, text_of(&mended)))
        add_action(f->request, finding, text_of(&mended));
    vlk_buffer_free(&mended);
}

static bool wants_quick_fixes(vlk_value only)
{
    for (size_t i = 0; i < vlk_size(only); i++)
        if (vlk__text_is(vlk_get_text(vlk_at(only, i)), "quickfix"))
            return true;
    return vlk_size(only) == 0;
}

bool provide_quick_fixes(feature_request *request)
{
    start_array(request->result);
    text_cursor start = request->cursor;
    text_cursor end = request->cursor;
    if (!cursor_seek(&start, vlk_find_path(request->params, "range.start")) ||
        !cursor_seek(&end, vlk_find_path(request->params, "range.end")) ||
        !wants_quick_fixes(vlk_find_path(request->params, "context.only")))
        return true;
    vlk_text text = request->text;
    fixer f = {request, start.offset, end.offset, 0, count_syntax_errors(text)};
    while (f.start > 0 && text.data[f.start - 1] != '\n')
        f.start--;
    while (f.end < text.size && text.data[f.end] != '\n')
        f.end++;
    check_text(request, text, &(vlk_log){.callback = try_to_fix, .context = &f});
    return true;
}
