// The tree-sitter grammar, and the editors that are built on it.
import assert from "node:assert/strict";
import { globSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertHighlights, SAMPLE } from "./sample.js";
import { build, FORMATTED, KEYWORDS, needs, projectScripts, RESERVED, root, run, saveValid, write } from "./support.js";

const options = needs("tree-sitter");
const built = options.skip || build("tree-sitter");

function treeSitter(command, ...words) {
  try {
    return run("tree-sitter", [command, "--lib-path", join(built, "nvim/parser/mbt_model.so"), "--lang-name", "mbt_model", ...words]);
  } catch (error) {
    assert.fail(error.stdout + error.stderr);
  }
}

const treeOf = (text) => treeSitter("parse", "--no-ranges", write("tree.mbt", text)).replace(/\s+/g, " ");

test("every valid script of the project parses with no error node", options, (t) => {
  const paths = saveValid("project", projectScripts());
  assert.ok(paths.length > 50);
  treeSitter("parse", "--quiet", ...paths);
  t.diagnostic(`${paths.length} scripts`);
});

test("a word that is not reserved is a name wherever mbt takes it for one", options, () => {
  const places = [
    "let X = X + f(X, X: X).X[X]", "enum X { X, X }", "record X { X: X = X }", "keyword X(X: [X]) -> X { X }",
    "query X.X = X", "keyword k { X X, X -> X }", "keyword k { log X }", "keyword k { X.X[X] += X }",
    "keyword k { for X in X { with X { return X } } }", "let a = { X: X }", "let a = [X for X in X if X]",
    "let a = if X then X else X", "let a: X..X = 1", "model X { state X { on X(X in X) when X -> X | X } }",
    "model M { var X = X; expect X, X: X }", "extend model X { rename X to X; join X into X; remove X.X }",
    "suite X of X { cover X by X; reach X when X }", "suite s of M { X: X }", "weights X of X {}", 'test "t" of X for X in X {}',
  ];
  const scripts = KEYWORDS.flatMap((word) => [...places, "let a = b.X"].map((place) => place.replaceAll("X", word)));
  const paths = saveValid("words", scripts);
  assert.ok(paths.length > 0.9 * places.length * (KEYWORDS.length - RESERVED.length));
  treeSitter("parse", "--quiet", ...paths);
});

test("line endings, a byte order mark and no-break spaces leave the tree as it is", options, () => {
  const tree = treeOf(FORMATTED);
  assert.equal(treeOf(`\uFEFF${FORMATTED.replaceAll("\n", "\r\n")}`), tree);
  assert.equal(treeOf(FORMATTED.replaceAll("\n", "\r")), tree);
  assert.equal(treeOf(FORMATTED.replaceAll("  ", "\u00A0\t")), tree);
});

test("a statement ends where mbt ends it", options, () => {
  const body = (text) => treeOf(`keyword k {${text}}`).replaceAll(" (comment)", "");
  assert.equal(body("\nif a {}\n\n# why\nelse {}\nb c\n.d\nor e\n-> F\n"), body("if a {} else {}; b c.d or e -> F"));
  assert.equal(body("a b +\nc,\nd(\ne\n)"), body("a b + c, d(e)"));
  assert.equal(body("a\norder\nelsewhere\nandré\nreturn\nb"), body(";a; order;; elsewhere; andré; return; b;"));
  assert.match(body("log [1]; xs[1] = 2"), /\(step .*\(list .*\(assignment /);
});

test("every query fits the grammar", options, () => {
  const queries = globSync(join(built, "{nvim,helix,zed}/**/*.scm"));
  assert.equal(queries.length, 10);
  for (const query of queries) assert.match(treeSitter("query", query, write("all.mbt", FORMATTED)), /capture: /, query);
});

test("Neovim highlights and folds with it", needs("tree-sitter", "nvim"), () => {
  const words = ["--clean", "--headless", "--cmd", `set runtimepath^=${built}/nvim`, write("sample.mbt", SAMPLE)];
  const { captures, folds } = JSON.parse(run("nvim", [...words, "-l", join(root, "tests/editors/captures.lua")]));
  assertHighlights(captures, {
    keyword: /^keyword/,
    type: /^type/,
    builtin: /^type\.builtin/,
    function: /^function/,
    string: /^string/,
    number: /^number/,
    constant: /^(boolean|constant\.builtin)/,
    comment: /^comment/,
    tag: /^attribute/,
  });
  const levelAt = (text) => folds[SAMPLE.split("\n").findIndex((line) => line.includes(text))];
  assert.deepEqual(["use web", "invariant", "expect heading"].map(levelAt), [0, 1, 2]);
});

test("Helix finds the parser, the queries and the server", needs("tree-sitter", "hx"), () => {
  run("cp", ["-r", join(built, "helix"), write("CONFIG/empty", "").replace(/empty$/, "")]);
  const health = run("hx", ["--health", "mbt-model"]);
  for (const part of [/✓.*mbt/, /parser: .*✓/, /Highlight queries: .*✓/, /Indent queries: .*✓/]) assert.match(health, part);
});
