// The packaged extension, with stand-ins for VS Code and its client, and the real server.
// EXTENSION is the unpacked .vsix, and VLK the program.
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const Module = require("node:module");
const path = require("node:path");
const { test } = require("node:test");

const folder = process.env.EXTENSION;
const manifest = require(path.join(folder, "package.json"));
const settings = manifest.contributes.configuration.properties;
const main = path.join(folder, manifest.main);

const frame = (method, id) => {
  const body = JSON.stringify({ jsonrpc: "2.0", id, method });
  return `Content-Length: ${body.length}\r\n\r\n${body}`;
};

test("the package holds the client library and what that needs", () => {
  const client = Module.createRequire(main).resolve("vscode-languageclient/node");
  assert.ok(client.startsWith(folder));
  assert.ok(Module.createRequire(client).resolve("vscode-jsonrpc").startsWith(folder));
});

test("the extension has the version of the tools", () => {
  const printed = execFileSync(process.env.VLK, ["--version"], { encoding: "utf8" });
  assert.equal(printed, `vlk ${manifest.version}\n`);
});

test("it starts the program of the setting, and says when it cannot", async (t) => {
  const events = [];
  let program = path.join(folder, "missing");
  let changeSetting;
  const standIns = {
    vscode: {
      window: { showErrorMessage: (words) => events.push(words.match(/valkor\.path/)[0]) },
      workspace: {
        getConfiguration: (section) => ({
          get: (key) => `${section}.${key}` in settings && program,
        }),
        onDidChangeConfiguration: (listener) => (changeSetting = listener),
      },
    },
    "vscode-languageclient/node": {
      LanguageClient: class {
        constructor(id, name, server) {
          this.server = server;
        }
        async start() {
          const { command, args, options } = this.server;
          const input = ["initialize", "shutdown"].map(frame).join("");
          const output = execFileSync(command, args, { ...options, input, encoding: "utf8" });
          assert.match(output, /hoverProvider/);
          events.push("started");
        }
        async dispose() {
          events.push("stopped");
        }
      },
    },
  };
  const load = Module._load;
  t.mock.method(Module, "_load", (name, ...rest) => standIns[name] ?? load(name, ...rest));

  const extension = require(main);
  await extension.activate({ subscriptions: [], extensionPath: folder });
  program = process.env.VLK;
  await changeSetting({ affectsConfiguration: () => false });
  await changeSetting({ affectsConfiguration: (name) => name === "valkor.path" });
  await extension.deactivate();
  assert.deepEqual(events, ["valkor.path", "stopped", "started", "stopped"]);
});
