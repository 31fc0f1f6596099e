import assert from "node:assert/strict";
import test from "node:test";
import { applyEdits, workspace } from "./workspace.js";

const SCRIPT = `use web
enum Role { guest, admin }
record User { name: string, role: Role }
let ada = User("ada", admin)
# Signs in.
keyword log_in(user: User, remember: bool = false) { pass }
model Shop {
  var count: 0..2 = 0
  start state Home { on enter_shop(n in [1, 2]) -> Inside { pass } }
  state Inside {
    start state Shelf { on pay -> \`Paid up\` { pass } }
    state \`Paid up\`
  }
}
weights rush of Shop { pay: 2 }
`;

// What is typed; what must be offered; and what must not.
const CASES = [
  ["‸", "model keyword suite use", "click on"],
  ["use ‸", "web http", "core model"],
  ["app web {\n  ser‸\n}", "serve: url:", "click"],
  ["app web { reset: ‸ }", "log_in", "click ada"],
  ["app shop: ‸", "web", "ada"],
  ["let x: ‸", "Role User int string widget set", "ada"],
  ["keyword k(a: ‸", "Role int", "ada"],
  ["let x = ‸", "ada admin button len not if", "click pay"],
  ["let x = ada.‸", "name role", "text ada"],
  ["let x = Role.‸", "guest admin", "name"],
  ['let x = "a ${‸}"', "ada", "click"],
  ["let x = User(‸", "ada", "click"],
  ['let x = User("a", ‸)', "role: guest", "name:"],
  ['test "t" {\n  cl‸\n}', "click log_in expect if with", "button ada state"],
  ['test "t" {\n  expect css("a").‸\n}', "count text nth", "name"],
  ['test "t" {\n  let mine = 1\n  for each in [1] { log ‸ }\n  let later = 2\n}', "mine each", "later"],
  ['test "t" {\n  if ‸\n}', "button ada", "click"],
  ['test "t" { log_in ada, ‸ }', "remember: timeout:", "user:"],
  ['test "t" { expect true, ‸ }', "timeout: stays:", "ada"],
  ['test "t" of ‸', "Shop", "ada"],
  ['test "t" of Shop {\n  ‸\n}', "pay enter_shop", "click"],
  ['test "t" of Shop { pay -> ‸ }', "Home Shelf", "pay"],
  ["extend state Shop.‸", "Home Inside", "pay"],
  ["extend state Shop.Home {\n  ‸\n}", "on expect state enter override", "click model"],
  ["extend state Shop.Home {\n  on go ‸\n}", "when", "on click"],
  ["extend state Shop.Home {\n  on ‸\n}", "pay log_in", "click _at_the_cursor_"],
  ["extend state Shop.Home {\n  on go(item in [1]) when ‸\n}", "item count ada", "Home n"],
  ["extend state Shop.Home {\n  on go -> ‸\n  on stay { pass }\n}", "Home Inside Shelf", "count previous"],
  ["extend state Shop.Home { on go -> Inside.‸ }", "Shelf", "Home"],
  ["extend state Shop.Home { on go { co‸ } }", "count click", "Home"],
  ["extend model Shop { modal state Help { on close -> ‸ } }", "previous Home", "pay"],
  ["extend model Shop { start ‸ }", "state", "on"],
  ["suite s ‸", "of", "model"],
  ["suite s of ‸", "Shop", "ada"],
  ["suite s of Shop {\n  ‸\n}", "cover reach length: without:", "click on"],
  ["suite s of Shop { cover states, ‸ }", "transitions pairs", "Home"],
  ["suite s of Shop { cover states by ‸ }", "count", "pairs"],
  ["suite s of Shop { reach ‸ }", "Shelf", "pay"],
  ["suite s of Shop { without: [‸] }", "pay Shelf", "ada"],
  ["suite s of Shop { without: [Home.‸] }", "enter_shop", "pay"],
  ["suite s of Shop { maximize 2 * covered(‸) }", "transitions", "diversity"],
  ["suite s of Shop { maximize ‸ }", "diversity weighted", "transitions"],
  ["submodel P of Shop { ‸ }", "to: via: detour:", "length:"],
  ["submodel P of Shop { to: [‸] }", "Shelf", "pay"],
  ["weights of Shop { ‸ }", "pay Home", "ada"],
  ["# a comment ‸", "", "model"],
  ['let x = "te‸xt"', "", "ada"],
];

test("each place offers what fits there", async (t) => {
  const { open } = await workspace(t);
  const wrong = [];
  for (const [typed, wanted, unwanted] of CASES) {
    const labels = (await (await open(`${SCRIPT}${typed}\n`)).ask("completion")).map(({ label }) => label);
    const missing = wanted.split(" ").filter((word) => word && !labels.includes(word));
    const extra = unwanted.split(" ").filter((word) => labels.includes(word));
    if (missing.length + extra.length > 0) wrong.push({ typed, missing, extra });
  }
  assert.deepEqual(wrong, []);
});

test("an item has its signature and docs, and replaces what is typed", async (t) => {
  const { open } = await workspace(t);
  const complete = async (typed, wanted) => {
    const { text, ask } = await open(SCRIPT + typed);
    const item = (await ask("completion")).find(({ label }) => label === wanted);
    return { ...item, line: applyEdits(text, [item.textEdit]).slice(SCRIPT.length) };
  };
  const step = await complete('test "😀" { log‸ }', "log_in");
  assert.deepEqual([step.line, step.detail, step.documentation.value], [
    'test "😀" { log_in }',
    "keyword log_in(user: User, remember: bool = false)",
    "Signs in.",
  ]);
  for (const typed of ["Pa‸", "`Paid ‸`"]) {
    assert.equal((await complete(`suite s of Shop { reach ${typed} }`, "Paid up")).line, "suite s of Shop { reach `Paid up` }");
  }
});

test("a signature marks the parameter that is being typed", async (t) => {
  const { open } = await workspace(t);
  for (const [typed, label, parameter] of [
    ['test "t" {\n  log_in ‸\n}', "log_in user: User, remember: bool = false", "user: User"],
    ['test "t" {\n  log_in ada, ‸\n}', "log_in user: User, remember: bool = false", "remember: bool = false"],
    ['test "t" { log_in User("a‸")', "User(name: string, role: Role)", "name: string"],
    ['test "t" { log_in User("a", admin)‸ }', "log_in user: User, remember: bool = false", "user: User"],
    ["let u = User(role: ‸)", "User(name: string, role: Role)", "role: Role"],
    ['let w = css("a").nth(‸)', "nth(index: int) -> widget", "index: int"],
    ['test "t" of Shop { enter_shop ‸ }', "enter_shop n: int in [1, 2]", "n: int in [1, 2]"],
  ]) {
    const help = await (await open(SCRIPT + typed)).ask("signatureHelp");
    assert.ok(help, typed);
    const { signatures, activeSignature, activeParameter } = help;
    const { label: shown, parameters } = signatures[activeSignature];
    assert.deepEqual([shown, shown.slice(...parameters[activeParameter].label)], [label, parameter], typed);
  }
  assert.equal(await (await open(`${SCRIPT}let x = ‸1`)).ask("signatureHelp"), null);
});
