// Planning: the flow beside LEMON's network simplex, plans beside brute force, and `mbt plan` whole.
import { writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { compare, mbt, measure, root, scratch, table } from "./lib/measure.js";
import { counters, model } from "./plan/models.js";
import { network, shapes } from "./plan/shapes.js";

const build = relative(root, dirname(mbt));

/** @param {string[]} command */
const once = (...command) => measure(command, { runs: 1, cwd: root }).stdout;

function flows() {
  const program = join(scratch, "flow");
  const glib = once("pkg-config", "--cflags", "--libs", "glib-2.0").trim().split(" ");
  const sources = ["bench/plan/flow.cc", `${build}/libmbt.a`];
  once(process.env.CXX ?? "g++", "-std=gnu++23", "-O2", "-w", "-I.", "-o", program, ...sources, ...glib);
  const rows = Object.entries(shapes).map(([name, make]) => {
    writeFileSync(join(scratch, "network"), network(make(100_000), 1));
    const [ours, ourCost, theirs, theirCost] = once(program, join(scratch, "network")).split(/\s+/).map(Number);
    if (ourCost !== theirCost) throw new Error(`${name}: the costs are ${ourCost} and ${theirCost}`);
    return { name, unit: "s", ours, peer: "LEMON", theirs, target: 1 };
  });
  compare("The cheapest flow for 100,000 transitions", rows);
}

function bruteForce() {
  const program = `${build}/tests/unit/plan/cheapest_test`;
  once("make", `BUILD=${build}`, program);
  const rows = once(program, "-m", "perf", "-p", "/plan/brute").matchAll(/^# row (\S+) (.*)$/gm);
  table("Plans of random models beside brute force", [
    ["models", "how many", "equal", "proved least", "mean excess"],
    ...rows.map(([, name, figures]) => {
      const [count, equal, proved, excess] = figures.split(" ").map(Number);
      return [name, count, equal, proved, `${(100 * excess).toFixed(3)}%`];
    }),
  ]);
}

/** @type {[string, (scale: number) => string, string][]} A name, its model and its suite. */
const suites = [
  ["menus", (scale) => model(shapes["menus with a way home"](10_000 * scale)), "cover transitions"],
  ["corridor", (scale) => model(shapes["long corridor with one end"](10_000 * scale)), "cover transitions"],
  ["random", (scale) => model(shapes.random(2000 * scale)), "cover pairs"],
  ["random", (scale) => model(shapes.random(1000 * scale)), "cover states"],
  ["menus", (scale) => model(shapes["menus with a way home"](1000 * scale)), "cover transitions; length: 30"],
  ["dense", (scale) => model(shapes.dense(1000 * scale)), "cover transitions; tests: 8"],
  ["guarded random", (scale) => model(shapes.random(100 * scale), true), "cover transitions"],
  ["guarded menus", (scale) => model(shapes["menus with a way home"](1000 * scale), true), "cover transitions"],
  ["guarded random", (scale) => model(shapes.random(100 * scale), true), "cover pairs, interactions"],
  ["four counters", (scale) => counters(scale > 1 ? 31 : 17), "cover transitions"],
];

function plans() {
  const rows = suites.flatMap(([name, make, entries]) =>
    [1, 10].map((scale) => {
      writeFileSync(join(scratch, "app.mbt"), `${make(scale)}suite s of App { ${entries} }\n`);
      const { seconds, megabytes, stdout } = measure([mbt, "plan", "--format", "json", "app.mbt"], { runs: 1 });
      /** @type {{cost: number, lower_bound: number, coverage: Record<string, {covered: number}>}} */
      const { cost, lower_bound: bound, coverage } = JSON.parse(stdout).suites[0];
      const goals = Object.values(coverage).reduce((sum, { covered }) => sum + covered, 0);
      return [name, entries, goals, cost, `${(100 * (cost / bound - 1)).toFixed(1)}%`, seconds, megabytes];
    }),
  );
  table("`mbt plan`, from script to JSON", [["model", "suite", "goals", "cost", "above its bound", "seconds", "MB"], ...rows]);
}

// `node bench/plan.js flows` runs one part.
for (const part of [flows, bruteForce, plans])
  if (process.argv.length === 2 || process.argv.includes(part.name)) part();
