// Finds the tests, runs two at a time, and counts them.
// Usage: node tests/driver/main.js BUILD-FOLDER [WORD...], where a test's path must hold a WORD.
import { globSync, mkdtempSync, rmSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { styleText } from "node:util";
import { testPage } from "./docs.js";
import { testIncludes } from "./includes.js";
import { testCram, testNode, testUnit } from "./programs.js";
import { testScript } from "./scripts.js";

// Each function takes a path, and gives a list of `{name?, status, detail?}`. The slowest kinds come
// first, so that no core waits at the end.
const kinds = [
  ["{tests,examples}/**/*.t", testCram],
  ["{README.md,CONTRIBUTING.md,docs/**/*.md,examples/**/*.md}", testPage],
  ["tests/**/*.test.js", testNode],
  ["tests/unit/**/*_test.c", testUnit],
  ["tests/language/**/*.mbt", testScript],
  ["tests/driver/includes.js", testIncludes],
];

const [build, ...words] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), "mbt-tests-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
process.on("SIGINT", () => process.exit(130));
Object.assign(process.env, {
  ROOT: process.cwd(),
  BUILD: resolve(build),
  SCRATCH: scratch,
  PATH: [resolve(build), process.env.PATH, resolve("build/tools/bin")].join(delimiter),
  // GLib's own allocator would hide faults from the sanitizers.
  G_SLICE: "always-malloc",
  G_DEBUG: "fatal-criticals",
  UBSAN_OPTIONS: "print_stacktrace=1",
});
for (const name of ["MAKEFLAGS", "MAKELEVEL", "MFLAGS", "ONLY"]) delete process.env[name];

const counts = { passed: 0, failed: 0, skipped: 0 };
const colours = { passed: "green", failed: "red", skipped: "yellow" };
const failures = [];

function report(path, results, seconds) {
  const line = (status, text) => console.log(`${styleText(colours[status], status.padEnd(7))} ${text}`);
  for (const { name, status, detail } of results) {
    counts[status]++;
    if (status === "passed") continue;
    line(status, name ? `${path}: ${name}` : path);
    if (detail) console.log(detail.trimEnd().replace(/^/gm, "        "));
  }
  const passed = results.filter(({ status }) => status === "passed").length;
  if (results.some(({ status }) => status === "failed")) failures.push(path);
  else if (passed > 0 && !path.endsWith(".mbt")) {
    line("passed", `${path} (${passed > 1 ? `${passed} tests, ` : ""}${seconds.toFixed(1)} s)`);
  }
}

const queue = kinds
  .flatMap(([pattern, test]) => globSync(pattern).sort().map((path) => ({ path, test })))
  .filter(({ path }) => words.length === 0 || words.some((word) => path.includes(word)));

async function work() {
  while (queue.length > 0) {
    const { path, test } = queue.shift();
    const start = performance.now();
    const results = await test(path).catch((error) => [{ status: "failed", detail: error.stack }]);
    report(path, results, (performance.now() - start) / 1000);
  }
}

await Promise.all(Array.from({ length: Math.min(2, availableParallelism()) }, work));

const ran = counts.passed + counts.failed + counts.skipped > 0;
if (!ran) console.log(`No test has ${words.join(" or ")} in its path.`);
if (failures.length > 0) console.log(`\nTo run the failed again: make test ONLY='${failures.join(" ")}'`);
console.log(`\n${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`);
process.exitCode = ran && counts.failed === 0 ? 0 : 1;
