import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { Editor } from "../../bench/lib/editor.js";
import { positionAt, workspace } from "./workspace.js";

const METHODS = [
  ...["completion", "signatureHelp", "hover", "definition", "declaration", "documentHighlight", "documentSymbol"],
  ...["semanticTokens/full", "codeAction", "formatting", "references", "prepareRename", "rename"],
].map((name) => `textDocument/${name}`).concat("mbt/graph");

function seeded(seed) {
  return (limit) => Math.floor(((seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32) * limit);
}

// A refusal is an answer too.
function ask(editor, method, uri, position) {
  const params = { textDocument: { uri }, position, range: { start: position, end: position }, newName: "other" };
  return editor.request(method, params).catch((error) => assert.equal(error.code, -32803, error));
}

test("every prefix of every example gets diagnostics, typed a letter at a time", async (t) => {
  const { editor } = await workspace(t);
  const random = seeded(1);
  const paths = globSync("examples/**/*.mbt");
  assert.ok(paths.length >= 3);
  for (const path of paths) {
    const uri = pathToFileURL(resolve(path)).href;
    let text = "";
    let diagnostics = await editor.open(uri, text);
    for (const letter of readFileSync(path, "utf8")) {
      const start = positionAt(text, text.length);
      text += letter;
      diagnostics = await editor.change(uri, { range: { start, end: start }, text: letter });
      const end = positionAt(text, text.length);
      assert.ok(diagnostics.every(({ range }) => range.end.line <= end.line));
      if (random(8) === 0) await ask(editor, METHODS[random(METHODS.length)], uri, end);
    }
    assert.deepEqual(diagnostics.filter(({ severity }) => severity === 1), [], path);
    editor.notify("textDocument/didClose", { textDocument: { uri } });
  }
});

test("any request can be made anywhere in a damaged script", async (t) => {
  const { editor, uriOf } = await workspace(t);
  const random = seeded(2);
  const texts = globSync("tests/{language,unit}/**/*.mbt").sort().map((path) => readFileSync(path, "utf8"));
  const uri = uriOf("main.mbt");
  await editor.open(uri, "");
  for (let round = 0; round < Number(process.env.ROUNDS ?? 150); round++) {
    const whole = texts[random(texts.length)];
    const cut = random(whole.length);
    const text = whole.slice(0, cut) + ["", "", "\0", "\uD83D", "`", "\r", "{"][random(7)] + whole.slice(cut + random(12));
    assert.ok(Array.isArray(await editor.change(uri, { text })));
    for (const method of METHODS) await ask(editor, method, uri, positionAt(text, random(2) ? cut : random(text.length)));
  }
});

test("a malformed message gets an error, and the next is served", async (t) => {
  const { editor, open } = await workspace(t);
  const { ask: askAt } = await open("let ‸a = 1");
  const error = async (code, send) => {
    send();
    assert.equal((await editor.next(({ error }) => error)).error.code, code);
    assert.match((await askAt("hover")).contents.value, /let a: int = 1/);
  };
  for (const body of ["", "{", "nul", '{"id":1}x', "[".repeat(100_000), Buffer.from([255, 254])]) {
    await error(-32700, () => editor.send(body));
  }
  for (const body of ["[]", "7 ", "{}", '{"id":1,"method":5}', '{"id":[],"method":"shutdown"}']) {
    await error(-32600, () => editor.send(body));
  }
  for (const bytes of ["Content-Length: -1\r\n\r\n", "noise content-length: x\r\n\r\n{}", `Content-Length: 1${"0".repeat(30)}\r\n\r\n`]) {
    await error(-32700, () => editor.server.stdin.write(bytes));
  }
  await assert.rejects(editor.request("textDocument/nothing"), { code: -32601 });
  await assert.rejects(editor.request("initialize"), { code: -32600 });
});

test("parameters of the wrong shape do no harm", async (t) => {
  const { editor, open } = await workspace(t);
  const { uri } = await open("let a = 1");
  const values = [null, 7, -1, 1e99, "x", [], [null, 1], {}, { uri }, { uri: "untitled:1" }, { line: -5, character: 2 ** 40 }];
  const notifications = ["Open", "Change", "Save", "Close"].map((name) => `textDocument/did${name}`);
  for (const value of values) {
    const params = { textDocument: value, position: value, range: value, newName: value, event: value };
    const changes = [value, { range: value, text: value }, { range: { start: { line: 9 }, end: value }, text: "x" }];
    for (const each of [value, params, { ...params, textDocument: { uri }, contentChanges: changes }]) {
      await editor.open(uri, "let a = 1");
      for (const method of [...METHODS, "workspace/symbol"]) {
        await editor.request(method, each).catch((error) => assert.equal(error.code, -32803, error));
      }
      for (const method of [...notifications, "workspace/didChangeWorkspaceFolders"]) editor.notify(method, each);
    }
  }
  assert.equal((await editor.open("untitled:Untitled-1", "let a = b")).length, 1);
});

test("the exit status says whether a shutdown came first", async () => {
  const editor = new Editor("mbt");
  await assert.rejects(editor.request("textDocument/hover"), { code: -32002 });
  editor.server.stdin.end();
  assert.equal(await editor.ended, 1);
});
