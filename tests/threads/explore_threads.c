/* Many threads read one document at once, each with its own log. Part of the document is as it
 * was read, and part was edited before they start. Then they do the same with its binary form. */
#include <valkor/valkor.h>

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum {
    THREADS = 8,
    ROUNDS = 20,
    THINGS = 40
};

typedef struct visit {
    const vlk_doc *doc;
    double sum;
    size_t errors, bytes;
} visit;

static vlk_doc *make_level(void)
{
    vlk_doc *draft = vlk_doc_new(NULL);
    vlk_value things = vlk_pair(vlk_root(draft), "Read");
    for (int i = 0; i < THINGS; i++) {
        char key[32];
        snprintf(key, sizeof key, "Thing %d", i);
        vlk_value thing = vlk_pair(things, key);
        vlk_set_comment(thing, VLK_COMMENT_ABOVE, key);
        vlk_set_string(vlk_pair(thing, "Name"), "two\nlines");
        vlk_set_array(vlk_pair(thing, "Place"), VLK_DOUBLE, (double[]){i, 0.5, 1e-30}, 3);
    }
    vlk_buffer text = {0};
    vlk_write(draft, &text, NULL, NULL);
    vlk_doc *doc = vlk_read(text.data, text.size, NULL, NULL);
    vlk_copy(vlk_pair(vlk_root(doc), "Built"), things);
    vlk_buffer_free(&text);
    vlk_doc_free(draft);
    return doc;
}

static void measure_finding(void *context, const vlk_finding *finding)
{
    ((visit *)context)->bytes += strlen(finding->message);
}

static void visit_things(visit *self, vlk_explorer things)
{
    for (size_t i = 0; i < vlk_ex_size(things); i++) {
        vlk_explorer thing = vlk_ex_key(things, vlk_ex_name(vlk_ex_at(things, i)).data);
        double place[3] = {0};
        vlk_ex_array(vlk_ex_key(thing, "Place"), VLK_DOUBLE, place, 3);
        self->sum += place[0] + vlk_ex_double(vlk_ex_path(thing, "Place[1]"), 0);
        self->bytes += vlk_ex_text(vlk_ex_key(thing, "Name")).size;
        self->bytes += strlen(vlk_ex_string(vlk_ex_path(thing, "Place[0]"), ""));
        self->bytes += vlk_get_comment(vlk_ex_value(thing), VLK_COMMENT_ABOVE, NULL, 0);
        vlk_ex_key(thing, "Nane");
    }
}

static void *visit_level(void *context)
{
    visit *self = context;
    vlk_log log = {.callback = measure_finding, .context = self};
    vlk_value root = vlk_root(self->doc);
    vlk_buffer text = {0};
    vlk_doc *copy = vlk_doc_new(NULL);
    for (int round = 0; round < ROUNDS; round++) {
        visit_things(self, vlk_ex_at(vlk_explore(self->doc, &log), (size_t)round % 2));
        vlk_write(self->doc, &text, &(vlk_write_options){.format = round % 2}, NULL);
        self->bytes += text.size;
        self->errors += !vlk_copy(vlk_root(copy), root) || !vlk_equal(vlk_root(copy), root);
    }
    self->errors += log.count;
    vlk_doc_free(copy);
    vlk_buffer_free(&text);
    return NULL;
}

/* Returns how many threads went wrong. */
static int visit_together(const vlk_doc *doc)
{
    pthread_t threads[THREADS];
    visit visits[THREADS];
    for (int i = 0; i < THREADS; i++) {
        visits[i] = (visit){.doc = doc};
        if (pthread_create(&threads[i], NULL, visit_level, &visits[i]) != 0)
            abort();
    }
    int wrong = 0;
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        wrong += visits[i].sum != ROUNDS * THINGS * THINGS / 2.0 ||
                 visits[i].errors != (size_t)ROUNDS * THINGS || visits[i].bytes != visits[0].bytes;
    }
    return wrong;
}

int main(void)
{
    vlk_doc *doc = make_level();
    vlk_buffer file = {0};
    vlk_write(doc, &file, &(vlk_write_options){.encoding = VLK_ENCODING_BINARY}, NULL);
    vlk_doc *in_place = vlk_open(file.data, file.size, VLK_VERIFIED, NULL, NULL);
    int wrong = visit_together(doc) + visit_together(in_place);
    vlk_doc_free(in_place);
    vlk_buffer_free(&file);
    vlk_doc_free(doc);
    if (wrong > 0)
        fprintf(stderr, "%d of %d threads read something else\n", wrong, 2 * THREADS);
    return wrong > 0;
}
