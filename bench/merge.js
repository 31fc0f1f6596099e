// How well `mbt merge` recovers the model that a suite was drawn from, beside the textbook methods;
// and how its time grows. SEED=N repeats a run; without it the suites are new each time.
import { execFileSync } from "node:child_process";
import { randomInt } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { mbt, measure, scratch, table } from "./lib/measure.js";
import { edsm, prefixTree } from "./merge/peers.js";
import { randomModel, randomTests, score, seeded } from "./merge/suites.js";
/** @import {State, Test} from "./merge/suites.js" */

const seed = Number(process.env.SEED ?? randomInt(1e6, 1e9));
const suiteCount = 100;

/**
 * Writes the tests as a script, and gives the command that merges them.
 * @param {Test[]} tests
 */
function mergeCommand(tests) {
  const events = new Set(tests.flat().map(({ event }) => event));
  const keywords = [...events].map((event) => `keyword ${event} { click id("${event}") }`);
  const bodies = tests.map((test) => test.map(({ event, check }) => `  ${event}\n${check ? `  expect heading("${check}")\n` : ""}`));
  const cases = bodies.map((steps, i) => `test "${i}" {\n${steps.join("")}}`);
  writeFileSync(join(scratch, "tests.mbt"), ["use web", ...keywords, ...cases].join("\n"));
  return [mbt, "merge", "tests.mbt"];
}

/**
 * @param {string} script As `mbt merge` writes it.
 * @returns {State} Its start state.
 */
function readModel(script) {
  /** @type {Map<string, State>} */
  const states = new Map();
  /** @type {(name: string) => State} */
  const named = (name) => states.getOrInsertComputed(name, () => ({ checks: [], next: new Map() }));
  let current = "";
  const members = /^ +(?:start )?state (\w+)|expect heading\("(.*?)"\)|\bon (\w+)(?: -> (\w+))?/gm;
  for (const [, state, check, event, to] of script.replaceAll(/#.*/g, "").matchAll(members)) {
    if (state) named((current = state));
    else if (check) named(current).checks.push(check);
    else named(current).next.set(event, named(to ?? current));
  }
  return named(/start state (\w+)/.exec(script)?.[1] ?? "");
}

/** @type {Record<string, (tests: Test[]) => State>} */
const methods = {
  "mbt merge": (tests) => {
    const [program, ...words] = mergeCommand(tests);
    return readModel(execFileSync(program, words, { cwd: scratch, encoding: "utf8", stdio: "pipe" }));
  },
  "EDSM, on checks": (tests) => edsm(tests, { perEvent: 0, least: 1 }),
  "EDSM, on checks and events": (tests) => edsm(tests, { perEvent: 1, least: 2 }),
  "prefix tree": prefixTree,
};

const suites = Array.from({ length: suiteCount }, (_, i) => {
  const random = seeded(seed + i);
  const truth = randomModel(random, 10 + random(31));
  return { truth, tests: randomTests(random, truth[0], 3 * truth.length) };
});
table(`Recovering a model of 10 to 40 states: the mean of ${suiteCount} suites, SEED=${seed}`, [
  ["", "precision", "recall", "states / true states"],
  ["target", "≥ 0.95", "≥ 0.90", "≤ 1.3"],
  ...Object.entries(methods).map(([name, learn]) => {
    const scores = suites.map(({ truth, tests }) => score(truth, learn(tests)));
    const keys = /** @type {const} */ (["precision", "recall", "size"]);
    return [name, ...keys.map((key) => (scores.reduce((sum, each) => sum + each[key], 0) / suiteCount).toFixed(3))];
  }),
]);

const sizes = [[1000, 40], [10_000, 40], [100_000, 40], [1000, 333], [10_000, 3333]];
table("Time of the whole command", [
  ["tests", "true states", "seconds", "MB", "precision", "recall"],
  ...sizes.map(([count, size]) => {
    const random = seeded(seed);
    const truth = randomModel(random, size);
    const { seconds, megabytes, stdout } = measure(mergeCommand(randomTests(random, truth[0], count)), { runs: 2 });
    const { precision, recall } = score(truth, readModel(stdout));
    return [count, size, seconds, Math.round(megabytes), precision.toFixed(3), recall.toFixed(3)];
  }),
]);
