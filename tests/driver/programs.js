// Tests that judge themselves: GLib test programs, and cram sessions.
import { join } from "node:path";
import { run } from "./child.js";

export async function testUnit(path) {
  const { status, stdout, output } = await run([join(process.env.BUILD, path.slice(0, -2)), "--tap"]);
  const results = Array.from(stdout.matchAll(/^ok \d+ (\S+)( # SKIP ?(.*))?/gm), ([, name, skip, detail]) => ({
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
  const { status, output } = await run(["cram3", path]);
  if (status !== 0) return [{ status: "failed", detail: `${output}exit status: ${status}` }];
  return [{ status: output.includes(" 1 skipped") ? "skipped" : "passed" }];
}
