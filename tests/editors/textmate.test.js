// The packaged TextMate grammar, in the engine that VS Code uses. EXTENSION is the unpacked .vsix.
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const manifest = require(path.join(process.env.EXTENSION, "package.json"));
const declared = manifest.contributes.grammars[0];
const file = path.join(process.env.EXTENSION, declared.path);
const wasm = fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"));
const loading = new textmate.Registry({
  onigLib: oniguruma.loadWASM(wasm).then(() => oniguruma),
  loadGrammar: async () => textmate.parseRawGrammar(fs.readFileSync(file, "utf8"), file),
}).loadGrammar(declared.scopeName);

// Each piece of the text but blanks, as "scope text", with two parts of its innermost scope.
async function pieces(text) {
  const grammar = await loading;
  const found = [];
  let state = textmate.INITIAL;
  for (const line of text.split(/\r?\n/)) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    state = ruleStack;
    let previous;
    for (const token of tokens) {
      const scope = token.scopes.at(-1).split(".").slice(0, 2).join(".");
      const piece = line.slice(token.startIndex, token.endIndex);
      if (scope === previous) found[found.length - 1] += piece;
      else if (scope !== declared.scopeName || piece.trim()) found.push(`${scope} ${piece}`);
      previous = scope;
    }
  }
  return found;
}

test("a Key holds anything but a colon", async () => {
  assert.deepEqual(await pieces(`\uFEFF<:Größe 😀 // it's [:1 :"a:\\"":null>`), [
    "punctuation.definition <",
    "support.type :Größe 😀 // it's [:",
    "constant.numeric 1",
    'support.type :"a:',
    'constant.character \\"',
    'support.type ":',
    "constant.language null",
    "punctuation.definition >",
  ]);
});

test("a bare TrueValue is whole or invalid", async () => {
  for (const word of ["0", "007", "-1.5E+3", "0xfF", "inf", "-inf", "nan"])
    assert.deepEqual(await pieces(`${word}//`), [`constant.numeric ${word}`, "comment.line //"]);
  for (const word of ["1.0f", ".5", "1.", "+1", "-0x1", "True", "nulls", "12:30:45", "a/1", "٣"])
    assert.deepEqual(await pieces(word), [`invalid.illegal ${word}`]);
});

test("each kind of string has its own escapes", async () => {
  assert.deepEqual(await pieces(`"\\uD83D\\uDE00/*\\uD83D" '\\'\\n'`), [
    'string.quoted "',
    "constant.character \\uD83D\\uDE00",
    "string.quoted /*",
    "invalid.illegal \\u",
    'string.quoted D83D"',
    "string.quoted '",
    "constant.character \\'",
    "invalid.illegal \\n",
    "string.quoted '",
  ]);
});

test("only single quotes and block comments span lines", async () => {
  assert.deepEqual(await pieces(`"a\r\n1,'b\n2' /* /*\n*/ :"k\ntrue`), [
    'string.quoted "a',
    "constant.numeric 1",
    "punctuation.separator ,",
    "string.quoted 'b",
    "string.quoted 2'",
    "comment.block /* /*",
    "comment.block */",
    'support.type :"k',
    "constant.language true",
  ]);
});

test("every piece of every sample has a scope, and none is invalid", async () => {
  const names = fs.readdirSync(process.env.SAMPLES).filter((name) => name.endsWith(".vlk"));
  assert.ok(names.length > 0);
  for (const name of names) {
    const all = await pieces(fs.readFileSync(path.join(process.env.SAMPLES, name), "utf8"));
    assert.deepEqual(all.filter((piece) => /^(invalid|source)\./.test(piece)), [], name);
  }
});
