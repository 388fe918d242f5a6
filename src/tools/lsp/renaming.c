/* Renaming an id and its references, as a WorkspaceEdit. */
#include "base/message.h"
#include "base/text.h"
#include "tools/lsp/documents.h"
#include "tools/lsp/typed_text.h"
#include "tree/doc.h"

typedef struct renamer {
    feature_request *request;
    const vlk__id_space *kind;
    vlk_text old_id, new_id;
} renamer;

bool provide_rename_range(feature_request *request)
{
    typed_text typed;
    typed_text_of_request(&typed, request);
    const vlk__typed_mention *mention = mention_at(&typed, request->cursor.offset);
    if (mention && vlk__kind_of_mention(mention)) {
        vlk_reset(request->result);
        put_span(&typed, mention_inner_span(&typed, mention), vlk_pair(request->result, "range"));
        vlk_set_text(vlk_pair(request->result, "placeholder"), mention->text);
    }
    typed_text_free(&typed);
    return true;
}

/* Renaming keeps every mention in its place, so the two lists go side by side. */
static void add_edits(const renamer *r, typed_text *before, vlk_text renamed)
{
    typed_text after;
    typed_text_parse(&after, renamed, NULL, before->schema);
    for (size_t i = 0; i < before->mentions.count && i < after.mentions.count; i++) {
        if (!vlk__mentions_id(&before->mentions.items[i], r->kind->name, r->old_id))
            continue;
        vlk_value edit = vlk_push(vlk_pair(vlk_pair(r->request->result, "changes"), before->uri));
        text_span span = mention_span(&after.mentions.items[i]);
        put_span(before, mention_span(&before->mentions.items[i]), vlk_pair(edit, "range"));
        vlk_set_text(vlk_pair(edit, "newText"),
                     (vlk_text){renamed.data + span.start, span.end - span.start});
    }
    typed_text_free(&after);
}

/* The edit is made in a second copy of the document, as the first still has to give positions. */
static bool rename_in_text(const renamer *r, typed_text *typed, const char *name)
{
    vlk_error *error = &r->request->error;
    if (!typed->doc) {
        *error = typed->error;
        return false;
    }
    bool is_mentioned = false;
    for (size_t i = 0; i < typed->mentions.count; i++)
        is_mentioned |= vlk__mentions_id(&typed->mentions.items[i], r->kind->name, r->old_id);
    if (is_mentioned && !typed->doc->text)
        return vlk__fail(error, VLK_ERROR_STYLE, name, "a binary file cannot be changed");
    if (!is_mentioned && typed->mentions.findings.count == 0)
        return true;
    vlk_buffer renamed = {0};
    vlk_doc *doc =
        vlk_read(typed->text.data, typed->text.size, &(vlk_options){.name = name}, error);
    bool is_renamed = doc &&
                      vlk_rename_id(vlk_root(doc), typed->schema, r->kind->name.data, r->old_id,
                                    r->new_id, error) &&
                      vlk_write(doc, &renamed, NULL, error);
    if (is_renamed)
        add_edits(r, typed, text_of(&renamed));
    vlk_buffer_free(&renamed);
    vlk_doc_free(doc);
    return is_renamed;
}

static bool rename_in_member(const renamer *r, const member_file *member)
{
    const vlk__id_space *kind =
        member->schema ? vlk__schema_space_named(member->schema, r->kind->name) : NULL;
    if (!kind || !kind->is_shared)
        return true;
    const open_document *document = documents_at(r->request->session, member->real_path);
    if (document && document->stale)
        return vlk__fail(&r->request->error, VLK_ERROR_CHANGED, member->name, STALE_DOCUMENT);
    typed_text typed;
    typed_text_of_member(&typed, r->request->session, member);
    bool is_renamed = rename_in_text(r, &typed, member->name);
    typed_text_free(&typed);
    return is_renamed;
}

/* Files may have changed unseen, so all are read again first. */
static bool rename_in_project(const renamer *r)
{
    feature_request *request = r->request;
    workspace *space = request->workspace;
    if (space)
        workspace_scan(request->session, space);
    if (!space || !workspace_member(space, request->config->real_path))
        return vlk__fail(&request->error, VLK_ERROR_CONTENT, NULL,
                         "this file is not a part of its project, or a schema there is faulty");
    for (const member_file *each = space->members; each; each = each->next)
        if (!rename_in_member(r, each))
            return false;
    return vlk__project_allows_rename(space->index, r->kind->name.data, r->old_id, r->new_id,
                                      &request->error);
}

bool provide_rename(feature_request *request)
{
    typed_text typed;
    typed_text_of_request(&typed, request);
    const vlk__typed_mention *mention = mention_at(&typed, request->cursor.offset);
    renamer r = {request, mention ? vlk__kind_of_mention(mention) : NULL,
                 mention ? mention->text : VLK_LITERAL(""),
                 vlk_get_text(vlk_find(request->params, "newName"))};
    vlk_reset(request->result);
    bool is_renamed = false;
    if (typed.error.code != VLK_OK)
        request->error = typed.error;
    else if (!r.kind)
        vlk__fail(&request->error, VLK_ERROR_MISSING, NULL, "only an id can be renamed");
    else
        is_renamed = r.kind->is_shared ? rename_in_project(&r)
                                       : rename_in_text(&r, &typed, request->config->real_path);
    typed_text_free(&typed);
    return is_renamed;
}
