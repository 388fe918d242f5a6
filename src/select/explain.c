/* Says at which step a path stopped selecting anything, and what was probably meant. */
#include "base/message.h"
#include "select/select.h"
#include "unicode/suggest.h"

/* The cost of a hint does not grow with the document. */
enum {
    MOST_NAMES_OFFERED = 4096
};

/* Offers the keys of the reached Values for a key, and the texts of their fields for a filter. */
static void hint_at_selector(const vlk_selection *reached, const vlk__selector *selector,
                             char hint[VLK_HINT_SIZE])
{
    bool is_filter = selector->kind == VLK_SELECTOR_FILTER;
    vlk__suggestion suggestion;
    vlk__suggest_start(&suggestion, is_filter ? selector->wanted : selector->step.key);
    size_t offers = 0;
    bool has_field = false;
    for (size_t i = 0; i < reached->count; i++) {
        vlk_value from = reached->values[i];
        for (size_t k = 0; k < vlk_size(from) && offers < MOST_NAMES_OFFERED; k++, offers++) {
            vlk_value child = vlk_at(from, k);
            if (is_filter)
                child.ref =
                    vlk__filtered_field(selector, child.doc, vlk__resolve(child.doc, child.ref));
            has_field |= child.ref != 0;
            /* A number that is near another is no typo of it. */
            if (is_filter ? vlk_is_quoted(child) : vlk_form_of(from) == VLK_PAIR_ARRAY)
                vlk__suggest_offer(&suggestion, is_filter ? vlk_get_text(child) : vlk_name(child));
        }
    }
    if (is_filter && !has_field && offers > 0 && offers < MOST_NAMES_OFFERED)
        (void)snprintf(hint, VLK_HINT_SIZE, "none has %s", vlk__snippet(selector->field).string);
    else if (suggestion.best.data)
        (void)snprintf(hint, VLK_HINT_SIZE, "did you mean %s?",
                       vlk__snippet(suggestion.best).string);
}

static void explain_selector(const vlk_selection *reached, const vlk__selector *selector,
                             vlk_log *log)
{
    char hint[VLK_HINT_SIZE] = "";
    if (selector->kind == VLK_SELECTOR_FILTER || selector->step.key.data)
        hint_at_selector(reached, selector, hint);
    vlk_report_options how = {.code = VLK_ERROR_MISSING, .rule = "missing-value", .hint = hint};
    vlk_explorer first = vlk_explore_value(reached->values[0], log);
    vlk__snippet_text step = vlk__snippet(selector->spelling);
    if (reached->count == 1)
        vlk_ex_report_as(first, &how, "has nothing at %s", step.string);
    else
        vlk_ex_report_as(first, &how, "has nothing at %s, nor has any other of the %zu selected",
                         step.string, reached->count);
}

size_t vlk__reach_of_path(vlk_value from, vlk_text path)
{
    vlk_selection selection = {0};
    vlk__path_reader reader = vlk__read_path(path);
    const char *step_start = reader.at;
    vlk__select(from, VLK_LITERAL(""), &selection, NULL);
    while (selection.count > 0 && reader.at < reader.end) {
        step_start = reader.at;
        vlk__selector selector = vlk__next_selector(&reader);
        vlk__narrow_selection(&selection, &selector);
    }
    vlk_selection_free(&selection);
    return (size_t)(step_start - path.data);
}

void vlk__explain_empty_selection(vlk_value from, vlk_text path, vlk_log *log)
{
    vlk_selection reached = {0};
    size_t size = vlk__reach_of_path(from, path);
    vlk__path_reader reader = {path.data + size, path.data + path.size, size == 0};
    vlk__selector selector = vlk__next_selector(&reader);
    if (vlk__select(from, (vlk_text){path.data, size}, &reached, NULL) && reached.count > 0)
        explain_selector(&reached, &selector, log);
    else
        vlk_ex_report(vlk_explore_value(from, log), "has nothing at %s", vlk__snippet(path).string);
    vlk_selection_free(&reached);
}
