// What the editors' tests share: their tools, a scratch folder, and the project's scripts.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, globSync, mkdirSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";

export const root = process.env.ROOT;
export const scratch = mkdtempSync(join(process.env.SCRATCH, "editors-"));

// No editor sees the user's own set-up.
for (const kind of ["CONFIG", "DATA", "STATE", "CACHE"]) process.env[`XDG_${kind}_HOME`] = join(scratch, kind);
process.env.LC_ALL = "C.UTF-8";

export const read = (path) => readFileSync(join(root, path), "utf8");

export function write(name, text) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return path;
}

/** The path of a program, from `setup/install` or else from PATH. */
export function find(name) {
  const folders = [join(root, "build/tools/bin"), ...process.env.PATH.split(delimiter)];
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** Options for a test that is skipped without these programs, or without `npm` packages of editors/. */
export function needs(...names) {
  const missing = names.filter((name) => !(name === "npm" ? existsSync(join(root, "editors/node_modules")) : find(name)));
  return { skip: missing.length > 0 && `no ${missing.join(" or ")}: run \`setup/install editors editor-tests\`` };
}

export const run = (name, words, options) =>
  execFileSync(find(name), words, { cwd: scratch, encoding: "utf8", stdio: "pipe", maxBuffer: Infinity, ...options });

export function build(part) {
  execFileSync(join(root, "editors/build"), [join(scratch, "built"), part], { stdio: "pipe" });
  return join(scratch, "built");
}

/** Saves the texts, and gives the paths of those in which mbt finds no syntax error. */
export function saveValid(folder, texts) {
  const paths = texts.map((text, index) => write(`${folder}/${index}.mbt`, text));
  const { stderr } = spawnSync("mbt", ["fmt", "--check", ...paths], { encoding: "utf8", maxBuffer: Infinity });
  const broken = new Set(stderr.match(/^.*(?=:\d+:\d+: error: )/gm));
  return paths.filter((path) => !broken.has(path));
}

/** Every script of the project, and every one in its pages. */
export function projectScripts() {
  const files = (pattern) => globSync(pattern, { cwd: root }).sort().map(read);
  const blocks = files("{README.md,{docs,examples}/**/*.md}").flatMap((page) => page.match(/(?<=^```mbt.*\n)[^]*?(?=^```)/gm) ?? []);
  return [...files("{bench,examples,stdlib,tests}/**/*.mbt"), ...blocks];
}

/** Scripts as `mbt fmt` leaves them, in one text. */
export const FORMATTED = ["examples/cart/cart.mbt", "examples/todomvc/todomvc.mbt", ...globSync("tests/unit/lang/*.mbt", { cwd: root })]
  .map(read)
  .join("\n");

export const unindented = (text) => text.replace(/^ +/gm, "");

const wordsOf = (text) => Array.from(text.matchAll(/^ +"([a-z]+)" +\{ return TOKEN_/gm), ([, word]) => word);
export const KEYWORDS = wordsOf(read("lang/lexer.re"));
export const RESERVED = wordsOf(read("lang/lexer.re").split('"after"')[0]);
