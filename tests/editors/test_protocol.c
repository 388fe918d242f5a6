/* Framing, the life cycle, and messages that are wrong. */
#include "client.h"
#include "tools/lsp/transport.h"
#include "tools/lsp/uri.h"

#include <stdlib.h>

LSP_SUITE(protocol);

Test(protocol, announces_what_it_can_do_and_echoes_ids)
{
    queue_json("{\"id\": \"\\u00e9\\\"\", \"method\": \"initialize\"}");
    queue_json("{\"id\": 18446744073709551616, \"method\": \"textDocument/moniker\"}");
    queue("{:method: '$/cancelRequest'}");
    queue("{:id: 5 :result: null}");
    queue("{:id: 6 :error: {}}");
    finish();
    expect_at(received(0), "id", "'é\"'");
    expect_at(received(0), "result.capabilities.positionEncoding", "'utf-16'");
    expect_at(received(0), "result.capabilities.hoverProvider", "true");
    expect_at(received(0), "result.serverInfo.version", "'" VLK_VERSION "'");
    expect_at(received(1), "id", "18446744073709551616");
    expect_at(received(1), "error.code", "-32601");
    expect_at(received(2), "", "{:jsonrpc: '2.0' :id: 1 :result: null}");
    cr_expect_not(vlk_valid(received(3)));
}

Test(protocol, serves_only_between_initialize_and_shutdown)
{
    queue_open("a.vlk", INVALID);
    int early = ask("formatting", "a.vlk");
    queue_initialize("{}");
    queue("{:id: 2 :method: 'initialize'}");
    queue("{:id: 3 :method: 'shutdown'}");
    queue_open("a.vlk", INVALID);
    finish();
    expect_at(response(early), "error.code", "-32002");
    expect_at(response(2), "error.code", "-32600");
    expect_at(response(1), "error.code", "-32600");
    cr_expect_not(vlk_valid(published(0)));
}

Test(protocol, exits_with_0_only_after_a_shutdown)
{
    queue_initialize("{}");
    queue("{:method: 'exit'}");
    queue("{:id: 1 :method: 'shutdown'}");
    cr_expect_eq(converse().status, 1);
    cr_expect_not(vlk_valid(response(1)));
    queue_initialize("{}");
    cr_expect_eq(converse().status, 1);
    queue_initialize("{}");
    queue("{:id: 1 :method: 'shutdown'}");
    cr_expect_eq(converse().status, 0);
    expect_refusal("vlk lsp < ../in > /dev/full", 2, "cannot write");
    expect_refusal("vlk lsp file.vlk", 2, "vlk lsp");
    expect_part(run("vlk lsp --help").out, "language server");
}

Test(protocol, reads_headers_in_any_case_and_order)
{
    static const char frame[] = "Content-Type: text/x\r\ncontent-LENGTH:30 \nX: 1\r\n\r\n"
                                "{\"id\":4,\"method\":\"initialize\"}";
    queue_bytes(frame, sizeof frame - 1);
    finish();
    expect_at(result(4), "serverInfo.name", "'vlk'");
}

Test(protocol, stops_where_the_framing_is_lost)
{
    static char long_line[5000];
    memset(long_line, 'x', sizeof long_line - 1);
    const char *const frames[] = {"\r\n{}",
                                  "Content-Length: 2",
                                  "Content-Length: 2\r\n",
                                  "Content-Length:\r\n\r\n",
                                  "Content-Length: -2\r\n\r\n{}",
                                  "Content-Length: 99999999999999999999\r\n\r\n{}",
                                  "Content-Length: 999999999999\r\n\r\n{}",
                                  long_line};
    for (size_t i = 0; i < sizeof frames / sizeof *frames; i++) {
        queue_bytes(frames[i], strlen(frames[i]));
        outcome ended = converse();
        cr_expect_eq(ended.status, 2, "%.40s", frames[i]);
        expect_part(ended.err, "Content-Length");
    }
}

Test(protocol, answers_malformed_messages_and_goes_on)
{
    const char *const bodies[] = {"",   "{\"id\":",   "\"\xFF\"",
                                  "[]", "{\"id\":9}", "{\"id\":[],\"method\":\"x\"}"};
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
        queue_json(bodies[i]);
    queue_initialize("7");
    queue("{:method: 'textDocument/didOpen' :params: 1}");
    queue_change("closed.vlk", "1");
    queue_close("closed.vlk");
    int closed = ask("foldingRange", "closed.vlk");
    queue_open("x:a", "1");
    queue("{:method: 'textDocument/didChange' :params: {:textDocument: {:uri: 'x:a'}}}");
    int nowhere = ask("hover", "x:a");
    queue("{:id: 8 :method: 'textDocument/hover' :params: {:textDocument: {:uri: 'x:a'}"
          " :position: {:line: 0 :character: -1}}}");
    finish();
    for (size_t i = 0; i < 6; i++) {
        expect_at(received(i), "error.code", i < 3 ? "-32700" : "-32600");
        expect_at(received(i), "id", i == 4 ? "9" : "null");
    }
    expect_at(response(closed), "error.code", "-32602");
    expect_at(response(nowhere), "error.code", "-32602");
    expect_at(response(8), "error.code", "-32602");
    cr_expect_not(vlk_valid(published(1)));
}

Test(protocol, skips_a_message_past_the_limit)
{
    char command[512];
    size_t size = ((size_t)LARGEST_MESSAGE_MIB << 20) + 1;
    queue_initialize("{}");
    finish();
    snprintf(command, sizeof command,
             "{ printf 'Content-Length: %zu\\r\\n\\r\\n'; head -c %zu /dev/zero; cat ../in; }"
             " | vlk lsp",
             size, size);
    outcome ended = run(command);
    cr_expect_eq(ended.status, 0);
    expect_part(ended.out, "the limit is 64 MiB");
}

Test(protocol, bases_no_edit_on_a_text_that_may_be_out_of_date)
{
    queue_initialize("{}");
    queue_open("x:a", UNTIDY);
    queue_json("{\"method\": \"textDocument/didChange\", \"params\": ");
    queue("{:method: 'textDocument/didSave'}");
    int after_loss = ask("formatting", "x:a");
    int outline = ask("documentSymbol", "x:a");
    queue_change("x:a", UNTIDY);
    int healed = ask("formatting", "x:a");
    queue("{:method: 'textDocument/didChange' :params: {:textDocument: {:uri: 'x:a'}"
          " :contentChanges: [{:text: '1' :range: " RANGE(0, 0, 0, 1) "}]}}");
    int after_part = ask("formatting", "x:a");
    queue("{:method: 'textDocument/didOpen' :params: {:textDocument: {:uri: 'x:b'}}}");
    int textless = ask("formatting", "x:b");
    finish();
    expect_at(response(after_loss), "error.code", "-32803");
    expect_at(response(after_part), "error.code", "-32803");
    expect_at(response(textless), "error.code", "-32803");
    cr_expect_eq(vlk_size(result(outline)), 1);
    cr_expect_eq(vlk_size(result(healed)), 1);
    cr_expect_not(vlk_valid(published(2)));
}

static void expect_path(const char *uri, path_rules rules, const char *expected)
{
    char *path = uri_to_path(uri, rules);
    cr_expect_str_eq(path ? path : "(none)", expected ? expected : "(none)", "%.60s", uri);
    free(path);
}

Test(protocol, turns_uris_into_paths)
{
    static char too_long[20000] = "file:///";
    memset(too_long + 8, 'a', sizeof too_long - 9);
    expect_path("file:///a%20b/%C3%a9%23.vlk#part", POSIX_PATHS, "/a b/é#.vlk");
    expect_path("FILE://LocalHost/a?query", POSIX_PATHS, "/a");
    expect_path("file:/100%/%4/%2525", POSIX_PATHS, "/100%/%4/%25");
    expect_path("file:///c:/a", POSIX_PATHS, "/c:/a");
    expect_path("file://server/share/a", POSIX_PATHS, NULL);
    expect_path("file:///a%00b", POSIX_PATHS, NULL);
    expect_path("untitled:Untitled-1", POSIX_PATHS, NULL);
    expect_path(too_long, POSIX_PATHS, NULL);
    expect_path("file:///c%3A/My%20Game/a.vlk", WINDOWS_PATHS, "c:/My Game/a.vlk");
    expect_path("file:///D:/a", WINDOWS_PATHS, "D:/a");
    expect_path("file:///dir/a", WINDOWS_PATHS, "/dir/a");
    expect_path("file://server/share/a", WINDOWS_PATHS, "//server/share/a");
}

Test(protocol, registers_for_file_changes_once_if_the_editor_can_watch)
{
    queue_initialize("{:workspace: {:didChangeWatchedFiles: {:dynamicRegistration: true}}}");
    queue("{:method: 'initialized'}");
    queue("{:method: 'initialized'}");
    finish();
    expect_at(received(1), "method", "'client/registerCapability'");
    expect_at(received(1), "params.registrations[0].method", "'workspace/didChangeWatchedFiles'");
    cr_expect(vlk_valid(vlk_find(received(1), "id")));
    expect_at(received(2), "id", "1");

    queue_initialize("{}");
    queue("{:method: 'initialized'}");
    finish();
    expect_at(received(1), "id", "1");
}

Test(protocol, goes_on_formatting_after_a_lone_surrogate)
{
    queue_initialize("{}");
    queue_open("x:other", UNTIDY);
    queue_json(
        "{\"method\": \"textDocument/didOpen\", \"params\": {\"textDocument\": {\"uri\": "
        "\"x:a\", \"text\": \"['\\ud83d\\ud83d\\ude00\\udc00\xED\xA0\x80\\\\\\\\ud800',1]\"}}}");
    int own = ask("formatting", "x:a");
    int other = ask("formatting", "x:other");
    finish();
    expect_at(result(own), "", "[{:range: " RANGE(0, 16, 0, 16) " :newText: ' '}]");
    cr_expect_eq(vlk_size(result(other)), 1);
}
