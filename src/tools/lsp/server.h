/* The language server, which runs as a subcommand of vlk. */
#ifndef VLK_TOOLS_LSP_SERVER_H
#define VLK_TOOLS_LSP_SERVER_H

#include "tools/cli/flags.h"

void run_lsp(int argc, char **argv, tool_output *output);

#endif
