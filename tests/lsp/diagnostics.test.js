import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { setTimeout } from "node:timers/promises";
import { applyEdits, positionAt, textIn, workspace } from "./workspace.js";

const at = (line, character, end = character) => ({ start: { line, character }, end: { line, character: end } });
const some = (diagnostics) => diagnostics.length > 0;

test("places are right with emoji and CRLF, through edits", async (t) => {
  const { editor, open } = await workspace(t);
  const { uri, diagnostics } = await open('let a = 1\r\nlet b = ["😀é", wrong]\r\n');
  assert.deepEqual(diagnostics.map(({ range }) => range), [at(1, 16, 21)]);
  assert.match(diagnostics[0].message, /^there is no value `wrong`/);
  assert.deepEqual(await editor.change(uri, { range: at(1, 16, 21), text: '"' }, { range: at(1, 17), text: '🎉"' }), []);
  const [added] = await editor.change(uri, { range: at(1, 20, 99), text: ", c]" });
  assert.deepEqual(added.range, at(1, 22, 23));
});

test("an editor that counts bytes gets bytes", async (t) => {
  const { open, initialized } = await workspace(t, {}, { general: { positionEncodings: ["utf-16", "utf-8"] } });
  assert.equal(initialized.capabilities.positionEncoding, "utf-8");
  assert.deepEqual((await open('let b = ["😀é", wrong]')).diagnostics[0].range, at(0, 19, 24));
});

test("a model's errors follow, with their trace", async (t) => {
  const { editor, open } = await workspace(t);
  const { uri, text } = await open("model M {\n  var n: 0..3 = 0\n  invariant n < 2\n  on up when n < 3 { n += 1 }\n}\n");
  const [error] = await editor.diagnostics(uri, some);
  assert.equal(textIn(text, error.range), "n < 2");
  assert.match(error.message, /does not hold[^]*up\s+up/);
});

test("an edit ends the exploring of the text before it", async (t) => {
  const { editor, open } = await workspace(t);
  const slow = "len([a * b for a in 0..300 for b in 0..300]) > n - 2000000";
  const { uri, ask } = await open(`model M {\n  var n: int = 0\n  on up when ${slow} { n += 1 }\n}\n`);
  const children = () => readFileSync(`/proc/${editor.server.pid}/task/${editor.server.pid}/children`, "utf8").trim();
  while (!children()) await setTimeout(5);
  const explorer = children();
  const refused = assert.rejects(ask("codeLens"), { code: -32801 });
  await editor.change(uri, { text: "model M { on up }" });
  await refused;
  assert.equal((await ask("codeLens"))[0].command.title, "▶ Run 1 test, 1 step · 1 of 1 transitions");
  assert.ok(!existsSync(`/proc/${explorer}`));
});

test("a used file is read from the editor, and its errors show at the `use`", async (t) => {
  const { editor, open } = await workspace(t, { "pages/a.mbt": "let a = 1\n" });
  const main = await open('use "pages/../pages/a.mbt"\nlet b = a\n');
  assert.deepEqual(main.diagnostics, []);
  const broken = editor.diagnostics(main.uri, some);
  const used = await open("\nlet a = nothing\n", "pages/a.mbt");
  const [error] = await broken;
  assert.match(error.message, /^a\.mbt:2: there is no value `nothing`/);
  assert.deepEqual([error.range.start.line, error.relatedInformation[0].location.uri], [0, used.uri]);
  editor.notify("textDocument/didClose", { textDocument: { uri: used.uri } });
  assert.deepEqual(await editor.diagnostics(main.uri, (list) => !some(list)), []);
});

test("lenses give each suite's size and coverage, and run tests", async (t) => {
  const { open } = await workspace(t);
  const { uri, ask } = await open(`model M { start state A { on go -> B }; state B { on back -> A } }
suite all of M { cover states, pairs }
test "row \${n} of two" for n in [1, 2] { expect n > 0 }`);
  assert.deepEqual((await ask("codeLens")).map(({ range, command }) => [range.start.line, command.title, ...command.arguments]), [
    [1, "▶ Run 1 test, 3 steps · 2 of 2 states, 2 of 2 pairs", uri, "--suite", "all"],
    [2, "▶ Run", uri, "--test", "row * of two"],
  ]);
});

test("neither an app nor Lua's I/O runs", async (t) => {
  const { editor, folder, open } = await workspace(t, { "x.lua": 'io.open(MARK, "w"):close()\nreturn { f = function() return 1 end }' });
  const mark = join(folder, "mark");
  await open(`use web\napp web { command: "touch '${mark}'", url: "http://127.0.0.1:1" }\nmodel M { on a { pass } }`).then(({ ask }) => ask("codeLens"));
  const { uri } = await open('function f() -> int from "x.lua"\nmodel M { on a when f() > 0 }', "lua.mbt");
  assert.match((await editor.diagnostics(uri, some))[0].message, /\bio\b/);
  assert.ok(!existsSync(mark));
});

test("quick fixes mend the line", async (t) => {
  const { open } = await workspace(t);
  for (const [wrong, title, right] of [
    ["model M { start state Home { on go -> Hoem‸ } }", "Change to `Home`", "model M { start state Home { on go -> Home } }"],
    ['test "😀" {\r\n  reload‸\r\n}', "Add `use web`", 'use web\r\ntest "😀" {\r\n  reload\r\n}'],
    ["let a = true ‸&& false", "Change to `and`", "let a = true and false"],
  ]) {
    const { uri, text, position, ask } = await open(wrong);
    const [action] = await ask("codeAction", { range: { start: position, end: position }, context: { diagnostics: [] } });
    assert.deepEqual([action.title, applyEdits(text, action.edit.changes[uri])], [title, right]);
  }
});

test("formatting edits only the lines that change, and leaves a broken script alone", async (t) => {
  const { open } = await workspace(t);
  const { text, ask } = await open('let a = "😀"\r\nlet   b=[ "é" ]\r\nlet c = 3\r\n');
  const edits = await ask("formatting");
  assert.equal(applyEdits(text, edits), 'let a = "😀"\r\nlet b = ["é"]\r\nlet c = 3\r\n');
  assert.deepEqual(edits[0].range, { start: positionAt(text, 14), end: { line: 2, character: 0 } });
  assert.equal(await (await open("let   b = [")).ask("formatting"), null);
  assert.deepEqual(await (await open("let b = 1\n")).ask("formatting"), []);
});
