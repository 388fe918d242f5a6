/* Logs the failures that are about no Value: memory, arguments and unreadable files. */
#include "schema/log.h"

#include "base/message.h"
#include "tree/path.h"

const char *vlk__schema_file_of(vlk_value value)
{
    char path[VLK_PATH_ROOM];
    return vlk__finding_at((vlk_value){value.doc, 0}, false, path).file;
}

const char *vlk__reason_of(const vlk_error *error)
{
    static const char label[] = "error: ";
    const char *found = strstr(error->message, label);
    return found ? found + strlen(label) : error->message;
}

void vlk__schema_log_error(vlk_log *log, const vlk_error *error, const char *rule, const char *file)
{
    vlk__log(log, &(vlk_finding){.code = error->code,
                                 .rule = error->code == VLK_ERROR_MEMORY ? "out-of-memory" : rule,
                                 .file = file,
                                 .reason = vlk__reason_of(error)});
}

void vlk__schema_log_memory(vlk_log *log, const char *file)
{
    vlk__log(log, &(vlk_finding){.code = VLK_ERROR_MEMORY,
                                 .rule = "out-of-memory",
                                 .file = file,
                                 .reason = "out of memory, so the check is incomplete"});
}

void vlk__schema_log_argument(vlk_log *log, const char *what)
{
    char reason[64];
    (void)snprintf(reason, sizeof reason, "the program gave an invalid %s", what);
    vlk__log(log,
             &(vlk_finding){.code = VLK_ERROR_ARGUMENT, .rule = "bad-argument", .reason = reason});
}
