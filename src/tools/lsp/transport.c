/* Reads and writes the protocol's frames. */
#include "tools/lsp/transport.h"

#include "base/memory.h"
#include "base/text.h"
#include "token/tokenizer.h"

#include <ctype.h>

enum {
    LONGEST_HEADER_LINE = 1024
};

#define LENGTH_FIELD "content-length:"

/* Gives the line in lower case, without blanks or its ending. */
static frame_status read_header_line(FILE *stream, char line[LONGEST_HEADER_LINE])
{
    size_t size = 0;
    for (size_t taken = 0; taken < LONGEST_HEADER_LINE; taken++) {
        int byte = getc(stream);
        if (byte == EOF)
            return taken == 0 ? FRAME_END : FRAME_BROKEN;
        if (byte == '\n') {
            line[size] = '\0';
            return FRAME_READ;
        }
        if (!isspace(byte))
            line[size++] = (char)tolower(byte);
    }
    return FRAME_BROKEN;
}

static bool read_length(const char *digits, uint64_t *length)
{
    size_t count = strlen(digits);
    if (count == 0 || count > 18 || strspn(digits, "0123456789") != count)
        return false;
    for (*length = 0; *digits; digits++)
        *length = *length * 10 + (uint64_t)(*digits - '0');
    return true;
}

static frame_status read_header(FILE *stream, uint64_t *length)
{
    char line[LONGEST_HEADER_LINE] = "";
    bool has_length = false;
    frame_status status = read_header_line(stream, line);
    if (status == FRAME_END)
        return FRAME_END;
    for (; status == FRAME_READ && line[0]; status = read_header_line(stream, line))
        if (vlk__text_starts(vlk__text(line), LENGTH_FIELD))
            has_length = read_length(line + strlen(LENGTH_FIELD), length);
    return status == FRAME_READ && has_length ? FRAME_READ : FRAME_BROKEN;
}

frame_status frame_read(FILE *stream, vlk_buffer *body)
{
    uint64_t left = 0;
    frame_status status = read_header(stream, &left);
    if (status != FRAME_READ)
        return status;
    bool kept = left <= (uint64_t)LARGEST_MESSAGE_MIB << 20;
    body->size = 0;
    while (left > 0) {
        char block[16384];
        size_t size = left < sizeof block ? (size_t)left : sizeof block;
        if (fread(block, 1, size, stream) != size)
            return FRAME_BROKEN;
        kept = kept && vlk__buffer_append(body, block, size);
        left -= size;
    }
    return kept ? FRAME_READ : FRAME_TOO_LARGE;
}

bool frame_write(FILE *stream, const vlk_buffer *body)
{
    return fprintf(stream, "Content-Length: %zu\r\n\r\n", body->size) > 0 &&
           fwrite(body->data, 1, body->size, stream) == body->size && fflush(stream) == 0;
}

void replace_lone_surrogates(vlk_buffer *json)
{
    static const char escaped[] = {'\\', 'u', 'F', 'F', 'F', 'D'};
    static const char encoded[] = {'\xEF', '\xBF', '\xBD'};
    for (size_t i = 0; i < json->size;) {
        char *at = json->data + i;
        size_t size = 1;
        if (*at == '\\') {
            vlk__character character = vlk__read_character(at, json->data + json->size, '"');
            if (character.error == VLK_LEX_LONE_SURROGATE)
                memcpy(at, escaped, sizeof escaped);
            size = character.taken;
        } else if (*at == '\xED' && json->size - i >= sizeof encoded && (at[1] & 0xE0) == 0xA0 &&
                   vlk__is_continuation(at[2])) {
            memcpy(at, encoded, sizeof encoded);
        }
        i += size;
    }
}
