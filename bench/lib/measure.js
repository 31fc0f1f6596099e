// What the benchmarks share: timing, peak memory, a scratch folder and a table of ratios.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** The checkout. */
export const root = resolve(import.meta.dirname, "../..");

/** The program under test. */
export const mbt = process.env.MBT ?? join(root, "build/mbt");

/** A folder that is removed when the benchmark ends. */
export const scratch = mkdtempSync(join(tmpdir(), "mbt-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));

/**
 * Runs a program and gives its fastest run. Throws if it ends with another status than `status`.
 * @param {string[]} command The program and its arguments.
 * @param {{runs?: number, cwd?: string, status?: number}} [options]
 * @returns {{seconds: number, megabytes: number, stdout: string, stderr: string}} Wall time, and
 *   the peak resident memory of its largest process.
 */
export function measure(command, { runs = 3, cwd = scratch, status = 0 } = {}) {
  const report = join(scratch, "peak-memory");
  const results = Array.from({ length: runs }, () => {
    const start = performance.now();
    const child = spawnSync("/usr/bin/time", ["-q", "-f", "%M", "-o", report, ...command], {
      cwd,
      encoding: "utf8",
      maxBuffer: 2 ** 30,
    });
    const seconds = (performance.now() - start) / 1000;
    if (child.error) throw child.error;
    if (child.status !== status) {
      const ending = `${child.stdout}${child.stderr}`.slice(-2000);
      throw new Error(`${command.join(" ")} ended with status ${child.status}\n${ending}`);
    }
    const megabytes = Number(readFileSync(report, "utf8")) / 1024;
    return { seconds, megabytes, stdout: child.stdout, stderr: child.stderr };
  });
  return results.reduce((best, result) => (result.seconds < best.seconds ? result : best));
}

/**
 * Times work in this process.
 * @param {() => unknown} work
 * @returns {Promise<number>} Seconds.
 */
export async function time(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/**
 * Prints a table. The first row is its heading.
 * @param {string} title
 * @param {(string | number)[][]} rows
 */
export function table(title, rows) {
  const cells = rows.map((row) => row.map((cell) => (typeof cell === "number" ? figure(cell) : cell)));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => row[column].length)));
  console.log(`\n${title}`);
  for (const row of cells) {
    console.log(`  ${row.map((cell, column) => cell.padEnd(widths[column])).join("  ")}`.trimEnd());
  }
}

/**
 * @typedef {object} Comparison
 * @property {string} name What was measured.
 * @property {string} unit Such as "s", "MB" or "steps/s". More is better only if it ends in "/s".
 * @property {number} ours
 * @property {string} peer
 * @property {number} theirs
 * @property {number} [target] The least ratio that mbt aims for.
 */

/**
 * Prints mbt's figures beside its peers'. A ratio above 1 is in mbt's favour.
 * @param {string} title
 * @param {Comparison[]} comparisons
 */
export function compare(title, comparisons) {
  const rows = comparisons.map(({ name, unit, ours, peer, theirs, target }) => {
    const ratio = unit.endsWith("/s") ? ours / theirs : theirs / ours;
    const verdict = target === undefined ? "" : `${target}×: ${ratio >= target ? "met" : "MISSED"}`;
    const [left, right] = [ours, theirs].map((amount) => `${figure(amount)} ${unit}`);
    return [name, left, peer, right, `${figure(ratio)}×`, verdict];
  });
  table(title, [["", "mbt", "peer", "", "ratio", "target"], ...rows]);
}

/**
 * Three significant digits, or the whole of a whole number.
 * @param {number} amount
 * @returns {string}
 */
function figure(amount) {
  return amount.toLocaleString("en", Number.isInteger(amount) ? {} : { maximumSignificantDigits: 3 });
}
