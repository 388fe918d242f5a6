/* Logging the failures that are about no Value. */
#ifndef VLK_SCHEMA_LOG_H
#define VLK_SCHEMA_LOG_H

#include <valkor/valkor.h>

/* The FILE in messages about a Value, or NULL. */
const char *vlk__schema_file_of(vlk_value value);

/* An error's message without its file and position. */
const char *vlk__reason_of(const vlk_error *error);

/* For an error without a position. Running out of memory has a rule of its own. */
void vlk__schema_log_error(vlk_log *log, const vlk_error *error, const char *rule,
                           const char *file);
void vlk__schema_log_memory(vlk_log *log, const char *file);
void vlk__schema_log_argument(vlk_log *log, const char *what);

#endif
