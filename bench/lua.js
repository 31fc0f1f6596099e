// What an oracle in Lua adds to a step on TodoMVC.
//
// Two runs of a browser differ by more than that, so one run takes turns: the same three events in a
// state where the oracle reads the page, and in one where it returns at once. What the call itself
// costs is in both, so it is measured apart, on events that do nothing, and added.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mbt, measure, root, scratch, table } from "./lib/measure.js";

const TURNS = 200;
const EMPTY_EVENTS = 200_000;
const site = JSON.stringify(join(root, "node_modules/todomvc/examples/vanillajs"));

writeFileSync(join(scratch, "oracles.lua"), `local mbt = require("mbt")
return {
  on_model = function(context)
    local change = context.vars.count - context.before.count
    return math.abs(change) <= 1, ("%s changed the count by %d"):format(context.event, change)
  end,
  on_page = function(context)
    if context.state == "Plain" then return end
    local titles = mbt.css("#todo-list label").texts
    for _, title in ipairs(titles) do assert(title:match("^%S.*%S$"), "a title is not trimmed") end
    return #titles == context.vars.count, "the list has " .. #titles .. " titles"
  end,
}`);

/** @type {(oracle: string) => number} Milliseconds for an event that does nothing. */
function emptyEvent(oracle) {
  writeFileSync(join(scratch, "empty.mbt"), `${oracle}
model Empty {
  var count: 0..1 = 0
  start state Plain { on flip { count = 1 - count } }
}
test "turns" of Empty { for i in 1..${EMPTY_EVENTS} { flip } }`);
  return (1000 * measure([mbt, "run", "empty.mbt", "--test", "turns"]).seconds) / EMPTY_EVENTS;
}

/** @type {(times: number[]) => number} */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** @returns {number[]} Milliseconds for a step without the oracle's reading, and with it. */
function webSteps() {
  writeFileSync(join(scratch, "todo.mbt"), `use web
app web { serve: ${site} }
oracle on_page from "oracles.lua"
model Todo {
  var count: 0..1 = 0
  expect css("#todo-list li").count == count
  on add when count == 0 { type field("What needs to be done?"), "buy milk"; press "Enter"; count = 1 }
  on complete { click css("#todo-list .toggle") }
  on clear { click id("clear-completed"); count = 0 }
  start state Plain { on turn -> Checked { pass } }
  state Checked { on turn -> Plain { pass } }
}
test "turns" of Todo { for i in 1..${2 * TURNS} { add; complete; clear; turn } }`);
  measure([mbt, "run", "todo.mbt", "--test", "turns", "--report", "report"], { runs: 1 });
  /** @type {{event: string, from: string, ms: number}[]} */
  const steps = JSON.parse(readFileSync(join(scratch, "report/results.json"), "utf8")).tests[0].steps;
  return ["Plain", "Checked"].map((state) => {
    const medians = ["add", "complete", "clear"].map((name) => median(steps.filter(({ event, from }) => event === name && from === state).map(({ ms }) => ms)));
    return medians.reduce((total, time) => total + time) / medians.length;
  });
}

const call = emptyEvent('oracle on_model from "oracles.lua"') - emptyEvent("");
const [plain, checked] = webSteps();
/** @type {(name: string, cost: number) => (string | number)[]} */
const row = (name, cost) => [name, 1000 * cost, `${((100 * cost) / plain).toFixed(2)}%`, `5%: ${cost < plain / 20 ? "met" : "MISSED"}`];
table(`A Lua oracle, beside a web step of ${plain.toFixed(2)} ms`, [
  ["", "µs", "of a step", "target"],
  row("on the model's variables", call),
  row("reading the page", call + checked - plain),
]);
