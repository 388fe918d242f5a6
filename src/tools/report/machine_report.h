/* Findings as programs read them: JSON, GitHub's workflow commands, and SARIF 2.1.0. */
#ifndef VLK_TOOLS_REPORT_MACHINE_REPORT_H
#define VLK_TOOLS_REPORT_MACHINE_REPORT_H

#include "tools/cli/output.h"

/* As choices, so from 1. */
typedef enum report_format {
    REPORT_TEXT = 1,
    REPORT_JSON,
    REPORT_GITHUB,
    REPORT_SARIF
} report_format;
extern const char *const report_format_names[];

/* For any format but text. In JSON and SARIF this is one entry, which `machine_report_join` takes;
 * a workflow command stands by itself. */
void machine_report_finding(tool_printer *printer, report_format format,
                            const vlk_finding *finding);

/* Prints the one JSON or SARIF document, from the entries of each file, and frees those. */
void machine_report_join(tool_output *output, report_format format, tool_printer *entries,
                         size_t count);

#endif
