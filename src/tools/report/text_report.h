/* Findings and errors as people read them: the message, the source line, a caret and a hint. */
#ifndef VLK_TOOLS_REPORT_TEXT_REPORT_H
#define VLK_TOOLS_REPORT_TEXT_REPORT_H

#include "tools/cli/output.h"

/* `source` is the text that the finding's position is in. */
void report_finding(tool_printer *printer, const vlk_finding *finding, vlk_text source);

/* A log that prints its findings. The reporter must outlive it. */
typedef struct report_target {
    tool_printer *printer;
    vlk_text source;
} report_target;
vlk_log report_log(report_target *reporter);

/* The rest print to standard error and raise the status. */

/* An error from reading or writing the file `name`, whose text, if there is any, is `source`. */
void report_error(tool_output *output, const vlk_error *error, const char *name, vlk_text source);
/* The same for a source that is not Valkor text, and so is not given to the checker. */
void report_plain_error(tool_output *output, const vlk_error *error, vlk_text source);
/* Something that keeps the tool from working on `name`. */
void report_trouble(tool_output *output, const char *name, const char *format, ...)
    VLK_PRINTF(3, 4);

/* Whether an error is a fault in the file, or trouble in getting at it. */
tool_status status_of(vlk_code code);

#endif
