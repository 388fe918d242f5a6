/* The version of a file, and its migrations. */
#ifndef VLK_BIND_VERSION_H
#define VLK_BIND_VERSION_H

#include "bind/context.h"

/* Brings the document to the binder's version. Logs and returns false if that fails. */
bool vlk__migrate(vlk__bind_context *context, const vlk__type_info *type, vlk_doc *doc);
void vlk__set_version(const vlk_binder_options *options, vlk_value root, uint32_t version);

#endif
