/* Loads the input into a struct with a field of every kind. What follows a NUL in it is a prefab
 * called "p". Whatever loads must save as the same bytes, survive a round trip through a new
 * document, equal its copy, load again after it is saved over another document, and be what
 * reloading makes of another. */
#include "bind/types.h"
#include "support/allocator.h"

#include <valkor/live.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool truth, const char *claim)
{
    if (!truth) {
        fprintf(stderr, "not true: %s\n", claim);
        abort();
    }
}

static void read_finding(void *context, const vlk_finding *finding)
{
    require(*finding->rule && *finding->message, "a finding has a rule and a message");
    *(vlk_code *)context = finding->code;
}

static void check_saved_over(vlk_binder *binder, const Node *node, const char *other_text)
{
    const vlk_table *table = VLK_TABLE(Node);
    vlk_log silence = {0};
    Node other = {0};
    vlk_doc *doc = vlk_read(other_text, strlen(other_text), NULL, NULL);
    if (doc && vlk_bind_load(binder, table, &other, doc, &silence) &&
        vlk_bind_save(binder, table, node, doc, &silence))
        require(vlk_bind_load(binder, table, &other, doc, &silence) &&
                    vlk_bind_equal(table, node, &other),
                "a document that it is saved over holds the same");
    vlk_bind_free(binder, table, &other);
    vlk_doc_free(doc);
}

static void check_reloaded(vlk_binder *binder, const Node *node, vlk_doc *doc,
                           const char *other_text)
{
    const vlk_table *table = VLK_TABLE(Node);
    vlk_log silence = {0};
    Node other = {0};
    vlk_doc *first = vlk_read(other_text, strlen(other_text), NULL, NULL);
    vlk_live *live = vlk_live_load(binder, table, &other, first, NULL, &silence);
    if (live)
        require(vlk_live_reload(live, doc, &silence) && vlk_bind_equal(table, node, &other),
                "reloading it over another file gives the same");
    vlk_live_free(live);
    vlk_bind_free(binder, table, &other);
    vlk_doc_free(first);
}

/* A copy is not parsed text, and so loads without the shortcuts. */
static void check_without_shortcuts(vlk_binder *binder, const Node *node, const vlk_doc *doc,
                                    const vlk_log *seen)
{
    vlk_log log = {0};
    Node other = {0};
    vlk_doc *copy = vlk_doc_new(&(vlk_options){.style = VLK_STYLE_STANDARD});
    if (vlk_copy(vlk_root(copy), vlk_root(doc))) {
        vlk_bind_load(binder, VLK_TABLE(Node), &other, copy, &log);
        require(log.count == seen->count && log.warnings == seen->warnings &&
                    vlk_bind_equal(VLK_TABLE(Node), node, &other),
                "a copy of the document loads alike");
    }
    vlk_bind_free(binder, VLK_TABLE(Node), &other);
    vlk_doc_free(copy);
}

static void check_loaded(vlk_binder *binder, const Node *node, vlk_doc *doc, vlk_text input)
{
    const vlk_table *table = VLK_TABLE(Node);
    vlk_log silence = {0};
    vlk_buffer text = {0};
    require(vlk_bind_save(binder, table, node, doc, &silence), "it saves into its document");
    if (vlk_locate(vlk_root(doc)).line > 0)
        require(vlk_write(doc, &text, NULL, NULL) && text.size == input.size &&
                    memcmp(text.data, input.data, input.size) == 0,
                "saving changes nothing");

    /* Written out in full, the defaults may reach deeper than the input did. */
    vlk_code code = VLK_OK;
    vlk_log log = {.callback = read_finding, .context = &code};
    Node other = {0};
    vlk_doc *fresh = vlk_doc_new(NULL);
    if (vlk_bind_save(binder, table, node, fresh, &log) &&
        vlk_bind_load(binder, table, &other, fresh, &log))
        require(vlk_bind_equal(table, node, &other), "a new document holds the same");
    else
        require(code == VLK_ERROR_TOO_DEEP, "it saves into a new document, and loads from it");
    require(vlk_bind_copy(binder, table, &other, node, &log) && vlk_bind_equal(table, node, &other),
            "it equals its copy");
    vlk_bind_free(binder, table, &other);
    vlk_doc_free(fresh);
    vlk_buffer_free(&text);
}

static void try_text(vlk_binder *binder, vlk_text text, const char *prefab)
{
    vlk_code code = VLK_OK;
    vlk_log log = {.callback = read_finding, .context = &code};
    Node node = {0};
    vlk_doc *doc = vlk_read(text.data, text.size, NULL, NULL);
    bool loaded = doc && vlk_bind_load(binder, VLK_TABLE(Node), &node, doc, &log);
    require(!doc || loaded == (log.count == 0), "a load fails just when it logs an error");
    require(loaded || !node.name, "a failed load changes nothing");
    if (doc)
        check_without_shortcuts(binder, &node, doc, &log);
    if (loaded) {
        check_loaded(binder, &node, doc, text);
        check_saved_over(binder, &node, *prefab ? prefab : FULL_TEXT);
        check_reloaded(binder, &node, doc, *prefab ? prefab : FULL_TEXT);
    }
    vlk_bind_free(binder, VLK_TABLE(Node), &node);
    vlk_doc_free(doc);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *input = calloc(size + 2, 1);
    require(input != NULL, "there is memory");
    if (size > 0)
        memcpy(input, data, size);
    size_t main_size = strlen(input);
    const char *files[] = {"cart", CART_TEXT, "p", input + main_size + 1, NULL};

    test_heap heap = {0};
    vlk_binder *binder = node_binder(
        (vlk_binder_options){.allocator = heap_allocator(&heap), .context = files}, NULL);
    try_text(binder, (vlk_text){input, main_size}, files[3]);
    vlk_binder_free(binder);
    require(heap.live == 0, "nothing leaks");
    free(input);
    return 0;
}
