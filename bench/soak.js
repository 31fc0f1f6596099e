// The memory of mbt and of its browser during a long walk on TodoMVC, with a report.
// Usage: node bench/soak.js [MINUTES [MILLISECONDS BETWEEN EVENTS]]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { mbt, root, scratch, table } from "./lib/measure.js";

const PARTS = 6;
const [minutes = 3, pace = 0] = process.argv.slice(2).map(Number);

/**
 * A process may end while it is being looked at.
 * @param {string} path
 */
function read(path) {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}

/**
 * Its own memory, without the files that it maps.
 * @param {string} pid
 */
const megabytes = (pid) => Number(/RssAnon:\s*(\d+)/.exec(read(`/proc/${pid}/status`))?.[1] ?? 0) / 1024;

/**
 * @param {string} pid
 * @returns {string[]}
 */
function descendants(pid) {
  const children = globSync(`/proc/${pid}/task/*/children`).flatMap((path) => read(path).match(/\d+/g) ?? []);
  return children.flatMap((child) => [child, ...descendants(child)]);
}

const settings = ["--set", `time=${minutes * 60}s`, "--set", `pace=${pace}ms`];
const words = ["--suite", "long", ...settings, "--jobs", "1", "--report", join(scratch, "report")];
const child = spawn(mbt, ["run", join(root, "bench/run/counts.mbt"), ...words], { stdio: ["ignore", "pipe", "inherit"] });
const ended = once(child, "close");
let output = "";
child.stdout.setEncoding("utf8").on("data", (text) => (output += text));

const pid = `${child.pid}`;
const start = performance.now();
const rows = [];
for (let part = 1; part <= PARTS; part++) {
  let [ours, browser] = [0, 0];
  while (performance.now() - start < (part * minutes * 60_000) / PARTS - 1000) {
    ours = Math.max(ours, megabytes(pid));
    browser = Math.max(browser, descendants(pid).reduce((sum, each) => sum + megabytes(each), 0));
    await pause(500);
  }
  rows.push([`to ${(part * minutes) / PARTS} min`, `${ours.toFixed(1)} MB`, `${browser.toFixed(0)} MB`]);
  console.error(rows.at(-1)?.join(", "));
}
[process.exitCode] = await ended;
table("Peak memory in each part of a walk", [["", "mbt", "Chromium"], ...rows]);
console.log(`  ${output.trimEnd().split("\n").at(-1)}`);
