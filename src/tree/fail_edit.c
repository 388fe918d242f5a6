/* vlk_fail_edit: letting a program's own failure to edit stop the save. */
#include "base/message.h"
#include "tree/edit.h"

bool vlk_fail_edit(vlk_value value, const char *reason)
{
    char escaped[VLK_REASON_SIZE];
    vlk__escape(escaped, sizeof escaped, vlk__text(reason ? reason : "could not be edited"), false);
    value.ref = vlk__resolve(value.doc, value.ref);
    return vlk__edit_failed(value, VLK_ERROR_CONTENT, "%s", escaped);
}
