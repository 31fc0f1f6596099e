// The TextMate grammar, in the engine that VS Code uses.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { assertHighlights, SAMPLE } from "./sample.js";
import { needs, projectScripts, read, root, run, saveValid } from "./support.js";

const require = createRequire(join(root, "editors/"));

async function loadGrammar() {
  const oniguruma = require("vscode-oniguruma");
  const { Registry } = require("vscode-textmate");
  await oniguruma.loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const loadGrammar = async () => JSON.parse(run("node", [join(root, "editors/vscode/grammar.ts")]));
  const { scopeName } = JSON.parse(read("editors/vscode/package.json")).contributes.grammars[0];
  return new Registry({ onigLib: oniguruma, loadGrammar }).loadGrammar(scopeName);
}

let loading;

/** The innermost scope of each character. */
async function scopesOf(text) {
  const grammar = await (loading ??= loadGrammar());
  let stack = null;
  return text.split("\n").map((line) => {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
    stack = ruleStack;
    return tokens.flatMap(({ startIndex, endIndex, scopes }) => Array(endIndex - startIndex).fill(scopes.at(-1)));
  });
}

test("the sample has its scopes", needs("npm"), async () => {
  assertHighlights(await scopesOf(SAMPLE), {
    keyword: /^(keyword|storage)\./,
    type: /^(entity\.name|support)\.type\./,
    builtin: /^support\.type\./,
    function: /^entity\.name\.function\./,
    string: /^string\.|^constant\.character\.escape\./,
    number: /^constant\.numeric\./,
    constant: /^constant\.language\./,
    comment: /^comment\./,
    tag: /^entity\.name\.tag\./,
  });
});

test("no script, whole or half-typed, colours the declaration after it", needs("npm"), async () => {
  const whole = saveValid("scripts", projectScripts()).map((path) => readFileSync(path, "utf8"));
  const halves = ['let a = "b', 'let a = "${f(', "let a = [1,", "keyword k(a: [", "let a = 'b", "enum E { a", "let a = f({"];
  for (const text of [...whole, ...halves]) {
    assert.equal((await scopesOf(`${text}\nmodel M {}`)).at(-1)[0], "storage.type.mbt-model", text);
  }
});
