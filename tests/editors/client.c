#include "client.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <unistd.h>
#include <valkor/json.h>

static vlk_buffer queued;
static vlk_buffer joined;
static vlk_doc *inbox;
static int last_id;

void client_enter(void)
{
    scratch_enter();
    last_id = 100;
}

void client_leave(void)
{
    vlk_buffer_free(&queued);
    vlk_buffer_free(&joined);
    vlk_doc_free(inbox);
    scratch_leave();
}

static vlk_value parsed(const char *text)
{
    vlk_error error;
    vlk_doc *doc = vlk_read(text, strlen(text), NULL, &error);
    if (!doc)
        cr_assert_fail("%s", error.message);
    return vlk_root(doc);
}

void queue_bytes(const char *bytes, size_t size)
{
    if (!vlk__buffer_append(&queued, bytes, size))
        cr_assert_fail("out of memory");
}

void queue_json(const char *json)
{
    char header[64];
    snprintf(header, sizeof header, "Content-Length: %zu\r\n\r\n", strlen(json));
    queue_bytes(header, strlen(header));
    queue_bytes(json, strlen(json));
}

static void queue_and_free(vlk_value message)
{
    vlk_buffer json = {0};
    vlk_error error;
    if (!vlk_write_json(message, &json, NULL, &error))
        cr_assert_fail("%s", error.message);
    queue_json(json.data);
    vlk_buffer_free(&json);
    vlk_doc_free(message.doc);
}

void queue(const char *message)
{
    queue_and_free(parsed(message));
}

void queue_initialize(const char *capabilities)
{
    char message[512];
    snprintf(message, sizeof message, "{:id: 0 :method: 'initialize' :params: {:capabilities: %s}}",
             capabilities);
    queue(message);
}

static vlk_value message_about(const char *method, const char *name)
{
    char here[1024];
    char text[2048];
    vlk_value message = parsed("{:jsonrpc: \"2.0\" :params: {:textDocument: {:version: 7}}}");
    snprintf(text, sizeof text, "textDocument/%s", method);
    vlk_set_string(vlk_pair(message, "method"), text);
    snprintf(text, sizeof text, "file://%s/%s", getcwd(here, sizeof here), name);
    vlk_set_string(vlk_pair(vlk_find_path(message, "params.textDocument"), "uri"),
                   strchr(name, ':') ? name : text);
    return message;
}

void queue_open(const char *name, const char *text)
{
    vlk_value message = message_about("didOpen", name);
    vlk_set_string(vlk_pair(vlk_find_path(message, "params.textDocument"), "text"), text);
    queue_and_free(message);
}

void queue_change(const char *name, const char *text)
{
    vlk_value message = message_about("didChange", name);
    vlk_value change = vlk_push(vlk_pair(vlk_find(message, "params"), "contentChanges"));
    vlk_set_string(vlk_pair(change, "text"), text);
    queue_and_free(message);
}

void queue_close(const char *name)
{
    queue_and_free(message_about("didClose", name));
}

static int queue_request(vlk_value message)
{
    vlk_set_int(vlk_pair(message, "id"), ++last_id);
    queue_and_free(message);
    return last_id;
}

int ask(const char *method, const char *name)
{
    return queue_request(message_about(method, name));
}

int ask_at(const char *method, const char *name, size_t line, size_t character)
{
    vlk_value message = message_about(method, name);
    vlk_value position = vlk_pair(vlk_find(message, "params"), "position");
    vlk_set_uint(vlk_pair(position, "line"), line);
    vlk_set_uint(vlk_pair(position, "character"), character);
    return queue_request(message);
}

int ask_with(const char *method, const char *name, const char *pairs)
{
    vlk_value message = message_about(method, name);
    vlk_value more = parsed(pairs);
    vlk_update(vlk_find(message, "params"), more, &(vlk_update_options){.keep_missing = true},
               NULL);
    vlk_doc_free(more.doc);
    return queue_request(message);
}

int ask_at_bar(const char *method, const char *name, const char *text)
{
    char plain[4096];
    size_t line = 0;
    size_t units = 0;
    const char *at = text;
    for (; *at != '|'; at++) {
        units += (size_t)!vlk__is_continuation(*at) + ((unsigned char)*at >= 0xF0);
        line += *at == '\n';
        units = *at == '\n' ? 0 : units;
    }
    snprintf(plain, sizeof plain, "%.*s%s", (int)(at - text), text, at + 1);
    queue_open(name, plain);
    return ask_at(method, name, line, units);
}

static void take_output(const char *at)
{
    const char *end = at + strlen(at);
    vlk_doc_free(inbox);
    inbox = vlk_doc_new(NULL);
    while (at < end) {
        char *body = NULL;
        bool has_header = strncmp(at, "Content-Length: ", 16) == 0;
        size_t size = has_header ? strtoul(at + 16, &body, 10) : 0;
        bool framed = body && strncmp(body, "\r\n\r\n", 4) == 0 && size <= (size_t)(end - body - 4);
        vlk_doc *message = framed ? vlk_read_json(body + 4, size, NULL, NULL) : NULL;
        if (!message || strcmp(text_at(vlk_root(message), "jsonrpc"), "2.0") != 0) {
            cr_assert_fail("not a message: %.200s", at);
            return;
        }
        vlk_copy(vlk_push(vlk_root(inbox)), vlk_root(message));
        vlk_doc_free(message);
        at = body + 4 + size;
    }
}

outcome converse(void)
{
    FILE *file = fopen("../in", "wb");
    cr_assert(file && fwrite(queued.data, 1, queued.size, file) == queued.size && !fclose(file));
    queued.size = 0;
    outcome ended = run("vlk lsp --stdio < ../in");
    take_output(ended.out);
    return ended;
}

void finish(void)
{
    queue("{:id: 1 :method: 'shutdown'}");
    queue("{:method: 'exit'}");
    outcome ended = converse();
    cr_assert(ended.status == 0 && !ended.err[0], "exit %d: %s", ended.status, ended.err);
}

vlk_value received(size_t index)
{
    return vlk_at(vlk_root(inbox), index);
}

vlk_value response(int id)
{
    size_t i = 0;
    for (int32_t found = -1; vlk_valid(received(i)); i++)
        if (vlk_get(vlk_find(received(i), "id"), VLK_INT32, &found) == VLK_OK && found == id)
            break;
    return received(i);
}

vlk_value result(int id)
{
    vlk_value found = vlk_find(response(id), "result");
    if (!vlk_valid(found))
        cr_assert_fail("no result for %d: %s", id, text_at(response(id), "error.message"));
    return found;
}

vlk_value published(size_t index)
{
    for (size_t i = 0; vlk_valid(received(i)); i++) {
        vlk_value found = vlk_find_path(received(i), "params.diagnostics");
        if (vlk_valid(found) && index-- == 0)
            return found;
    }
    return (vlk_value){0};
}

const char *text_at(vlk_value from, const char *path)
{
    return vlk_get_text(vlk_find_path(from, path)).data;
}

void expect_at(vlk_value from, const char *path, const char *expected)
{
    vlk_value found = path[0] ? vlk_find_path(from, path) : from;
    vlk_value wanted = parsed(expected);
    vlk_buffer shown = {0};
    bool written = vlk_write_value(found, &shown, NULL, NULL);
    bool same_form = vlk_form_of(found) == vlk_form_of(wanted);
    cr_expect(same_form && vlk_equal(found, wanted), "at '%s', expected %s\nfound %s", path,
              expected, written ? shown.data : "nothing");
    vlk_buffer_free(&shown);
    vlk_doc_free(wanted.doc);
}

const char *each(vlk_value array, const char *path)
{
    joined.size = 0;
    bool stored = vlk_form_of(array) == VLK_VALUE_ARRAY && vlk__buffer_append(&joined, "", 0);
    for (size_t i = 0; stored && i < vlk_size(array); i++) {
        const char *text = text_at(vlk_at(array, i), path);
        stored =
            vlk__buffer_append(&joined, text, strlen(text)) && vlk__buffer_append(&joined, " ", 1);
    }
    return stored ? joined.data : "(not an array)";
}
