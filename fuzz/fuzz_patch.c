/* The input is one or two texts, split at a form feed. The first is applied to the second, or to a
 * fixed document, as a patch or as its steps: it must apply, or fail with a position and change
 * nothing. Then the patch from the second text to the first must make them equal. */
#include <stdlib.h>
#include <valkor/patch.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const char fixed_base[] =
    "{:A: 1 // one\n:B: [{:Id: 1 :A: [0, 0]}, {:Id: \"x\"}, {:A: {}}, 2] :C: {:A: null :A: []}}";

static void require(bool holds, const char *what, const vlk_error *error)
{
    if (!holds) {
        fprintf(stderr, "broken: %s\n%s\n", what, error->message);
        abort();
    }
}

static vlk_doc *read_back(const vlk_doc *doc, vlk_buffer *text)
{
    vlk_error error;
    require(vlk_write(doc, text, &(vlk_write_options){.max_depth = 4096}, &error), "saving",
            &error);
    vlk_doc *read = vlk_read(text->data, text->size, &(vlk_options){.max_depth = 4096}, &error);
    require(read && vlk_equal(vlk_root(read), vlk_root(doc)), "reading back", &error);
    return read;
}

/* The second round meets what the first has recorded. */
static void apply_twice(vlk_text base, const vlk_doc *patch)
{
    vlk_doc *doc = vlk_read(base.data, base.size, NULL, NULL);
    vlk_buffer texts[2] = {{0}};
    for (int round = 0; doc && patch && round < 2; round++) {
        vlk_error error;
        vlk_doc_free(read_back(doc, &texts[0]));
        bool done = vlk_add_layer(doc, patch, &(vlk_log){0}, &error);
        vlk_doc_free(read_back(doc, &texts[1]));
        require(done || error.line > 0, "an error has a position", &error);
        require(done || strcmp(texts[0].data, texts[1].data) == 0, "all or nothing", &error);
    }
    vlk_buffer_free(&texts[0]);
    vlk_buffer_free(&texts[1]);
    vlk_doc_free(doc);
}

static void apply_as_steps(vlk_text base, const vlk_doc *steps)
{
    vlk_doc *outer = vlk_doc_new(NULL);
    vlk_set_int(vlk_pair(vlk_root(outer), "Patch"), VLK_PATCH_VERSION);
    vlk_value list = vlk_pair(vlk_root(outer), "Steps");
    vlk_copy(vlk_form_of(vlk_root(steps)) == VLK_PAIR_ARRAY ? vlk_push(list) : list,
             vlk_root(steps));
    vlk_buffer text = {0};
    vlk_doc *patch = read_back(outer, &text);
    apply_twice(base, patch);
    vlk_buffer_free(&text);
    vlk_doc_free(patch);
    vlk_doc_free(outer);
}

static void make_and_apply(vlk_text base, const vlk_doc *wanted)
{
    vlk_error error;
    vlk_doc *doc = vlk_read(base.data, base.size, NULL, NULL);
    if (!doc)
        return;
    vlk_buffer text = {0};
    vlk_doc *made = vlk_make_patch(vlk_root(doc), vlk_root(wanted), NULL, NULL, &error);
    require(made, "making a patch", &error);
    vlk_doc *patch = read_back(made, &text);
    require(vlk_apply_patch(vlk_root(doc), patch, &error), text.data, &error);
    require(vlk_equal(vlk_root(doc), vlk_root(wanted)), text.data, &error);
    vlk_doc_free(read_back(doc, &text));
    vlk_buffer_free(&text);
    vlk_doc_free(patch);
    vlk_doc_free(made);
    vlk_doc_free(doc);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *text = (const char *)data;
    const char *split = size > 0 ? memchr(text, '\f', size) : NULL;
    size_t first_size = split ? (size_t)(split - text) : size;
    vlk_text base = split ? (vlk_text){split + 1, size - first_size - 1}
                          : (vlk_text){fixed_base, sizeof fixed_base - 1};
    /* A .vlkb file, which always holds a NUL, has no positions. */
    vlk_doc *first =
        size > 0 && !memchr(text, '\0', first_size) ? vlk_read(text, first_size, NULL, NULL) : NULL;
    if (!first)
        return 0;
    apply_twice(base, first);
    apply_as_steps(base, first);
    make_and_apply(base, first);
    vlk_doc_free(first);
    return 0;
}
