/* The subcommands of vlk, each in a file NAME.c. */
#ifndef VLK_TOOLS_COMMANDS_COMMANDS_H
#define VLK_TOOLS_COMMANDS_COMMANDS_H

#include "tools/cli/flags.h"

/* argv[0] is the subcommand's name. The exit code is the status left in `output`. */
typedef void subcommand_main(int argc, char **argv, tool_output *output);

subcommand_main run_convert;
subcommand_main run_get;
subcommand_main run_set;
subcommand_main run_add;
subcommand_main run_rm;
subcommand_main run_update;
subcommand_main run_rename;
subcommand_main run_init;
subcommand_main run_diff;
subcommand_main run_patch;
subcommand_main run_merge;
subcommand_main run_infer;

#endif
