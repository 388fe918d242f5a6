/* What both a flag and the project file can set. */
#ifndef VLK_TOOLS_PROJECT_SETTINGS_H
#define VLK_TOOLS_PROJECT_SETTINGS_H

#include "tools/cli/flags.h"

enum {
    MOST_INDENT = 16,
    MOST_WIDTH = 100000
};

/* In the order of vlk_style and vlk_eol, as choices. */
extern const char *const style_names[];
extern const char *const eol_names[];

/* Extensions are kept as --ext takes them, with commas between. A leading dot is optional. */
#define DEFAULT_EXTENSIONS "vlk,lyr"
bool extension_is_valid(vlk_text extension);
bool extensions_match(const char *extensions, const char *file_name);

/* For a name that --ignore or :Ignore: cannot take. */
#define IGNORE_ADVICE                                                                              \
    "a report shows it in brackets after the warning; errors cannot be switched off"

/* The flags of every tool that searches folders, for its table. */
#define EXT_FLAG "ext", 0, "LIST", "extensions to search folders for (default: vlk,lyr)"
#define JOBS_FLAG "jobs", 'j', "N", "threads to use (default: one for each core)"
#define FORCE_EXCLUDE_FLAG "force-exclude", 0, NULL, "skip even named files that .valkor excludes"

typedef struct search_settings {
    const char *extensions;     /* NULL leaves them to the project file */
    unsigned jobs;              /* 0 for every core */
    bool binary_too;            /* .vlkb files are found too, unless `extensions` is set */
    bool force_exclude;         /* :Exclude: holds for files that are named, too */
    const char *const *ignored; /* warnings that are off in every project; ends with NULL */
} search_settings;

/* `ext` and `jobs` are the places of those flags in the table. */
bool search_settings_read(search_settings *settings, const tool_arguments *parsed, size_t ext,
                          size_t jobs);

#endif
