/* Reads the settings in a project file, and reports its mistakes. */
#include "tools/project/project_file.h"

#include "base/message.h"
#include "base/text.h"
#include "check/ignore.h"
#include "os/path.h"
#include "tools/cli/glob.h"
#include "tools/cli/path.h"
#include "tools/project/settings.h"

#include <stdlib.h>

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
    vlk_ex_report_as(value, &(vlk_report_options){.hint = hint}, "is not %s",
                     form == VLK_PAIR_ARRAY ? "an object" : "a list");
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
    static const char *const keys[] = {"Style", "Eol", "Indent", "Width", "Pack", NULL};
    enum {
        STYLE = 1,
        EOL,
        INDENT,
        WIDTH,
        PACK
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
        case PACK:
            layout->pack = vlk_ex_bool(value, false);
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

static void read_patterns(string_list *patterns, vlk_explorer list)
{
    if (!expect_form(list, VLK_VALUE_ARRAY, "[\"build\", \"*.old.vlk\"]"))
        return;
    for (size_t i = 0; i < vlk_ex_size(list); i++) {
        vlk_explorer value = vlk_ex_at(list, i);
        vlk_text pattern;
        const char *advice = read_text(value, &pattern) ? glob_advice(pattern) : NULL;
        if (advice)
            vlk_ex_report_as(value, &(vlk_report_options){.hint = advice}, "is not a pattern");
        string_list_add(patterns, pattern);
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

static void read_ignored(string_list *ignored, vlk_explorer list)
{
    if (!expect_form(list, VLK_VALUE_ARRAY, "[\"look-alike-key\"]"))
        return;
    for (size_t i = 0; i < vlk_ex_size(list); i++) {
        vlk_explorer value = vlk_ex_at(list, i);
        vlk_text rule;
        if (read_text(value, &rule) && !vlk__is_warning_rule(rule.data))
            vlk_ex_report_as(value, &(vlk_report_options){.hint = IGNORE_ADVICE},
                             "is \"%s\", which is not the name of a warning",
                             vlk__snippet(rule).string);
        string_list_add(ignored, rule);
    }
}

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
        **end = (schema_rule){.pattern = vlk_ex_name(value).data, .source = vlk_ex_value(value)};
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

void project_file_read(tool_project *project, vlk_explorer root)
{
    static const char *const keys[] = {"Version", "Layout",  "Extensions", "Exclude", "Dialect",
                                       "Strict",  "Schemas", "Ids",        "Ignore",  NULL};
    enum {
        VERSION = 1,
        LAYOUT,
        EXTENSIONS,
        EXCLUDE,
        DIALECT,
        STRICTNESS,
        SCHEMAS,
        IDS,
        IGNORED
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
        case IGNORED:
            read_ignored(&project->ignored, value);
            break;
        case STRICTNESS:
            project->strict = vlk_ex_bool(value, false);
            break;
        default:
            break;
        }
    }
}
