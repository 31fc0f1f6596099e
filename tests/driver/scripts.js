// Scripts that carry their expectations: `# error: part of the message` or `# warning: …` on the
// line at fault, several to a line if need be. `mbt check` must report those and nothing else.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { run } from "./child.js";

function expectationsIn(file) {
  return readFileSync(file, "utf8")
    .split("\n")
    .flatMap((text, index) =>
      Array.from(text.matchAll(/# (error|warning): (.*?)(?=\s*# (?:error|warning): |\s*$)/g), ([, severity, part]) => ({
        file,
        line: index + 1,
        severity,
        part,
      })),
    );
}

export async function testScript(path) {
  const { status, stdout, output } = await run(["mbt", "check", "--format", "json", path]);
  if (status !== 0 && status !== 2) return [{ status: "failed", detail: `${output}exit status: ${status}` }];

  // A file that the script uses carries the expectations for its own lines.
  const reported = JSON.parse(stdout).diagnostics;
  const files = new Set([path, ...reported.map(({ file }) => file)].map((file) => resolve(file)));
  const expected = [...files].flatMap(expectationsIn);
  const problems = [];
  if ((status === 2) !== expected.some(({ severity }) => severity === "error")) {
    problems.push(`exit status: ${status}`);
  }
  for (const { file, line, severity, part } of expected) {
    const index = reported.findIndex(
      (found) =>
        resolve(found.file) === file && found.line === line && found.severity === severity && found.message.includes(part),
    );
    if (index < 0) problems.push(`missing: line ${line}: ${severity}: ${part}`);
    else reported.splice(index, 1);
  }
  for (const { file, line, severity, message } of reported) {
    problems.push(`not expected: ${file}:${line}: ${severity}: ${message}`);
  }
  return [{ status: problems.length > 0 ? "failed" : "passed", detail: problems.join("\n") }];
}
