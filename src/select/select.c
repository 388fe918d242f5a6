/* vlk_select: follows a path one step at a time, from all the Values that it has reached so far. */
#include "select/select.h"

#include "base/memory.h"
#include "base/message.h"

static vlk_value *selected_values(const vlk_selection *selection)
{
    return (vlk_value *)(void *)selection->memory.data;
}

static bool select_children(vlk_buffer *out, vlk_value from, const vlk__selector *selector)
{
    if (selector->kind == VLK_SELECTOR_STEP) {
        vlk_value child = {from.doc, vlk__take_step(from.doc, from.ref, selector->step)};
        return !child.ref || vlk__buffer_append(out, &child, sizeof child);
    }
    bool is_scalar = vlk__is_scalar(vlk__kind_of(from.doc, from.ref));
    size_t count = is_scalar ? 0 : vlk__count(from.doc, from.ref);
    for (size_t i = 0; i < count; i++) {
        vlk_value child = {from.doc, vlk__child(from.doc, from.ref, i)};
        if ((selector->kind == VLK_SELECTOR_ALL ||
             vlk__filter_accepts(selector, child.doc, child.ref)) &&
            !vlk__buffer_append(out, &child, sizeof child))
            return false;
    }
    return true;
}

/* The new Values are gathered after the old ones, and then take their place. */
bool vlk__narrow_selection(vlk_selection *selection, const vlk__selector *selector)
{
    vlk_buffer *memory = &selection->memory;
    size_t old_size = memory->size;
    bool has_memory = true;
    for (size_t i = 0; i < selection->count && has_memory; i++) {
        vlk_value from = selected_values(selection)[i];
        from.ref = vlk__resolve(from.doc, from.ref);
        has_memory = !from.ref || select_children(memory, from, selector);
    }
    memory->size = has_memory ? memory->size - old_size : 0;
    if (memory->size > 0)
        memmove(memory->data, memory->data + old_size, memory->size);
    selection->values = selected_values(selection);
    selection->count = memory->size / sizeof(vlk_value);
    return has_memory;
}

bool vlk__select(vlk_value from, vlk_text path, vlk_selection *out, vlk_error *error)
{
    out->count = out->memory.size = 0;
    if (!vlk__check_selecting_path(path, error))
        return false;
    if (!vlk_valid(from))
        return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "a path starts at an invalid handle");
    if (!out->memory.data)
        out->memory.allocator = from.doc->allocator;
    bool has_memory = vlk__buffer_append(&out->memory, &from, sizeof from);
    out->values = selected_values(out);
    out->count = has_memory;
    vlk__path_reader reader = vlk__read_path(path);
    for (vlk__selector selector;
         out->count > 0 && (selector = vlk__next_selector(&reader)).kind != VLK_SELECTOR_END;)
        has_memory = vlk__narrow_selection(out, &selector);
    return has_memory || vlk__fail_memory(error, from.doc->name);
}

bool vlk_select(vlk_value from, const char *path, vlk_selection *out, vlk_error *error)
{
    if (out && path)
        return vlk__select(from, vlk__text(path), out, error);
    if (out)
        out->count = 0;
    return vlk__fail(error, VLK_ERROR_ARGUMENT, NULL, "the path or the selection is NULL");
}

void vlk_selection_free(vlk_selection *selection)
{
    if (!selection)
        return;
    vlk_buffer_free(&selection->memory);
    *selection = (vlk_selection){0};
}
