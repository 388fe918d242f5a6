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

/* One file's entries in a JSON or SARIF report, which is printed once all files are checked. */
typedef struct report_entries {
    tool_printer lines;    /* one for each entry */
    vlk_buffer severities; /* a byte for each entry */
} report_entries;

void machine_report_add(report_entries *entries, report_format format, const vlk_finding *finding);
/* Prints the one JSON or SARIF document, from the entries of each file, and frees those. */
void machine_report_join(tool_output *output, report_format format, report_entries *entries,
                         size_t count);

/* A finding for GitHub, which needs no document around it. */
void print_workflow_command(tool_printer *printer, const vlk_finding *finding);

#endif
