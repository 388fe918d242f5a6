/* Putting the merged text together from pieces of both sides, so that it is valid whichever pieces
 * meet. After a failure, every further step does nothing. */
#ifndef VLK_MERGE_SPLICER_H
#define VLK_MERGE_SPLICER_H

#include "merge/plan.h"

/* What a line starts with: some of the text's own whitespace, and perhaps one more level. */
typedef struct vlk__indentation {
    vlk_text base;
    bool is_deeper;
} vlk__indentation;

typedef struct vlk__splicer {
    vlk_buffer *out;
    size_t max_size;
    vlk_code failure;
    bool crlf;
    unsigned marker_size;
    size_t body_start; /* after a byte order mark */
    vlk_text step[2];  /* each side's one level of indentation */

    vlk__indentation margin; /* for a line that has to be broken */
    /* Their lines that start with the first are written with the second instead. */
    vlk_text their_margin;
    vlk__indentation new_margin;

    bool must_end_line; /* after a `//` comment or a marker */
    size_t marker_end;  /* of the last one */
    bool owes_comma;
    bool broke_line; /* set by every line break between tokens, for the caller to clear */
} vlk__splicer;

/* Our text is copied as it stands. Theirs takes our line endings and indentation. */
void vlk__splice_tokens(vlk__splicer *s, int side, vlk_text tokens);
/* Whitespace, comments and a comma, which is kept only if one is owed. */
void vlk__splice_stretch(vlk__splicer *s, int side, vlk_text stretch);
void vlk__splice_owed_comma(vlk__splicer *s);
/* Starts a line at the margin, unless nothing has been written. */
void vlk__splice_line(vlk__splicer *s, bool after_blank_line);
/* Removes the last byte written, and returns it. */
char vlk__splice_take_back(vlk__splicer *s);

typedef enum vlk__marker {
    VLK_MARKER_OURS,
    VLK_MARKER_THEIRS,
    VLK_MARKER_END
} vlk__marker;

/* Puts a conflict marker on a line of its own, and returns its offset. */
size_t vlk__splice_marker(vlk__splicer *s, vlk__marker marker);
void vlk__splice_end(vlk__splicer *s);

#endif
