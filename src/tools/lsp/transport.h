/* The protocol's framing: a header with a Content-Length, an empty line, and a body. */
#ifndef VLK_TOOLS_LSP_TRANSPORT_H
#define VLK_TOOLS_LSP_TRANSPORT_H

#include <valkor/valkor.h>

enum {
    LARGEST_MESSAGE_MIB = 64
};

typedef enum frame_status {
    FRAME_READ,
    FRAME_TOO_LARGE, /* it was skipped, and the next one can be read */
    FRAME_END,
    FRAME_BROKEN /* there is no telling where the next one starts */
} frame_status;

frame_status frame_read(FILE *stream, vlk_buffer *body);
bool frame_write(FILE *stream, const vlk_buffer *body);

/* An editor's text can hold half of a surrogate pair, which no UTF-8 file can. This turns each into
 * U+FFFD, as the editor does when it saves. Both are as long in every unit, so positions hold. */
void replace_lone_surrogates(vlk_buffer *json);

#endif
