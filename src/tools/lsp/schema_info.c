/* Finds the type that a schema gives an item, and describes it. */
#include "tools/lsp/schema_info.h"

#include "base/text.h"
#include "schema/describe.h"

enum {
    LONGEST_PATH = VLK_DEFAULT_MAX_DEPTH + 1,
    TYPE_WORDS_ROOM = 512
};

typedef struct rebuilder {
    const syntax_tree *tree;
    vlk_buffer decoded;
} rebuilder;

static void fill_true_value(rebuilder *r, const syntax_item *item, vlk_value value)
{
    if (item->form == VLK_TRUE_VALUE)
        vlk_set_text(value, syntax_decode(r->tree, item->value, &r->decoded));
}

/* Returns the Value of the child `wanted`, without a form; it wins over others of its key. */
static vlk_value fill_container(rebuilder *r, uint32_t container, uint32_t wanted, vlk_value value)
{
    const syntax_item *items = r->tree->items;
    bool has_keys = items[container].form == VLK_PAIR_ARRAY;
    vlk_value found = {0};
    for (uint32_t i = container + 1; i < items[container].after; i = items[i].after) {
        bool being_typed = i == r->tree->placeholder && r->tree->placeholder_is_key;
        if (being_typed || (has_keys && span_is_empty(items[i].key)))
            continue;
        vlk_value child =
            has_keys ? vlk_pair_text(value, syntax_decode(r->tree, items[i].key, &r->decoded))
                     : vlk_push(value);
        if (i == wanted)
            found = child;
        else if (vlk_form_of(child) == VLK_NO_FORM)
            fill_true_value(r, &items[i], child);
    }
    if (vlk_valid(found))
        vlk_reset(found);
    return found;
}

vlk__schema_place schema_place_of(const vlk_schema *schema, const syntax_tree *tree, uint32_t item,
                                  vlk_doc *scratch)
{
    uint32_t upwards[LONGEST_PATH];
    size_t left = 0;
    for (uint32_t i = item; i != 0; i = tree->items[i].parent)
        upwards[left++] = i;

    rebuilder r = {.tree = tree};
    vlk__schema_step steps[LONGEST_PATH];
    size_t count = 0;
    vlk_value value = vlk_root(scratch);
    for (; left > 1 && vlk_valid(value); left--) {
        bool has_keys = tree->items[upwards[left - 1]].form == VLK_PAIR_ARRAY;
        value = fill_container(&r, upwards[left - 1], upwards[left - 2], value);
        steps[count++] =
            (vlk__schema_step){has_keys ? vlk_name(value) : (vlk_text){0}, vlk_index(value)};
    }
    vlk__schema_place place = {0};
    if (vlk_valid(value)) {
        fill_true_value(&r, &tree->items[item], value);
        fill_container(&r, item, 0, value);
        place = vlk__schema_at(schema, vlk_root(scratch), steps, count);
    }
    vlk_buffer_free(&r.decoded);
    return place;
}

void print_type(tool_printer *printer, const vlk__schema_type *type)
{
    char words[TYPE_WORDS_ROOM];
    vlk__schema_describe(type, words, sizeof words);
    if (type->name) {
        print_escaped(printer, vlk__text(type->name));
        print_string(printer, ": ");
    }
    print_string(printer, words);
}

static void print_paragraph(tool_printer *printer, const char *heading, const char *lines)
{
    if (!lines)
        return;
    print_format(printer, "%s%s", printer->text.size > 0 ? "\n\n" : "", heading);
    for (;;) {
        size_t size = strcspn(lines, "\n");
        print_escaped(printer, (vlk_text){lines, size});
        if (!lines[size])
            return;
        print_string(printer, "\n");
        lines += size + 1;
    }
}

void print_documentation(tool_printer *printer, const char *description, const char *deprecated)
{
    print_paragraph(printer, "", description);
    print_paragraph(printer, "Deprecated: ", deprecated);
}

void print_default(tool_printer *printer, const vlk__schema_type *type)
{
    print_paragraph(printer, "Default: ", type ? type->default_value : NULL);
}

void put_plain_text(vlk_value content, tool_printer *printer)
{
    vlk_set_string(vlk_pair(content, "kind"), "plaintext");
    vlk_set_text(vlk_pair(content, "value"), text_of(&printer->text));
    vlk_buffer_free(&printer->text);
}
