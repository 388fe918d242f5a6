/* Finds the Value that the PATH on a command line names. */
#include "tools/commands/lookup.h"

#include "base/message.h"
#include "tools/cli/flags.h"
#include "tools/report/text_report.h"
#include "tree/path.h"

bool lookup_check_path(const char *path, tool_output *output)
{
    return vlk__is_path(vlk__text(path)) ||
           flags_refuse(output, "'%s' is not a path, such as Container.Strings[4]",
                        vlk__snippet(vlk__text(path)).string);
}

vlk_value lookup_path(const vlk_doc *doc, const char *path, tool_output *output)
{
    report_target reporter = {.printer = &output->err};
    vlk_log log = report_log(&reporter);
    vlk_value found = vlk_ex_value(vlk_ex_path(vlk_explore(doc, &log), path));
    if (!vlk_valid(found))
        output_raise(output, STATUS_FAULT);
    return found;
}
