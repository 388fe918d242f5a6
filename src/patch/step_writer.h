/* Building a patch step by step. The patch remembers a lack of memory, as for any edit. */
#ifndef VLK_PATCH_STEP_WRITER_H
#define VLK_PATCH_STEP_WRITER_H

#include "patch/format.h"

typedef struct vlk__step_writer {
    vlk_doc *patch; /* NULL if memory ran out at the start; the caller frees it */
    vlk_value steps;
    vlk_value step;
    vlk_style target_style; /* of the document that it is for */
} vlk__step_writer;

vlk__step_writer vlk__start_patch(const vlk_allocator *allocator, vlk_style target_style);

/* `label` is where the path starts, or 0. */
void vlk__start_step(vlk__step_writer *out, size_t label, vlk__patch_key action, vlk_text path);
void vlk__write_step_text(vlk__step_writer *out, vlk__patch_key key, vlk_text text);
void vlk__write_step_label(vlk__step_writer *out, vlk__patch_key key, size_t label);
void vlk__write_step_flag(vlk__step_writer *out, vlk__patch_key key);

/* These two see to it that the target's style changes and refuses nothing that the step brings. */
void vlk__write_step_value(vlk__step_writer *out, vlk__patch_key key, vlk_value value);
void vlk__allow_key_in_step(vlk__step_writer *out, vlk_text key);

#endif
