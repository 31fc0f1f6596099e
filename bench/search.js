// Searched suites beside the annealing of "Metaheuristic Algorithm for State-Based Software Testing"
// (search/paper.c) and beside known optima, and the speed of walks. Arguments name the parts to run.
// The part `paper` also draws convergence.svg, beside the program.
import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { compare, mbt, measure, scratch, table } from "./lib/measure.js";
import { appModel, bruteForce, guardedModel, plantedModel, script } from "./search/models.js";
import { plot } from "./search/plot.js";

/** @import { Event } from "./search/models.js" */
/** @import { Curve } from "./search/plot.js" */

const SEARCHES = ["anneal", "incremental", "greedy", "genetic"];
const OBJECTIVE = "maximize 3 * weighted(transitions) + diversity";
const SEEDS = Array.from({ length: 10 }, (_, index) => index + 1);

/** The baseline's penalty for a discontinuity. Of the powers of 2 from ¼ to 128, it does best. */
const PENALTY = 8;

/** @type {(events: Event[], suite: string) => string} */
function save(events, suite) {
  const path = join(scratch, "model.mbt");
  writeFileSync(path, script(events, suite));
  return path;
}

/** @type {(...words: (string | number)[]) => Curve} */
function race(...words) {
  const { stdout } = measure([join(dirname(mbt), "bench/search/race"), ...words.map(String)], { runs: 1 });
  return stdout.trim().split("\n").map((line) => line.split(" ").map(Number)).map(([seconds, score]) => ({ seconds, score }));
}

/**
 * `mbt plan`, with the objective's value and bound.
 * @param {string} path
 */
function plan(path, seed = 1) {
  const result = measure([mbt, "plan", path, "--format", "json", "--seed", `${seed}`], { runs: 1 });
  /** @type {{value: number, bound: number}} */
  const objective = JSON.parse(result.stdout).suites[0].objective;
  return { ...result, ...objective };
}

const last = (/** @type {Curve} */ curve) => curve[curve.length - 1];
const mean = (/** @type {number[]} */ numbers) => numbers.reduce((sum, number) => sum + number) / numbers.length;
const percent = (/** @type {number} */ share) => `${Math.max(0, 100 * share).toFixed(2)}%`;

/** @type {(curve: Curve, score: number) => number} */
const timeTo = (curve, score) => curve.find((point) => point.score >= score)?.seconds ?? Infinity;

/**
 * How soon each side has the baseline's final score, for the seed that is worst for mbt.
 * @param {string} name
 * @param {Curve[]} own
 * @param {Curve[]} baseline
 */
function sooner(name, own, baseline) {
  const times = baseline.map((curve, index) => ({
    ours: 1000 * timeTo(own[index], last(curve).score),
    theirs: 1000 * timeTo(curve, last(curve).score),
  }));
  const worst = times.reduce((a, b) => (a.theirs / a.ours < b.theirs / b.ours ? a : b));
  return { name, unit: "ms", peer: "the paper's method", ...worst, target: 100 };
}

function paper() {
  const events = appModel(270, 1);
  /** @type {(string | number)[][]} */
  const rows = [["K", "search", "best", "mean", "worst", "CPU s"]];
  const races = [10, 15, 20].map((length) => {
    const suite = `tests: 40; length: ${length}; ${OBJECTIVE}`;
    const runs = new Map(
      SEARCHES.map((search) => {
        const path = save(events, `${suite}; search: ${search}`);
        return [search, SEEDS.map((seed) => race(path, seed))];
      }),
    );
    const path = save(events, suite);
    const baseline = SEEDS.map((seed) => race(path, seed, 40, length, PENALTY));
    runs.set("the paper's method", baseline);
    for (const [search, curves] of runs) {
      const scores = curves.map((curve) => last(curve).score);
      const figures = [Math.max(...scores), mean(scores), Math.min(...scores)].map((score) => score.toFixed(3));
      rows.push([length, search, ...figures, mean(curves.map((curve) => last(curve).seconds))]);
    }
    const { bound } = plan(path);
    rows.push([length, "bound", bound.toFixed(3), "", "", ""]);
    if (length === 15) {
      const firsts = new Map([...runs].map(([search, curves]) => [search, curves[0]]));
      writeFileSync(join(dirname(mbt), "convergence.svg"), plot("Best score so far: 270 events, 40 tests of 15", firsts, bound));
    }
    return sooner(`K = ${length}`, runs.get("anneal") ?? [], baseline);
  });
  table("270 events, 40 tests of K events, 10 seeds", rows);
  compare("CPU time to the baseline's final score, worst seed", races);
}

/**
 * How far `anneal` ends below the suite that is hidden in a model.
 * @param {{tests: number, length: number, guarded: boolean}} shape
 * @param {number} seed
 */
function plantedGap(shape, seed) {
  const { events, weight } = plantedModel(shape, seed);
  const { stdout } = plan(save(events, `tests: ${shape.tests}; length: ${shape.length}; maximize weighted(transitions)`), seed);
  /** @type {{steps: {event: string}[]}[]} */
  const tests = JSON.parse(stdout).suites[0].tests;
  const met = new Set(tests.flatMap(({ steps }) => steps.map(({ event }) => events[Number(event.slice(1))])));
  return 1 - [...met].reduce((sum, event) => sum + event.weight, 0) / weight;
}

/** @type {(name: string, gaps: number[]) => string[]} */
const gapRow = (name, gaps) => [name, percent(mean(gaps)), percent(Math.max(...gaps)), `1%: ${Math.max(...gaps) <= 0.01 ? "met" : "MISSED"}`];

function optimum() {
  const rows = [["", "mean", "worst", "target"]];
  for (const guarded of [false, true]) {
    const kind = guarded ? "guarded" : "no guards";
    const gaps = SEEDS.map((seed) => {
      const events = (guarded ? guardedModel : appModel)(18, seed);
      return 1 - plan(save(events, `tests: 3; length: 4; ${OBJECTIVE}`), seed).value / bruteForce(events, 4);
    });
    rows.push(gapRow(`brute force, 3 tests of 4, ${kind}`, gaps));
    for (const length of [10, 15, 20]) {
      rows.push(gapRow(`hidden suite, 40 tests of ${length}, ${kind}`, SEEDS.map((seed) => plantedGap({ tests: 40, length, guarded }, seed))));
    }
  }
  table("Below the optimum, on 10 models each", rows);
}

function growth() {
  const rows = [1, 10, 100].map((size) => {
    const { seconds, megabytes, value } = plan(save(appModel(270 * size, 1), `tests: ${40 * size}; length: 15; ${OBJECTIVE}`));
    return [270 * size, 40 * size, seconds, megabytes, value.toFixed(3)];
  });
  table("`mbt plan` as the size grows, K = 15", [["events", "tests", "s", "MB", "score"], ...rows]);
}

function largeOptimum() {
  const rows = [false, true].map((guarded) =>
    gapRow(`hidden suite, 4,000 tests of 15, ${guarded ? "guarded" : "no guards"}`, [plantedGap({ tests: 4000, length: 15, guarded }, 1)]),
  );
  table("Below the optimum at 100× the size", [["", "mean", "worst", "target"], ...rows]);
}

function largePaper() {
  const events = appModel(27_000, 1);
  const suite = `tests: 4000; length: 15; ${OBJECTIVE}`;
  const baseline = race(save(events, suite), 1, 4000, 15, PENALTY);
  const runs = new Map(SEARCHES.map((search) => [search, race(save(events, `${suite}; search: ${search}`), 1)]));
  runs.set("the paper's method", baseline);
  const rows = [...runs].map(([search, curve]) => [search, last(curve).score.toFixed(3), last(curve).seconds]);
  table("27,000 events, 4,000 tests of 15", [["search", "score", "CPU s"], ...rows]);
  compare("CPU time to the baseline's final score", [sooner("100× the size", [runs.get("anneal") ?? []], [baseline])]);
}

function walks() {
  const EVENTS = 5_000_000;
  const rows = [270, 27_000].map((size) => {
    const path = save(guardedModel(size, 1), `walk: ${EVENTS}`);
    const rates = [last(race(path, 1)).seconds, measure([mbt, "plan", path, "-o", "walk.mbt"], { runs: 1 }).seconds];
    const [made, written] = rates.map((seconds) => Math.round(EVENTS / seconds / 1e4) * 1e4);
    return [size, made, written, `1,000,000: ${made >= 1e6 ? "met" : "MISSED"}`];
  });
  table("Events a second in a walk with guards", [["events in the model", "planned", "`mbt plan -o`", "target"], ...rows]);
}

const chosen = process.argv.slice(2);
for (const part of [paper, optimum, walks, growth, largeOptimum, largePaper]) {
  if (chosen.length === 0 || chosen.includes(part.name)) part();
}
