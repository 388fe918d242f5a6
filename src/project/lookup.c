/* Answers questions from a project's index, and validates a file against it. */
#include "base/text.h"
#include "project/index.h"
#include "schema/log.h"

static vlk__symbol_kind *symbol_kind_named(const vlk_project *project, vlk_text name)
{
    return vlk__map_get(&project->kinds_by_name, NULL, name);
}

static const vlk__id_symbol *symbol_named(const vlk_project *project, vlk_text kind, vlk_text id)
{
    return vlk__map_get(&project->symbols, symbol_kind_named(project, kind), id);
}

size_t vlk_project_find(const vlk_project *project, const char *kind, vlk_text id,
                        vlk_project_visit *visit, void *context)
{
    const vlk__id_symbol *symbol =
        project && id.data ? symbol_named(project, vlk__text(kind), id) : NULL;
    size_t count = 0;
    for (size_t role = 0; symbol && role <= (visit ? VLK_USE_REFERENCE : VLK_USE_DEFINITION);
         role++) {
        for (const vlk__symbol_use *use = symbol->uses[role]; use; use = use->next) {
            count += role == VLK_USE_DEFINITION;
            if (visit)
                visit(context, use->file->name, role == VLK_USE_DEFINITION, use->line);
        }
    }
    return count;
}

size_t vlk__project_complete(vlk_project *project, vlk_text kind_name, vlk_text prefix, size_t most,
                             vlk__id_symbol *const **first)
{
    vlk__symbol_kind *kind = symbol_kind_named(project, kind_name);
    if (!kind || kind->defined.size == 0)
        return 0;
    size_t start = vlk__seek_symbol(kind, prefix);
    size_t count = 0;
    vlk__id_symbol **symbols = vlk__defined_symbols(kind, &count);
    size_t end = start;
    while (end < count && end - start < most && symbols[end]->size >= prefix.size &&
           memcmp(symbols[end]->id, prefix.data, prefix.size) == 0)
        end++;
    *first = symbols + start;
    return end - start;
}

/* ---- Suggestions ---------------------------------------------------------------------------- */

typedef struct near_id_search {
    const vlk_project *project;
    const vlk__symbol_kind *kind;
    vlk_text wanted;
    vlk__suggestion *nearest;
} near_id_search;

/* Offers the wanted id with `removed` bytes at `place` replaced, if the project has that. */
static void offer_edited_id(const near_id_search *search, size_t place, size_t removed,
                            vlk_text added)
{
    char edited[VLK_SUGGEST_LONGEST + 1];
    vlk_text wanted = search->wanted;
    if (place + removed > wanted.size)
        return;
    char *end = vlk__copy_text(vlk__copy_text(edited, (vlk_text){wanted.data, place}), added);
    end = vlk__copy_text(end,
                         (vlk_text){wanted.data + place + removed, wanted.size - place - removed});
    const vlk__id_symbol *symbol =
        vlk__map_get(&search->project->symbols, search->kind, vlk__text_between(edited, end));
    if (symbol && symbol->uses[VLK_USE_DEFINITION])
        vlk__suggest_offer(search->nearest, vlk__symbol_id(symbol));
}

/* Looks up each text that is one slip away: a byte too many, too few, wrong, or swapped. */
static void offer_ids_one_edit_away(const near_id_search *search)
{
    vlk_text wanted = search->wanted;
    for (size_t place = 0; place + 1 < wanted.size; place++)
        offer_edited_id(search, place, 2,
                        (vlk_text){(char[]){wanted.data[place + 1], wanted.data[place]}, 2});
    for (size_t place = 0; place < wanted.size; place++)
        offer_edited_id(search, place, 1, VLK_LITERAL(""));
    for (unsigned byte = 0; byte < VLK_COUNT_OF(search->kind->has_byte); byte++) {
        char added = (char)byte;
        for (size_t place = 0; search->kind->has_byte[byte] && place <= wanted.size; place++) {
            offer_edited_id(search, place, 0, (vlk_text){&added, 1});
            offer_edited_id(search, place, 1, (vlk_text){&added, 1});
        }
    }
}

bool vlk__project_suggest(const vlk_project *project, vlk_text kind_name, vlk_text id,
                          vlk__suggestion *nearest)
{
    const vlk__symbol_kind *kind = symbol_kind_named(project, kind_name);
    size_t count = 0;
    vlk__id_symbol **symbols = kind ? vlk__defined_symbols(kind, &count) : NULL;
    for (size_t i = 0; count <= VLK_SCHEMA_MOST_SUGGESTED && i < count; i++)
        vlk__suggest_offer(nearest, vlk__symbol_id(symbols[i]));
    if (count > VLK_SCHEMA_MOST_SUGGESTED && id.size <= VLK_SUGGEST_LONGEST)
        offer_ids_one_edit_away(&(near_id_search){project, kind, id, nearest});
    return count > 0;
}

/* ---- Validating ----------------------------------------------------------------------------- */

typedef struct project_validation {
    const vlk_project *project;
    const vlk__indexed_file *own; /* or NULL */
} project_validation;

static const vlk__symbol_use *use_in_other_file(const project_validation *validation,
                                                const vlk__id_symbol *symbol, vlk__use_role role)
{
    const vlk__symbol_use *use = symbol ? symbol->uses[role] : NULL;
    while (use && use->file == validation->own)
        use = use->next;
    return use;
}

static vlk__foreign_id find_foreign_id(void *context, vlk_text kind, vlk_text id)
{
    const project_validation *validation = context;
    const vlk__id_symbol *symbol = symbol_named(validation->project, kind, id);
    const vlk__symbol_use *use = use_in_other_file(validation, symbol, VLK_USE_DEFINITION);
    if (use)
        return (vlk__foreign_id){use->file->name, use->line, false};
    return (vlk__foreign_id){.is_possible =
                                 use_in_other_file(validation, symbol, VLK_USE_POSSIBLE) != NULL};
}

static bool suggest_foreign_id(void *context, vlk_text kind, vlk_text id, vlk__suggestion *nearest)
{
    const project_validation *validation = context;
    return vlk__project_suggest(validation->project, kind, id, nearest);
}

bool vlk_project_validate(const vlk_project *project, const char *file, vlk_value root,
                          const vlk_schema *schema, const vlk_validate_options *options,
                          vlk_log *log)
{
    if (!project) {
        vlk__schema_log_argument(log, "project");
        return false;
    }
    project_validation validation = {
        project, file ? vlk__map_get(&project->files, NULL, vlk__text(file)) : NULL};
    vlk__validate_hooks hooks = {.context = &validation,
                                 .find = find_foreign_id,
                                 .suggest = suggest_foreign_id,
                                 .is_copy = !file};
    return vlk__validate(root, schema, NULL, options, &hooks, log) == VLK_OK;
}
