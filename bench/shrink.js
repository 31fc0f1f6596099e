// Plants bugs in TodoMVC that need three particular events, hits each in a walk of 500, and compares
// what mbt shrinks it to with the shortest reproducer, which a search of its own finds here.
// Usage: node bench/shrink.js [BUGS]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { mbt, root, scratch, table } from "./lib/measure.js";

/** @typedef {{open: number, done: number, filter: string, armed: number}} Situation */
/** @typedef {{events: string[], kind: string, cure: string}} Bug */

/** @type {Record<string, (now: Situation) => Partial<Situation> | false>} */
const rules = {
  add: ({ open, done }) => open + done < 3 && { open: open + 1 },
  complete: ({ open, done, filter }) => open > 0 && filter !== "completed" && { open: open - 1, done: done + 1 },
  reopen: ({ open, done, filter }) => done > 0 && filter !== "active" && { open: open + 1, done: done - 1 },
  rename: ({ open, filter }) => open > 0 && filter !== "completed" && {},
  delete: ({ open, filter }) => open > 0 && filter !== "completed" && { open: open - 1 },
  clear: ({ done }) => done > 0 && { done: 0 },
};
for (const filter of ["all", "active", "completed"]) {
  rules[`show_${filter}`] = (now) => now.open + now.done > 0 && now.filter !== filter && { filter };
}

const kinds = ["in order", "in a row", "in order, unless a fourth comes between"];

/**
 * How many of the bug's events have happened after one more event. It runs in the page too.
 * @param {Bug} bug
 * @param {number} armed
 * @param {string} event
 * @returns {number}
 */
function arm({ events, kind, cure }, armed, event) {
  if (event === events[armed]) return armed + 1;
  if (kind === "in a row") return Number(event === events[0]);
  return kind !== "in order" && event === cure ? 0 : armed;
}

/**
 * @param {Bug} bug
 * @returns {number} Infinity if no test shows it.
 */
function shortestReproducer(bug) {
  const lengths = new Map([[JSON.stringify({ open: 0, done: 0, filter: "all", armed: 0 }), 0]]);
  for (const [key, length] of lengths) {
    const now = JSON.parse(key);
    if (now.armed === 3) return length;
    for (const [event, rule] of Object.entries(rules)) {
      const change = rule(now);
      const next = JSON.stringify({ ...now, ...change, armed: arm(bug, now.armed, event) });
      if (change && !lengths.has(next)) lengths.set(next, length + 1);
    }
  }
  return Infinity;
}

/**
 * A copy of the app whose heading goes wrong when the bug strikes.
 * @param {Bug} bug
 * @returns {string}
 */
function plant(bug) {
  const site = join(scratch, "site");
  cpSync(join(root, "node_modules/todomvc/examples/vanillajs"), site, { recursive: true });
  const code = `
    const arm = ${arm};
    let armed = 0, depth = 0;
    const events = {
      addItem: () => "add",
      toggleComplete: (id, completed) => (completed ? "complete" : "reopen"),
      editItemSave: () => "rename",
      removeItem: () => "delete",
      removeCompletedItems: () => "clear",
      setView: (hash) => hash && "show_" + (hash.slice(2) || "all"),
    };
    for (const [name, eventOf] of Object.entries(events)) {
      const method = app.Controller.prototype[name];
      app.Controller.prototype[name] = function (...values) {
        if (depth++ === 0 && eventOf(...values)) armed = arm(${JSON.stringify(bug)}, armed, eventOf(...values));
        if (armed === 3) document.querySelector("h1").textContent = "bug";
        method.apply(this, values);
        depth--;
      };
    }`;
  appendFileSync(join(site, "js/controller.js"), code);
  return site;
}

/**
 * Walks until the first failure has been shrunk.
 * @param {string} site
 * @param {number} seed
 * @returns {Promise<{hit: number, shrunk: number, seconds: number} | undefined>} Nothing if it passes.
 */
async function walk(site, seed) {
  const words = ["run", join(root, "bench/run/counts.mbt"), "--suite", "short", "--set", `site=${site}`];
  const child = spawn(mbt, [...words, "--seed", `${seed}`], { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "close");
  let result, failedAt = 0;
  for await (const line of createInterface(child.stdout)) {
    const [, hit] = /^FAILED .* \((\d+) step/.exec(line) ?? [];
    if (hit && !result) [result, failedAt] = [{ hit: Number(hit), shrunk: Infinity, seconds: 0 }, performance.now()];
    const [, shrunk] = /shrinks to (\d+) event/.exec(line) ?? [];
    if (!shrunk || !result || result.seconds) continue;
    Object.assign(result, { shrunk: Number(shrunk), seconds: (performance.now() - failedAt) / 1000 });
    child.kill("SIGINT");
  }
  const [status] = await ended;
  if (!result && status !== 0) throw new Error(`mbt ended with status ${status}`);
  return result;
}

let state = 1;
const random = () => (state = (state * 48271) % 2147483647);

const wanted = Number(process.argv[2] ?? 50);
/** @type {(NonNullable<Awaited<ReturnType<typeof walk>>> & {bug: Bug, shortest: number})[]} */
const results = [];
while (results.length < wanted) {
  const shuffled = Object.keys(rules).map((event) => ({ event, rank: random() })).sort((a, b) => a.rank - b.rank);
  const [cure, ...events] = shuffled.slice(0, 4).map(({ event }) => event);
  /** @type {Bug} */
  const bug = { events, kind: kinds[results.length % kinds.length], cure };
  const shortest = shortestReproducer(bug);
  const result = shortest < Infinity && (await walk(plant(bug), random()));
  if (!result) continue;
  results.push({ ...result, bug, shortest });
  console.error(`${results.length}: ${events} ${bug.kind}: ${result.hit} events to ${result.shrunk}, least ${shortest}`);
}

/** @param {number[]} amounts */
const median = (amounts) => amounts.toSorted((a, b) => a - b)[amounts.length >> 1] ?? 0;
const rows = [...kinds, "all"].map((kind) => {
  const some = results.filter(({ bug }) => kind === "all" || bug.kind === kind);
  return [
    kind,
    `${some.filter(({ shrunk, shortest }) => shrunk === shortest).length} of ${some.length}`,
    `${median(some.map(({ hit }) => hit))}, at most ${Math.max(...some.map(({ hit }) => hit))}`,
    median(some.map(({ shrunk }) => shrunk)),
    `${median(some.map(({ seconds }) => seconds)).toFixed(1)} s`,
  ];
});
table("Shrinking (medians; the target is 95% shortest)", [
  ["three events", "shortest", "events to the failure", "shrunk to", "time to shrink"],
  ...rows,
]);
