/* What the server knows of a project whose schemas share ids: its files, and their index. An open
 * document counts with the editor's text, and any other file with what is on disk. */
#ifndef VLK_TOOLS_LSP_WORKSPACE_H
#define VLK_TOOLS_LSP_WORKSPACE_H

#include "tools/lsp/config.h"
#include "tools/lsp/session.h"
#include "tools/project/members.h"

typedef struct member_file {
    char *real_path;
    const char *name;         /* from the project's folder; the index knows it by this */
    const vlk_schema *schema; /* NULL once it has left the project */
    bool is_indexed;
    bool is_queued;    /* for its findings to be sent again */
    bool has_findings; /* the editor shows some, though the file is closed */
    struct member_file *next, *next_queued;
} member_file;

typedef struct workspace {
    char *folder;
    vlk_project *index;
    bool is_complete; /* no faulty schema or project file leaves some ids unknown */
    project_set projects;
    schema_set schemas;
    vlk__map by_name;
    member_file *members, *queue;
    struct workspace *next;
} workspace;

/* That of a project with a project file. The first call reads all of its files. */
workspace *workspace_of(lsp_session *session, const tool_project *project);
/* Reads the project file, the schemas and all the files again. */
void workspace_scan(lsp_session *session, workspace *space);
void workspaces_free(lsp_session *session);

/* NULL if the file is not one of the project. */
member_file *workspace_member(const workspace *space, const char *real_path);
member_file *workspace_member_named(const workspace *space, const char *name);
/* Indexes the file's text as it is now, and queues the files whose findings that may change. */
void workspace_update(const lsp_session *session, workspace *space, member_file *member);
void workspace_queue(workspace *space, member_file *member);

/* Fills the empty buffer with the editor's text, or else with the file's as an editor would have
 * it, without a byte order mark. */
bool member_read(const lsp_session *session, const member_file *member, vlk_buffer *text);
/* The caller frees it. */
char *member_uri(const lsp_session *session, const member_file *member);

#endif
