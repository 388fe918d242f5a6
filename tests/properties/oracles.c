/* What the oracles share: failing with the evidence, and splitting their input. */
#include "properties/oracles.h"

#include "base/memory.h"

enum {
    EXHIBITS = 8,
    EXHIBIT_ROOM = 4096
};

static struct {
    const char *name;
    size_t size;
    char data[EXHIBIT_ROOM];
} exhibits[EXHIBITS];

void exhibit(const char *name, vlk_text text)
{
    size_t i = 0;
    while (i + 1 < EXHIBITS && exhibits[i].name && strcmp(exhibits[i].name, name) != 0)
        i++;
    exhibits[i].name = name;
    exhibits[i].size = text.size < EXHIBIT_ROOM ? text.size : EXHIBIT_ROOM;
    if (text.size > 0)
        memcpy(exhibits[i].data, text.data, exhibits[i].size);
}

void oracle_failed(const char *file, int line, const char *condition)
{
    for (size_t i = 0; i < EXHIBITS && exhibits[i].name; i++) {
        fprintf(stderr, "---- %s\n", exhibits[i].name);
        for (size_t at = 0; at < exhibits[i].size; at++) {
            unsigned char byte = (unsigned char)exhibits[i].data[at];
            fprintf(stderr, byte == '\n' || (byte >= ' ' && byte <= '~') ? "%c" : "\\x%02X", byte);
        }
        fputs("$\n", stderr);
    }
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, condition);
    abort();
}

size_t choose(choices *from, size_t count)
{
    size_t number = 0;
    for (size_t range = 1; range < count && from->rest.size > 0; range *= 256) {
        number = number * 256 + (unsigned char)*from->rest.data++;
        from->rest.size--;
    }
    return count > 0 ? number % count : 0;
}

vlk_text split_input(vlk_text *input)
{
    const char *nul = input->size > 0 ? memchr(input->data, '\0', input->size) : NULL;
    if (!nul)
        return *input;
    vlk_text rest = vlk__text_between(nul + 1, input->data + input->size);
    *input = vlk__text_between(input->data, nul);
    return rest;
}

void append(vlk_buffer *out, vlk_text text)
{
    REQUIRE(vlk__buffer_reserve(out, text.size));
    if (text.size > 0)
        memcpy(out->data + out->size, text.data, text.size);
    out->size += text.size;
    out->data[out->size] = '\0';
}
