// Starts `vlk lsp`, and starts it again when the setting that names the program changes.
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;
/** Starts and stops wait for each other. */
let pending = Promise.resolve();

async function stop() {
  const running = client;
  client = undefined;
  // A server that has crashed, or does not answer, is as good as stopped.
  await running?.dispose().catch(() => {});
}

/** @param {vscode.ExtensionContext} context */
async function start(context) {
  const command = vscode.workspace.getConfiguration("valkor").get("path", "") || "vlk";
  // Windows looks for a program in the current folder first, so that must not be the workspace.
  const server = { command, args: ["lsp"], options: { cwd: context.extensionPath } };
  client = new LanguageClient("valkor", "Valkor", server, {
    documentSelector: [
      { language: "valkor", scheme: "file" },
      { language: "valkor", scheme: "untitled" },
    ],
  });
  try {
    await client.start();
  } catch {
    vscode.window.showErrorMessage(
      "Valkor cannot start its language server. Put vlk on the PATH, or set valkor.path.",
    );
  }
}

/** @param {vscode.ExtensionContext} context */
exports.activate = (context) => {
  const restart = () => (pending = pending.then(stop).then(() => start(context)));
  context.subscriptions.push(
    vscode.workspace.onDidChangeConfiguration((change) =>
      change.affectsConfiguration("valkor.path") ? restart() : undefined,
    ),
  );
  return restart();
};

exports.deactivate = () => pending.then(stop);
