/* The pass that vlkcheck makes first where schemas share ids. It checks the listed files in
 * silence, so that only those with a finding are read again, and indexes a project if ids are at
 * fault. */
#ifndef VLK_TOOLS_CHECK_FIRST_PASS_H
#define VLK_TOOLS_CHECK_FIRST_PASS_H

#include "project/id_digests.h"
#include "tools/project/members.h"
#include "tools/project/schemas.h"

/* What is known of a file before its turn. */
typedef struct file_facts {
    const vlk_schema *schema; /* or NULL */
    struct shared_ids *ids;   /* of its project; NULL unless its schema shares them */
    const vlk_project *index; /* of those; NULL unless they may give the file a finding */
    vlk__id_digests digests;
    bool is_member; /* its ids are the project's, and the index knows it by its path */
    bool is_parsed;
    bool is_clean; /* but for what the index may find */
} file_facts;

/* Set all but the last two. */
typedef struct first_pass {
    const file_list *list;
    const search_settings *search;
    schema_set *schemas;
    const vlk_schema *chosen; /* by --schema */
    vlk_style dialect;        /* by --dialect */
    const char *only_operand; /* NULL if there are several */
    file_facts *facts;        /* for each listed file */
    struct shared_ids *projects;
} first_pass;

void first_pass_run(first_pass *pass, tool_output *output);
void first_pass_free(first_pass *pass);

vlk_check_options check_options_for(const first_pass *pass, const listed_file *file);

#endif
