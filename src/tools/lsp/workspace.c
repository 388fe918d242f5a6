/* Keeps each project's index up to date. */
#include "tools/lsp/workspace.h"

#include "base/text.h"
#include "os/os.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/lsp/documents.h"
#include "tools/lsp/uri.h"

#include <stdlib.h>

member_file *workspace_member_named(const workspace *space, const char *name)
{
    return vlk__map_get(&space->by_name, NULL, vlk__text(name));
}

static bool is_below(const char *path, const char *folder)
{
    size_t size = strlen(folder);
    return strncmp(path, folder, size) == 0 && (path[size] == '/' || folder[size - 1] == '/');
}

member_file *workspace_member(const workspace *space, const char *real_path)
{
    member_file *member = real_path && is_below(real_path, space->folder)
                              ? workspace_member_named(space, path_below(real_path, space->folder))
                              : NULL;
    return member && member->schema ? member : NULL;
}

bool member_read(const lsp_session *session, const member_file *member, vlk_buffer *text)
{
    const open_document *document = documents_at(session, member->real_path);
    if (document) {
        must_append(text, text_of(&document->text).data, document->text.size);
        return true;
    }
    vlk__input_options input = {.name = member->name, .max_size = VLK_DEFAULT_MAX_SIZE};
    if (!vlk__os_read_regular_file(member->real_path, &input, text, NULL))
        return false;
    size_t mark = vlk__bom_size(text_of(text));
    text->size -= mark;
    if (mark > 0)
        memmove(text->data, text->data + mark, text->size);
    return true;
}

char *member_uri(const lsp_session *session, const member_file *member)
{
    const open_document *document = documents_at(session, member->real_path);
    return document ? path_copy(document->uri) : uri_of_path(member->real_path);
}

void workspace_queue(workspace *space, member_file *member)
{
    if (member->is_queued)
        return;
    member->is_queued = true;
    member->next_queued = space->queue;
    space->queue = member;
}

static void queue_affected_file(void *context, const char *name, bool is_definition, uint32_t line)
{
    (void)is_definition;
    (void)line;
    workspace_queue(context, workspace_member_named(context, name));
}

/* While a document is half typed, its ids stay as they last were. */
void workspace_update(const lsp_session *session, workspace *space, member_file *member)
{
    vlk_buffer text = {0};
    bool was_indexed = member->is_indexed;
    member->is_indexed = member->schema && member_read(session, member, &text);
    if (!member->is_indexed)
        vlk_project_remove(space->index, member->name);
    else if (!members_add_valid_text(space->index, member->name, text_of(&text), member->schema) &&
             !(was_indexed && documents_at(session, member->real_path)))
        members_add_text(space->index, member->name, text_of(&text), member->schema);
    if (member->has_findings)
        workspace_queue(space, member);
    vlk_buffer_free(&text);
}

static void enrol(workspace *space, const listed_file *file)
{
    const vlk_schema *schema = schemas_for_file(&space->schemas, file, NULL);
    if (!vlk__schema_shares(schema, false) || is_binary_copy(file))
        return;
    member_file *member = workspace_member_named(space, path_below(file->real_path, space->folder));
    if (!member) {
        member = must_have(malloc(sizeof *member));
        *member = (member_file){.real_path = path_copy(file->real_path), .next = space->members};
        member->name = path_below(member->real_path, space->folder);
        must_map(&space->by_name, vlk__text(member->name))->value.pointer = member;
        space->members = member;
    }
    member->schema = schema;
}

static void enrol_all(lsp_session *session, workspace *space, const tool_project *project,
                      tool_output *unseen)
{
    file_list list;
    members_find(&list, project, &(search_settings){.binary_too = true}, unseen);
    for (size_t i = 0; i < list.count; i++)
        enrol(space, &list.files[i]);
    files_free(&list);
    for (const open_document *each = session->documents; each; each = each->next)
        if (each->real_path && system_kind_of(each->real_path) == SYSTEM_MISSING &&
            project_for_file(&space->projects, each->real_path, unseen) == project)
            enrol(space, &(listed_file){each->real_path, each->real_path, project, false, false});
}

static void forget_settings(workspace *space)
{
    schemas_free(&space->schemas);
    project_set_free(&space->projects);
    space->schemas = (schema_set){0};
    space->projects = (project_set){0};
}

/* A schema that is a pipe could block the server, or be its own input. */
static bool has_plain_schemas(const tool_project *project)
{
    for (const schema_rule *rule = project->schemas; rule; rule = rule->next)
        if (rule->path && system_kind_of(rule->path) != SYSTEM_FILE)
            return false;
    return true;
}

/* Mistakes in the settings show as a warning in each document, so they are not reported here. */
void workspace_scan(lsp_session *session, workspace *space)
{
    tool_output unseen = {0};
    for (member_file *each = space->members; each; each = each->next)
        each->schema = NULL;
    forget_settings(space);
    const tool_project *project = project_for_folder(&space->projects, space->folder, &unseen);
    space->is_complete = project->folder && strcmp(project->folder, space->folder) == 0 &&
                         has_plain_schemas(project) &&
                         schemas_load_project(&space->schemas, project, &unseen);
    if (space->is_complete)
        enrol_all(session, space, project, &unseen);
    for (member_file *each = space->members; each; each = each->next)
        workspace_update(session, space, each);
    vlk_buffer_free(&unseen.err.text);
}

workspace *workspace_of(lsp_session *session, const tool_project *project)
{
    for (workspace *each = session->workspaces; each; each = each->next)
        if (strcmp(each->folder, project->folder) == 0)
            return each;
    workspace *space = must_have(malloc(sizeof *space));
    *space = (workspace){.folder = path_copy(project->folder),
                         .index = must_have(vlk_project_new(NULL)),
                         .next = session->workspaces};
    session->workspaces = space;
    workspace_scan(session, space);
    space->index->watcher = queue_affected_file;
    space->index->watcher_context = space;
    return space;
}

void workspaces_free(lsp_session *session)
{
    while (session->workspaces) {
        workspace *space = session->workspaces;
        session->workspaces = space->next;
        while (space->members) {
            member_file *member = space->members;
            space->members = member->next;
            free(member->real_path);
            free(member);
        }
        vlk__map_free(&space->by_name, &default_allocator);
        vlk_project_free(space->index);
        forget_settings(space);
        free(space->folder);
        free(space);
    }
}
