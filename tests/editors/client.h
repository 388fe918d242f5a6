/* A scripted editor: it queues messages, runs `vlk lsp` on them, and keeps what came back. Both
 * ways, JSON is spelled as Valkor here, which needs fewer backslashes in C. */
#ifndef VLK_TESTS_EDITORS_CLIENT_H
#define VLK_TESTS_EDITORS_CLIENT_H

#include "../tools/shell.h"

#include <valkor/valkor.h>

#define LSP_SUITE(name) TestSuite(name, .init = client_enter, .fini = client_leave)
void client_enter(void);
void client_leave(void);

#define RANGE(line, from, last_line, to)                                                           \
    "{:start: {:line: " #line " :character: " #from "} :end: {:line: " #last_line                  \
    " :character: " #to "}}"

void queue_bytes(const char *bytes, size_t size);
void queue_json(const char *json);
void queue(const char *message);
void queue_initialize(const char *capabilities);

/* A name with a colon is a URI; any other is a percent-encoded path in the scratch folder. */
void queue_open(const char *name, const char *text);
void queue_change(const char *name, const char *text);
void queue_close(const char *name);
/* These return the request's id. `method` follows "textDocument/". */
int ask(const char *method, const char *name);
int ask_at(const char *method, const char *name, size_t line, size_t character);
/* With more parameters, as Pairs. */
int ask_with(const char *method, const char *name, const char *pairs);
/* Opens a text, less its `|`, and asks at that place. */
int ask_at_bar(const char *method, const char *name, const char *text);

/* Runs the server on the queue, and empties it. */
outcome converse(void);
/* The same, with an orderly end, which must go well. */
void finish(void);

/* Invalid handles stand for what did not come. */
vlk_value received(size_t index);
vlk_value response(int id);
vlk_value result(int id);
vlk_value published(size_t index); /* the diagnostics of that notification */

const char *text_at(vlk_value from, const char *path);
void expect_at(vlk_value from, const char *path, const char *expected);
/* The text at `path` in each element, with a space after each. It lives until the next call. */
const char *each(vlk_value array, const char *path);

#endif
