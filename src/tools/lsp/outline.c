/* The outline: every Pair, and every container in a ValueArray. They are nested DocumentSymbols,
 * or a flat list of SymbolInformation for an editor that supports no more. */
#include "base/message.h"
#include "base/text.h"
#include "tools/lsp/features.h"
#include "tools/lsp/syntax_tree.h"

enum {
    MOST_SYMBOLS = 20000,
    DEEPEST_SYMBOL = 32,
    LABEL_ROOM = 128
};

/* Every editor knows the kinds up to SYMBOL_ARRAY. */
enum {
    SYMBOL_CLASS = 5,
    SYMBOL_CONSTANT = 14,
    SYMBOL_STRING = 15,
    SYMBOL_NUMBER = 16,
    SYMBOL_BOOLEAN = 17,
    SYMBOL_ARRAY = 18,
    SYMBOL_OBJECT = 19,
    SYMBOL_NULL = 21
};

typedef struct outliner {
    syntax_tree tree;
    text_cursor *cursor;
    const feature_request *request;
    size_t levels;
    size_t room; /* for symbols of the last level */
    vlk_buffer decoded;
} outliner;

static bool is_symbol(const syntax_item *item)
{
    return !span_is_empty(item->key) || item_is_container(item);
}

static vlk_text spelling_of(const outliner *o, text_span span)
{
    return (vlk_text){o->tree.text.data + span.start, span.end - span.start};
}

static int kind_of(const outliner *o, const syntax_item *item)
{
    uint32_t known = o->request->client->symbol_kinds;
    if (item_is_container(item))
        return item->form == VLK_PAIR_ARRAY ? kind_or(known, SYMBOL_OBJECT, SYMBOL_CLASS)
                                            : SYMBOL_ARRAY;
    vlk_text text = spelling_of(o, item->value);
    if (text.size == 0 || vlk__text_is(text, "null"))
        return kind_or(known, SYMBOL_NULL, SYMBOL_CONSTANT);
    if (vlk__text_is(text, "true") || vlk__text_is(text, "false"))
        return SYMBOL_BOOLEAN;
    return text.data[0] == '"' || text.data[0] == '\'' ? SYMBOL_STRING : SYMBOL_NUMBER;
}

static void put_label(vlk_value to, vlk_text text)
{
    char label[LABEL_ROOM];
    vlk_set_text(to, (vlk_text){label, vlk__escape(label, sizeof label, text, false)});
}

static void put_name(outliner *o, const syntax_item *item, size_t place, vlk_value name)
{
    if (span_is_empty(item->key)) {
        char index[32];
        (void)snprintf(index, sizeof index, "[%zu]", place);
        vlk_set_string(name, index);
        return;
    }
    /* Editors refuse a blank name. */
    vlk_text key = syntax_decode(&o->tree, item->key, &o->decoded);
    put_label(name, strspn(key.data, " ") < key.size ? key : spelling_of(o, item->key));
}

/* A TrueValue shows itself, and an element its first Pair's, which is most often its id. */
static void put_detail(const outliner *o, uint32_t index, vlk_value symbol)
{
    const syntax_item *item = &o->tree.items[index];
    if (item->form == VLK_PAIR_ARRAY && span_is_empty(item->key) && item->after > index + 1)
        item++;
    if (item->form == VLK_TRUE_VALUE)
        put_label(vlk_pair(symbol, "detail"), spelling_of(o, item->value));
}

/* These two fill in what only their form of symbol has, and return its Range. */
static vlk_value start_nested_symbol(outliner *o, uint32_t index, vlk_value symbol)
{
    const syntax_item *item = &o->tree.items[index];
    put_detail(o, index, symbol);
    cursor_put_range(o->cursor, item->key.start,
                     span_is_empty(item->key) ? item->value.start + 1 : item->key.end,
                     vlk_pair(symbol, "selectionRange"));
    return vlk_pair(symbol, "range");
}

static vlk_value start_flat_symbol(const outliner *o, vlk_value parent_symbol, vlk_value symbol)
{
    if (vlk_valid(parent_symbol))
        vlk_copy(vlk_pair(symbol, "containerName"), vlk_find(parent_symbol, "name"));
    vlk_value location = vlk_pair(symbol, "location");
    vlk_set_string(vlk_pair(location, "uri"), o->request->uri);
    return vlk_pair(location, "range");
}

/* `parent_symbol` is an invalid handle for the root. */
static void add_children(outliner *o, uint32_t parent, size_t level, vlk_value parent_symbol)
{
    const syntax_item *items = o->tree.items;
    bool nested = o->request->client->nested_symbols;
    vlk_value list =
        nested && level > 0 ? start_array(vlk_pair(parent_symbol, "children")) : o->request->result;
    bool is_last = level + 1 == o->levels;
    size_t place = 0;
    for (uint32_t i = parent + 1; i < items[parent].after; i = items[i].after, place++) {
        const syntax_item *item = &items[i];
        if (!is_symbol(item) || (is_last && o->room == 0))
            continue;
        o->room -= is_last;
        vlk_value symbol = vlk_push(list);
        put_name(o, item, place, vlk_pair(symbol, "name"));
        vlk_set_int(vlk_pair(symbol, "kind"), kind_of(o, item));
        vlk_value range = nested ? start_nested_symbol(o, i, symbol)
                                 : start_flat_symbol(o, parent_symbol, symbol);
        cursor_put_position(o->cursor, item->key.start, vlk_pair(range, "start"));
        if (item_is_container(item) && !is_last)
            add_children(o, i, level + 1, symbol);
        cursor_put_position(o->cursor, item->value.end, vlk_pair(range, "end"));
    }
}

static void count_symbols(const syntax_item *items, uint32_t parent, size_t level, size_t *counts)
{
    for (uint32_t i = parent + 1; level < DEEPEST_SYMBOL && i < items[parent].after;
         i = items[i].after) {
        counts[level] += is_symbol(&items[i]);
        count_symbols(items, i, level + 1, counts);
    }
}

/* A large file gives up its deepest levels rather than its end. */
static void choose_levels(outliner *o, uint32_t root)
{
    size_t counts[DEEPEST_SYMBOL] = {0};
    count_symbols(o->tree.items, root, 0, counts);
    o->room = MOST_SYMBOLS;
    for (o->levels = 1; o->levels < DEEPEST_SYMBOL && counts[o->levels - 1] < o->room; o->levels++)
        o->room -= counts[o->levels - 1];
}

bool provide_outline(feature_request *request)
{
    outliner o = {.cursor = &request->cursor, .request = request};
    bool parsed = syntax_tree_parse(&o.tree, request->text, NULL);
    uint32_t root = 1;
    while (root < o.tree.count && !item_is_container(&o.tree.items[root]))
        root++;
    start_array(request->result);
    if (parsed && root < o.tree.count) {
        choose_levels(&o, root);
        add_children(&o, root, 0, (vlk_value){0});
    }
    vlk_buffer_free(&o.decoded);
    syntax_tree_free(&o.tree);
    return parsed || vlk__fail_memory(&request->error, NULL);
}
