/* Paths: reading them, writing them, and naming a Value in a message. */
#ifndef VLK_TREE_PATH_H
#define VLK_TREE_PATH_H

#include "tree/node.h"

typedef enum vlk__step_kind {
    VLK_STEP_END,
    VLK_STEP_KEY,
    VLK_STEP_ESCAPED_KEY, /* `key` still has its escapes */
    VLK_STEP_INDEX,
    VLK_STEP_INVALID
} vlk__step_kind;

typedef struct vlk__step {
    vlk__step_kind kind;
    vlk_text key;
    size_t index;
} vlk__step;

typedef struct vlk__path_reader {
    const char *at, *end;
    bool at_start;
} vlk__path_reader;

vlk__path_reader vlk__read_path(vlk_text path);
vlk__step vlk__next_step(vlk__path_reader *reader);
bool vlk__is_path(vlk_text path);

/* Whether a step names this key. */
bool vlk__step_names(vlk__step step, vlk_text key);
/* Returns 0 where there is nothing. */
uint64_t vlk__take_step(const vlk_doc *doc, uint64_t ref, vlk__step step);

enum {
    VLK_PATH_ROOM = 640
};

/* A finding with the file, position and path of a Value, which may be invalid. The path goes into
 * `room`, without its start if it is too long. */
vlk_finding vlk__finding_at(vlk_value value, bool at_key, char room[VLK_PATH_ROOM]);

/* Fills `error`, unless it is NULL, and returns false. */
bool vlk__fail_at(vlk_error *error, vlk_value value, vlk_code code, const char *reason);

#endif
