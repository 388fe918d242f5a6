#include "tools/project/project.h"

#include "base/message.h"
#include "base/text.h"
#include "os/path.h"
#include "tools/cli/glob.h"
#include "tools/cli/path.h"
#include "tools/cli/system.h"
#include "tools/project/input.h"
#include "tools/project/settings.h"
#include "tools/report/text_report.h"

#include <stdlib.h>

#define PROJECT_FILE ".valkor"

enum {
    PROJECT_VERSION = 1
};

/* ---- Kinds of setting ----------------------------------------------------------------------- */

/* Returns the key's place among `keys`, from 1, or reports it and returns 0. */
static unsigned read_key(vlk_explorer pair, const char *const *keys)
{
    vlk_text key = vlk_ex_name(pair);
    unsigned which = choice_of(key, keys);
    if (which)
        return which;
    char known[VLK_HINT_SIZE / 2];
    char hint[VLK_HINT_SIZE];
    const char *nearest = nearest_choice(key, keys);
    list_choices(known, sizeof known, keys);
    if (nearest)
        (void)snprintf(hint, sizeof hint, "did you mean :%s:?", nearest);
    else
        (void)snprintf(hint, sizeof hint, "a key here is one of %s", known);
    vlk_ex_report_as(pair, &(vlk_report_options){.hint = hint, .at_key = true}, "is not a setting");
    return 0;
}

static bool expect_form(vlk_explorer value, vlk_form form, const char *example)
{
    vlk_form found = vlk_ex_form(value);
    if (found == form || found == VLK_NO_FORM)
        return true;
    char hint[VLK_HINT_SIZE];
    (void)snprintf(hint, sizeof hint, "write it like %s", example);
    vlk_ex_report_as(value, &(vlk_report_options){.hint = hint}, "is not a %s",
                     form == VLK_PAIR_ARRAY ? "PairArray" : "ValueArray");
    return false;
}

/* Reports a Value that is not text. */
static bool read_text(vlk_explorer value, vlk_text *text)
{
    *text = vlk_ex_text(value);
    return vlk_ex_form(value) == VLK_TRUE_VALUE;
}

static unsigned read_choice(vlk_explorer value, const char *const *choices)
{
    vlk_text word;
    if (!read_text(value, &word))
        return 0;
    unsigned choice = choice_of(word, choices);
    if (choice)
        return choice;
    char known[VLK_HINT_SIZE];
    char hint[VLK_HINT_SIZE] = "";
    const char *nearest = nearest_choice(word, choices);
    list_choices(known, sizeof known, choices);
    if (nearest)
        (void)snprintf(hint, sizeof hint, "did you mean \"%s\"?", nearest);
    vlk_ex_report_as(value, &(vlk_report_options){.hint = hint}, "is \"%s\", but must be %s",
                     vlk__snippet(word).string, known);
    return 0;
}

static unsigned read_number(vlk_explorer value, unsigned least, unsigned most)
{
    int64_t number = vlk_ex_int(value, least);
    if (number >= (int64_t)least && number <= (int64_t)most)
        return (unsigned)number;
    vlk_ex_report(value, "is %s, but must be from %u to %u",
                  vlk__snippet(vlk_ex_text(value)).string, least, most);
    return least;
}

/* ---- The settings --------------------------------------------------------------------------- */

static void read_layout(vlk_write_options *layout, vlk_explorer pairs)
{
    static const char *const keys[] = {"Style", "Eol", "Indent", "Width", NULL};
    enum {
        STYLE = 1,
        EOL,
        INDENT,
        WIDTH
    };
    if (!expect_form(pairs, VLK_PAIR_ARRAY, "{:Indent: 4}"))
        return;
    for (size_t i = 0; i < vlk_ex_size(pairs); i++) {
        vlk_explorer value = vlk_ex_at(pairs, i);
        switch (read_key(value, keys)) {
        case STYLE:
            layout->style = (vlk_style)read_choice(value, style_names);
            break;
        case EOL:
            layout->eol = (vlk_eol)read_choice(value, eol_names);
            break;
        case INDENT:
            layout->indent = read_number(value, 1, MOST_INDENT);
            break;
        case WIDTH:
            layout->width = read_number(value, 0, MOST_WIDTH);
            break;
        default:
            break;
        }
    }
}

static void read_extensions(vlk_buffer *extensions, vlk_explorer list)
{
    if (!expect_form(list, VLK_VALUE_ARRAY, "[\"vlk\", \"lyr\"]"))
        return;
    if (vlk_ex_size(list) == 0)
        vlk_ex_report(list, "is empty, so no file would be found");
    for (size_t i = 0; i < vlk_ex_size(list); i++) {
        vlk_explorer value = vlk_ex_at(list, i);
        vlk_text extension;
        if (read_text(value, &extension) && !extension_is_valid(extension))
            vlk_ex_report_as(value, &(vlk_report_options){.hint = "write one, such as \"vlk\""},
                             "is not an extension");
        must_append(extensions, ",", i > 0);
        must_append(extensions, extension.data, extension.size);
    }
}

static void read_patterns(vlk_buffer *patterns, vlk_explorer list)
{
    if (!expect_form(list, VLK_VALUE_ARRAY, "[\"build\", \"*.old.vlk\"]"))
        return;
    for (size_t i = 0; i < vlk_ex_size(list); i++) {
        vlk_explorer value = vlk_ex_at(list, i);
        vlk_text pattern;
        const char *advice = read_text(value, &pattern) ? glob_advice(pattern) : NULL;
        if (advice)
            vlk_ex_report_as(value, &(vlk_report_options){.hint = advice}, "is not a pattern");
        must_append(patterns, pattern.data, pattern.size + 1);
    }
}

static void read_ids(string_list *ids, vlk_explorer list)
{
    if (!expect_form(list, VLK_VALUE_ARRAY, "[\"iid\"]"))
        return;
    for (size_t i = 0; i < vlk_ex_size(list); i++) {
        vlk_text key;
        if (read_text(vlk_ex_at(list, i), &key))
            string_list_add(ids, key);
    }
}

static char *path_from_here(const char *real_path);

static void read_schemas(tool_project *project, vlk_explorer pairs)
{
    if (!expect_form(pairs, VLK_PAIR_ARRAY, "{:levels/*.vlk: \"level.schema.vlk\"}"))
        return;
    schema_rule **end = &project->schemas;
    while (*end)
        end = &(*end)->next;
    for (size_t i = 0; i < vlk_ex_size(pairs); i++, end = &(*end)->next) {
        vlk_explorer value = vlk_ex_at(pairs, i);
        const char *advice = glob_advice(vlk_ex_name(value));
        if (advice)
            vlk_ex_report_as(value, &(vlk_report_options){.hint = advice, .at_key = true},
                             "is not a pattern");
        *end = must_have(malloc(sizeof **end));
        **end = (schema_rule){.pattern = path_copy(vlk_ex_name(value).data)};
        vlk_text given;
        if (!read_text(value, &given) || vlk_ex_null(value))
            continue;
        char *path = path_join(vlk__is_absolute_path(given) ? "" : project->folder, given.data);
        (*end)->path = path_from_here(path);
        free(path);
    }
}

/* The keys of a later version are not mistakes, so this comes before they are looked at. */
static bool check_version(vlk_explorer version)
{
    int64_t number = vlk_ex_int(version, PROJECT_VERSION);
    if (number == PROJECT_VERSION)
        return true;
    vlk_report_options how = {.hint = number > PROJECT_VERSION ? "install a newer Valkor" : ""};
    vlk_ex_report_as(version, &how, "is %s, but this %s reads version %d",
                     vlk__snippet(vlk_ex_text(version)).string, tool_name(), PROJECT_VERSION);
    return false;
}

static void read_settings(tool_project *project, vlk_explorer root)
{
    static const char *const keys[] = {"Version", "Layout",  "Extensions", "Exclude", "Dialect",
                                       "Strict",  "Schemas", "Ids",        NULL};
    enum {
        VERSION = 1,
        LAYOUT,
        EXTENSIONS,
        EXCLUDE,
        DIALECT,
        STRICTNESS,
        SCHEMAS,
        IDS
    };
    if (!expect_form(root, VLK_PAIR_ARRAY, "{:Version: 1}") ||
        !check_version(vlk_ex_try(root, "Version")))
        return;
    for (size_t i = 0; i < vlk_ex_size(root); i++) {
        vlk_explorer value = vlk_ex_at(root, i);
        switch (read_key(value, keys)) {
        case LAYOUT:
            read_layout(&project->layout, value);
            break;
        case EXTENSIONS:
            read_extensions(&project->extensions, value);
            break;
        case EXCLUDE:
            read_patterns(&project->excludes, value);
            break;
        case DIALECT:
            project->dialect = (vlk_style)read_choice(value, style_names);
            break;
        case SCHEMAS:
            read_schemas(project, value);
            break;
        case IDS:
            read_ids(&project->ids, value);
            break;
        case STRICTNESS:
            project->strict = vlk_ex_bool(value, false);
            break;
        default:
            break;
        }
    }
}

/* ---- Finding the file ----------------------------------------------------------------------- */

/* Messages name a project file by its way from the current folder, as they do other files. */
static char *path_from_here(const char *real_path)
{
    vlk_buffer path = {0};
    char *folder = system_real_path(".");
    while (folder) {
        char *inside = path_join(folder, "");
        bool holds_it = strncmp(real_path, inside, strlen(inside)) == 0;
        free(inside);
        if (holds_it)
            break;
        char *parent = path_parent(folder);
        free(folder);
        folder = parent;
        must_append(&path, "../", 3);
    }
    char *result = folder ? path_join(text_of(&path).data, path_below(real_path, folder))
                          : path_copy(real_path);
    free(folder);
    vlk_buffer_free(&path);
    return result;
}

static bool load(tool_project *project, const char *real_path, tool_output *output)
{
    char *path = path_from_here(real_path);
    vlk_buffer text = {0};
    bool loaded = input_read(path, &text, output);
    if (loaded) {
        report_target to = {&output->err, text_of(&text)};
        vlk_log log = report_log(&to);
        vlk_doc *doc = NULL;
        vlk_check(to.source.data, text.size, &(vlk_check_options){.read.name = path}, &log, &doc);
        if (doc)
            read_settings(project, vlk_explore(doc, &log));
        loaded = doc && log.count == 0;
        vlk_doc_free(doc);
    }
    vlk_buffer_free(&text);
    free(path);
    return loaded;
}

static tool_project *project_in(project_set *set, const char *real_folder, tool_output *output)
{
    char *path = path_join(real_folder, PROJECT_FILE);
    tool_project *found = NULL;
    if (system_kind_of(path) == SYSTEM_FILE) {
        found = must_have(malloc(sizeof *found));
        *found = (tool_project){.folder = path_copy(real_folder), .next = set->loaded};
        set->loaded = found;
        found->broken = !load(found, path, output);
        if (found->broken)
            output_raise(output, STATUS_TROUBLE);
    }
    free(path);
    return found;
}

static tool_project *nearest_project(project_set *set, const char *real_folder, tool_output *output)
{
    if (!real_folder)
        return &set->defaults;
    tool_project *found = path_map_get(&set->by_folder, real_folder);
    if (found)
        return found;
    found = project_in(set, real_folder, output);
    if (!found) {
        char *parent = path_parent(real_folder);
        found = nearest_project(set, parent, output);
        free(parent);
    }
    path_map_set(&set->by_folder, real_folder, found);
    return found;
}

const tool_project *project_for_folder(project_set *set, const char *real_folder,
                                       tool_output *output)
{
    return nearest_project(set, real_folder, output);
}

const tool_project *project_for_current_folder(project_set *set, tool_output *output)
{
    char *here = system_real_path(".");
    const tool_project *found = nearest_project(set, here, output);
    free(here);
    return found;
}

const tool_project *project_for_file(project_set *set, const char *path, tool_output *output)
{
    char *existing = path_copy(path);
    system_use_slashes(existing);
    char *real_path = system_kind_of(existing) == SYSTEM_FILE ? system_real_path(existing) : NULL;
    char *folder = real_path ? path_parent(real_path) : NULL;
    for (char *slash; !folder && (slash = strrchr(existing, '/')) != NULL; *slash = '\0') {
        slash[1] = '\0';
        folder = system_real_path(existing);
    }
    const tool_project *found =
        folder ? nearest_project(set, folder, output) : project_for_current_folder(set, output);
    free(folder);
    free(real_path);
    free(existing);
    return found;
}

void project_set_free(project_set *set)
{
    while (set->loaded) {
        tool_project *each = set->loaded;
        set->loaded = each->next;
        free(each->folder);
        vlk_buffer_free(&each->extensions);
        vlk_buffer_free(&each->excludes);
        string_list_free(&each->ids);
        while (each->schemas) {
            schema_rule *rule = each->schemas;
            each->schemas = rule->next;
            free(rule->pattern);
            free(rule->path);
            free(rule);
        }
        free(each);
    }
    path_map_free(&set->by_folder);
}

bool project_excludes(const tool_project *project, const char *real_path, bool is_folder)
{
    const vlk_buffer *patterns = &project->excludes;
    for (size_t at = 0; at < patterns->size; at += strlen(patterns->data + at) + 1)
        if (glob_matches(patterns->data + at, path_below(real_path, project->folder), is_folder))
            return true;
    return false;
}

static bool matches_file_or_folder(const char *pattern, const char *path)
{
    char *part = path_copy(path);
    bool matches = glob_matches(pattern, part, false);
    for (char *slash = strrchr(part, '/'); slash && !matches; slash = strrchr(part, '/')) {
        *slash = '\0';
        matches = glob_matches(pattern, part, true);
    }
    free(part);
    return matches;
}

const char *project_schema_for(const tool_project *project, const char *real_path)
{
    for (const schema_rule *rule = project->schemas; rule; rule = rule->next)
        if (matches_file_or_folder(rule->pattern, path_below(real_path, project->folder)))
            return rule->path;
    return NULL;
}
