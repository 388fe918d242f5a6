/* Matches the shared ids of each project that has a listed file, first by their digests. */
#include "tools/check/first_pass.h"

#include "base/text.h"
#include "os/os.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/project/input.h"
#include "tools/project/runner.h"

#include <stdlib.h>

typedef struct shared_ids {
    const first_pass *pass;
    const tool_project *project;
    bool are_known; /* no faulty schema hides some */
    bool is_all_listed;
    vlk__map listed;  /* from a real path to its file_facts, unless all are listed */
    file_list whole;  /* likewise */
    file_facts *rest; /* for each of `whole`; a listed file is no member there */
    uint64_t seed;
    size_t definitions;
    vlk__id_digest_set defined;
    vlk_project *index; /* once a file needs it */
    struct shared_ids *next;
} shared_ids;

vlk_check_options check_options_for(const first_pass *pass, const listed_file *file)
{
    return (vlk_check_options){.read.name = input_name(file->path),
                               .dialect = pass->dialect ? pass->dialect : file->project->dialect,
                               .ignore = file->project->ignored.items};
}

/* ---- Reading the files, on several threads -------------------------------------------------- */

/* A listed file that cannot be read is reported in its turn. */
static bool read_silently(const listed_file *file, vlk_buffer *text)
{
    vlk__input_options input = {.name = file->path, .max_size = VLK_DEFAULT_MAX_SIZE};
    return vlk__os_read_regular_file(file->path, &input, text, NULL);
}

static void digest_listed_file(const void *context, const listed_file *file, tool_output *output)
{
    (void)output;
    const first_pass *pass = context;
    file_facts *facts = &pass->facts[file - pass->list->files];
    vlk_buffer text = {0};
    if (!facts->is_member || !read_silently(file, &text))
        return;
    vlk_check_options options = check_options_for(pass, file);
    vlk_log counts = {0};
    vlk_doc *doc = NULL;
    vlk_check(text.data, text.size, &options, &counts, &doc);
    facts->is_parsed =
        doc && vlk__digest_ids(&facts->digests, facts->ids->seed, vlk_root(doc), facts->schema,
                               &(vlk_validate_options){.ignore = options.ignore}, &counts);
    facts->is_clean = facts->is_parsed && counts.count + counts.warnings == 0;
    vlk_doc_free(doc);
    vlk_buffer_free(&text);
}

static void digest_other_file(const void *context, const listed_file *file, tool_output *output)
{
    const shared_ids *ids = context;
    file_facts *listed = vlk__map_get(&ids->listed, NULL, vlk__text(file->real_path));
    if (is_binary_copy(file))
        return;
    if (listed) {
        listed->is_member = true;
        return;
    }
    file_facts *facts = &ids->rest[file - ids->whole.files];
    facts->schema = schemas_for_file(ids->pass->schemas, file,
                                     ids->project->schemas ? NULL : ids->pass->chosen);
    vlk_buffer text = {0};
    facts->is_member =
        vlk__schema_shares(facts->schema, true) && input_read(file->path, &text, output);
    vlk_doc *doc = facts->is_member ? vlk_read(text.data, text.size, NULL, NULL) : NULL;
    facts->is_parsed = doc && vlk__digest_ids(&facts->digests, ids->seed, vlk_root(doc),
                                              facts->schema, NULL, &(vlk_log){0});
    vlk_doc_free(doc);
    vlk_buffer_free(&text);
}

/* Only a file whose id repeats is read again, as the message gives its line. */
static void index_file(const shared_ids *ids, const listed_file *file, const file_facts *facts)
{
    if (!ids || !ids->index || !facts->is_member)
        return;
    vlk_buffer text = {0};
    vlk__mentions own = {0};
    if (facts->is_parsed &&
        !(vlk__id_digest_faults(&ids->defined, &facts->digests) & VLK_IDS_REPEAT)) {
        must_have(vlk__list_digested_ids(&facts->digests, &own) ? &own : NULL);
        members_put(ids->index, file->path, &own);
    } else if (read_silently(file, &text)) {
        members_add_text(ids->index, file->path, text_of(&text), facts->schema);
    }
    vlk_buffer_free(&own.memory);
    vlk_buffer_free(&text);
}

static void index_listed_file(const void *context, const listed_file *file, tool_output *output)
{
    (void)output;
    const first_pass *pass = context;
    const file_facts *facts = &pass->facts[file - pass->list->files];
    index_file(facts->ids, file, facts);
}

static void index_other_file(const void *context, const listed_file *file, tool_output *output)
{
    (void)output;
    const shared_ids *ids = context;
    index_file(ids, file, &ids->rest[file - ids->whole.files]);
}

/* ---- Which project each file belongs to ----------------------------------------------------- */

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
static shared_ids *shared_ids_of(first_pass *pass, const tool_project *project, tool_output *output)
{
    for (shared_ids *each = pass->projects; each; each = each->next)
        if (each->project == project)
            return each;
    shared_ids *ids = must_have(malloc(sizeof *ids));
    *ids = (shared_ids){.pass = pass,
                        .project = project,
                        .is_all_listed =
                            !project->folder ||
                            (!pass->search->extensions && is_within_only_operand(pass, project)),
                        .seed = vlk__os_seed(),
                        .next = pass->projects};
    ids->are_known = (pass->chosen && ids->is_all_listed) ||
                     schemas_load_project(pass->schemas, project, output);
    return pass->projects = ids;
}

static void assign_project(first_pass *pass, const listed_file *file, file_facts *facts,
                           tool_output *output)
{
    shared_ids *ids = shared_ids_of(pass, file->project, output);
    facts->ids = ids->are_known ? ids : NULL;
    if (!facts->ids || !file->real_path)
        return;
    facts->is_member = (ids->is_all_listed || pass->chosen) && !is_binary_copy(file);
    if (!ids->is_all_listed)
        must_map(&ids->listed, vlk__text(file->real_path))->value.pointer = facts;
}

/* What goes wrong in folders that the user did not ask about is not reported. */
static void digest_rest_of_project(shared_ids *ids, tool_output *output)
{
    tool_output unseen = {0};
    members_find(&ids->whole, ids->project, ids->pass->search, &unseen);
    vlk_buffer_free(&unseen.err.text);
    ids->rest = must_have(calloc(ids->whole.count + 1, sizeof *ids->rest));
    run_on_files(&ids->whole, ids->pass->search->jobs, digest_other_file, ids, output);
}

/* ---- Matching ------------------------------------------------------------------------------- */

static void gather_definitions(const first_pass *pass)
{
    const file_facts *end = pass->facts + pass->list->count;
    for (const file_facts *facts = pass->facts; facts < end; facts++)
        if (facts->ids)
            facts->ids->definitions += facts->digests.definitions;
    for (shared_ids *ids = pass->projects; ids; ids = ids->next) {
        for (size_t i = 0; i < ids->whole.count; i++)
            ids->definitions += ids->rest[i].digests.definitions;
        must_have(vlk__id_digest_set_start(&ids->defined, ids->definitions) ? ids : NULL);
        for (size_t i = 0; i < ids->whole.count; i++)
            vlk__id_digest_set_add(&ids->defined, &ids->rest[i].digests);
    }
    for (const file_facts *facts = pass->facts; facts < end; facts++)
        if (facts->ids)
            vlk__id_digest_set_add(&facts->ids->defined, &facts->digests);
}

static void index_where_needed(const first_pass *pass, tool_output *output)
{
    bool is_needed = false;
    for (file_facts *facts = pass->facts; facts < pass->facts + pass->list->count; facts++) {
        shared_ids *ids = facts->ids;
        if (!ids || (facts->is_parsed && !vlk__id_digest_faults(&ids->defined, &facts->digests)))
            continue;
        if (!ids->index)
            ids->index = must_have(vlk_project_new(NULL));
        facts->index = ids->index;
        is_needed = true;
    }
    if (is_needed)
        run_on_files(pass->list, pass->search->jobs, index_listed_file, pass, output);
    for (const shared_ids *ids = pass->projects; ids; ids = ids->next)
        if (ids->index && ids->rest)
            run_on_files(&ids->whole, pass->search->jobs, index_other_file, ids, output);
}

void first_pass_run(first_pass *pass, tool_output *output)
{
    const file_list *list = pass->list;
    pass->facts = must_have(calloc(list->count + 1, sizeof *pass->facts));
    for (size_t i = 0; i < list->count; i++) {
        file_facts *facts = &pass->facts[i];
        facts->schema = schemas_for_file(pass->schemas, &list->files[i], pass->chosen);
        if (vlk__schema_shares(facts->schema, false))
            assign_project(pass, &list->files[i], facts, output);
    }
    if (!pass->projects)
        return;
    for (shared_ids *ids = pass->projects; ids; ids = ids->next)
        if (ids->are_known && !ids->is_all_listed)
            digest_rest_of_project(ids, output);
    run_on_files(list, pass->search->jobs, digest_listed_file, pass, output);
    gather_definitions(pass);
    index_where_needed(pass, output);
}

static void free_facts(file_facts *facts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        vlk_buffer_free(&facts[i].digests.words);
        vlk_buffer_free(&facts[i].digests.texts);
    }
    free(facts);
}

void first_pass_free(first_pass *pass)
{
    while (pass->projects) {
        shared_ids *ids = pass->projects;
        pass->projects = ids->next;
        vlk_project_free(ids->index);
        vlk_buffer_free(&ids->defined.slots);
        free_facts(ids->rest, ids->whole.count);
        files_free(&ids->whole);
        vlk__map_free(&ids->listed, &default_allocator);
        free(ids);
    }
    free_facts(pass->facts, pass->list->count);
}
