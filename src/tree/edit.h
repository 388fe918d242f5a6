/* What every edit shares: its checks, and remembering that it failed. */
#ifndef VLK_TREE_EDIT_H
#define VLK_TREE_EDIT_H

#include "tree/change.h"

/* These remember the failure of an edit to `value`, unless one is remembered, and return false. */
VLK_COLD bool vlk__edit_failed(vlk_value value, vlk_code code, const char *format, ...)
    VLK_PRINTF(3, 4);
VLK_COLD bool vlk__edit_lacks_memory(vlk_value value);
VLK_COLD bool vlk__edit_breaks_style(vlk_value value, const char *unsupported);

/* Brings a handle up to date, or fails. */
VLK_INLINE bool vlk__edit_begin(vlk_value *value)
{
    value->ref = vlk__resolve(value->doc, value->ref);
    if (VLK_UNLIKELY(vlk__in_image(value->ref)) && value->doc->image.is_borrowed)
        return vlk__edit_failed(
            *value, VLK_ERROR_ARGUMENT,
            "a document that was opened in place cannot be edited; use vlk_read");
    if (!value->ref)
        vlk__edit_failed(*value, VLK_ERROR_ARGUMENT, "an edit was given an invalid handle");
    return value->ref != 0;
}

/* The same, and fails unless the Value has no form or that of `kind`. */
VLK_INLINE bool vlk__edit_begin_as(vlk_value *value, vlk__kind kind)
{
    if (!vlk__edit_begin(value))
        return false;
    vlk__kind current = vlk__kind_of(value->doc, value->ref);
    return current == VLK_KIND_FORMLESS || vlk__form(current) == vlk__form(kind) ||
           vlk__edit_failed(*value, VLK_ERROR_FORM, "is %s, and cannot be used as %s until reset",
                            vlk__kind_name(current), vlk__kind_name(kind));
}

/* Fails unless `text`, which messages call `what`, is UTF-8 of a size that a file can hold. */
bool vlk__edit_takes_text(vlk_value value, vlk_text text, const char *what);

/* Adds a formless Value, with no checks: duplicate keys are let through. The container has no form
 * or the one that `key`, whose data may be NULL, implies. Returns 0 when memory runs out. */
uint32_t vlk__add_child(vlk_doc *doc, uint64_t container, size_t index, vlk_text key);

/* As vlk_copy, but each TrueValue keeps its quotes, whatever the style of `to`. */
bool vlk__copy_with_quotes(vlk_value to, vlk_value from);

#endif
