/* The pass that vlkcheck makes first where schemas share ids. It indexes each project, and checks
 * the listed files in silence on the way, so that only those with a finding are read again. */
#ifndef VLK_TOOLS_CHECK_FIRST_PASS_H
#define VLK_TOOLS_CHECK_FIRST_PASS_H

#include "tools/project/members.h"
#include "tools/project/schemas.h"

/* What is known of a listed file before its turn. */
typedef struct file_facts {
    const vlk_schema *schema; /* or NULL */
    vlk_project *index;       /* of its project; NULL unless its schema shares ids */
    bool is_member;           /* it is in that index, under its path */
    bool is_clean_alone;      /* only the other files can give it a finding */
    vlk_buffer references;    /* packed, if it is clean */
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
    struct project_index *indexes;
} first_pass;

void first_pass_run(first_pass *pass, tool_output *output);
void first_pass_free(first_pass *pass);

vlk_check_options check_options_for(const first_pass *pass, const listed_file *file);

#endif
