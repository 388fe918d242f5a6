/* The fixture that the tests of binding share. */
#include "rig.h"

test_rig rig;

static void keep_finding(void *context, const vlk_finding *finding)
{
    (void)context;
    size_t size = strlen(rig.rules);
    snprintf(rig.rules + size, sizeof rig.rules - size, "%s%u:%u %s", size ? ", " : "",
             (unsigned)finding->position.line, (unsigned)finding->position.column, finding->rule);
    size = strlen(rig.messages);
    snprintf(rig.messages + size, sizeof rig.messages - size, "%s\n", finding->message);
    rig.code = finding->code;
}

void rig_forget_findings(void)
{
    rig.rules[0] = rig.messages[0] = '\0';
    rig.log = (vlk_log){.callback = keep_finding};
}

void rig_restart(vlk_binder_options options)
{
    vlk_bind_free(rig.binder, VLK_TABLE(Node), &rig.node);
    vlk_binder_free(rig.binder);
    rig_forget_findings();
    options.allocator = heap_allocator(&rig.heap);
    options.context = rig.files;
    rig.binder = node_binder(options, &rig.log);
    cr_assert(rig.binder, "%s", rig.messages);
}

void rig_start(void)
{
    rig_restart((vlk_binder_options){0});
    rig_file("cart", CART_TEXT);
}

void rig_stop(void)
{
    vlk_bind_free(rig.binder, VLK_TABLE(Node), &rig.node);
    vlk_binder_free(rig.binder);
    vlk_doc_free(rig.doc);
    vlk_buffer_free(&rig.text);
    cr_assert_eq(rig.heap.live, 0, "%zu bytes leaked", rig.heap.live);
}

void rig_file(const char *path, const char *text)
{
    size_t at = 0;
    while (rig.files[at] && strcmp(rig.files[at], path) != 0)
        at += 2;
    rig.files[at] = path;
    rig.files[at + 1] = text;
}

vlk_doc *rig_read(const char *text)
{
    vlk_error error;
    vlk_doc_free(rig.doc);
    rig.doc = vlk_read(text, strlen(text), &(vlk_options){.name = "main"}, &error);
    cr_assert(rig.doc, "%s", error.message);
    rig_forget_findings();
    return rig.doc;
}

bool rig_load(const char *text)
{
    return vlk_bind_load(rig.binder, VLK_TABLE(Node), &rig.node, rig_read(text), &rig.log);
}

bool rig_set(const char *path, const char *text)
{
    rig_forget_findings();
    return vlk_bind_set(rig.binder, VLK_TABLE(Node), &rig.node, path, text, &rig.log);
}

bool rig_remove(const char *path)
{
    rig_forget_findings();
    return vlk_bind_remove(rig.binder, VLK_TABLE(Node), &rig.node, path, &rig.log);
}

const char *rig_get(const char *path)
{
    rig_forget_findings();
    bool got = vlk_bind_get(rig.binder, VLK_TABLE(Node), &rig.node, path, &rig.text, &rig.log);
    return got ? rig.text.data : rig.rules;
}

const char *rig_save(void)
{
    rig_forget_findings();
    if (!vlk_bind_save(rig.binder, VLK_TABLE(Node), &rig.node, rig.doc, &rig.log))
        return rig.rules;
    cr_assert(vlk_write(rig.doc, &rig.text, NULL, NULL));
    Node again = {0};
    vlk_doc *doc = vlk_read(rig.text.data, rig.text.size, NULL, NULL);
    cr_expect(vlk_bind_load(rig.binder, VLK_TABLE(Node), &again, doc, &rig.log), "%s%s",
              rig.messages, rig.text.data);
    cr_expect(vlk_bind_equal(VLK_TABLE(Node), &again, &rig.node), "%s", rig.text.data);
    vlk_bind_free(rig.binder, VLK_TABLE(Node), &again);
    vlk_doc_free(doc);
    return rig.text.data;
}

void rig_expect_text(const char *seen, const char *wanted, const char *file, int line)
{
    cr_expect(seen && strcmp(seen, wanted) == 0, "%s:%d:\n%s\nis not\n%s\n%s", file, line,
              seen ? seen : "NULL", wanted, rig.messages);
}
