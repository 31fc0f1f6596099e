// Exploring configurations: `mbt check` beside spin's compiled verifier and xstate's graph search.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { assign, createMachine } from "xstate";
import { getShortestPaths } from "xstate/graph";
import { compare, mbt, measure, scratch, table } from "./lib/measure.js";

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * Runs `mbt check` on a model with these members.
 * @param {string[]} members
 * @param {string} [declarations] What comes before the model.
 */
function check(members, declarations = "") {
  writeFileSync(join(scratch, "model.mbt"), `${declarations}\nmodel M {\n${members.join("\n")}\n}\n`);
  const result = measure([mbt, "check", "--format", "json", "model.mbt"]);
  /** @type {{configurations: number, complete: boolean}} */
  const model = JSON.parse(result.stdout).models[0];
  return { ...result, ...model };
}

/**
 * @param {string} who
 * @param {number} found
 * @param {number} expected
 */
function expectCount(who, found, expected) {
  if (found !== expected) throw new Error(`${who} found ${found} configurations, not ${expected}`);
}

// ---- Counters from 0 to `size - 1`, each with an event that increments it and one that resets it

/**
 * @param {number} count
 * @param {number} size
 */
function mbtCounters(count, size) {
  const result = check([
    ...times(count, (i) => `var c${i}: 0..${size - 1} = 0`),
    "start state S {",
    ...times(count, (i) => `on up${i} when c${i} < ${size - 1} { c${i} += 1 }\non reset${i} { c${i} = 0 }`),
    "}",
  ]);
  expectCount("mbt", result.configurations, size ** count);
  return result;
}

/**
 * The verifier alone is timed, with a hash table of the right size and no check that mbt lacks.
 * @param {number} count
 * @param {number} size
 */
function spinCounters(count, size) {
  const options = times(count, (i) => `:: d_step { c${i} < ${size - 1} -> c${i}++ }\n:: c${i} = 0`);
  const variables = times(count, (i) => `c${i}`).join(", ");
  const model = `byte ${variables};\nactive proctype counters() {\ndo\n${options.join("\n")}\nod\n}\n`;
  writeFileSync(join(scratch, "model.pml"), model);
  measure(["spin", "-a", "model.pml"], { runs: 1 });
  const flags = ["-std=gnu11", "-O2", "-w", "-DBFS", "-DSAFETY", "-DNOREDUCE", "-DNOFAIR", "-DNOBOUNDCHECK"];
  measure([process.env.CC ?? "gcc", ...flags, "-o", "pan", "pan.c"], { runs: 1 });
  const result = measure(["./pan", "-n", `-w${Math.ceil(Math.log2(size ** count)) + 1}`]);
  expectCount("spin", Number(/(\S+) states, stored/.exec(result.stdout)?.[1]), size ** count);
  return result;
}

/** Its search slows down as it goes, and would take minutes. */
const XSTATE_SECONDS = 20;

/**
 * @param {number} count
 * @param {number} size
 * @returns {{seconds: number, peer: string}}
 */
function xstateCounters(count, size) {
  /** @typedef {{context: Record<string, number>}} Snapshot */
  const names = times(count, (i) => `c${i}`);
  const events = names.flatMap((name) => [
    [
      `up_${name}`,
      {
        guard: (/** @type {Snapshot} */ { context }) => context[name] < size - 1,
        actions: assign({ [name]: (/** @type {Snapshot} */ { context }) => context[name] + 1 }),
      },
    ],
    [`reset_${name}`, { actions: assign({ [name]: 0 }) }],
  ]);
  const machine = createMachine({
    context: Object.fromEntries(names.map((name) => [name, 0])),
    on: Object.fromEntries(events),
  });
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  const stop = new Error("out of time");
  // By default it also tells states apart by the event that led to them.
  const serializeState = (/** @type {Snapshot} */ { context }) => {
    if (seconds() > XSTATE_SECONDS) throw stop;
    return Object.values(context).join();
  };
  try {
    expectCount("xstate", getShortestPaths(machine, { serializeState }).length, size ** count);
  } catch (error) {
    if (error !== stop) throw error;
    return { seconds: seconds(), peer: "xstate, stopped unfinished" };
  }
  return { seconds: seconds(), peer: "xstate" };
}

// ---- Other shapes

/** @type {Record<string, () => ReturnType<typeof check>>} */
const shapes = {
  "four counters, each guard reading all": () =>
    check([
      ...times(4, (i) => `var c${i}: 0..31 = 0`),
      "start state S {",
      ...times(4, (i) => `on up${i} when c${i} < 31 and c0 + c1 + c2 + c3 < 200 { c${i} += 1 }`),
      ...times(4, (i) => `on reset${i} when c0 + c1 + c2 + c3 > 0 { c${i} = 0 }`),
      "}",
    ]),
  "20 flags and an invariant": () =>
    check([
      ...times(20, (i) => `var f${i}: bool = false`),
      "invariant f0 or not f0",
      "start state S {",
      ...times(20, (i) => `on toggle${i} { f${i} = not f${i} }`),
      "}",
    ]),
  "a set of up to 17 strings": () =>
    check(
      [
        "var cart: set[string] = []",
        "start state S {",
        "on add(item in items) when not (item in cart) { cart += [item] }",
        "on remove(item in cart) { cart -= [item] }",
        "}",
      ],
      `let items = ${JSON.stringify(times(17, (i) => `item ${i}`))}`,
    ),
  "a list of up to 9 of 4 values": () =>
    check([
      "var queue: [int] = []",
      "bound len(queue) <= 9",
      "start state S { on push(n in 1..4) { queue += [n] }; on clear { queue = [] } }",
    ]),
  "two parameters of 30 values": () =>
    check([
      ...["x", "y"].map((name) => `var ${name}: 0..99 = 0`),
      "start state S { on move(dx in 0..29, dy in 0..29) { x = (x + dx) mod 100; y = (y + dy) mod 100 } }",
    ]),
  "10,000 states and a counter": () =>
    check([
      "var n: 0..49 = 0",
      "on tick { n = (n + 1) mod 50 }",
      ...times(10_000, (i) => {
        const events = times(5, (j) => `on go${j} -> S${(i * (2 * j + 1) + j + 1) % 10_000}`);
        return `${i === 0 ? "start " : ""}state S${i} { ${events.join("; ")} }`;
      }),
    ]),
  "refused: an int that grows": () => check(["var n: int = 0", "start state S { on up { n += 1 } }"]),
  "refused: a list that grows": () => check(["var xs: [int] = []", "start state S { on push { xs += [1] } }"]),
};

const [ours, spin] = [mbtCounters(4, 32), spinCounters(4, 32)];
const [small, xstate] = [mbtCounters(5, 10), xstateCounters(5, 10)];
compare("Exploring counters", [
  { name: "1,048,576 configurations", unit: "s", ours: ours.seconds, peer: "spin", theirs: spin.seconds, target: 2 },
  { name: "their memory", unit: "MB", ours: ours.megabytes, peer: "spin", theirs: spin.megabytes, target: 0.5 },
  {
    name: "100,000 configurations",
    unit: "s",
    ours: small.seconds,
    peer: xstate.peer,
    theirs: xstate.seconds,
    target: 100,
  },
]);
table("Exploring other shapes", [
  ["model", "configurations", "seconds", "MB"],
  ...Object.entries(shapes).map(([name, run]) => {
    const { configurations, complete, seconds, megabytes } = run();
    if (complete === name.startsWith("refused")) throw new Error(`${name}: complete is ${complete}`);
    return [name, configurations, seconds, megabytes];
  }),
]);
