/* What the editor has said that it supports. */
#ifndef VLK_TOOLS_LSP_CAPABILITIES_H
#define VLK_TOOLS_LSP_CAPABILITIES_H

#include "tools/lsp/positions.h"

typedef struct client_capabilities {
    position_unit unit;
    bool snippets;
    bool nested_symbols;
    bool prepares_rename;
    bool watches_files; /* if the server registers for that; false again once it has */
    /* A bit for each kind, by its number in the protocol. */
    uint32_t symbol_kinds, completion_kinds;
    uint32_t most_folds;
} client_capabilities;

/* What is missing or malformed gets the protocol's default. */
client_capabilities capabilities_read(vlk_value given);

static inline int kind_or(uint32_t supported, int kind, int fallback)
{
    return supported >> kind & 1 ? kind : fallback;
}

#endif
