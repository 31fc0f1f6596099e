// Includes point one way: a folder includes only from those above it in docs/architecture.md.
import { globSync, readFileSync } from "node:fs";

export async function testIncludes() {
  const page = readFileSync("docs/architecture.md", "utf8");
  const folders = Array.from(page.matchAll(/^\| `(\S+\/)` \|/gm), ([, folder]) => folder);
  const rank = (path) => folders.findLastIndex((folder) => path.startsWith(folder));
  const files = globSync("{base,lang,compiler,runtime,editors/lsp,cli}/**/*.{c,h,re,y}");

  const problems = files.flatMap((file) => {
    if (rank(file) < 0) return [`${file} is in no folder that docs/architecture.md lists`];
    const includes = readFileSync(file, "utf8").matchAll(/^\s*#\s*include\s+"(.*\/.*)"/gm);
    return Array.from(includes, ([, header]) => header)
      .filter((header) => rank(header) < 0 || rank(header) > rank(file) || header.includes(".."))
      .map((header) => `${file} includes ${header}, which is not above it`);
  });
  return [{ status: files.length === 0 || problems.length > 0 ? "failed" : "passed", detail: problems.join("\n") }];
}
