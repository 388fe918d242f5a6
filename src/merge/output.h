/* Putting the merged text together from parts of both sides, so that it is valid whichever parts
 * meet. After a failure, every further step does nothing. */
#ifndef VLK_MERGE_OUTPUT_H
#define VLK_MERGE_OUTPUT_H

#include "merge/moves.h"

/* What a line starts with: some of the text's own whitespace, and perhaps one more level. */
typedef struct vlk__indentation {
    vlk_text base;
    bool is_deeper;
} vlk__indentation;

typedef struct vlk__merge_output {
    vlk_buffer *text;
    size_t max_size;
    vlk_code failure;
    bool crlf;
    unsigned marker_size;
    size_t body_start;           /* after a byte order mark */
    vlk_text step[VLK_VERSIONS]; /* each version's one level of indentation */

    vlk__indentation margin; /* for a line that has to be broken */
    /* Lines of another version that start with its old margin are given the new one instead. */
    vlk_text old_margin[VLK_VERSIONS];
    vlk__indentation new_margin;

    bool must_end_line; /* after a `//` comment or a marker */
    size_t marker_end;  /* of the last one */
    bool owes_comma;
    bool broke_line; /* set by every line break between tokens, for the caller to clear */
} vlk__merge_output;

/* Our text is copied as it stands. Any other takes our line endings and indentation. */
void vlk__emit_tokens(vlk__merge_output *out, int version, vlk_text tokens);
/* Whitespace, comments and a comma, which is kept only if one is owed. */
void vlk__emit_stretch(vlk__merge_output *out, int version, vlk_text stretch);
void vlk__emit_owed_comma(vlk__merge_output *out);
/* Starts a line at the margin, unless nothing has been written. */
void vlk__emit_line(vlk__merge_output *out, bool after_blank_line);
/* Removes the last byte written, and returns it. */
char vlk__emit_take_back(vlk__merge_output *out);

/* Ends the line, and leaves the next one empty. */
void vlk__emit_blank_line(vlk__merge_output *out);
/* Changes the margin of the lines that were written since `start`. */
void vlk__emit_again(vlk__merge_output *out, vlk__scratch *scratch, size_t start,
                     vlk_text old_margin, vlk__indentation new_margin);

/* Puts the conflict marker that goes before a version, or after the last for VLK_VERSIONS, on a
 * line of its own. Returns its offset. */
size_t vlk__emit_marker(vlk__merge_output *out, int version);
void vlk__emit_end(vlk__merge_output *out);

#endif
