// What the TodoMVC example finds of five planted bugs: each alone, and all of them in one run.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bugs, plant } from "../examples/todomvc/plant-bugs.js";
import { mbt, measure, root, scratch, table } from "./lib/measure.js";

/**
 * @param {string[]} names
 * @returns {{seconds: number, causes: {steps: {event: string}[], replays: number}[]}}
 */
function run(names) {
  const site = join(scratch, names.join("+") || "sound");
  const report = `${site}-report`;
  plant(site, names);
  const script = join(root, "examples/todomvc/todomvc.mbt");
  const command = [mbt, "run", script, "--set", `site=${site}`, "--report", report];
  const { seconds } = measure(command, { runs: 1, status: names.length > 0 ? 1 : 0 });
  const records = readFileSync(join(report, "journal.jsonl"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
  return { seconds, causes: records.filter(({ record, same_as }) => record === "cause" && !same_as) };
}

const names = Object.keys(bugs);
const rows = [[], ...names.map((name) => [name]), names].map((planted) => {
  const { seconds, causes } = run(planted);
  const caught = planted.filter((name) => causes.some(({ steps }) => steps?.at(-1)?.event === name));
  if (caught.length < planted.length) process.exitCode = 1;
  const alone = planted.length === 1;
  return [
    alone ? bugs[planted[0]].summary : planted.length > 0 ? "all five" : "none",
    `${caught.length} of ${planted.length}`,
    causes.length,
    alone ? (causes[0].steps?.map(({ event }) => event).join(", ") ?? "flaky") : "",
    `${seconds.toFixed(1)} s`,
  ];
});
table("Bugs planted in TodoMVC", [["planted", "caught", "causes", "shrunk to", "time"], ...rows]);
