/* Indexes the shared ids of each project that has a listed file. */
#include "tools/check/first_pass.h"

#include "base/text.h"
#include "os/os.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/project/input.h"
#include "tools/project/runner.h"

#include <stdlib.h>

typedef struct project_index {
    const first_pass *pass;
    const tool_project *project;
    vlk_project *ids; /* NULL if a faulty schema leaves some of them unknown */
    bool is_all_listed;
    vlk__map listed; /* from a real path to its file_facts, unless all are listed */
    struct project_index *next;
} project_index;

vlk_check_options check_options_for(const first_pass *pass, const listed_file *file)
{
    return (vlk_check_options){.read.name = input_name(file->path),
                               .dialect = pass->dialect ? pass->dialect : file->project->dialect,
                               .ignore = file->project->ignored.items};
}

/* ---- The files that are listed -------------------------------------------------------------- */

/* A file that cannot be read is reported in its turn. */
static void index_listed_file(const void *context, const listed_file *file, tool_output *output)
{
    (void)output;
    const first_pass *pass = context;
    file_facts *facts = &pass->facts[file - pass->list->files];
    vlk_buffer text = {0};
    vlk__input_options input = {.name = file->path, .max_size = VLK_DEFAULT_MAX_SIZE};
    if (!facts->is_member || !vlk__os_read_regular_file(file->path, &input, &text, NULL))
        return;
    vlk_check_options options = check_options_for(pass, file);
    vlk__mentions mentions = {0};
    vlk_doc *doc = NULL;
    vlk_check(text.data, text.size, &options, &mentions.findings, &doc);
    if (doc && vlk__list_mentions(&mentions, vlk_root(doc), facts->schema,
                                  &(vlk_validate_options){.ignore = options.ignore})) {
        members_put(facts->index, file->path, &mentions, false);
        facts->is_clean_alone = mentions.findings.count + mentions.findings.warnings == 0 &&
                                vlk__pack_references(&mentions, &facts->references);
    } else {
        members_add_text(facts->index, file->path, text_of(&text), facts->schema);
    }
    vlk_buffer_free(&mentions.memory);
    vlk_doc_free(doc);
    vlk_buffer_free(&text);
}

/* ---- The rest of a project ------------------------------------------------------------------ */

static void index_other_file(const void *context, const listed_file *file, tool_output *output)
{
    const project_index *index = context;
    if (is_binary_copy(file))
        return;
    file_facts *facts = vlk__map_get(&index->listed, NULL, vlk__text(file->real_path));
    if (facts) {
        facts->is_member = true;
        return;
    }
    const first_pass *pass = index->pass;
    const vlk_schema *schema =
        schemas_for_file(pass->schemas, file, index->project->schemas ? NULL : pass->chosen);
    vlk_buffer text = {0};
    if (vlk__schema_shares(schema, true) && input_read(file->path, &text, output))
        members_add_text(index->ids, file->path, text_of(&text), schema);
    vlk_buffer_free(&text);
}

/* What goes wrong in folders that the user did not ask about is not reported. */
static void index_other_files(const project_index *index, tool_output *output)
{
    tool_output unseen = {0};
    file_list all;
    members_find(&all, index->project, index->pass->search, &unseen);
    vlk_buffer_free(&unseen.err.text);
    run_on_files(&all, index->pass->search->jobs, index_other_file, index, output);
    files_free(&all);
}

/* ---- Which file goes into which index ------------------------------------------------------- */

static bool is_within_only_operand(const first_pass *pass, const tool_project *project)
{
    char *searched = pass->only_operand ? system_real_path(pass->only_operand) : NULL;
    if (!searched)
        return false;
    char *outer = path_join(searched, "");
    char *inner = path_join(project->folder, "");
    bool is_within = vlk__text_starts(vlk__text(inner), outer);
    free(inner);
    free(outer);
    free(searched);
    return is_within;
}

/* Without a project file, the listed files are the project. */
static project_index *index_for(first_pass *pass, const tool_project *project, tool_output *output)
{
    for (project_index *each = pass->indexes; each; each = each->next)
        if (each->project == project)
            return each;
    project_index *index = must_have(malloc(sizeof *index));
    *index = (project_index){
        .pass = pass,
        .project = project,
        .is_all_listed = !project->folder ||
                         (!pass->search->extensions && is_within_only_operand(pass, project)),
        .next = pass->indexes};
    if ((pass->chosen && index->is_all_listed) ||
        schemas_load_project(pass->schemas, project, output))
        index->ids = must_have(vlk_project_new(NULL));
    return pass->indexes = index;
}

static void assign_index(first_pass *pass, const listed_file *file, file_facts *facts,
                         tool_output *output)
{
    project_index *index = index_for(pass, file->project, output);
    facts->index = index->ids;
    if (!index->ids || !file->real_path)
        return;
    facts->is_member = (index->is_all_listed || pass->chosen) && !is_binary_copy(file);
    if (!index->is_all_listed)
        must_map(&index->listed, vlk__text(file->real_path))->value.pointer = facts;
}

void first_pass_run(first_pass *pass, tool_output *output)
{
    const file_list *list = pass->list;
    pass->facts = must_have(calloc(list->count + 1, sizeof *pass->facts));
    for (size_t i = 0; i < list->count; i++) {
        file_facts *facts = &pass->facts[i];
        facts->schema = schemas_for_file(pass->schemas, &list->files[i], pass->chosen);
        if (vlk__schema_shares(facts->schema, false))
            assign_index(pass, &list->files[i], facts, output);
    }
    for (const project_index *each = pass->indexes; each; each = each->next)
        if (each->ids && !each->is_all_listed)
            index_other_files(each, output);
    if (pass->indexes)
        run_on_files(list, pass->search->jobs, index_listed_file, pass, output);
}

void first_pass_free(first_pass *pass)
{
    while (pass->indexes) {
        project_index *each = pass->indexes;
        pass->indexes = each->next;
        vlk_project_free(each->ids);
        vlk__map_free(&each->listed, &default_allocator);
        free(each);
    }
    for (size_t i = 0; i < pass->list->count; i++)
        vlk_buffer_free(&pass->facts[i].references);
    free(pass->facts);
}
