/* Containers and comments that span lines, as FoldingRanges. */
#include "base/message.h"
#include "tools/lsp/features.h"
#include "tools/lsp/syntax_tree.h"

enum {
    MOST_FOLDS = 100000
};

static size_t line_at(feature_request *request, size_t offset)
{
    cursor_move(&request->cursor, offset);
    return request->cursor.line;
}

static void add_fold(feature_request *request, size_t first, size_t last, bool is_comment)
{
    size_t count = vlk_size(request->result);
    if (last <= first || count == MOST_FOLDS || count == request->client->most_folds)
        return;
    vlk_value fold = vlk_push(request->result);
    vlk_set_uint(vlk_pair(fold, "startLine"), first);
    vlk_set_uint(vlk_pair(fold, "endLine"), last);
    if (is_comment)
        vlk_set_string(vlk_pair(fold, "kind"), "comment");
}

/* The line of the closer stays in view, as the next container may open on it. */
static void fold_containers(feature_request *request, const syntax_item *items, uint32_t parent)
{
    for (uint32_t i = parent + 1; i < items[parent].after; i = items[i].after) {
        if (!item_is_container(&items[i]))
            continue;
        size_t first = line_at(request, items[i].value.start);
        fold_containers(request, items, i);
        size_t last = line_at(request, items[i].value.end);
        add_fold(request, first, last - (last > first), false);
    }
}

/* Comments that start their lines fold together while those follow each other. */
static void fold_comments(feature_request *request)
{
    vlk_tokenizer tokenizer = vlk_tokenize(request->text.data, request->text.size);
    size_t first = 0;
    size_t last = 0;
    size_t code_line = SIZE_MAX;
    bool in_run = false;
    for (vlk_token token; vlk_next_token(&tokenizer, &token, NULL);) {
        if (token.kind == VLK_TOKEN_WHITESPACE)
            continue;
        text_span span = span_of_token(request->text, &token);
        size_t line = line_at(request, span.start);
        if (token.kind != VLK_TOKEN_COMMENT) {
            code_line = line_at(request, span.end);
            in_run = false;
            continue;
        }
        if (!in_run || line > last + 1) {
            add_fold(request, first, last, true);
            first = line;
        }
        last = line_at(request, span.end);
        in_run = line != code_line;
    }
    add_fold(request, first, last, true);
}

bool provide_folding(feature_request *request)
{
    syntax_tree tree;
    bool parsed = syntax_tree_parse(&tree, request->text, NULL);
    start_array(request->result);
    if (parsed) {
        fold_containers(request, tree.items, 0);
        fold_comments(request);
    }
    syntax_tree_free(&tree);
    return parsed || vlk__fail_memory(&request->error, NULL);
}
