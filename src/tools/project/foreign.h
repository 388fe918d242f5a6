/* Telling files that are not Valkor from those that are. Reports end up in public build logs, and a
 * link or a project file can name any file on the machine, so only Valkor is ever quoted. */
#ifndef VLK_TOOLS_PROJECT_FOREIGN_H
#define VLK_TOOLS_PROJECT_FOREIGN_H

#include <valkor/valkor.h>

#define NOT_VALKOR "this is not a Valkor file, so none of it is shown"

/* Whether the text starts as Valkor does or the file, once links are followed, is named as Valkor.
 * `extensions` are further ones, as --ext takes them, or NULL. What is piped in may be quoted. */
bool may_be_quoted(const char *path, vlk_text text, const char *extensions);
/* The same for a file that is read as JSON, which may also start or be named as JSON. */
bool json_may_be_quoted(const char *path, vlk_text text);

/* If the file may not be quoted and does not read as Valkor, fills in the one finding that stands
 * for all of its errors, and returns true. */
bool foreign_file_finding(const char *path, vlk_text text, const char *extensions,
                          vlk_finding *finding);

/* What to do about a text that does not read as Valkor if it is JSON, or else NULL. */
const char *json_hint(vlk_text text);

#endif
