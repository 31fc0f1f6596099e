// Tests that judge themselves: GLib test programs, node:test files, and cram sessions.
import { join } from "node:path";
import { run } from "./child.js";

export const testUnit = (path) => testTap([join(process.env.BUILD, path.slice(0, -2)), "--tap"]);
export const testNode = (path) => testTap(["node", "--test-reporter=tap", path]);

async function testTap(command) {
  const { status, stdout, output } = await run(command);
  const results = Array.from(stdout.matchAll(/^ok \d+ (?:- )?(.*?)( # SKIP ?(.*))?$/gm), ([, name, skip, detail]) => ({
    name,
    status: skip ? "skipped" : "passed",
    detail,
  }));
  if (status !== 0 || results.length === 0) {
    const rest = output.replace(/^(ok |# (Start|End) of |\d+\.\.).*\n/gm, "");
    results.push({ status: "failed", detail: `${rest}exit status: ${status}` });
  }
  return results;
}

export async function testCram(path) {
  const { status, output } = await run(["cram3", ...(process.env.UPDATE ? ["--interactive", "--yes"] : []), path]);
  if (status !== 0) return [{ status: "failed", detail: `${output}exit status: ${status}` }];
  return [{ status: output.includes(" 1 skipped") ? "skipped" : "passed" }];
}
