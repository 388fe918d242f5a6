/* Reads the outer object and the steps of a patch. It is strict, since a key that is passed over
 * would be a change that silently does not happen. */
#include "patch/format.h"

#include "base/message.h"
#include "unicode/suggest.h"

#include <stdarg.h>
#include <valkor/patch.h>

#define PATCH_BIT(name) (1U << VLK_PATCH_##name)

enum {
    PATCH_ACTION_COUNT = VLK_PATCH_FIND + 1
};

static const char *const patch_key_names[VLK_PATCH_KEY_COUNT] = {
    "Set",  "Add",    "Remove", "Rename", "Move", "Find", "To",        "Value", "As",
    "Into", "Before", "After",  "In",     "Was",  "All",  "Duplicate", "Style"};

static const struct {
    vlk__patch_key required;
    unsigned optional;
    const char *example;
} patch_actions[PATCH_ACTION_COUNT] = {
    [VLK_PATCH_SET] = {VLK_PATCH_TO, PATCH_BIT(WAS) | PATCH_BIT(ALL) | PATCH_BIT(STYLE),
                       "write {:Set: \"Player.Speed\" :To: 5}"},
    [VLK_PATCH_ADD] = {VLK_PATCH_VALUE,
                       PATCH_BIT(BEFORE) | PATCH_BIT(AFTER) | PATCH_BIT(ALL) |
                           PATCH_BIT(DUPLICATE) | PATCH_BIT(STYLE),
                       "write {:Add: \"Player.Speed\" :Value: 5} or {:Add: \"Tags[+]\" :Value: 5}"},
    [VLK_PATCH_REMOVE] = {VLK_PATCH_REMOVE, PATCH_BIT(WAS) | PATCH_BIT(ALL),
                          "write {:Remove: \"Items[Id=club]\"}"},
    [VLK_PATCH_RENAME] = {VLK_PATCH_TO,
                          PATCH_BIT(WAS) | PATCH_BIT(ALL) | PATCH_BIT(DUPLICATE) | PATCH_BIT(STYLE),
                          "write {:Rename: \"Player.Pace\" :To: \"Speed\"}"},
    [VLK_PATCH_MOVE] = {VLK_PATCH_MOVE,
                        PATCH_BIT(WAS) | PATCH_BIT(INTO) | PATCH_BIT(AS) | PATCH_BIT(BEFORE) |
                            PATCH_BIT(AFTER),
                        "write {:Move: \"Items[Id=axe]\" :Into: \"Stock\" :Before: \"[Id=bow]\"}"},
    [VLK_PATCH_FIND] = {VLK_PATCH_AS, PATCH_BIT(WAS),
                        "write {:Find: \"Items[Id=axe]\" :As: \"axe\"}"},
};

static const vlk_value no_subject = {NULL, 0};

const char *vlk__patch_key_name(vlk__patch_key key)
{
    return patch_key_names[key];
}

bool vlk__fail_in_patch(vlk_error *error, vlk_code code, vlk_value in_patch, vlk_value subject,
                        const char *hint, const char *format, ...)
{
    char reason[VLK_REASON_SIZE];
    char path[VLK_PATH_ROOM];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    vlk_finding finding = vlk__finding_at(subject, false, path);
    finding.code = code;
    finding.file = in_patch.doc->name;
    finding.position = vlk_locate_key(in_patch);
    finding.reason = reason;
    finding.hint = hint;
    return vlk__fail_with(error, &finding);
}

static bool refuse_patch_part(vlk_error *error, vlk_value part, const char *hint,
                              const char *format)
{
    return vlk__fail_in_patch(error, VLK_ERROR_CONTENT, part, no_subject, hint, ":%s: %s",
                              vlk__snippet(vlk_name(part)).string, format);
}

/* Puts each Pair of an object at the index of its key among `names`. */
static bool sort_patch_pairs(vlk_value object, const char *const *names, size_t count,
                             vlk_value *pairs, vlk_error *error)
{
    for (size_t i = 0; i < vlk_size(object); i++) {
        vlk_value pair = vlk_at(object, i);
        size_t which = 0;
        while (which < count && !vlk__text_is(vlk_name(pair), names[which]))
            which++;
        if (which < count && pairs[which].ref)
            return refuse_patch_part(error, pair, "each step has braces of its own",
                                     "is given twice");
        if (which < count) {
            pairs[which] = pair;
            continue;
        }
        char hint[VLK_HINT_SIZE] = "";
        vlk__suggestion suggestion;
        vlk__suggest_start(&suggestion, vlk_name(pair));
        for (size_t k = 0; k < count; k++)
            vlk__suggest_offer(&suggestion, vlk__text(names[k]));
        if (suggestion.best.data)
            (void)snprintf(hint, sizeof hint, "did you mean :%s:?", suggestion.best.data);
        return refuse_patch_part(error, pair, hint, "has no meaning in this part of a patch");
    }
    return true;
}

bool vlk__read_patch_steps(const vlk_doc *patch, vlk_value *steps, vlk_error *error)
{
    static const char *const names[] = {"Patch", "Steps", "About"};
    static const char outline[] = "a patch is {:Patch: 1 :Steps: [...]}";
    vlk_value root = vlk_root(patch);
    vlk_value stated = vlk_find(root, "Patch");
    uint64_t version = 0;
    if (!stated.ref)
        return vlk__fail_in_patch(error, VLK_ERROR_CONTENT, root, no_subject, outline,
                                  "this is not a patch, as it has no :Patch: with a version");
    if (vlk_get(stated, VLK_UINT64, &version) != VLK_OK || version == 0)
        return refuse_patch_part(error, stated, outline, "is not the number of a version");
    if (version > VLK_PATCH_VERSION)
        return vlk__fail_in_patch(error, VLK_ERROR_VERSION, stated, no_subject, "update Valkor",
                                  "this patch is of version %s, and only %d is known here",
                                  vlk__snippet(vlk_get_text(stated)).string, VLK_PATCH_VERSION);
    vlk_value pairs[VLK_COUNT_OF(names)] = {{0}};
    if (!sort_patch_pairs(root, names, VLK_COUNT_OF(names), pairs, error))
        return false;
    *steps = pairs[1];
    vlk_form form = vlk_form_of(*steps);
    return (steps->ref && (form == VLK_VALUE_ARRAY || form == VLK_NO_FORM)) ||
           vlk__fail_in_patch(error, VLK_ERROR_CONTENT, steps->ref ? *steps : root, no_subject,
                              outline, "the patch has no list of :Steps:");
}

/* ---- One step ---- */

static bool find_patch_action(vlk_value object, vlk__patch_step *step, vlk_error *error)
{
    for (size_t i = 0; i < PATCH_ACTION_COUNT; i++) {
        if (step->at[i].ref && step->path.ref)
            return refuse_patch_part(error, step->at[i], "each step has braces of its own",
                                     "is a second action in one step");
        if (step->at[i].ref) {
            step->action = (vlk__patch_key)i;
            step->path = step->at[i];
        }
    }
    return step->path.ref ||
           vlk__fail_in_patch(error, VLK_ERROR_CONTENT, object, no_subject,
                              patch_actions[VLK_PATCH_SET].example,
                              "a step is an object with :Set:, :Add:, :Remove:, :Rename:, :Move: "
                              "or :Find:");
}

static bool check_step_key(vlk__patch_step *step, vlk__patch_key key, vlk_error *error)
{
    vlk_value given = step->at[key];
    const char *example = patch_actions[step->action].example;
    vlk__patch_key required = patch_actions[step->action].required;
    unsigned allowed = patch_actions[step->action].optional | PATCH_BIT(IN);
    if (key != step->action && key != required && !(allowed >> key & 1))
        return refuse_patch_part(error, given, example, "does not go with this action");
    if (key == VLK_PATCH_ALL || key == VLK_PATCH_DUPLICATE) {
        bool *flag = key == VLK_PATCH_ALL ? &step->selects_all : &step->allows_duplicate;
        return vlk_get(given, VLK_BOOL, flag) == VLK_OK ||
               refuse_patch_part(error, given, NULL, "is neither true nor false");
    }
    if (key == VLK_PATCH_STYLE)
        return vlk__text_is(vlk_get_text(given), "standard") ||
               refuse_patch_part(error, given, NULL, "can only be \"standard\"");
    bool takes_any = key == VLK_PATCH_VALUE || key == VLK_PATCH_WAS ||
                     (key == VLK_PATCH_TO && step->action == VLK_PATCH_SET);
    return takes_any || (vlk_form_of(given) == VLK_TRUE_VALUE && !vlk_is_null(given)) ||
           refuse_patch_part(error, given, example, "is not text");
}

/* Gives the last selector of a path, and how many it has. */
static bool check_patch_path(vlk_value path, bool may_add, vlk__patch_selector *last, size_t *count,
                             vlk_error *error)
{
    if (vlk_get_text(path).size == 0)
        return refuse_patch_part(error, path, "the whole document is \"{}\"", "is an empty path");
    vlk__path_reader reader = vlk__read_path(vlk_get_text(path));
    for (*count = 0; reader.at < reader.end; ++*count) {
        *last = vlk__next_patch_selector(&reader);
        if (last->plain.kind == VLK_SELECTOR_INVALID)
            return vlk__fail_in_patch(error, VLK_ERROR_CONTENT, path, no_subject,
                                      "a path is like Items[Id=sword].Tags[0]",
                                      "the path cannot be read from '%s' on",
                                      vlk__snippet(last->plain.spelling).string);
        if (last->is_new_element && (!may_add || reader.at < reader.end))
            return refuse_patch_part(error, path, NULL, "has [+], which only ends what is added");
    }
    return true;
}

static bool check_step_paths(const vlk__patch_step *step, vlk_error *error)
{
    const char *example = patch_actions[step->action].example;
    bool adds = step->action == VLK_PATCH_ADD;
    vlk__patch_selector last = {0};
    size_t count = 0;
    if (!check_patch_path(step->path, adds, &last, &count, error))
        return false;
    if (adds && !last.is_new_element && !vlk__is_key_selector(&last.plain) &&
        last.plain.kind != VLK_SELECTOR_FILTER)
        return refuse_patch_part(error, step->path, example, "must end in a key, an id or [+]");
    if (count == 0 && step->action != VLK_PATCH_SET && step->action != VLK_PATCH_FIND)
        return refuse_patch_part(error, step->path, example, "needs the path of an item");
    vlk_value into = step->at[VLK_PATCH_INTO];
    if (into.ref && !check_patch_path(into, false, &last, &count, error))
        return false;
    return !step->anchor.ref ||
           (check_patch_path(step->anchor, false, &last, &count, error) &&
            ((count == 1 && last.plain.kind != VLK_SELECTOR_ALL) ||
             refuse_patch_part(error, step->anchor, "write \"Speed\" or \"[Id=sword]\"",
                               "must name one neighbour, without the path of its container")));
}

bool vlk__read_patch_step(vlk_value object, vlk__patch_step *step, vlk_error *error)
{
    *step = (vlk__patch_step){0};
    if ((vlk_form_of(object) == VLK_PAIR_ARRAY &&
         !sort_patch_pairs(object, patch_key_names, VLK_PATCH_KEY_COUNT, step->at, error)) ||
        !find_patch_action(object, step, error))
        return false;
    for (size_t key = 0; key < VLK_PATCH_KEY_COUNT; key++)
        if (step->at[key].ref && !check_step_key(step, (vlk__patch_key)key, error))
            return false;
    vlk__patch_key required = patch_actions[step->action].required;
    if (!step->at[required].ref)
        return vlk__fail_in_patch(error, VLK_ERROR_CONTENT, step->path, no_subject,
                                  patch_actions[step->action].example,
                                  "the step has no :%s:", patch_key_names[required]);
    vlk_value after = step->at[VLK_PATCH_AFTER];
    if (after.ref && step->at[VLK_PATCH_BEFORE].ref)
        return refuse_patch_part(error, after, NULL, "does not go with :Before:");
    step->anchor = after.ref ? after : step->at[VLK_PATCH_BEFORE];
    return check_step_paths(step, error);
}
