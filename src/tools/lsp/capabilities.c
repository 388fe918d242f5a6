/* Reads the ClientCapabilities of the initialize request. */
#include "tools/lsp/capabilities.h"

#include "tools/cli/flags.h"

static position_unit first_known_unit(vlk_value names)
{
    unsigned choice = 0;
    for (size_t i = 0; i < vlk_size(names) && !choice; i++)
        choice = choice_of(vlk_get_text(vlk_at(names, i)), unit_names);
    return choice ? (position_unit)(choice - 1) : UNIT_UTF16;
}

static bool is_true(vlk_value from, const char *path)
{
    bool truth = false;
    return vlk_get(vlk_find_path(from, path), VLK_BOOL, &truth) == VLK_OK && truth;
}

static uint32_t kinds_in(vlk_value from, const char *path)
{
    vlk_value list = vlk_find_path(from, path);
    uint32_t kinds = 0;
    for (size_t i = 0; i < vlk_size(list); i++) {
        uint32_t kind = 0;
        if (vlk_get(vlk_at(list, i), VLK_UINT32, &kind) == VLK_OK && kind < 32)
            kinds |= UINT32_C(1) << kind;
    }
    return kinds;
}

client_capabilities capabilities_read(vlk_value given)
{
    vlk_value document = vlk_find(given, "textDocument");
    client_capabilities client = {
        .unit = first_known_unit(vlk_find_path(given, "general.positionEncodings")),
        .snippets = is_true(document, "completion.completionItem.snippetSupport"),
        .nested_symbols = is_true(document, "documentSymbol.hierarchicalDocumentSymbolSupport"),
        .prepares_rename = is_true(document, "rename.prepareSupport"),
        .watches_files = is_true(given, "workspace.didChangeWatchedFiles.dynamicRegistration"),
        .symbol_kinds = kinds_in(document, "documentSymbol.symbolKind.valueSet"),
        .completion_kinds = kinds_in(document, "completion.completionItemKind.valueSet"),
        .most_folds = UINT32_MAX};
    (void)vlk_get(vlk_find_path(document, "foldingRange.rangeLimit"), VLK_UINT32,
                  &client.most_folds);
    return client;
}
