/* The Explorer. The commonest cases of its busiest functions are answered in valkor/inline.h. */
#include "explore/errors.h"
#include "tree/typed.h"

#undef vlk_ex_form
#undef vlk_ex_quoted
#undef vlk_ex_size
#undef vlk_ex_at
#undef vlk_ex_name
#undef vlk_ex_text
#undef vlk_ex_double
#undef vlk_ex_value

VLK_INLINE vlk_explorer moved_to(const vlk_explorer *from, uint64_t ref)
{
    vlk_explorer explorer = *from;
    explorer.ref = ref;
    return explorer;
}

static vlk_explorer current(const vlk_explorer *explorer)
{
    return moved_to(explorer, vlk__resolve(explorer->doc, explorer->ref));
}

vlk_explorer vlk_explore(const vlk_doc *doc, vlk_log *log)
{
    return vlk_explore_value(vlk_root(doc), log);
}

vlk_explorer vlk_explore_value(vlk_value value, vlk_log *log)
{
    return (vlk_explorer){value.doc, log, value.ref};
}

vlk_value vlk_ex_value(vlk_explorer explorer)
{
    return vlk__handle(explorer.doc, explorer.ref);
}

bool vlk_ex_valid(vlk_explorer explorer)
{
    return vlk__resolve(explorer.doc, explorer.ref) != 0;
}

/* ---- Steps ---- */

static VLK_NOINLINE uint64_t explore_step(const vlk_explorer *from, const vlk__step *step,
                                          bool required)
{
    vlk_explorer at = current(from);
    if (!at.ref)
        return 0;
    uint64_t found = vlk__take_step(at.doc, at.ref, *step);
    if (found)
        return found;
    vlk__kind kind = vlk__kind_of(at.doc, at.ref);
    bool by_index = step->kind == VLK_STEP_INDEX;
    if (vlk__is_scalar(kind) || (kind == VLK_KIND_VALUES && !by_index))
        vlk__ex_form_error(at, by_index ? "a container" : "a PairArray");
    else if (required)
        vlk__ex_step_error(at, *step);
    return 0;
}

static uint64_t explore_index(const vlk_explorer *from, size_t index, bool required)
{
    uint64_t found = vlk_at(vlk__handle(from->doc, from->ref), index).ref;
    return found
               ? found
               : explore_step(from, &(vlk__step){.kind = VLK_STEP_INDEX, .index = index}, required);
}

static uint64_t explore_key(const vlk_explorer *from, const char *key, bool required)
{
    if (!key) {
        vlk__ex_argument_error(current(from), "key", VLK_LITERAL("NULL"));
        return 0;
    }
    vlk_text text = vlk__text(key);
    if ((vlk_inline_head(from->doc, from->ref) & (VLK_HEAD_PROMOTED | VLK_HEAD_KIND)) ==
        VLK_KIND_PAIRS) {
        uint32_t found = vlk__parsed_find(from->doc, (uint32_t)from->ref, text);
        if (found || !required)
            return found;
    }
    return explore_step(from, &(vlk__step){.kind = VLK_STEP_KEY, .key = text}, required);
}

static vlk_explorer explore_path(vlk_explorer at, const char *path, bool required)
{
    if (!path || !vlk__is_path(vlk__text(path))) {
        vlk__ex_argument_error(current(&at), "path", vlk__text(path));
        return moved_to(&at, 0);
    }
    vlk__path_reader reader = vlk__read_path(vlk__text(path));
    for (vlk__step step; at.ref && (step = vlk__next_step(&reader)).kind != VLK_STEP_END;)
        at.ref = explore_step(&at, &step, required);
    return at;
}

vlk_explorer vlk_ex_at(vlk_explorer container, size_t index)
{
    return moved_to(&container, explore_index(&container, index, true));
}

vlk_explorer vlk_ex_try_at(vlk_explorer container, size_t index)
{
    return moved_to(&container, explore_index(&container, index, false));
}

vlk_explorer vlk_ex_key(vlk_explorer pairs, const char *key)
{
    return moved_to(&pairs, explore_key(&pairs, key, true));
}

vlk_explorer vlk_ex_try(vlk_explorer pairs, const char *key)
{
    return moved_to(&pairs, explore_key(&pairs, key, false));
}

vlk_explorer vlk_ex_path(vlk_explorer from, const char *path)
{
    return explore_path(from, path, true);
}

vlk_explorer vlk_ex_try_path(vlk_explorer from, const char *path)
{
    return explore_path(from, path, false);
}

/* ---- Questions ---- */

vlk_form vlk_ex_form(vlk_explorer explorer)
{
    return vlk_form_of(vlk__handle(explorer.doc, explorer.ref));
}

vlk_text vlk_ex_name(vlk_explorer explorer)
{
    return vlk_name(vlk__handle(explorer.doc, explorer.ref));
}

bool vlk_ex_quoted(vlk_explorer explorer)
{
    return vlk_is_quoted(vlk__handle(explorer.doc, explorer.ref));
}

bool vlk_ex_null(vlk_explorer explorer)
{
    return vlk_is_null(vlk__handle(explorer.doc, explorer.ref));
}

/* ---- Readers ---- */

size_t vlk_ex_size(vlk_explorer container)
{
    vlk_explorer at = current(&container);
    if (at.ref && !vlk__is_scalar(vlk__kind_of(at.doc, at.ref)))
        return vlk__count(at.doc, at.ref);
    if (at.ref)
        vlk__ex_form_error(at, "a container");
    return 0;
}

static vlk_text explore_text(const vlk_explorer *explorer, const char *fallback)
{
    vlk_explorer at = current(explorer);
    if (at.ref && vlk__is_scalar(vlk__kind_of(at.doc, at.ref))) {
        vlk_text text = vlk__text_of(at.doc, at.ref);
        if (!vlk__text_failed(at.doc, at.ref, text))
            return text;
        vlk__ex_memory_error(at);
    } else if (at.ref) {
        vlk__ex_form_error(at, "a TrueValue");
    }
    return (vlk_text){fallback, 0};
}

vlk_text vlk_ex_text(vlk_explorer explorer)
{
    return explore_text(&explorer, "");
}

const char *vlk_ex_string(vlk_explorer explorer, const char *fallback)
{
    return explore_text(&explorer, fallback).data;
}

static VLK_NOINLINE bool explore_typed(const vlk_explorer *explorer, vlk_type type, void *out)
{
    vlk_explorer at = current(explorer);
    vlk_code code = at.ref ? vlk__read_value(at.doc, at.ref, type, out) : VLK_ERROR_MISSING;
    if (code != VLK_OK && at.ref)
        vlk__ex_type_error(at, type, code);
    return code == VLK_OK;
}

static bool takes_output(const vlk_explorer *explorer, vlk_type type, const void *out, size_t count)
{
    if (vlk__type_size(type) && (out || count == 0))
        return true;
    vlk__ex_argument_error(current(explorer), "type or output", VLK_LITERAL(""));
    return false;
}

bool vlk_ex_get(vlk_explorer explorer, vlk_type type, void *out)
{
    return takes_output(&explorer, type, out, 1) && explore_typed(&explorer, type, out);
}

bool vlk_ex_bool(vlk_explorer explorer, bool fallback)
{
    explore_typed(&explorer, VLK_BOOL, &fallback);
    return fallback;
}

int64_t vlk_ex_int(vlk_explorer explorer, int64_t fallback)
{
    explore_typed(&explorer, VLK_INT64, &fallback);
    return fallback;
}

uint64_t vlk_ex_uint(vlk_explorer explorer, uint64_t fallback)
{
    explore_typed(&explorer, VLK_UINT64, &fallback);
    return fallback;
}

float vlk_ex_float(vlk_explorer explorer, float fallback)
{
    explore_typed(&explorer, VLK_FLOAT, &fallback);
    return fallback;
}

double vlk_ex_double(vlk_explorer explorer, double fallback)
{
    explore_typed(&explorer, VLK_DOUBLE, &fallback);
    return fallback;
}

bool vlk_ex_array(vlk_explorer array, vlk_type type, void *out, size_t count)
{
    if (vlk__read_decimals(array.doc, array.ref, type, out, count))
        return true;
    vlk_explorer at = current(&array);
    if (!at.ref || !takes_output(&at, type, out, count))
        return false;
    uint64_t culprit = 0;
    vlk_code code = vlk__read_array(at.doc, at.ref, type, out, count, &culprit);
    if (code == VLK_OK)
        return true;
    if (culprit != at.ref)
        vlk__ex_type_error(moved_to(&at, culprit), type, code);
    else if (code == VLK_ERROR_FORM)
        vlk__ex_form_error(at, "a ValueArray");
    else
        vlk__ex_count_error(at, count);
    return false;
}
