import assert from "node:assert/strict";
import { basename } from "node:path";
import test from "node:test";
import { applyEdits, textIn, workspace } from "./workspace.js";

const SHOP = `use web
app web { serve: "." }
record User { name: string }
# Signs <b>in</b> as \`user\`.
keyword log_in(user: User = User("ada")) { type field("😀"), user.name }
oracle totals from "lib/oracles.lua"
model Shop {
  var orders: 0..1 = 0
  start state Login { on log_in -> Inside.Shelf }
  state Inside {
    on leave -> Login { reload }
    start state Shelf { on pay when orders < 1 -> Paid { pass; orders += 1 } }
    state Paid { on pay -> Paid { pass } }
  }
}
`;
const MORE = `\uFEFFuse "../shop.mbt"\r
extend state Shop.Paid { override on pay -> Shelf }\r
suite s of Shop { reach Paid when orders == 1; without: [Shelf.pay] }\r
test "😀 buys" of Shop { log_in; pay -> Paid }\r
test "alone" { log_in user: User(name: "bo") }\r
`;
const FILES = {
  "shop.mbt": SHOP,
  "tests/more.mbt": MORE,
  "other.mbt": "model Other { start state Paid { on pay } }\n",
  "lib/oracles.lua": "local M = {}\n-- function M.totals(context)\nfunction M.totals(context) end\nreturn M\n",
};

// Opens a file with the cursor inside the last word of `words`.
function point(open, name, words) {
  const text = FILES[name].replace("\uFEFF", "");
  const offset = text.indexOf(words) + words.length - 1;
  return open(`${text.slice(0, offset)}‸${text.slice(offset)}`, name);
}

test("a hover has the declaration, and its comment as text", async (t) => {
  const { open } = await workspace(t, FILES);
  const hover = async (name, words) => (await (await point(open, name, words)).ask("hover"))?.contents.value;
  assert.equal(
    await hover("tests/more.mbt", '"alone" { log_in'),
    '```mbt-model\nkeyword log_in(user: User = User("ada"))\n```\nSigns \\<b\\>in\\</b\\> as `user`.',
  );
  assert.match(await hover("shop.mbt", "when orders"), /var orders: 0\.\.1 = 0/);
  assert.match(await hover("shop.mbt", "type field"), /function field\(label: string\) -> widget\n```\n\w/);
  assert.match(await hover("shop.mbt", "{ serve"), /serve: path\n```\n\w/);
  assert.match(await hover("shop.mbt", "Inside.Shelf"), /start state Shelf\n/);
  assert.equal(await hover("shop.mbt", "# Signs"), undefined);
});

test("a definition may be in another file, the library or Lua", async (t) => {
  const { open, place, read } = await workspace(t, FILES);
  const ask = async (name, words) => (await point(open, name, words)).ask("definition");
  for (const [name, words, ...places] of [
    ["tests/more.mbt", "reach Paid", "shop.mbt:13 Paid"],
    ["tests/more.mbt", "log_in; pay", "shop.mbt:12 pay", "shop.mbt:13 pay", "more.mbt:2 pay"],
    ["tests/more.mbt", "User(name", "shop.mbt:3 name"],
    ["tests/more.mbt", "../shop", "shop.mbt:1 "],
    ["shop.mbt", "on log_in", "shop.mbt:5 log_in"],
    ["shop.mbt", "-> Inside", "shop.mbt:10 Inside"],
    ["shop.mbt", "oracle totals", "oracles.lua:3 totals"],
    ["shop.mbt", "use web", "web.mbt:1 "],
  ]) {
    assert.deepEqual((await ask(name, words)).map(place).sort(), places.sort(), words);
  }
  const [library] = await ask("shop.mbt", "type field");
  assert.match(place(library), /^gui\.mbt:\d+ field$/);
  assert.deepEqual((await open(read(library.uri), ".cache/mbt/stdlib/gui.mbt")).diagnostics, []);
});

test("references come from files that are not open, and from no namesake", async (t) => {
  const { open, place } = await workspace(t, FILES);
  const { ask, text } = await point(open, "shop.mbt", "state Paid");
  assert.deepEqual((await ask("references", { context: { includeDeclaration: false } })).map(place), [
    ...["shop.mbt:12 Paid", "shop.mbt:13 Paid"],
    ...["more.mbt:2 Paid", "more.mbt:3 Paid", "more.mbt:4 Paid"],
  ]);
  assert.deepEqual((await ask("documentHighlight")).map(({ range }) => textIn(text, range)), ["Paid", "Paid", "Paid"]);
});

test("a rename changes every place of the name, and no other", async (t) => {
  const { open, read } = await workspace(t, FILES);
  for (const [name, words, old, newName, spelling = newName] of [
    ["shop.mbt", "state Paid", /Paid/g, "Paid up", "`Paid up`"],
    ["shop.mbt", "on pay", /pay/g, "buy"],
    ["tests/more.mbt", "Shelf.pay", /pay/g, "buy"],
    ["shop.mbt", "keyword log_in", /log_in/g, "anmelden"],
    ["shop.mbt", "var orders", /orders/g, "größe"],
    ["shop.mbt", "model Shop", /Shop/g, "Store"],
    ["shop.mbt", "user.name", /\bname/g, "nick"],
    ["tests/more.mbt", "log_in user", /user(?!`)/g, "who"],
  ]) {
    const { changes } = await (await point(open, name, words)).ask("rename", { newName });
    assert.deepEqual(
      Object.entries(changes).map(([uri, edits]) => [basename(uri), applyEdits(read(uri), edits)]).sort(),
      [["more.mbt", MORE.slice(1).replace(old, spelling)], ["shop.mbt", SHOP.replace(old, spelling)]],
      words,
    );
  }
});

test("a rename that would break a script is refused, with the reason", async (t) => {
  const { open } = await workspace(t, { ...FILES, "users.csv": "name\nada\n" });
  for (const [words, newName, message] of [
    ["state Paid", "Shelf", /declared twice/],
    ["on leave", "pay", /is taken|would be an error/],
    ["type field", "box", /standard library/],
    ["oracle totals", "sums", /lib\/oracles\.lua/],
    ["state Paid", "a`b", /no backtick/],
    ["# Signs", "x", /no name here/],
  ]) {
    await assert.rejects((await point(open, "shop.mbt", words)).ask("rename", { newName }), { code: -32803, message });
  }
  for (const [text, message] of [
    ["let b = 1\nfunction f(‸a: int) -> int = a + b", /is taken/],
    ["# Generated by mbt merge.\nmodel M { state ‸S1 }", /extend model/],
    ['let names = [row.‸name for row in csv("users.csv")]', /column/],
  ]) {
    await assert.rejects((await open(text)).ask("rename", { newName: "b" }), { message });
  }
});

test("symbols nest as the script does, and are found in the whole workspace", async (t) => {
  const { editor, open, place } = await workspace(t, FILES);
  const outline = (symbols) => symbols.map(({ name, children }) => (children ? `${name}(${outline(children)})` : name)).join(" ");
  assert.equal(
    outline(await (await open(SHOP, "shop.mbt")).ask("documentSymbol")),
    "web User(name) log_in totals Shop(orders Login(log_in) Inside(leave Shelf(pay) Paid(pay)))",
  );
  const found = await editor.request("workspace/symbol", { query: "paid" });
  assert.deepEqual(found.map(({ location }) => place(location)).sort(), ["more.mbt:2 Shop.Paid", "other.mbt:1 Paid", "shop.mbt:13 Paid"]);
});

test("semantic tokens tell names apart that look alike", async (t) => {
  const { open, initialized } = await workspace(t);
  const { tokenTypes } = initialized.capabilities.semanticTokensProvider.legend;
  const { text, ask } = await open('model M { var n: int = len("😀")\r\n  state test { on start(k in [n]) when k > 0 -> test } }');
  const { data } = await ask("semanticTokens/full");
  const tokens = [];
  for (let i = 0, line = 0, character = 0; i < data.length; i += 5) {
    line += data[i];
    character = (data[i] ? 0 : character) + data[i + 1];
    tokens.push(`${textIn(text, { start: { line, character }, end: { line, character: character + data[i + 2] } })}:${tokenTypes[data[i + 3]]}`);
  }
  assert.equal(tokens.join(" "), "M:namespace n:variable len:function test:class start:event k:parameter n:variable k:parameter test:class");
});

test("a drawing links each state and transition to its line", async (t) => {
  const { editor, open, place } = await workspace(t, FILES);
  const draw = async (text) => editor.request("mbt/graph", { textDocument: await open(text) });
  const [model] = (await draw('use "other.mbt"\nextend model Other { on back -> Paid }')).models;
  assert.match(model.dot, /^digraph[^]*href="#t1"/);
  assert.deepEqual(model.states.map(({ location }) => place(location)), ["other.mbt:1 Paid"]);
  assert.deepEqual(model.transitions.map(place).sort(), ["main.mbt:2 back", "other.mbt:1 pay"]);
  assert.equal(await draw("model {"), null);
});
