/* A path that was written leads back to its Value, and any other text is safe to look up. */
#include "properties/oracles.h"

enum {
    MOST_PATHS = 200
};

/* A key finds its first Pair, so no path by keys leads to a later one, or into it. */
static bool is_shadowed(vlk_value value)
{
    vlk_value parent = vlk_parent(value);
    return vlk_valid(parent) && ((vlk_form_of(parent) == VLK_PAIR_ARRAY &&
                                  !vlk_same(vlk_find_text(parent, vlk_name(value)), value)) ||
                                 is_shadowed(parent));
}

static void require_path_leads_back(vlk_value value)
{
    size_t size = vlk_path(value, NULL, 0);
    char *path = malloc(size + 1);
    char *half = malloc(size / 2 + 1);
    REQUIRE(path && half && vlk_path(value, path, size + 1) == size && strlen(path) == size);
    exhibit("written path", vlk__text(path));
    REQUIRE(vlk_path(value, half, size / 2 + 1) == size && vlk__text_starts(vlk__text(path), half));
    REQUIRE(vlk_same(vlk_find_path(vlk_root(value.doc), path), value) || is_shadowed(value));
    free(path);
    free(half);
}

static void require_paths_lead_back(vlk_value value, size_t *left)
{
    --*left;
    require_path_leads_back(value);
    for (size_t i = 0; i < vlk_size(value) && *left != 0; i++)
        require_paths_lead_back(vlk_at(value, i), left);
}

static void require_lookups_agree(vlk_doc *doc, const char *path)
{
    vlk_value found = vlk_find_path(vlk_root(doc), path);
    vlk_log log = {0};
    vlk_explorer explorer = vlk_ex_path(vlk_explore(doc, &log), path);
    REQUIRE(vlk_ex_valid(explorer) == vlk_valid(found) && log.count == !vlk_valid(found));
    REQUIRE(vlk_ex_valid(vlk_ex_try_path(vlk_explore(doc, &log), path)) == vlk_valid(found));
    REQUIRE(!vlk_doc_error(doc));
    if (vlk_valid(found)) {
        REQUIRE(vlk_same(found, vlk_ex_value(explorer)));
        require_path_leads_back(found);
    }
}

void check_paths(vlk_text input)
{
    vlk_buffer path = {0};
    vlk_buffer text = {0};
    append(&path, split_input(&input));
    exhibit("path", buffer_text(&path));
    vlk_doc *doc = read_or_make_document(input, &text);
    size_t left = MOST_PATHS;
    require_paths_lead_back(vlk_root(doc), &left);
    require_lookups_agree(doc, path.data);

    /* The same text as a key, in a document that has been edited. */
    vlk_doc_set_style(doc, VLK_STYLE_STANDARD);
    vlk_value added = vlk_pair_text(vlk_root(doc), buffer_text(&path));
    vlk_doc_clear_error(doc);
    if (vlk_valid(added))
        require_path_leads_back(added);
    require_lookups_agree(doc, path.data);

    vlk_doc_free(doc);
    vlk_buffer_free(&path);
    vlk_buffer_free(&text);
}
